// Expands a rule into variants. For each of its directions, the rule is first bound, which finds
// the choices that its ambiguous terms leave open. Then every combination of them is tried.
#include "src/lang/rule.h"

// ---- Binding ----
//
// A motion such as `moving` is always a choice. A property is a choice if its objects are on
// several layers, or if the right side moves it to another cell; otherwise one test of its layer is
// enough. The order of the choices gives PuzzleScript's order of variants: motions from the last
// cell to the first, and then properties from the first cell to the last.

typedef struct {
    Compiler *compiler;
    const WrittenRule *rule;
    BoundRule *bound;
    Motion direction;    // as written, before any mirroring
    uint32_t moved_mark; // marks the properties that the right side moves to another cell
} ChoiceFinder;

static const Keyword MOTIONS[] = {KEYWORD_UP, KEYWORD_DOWN, KEYWORD_LEFT, KEYWORD_RIGHT,
                                  KEYWORD_ACTION};

// For each direction, what `>`, `<`, `^` and `v` mean.
static const Keyword RELATIVE_MOTIONS[DIRECTION_COUNT][4] = {
    [MOTION_UP] = {KEYWORD_UP, KEYWORD_DOWN, KEYWORD_LEFT, KEYWORD_RIGHT},
    [MOTION_DOWN] = {KEYWORD_DOWN, KEYWORD_UP, KEYWORD_RIGHT, KEYWORD_LEFT},
    [MOTION_LEFT] = {KEYWORD_LEFT, KEYWORD_RIGHT, KEYWORD_DOWN, KEYWORD_UP},
    [MOTION_RIGHT] = {KEYWORD_RIGHT, KEYWORD_LEFT, KEYWORD_UP, KEYWORD_DOWN},
};

static bool has_ambiguous_motion(const Term *term) {
    return term->modifier >= KEYWORD_PARALLEL && term->modifier <= KEYWORD_MOVING;
}

static bool has_ambiguous_object(const Term *term) {
    return term->symbol && term->symbol->kind == SYMBOL_PROPERTY && term->modifier != KEYWORD_NO &&
           term->modifier != KEYWORD_RANDOM;
}

// A rule that runs up or left is mirrored to run down or right, unless it has an ellipsis.
static void lay_out_cells(const ChoiceFinder *finder) {
    const WrittenRule *rule = finder->rule;
    BoundRule *bound = finder->bound;
    const Motion direction = finder->direction;
    const bool mirrored =
        !rule->has_ellipsis && (direction == MOTION_UP || direction == MOTION_LEFT);
    bound->direction = mirrored ? (Motion)(direction + 1) : direction;
    for (uint32_t i = 0; i < rule->left.patterns.count; i++) {
        const Span pattern = rule->left.patterns.items[i];
        for (uint32_t j = 0; j < pattern.count; j++) {
            const uint32_t written = pattern.first + (mirrored ? pattern.count - 1 - j : j);
            const BoundCell cell = {.written = written,
                                    .is_ellipsis = is_ellipsis(&rule->left, written)};
            LIST_PUSH(finder->compiler->arena, &bound->cells, cell);
        }
    }
}

typedef enum {
    SAME_CELL = 1,
    SAME_SYMBOL = 2,
    SAME_MODIFIER = 4, // search the choices of motion; without this, those of object
} MatchCriteria;

// Returns the one choice that matches the term by the criteria, or NO_CHOICE if none or several do.
static uint8_t find_choice(const BoundRule *bound, const Term *term, uint32_t cell,
                           uint32_t criteria) {
    uint8_t found = NO_CHOICE;
    for (uint32_t i = 0; i < bound->choice_count; i++) {
        const Choice *choice = &bound->choices[i];
        const bool is_of_kind = criteria & SAME_MODIFIER
                                    ? choice->motions && choice->term->modifier == term->modifier
                                    : !choice->motions;
        if (is_of_kind && (!(criteria & SAME_CELL) || choice->cell == cell) &&
            (!(criteria & SAME_SYMBOL) || choice->term->symbol == term->symbol)) {
            if (found != NO_CHOICE) {
                return NO_CHOICE;
            }
            found = (uint8_t)i;
        }
    }
    return found;
}

