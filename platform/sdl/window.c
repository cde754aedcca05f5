// One window, one sound device, and the keyboard, gamepads and mouse. Pictures arrive at the
// window's own size, so nothing is scaled here and no GPU is needed.
#include "platform/sdl/window.h"

#include <SDL.h>
#include <stdio.h>

#include "runtime/audio/audio.h"
#include "runtime/play/buttons.h"

enum {
    MIN_WIDTH = 240,
    MIN_HEIGHT = 160,
    MAX_INITIAL_ZOOM = 4,
    BUFFERED_SAMPLES = 1024, // 31 ms
    // A stick must come back some way before it counts as released, so that a tremor is not a
    // second press.
    STICK_PRESS_THRESHOLD = 18000,
    STICK_RELEASE_THRESHOLD = 11000,
    LAST_ASCII = 127,
};

// The BUTTON_ bits that each source holds down. Several keys mean the same button, and it is
// released only when all of them are.
typedef struct {
    uint16_t keys[SDL_NUM_SCANCODES];
    uint16_t pad_buttons[SDL_CONTROLLER_BUTTON_MAX];
    uint16_t stick;
    uint16_t mouse;
} HeldButtons;

static struct {
    SDL_Window *window;
    HeldButtons held_by;
    SDL_AudioDeviceID audio_device; // 0 if there is none
    SampleSource source;
    char *data_folder;
} desktop;

// ---- Bindings ----

typedef struct {
    SDL_Keycode key;
    uint16_t button;
    Shortcut shortcut;
} Binding;

static const Binding KEYS[] = {
    {SDLK_UP, .button = BUTTON_UP},
    {SDLK_w, .button = BUTTON_UP},
    {SDLK_DOWN, .button = BUTTON_DOWN},
    {SDLK_s, .button = BUTTON_DOWN},
    {SDLK_LEFT, .button = BUTTON_LEFT},
    {SDLK_a, .button = BUTTON_LEFT},
    {SDLK_RIGHT, .button = BUTTON_RIGHT},
    {SDLK_d, .button = BUTTON_RIGHT},
    {SDLK_x, .button = BUTTON_ACTION},
    {SDLK_c, .button = BUTTON_ACTION},
    {SDLK_SPACE, .button = BUTTON_ACTION},
    {SDLK_RETURN, .button = BUTTON_ACTION},
    {SDLK_KP_ENTER, .button = BUTTON_ACTION},
    {SDLK_z, .button = BUTTON_UNDO},
    {SDLK_u, .button = BUTTON_UNDO},
    {SDLK_BACKSPACE, .button = BUTTON_UNDO},
    {SDLK_r, .button = BUTTON_RESTART},
    {SDLK_g, .button = BUTTON_FLY},
    {SDLK_ESCAPE, .button = BUTTON_MENU},
    {SDLK_PAGEDOWN, .shortcut = SHORTCUT_NEXT_LEVEL},
    {SDLK_n, .shortcut = SHORTCUT_NEXT_LEVEL},
    {SDLK_PAGEUP, .shortcut = SHORTCUT_PREVIOUS_LEVEL},
    {SDLK_p, .shortcut = SHORTCUT_PREVIOUS_LEVEL},
    {SDLK_v, .shortcut = SHORTCUT_CONSOLE_VIEW},
    {SDLK_h, .shortcut = SHORTCUT_HINT},
    {SDLK_F1, .shortcut = SHORTCUT_KEYS},
    {SDLK_k, .shortcut = SHORTCUT_KEYS},
    {SDLK_F11, .shortcut = SHORTCUT_FULL_SCREEN},
    {SDLK_f, .shortcut = SHORTCUT_FULL_SCREEN},
};

static const uint16_t PAD_BUTTONS[SDL_CONTROLLER_BUTTON_MAX] = {
    [SDL_CONTROLLER_BUTTON_DPAD_UP] = BUTTON_UP,
    [SDL_CONTROLLER_BUTTON_DPAD_DOWN] = BUTTON_DOWN,
    [SDL_CONTROLLER_BUTTON_DPAD_LEFT] = BUTTON_LEFT,
    [SDL_CONTROLLER_BUTTON_DPAD_RIGHT] = BUTTON_RIGHT,
    [SDL_CONTROLLER_BUTTON_A] = BUTTON_ACTION,
    [SDL_CONTROLLER_BUTTON_B] = BUTTON_UNDO,
    [SDL_CONTROLLER_BUTTON_RIGHTSHOULDER] = BUTTON_RESTART,
    [SDL_CONTROLLER_BUTTON_START] = BUTTON_MENU,
};

