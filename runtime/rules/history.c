// The undo history is a ring of records, each of which leads back to the position before a move.
//
// A record is a RECORD_START entry, and then an entry for each byte of the position that has
// changed since. Changes are XORs, so the same entries lead both backwards and forwards:
//
//     31                       8 7        0
//     [ the byte's offset       ][ its XOR ]
//
// Turns without input, such as ticks, add to the newest record. When that has grown long, its
// entries are merged into one for each byte. A full ring drops its oldest records whole.
#include "runtime/rules/engine_internal.h"

enum {
    RECORD_START = 0,
    // Merging waits for this many entries, and for the record to double, to keep it cheap.
    ENTRIES_WORTH_MERGING = 128,
};

static uint32_t previous_index(const History *history, uint32_t index) {
    return (index ? index : history->capacity) - 1;
}

static uint32_t next_index(const History *history, uint32_t index) {
    return index + 1 < history->capacity ? index + 1 : 0;
}

static void drop_oldest_record(History *history) {
    uint32_t index = (history->end + history->capacity - history->count) % history->capacity;
    do {
        index = next_index(history, index);
    } while (--history->count && history->entries[index] != RECORD_START);
    history->records--;
}

// A record that outgrows the whole ring is dropped, and its later entries are then ignored.
static void push(History *history, uint32_t entry) {
    if (history->count == history->capacity) {
        drop_oldest_record(history);
    }
    if (history->records || entry == RECORD_START) {
        history->entries[history->end] = entry;
        history->end = next_index(history, history->end);
        history->count++;
        history->unmerged++;
    }
}

static uint32_t pop(History *history) {
    history->end = previous_index(history, history->end);
    history->count--;
    return history->entries[history->end];
}

static uint32_t scalars_offset(const Board *board) {
    return board->committed.plane_count * board->slot_words * (uint32_t)sizeof(Word);
}

// Inverts an entry's bits, either on the board or in its committed copy.
static void flip_entry(Board *board, uint32_t entry, bool in_committed) {
    const uint32_t offset = entry >> 8;
    if (offset >= scalars_offset(board)) {
        uint8_t *scalars = (uint8_t *)(in_committed ? board->committed.scalars : &board->scalars);
        scalars[offset - scalars_offset(board)] ^= (uint8_t)entry;
        return;
    }
    const uint32_t word = offset / (uint32_t)sizeof(Word);
    const uint32_t slot = word / board->slot_words;
    (in_committed ? board_flip_committed : board_flip)(
        board, &board->planes[object_of_slot(board->pack, slot)], word - slot * board->slot_words,
        (Word)(entry & 0xFF) << 8 * (offset % sizeof(Word)));
}

// Adds an entry for each byte of `bits` that is not zero.
ALWAYS_INLINE void record_bits(History *history, uint32_t offset, Word bits) {
    for (; bits && history->records; bits >>= 8, offset++) {
        if (bits & 0xFF) {
            push(history, offset << 8 | (uint32_t)(bits & 0xFF));
        }
    }
}

ALWAYS_INLINE void record_word(History *history, const Board *board, const DiffIterator *diff) {
    const uint32_t word = diff->plane->slot * board->slot_words + diff->at.word;
    record_bits(history, word * (uint32_t)sizeof(Word), diff->bits);
}

ALWAYS_INLINE bool scalars_differ(const Board *board) {
    const Word32 *now = (const Word32 *)&board->scalars;
    const Word32 *committed = (const Word32 *)board->committed.scalars;
    uint32_t bits = 0;
    for (uint32_t i = 0; i < sizeof(Scalars) / sizeof *now; i++) {
        bits |= now[i] ^ committed[i];
    }
    return bits;
}

static void record_scalars(History *history, const Board *board) {
    const Word32 *now = (const Word32 *)&board->scalars;
    const Word32 *committed = (const Word32 *)board->committed.scalars;
    for (uint32_t i = 0; i < sizeof(Scalars) / sizeof *now; i++) {
        record_bits(history, scalars_offset(board) + i * (uint32_t)sizeof *now,
                    now[i] ^ committed[i]);
    }
}

static void record_uncommitted(History *history, const Board *board) {
    for (DiffIterator each = {0}; board_next_diff(board, &each);) {
        record_word(history, board, &each);
    }
    record_scalars(history, board);
}

static void commit_and_record(History *history, Board *board) {
    for (DiffIterator each = {0}; board_commit_next(board, &each);) {
        record_word(history, board, &each);
    }
    if (scalars_differ(board)) {
        record_scalars(history, board);
        *board->committed.scalars = board->scalars;
    }
}

// Winds the committed copy back to the record's start, and then records the difference afresh.
static void merge_newest_record(History *history, Board *board) {
    while (history->entries[previous_index(history, history->end)] != RECORD_START) {
        flip_entry(board, pop(history), true);
    }
    history->unmerged = 0;
    commit_and_record(history, board);
    history->merged = history->unmerged;
    history->unmerged = 0;
}

void history_begin_record(History *history) {
    history->records_begun++;
    if (history->capacity) {
        push(history, RECORD_START);
        history->records++;
        history->merged = history->unmerged = 0;
    }
}

void history_commit(History *history, Board *board) {
    const bool is_long = history->unmerged > history->merged + ENTRIES_WORTH_MERGING;
    commit_and_record(history, board);
    if (is_long && history->records) {
        merge_newest_record(history, board);
    }
}

bool history_undo(History *history, Board *board, bool steps_matter) {
    Scalars *committed = board->committed.scalars;
    bool differs = false;
    while (history->records && !differs) {
        for (uint32_t entry = pop(history); entry != RECORD_START; entry = pop(history)) {
            flip_entry(board, entry, false);
        }
        history->records--;
        differs =
            board_differs(board) || (steps_matter && board->scalars.steps != committed->steps);
    }
    history->merged = history->unmerged = 0;
    for (DiffIterator each = {0}; board_commit_next(board, &each);) {
    }
    *committed = board->scalars = differs ? board->scalars : *committed;
    return differs;
}

// The board is wound back to that record's start without committing, to find the difference.
void history_repeat_record(History *history, Board *board, uint32_t number) {
    uint32_t records = history->records_begun - number + 1;
    if (records > history->records) {
        return;
    }
    for (uint32_t index = history->end; records;) {
        index = previous_index(history, index);
        if (history->entries[index] == RECORD_START) {
            records--;
        } else {
            flip_entry(board, history->entries[index], false);
        }
    }
    if (board_differs(board)) {
        record_uncommitted(history, board); // the current record now ends at the earlier position
        history_begin_record(history);
        record_uncommitted(history, board); // and the new one leads from there to the present
    }
    board_revert(board);
}