static void add_choice(BoundRule *bound, Choice choice) {
    const uint32_t criteria = SAME_CELL | SAME_SYMBOL | (choice.motions ? SAME_MODIFIER : 0);
    if (find_choice(bound, choice.term, choice.cell, criteria) != NO_CHOICE) {
        return;
    }
    if (bound->choice_count == MAX_CHOICES) {
        bound->has_too_many_choices = true;
    } else {
        bound->choices[bound->choice_count++] = choice;
    }
}

static Choice motion_choice(const Term *term, uint32_t cell, Motion direction) {
    const Keyword modifier = term->modifier;
    if (modifier == KEYWORD_MOVING || modifier == KEYWORD_ORTHOGONAL) {
        return (Choice){term, cell, MOTIONS, modifier == KEYWORD_MOVING ? 5 : 4, 0};
    }
    const Keyword across = direction >= MOTION_LEFT ? KEYWORD_PARALLEL : KEYWORD_PERPENDICULAR;
    const bool is_horizontal = modifier == KEYWORD_HORIZONTAL || modifier == across;
    return (Choice){term, cell, MOTIONS + (is_horizontal ? MOTION_LEFT : MOTION_UP), 2, 0};
}

static void add_motion_choices(const ChoiceFinder *finder) {
    const RuleSide *left = &finder->rule->left;
    for (uint32_t i = finder->bound->cells.count; i-- > 0;) {
        const uint32_t cell = finder->bound->cells.items[i].written;
        for (uint32_t j = 0; j < term_count(left, cell); j++) {
            const Term *term = &terms_of(left, cell)[j];
            if (has_ambiguous_motion(term)) {
                add_choice(finder->bound, motion_choice(term, cell, finder->direction));
            }
        }
    }
}

static bool has_property(const RuleSide *side, uint32_t cell, const Symbol *property) {
    for (uint32_t i = 0; i < term_count(side, cell); i++) {
        const Term *term = &terms_of(side, cell)[i];
        if (term->symbol == property && has_ambiguous_object(term)) {
            return true;
        }
    }
    return false;
}

static void mark_moved_properties(const ChoiceFinder *finder) {
    const WrittenRule *rule = finder->rule;
    for (uint32_t cell = 0; cell < rule->right.cells.count; cell++) {
        for (uint32_t i = 0; i < term_count(&rule->right, cell); i++) {
            const Term *term = &terms_of(&rule->right, cell)[i];
            if (has_ambiguous_object(term) && !has_property(&rule->left, cell, term->symbol)) {
                term->symbol->mark = finder->moved_mark;
            }
        }
    }
}

static bool needs_object_choice(const ChoiceFinder *finder, const Term *term) {
    return has_ambiguous_object(term) &&
           (term->symbol->layer == NO_LAYER || term->symbol->mark == finder->moved_mark);
}

static void add_object_choices(const ChoiceFinder *finder) {
    const RuleSide *left = &finder->rule->left;
    for (uint32_t i = 0; i < finder->bound->cells.count; i++) {
        const uint32_t cell = finder->bound->cells.items[i].written;
        for (uint32_t j = 0; j < term_count(left, cell); j++) {
            const Term *term = &terms_of(left, cell)[j];
            if (needs_object_choice(finder, term)) {
                add_choice(finder->bound,
                           (Choice){term, cell, NULL, term->symbol->member_count, 0});
            }
        }
    }
}

