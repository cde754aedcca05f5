#include "tests/world/world_game.h"

#include <string.h>

#undef fail // cmocka's; the command line has a function of that name
#include "src/cli/project.h"

enum {
    OVER_TILE = 6,
    HERO_COLOUR = 100,
};

static uint32_t tile_side;

static uint32_t side(void) {
    if (!tile_side) {
        set_world_tiles(16, false);
    }
    return tile_side;
}

static const char *or_empty(const char *text) {
    return text ? text : "";
}

// Each frame fills the left half of its cell with a colour of its own, so that mirroring shows.
static void save_hero(uint32_t size) {
    const Image sheet = image_new(test_arena(), 2 * size, 3 * size);
    for (uint32_t i = 0; i < sheet.width * sheet.height; i++) {
        const uint32_t frame = i / sheet.width / size * 2 + i % sheet.width / size;
        sheet.pixels[i] = i % size < size / 2 ? exact_colour(HERO_COLOUR + frame) : 0;
    }
    save_image("hero.png", sheet);
}

void set_world_tiles(uint32_t size, bool are_noisy) {
    const uint32_t count = sizeof WORLD_TILE_LETTERS - 1;
    const char *solid = property_xml("solid", "true");
    tile_side = size;
    save_image("sheet.png",
               are_noisy ? noise(size * count, size, 1, 12) : plain_tiles(size, count));
    scratch_file(
        "set.tsx",
        TEXT("<tileset name='set' tilewidth='%u' tileheight='%u'><image source='sheet.png'/>"
             "<tile id='3'>%s</tile><tile id='4'>%s</tile><tile id='6' class='Crate'/>"
             "<tile id='7' class='Gem'/><tile id='8' class='Key'/></tileset>",
             size, size, solid, solid));
    save_hero(size);
}

const char *text_property(const char *name, const char *value) {
    return TEXT("<property name='%s' value='%s'/>", name, value);
}

const char *point_object_xml(const char *class_name, uint32_t x, uint32_t y, const char *name,
                             const char *properties) {
    return TEXT("<object class='%s' name='%s' x='%u' y='%u'><properties>%s</properties><point/>"
                "</object>\n",
                class_name, or_empty(name), x * side() + side() / 2, y * side() + side() / 2,
                or_empty(properties));
}

// Ground lies under whatever is not ground itself.
static const char *csv_of(const char *rows, uint32_t layer) {
    char *csv = ARENA_NEW(test_arena(), char, 2 * strlen(rows) + 1);
    size_t size = 0;
    for (; *rows; rows++) {
        if (*rows != ' ') {
            const uint32_t tile =
                (uint32_t)(strchr(WORLD_TILE_LETTERS, *rows) - WORLD_TILE_LETTERS) + 1;
            const uint32_t its_layer = tile < OVER_TILE ? 0 : tile == OVER_TILE ? 2 : 1;
            csv[size++] = (char)('0' + (its_layer == layer ? tile : layer == 0));
            csv[size++] = ',';
        }
    }
    csv[size - 1] = '\0';
    return csv;
}

const char *save_world_map(WorldMapSpec map_spec) {
    const uint32_t width = (uint32_t)strcspn(map_spec.rows, " ");
    const uint32_t height = ((uint32_t)strlen(map_spec.rows) + 1) / (width + 1);
    return scratch_file(
        TEXT("%s.tmx", map_spec.name),
        TEXT(
            "<map orientation='orthogonal' width='%u' height='%u' tilewidth='%u' tileheight='%u'>\n"
            "<properties>%s</properties><tileset firstgid='1' source='set.tsx'/>\n%s%s%s"
            "<objectgroup>\n%s</objectgroup></map>\n",
            width, height, side(), side(), or_empty(map_spec.properties),
            layer_xml("", width, height, csv_of(map_spec.rows, 0), ""),
            layer_xml("", width, height, csv_of(map_spec.rows, 1), ""),
            layer_xml("", width, height, csv_of(map_spec.rows, 2), property_xml("over", "true")),
            or_empty(map_spec.objects)));
}

