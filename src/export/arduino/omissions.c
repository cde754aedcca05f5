#include "src/export/arduino/omissions.h"

#include "format/art.h"
#include "format/scenery.h"
#include "format/world.h"

static bool has_animation(const Pack *pack) {
    const PackWorld *world = pack_world(pack, 0);
    bool found = pack_art(pack)->all_traits & PACK_TRAIT_ANIMATED;
    for (uint32_t i = 0; i < world->maps.count; i++) {
        const PackScenery *scenery = pack_scenery(pack, pack_world_map(pack, world, i)->level);
        found |= scenery && scenery->animations.count > 0;
    }
    return found;
}

// Of the messages, only the first after the world has its own music.
static bool is_played(const Game *game, uint32_t song) {
    const GameWorld *world = game->levels[0].world;
    bool found = false;
    for (uint32_t i = 0; i < world->region->maps.count; i++) {
        found |= world->songs[i] == song;
    }
    for (uint32_t i = 1; i < game->stage_count; i++) {
        found |= !game->stages[i - 1].is_message && game->stages[i].music == song;
    }
    return found;
}

static bool has_unplayed_song(const Game *game) {
    uint32_t song = 0;
    while (song < game->song_count && is_played(game, song)) {
        song++;
    }
    return song < game->song_count;
}

void arduino_warn_of_omissions(const Game *game, const Pack *pack, Diagnostics *diagnostics) {
    const struct {
        const char *name;
        bool is_in_game;
    } omissions[] = {
        {"title picture", game->title_picture != NULL},
        {"pictures over messages", game->illustration_count > 0},
        {"credits", game->credit_count > 0},
        {"music for the title or for messages", has_unplayed_song(game)},
        {"sound effects", game->sound_count > 0},
        {"animation of tiles and objects", has_animation(pack)},
        {"second art mode", pack_art(pack)->mode_count > 1},
        {"status line", game->prelude.status_line || game->prelude.step_counter},
        {"scan lines", game->prelude.scanline},
    };
    const char *list = NULL;
    for (size_t i = 0; i < sizeof omissions / sizeof *omissions; i++) {
        if (omissions[i].is_in_game) {
            list = arena_format(diagnostics->arena, "%s %s",
                                list ? arena_format(diagnostics->arena, "%s,", list)
                                     : "the Arduino leaves out these parts of the game:",
                                omissions[i].name);
        }
    }
    if (list) {
        diagnostics_warn(diagnostics, list);
    }
}
