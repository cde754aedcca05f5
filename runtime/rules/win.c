#include "runtime/rules/win.h"

#include "runtime/rules/filter.h"

// `no` and `some` are decided by one subject that is on the place, and `all` by one that is off it.
static bool has_witness(const Board *board, const PackWinCondition *condition) {
    const Word off = condition->quantifier == PACK_WIN_ALL ? ALL_BITS : 0;
    const Word subjects = filter_zones(board, &condition->subject);
    const Word places = filter_zones(board, &condition->place);
    if (subjects & ~places & off && !condition->subject.needs_all) {
        return true;
    }
    for (ZoneWalk walk = zone_walk(subjects & (places | off)); zone_walk_next(board, &walk);) {
        const Word cells = filter_word(board, &condition->subject, walk.word);
        if (cells && cells & (filter_word(board, &condition->place, walk.word) ^ off)) {
            return true;
        }
    }
    return false;
}

bool win_conditions_hold(const Board *board) {
    const PackList list = pack_rules(board->pack)->win_conditions;
    const PackWinCondition *conditions = pack_at(board->pack, list.at);
    for (uint32_t i = 0; i < list.count; i++) {
        if (has_witness(board, &conditions[i]) != (conditions[i].quantifier == PACK_WIN_SOME)) {
            return false;
        }
    }
    return list.count > 0;
}
