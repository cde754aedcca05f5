// `no` and `some` are decided by a witness, a subject that is on the place, and `all` by one that
// is off it.
#include "runtime/rules/win.h"

#include "runtime/rules/engine.h"
#include "runtime/rules/filter.h"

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
    for (WordWalk walk = word_walk(board, words); word_walk_next(board, &walk);) {
        if (has_witness(board, condition, walk.word)) {
            *word = walk.word;
            return true;
        }
    }
    return false;
}

static bool holds(const Board *board, const PackWinCondition *condition, Hindrance *hindrance) {
    if (hindrance->outside_witnesses && hindrance->outside_witnesses >> hindrance->condition & 1) {
        return condition->quantifier == PACK_WIN_SOME;
    }
    if (condition->quantifier != PACK_WIN_SOME) {
        return !has_witness(board, condition, hindrance->word) &&
               !find_witness(board, condition, words_in(board, ALL_BITS), &hindrance->word);
    }
    const bool had_none = hindrance->next_turn != 0 && hindrance->next_turn == board->turns;
    hindrance->next_turn = board->turns + 1;
    if (had_none && board_is_large(board)) {
        return find_witness(board, condition, board->changed, &hindrance->word) ||
               find_witness(board, condition, board->changed_before, &hindrance->word);
    }
    return find_witness(board, condition, words_in(board, ALL_BITS), &hindrance->word);
}

bool win_conditions_hold(const Board *board, Hindrance *hindrance) {
    const PackList list = pack_rules(board->pack)->win_conditions;
    const PackWinCondition *conditions = pack_at(board->pack, list.at);
    for (uint32_t i = 0; i < list.count; i++) {
        if (!holds(board, &conditions[hindrance->condition], hindrance)) {
            return false;
        }
        hindrance->condition = hindrance->condition + 1 < list.count ? hindrance->condition + 1 : 0;
        hindrance->next_turn = 0;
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
