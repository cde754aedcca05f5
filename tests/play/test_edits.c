// What a save in a game of levels comes to after each kind of edit, and whose save it is taken for.
#include <string.h>

#include "tests/play/edited_game.h"

#define COUNT(array) (sizeof(array) / sizeof *(array))

#define ONE "PG#\n###\n\n"
#define TWO "PG..#\n#..##\n\n"
#define THREE "P*....#\n..H.*..\n#S..H.G\n\n"
#define FOUR "P....G\n.##...\n\n"
#define FIVE "P.*..G\n.#.#..\n\n"
#define NEW "P..G\n.#*.\n\n"

// It wins two levels, pushes a crate, and takes a heart, which is a checkpoint.
#define TO_CHECKPOINT "xr.r.rrd"
#define AT_CHECKPOINT "..tc..w ..p.c.. ws..h.g"

static const char *source_with(const char *levels) {
    return play_game_source(
        (PlayGameSpec){.prelude = "author Your name\nlevel_select\nstep_counter",
                       .objects = "Trace\ntransparent\n\nUnseen\ntransparent",
                       .layers = "Trace\nUnseen",
                       .rules = "late [ Player Heart ] -> [ Player ] checkpoint\n"
                                "[ down Player no Trace ] -> [ down Player Trace ]",
                       .levels = levels});
}

static const CompiledGame *compile(const char *source) {
    return compile_game_source(source, (PackOptions){0});
}

static SaveMemory *save_after(const char *source, const char *buttons) {
    SaveMemory *save_memory = ARENA_NEW(test_arena(), SaveMemory, 1);
    tap(host_start(compile(source), save_memory), buttons);
    return save_memory;
}

typedef struct {
    Replacements replacements;
    SaveOutcome outcome;
    const char *board; // AT_CHECKPOINT if null
    const char *ticks; // "vv---" if null
} Edit;

static const char *describe(size_t row, SaveOutcome outcome, const char *board, const char *ticks) {
    return arena_format(test_arena(), "row %zu: %d, %s, %s", row, outcome, board, ticks);
}

// Restart must lead to the same board, since that is a checkpoint or a level's start.
static void check_edits(const char *source, const char *ticks, const Edit *edits, size_t count) {
    const SaveMemory *saved = save_after(source, strlen(ticks) > 1 ? TO_CHECKPOINT : "xrrd");
    for (size_t row = 0; row < count; row++) {
        const Edit *edit = &edits[row];
        SaveMemory save_memory = *saved;
        HostGame *host =
            host_start(compile(apply_replacements(source, edit->replacements)), &save_memory);
        const SaveOutcome outcome = open_save(host);
        const char *board = outcome == SAVE_IGNORED ? "" : board_letters(host);
        assert_string_equal(describe(row, outcome, board, tick_letters(host)),
                            describe(row, edit->outcome, edit->board ? edit->board : AT_CHECKPOINT,
                                     edit->ticks ? edit->ticks : ticks));
        tap(host, "ls");
        assert_string_equal(board_letters(host), board);
    }
}

static const char *five_levels(void) {
    return source_with(ONE TWO THREE FOUR FIVE);
}

static const char *untitled(const char *source) {
    return replace_all(source, "title Test", "");
}

#define ADD_MOSS                                                                                   \
    {"OBJECTS\n", "OBJECTS\n\nMoss M\ngreen\n"}, {                                                 \
        "Goal, Heart", "Moss, Goal, Heart"                                                         \
    }
#define RENAME(name)                                                                               \
    { name, name "2" }
#define RENAME_PLAYER                                                                              \
    {"Player", "Pawn"}, {                                                                          \
        "LEGEND\n", "LEGEND\nPlayer = Pawn\n"                                                      \
    }

