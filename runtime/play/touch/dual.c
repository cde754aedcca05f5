// Play keeps the scenes and answers the buttons, as on one screen, but leaves its pages to be
// composed here. A touch does nothing that the buttons cannot.
#include "runtime/play/touch/dual.h"

#include <string.h>

#include "runtime/play/presses.h"
#include "runtime/play/scenes.h"
#include "runtime/play/touch/lower.h"

static bool has_hud(const Play *play) {
    return play->scene == SCENE_BOARD || play->scene == SCENE_WON;
}

static Keypad compose_lower(Dual *dual, Deed pressed) {
    Play *play = &dual->play;
    Keypad pad = keypad_start(play->game.pack, &dual->lower, play->director.art_mode, pressed);
    if (has_hud(play)) {
        hud_compose(&pad, &play->game);
        dual->facts = hud_facts(&play->game);
    } else if (play->scene != SCENE_BOOT) {
        scenes_note_more(play, lower_compose(&pad, play, dual->cannot_save));
    }
    dual->pressed = pressed;
    dual->has_warning = dual->cannot_save;
    return pad;
}

static void lay_out(Dual *dual) {
    const Keypad pad = compose_lower(dual, 0);
    stylus_lay_out(&dual->stylus, &pad.spots);
    dual->play.owes_page = false;
    dual->has_hud = has_hud(&dual->play);
}

void dual_refresh(Dual *dual) {
    Play *play = &dual->play;
    const Deed pressed = stylus_pressed(&dual->stylus);
    if (has_hud(play) && !dual->has_hud) {
        dual->backdrop.kind = BACKDROP_NONE;
        lay_out(dual);
    } else if (!has_hud(play) && (play->owes_page || dual->has_warning != dual->cannot_save)) {
        upper_show(play, &dual->backdrop);
        lay_out(dual);
    } else if (pressed != dual->pressed ||
               (dual->has_hud && !hud_facts_equal(dual->facts, hud_facts(&play->game)))) {
        compose_lower(dual, pressed);
    }
}

void dual_start(Dual *dual, const Pack *pack, const PlayPlatform *platform) {
    memset(dual, 0, sizeof *dual);
    PlayPlatform both = *platform;
    both.has_touch_screen = true;
    play_start(&dual->play, pack, &both);
    compose_lower(dual, 0);
    dual_refresh(dual);
}

// A level's opening turn runs while the page before it is still up, and that may have no key to
// end the turn with. So once it seems endless, a touch anywhere is the menu's key.
static bool is_stuck_behind_page(const Dual *dual) {
    return !dual->has_hud &&
           buttons_waited(&dual->play.buttons, dual->stepped_at, TURNS_GIVE_UP_MS);
}

void dual_sample(Dual *dual, uint32_t held, Touch touch) {
    play_sample_buttons(&dual->play, held);
    stylus_sample(&dual->stylus, &dual->play.buttons, touch,
                  is_stuck_behind_page(dual) ? BUTTON_MENU : 0);
}

static bool choose_by_touch(Dual *dual) {
    const Deed choice = stylus_take_choice(&dual->stylus);
    if (choice == 0) {
        return false;
    }
    dual->play.may_save = true;
    play_select(&dual->play, (uint8_t)(choice - DEED_FIRST_OPTION));
    presses_act(&dual->play, BUTTON_ACTION);
    return true;
}

bool dual_step(Dual *dual) {
    dual->stepped_at = dual->play.buttons.now;
    const bool is_busy = choose_by_touch(dual) || play_step(&dual->play);
    dual_refresh(dual);
    return is_busy;
}
