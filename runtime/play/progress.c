// Moves from stage to stage of the LEVELS section, and keeps the save up to date.
//
// Progress is saved when a level is won, when the next level begins, and at each checkpoint. A new
// game and the ending erase it. A level that has a quiz counts as won only once the last question
// has been answered correctly:
//
//     won -> question -> ... -> question -> success -> the next stage
//                \------------------\-----> failure -> the level, from its start
#include "runtime/play/progress.h"

#include "format/art.h"
#include "runtime/game/saves/chunks.h"
#include "runtime/play/internal.h"

enum {
    ACTION_LOCK_MS = 250,
};

const PackStage *progress_current_stage(const Play *play) {
    return pack_stage(play->game.pack, play->stage);
}

static uint32_t stage_of_level(const Pack *pack, uint32_t level) {
    uint32_t stage = 0;
    while (pack_stage(pack, stage)->is_message || pack_stage(pack, stage)->index != level) {
        stage++;
    }
    return stage;
}

// ---- The player's switches ----

// The save counts art modes from 1, so that 0 can mean that the player has not chosen.
static void read_switches(Play *play, const SaveSlots *slots) {
    const uint32_t count = pack_art(play->game.pack)->mode_count;
    const uint32_t saved = count > 1 ? chunk_get_word(slots, CHUNK_ART) : 0;
    if (saved >= 1 && saved <= count) {
        play->animator.art_mode = saved - 1;
    }
    play->sounds.muted = saves_read_muted(slots);
}

void progress_load_switches(Play *play) {
    read_switches(play, &play->slots);
}

void progress_save_art_mode(Play *play) {
    SaveStream out = chunks_begin(&play->slots, 1 << CHUNK_ART);
    chunk_put_word(&out, CHUNK_ART, play->animator.art_mode + 1);
    slots_commit(&play->slots, out);
}

// ---- Saving ----

static bool is_further(Progress a, Progress b) {
    return a.level != b.level   ? a.level > b.level
           : a.point != b.point ? a.point > b.point
                                : a.moves > b.moves;
}

// When two windows have both saved, the further stays as the save and the other is put aside.
static void save_progress(Play *play, Progress progress) {
    const Pack *pack = play->game.pack;
    Progress stored;
    if (!play->may_save) {
        return;
    }
    if (play->is_save_contested && saves_read(&play->slots, pack, &stored)) {
        if (is_further(stored, progress)) {
            saves_write(&play->other_slots, &play->game, progress);
            return;
        }
        saves_copy_progress(&play->other_slots, &play->slots, pack);
    }
    play->is_save_contested = false;
    saves_write(&play->slots, &play->game, progress);
}

static void erase_progress(Play *play) {
    if (play->may_save && progress_has_save(play)) {
        if (play->is_save_contested) {
            saves_copy_progress(&play->other_slots, &play->slots, play->game.pack);
        }
        saves_erase(&play->slots);
    }
    play->is_save_contested = false;
}

bool progress_has_save(const Play *play) {
    Progress progress;
    return saves_read(&play->slots, play->game.pack, &progress);
}

// A save with only ticks is worth offering to a player who lacks one of them.
bool progress_has_other_save(const Play *play) {
    const Pack *pack = play->game.pack;
    if (play->other_slots.length == 0) {
        return false;
    }
    if (!play->has_other_storage) {
        return play->slots.length == 0 && play->other_slots.sequence == play->slots.sequence;
    }
    Progress progress;
    return saves_read(&play->other_slots, pack, &progress) ||
           saves_has_more_ticks(&play->other_slots, &play->slots, pack);
}

bool progress_new_game_loses_save(const Play *play) {
    return progress_has_save(play) || (!play->has_other_storage && progress_has_other_save(play));
}

bool progress_has_world_save(const Play *play) {
    Progress progress;
    return saves_read(&play->slots, play->game.pack, &progress) && progress.is_autosave &&
           progress.has_position;
}

// The seed is made from the time, since the frame on which a player starts a level is
// unpredictable.
static void save_level_start(Play *play) {
    save_progress(play, (Progress){progress_current_stage(play)->index, POINT_IN_LEVEL,
                                   .seed = play->buttons.now});
}

bool progress_needs_autosave(const Play *play) {
    return play->game.needs_autosave && !play->game.won &&
           !progress_current_stage(play)->is_message;
}

void progress_save_position(Play *play) {
    play->game.needs_autosave = false;
    save_progress(play, (Progress){progress_current_stage(play)->index, POINT_IN_LEVEL,
                                   .moves = play->turns.move_count, .has_position = true});
}

