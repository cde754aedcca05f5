// The level is found as a save would find it. If it is unchanged, the moves made in it are played
// again. No board is copied, so the position is always one that the new rules can reach, and undo
// goes back to the start.
#include "src/cli/player/carry.h"

#include "runtime/game/replay.h"
#include "runtime/game/saves/saves.h"
#include "runtime/play/progress.h"
#include "src/solver/search/control.h"

static const double MOST_SECONDS = 0.25;

typedef struct {
    Play *play;
    double deadline;
} Rerun;

static bool is_out_of_time(void *context) {
    return os_wall_seconds() > ((const Rerun *)context)->deadline;
}

// Where a camera stands depends on where it has been.
static void follow(void *context) {
    Play *play = ((Rerun *)context)->play;
    animator_after_turn(&play->animator, play->buttons.now);
}

// False if the moves now win, or do not end in time.
static bool play_again(Play *play, Journal *journal, Seed seed) {
    GameState *game = &play->game;
    Rerun rerun = {play, os_wall_seconds() + MOST_SECONDS};
    const ReplayHooks hooks = {
        .context = &rerun, .on_board = follow, .is_out_of_time = is_out_of_time};
    const EngineHooks usual = engine_set_hooks(game->engine, (EngineHooks){0});
    Replay replay;
    replay_start(&replay, game, hooks, progress_current_stage(play)->index, seed.text);
    bool is_sound = journal_restore(journal, game) && !game->won && !replay.endless;
    follow(&rerun);
    const char *moves = journal_moves(journal);
    for (Move move; is_sound && move_parse(&moves, &move);) {
        replay_move(&replay, move);
        is_sound = !game->won && !replay.endless && !is_out_of_time(&rerun);
    }
    engine_set_hooks(game->engine, usual);
    play->turns.seed = seed;
    play->turns.message = NO_MESSAGE;
    play->turns.has_new_checkpoint = false;
    return is_sound;
}

static bool carry_position(Build *from, Build *to) {
    Play *play = &to->play;
    // What saves by itself goes on as after Continue, so the hero stays put while his map is
    // edited.
    if (from->play.game.autosaves && play->game.autosaves) {
        journal_start(&from->journal, &from->play.game, true);
        journal_restore(&from->journal, &play->game);
        progress_prepare_board(play);
        return true;
    }
    if (journal_is_empty(&from->journal)) {
        return true;
    }
    if (play->game.level->fingerprint != from->play.game.level->fingerprint ||
        play->turns.unfinished != TURN_KIND_NONE) {
        return false;
    }
    if (!play_again(play, &from->journal, from->play.turns.seed)) {
        progress_jump_to_level(play, progress_current_stage(play)->index);
        return false;
    }
    const Journal fresh = to->journal;
    to->journal = from->journal;
    from->journal = fresh;
    return true;
}

static Scene scene_under_menus(const Play *play) {
    const bool is_paused = play->scene == SCENE_PAUSE || play->scene == SCENE_LEVEL_LIST;
    return is_paused ? play->paused_scene : play->scene;
}

// The same page of the quiz, or the nearest, so that an author sees what they have just edited.
static Scene carry_win(const Play *before, Play *play) {
    const Scene scene = scene_under_menus(before);
    if (!quiz_current(play)) {
        return progress_next_stage(play);
    }
    if (scene == SCENE_SUCCESS || scene == SCENE_FAILURE) {
        return quiz_give_result(play, scene == SCENE_SUCCESS);
    }
    const uint32_t question = scene == SCENE_QUESTION ? before->quiz.question : 0;
    const uint32_t last = quiz_current(play)->questions.count - 1;
    return quiz_ask(play, question < last ? question : last);
}

static bool carry_level(Build *from, Build *to) {
    Play *play = &to->play;
    const uint32_t level =
        saves_same_level(from->project.pack, build_level(from) - 1, to->project.pack);
    const Scene scene = progress_jump_to_level(play, level);
    if (from->play.game.won || scene_is_quiz(scene_under_menus(&from->play))) {
        play_show(play, carry_win(&from->play, play));
        return true;
    }
    const bool is_kept = carry_position(from, to);
    play_show(play, scene);
    return is_kept;
}

bool carry_place(Build *from, Build *to) {
    const Play *before = &from->play;
    const Pack *pack = to->project.pack;
    Play *play = &to->play;
    bool is_kept = true;
    play_resize(play, before->screen_width, before->screen_height);
    if (build_level(from) > 0 && pack->levels.count > 0) {
        is_kept = carry_level(from, to);
    } else if (build_level(from) == 0 && build_is_in_story(from) &&
               before->stage < pack->stages.count) {
        play_show(play, progress_enter_stage(play, before->stage));
    } else if (before->scene == SCENE_CREDITS && pack_story(pack)->credit_count > 0) {
        play_show(play, SCENE_CREDITS);
    }
    play->may_save = before->may_save; // only now, so that reloading writes over no checkpoint
    return is_kept;
}
