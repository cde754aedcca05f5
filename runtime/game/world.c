// A world is played one map at a time. The engine's board is the map that the hero is in, and a
// WorldHero follows him about it, to know the seams, doors and signs that he meets.
//
// When he leaves a map, its position is stored until he returns. The stored position has no player
// and no scalars, because those go with him: he enters the next map as the same objects, which is
// how he carries things.
#include "runtime/game/placement.h"
#include "runtime/game/world_internal.h"
#include "runtime/rules/board_query.h"

_Static_assert((int)MOVE_UP == (int)WORLD_UP && (int)MOVE_RIGHT == (int)WORLD_RIGHT,
               "directions are numbered alike");

// ---- The maps that are kept ----

static const PackWorldMap *packed_map(const GameState *game, uint32_t map) {
    return pack_world_map(game->pack, game->world->packed, map);
}

const PackLevel *game_map_level(const GameState *game, uint32_t map) {
    return pack_level(game->pack, packed_map(game, map)->level);
}

Position world_kept_position(const GameState *game, uint32_t map) {
    const World *world = game->world;
    return (Position){game_map_level(game, map),
                      (void *)(world->kept + packed_map(game, map)->kept_at),
                      world->packed->kept_plane_count, NULL};
}

Position world_start_position(const GameState *game, uint32_t map) {
    Position start = world_kept_position(game, map);
    start.planes += game->world->packed->kept_bytes / sizeof(Word);
    return start;
}

const uint8_t *game_map_plane(const GameState *game, uint32_t map, uint32_t object) {
    if (map == game->world->map) {
        return engine_object_plane(game->engine, object);
    }
    const Position kept = world_kept_position(game, map);
    return (const uint8_t *)position_plane(game->pack, &kept, object);
}

static bool has_win_conditions(const GameState *game) {
    return pack_rules(game->pack)->win_conditions.count > 0;
}

static Word32 *witnesses_by_map(const GameState *game) {
    return (void *)game->world->kept;
}

void world_find_witnesses(const GameState *game, uint32_t map) {
    if (has_win_conditions(game)) {
        const Position kept = world_kept_position(game, map);
        witnesses_by_map(game)[map] = position_win_witnesses(game->pack, &kept);
    }
}

void world_store_board(const GameState *game) {
    const Position kept = world_kept_position(game, game->world->map);
    position_copy(&kept, engine_position(game->engine));
    world_find_witnesses(game, game->world->map);
}

// A world's win conditions are about all its maps together.
static void tell_engine_of_other_maps(const GameState *game) {
    const World *world = game->world;
    uint32_t witnesses = 0;
    for (uint32_t map = 0; has_win_conditions(game) && map < world->packed->maps.count; map++) {
        witnesses |= map != world->map ? witnesses_by_map(game)[map] : 0;
    }
    engine_set_outside_witnesses(game->engine, witnesses);
}

// ---- The hero's objects ----

bool world_has_hero(const GameState *game) {
    uint32_t x;
    uint32_t y;
    return engine_find_player(game->engine, &x, &y);
}

// Sets the place's cell and the world's `hero` from the first player on the board, if there is one.
static bool find_hero(const GameState *game, WorldPlace *place) {
    const PackList list = pack_rules(game->pack)->player.planes;
    const uint16_t *players = pack_at(game->pack, list.at);
    PackHero *hero = &game->world->hero;
    uint32_t x;
    uint32_t y;
    if (!engine_find_player(game->engine, &x, &y)) {
        return false;
    }
    place->x = (int16_t)x;
    place->y = (int16_t)y;
    uint32_t count = 0;
    for (uint32_t i = 0; i < list.count && count < PACK_HERO_OBJECTS; i++) {
        if (engine_object_column(game->engine, players[i], x, y) & 1) {
            hero->objects[count++] = players[i];
        }
    }
    while (count < PACK_HERO_OBJECTS && hero->objects[count] != PACK_NONE) {
        hero->objects[count++] = PACK_NONE;
    }
    return true;
}

// Puts him at a place of the board or, if that is taken, as near to it as he fits. Returns where.
static WorldPlace put_hero(const GameState *game, WorldPlace place, const PackHero *hero) {
    const uint32_t count = hero_object_count(hero);
    if (position_find_room(game->pack, engine_position(game->engine), hero->objects, count,
                           &place)) {
        for (uint32_t i = 0; i < count; i++) {
            engine_flip_object(game->engine, hero->objects[i], cell_index_of(game->level, place));
        }
    }
    return place;
}

// ---- Following the hero ----

// Brings the fields that callers read up to date with the hero.
static void update_public_fields(GameState *game) {
    const WorldHero *world_hero = &game->world->world_hero;
    game->hero_facing = (uint8_t)(1U << world_hero->place.facing);
    game->hero_motion = world_hero->tick == 0   ? HERO_STANDING
                        : world_hero->tick == 1 ? HERO_STEPPING
                                                : HERO_MOVED_BY_RULE;
}

