// Checks a rule as it is written, for mistakes in its shape, its ellipses and its terms, and then
// simplifies it for expansion.
#include "src/lang/rule.h"

enum {
    MAX_ELLIPSES = 2,
};

static bool check_shape(Compiler *compiler, const WrittenRule *rule) {
    const uint32_t left_count = rule->left.patterns.count;
    const uint32_t right_count = rule->right.patterns.count;
    if (left_count != right_count && (right_count || !rule->command_count)) {
        warn_at(compiler, rule->token,
                "this rule is ignored: it has %u pattern%s before '->' and %u after", left_count,
                left_count == 1 ? "" : "s", right_count);
        advise(compiler, "give both sides as many, or put only commands after '->'");
        return false;
    }
    for (uint32_t i = 0; i < right_count; i++) {
        const Span left = rule->left.patterns.items[i];
        const Span right = rule->right.patterns.items[i];
        if (left.count != right.count) {
            error_at(compiler, right.token,
                     "this pattern has %u cell%s, but the one it replaces has %u", right.count,
                     right.count == 1 ? "" : "s", left.count);
            advise(compiler, "an empty cell counts too, as in [ Player | ]");
            return false;
        }
    }
    return true;
}

// The left side decides where the ellipses are, so on the right `...` and an empty cell are alike.
static bool align_right_ellipses(Compiler *compiler, WrittenRule *rule) {
    for (uint32_t cell = 0; cell < rule->right.cells.count; cell++) {
        const bool on_left = is_ellipsis(&rule->left, cell);
        if (on_left == is_ellipsis(&rule->right, cell)) {
            continue;
        }
        const Token token = terms_of(on_left ? &rule->left : &rule->right, cell)->token;
        if (!on_left) {
            warn_at(compiler, token,
                    "this '...' empties its cell, as the left side has none there");
            rule->right.cells.items[cell].count = 0;
            continue;
        }
        const bool is_empty = !term_count(&rule->right, cell);
        report_at(compiler, is_empty ? SEVERITY_WARNING : SEVERITY_ERROR, token,
                  "'...' needs another in the same place on the right side");
        if (!is_empty) {
            return false;
        }
    }
    return true;
}

static bool check_ellipses(Compiler *compiler, const WrittenRule *rule, Span pattern) {
    uint32_t count = 0;
    for (uint32_t cell = pattern.first; cell < pattern.first + pattern.count; cell++) {
        if (!is_ellipsis(&rule->left, cell)) {
            continue;
        }
        const Token token = terms_of(&rule->left, cell)->token;
        if (cell == pattern.first || cell == pattern.first + pattern.count - 1) {
            return fail_at(compiler, token, "a pattern cannot start or end with '...'");
        }
        if (++count > MAX_ELLIPSES) {
            return fail_at(compiler, token, "a pattern can have '...' twice at most");
        }
        if (is_ellipsis(&rule->left, cell - 1)) {
            warn_at(compiler, token, "two '...' in a row are taken as one");
        }
    }
    return true;
}

static bool check_term(Compiler *compiler, const Term *term, uint32_t cell_size, bool on_left) {
    if (term->modifier == KEYWORD_ELLIPSIS && cell_size > 1) {
        error_at(compiler, term->token, "'...' needs a cell to itself");
        advise(compiler, "write it as in [ Eye | ... | Player ]");
    } else if (term->modifier == KEYWORD_RANDOM && on_left) {
        error_at(compiler, term->token, "'random' chooses what to create, so it cannot be matched");
        advise(compiler, "to apply the rule at one random place, put 'random' before the brackets");
    } else if (term->modifier == KEYWORD_NO && term->symbol->kind == SYMBOL_AGGREGATE) {
        error_at(compiler, term->token, "'no' cannot apply to a name defined with 'and'");
        advise(compiler, "write a rule for each object that may be missing");
    } else {
        return true;
    }
    return false;
}

static void check_repeats(Compiler *compiler, WrittenRule *rule, const Term *terms, uint32_t last) {
    const Term *term = &terms[last];
    for (uint32_t i = 0; i < last; i++) {
        if (terms[i].name == term->name &&
            (terms[i].modifier != KEYWORD_NO || term->modifier != KEYWORD_NO)) {
            warn_at(compiler, term->token, "this cell already has '%s'",
                    excerpt(term->name->definition).text);
            rule->has_warning = true;
            return;
        }
    }
}

static bool check_terms(Compiler *compiler, WrittenRule *rule, const RuleSide *side) {
    for (uint32_t cell = 0; cell < side->cells.count; cell++) {
        const uint32_t count = term_count(side, cell);
        charge_budget(&compiler->lexer, count * (count + compiler->sets.word_count) / 2 + 1);
        for (uint32_t i = 0; i < count; i++) {
            if (!check_term(compiler, &terms_of(side, cell)[i], count, side == &rule->left)) {
                return false;
            }
            check_repeats(compiler, rule, terms_of(side, cell), i);
        }
    }
    return !compiler->lexer.halted;
}

