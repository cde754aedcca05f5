// The simulator runs at the real machine's speed, with the keyboard or a gamepad as its keypad.
// Each pass of the loop runs it up to the wall clock. The window shows completed frames, as the eye
// sees them on the real panel. If none has come for a while, it shows the panel as it is.
#include "simulator/program/live.h"

#include <stdlib.h>
#include <time.h>

#include "platform/sdl/window.h"
#include "runtime/play/buttons.h"

#define TURN_SECONDS 0.008
#define LONGEST_TURN_SECONDS 0.1 // a slow host loses time, but still responds
#define STILL_SECONDS 0.1

static const struct {
    uint32_t buttons;
    uint32_t key;
} KEYS[] = {
    {BUTTON_LEFT, KEY_LEFT}, {BUTTON_UP, KEY_UP},    {BUTTON_RIGHT, KEY_RIGHT},
    {BUTTON_DOWN, KEY_DOWN}, {BUTTON_ACTION, KEY_A}, {BUTTON_FLY, KEY_SELECT},
};

typedef struct {
    Bench *bench;
    uint32_t pixels[SCREEN_PIXELS];
    double taken_at;
    bool is_shown;
} View;

static void take_picture(void *context, Frame frame) {
    View *view = context;
    bench_picture(view->bench, view->pixels);
    view->taken_at = frame.time;
    view->is_shown = false;
}

// As large as a whole number of times allows, and centred.
static void show(View *view) {
    Picture picture = desktop_window.measure();
    const int32_t across = picture.width / SCREEN_WIDTH;
    const int32_t down = picture.height / SCREEN_HEIGHT;
    const int32_t zoom = across < down ? across : down;
    picture.pixels =
        allocated(calloc((size_t)picture.width * (size_t)picture.height, sizeof *picture.pixels));
    uint32_t *corner = picture.pixels + (picture.width - SCREEN_WIDTH * zoom) / 2 +
                       (picture.height - SCREEN_HEIGHT * zoom) / 2 * picture.width;
    for (int32_t y = 0; y < SCREEN_HEIGHT * zoom; y++) {
        for (int32_t x = 0; x < SCREEN_WIDTH * zoom; x++) {
            corner[y * picture.width + x] = view->pixels[y / zoom * SCREEN_WIDTH + x / zoom];
        }
    }
    desktop_window.show(picture, "Tesela's Arduino bench");
    free(picture.pixels);
    view->is_shown = true;
}

static uint32_t keys_of(uint32_t buttons) {
    uint32_t keys = 0;
    for (size_t i = 0; i < sizeof KEYS / sizeof *KEYS; i++) {
        keys |= buttons & KEYS[i].buttons ? KEYS[i].key : 0;
    }
    return keys;
}

// Returns false when the user quits.
static bool take_events(Bench *bench) {
    for (WindowEvent event; (event = desktop_window.next_event()).kind != WINDOW_NOTHING;) {
        if (event.kind == WINDOW_BUTTONS) {
            bench_hold(bench, keys_of(event.held));
            bench_set_power(bench, !(event.held & BUTTON_RESTART));
        } else if (event.kind == WINDOW_TOOL && event.tool == TOOL_FULL_SCREEN) {
            desktop_window.toggle_full_screen();
        } else if (event.kind == WINDOW_TOOL && event.tool == TOOL_QUIT) {
            return false;
        }
    }
    return true;
}

static double wall_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

const char *live_play(Bench *bench) {
    const char *problem = desktop_window.open();
    if (problem) {
        return problem;
    }
    View view = {.bench = bench};
    bench->master.watcher = (FrameWatcher){&view, take_picture};
    for (double last = wall_seconds(); take_events(bench);) {
        nanosleep(&(struct timespec){.tv_nsec = (long)(TURN_SECONDS * 1e9)}, NULL);
        const double passed = wall_seconds() - last;
        last += passed;
        bench_run(bench, passed < LONGEST_TURN_SECONDS ? passed : LONGEST_TURN_SECONDS);
        if (bench_seconds(bench) > view.taken_at + STILL_SECONDS) {
            take_picture(&view, (Frame){.time = bench_seconds(bench)});
        }
        if (!view.is_shown) {
            show(&view);
        }
    }
    bench->master.watcher = (FrameWatcher){0};
    desktop_window.close();
    return NULL;
}
