// Interns names and sets of objects, and decides what a name means when it is defined twice.
#include <string.h>

#include "src/lang/compiler.h"

enum {
    // The bytes of a table entry and its slots, counting the arrays that they outgrew.
    ENTRY_COST = 64,
    SHORT_NAME_BYTES = 128,
    MAX_NAMES_SUGGESTED = 5000,
};

Interned intern(Compiler *compiler, Table *table, const void *key, size_t size) {
    const Interned interned = table_intern(compiler->arena, table, key, size);
    if (interned.is_new) {
        charge_budget(&compiler->lexer, size + ENTRY_COST);
    }
    return interned;
}

Interned intern_key(Compiler *compiler, Table *table, const InternKey *key) {
    return intern(compiler, table, key->items, key->count * sizeof *key->items);
}

// ---- Sets of objects ----

void bits_clear(const SetTable *sets, ObjectBits *bits) {
    memset(bits->words, 0, sets->word_count * sizeof(uint64_t));
}

void bits_add(ObjectBits *bits, uint32_t object) {
    bits->words[object / 64] |= (uint64_t)1 << object % 64;
}

void bits_add_set(ObjectBits *bits, const InternedSet *set, const SetTable *sets) {
    for (uint32_t i = 0; i < sets->word_count; i++) {
        bits->words[i] |= set->words[i];
    }
}

// Returns the layer's bits in one word, which is from layer.first_object / 64 up to end_word().
static uint64_t layer_word(Layer layer, uint32_t word) {
    const uint32_t end = (uint32_t)layer.first_object + layer.object_count;
    const uint64_t from_first =
        word == layer.first_object / 64U ? UINT64_MAX << layer.first_object % 64 : UINT64_MAX;
    return word == end / 64 ? from_first & ~(UINT64_MAX << end % 64) : from_first;
}

static uint32_t end_word(Layer layer) {
    return ((uint32_t)layer.first_object + layer.object_count + 63) / 64;
}

void bits_add_layer(ObjectBits *bits, Layer layer) {
    for (uint32_t i = layer.first_object / 64U; i < end_word(layer); i++) {
        bits->words[i] |= layer_word(layer, i);
    }
}

static ObjectSet list_objects(Compiler *compiler, const ObjectBits *bits) {
    uint16_t objects[MAX_OBJECTS];
    uint32_t count = 0;
    for (uint32_t i = 0; i < compiler->sets.word_count; i++) {
        for (uint64_t word = bits->words[i]; word; word &= word - 1) {
            objects[count++] = (uint16_t)(i * 64 + (uint32_t)__builtin_ctzll(word));
        }
    }
    charge_budget(&compiler->lexer, count * sizeof *objects + sizeof(InternedSet));
    return (ObjectSet){arena_copy(compiler->arena, objects, count * sizeof *objects), count};
}

static bool is_empty(const SetTable *sets, const ObjectBits *bits) {
    uint64_t any = 0;
    for (uint32_t i = 0; i < sets->word_count; i++) {
        any |= bits->words[i];
    }
    return !any;
}

InternedSet *intern_set(Compiler *compiler, const ObjectBits *bits) {
    SetTable *sets = &compiler->sets;
    if (sets->empty && is_empty(sets, bits)) {
        return sets->empty;
    }
    const Interned interned =
        intern(compiler, &sets->table, bits->words, sets->word_count * sizeof(uint64_t));
    if (interned.is_new) {
        InternedSet *set = ARENA_NEW(compiler->arena, InternedSet, 1);
        set->id = interned.number;
        set->words = table_key(&sets->table, interned.number);
        set->objects = list_objects(compiler, bits);
        LIST_PUSH(compiler->arena, &sets->list, set);
        sets->empty = set->objects.count ? sets->empty : set;
    }
    return sets->list.items[interned.number];
}

bool set_has(const InternedSet *set, uint32_t object) {
    return set->words[object / 64] >> object % 64 & 1;
}

bool set_intersects(const InternedSet *set, const ObjectBits *bits, const SetTable *sets) {
    uint64_t common = 0;
    for (uint32_t i = 0; i < sets->word_count; i++) {
        common |= set->words[i] & bits->words[i];
    }
    return common;
}

