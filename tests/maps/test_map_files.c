// The forms in which Tiled saves a map, and what is said of damaged ones.
#include <string.h>
#include <sys/stat.h>
#include <zlib.h>
#include <zstd.h>

#include "tests/maps/fixtures.h"

static const uint32_t CELLS[] = {1, 2 | FLIP_X, 0, 3 | FLIP_DIAGONAL | FLIP_Y, 4, 1};
static const char CSV[] = "1,2147483650,0,\n1610612739,4,1";

static const char *base64(const void *data, size_t size) {
    static const char DIGITS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    uint8_t *bytes = memcpy(arena_alloc(test_arena(), size + 2), data, size);
    char *text = arena_alloc(test_arena(), size * 2 + 4);
    for (size_t i = 0; i < (size + 2) / 3 * 4; i++) {
        const size_t bit = i * 6;
        const uint32_t pair =
            bit < size * 8 ? (uint32_t)bytes[bit / 8] << 8 | bytes[bit / 8 + 1] : 0;
        text[i] = (char)(bit < size * 8 ? DIGITS[pair >> (10 - bit % 8) & 63] : '=');
    }
    return text;
}

static const char *compressed(const char *method, const void *data, size_t size) {
    uint8_t bytes[4096];
    if (strcmp(method, "zstd") == 0) {
        return base64(bytes, ZSTD_compress(bytes, sizeof bytes, data, size, 3));
    }
    z_stream stream = {.next_in = (Bytef *)data,
                       .avail_in = (uInt)size,
                       .next_out = bytes,
                       .avail_out = sizeof bytes};
    deflateInit2(&stream, 9, Z_DEFLATED, strcmp(method, "gzip") == 0 ? 31 : 15, 8, 0);
    deflate(&stream, Z_FINISH);
    deflateEnd(&stream);
    return *method ? base64(bytes, stream.total_out) : base64(data, size);
}

static const char *with_data(const char *data) {
    return save_map(3, 2, 8,
                    TEXT("%s<layer name='Floor' width='3' height='2'>%s</layer>",
                         tileset_xml(noise(32, 8, 1, 9), 8, ""), data));
}

static const char *with_binary(const char *method, const char *text) {
    return with_data(
        TEXT("<data encoding='base64' compression='%s'>\n  %s\n </data>", method, text));
}

static Image plain_picture(void) {
    return preview_of(with_data(TEXT("<data encoding='csv'>%s</data>", CSV)));
}

static const char *as_json(const char *start, const char *layer) {
    return scratch_file(
        "map.tmj", TEXT("%s{\"height\":2,\"layers\":[\n{%s,\"name\":\"Floor\",\"height\":2,"
                        "\"width\":3,\"type\":\"tilelayer\"}],\n\"tilewidth\":8,\"tileheight\":8,"
                        "\"tilesets\":[{\"firstgid\":1,\"image\":\"sheet.png\",\"tilewidth\":8,"
                        "\"tileheight\":8}],\"type\":\"map\",\"width\":3}",
                        start, layer));
}

static void every_encoding_gives_the_same_picture(void **state) {
    (void)state;
    static const char *const METHODS[] = {"", "zlib", "gzip", "zstd"};
    const Image expected = plain_picture();
    for (size_t i = 0; i < COUNT(METHODS); i++) {
        const char *text = compressed(METHODS[i], CELLS, sizeof CELLS);
        assert_images_equal(preview_of(with_binary(METHODS[i], text)), expected);
        const char *layer = TEXT("\"compression\":\"%s\",\"data\":\"%s\",\"encoding\":\"base64\"",
                                 METHODS[i], text);
        assert_images_equal(preview_of(as_json("", layer)), expected);
    }
    assert_images_equal(preview_of(as_json("\xEF\xBB\xBF\r\n", TEXT("\"data\":[%s]", CSV))),
                        expected);
    assert_images_equal(
        preview_of(with_data("<data>\n <tile gid='1'/><tile gid=\"2147483650\"/>\r\n <tile/>"
                             "<tile gid='1610612739'/><tile gid='4'/>\n"
                             "<tile gid='1'/>\n</data>")),
        expected);
}

