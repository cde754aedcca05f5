#include "src/pack/rules/cells.h"

#include "src/lang/queries.h"

typedef struct {
    PlaneTable *table;
    const Game *game;
    const Cell *cell;
    uint32_t variant;
    uint16_t *scratch;
    CellCode *code;
} Lowering;

// An object chosen at random, or none.
typedef struct {
    uint16_t object;
    uint16_t layer;
} Choice;

static const Choice NO_CHOICE = {PACK_NONE, PACK_NONE};

static bool is_crowded(const Lowering *lowering, uint32_t layer) {
    return lowering->table->reach->layers[layer].is_crowded;
}

// Those of `from` that can exist and are, or are not, in `other`.
static ObjectSet sift(const Lowering *lowering, ObjectSet from, ObjectSet other, bool wanted,
                      uint16_t *out) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < from.count; i++) {
        const uint16_t object = from.objects[i];
        if (lowering->table->reach->exists[object] && objects_have(other, object) == wanted) {
            out[count++] = object;
        }
    }
    return (ObjectSet){out, count};
}

// ---- Terms ----

static void lower_test(Lowering *lowering, const LayerTest *test) {
    PlaneTable *table = lowering->table;
    CellCode *code = lowering->code;
    const ObjectSet allowed =
        sift(lowering, test->one_of, lowering->cell->forbidden, false, lowering->scratch);
    const uint16_t plane = planes_union(table, allowed);
    LIST_PUSH(table->arena, &code->objects, plane);
    code->reads |= objects_bit(test->layer);

    const PackMover *mover = planes_mover(table, test->layer);
    if (test->motions) {
        LIST_PUSH(table->arena, &code->motions, mover->motions[__builtin_ctz(test->motions)]);
    } else if (test->stationary && mover) {
        LIST_PUSH(table->arena, &code->forbidden, mover->moving);
    }
    code->reads |= test->motions || test->stationary ? motion_bit(test->layer) : 0;
}

static void lower_terms(Lowering *lowering) {
    const Game *game = lowering->game;
    const Cell *cell = lowering->cell;
    for (uint32_t i = 0; i < cell->test_count; i++) {
        lower_test(lowering, &cell->tests[i]);
    }
    for (uint32_t layer = objects_next_layer(game, cell->forbidden, 0); layer < game->layer_count;
         layer = objects_next_layer(game, cell->forbidden, layer + 1)) {
        if (!cell_test_of(cell, layer) || is_crowded(lowering, layer)) {
            const ObjectSet forbidden = objects_on_layer(cell->forbidden, game->layers[layer]);
            planes_cover(lowering->table,
                         sift(lowering, forbidden, forbidden, true, lowering->scratch),
                         &lowering->code->forbidden);
            lowering->code->reads |= objects_bit(layer);
        }
    }
}

// ---- Edits of objects ----

static void add_edit(Lowering *lowering, PackEditKind kind, uint16_t operand, LayerBits writes) {
    LIST_PUSH(lowering->table->arena, &lowering->code->edits, (Edit){kind, operand});
    lowering->code->writes |= writes;
}

static void let_change(Lowering *lowering, ObjectSet objects) {
    for (uint32_t i = 0; i < objects.count && !(lowering->variant & CELL_BLIND); i++) {
        lowering->table->planes.items[objects.objects[i]].can_change = true;
    }
}

// Null unless the edits can rely on the layer holding one of its objects, and no other.
static const LayerTest *trusted_test(const Lowering *lowering, uint32_t layer) {
    const bool trusted = !(lowering->variant & CELL_BLIND) && !is_crowded(lowering, layer);
    return trusted ? cell_test_of(lowering->cell, layer) : NULL;
}

// What the layer may hold as the edits begin.
static ObjectSet possible_objects(const Lowering *lowering, uint32_t layer) {
    const LayerTest *test = trusted_test(lowering, layer);
    const ObjectSet all = lowering->table->layers[layer].objects;
    if (lowering->variant & CELL_BLIND) {
        return all;
    }
    return sift(lowering, test ? test->one_of : all, lowering->cell->forbidden, false,
                lowering->scratch);
}

