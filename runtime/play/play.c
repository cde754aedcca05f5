// Steps the scene in hand.
//
//     title -> (ask) -> message <-> board -> won -> (quiz) -> ... -> ending -> title
//                          \-> pause <-/
#include "runtime/play/play.h"

#include <string.h>

#include "runtime/game/saves/saves.h"
#include "runtime/play/art_switch.h"
#include "runtime/play/presses.h"
#include "runtime/play/quiz.h"
#include "runtime/play/scenes.h"
#include "runtime/play/story.h"

enum {
    WIN_PAUSE_MS = 500,
    REST_BEFORE_SAVE_MS = 500, // after a timed step has ended
};

// ---- The board ----

static bool step_board(Play *play) {
    if (play->game.won) {
        play->scene = SCENE_WON;
        if (!quiz_of(play)) {
            story_save_win(play);
        }
        return false;
    }
    const TurnsResult result = turns_step(&play->turns);
    if (result == TURNS_PLAYED) {
        director_follow(&play->director, play->buttons.now);
        story_play_song(play);
        scenes_show_rule_message(play);
    } else if (result == TURNS_WANT_MENU) {
        scenes_pause(play);
    }
    director_advance(&play->director, play->buttons.now);
    play->board_at = play->buttons.now;
    return result != TURNS_IDLE;
}

static bool step_won(Play *play) {
    director_advance(&play->director, play->buttons.now);
    buttons_skip_to(&play->buttons, 0);
    if (!buttons_waited(&play->buttons, play->board_at, WIN_PAUSE_MS)) {
        return false;
    }
    play_show(play, quiz_of(play) ? quiz_ask(play, 0) : story_next_stage(play));
    return true;
}

// ---- The platform's calls ----

void play_start(Play *play, const Pack *pack, const PlayPlatform *platform) {
    memset(play, 0, sizeof *play);
    play->screen_width = platform->screen_width;
    play->screen_height = platform->screen_height;
    play->key_names = platform->key_names;
    play->screen.names_keyboard = platform->key_names == KEYS_OF_KEYBOARD;
    play->buttons.frame_microseconds = platform->frame_microseconds;
    slots_open(&play->slots, platform->storage, pack->game_id);
    play->sounds =
        (Sounds){pack, pack->audio ? platform->audio : NULL, saves_read_muted(&play->slots)};
    turns_init(&play->turns, &play->game, &play->buttons, &play->sounds, platform->memory);
    director_init(&play->director, &play->game, &play->screen, platform->frame_microseconds);
    play->director.has_hud = platform->has_touch_screen;
    art_switch_restore(play);
    // A level waits for the first step, when buttons can end an opening turn that loops.
    if (pack->start_level == 0) {
        play_show(play, SCENE_TITLE);
    }
}

void play_sample_buttons(Play *play, uint32_t held) {
    buttons_sample(&play->buttons, held);
}

// A walk is saved when it stops, which costs no frame of it and spares an EEPROM.
static bool is_time_to_autosave(const Play *play) {
    const Turns *turns = &play->turns;
    const uint32_t wait_ms = turns->timing.step_microseconds / MILLISECOND + REST_BEFORE_SAVE_MS;
    return story_owes_save(play) && (play->scene != SCENE_BOARD ||
                                     buttons_waited(&play->buttons, turns->last_step, wait_ms));
}

bool play_step(Play *play) {
    // A step of its own, so that the turn that reached the checkpoint is on screen first.
    if (play->turns.has_new_checkpoint || is_time_to_autosave(play)) {
        play->turns.has_new_checkpoint = false;
        story_save_checkpoint(play);
        return true;
    }
    // A game that boots into a level may reach a checkpoint, or win, with nobody playing.
    play->may_save |= play->buttons.head != 0;
    if (play->scene == SCENE_BOOT) {
        play_show(play, story_boot(play));
        return true;
    }
    if (play->scene == SCENE_BOARD) {
        return step_board(play);
    }
    return play->scene == SCENE_WON ? step_won(play) : presses_step_page(play);
}

static void compose_again(Play *play) {
    if (play->scene != SCENE_BOOT && play->scene != SCENE_BOARD && play->scene != SCENE_WON) {
        scenes_compose_page(play);
    }
}

void play_resize(Play *play, uint16_t screen_width, uint16_t screen_height) {
    if (screen_width == play->screen_width && screen_height == play->screen_height) {
        return;
    }
    play->screen_width = screen_width;
    play->screen_height = screen_height;
    play->message_part = 0; // the parts are now others
    play->screen.revision++;
    if (play->game.level) {
        director_frame(&play->director, screen_width, screen_height);
    }
    compose_again(play);
}

void play_name_keys(Play *play, KeyNames key_names) {
    if (key_names != play->key_names) {
        play->key_names = key_names;
        play->screen.names_keyboard = key_names == KEYS_OF_KEYBOARD;
        compose_again(play);
    }
}

void play_select(Play *play, uint8_t option) {
    if (option != play->menu.selected) {
        play->menu.selected = option;
        compose_again(play);
    }
}

uint32_t play_storage_needed(const Pack *pack) {
    return saves_storage_needed(pack);
}