static void an_infinite_map_reaches_to_whole_chunks(void **state) {
    (void)state;
    const char *map = scratch_file(
        "endless.tmx",
        TEXT("<map infinite='1' width='9' height='9' tilewidth='8' tileheight='8'>%s<layer>"
             "<data encoding='csv'><chunk x='-2' y='-1' width='2' height='1'>0,1</chunk>"
             "<chunk x='16' y='0' width='1' height='2'>0,2</chunk></data></layer></map>",
             tileset_xml(plain_tiles(8, 2), 8, "")));
    const Image picture = preview_of(map);
    assert_int_equal(picture.width, 48 * 8);
    assert_int_equal(picture.height, 32 * 8);
    assert_int_equal(pixel_at(picture, 15 * 8, 15 * 8), exact_colour(1));
    assert_int_equal(pixel_at(picture, 32 * 8, 17 * 8), exact_colour(2));
    assert_int_equal(pixel_at(picture, 16 * 8, 16 * 8), 0);
}

static const char *save_project(void) {
    mkdir(scratch_path("levels"), 0700);
    mkdir(scratch_path("sets"), 0700);
    mkdir(scratch_path("sets/art"), 0700);
    save_image("sets/art/a.png", plain_tiles(8, 3));
    scratch_file("sets/a.tsx",
                 "<tileset tilewidth='8' tileheight='8'><image source='art/a.png'/></tileset>");
    scratch_file(
        "sets/b.tsj",
        "{\"image\":\"art\\/a.png\",\"tilewidth\":8,\"tileheight\":8,\"type\":\"tileset\"}");
    return scratch_file("levels/one.tmx",
                        TEXT("<map width='2' height='1' tilewidth='8' tileheight='8'>\n"
                             "<tileset firstgid='1' source='../sets/a.tsx'/>"
                             "<tileset firstgid='50' source='../sets/b.tsj'/>%s</map>",
                             layer_xml("", 2, 1, "2,52", "")));
}

static void paths_are_relative_to_their_own_file(void **state) {
    (void)state;
    const Image picture = preview_of(save_project());
    assert_int_equal(pixel_at(picture, 0, 0), exact_colour(2));
    assert_int_equal(pixel_at(picture, 8, 0), exact_colour(3));
}

static void a_game_is_told_which_folder_to_allow(void **state) {
    (void)state;
    const char *map = save_project();
    const CommandResult refused = TESELA("check", map);
    assert_int_equal(refused.status, 1);
    assert_contains(refused.err, "levels/one.tmx:2:1: error: cannot read the tileset");
    assert_contains(refused.err, "add --allow-folder '");
    assert_int_equal(TESELA("check", map, "--allow-folder", scratch_path("sets")).status, 0);
}

static void other_orientations_are_refused(void **state) {
    (void)state;
    static const char *const KINDS[] = {"isometric", "staggered", "hexagonal"};
    for (size_t i = 0; i < COUNT(KINDS); i++) {
        const char *map = scratch_file("odd.tmx", TEXT("<map orientation='%s'/>", KINDS[i]));
        assert_refused(map, TEXT("odd.tmx:1:1: error: this map is %s", KINDS[i]));
        assert_contains(TESELA("check", map).err, "only orthogonal maps");
    }
}