static void the_title_and_the_author_may_change(void **state) {
    (void)state;
    static const Edit edits[] = {
        {{{"title Test", "title Best"}}, .outcome = SAVE_KEPT},
        {{{"title Test", "title Test // and more"}}, .outcome = SAVE_KEPT},
        {{{"title Test", ""}}, .outcome = SAVE_KEPT},
        {{{"Your name", "Ada"}}, .outcome = SAVE_KEPT},
        {{{"Your name", "Ada"}, {"Test", "Best"}, RENAME("Wall")}, .outcome = SAVE_KEPT},
        {{{"Your name", "Ada"}, ADD_MOSS}, .outcome = SAVE_KEPT},
        {{{"Your name", "Ada"}, {ONE, NEW ONE}}, SAVE_KEPT, .ticks = "-vv---"},
        {{{"Your name", "Ada"}, {"#S", "##"}}, SAVE_OFFERED, .board = "..tc..w ..p.c.. ww..h.g"},
        {{{"Your name", "Ada"}, {FOUR, NEW}}, .outcome = SAVE_OFFERED},
    };
    check_edits(five_levels(), "vv---", edits, COUNT(edits));
}

static void objects_layers_and_rules_may_change(void **state) {
    (void)state;
    static const Edit edits[] = {
        {{ADD_MOSS}, .outcome = SAVE_KEPT},
        {{{"Player, Wall, Crate", "Crate, Wall, Player"}}, .outcome = SAVE_KEPT},
        {{RENAME("Wall")}, .outcome = SAVE_KEPT},
        {{RENAME("Crate")}, .outcome = SAVE_KEPT},
        {{RENAME("Trace")}, .outcome = SAVE_KEPT},
        {{RENAME("Trace"), RENAME("Unseen"), ADD_MOSS}, .outcome = SAVE_KEPT},
        {{RENAME("Crate"), {"orange", "blue"}}, .outcome = SAVE_KEPT},
        {{RENAME("Crate"), ADD_MOSS}, .outcome = SAVE_KEPT},
        {{RENAME_PLAYER}, .outcome = SAVE_KEPT},
        {{RENAME_PLAYER, RENAME("Wall"), RENAME("Crate"), RENAME("Heart"), RENAME("Trace")},
         .outcome = SAVE_KEPT},
        {{{"Unseen\ntransparent", ""}, {"Unseen", ""}}, .outcome = SAVE_KEPT},
        {{{"Goal, Heart, Sign", "Sign\nHeart\nGoal"}}, .outcome = SAVE_KEPT},
        {{{"Wall, Crate", "Wall\nCrate"}}, .outcome = SAVE_KEPT},
        {{{"RULES\n", "RULES\n[ > Player | Sign ] -> [ Player | ]\n"}}, .outcome = SAVE_KEPT},
        // Neither its picture nor its place tells a renamed invisible object from a new one.
        {{RENAME("Trace"),
          {"OBJECTS\n", "OBJECTS\n\nMist\ntransparent\n"},
          {"Goal, Heart", "Mist, Goal, Heart"}},
         SAVE_KEPT_WITH_NOTICE,
         .board = "...c..w ..p.c.. ws..h.g"},
        // The objects that are gone had been changed by play.
        {{{"[ down Player no Trace ] -> [ down Player Trace ]", ""},
          {"Trace\ntransparent", ""},
          {"Trace", ""}},
         SAVE_KEPT_WITH_NOTICE,
         .board = "...c..w ..p.c.. ws..h.g"},
        {{{"[ > Player | Crate ] -> [ > Player | > Crate ]", ""},
          {"Crate\norange\n00000\n0...0\n0...0\n0...0\n00000", ""},
          {", Crate", ""},
          {"= Crate", "= Background"}},
         SAVE_KEPT_WITH_NOTICE,
         .board = "..t...w ..p.... ws..h.g"},
    };
    check_edits(five_levels(), "vv---", edits, COUNT(edits));
}

