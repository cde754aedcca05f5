// The steps that turn a line of RULES into the Game's rules:
//
//   rule_parse.c    reads the rule as it is written
//   rule_check.c    reports its mistakes, and simplifies its cells to objects and properties
//   rule_expand.c   makes a variant for each direction and each reading of its ambiguous terms
//   rule_cells.c    turns each distinct cell of a variant into a Cell
//
// A term is ambiguous if it can stand for several motions or objects, as `moving` or a property
// can. Which variants there are, and their order, decides the outcome of random rules and of rules
// that compete, so both are exactly as in PuzzleScript.
#pragma once

#include "src/lang/compiler.h"

enum {
    DIRECTION_COUNT = 4,
    MAX_CHOICES = 64,
    NO_CHOICE = MAX_CHOICES,
};

// A name in a cell, with the modifier before it.
typedef struct {
    Keyword modifier; // KEYWORD_ELLIPSIS for `...`, which has no name
    const Name *name;
    Symbol *symbol;
    Token token;
} Term;

// A range of terms that make up a cell, or of cells that make up a pattern.
typedef struct {
    uint32_t first;
    uint32_t count;
    Token token;
} Span;

typedef struct {
    LIST(Term) terms;
    LIST(Span) cells;
    LIST(Span) patterns;
} RuleSide;

typedef struct {
    Token token;
    Motion directions[DIRECTION_COUNT];
    uint32_t direction_count;
    // The first one written; in the list, a repeated direction moves to the end.
    Motion first_direction;
    bool joins_group;
    bool late;
    bool rigid;
    bool random;
    bool has_ellipsis;
    bool has_warning; // a mistake has been reported that expansion would otherwise report again
    RuleSide left;
    RuleSide right; // empty, or the same shape as the left
    RuleCommand commands[PACK_COMMAND_COUNT];
    uint32_t command_count;
} WrittenRule;

// A term of a variant, packed in one word: a symbol's id, and in the low bits a modifier that is
// neither relative nor ambiguous.
typedef uint32_t TermCode;

enum {
    MODIFIER_BITS = 5,
};

static inline TermCode make_term_code(Keyword modifier, const Symbol *symbol) {
    return symbol->id << MODIFIER_BITS | modifier;
}

static inline Keyword term_code_modifier(TermCode code) {
    return (Keyword)(code & ((1U << MODIFIER_BITS) - 1));
}

static inline const Symbol *term_code_symbol(const Compiler *compiler, TermCode code) {
    return compiler->names.symbols.items[code >> MODIFIER_BITS];
}

// The alternatives for an ambiguous term on the left side: some motions, or a property's objects.
typedef struct {
    const Term *term;
    uint32_t cell;
    const Keyword *motions; // null for a property
    uint32_t option_count;
    uint32_t chosen;
} Choice;

// A term, with the indexes of the choices that decide its modifier and its object, or NO_CHOICE.
typedef struct {
    const Symbol *symbol;
    Keyword modifier;
    uint8_t motion_choice;
    uint8_t object_choice;
} BoundTerm;

typedef struct {
    uint32_t written; // its index in either RuleSide
    uint32_t first_bound_term;
    uint32_t left_count;
    uint32_t right_count;
    uint64_t choices; // a bit for each choice that its terms depend on
    bool is_ellipsis;
} BoundCell;

// A rule in one direction, with each ambiguous term bound to a choice.
typedef struct {
    Motion direction;
    LIST(BoundCell) cells;
    LIST(BoundTerm) bound_terms;
    Choice choices[MAX_CHOICES]; // the last changes fastest from one variant to the next
    uint32_t choice_count;
    bool has_too_many_choices;
} BoundRule;

typedef enum {
    CONFLICT_NONE,
    CONFLICT_REQUIRED_AND_FORBIDDEN, // the left side has an object and forbids it
    CONFLICT_LEFT_SAME_LAYER,        // the left side has two things on one layer
    CONFLICT_RIGHT_SAME_LAYER,       // the right side has two things on one layer
    CONFLICT_RIGHT_DUPLICATE,        // the right side has the same thing twice
    CONFLICT_RIGHT_RANDOM,           // the right side has a thing on a layer that `random` may fill
} CellConflict;

// One cell of a variant, both sides, with every choice made. It is identified by its TermCodes.
typedef struct {
    CellConflict conflict;
    const Symbol *conflicting[2];
    uint32_t cell; // index into Game.cells; NOT_FOUND until a variant that is kept needs it
} ConcreteCell;

// What a cell requires on one layer, and what it leaves there.
typedef struct {
    uint32_t layer;
    const Symbol *before;
    const Symbol *after;
    Keyword modifier_before;
    Keyword modifier_after;
} LayerUse;

typedef LIST(Rule) RuleList;

// The tables that last through the RULES section, and then scratch lists that each rule reuses.
typedef struct {
    Table exclusion_table;
    SymbolList exclusions;
    Table concrete_table;
    LIST(ConcreteCell) concrete_cells;
    Table cell_table;
    LIST(Cell) cells;
    Table variant_table;
    uint64_t variants_tried;
    uint32_t variants_kept;

    RuleSide scratch_side;
    SymbolList members;
    BoundRule bound;
    InternKey key;
    InternKey variant;
    LIST(LayerUse) uses;
} RuleContext;

// Each of these returns false if the rule is to be left out, after reporting why.
bool parse_rule(Compiler *compiler, WrittenRule *rule);
bool check_rule(Compiler *compiler, WrittenRule *rule);
bool simplify_rule(Compiler *compiler, RuleContext *context, WrittenRule *rule);
// Appends the rule's variants.
void expand_rule(Compiler *compiler, RuleContext *context, const WrittenRule *rule,
                 RuleList *rules);

// Returns the index of the concrete cell whose key is in `context->key`. The key is the number of
// terms on the left, then whether there is a right side, then the TermCodes of both sides.
uint32_t intern_concrete_cell(Compiler *compiler, RuleContext *context);
uint32_t build_game_cell(Compiler *compiler, RuleContext *context, uint32_t concrete);

enum {
    CELL_KEY_HEADER = 2,
};

static inline Term *terms_of(const RuleSide *side, uint32_t cell) {
    return side->terms.items + side->cells.items[cell].first;
}

static inline uint32_t term_count(const RuleSide *side, uint32_t cell) {
    return cell < side->cells.count ? side->cells.items[cell].count : 0;
}

static inline bool is_ellipsis(const RuleSide *side, uint32_t cell) {
    return term_count(side, cell) && terms_of(side, cell)->modifier == KEYWORD_ELLIPSIS;
}
