#include "runtime/play/quiz.h"

#include "runtime/play/story.h"

enum {
    HOLD_BACK_MS = 250,
};

const PackQuiz *quiz_of(const Play *play) {
    return pack_quiz(play->game.pack, story_stage(play)->index);
}

const PackQuestion *quiz_question(const Play *play) {
    return pack_question(play->game.pack, quiz_of(play), play->quiz.question);
}

Scene quiz_ask(Play *play, uint32_t question) {
    play->quiz.question = question;
    play->message = quiz_question(play)->text;
    play->message_part = 0;
    return SCENE_QUESTION;
}

Scene quiz_give_verdict(Play *play, bool is_success) {
    play->message = is_success ? quiz_of(play)->success : quiz_of(play)->failure;
    play->message_part = 0;
    return is_success ? SCENE_SUCCESS : SCENE_FAILURE;
}

Scene quiz_answer(Play *play, uint32_t answer) {
    if (answer != quiz_question(play)->right) {
        story_save_level_start(play); // or switching off would keep its checkpoint
        return quiz_give_verdict(play, false);
    }
    if (play->quiz.question + 1 < quiz_of(play)->questions.count) {
        sounds_announce(&play->sounds, PACK_SOUND_CLOSE_MESSAGE);
        return quiz_ask(play, play->quiz.question + 1);
    }
    story_save_win(play);
    return quiz_give_verdict(play, true);
}

void quiz_hold_back(Play *play) {
    play->quiz.shown_at = play->buttons.now;
    play->quiz.takes_answer = false;
}

bool quiz_is_holding_back(const Play *play) {
    return quiz_has_scene(play->scene) && !play->quiz.takes_answer;
}

void quiz_pass_time(Play *play) {
    play->quiz.takes_answer |= buttons_waited(&play->buttons, play->quiz.shown_at, HOLD_BACK_MS);
}
