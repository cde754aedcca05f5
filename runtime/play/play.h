// A whole game as a player meets it: title, messages, levels, menu and saves. A platform runs
//
//     play_start();
//     for (;;) { busy = play_step(); show(play.screen); if (!busy) wait_for_next_frame(); }
//
// and calls play_sample_buttons() once every frame, from an interrupt where it has one.
// For sound it lends an Audio, and pulls samples from that with audio_render() on any thread.
#pragma once

#include "runtime/audio/audio.h"
#include "runtime/draw/screen.h"
#include "runtime/game/game.h"
#include "runtime/game/saves/slots.h"
#include "runtime/play/buttons.h"
#include "runtime/play/pages/sheet.h"
#include "runtime/play/staging/director.h"
#include "runtime/play/turns.h"

typedef struct {
    uint16_t screen_width;
    uint16_t screen_height;
    uint32_t frame_microseconds;
    Storage storage;
    EngineMemory memory;
    Audio *audio; // after audio_init() with the same pack; null on a platform with no sound
    KeyNames key_names;
    bool has_touch_screen; // set by dual_start()
} PlayPlatform;

typedef enum {
    SCENE_BOOT, // a blank page, until the first step
    SCENE_TITLE,
    SCENE_ASK_NEW_GAME,
    SCENE_LEVEL_LIST,
    SCENE_MESSAGE,
    SCENE_BOARD,
    SCENE_WON, // the winning board, held for a moment
    SCENE_PAUSE,
    SCENE_ENDING,
    SCENE_QUESTION,
    SCENE_SUCCESS,
    SCENE_FAILURE,
    SCENE_CREDITS,
} Scene;

typedef struct {
    uint32_t question; // counts from 0
    Time shown_at;
    bool takes_answer;
} QuizProgress;

// A platform reads `game` and `screen`. It is not to be moved once started.
typedef struct {
    GameState game;
    Screen screen;

    uint16_t screen_width;
    uint16_t screen_height;
    KeyNames key_names;
    Buttons buttons;
    Sounds sounds;
    Turns turns;
    Director director;
    Slots slots;
    bool may_save;

    Scene scene;
    Scene paused_scene;
    Scene scene_under_list; // the title or the pause menu
    Time board_at;          // of the board's last step, which after a win is the one that showed it
    Menu menu;
    uint32_t stage; // the entry of LEVELS that is being played or read
    uint32_t message;
    uint32_t message_part; // or the page of the credits
    bool message_has_more;
    QuizProgress quiz;
    bool owes_page; // on two screens, where touch/dual.c composes it
} Play;

// Sampling begins after this has returned.
void play_start(Play *play, const Pack *pack, const PlayPlatform *platform);
// `held` is BUTTON_ bits. It may interrupt play_step(), and is the game's only clock.
void play_sample_buttons(Play *play, uint32_t held);
// Does one piece of work, a turn at most. True if there is more to do before the next frame.
bool play_step(Play *play);

// These four are called between steps, and change `screen` at once. A scene comes from story.h.
void play_show(Play *play, Scene scene);
// The width is even.
void play_resize(Play *play, uint16_t screen_width, uint16_t screen_height);
// For when the player takes up another device.
void play_name_keys(Play *play, KeyNames key_names);
// Highlights one of the options of `menu`.
void play_select(Play *play, uint8_t option);

// The size of Storage that every save of this game fits in.
uint32_t play_storage_needed(const Pack *pack);