static uint16_t direction_between(WorldPlace from, WorldPlace to) {
    uint16_t direction = 0;
    while (direction < WORLD_DIRECTIONS &&
           (from.x + direction_dx(direction) != to.x || from.y + direction_dy(direction) != to.y)) {
        direction++;
    }
    return direction;
}

// However a turn has moved him, a door or the goal in his new cell will act. After undo or restart
// it will not.
static uint32_t move_world_hero(WorldHero *world_hero, WorldPlace found, bool has_gone_back) {
    const uint16_t direction = direction_between(world_hero->place, found);
    if (has_gone_back) {
        world_hero_place_at(world_hero, found);
    } else if (direction < WORLD_DIRECTIONS) {
        found.facing = direction;
        world_hero_begin_step(world_hero, found);
        return OUTCOME_STEPPED;
    } else if (found.x != world_hero->place.x || found.y != world_hero->place.y) {
        world_hero_place_at(world_hero, found);
        world_hero->tick = HERO_STEP_TICKS;
    }
    return 0;
}

uint32_t world_follow_hero(GameState *game, uint32_t outcome) {
    World *world = game->world;
    const bool has_gone_back = outcome & (OUTCOME_TRIED_UNDO | OUTCOME_RESTARTED);
    WorldPlace found = world->world_hero.place;
    if (outcome & OUTCOME_RESTARTED) {
        found.facing = WORLD_DOWN;
        if (!world_has_hero(game)) {
            put_hero(game, world->entry, &world->entry_hero);
        }
    }
    uint32_t stepped = 0;
    if (find_hero(game, &found)) {
        stepped = move_world_hero(&world->world_hero, found, has_gone_back);
    } else {
        world->world_hero.tick = 0;
    }
    exchange_after_turn(game, outcome);
    game->needs_autosave |= has_gone_back;
    update_public_fields(game);
    return stepped;
}

// ---- From map to map ----

static void note_entry(GameState *game) {
    World *world = game->world;
    world->entry = world->world_hero.place;
    world->entry_hero = world->hero;
    game->left = packed_map(game, world->map)->left;
    game->top = packed_map(game, world->map)->top;
    tell_engine_of_other_maps(game);
    update_public_fields(game);
}

void world_reset_maps(const GameState *game) {
    const World *world = game->world;
    const bool keeps_anything = world->packed->kept_plane_count || has_win_conditions(game);
    for (uint32_t map = 0; keeps_anything && map < world->packed->maps.count; map++) {
        const Position kept = world_kept_position(game, map);
        position_reset(game->pack, &kept);
        world_find_witnesses(game, map);
        if (game->pack->flags & PACK_HAS_EXCHANGES) {
            const Position start = world_start_position(game, map);
            position_copy(&start, &kept);
        }
    }
}

void world_start(GameState *game) {
    World *world = game->world;
    world_hero_start(&world->world_hero, pack_at(game->pack, world->packed->data.at));
    world->map = world->world_hero.place.map;
    world->hero = world->packed->hero;
    world_reset_maps(game);
    world->is_in_opening = true;
    exchange_begin_move(game);
    // Action reads signs, whatever the prelude says.
    const bool has_towns = world_header(world->world_hero.source).town_count > 0;
    game->legal_moves |= (uint16_t)(1 << MOVE_ACTION | has_towns << MOVE_FLY);
    game->autosaves = game->has_timed_steps = game->has_surroundings = true;
    note_entry(game);
}

// A door to another part of the same map leaves the checkpoint as it is.
void world_load_map(GameState *game) {
    World *world = game->world;
    Scalars scalars = game_scalars(game);
    scalars.status = NO_STATUS;
    world->map = world->world_hero.place.map;
    Position kept = world_kept_position(game, world->map);
    kept.scalars = &scalars;
    if (game->level != kept.level || world->is_in_opening) {
        game_load_board(game, kept.level);
        if (game->pack->flags & PACK_HAS_EXCHANGES) {
            const Position start = world_start_position(game, world->map);
            Position checkpoint = start;
            checkpoint.planes = engine_checkpoint(game->engine)->planes;
            position_copy(&checkpoint, &start);
        }
    }
    world->is_in_opening = false;
    engine_clear_undo(game->engine);
    engine_restore(game->engine, &kept);
    *engine_checkpoint(game->engine)->scalars = scalars;
    game->again = AGAIN_NONE;
    game->won = false;
    note_entry(game);
}

void world_put_hero(GameState *game) {
    World *world = game->world;
    world->world_hero.place = put_hero(game, world->world_hero.place, &world->hero);
}

