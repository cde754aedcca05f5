// Apart from sight.c, which the consoles keep in their fastest memory.
#include "runtime/rules/engine_internal.h"
#include "runtime/rules/filter.h"
#include "runtime/rules/sight.h"

bool sight_find_player(const Engine *engine, uint32_t *x, uint32_t *y) {
    const Board *board = &engine->board;
    const PackFilter *player = &engine->rules->player;
    const Word zones = filter_zones(board, player) | filter_touched(board, player);
    for (WordWalk walk = word_walk(board, words_in(board, zones)); word_walk_next(board, &walk);) {
        const Word cells = filter_settled_word(board, player, walk.word);
        if (cells) {
            const uint32_t position = walk.word * WORD_BITS + lowest_bit(cells);
            *x = position / board->stride;
            *y = position % board->stride;
            return true;
        }
    }
    return false;
}