static void remove_objects(Lowering *lowering, uint32_t layer, ObjectSet victims, bool takes_all) {
    PlaneList planes = {0};
    if (takes_all && victims.count > 1 && !trusted_test(lowering, layer)) {
        add_edit(lowering, PACK_EDIT_REMOVE, planes_occupied(lowering->table, layer),
                 objects_bit(layer));
    } else {
        planes_cover(lowering->table, victims, &planes);
    }
    for (uint32_t i = 0; i < planes.count; i++) {
        add_edit(lowering, PACK_EDIT_REMOVE, planes.items[i], objects_bit(layer));
    }
    let_change(lowering, victims);
}

static void place_object(Lowering *lowering, uint32_t layer, uint16_t object) {
    const ObjectSet placed = {&object, 1};
    const ObjectSet possible = possible_objects(lowering, layer);
    const bool may_be_there = objects_have(possible, object);
    const bool is_known = trusted_test(lowering, layer);
    const ObjectSet victims =
        sift(lowering, possible, placed, false, lowering->scratch + lowering->game->object_count);
    if (is_known && !victims.count) {
        return;
    }
    if (victims.count <= 1 || (is_known && !may_be_there)) {
        remove_objects(lowering, layer, victims, false);
        add_edit(lowering, PACK_EDIT_ADD, object, objects_bit(layer));
    } else {
        planes_occupied(lowering->table, layer);
        add_edit(lowering, PACK_EDIT_PLACE, object, objects_bit(layer));
        let_change(lowering, victims);
    }
    let_change(lowering, placed);
    lowering->code->spoils_match |= !may_be_there;
}

// Two objects go into one layer, side by side.
static void crowd_objects(Lowering *lowering, uint32_t layer, uint16_t first, uint16_t second) {
    const ObjectSet all = lowering->table->layers[layer].objects;
    for (uint32_t i = 0; i < all.count; i++) {
        const bool stays = all.objects[i] == first || all.objects[i] == second;
        add_edit(lowering, stays ? PACK_EDIT_ADD : PACK_EDIT_REMOVE, all.objects[i],
                 objects_bit(layer));
    }
}

static void lower_layer_objects(Lowering *lowering, uint32_t layer, Choice choice) {
    const ObjectSet added = objects_on_layer(lowering->cell->added, lowering->game->layers[layer]);
    if (added.count || choice.layer == layer) {
        const uint16_t first = added.count ? added.objects[0] : choice.object;
        if (is_crowded(lowering, layer)) {
            crowd_objects(lowering, layer, first, choice.layer == layer ? choice.object : first);
        } else {
            place_object(lowering, layer, first);
        }
        return;
    }
    const ObjectSet possible = possible_objects(lowering, layer);
    const ObjectSet victims = sift(lowering, possible, lowering->cell->removed, true,
                                   lowering->scratch + lowering->game->object_count);
    const bool takes_all = victims.count == possible.count;
    remove_objects(lowering, layer, victims, takes_all);
    lowering->code->spoils_match |= takes_all && cell_test_of(lowering->cell, layer);
}

// ---- Edits of motion ----

// The motions that the layer may have as the edits begin.
static MotionBits possible_motions(const Lowering *lowering, uint32_t layer) {
    const LayerTest *test =
        lowering->variant & CELL_BLIND ? NULL : cell_test_of(lowering->cell, layer);
    if (lowering->variant & CELL_MOTIONLESS || (test && test->stationary)) {
        return 0;
    }
    return test && test->motions ? test->motions : lowering->table->reach->layers[layer].motions;
}

static void clear_motions(Lowering *lowering, uint32_t layer, MotionBits cleared) {
    const PackMover *mover = planes_mover(lowering->table, layer);
    const MotionBits victims = cleared & possible_motions(lowering, layer);
    if (victims & (victims - 1) ||
        (victims && !lowering->table->reach->layers[layer].rules_use_motion)) {
        add_edit(lowering, PACK_EDIT_REMOVE, mover->moving, motion_bit(layer));
    } else if (victims) {
        add_edit(lowering, PACK_EDIT_REMOVE, mover->motions[__builtin_ctz(victims)],
                 motion_bit(layer));
    }
}

static void choose_direction(Lowering *lowering, const PackMover *mover, uint32_t layer) {
    const uint16_t directions = PACK_MOTION_ACTION; // which follows them
    add_edit(lowering, PACK_EDIT_CHOOSE, directions, 0);
    for (uint32_t motion = 0; motion < directions; motion++) {
        add_edit(lowering, PACK_EDIT_BRANCH, 1, 0);
        add_edit(lowering, PACK_EDIT_PLACE, mover->motions[motion], motion_bit(layer));
    }
    lowering->code->draws++;
}

