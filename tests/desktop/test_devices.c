// What xdotool cannot do: a gamepad, which is one of SDL's virtual ones, and full screen.
#include <SDL.h>

#include "platform/sdl/window.h"
#include "runtime/play/buttons.h"
#include "src/base/os.h"
#include "tests/support/command.h"

typedef struct {
    uint32_t held;
    bool is_from_pad;
    Shortcut shortcut;
} AudioSamples;

static AudioSamples audio;

static AudioSamples poll_input(void) {
    for (int round = 0; round < 2; round++) {
        for (WindowEvent event; (event = desktop_window.next_event()).kind != WINDOW_NOTHING;) {
            if (event.kind == WINDOW_BUTTONS) {
                audio = (AudioSamples){event.held, event.is_from_pad, SHORTCUT_NONE};
            }
            audio.shortcut = event.kind == WINDOW_SHORTCUT ? event.shortcut : audio.shortcut;
        }
    }
    return audio;
}

static int open_window(void **state) {
    (void)state;
    audio = (AudioSamples){0};
    SDL_setenv("SDL_VIDEODRIVER", "dummy", true);
    SDL_setenv("SDL_AUDIODRIVER", "dummy", true);
    SDL_setenv("XDG_DATA_HOME", scratch_path("data"), true);
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    return desktop_window.open(os_mute_stderr) != NULL;
}

static int close_window(void **state) {
    (void)state;
    desktop_window.close();
    return 0;
}

// The window must open it by itself.
static SDL_Joystick *plug_in(int *index) {
    *index = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX,
                                       SDL_CONTROLLER_BUTTON_MAX, 0);
    poll_input();
    SDL_Joystick *pad = SDL_JoystickFromInstanceID(SDL_JoystickGetDeviceInstanceID(*index));
    assert_non_null(pad);
    return pad;
}

static AudioSamples set_button(SDL_Joystick *pad, SDL_GameControllerButton button, bool is_down) {
    SDL_JoystickSetVirtualButton(pad, button, is_down);
    return poll_input();
}

static uint32_t tilt_stick(SDL_Joystick *pad, int16_t x, int16_t y) {
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTX, x);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTY, y);
    return poll_input().held;
}

static void a_pad_may_come_and_go_and_leaves_nothing_held(void **state) {
    (void)state;
    for (int time = 0; time < 2; time++) {
        int index = 0;
        SDL_Joystick *pad = plug_in(&index);
        assert_int_equal(set_button(pad, SDL_CONTROLLER_BUTTON_A, true).held, BUTTON_ACTION);
        assert_true(audio.is_from_pad);
        assert_int_equal(set_button(pad, SDL_CONTROLLER_BUTTON_A, false).held, 0);
        assert_int_equal(set_button(pad, SDL_CONTROLLER_BUTTON_BACK, true).shortcut,
                         SHORTCUT_SELECT);
        set_button(pad, SDL_CONTROLLER_BUTTON_B, true);
        set_button(pad, SDL_CONTROLLER_BUTTON_DPAD_LEFT, true);
        assert_int_equal(tilt_stick(pad, 0, 30000), BUTTON_UNDO | BUTTON_LEFT | BUTTON_DOWN);
        SDL_JoystickDetachVirtual(index);
        assert_int_equal(poll_input().held, 0);
    }
}

static void a_stick_gives_one_steady_direction(void **state) {
    (void)state;
    int index = 0;
    SDL_Joystick *pad = plug_in(&index);
    assert_int_equal(tilt_stick(pad, 14000, -9000), 0);
    assert_int_equal(tilt_stick(pad, 25000, -20000), BUTTON_RIGHT);
    assert_int_equal(tilt_stick(pad, 20000, -25000), BUTTON_RIGHT);
    assert_int_equal(tilt_stick(pad, 14000, 0), BUTTON_RIGHT);
    assert_int_equal(tilt_stick(pad, 3000, INT16_MIN), BUTTON_UP);
    assert_int_equal(tilt_stick(pad, 0, 0), 0);
}

static AudioSamples key(SDL_Scancode place, SDL_Keycode code, bool is_down) {
    SDL_Event event = {.key = {.type = is_down ? SDL_KEYDOWN : SDL_KEYUP,
                               .state = is_down,
                               .keysym = {.scancode = place, .sym = code}}};
    SDL_PushEvent(&event);
    return poll_input();
}

static void letters_go_by_name_or_in_another_alphabet_by_place(void **state) {
    (void)state;
    assert_int_equal(key(SDL_SCANCODE_W, SDLK_z, true).held, BUTTON_UNDO);
    assert_int_equal(key(SDL_SCANCODE_X, 0x0447, true).held, BUTTON_UNDO | BUTTON_ACTION);
    key(SDL_SCANCODE_SPACE, SDLK_SPACE, true);
    assert_int_equal(key(SDL_SCANCODE_X, 0x0447, false).held, BUTTON_UNDO | BUTTON_ACTION);
    assert_int_equal(key(SDL_SCANCODE_F11, SDLK_F11, true).shortcut, SHORTCUT_FULL_SCREEN);
}

static void full_screen_takes_the_displays_size(void **state) {
    (void)state;
    SDL_DisplayMode display;
    SDL_GetDesktopDisplayMode(0, &display);
    const int32_t width = desktop_window.get_size().width;
    assert_true(width < display.w);
    desktop_window.toggle_full_screen();
    poll_input();
    assert_int_equal(desktop_window.get_size().width, display.w);
    assert_int_equal(desktop_window.get_size().height, display.h);
}

#define DEVICE_TEST(test) cmocka_unit_test_setup_teardown(test, open_window, close_window)

int main(void) {
    const struct CMUnitTest tests[] = {
        DEVICE_TEST(a_pad_may_come_and_go_and_leaves_nothing_held),
        DEVICE_TEST(a_stick_gives_one_steady_direction),
        DEVICE_TEST(letters_go_by_name_or_in_another_alphabet_by_place),
        DEVICE_TEST(full_screen_takes_the_displays_size),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
