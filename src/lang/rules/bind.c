// Turns a rule to one direction, and ties each vague term to a choice made on the left side.
//
// A motion such as `moving` is always a choice. A property is one if its objects are on several
// layers, or if the right side moves it to another cell; otherwise one test of its layer will do.
// The order of the choices gives PuzzleScript's order of variants: motions from the last cell to
// the first, and then properties from the first cell to the last.
#include "src/lang/rules/rule.h"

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

bool bind_rule(Compiler *compiler, const WrittenRule *rule, Motion direction, Template *template) {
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
