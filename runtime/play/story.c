// Progress is saved when a level is won and its quiz passed, when the next begins, and at each
// checkpoint. It is erased by a new game and by the ending.
#include "runtime/play/story.h"

#include "runtime/game/saves/saves.h"

const PackStage *story_stage(const Play *play) {
    return pack_stage(play->game.pack, play->stage);
}

static uint32_t stage_of_level(const Pack *pack, uint32_t level) {
    uint32_t stage = 0;
    while (pack_stage(pack, stage)->is_message || pack_stage(pack, stage)->index != level) {
        stage++;
    }
    return stage;
}

static void save(Play *play, Progress progress) {
    if (play->may_save) {
        saves_write(&play->slots, &play->game, progress);
    }
}

static void erase(Play *play) {
    if (play->may_save && story_has_save(play)) {
        saves_erase(&play->slots);
    }
}

bool story_has_save(const Play *play) {
    Progress progress;
    return saves_read(&play->slots, play->game.pack, &progress);
}

void story_save_level_start(Play *play) {
    save(play, (Progress){story_stage(play)->index, .point = POINT_IN_LEVEL});
}

bool story_owes_save(const Play *play) {
    return play->game.needs_autosave && !play->game.won && !story_stage(play)->is_message;
}

void story_save_checkpoint(Play *play) {
    play->game.needs_autosave = false;
    save(play, (Progress){story_stage(play)->index, POINT_IN_LEVEL, .has_position = true});
}

void story_save_win(Play *play) {
    const uint32_t level = story_stage(play)->index;
    const bool was_last = level + 1 == play->game.pack->levels.count;
    if (play->may_save && play->game.pack->flags & PACK_LEVEL_SELECT) {
        saves_write_won(&play->slots, play->game.pack, level);
    }
    save(play, was_last ? (Progress){level, .point = POINT_AFTER_LEVEL}
                        : (Progress){level + 1, .point = POINT_BEFORE_LEVEL});
}

// The frame on which a level starts is as good as random.
static void start_level(Play *play) {
    Seed seed = {{0}};
    const Time now = play->buttons.now;
    for (uint32_t i = 0; i < MAX_SEED_LENGTH; i++) {
        seed.text[i] = (char)('a' + (now >> 4 * i & 15));
    }
    turns_start_level(&play->turns, story_stage(play)->index, seed);
}

void story_play_song(const Play *play) {
    const uint32_t song = sounds_stage_song(&play->sounds, play->stage);
    sounds_play_song(&play->sounds,
                     story_stage(play)->is_message ? song : game_song(&play->game, song));
}

Scene story_face_board(Play *play) {
    play->game.needs_autosave = false;
    director_start_level(&play->director);
    director_frame(&play->director, play->screen_width, play->screen_height);
    return SCENE_BOARD;
}

Scene story_enter_stage(Play *play, uint32_t stage) {
    if (stage == play->game.pack->stages.count) {
        erase(play);
        return SCENE_ENDING;
    }
    play->stage = stage;
    if (story_stage(play)->is_message) {
        play->message = story_stage(play)->index;
        play->message_part = 0;
        return SCENE_MESSAGE;
    }
    if (stage > 0) {
        story_save_level_start(play);
    }
    start_level(play);
    return story_face_board(play);
}

Scene story_new_game(Play *play) {
    sounds_announce(&play->sounds, PACK_SOUND_START_GAME);
    erase(play);
    return story_enter_stage(play, 0);
}

Scene story_next_stage(Play *play) {
    return story_enter_stage(play, play->stage + 1);
}

Scene story_jump_to_level(Play *play, uint32_t level) {
    play->stage = stage_of_level(play->game.pack, level);
    turns_start_level(&play->turns, level, (Seed){"0"});
    return story_face_board(play);
}

// The save stays as it is even if its position is of no use to this version of the game.
static Scene resume_level(Play *play, Progress progress) {
    start_level(play);
    if (progress.has_position && saves_resume(&play->slots, &play->game)) {
        turns_start_from_save(&play->turns);
    } else if (progress.has_position) {
        start_level(play);
    }
    return story_face_board(play);
}

// With no title to offer Continue, a game that saves by itself also continues by itself.
Scene story_boot(Play *play) {
    const Pack *pack = play->game.pack;
    const uint32_t level = pack->start_level - 1;
    Progress progress;
    if (saves_read(&play->slots, pack, &progress) && progress.is_autosave &&
        progress.level == level) {
        play->stage = stage_of_level(pack, level);
        return resume_level(play, progress);
    }
    return story_jump_to_level(play, level);
}

Scene story_continue(Play *play) {
    const Pack *pack = play->game.pack;
    Progress progress;
    if (!saves_read(&play->slots, pack, &progress)) {
        return SCENE_TITLE;
    }
    sounds_announce(&play->sounds, PACK_SOUND_START_GAME);
    play->stage = stage_of_level(pack, progress.level);
    if (progress.point == POINT_AFTER_LEVEL) {
        return story_next_stage(play);
    }
    if (progress.point == POINT_BEFORE_LEVEL) {
        return story_enter_stage(
            play, progress.level > 0 ? stage_of_level(pack, progress.level - 1) + 1 : 0);
    }
    return resume_level(play, progress);
}
