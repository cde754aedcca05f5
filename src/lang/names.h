// Names, the symbols that they stand for, and sets of objects.
//
// A Name is a word of the source. A Symbol is one definition: an object, a property or an
// aggregate. They are separate because PuzzleScript lets a name be defined twice.
#pragma once

#include "src/base/table.h"
#include "src/lang/keywords.h"
#include "src/text/lexer.h"

typedef struct Compiler Compiler;

// A key made of numbers. The two functions intern a key, and charge it to the budget.
typedef LIST(uint32_t) InternKey;

Interned intern(Compiler *compiler, Table *table, const void *key, size_t size);
Interned intern_key(Compiler *compiler, Table *table, const InternKey *key);

// ---- Sets of objects ----
//
// A set is built as bits, and interned once it is finished. Objects must have been numbered.

// Only the first SetTable.word_count words are ever looked at.
typedef struct {
    uint64_t words[(MAX_OBJECTS + 63) / 64];
} ObjectBits;

typedef struct {
    uint32_t id;
    const uint64_t *words;
    ObjectSet objects;
    // `content` is the set's index in Level.contents, for the level whose mark this is.
    uint32_t level_mark;
    uint16_t content;
} InternedSet;

typedef struct {
    Table table;
    LIST(InternedSet *) list;
    InternedSet *empty; // cached because it is by far the commonest; null until first needed
    uint32_t word_count;
} SetTable;

void bits_clear(const SetTable *sets, ObjectBits *bits);
void bits_add(ObjectBits *bits, uint32_t object);
void bits_add_set(ObjectBits *bits, const InternedSet *set, const SetTable *sets);
void bits_add_layer(ObjectBits *bits, Layer layer);

InternedSet *intern_set(Compiler *compiler, const ObjectBits *bits);
bool set_has(const InternedSet *set, uint32_t object);
bool set_intersects(const InternedSet *set, const ObjectBits *bits, const SetTable *sets);
bool set_is_subset(const InternedSet *set, const ObjectBits *bits, const SetTable *sets);
// Returns the set's first object on the layer, or NOT_FOUND.
uint32_t set_object_on_layer(const InternedSet *set, Layer layer);

// ---- Names ----
//
// Every word is interned in lower case, and so are keywords, so one look-up tells all about a word.

// The keywords of rules. The modifiers, which stand before a name in a cell, come first.
typedef enum {
    KEYWORD_NONE,
    KEYWORD_UP, // to KEYWORD_ACTION, in the order of Motion
    KEYWORD_DOWN,
    KEYWORD_LEFT,
    KEYWORD_RIGHT,
    KEYWORD_ACTION,
    KEYWORD_FORWARD, // to KEYWORD_PERPENDICULAR: relative to the rule's direction
    KEYWORD_BACKWARD,
    KEYWORD_LEFTWARD,
    KEYWORD_RIGHTWARD,
    KEYWORD_PARALLEL, // to KEYWORD_MOVING: any of several motions
    KEYWORD_PERPENDICULAR,
    KEYWORD_HORIZONTAL,
    KEYWORD_VERTICAL,
    KEYWORD_ORTHOGONAL,
    KEYWORD_MOVING,
    KEYWORD_STATIONARY,
    KEYWORD_NO,
    KEYWORD_RANDOM,
    KEYWORD_RANDOMDIR,
    KEYWORD_ELLIPSIS,
    KEYWORD_LATE,
    KEYWORD_RIGID,
    KEYWORD_STARTLOOP,
    KEYWORD_ENDLOOP,
    KEYWORD_COMMAND, // any of them: Name.command says which
} Keyword;

extern const char *const KEYWORDS[KEYWORD_COMMAND];

typedef enum {
    SYMBOL_OBJECT,
    SYMBOL_PROPERTY,
    SYMBOL_AGGREGATE,
    SYMBOL_INVALID, // its definition has a mistake, which is an error only if it is used
} SymbolKind;

#define NO_LAYER UINT32_MAX

typedef struct Name Name;
typedef struct Symbol Symbol;
struct Symbol {
    SymbolKind kind;
    uint32_t id; // its index in NameTable.symbols
    Token token;
    // Its objects, each once, in the order of their last mentions. An object lists itself.
    Symbol *const *members;
    uint32_t member_count;
    uint32_t mark; // lets a pass note that it has seen the symbol; see next_mark()
    const Symbol *first_member_written;
    const Name *own_name; // an object's first name
    // These reproduce two bugs of PuzzleScript, after either of which no cell matches. It keeps
    // both copies of an object that an aggregate lists twice. And if a property has the name of an
    // object, it requires all the property's members at once.
    Symbol *repeated_member;
    bool shares_name_with_object;

    // The rest is known once objects are numbered.
    uint32_t layer; // NO_LAYER unless all its members are on one
    uint16_t number;
    bool is_used;
    InternedSet *set;
    // Null if it is usable. Otherwise this is a member that has no layer, or the symbol itself if
    // it is an aggregate whose members share a layer.
    Symbol *unusable_cause;
};

// A name that is defined twice keeps a symbol for each section where it can be used, because
// PuzzleScript prefers a different definition in each.
struct Name {
    const char *text;
    Keyword keyword;
    uint8_t command; // a PackCommand, if the keyword is KEYWORD_COMMAND
    bool is_synonym;
    uint32_t level_mark; // the mark of the last level that reported it as a bad glyph
    Token definition;    // where it is first defined
    uint32_t last_line;  // the line of its last definition
    Symbol *in_legend;   // also used in COLLISIONLAYERS
    Symbol *in_levels;
    Symbol *in_rules; // also used in SOUNDS; null if the name is not defined
    Symbol *in_win_conditions;
    Symbol *object; // the object whose first name this is, or null
};

typedef LIST(Symbol *) SymbolList;

typedef struct {
    Table table;
    LIST(Name *) list;
    SymbolList symbols;
    uint32_t last_mark;
} NameTable;

void intern_keywords(Compiler *compiler);
Name *find_name(Compiler *compiler, Token token);
Name *find_name_text(Compiler *compiler, const char *text);
// Advises "did you mean" with the closest of the defined names and `words`, if one is close.
void suggest_name(Compiler *compiler, Token token, WordList words);
// Reports a name that is not defined, offering the nearest that is, or the nearest of `others`.
void report_unknown_name(Compiler *compiler, Severity severity, Token token, WordList others);

// Copies `members`. For an object that is null, and the symbol lists itself.
Symbol *new_symbol(Compiler *compiler, SymbolKind kind, Token token, const SymbolList *members);
void define_name(Compiler *compiler, Token token, Symbol *symbol);
void define_synonym(Compiler *compiler, Token token, const Name *original);
// Marks a symbol as used, and returns whether it is usable. If it is not, an error is reported, now
// or at the end. Objects must have been numbered.
bool use_symbol(Symbol *symbol);
// Returns a value that no `mark` field holds yet.
uint32_t next_mark(Compiler *compiler);

static inline bool is_modifier(Keyword keyword) {
    return keyword >= KEYWORD_UP && keyword <= KEYWORD_RANDOMDIR;
}