static void the_level_in_play_may_change(void **state) {
    (void)state;
    static const Edit edits[] = {
        {{{"#S..H.G", ".#*H..G"}}, SAVE_KEPT, .board = "..tc..w ..p.c.. .wch..g"},
        {{{"..H.*..", "*.H...H"}}, SAVE_KEPT, .board = "..tc..w c.p...h ws..h.g"},
        {{{THREE, "P*....#.\n..H.*...\n#S..H.G.\n\n"}},
         SAVE_KEPT,
         .board = "..tc..w. ..p.c... ws..h.g."},
        {{{THREE, ".P*....#\n...H.*..\n.#S..H.G\n\n"}},
         SAVE_KEPT,
         .board = "...tc..w ...p.c.. .ws..h.g"},
        {{{THREE, ".P*....#..\n...H.*....\n.#S..H.G..\n\n"}},
         SAVE_KEPT,
         .board = "...tc..w.. ...p.c.... .ws..h.g.."},
        {{{THREE, "#######\n" THREE}}, SAVE_KEPT, .board = "wwwwwww " AT_CHECKPOINT},
        {{{"H.G\n", "H.G\n#######\n"}}, SAVE_KEPT, .board = AT_CHECKPOINT " wwwwwww"},
        {{{THREE, "P*....\n..H.*G\n\n"}}, SAVE_KEPT, .board = "..tc.. ..p.cg"},
        // A cell that play has changed is edited, so the level starts again.
        {{{"P*....#", "P*.#..#"}}, SAVE_KEPT_WITH_NOTICE, .board = "pc.w..w ..h.c.. ws..h.g"},
        {{{"P*....#", ".*...P#"}}, SAVE_KEPT_WITH_NOTICE, .board = ".c...pw ..h.c.. ws..h.g"},
        {{{"..H.*..", "..#.*.."}}, SAVE_KEPT_WITH_NOTICE, .board = "pc....w ..w.c.. ws..h.g"},
    };
    check_edits(five_levels(), "vv---", edits, COUNT(edits));
}

static void other_levels_may_change(void **state) {
    (void)state;
    static const Edit edits[] = {
        {{{ONE, NEW ONE}}, SAVE_KEPT, .ticks = "-vv---"},
        {{{TWO, NEW TWO}}, SAVE_KEPT, .ticks = "v-v---"},
        {{{THREE, NEW THREE}}, SAVE_KEPT, .ticks = "vv----"},
        {{{FOUR, ""}}, SAVE_KEPT, .ticks = "vv--"},
        {{{ONE TWO THREE FOUR FIVE, FIVE TWO FOUR THREE ONE}}, SAVE_KEPT, .ticks = "-v--v"},
        {{{ONE, "PG.\n###\n\n"}}, .outcome = SAVE_KEPT},
        {{{ONE TWO, "PG.\n###\n\nPG...\n#..##\n\n"}}, .outcome = SAVE_KEPT},
        {{{ONE, NEW ONE}, RENAME("Wall")}, SAVE_KEPT, .ticks = "-vv---"},
        {{{ONE TWO, NEW ONE "PG...\n#..##\n\n"}}, SAVE_KEPT, .ticks = "-vv---"},
        {{{ONE, ""}}, SAVE_KEPT_WITH_NOTICE, .ticks = "v---"},
        {{{TWO, ""}}, SAVE_KEPT_WITH_NOTICE, .ticks = "v---"},
        {{{TWO, ""}, RENAME("Wall")}, SAVE_KEPT_WITH_NOTICE, .ticks = "v---"},
        {{{ONE TWO, ""}}, SAVE_KEPT_WITH_NOTICE, .ticks = "---"},
        {{{ONE TWO, ""}, RENAME("Wall")}, SAVE_KEPT_WITH_NOTICE, .ticks = "---"},
        {{{THREE, ""}}, SAVE_KEPT_WITH_NOTICE, "p....g .ww...", "vv--"},
    };
    check_edits(five_levels(), "vv---", edits, COUNT(edits));
}

