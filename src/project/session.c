// After an edit, the level is found in the new build as a save would find it. If the level is
// unchanged, the logged moves are played again. No board is copied, so the position is always one
// that the new rules can reach, and undo goes back to the start.
#include "src/project/session.h"

#include <stdlib.h>

#include "runtime/base/integers.h"
#include "runtime/game/replay.h"
#include "runtime/game/saves/saves.h"
#include "runtime/play/progress.h"
#include "src/base/arena.h"

static const double MAX_REPLAY_SECONDS = 0.25;

// ---- The log ----
// Its first position is kept in the form of a save, which names its objects and so survives edits.

void session_log_start(Session *session, bool is_from_save) {
    const GameState *game = &session->play.game;
    MoveLog *log = &session->log;
    free(log->save.bytes);
    log->save = (MemoryStorage){0};
    log->moves.size = 0;
    log->start_count++;
    if (is_from_save) {
        log->save.size = saves_storage_wanted(game->pack);
        log->save.bytes = check_allocation(calloc(log->save.size, 1));
        SaveSlots slots;
        slots_open(&slots, memory_storage(&log->save), 0);
        saves_write(&slots, game, (Progress){game->level->number, .has_position = true});
    }
}

void session_log_move(Session *session, Move move) {
    char text[MOVE_TEXT_SIZE];
    move_print(move, text);
    buffer_print(&session->log.moves, "%s", text);
}

// Puts a game that has just started the level where the log begins. Returns false if it cannot.
static bool restore_first_position(MoveLog *log, GameState *game) {
    if (log->save.size == 0) {
        return true;
    }
    SaveSlots slots;
    slots_open(&slots, memory_storage(&log->save), 0);
    return saves_resume(&slots, game) != RESUME_FAILED;
}

void session_free(Session *session) {
    buffer_free(&session->log.moves);
    free(session->log.save.bytes);
}

// ---- Levels ----

// Whether the player is at an entry of LEVELS, and not at the title or the ending.
static bool is_in_stage(const Play *play) {
    Scene scene = progress_is_at_notice(play) ? play->scene_after_notice : play->scene;
    scene = scenes_under_list(play, scene);
    return scene != SCENE_BOOT && scene != SCENE_TITLE && scene != SCENE_ASK_NEW_GAME &&
           scene != SCENE_CREDITS && scene != SCENE_ENDING;
}

uint32_t session_level(const Session *session) {
    const Play *play = &session->play;
    return is_in_stage(play) && !progress_current_stage(play)->is_message
               ? progress_current_stage(play)->index + 1
               : 0;
}

// Play from here does not follow on from the stored save, so that is treated as another window's.
void session_jump_to_level(Session *session, uint32_t level) {
    Play *play = &session->play;
    play->is_save_contested = true;
    play_show(play, progress_jump_to_level(play, level));
}

// The title comes before the first stage, and the ending after the last.
bool session_skip_level(Session *session, bool is_forwards) {
    const Play *play = &session->play;
    const Pack *pack = play->game.pack;
    const int64_t outside = play->scene == SCENE_ENDING ? (int64_t)pack->stages.count : -1;
    const int64_t step = is_forwards ? 1 : -1;
    for (int64_t index = (is_in_stage(play) ? play->stage : outside) + step;
         index >= 0 && index < pack->stages.count; index += step) {
        const PackStage *stage = pack_stage(pack, (uint32_t)index);
        if (!stage->is_message) {
            session_jump_to_level(session, stage->index);
            return true;
        }
    }
    return false;
}

// ---- Taking over after an edit ----

typedef struct {
    Play *play;
    double (*clock)(void);
    double deadline;
} LogReplay;

static bool is_out_of_time(void *context) {
    const LogReplay *log_replay = context;
    return log_replay->clock() > log_replay->deadline;
}

// The camera must see every turn, because its position depends on where it has been.
static void move_camera(void *context) {
    Play *play = ((LogReplay *)context)->play;
    animator_after_turn(&play->animator, play->buttons.now);
}

