// Builds the intermediate form, rule by rule. As each segment is finished, the planes that it
// depends on are told to wake its rule, which is how the engine skips rules that have no work.
#include "src/pack/rules/program.h"

#include "runtime/base/integers.h"
#include "src/lang/queries.h"
#include "src/pack/rules/cells.h"

typedef struct {
    RuleProgram *program;
    PlaneTable *table;
    CellCodeCache cache;
    uint32_t variant; // of the current phase's cells
    uint16_t rigid_group_count;
    // These are reused for each rule or segment.
    RuleAnalysis analysis;
    LIST(PackTerm) terms;
    LIST(PackEdit) edits;
} ProgramBuilder;

// ---- Segments ----

typedef struct {
    const RuleCell *cells;
    uint16_t length;
} SegmentCells;

static void add_terms(ProgramBuilder *builder, const PlaneList *planes, uint16_t cell) {
    for (uint32_t i = 0; i < planes->count; i++) {
        LIST_PUSH(builder->table->arena, &builder->terms, (PackTerm){planes->items[i], cell});
    }
}

// Motions come first, because they are the most likely to rule a match out.
static void add_required_terms(ProgramBuilder *builder, SegmentCells run, bool horizontal) {
    for (uint16_t i = 0; i < run.length; i++) {
        add_terms(builder, &run.cells[i].code->motions, i);
    }
    for (uint16_t i = 0; i < run.length; i++) {
        add_terms(builder, &run.cells[i].code->objects, i);
    }
    // A row is inside the level if both of its ends are, but a column could wrap round.
    for (uint16_t i = 0; i < run.length; i++) {
        const bool is_end = i == 0 || i == run.length - 1;
        if (!run.cells[i].code->objects.count && (is_end || !horizontal)) {
            LIST_PUSH(builder->table->arena, &builder->terms,
                      (PackTerm){builder->table->inside, i});
        }
    }
}

static void add_edit(ProgramBuilder *builder, Edit edit, uint32_t cell) {
    const uint16_t cell_and_kind = (uint16_t)(cell << PACK_EDIT_KIND_BITS | edit.kind);
    LIST_PUSH(builder->table->arena, &builder->edits, (PackEdit){edit.operand, cell_and_kind});
}

static void add_rigid_marks(ProgramBuilder *builder, const Cell *cell, uint32_t index) {
    const uint32_t first = builder->edits.count;
    for (uint32_t i = 0; i < cell->motion_edit_count; i++) {
        const PackMover *mover = planes_mover(builder->table, cell->motion_edits[i].layer);
        if (cell->motion_edits[i].takes_rigid_mark) {
            if (builder->edits.count == first) {
                add_edit(builder, (Edit){PACK_EDIT_RIGID, 0}, index);
            }
            add_edit(builder, (Edit){PACK_EDIT_RIGID, mover->rigid_slot}, index);
            builder->edits.items[first].operand++;
        }
    }
}

static PackSegment fill_lists(ProgramBuilder *builder, SegmentCells run, const ProgramRule *rule) {
    builder->terms.count = builder->edits.count = 0;
    add_required_terms(builder, run, rule->source->direction >= MOTION_LEFT);
    const uint32_t required_count = builder->terms.count;
    for (uint16_t i = 0; i < run.length; i++) {
        const CellCode *code = run.cells[i].code;
        add_terms(builder, &code->forbidden, i);
        for (uint32_t j = 0; j < code->edits.count; j++) {
            add_edit(builder, code->edits.items[j], i);
        }
        if (rule->rigid_group) {
            add_rigid_marks(builder, run.cells[i].cell, i);
        }
    }
    builder->table->is_full |= builder->terms.count > UINT16_MAX;
    return (PackSegment){(uint16_t)required_count, (uint16_t)builder->terms.count, run.length, 0,
                         builder->edits.count};
}

static void wake_on_change(PlaneTable *table, uint16_t plane, PackChange change, uint32_t rule) {
    rule_set_add(&table->planes.items[plane].wakes[change], rule, table->arena);
}

// A new match needs a required plane to gain cells, or a forbidden one to lose them.
static void wake_on_terms(ProgramBuilder *builder, uint32_t required_count, uint32_t rule) {
    for (uint32_t i = 0; i < builder->terms.count; i++) {
        const PackChange change = i < required_count ? PACK_GAIN : PACK_LOSS;
        wake_on_change(builder->table, builder->terms.items[i].plane, change, rule);
    }
}

// A match that survives its own edits has work to do again once one of them is reversed.
static void wake_on_edits(ProgramBuilder *builder, uint32_t rule) {
    for (uint32_t i = 0; i < builder->edits.count; i++) {
        const PackEdit edit = builder->edits.items[i];
        const bool removes = pack_edit_kind(&edit) == PACK_EDIT_REMOVE;
        wake_on_change(builder->table, edit.operand, removes ? PACK_GAIN : PACK_LOSS, rule);
    }
}

static void gate_by_first_motion(PlaneTable *table, const RuleAnalysis *analysis, uint32_t rule) {
    for (uint32_t i = 0; i < analysis->cells.count; i++) {
        const CellCode *code = analysis->cells.items[i].code;
        if (code && code->motions.count) {
            rule_set_add(&table->planes.items[code->motions.items[0]].gated, rule, table->arena);
            return;
        }
    }
}

