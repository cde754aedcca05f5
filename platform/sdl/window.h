// The desktop as a platform: events in; pixels and samples out; a folder for saves. It is a module
// beside the program, which exports one table of functions and keeps SDL to itself.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#define WINDOW_MODULE "tesela-window.so"
#define WINDOW_SYMBOL "desktop_window"

// What a key can ask for besides the game's buttons.
typedef enum {
    SHORTCUT_NONE,
    SHORTCUT_NEXT_LEVEL,
    SHORTCUT_PREVIOUS_LEVEL,
    SHORTCUT_CONSOLE_VIEW,
    SHORTCUT_HINT,
    SHORTCUT_SELECT, // a gamepad's: it flies in a world, and elsewhere asks for a hint
    SHORTCUT_KEYS,
    SHORTCUT_FULL_SCREEN,
    SHORTCUT_QUIT,
} Shortcut;

typedef enum {
    WINDOW_NOTHING,
    WINDOW_BUTTONS,
    WINDOW_POINT,
    WINDOW_CLICK,
    WINDOW_SHORTCUT,
    WINDOW_EXPOSED, // or resized: it needs its picture again
} WindowEventKind;

typedef struct {
    WindowEventKind kind;
    uint32_t held; // BUTTON_ bits, of all devices together
    bool is_from_pad;
    int32_t x; // in pixels
    int32_t y;
    Shortcut shortcut;
} WindowEvent;

typedef struct {
    uint32_t *pixels; // 0xRRGGBB, in rows from the top
    int32_t width;
    int32_t height;
} Picture;

// Mono at AUDIO_RATE. It is called on another thread.
typedef struct {
    void *context;
    void (*render)(void *context, int16_t *samples, uint32_t count);
} SampleSource;

typedef struct {
    // Returns null, or why there can be no window. It works without sound or gamepads. Pass it
    // os_mute_stderr(), which a platform cannot include.
    const char *(*open)(void (*mute_stderr)(bool is_muted));
    void (*close)(void);
    // Does not wait: WINDOW_NOTHING says that there are no more.
    WindowEvent (*next_event)(void);
    // Returns the window's width and height, with null `pixels`.
    Picture (*get_size)(void);
    void (*show)(Picture picture, const char *title);
    void (*toggle_full_screen)(void);
    // The previous source is never called again once this has returned.
    void (*set_sound_source)(SampleSource source);
    // Returns the folder for saves, which exists and ends in '/'. Null if the user has none.
    const char *(*data_folder)(void);
} DesktopWindow;

extern const DesktopWindow desktop_window;
