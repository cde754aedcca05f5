// A family of games in which the hero takes, carries and spends things. A test types each map or
// level as text, with a space between its rows:
//
//     .  ground      #  blocked     P  the hero    Q  a second player (only in the first map)
//     *  a Crate     k  a Key       L  a Lock      c  a Coin      B  a Chest, which holds a coin
//     F  a Flag      O  a Pit       T  a Trap      D  a Die       G  a Gem: taking the last wins
//
// The hero carries a key as the object HasKey, and up to three coins as Purse1 to Purse3.
#pragma once

#include "tests/world/world_game.h"

// Each of these adds rules.
enum {
    ITEMS_FACING = 1 << 0,       // he becomes another object when he turns left
    ITEMS_PUSHED_COINS = 1 << 1, // coins are pushed, and the action button takes one beside him
    ITEMS_SLOW = 1 << 2,         // locks and coins take several `again` turns, with messages
    ITEMS_DROPPED_KEYS = 1 << 3, // the action button takes a key, or puts it down
    ITEMS_CHECKPOINTS = 1 << 4,  // at a flag
    ITEMS_DEATH = 1 << 5,        // in a pit; and a trap restarts
    ITEMS_RANDOM = 1 << 6,       // dice wander
    ITEMS_START_RULES = 1 << 7,  // run_rules_on_level_start
    ITEMS_NOTHING_CARRIED = 1 << 8,
    ITEMS_ALL = (1 << 9) - 1,
};

// Turns the letters of a map's rows into its objects.
WorldMapSpec item_map(WorldMapSpec map_spec);
// Writes the game, and returns its path. `levels` is the LEVELS section.
const char *save_item_game(uint32_t features, const char *levels);

// Saves a world of two maps, side by side.
void save_two_maps(const char *left_rows, const char *right_rows);
// A game in which the hero finds a chest, at 1,0 of the left map, that makes him so many objects.
// They are Hero, and Part1 onwards.
const char *save_many_part_game(uint32_t count);

// How many there are of an object, in all the maps of a world together.
uint32_t count_everywhere(const HostGame *host, const char *name);
// Those that the hero carries, and those that he has yet to take.
uint32_t count_coins(const HostGame *host);
// The keys, carried or not, less the locks.
int32_t count_spare_keys(const HostGame *host);

// Runs until the game has come to rest and is saved, closing any messages.
void settle(HostGame *host);
// Switches on, chooses Continue or else New game, and settles.
HostGame *switch_on(const CompiledGame *compiled, SaveMemory *save_memory);
// Taps each button, and settles after it.
void play_settled(HostGame *host, const char *letters);
