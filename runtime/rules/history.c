#include "runtime/rules/history.h"

enum {
    MARK = 0,
    // Merging waits for this many entries, and for the record to double, so it costs little a turn.
    ENTRIES_WORTH_MERGING = 128,
};

static uint32_t before(const History *history, uint32_t index) {
    return (index ? index : history->capacity) - 1;
}

static uint32_t after(const History *history, uint32_t index) {
    return index + 1 < history->capacity ? index + 1 : 0;
}

static void drop_oldest_record(History *history) {
    uint32_t index = (history->end + history->capacity - history->count) % history->capacity;
    do {
        index = after(history, index);
    } while (--history->count && history->entries[index] != MARK);
    history->records--;
}

static void push(History *history, uint32_t entry) {
    if (history->count == history->capacity) {
        drop_oldest_record(history);
    }
    if (history->records || entry == MARK) {
        history->entries[history->end] = entry;
        history->end = after(history, history->end);
        history->count++;
        history->unmerged++;
    }
}

static uint32_t pop(History *history) {
    history->end = before(history, history->end);
    history->count--;
    return history->entries[history->end];
}

static uint32_t scalars_offset(const Board *board) {
    return board->settled.plane_count * board->slot_words * (uint32_t)sizeof(Word);
}

// Inverts an entry's bits, either on the board or in its settled copy.
static void flip_entry(Board *board, uint32_t entry, bool in_settled) {
    const uint32_t offset = entry >> 8;
    if (offset >= scalars_offset(board)) {
        uint8_t *scalars = (uint8_t *)(in_settled ? board->settled.scalars : &board->scalars);
        scalars[offset - scalars_offset(board)] ^= (uint8_t)entry;
        return;
    }
    const uint32_t word = offset / (uint32_t)sizeof(Word);
    const uint32_t slot = word / board->slot_words;
    (in_settled ? board_unsettle : board_flip)(
        board, &board->planes[object_of_slot(board->pack, slot)], word - slot * board->slot_words,
        (Word)(entry & 0xFF) << 8 * (offset % sizeof(Word)));
}

HOT void record_bits(History *history, uint32_t offset, Word bits) {
    for (; bits && history->records; bits >>= 8, offset++) {
        if (bits & 0xFF) {
            push(history, offset << 8 | (uint32_t)(bits & 0xFF));
        }
    }
}

static void record(History *history, const Board *board, const Difference *difference) {
    const uint32_t word = difference->plane->slot * board->slot_words + difference->at.word;
    record_bits(history, word * (uint32_t)sizeof(Word), difference->bits);
}

HOT void record_scalars(History *history, const Board *board) {
    const Word32 *now = (const Word32 *)&board->scalars;
    const Word32 *settled = (const Word32 *)board->settled.scalars;
    for (uint32_t i = 0; i < sizeof(Scalars) / sizeof *now; i++) {
        if (now[i] != settled[i]) {
            record_bits(history, scalars_offset(board) + i * (uint32_t)sizeof *now,
                        now[i] ^ settled[i]);
        }
    }
}

static void record_differences(History *history, const Board *board) {
    for (Difference each = {0}; board_next_difference(board, &each);) {
        record(history, board, &each);
    }
    record_scalars(history, board);
}

static void settle_and_record(History *history, Board *board) {
    for (Difference each = {0}; board_settle_next(board, &each);) {
        record(history, board, &each);
    }
    record_scalars(history, board);
    *board->settled.scalars = board->scalars;
}

// Winds the settled copy back through the newest record, and records the difference afresh.
static void merge_newest_record(History *history, Board *board) {
    while (history->entries[before(history, history->end)] != MARK) {
        flip_entry(board, pop(history), true);
    }
    history->unmerged = 0;
    settle_and_record(history, board);
    history->merged = history->unmerged;
    history->unmerged = 0;
}

void history_mark(History *history) {
    history->marks_made++;
    if (history->capacity) {
        push(history, MARK);
        history->records++;
        history->merged = history->unmerged = 0;
    }
}

void history_settle(History *history, Board *board) {
    const bool is_long = history->unmerged > history->merged + ENTRIES_WORTH_MERGING;
    settle_and_record(history, board);
    if (is_long && history->records) {
        merge_newest_record(history, board);
    }
}

bool history_undo(History *history, Board *board, bool steps_matter) {
    Scalars *settled = board->settled.scalars;
    bool differs = false;
    while (history->records && !differs) {
        for (uint32_t entry = pop(history); entry != MARK; entry = pop(history)) {
            flip_entry(board, entry, false);
        }
        history->records--;
        differs = board_differs(board) || (steps_matter && board->scalars.steps != settled->steps);
    }
    history->merged = history->unmerged = 0;
    for (Difference each = {0}; board_settle_next(board, &each);) {
    }
    *settled = board->scalars = differs ? board->scalars : *settled;
    return differs;
}

void history_mark_again(History *history, Board *board, uint32_t mark) {
    uint32_t records = history->marks_made - mark + 1;
    if (records > history->records) {
        return;
    }
    for (uint32_t index = history->end; records;) {
        index = before(history, index);
        if (history->entries[index] == MARK) {
            records--;
        } else {
            flip_entry(board, history->entries[index], false);
        }
    }
    if (board_differs(board)) {
        record_differences(history, board); // on to the state marked before
        history_mark(history);
        record_differences(history, board); // and back to the present
    }
    board_revert(board);
}