static void an_untitled_game_may_change(void **state) {
    (void)state;
    static const Edit edits[] = {
        {{{"author", "title Named\nauthor"}}, .outcome = SAVE_KEPT},
        {{ADD_MOSS}, .outcome = SAVE_KEPT},
        {{RENAME("Wall")}, .outcome = SAVE_KEPT},
        {{{"#S", "##"}}, SAVE_KEPT, .board = "..tc..w ..p.c.. ww..h.g"},
        {{{"#S", "MM"}, ADD_MOSS}, SAVE_KEPT, .board = "..tc..w ..p.c.. mm..h.g"},
    };
    check_edits(untitled(five_levels()), "vv---", edits, COUNT(edits));
    check_edits(untitled(source_with(THREE)), "-", edits, COUNT(edits) - 1);
    Edit unsure = edits[COUNT(edits) - 1];
    unsure.outcome = SAVE_OFFERED;
    check_edits(untitled(source_with(THREE)), "-", &unsure, 1);
}

static void edits_may_follow_one_another_and_be_taken_back(void **state) {
    (void)state;
    static const Replacements steps[] = {
        {{"Test", "Best"}}, {{"Best", "Rest"}}, {RENAME("Crate")}, {RENAME("Crate2")},
        {{"#S", "##"}},     {RENAME("Wall")},   {{ONE, NEW}},      {{"Rest", "Test"}},
    };
    for (uint32_t does_save = 0; does_save < 2; does_save++) {
        const char *source = five_levels();
        SaveMemory *save_memory = save_after(source, TO_CHECKPOINT);
        HostGame *host = host_start(compile(replace_all(source, "P*.", ".*P")), save_memory);
        assert_int_equal(open_save(host), SAVE_KEPT_WITH_NOTICE);
        for (size_t i = 0; i < COUNT(steps); i++) {
            source = apply_replacements(source, steps[i]);
            host = host_start(compile(source), save_memory);
            // A save that is several edits old may have to be offered.
            const SaveOutcome outcome = open_save(host);
            assert_true(outcome == SAVE_KEPT || outcome == SAVE_OFFERED);
            assert_string_equal(tick_letters(host), "vv---");
            assert_int_equal(player_x(host), does_save && i > 0 ? 4 : 2);
            tap(host, does_save && i == 0 ? "drr" : "");
        }
    }
}

static void ticks_outlast_the_ending_and_then_an_edit(void **state) {
    (void)state;
    const char *source = replace_all(source_with(ONE TWO), "Your name", "Ada");
    static const Replacements edits[] = {{{"Test", "Best"}}, {RENAME("Wall")}, {{ONE, NEW}}};
    for (size_t i = 0; i < COUNT(edits); i++) {
        SaveMemory *save_memory = save_after(source, "xr.r.x");
        HostGame *host = host_start(compile(apply_replacements(source, edits[i])), save_memory);
        assert_string_equal(tick_letters(host), "vv");
        tap(host, "x");
        assert_int_equal(level_shown(host), 1);
        assert_string_equal(tick_letters(host), "vv");
    }
}

static void the_notice_may_come_before_any_level_on_two_screens(void **state) {
    (void)state;
    SaveMemory *save_memory = save_after(five_levels(), TO_CHECKPOINT);
    HostGame *host = host_start_dual(compile(replace_all(five_levels(), ONE, "")), save_memory);
    tap(host, "dx");
    assert_int_equal(host->play.scene, SCENE_MESSAGE);
    assert_int_equal(host->play.screen.kind, SCREEN_PAGE);
    tap(host, "x");
    assert_int_equal(host->play.scene, SCENE_LEVEL_LIST);
    tap(host, "zx");
    assert_string_equal(board_letters(host), AT_CHECKPOINT);
}

