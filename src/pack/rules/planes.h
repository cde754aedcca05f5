// The table of planes, which grows as rules ask about unions and is written last.
#pragma once

#include "src/base/list.h"
#include "src/pack/rules/reachability.h"

typedef LIST(uint16_t) PlaneList;
typedef LIST(PackWake) RuleSet;

typedef struct {
    ObjectSet members; // empty if it is no union
    uint32_t hash;     // of the members
    PlaneList unions;
    RuleSet wakes[2];
    RuleSet gated;
    uint16_t family;
    bool can_change; // of an object or motion
} PlaneInfo;

typedef struct {
    ObjectSet objects; // those that can exist
    uint16_t occupied;
    uint16_t mover; // or PACK_NONE
} LayerPlanes;

typedef struct {
    Arena *arena;
    const Game *game;
    const Reachability *reach;
    LIST(PlaneInfo) planes;
    LayerPlanes *layers;
    LIST(PackMover) movers;
    uint16_t inside;
    uint16_t rigid_slot_count;
    bool is_full; // there were more planes than can be numbered, so the pack is no good
} PlaneTable;

PlaneTable plane_table_create(const Reachability *reach, Arena *arena);
// The plane of cells that have any of `members`: planes of one family, ascending.
uint16_t planes_union(PlaneTable *table, ObjectSet members);
// The family of a layer that has objects.
uint16_t planes_occupied(PlaneTable *table, uint32_t layer);
// Appends planes that together cover exactly these objects of one layer: one union if that is
// cheaper to keep up than to read them one by one.
void planes_cover(PlaneTable *table, ObjectSet objects, PlaneList *out);
// Rules are given in ascending order.
void planes_add_wake(PlaneTable *table, uint16_t plane, PackChange change, uint32_t rule);
// Likewise. A rule has one gate at most, a motion that it needs.
void planes_add_gate(PlaneTable *table, uint16_t plane, uint32_t rule);
// Null for a layer that never has motion.
const PackMover *planes_mover(const PlaneTable *table, uint32_t layer);
