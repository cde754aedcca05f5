#include "tests/arduino/sample_world.h"

#include <string.h>

enum {
    ROCK = 1, // as maps number them
    ROOF,
    FIRST_GROUND,
    POSES_A_ROW = 2,
    FACINGS = 3,
};

typedef struct {
    const char *name;
    uint32_t width;
    uint32_t height;
    const char *properties;
    const char *objects;
} WorldMapSpec;

static Image with_holes(Image image, uint32_t left, uint32_t width) {
    for (uint32_t y = 0; y < image.height; y++) {
        for (uint32_t x = left; x < left + width; x++) {
            image_row(&image, y)[x] *= scramble(x / 2 * 99 + y / 2) % 3 > 0;
        }
    }
    return image;
}

static const char *property(const char *name, const char *value) {
    return TEXT("<property name='%s' value='%s'/>", name, value);
}

static const char *object(const SampleWorld *sample_world, const char *class, uint32_t x,
                          uint32_t y, const char *properties) {
    return TEXT("<object type='%s' x='%u' y='%u'><properties>%s</properties><point/></object>",
                class, x * sample_world->side + 1, y * sample_world->side + 1, properties);
}

// Only the west has a rock and a roof.
static const char *cells(const SampleWorld *sample_world, const WorldMapSpec *map_spec,
                         bool is_over) {
    const bool is_west = map_spec->name[0] == 'w';
    const char *csv = "";
    for (uint32_t y = 0; y < map_spec->height; y++) {
        const char *row = "";
        for (uint32_t x = 0; x < map_spec->width; x++) {
            const uint32_t random = scramble(x + y * 50 + (uint8_t)map_spec->name[0] * 5000U);
            const uint32_t under = is_west && x == 6 && y == 4
                                       ? ROCK
                                       : FIRST_GROUND + random % (sample_world->tile_count - ROOF);
            const uint32_t over = is_west && x == 8 && y == 6 ? ROOF : 0;
            row = TEXT("%s%s%u", row, x || y ? "," : "", is_over ? over : under);
        }
        csv = TEXT("%s%s", csv, row);
    }
    return csv;
}

static void save_world_map(const SampleWorld *sample_world, const char *tileset,
                           WorldMapSpec map_spec) {
    const char *ground = layer_xml("name='ground'", map_spec.width, map_spec.height,
                                   cells(sample_world, &map_spec, false), "");
    const char *roofs =
        layer_xml("name='roofs'", map_spec.width, map_spec.height,
                  cells(sample_world, &map_spec, true), property_xml("over", "true"));
    scratch_file(TEXT("%s.tmx", map_spec.name),
                 TEXT("<map orientation='orthogonal' width='%u' height='%u' tilewidth='%u' "
                      "tileheight='%u'><properties>%s</properties>\n%s%s%s"
                      "<objectgroup>%s</objectgroup></map>\n",
                      map_spec.width, map_spec.height, sample_world->side, sample_world->side,
                      map_spec.properties, tileset, ground, roofs, map_spec.objects));
}

static const char *town(const char *name, const char *song) {
    return TEXT("%s%s", property("town", name), property("music", song));
}

