// Keeps Restart from undoing one half of an exchange.
//
// An exchange is a move that changes both what the hero carries and the map, such as taking a coin
// or spending a key on a lock. Its changes are copied into the map's start and into the checkpoint,
// and Restart then brings the hero back with what he carries now. Everything else, such as a crate
// that is stuck, is still put back, even if it changed in the same move: src/pack/trades.c has
// found which objects can be part of an exchange. Undoing an exchange is an exchange in the other
// direction.
//
// The map's kept position is not in use while the hero is in it, so it holds the board as it was
// when the move began.
#include <string.h>

#include "runtime/game/placement.h"
#include "runtime/game/world_internal.h"

typedef struct {
    const Pack *pack;
    uint32_t slot_count; // all but the players'
    Position before;
    Position after;
    Position target; // an earlier position, which may differ from `before` anywhere
} Change;

static bool has_same_plane(const Pack *pack, const Position *a, const Position *b,
                           uint32_t object) {
    return memcmp(position_plane(pack, a, object), position_plane(pack, b, object),
                  a->level->plane_bytes) == 0;
}

static bool has_same_count(const Pack *pack, const Position *a, const Position *b,
                           uint32_t object) {
    return position_count(pack, a, object) == position_count(pack, b, object);
}

// Finds the next cell, from `*cell_index` on, in which `a` has the object and `b` does not.
static bool next_extra(const Pack *pack, const Position *a, const Position *b, uint32_t object,
                       uint32_t *cell_index) {
    const Word *has = position_plane(pack, a, object);
    const Word *lacks = position_plane(pack, b, object);
    Word mask = ALL_BITS << *cell_index % WORD_BITS;
    for (uint32_t i = *cell_index / WORD_BITS; i < a->level->plane_bytes / sizeof(Word); i++) {
        if (has[i] & ~lacks[i] & mask) {
            *cell_index = i * WORD_BITS + lowest_bit(has[i] & ~lacks[i] & mask);
            return true;
        }
        mask = ALL_BITS;
    }
    return false;
}

// ---- Copying a change ----

// What is in the way is replaced, unless play has only moved it. Then it is still needed.
static void add_object(const Change *change, uint32_t object, WorldPlace place) {
    const Pack *pack = change->pack;
    const Position *target = &change->target;
    const uint32_t occupant = position_occupant(pack, target, object, place);
    if (occupant != PACK_NONE && occupant != object &&
        position_count(pack, target, occupant) > position_count(pack, &change->after, occupant)) {
        position_flip(pack, target, occupant, place);
    }
    if (position_find_room(pack, target, &(uint16_t){(uint16_t)object}, 1, &place)) {
        position_flip(pack, target, object, place);
    }
}

// An object that was pushed before it was taken is removed from where it came from.
static void remove_object(const Change *change, uint32_t object, WorldPlace place) {
    const Pack *pack = change->pack;
    const Position *target = &change->target;
    uint32_t origin = 0;
    if (position_holds(pack, target, object, place)) {
        position_flip(pack, target, object, place);
    } else if (next_extra(pack, target, &change->before, object, &origin)) {
        position_flip(pack, target, object, place_of_cell(target->level, origin));
    }
}

// How many more of the object the target has than there were when the move began.
static int32_t target_surplus(const Change *change, uint32_t object) {
    return (int32_t)position_count(change->pack, &change->target, object) -
           (int32_t)position_count(change->pack, &change->before, object);
}

// For when earlier moves made the object that was taken from `place`, as a chest makes a coin. The
// chest must stay open too. So the target is given the numbers that there were before this move, of
// every traded object and of whatever else has changed in that cell.
static void copy_earlier_moves(const Change *change, WorldPlace place) {
    const Pack *pack = change->pack;
    for (uint32_t is_adding = 0; is_adding < 2; is_adding++) {
        const Position *with = is_adding ? &change->before : &change->target;
        const Position *without = is_adding ? &change->target : &change->before;
        for (uint32_t slot = 0; slot < change->slot_count; slot++) {
            const uint32_t object = object_of_slot(pack, slot);
            const bool is_traded = pack_object(pack, object)->trade & PACK_TRADE_COUNTED;
            int32_t due = target_surplus(change, object) * (is_adding ? -1 : 1);
            for (uint32_t cell = 0; due > 0 && next_extra(pack, with, without, object, &cell);
                 cell++) {
                if (is_traded || cell == cell_index_of(with->level, place)) {
                    (is_adding ? add_object : remove_object)(change, object,
                                                             place_of_cell(with->level, cell));
                    due--;
                }
            }
        }
    }
}

static bool is_copied(const Change *change, uint32_t object) {
    const Pack *pack = change->pack;
    const uint32_t trade = pack_object(pack, object)->trade;
    return trade && !has_same_plane(pack, &change->before, &change->after, object) &&
           (trade & PACK_TRADE_MOVED ||
            !has_same_count(pack, &change->before, &change->after, object));
}

// Removals come first, to make room.
static void copy_change(const Change *change) {
    const Pack *pack = change->pack;
    for (uint32_t slot = 0; slot < change->slot_count; slot++) {
        const uint32_t object = object_of_slot(pack, slot);
        uint32_t cell = 0;
        if (next_extra(pack, &change->before, &change->after, object, &cell) &&
            is_copied(change, object) && target_surplus(change, object) < 0) {
            copy_earlier_moves(change, place_of_cell(change->before.level, cell));
        }
    }
    for (uint32_t is_adding = 0; is_adding < 2; is_adding++) {
        const Position *with = is_adding ? &change->after : &change->before;
        const Position *without = is_adding ? &change->before : &change->after;
        for (uint32_t slot = 0; slot < change->slot_count; slot++) {
            const uint32_t object = object_of_slot(pack, slot);
            if (!is_copied(change, object)) {
                continue;
            }
            // A checkpoint that this very turn has taken has the change already.
            if (has_same_plane(pack, &change->target, &change->after, object)) {
                continue;
            }
            for (uint32_t cell = 0; next_extra(pack, with, without, object, &cell); cell++) {
                (is_adding ? add_object : remove_object)(change, object,
                                                         place_of_cell(with->level, cell));
            }
        }
    }
}

