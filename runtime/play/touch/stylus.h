// Turns touches into actions. A stroke lasts from when the stylus comes down until it is lifted. It
// belongs to the area in which it began, and performs that area's action at most once, so a long
// touch cannot affect a page that appears under it.
//
// stylus_sample() may interrupt any other function here. Each field has only one writer, so no lock
// is needed.
#pragma once

#include "runtime/play/buttons.h"

typedef struct {
    bool is_down;
    uint8_t x; // In pixels of the lower screen.
    uint8_t y;
} Touch;

// Either a BUTTON_ bit to press, or TOUCH_FIRST_OPTION plus the menu option to choose. 0 is no
// action.
typedef uint16_t TouchAction;

enum {
    TOUCH_FIRST_OPTION = BUTTONS_ALL + 1,
    MAX_TOUCH_AREAS = 10,
};

typedef struct {
    int16_t x;
    int16_t y;
    int16_t width;
    int16_t height;
    TouchAction action;
    bool is_instant; // It acts when the stylus comes down, and not when it is lifted.
} TouchArea;

// Where areas overlap, the first one wins.
typedef struct {
    uint32_t count;
    TouchArea list[MAX_TOUCH_AREAS];
} TouchAreas;

typedef struct {
    // The main loop writes these.
    // This counts the changes to `areas`, and is odd while one is under way.
    volatile uint32_t areas_revision;
    volatile TouchAreas areas;
    volatile uint32_t choices_taken;

    // stylus_sample() writes these.
    TouchArea area; // The area in which the current stroke began.
    volatile uint32_t stroke_revision;
    uint32_t frames_until_release; // This is 0 between strokes.
    volatile TouchAction pressed;
    volatile TouchAction choice;
    volatile uint32_t choice_revision;
    volatile uint32_t choices_made;
} Stylus;

// A button's press is queued from here, so that it can interrupt a slow turn. If `override_button`
// is not 0, a stroke that begins now presses that button wherever it lands.
void stylus_sample(Stylus *stylus, Buttons *buttons, Touch touch, TouchAction override_button);
// Replaces the areas. This cancels the current stroke, and any choice that has not been taken.
void stylus_set_areas(Stylus *stylus, const TouchAreas *areas);
// Returns the action of the key that is being held down, or 0.
TouchAction stylus_pressed(const Stylus *stylus);
// Returns the action of the menu option that has been chosen since the last call, or 0.
TouchAction stylus_take_choice(Stylus *stylus);
