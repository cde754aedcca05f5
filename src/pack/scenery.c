// Writes the scenery of the levels and of worlds' maps, and adds its colours to the palette that
// the art section began.
#include <string.h>

#include "format/art.h"
#include "src/assets/tiles/tiles.h"
#include "src/base/pack_array.h"
#include "src/pack/atlas.h"
#include "src/pack/sections.h"

// With a third layer, its screen entries take video memory from the characters.
static const TileBudget BUDGET = {
    .max_layers = PACK_SCENERY_MAX_LAYERS,
    .character_bytes = {PACK_SCENERY_CHARACTER_BYTES, PACK_SCENERY_CHARACTER_BYTES,
                        PACK_SCENERY_CHARACTER_BYTES, PACK_SCENERY_THREE_LAYER_BYTES},
};

typedef LIST(TileRoom) Rooms;

// A level's scenery. For a world, this is the scenery of the first map that has any.
static const Scenery *scenery_of(const Level *level) {
    return level->world ? world_first_scenery(level->world) : level->scenery;
}

// The background object is not drawn with the others, so it goes beneath the tiles.
static const Image *backdrop_of(const Game *game, uint32_t object, Arena *arena) {
    const uint32_t size = game->art.modes[0].sprite_size;
    if (object_is_transparent(game, object)) {
        return NULL;
    }
    const Image image = image_new(arena, size, size);
    memcpy(image.pixels, game_sprite(game, 0, object), sizeof *image.pixels * size * size);
    return arena_copy(arena, &image, sizeof image);
}

static uint32_t find_or_add_room(const Game *game, const Scenery *scenery, Rooms *rooms,
                                 Arena *arena) {
    for (uint32_t i = 0; i < rooms->count; i++) {
        if (rooms->items[i].map == scenery->map) {
            return i;
        }
    }
    const TileRoom room = {.map = scenery->map,
                           .shown_tiles = scenery->shown_tiles,
                           .backdrop = backdrop_of(game, scenery->background, arena),
                           .background = game->prelude.background_colour & 0xFFFFFF};
    LIST_PUSH(arena, rooms, room);
    return rooms->count - 1;
}

static void extend_palette(PackOffset art, const TileResult *result, Buffer *pack) {
    const PackList old = ((const PackArt *)buffer_at(pack, art))->palette;
    uint32_t colours[PACK_MAX_COLOURS];
    memcpy(colours, buffer_at(pack, old.at), old.count * sizeof *colours);
    for (uint32_t i = old.count; i < result->colour_count; i++) {
        colours[i] = colour_from_hardware(result->palette[i]);
    }
    const PackList whole = PACK_ARRAY(pack, colours, result->colour_count);
    ((PackArt *)buffer_at(pack, art))->palette = whole;
}

// The rooms to convert. For each board, `board_rooms` has the index of its room plus 1, or 0 if it
// has no scenery.
typedef struct {
    const Game *game;
    Diagnostics *diagnostics;
    Rooms rooms;
    LIST(uint32_t) board_rooms;
} SceneryPlan;

static void add_board(SceneryPlan *plan, const Scenery *scenery) {
    Arena *arena = plan->diagnostics->arena;
    const uint32_t room_number =
        scenery ? find_or_add_room(plan->game, scenery, &plan->rooms, arena) + 1 : 0;
    LIST_PUSH(arena, &plan->board_rooms, room_number);
}

static void add_world(SceneryPlan *plan, uint32_t level, AtlasScope scope) {
    const GameWorld *world = plan->game->levels[level].world;
    const Scenery *first_scenery = world_first_scenery(world);
    const AtlasEntry *entries = atlas_layout(world, scope, plan->diagnostics->arena);
    const uint32_t first = plan->board_rooms.count;
    for (uint32_t i = 0; i < world->tiled_world->maps.count; i++) {
        const bool is_first = first_scenery && entries[i].first_map == i;
        const Map *map = is_first ? atlas_build(world, entries, i, plan->diagnostics) : NULL;
        add_board(plan, map ? &(Scenery){map, NULL, first_scenery->background} : NULL);
        plan->board_rooms.items[first + i] = plan->board_rooms.items[first + entries[i].first_map];
    }
    plan->board_rooms.items[level] = plan->board_rooms.items[first + world->start.map];
}

static SceneryPlan plan_rooms(const Game *game, AtlasScope scope, Diagnostics *diagnostics) {
    SceneryPlan plan = {game, diagnostics, .rooms = {0}};
    for (uint32_t i = 0; i < game->level_count; i++) {
        add_board(&plan, game->levels[i].world ? NULL : game->levels[i].scenery);
    }
    for (uint32_t i = 0; i < game->level_count; i++) {
        if (game->levels[i].world) {
            add_world(&plan, i, scope);
        }
    }
    return plan;
}

static PackOffset write_board_offsets(const SceneryPlan *plan, uint32_t background, Buffer *pack) {
    for (uint32_t i = 0; i < plan->rooms.count; i++) {
        ((PackScenery *)buffer_at(pack, plan->rooms.items[i].scenery))->hidden_object = background;
    }
    for (uint32_t i = 0; i < plan->board_rooms.count; i++) {
        uint32_t *room_number = &plan->board_rooms.items[i];
        *room_number = *room_number ? plan->rooms.items[*room_number - 1].scenery : 0;
    }
    return PACK_ARRAY(pack, plan->board_rooms.items, plan->board_rooms.count).at;
}

static const Level *first_with_scenery(const Game *game, bool is_world) {
    for (uint32_t i = 0; i < game->level_count; i++) {
        const Level *level = &game->levels[i];
        if (scenery_of(level) && (level->world || !is_world)) {
            return level;
        }
    }
    return NULL;
}

bool game_has_scenery(const Game *game) {
    return first_with_scenery(game, false);
}

// If a world has too many characters for one atlas, it is tried again with smaller ones.
PackOffset pack_write_scenery(const Game *game, PackOffset art, Image *overflow_picture,
                              AtlasScope *scope, Diagnostics *diagnostics, Buffer *pack) {
    const Level *world = first_with_scenery(game, true);
    TileBudget budget = BUDGET;
    budget.first_colour = ((const PackArt *)buffer_at(pack, art))->palette.count;
    TileResult result = {0};
    for (*scope = ATLAS_PER_WORLD; game_has_scenery(game) && !diagnostics->error_count; ++*scope) {
        const SceneryPlan plan = plan_rooms(game, *scope, diagnostics);
        budget.is_trial = world && *scope != ATLAS_PER_MAP;
        if (!diagnostics->error_count &&
            tiles_convert(plan.rooms.items, plan.rooms.count, budget, diagnostics, pack, &result)) {
            if (world && !budget.is_trial) {
                diagnostics_in_file(
                    diagnostics, SEVERITY_WARNING,
                    (FilePlace){world->world->tiled_world->file, WHOLE_FILE},
                    "a console will pause at each seam, because the maps that are joined have too "
                    "many different characters of 8x8 pixels to be loaded together",
                    "use at most 1,024; mirrored ones are free");
            }
            extend_palette(art, &result, pack);
            return write_board_offsets(
                &plan, scenery_of(first_with_scenery(game, false))->background, pack);
        }
    }
    if (overflow_picture) {
        *overflow_picture = result.overflow_picture;
    }
    return 0;
}