// ---- The hero that Restart brings back ----

// Takes the first player off a position, and says where he stood. Returns false if there is none.
static bool lift_player(const GameState *game, const Position *position, WorldPlace *place) {
    const Pack *pack = game->pack;
    const Position no_players = world_kept_position(game, game->world->map);
    uint32_t first = UINT32_MAX;
    for (uint32_t slot = no_players.plane_count; slot < position->plane_count; slot++) {
        uint32_t cell = 0;
        if (next_extra(pack, position, &no_players, object_of_slot(pack, slot), &cell) &&
            cell < first) {
            first = cell;
        }
    }
    if (first == UINT32_MAX) {
        return false;
    }
    *place = place_of_cell(position->level, first);
    for (uint32_t slot = no_players.plane_count; slot < position->plane_count; slot++) {
        position_slot(position, slot)[first / WORD_BITS] &= ~word_bit(first);
    }
    return true;
}

static Change change_since_move_began(const GameState *game) {
    const uint32_t map = game->world->map;
    return (Change){game->pack, game->world->packed->kept_plane_count,
                    world_kept_position(game, map), *engine_position(game->engine),
                    world_start_position(game, map)};
}

// Keeps the changes since the move began, and the hero as he is now.
static void keep_exchange(GameState *game) {
    World *world = game->world;
    const Position *checkpoint = engine_checkpoint(game->engine);
    WorldPlace place = {0};
    // He is taken off first, so that he is in the way of nothing.
    const bool has_player = lift_player(game, checkpoint, &place);
    Change change = change_since_move_began(game);
    copy_change(&change);
    change.target = *checkpoint;
    copy_change(&change);
    const uint32_t count = hero_object_count(&world->hero);
    if (has_player &&
        position_find_room(game->pack, checkpoint, world->hero.objects, count, &place)) {
        for (uint32_t i = 0; i < count; i++) {
            position_flip(game->pack, checkpoint, world->hero.objects[i], place);
        }
    }
    world->entry_hero = world->hero;
    game->needs_autosave = true;
}

// ---- Following the moves ----

// A sum, so that the order of layers does not matter.
uint32_t exchange_carried(const GameState *game) {
    const PackHero *hero = &game->world->hero;
    uint32_t sum = 0;
    for (uint32_t i = 0; i < PACK_HERO_OBJECTS && hero->objects[i] != PACK_NONE; i++) {
        const uint32_t hash = pack_object(game->pack, hero->objects[i])->item_class * 0x9E3779B1U;
        sum += (hash ^ hash >> 15) * 0x85EBCA6BU;
    }
    return sum;
}

void exchange_begin_move(const GameState *game) {
    World *world = game->world;
    if (game->pack->flags & PACK_HAS_EXCHANGES) {
        const Position before = world_kept_position(game, world->map);
        position_copy(&before, engine_position(game->engine));
        world->carried = exchange_carried(game);
        world->is_exchanging = false;
    }
}

static bool has_traded(const GameState *game) {
    const Change change = change_since_move_began(game);
    uint32_t slot = 0;
    while (slot < change.slot_count && !is_copied(&change, object_of_slot(game->pack, slot))) {
        slot++;
    }
    return slot < change.slot_count;
}

// Dying is no exchange, or Restart would bring him back dead.
static bool is_alive(const GameState *game) {
    const PackHero *hero = &game->world->hero;
    bool has_body = false;
    for (uint32_t i = 0; i < PACK_HERO_OBJECTS && hero->objects[i] != PACK_NONE; i++) {
        has_body |= pack_object(game->pack, hero->objects[i])->trade & PACK_TRADE_BODY;
    }
    return has_body;
}

// The two halves may come in different turns of an `again` chain, and a lock may take several turns
// to open. So an exchange lasts until the next move.
void exchange_after_turn(GameState *game, uint32_t outcome) {
    World *world = game->world;
    if (!(game->pack->flags & PACK_HAS_EXCHANGES)) {
        return;
    }
    Scalars scalars = game_scalars(game);
    Scalars *at_restart = engine_checkpoint(game->engine)->scalars;
    if (outcome & (OUTCOME_TRIED_UNDO | OUTCOME_RESTARTED)) {
        if (scalars.exchanges != at_restart->exchanges) {
            keep_exchange(game);
            at_restart->exchanges = scalars.exchanges;
        }
        exchange_begin_move(game);
    } else if ((world->is_exchanging ||
                (exchange_carried(game) != world->carried && has_traded(game))) &&
               is_alive(game)) {
        keep_exchange(game);
        at_restart->exchanges = ++scalars.exchanges;
        engine_set_scalars(game->engine, scalars);
        exchange_begin_move(game);
        world->is_exchanging = true;
    }
}

void exchange_keep_traded(const GameState *game, uint32_t map) {
    if (game->pack->flags & PACK_HAS_EXCHANGES) {
        const Position after = world_kept_position(game, map);
        const Change change = {game->pack,
                               after.plane_count,
                               {after.level, .plane_count = 0},
                               after,
                               world_start_position(game, map)};
        copy_change(&change);
    }
}
