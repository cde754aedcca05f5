#include "runtime/rules/apply.h"

static bool edit_word(Board *board, PackEditKind kind, Plane *plane, uint32_t word, Word bits) {
    bits &= kind == PACK_EDIT_REMOVE ? plane->words[word] : ~plane->words[word];
    if (!bits) {
        return false;
    }
    if (kind == PACK_EDIT_REMOVE) {
        board_remove(board, plane, word, bits);
        return true;
    }
    if (kind == PACK_EDIT_PLACE) {
        Plane *family = &board->planes[plane->info->family];
        if (family->words[word] & bits) {
            board_remove(board, family, word, family->words[word] & bits);
        }
    }
    board_flip(board, plane, word, bits);
    return true;
}

static bool set_random_direction(Engine *engine, const PackEdit *edit, uint32_t position) {
    const PackMover *movers = pack_at(engine->pack, engine->rules->movers.at);
    const uint16_t plane = movers[edit->operand].motions[chance_below(&engine->chance, 4)];
    return edit_word(&engine->board, PACK_EDIT_PLACE, &engine->board.planes[plane],
                     position / WORD_BITS, word_bit(position));
}

// Where some of the layers are marked already, their groups' numbers are ORed, as the language has
// it.
static bool mark_rigid(Rigid *rigid, const PackEdit *edit, uint32_t position, uint8_t group) {
    uint8_t *marks = rigid_open(rigid, position);
    bool all_marked = true;
    for (uint32_t i = 1; i <= edit->operand; i++) {
        all_marked = all_marked && marks[edit[i].operand];
    }
    for (uint32_t i = 1; i <= edit->operand && !all_marked; i++) {
        marks[edit[i].operand] |= group;
    }
    return !all_marked;
}

// Edits for some matches that share a word.
typedef struct {
    Engine *engine;
    const PackRule *rule;
    int32_t origin; // the cell of the segment that `at` is about
    Candidates at;
    bool changed;
} Editor;

static void run_edits(Editor *editor, const PackEdit *edit, uint32_t count);

// The edits that come one match at a time. Returns the last entry that the edit takes up.
static const PackEdit *run_rare_edit(Editor *editor, const PackEdit *edit, int32_t offset) {
    Engine *engine = editor->engine;
    const uint32_t position =
        editor->at.word * WORD_BITS + lowest_bit(editor->at.bits) + (uint32_t)offset;
    if (pack_edit_kind(edit) == PACK_EDIT_RANDOM_DIRECTION) {
        editor->changed |= set_random_direction(engine, edit, position);
        return edit;
    }
    if (pack_edit_kind(edit) == PACK_EDIT_RIGID) {
        editor->changed |= mark_rigid(&engine->rigid, edit, position, editor->rule->rigid_group);
        return edit + edit->operand;
    }
    const uint32_t branches = edit->operand;
    const uint32_t chosen = chance_below(&engine->chance, branches);
    for (uint32_t i = 0; i < branches; i++) {
        const PackEdit *branch = edit + 1;
        if (i == chosen) {
            run_edits(editor, branch + 1, branch->operand);
        }
        edit = branch + branch->operand;
    }
    return edit;
}

static void run_edits(Editor *editor, const PackEdit *edit, uint32_t count) {
    Board *board = &editor->engine->board;
    const int32_t step = editor->engine->tuples.step;
    for (const PackEdit *end = edit + count; edit < end; edit++) {
        const PackEditKind kind = pack_edit_kind(edit);
        const int32_t cell = edit->cell_and_kind >> PACK_EDIT_KIND_BITS;
        const int32_t offset = (cell - editor->origin) * step;
        if (kind > PACK_EDIT_PLACE) {
            edit = run_rare_edit(editor, edit, offset);
            continue;
        }
        Plane *plane = &board->planes[edit->operand];
        const uint32_t word = editor->at.word + (uint32_t)(offset >> WORD_SHIFT);
        const uint32_t shift = (uint32_t)offset % WORD_BITS;
        const Word low = editor->at.bits << shift;
        const Word high = (editor->at.bits >> 1) >> (WORD_BITS - 1 - shift);
        if (low) {
            editor->changed |= edit_word(board, kind, plane, word, low);
        }
        if (high) {
            editor->changed |= edit_word(board, kind, plane, word + 1, high);
        }
    }
}

bool apply_at_once(Engine *engine, const PackRule *rule) {
    Editor editor = {.engine = engine, .rule = rule};
    for (const Matches *each = engine->tuples.matches; each < engine->tuples.end; each++) {
        const uint32_t edit_count = each->segment->edit_count;
        editor.origin = each->anchor->cell;
        for (uint32_t i = 0; edit_count && i < each->count; i++) {
            editor.at = each->list[i];
            run_edits(&editor, pack_edits(each->segment), edit_count);
        }
    }
    return editor.changed;
}

bool apply_to_tuple(Engine *engine, const PackRule *rule) {
    Editor editor = {.engine = engine, .rule = rule};
    for (const Matches *each = engine->tuples.matches; each < engine->tuples.end; each++) {
        editor.origin = each->anchor->cell;
        editor.at = (Candidates){each->position / WORD_BITS, word_bit(each->position)};
        run_edits(&editor, pack_edits(each->segment), each->segment->edit_count);
    }
    return editor.changed;
}