// More than ticks.c works on at once.
static void six_hundred_ticks_follow_their_levels(void **state) {
    (void)state;
    const char *levels = "";
    const char *expected = "-";
    for (uint32_t level = 0; level < 600; level++) {
        levels = arena_format(test_arena(), "%sPG", levels);
        for (uint32_t bit = 0; bit < 10; bit++) {
            levels = arena_format(test_arena(), "%s%c", levels, level >> bit & 1 ? '#' : '.');
        }
        levels = arena_format(test_arena(), "%s#.\n\n", levels);
        expected = arena_format(test_arena(), "%s%c", expected, level < 590 ? 'v' : '-');
    }
    SaveMemory save_memory = {0};
    HostGame *host = host_start(compile(source_with(levels)), &save_memory);
    for (tap(host, "x"); level_shown(host) <= 590;) {
        tap(host, "r.");
    }
    const char *edited = source_with(arena_format(test_arena(), NEW "%s", levels));
    host = host_start(compile(replace_all(edited, "Wall", "Rock")), &save_memory);
    assert_true(saves_has_more_ticks(&host->play.slots, NULL, host->compiled->pack));
    assert_false(saves_has_more_ticks(&host->play.slots, &host->play.slots, host->compiled->pack));
    assert_int_equal(open_save(host), SAVE_KEPT);
    assert_int_equal(level_shown(host), 592);
    assert_string_equal(tick_letters(host), expected);
}

// ---- Other games ----

static void another_game_is_never_continued_unasked(void **state) {
    (void)state;
    static const struct {
        const char *levels;
        SaveOutcome outcome;
    } others[] = {
        {NEW FOUR FIVE, SAVE_IGNORED},
        {ONE NEW FIVE, SAVE_OFFERED},
        {ONE TWO NEW, SAVE_OFFERED},
        {NEW TWO FIVE, SAVE_OFFERED},
    };
    for (size_t i = 0; i < 2 * COUNT(others); i++) {
        const char *first = source_with(ONE TWO THREE);
        first = i % 2 ? replace_all(first, "level_select", "") : first;
        const char *other = replace_all(source_with(others[i / 2].levels), "Test", "Other");
        SaveMemory *save_memory = save_after(first, "xr.");
        const SaveMemory before = *save_memory;
        HostGame *host = host_start(compile(other), save_memory);
        assert_false(page_has(host, LABEL_CONTINUE));
        assert_null(strchr(tick_letters(host), 'v'));
        assert_int_equal(page_has(host, LABEL_OTHER_SAVE), others[i / 2].outcome == SAVE_OFFERED);
        tap(host, "x");
        assert_int_equal(host->play.scene,
                         others[i / 2].outcome == SAVE_OFFERED ? SCENE_ASK_NEW_GAME : SCENE_BOARD);
        assert_memory_equal(save_memory->bytes, before.bytes, SAVE_MEMORY_SIZE);
    }
}

static void another_untitled_game_is_only_offered(void **state) {
    (void)state;
    const char *other = untitled(source_with(ONE NEW FIVE));
    HostGame *host =
        host_start(compile(other), save_after(untitled(source_with(ONE TWO THREE)), "xr."));
    assert_true(!page_has(host, LABEL_CONTINUE) && page_has(host, LABEL_OTHER_SAVE));
    host = host_start(compile(other), save_after(untitled(source_with(TWO)), "xr.x"));
    assert_string_equal(tick_letters(host), "---");
    assert_true(page_has(host, LABEL_OTHER_SAVE));
}

static void two_games_from_the_template_do_not_share_a_save(void **state) {
    (void)state;
    assert_int_equal(TESELA("new", scratch_path("made")).status, 0);
    const char *first = read_file(scratch_path("made/game.txt"), NULL);
    const char *second = apply_replacements(
        first, (Replacements){{"Hatchlings", "Other"}, {"#P..~", "#.P.~"}, {"~~P##", "~P~##"}});
    SaveMemory *save_memory = save_after(first, "xxr.r.r.r.l.l.l.d.d.l.d.r.r..");
    HostGame *host = host_start(compile(first), save_memory);
    assert_int_equal(open_save(host), SAVE_KEPT);
    assert_int_equal(level_shown(host), 2);
    host = host_start(compile(replace_all(second, "Other", "Hatchlings")), save_memory);
    assert_true(!page_has(host, LABEL_CONTINUE) && page_has(host, LABEL_OTHER_SAVE));
    host = host_start(compile(second), save_memory);
    assert_int_equal(selected_option(host), LABEL_NEW_GAME);
    assert_int_equal(open_save(host), SAVE_OFFERED);
}

