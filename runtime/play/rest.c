#include "runtime/play/rest.h"

static bool board_is_at_rest(const Play *play) {
    const Engine *engine = &play->engine;
    return play->buttons.held == 0 && !engine->won && engine->again == AGAIN_NONE &&
           engine->pack->realtime_ms == 0;
}

// Pages answer only to presses.
bool play_is_at_rest(const Play *play) {
    return play->scene == SCENE_BOARD ? board_is_at_rest(play) : play->scene != SCENE_WON;
}
