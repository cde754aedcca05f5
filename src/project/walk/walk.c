// The game is generated as ordinary PuzzleScript with a `map` or `world` line, so no later step
// needs to know that it is special. For a single map, the game is given a copy in which no tile has
// a class, with one more layer that places the walls and the hero.
#include "src/project/walk/walk.h"

#include <string.h>

#include "src/assets/tiled/read.h"
#include "src/assets/world/grid.h"
#include "src/assets/world/read.h"
#include "src/lang/compile.h"
#include "src/text/text.h"

enum {
    SCREEN_WIDTH = 240,
    SCREEN_HEIGHT = 160,
    MIN_STEP_FRAMES = 8,
    FRAMES_PER_SECOND = 60,
    LARGE_SIDE = 16, // this and the next are the sizes of the hero's drawings
    SMALL_SIDE = 8,
};

// ---- The default hero ----
// He is an explorer in a red cap, drawn at two sizes. The one that suits the cell is enlarged a
// whole number of times, and stands at the bottom of the cell.

// Outline, cap, brim, skin, hair and leather, tunic, trousers, scarf.
static const char COLOURS[] = "#2b2137 #e04a3c #9c2b3a #f7c9a0 #7a4527 #3a9bc7 #27507f #f9dc5c\n";

// Down the sheet: facing down, up and right. Across it: standing, and a step with each foot.
// clang-format off
static const char *const LARGE[] = {
    ".....000000..... .....000000..... .....000000.....",
    "....01111110.... ....01111110.... ....01111110....",
    "...0111771110... ...0111771110... ...0111771110...",
    "...0111111110... ...0111111110... ...0111111110...",
    "..022222222220.. ..022222222220.. ..022222222220..",
    "...0433333340... ...0433333340... ...0433333340...",
    "...0430330340... ...0430330340... ...0430330340...",
    "...0330330330... ...0330330330... ...0330330330...",
    "....03333330.... ....03333330.... ....03333330....",
    "...0077777700... ...0077777700... ...0077777700...",
    "..055557755550.. ..035557755550.. ..055557755530..",
    "..030555755030.. ...00555755550.. ..05555755500...",
    "...0066666600... ....0666666030.. ..0306666660....",
    "....06600660.... ....066004400... ...004400660....",
    "....04400440.... ....0440.00..... .....00.0440....",
    ".....00..00..... .....00......... .........00.....",

    ".....000000..... .....000000..... .....000000.....",
    "....01111110.... ....01111110.... ....01111110....",
    "...0111111110... ...0111111110... ...0111111110...",
    "...0111111110... ...0111111110... ...0111111110...",
    "...0222222220... ...0222222220... ...0222222220...",
    "...0444444440... ...0444444440... ...0444444440...",
    "...0444444440... ...0444444440... ...0444444440...",
    "...0344444430... ...0344444430... ...0344444430...",
    "....04444440.... ....04444440.... ....04444440....",
    "...0077777700... ...0077777700... ...0077777700...",
    "..055044440550.. ..035044440550.. ..055044440530..",
    "..030047740030.. ...00047740550.. ..05504774000...",
    "...0060000600... ....0600006030.. ..0306000060....",
    "....06600660.... ....066004400... ...004400660....",
    "....04400440.... ....0440.00..... .....00.0440....",
    ".....00..00..... .....00......... .........00.....",

    ".....00000...... .....00000...... .....00000......",
    "....0111110..... ....0111110..... ....0111110.....",
    "...011111170.... ...011111170.... ...011111170....",
    "...0111111100... ...0111111100... ...0111111100...",
    "...02222222220.. ...02222222220.. ...02222222220..",
    "...0444333300... ...0444333300... ...0444333300...",
    "...0443330330... ...0443330330... ...0443330330...",
    "...0443330330... ...0443330330... ...0443330330...",
    "....04333330.... ....04333330.... ....04333330....",
    "...007777700.... ...007777700.... ...007777700....",
    "..0440555550.... ..0440555550.... ..0440555550....",
    "..0440563550.... ..04405556630... ..0403665550....",
    "...000666660.... ...006666660.... ...006666660....",
    ".....066660..... ...0466006640... ...0466006640...",
    ".....044440..... ...0440..04440.. ...0440..04440..",
    "......0000...... ....00....000... ....00....000...",
};

