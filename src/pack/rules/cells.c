// Compiles one cell of a rule into terms, which test planes, and edits, which change them.
#include "src/pack/rules/cells.h"

#include "src/lang/queries.h"

typedef struct {
    PlaneTable *table;
    const Game *game;
    const Cell *cell;
    uint32_t variant;
    uint16_t *scratch;
    CellCode *code;
} CellCompiler;

// An object chosen at random, or none.
typedef struct {
    uint16_t object;
    uint16_t layer;
} RandomChoice;

static const RandomChoice NO_CHOICE = {PACK_NONE, PACK_NONE};

static bool allows_overlap(const CellCompiler *compiler, uint32_t layer) {
    return compiler->table->reach->layers[layer].allows_overlap;
}

// Returns the objects of `from` that can exist, and are in `other` or, if not `wanted`, are not.
static ObjectSet filter_objects(const CellCompiler *compiler, ObjectSet from, ObjectSet other,
                                bool wanted, uint16_t *out) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < from.count; i++) {
        const uint16_t object = from.objects[i];
        if (compiler->table->reach->exists[object] && objects_contain(other, object) == wanted) {
            out[count++] = object;
        }
    }
    return (ObjectSet){out, count};
}

// ---- Terms ----

static void compile_test(CellCompiler *compiler, const LayerTest *test) {
    PlaneTable *table = compiler->table;
    CellCode *code = compiler->code;
    const ObjectSet allowed =
        filter_objects(compiler, test->one_of, compiler->cell->forbidden, false, compiler->scratch);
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

static void compile_terms(CellCompiler *compiler) {
    const Game *game = compiler->game;
    const Cell *cell = compiler->cell;
    for (uint32_t i = 0; i < cell->test_count; i++) {
        compile_test(compiler, &cell->tests[i]);
    }
    for (uint32_t layer = objects_next_layer(game, cell->forbidden, 0); layer < game->layer_count;
         layer = objects_next_layer(game, cell->forbidden, layer + 1)) {
        if (!cell_test_of(cell, layer) || allows_overlap(compiler, layer)) {
            const ObjectSet forbidden = objects_on_layer(cell->forbidden, game->layers[layer]);
            planes_cover(compiler->table,
                         filter_objects(compiler, forbidden, forbidden, true, compiler->scratch),
                         &compiler->code->forbidden);
            compiler->code->reads |= objects_bit(layer);
        }
    }
}

// ---- Edits of objects ----

static void add_edit(CellCompiler *compiler, PackEditKind kind, uint16_t operand,
                     LayerBits writes) {
    LIST_PUSH(compiler->table->arena, &compiler->code->edits, (Edit){kind, operand});
    compiler->code->writes |= writes;
}

static void mark_changeable(CellCompiler *compiler, ObjectSet objects) {
    for (uint32_t i = 0; i < objects.count && !(compiler->variant & CELL_LEFT_SIDE_STALE); i++) {
        compiler->table->planes.items[objects.objects[i]].can_change = true;
    }
}

// Returns the cell's test of the layer, if the edits can rely on the layer holding one of that
// test's objects and nothing else. Otherwise returns null.
static const LayerTest *trusted_test(const CellCompiler *compiler, uint32_t layer) {
    const bool trusted =
        !(compiler->variant & CELL_LEFT_SIDE_STALE) && !allows_overlap(compiler, layer);
    return trusted ? cell_test_of(compiler->cell, layer) : NULL;
}

// Returns the objects that the layer may hold when the edits begin.
static ObjectSet possible_objects(const CellCompiler *compiler, uint32_t layer) {
    const LayerTest *test = trusted_test(compiler, layer);
    const ObjectSet all = compiler->table->layers[layer].objects;
    if (compiler->variant & CELL_LEFT_SIDE_STALE) {
        return all;
    }
    return filter_objects(compiler, test ? test->one_of : all, compiler->cell->forbidden, false,
                          compiler->scratch);
}

static void remove_objects(CellCompiler *compiler, uint32_t layer, ObjectSet removed,
                           bool takes_all) {
    PlaneList planes = {0};
    if (takes_all && removed.count > 1 && !trusted_test(compiler, layer)) {
        add_edit(compiler, PACK_EDIT_REMOVE, planes_occupied(compiler->table, layer),
                 objects_bit(layer));
    } else {
        planes_cover(compiler->table, removed, &planes);
    }
    for (uint32_t i = 0; i < planes.count; i++) {
        add_edit(compiler, PACK_EDIT_REMOVE, planes.items[i], objects_bit(layer));
    }
    mark_changeable(compiler, removed);
}

static void place_object(CellCompiler *compiler, uint32_t layer, uint16_t object) {
    const ObjectSet placed = {&object, 1};
    const ObjectSet possible = possible_objects(compiler, layer);
    const bool may_be_there = objects_contain(possible, object);
    const bool is_known = trusted_test(compiler, layer);
    const ObjectSet removed = filter_objects(compiler, possible, placed, false,
                                             compiler->scratch + compiler->game->object_count);
    if (is_known && !removed.count) {
        return;
    }
    if (removed.count <= 1 || (is_known && !may_be_there)) {
        remove_objects(compiler, layer, removed, false);
        add_edit(compiler, PACK_EDIT_ADD, object, objects_bit(layer));
    } else {
        planes_occupied(compiler->table, layer);
        add_edit(compiler, PACK_EDIT_PLACE, object, objects_bit(layer));
        mark_changeable(compiler, removed);
    }
    mark_changeable(compiler, placed);
    compiler->code->destroys_match |= !may_be_there;
}

// Leaves exactly these two objects on the layer, in the same cell.
static void overlap_objects(CellCompiler *compiler, uint32_t layer, uint16_t first,
                            uint16_t second) {
    const ObjectSet all = compiler->table->layers[layer].objects;
    for (uint32_t i = 0; i < all.count; i++) {
        const bool stays = all.objects[i] == first || all.objects[i] == second;
        add_edit(compiler, stays ? PACK_EDIT_ADD : PACK_EDIT_REMOVE, all.objects[i],
                 objects_bit(layer));
    }
}

static void compile_layer_edits(CellCompiler *compiler, uint32_t layer, RandomChoice choice) {
    const ObjectSet added = objects_on_layer(compiler->cell->added, compiler->game->layers[layer]);
    if (added.count || choice.layer == layer) {
        const uint16_t first = added.count ? added.objects[0] : choice.object;
        if (allows_overlap(compiler, layer)) {
            overlap_objects(compiler, layer, first, choice.layer == layer ? choice.object : first);
        } else {
            place_object(compiler, layer, first);
        }
        return;
    }
    const ObjectSet possible = possible_objects(compiler, layer);
    const ObjectSet removed = filter_objects(compiler, possible, compiler->cell->removed, true,
                                             compiler->scratch + compiler->game->object_count);
    const bool takes_all = removed.count == possible.count;
    remove_objects(compiler, layer, removed, takes_all);
    compiler->code->destroys_match |= takes_all && cell_test_of(compiler->cell, layer);
}

// ---- Edits of motion ----

// Returns the motions that the layer may have when the edits begin.
static MotionBits possible_motions(const CellCompiler *compiler, uint32_t layer) {
    const LayerTest *test =
        compiler->variant & CELL_LEFT_SIDE_STALE ? NULL : cell_test_of(compiler->cell, layer);
    if (compiler->variant & CELL_MOTIONLESS || (test && test->stationary)) {
        return 0;
    }
    return test && test->motions ? test->motions : compiler->table->reach->layers[layer].motions;
}

static void clear_motions(CellCompiler *compiler, uint32_t layer, MotionBits cleared) {
    const PackMover *mover = planes_mover(compiler->table, layer);
    const MotionBits removed = cleared & possible_motions(compiler, layer);
    if (removed & (removed - 1) ||
        (removed && !compiler->table->reach->layers[layer].rules_use_motion)) {
        add_edit(compiler, PACK_EDIT_REMOVE, mover->moving, motion_bit(layer));
    } else if (removed) {
        add_edit(compiler, PACK_EDIT_REMOVE, mover->motions[__builtin_ctz(removed)],
                 motion_bit(layer));
    }
}

static void choose_direction(CellCompiler *compiler, const PackMover *mover, uint32_t layer) {
    const uint16_t directions = PACK_MOTION_ACTION; // the directions are the motions before it
    add_edit(compiler, PACK_EDIT_CHOOSE, directions, 0);
    for (uint32_t motion = 0; motion < directions; motion++) {
        add_edit(compiler, PACK_EDIT_BRANCH, 1, 0);
        add_edit(compiler, PACK_EDIT_PLACE, mover->motions[motion], motion_bit(layer));
    }
    compiler->code->random_count++;
}

static void compile_motion_edit(CellCompiler *compiler, MotionEdit edit) {
    const PackMover *mover = planes_mover(compiler->table, edit.layer);
    if (!mover) {
        return;
    }
    const LayerTest *test = cell_test_of(compiler->cell, edit.layer);
    const bool is_set_already =
        test && test->motions == edit.set && !(compiler->variant & CELL_LEFT_SIDE_STALE);
    if (edit.random_direction) {
        choose_direction(compiler, mover, edit.layer);
    } else if (!edit.set) {
        clear_motions(compiler, edit.layer, edit.cleared);
    } else if (!is_set_already) {
        add_edit(compiler, possible_motions(compiler, edit.layer) ? PACK_EDIT_PLACE : PACK_EDIT_ADD,
                 mover->motions[__builtin_ctz(edit.set)], motion_bit(edit.layer));
    }
    if (edit.set || edit.random_direction) {
        const ObjectSet added =
            objects_on_layer(compiler->cell->added, compiler->game->layers[edit.layer]);
        mark_changeable(compiler, added.count ? added : possible_objects(compiler, edit.layer));
    }
    compiler->code->destroys_match |=
        test && (test->stationary ? edit.set : test->motions & edit.cleared & ~edit.set);
}

// ---- The whole cell ----

static void compile_edits(CellCompiler *compiler, RandomChoice choice) {
    const Game *game = compiler->game;
    const Cell *cell = compiler->cell;
    for (uint32_t layer = objects_next_layer(game, cell->removed, 0); layer < game->layer_count;
         layer = objects_next_layer(game, cell->removed, layer + 1)) {
        if (layer != choice.layer) {
            compile_layer_edits(compiler, layer, NO_CHOICE);
        }
    }
    bool has_cleared_choice = choice.layer == PACK_NONE;
    for (uint32_t i = 0; i < cell->motion_edit_count; i++) {
        MotionEdit edit = cell->motion_edits[i];
        if (edit.layer == choice.layer) {
            edit.cleared = ALL_MOTIONS;
            has_cleared_choice = true;
        }
        compile_motion_edit(compiler, edit);
    }
    if (choice.layer != PACK_NONE) {
        compile_layer_edits(compiler, choice.layer, choice);
    }
    if (!has_cleared_choice) {
        compile_motion_edit(compiler, (MotionEdit){.layer = choice.layer, .cleared = ALL_MOTIONS});
    }
}

// Each random choice gets its own copy of all the cell's edits, so that an object that is already
// there and is chosen again is never removed first.
static void compile_random_choices(CellCompiler *compiler) {
    const ObjectSet choices = compiler->cell->random_choices;
    EditList *edits = &compiler->code->edits;
    add_edit(compiler, PACK_EDIT_CHOOSE, (uint16_t)choices.count, 0);
    for (uint32_t i = 0; i < choices.count; i++) {
        const uint16_t object = choices.objects[i];
        add_edit(compiler, PACK_EDIT_BRANCH, 0, 0);
        const uint32_t first = edits->count;
        compile_edits(compiler, (RandomChoice){object, compiler->game->objects[object].layer});
        edits->items[first - 1].operand = (uint16_t)(edits->count - first);
    }
    compiler->code->random_count++;
}

CellCodeCache cell_code_cache_create(PlaneTable *table) {
    const Game *game = table->game;
    return (CellCodeCache){
        table, ARENA_NEW(table->arena, const CellCode *, game->cell_count *CELL_VARIANTS),
        ARENA_NEW(table->arena, uint16_t, game->object_count * 2)};
}

const CellCode *cell_code(CellCodeCache *cache, uint32_t cell, uint32_t variant) {
    const CellCode **known = &cache->entries[cell * CELL_VARIANTS + variant];
    if (!*known) {
        PlaneTable *table = cache->table;
        CellCompiler compiler = {table,   table->game,    &table->game->cells[cell],
                                 variant, cache->scratch, ARENA_NEW(table->arena, CellCode, 1)};
        compile_terms(&compiler);
        if (compiler.cell->random_choices.count) {
            compile_random_choices(&compiler);
        } else {
            compile_edits(&compiler, NO_CHOICE);
        }
        *known = compiler.code;
    }
    return *known;
}
