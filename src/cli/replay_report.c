// The report of a replay has a JSON form and a plain one. Both name the board's cells by the
// objects in them, and the plain one prints its lists with the JSON writer too.
#include "src/cli/replay_report.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "src/base/table.h"
#include "src/cli/json_writer.h"

typedef struct {
    const char *name;
    const uint8_t *plane;
} NamedPlane;

static int compare_names(const void *first, const void *second) {
    return strcmp(((const NamedPlane *)first)->name, ((const NamedPlane *)second)->name);
}

// The board as indexes into a table of its different cells, in order of first appearance. The key
// of a cell is a C string: the names of its objects, sorted, with spaces between.
typedef struct {
    Table cell_names;
    uint32_t *cells; // in rows from the top
} NamedBoard;

static const NamedBoard *name_board(const ReplayReport *report, const Game *game, Arena *arena) {
    const uint32_t width = report->level->width;
    const uint32_t height = report->level->height;
    NamedPlane *planes = ARENA_NEW(arena, NamedPlane, game->object_count);
    for (uint32_t i = 0; i < game->object_count; i++) {
        planes[i] = (NamedPlane){game->objects[i].name, report->planes[i]};
    }
    qsort(planes, game->object_count, sizeof *planes, compare_names);
    NamedBoard *board = ARENA_NEW(arena, NamedBoard, 1);
    board->cells = ARENA_NEW(arena, uint32_t, width * height);
    Buffer text = {0};
    for (uint32_t cell = 0; cell < width * height; cell++) {
        const uint32_t position = cell % width * (height + 1) + cell / width;
        text.size = 0;
        for (uint32_t i = 0; i < game->object_count; i++) {
            if ((planes[i].plane[position / 8] >> (position % 8)) & 1) {
                buffer_append(&text, " ", text.size > 0, 1);
                buffer_append(&text, planes[i].name, strlen(planes[i].name), 1);
            }
        }
        buffer_append(&text, "", 1, 1);
        board->cells[cell] = table_intern(arena, &board->cell_names, text.bytes, text.size).number;
    }
    buffer_free(&text);
    return board;
}

static void put_board(JsonWriter *json, const NamedBoard *board, const PackLevel *level) {
    json_begin_array(json, "board");
    for (uint32_t y = 0; y < level->height; y++) {
        json_begin_array(json, NULL);
        for (uint32_t x = 0; x < level->width; x++) {
            json_put_string(json, NULL,
                            table_key(&board->cell_names, board->cells[y * level->width + x]));
        }
        json_end_array(json);
    }
    json_end_array(json);
}

// These four print a member of the JSON report, or with a null key a line of the plain one.
static void put_sounds(JsonWriter *json, const char *key, const ReplayReport *report,
                       const Game *game) {
    json_begin_array(json, key);
    for (uint32_t i = 0; i < report->sounds.count; i++) {
        const Sound sound = game->sounds[report->sounds.items[i]];
        if (sound.wav) {
            json_put_string(json, NULL, sound.wav->file.path);
        } else if (sound.seed > INT64_MAX) {
            json_put_real(json, NULL, (double)sound.seed,
                          key ? JSON_SHORT_DIGITS : JSON_EXACT_DIGITS);
        } else {
            json_put_integer(json, NULL, (int64_t)sound.seed);
        }
    }
    json_end_array(json);
}

static void put_messages(JsonWriter *json, const char *key, const ReplayReport *report,
                         const Game *game) {
    json_begin_array(json, key);
    for (uint32_t i = 0; i < report->messages.count; i++) {
        json_put_string(json, NULL, game->messages[report->messages.items[i]]);
    }
    json_end_array(json);
}

static void put_cycles(JsonWriter *json, const char *key, const ReplayReport *report,
                       const Game *game) {
    (void)game;
    json_begin_array(json, key);
    for (uint32_t i = 0; i < report->cycles.count; i++) {
        json_put_integer(json, NULL, report->cycles.items[i]);
    }
    json_end_array(json);
}