void world_enter_map(GameState *game) {
    World *world = game->world;
    world_load_map(game);
    world_put_hero(game);
    world->entry = world->world_hero.place;
    game->outcomes = OUTCOME_ENTERED_MAP | 1U << world->world_hero.place.facing;
}

void world_resume(GameState *game, bool is_arriving) {
    WorldHero *world_hero = &game->world->world_hero;
    find_hero(game, &world_hero->place);
    world_hero->tick = is_arriving ? HERO_STEP_TICKS : 0;
    game->outcomes = OUTCOME_ENTERED_MAP | 1U << world_hero->place.facing;
    update_public_fields(game);
}

// Follows the hero into another map, where the rules run once with no input.
static uint32_t travel(GameState *game, uint32_t outcome) {
    world_store_board(game);
    world_enter_map(game);
    game->needs_autosave = true;
    game->outcomes |= outcome;
    exchange_begin_move(game);
    game_take_result(game, engine_play(game->engine, move_of_kind(MOVE_TICK)));
    return game->outcomes;
}

// Begins a step, if the cell ahead of the hero belongs to another map and he can enter it.
static bool begin_crossing(const GameState *game) {
    World *world = game->world;
    WorldPlace ahead;
    const uint16_t cell = world_hero_cell_ahead(&world->world_hero, &ahead);
    if (ahead.map == world->map || cell & WORLD_CELL_SOLID || !world_has_hero(game)) {
        return false;
    }
    const Position beyond = world_kept_position(game, ahead.map);
    if (!position_has_room(game->pack, &beyond, world->hero.objects,
                           hero_object_count(&world->hero), ahead)) {
        return false;
    }
    world_hero_begin_step(&world->world_hero, ahead);
    engine_count_step(game->engine);
    return true;
}

static bool read_sign(const GameState *game) {
    const uint16_t message =
        world_has_hero(game) ? world_hero_sign(&game->world->world_hero) : WORLD_NONE;
    engine_emit(game->engine, EVENT_MESSAGE, message);
    return message != WORLD_NONE;
}

uint32_t world_play(GameState *game, Move move) {
    WorldHero *world_hero = &game->world->world_hero;
    if (move.kind == MOVE_FLY) {
        return world_has_hero(game) && world_hero_fly(world_hero) ? travel(game, 0) : 0;
    }
    if (move.kind == MOVE_ACTION && read_sign(game)) {
        return 0;
    }
    if (move_is_direction(move.kind)) {
        game->needs_autosave |= world_hero->place.facing != move.kind;
        world_hero->place.facing = (uint16_t)move.kind;
        if (begin_crossing(game)) {
            return travel(game, OUTCOME_STEPPED);
        }
    }
    exchange_begin_move(game);
    const uint32_t undo_steps = engine_undo_counts(game->engine).made;
    const uint32_t outcome = game_take_result(game, engine_play(game->engine, move));
    game->needs_autosave |= undo_steps != engine_undo_counts(game->engine).made;
    return outcome;
}

bool game_end_step(GameState *game) {
    if (game->hero_motion == HERO_STANDING || game->won || game->again != AGAIN_NONE) {
        return false;
    }
    const uint8_t reached = world_hero_end_step(&game->world->world_hero);
    update_public_fields(game);
    if (reached & HERO_WON) {
        game->won = true;
        engine_emit(game->engine, EVENT_SOUND, game->pack->event_sounds[PACK_SOUND_END_LEVEL]);
    } else if (reached & HERO_JUMPED) {
        travel(game, 0);
    }
    return reached & (HERO_WON | HERO_JUMPED);
}

// A key that took him through a door is ignored until it is released, or pressed anew.
uint32_t game_choose_direction(GameState *game, uint32_t pressed, uint32_t held) {
    WorldHero *world_hero = &game->world->world_hero;
    world_hero->ignored &= (uint8_t)~pressed;
    return world_hero_choose_direction(world_hero, (uint8_t)(pressed | held));
}

// ---- What is seen ----

const WorldHero *game_world_hero(const GameState *game) {
    return &game->world->world_hero;
}

const PackHero *game_hero_objects(const GameState *game) {
    return &game->world->hero;
}

bool game_visible_map(const GameState *game, uint32_t index, WorldNeighbour *map) {
    const void *source = game->world->world_hero.source;
    const WorldMap own = world_map(source, game->world->map);
    if (index < own.neighbour_count) {
        *map = world_neighbour(source, &own, (uint16_t)index);
    }
    return index < own.neighbour_count;
}

bool game_locate(const GameState *game, int32_t x, int32_t y, WorldPlace *place) {
    *place = (WorldPlace){game->world->map, (int16_t)x, (int16_t)y, 0};
    world_locate(game->world->world_hero.source, place);
    return place->map != game->world->map;
}

WorldPlace game_border(const GameState *game) {
    return packed_map(game, game->world->map)->border;
}
