// What the tests of an author's edits share: making an edit, and opening the old save as a player
// would.
#pragma once

#include "tests/play/host_game.h"

typedef enum {
    SAVE_KEPT,
    SAVE_KEPT_WITH_NOTICE,
    SAVE_OFFERED,
    SAVE_OFFERED_WITH_NOTICE,
    SAVE_IGNORED,
} SaveOutcome;

enum {
    MAX_REPLACEMENTS = 6,
};

// Each pair replaces every copy of its first text, of which there must be one, with its second.
typedef const char *Replacements[MAX_REPLACEMENTS][2];

const char *replace_all(const char *text, const char *old, const char *new);
const char *apply_replacements(const char *text, const Replacements replacements);

// From the title page, chooses Continue or else the other save, and reads on as far as the board.
SaveOutcome open_save(HostGame *host);
// Each cell is the first letter of its topmost object's name, or '.' for the background, with a
// space between rows. It fails unless there is one player, and no two objects share a layer's cell.
const char *board_letters(const HostGame *host);
// A 'v' or a '-' for each level.
const char *tick_letters(const HostGame *host);