// Returns false if the moves now win, or do not end in time.
static bool replay_log(Play *play, MoveLog *log, Seed seed, double (*clock)(void)) {
    GameState *game = &play->game;
    LogReplay log_replay = {play, clock, clock() + MAX_REPLAY_SECONDS};
    const ReplayHooks hooks = {
        .context = &log_replay, .on_board = move_camera, .is_out_of_time = is_out_of_time};
    const EngineHooks saved_hooks = engine_set_hooks(game->engine, (EngineHooks){0});
    Replay replay;
    replay_start(&replay, game, hooks, progress_current_stage(play)->index, seed.text);
    bool is_valid = restore_first_position(log, game) && !game->won && !replay.endless;
    move_camera(&log_replay);
    const char *moves = move_log_text(log);
    for (Move move; is_valid && move_parse(&moves, &move);) {
        replay_move(&replay, move);
        is_valid = !game->won && !replay.endless && !is_out_of_time(&log_replay);
    }
    engine_set_hooks(game->engine, saved_hooks);
    play->turns.seed = seed;
    play->turns.message = NO_MESSAGE;
    play->turns.has_new_checkpoint = false;
    return is_valid;
}

static bool take_over_position(Session *from, Session *to, double (*clock)(void)) {
    Play *play = &to->play;
    // A game that saves by itself goes on as it would after Continue, so the hero stays where he is
    // while his map is edited.
    if (from->play.game.autosaves && play->game.autosaves) {
        session_log_start(from, true);
        if (!restore_first_position(&from->log, &play->game)) {
            progress_jump_to_level(play, progress_current_stage(play)->index);
            return false;
        }
        progress_prepare_board(play);
        return true;
    }
    if (move_log_is_empty(&from->log)) {
        return true;
    }
    if (play->game.level->fingerprint != from->play.game.level->fingerprint ||
        play->turns.unfinished != TURN_KIND_NONE) {
        return false;
    }
    if (!replay_log(play, &from->log, from->play.turns.seed, clock)) {
        progress_jump_to_level(play, progress_current_stage(play)->index);
        return false;
    }
    const MoveLog unused_log = to->log;
    to->log = from->log;
    from->log = unused_log;
    return true;
}

static Scene scene_under_menus(const Play *play) {
    return scenes_under_list(play, play->scene) == SCENE_PAUSE ? play->paused_scene : play->scene;
}

// Returns the scene for a level that had been won. In a quiz that is the same page or the nearest,
// so that an author sees what they have just edited.
static Scene scene_after_win(const Play *before, Play *play) {
    const Scene scene = scene_under_menus(before);
    if (!quiz_current(play)) {
        return progress_next_stage(play);
    }
    if (scene == SCENE_SUCCESS || scene == SCENE_FAILURE) {
        return quiz_give_result(play, scene == SCENE_SUCCESS);
    }
    const uint32_t question = scene == SCENE_QUESTION ? before->quiz.question : 0;
    const uint32_t last = quiz_current(play)->questions.count - 1;
    return quiz_ask(play, min_u32(question, last));
}

static bool take_over_level(Session *from, Session *to, double (*clock)(void)) {
    Play *play = &to->play;
    const uint32_t level =
        saves_same_level(from->play.game.pack, session_level(from) - 1, to->play.game.pack);
    const Scene scene = progress_jump_to_level(play, level);
    if (from->play.game.won || scene_is_quiz(scene_under_menus(&from->play))) {
        play_show(play, scene_after_win(&from->play, play));
        return true;
    }
    const bool is_kept = take_over_position(from, to, clock);
    play_show(play, scene);
    return is_kept;
}

bool session_take_over(Session *from, Session *to, double (*clock)(void)) {
    const Play *before = &from->play;
    const Pack *pack = to->play.game.pack;
    Play *play = &to->play;
    bool is_kept = true;
    play_resize(play, before->screen_width, before->screen_height);
    if (session_level(from) > 0 && pack->levels.count > 0) {
        is_kept = take_over_level(from, to, clock);
    } else if (session_level(from) == 0 && is_in_stage(before) &&
               before->stage < pack->stages.count) {
        play_show(play, progress_enter_stage(play, before->stage));
    } else if (before->scene == SCENE_CREDITS && pack_story(pack)->credit_count > 0) {
        play_show(play, SCENE_CREDITS);
    }
    // This is set last, so that reloading cannot overwrite a checkpoint.
    play->may_save = before->may_save;
    play->is_save_contested = before->is_save_contested;
    if (is_kept && session_level(to) > 0 && !before->game.won) {
        play->turns.move_count = before->turns.move_count;
        play->game.needs_autosave = before->game.needs_autosave && play->game.autosaves;
    }
    return is_kept;
}