const char *save_world_maps(const WorldMapSpec *map_specs, size_t count) {
    const char *list = "";
    for (const WorldMapSpec *map_spec = map_specs; map_spec < map_specs + count; map_spec++) {
        save_world_map(*map_spec);
        if (!map_spec->is_unlisted) {
            list = TEXT("%s%s\n{\"fileName\": \"%s.tmx\", \"x\": %d, \"y\": %d}", list,
                        *list ? "," : "", map_spec->name, map_spec->x * (int32_t)side(),
                        map_spec->y * (int32_t)side());
        }
    }
    return scratch_file("land.world", TEXT("{\"maps\": [%s],\n\"type\": \"world\"}\n", list));
}

const char *save_world_game(WorldGameSpec game_spec) {
    return scratch_file(
        "game.txt",
        TEXT("title Land\nsprite_size %u\n%s\nOBJECTS\n\nBackground\ntransparent\n\n"
             "Hero\nfacing:down image:hero.png 0,0\nwalking:down image:hero.png 1,0\n"
             "facing:up image:hero.png 0,1\nwalking:up image:hero.png 1,1\n"
             "facing:right image:hero.png 0,2\nwalking:right image:hero.png 1,2\n\n"
             "Bearer\nwhite\n\nCrate\nimage:sheet.png 6,0\n\nGem\nimage:sheet.png 7,0\n\n"
             "Key\nimage:sheet.png 8,0\n\n"
             "LEGEND\nPlayer = Hero or Bearer\n. = Background\nP = Hero\nSOUNDS\nCOLLISIONLAYERS\n"
             "Background\nGem, Key\nHero, Bearer, Crate\nRULES\n%s\nWINCONDITIONS\n%s\nLEVELS\n"
             "%s\nworld land.world\n%s\n",
             side(), or_empty(game_spec.prelude), or_empty(game_spec.rules),
             or_empty(game_spec.wins), or_empty(game_spec.before), or_empty(game_spec.after)));
}

static void assert_done(CommandResult result) {
    assert_string_equal(result.status ? result.err : "", "");
}

json_t *replay_json(const char *game, const char *moves) {
    const CommandResult result = TESELA("replay", game, "--moves", moves, "--json");
    assert_done(result);
    return result.json;
}

const char *place_after(const char *game, const char *moves) {
    const json_t *world = json_object_get(replay_json(game, moves), "world");
    return TEXT("%s %d,%d", json_string_value(json_object_get(world, "map")),
                (int)json_integer_value(json_object_get(world, "x")),
                (int)json_integer_value(json_object_get(world, "y")));
}

const char *cell_in(const json_t *answer, size_t x, size_t y) {
    return json_string_value(
        json_array_get(json_array_get(json_object_get(answer, "board"), y), x));
}

Image shot_of(const char *game, const char *moves) {
    const CommandResult result =
        TESELA("shot", game, "--moves", moves, "-o", scratch_path("shot.png"));
    assert_done(result);
    return load_image(scratch_path("shot.png"));
}

const CompiledGame *compile_game_file(const char *game, uint32_t start_level) {
    static Project project;
    static Options options;
    static CompiledGame compiled;
    project_close(&project);
    options.game = game;
    assert_int_equal(project_open(&project, &options, (PackOptions){.start_level = start_level}),
                     STATUS_DONE);
    compiled = (CompiledGame){.game = project.game, .pack = buffer_at(&project.pack_bytes, 0)};
    return &compiled;
}

const char *place_on(const HostGame *host) {
    const GameState *game = &host->play.game;
    const WorldPlace place = game_hero_place(game);
    const TiledWorld *tiled_world =
        host->compiled->game->levels[game->level->number].world->tiled_world;
    return TEXT("%s.tmx %d,%d", tiled_world->maps.items[place.map].map->name, place.x, place.y);
}
