// Every row of the tables of options, commands and LEVELS keywords is documented and reaches a
// pack.
#include <glob.h>
#include <string.h>

#include "src/lang/keywords.h"
#include "tests/lang/source.h"

// The name must start a code span, on any page but the one for developers.
static bool is_in_manual(const char *name) {
    static const char *const FORMS[] = {"`@`", "`@ "};
    glob_t pages;
    bool found = false;
    assert_int_equal(glob(TESELA_SOURCE_DIR "/docs/*.md", 0, NULL, &pages), 0);
    for (size_t i = 0; i < pages.gl_pathc && !found; i++) {
        const char *page =
            strstr(pages.gl_pathv[i], "/architecture.md") ? "" : read_file(pages.gl_pathv[i], NULL);
        for (size_t form = 0; form < COUNT(FORMS); form++) {
            found |= strstr(page, replaced(FORMS[form], "@", name)) != NULL;
        }
    }
    globfree(&pages);
    return found;
}

static void assert_documented(const char *name, const char *help) {
    if (!is_in_manual(name)) {
        fail_msg("the manual does not mention `%s`", name);
    }
    assert_true(strlen(help) > 1 && help[strlen(help) - 1] == '.');
}

static void every_row_is_in_the_manual(void **state) {
    (void)state;
    assert_false(is_in_manual("no_such_option"));
    for (uint32_t i = 0; i < OPTION_COUNT; i++) {
        assert_documented(PRELUDE_OPTIONS[i].name, PRELUDE_OPTIONS[i].help);
    }
    for (uint32_t i = 0; i < PACK_COMMAND_COUNT; i++) {
        const bool is_within_range =
            i > PACK_COMMAND_SFX0 && i < PACK_COMMAND_SFX10; // "sfx0 to sfx10"
        assert_documented(RULE_COMMANDS[is_within_range ? 0 : i].name, RULE_COMMANDS[i].help);
    }
    for (uint32_t i = 0; i < LEVEL_KEYWORD_COUNT; i++) {
        assert_documented(LEVEL_KEYWORDS[i].name, LEVEL_KEYWORDS[i].help);
    }
}

static void every_flag_has_its_own_bit_and_every_time_its_own_field(void **state) {
    (void)state;
    uint32_t used = PACK_HAS_CHECKPOINTS | PACK_STATUS_LINE | PACK_HAS_WORLDS | PACK_HAS_TOWNS |
                    PACK_COUNTS_STEPS | PACK_HAS_EXCHANGES | PACK_HAS_RESTART_POSITION;
    const Pack *plain = pack_parts((SourceParts){0});
    assert_int_equal(plain->flags, 0);
#define CHECK_FLAG(name, constant, ...)                                                            \
    assert_false(used &(constant));                                                                \
    used |= (constant);                                                                            \
    assert_true(pack_parts((SourceParts){.prelude = #name})->flags &(constant));
#define CHECK_TIME(name, field, milliseconds, help)                                                \
    assert_int_equal(plain->field, milliseconds);                                                  \
    assert_int_equal(pack_parts((SourceParts){.prelude = #name " 1.234"})->field, 1234);
    FOR_EACH_OPTION(CHECK_FLAG, CHECK_TIME, SKIP_ROW)
}

static void every_command_reaches_the_pack(void **state) {
    (void)state;
    for (uint32_t i = 0; i < PACK_COMMAND_COUNT; i++) {
        const char *rule = replaced("[ Player ] -> @", "@", RULE_COMMANDS[i].name);
        const Pack *pack = pack_parts((SourceParts){.prelude = "status_line", .rules = rule});
        const PackRule *first = pack_at(pack, pack_rules(pack)->rules.at);
        const PackCommands *commands = pack_at(pack, first->commands);
        assert_int_equal(commands->bits, 1U << i);
        assert_int_equal(commands->sfx_count, i < PACK_SFX_COUNT);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_row_is_in_the_manual),
        cmocka_unit_test(every_flag_has_its_own_bit_and_every_time_its_own_field),
        cmocka_unit_test(every_command_reaches_the_pack),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