void progress_save_win(Play *play) {
    const uint32_t level = progress_current_stage(play)->index;
    const bool was_last = level + 1 == play->game.pack->levels.count;
    if (play->may_save && play->game.pack->flags & PACK_LEVEL_SELECT) {
        saves_write_won(&play->slots, play->game.pack, level);
    }
    save_progress(play, was_last ? (Progress){level, .point = POINT_AFTER_LEVEL}
                                 : (Progress){level + 1, .point = POINT_BEFORE_LEVEL});
}

// ---- Stages ----

static void start_level(Play *play, uint32_t number) {
    Seed seed = {{0}};
    for (uint32_t i = 0; i < MAX_SEED_LENGTH; i++) {
        seed.text[i] = (char)('a' + (number >> 4 * i & 15));
    }
    turns_start_level(&play->turns, progress_current_stage(play)->index, seed);
}

void progress_play_song(const Play *play) {
    const uint32_t song = sounds_stage_song(&play->sounds, play->stage);
    sounds_play_song(&play->sounds, progress_current_stage(play)->is_message
                                        ? song
                                        : game_song(&play->game, song));
}

Scene progress_prepare_board(Play *play) {
    play->game.needs_autosave = false;
    animator_start_level(&play->animator);
    animator_reset_camera(&play->animator, play->screen_width, play->screen_height);
    return SCENE_BOARD;
}

Scene progress_enter_stage(Play *play, uint32_t stage) {
    if (stage == play->game.pack->stages.count) {
        erase_progress(play);
        return SCENE_ENDING;
    }
    play->stage = stage;
    if (progress_current_stage(play)->is_message) {
        play->message = progress_current_stage(play)->index;
        play->message_part = 0;
        return SCENE_MESSAGE;
    }
    if (stage > 0) {
        save_level_start(play);
    }
    start_level(play, play->buttons.now);
    return progress_prepare_board(play);
}

Scene progress_new_game(Play *play) {
    sounds_play_event(&play->sounds, PACK_SOUND_START_GAME);
    erase_progress(play);
    // A game that starts in a level may have shown its title first, only to offer a save.
    const uint32_t start_level = play->game.pack->start_level;
    return start_level > 0 && !play->game.level
               ? progress_jump_to_level(play, start_level - 1)
               : progress_check_ticks(play, progress_enter_stage(play, 0));
}

Scene progress_next_stage(Play *play) {
    return progress_enter_stage(play, play->stage + 1);
}

Scene progress_jump_to_level(Play *play, uint32_t level) {
    play->stage = stage_of_level(play->game.pack, level);
    turns_start_level(&play->turns, level, (Seed){"0"});
    return progress_prepare_board(play);
}

// ---- Continuing ----

static Scene show_notice(Play *play, Scene next) {
    play->scene_after_notice = next;
    play->message = pack_lost_progress_message(play->game.pack);
    play->message_part = 0;
    return SCENE_MESSAGE;
}

bool progress_is_at_notice(const Play *play) {
    return play->scene == SCENE_MESSAGE &&
           play->message == pack_lost_progress_message(play->game.pack);
}

Scene progress_close_notice(Play *play) {
    return play->scene_after_notice == SCENE_MESSAGE ? progress_enter_stage(play, play->stage)
                                                     : play->scene_after_notice;
}

Scene progress_check_ticks(Play *play, Scene next) {
    return saves_drop_lost_ticks(&play->slots, play->game.pack) ? show_notice(play, next) : next;
}

// Whatever an edit has cost, the save is left as it is until the player gets further. So it is all
// there if the author takes the edit back.
static Scene resume_level(Play *play, Progress progress) {
    const uint32_t seed = progress.seed ? progress.seed : play->buttons.now;
    start_level(play, seed);
    const ResumeResult result =
        progress.has_position ? saves_resume(&play->slots, &play->game) : RESUME_WHOLE;
    if (result == RESUME_FAILED) {
        start_level(play, seed);
    } else if (progress.has_position) {
        turns_start_from_save(&play->turns);
        play->turns.move_count = progress.moves;
        // Saving it again in this version's terms lets it outlast the next edit too.
        play->turns.has_new_checkpoint = result == RESUME_WHOLE && progress.is_outdated;
    }
    const Scene board = progress_prepare_board(play);
    const bool has_lost_ticks = saves_drop_lost_ticks(&play->slots, play->game.pack);
    return result == RESUME_WHOLE && !has_lost_ticks ? board : show_notice(play, board);
}

static bool read_start_autosave(const SaveSlots *slots, const Pack *pack, Progress *progress) {
    return saves_read(slots, pack, progress) && progress->is_autosave &&
           progress->level == pack->start_level - 1;
}

