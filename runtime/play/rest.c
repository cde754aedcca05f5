#include "runtime/play/rest.h"

#include "runtime/play/quiz.h"
#include "runtime/play/story.h"

static uint32_t board_rest_ms(const Play *play) {
    const GameState *game = &play->game;
    if (play->buttons.held || game->won || game->again != AGAIN_NONE ||
        play->turns.timing.tick_ms || game->hero_motion != HERO_STANDING ||
        buttons_peek(&play->buttons) || story_owes_save(play)) {
        return 0;
    }
    return director_is_at_rest(&play->director) ? REST_UNTIL_PRESSED
                                                : director_pause_ms(&play->director);
}

// Pages answer only to presses.
uint32_t play_rest_ms(const Play *play) {
    if (play->scene == SCENE_BOARD) {
        return board_rest_ms(play);
    }
    return play->scene == SCENE_WON || quiz_is_holding_back(play) ? 0 : REST_UNTIL_PRESSED;
}
