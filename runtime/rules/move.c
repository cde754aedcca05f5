#include "runtime/rules/move.h"

static const char LETTERS[MOVE_KIND_COUNT] = {
    [MOVE_UP] = 'u',    [MOVE_DOWN] = 'd',    [MOVE_LEFT] = 'l',
    [MOVE_RIGHT] = 'r', [MOVE_ACTION] = 'x',  [MOVE_TICK] = 't',
    [MOVE_UNDO] = 'z',  [MOVE_RESTART] = 's', [MOVE_FLY] = 'f',
};

bool move_parse(const char **text, Move *move) {
    const int lower_case = **text | ('a' - 'A');
    for (MoveKind kind = 0; kind < MOVE_KIND_COUNT; kind++) {
        if (LETTERS[kind] == lower_case) {
            *move = move_of_kind(kind);
            ++*text;
            return true;
        }
    }
    return false;
}

uint32_t move_print(Move move, char text[MOVE_TEXT_SIZE]) {
    text[0] = LETTERS[move.kind];
    text[1] = '\0';
    return 1;
}