static WindowEvent shortcut_event(Shortcut shortcut) {
    return (WindowEvent){.kind = shortcut == SHORTCUT_NONE ? WINDOW_NOTHING : WINDOW_SHORTCUT,
                         .shortcut = shortcut};
}

static WindowEvent set_held(HeldButtons *held_by, uint16_t *source, uint32_t buttons, bool is_pad) {
    const WindowEventKind kind = *source == buttons ? WINDOW_NOTHING : WINDOW_BUTTONS;
    *source = (uint16_t)buttons;
    uint32_t held = held_by->stick | held_by->mouse;
    for (uint32_t i = 0; i < SDL_NUM_SCANCODES; i++) {
        held |= held_by->keys[i];
    }
    for (uint32_t i = 0; i < SDL_CONTROLLER_BUTTON_MAX; i++) {
        held |= held_by->pad_buttons[i];
    }
    return (WindowEvent){.kind = kind, .held = held, .is_from_pad = is_pad};
}

// ---- The keyboard ----

// On a keyboard with another alphabet, a letter key means the Latin letter in the same position.
static SDL_Keycode latin_key(SDL_Keysym key) {
    const bool is_letter = key.scancode >= SDL_SCANCODE_A && key.scancode <= SDL_SCANCODE_Z;
    const bool is_foreign = key.sym > LAST_ASCII && !(key.sym & SDLK_SCANCODE_MASK);
    return is_letter && is_foreign ? SDLK_a + (SDL_Keycode)key.scancode - SDL_SCANCODE_A : key.sym;
}

// Most keys pressed with a modifier are ignored. They belong to the desktop, or are a Ctrl+S that
// was meant for the editor.
static Binding binding_of(SDL_Keysym key) {
    const SDL_Keycode code = latin_key(key);
    if (key.mod & (KMOD_ALT | KMOD_GUI)) {
        return (Binding){.shortcut = code == SDLK_RETURN ? SHORTCUT_FULL_SCREEN : SHORTCUT_NONE};
    }
    if (key.mod & KMOD_CTRL && code != SDLK_z) {
        return (Binding){.shortcut = code == SDLK_q ? SHORTCUT_QUIT : SHORTCUT_NONE};
    }
    for (size_t i = 0; i < SDL_arraysize(KEYS); i++) {
        if (KEYS[i].key == code) {
            return KEYS[i];
        }
    }
    return (Binding){0};
}

// Key repeats are ignored, because the game repeats buttons at its own pace.
static WindowEvent on_key(HeldButtons *held_by, const SDL_KeyboardEvent *event) {
    const Binding binding = event->state == SDL_PRESSED ? binding_of(event->keysym) : (Binding){0};
    if (event->repeat || binding.shortcut != SHORTCUT_NONE) {
        return shortcut_event(event->repeat ? SHORTCUT_NONE : binding.shortcut);
    }
    return set_held(held_by, &held_by->keys[event->keysym.scancode], binding.button, false);
}

// ---- Gamepads ----

static WindowEvent on_pad_button(HeldButtons *held_by, const SDL_ControllerButtonEvent *event) {
    const bool is_down = event->state == SDL_PRESSED;
    if (event->button == SDL_CONTROLLER_BUTTON_BACK || event->button >= SDL_CONTROLLER_BUTTON_MAX) {
        const bool is_select = is_down && event->button == SDL_CONTROLLER_BUTTON_BACK;
        return shortcut_event(is_select ? SHORTCUT_SELECT : SHORTCUT_NONE);
    }
    return set_held(held_by, &held_by->pad_buttons[event->button],
                    is_down ? PAD_BUTTONS[event->button] : 0, true);
}

static uint32_t stick_direction(uint32_t before, int32_t x, int32_t y) {
    const uint32_t horizontal = x < 0 ? BUTTON_LEFT : BUTTON_RIGHT;
    const uint32_t vertical = y < 0 ? BUTTON_UP : BUTTON_DOWN;
    if ((before == horizontal && abs(x) > STICK_RELEASE_THRESHOLD) ||
        (before == vertical && abs(y) > STICK_RELEASE_THRESHOLD)) {
        return before;
    }
    if (abs(x) < STICK_PRESS_THRESHOLD && abs(y) < STICK_PRESS_THRESHOLD) {
        return 0;
    }
    return abs(x) > abs(y) ? horizontal : vertical;
}