// Returns the choice that decides a term. A matching term in the same cell on the left comes first,
// and otherwise there must be exactly one on the whole left side.
static uint8_t find_binding(const ChoiceFinder *finder, const Term *term, uint32_t cell,
                            bool is_motion) {
    static const uint32_t CRITERIA[] = {SAME_CELL | SAME_SYMBOL, SAME_SYMBOL, 0};
    for (uint32_t i = 0; i < (is_motion ? 3U : 2U); i++) {
        const uint8_t choice =
            find_choice(finder->bound, term, cell, CRITERIA[i] | (is_motion ? SAME_MODIFIER : 0));
        if (choice != NO_CHOICE) {
            return choice;
        }
    }
    Compiler *compiler = finder->compiler;
    if (is_motion) {
        error_at(compiler, term->token, "the left side does not tell which way '%s' is here",
                 KEYWORDS[term->modifier]);
    } else {
        error_at(compiler, term->token, "the left side does not tell which object '%s' is here",
                 excerpt(term->symbol->token).text);
    }
    advise(compiler, "it has to be in the same cell on the left, or on the left exactly once");
    return NO_CHOICE;
}

static bool bind_term(const ChoiceFinder *finder, BoundCell *cell, const Term *term) {
    BoundTerm bound_term = {term->symbol, term->modifier, NO_CHOICE, NO_CHOICE};
    if (term->modifier >= KEYWORD_FORWARD && term->modifier <= KEYWORD_RIGHTWARD) {
        bound_term.modifier = RELATIVE_MOTIONS[finder->direction][term->modifier - KEYWORD_FORWARD];
    }
    if (has_ambiguous_motion(term)) {
        bound_term.motion_choice = find_binding(finder, term, cell->written, true);
        if (bound_term.motion_choice == NO_CHOICE) {
            return false;
        }
        cell->choices |= (uint64_t)1 << bound_term.motion_choice;
    }
    if (needs_object_choice(finder, term)) {
        bound_term.object_choice = find_binding(finder, term, cell->written, false);
        if (bound_term.object_choice == NO_CHOICE) {
            return false;
        }
        cell->choices |= (uint64_t)1 << bound_term.object_choice;
    }
    LIST_PUSH(finder->compiler->arena, &finder->bound->bound_terms, bound_term);
    return true;
}

static bool bind_side(const ChoiceFinder *finder, BoundCell *cell, const RuleSide *side) {
    for (uint32_t i = 0; i < term_count(side, cell->written); i++) {
        if (!bind_term(finder, cell, &terms_of(side, cell->written)[i])) {
            return false;
        }
    }
    return true;
}

static bool bind_rule(Compiler *compiler, const WrittenRule *rule, Motion direction,
                      BoundRule *bound) {
    const ChoiceFinder finder = {compiler, rule, bound, direction, next_mark(compiler)};
    bound->cells.count = bound->bound_terms.count = bound->choice_count = 0;
    bound->has_too_many_choices = false;
    lay_out_cells(&finder);
    add_motion_choices(&finder);
    mark_moved_properties(&finder);
    add_object_choices(&finder);
    for (uint32_t i = 0; i < bound->cells.count && !bound->has_too_many_choices; i++) {
        BoundCell *cell = &bound->cells.items[i];
        if (cell->is_ellipsis) {
            continue;
        }
        cell->first_bound_term = bound->bound_terms.count;
        cell->left_count = term_count(&rule->left, cell->written);
        cell->right_count = term_count(&rule->right, cell->written);
        if (!bind_side(&finder, cell, &rule->left) || !bind_side(&finder, cell, &rule->right)) {
            return false;
        }
    }
    return true;
}

// ---- Enumerating variants ----
//
// This counts through the choices as an odometer does, and rebuilds only the cells that depend on a
// choice that has changed. Of duplicate variants PuzzleScript keeps the last. So this counts
// backwards, keeps the first that it meets, and reverses the result.

enum {
    // Duplicates and impossible variants are tried but not kept.
    MAX_VARIANTS_TRIED = 4 * MAX_RULES,
    // A variant's key is its line, its direction and then the index of each concrete cell.
    VARIANT_KEY_HEADER = 2,
};

typedef struct {
    Compiler *compiler;
    RuleContext *context;
    const WrittenRule *rule;
    RuleList *rules;
    Place place;
    const RuleCommand *commands;
    bool may_repeat;
    bool has_error;
    bool has_warning;
    // The conflict that made the last impossible variant so.
    ConcreteCell last_conflict;
    Token last_conflict_token;
} Expander;

