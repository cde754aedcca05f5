// Writes the levels' scenery, and adds its colours to the palette that the art has begun.
#include <string.h>

#include "format/art.h"
#include "src/assets/pack_array.h"
#include "src/assets/tiles/tiles.h"
#include "src/pack/sections.h"
#include "src/pack/world/mosaic.h"

// A third layer's screen takes the place of some characters.
static const TileBudget BUDGET = {
    .most_layers = PACK_SCENERY_MAX_LAYERS,
    .character_bytes = {PACK_SCENERY_CHARACTER_BYTES, PACK_SCENERY_CHARACTER_BYTES,
                        PACK_SCENERY_CHARACTER_BYTES, PACK_SCENERY_THREE_LAYER_BYTES},
};

typedef LIST(TileRoom) Rooms;

// For a world, that of any of its maps.
static const Scenery *scenery_of(const Level *level) {
    return level->world ? patches_sample(level->world) : level->scenery;
}

// The background object is not drawn with the others, so it goes beneath the tiles.
static const Image *backdrop_of(const Game *game, uint32_t object, Arena *arena) {
    const uint32_t size = game->art.modes[0].sprite_size;
    if (game_is_transparent(game, object)) {
        return NULL;
    }
    const Image image = image_new(arena, size, size);
    memcpy(image.pixels, game_sprite(game, 0, object), sizeof *image.pixels * size * size);
    return arena_copy(arena, &image, sizeof image);
}

static uint32_t find_room(const Game *game, const Scenery *scenery, Rooms *rooms, Arena *arena) {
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

// The rooms of a game, and for each of its boards the room that it shows, counting from 1.
typedef struct {
    const Game *game;
    Diagnostics *diagnostics;
    Rooms rooms;
    LIST(uint32_t) places;
} Plan;

static void add_place(Plan *plan, const Scenery *scenery) {
    Arena *arena = plan->diagnostics->arena;
    const uint32_t place = scenery ? find_room(plan->game, scenery, &plan->rooms, arena) + 1 : 0;
    LIST_PUSH(arena, &plan->places, place);
}

static void add_world(Plan *plan, uint32_t level, Sharing sharing) {
    const GameWorld *world = plan->game->levels[level].world;
    const Scenery *sample = patches_sample(world);
    const Patch *patches = patches_plan(world, sharing, plan->diagnostics->arena);
    const uint32_t first = plan->places.count;
    for (uint32_t i = 0; i < world->region->maps.count; i++) {
        const bool is_leader = sample && patches[i].leader == i;
        const Map *map = is_leader ? mosaic_paint(world, patches, i, plan->diagnostics) : NULL;
        add_place(plan, map ? &(Scenery){map, NULL, sample->background} : NULL);
        plan->places.items[first + i] = plan->places.items[first + patches[i].leader];
    }
    plan->places.items[level] = plan->places.items[first + world->start.map];
}

static Plan plan_rooms(const Game *game, Sharing sharing, Diagnostics *diagnostics) {
    Plan plan = {game, diagnostics, .rooms = {0}};
    for (uint32_t i = 0; i < game->level_count; i++) {
        add_place(&plan, game->levels[i].world ? NULL : game->levels[i].scenery);
    }
    for (uint32_t i = 0; i < game->level_count; i++) {
        if (game->levels[i].world) {
            add_world(&plan, i, sharing);
        }
    }
    return plan;
}

static PackOffset write_places(const Plan *plan, uint32_t background, Buffer *pack) {
    for (uint32_t i = 0; i < plan->rooms.count; i++) {
        ((PackScenery *)buffer_at(pack, plan->rooms.items[i].scenery))->hidden_object = background;
    }
    for (uint32_t i = 0; i < plan->places.count; i++) {
        uint32_t *place = &plan->places.items[i];
        *place = *place ? plan->rooms.items[*place - 1].scenery : 0;
    }
    return PACK_ARRAY(pack, plan->places.items, plan->places.count).at;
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

static void warn_of_pauses(const Level *level, Diagnostics *diagnostics) {
    diagnostics_in_file(
        diagnostics, SEVERITY_WARNING, (FilePlace){level->world->region->file, WHOLE_FILE},
        "a console will pause at each seam, because the maps that are joined have too "
        "many different characters of 8x8 pixels to be loaded together",
        "use at most 1,024; mirrored ones are free");
}

// A world that is too rich for one scenery is tried in smaller parts.
PackOffset pack_write_scenery(const Game *game, PackOffset art, Image *crowding, Sharing *sharing,
                              Diagnostics *diagnostics, Buffer *pack) {
    const Level *world = first_with_scenery(game, true);
    TileBudget budget = BUDGET;
    budget.first_colour = ((const PackArt *)buffer_at(pack, art))->palette.count;
    TileResult result = {0};
    for (*sharing = SHARED_BY_WORLD; game_has_scenery(game) && !diagnostics->error_count;
         ++*sharing) {
        const Plan plan = plan_rooms(game, *sharing, diagnostics);
        budget.is_trial = world && *sharing != SHARED_BY_NONE;
        if (!diagnostics->error_count &&
            tiles_convert(plan.rooms.items, plan.rooms.count, budget, diagnostics, pack, &result)) {
            if (world && !budget.is_trial) {
                warn_of_pauses(world, diagnostics);
            }
            extend_palette(art, &result, pack);
            return write_places(&plan, scenery_of(first_with_scenery(game, false))->background,
                                pack);
        }
    }
    if (crowding) {
        *crowding = result.crowding;
    }
    return 0;
}