static const char *const SMALL[] = {
    "..1171.. ..1171.. ..1171..",
    ".222222. .222222. .222222.",
    "..0330.. ..0330.. ..0330..",
    "..3333.. ..3333.. ..3333..",
    ".577775. .377775. .577773.",
    ".355553. ..55553. .35555..",
    "..6666.. ..6660.. ..0666..",
    "..0..0.. ..0..... .....0..",

    "..1111.. ..1111.. ..1111..",
    "..2222.. ..2222.. ..2222..",
    "..4444.. ..4444.. ..4444..",
    "..4444.. ..4444.. ..4444..",
    ".577775. .377775. .577773.",
    ".354453. ..54453. .35445..",
    "..6666.. ..6660.. ..0666..",
    "..0..0.. ..0..... .....0..",

    "..1117.. ..1117.. ..1117..",
    "..22222. ..22222. ..22222.",
    "..4303.. ..4303.. ..4303..",
    "..4333.. ..4333.. ..4333..",
    ".47777.. .47777.. .47777..",
    ".45355.. .455553. .43555..",
    "..6666.. ..6666.. ..6666..",
    "...00... .00..00. ..0..0..",
};
// clang-format on

typedef struct {
    const char *const *rows;
    uint32_t side;
    uint32_t scaled_side; // its size once it is scaled
    uint32_t size;        // of the cell
} HeroSheet;

static void write_sprite(const HeroSheet *sheet, uint32_t facing, uint32_t pose, Buffer *out) {
    const uint32_t left = (sheet->size - sheet->scaled_side) / 2;
    const uint32_t top = sheet->size - sheet->scaled_side;
    for (uint32_t y = 0; y < sheet->size; y++) {
        for (uint32_t x = 0; x < sheet->size; x++) {
            const char *pixel = ".";
            if (y >= top && x >= left && x < left + sheet->scaled_side) {
                const uint32_t row =
                    facing * sheet->side + (y - top) * sheet->side / sheet->scaled_side;
                const uint32_t column = (x - left) * sheet->side / sheet->scaled_side;
                pixel = &sheet->rows[row][pose * (sheet->side + 1) + column];
            }
            buffer_append(out, pixel, 1, 1);
        }
        buffer_print(out, "\n");
    }
}

// Appends the hero's entry for the OBJECTS section, without its name, for sprites of `size` pixels.
static void write_hero(uint32_t size, Buffer *out) {
    static const char *const STANDING[] = {"", "facing:up\n", "facing:right\n"};
    static const char *const WALKING[] = {"walking:down\n", "walking:up\n", "walking:right\n"};
    static const uint32_t CYCLE[] = {1, 0, 2, 0};
    const uint32_t side = size < LARGE_SIDE ? SMALL_SIDE : LARGE_SIDE;
    const HeroSheet sheet = {size < LARGE_SIDE ? SMALL : LARGE, side,
                             size < side ? size : size / side * side, size};
    buffer_print(out, "%s", COLOURS);
    for (uint32_t facing = 0; facing < sizeof WALKING / sizeof *WALKING; facing++) {
        buffer_print(out, "%s", STANDING[facing]);
        write_sprite(&sheet, facing, 0, out);
        for (uint32_t i = 0; i < sizeof CYCLE / sizeof *CYCLE; i++) {
            buffer_print(out, "%s", i ? "frame:\n" : WALKING[facing]);
            write_sprite(&sheet, facing, CYCLE[i], out);
        }
    }
}

// ---- The game ----

static uint32_t add_marker(Map *board, const char *class_name, Arena *arena) {
    LIST_PUSH(arena, &board->tiles, (MapTile){.class_name = class_name});
    return board->tiles.count - 1;
}