// A game that starts in a level has no title to offer Continue, so it resumes an autosave without
// asking. It must ask about one that was found elsewhere, and shows the title for that.
Scene progress_boot(Play *play) {
    const Pack *pack = play->game.pack;
    const uint32_t level = pack->start_level - 1;
    Progress progress;
    if (read_start_autosave(&play->slots, pack, &progress)) {
        play->stage = stage_of_level(pack, level);
        play->is_save_contested = false;
        return resume_level(play, progress);
    }
    if (!progress_has_save(play) && read_start_autosave(&play->other_slots, pack, &progress)) {
        return SCENE_TITLE;
    }
    return progress_jump_to_level(play, level);
}

Scene progress_continue(Play *play) {
    const Pack *pack = play->game.pack;
    Progress progress;
    if (!saves_read(&play->slots, pack, &progress)) {
        return SCENE_TITLE;
    }
    sounds_play_event(&play->sounds, PACK_SOUND_START_GAME);
    play->is_save_contested = false;
    play->stage = stage_of_level(pack, progress.level);
    if (progress.point == POINT_AFTER_LEVEL) {
        return progress_next_stage(play);
    }
    if (progress.point == POINT_BEFORE_LEVEL) {
        const uint32_t stage =
            progress.level > 0 ? stage_of_level(pack, progress.level - 1) + 1 : 0;
        return progress_check_ticks(play, progress_enter_stage(play, stage));
    }
    return resume_level(play, progress);
}

// A player who has no save yet gets the other one's switches as well.
static void take_whole_save(Play *play, const SaveSlots *chosen) {
    const uint32_t art_mode = play->animator.art_mode;
    read_switches(play, chosen);
    saves_copy_progress(&play->slots, chosen, play->game.pack);
    if (play->sounds.muted != 0) {
        saves_write_muted(&play->slots, play->sounds.muted);
    }
    if (play->animator.art_mode != art_mode) {
        progress_save_art_mode(play);
    }
}

// The two saves change places, so choosing again brings the first one back. The old record of the
// other storage can still be read after one write, which goes to its spare slot. A save with only
// ticks adds them, and leaves the progress alone.
Scene progress_use_other_save(Play *play) {
    const Pack *pack = play->game.pack;
    const SaveSlots chosen = play->other_slots;
    Progress progress;
    if (play->slots.length > 0 && !saves_read(&chosen, pack, &progress)) {
        saves_add_ticks(&play->slots, &chosen, pack);
        return SCENE_TITLE;
    }
    if (play->has_other_storage) {
        saves_copy_progress(&play->other_slots, &play->slots, pack);
    }
    if (play->slots.length == 0) {
        take_whole_save(play, &chosen);
    } else {
        saves_copy_progress(&play->slots, &chosen, pack);
    }
    return progress_continue(play);
}

// ---- Quizzes ----

const PackQuiz *quiz_current(const Play *play) {
    return pack_quiz(play->game.pack, progress_current_stage(play)->index);
}

const PackQuestion *quiz_current_question(const Play *play) {
    return pack_question(play->game.pack, quiz_current(play), play->quiz.question);
}

Scene quiz_ask(Play *play, uint32_t question) {
    play->quiz.question = question;
    play->message = quiz_current_question(play)->text;
    play->message_part = 0;
    return SCENE_QUESTION;
}

Scene quiz_give_result(Play *play, bool is_success) {
    play->message = is_success ? quiz_current(play)->success : quiz_current(play)->failure;
    play->message_part = 0;
    return is_success ? SCENE_SUCCESS : SCENE_FAILURE;
}

Scene quiz_answer(Play *play, uint32_t answer) {
    if (answer != quiz_current_question(play)->right) {
        // Without this, switching off and on would bring back the level's checkpoint.
        save_level_start(play);
        return quiz_give_result(play, false);
    }
    if (play->quiz.question + 1 < quiz_current(play)->questions.count) {
        sounds_play_event(&play->sounds, PACK_SOUND_CLOSE_MESSAGE);
        return quiz_ask(play, play->quiz.question + 1);
    }
    progress_save_win(play);
    return quiz_give_result(play, true);
}

void quiz_lock_action(Play *play) {
    play->quiz.shown_at = play->buttons.now;
    play->quiz.accepts_answer = false;
}

bool quiz_is_action_locked(const Play *play) {
    return scene_is_quiz(play->scene) && !play->quiz.accepts_answer;
}

void quiz_update_action_lock(Play *play) {
    play->quiz.accepts_answer |=
        buttons_has_elapsed(&play->buttons, play->quiz.shown_at, ACTION_LOCK_MS);
}
