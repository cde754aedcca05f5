#include "tests/rules/board.h"

#include <ctype.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

static const char *or_empty(const char *text) {
    return text ? text : "";
}

const char *rules_game_source(RulesGameSpec spec) {
    char *level = arena_string(test_arena(), spec.level, strlen(spec.level));
    for (char *each = level; *each; each++) {
        const char *capital = strchr("PCB", *each);
        *each = (char)(*each == '/' ? '\n'
                       : capital    ? (*each == 'P') + 2 * (*each == 'C') + '0'
                                    : *each);
    }
    return arena_format(
        test_arena(),
        "%s\n\nOBJECTS\n\nbackground .\nblack\n\ntarget t\nblue\n\nplayer p\nwhite\n\n"
        "crate c\norange\n\nball b\nred\n\nwall w\ngrey\n\nmark m\npink\n\n"
        "LEGEND\n0 = ball and target\n1 = player and target\n2 = crate and target\n"
        "thing = crate or ball\nsolid = thing or wall or player\n\nSOUNDS\n%s\n\n"
        "COLLISIONLAYERS\nbackground\ntarget\nplayer, crate, ball, wall\nmark\n\n"
        "RULES\n%s\n\nWINCONDITIONS\n%s\n\nLEVELS\n%s\n",
        or_empty(spec.prelude), or_empty(spec.sounds), or_empty(spec.rules), or_empty(spec.win),
        level);
}

CommandResult replay_rules_game(RulesGameSpec spec, const char *moves) {
    const char *game = scratch_file("game.txt", rules_game_source(spec));
    const CommandResult result =
        TESELA("replay", game, "--moves", moves, "--seed", spec.seed ? spec.seed : "0", "--json");
    if (result.status != 0) {
        fail_msg("replay failed:\n%s", result.err);
    }
    return result;
}

static char symbol_of(const char *cell) {
    static const char *const HIGHEST_FIRST[] = {"mark", "player", "crate", "ball", "wall", NULL};
    const bool has_target = strstr(cell, "target");
    for (const char *const *name = HIGHEST_FIRST; *name; name++) {
        if (strstr(cell, *name)) {
            return (char)(has_target ? toupper(**name) : **name);
        }
    }
    return has_target ? 't' : '.';
}

const char *board_of(CommandResult result) {
    const json_t *rows = json_object_get(result.json, "board");
    const size_t width = json_array_size(json_array_get(rows, 0));
    char *text = arena_alloc(test_arena(), json_array_size(rows) * (width + 1));
    char *next = text;
    for (size_t y = 0; y < json_array_size(rows); y++) {
        for (size_t x = 0; x < width; x++) {
            *next++ = symbol_of(json_string_value(json_array_get(json_array_get(rows, y), x)));
        }
        *next++ = y + 1 < json_array_size(rows) ? '/' : '\0';
    }
    return text;
}

const char *field_of(CommandResult result, const char *name) {
    char *dump = json_dumps(json_object_get(result.json, name), JSON_ENCODE_ANY | JSON_COMPACT);
    const char *copy = arena_format(test_arena(), "%s", or_empty(dump));
    free(dump);
    return copy;
}