static WindowEvent on_stick(HeldButtons *held_by, const SDL_ControllerAxisEvent *event) {
    SDL_GameController *pad = SDL_GameControllerFromInstanceID(event->which);
    const uint32_t direction =
        stick_direction(held_by->stick, SDL_GameControllerGetAxis(pad, SDL_CONTROLLER_AXIS_LEFTX),
                        SDL_GameControllerGetAxis(pad, SDL_CONTROLLER_AXIS_LEFTY));
    return set_held(held_by, &held_by->stick, direction, true);
}

// ---- The mouse ----

static WindowEvent on_mouse_button(HeldButtons *held_by, const SDL_MouseButtonEvent *event) {
    const bool is_down = event->state == SDL_PRESSED;
    if (event->button == SDL_BUTTON_LEFT) {
        return (WindowEvent){
            .kind = is_down ? WINDOW_CLICK : WINDOW_NOTHING, .x = event->x, .y = event->y};
    }
    const uint32_t button = event->button == SDL_BUTTON_MIDDLE ? BUTTON_MENU : BUTTON_UNDO;
    return set_held(held_by, &held_by->mouse, is_down ? button : 0, false);
}

// Returns WINDOW_NOTHING if the event means nothing. Positions are in SDL's units. SDL itself
// releases the keys when the window loses the focus, and a pad's buttons when it is unplugged.
static WindowEvent translate_event(HeldButtons *held_by, const SDL_Event *event) {
    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        return on_key(held_by, &event->key);
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        return on_pad_button(held_by, &event->cbutton);
    case SDL_CONTROLLERAXISMOTION:
        return on_stick(held_by, &event->caxis);
    case SDL_CONTROLLERDEVICEADDED:
        SDL_GameControllerOpen(event->cdevice.which);
        return shortcut_event(SHORTCUT_NONE);
    case SDL_CONTROLLERDEVICEREMOVED:
        SDL_GameControllerClose(SDL_GameControllerFromInstanceID(event->cdevice.which));
        return set_held(held_by, &held_by->stick, 0, true);
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        return on_mouse_button(held_by, &event->button);
    case SDL_MOUSEMOTION:
        return (WindowEvent){.kind = WINDOW_POINT, .x = event->motion.x, .y = event->motion.y};
    default:
        return shortcut_event(event->type == SDL_QUIT ? SHORTCUT_QUIT : SHORTCUT_NONE);
    }
}

// ---- Sound ----

static void fill_audio_buffer(void *context, Uint8 *bytes, int size) {
    (void)context;
    if (desktop.source.render) {
        desktop.source.render(desktop.source.context, (int16_t *)bytes,
                              (uint32_t)size / sizeof(int16_t));
    } else {
        SDL_memset(bytes, 0, (size_t)size);
    }
}

static void open_audio_device(void) {
    const SDL_AudioSpec wanted = {.freq = AUDIO_RATE,
                                  .format = AUDIO_S16SYS,
                                  .channels = 1,
                                  .samples = BUFFERED_SAMPLES,
                                  .callback = fill_audio_buffer};
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) == 0) {
        desktop.audio_device = SDL_OpenAudioDevice(NULL, 0, &wanted, NULL, 0);
        SDL_PauseAudioDevice(desktop.audio_device, 0);
    }
}

static void set_sound_source(SampleSource source) {
    SDL_LockAudioDevice(desktop.audio_device);
    desktop.source = source;
    SDL_UnlockAudioDevice(desktop.audio_device);
}

// ---- The window ----

static bool has_driver(const char *name) {
    return SDL_strcmp(SDL_GetCurrentVideoDriver(), name) == 0;
}

// With no display, SDL falls back on a driver that shows nothing.
static bool has_no_display(void) {
    return !SDL_getenv("SDL_VIDEODRIVER") && (has_driver("offscreen") || has_driver("dummy"));
}

static int32_t initial_zoom(void) {
    SDL_Rect bounds = {0};
    SDL_GetDisplayUsableBounds(0, &bounds);
    const int32_t fitting = SDL_min(bounds.w / MIN_WIDTH, bounds.h * 9 / 10 / MIN_HEIGHT);
    return SDL_clamp(fitting, 1, MAX_INITIAL_ZOOM);
}

