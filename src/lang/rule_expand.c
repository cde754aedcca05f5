// EXPAND
#include "src/lang/rule.h"

// ---- Binding ----
//
// Turns a rule to one direction, and ties each vague term to a choice made on the left side.
//
// A motion such as `moving` is always a choice. A property is one if its objects are on several
// layers, or if the right side moves it to another cell; otherwise one test of its layer will do.
// The order of the choices gives PuzzleScript's order of variants: motions from the last cell to
// the first, and then properties from the first cell to the last.

typedef struct {
    Compiler *compiler;
    const WrittenRule *rule;
    Template *template;
    Motion direction; // as written, before any mirroring
    uint32_t carried; // the mark of properties that the right side has in a new cell
} Binder;

static const Keyword MOTIONS[] = {KEYWORD_UP, KEYWORD_DOWN, KEYWORD_LEFT, KEYWORD_RIGHT,
                                  KEYWORD_ACTION};

// For each direction, what `>`, `<`, `^` and `v` mean.
static const Keyword RELATIVE_MOTIONS[DIRECTION_COUNT][4] = {
    [MOTION_UP] = {KEYWORD_UP, KEYWORD_DOWN, KEYWORD_LEFT, KEYWORD_RIGHT},
    [MOTION_DOWN] = {KEYWORD_DOWN, KEYWORD_UP, KEYWORD_RIGHT, KEYWORD_LEFT},
    [MOTION_LEFT] = {KEYWORD_LEFT, KEYWORD_RIGHT, KEYWORD_DOWN, KEYWORD_UP},
    [MOTION_RIGHT] = {KEYWORD_RIGHT, KEYWORD_LEFT, KEYWORD_UP, KEYWORD_DOWN},
};

static bool has_vague_motion(const Term *term) {
    return term->modifier >= KEYWORD_PARALLEL && term->modifier <= KEYWORD_MOVING;
}

static bool has_vague_object(const Term *term) {
    return term->meaning && term->meaning->kind == MEANING_PROPERTY &&
           term->modifier != KEYWORD_NO && term->modifier != KEYWORD_RANDOM;
}

// A rule that runs up or left is mirrored to run down or right, unless it has an ellipsis.
static void lay_out_cells(const Binder *binder) {
    const WrittenRule *rule = binder->rule;
    Template *template = binder->template;
    const Motion direction = binder->direction;
    const bool mirrored =
        !rule->has_ellipsis && (direction == MOTION_UP || direction == MOTION_LEFT);
    template->direction = mirrored ? (Motion)(direction + 1) : direction;
    for (uint32_t i = 0; i < rule->left.patterns.count; i++) {
        const Run pattern = rule->left.patterns.items[i];
        for (uint32_t j = 0; j < pattern.count; j++) {
            const uint32_t written = pattern.first + (mirrored ? pattern.count - 1 - j : j);
            const TemplateCell cell = {.written = written,
                                       .is_ellipsis = is_ellipsis(&rule->left, written)};
            LIST_PUSH(binder->compiler->arena, &template->cells, cell);
        }
    }
}

typedef enum {
    SAME_CELL = 1,
    SAME_MEANING = 2,
    SAME_MODIFIER = 4, // among choices of motion; without it, among choices of object
} Likeness;

// The only choice that is like the term in the ways given, or NO_CHOICE.
static uint8_t find_choice(const Template *template, const Term *term, uint32_t cell,
                           uint32_t likeness) {
    uint8_t found = NO_CHOICE;
    for (uint32_t i = 0; i < template->choice_count; i++) {
        const Choice *choice = &template->choices[i];
        const bool is_of_kind = likeness & SAME_MODIFIER
                                    ? choice->motions && choice->term->modifier == term->modifier
                                    : !choice->motions;
        if (is_of_kind && (!(likeness & SAME_CELL) || choice->cell == cell) &&
            (!(likeness & SAME_MEANING) || choice->term->meaning == term->meaning)) {
            if (found != NO_CHOICE) {
                return NO_CHOICE;
            }
            found = (uint8_t)i;
        }
    }
    return found;
}