static void save_world_maps(const SampleWorld *sample_world) {
    const Image sheet = noise(sample_world->side * sample_world->tile_count, sample_world->side, 1,
                              sample_world->colours);
    const char *tileset =
        tileset_xml(with_holes(sheet, sample_world->side, sample_world->side), sample_world->side,
                    TEXT("<tile id='0'>%s</tile>", property_xml("solid", "true")));
    save_world_map(
        sample_world, tileset,
        (WorldMapSpec){"west", 14, 12, town("Yarrow", "west.mid"),
                       TEXT("%s%s%s%s%s", object(sample_world, "start", 6, 6, ""),
                            object(sample_world, "crate", 4, 8, ""),
                            object(sample_world, "sign", 6, 7, property("text", SIGN_TEXT)),
                            object(sample_world, "door", 4, 5, property("to", "hut.tmx")),
                            object(sample_world, "border", 0, 0, ""))});
    save_world_map(sample_world, tileset,
                   (WorldMapSpec){"east", 14, 12, town("Aspen", "east.mid"),
                                  TEXT("%s%s", object(sample_world, "landing", 3, 7, ""),
                                       object(sample_world, "goal", 5, 7, ""))});
    save_world_map(sample_world, tileset,
                   (WorldMapSpec){"south", 14, 20, property("music", "off"), ""});
    save_world_map(sample_world, tileset,
                   (WorldMapSpec){"hut", 6, 5, property("music", "west.mid"),
                                  object(sample_world, "door", 2, 4, "")});
    scratch_file("isle.world", TEXT("{\"type\":\"world\",\"maps\":["
                                    "{\"fileName\":\"west.tmx\",\"x\":0,\"y\":0},"
                                    "{\"fileName\":\"east.tmx\",\"x\":%u,\"y\":%u},"
                                    "{\"fileName\":\"south.tmx\",\"x\":-%u,\"y\":%u}]}",
                                    14 * sample_world->side, 3 * sample_world->side,
                                    2 * sample_world->side, 12 * sample_world->side));
}

// At MIDI's default tempo, 16 ticks to the quarter note are 32 a second.
static void save_tune(const char *name, uint8_t key) {
    enum {
        NOTES = 16
    };
    struct {
        char head[22];
        uint8_t notes[NOTES][8];
        uint8_t end[4];
    } file = {"MThd\0\0\0\6\0\0\0\1\0\20MTrk", .end = {0, 0xFF, 0x2F, 0}};
    file.head[sizeof file.head - 1] = (char)(sizeof file - sizeof file.head);
    const uint8_t note[] = {0, 0x90, key, 100, 32 / NOTES_PER_SECOND, 0x80, key, 0};
    for (uint32_t i = 0; i < NOTES; i++) {
        memcpy(file.notes[i], note, sizeof note);
    }
    scratch_bytes(name, &file, sizeof file);
}

const char *sample_world_save(SampleWorld sample_world) {
    sample_world.side = sample_world.side ? sample_world.side : 16;
    sample_world.tile_count = sample_world.tile_count ? sample_world.tile_count : 24;
    sample_world.colours = sample_world.colours ? sample_world.colours : 8;
    save_world_maps(&sample_world);
    save_tune("west.mid", WEST_KEY);
    save_tune("east.mid", EAST_KEY);
    const Image hero = noise(sample_world.side * POSES_A_ROW, sample_world.side * FACINGS, 500, 6);
    save_image("hero.png", with_holes(hero, 0, hero.width));
    return scratch_file(
        "game.txt",
        TEXT("title %s\n%s\nsprite_size "
             "%u\n\nOBJECTS\n\nBackground\ntransparent\n\nCrate\nred\n\nPlayer\n"
             "facing:down image:hero.png 0,0\nwalking:down image:hero.png 1,0\n"
             "facing:up image:hero.png 0,1\nwalking:up image:hero.png 1,1\n"
             "facing:right image:hero.png 0,2\nwalking:right image:hero.png 1,2\n\n"
             "LEGEND\n\nP = "
             "Player\n\nSOUNDS\n\nCOLLISIONLAYERS\n\nBackground\nPlayer, Crate\n\nRULES\n\n%s\n\n"
             "WINCONDITIONS\n\n%s\n\nLEVELS\n\n%s\n\n"
             "world isle.world\n\nmessage " LAST_WORDS "\n\n%s\n",
             sample_world.title ? sample_world.title : "Isle",
             sample_world.prelude ? sample_world.prelude : "", sample_world.side,
             sample_world.rules ? sample_world.rules : "",
             sample_world.wins ? sample_world.wins : "",
             sample_world.opening ? sample_world.opening : "",
             sample_world.more_levels ? sample_world.more_levels : ""));
}