static void add_markers(const Map *map, Map *board, Arena *arena) {
    bool *solid = map_solid_cells(map, arena);
    const uint32_t start = find_start(map, solid, arena);
    const uint32_t wall = add_marker(board, "wall", arena);
    uint32_t *cells = ARENA_NEW(arena, uint32_t, board->width * board->height);
    solid[start] = false;
    for (uint32_t i = 0; i < board->width * board->height; i++) {
        cells[i] = solid[grid_tile(map, board, i)] ? wall : 0;
    }
    cells[grid_bottom_left_cell(map, board, start)] = add_marker(board, "player", arena);
    const MapLayer markers = {.is_visible = true, .is_scenery = TRISTATE_FALSE, .cells = cells};
    LIST_PUSH(arena, &board->layers, markers);
}

// A file's name may hold anything, and a title is one line of text.
static const char *title_of(const char *name, Arena *arena) {
    const size_t size = strlen(name);
    char *title = arena_string(arena, name, size);
    for (const char *bad; (bad = find_bad_byte(title, size));) {
        title[bad - title] = '?';
    }
    for (char *letter = title; *letter; letter++) {
        *letter = (char)((uint8_t)*letter < ' ' || strchr("()_", *letter) ? ' ' : *letter);
    }
    return title[strspn(title, " ")] ? title : "Map";
}

// `command` is "map" or "world", for the line in LEVELS. `options` are extra lines for the prelude.
static const char *write_source(const char *name, const Map *map, const char *options,
                                const char *command, Arena *arena) {
    const uint32_t size = map->tile_width;
    Buffer hero = {0};
    write_hero(size, &hero);
    const uint32_t frames = size / 2 > MIN_STEP_FRAMES ? size / 2 : MIN_STEP_FRAMES;
    const double step = (double)frames / FRAMES_PER_SECOND;
    const char *source = arena_format(
        arena,
        "title %s\nbackground_color #%06x\n%ssprite_size %u\nsmoothscreen %ux%u\n"
        "tween_length %.3f\nkey_repeat_interval %.3f\n"
        "OBJECTS\n\nBackground\ntransparent\n\nWall\ntransparent\n\nPlayer\n%.*s\n"
        "LEGEND\nSOUNDS\nCOLLISIONLAYERS\nBackground\nPlayer, Wall\nRULES\nWINCONDITIONS\n"
        "LEVELS\n%s walked\n",
        title_of(name, arena), map->background & 0xFFFFFF, options, size,
        (SCREEN_WIDTH + size - 1) / size, (SCREEN_HEIGHT + size - 1) / size, step, step,
        (int)hero.size, hero.bytes, command);
    buffer_free(&hero);
    return source;
}

// These three stand in for the compiler's readers. Each returns what has already been read.
static File return_file(void *file, const char *name, const File *named_in) {
    (void)name;
    (void)named_in;
    return *(const File *)file;
}

static const Map *return_map(void *map, const File *file) {
    (void)file;
    return map;
}

static const TiledWorld *return_world(const void *world, const File *file,
                                      const WorldReadOptions *options, Diagnostics *diagnostics) {
    (void)file;
    (void)options;
    (void)diagnostics;
    return world;
}

static const Game *compile(const char *source, const File *file, Readers readers,
                           Diagnostics *diagnostics) {
    return lang_compile_with_readers(
        source, strlen(source), (Files){return_file, (void *)file, NULL}, readers, diagnostics);
}

const Game *walk_compile(const Map *map, Diagnostics *diagnostics) {
    const uint32_t size = grid_hero_size(map, diagnostics);
    Map *board = size ? grid_copy(map, size, size, diagnostics) : NULL;
    if (!board) {
        return NULL;
    }
    grid_drop_classes(board, NULL, NULL);
    add_markers(map, board, diagnostics->arena);
    return compile(write_source(map->name, board, "noaction\n", "map", diagnostics->arena),
                   map->place.file, (Readers){.maps = {return_map, board}}, diagnostics);
}

const Game *walk_compile_world(const Files *files, const File *file, Diagnostics *diagnostics) {
    const TiledWorldReader reader = tiled_world_reader(files);
    const TiledWorld *world =
        reader.read(reader.context, file, &(WorldReadOptions){0}, diagnostics);
    if (!world) {
        return NULL;
    }
    const Map *first = world->maps.items[0].map;
    return compile(write_source(world->name, first, "", "world", diagnostics->arena), world->file,
                   (Readers){.tiled_worlds = {return_world, world}}, diagnostics);
}