bool set_is_subset(const InternedSet *set, const ObjectBits *bits, const SetTable *sets) {
    uint64_t outside = 0;
    for (uint32_t i = 0; i < sets->word_count; i++) {
        outside |= set->words[i] & ~bits->words[i];
    }
    return !outside;
}

uint32_t set_object_on_layer(const InternedSet *set, Layer layer) {
    for (uint32_t i = layer.first_object / 64U; i < end_word(layer); i++) {
        const uint64_t word = set->words[i] & layer_word(layer, i);
        if (word) {
            return i * 64 + (uint32_t)__builtin_ctzll(word);
        }
    }
    return NOT_FOUND;
}

// ---- Names ----

// clang-format off
const char *const KEYWORDS[KEYWORD_COMMAND] = {
    "", "up", "down", "left", "right", "action", ">", "<", "^", "v",
    "parallel", "perpendicular", "horizontal", "vertical", "orthogonal", "moving",
    "stationary", "no", "random", "randomdir", "...", "late", "rigid", "startloop", "endloop",
};
// clang-format on

void intern_keywords(Compiler *compiler) {
    for (uint32_t keyword = KEYWORD_UP; keyword < KEYWORD_COMMAND; keyword++) {
        find_name_text(compiler, KEYWORDS[keyword])->keyword = (Keyword)keyword;
    }
    for (uint32_t command = 0; command < PACK_COMMAND_COUNT; command++) {
        Name *name = find_name_text(compiler, RULE_COMMANDS[command].name);
        name->keyword = KEYWORD_COMMAND;
        name->command = (uint8_t)command;
    }
}

Name *find_name(Compiler *compiler, Token token) {
    NameTable *names = &compiler->names;
    char short_name[SHORT_NAME_BYTES * 2];
    char *lowered =
        token.size <= SHORT_NAME_BYTES ? short_name : arena_alloc(compiler->arena, token.size * 2);
    const uint32_t size = lower_case(token.text, token.size, lowered);
    const Interned interned = intern(compiler, &names->table, lowered, size);
    if (interned.is_new) {
        Name *name = ARENA_NEW(compiler->arena, Name, 1);
        name->text = table_key(&names->table, interned.number);
        LIST_PUSH(compiler->arena, &names->list, name);
        charge_budget(&compiler->lexer, sizeof(Name));
    }
    return names->list.items[interned.number];
}

Name *find_name_text(Compiler *compiler, const char *text) {
    return find_name(compiler, token_of(text));
}

void suggest_name(Compiler *compiler, Token token, WordList words) {
    Token definitions[MAX_NAMES_SUGGESTED];
    uint32_t count = 0;
    const uint32_t limit = compiler->lexer.last_diagnostic ? MAX_NAMES_SUGGESTED : 0;
    for (uint32_t i = 0; i < compiler->names.list.count && i < limit; i++) {
        if (compiler->names.list.items[i]->in_rules) {
            definitions[count++] = compiler->names.list.items[i]->definition;
        }
    }
    suggest_closest(&compiler->lexer, token, definitions, count, words);
}

void report_unknown_name(Compiler *compiler, Severity severity, Token token, WordList others) {
    report_at(compiler, severity, token, "nothing is named '%s'", excerpt(token).text);
    suggest_name(compiler, token, others);
    advise(compiler, "define it in OBJECTS or in the LEGEND");
}

Symbol *new_symbol(Compiler *compiler, SymbolKind kind, Token token, const SymbolList *members) {
    SymbolList *symbols = &compiler->names.symbols;
    Symbol *symbol = ARENA_NEW(compiler->arena, Symbol, 1);
    *symbol = (Symbol){.kind = kind, .id = symbols->count, .token = token, .layer = NO_LAYER};
    if (kind != SYMBOL_INVALID) {
        symbol->member_count = members ? members->count : 1;
        symbol->members = arena_copy(compiler->arena, members ? members->items : &symbol,
                                     symbol->member_count * sizeof(Symbol *));
        symbol->first_member_written = symbol->members[0];
    }
    LIST_PUSH(compiler->arena, symbols, symbol);
    charge_budget(&compiler->lexer, sizeof(Symbol) + (symbol->member_count + 4) * sizeof(Symbol *));
    return symbol;
}

