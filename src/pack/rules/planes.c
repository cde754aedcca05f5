// Numbers the planes. Objects come first, then the plane of all cells, and then motions and unions
// as they are needed. A "family" is the union of planes that never share a cell: a layer's objects,
// or its motions.
#include "src/pack/rules/planes.h"

#include <string.h>

#include "src/base/hash.h"

enum {
    MIN_UNION_OBJECTS = 3,
    MAX_PLANES = 60000, // the engine numbers them, and a copy of each object's, in 16 bits
};

static uint16_t add_plane(PlaneTable *table, bool can_change) {
    if (table->planes.count == MAX_PLANES) {
        table->is_full = true;
        return table->inside;
    }
    const uint16_t plane = (uint16_t)table->planes.count;
    LIST_PUSH(table->arena, &table->planes, (PlaneInfo){.family = plane, .can_change = can_change});
    return plane;
}

static uint32_t hash_members(ObjectSet members) {
    uint32_t hash = HASH_START;
    for (uint32_t i = 0; i < members.count; i++) {
        hash = hash_number(hash, members.objects[i]);
    }
    return hash;
}

static uint16_t find_union(const PlaneTable *table, ObjectSet members) {
    if (members.count == 1) {
        return members.objects[0];
    }
    const uint32_t hash = hash_members(members);
    const PlaneList *candidates = &table->planes.items[members.objects[0]].unions;
    for (uint32_t i = 0; i < candidates->count; i++) {
        const PlaneInfo *each = &table->planes.items[candidates->items[i]];
        if (each->hash == hash && each->members.count == members.count &&
            memcmp(each->members.objects, members.objects, members.count * sizeof(uint16_t)) == 0) {
            return candidates->items[i];
        }
    }
    return PACK_NONE;
}

uint16_t planes_union(PlaneTable *table, ObjectSet members) {
    uint16_t plane = table->is_full ? table->inside : find_union(table, members);
    if (plane != PACK_NONE) {
        return plane;
    }
    plane = add_plane(table, false);
    PlaneInfo *info = &table->planes.items[plane];
    info->hash = hash_members(members);
    info->members = members;
    info->members.objects =
        arena_copy(table->arena, members.objects, members.count * sizeof(uint16_t));
    for (uint32_t i = 0; i < members.count; i++) {
        LIST_PUSH(table->arena, &table->planes.items[members.objects[i]].unions, plane);
    }
    return plane;
}

void planes_cover(PlaneTable *table, ObjectSet objects, PlaneList *out) {
    if (objects.count >= MIN_UNION_OBJECTS ||
        (objects.count && find_union(table, objects) != PACK_NONE)) {
        const uint16_t plane = planes_union(table, objects);
        LIST_PUSH(table->arena, out, plane);
        return;
    }
    for (uint32_t i = 0; i < objects.count; i++) {
        LIST_PUSH(table->arena, out, objects.objects[i]);
    }
}

void rule_set_add(RuleSet *set, uint32_t rule, Arena *arena) {
    if (!set->count || set->items[set->count - 1].word != rule / 32) {
        LIST_PUSH(arena, set, (PackRuleBits){rule / 32, 0});
    }
    set->items[set->count - 1].rules |= 1U << (rule % 32);
}

const PackMover *planes_mover(const PlaneTable *table, uint32_t layer) {
    const uint16_t mover = table->layers[layer].mover;
    return mover == PACK_NONE ? NULL : &table->movers.items[mover];
}

// Returns the union of the members.
static uint16_t add_family(PlaneTable *table, ObjectSet members) {
    const uint16_t family = planes_union(table, members);
    for (uint32_t i = 0; i < members.count; i++) {
        table->planes.items[members.objects[i]].family = family;
    }
    return family;
}

static uint16_t add_mover(PlaneTable *table, const LayerReachability *reach, uint16_t occupied) {
    PackMover mover = {.occupied = occupied, .rigid_slot = PACK_NONE};
    uint16_t members[MOTION_COUNT];
    uint32_t count = 0;
    for (uint32_t motion = 0; motion < MOTION_COUNT; motion++) {
        mover.motions[motion] = PACK_NONE;
        if ((reach->motions >> motion) & 1 && reach->rules_use_motion) {
            members[count++] = mover.motions[motion] = add_plane(table, true);
        }
    }
    mover.moving = count ? add_family(table, (ObjectSet){members, count}) : add_plane(table, true);
    if (reach->takes_rigid_marks) {
        mover.rigid_slot = table->rigid_slot_count++;
    }
    LIST_PUSH(table->arena, &table->movers, mover);
    return (uint16_t)(table->movers.count - 1);
}

static LayerPlanes add_layer(PlaneTable *table, Layer layer, const LayerReachability *reach) {
    uint16_t *objects = ARENA_NEW(table->arena, uint16_t, layer.object_count);
    LayerPlanes planes = {{objects, 0}, PACK_NONE, PACK_NONE};
    for (uint16_t i = layer.first_object; i < layer.first_object + layer.object_count; i++) {
        if (table->reach->exists[i]) {
            objects[planes.objects.count++] = i;
            table->planes.items[i].can_change = reach->allows_overlap;
        }
    }
    if (planes.objects.count && (reach->motions || reach->takes_rigid_marks)) {
        planes.occupied = add_family(table, planes.objects);
        planes.mover = add_mover(table, reach, planes.occupied);
    }
    return planes;
}

PlaneTable plane_table_create(const Reachability *reach, Arena *arena) {
    const Game *game = reach->game;
    PlaneTable table = {.arena = arena, .game = game, .reach = reach};
    for (uint32_t i = 0; i < game->object_count; i++) {
        add_plane(&table, false);
    }
    table.inside = add_plane(&table, false);
    table.layers = ARENA_NEW(arena, LayerPlanes, game->layer_count);
    for (uint32_t i = 0; i < game->layer_count; i++) {
        table.layers[i] = add_layer(&table, game->layers[i], &reach->layers[i]);
    }
    for (uint32_t i = 0; i < game->player.set.count; i++) {
        const uint16_t object = game->player.set.objects[i];
        table.planes.items[object].can_change = reach->exists[object];
    }
    return table;
}

uint16_t planes_occupied(PlaneTable *table, uint32_t layer) {
    LayerPlanes *planes = &table->layers[layer];
    if (planes->occupied == PACK_NONE) {
        planes->occupied = add_family(table, planes->objects);
    }
    return planes->occupied;
}
