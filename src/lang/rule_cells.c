// Works out what one cell of a variant tests and changes. A ConcreteCell is checked for conflicts
// when it is first met, and becomes a Cell of the game only when a variant that has it is kept.
// Different concrete cells may turn into the same Cell.
#include "src/lang/rule.h"

typedef struct {
    const TermCode *left;
    uint32_t left_count;
    bool has_right_side;
    const TermCode *right;
    uint32_t right_count;
} CellTerms;

typedef struct {
    ObjectBits forbidden;
    ObjectBits removed;
    ObjectBits added;
    ObjectBits random_choices;
} CellBits;

static CellTerms cell_terms_of(const RuleContext *context, uint32_t concrete) {
    const TableEntry *entry = &context->concrete_table.entries.items[concrete];
    const uint32_t *key = entry->key;
    const uint32_t count = entry->size / (uint32_t)sizeof *key - CELL_KEY_HEADER;
    const TermCode *left = key + CELL_KEY_HEADER;
    return (CellTerms){left, key[0], key[1], left + key[0], count - key[0]};
}

// Finds or adds the layer's entry. The list stays in the order of the layers.
static LayerUse *layer_use_of(Compiler *compiler, RuleContext *context, uint32_t layer) {
    uint32_t place = context->uses.count;
    while (place > 0 && context->uses.items[place - 1].layer >= layer) {
        place--;
    }
    if (place == context->uses.count || context->uses.items[place].layer != layer) {
        LIST_PUSH(compiler->arena, &context->uses, (LayerUse){0});
        for (uint32_t i = context->uses.count - 1; i > place; i--) {
            context->uses.items[i] = context->uses.items[i - 1];
        }
        context->uses.items[place] = (LayerUse){.layer = layer};
    }
    return &context->uses.items[place];
}

// Keeps the most serious conflict, which is the one that comes first in CellConflict.
static void note_conflict(ConcreteCell *concrete, CellConflict conflict, const Symbol *a,
                          const Symbol *b) {
    if (!concrete->conflict || conflict < concrete->conflict) {
        *concrete = (ConcreteCell){conflict, {a, b}, NOT_FOUND};
    }
}

static void check_left_terms(Compiler *compiler, RuleContext *context, CellTerms terms,
                             ConcreteCell *result) {
    for (uint32_t i = 0; i < terms.left_count; i++) {
        const Symbol *symbol = term_code_symbol(compiler, terms.left[i]);
        if (term_code_modifier(terms.left[i]) == KEYWORD_NO) {
            continue;
        }
        LayerUse *use = layer_use_of(compiler, context, symbol->layer);
        if (use->before) {
            note_conflict(result, CONFLICT_LEFT_SAME_LAYER, use->before, symbol);
        }
        if (symbol->shares_name_with_object && symbol->member_count > 1) {
            note_conflict(result, CONFLICT_LEFT_SAME_LAYER, symbol, symbol);
        }
        use->before = symbol;
        use->modifier_before = term_code_modifier(terms.left[i]);
        for (uint32_t j = 0; j < terms.left_count && symbol->kind == SYMBOL_OBJECT; j++) {
            if (term_code_modifier(terms.left[j]) == KEYWORD_NO &&
                set_has(term_code_symbol(compiler, terms.left[j])->set, symbol->number)) {
                note_conflict(result, CONFLICT_REQUIRED_AND_FORBIDDEN, symbol, symbol);
            }
        }
    }
}

static void check_right_terms(Compiler *compiler, RuleContext *context, CellTerms terms,
                              ConcreteCell *result) {
    for (uint32_t i = 0; i < terms.right_count; i++) {
        const Keyword modifier = term_code_modifier(terms.right[i]);
        const Symbol *symbol = term_code_symbol(compiler, terms.right[i]);
        if (modifier == KEYWORD_NO || modifier == KEYWORD_RANDOM) {
            continue;
        }
        LayerUse *use = layer_use_of(compiler, context, symbol->layer);
        if (use->after) {
            const bool agree = !modifier || !use->modifier_after || modifier == use->modifier_after;
            note_conflict(result,
                          use->after == symbol && agree ? CONFLICT_RIGHT_DUPLICATE
                                                        : CONFLICT_RIGHT_SAME_LAYER,
                          use->after, symbol);
        }
        use->after = symbol;
        use->modifier_after = modifier ? modifier : use->modifier_after;
        const Layer layer = compiler->game->layers[symbol->layer];
        for (uint32_t j = 0; j < terms.right_count; j++) {
            const Symbol *other = term_code_symbol(compiler, terms.right[j]);
            if (term_code_modifier(terms.right[j]) == KEYWORD_RANDOM &&
                set_object_on_layer(other->set, layer) != NOT_FOUND) {
                note_conflict(result, CONFLICT_RIGHT_RANDOM, symbol, other);
            }
        }
    }
}

// Finds the cell's conflict, if it has one, and fills `context->uses`.
static ConcreteCell check_cell_terms(Compiler *compiler, RuleContext *context, CellTerms terms) {
    const uint64_t count = terms.left_count + terms.right_count;
    ConcreteCell result = {.cell = NOT_FOUND};
    context->uses.count = 0;
    check_left_terms(compiler, context, terms, &result);
    check_right_terms(compiler, context, terms, &result);
    charge_budget(&compiler->lexer, count * count + 2 * sizeof result);
    return result;
}

uint32_t intern_concrete_cell(Compiler *compiler, RuleContext *context) {
    const Interned interned = intern_key(compiler, &context->concrete_table, &context->key);
    if (interned.is_new) {
        const ConcreteCell concrete =
            check_cell_terms(compiler, context, cell_terms_of(context, interned.number));
        LIST_PUSH(compiler->arena, &context->concrete_cells, concrete);
    }
    return interned.number;
}