static void lower_motion(Lowering *lowering, MotionEdit edit) {
    const PackMover *mover = planes_mover(lowering->table, edit.layer);
    if (!mover) {
        return;
    }
    const LayerTest *test = cell_test_of(lowering->cell, edit.layer);
    const bool is_set_already =
        test && test->motions == edit.set && !(lowering->variant & CELL_BLIND);
    if (edit.random_direction) {
        choose_direction(lowering, mover, edit.layer);
    } else if (!edit.set) {
        clear_motions(lowering, edit.layer, edit.cleared);
    } else if (!is_set_already) {
        add_edit(lowering, possible_motions(lowering, edit.layer) ? PACK_EDIT_PLACE : PACK_EDIT_ADD,
                 mover->motions[__builtin_ctz(edit.set)], motion_bit(edit.layer));
    }
    if (edit.set || edit.random_direction) {
        const ObjectSet added =
            objects_on_layer(lowering->cell->added, lowering->game->layers[edit.layer]);
        let_change(lowering, added.count ? added : possible_objects(lowering, edit.layer));
    }
    lowering->code->spoils_match |=
        test && (test->stationary ? edit.set : test->motions & edit.cleared & ~edit.set);
}

// ---- The whole cell ----

static void lower_edits(Lowering *lowering, Choice choice) {
    const Game *game = lowering->game;
    const Cell *cell = lowering->cell;
    for (uint32_t layer = objects_next_layer(game, cell->removed, 0); layer < game->layer_count;
         layer = objects_next_layer(game, cell->removed, layer + 1)) {
        if (layer != choice.layer) {
            lower_layer_objects(lowering, layer, NO_CHOICE);
        }
    }
    bool has_cleared_choice = choice.layer == PACK_NONE;
    for (uint32_t i = 0; i < cell->motion_edit_count; i++) {
        MotionEdit edit = cell->motion_edits[i];
        if (edit.layer == choice.layer) {
            edit.cleared = ALL_MOTIONS;
            has_cleared_choice = true;
        }
        lower_motion(lowering, edit);
    }
    if (choice.layer != PACK_NONE) {
        lower_layer_objects(lowering, choice.layer, choice);
    }
    if (!has_cleared_choice) {
        lower_motion(lowering, (MotionEdit){.layer = choice.layer, .cleared = ALL_MOTIONS});
    }
}

// Each choice gets all of the cell's edits, so that an object chosen again is never taken out
// first.
static void lower_choices(Lowering *lowering) {
    const ObjectSet choices = lowering->cell->random_choices;
    EditList *edits = &lowering->code->edits;
    add_edit(lowering, PACK_EDIT_CHOOSE, (uint16_t)choices.count, 0);
    for (uint32_t i = 0; i < choices.count; i++) {
        const uint16_t object = choices.objects[i];
        add_edit(lowering, PACK_EDIT_BRANCH, 0, 0);
        const uint32_t first = edits->count;
        lower_edits(lowering, (Choice){object, lowering->game->objects[object].layer});
        edits->items[first - 1].operand = (uint16_t)(edits->count - first);
    }
    lowering->code->draws++;
}

CellCodes cell_codes_start(PlaneTable *table) {
    const Game *game = table->game;
    return (CellCodes){table,
                       ARENA_NEW(table->arena, const CellCode *, game->cell_count *CELL_VARIANTS),
                       ARENA_NEW(table->arena, uint16_t, game->object_count * 2)};
}

const CellCode *cell_code(CellCodes *codes, uint32_t cell, uint32_t variant) {
    const CellCode **known = &codes->codes[cell * CELL_VARIANTS + variant];
    if (!*known) {
        PlaneTable *table = codes->table;
        Lowering lowering = {table,   table->game,    &table->game->cells[cell],
                             variant, codes->scratch, ARENA_NEW(table->arena, CellCode, 1)};
        lower_terms(&lowering);
        if (lowering.cell->random_choices.count) {
            lower_choices(&lowering);
        } else {
            lower_edits(&lowering, NO_CHOICE);
        }
        *known = lowering.code;
    }
    return *known;
}
