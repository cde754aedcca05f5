// What one cell of a variant means. A spelling is judged when first met, and becomes a Cell only
// when a variant that has it is kept. Different spellings may come to the same Cell.
#include "src/lang/rule.h"

typedef struct {
    const Atom *left;
    uint32_t left_count;
    bool has_right_side;
    const Atom *right;
    uint32_t right_count;
} Atoms;

typedef struct {
    Bits forbidden;
    Bits removed;
    Bits added;
    Bits random_choices;
} CellBits;

static Atoms atoms_of(const RuleWorkshop *workshop, uint32_t spelling) {
    const TableEntry *entry = &workshop->spelling_table.entries.items[spelling];
    const uint32_t *key = entry->key;
    const uint32_t count = entry->size / (uint32_t)sizeof *key - SPELLING_HEADER;
    const Atom *left = key + SPELLING_HEADER;
    return (Atoms){left, key[0], key[1], left + key[0], count - key[0]};
}

// The list stays in the order of the layers.
static LayerUse *use_of(Compiler *compiler, RuleWorkshop *workshop, uint32_t layer) {
    uint32_t place = workshop->uses.count;
    while (place > 0 && workshop->uses.items[place - 1].layer >= layer) {
        place--;
    }
    if (place == workshop->uses.count || workshop->uses.items[place].layer != layer) {
        LIST_PUSH(compiler->arena, &workshop->uses, (LayerUse){0});
        for (uint32_t i = workshop->uses.count - 1; i > place; i--) {
            workshop->uses.items[i] = workshop->uses.items[i - 1];
        }
        workshop->uses.items[place] = (LayerUse){.layer = layer};
    }
    return &workshop->uses.items[place];
}

// Keeps the gravest fault, which is the first in CellFault.
static void note_fault(Spelling *spelling, CellFault fault, const Meaning *a, const Meaning *b) {
    if (!spelling->fault || fault < spelling->fault) {
        *spelling = (Spelling){fault, {a, b}, NOT_FOUND};
    }
}

static void survey_left(Compiler *compiler, RuleWorkshop *workshop, Atoms atoms,
                        Spelling *verdict) {
    for (uint32_t i = 0; i < atoms.left_count; i++) {
        const Meaning *meaning = atom_meaning(compiler, atoms.left[i]);
        if (atom_modifier(atoms.left[i]) == KEYWORD_NO) {
            continue;
        }
        LayerUse *use = use_of(compiler, workshop, meaning->layer);
        if (use->before) {
            note_fault(verdict, CELL_CROWDED, use->before, meaning);
        }
        if (meaning->has_name_of_object && meaning->member_count > 1) {
            note_fault(verdict, CELL_CROWDED, meaning, meaning);
        }
        use->before = meaning;
        use->modifier_before = atom_modifier(atoms.left[i]);
        for (uint32_t j = 0; j < atoms.left_count && meaning->kind == MEANING_OBJECT; j++) {
            if (atom_modifier(atoms.left[j]) == KEYWORD_NO &&
                set_has(atom_meaning(compiler, atoms.left[j])->set, meaning->number)) {
                note_fault(verdict, CELL_ABSURD, meaning, meaning);
            }
        }
    }
}

static void survey_right(Compiler *compiler, RuleWorkshop *workshop, Atoms atoms,
                         Spelling *verdict) {
    for (uint32_t i = 0; i < atoms.right_count; i++) {
        const Keyword modifier = atom_modifier(atoms.right[i]);
        const Meaning *meaning = atom_meaning(compiler, atoms.right[i]);
        if (modifier == KEYWORD_NO || modifier == KEYWORD_RANDOM) {
            continue;
        }
        LayerUse *use = use_of(compiler, workshop, meaning->layer);
        if (use->after) {
            const bool agree = !modifier || !use->modifier_after || modifier == use->modifier_after;
            note_fault(verdict, use->after == meaning && agree ? CELL_REPEATED : CELL_OVERFULL,
                       use->after, meaning);
        }
        use->after = meaning;
        use->modifier_after = modifier ? modifier : use->modifier_after;
        const Layer layer = compiler->game->layers[meaning->layer];
        for (uint32_t j = 0; j < atoms.right_count; j++) {
            const Meaning *other = atom_meaning(compiler, atoms.right[j]);
            if (atom_modifier(atoms.right[j]) == KEYWORD_RANDOM &&
                set_object_on(other->set, layer) != NOT_FOUND) {
                note_fault(verdict, CELL_UNCERTAIN, meaning, other);
            }
        }
    }
}

// Fills `workshop->uses`.
static Spelling survey(Compiler *compiler, RuleWorkshop *workshop, Atoms atoms) {
    const uint64_t count = atoms.left_count + atoms.right_count;
    Spelling verdict = {.cell = NOT_FOUND};
    workshop->uses.count = 0;
    survey_left(compiler, workshop, atoms, &verdict);
    survey_right(compiler, workshop, atoms, &verdict);
    spend(&compiler->lexer, count * count + 2 * sizeof verdict);
    return verdict;
}