static void two_games_with_the_templates_author_do_not_share_a_save(void **state) {
    (void)state;
    static const struct {
        const char *before;
        const char *after;
        SaveOutcome outcome;
    } rows[] = {
        {ONE TWO THREE, ONE NEW FIVE, SAVE_OFFERED},
        {ONE TWO, ONE NEW, SAVE_OFFERED},
        {ONE TWO THREE, ONE NEW THREE, SAVE_KEPT}, // an edit of the level in play
    };
    for (size_t i = 0; i < 2 * COUNT(rows); i++) {
        const char *option = i % 2 ? "level_select" : "";
        const char *before = replace_all(source_with(rows[i / 2].before), "level_select", option);
        const char *after = replace_all(source_with(rows[i / 2].after), "level_select", option);
        HostGame *host = host_start(compile(after), save_after(before, "xr."));
        assert_int_equal(open_save(host), rows[i / 2].outcome);
        assert_int_equal(level_shown(host), 2);
    }
    // After the ending, only the ticks are left.
    const HostGame *host =
        host_start(compile(source_with(ONE NEW)), save_after(source_with(ONE TWO), "xr.r.x"));
    assert_string_equal(tick_letters(host), "--");
}

static void an_edited_level_is_not_mistaken_for_another(void **state) {
    (void)state;
    static const struct {
        const char *before;
        const char *after;
        uint32_t level;
    } rows[] = {
        // The first level has the shape that the third had, or is a duplicate of it.
        {"PG.*\n\n" TWO "PG.S\n\n" FOUR, "PG.*\n\n" TWO NEW FOUR, 3},
        {ONE TWO ONE FOUR, ONE TWO NEW FOUR, 3},
        // The level before it has moved.
        {ONE TWO THREE FOUR, TWO ONE NEW FOUR, 3},
        // It has been removed, and the level before it has its number.
        {ONE TWO THREE FOUR, NEW ONE TWO FOUR, 4},
        // It has moved, and a new level has its place.
        {ONE TWO THREE FOUR, THREE ONE TWO NEW FOUR, 1},
    };
    for (size_t i = 0; i < COUNT(rows); i++) {
        SaveMemory *save_memory = save_after(source_with(rows[i].before), "xr.r.");
        HostGame *host = host_start(compile(source_with(rows[i].after)), save_memory);
        assert_in_range(open_save(host), SAVE_KEPT, SAVE_KEPT_WITH_NOTICE);
        assert_int_equal(level_shown(host), rows[i].level);
    }
}

static void a_first_or_last_level_is_enough_for_an_offer(void **state) {
    (void)state;
    static const struct {
        const char *levels;
        SaveOutcome outcome;
    } rows[] = {
        {ONE NEW NEW NEW NEW, SAVE_OFFERED},
        {NEW NEW NEW NEW FIVE, SAVE_OFFERED},
        {NEW NEW NEW NEW NEW, SAVE_IGNORED},
    };
    const SaveMemory *saved = save_after(replace_all(five_levels(), "level_select", ""), "xr.r.");
    for (size_t i = 0; i < COUNT(rows); i++) {
        SaveMemory save_memory = *saved;
        const char *edited = replace_all(source_with(rows[i].levels), "Your name", "Ada");
        assert_int_equal(open_save(host_start(compile(edited), &save_memory)), rows[i].outcome);
    }
}

static void removing_the_last_level_leads_to_the_one_before(void **state) {
    (void)state;
    for (uint32_t has_checkpoint = 0; has_checkpoint < 2; has_checkpoint++) {
        SaveMemory *save_memory =
            save_after(source_with(ONE TWO THREE), has_checkpoint ? TO_CHECKPOINT : "xr.r.");
        HostGame *host = host_start(compile(source_with(ONE TWO)), save_memory);
        assert_int_equal(open_save(host), has_checkpoint ? SAVE_KEPT_WITH_NOTICE : SAVE_KEPT);
        assert_int_equal(level_shown(host), 2);
        assert_string_equal(tick_letters(host), "vv");
    }
}

