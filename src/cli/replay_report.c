#include "src/cli/replay_report.h"

#include <inttypes.h>
#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *name;
    const uint8_t *plane;
} NamedPlane;

static int by_name(const void *first, const void *second) {
    return strcmp(((const NamedPlane *)first)->name, ((const NamedPlane *)second)->name);
}

static json_t *cell_json(const NamedPlane *planes, uint32_t count, uint32_t position,
                         Buffer *text) {
    text->size = 0;
    for (uint32_t i = 0; i < count; i++) {
        if ((planes[i].plane[position / 8] >> (position % 8)) & 1) {
            buffer_append(text, " ", text->size > 0, 1);
            buffer_append(text, planes[i].name, strlen(planes[i].name), 1);
        }
    }
    return json_stringn(text->size ? buffer_at(text, 0) : "", text->size);
}

static json_t *board_json(const ReplayReport *report, const Game *game) {
    Arena arena = {0};
    Buffer text = {0};
    NamedPlane *planes = ARENA_NEW(&arena, NamedPlane, game->object_count);
    for (uint32_t i = 0; i < game->object_count; i++) {
        planes[i] = (NamedPlane){game->objects[i].name, report->planes[i]};
    }
    qsort(planes, game->object_count, sizeof *planes, by_name);
    json_t *rows = json_array();
    for (uint32_t y = 0; y < report->level->height; y++) {
        json_t *row = json_array();
        for (uint32_t x = 0; x < report->level->width; x++) {
            const uint32_t position = x * (report->level->height + 1U) + y;
            json_array_append_new(row, cell_json(planes, game->object_count, position, &text));
        }
        json_array_append_new(rows, row);
    }
    buffer_free(&text);
    arena_free(&arena);
    return rows;
}

static json_t *sound_json(Sound sound) {
    if (sound.wav) {
        return json_string(sound.wav->file.path);
    }
    const uint64_t seed = sound.seed;
    return seed > INT64_MAX ? json_real((double)seed) : json_integer((json_int_t)seed);
}

static json_t *report_json(const ReplayReport *report, const Project *project) {
    const Game *game = project->game;
    json_t *sounds = json_array();
    for (uint32_t i = 0; i < report->sounds.count; i++) {
        json_array_append_new(sounds, sound_json(game->sounds[report->sounds.items[i]]));
    }
    json_t *messages = json_array();
    for (uint32_t i = 0; i < report->messages.count; i++) {
        json_array_append_new(messages, json_string(game->messages[report->messages.items[i]]));
    }
    json_t *cycles = report->has_cycles ? json_array() : NULL;
    for (uint32_t i = 0; i < report->cycles.count; i++) {
        json_array_append_new(cycles, json_integer(report->cycles.items[i]));
    }
    return json_pack("{sb sI so so so so* so* s{sf sf}}", "won", report->won, "moves",
                     (json_int_t)report->moves, "board", board_json(report, game), "sounds", sounds,
                     "messages", messages, "endless", report->endless ? json_true() : NULL,
                     "cycles", cycles, "seconds", "compile", project->compile_seconds, "play",
                     report->play_seconds);
}

static void add_status_line(json_t *answer, Scalars scalars, const Game *game) {
    const char *status = scalars.status == NO_STATUS ? "" : game->messages[scalars.status];
    json_object_set_new(answer, "status", json_string(status));
    json_object_set_new(answer, "steps", json_integer(scalars.steps));
}

static void add_place(json_t *answer, WorldPlace place, const Game *game, const GameWorld *world) {
    static const char *const FACINGS[WORLD_DIRECTIONS] = {"up", "down", "left", "right"};
    const Map *map = world->region->maps.items[place.map].map;
    const uint32_t song = world->songs[place.map];
    json_object_set_new(
        answer, "world",
        json_pack("{so? si si ss so* so*}", "map", json_string(map->place.file->path), "x", place.x,
                  "y", place.y, "facing", FACINGS[place.facing], "town",
                  *map->town ? json_string(map->town) : NULL, "music",
                  song == NO_MUSIC ? NULL : json_string(game->songs[song].file.path)));
}

// Each different cell gets a character, in the order met, and a line of the key under the board.
static void print_board(const json_t *rows) {
    static const char SYMBOLS[] =
        "#.abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789?";
    const size_t last_symbol = sizeof SYMBOLS - 2;
    json_t *key = json_object();
    for (size_t y = 0; y < json_array_size(rows); y++) {
        const json_t *row = json_array_get(rows, y);
        for (size_t x = 0; x < json_array_size(row); x++) {
            const char *cell = json_string_value(json_array_get(row, x));
            const size_t known = json_object_size(key);
            if (!json_object_get(key, cell)) {
                const char *symbol = &SYMBOLS[known < last_symbol ? known : last_symbol];
                json_object_set_new(key, cell, json_stringn(symbol, 1));
            }
            fputs(json_string_value(json_object_get(key, cell)), stdout);
        }
        putchar('\n');
    }
    putchar('\n');
    for (void *each = json_object_iter(key); each; each = json_object_iter_next(key, each)) {
        printf("%s  %s\n", json_string_value(json_object_iter_value(each)),
               json_object_iter_key(each));
    }
    json_decref(key);
}

// As JSON, which keeps an author's control characters away from the terminal.
static void print_list(const char *name, const json_t *answer) {
    const json_t *list = json_object_get(answer, name);
    if (json_array_size(list) || json_is_object(list)) {
        printf("%s: ", name);
        json_dumpf(list, stdout, 0);
        putchar('\n');
    }
}

static void print_plain(const ReplayReport *report, const json_t *answer) {
    print_board(json_object_get(answer, "board"));
    putchar('\n');
    print_list("world", answer);
    print_list("messages", answer);
    print_list("sounds", answer);
    print_list("cycles", answer);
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
    json_t *answer = report_json(report, project);
    if (project->game->prelude.status_line) {
        add_status_line(answer, report->scalars, project->game);
    }
    if (report->level->move_limit) {
        json_object_set_new(answer, "moves_left",
                            json_integer(moves_left(report->level, report->scalars)));
    }
    if (report->place.map != WORLD_NONE) {
        const Game *game = project->game;
        add_place(answer, report->place, game, game->levels[report->level->number].world);
    }
    if (as_json) {
        json_dumpf(answer, stdout, JSON_REAL_PRECISION(6));
        putchar('\n');
    } else {
        print_plain(report, answer);
    }
    json_decref(answer);
}