bool check_rule(Compiler *compiler, WrittenRule *rule) {
    if (!check_shape(compiler, rule) || !check_terms(compiler, rule, &rule->left) ||
        !check_terms(compiler, rule, &rule->right) || !align_right_ellipses(compiler, rule)) {
        return false;
    }
    for (uint32_t i = 0; i < rule->left.patterns.count && rule->has_ellipsis; i++) {
        if (!check_ellipses(compiler, rule, rule->left.patterns.items[i])) {
            return false;
        }
    }
    if (rule->late && rule->rigid) {
        warn_at(compiler, rule->token, "'rigid' is ignored in a late rule, when nothing is moving");
        rule->rigid = false;
    }
    return true;
}

// ---- Simplifying ----
//
// Aggregates are replaced by their objects, so that cells hold only objects and properties.
// Redundant `no` terms are dropped exactly where PuzzleScript drops them, because that decides
// which variants count as duplicates.

static bool has_relative_motion(const RuleSide *side) {
    for (uint32_t cell = 0; cell < side->cells.count; cell++) {
        for (uint32_t i = 0; i < term_count(side, cell); i++) {
            const Keyword modifier = terms_of(side, cell)[i].modifier;
            if (modifier >= KEYWORD_FORWARD && modifier <= KEYWORD_PERPENDICULAR) {
                return true;
            }
        }
    }
    return false;
}

static bool has_exclusion(const RuleSide *side, uint32_t cell, const Name *name) {
    for (uint32_t i = 0; i < term_count(side, cell); i++) {
        const Term *term = &terms_of(side, cell)[i];
        if (term->modifier == KEYWORD_NO && (!name || term->name == name)) {
            return true;
        }
    }
    return false;
}

// PuzzleScript does not treat an object's synonym as an object here.
static bool is_plain_object(const Term *term) {
    return term->symbol->kind == SYMBOL_OBJECT && !term->name->is_synonym;
}

static void check_contradiction(Compiler *compiler, const WrittenRule *rule, uint32_t cell) {
    const Term *terms = terms_of(&rule->right, cell);
    const uint32_t count = term_count(&rule->right, cell);
    for (uint32_t i = 0; i < count && !rule->has_warning; i++) {
        for (uint32_t j = 0; j < count && terms[i].modifier == KEYWORD_NO; j++) {
            if (terms[j].modifier != KEYWORD_NO && is_plain_object(&terms[j]) &&
                set_has(terms[i].symbol->set, terms[j].symbol->number)) {
                warn_at(compiler, terms[i].token,
                        "'%s' does not remove '%s', which this cell also has",
                        excerpt(terms[i].token).text, excerpt(terms[j].symbol->token).text);
                return;
            }
        }
    }
}

// Drops `no X` on the right if the left side has it too. PuzzleScript fails to examine the term
// after each one that it drops, and so does this.
static void trim_right(WrittenRule *rule, uint32_t cell) {
    Term *terms = terms_of(&rule->right, cell);
    Span *span = &rule->right.cells.items[cell];
    uint32_t kept = 0;
    bool dropped = false;
    for (uint32_t i = 0; i < span->count; i++) {
        dropped = !dropped && terms[i].modifier == KEYWORD_NO &&
                  has_exclusion(&rule->left, cell, terms[i].name);
        if (!dropped) {
            terms[kept++] = terms[i];
        }
    }
    span->count = kept;
}

static void add_occupied_layers(Compiler *compiler, const Symbol *symbol, ObjectBits *occupied) {
    const uint32_t count = symbol->kind == SYMBOL_AGGREGATE ? symbol->member_count : 1;
    for (uint32_t i = 0; i < count; i++) {
        bits_add_layer(occupied, compiler->game->layers[symbol->members[i]->layer]);
    }
    charge_budget(&compiler->lexer, count);
}

// Drops `no Wall` if the cell must hold something else on the wall's layer.
static void trim_left(Compiler *compiler, RuleSide *left, uint32_t cell) {
    const SetTable *sets = &compiler->sets;
    Term *terms = terms_of(left, cell);
    Span *span = &left->cells.items[cell];
    ObjectBits wanted;
    ObjectBits occupied;
    bits_clear(sets, &wanted);
    bits_clear(sets, &occupied);
    for (uint32_t i = 0; i < span->count; i++) {
        const Symbol *symbol = terms[i].symbol;
        const bool fills_layers =
            symbol->kind == SYMBOL_PROPERTY
                ? symbol->layer != NO_LAYER
                : symbol->kind == SYMBOL_AGGREGATE || is_plain_object(&terms[i]);
        if (terms[i].modifier != KEYWORD_NO && fills_layers) {
            bits_add_set(&wanted, symbol->set, sets);
            add_occupied_layers(compiler, symbol, &occupied);
        }
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < span->count; i++) {
        const InternedSet *set = terms[i].symbol->set;
        if (terms[i].modifier != KEYWORD_NO || set_intersects(set, &wanted, sets) ||
            !set_is_subset(set, &occupied, sets)) {
            terms[kept++] = terms[i];
        }
    }
    span->count = kept;
}

