// Play runs the scenes and handles the buttons just as it does on one screen, but leaves its pages
// to be composed here. During play, the upper screen has the board and the lower has the HUD. In
// other scenes the lower screen has the page, with keys to touch. A touch can do nothing that the
// buttons cannot.
#include "runtime/play/touch/dual_screen.h"

#include <string.h>

#include "format/story.h"
#include "runtime/play/internal.h"
#include "runtime/play/pages/pages.h"
#include "runtime/play/touch/internal.h"

// ---- The upper screen ----

static Scene scene_under_menus(const Play *play) {
    const Scene scene = scenes_under_list(play, play->scene);
    return scene == SCENE_PAUSE ? play->paused_scene : scene;
}

// The upper screen shows a text's picture if it has one. Otherwise it shows the motionless board
// while a level is in progress, and the title between levels. A menu keeps whatever it was opened
// over.
static UpperScreen choose_upper(const Play *play) {
    const Scene scene = scene_under_menus(play);
    UpperScreen upper = {UPPER_SCREEN_TITLE, 0, play->animator.art_mode, SCENE_BOOT};
    const bool is_text =
        (scene == SCENE_MESSAGE && !progress_is_at_notice(play)) || scene_is_quiz(scene);
    if (is_text) {
        upper.picture = pack_message_picture(play->game.pack, play->message);
    }
    if (upper.picture) {
        upper.kind = UPPER_SCREEN_PICTURE;
    } else if (scene == SCENE_BOARD || (is_text && !progress_current_stage(play)->is_message)) {
        upper.kind = UPPER_SCREEN_BOARD;
        upper.scene = play->scene;
    }
    return upper;
}

static void compose_upper(Play *play, UpperScreen upper) {
    Page *page = &play->screen.page;
    PageBuilder builder =
        builder_start(play->game.pack, page, play->screen_width, play->screen_height);
    page->art_mode = (uint16_t)upper.art_mode;
    if (upper.kind == UPPER_SCREEN_TITLE) {
        pages_title_without_menu(builder);
    } else {
        builder_add_centred_picture(&builder, upper.picture);
    }
}

// If the upper screen is already right, its revision is left alone, so that it is not redrawn.
static void update_upper(Play *play, UpperScreen *shown) {
    const UpperScreen upper = choose_upper(play);
    const bool is_board = upper.kind == UPPER_SCREEN_BOARD;
    if (is_board) {
        animator_skip_to_end(&play->animator, play->buttons.now);
    }
    if (upper.kind != shown->kind || upper.picture != shown->picture ||
        upper.art_mode != shown->art_mode || upper.scene != shown->scene) {
        if (!is_board) {
            compose_upper(play, upper);
        }
        play->screen.kind = is_board ? SCREEN_BOARD : SCREEN_PAGE;
        play->screen.revision++;
    }
    *shown = upper;
}

// ---- Both screens ----

static bool has_hud(const Play *play) {
    return play->scene == SCENE_BOARD || play->scene == SCENE_WON;
}

static bool hud_states_equal(HudState a, HudState b) {
    return a.level == b.level && a.scalars.steps == b.scalars.steps &&
           a.scalars.status == b.scalars.status && a.is_stuck == b.is_stuck;
}

static TouchPanel compose_lower(DualScreenPlay *dual, TouchAction pressed) {
    Play *play = &dual->play;
    TouchPanel panel =
        touch_panel_start(play->game.pack, &dual->lower, play->animator.art_mode, pressed);
    if (has_hud(play)) {
        hud_compose(&panel, &play->game);
        dual->hud = hud_state(&play->game);
        if (dual->has_stopped_saving) {
            lower_pages_add_warning(&panel.builder);
        }
    } else if (play->scene != SCENE_BOOT) {
        scenes_set_has_more(play, lower_pages_compose(&panel, play, dual->cannot_save));
    }
    dual->pressed = pressed;
    dual->has_warning = dual->cannot_save;
    return panel;
}

// Composes a new lower screen, and gives its touch areas to the stylus.
static void replace_lower(DualScreenPlay *dual) {
    const TouchPanel panel = compose_lower(dual, 0);
    stylus_set_areas(&dual->stylus, &panel.areas);
    dual->play.needs_compose = false;
    dual->has_hud = has_hud(&dual->play);
}

void dual_screen_refresh(DualScreenPlay *dual) {
    Play *play = &dual->play;
    const TouchAction pressed = stylus_pressed(&dual->stylus);
    if (has_hud(play) && !dual->has_hud) {
        dual->upper.kind = UPPER_SCREEN_NONE;
        replace_lower(dual);
    } else if (!has_hud(play) && (play->needs_compose || dual->has_warning != dual->cannot_save)) {
        update_upper(play, &dual->upper);
        replace_lower(dual);
    } else if (pressed != dual->pressed || dual->has_warning != dual->cannot_save ||
               (dual->has_hud && !hud_states_equal(dual->hud, hud_state(&play->game)))) {
        compose_lower(dual, pressed);
    }
}

void dual_screen_start(DualScreenPlay *dual, const Pack *pack, const PlayPlatform *platform) {
    memset(dual, 0, sizeof *dual);
    PlayPlatform both = *platform;
    both.has_touch_screen = true;
    play_start(&dual->play, pack, &both);
    compose_lower(dual, 0);
    dual_screen_refresh(dual);
}

// A level's opening turn runs while the previous page is still shown, and that page may have no key
// that interrupts a turn. So once the turn seems endless, a touch anywhere presses the menu button.
static bool is_stuck_behind_page(const DualScreenPlay *dual) {
    return !dual->has_hud &&
           buttons_has_elapsed(&dual->play.buttons, dual->stepped_at, TURNS_INTERRUPT_AFTER_MS);
}

void dual_screen_sample(DualScreenPlay *dual, uint32_t held, Touch touch) {
    play_sample_buttons(&dual->play, held);
    stylus_sample(&dual->stylus, &dual->play.buttons, touch,
                  is_stuck_behind_page(dual) ? BUTTON_MENU : 0);
}

static bool choose_by_touch(DualScreenPlay *dual) {
    const TouchAction choice = stylus_take_choice(&dual->stylus);
    if (choice == 0) {
        return false;
    }
    dual->play.may_save = true;
    play_select(&dual->play, (uint8_t)(choice - TOUCH_FIRST_OPTION));
    page_input_press(&dual->play, BUTTON_ACTION);
    return true;
}

bool dual_screen_step(DualScreenPlay *dual) {
    dual->stepped_at = dual->play.buttons.now;
    const bool is_busy = choose_by_touch(dual) || play_step(&dual->play);
    dual_screen_refresh(dual);
    return is_busy;
}
