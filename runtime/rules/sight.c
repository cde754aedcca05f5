#include "runtime/rules/sight.h"

#include "runtime/rules/engine_internal.h"

static uint32_t column_of(const Board *board, const Word *words, uint32_t x, uint32_t y) {
    const uint32_t position = x * board->stride + y;
    const uint32_t word = position / WORD_BITS;
    const Word next = word + 1 < board->word_count ? words[word + 1] : 0;
    return (uint32_t)word_between(words[word], next, position % WORD_BITS);
}

HOT const Word *settled_words(const Board *board, uint32_t object) {
    const Plane *plane = &board->planes[object];
    return plane->touched ? board_settled(board, plane) : plane->words;
}

const uint8_t *sight_plane(const Engine *engine, uint32_t object) {
    return (const uint8_t *)settled_words(&engine->board, object);
}

uint32_t sight_column(const Engine *engine, uint32_t object, uint32_t x, uint32_t y) {
    return column_of(&engine->board, settled_words(&engine->board, object), x, y);
}

bool sight_may_hold(const Engine *engine, uint32_t object) {
    const Plane *plane = &engine->board.planes[object];
    return plane->zones | plane->touched;
}

SightProbe sight_probe(const Engine *engine, uint32_t x, uint32_t y, uint32_t rows) {
    const Board *board = &engine->board;
    const uint32_t position = x * board->stride + y;
    const uint32_t word = position / WORD_BITS;
    const uint32_t shift = position % WORD_BITS;
    const Word next = (Word)rows >> 1 >> (WORD_BITS - 1 - shift);
    return (SightProbe){board_zone(board, word) | board_zone(board, word + (next != 0)),
                        word,
                        {(Word)rows << shift, next}};
}

const SightProbe *sight_search(const Engine *engine, uint32_t object, const SightProbe *probe,
                               const SightProbe *end) {
    const Plane *plane = &engine->board.planes[object];
    const Word zones = plane->zones | plane->touched;
    if (!zones) {
        return end;
    }
    const Word *words = settled_words(&engine->board, object);
    for (; probe < end; probe++) {
        if (zones & probe->zones &&
            (words[probe->word] & probe->cells[0] ||
             (probe->cells[1] && words[probe->word + 1] & probe->cells[1]))) {
            break;
        }
    }
    return probe;
}

uint32_t sight_changed_column(const Engine *engine, uint32_t x, uint32_t y) {
    return column_of(&engine->board, engine->board.unseen, x, y);
}

bool sight_has_changes(const Engine *engine) {
    return engine->board.unseen_zones;
}

void sight_forget_changes(Engine *engine) {
    Board *board = &engine->board;
    for (Word zones = board->unseen_zones; zones; zones &= zones - 1) {
        const uint32_t first = lowest_bit(zones) << board->zone_shift;
        const uint32_t end = first + (1U << board->zone_shift);
        for (uint32_t word = first; word < end && word < board->word_count; word++) {
            board->unseen[word] = 0;
        }
    }
    board->unseen_zones = 0;
}