static void put_place(JsonWriter *json, const char *key, const ReplayReport *report,
                      const Game *game) {
    static const char *const FACINGS[WORLD_DIRECTIONS] = {"up", "down", "left", "right"};
    const GameWorld *world = game->levels[report->level->number].world;
    const Map *map = world->tiled_world->maps.items[report->place.map].map;
    const uint32_t song = world->songs[report->place.map];
    json_begin_object(json, key);
    json_put_string(json, "map", map->place.file->path);
    json_put_integer(json, "x", report->place.x);
    json_put_integer(json, "y", report->place.y);
    json_put_string(json, "facing", FACINGS[report->place.facing]);
    json_put_string(json, "town", *map->town ? map->town : NULL);
    json_put_string(json, "music", song == NO_MUSIC ? NULL : game->songs[song].file.path);
    json_end_object(json);
}

static void print_json(const ReplayReport *report, const Project *project,
                       const NamedBoard *board) {
    const Game *game = project->game;
    const Scalars scalars = report->scalars;
    JsonWriter *json = json_writer_new();
    json_begin_object(json, NULL);
    json_put_bool(json, "won", report->won);
    json_put_integer(json, "moves", report->moves);
    put_board(json, board, report->level);
    put_sounds(json, "sounds", report, game);
    put_messages(json, "messages", report, game);
    if (report->endless) {
        json_put_bool(json, "endless", true);
    }
    if (report->has_cycles) {
        put_cycles(json, "cycles", report, game);
    }
    json_begin_object(json, "seconds");
    json_put_real(json, "compile", project->compile_seconds, JSON_SHORT_DIGITS);
    json_put_real(json, "play", report->play_seconds, JSON_SHORT_DIGITS);
    json_end_object(json);
    if (game->prelude.status_line) {
        json_put_string(json, "status",
                        scalars.status == NO_STATUS ? "" : game->messages[scalars.status]);
        json_put_integer(json, "steps", scalars.steps);
    }
    if (report->level->move_limit) {
        json_put_integer(json, "moves_left", moves_left(report->level, report->scalars));
    }
    if (report->place.map != WORLD_NONE) {
        put_place(json, "world", report, game);
    }
    json_end_object(json);
    json_writer_finish(json);
}

static char cell_symbol(uint32_t index) {
    static const char SYMBOLS[] =
        "#.abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
    return (char)(index < sizeof SYMBOLS - 1 ? SYMBOLS[index] : '?');
}

// Each different cell gets a character, and a line of the key under the board.
static void print_board(const NamedBoard *board, const PackLevel *level) {
    for (uint32_t y = 0; y < level->height; y++) {
        for (uint32_t x = 0; x < level->width; x++) {
            putchar(cell_symbol(board->cells[y * level->width + x]));
        }
        putchar('\n');
    }
    putchar('\n');
    for (uint32_t i = 0; i < board->cell_names.entries.count; i++) {
        printf("%c  %s\n", cell_symbol(i), (const char *)table_key(&board->cell_names, i));
    }
    putchar('\n');
}

static void print_plain(const ReplayReport *report, const Game *game, const NamedBoard *board) {
    // These are printed as JSON, which keeps an author's control characters away from the terminal.
    const struct {
        const char *name;
        bool is_shown;
        void (*put)(JsonWriter *, const char *, const ReplayReport *, const Game *);
    } lines[] = {{"world", report->place.map != WORLD_NONE, put_place},
                 {"messages", report->messages.count, put_messages},
                 {"sounds", report->sounds.count, put_sounds},
                 {"cycles", report->has_cycles && report->cycles.count, put_cycles}};
    print_board(board, report->level);
    for (size_t i = 0; i < sizeof lines / sizeof *lines; i++) {
        if (lines[i].is_shown) {
            printf("%s: ", lines[i].name);
            JsonWriter *json = json_writer_new();
            lines[i].put(json, NULL, report, game);
            json_writer_finish(json);
        }
    }
    printf("%s after %" PRIu32 " move%s", report->won ? "Won" : "Not won", report->moves,
           report->moves == 1 ? "" : "s");
    if (report->level->move_limit) {
        printf(", with %" PRIu32 " left", moves_left(report->level, report->scalars));
    }
    puts(".");
}

void replay_report_print(const ReplayReport *report, const Project *project, bool as_json) {
    if (report->endless) {
        fputs("tesela: warning: a rule loop or an 'again' chain did not end, and was cut short\n",
              stderr);
    }
    Arena arena = {0};
    const NamedBoard *board = name_board(report, project->game, &arena);
    if (as_json) {
        print_json(report, project, board);
    } else {
        print_plain(report, project->game, board);
    }
    arena_free(&arena);
}