static void add_segments(ProgramBuilder *builder, ProgramRule *rule, uint32_t number) {
    Arena *arena = builder->table->arena;
    const RuleAnalysis *analysis = &builder->analysis;
    const RuleCell *const end = analysis->cells.items + analysis->cells.count;
    ProgramSegment *segments =
        ARENA_NEW(arena, ProgramSegment, rule->source->pattern_count + analysis->ellipsis_count);
    rule->segments = segments;
    gate_by_first_motion(builder->table, analysis, number);
    for (const RuleCell *next = analysis->cells.items; next < end;) {
        const bool follows_ellipsis = !next->cell;
        SegmentCells run = {next += follows_ellipsis, 0};
        for (; next < end && next->cell && next->pattern == run.cells->pattern; next++) {
            run.length++;
        }
        PackSegment header = fill_lists(builder, run, rule);
        header.follows_ellipsis = follows_ellipsis;
        segments[rule->segment_count++] = (ProgramSegment){
            header,
            arena_copy(arena, builder->terms.items, builder->terms.count * sizeof(PackTerm)),
            arena_copy(arena, builder->edits.items, builder->edits.count * sizeof(PackEdit))};
        wake_on_terms(builder, header.required_count, number);
        if (!analysis->destroys_match && !(rule->flags & PACK_RULE_HAS_SIDE_EFFECTS)) {
            wake_on_edits(builder, number);
        }
    }
}

// ---- Rules, groups and phases ----

static uint8_t flags_of(const RuleAnalysis *analysis, const Rule *rule, const PackGroup *group) {
    const bool has_side_effects =
        rule->command_count || rule->rigid || analysis->random_count || group->is_random;
    const bool is_linear = rule->pattern_count == 1 && !analysis->ellipsis_count &&
                           !analysis->random_count && !rule->rigid;
    return (uint8_t)((analysis->is_parallel ? PACK_RULE_PARALLEL : 0) |
                     (is_linear ? PACK_RULE_LINEAR : 0) |
                     (has_side_effects ? PACK_RULE_HAS_SIDE_EFFECTS : 0) |
                     (analysis->has_edits || rule->rigid ? PACK_RULE_HAS_EDITS : 0) |
                     (analysis->ellipsis_count ? PACK_RULE_HAS_ELLIPSIS : 0));
}

static void add_rule(ProgramBuilder *builder, const Rule *source, const PackGroup *group) {
    RuleProgram *program = builder->program;
    analyse_rule(&builder->analysis, source, &builder->cache, builder->variant);
    ProgramRule rule = {.source = source,
                        .group = program->groups.count,
                        .flags = flags_of(&builder->analysis, source, group),
                        .rigid_group = source->rigid ? (uint8_t)group->rigid_group : 0};
    if (!(rule.flags & (PACK_RULE_HAS_SIDE_EFFECTS | PACK_RULE_HAS_EDITS))) {
        return;
    }
    add_segments(builder, &rule, program->rules.count);
    LIST_PUSH(builder->table->arena, &program->rules, rule);
    program->command_flags |= source->command_count ? rule_command_flags(source) : 0;
    program->flags |=
        builder->analysis.random_count || group->is_random ? PACK_RULES_USE_RANDOM : 0;
    program->max_segments = max_u32(program->max_segments, rule.segment_count);
}

static void add_group(ProgramBuilder *builder, const RuleGroup *source) {
    RuleProgram *program = builder->program;
    PackGroup group = {.rules.first_rule = program->rules.count, .is_random = source->random};
    for (uint32_t i = 0; i < source->rule_count && !group.rigid_group; i++) {
        group.rigid_group = source->rules[i].rigid ? ++builder->rigid_group_count : 0;
    }
    for (uint32_t i = 0; i < source->rule_count; i++) {
        if (rule_can_match(builder->table->reach, &source->rules[i])) {
            add_rule(builder, &source->rules[i], &group);
        }
    }
    group.rules.end_rule = program->rules.count;
    LIST_PUSH(builder->table->arena, &program->groups, group);
}

static ProgramPhase add_phase(ProgramBuilder *builder, const RulePhase *phase) {
    uint32_t *starts = ARENA_NEW(builder->table->arena, uint32_t, phase->group_count + 1);
    starts[0] = builder->program->rules.count;
    for (uint32_t i = 0; i < phase->group_count; i++) {
        add_group(builder, &phase->groups[i]);
        starts[i + 1] = builder->program->rules.count;
    }
    PackSpan *loops = ARENA_NEW(builder->table->arena, PackSpan, phase->loop_count);
    for (uint32_t i = 0; i < phase->loop_count; i++) {
        loops[i] =
            (PackSpan){starts[phase->loops[i].first_group], starts[phase->loops[i].end_group]};
    }
    return (ProgramPhase){{starts[0], starts[phase->group_count]}, loops, phase->loop_count};
}

const RuleProgram *rule_program_build(const Game *game, Arena *arena) {
    const Reachability reach = find_reachability(game, arena);
    RuleProgram *program = ARENA_NEW(arena, RuleProgram, 1);
    program->planes = plane_table_create(arena_copy(arena, &reach, sizeof reach), arena);
    program->flags = reach.moves_late ? PACK_RULES_MOVE_LATE : 0;
    ProgramBuilder builder = {program, &program->planes,
                              .cache = cell_code_cache_create(&program->planes)};
    program->early = add_phase(&builder, &game->early);
    builder.variant = reach.moves_late ? 0 : CELL_MOTIONLESS;
    program->late = add_phase(&builder, &game->late);
    program->planes.is_full |=
        game->object_sound_count >= PACK_NONE || game->sound_count >= PACK_NONE;
    return program;
}
