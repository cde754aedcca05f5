// A whole game as a player meets it: the title, messages, levels, menus and saves. This header is
// all that a platform with one screen needs; touch/dual_screen.h adds a second. A platform runs
//
//     play_start();
//     for (;;) { busy = play_step(); show(play.screen); if (!busy) wait_for_next_frame(); }
//
// and calls play_sample_buttons() once every frame, from an interrupt if it has one. For sound it
// provides an Audio, and pulls samples from that with audio_render() on any thread.
#pragma once

#include "runtime/audio/audio.h"
#include "runtime/draw/screen.h"
#include "runtime/game/game.h"
#include "runtime/game/saves/saves.h"
#include "runtime/play/animator.h"
#include "runtime/play/buttons.h"
#include "runtime/play/pages/builder.h"
#include "runtime/play/turns.h"

enum {
    SLEEP_UNTIL_PRESSED = INT32_MAX,
};

// What a platform provides.
typedef struct {
    uint16_t screen_width;
    uint16_t screen_height;
    uint32_t frame_microseconds;
    Storage storage;
    // A platform where saves can meet has room for a second one, which the title page offers. It
    // may put one there that it has found elsewhere.
    Storage other_storage;
    EngineMemory memory;
    // This is null on a platform with no sound. Otherwise audio_init() has set it up with the same
    // pack.
    Audio *audio;
    KeyNames key_names;
    bool has_touch_screen; // Only dual_screen_start() sets this.
} PlayPlatform;

// What the player is looking at. SCENE_BOARD and SCENE_WON show the board, and the others a page.
typedef enum {
    SCENE_BOOT, // A blank page, until the first step.
    SCENE_TITLE,
    SCENE_ASK_NEW_GAME,
    SCENE_LEVEL_LIST,
    SCENE_MESSAGE,
    SCENE_BOARD,
    SCENE_WON, // The winning board, held for a moment.
    SCENE_PAUSE,
    SCENE_ENDING,
    SCENE_QUESTION,
    SCENE_SUCCESS,
    SCENE_FAILURE,
    SCENE_CREDITS,
} Scene;

typedef struct {
    uint32_t question; // Counts from 0.
    Time shown_at;
    // This is false while the action button is locked; see quiz_lock_action().
    bool accepts_answer;
} QuizProgress;

// A platform reads `game` and `screen`. The struct points into itself, so it must not be moved once
// it has been started.
typedef struct {
    GameState game;
    Screen screen;

    uint16_t screen_width;
    uint16_t screen_height;
    KeyNames key_names;
    Buttons buttons;
    Sounds sounds;
    TurnScheduler turns;
    Animator animator;
    SaveSlots slots;
    // The save that "Use other save" offers. Without an `other_storage`, it is one that was found
    // in the main storage, and lasts only until that is first written.
    SaveSlots other_slots;
    bool has_other_storage;
    // Another window has changed the progress since this one last saved, started or continued.
    bool is_save_contested;
    // Nothing is saved until the player has pressed something.
    bool may_save;

    Scene scene;
    // The scenes that the pause menu and the level list return to.
    Scene paused_scene;
    Scene scene_under_list;
    // The section of the level list that the New game question is about, counting from 1. It is 0
    // if the question came from the title.
    uint32_t asked_section;
    // What follows the message that part of a save was lost.
    Scene scene_after_notice;
    // When the board was last stepped. After a win, that is when the winning board appeared.
    Time board_stepped_at;
    Menu menu;
    uint32_t stage; // The entry of LEVELS that is being played or read.
    uint32_t message;
    // The part of the message, or the page of the credits, that is shown.
    uint32_t message_part;
    bool message_has_more;
    QuizProgress quiz;
    // With two screens, this tells touch/dual_screen.c that the page must be composed again.
    bool needs_compose;
} Play;

// The platform must not sample the buttons until this has returned.
void play_start(Play *play, const Pack *pack, const PlayPlatform *platform);
// `held` is a set of BUTTON_ bits. This is the game's only clock, and it may interrupt play_step().
void play_sample_buttons(Play *play, uint32_t held);
// Does one piece of work, which is at most one turn. Returns whether there is more to do before the
// next frame.
bool play_step(Play *play);
// Makes any autosave or checkpoint save that a later step would have made. Call it between steps,
// when there may be no more of them. It does nothing while a turn is interrupted.
void play_save_pending(Play *play);

// The next four are called between steps, and change `screen` at once.
//
// Switches to a scene, such as one that a function of progress.h has returned.
void play_show(Play *play, Scene scene);
// The width must be even.
void play_resize(Play *play, uint16_t screen_width, uint16_t screen_height);
// Changes the key names in the hints, for when the player picks up another device.
void play_set_key_names(Play *play, KeyNames key_names);
// Highlights one of the options of `menu`.
void play_select(Play *play, uint8_t option);

// Returns the size of Storage that every save of this game fits in.
uint32_t play_storage_needed(const Pack *pack);
// Returns the size for a platform with room to spare, in which saves outlast more edits.
uint32_t play_storage_wanted(const Pack *pack);

// ---- For platforms that sleep between inputs ----

// Call this after a step that had no more to do. It returns the number of milliseconds for which
// nothing will change unless a button is pressed, or SLEEP_UNTIL_PRESSED. When the platform wakes,
// it must still sample the buttons once for each frame that it slept through.
uint32_t play_sleep_ms(const Play *play);

// ---- For platforms with a mouse or a finger ----

// Call these between steps, and only where sampling is not an interrupt. The position is in screen
// pixels, and may lie outside the screen.

// Highlights the menu option under the pointer, if there is one.
void play_pointer_move(Play *play, int32_t x, int32_t y);
// Chooses the option under the pointer, or turns the page of a message. On the board, a click moves
// one step towards the clicked cell, and a click on the player presses the action button.
void play_pointer_click(Play *play, int32_t x, int32_t y);

// ---- For platforms where several windows or games can reach the same save ----

// Judges the save in a storage as play_start() would.
SaveKinship play_save_kinship(Storage storage, const Pack *pack);
// The same, but SAVE_FOREIGN if it has neither progress nor ticks, and so is not worth offering.
SaveKinship play_offer_kinship(Storage storage, const Pack *pack);
// Take this before a storage's bytes are replaced, and pass it to the next function.
uint32_t play_progress_checksum(const Play *play);
// Switches to saves that another window has written, without disturbing the level being played.
// Call it before each step for which they may have changed. If that window has saved progress, the
// next save keeps whichever is further, and makes the other one the "other save".
void play_reload_saves(Play *play, Storage storage, Storage other_storage,
                       uint32_t checksum_before);
