// A game that an author is playing while editing it. Beside the game itself, a session keeps a log
// of the moves made in the current level, so that the next build can take over where this one is.
#pragma once

#include "runtime/play/play.h"
#include "src/base/buffer.h"

// Enough to reach the current position again. A zeroed one is empty.
typedef struct {
    Buffer moves;         // as text
    MemoryStorage save;   // of the position that they start from; empty for the level's start
    uint32_t start_count; // how many times a level has been started
} MoveLog;

typedef struct {
    Play play;
    MoveLog log;
} Session;

// The front end calls these two from the game's TurnHooks. The first empties the log, which with
// `is_from_save` then begins where a save of the game would continue.
void session_log_start(Session *session, bool is_from_save);
void session_log_move(Session *session, Move move);
void session_free(Session *session);

// Returns the level that is being played, counting from 1, even if a message or the menu covers it.
// Returns 0 if there is none.
uint32_t session_level(const Session *session);
// Starts a level, counting from 0. The next save keeps the further of this game and the stored one,
// and makes the other the "other save".
void session_jump_to_level(Session *session, uint32_t level);
// Jumps to the next level or the one before, passing over messages. False if there is none.
bool session_skip_level(Session *session, bool is_forwards);
// Brings `to`, which has just been started, to the place that `from` is at, and may take its log.
// `clock` counts seconds. Returns false if moves had been made and the level has had to start
// again.
bool session_take_over(Session *from, Session *to, double (*clock)(void));

static inline const char *move_log_text(const MoveLog *log) {
    return log->moves.size ? buffer_at(&log->moves, 0) : "";
}

static inline bool move_log_is_empty(const MoveLog *log) {
    return log->moves.size == 0 && log->save.size == 0;
}