// ---- Properties ----

enum {
    WIDTH = 13,
    HEIGHT = 9,
    CELLS = (WIDTH + 1) * HEIGHT,
};

// In a level's text, and then as board_letters() shows each.
static const char SYMBOLS[] = "......#**HHS";
static const char LETTERS[] = "......wcchhs";

static const char *random_renames(const char *source, uint32_t *seed) {
    static const Replacements renames[] = {{RENAME("Wall")},  {RENAME("Crate")}, {RENAME("Heart")},
                                           {RENAME("Trace")}, {RENAME_PLAYER},   {ADD_MOSS}};
    for (size_t i = 0; i < COUNT(renames); i++) {
        source = random_below(seed, 3) ? source : apply_replacements(source, renames[i]);
    }
    return source;
}

static void untouched_cells_and_names_may_change_at_random(void **state) {
    (void)state;
    for (uint32_t trial = 0; trial < 150; trial++) {
        uint32_t seed = trial;
        char *level = arena_format(test_arena(), "%s", open_level(WIDTH, HEIGHT, 6, 4));
        for (char *cell = level; *cell; cell++) {
            *cell = (char)(*cell == '.' ? SYMBOLS[random_below(&seed, sizeof SYMBOLS - 1)] : *cell);
        }
        SaveMemory save_memory = {0};
        const char *source = source_with(arena_format(test_arena(), ONE "%s\n" FOUR, level));
        HostGame *host = host_start(compile(source), &save_memory);
        tap(host, "xr.");
        const char *start = board_letters(host);
        for (uint32_t move = 0; move < 80; move++) {
            tap(host, (char[]){"udlr"[random_below(&seed, 4)], '\0'});
        }
        tap(host, "s");
        char *expected = arena_format(test_arena(), "%s", board_letters(host));
        const uint32_t steps = game_scalars(&host->play.game).steps;
        for (uint32_t edit = 0; edit < 20; edit++) {
            const uint32_t cell = random_below(&seed, CELLS - 1);
            const uint32_t kind = random_below(&seed, sizeof SYMBOLS - 1);
            if (expected[cell] == start[cell] && !strchr(" p", start[cell])) {
                level[cell] = SYMBOLS[kind];
                expected[cell] = LETTERS[kind];
            }
        }
        source = source_with(arena_format(test_arena(), ONE "%s\n" FOUR, level));
        host = host_start(compile(random_renames(source, &seed)), &save_memory);
        assert_int_equal(open_save(host), SAVE_KEPT);
        assert_string_equal(board_letters(host), expected);
        assert_int_equal(game_scalars(&host->play.game).steps, steps);
        assert_string_equal(tick_letters(host), "v--");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_title_and_the_author_may_change),
        cmocka_unit_test(objects_layers_and_rules_may_change),
        cmocka_unit_test(the_level_in_play_may_change),
        cmocka_unit_test(other_levels_may_change),
        cmocka_unit_test(an_untitled_game_may_change),
        cmocka_unit_test(edits_may_follow_one_another_and_be_taken_back),
        cmocka_unit_test(ticks_outlast_the_ending_and_then_an_edit),
        cmocka_unit_test(the_notice_may_come_before_any_level_on_two_screens),
        cmocka_unit_test(six_hundred_ticks_follow_their_levels),
        cmocka_unit_test(another_game_is_never_continued_unasked),
        cmocka_unit_test(another_untitled_game_is_only_offered),
        cmocka_unit_test(two_games_from_the_template_do_not_share_a_save),
        cmocka_unit_test(two_games_with_the_templates_author_do_not_share_a_save),
        cmocka_unit_test(an_edited_level_is_not_mistaken_for_another),
        cmocka_unit_test(a_first_or_last_level_is_enough_for_an_offer),
        cmocka_unit_test(removing_the_last_level_leads_to_the_one_before),
        cmocka_unit_test(untouched_cells_and_names_may_change_at_random),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