static void damaged_cells_are_refused(void **state) {
    (void)state;
    assert_refused(with_data("<data encoding='csv'>1,2</data>"),
                   "map.tmx:3:1: error: layer 'Floor' has 2 cells, and its size needs 6");
    assert_refused(with_data("<data encoding='csv'>1,1,1,1,1,1,1</data>"), "more than the 6 cells");
    assert_refused(with_data("<data encoding='csv'>1,1,x,1,1,1</data>"), "number, after 2 cells");
    assert_refused(with_data("<data encoding='csv'>1,1,4294967296,1,1,1</data>"), "tile's number");
    assert_refused(with_data("<data encoding='csv'>1,1,1,1,5,1</data>"), "tile 4 of tileset 'set'");
    assert_refused(with_data("<data encoding='csv'>1,1,1,1,9999999,1</data>"), "cell 1,1 of layer");
    assert_refused(with_binary("zlib", "AAAA"), "damaged compressed data");
    assert_refused(with_binary("zstd", "AAAA"), "damaged compressed data");
    assert_refused(with_binary("lzma", "AAAA"), "other than zlib, gzip and zstd");
    assert_refused(with_binary("", "AA*A"), "not base64");
    assert_refused(as_json("", "\"data\":[1]"), "map.tmj:2:1: error: layer 'Floor' has 1 cells");
}

static void nothing_is_decompressed_beyond_the_layer(void **state) {
    (void)state;
    const size_t size = 1 << 20;
    const void *zeros = arena_alloc(test_arena(), size);
    assert_refused(with_binary("gzip", compressed("gzip", zeros, size)), "more than the 6 cells");
    assert_refused(with_binary("zstd", compressed("zstd", zeros, size)), "more than the 6 cells");
}

static void damaged_files_are_refused(void **state) {
    (void)state;
    assert_refused(scratch_file("a.tmx", "<map>\n<layer>\n</map>"), "a.tmx:3:3: error: the XML is");
    assert_refused(scratch_file("a.tmj", "{\n\"a\": [1,\n}"),
                   "a.tmj:3:1: error: the JSON is damaged");
    assert_refused(scratch_file("a.tmj", "{\"a\": [1,"), "cut short");
    assert_refused(scratch_file("a.tmx", ""), "not one of Tiled's files");
    assert_refused(scratch_file("a.tsx", "<tileset/>"), "this is a tileset, where a map is needed");
    assert_refused(scratch_path("absent.tmx"), "absent.tmx: error: cannot read it");
    assert_refused(save_map(5000, 2, 8, ""), "the map is 5000x2 cells, and the limits");
    assert_refused(save_map(2, 2, 0, ""), "'tilewidth' is 0");
    assert_refused(save_map(2, 2, 8, ""), "no tiles on a visible tile layer");
    assert_refused(save_map(2, 2, 8, "<tileset firstgid='1' source='no.tsx'/>"),
                   "map.tmx:2:1: error: cannot read the tileset 'no.tsx'");
    const char *map = with_data(TEXT("<data encoding='csv'>%s</data>", CSV));
    scratch_file("sheet.png", "not a picture");
    assert_refused(map, "cannot read the image 'sheet.png': it is not a PNG");
}

static void outputs_never_replace_the_users_files(void **state) {
    (void)state;
    const char *map = with_data(TEXT("<data encoding='csv'>%s</data>", CSV));
    const char *header = scratch_file("mine.h", "int mine;\n");
    assert_int_equal(TESELA("tiles", map, "-o", scratch_path("mine.c")).status, 2);
    assert_string_equal(read_file(header, NULL), "int mine;\n");
    const CommandResult result =
        TESELA("tiles", map, "-o", scratch_path("out.c"), "--preview", scratch_path("sheet.png"));
    assert_contains(result.err, "is one of the inputs");
    assert_images_equal(load_image(scratch_path("sheet.png")), noise(32, 8, 1, 9));
    assert_int_equal(TESELA("tiles", map, "-o", map).status, 2);
    assert_int_equal(TESELA("tiles", "-o", scratch_path("out.c")).status, 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_encoding_gives_the_same_picture),
        cmocka_unit_test(an_infinite_map_reaches_to_whole_chunks),
        cmocka_unit_test(paths_are_relative_to_their_own_file),
        cmocka_unit_test(a_game_is_told_which_folder_to_allow),
        cmocka_unit_test(other_orientations_are_refused),
        cmocka_unit_test(damaged_cells_are_refused),
        cmocka_unit_test(nothing_is_decompressed_beyond_the_layer),
        cmocka_unit_test(damaged_files_are_refused),
        cmocka_unit_test(outputs_never_replace_the_users_files),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