// Of two definitions, rules use the one of higher rank, or the later if the ranks are equal.
static uint32_t rank_in_rules(const Symbol *symbol, bool is_synonym) {
    if (symbol->kind == SYMBOL_OBJECT) {
        return is_synonym ? 2 : 0;
    }
    return symbol->kind == SYMBOL_PROPERTY ? 1 : 3;
}

// The legend and levels prefer an object to an aggregate, and an aggregate to a property. Of two
// definitions of the same kind they use the earlier.
static Symbol *prefer_simpler(Symbol *earlier, Symbol *later) {
    static const uint8_t RANKS[] = {
        [SYMBOL_OBJECT] = 2, [SYMBOL_AGGREGATE] = 1, [SYMBOL_PROPERTY] = 0, [SYMBOL_INVALID] = 3};
    return earlier && RANKS[earlier->kind] >= RANKS[later->kind] ? earlier : later;
}

static void add_definition(Compiler *compiler, Token token, Name symbols) {
    Name *name = find_name(compiler, token);
    if (name->in_rules) {
        warn_at(compiler, token, "'%s' is already defined, on line %u", excerpt(token).text,
                name->definition.line);
        advise(compiler,
               "rename or remove one of them: levels and rules may each take a different one");
    } else {
        // One-letter keywords such as 'v' are common, and harmless, as the glyphs of levels.
        if (is_modifier(name->keyword) && token.size > 1) {
            warn_at(compiler, token, "'%s' is a keyword, so rules cannot use it as a name",
                    excerpt(token).text);
        }
        name->definition = token;
    }
    if (!symbols.is_synonym && symbols.in_rules->kind == SYMBOL_OBJECT) {
        name->in_legend = name->in_levels = NULL;
        name->object = symbols.in_rules;
        name->object->own_name = name;
    }
    name->last_line = token.line;
    if (!name->in_win_conditions || symbols.in_rules->kind != SYMBOL_AGGREGATE ||
        name->in_win_conditions->kind == SYMBOL_AGGREGATE) {
        name->in_win_conditions = symbols.in_rules;
    }
    symbols.in_rules->shares_name_with_object |=
        name->object && symbols.in_rules->kind == SYMBOL_PROPERTY;
    name->in_legend = prefer_simpler(name->in_legend, symbols.in_legend);
    name->in_levels = prefer_simpler(name->in_levels, symbols.in_levels);
    if (!name->in_rules || rank_in_rules(symbols.in_rules, symbols.is_synonym) >=
                               rank_in_rules(name->in_rules, name->is_synonym)) {
        name->in_rules = symbols.in_rules;
        name->is_synonym = symbols.is_synonym;
    }
}

void define_name(Compiler *compiler, Token token, Symbol *symbol) {
    add_definition(compiler, token,
                   (Name){.in_legend = symbol, .in_levels = symbol, .in_rules = symbol});
}

void define_synonym(Compiler *compiler, Token token, const Name *original) {
    Name symbols = *original;
    symbols.is_synonym = true;
    // In a rule, two names for one property match independently, so each needs its own symbol. If
    // the original is both a property and a synonym of an object, the property is taken.
    const Symbol *latest = original->in_win_conditions;
    const Symbol *property =
        latest && original->in_rules->kind == SYMBOL_OBJECT ? latest : original->in_rules;
    if (property->kind == SYMBOL_PROPERTY) {
        const SymbolList members = {(Symbol **)property->members, property->member_count, 0};
        symbols.in_rules = new_symbol(compiler, SYMBOL_PROPERTY, token, &members);
        symbols.in_rules->first_member_written = property->first_member_written;
    }
    add_definition(compiler, token, symbols);
}

bool use_symbol(Symbol *symbol) {
    symbol->is_used = true;
    if (symbol->unusable_cause) {
        symbol->unusable_cause->is_used = true;
    }
    return symbol->kind != SYMBOL_INVALID && !symbol->unusable_cause;
}

uint32_t next_mark(Compiler *compiler) {
    return ++compiler->names.last_mark;
}
