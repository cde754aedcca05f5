// Moving through a game, for tools that start or resume it at a place of their own choosing. An
// ordinary platform needs only play.h.
//
// A stage is one entry of the LEVELS section: a level or a message. Each function here that returns
// a Scene only prepares it. The caller shows it with play_show().
#pragma once

#include "format/story.h"
#include "runtime/play/play.h"

const PackStage *progress_current_stage(const Play *play);

// Entering the stage after the last one erases the save and gives the ending.
Scene progress_enter_stage(Play *play, uint32_t stage);
Scene progress_next_stage(Play *play);
// Starts a level with a fixed random seed, and saves nothing. Levels count from 0.
Scene progress_jump_to_level(Play *play, uint32_t level);
// Resets the camera and the animations for the board that the game now holds.
Scene progress_prepare_board(Play *play);

// The notice is the message that says that part of a save was lost. It may be shown before any
// level has been started.
bool progress_is_at_notice(const Play *play);

// Returns the quiz that follows the current level, or null if it has none.
const PackQuiz *quiz_current(const Play *play);
// This is valid only in SCENE_QUESTION.
const PackQuestion *quiz_current_question(const Play *play);
Scene quiz_ask(Play *play, uint32_t question);
Scene quiz_give_result(Play *play, bool is_success);

// For the level list and its question, returns the scene that the list was opened from. Any other
// scene is returned as it is.
Scene scenes_under_list(const Play *play, Scene scene);

static inline bool scene_is_quiz(Scene scene) {
    return scene == SCENE_QUESTION || scene == SCENE_SUCCESS || scene == SCENE_FAILURE;
}