static bool touches_layer(const Compiler *compiler, const TermCode *terms, uint32_t count,
                          uint32_t layer) {
    for (uint32_t i = 0; i < count; i++) {
        const Symbol *symbol = term_code_symbol(compiler, terms[i]);
        if (symbol->layer == layer ||
            (symbol->layer == NO_LAYER &&
             set_object_on_layer(symbol->set, compiler->game->layers[layer]) != NOT_FOUND)) {
            return true;
        }
    }
    return false;
}

static uint32_t make_concrete_cell(const Expander *expander, const BoundCell *cell) {
    Compiler *compiler = expander->compiler;
    const BoundRule *bound = &expander->context->bound;
    InternKey *key = &expander->context->key;
    key->count = 0;
    LIST_PUSH(compiler->arena, key, cell->left_count);
    LIST_PUSH(compiler->arena, key, expander->rule->right.cells.count != 0);
    for (uint32_t i = 0; i < cell->left_count + cell->right_count; i++) {
        BoundTerm bound_term = bound->bound_terms.items[cell->first_bound_term + i];
        if (bound_term.motion_choice != NO_CHOICE) {
            const Choice *choice = &bound->choices[bound_term.motion_choice];
            bound_term.modifier = choice->motions[choice->chosen];
        }
        if (bound_term.object_choice != NO_CHOICE) {
            bound_term.symbol =
                bound_term.symbol->members[bound->choices[bound_term.object_choice].chosen];
        }
        // An object made on a layer that the left side does not mention starts at rest.
        if (i >= cell->left_count && !bound_term.modifier && !expander->rule->late &&
            bound_term.symbol->kind == SYMBOL_OBJECT &&
            !touches_layer(compiler, key->items + CELL_KEY_HEADER, cell->left_count,
                           bound_term.symbol->layer)) {
            bound_term.modifier = KEYWORD_STATIONARY;
        }
        LIST_PUSH(compiler->arena, key, make_term_code(bound_term.modifier, bound_term.symbol));
    }
    charge_budget(&compiler->lexer, key->count * (2 + cell->left_count / 4));
    return intern_concrete_cell(compiler, expander->context);
}

static const ConcreteCell *concrete_cell_at(const Expander *expander, uint32_t cell) {
    const uint32_t index = expander->context->variant.items[VARIANT_KEY_HEADER + cell];
    return index == ELLIPSIS ? NULL : &expander->context->concrete_cells.items[index];
}

static Token cell_token(const Expander *expander, const RuleSide *side, uint32_t cell) {
    return side->cells.items[expander->context->bound.cells.items[cell].written].token;
}

static void report_right_side(Expander *expander, uint32_t cell, bool is_kept) {
    Compiler *compiler = expander->compiler;
    const ConcreteCell *concrete = concrete_cell_at(expander, cell);
    const bool is_error = is_kept && concrete->conflict == CONFLICT_RIGHT_SAME_LAYER;
    if (!is_error && expander->has_warning) {
        return;
    }
    expander->has_warning = true;
    expander->has_error |= is_error;
    const Severity severity = is_error ? SEVERITY_ERROR : SEVERITY_WARNING;
    const Token token = cell_token(expander, &expander->rule->right, cell);
    const TokenExcerpt first = excerpt(concrete->conflicting[0]->token);
    const TokenExcerpt second = excerpt(concrete->conflicting[1]->token);
    if (concrete->conflict == CONFLICT_RIGHT_RANDOM) {
        warn_at(compiler, token, "'random %s' may land on the layer of '%s'", second.text,
                first.text);
    } else if (concrete->conflicting[0] == concrete->conflicting[1]) {
        report_at(compiler, severity, token, "this cell has '%s' twice", first.text);
    } else {
        report_at(compiler, severity, token,
                  "'%s' and '%s' share a layer, so they cannot be put in one cell", first.text,
                  second.text);
    }
}

