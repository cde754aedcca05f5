// Scenery in play: its animation, its scale, and how it is fitted to a game's budget.
#include "src/cli/project.h"
#include "tests/maps/fixtures.h"
#include "tests/play/host_game.h"

static const CompiledGame *compiled_game_of(const char *path) {
    Project project;
    const Options options = {.game = path};
    assert_int_equal(project_open(&project, &options, (PackOptions){.start_level = 1}),
                     STATUS_DONE);
    CompiledGame *compiled = ARENA_NEW(test_arena(), CompiledGame, 1);
    compiled->pack = arena_copy(test_arena(), project.pack, project.pack->size);
    project_close(&project);
    return compiled;
}

static Image screen_of(HostGame *host) {
    const Pack *pack = host->compiled->pack;
    const uint32_t *palette = pack_at(pack, pack_art(pack)->palette.at);
    const uint8_t *indexes = picture(host);
    const Image image = image_new(test_arena(), host->canvas.width, host->canvas.height);
    for (uint32_t i = 0; i < image.width * image.height; i++) {
        image.pixels[i] = 0xFF000000 | palette[indexes[i]];
    }
    return image;
}

static const char *animation_xml(uint32_t id, uint32_t first, uint32_t second, uint32_t ms) {
    return TEXT("<tile id='%u'><animation><frame tileid='%u' duration='%u'/>"
                "<frame tileid='%u' duration='%u'/></animation></tile>",
                id, first, ms, second, ms);
}

// The upper tile has a hole at its top left, through which the lower one is seen.
static void animations_that_lie_on_each_other_keep_their_own_time(void **state) {
    (void)state;
    const Image sheet = plain_tiles(16, 4);
    sheet.pixels[32] = sheet.pixels[48] = 0;
    const char *tiles = TEXT("%s%s", animation_xml(0, 0, 1, 200), animation_xml(2, 2, 3, 300));
    const char *map =
        save_map(3, 1, 16,
                 TEXT("%s%s%s", tileset_xml(sheet, 16, tiles), layer_xml("", 3, 1, "1,2,2", ""),
                      layer_xml("", 3, 1, "3,0,0", "")));
    HostGame *host = host_start(compiled_game_of(map), NULL);
    idle(host, 3);
    for (uint32_t ms = 50; ms < 1500; ms += 100) {
        const Image screen = screen_of(host);
        assert_int_equal(pixel_at(screen, 96, 72), exact_colour(1 + ms / 200 % 2));
        assert_int_equal(pixel_at(screen, 97, 72), exact_colour(3 + ms / 300 % 2));
        const uint32_t revision = host->play.screen.appearance.revision;
        const bool changes = (ms + 50) % 200 == 0 || (ms + 50) % 300 == 0;
        idle(host, 6);
        assert_int_equal(host->play.screen.appearance.revision != revision, changes);
    }
}

static void a_larger_screen_shows_the_same_enlarged(void **state) {
    (void)state;
    const char *map = save_map(20, 12, 16,
                               TEXT("%s%s", tileset_xml(noise(320, 192, 1, 9), 16, ""),
                                    layer_xml("", 20, 12, counting_csv(240), "")));
    const CompiledGame *compiled = compiled_game_of(map);
    HostGame *host = host_start(compiled, NULL);
    idle(host, 2);
    const Image small = screen_of(host);
    host = host_start_with_screen(compiled, NULL, 720, 480);
    idle(host, 2);
    const Image large = screen_of(host);
    for (uint32_t i = 0; i < 720 * 480; i++) {
        assert_int_equal(large.pixels[i], pixel_at(small, i % 720 / 3, i / 720 / 3));
    }
}

// Each of `kinds` floors under each of as many ornaments.
static const PackScenery *scenery_of_pairs(uint32_t kinds) {
    const Image sheet = noise(16 * kinds, 8, 1, 9);
    const char *floors = "";
    const char *ornaments = "";
    for (uint32_t i = 0; i < kinds * kinds; i++) {
        floors = TEXT("%s%u,", floors, 1 + i % kinds);
        ornaments = TEXT("%s%u,", ornaments, 1 + kinds + i / kinds);
    }
    for (uint32_t i = 0; i < 8 * kinds * 4; i++) {
        image_row(&sheet, i % 4)[8 * kinds + i / 4] = 0;
    }
    const char *map =
        save_map(kinds, kinds, 8,
                 TEXT("%s%s%s", tileset_xml(sheet, 8, ""), layer_xml("", kinds, kinds, floors, ""),
                      layer_xml("", kinds, kinds, ornaments, "")));
    return pack_scenery(compiled_game_of(map)->pack, 0);
}

static void layers_stay_apart_only_when_flattening_would_not_fit(void **state) {
    (void)state;
    assert_int_equal(scenery_of_pairs(31)->layers.count, 1);
    assert_int_equal(scenery_of_pairs(31)->characters.count, 1 + 31 * 31);
    assert_int_equal(scenery_of_pairs(32)->layers.count, 2);
    assert_int_equal(scenery_of_pairs(32)->characters.count, 1 + 2 * 32);
}

static void levels_share_the_palette_and_a_map_is_stored_once(void **state) {
    (void)state;
    const char *tileset = tileset_xml(plain_tiles(8, 2), 8, "");
    scratch_file(
        "other.tmx",
        read_file(save_map(1, 1, 8, TEXT("%s%s", tileset, layer_xml("", 1, 1, "2", ""))), NULL));
    save_map(1, 1, 8, TEXT("%s%s", tileset, layer_xml("", 1, 1, "1", "")));
    const char *game = scratch_file(
        "game.txt", "sprite_size 8\nOBJECTS\nBackground .\nblue\n\nPlayer\nred\n\n"
                    "LEGEND\nSOUNDS\nCOLLISIONLAYERS\nBackground\nPlayer\nRULES\nWINCONDITIONS\n"
                    "LEVELS\nmap map.tmx\nmap other.tmx\n.\nmap ./map.tmx\n");
    const uint32_t colours[] = {exact_colour(1), exact_colour(2), 0xFF1D57F7, exact_colour(1)};
    for (uint32_t i = 0; i < COUNT(colours); i++) {
        TESELA("shot", game, "--level", TEXT("%u", i + 1), "-o", scratch_path("shot.png"));
        assert_int_equal(pixel_at(load_image(scratch_path("shot.png")), 120, 80) & 0xF8F8F8,
                         colours[i] & 0xF8F8F8);
    }
    const Pack *pack = compiled_game_of(game)->pack;
    assert_ptr_equal(pack_scenery(pack, 0), pack_scenery(pack, 3));
    assert_null(pack_scenery(pack, 2));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(animations_that_lie_on_each_other_keep_their_own_time),
        cmocka_unit_test(a_larger_screen_shows_the_same_enlarged),
        cmocka_unit_test(layers_stay_apart_only_when_flattening_would_not_fit),
        cmocka_unit_test(levels_share_the_palette_and_a_map_is_stored_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
