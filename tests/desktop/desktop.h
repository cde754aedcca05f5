// Runs `tesela play` on an X server of the test's own, works it with xdotool, and reads its window.
//
// The window is compared with a HostGame that plays the same game at the same size. Each expect_
// function waits until its condition holds, and fails if that takes many seconds.
#pragma once

#include "tests/play/host_game.h"

enum {
    WINDOW_WIDTH = 480,
    WINDOW_HEIGHT = 320,
};

// For cmocka: the group's setup and teardown, and each test's teardown.
int start_display(void **state);
int stop_display(void **state);
int close_test_window(void **state);
#define WINDOW_TEST(test) cmocka_unit_test_teardown(test, close_test_window)

// Saves game.txt in place.
void save_game(PlayGameSpec spec);
// Plays game.txt. `level` may be null. Each test has a data folder of its own.
void open_window(const char *level);
// Quits as a user would, and returns the standard error.
const char *close_window(void);
// There may be two windows. This puts the present one aside, and goes to the other if it is open.
void switch_window(void);
const char *data_folder(void);

// xdotool's commands, with spaces between the words. WINDOW stands for the window.
void xdotool(const char *format, ...) __attribute__((format(printf, 1, 2)));
// Buttons, in the letters of host_game.h.
void press(const char *letters);

// A HostGame of the window's first size, in which these buttons have been pressed.
HostGame *host_after_presses(PlayGameSpec spec, const char *letters);

// Where the game's screen is in the window.
typedef struct {
    int32_t left;
    int32_t top;
    int32_t zoom;
    bool has_five_bits;
} ScreenPlacement;

// The rows at the top, where notices come and go, are not compared.
void expect_placed(HostGame *host, ScreenPlacement placement);
void expect_screen(HostGame *host);
void expect_title(const char *title);
// In the player's own lettering, on one line.
void expect_words(const char *text);
void expect_no_words(const char *text);
// The height of the game's screen above an error.
uint16_t room_above_error(void);
// Waits for any other condition.
void expect(bool (*is_so)(const void *context), const void *context, const char *what);