// On the left side PuzzleScript reads `randomdir` as up and left at once.
static MotionBits motions_of(Keyword modifier) {
    if (modifier == KEYWORD_RANDOMDIR) {
        return 1 << MOTION_UP | 1 << MOTION_LEFT;
    }
    const bool is_motion = modifier >= KEYWORD_UP && modifier <= KEYWORD_ACTION;
    return (MotionBits)(is_motion ? 1U << (modifier - KEYWORD_UP) : 0);
}

static MotionBits motions_set(const LayerUse *use) {
    return use->modifier_after == KEYWORD_RANDOMDIR ? 0 : motions_of(use->modifier_after);
}

// If the right side fails to repeat any motion that the left side matched, all of those are
// cleared.
static bool drops_a_motion(const RuleContext *context) {
    for (uint32_t i = 0; i < context->uses.count; i++) {
        const LayerUse *use = &context->uses.items[i];
        if (motions_of(use->modifier_before) & ~motions_set(use)) {
            return true;
        }
    }
    return false;
}

static MotionEdit edit_of(const LayerUse *use, bool clears_matched_motions) {
    const bool is_restated = use->modifier_after || !use->after;
    const MotionBits matched = clears_matched_motions ? motions_of(use->modifier_before) : 0;
    return (MotionEdit){(uint16_t)use->layer, is_restated ? ALL_MOTIONS : matched, motions_set(use),
                        use->modifier_after == KEYWORD_RANDOMDIR, is_restated};
}

static void add_sets_with(const Compiler *compiler, const TermCode *terms, uint32_t count,
                          Keyword modifier, ObjectBits *bits) {
    bits_clear(&compiler->sets, bits);
    for (uint32_t i = 0; i < count; i++) {
        if (term_code_modifier(terms[i]) == modifier) {
            bits_add_set(bits, term_code_symbol(compiler, terms[i])->set, &compiler->sets);
        }
    }
}

static void gather_objects(const Compiler *compiler, const RuleContext *context, CellTerms terms,
                           CellBits *bits) {
    add_sets_with(compiler, terms.left, terms.left_count, KEYWORD_NO, &bits->forbidden);
    add_sets_with(compiler, terms.right, terms.right_count, KEYWORD_NO, &bits->removed);
    add_sets_with(compiler, terms.right, terms.right_count, KEYWORD_RANDOM, &bits->random_choices);
    bits_clear(&compiler->sets, &bits->added);
    for (uint32_t i = 0; i < context->uses.count && terms.has_right_side; i++) {
        const LayerUse *use = &context->uses.items[i];
        if (use->after && use->after->kind == SYMBOL_PROPERTY) {
            continue;
        }
        bits_add_layer(&bits->removed, compiler->game->layers[use->layer]);
        if (use->after) {
            bits_add(&bits->added, use->after->number);
        }
    }
}

static ObjectSet keyed_set(Compiler *compiler, InternKey *key, const ObjectBits *bits) {
    const InternedSet *set = intern_set(compiler, bits);
    LIST_PUSH(compiler->arena, key, set->id);
    return set->objects;
}

static void add_layers(Compiler *compiler, RuleContext *context, bool has_right_side, Cell *cell,
                       LayerTest *tests, MotionEdit *edits) {
    const bool clears_matched_motions = drops_a_motion(context);
    for (uint32_t i = 0; i < context->uses.count; i++) {
        const LayerUse *use = &context->uses.items[i];
        if (use->before) {
            const LayerTest test = {use->before->set->objects, (uint16_t)use->layer,
                                    motions_of(use->modifier_before),
                                    use->modifier_before == KEYWORD_STATIONARY};
            tests[cell->test_count++] = test;
            LIST_PUSH(compiler->arena, &context->key,
                      (uint32_t)test.stationary << 8 | test.motions);
            LIST_PUSH(compiler->arena, &context->key, use->before->set->id);
        }
        const MotionEdit edit = edit_of(use, clears_matched_motions);
        if (has_right_side && edit.cleared) {
            edits[cell->motion_edit_count++] = edit;
            LIST_PUSH(compiler->arena, &context->key,
                      (use->layer + 1) << 16 | (uint32_t)edit.random_direction << 15 |
                          (uint32_t)edit.cleared << 8 | edit.set);
        }
    }
}

uint32_t build_game_cell(Compiler *compiler, RuleContext *context, uint32_t concrete) {
    const CellTerms terms = cell_terms_of(context, concrete);
    check_cell_terms(compiler, context, terms);
    CellBits bits;
    gather_objects(compiler, context, terms, &bits);

    InternKey *key = &context->key;
    key->count = 0;
    Cell cell = {0};
    cell.forbidden = keyed_set(compiler, key, &bits.forbidden);
    cell.removed = keyed_set(compiler, key, &bits.removed);
    cell.added = keyed_set(compiler, key, &bits.added);
    cell.random_choices = keyed_set(compiler, key, &bits.random_choices);
    LayerTest tests[MAX_LAYERS];
    MotionEdit edits[MAX_LAYERS];
    add_layers(compiler, context, terms.has_right_side, &cell, tests, edits);

    const Interned interned = intern_key(compiler, &context->cell_table, key);
    if (interned.is_new) {
        cell.tests = arena_copy(compiler->arena, tests, cell.test_count * sizeof *tests);
        cell.motion_edits =
            arena_copy(compiler->arena, edits, cell.motion_edit_count * sizeof *edits);
        LIST_PUSH(compiler->arena, &context->cells, cell);
        charge_budget(&compiler->lexer,
                      2 * sizeof cell + context->uses.count * (sizeof *tests + sizeof *edits));
    }
    context->concrete_cells.items[concrete].cell = interned.number;
    return interned.number;
}