static const char *open_window(void) {
    SDL_SetHint(SDL_HINT_APP_NAME, "Tesela");
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    if (SDL_Init(SDL_INIT_VIDEO) != 0 || has_no_display()) {
        return "there is no display";
    }
    if (has_driver("x11")) {
        SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0"); // shared memory starts much sooner
    }
    const int32_t zoom = initial_zoom();
    desktop.window =
        SDL_CreateWindow("Tesela", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, MIN_WIDTH * zoom,
                         MIN_HEIGHT * zoom, SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    if (!desktop.window || !SDL_GetWindowSurface(desktop.window)) {
        return SDL_GetError();
    }
    SDL_SetWindowMinimumSize(desktop.window, MIN_WIDTH, MIN_HEIGHT);
    SDL_StopTextInput(); // or an input method may swallow the keys
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
    open_audio_device();
    desktop.data_folder = SDL_GetPrefPath(NULL, "tesela");
    return NULL;
}

// SDL tries one driver after another, and those that are absent complain at length, just where the
// author looks for the game's errors.
static const char *open_quietly(void (*mute_stderr)(bool is_muted)) {
    mute_stderr(true);
    const char *problem = open_window();
    mute_stderr(false);
    if (!problem && !desktop.audio_device) {
        fputs("tesela: there is no sound device, so the game is silent\n", stderr);
    }
    return problem;
}

static void close_window(void) {
    SDL_free(desktop.data_folder);
    SDL_Quit();
    SDL_zero(desktop);
}

// A window manager may ignore the minimum size, and the picture is then cut off.
static Picture get_size(void) {
    const SDL_Surface *surface = SDL_GetWindowSurface(desktop.window);
    return (Picture){NULL, SDL_max(surface ? surface->w : 0, MIN_WIDTH),
                     SDL_max(surface ? surface->h : 0, MIN_HEIGHT)};
}

static void show(Picture picture, const char *title) {
    if (SDL_strcmp(title, SDL_GetWindowTitle(desktop.window)) != 0) {
        SDL_SetWindowTitle(desktop.window, title);
    }
    SDL_Surface *source =
        SDL_CreateRGBSurfaceWithFormatFrom(picture.pixels, picture.width, picture.height, 32,
                                           picture.width * 4, SDL_PIXELFORMAT_RGB888);
    SDL_BlitSurface(source, NULL, SDL_GetWindowSurface(desktop.window), NULL);
    SDL_FreeSurface(source);
    SDL_UpdateWindowSurface(desktop.window);
}

static void toggle_full_screen(void) {
    const bool is_full = SDL_GetWindowFlags(desktop.window) & SDL_WINDOW_FULLSCREEN;
    SDL_SetWindowFullscreen(desktop.window, is_full ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
}

// On a dense display SDL counts in units larger than a pixel.
static WindowEvent in_pixels(WindowEvent event) {
    if (event.kind == WINDOW_POINT || event.kind == WINDOW_CLICK) {
        const Picture size = get_size();
        int width = 0;
        int height = 0;
        SDL_GetWindowSize(desktop.window, &width, &height);
        event.x = event.x * size.width / SDL_max(width, MIN_WIDTH);
        event.y = event.y * size.height / SDL_max(height, MIN_HEIGHT);
    }
    return event;
}

static WindowEvent next_event(void) {
    for (SDL_Event event; SDL_PollEvent(&event);) {
        if (event.type == SDL_WINDOWEVENT && (event.window.event == SDL_WINDOWEVENT_EXPOSED ||
                                              event.window.event == SDL_WINDOWEVENT_SIZE_CHANGED)) {
            return (WindowEvent){.kind = WINDOW_EXPOSED};
        }
        const WindowEvent translated = translate_event(&desktop.held_by, &event);
        if (translated.kind != WINDOW_NOTHING) {
            return in_pixels(translated);
        }
    }
    return (WindowEvent){.kind = WINDOW_NOTHING};
}

static const char *data_folder(void) {
    return desktop.data_folder;
}

const DesktopWindow desktop_window = {
    open_quietly, close_window,       next_event,       get_size,
    show,         toggle_full_screen, set_sound_source, data_folder,
};
