// An untrusted game cannot read a file outside its folder, whichever of its files names that file.
#include <stdio.h>
#include <unistd.h>

#include "tests/files/folders.h"

static const char *copy_of_overworld(const char *name) {
    return write_folder(name, bundled_game("overworld"));
}

static void assert_needs_permission(const char *folder) {
    const char *game = FORMATTED("%s/game.txt", folder);
    const CommandResult refused = TESELA("build", game, "-o", scratch_path("game.gba"));
    assert_int_equal(refused.status, 1);
    assert_contains(refused.err, "outside the game's folder");
    assert_int_equal(access(scratch_path("game.gba"), F_OK), -1);
    assert_int_equal(TESELA("check", game, "--allow-folder", scratch_path("private")).status, 0);
}

static void edit(const char *name, const char *from, const char *to) {
    scratch_file(name, replaced(read_file(scratch_path(name), NULL), from, to));
}

static int make_private_folder(void **state) {
    (void)state;
    copy_of_overworld("private");
    const FolderEntry *wav = find_entry(bundled_game("mansion"), "sounds/tick.wav");
    scratch_bytes("private/voice.wav", wav->bytes, wav->size);
    return 0;
}

static void links_lead_nowhere(void **state) {
    (void)state;
    static const char *const FILES[] = {"island.world",     "maps/duskfen.tmx", "rooms/mill.tmx",
                                        "art/outdoors.tsx", "art/outdoors.png", "art/pim.png",
                                        "art/title.png",    "music/road.mid"};
    const char *folder = copy_of_overworld("linked");
    for (size_t i = 0; i < COUNT(FILES); i++) {
        const char *path = FORMATTED("%s/%s", folder, FILES[i]);
        assert_int_equal(rename(path, scratch_path("aside")), 0);
        assert_int_equal(symlink(scratch_path(FORMATTED("private/%s", FILES[i])), path), 0);
        assert_needs_permission(folder);
        assert_int_equal(rename(scratch_path("aside"), path), 0);
    }
}

static void a_tileset_names_no_image_elsewhere(void **state) {
    (void)state;
    const char *const names[] = {"..\\..\\private\\art\\outdoors.png",
                                 scratch_path("private/art/outdoors.png")};
    for (size_t i = 0; i < COUNT(names); i++) {
        const char *folder = copy_of_overworld("image");
        edit("image/art/outdoors.tsx", "outdoors.png", names[i]);
        assert_needs_permission(folder);
    }
}

static void a_song_names_no_sample_elsewhere(void **state) {
    (void)state;
    const char *folder = copy_of_overworld("sample");
    edit("sample/music/hearth.song", "new sequence",
         "new instrument SPY\nsample: ../../private/voice.wav\nend\nnew sequence");
    assert_needs_permission(folder);
}

static void a_pattern_matches_no_map_elsewhere(void **state) {
    (void)state;
    const char *folder = write_folder("pattern", (Folder){0});
    const char *map = scratch_file(
        "private/map.tmx",
        "<map width='1' height='1' tilewidth='16' tileheight='16'><layer width='1' height='1'>"
        "<data encoding='csv'>0</data></layer></map>");
    assert_int_equal(symlink(map, scratch_path("pattern/0_0.tmx")), 0);
    scratch_file("pattern/game.txt", "{\"patterns\": [{\"regexp\": \"(0)_(0)\"}]}");
    assert_needs_permission(folder);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(links_lead_nowhere),
        cmocka_unit_test(a_tileset_names_no_image_elsewhere),
        cmocka_unit_test(a_song_names_no_sample_elsewhere),
        cmocka_unit_test(a_pattern_matches_no_map_elsewhere),
    };
    return cmocka_run_group_tests(tests, make_private_folder, NULL);
}
