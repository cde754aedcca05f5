// The questions that follow a level. The level is saved as won only when the last is answered.
//
//     won -> question -> ... -> question -> success -> the next stage
//                \------------------\-----> failure -> the level, from its start
#pragma once

#include "format/story.h"
#include "runtime/play/play.h"

// Of the level in hand; null if it has none.
const PackQuiz *quiz_of(const Play *play);
// In SCENE_QUESTION.
const PackQuestion *quiz_question(const Play *play);

static inline bool quiz_has_scene(Scene scene) {
    return scene == SCENE_QUESTION || scene == SCENE_SUCCESS || scene == SCENE_FAILURE;
}

// Each of these sets `message` for a scene of the quiz, and returns that scene.
Scene quiz_ask(Play *play, uint32_t question);
Scene quiz_give_verdict(Play *play, bool is_success);
Scene quiz_answer(Play *play, uint32_t answer);

// For a moment after a page of the quiz appears, the action button does nothing. So a press that
// bounces, a double click, or one press too many at the level's end answers nothing unread.
void quiz_hold_back(Play *play);
// Whether that moment still lasts. Only quiz_pass_time() ends it.
bool quiz_is_holding_back(const Play *play);
// To be called when no press is waiting.
void quiz_pass_time(Play *play);
