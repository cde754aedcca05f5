// Checks the win conditions. Each has a subject and a place, as in `all crate on target`, and is
// decided by whether the board has a witness. For `no` and `some` that is a subject that is on the
// place, and for `all` it is one that is not.
//
// Whatever prevented a win on the last turn most likely still does. The WinCache remembers it, and
// it is looked at first, so a check seldom has to search the board.
#include "runtime/rules/engine_internal.h"

static bool has_witness(const Board *board, const PackWinCondition *condition, uint32_t word) {
    const Word off = condition->quantifier == PACK_WIN_ALL ? ALL_BITS : 0;
    const Word cells = filter_word(board, &condition->subject, word);
    return cells && cells & (filter_word(board, &condition->place, word) ^ off);
}

static bool find_witness(const Board *board, const PackWinCondition *condition, WordSet words,
                         uint32_t *word) {
    words.zones &= filter_zones(board, &condition->subject);
    if (words.zones && condition->quantifier != PACK_WIN_ALL) {
        words.zones &= filter_zones(board, &condition->place);
    }
    for (WordIterator it = iterate_words(board, words); next_word(board, &it);) {
        if (has_witness(board, condition, it.word)) {
            *word = it.word;
            return true;
        }
    }
    return false;
}

// A `some` that had no witness on the last turn can have one now only where the board has changed.
static bool condition_holds(const Board *board, const PackWinCondition *condition,
                            WinCache *cache) {
    if (cache->outside_witnesses && cache->outside_witnesses >> cache->condition & 1) {
        return condition->quantifier == PACK_WIN_SOME;
    }
    if (condition->quantifier != PACK_WIN_SOME) {
        return !has_witness(board, condition, cache->word) &&
               !find_witness(board, condition, words_in_zones(board, ALL_BITS), &cache->word);
    }
    const bool had_none = cache->next_turn != 0 && cache->next_turn == board->turn_count;
    cache->next_turn = board->turn_count + 1;
    if (had_none && board_is_large(board)) {
        return find_witness(board, condition, board->changed, &cache->word) ||
               find_witness(board, condition, board->changed_before, &cache->word);
    }
    return find_witness(board, condition, words_in_zones(board, ALL_BITS), &cache->word);
}

// Starts from the condition that failed last. A game with no conditions is never won by them.
bool win_conditions_hold(const Board *board, WinCache *cache) {
    const PackList list = pack_rules(board->pack)->win_conditions;
    const PackWinCondition *conditions = pack_at(board->pack, list.at);
    for (uint32_t i = 0; i < list.count; i++) {
        if (!condition_holds(board, &conditions[cache->condition], cache)) {
            return false;
        }
        cache->condition = cache->condition + 1 < list.count ? cache->condition + 1 : 0;
        cache->next_turn = 0;
    }
    return list.count > 0;
}

static Word position_filter_word(const Pack *pack, const Position *position,
                                 const PackFilter *filter, uint32_t word) {
    const uint16_t *planes = pack_at(pack, filter->planes.at);
    const Word invert = filter->needs_all ? ALL_BITS : 0;
    Word any = 0;
    for (uint32_t i = 0; i < filter->planes.count; i++) {
        any |= position_plane(pack, position, planes[i])[word] ^ invert;
    }
    return any ^ invert;
}

uint32_t position_win_witnesses(const Pack *pack, const Position *position) {
    const PackList list = pack_rules(pack)->win_conditions;
    const PackWinCondition *condition = pack_at(pack, list.at);
    const uint32_t word_count = position->level->plane_bytes / sizeof(Word);
    uint32_t witnesses = 0;
    for (uint32_t i = 0; i < list.count; i++, condition++) {
        const Word off = condition->quantifier == PACK_WIN_ALL ? ALL_BITS : 0;
        Word cells = 0;
        for (uint32_t word = 0; word < word_count && !cells; word++) {
            cells = position_filter_word(pack, position, &condition->subject, word);
            cells &=
                cells ? position_filter_word(pack, position, &condition->place, word) ^ off : 0;
        }
        witnesses |= (uint32_t)(cells != 0) << i;
    }
    return witnesses;
}