uint32_t find_spelling(Compiler *compiler, RuleWorkshop *workshop) {
    const Interned interned = intern_key(compiler, &workshop->spelling_table, &workshop->key);
    if (interned.is_new) {
        const Spelling spelling = survey(compiler, workshop, atoms_of(workshop, interned.number));
        LIST_PUSH(compiler->arena, &workshop->spellings, spelling);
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

static LayerTest test_of(const LayerUse *use) {
    return (LayerTest){use->before->set->objects, (uint16_t)use->layer,
                       motions_of(use->modifier_before),
                       use->modifier_before == KEYWORD_STATIONARY};
}

static MotionBits motions_set(const LayerUse *use) {
    return use->modifier_after == KEYWORD_RANDOMDIR ? 0 : motions_of(use->modifier_after);
}

// If the right side fails to repeat any motion that the left side matched, all of those are
// cleared.
static bool drops_a_motion(const RuleWorkshop *workshop) {
    for (uint32_t i = 0; i < workshop->uses.count; i++) {
        const LayerUse *use = &workshop->uses.items[i];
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

static void add_sets_with(const Compiler *compiler, const Atom *atoms, uint32_t count,
                          Keyword modifier, Bits *bits) {
    bits_clear(&compiler->sets, bits);
    for (uint32_t i = 0; i < count; i++) {
        if (atom_modifier(atoms[i]) == modifier) {
            bits_add_set(bits, atom_meaning(compiler, atoms[i])->set, &compiler->sets);
        }
    }
}

static void gather_objects(const Compiler *compiler, const RuleWorkshop *workshop, Atoms atoms,
                           CellBits *bits) {
    add_sets_with(compiler, atoms.left, atoms.left_count, KEYWORD_NO, &bits->forbidden);
    add_sets_with(compiler, atoms.right, atoms.right_count, KEYWORD_NO, &bits->removed);
    add_sets_with(compiler, atoms.right, atoms.right_count, KEYWORD_RANDOM, &bits->random_choices);
    bits_clear(&compiler->sets, &bits->added);
    for (uint32_t i = 0; i < workshop->uses.count && atoms.has_right_side; i++) {
        const LayerUse *use = &workshop->uses.items[i];
        if (use->after && use->after->kind == MEANING_PROPERTY) {
            continue;
        }
        bits_add_layer(&bits->removed, compiler->game->layers[use->layer]);
        if (use->after) {
            bits_add(&bits->added, use->after->number);
        }
    }
}

static ObjectSet keyed_set(Compiler *compiler, Key *key, const Bits *bits) {
    const Set *set = intern_set(compiler, bits);
    LIST_PUSH(compiler->arena, key, set->id);
    return set->objects;
}

static void add_layers(Compiler *compiler, RuleWorkshop *workshop, bool has_right_side, Cell *cell,
                       LayerTest *tests, MotionEdit *edits) {
    const bool clears_matched_motions = drops_a_motion(workshop);
    for (uint32_t i = 0; i < workshop->uses.count; i++) {
        const LayerUse *use = &workshop->uses.items[i];
        if (use->before) {
            const LayerTest test = test_of(use);
            tests[cell->test_count++] = test;
            LIST_PUSH(compiler->arena, &workshop->key,
                      (uint32_t)test.stationary << 8 | test.motions);
            LIST_PUSH(compiler->arena, &workshop->key, use->before->set->id);
        }
        const MotionEdit edit = edit_of(use, clears_matched_motions);
        if (has_right_side && edit.cleared) {
            edits[cell->motion_edit_count++] = edit;
            LIST_PUSH(compiler->arena, &workshop->key,
                      (use->layer + 1) << 16 | (uint32_t)edit.random_direction << 15 |
                          (uint32_t)edit.cleared << 8 | edit.set);
        }
    }
}

uint32_t cell_of_spelling(Compiler *compiler, RuleWorkshop *workshop, uint32_t spelling) {
    const Atoms atoms = atoms_of(workshop, spelling);
    survey(compiler, workshop, atoms);
    CellBits bits;
    gather_objects(compiler, workshop, atoms, &bits);

    Key *key = &workshop->key;
    key->count = 0;
    Cell cell = {0};
    cell.forbidden = keyed_set(compiler, key, &bits.forbidden);
    cell.removed = keyed_set(compiler, key, &bits.removed);
    cell.added = keyed_set(compiler, key, &bits.added);
    cell.random_choices = keyed_set(compiler, key, &bits.random_choices);
    LayerTest tests[MAX_LAYERS];
    MotionEdit edits[MAX_LAYERS];
    add_layers(compiler, workshop, atoms.has_right_side, &cell, tests, edits);

    const Interned interned = intern_key(compiler, &workshop->cell_table, key);
    if (interned.is_new) {
        cell.tests = arena_copy(compiler->arena, tests, cell.test_count * sizeof *tests);
        cell.motion_edits =
            arena_copy(compiler->arena, edits, cell.motion_edit_count * sizeof *edits);
        LIST_PUSH(compiler->arena, &workshop->cells, cell);
        spend(&compiler->lexer,
              2 * sizeof cell + workshop->uses.count * (sizeof *tests + sizeof *edits));
    }
    workshop->spellings.items[spelling].cell = interned.number;
    return interned.number;
}