// PuzzleScript reports a conflict on the right side even if a later cell makes the variant
// impossible.
static bool can_match(Expander *expander) {
    uint32_t right_conflict = NOT_FOUND;
    for (uint32_t i = 0; i < expander->context->bound.cells.count; i++) {
        const ConcreteCell *concrete = concrete_cell_at(expander, i);
        if (!concrete || !concrete->conflict) {
            continue;
        }
        if (concrete->conflict > CONFLICT_LEFT_SAME_LAYER) {
            right_conflict = i;
            continue;
        }
        expander->last_conflict = *concrete;
        expander->last_conflict_token = cell_token(expander, &expander->rule->left, i);
        if (right_conflict != NOT_FOUND) {
            report_right_side(expander, right_conflict, false);
        }
        return false;
    }
    return true;
}

// Two consecutive ellipses become one.
static Pattern build_pattern(Expander *expander, Span span, uint32_t *cells) {
    const uint32_t *concrete_cells = expander->context->variant.items + VARIANT_KEY_HEADER;
    uint32_t count = 0;
    for (uint32_t i = span.first; i < span.first + span.count; i++) {
        const ConcreteCell *concrete = concrete_cell_at(expander, i);
        if (concrete && concrete->conflict) {
            report_right_side(expander, i, true);
        }
        if (concrete) {
            cells[count++] =
                concrete->cell != NOT_FOUND
                    ? concrete->cell
                    : build_game_cell(expander->compiler, expander->context, concrete_cells[i]);
        } else if (concrete_cells[i - 1] != ELLIPSIS) {
            cells[count++] = ELLIPSIS;
        }
    }
    return (Pattern){cells, count};
}

static void report_too_many(Compiler *compiler, const WrittenRule *rule) {
    halt_at(compiler, rule->token, "with this rule the game expands to more than %d rules",
            MAX_RULES);
    advise(compiler, "each 'moving', and each property that spans layers or changes cell, "
                     "multiplies a rule: use fewer, or split it into steps");
}

static void keep_variant(Expander *expander) {
    Compiler *compiler = expander->compiler;
    const WrittenRule *rule = expander->rule;
    if (expander->context->variants_kept++ == MAX_RULES) {
        report_too_many(compiler, rule);
        return;
    }
    const uint32_t pattern_count = rule->left.patterns.count;
    const size_t size = pattern_count * sizeof(Pattern) + rule->left.cells.count * sizeof(uint32_t);
    Pattern *patterns = arena_alloc(compiler->arena, size);
    uint32_t *cells = (uint32_t *)(patterns + pattern_count);
    charge_budget(&compiler->lexer, size + 2 * sizeof(Rule));
    for (uint32_t i = 0; i < pattern_count; i++) {
        const Span span = rule->left.patterns.items[i];
        patterns[i] = build_pattern(expander, span, cells + span.first);
    }
    const Rule variant = {
        .place = expander->place,
        .direction = expander->context->bound.direction,
        .patterns = patterns,
        .pattern_count = pattern_count,
        .commands = expander->commands,
        .command_count = rule->command_count,
        .rigid = rule->rigid,
    };
    LIST_PUSH(compiler->arena, expander->rules, variant);
}

// Steps to the previous combination. Returns a bit for each choice that changed, or 0 at the end.
static uint64_t previous_combination(BoundRule *bound) {
    uint64_t changed = 0;
    for (uint32_t i = bound->choice_count; i-- > 0;) {
        Choice *choice = &bound->choices[i];
        changed |= (uint64_t)1 << i;
        if (choice->chosen-- > 0) {
            return changed;
        }
        choice->chosen = choice->option_count - 1;
    }
    return 0;
}

// Sets each choice to its last option, and counts the variants before any is made.
static bool start_choices(Expander *expander) {
    RuleContext *context = expander->context;
    BoundRule *bound = &context->bound;
    uint64_t count = bound->has_too_many_choices ? MAX_VARIANTS_TRIED + 1 : 1;
    for (uint32_t i = 0; i < bound->choice_count && count <= MAX_VARIANTS_TRIED; i++) {
        bound->choices[i].chosen = bound->choices[i].option_count - 1;
        count *= bound->choices[i].option_count;
    }
    context->variants_tried += count;
    if (context->variants_tried > MAX_VARIANTS_TRIED) {
        report_too_many(expander->compiler, expander->rule);
    }
    charge_budget(&expander->compiler->lexer, count * bound->cells.count);
    return !expander->compiler->lexer.halted;
}

