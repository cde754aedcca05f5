// The bundled games give the same ROM however an editor or another system has saved their files.
#include <ctype.h>
#include <string.h>

#include "tests/files/folders.h"

typedef void Change(FolderEntry *entry);

static bool has_ending(const FolderEntry *entry, const char *endings) {
    const char *dot = strrchr(entry->name, '.');
    return dot && strstr(endings, FORMATTED("%s ", dot));
}

static bool is_text(const FolderEntry *entry) {
    return has_ending(entry, ".txt .song .tmx .tsx .world .solutions ");
}

static void swap(FolderEntry *entry, const char *from, const char *to) {
    if (is_text(entry)) {
        set_text(entry, replaced(entry->bytes, from, to));
    }
}

static const char *in_capitals(const char *text) {
    char *capitals = FORMATTED("%s", text);
    for (char *letter = capitals; *letter; letter++) {
        *letter = (char)toupper((uint8_t)*letter);
    }
    return capitals;
}

static void as_it_is(FolderEntry *entry) {
    (void)entry;
}

static void as_on_windows(FolderEntry *entry) {
    static const char *const FOLDERS[] = {"..",       "art",   "maps",  "music",
                                          "pictures", "rooms", "sounds"};
    for (size_t i = 0; i < COUNT(FOLDERS); i++) {
        const char *separator = has_ending(entry, ".world ") ? "\\\\" : "\\";
        swap(entry, FORMATTED("%s/", FOLDERS[i]), FORMATTED("%s%s", FOLDERS[i], separator));
    }
    swap(entry, "\n", "\r\n");
    if (is_text(entry)) {
        set_text(entry, FORMATTED("\uFEFF%s", entry->bytes));
    }
    entry->name = in_capitals(entry->name);
}

static void as_from_an_old_editor(FolderEntry *entry) {
    swap(entry, " ", "\t");
    swap(entry, "\n", "\r");
    while (is_text(entry) && entry->bytes[entry->size - 1] == '\r') {
        entry->size--;
    }
}

static void as_from_a_web_page(FolderEntry *entry) {
    swap(entry, "\n", "  \n");
    swap(entry, " ", "\u00A0");
    swap(entry, ".tmx", ".TMX");
    if (has_ending(entry, ".song .solutions ")) {
        set_text(entry, in_capitals(entry->bytes));
    }
}

static Folder built_from(const char *game, Change *change, const char *folder_name) {
    const Folder files = bundled_game(game);
    for (uint32_t i = 0; i < files.count; i++) {
        change(&files.items[i]);
    }
    const char *source =
        FORMATTED("%s/%s", write_folder(FORMATTED("%s %s", game, folder_name), files),
                  change == as_on_windows ? "GAME.TXT" : "game.txt");
    const char *out = write_folder("out", (Folder){0});
    const CommandResult built = TESELA("build", source, "-o", FORMATTED("%s/game.GBA", out));
    assert_string_equal(built.err, "");
    const CommandResult verified = TESELA("verify", source);
    assert_string_equal(verified.err, "");
    scratch_file("out/verdict", verified.out);
    return read_folder(out);
}

static void every_saved_form_gives_one_rom(void **state) {
    (void)state;
    static const char *const GAMES[] = {"aventura", "example", "mansion", "overworld"};
    for (size_t i = 0; i < COUNT(GAMES); i++) {
        const Folder clean = built_from(GAMES[i], as_it_is, "clean");
        assert_folders_equal(clean, built_from(GAMES[i], as_on_windows, "Copy (2)"));
        assert_folders_equal(clean, built_from(GAMES[i], as_from_an_old_editor, "canción"));
        assert_folders_equal(clean, built_from(GAMES[i], as_from_a_web_page, "cancio\xCC\x81n"));
    }
}

static void widen(FolderEntry *entry) {
    char *wide = ARENA_NEW(test_arena(), char, 2 * entry->size + 2);
    wide[0] = '\xFF';
    wide[1] = '\xFE';
    for (size_t i = 0; i < entry->size; i++) {
        wide[2 * i + 2] = entry->bytes[i];
    }
    *entry = (FolderEntry){entry->name, wide, 2 * entry->size + 2};
}

static void add_latin_letter(FolderEntry *entry) {
    set_text(entry, FORMATTED("%.40s\xE9%s", entry->bytes, entry->bytes + 40));
}

static void other_encodings_are_named_in_every_kind_of_file(void **state) {
    (void)state;
    static const char *const FILES[] = {"game.txt",         "game.solutions",
                                        "island.world",     "maps/duskfen.tmx",
                                        "art/outdoors.tsx", "music/hearth.song"};
    for (size_t i = 0; i < 2 * COUNT(FILES); i++) {
        const Folder files = bundled_game("overworld");
        (i % 2 ? widen : add_latin_letter)(find_entry(files, FILES[i / 2]));
        const char *game = FORMATTED("%s/game.txt", write_folder("encoded", files));
        const CommandResult result = TESELA(i / 2 == 1 ? "verify" : "check", game);
        assert_int_equal(result.status, 1);
        assert_contains(result.err, FILES[i / 2]);
        assert_contains(result.err, i % 2 ? "error: the file is in UTF-16, not UTF-8"
                                          : "error: the file is not UTF-8 text");
    }
}

static void every_verb_takes_an_exported_page(void **state) {
    (void)state;
    const char *source = source_of((SourceParts){.win = "some P on T", .levels = "P.T"});
    const char *page = FORMATTED("<!doctype html><script>const sourceCode=\"%s\";</script>",
                                 replaced(source, "\n", "\\n"));
    const char *const games[] = {scratch_file("a.txt", source), scratch_file("b.html", page)};
    Folder made[2];
    for (size_t i = 0; i < 2; i++) {
        const char *out = write_folder(FORMATTED("made%zu", i), (Folder){0});
        assert_int_equal(TESELA("build", games[i], "-o", FORMATTED("%s/a.nds", out)).status, 0);
        assert_int_equal(TESELA("shot", games[i], "-o", FORMATTED("%s/a.png", out)).status, 0);
        assert_int_equal(TESELA("check", games[i]).status, 0);
        assert_contains(TESELA("replay", games[i], "--moves", "rr", "--json").out, "\"won\": true");
        assert_int_equal(TESELA("solve", games[i], "--save").status, 0);
        assert_int_equal(TESELA("verify", games[i]).status, 0);
        made[i] = read_folder(out);
    }
    assert_folders_equal(made[0], made[1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_saved_form_gives_one_rom),
        cmocka_unit_test(other_encodings_are_named_in_every_kind_of_file),
        cmocka_unit_test(every_verb_takes_an_exported_page),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
