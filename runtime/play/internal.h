// The functions that the files of runtime/play share, and that no platform calls.
#pragma once

#include "runtime/play/progress.h"

// ---- progress.c ----

Scene progress_new_game(Play *play);
Scene progress_continue(Play *play);
Scene progress_use_other_save(Play *play);
// Enters the level that the pack was built to start in.
Scene progress_boot(Play *play);

// Returns `next`, or first the notice that an edit has cost the player some ticks.
Scene progress_check_ticks(Play *play, Scene next);
Scene progress_close_notice(Play *play);

void progress_load_switches(Play *play);
void progress_save_art_mode(Play *play);
bool progress_has_save(const Play *play);
bool progress_has_other_save(const Play *play);
bool progress_new_game_loses_save(const Play *play);
bool progress_has_world_save(const Play *play);
bool progress_needs_autosave(const Play *play);
void progress_save_position(Play *play);
void progress_save_win(Play *play);
// Plays the song of the current message, or of the place where the player is.
void progress_play_song(const Play *play);

Scene quiz_answer(Play *play, uint32_t answer);
// Makes the action button do nothing for a moment after a page of a quiz appears. Otherwise a
// bouncing button, a double click or an extra press at the end of the level would answer a question
// that the player has not read.
void quiz_lock_action(Play *play);
bool quiz_is_action_locked(const Play *play);
// Ends the lock once it has lasted long enough. Call it only when no press is waiting, so that
// presses made during the lock are all ignored.
void quiz_update_action_lock(Play *play);

// ---- scenes.c ----

// Returns the current scene's menu, with its default option selected.
Menu scenes_menu(const Play *play);
void scenes_compose_page(Play *play);
// Records whether the text that has just been composed continues in another part.
void scenes_set_has_more(Play *play, bool has_more);
// Shows the message that a rule has asked for, and returns false if there is none.
bool scenes_show_rule_message(Play *play);
void scenes_pause(Play *play);

// ---- page_input.c ----

void page_input_press(Play *play, uint32_t button);
// Handles the next waiting press, and returns whether there was one.
bool page_input_step(Play *play);
