// The commands that a rule can give. This is the only list of them: the parser, its suggestions,
// the enum PackCommand, the struct PackCommands, the pack writer and the solver's analysis are all
// made from these rows.
//
//   PLAIN(name, constant, flags, help)
//       A command with no argument. `flags` is a set of the CommandFlag bits that are described
//       in src/lang/keywords.h, and `help` is a sentence for authors.
//   WITH_ARGUMENT(name, constant, flags, help, kind)
//       A command whose argument is of this ArgumentKind, and is kept in `PackCommands.name`.
//
// A command's number is its position here. The sounds come first, so that sfxN has the number N.
#pragma once

// clang-format off
#define SFX_ROW(PLAIN, n) \
    PLAIN(sfx##n, PACK_COMMAND_SFX##n, COMMAND_PLAYS_SOUND, "Plays the sound of this name.")

#define FOR_EACH_COMMAND(PLAIN, WITH_ARGUMENT) \
    SFX_ROW(PLAIN, 0) SFX_ROW(PLAIN, 1) SFX_ROW(PLAIN, 2) SFX_ROW(PLAIN, 3) SFX_ROW(PLAIN, 4) \
    SFX_ROW(PLAIN, 5) SFX_ROW(PLAIN, 6) SFX_ROW(PLAIN, 7) SFX_ROW(PLAIN, 8) SFX_ROW(PLAIN, 9) \
    SFX_ROW(PLAIN, 10) \
    PLAIN(again, PACK_COMMAND_AGAIN, COMMAND_ADDS_TURN, "Plays another turn with no input.") \
    PLAIN(cancel, PACK_COMMAND_CANCEL, COMMAND_CHANGES_OUTCOME, "Takes back the whole turn.") \
    PLAIN(checkpoint, PACK_COMMAND_CHECKPOINT, COMMAND_SAVES_POSITION, \
          "Makes the level as it now stands the place to restart from.") \
    WITH_ARGUMENT(message, PACK_COMMAND_MESSAGE, 0, "Shows the rest of the line.", ARGUMENT_TEXT) \
    PLAIN(restart, PACK_COMMAND_RESTART, COMMAND_CHANGES_OUTCOME | COMMAND_RESTORES_POSITION, \
          "Returns to the last checkpoint, or to the start of the level.") \
    PLAIN(win, PACK_COMMAND_WIN, COMMAND_CHANGES_OUTCOME | COMMAND_WINS, "Wins the level.") \
    WITH_ARGUMENT(status, PACK_COMMAND_STATUS, COMMAND_NEEDS_STATUS_LINE, \
                  "Shows the rest of the line in the status line.", ARGUMENT_TEXT)
// clang-format on

#define COMMAND_CONSTANT(name, constant, ...) constant,
typedef enum {
    FOR_EACH_COMMAND(COMMAND_CONSTANT, COMMAND_CONSTANT) PACK_COMMAND_COUNT
} PackCommand;
#undef COMMAND_CONSTANT

enum {
    PACK_SFX_COUNT = PACK_COMMAND_SFX10 + 1,
};

_Static_assert(PACK_COMMAND_COUNT <= 32, "a set of commands is one uint32_t");