static void add_choice(Template *template, Choice choice) {
    const uint32_t likeness = SAME_CELL | SAME_MEANING | (choice.motions ? SAME_MODIFIER : 0);
    if (find_choice(template, choice.term, choice.cell, likeness) != NO_CHOICE) {
        return;
    }
    if (template->choice_count == MAX_CHOICES) {
        template->has_too_many_choices = true;
    } else {
        template->choices[template->choice_count++] = choice;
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

static void add_motion_choices(const Binder *binder) {
    const Side *left = &binder->rule->left;
    for (uint32_t i = binder->template->cells.count; i-- > 0;) {
        const uint32_t cell = binder->template->cells.items[i].written;
        for (uint32_t j = 0; j < term_count(left, cell); j++) {
            const Term *term = &terms_of(left, cell)[j];
            if (has_vague_motion(term)) {
                add_choice(binder->template, motion_choice(term, cell, binder->direction));
            }
        }
    }
}

static bool has_property(const Side *side, uint32_t cell, const Meaning *property) {
    for (uint32_t i = 0; i < term_count(side, cell); i++) {
        const Term *term = &terms_of(side, cell)[i];
        if (term->meaning == property && has_vague_object(term)) {
            return true;
        }
    }
    return false;
}

static void mark_carried_properties(const Binder *binder) {
    const WrittenRule *rule = binder->rule;
    for (uint32_t cell = 0; cell < rule->right.cells.count; cell++) {
        for (uint32_t i = 0; i < term_count(&rule->right, cell); i++) {
            const Term *term = &terms_of(&rule->right, cell)[i];
            if (has_vague_object(term) && !has_property(&rule->left, cell, term->meaning)) {
                term->meaning->mark = binder->carried;
            }
        }
    }
}

static bool needs_object_choice(const Binder *binder, const Term *term) {
    return has_vague_object(term) &&
           (term->meaning->layer == NO_LAYER || term->meaning->mark == binder->carried);
}

static void add_object_choices(const Binder *binder) {
    const Side *left = &binder->rule->left;
    for (uint32_t i = 0; i < binder->template->cells.count; i++) {
        const uint32_t cell = binder->template->cells.items[i].written;
        for (uint32_t j = 0; j < term_count(left, cell); j++) {
            const Term *term = &terms_of(left, cell)[j];
            if (needs_object_choice(binder, term)) {
                add_choice(binder->template,
                           (Choice){term, cell, NULL, term->meaning->member_count, 0});
            }
        }
    }
}

// The like term in the same cell decides; failing that, the only like term on the left side.
static uint8_t bind(const Binder *binder, const Term *term, uint32_t cell, bool is_motion) {
    static const uint32_t LIKENESSES[] = {SAME_CELL | SAME_MEANING, SAME_MEANING, 0};
    for (uint32_t i = 0; i < (is_motion ? 3U : 2U); i++) {
        const uint8_t choice = find_choice(binder->template, term, cell,
                                           LIKENESSES[i] | (is_motion ? SAME_MODIFIER : 0));
        if (choice != NO_CHOICE) {
            return choice;
        }
    }
    Compiler *compiler = binder->compiler;
    if (is_motion) {
        error_at(compiler, term->token, "the left side does not tell which way '%s' is here",
                 KEYWORDS[term->modifier]);
    } else {
        error_at(compiler, term->token, "the left side does not tell which object '%s' is here",
                 excerpt(term->meaning->token).text);
    }
    advise(compiler, "it has to be in the same cell on the left, or on the left exactly once");
    return NO_CHOICE;
}

static bool add_slot(const Binder *binder, TemplateCell *cell, const Term *term) {
    Slot slot = {term->meaning, term->modifier, NO_CHOICE, NO_CHOICE};
    if (term->modifier >= KEYWORD_FORWARD && term->modifier <= KEYWORD_RIGHTWARD) {
        slot.modifier = RELATIVE_MOTIONS[binder->direction][term->modifier - KEYWORD_FORWARD];
    }
    if (has_vague_motion(term)) {
        slot.motion_choice = bind(binder, term, cell->written, true);
        if (slot.motion_choice == NO_CHOICE) {
            return false;
        }
        cell->choices |= (uint64_t)1 << slot.motion_choice;
    }
    if (needs_object_choice(binder, term)) {
        slot.object_choice = bind(binder, term, cell->written, false);
        if (slot.object_choice == NO_CHOICE) {
            return false;
        }
        cell->choices |= (uint64_t)1 << slot.object_choice;
    }
    LIST_PUSH(binder->compiler->arena, &binder->template->slots, slot);
    return true;
}

static bool add_slots(const Binder *binder, TemplateCell *cell, const Side *side) {
    for (uint32_t i = 0; i < term_count(side, cell->written); i++) {
        if (!add_slot(binder, cell, &terms_of(side, cell->written)[i])) {
            return false;
        }
    }
    return true;
}

static bool bind_rule(Compiler *compiler, const WrittenRule *rule, Motion direction,
                      Template *template) {
    const Binder binder = {compiler, rule, template, direction, next_mark(compiler)};
    template->cells.count = template->slots.count = template->choice_count = 0;
    template->has_too_many_choices = false;
    lay_out_cells(&binder);
    add_motion_choices(&binder);
    mark_carried_properties(&binder);
    add_object_choices(&binder);
    for (uint32_t i = 0; i < template->cells.count && !template->has_too_many_choices; i++) {
        TemplateCell *cell = &template->cells.items[i];
        if (cell->is_ellipsis) {
            continue;
        }
        cell->first_slot = template->slots.count;
        cell->left_count = term_count(&rule->left, cell->written);
        cell->right_count = term_count(&rule->right, cell->written);
        if (!add_slots(&binder, cell, &rule->left) || !add_slots(&binder, cell, &rule->right)) {
            return false;
        }
    }
    return true;
}

// ---- Enumerating variants ----
//
// Makes a rule's variants by counting through its choices like an odometer, spelling again only the
// cells that a changed choice touches. Of variants that are spelt alike PuzzleScript keeps the
// last, so this counts backwards, keeps the first that it meets, and turns the result round.

enum {
    // Repeats and impossible variants are tried but not kept.
    MAX_VARIANTS_TRIED = 4 * MAX_RULES,
    // A variant's key is its line, its direction and then the spelling of each cell.
    VARIANT_HEADER = 2,
};

typedef struct {
    Compiler *compiler;
    RuleWorkshop *workshop;
    const WrittenRule *rule;
    Rules *rules;
    Place place;
    const RuleCommand *commands;
    bool may_repeat;
    bool has_error;
    bool was_warned_of;
    // Why the last impossible variant was.
    Spelling obstacle;
    Token obstacle_token;
} Expander;

static bool touches_layer(const Compiler *compiler, const Atom *atoms, uint32_t count,
                          uint32_t layer) {
    for (uint32_t i = 0; i < count; i++) {
        const Meaning *meaning = atom_meaning(compiler, atoms[i]);
        if (meaning->layer == layer ||
            (meaning->layer == NO_LAYER &&
             set_object_on(meaning->set, compiler->game->layers[layer]) != NOT_FOUND)) {
            return true;
        }
    }
    return false;
}

static uint32_t spell_cell(const Expander *expander, const TemplateCell *cell) {
    Compiler *compiler = expander->compiler;
    const Template *template = &expander->workshop->template;
    Key *key = &expander->workshop->key;
    key->count = 0;
    LIST_PUSH(compiler->arena, key, cell->left_count);
    LIST_PUSH(compiler->arena, key, expander->rule->right.cells.count != 0);
    for (uint32_t i = 0; i < cell->left_count + cell->right_count; i++) {
        Slot slot = template->slots.items[cell->first_slot + i];
        if (slot.motion_choice != NO_CHOICE) {
            const Choice *choice = &template->choices[slot.motion_choice];
            slot.modifier = choice->motions[choice->chosen];
        }
        if (slot.object_choice != NO_CHOICE) {
            slot.meaning = slot.meaning->members[template->choices[slot.object_choice].chosen];
        }
        // An object made on a layer that the left side does not mention starts at rest.
        if (i >= cell->left_count && !slot.modifier && !expander->rule->late &&
            slot.meaning->kind == MEANING_OBJECT &&
            !touches_layer(compiler, key->items + SPELLING_HEADER, cell->left_count,
                           slot.meaning->layer)) {
            slot.modifier = KEYWORD_STATIONARY;
        }
        LIST_PUSH(compiler->arena, key, make_atom(slot.modifier, slot.meaning));
    }
    spend(&compiler->lexer, key->count * (2 + cell->left_count / 4));
    return find_spelling(compiler, expander->workshop);
}

static const Spelling *spelling_at(const Expander *expander, uint32_t cell) {
    const uint32_t index = expander->workshop->variant.items[VARIANT_HEADER + cell];
    return index == ELLIPSIS ? NULL : &expander->workshop->spellings.items[index];
}

static Token cell_token(const Expander *expander, const Side *side, uint32_t cell) {
    return side->cells.items[expander->workshop->template.cells.items[cell].written].token;
}

static void report_right_side(Expander *expander, uint32_t cell, bool is_kept) {
    Compiler *compiler = expander->compiler;
    const Spelling *spelling = spelling_at(expander, cell);
    const bool is_error = is_kept && spelling->fault == CELL_OVERFULL;
    if (!is_error && expander->was_warned_of) {
        return;
    }
    expander->was_warned_of = true;
    expander->has_error |= is_error;
    const Severity severity = is_error ? SEVERITY_ERROR : SEVERITY_WARNING;
    const Token token = cell_token(expander, &expander->rule->right, cell);
    const Excerpt first = excerpt(spelling->culprits[0]->token);
    const Excerpt second = excerpt(spelling->culprits[1]->token);
    if (spelling->fault == CELL_UNCERTAIN) {
        warn_at(compiler, token, "'random %s' may land on the layer of '%s'", second.text,
                first.text);
    } else if (spelling->culprits[0] == spelling->culprits[1]) {
        report_at(compiler, severity, token, "this cell has '%s' twice", first.text);
    } else {
        report_at(compiler, severity, token,
                  "'%s' and '%s' share a layer, so they cannot be put in one cell", first.text,
                  second.text);
    }
}

// PuzzleScript objects to a right side even in a variant that a later cell makes impossible.
static bool can_match(Expander *expander) {
    uint32_t overfull = NOT_FOUND;
    for (uint32_t i = 0; i < expander->workshop->template.cells.count; i++) {
        const Spelling *spelling = spelling_at(expander, i);
        if (!spelling || !spelling->fault) {
            continue;
        }
        if (spelling->fault > CELL_CROWDED) {
            overfull = i;
            continue;
        }
        expander->obstacle = *spelling;
        expander->obstacle_token = cell_token(expander, &expander->rule->left, i);
        if (overfull != NOT_FOUND) {
            report_right_side(expander, overfull, false);
        }
        return false;
    }
    return true;
}

// Two ellipses running become one.
static Pattern build_pattern(Expander *expander, Run run, uint32_t *cells) {
    const uint32_t *spellings = expander->workshop->variant.items + VARIANT_HEADER;
    uint32_t count = 0;
    for (uint32_t i = run.first; i < run.first + run.count; i++) {
        const Spelling *spelling = spelling_at(expander, i);
        if (spelling && spelling->fault) {
            report_right_side(expander, i, true);
        }
        if (spelling) {
            cells[count++] =
                spelling->cell != NOT_FOUND
                    ? spelling->cell
                    : cell_of_spelling(expander->compiler, expander->workshop, spellings[i]);
        } else if (spellings[i - 1] != ELLIPSIS) {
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
    if (expander->workshop->variants_kept++ == MAX_RULES) {
        report_too_many(compiler, rule);
        return;
    }
    const uint32_t pattern_count = rule->left.patterns.count;
    const size_t size = pattern_count * sizeof(Pattern) + rule->left.cells.count * sizeof(uint32_t);
    Pattern *patterns = arena_alloc(compiler->arena, size);
    uint32_t *cells = (uint32_t *)(patterns + pattern_count);
    spend(&compiler->lexer, size + 2 * sizeof(Rule));
    for (uint32_t i = 0; i < pattern_count; i++) {
        const Run run = rule->left.patterns.items[i];
        patterns[i] = build_pattern(expander, run, cells + run.first);
    }
    const Rule variant = {
        .place = expander->place,
        .direction = expander->workshop->template.direction,
        .patterns = patterns,
        .pattern_count = pattern_count,
        .commands = expander->commands,
        .command_count = rule->command_count,
        .rigid = rule->rigid,
    };
    LIST_PUSH(compiler->arena, expander->rules, variant);
}

// Returns a bit for each choice that changed, and none after the last variant.
static uint64_t step_back(Template *template) {
    uint64_t changed = 0;
    for (uint32_t i = template->choice_count; i-- > 0;) {
        Choice *choice = &template->choices[i];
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
    RuleWorkshop *workshop = expander->workshop;
    Template *template = &workshop->template;
    uint64_t count = template->has_too_many_choices ? MAX_VARIANTS_TRIED + 1 : 1;
    for (uint32_t i = 0; i < template->choice_count && count <= MAX_VARIANTS_TRIED; i++) {
        template->choices[i].chosen = template->choices[i].option_count - 1;
        count *= template->choices[i].option_count;
    }
    workshop->variants_tried += count;
    if (workshop->variants_tried > MAX_VARIANTS_TRIED) {
        report_too_many(expander->compiler, expander->rule);
    }
    spend(&expander->compiler->lexer, count * template->cells.count);
    return !expander->compiler->lexer.halted;
}

// Direction tells variants apart only if some pattern has more than one cell.
static void start_variant(const Expander *expander) {
    Arena *arena = expander->compiler->arena;
    const Side *left = &expander->rule->left;
    const Template *template = &expander->workshop->template;
    Key *variant = &expander->workshop->variant;
    variant->count = 0;
    LIST_PUSH(arena, variant, expander->rule->token.line);
    LIST_PUSH(arena, variant, left->cells.count > left->patterns.count ? template->direction : 0);
    for (uint32_t i = 0; i < template->cells.count; i++) {
        const TemplateCell *cell = &template->cells.items[i];
        LIST_PUSH(arena, variant, cell->is_ellipsis ? ELLIPSIS : spell_cell(expander, cell));
    }
}

static void expand_direction(Expander *expander) {
    Compiler *compiler = expander->compiler;
    RuleWorkshop *workshop = expander->workshop;
    Template *template = &workshop->template;
    start_variant(expander);
    while (!compiler->lexer.halted && !expander->has_error) {
        if (can_match(expander) &&
            (!expander->may_repeat ||
             intern_key(compiler, &workshop->variant_table, &workshop->variant).is_new)) {
            keep_variant(expander);
        }
        const uint64_t changed = step_back(template);
        if (!changed) {
            return;
        }
        for (uint32_t i = 0; i < template->cells.count; i++) {
            const TemplateCell *cell = &template->cells.items[i];
            if (cell->choices & changed) {
                workshop->variant.items[VARIANT_HEADER + i] = spell_cell(expander, cell);
            }
        }
    }
}

static void report_impossible(const Expander *expander) {
    const Spelling *obstacle = &expander->obstacle;
    const Excerpt first = excerpt(obstacle->culprits[0]->token);
    if (obstacle->fault == CELL_ABSURD) {
        warn_at(expander->compiler, expander->obstacle_token,
                "this rule can never apply: the cell both needs and forbids '%s'", first.text);
    } else if (obstacle->culprits[0] == obstacle->culprits[1]) {
        warn_at(expander->compiler, expander->obstacle_token, "this rule can never apply: '%s' %s",
                first.text,
                obstacle->culprits[0]->has_name_of_object ? "names both an object and a property"
                                                          : "would have to be in the cell twice");
    } else {
        warn_at(expander->compiler, expander->obstacle_token,
                "this rule can never apply: '%s' and '%s' share a layer, so no cell has both",
                first.text, excerpt(obstacle->culprits[1]->token).text);
    }
}

void expand_rule(Compiler *compiler, RuleWorkshop *workshop, const WrittenRule *rule,
                 Rules *rules) {
    Expander expander = {
        .compiler = compiler,
        .workshop = workshop,
        .rule = rule,
        .rules = rules,
        .place = mention_of(rule->token).place,
        .commands =
            arena_copy(compiler->arena, rule->commands, rule->command_count * sizeof(RuleCommand)),
        // Within one direction, different choices always spell the left side differently.
        .may_repeat = rule->direction_count > 1,
        .was_warned_of = rule->was_warned_of,
    };
    const uint32_t first = rules->count;
    for (uint32_t i = rule->direction_count; i-- > 0 && !expander.has_error;) {
        if (!bind_rule(compiler, rule, rule->directions[i], &workshop->template) ||
            !start_choices(&expander)) {
            return;
        }
        expand_direction(&expander);
    }
    if (rules->count == first && expander.obstacle.fault && !rule->was_warned_of) {
        report_impossible(&expander);
    }
    for (uint32_t low = first, high = rules->count; low + 1 < high; low++, high--) {
        const Rule swapped = rules->items[low];
        rules->items[low] = rules->items[high - 1];
        rules->items[high - 1] = swapped;
    }
}
