#include "src/export/arduino/refusal.h"

#include "format/world.h"

static bool has_world(const Pack *pack) {
    bool found = false;
    for (uint32_t i = 0; i < pack->levels.count; i++) {
        found |= pack_world(pack, i) != NULL;
    }
    return found;
}

const char *arduino_refusal(const Game *game, const Pack *pack, Arena *arena) {
    if (!has_world(pack)) {
        return "the Arduino plays only worlds, and this game has none. Give it a line 'world FILE' "
               "in LEVELS, or build a Tiled map or world";
    }
    if (game->level_count > 1) {
        return arena_format(arena,
                            "the Arduino plays one world and no other level, and this game has %u "
                            "levels. Remove all but the world",
                            game->level_count);
    }
    if (game->early.group_count + game->late.group_count > 0) {
        return "the Arduino runs no rules, as its 2 KB of RAM cannot hold a board, and this game "
               "has some. Empty the RULES section";
    }
    if (game->win_condition_count > 0) {
        return "the Arduino checks no win conditions, and this game has some. Empty the "
               "WINCONDITIONS section, and give a map an object of class 'goal'";
    }
    if (game->levels[0].quiz) {
        return "the Arduino asks no questions, and this game has a quiz. Remove it";
    }
    if (game->has_move_limits) {
        return "the Arduino counts no moves, and this game limits them. Remove 'move_limit'";
    }
    return NULL;
}