// Direction tells variants apart only if some pattern has more than one cell.
static void start_variant(const Expander *expander) {
    Arena *arena = expander->compiler->arena;
    const RuleSide *left = &expander->rule->left;
    const BoundRule *bound = &expander->context->bound;
    InternKey *variant = &expander->context->variant;
    variant->count = 0;
    LIST_PUSH(arena, variant, expander->rule->token.line);
    LIST_PUSH(arena, variant, left->cells.count > left->patterns.count ? bound->direction : 0);
    for (uint32_t i = 0; i < bound->cells.count; i++) {
        const BoundCell *cell = &bound->cells.items[i];
        LIST_PUSH(arena, variant,
                  cell->is_ellipsis ? ELLIPSIS : make_concrete_cell(expander, cell));
    }
}

static void expand_direction(Expander *expander) {
    Compiler *compiler = expander->compiler;
    RuleContext *context = expander->context;
    BoundRule *bound = &context->bound;
    start_variant(expander);
    while (!compiler->lexer.halted && !expander->has_error) {
        if (can_match(expander) &&
            (!expander->may_repeat ||
             intern_key(compiler, &context->variant_table, &context->variant).is_new)) {
            keep_variant(expander);
        }
        const uint64_t changed = previous_combination(bound);
        if (!changed) {
            return;
        }
        for (uint32_t i = 0; i < bound->cells.count; i++) {
            const BoundCell *cell = &bound->cells.items[i];
            if (cell->choices & changed) {
                context->variant.items[VARIANT_KEY_HEADER + i] = make_concrete_cell(expander, cell);
            }
        }
    }
}

static void report_impossible(const Expander *expander) {
    const ConcreteCell *last_conflict = &expander->last_conflict;
    const TokenExcerpt first = excerpt(last_conflict->conflicting[0]->token);
    if (last_conflict->conflict == CONFLICT_REQUIRED_AND_FORBIDDEN) {
        warn_at(expander->compiler, expander->last_conflict_token,
                "this rule can never apply: the cell both needs and forbids '%s'", first.text);
    } else if (last_conflict->conflicting[0] == last_conflict->conflicting[1]) {
        warn_at(expander->compiler, expander->last_conflict_token,
                "this rule can never apply: '%s' %s", first.text,
                last_conflict->conflicting[0]->shares_name_with_object
                    ? "names both an object and a property"
                    : "would have to be in the cell twice");
    } else {
        warn_at(expander->compiler, expander->last_conflict_token,
                "this rule can never apply: '%s' and '%s' share a layer, so no cell has both",
                first.text, excerpt(last_conflict->conflicting[1]->token).text);
    }
}

void expand_rule(Compiler *compiler, RuleContext *context, const WrittenRule *rule,
                 RuleList *rules) {
    Expander expander = {
        .compiler = compiler,
        .context = context,
        .rule = rule,
        .rules = rules,
        .place = locate_token(rule->token).place,
        .commands =
            arena_copy(compiler->arena, rule->commands, rule->command_count * sizeof(RuleCommand)),
        // Within one direction, different choices always give different left sides.
        .may_repeat = rule->direction_count > 1,
        .has_warning = rule->has_warning,
    };
    const uint32_t first = rules->count;
    for (uint32_t i = rule->direction_count; i-- > 0 && !expander.has_error;) {
        if (!bind_rule(compiler, rule, rule->directions[i], &context->bound) ||
            !start_choices(&expander)) {
            return;
        }
        expand_direction(&expander);
    }
    if (rules->count == first && expander.last_conflict.conflict && !rule->has_warning) {
        report_impossible(&expander);
    }
    for (uint32_t low = first, high = rules->count; low + 1 < high; low++, high--) {
        const Rule swapped = rules->items[low];
        rules->items[low] = rules->items[high - 1];
        rules->items[high - 1] = swapped;
    }
}