// Returns one symbol for a run of `no` terms. Runs that list the same objects in the same order get
// the same symbol.
static Symbol *join_exclusions(Compiler *compiler, RuleContext *context, const Term *terms,
                               uint32_t count) {
    SymbolList *members = &context->members;
    members->count = 0;
    for (uint32_t i = 0; i < count && (i == 0 || !compiler->lexer.halted); i++) {
        const Symbol *symbol = terms[i].symbol;
        for (uint32_t j = 0; j < symbol->member_count; j++) {
            LIST_PUSH(compiler->arena, members, symbol->members[j]);
        }
        charge_budget(&compiler->lexer, symbol->member_count * (count > 1 ? 16 : 2));
    }
    if (members->count == 1) {
        return members->items[0];
    }
    const Interned interned = intern(compiler, &context->exclusion_table, members->items,
                                     members->count * sizeof(Symbol *));
    if (interned.is_new) {
        Symbol *joined = new_symbol(compiler, SYMBOL_PROPERTY, terms->token, members);
        resolve_symbol(compiler, joined);
        LIST_PUSH(compiler->arena, &context->exclusions, joined);
    }
    return context->exclusions.items[interned.number];
}

// An aggregate's first object takes its place, and the others go to the end of the cell.
static void flatten_cell(Compiler *compiler, RuleContext *context, const Term *terms,
                         uint32_t count) {
    RuleSide *flat = &context->scratch_side;
    for (uint32_t i = 0, next = 1; i < count; i = next++) {
        Term term = terms[i];
        if (term.modifier == KEYWORD_NO) {
            while (next < count && terms[next].modifier == KEYWORD_NO) {
                next++;
            }
            term.symbol = join_exclusions(compiler, context, terms + i, next - i);
        } else if (term.symbol && term.symbol->kind == SYMBOL_AGGREGATE) {
            term.symbol = term.symbol->members[0];
        }
        LIST_PUSH(compiler->arena, &flat->terms, term);
    }
    for (uint32_t i = 0; i < count && !compiler->lexer.halted; i++) {
        const Symbol *symbol = terms[i].symbol;
        if (!symbol || symbol->kind != SYMBOL_AGGREGATE) {
            continue;
        }
        for (uint32_t j = 1; j < symbol->member_count + (symbol->repeated_member != NULL); j++) {
            Term term = terms[i];
            term.symbol = j < symbol->member_count ? symbol->members[j] : symbol->repeated_member;
            LIST_PUSH(compiler->arena, &flat->terms, term);
            charge_budget(&compiler->lexer, 4 * sizeof term);
        }
    }
}

static void flatten_side(Compiler *compiler, RuleContext *context, RuleSide *side) {
    RuleSide *flat = &context->scratch_side;
    flat->terms.count = 0;
    for (uint32_t cell = 0; cell < side->cells.count; cell++) {
        Span *span = &side->cells.items[cell];
        const uint32_t first = flat->terms.count;
        if (span->count) {
            flatten_cell(compiler, context, terms_of(side, cell), span->count);
        }
        span->first = first;
        span->count = flat->terms.count - first;
        charge_budget(&compiler->lexer, (uint64_t)span->count * span->count);
    }
    const RuleSide written = *side;
    side->terms = flat->terms;
    flat->terms = written.terms;
}

bool simplify_rule(Compiler *compiler, RuleContext *context, WrittenRule *rule) {
    // A rule whose patterns are single cells with no relative motion is the same in every
    // direction.
    if (rule->left.cells.count == rule->left.patterns.count && !has_relative_motion(&rule->left) &&
        !has_relative_motion(&rule->right)) {
        rule->directions[0] = rule->first_direction;
        rule->direction_count = 1;
    }
    for (uint32_t cell = 0; cell < rule->left.cells.count; cell++) {
        if (has_exclusion(&rule->right, cell, NULL)) {
            check_contradiction(compiler, rule, cell);
            trim_right(rule, cell);
        }
        if (has_exclusion(&rule->left, cell, NULL)) {
            trim_left(compiler, &rule->left, cell);
        }
    }
    flatten_side(compiler, context, &rule->left);
    flatten_side(compiler, context, &rule->right);
    return !compiler->lexer.halted;
}
