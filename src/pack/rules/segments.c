#include "src/pack/rules/segments.h"

typedef struct {
    const RuleCell *cells;
    uint16_t length;
} Run;

static void add_terms(SegmentWriter *writer, const PlaneList *planes, uint16_t cell) {
    for (uint32_t i = 0; i < planes->count; i++) {
        LIST_PUSH(writer->table->arena, &writer->terms, (PackTerm){planes->items[i], cell});
    }
}

// Motions come first, being the likeliest to rule a match out.
static void add_required_terms(SegmentWriter *writer, Run run, bool horizontal) {
    for (uint16_t i = 0; i < run.length; i++) {
        add_terms(writer, &run.cells[i].code->motions, i);
    }
    for (uint16_t i = 0; i < run.length; i++) {
        add_terms(writer, &run.cells[i].code->objects, i);
    }
    // A row is inside the level if both of its ends are, but a column could wrap round.
    for (uint16_t i = 0; i < run.length; i++) {
        const bool is_end = i == 0 || i == run.length - 1;
        if (!run.cells[i].code->objects.count && (is_end || !horizontal)) {
            LIST_PUSH(writer->table->arena, &writer->terms, (PackTerm){writer->table->inside, i});
        }
    }
}

static void add_edit(SegmentWriter *writer, Edit edit, uint32_t cell) {
    const uint16_t cell_and_kind = (uint16_t)(cell << PACK_EDIT_KIND_BITS | edit.kind);
    LIST_PUSH(writer->table->arena, &writer->edits, (PackEdit){edit.operand, cell_and_kind});
}

static void add_rigid_marks(SegmentWriter *writer, const Cell *cell, uint32_t index) {
    const uint32_t first = writer->edits.count;
    for (uint32_t i = 0; i < cell->motion_edit_count; i++) {
        const PackMover *mover = planes_mover(writer->table, cell->motion_edits[i].layer);
        if (cell->motion_edits[i].takes_rigid_mark) {
            if (writer->edits.count == first) {
                add_edit(writer, (Edit){PACK_EDIT_RIGID, 0}, index);
            }
            add_edit(writer, (Edit){PACK_EDIT_RIGID, mover->rigid_slot}, index);
            writer->edits.items[first].operand++;
        }
    }
}

static PackSegment fill_lists(SegmentWriter *writer, Run run, const PackRule *rule) {
    writer->terms.count = writer->edits.count = 0;
    add_required_terms(writer, run, rule->direction >= MOTION_LEFT);
    const uint32_t required_count = writer->terms.count;
    for (uint16_t i = 0; i < run.length; i++) {
        const CellCode *code = run.cells[i].code;
        add_terms(writer, &code->forbidden, i);
        for (uint32_t j = 0; j < code->edits.count; j++) {
            add_edit(writer, code->edits.items[j], i);
        }
        if (rule->rigid_group) {
            add_rigid_marks(writer, run.cells[i].cell, i);
        }
    }
    writer->table->is_full |= writer->terms.count > UINT16_MAX;
    return (PackSegment){(uint16_t)required_count, (uint16_t)writer->terms.count, run.length, 0,
                         writer->edits.count};
}

// A new match needs a required plane to gain cells, or a forbidden one to lose them.
static void wake_on_terms(SegmentWriter *writer, uint32_t required_count, uint32_t rule) {
    for (uint32_t i = 0; i < writer->terms.count; i++) {
        const PackChange change = i < required_count ? PACK_GAIN : PACK_LOSS;
        planes_wake(writer->table, writer->terms.items[i].plane, change, rule);
    }
}

// A match that was left standing has work again once one of its edits is reversed.
static void wake_on_edits(SegmentWriter *writer, uint32_t rule) {
    for (uint32_t i = 0; i < writer->edits.count; i++) {
        const PackEdit edit = writer->edits.items[i];
        const bool removes = pack_edit_kind(&edit) == PACK_EDIT_REMOVE;
        planes_wake(writer->table, edit.operand, removes ? PACK_GAIN : PACK_LOSS, rule);
    }
}

static void gate_by_first_motion(PlaneTable *table, const RuleShape *shape, uint32_t rule) {
    for (uint32_t i = 0; i < shape->cells.count; i++) {
        const CellCode *code = shape->cells.items[i].code;
        if (code && code->motions.count) {
            planes_gate(table, code->motions.items[0], rule);
            return;
        }
    }
}

void segments_write(SegmentWriter *writer, const RuleShape *shape, uint32_t number, PackRule *out) {
    const RuleCell *const first = shape->cells.items;
    const RuleCell *const end = first + shape->cells.count;
    gate_by_first_motion(writer->table, shape, number);
    out->segments = buffer_reserve(writer->pack, 0, sizeof(uint32_t));
    for (const RuleCell *next = first; next < end; out->segment_count++) {
        const bool follows_ellipsis = !next->cell;
        Run run = {next += follows_ellipsis, 0};
        for (; next < end && next->cell && next->pattern == run.cells->pattern; next++) {
            run.length++;
        }
        PackSegment segment = fill_lists(writer, run, out);
        segment.follows_ellipsis = follows_ellipsis;
        buffer_append(writer->pack, &segment, sizeof segment, 1);
        buffer_append(writer->pack, writer->terms.items, writer->terms.count * sizeof(PackTerm), 1);
        buffer_append(writer->pack, writer->edits.items, writer->edits.count * sizeof(PackEdit), 1);

        wake_on_terms(writer, segment.required_count, number);
        if (!shape->spoils_match && !(out->flags & PACK_RULE_RESTLESS)) {
            wake_on_edits(writer, number);
        }
    }
}
