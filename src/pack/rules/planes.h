// The table of planes. It grows as the analysis meets rules that test new unions of objects.
#pragma once

#include "src/base/list.h"
#include "src/pack/rules/reachability.h"

typedef LIST(uint16_t) PlaneList;
typedef LIST(PackRuleBits) RuleSet;

typedef struct {
    ObjectSet members; // empty unless it is a union
    uint32_t hash;     // of the members
    PlaneList unions;
    RuleSet wakes[2]; // by PackChange: the rules that such a change of the plane may give work
    RuleSet
        gated; // the rules that cannot match while it is empty; a rule is in one such set at most
    uint16_t family;
    bool can_change; // for the plane of an object or a motion
} PlaneInfo;

typedef struct {
    ObjectSet objects; // those that can exist
    uint16_t occupied; // the plane of the cells that have any of them; PACK_NONE until it is needed
    uint16_t mover;    // or PACK_NONE
} LayerPlanes;

typedef struct {
    Arena *arena;
    const Game *game;
    const Reachability *reach;
    LIST(PlaneInfo) planes;
    LayerPlanes *layers;
    LIST(PackMover) movers;
    uint16_t inside; // the plane of all the level's cells
    uint16_t rigid_slot_count;
    bool is_full; // a count has passed what the pack can number, so no pack can be written
} PlaneTable;

PlaneTable plane_table_create(const Reachability *reach, Arena *arena);
// Finds or adds the plane of the cells that have any of `members`. Those are planes of one family,
// in ascending order.
uint16_t planes_union(PlaneTable *table, ObjectSet members);
// Returns the plane of the cells that have any object of a layer. The layer must not be empty.
uint16_t planes_occupied(PlaneTable *table, uint32_t layer);
// Appends planes that together cover exactly these objects of one layer: one union if that is
// cheaper to keep up than to read them one by one.
void planes_cover(PlaneTable *table, ObjectSet objects, PlaneList *out);
// Rules must be added in ascending order.
void rule_set_add(RuleSet *set, uint32_t rule, Arena *arena);
// Returns null for a layer that never has motion.
const PackMover *planes_mover(const PlaneTable *table, uint32_t layer);
