// Worlds that tests make in the scratch folder, from maps that are typed as text.
//
//     . , ;  ground        # ~  blocked        ^  ground with something over it
//     *  a Crate           g  a Gem            k  a Key
#pragma once

#include "tests/maps/fixtures.h"
#include "tests/play/console.h"

// Tile n of the tileset is this letter, and its colour is exact_colour(n + 1).
#define LAND_TILES ".,;#~^*gk"

typedef struct {
    const char *name;
    int32_t x; // in cells
    int32_t y;
    const char *rows;       // with a space between them
    const char *properties; // from text_property()
    const char *objects;    // from mark()
    bool is_unlisted;
} Plot;

// Null parts are empty. The player has six frames, and crates, gems and keys are there to be used.
typedef struct {
    const char *prelude;
    const char *rules;
    const char *wins;
    const char *before; // lines of LEVELS
    const char *after;
} Tale;

// Of the maps that are saved from now on; 16 at first.
void land_use_tiles(uint32_t size, bool are_noisy);
const char *text_property(const char *name, const char *value);
// A point in the middle of a cell.
const char *mark(const char *class_name, uint32_t x, uint32_t y, const char *name,
                 const char *properties);
const char *save_plot(Plot plot);
// Saves the maps and land.world, and returns its path.
const char *save_plots(const Plot *plots, size_t count);
#define LAND(...) save_plots((const Plot[]){__VA_ARGS__}, COUNT(((const Plot[]){__VA_ARGS__})))
// A game of land.world.
const char *save_tale(Tale tale);

// Asserts that the game is sound. Where the hero is after the moves, as "a.tmx 3,4".
const char *place_after(const char *game, const char *moves);
json_t *replay_json(const char *game, const char *moves);
// The names in a cell of the map that the hero is in.
const char *cell_in(const json_t *answer, size_t x, size_t y);
Image shot_of(const char *game, const char *moves);

// It lasts until the next.
const Cartridge *cartridge_of_file(const char *game, uint32_t start_level);
// As place_after().
const char *place_on(const Console *console);
