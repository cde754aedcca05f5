// Interning that counts against the compiler's limit on memory.
#pragma once

#include "src/base/table.h"
#include "src/lang/keywords.h"
#include "src/text/lexer.h"

typedef struct Compiler Compiler;

// The raw material of most keys.
typedef LIST(uint32_t) InternKey;

Interned intern(Compiler *compiler, Table *table, const void *key, size_t size);
Interned intern_key(Compiler *compiler, Table *table, const InternKey *key);

// ---- Sets of objects ----
//
// Sets of objects: worked on as bits, and interned once finished. For use after numbering.

// Only the first SetTable.word_count words are ever looked at.
typedef struct {
    uint64_t words[(MAX_OBJECTS + 63) / 64];
} ObjectBits;

typedef struct {
    uint32_t id;
    const uint64_t *words;
    ObjectSet objects;
    // Where the set stands among the contents of the last level to have it.
    uint32_t level_mark;
    uint16_t content;
} InternedSet;

typedef struct {
    Table table;
    LIST(InternedSet *) list;
    InternedSet *empty; // by far the commonest; null until first met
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
// The set's first object on the layer, or NOT_FOUND.
uint32_t set_object_on_layer(const InternedSet *set, Layer layer);

// ---- Names ----
//
// Names, and what they mean. Every word is interned in lower case, keywords too, so that one
// look-up tells all about it.

// The words of rules. Those that stand before a name in a cell come first.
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
    SYMBOL_INVALID, // its definition had a fault, which is an error only if it is used
} SymbolKind;

#define NO_LAYER UINT32_MAX

typedef struct Name Name;
typedef struct Symbol Symbol;
struct Symbol {
    SymbolKind kind;
    uint32_t id; // its place in NameTable.meanings
    Token token;
    // Distinct objects, each at the place of its last mention. An object lists itself.
    Symbol *const *members;
    uint32_t member_count;
    uint32_t mark; // for whichever pass is running; see next_mark()
    const Symbol *first_member_written;
    const Name *own_name; // of an object
    // Two of PuzzleScript's slips. It keeps the object that an aggregate has twice, and it wants
    // all the members at once of a property that has an object's name. No cell then matches.
    Symbol *repeated_member;
    bool shares_name_with_object;

    // Known once objects are numbered.
    uint32_t layer; // NO_LAYER unless all its members are on one
    uint16_t number;
    bool is_used;
    uint16_t glyph; // its place among the glyphs of the level that marked it
    InternedSet *set;
    // A member that has no layer, or itself if it is an aggregate whose members cannot meet.
    Symbol *unusable_cause;
};

// A name that is defined twice keeps a meaning for each place where it can be used, because
// PuzzleScript prefers a different definition in each.
struct Name {
    const char *text;
    Keyword keyword;
    uint8_t command; // a PackCommand, if the keyword is KEYWORD_COMMAND
    bool is_synonym;
    uint32_t level_mark; // of the last level to report it as no glyph
    Token definition;    // the first
    uint32_t last_line;  // of the last
    Symbol *in_legend;   // and in layers
    Symbol *in_levels;
    Symbol *in_rules; // and in sounds; null if the name is not defined
    Symbol *in_win_conditions;
    Symbol *object; // of which it is the first name, or null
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

// Copies the members. An object is given none, and lists itself.
Symbol *new_symbol(Compiler *compiler, SymbolKind kind, Token token, const SymbolList *members);
void define_name(Compiler *compiler, Token token, Symbol *symbol);
void define_synonym(Compiler *compiler, Token token, const Name *original);
// Whether a numbered meaning can be put to use. If not, an error is or will be reported.
bool use_symbol(Symbol *symbol);
// A value that no `mark` field holds yet.
uint32_t next_mark(Compiler *compiler);

static inline bool is_modifier(Keyword keyword) {
    return keyword >= KEYWORD_UP && keyword <= KEYWORD_RANDOMDIR;
}
