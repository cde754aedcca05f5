// A position is kept in the form of a save, which names its objects and so outlasts edits.
#include "src/cli/player/journal.h"

#include <stdlib.h>

static Slots open_slots(Journal *journal) {
    Slots slots;
    slots_open(&slots, memory_storage(&journal->save), 0);
    return slots;
}

void journal_start(Journal *journal, const GameState *game, bool is_from_save) {
    free(journal->save.bytes);
    journal->save = is_from_save ? memory_new(saves_storage_needed(game->pack)) : (Memory){0};
    journal->moves.size = 0;
    journal->starts++;
    if (is_from_save) {
        Slots slots = open_slots(journal);
        saves_write(&slots, game, (Progress){game->level->number, .has_position = true});
    }
}

void journal_add(Journal *journal, Move move) {
    char text[MOVE_TEXT_SIZE];
    buffer_append(&journal->moves, text, move_print(move, text) + 1, 1);
    journal->moves.size--;
}

bool journal_restore(Journal *journal, GameState *game) {
    if (journal->save.size == 0) {
        return true;
    }
    const Slots slots = open_slots(journal);
    return saves_resume(&slots, game);
}

void journal_free(Journal *journal) {
    buffer_free(&journal->moves);
    free(journal->save.bytes);
}
