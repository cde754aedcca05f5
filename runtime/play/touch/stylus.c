#include "runtime/play/touch/stylus.h"

enum {
    RELEASE_FRAMES = 3, // A light touch can lose contact for a frame or two.
    // A stroke may stray this many pixels outside its area and still count.
    DRIFT_MARGIN = 6,
};

static bool is_near(const TouchArea *area, Touch touch, int32_t margin) {
    return touch.x >= area->x - margin && touch.x < area->x + area->width + margin &&
           touch.y >= area->y - margin && touch.y < area->y + area->height + margin;
}

static TouchArea area_under(const Stylus *stylus, Touch touch) {
    for (uint32_t i = 0; stylus->areas_revision % 2 == 0 && i < stylus->areas.count; i++) {
        const TouchArea area = stylus->areas.list[i];
        if (is_near(&area, touch, 0)) {
            return area;
        }
    }
    return (TouchArea){0};
}

static void perform_action(Stylus *stylus, Buttons *buttons, TouchAction action) {
    if (action >= TOUCH_FIRST_OPTION) {
        stylus->choice = action;
        stylus->choice_revision = stylus->areas_revision;
        stylus->choices_made++;
    } else if (action != 0) {
        buttons_press(buttons, action);
    }
}

void stylus_sample(Stylus *stylus, Buttons *buttons, Touch touch, TouchAction override_button) {
    if (touch.is_down) {
        if (stylus->frames_until_release == 0) {
            const TouchArea whole = {.action = override_button, .is_instant = true};
            stylus->area = override_button ? whole : area_under(stylus, touch);
            stylus->stroke_revision = stylus->areas_revision;
            perform_action(stylus, buttons, stylus->area.is_instant ? stylus->area.action : 0);
        }
        stylus->frames_until_release = RELEASE_FRAMES;
        stylus->pressed = is_near(&stylus->area, touch, DRIFT_MARGIN) ? stylus->area.action : 0;
    } else if (stylus->frames_until_release > 0 && --stylus->frames_until_release == 0) {
        perform_action(stylus, buttons, stylus->area.is_instant ? 0 : stylus_pressed(stylus));
        stylus->pressed = 0;
    }
}

void stylus_set_areas(Stylus *stylus, const TouchAreas *areas) {
    stylus->areas_revision++;
    stylus->areas = *areas;
    stylus->areas_revision++;
}

TouchAction stylus_pressed(const Stylus *stylus) {
    return stylus->stroke_revision == stylus->areas_revision ? stylus->pressed : 0;
}

TouchAction stylus_take_choice(Stylus *stylus) {
    const uint32_t made = stylus->choices_made;
    const bool is_new = made != stylus->choices_taken;
    stylus->choices_taken = made;
    return is_new && stylus->choice_revision == stylus->areas_revision ? stylus->choice : 0;
}
