// One window and one sound device. Pictures arrive at the window's own size, so nothing is scaled
// here and no GPU is needed.
#include "platform/sdl/window.h"

#include <fcntl.h>
#include <unistd.h>

#include "platform/sdl/input.h"
#include "runtime/audio/audio.h"

enum {
    LEAST_WIDTH = 240,
    LEAST_HEIGHT = 160,
    LARGEST_FIRST_ZOOM = 4,
    BUFFERED_SAMPLES = 1024, // 31 ms
};

static struct {
    SDL_Window *window;
    Devices devices;
    SDL_AudioDeviceID speaker; // 0 if there is none
    SampleSource source;
    char *data_folder;
} desktop;

// ---- Sound ----

static void fill_speaker(void *context, Uint8 *bytes, int size) {
    (void)context;
    if (desktop.source.render) {
        desktop.source.render(desktop.source.context, (int16_t *)bytes,
                              (uint32_t)size / sizeof(int16_t));
    } else {
        SDL_memset(bytes, 0, (size_t)size);
    }
}

static void open_speaker(void) {
    const SDL_AudioSpec wanted = {.freq = AUDIO_RATE,
                                  .format = AUDIO_S16SYS,
                                  .channels = 1,
                                  .samples = BUFFERED_SAMPLES,
                                  .callback = fill_speaker};
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) == 0) {
        desktop.speaker = SDL_OpenAudioDevice(NULL, 0, &wanted, NULL, 0);
        SDL_PauseAudioDevice(desktop.speaker, 0);
    }
}

static void listen_to(SampleSource source) {
    SDL_LockAudioDevice(desktop.speaker);
    desktop.source = source;
    SDL_UnlockAudioDevice(desktop.speaker);
}

// ---- The window ----

static bool has_driver(const char *name) {
    return SDL_strcmp(SDL_GetCurrentVideoDriver(), name) == 0;
}

// With no display SDL falls back on drawing for nobody.
static bool is_unseen(void) {
    return !SDL_getenv("SDL_VIDEODRIVER") && (has_driver("offscreen") || has_driver("dummy"));
}

static int32_t first_zoom(void) {
    SDL_Rect room = {0};
    SDL_GetDisplayUsableBounds(0, &room);
    const int32_t fitting = SDL_min(room.w / LEAST_WIDTH, room.h * 9 / 10 / LEAST_HEIGHT);
    return SDL_clamp(fitting, 1, LARGEST_FIRST_ZOOM);
}

static const char *open_window(void) {
    SDL_SetHint(SDL_HINT_APP_NAME, "Tesela");
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    if (SDL_Init(SDL_INIT_VIDEO) != 0 || is_unseen()) {
        return "there is no display";
    }
    if (has_driver("x11")) {
        SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0"); // shared memory starts much sooner
    }
    const int32_t zoom = first_zoom();
    desktop.window = SDL_CreateWindow("Tesela", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                      LEAST_WIDTH * zoom, LEAST_HEIGHT * zoom,
                                      SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    if (!desktop.window || !SDL_GetWindowSurface(desktop.window)) {
        return SDL_GetError();
    }
    SDL_SetWindowMinimumSize(desktop.window, LEAST_WIDTH, LEAST_HEIGHT);
    SDL_StopTextInput(); // or an input method may swallow the keys
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
    open_speaker();
    desktop.data_folder = SDL_GetPrefPath(NULL, "tesela");
    return NULL;
}

// SDL tries one driver after another, and those that are absent complain at length, just where the
// author looks for the game's errors.
static const char *open_quietly(void) {
    const int terminal = dup(STDERR_FILENO);
    const int nowhere = open("/dev/null", O_WRONLY);
    dup2(nowhere, STDERR_FILENO);
    close(nowhere);
    const char *problem = open_window();
    dup2(terminal, STDERR_FILENO);
    close(terminal);
    if (!problem && !desktop.speaker) {
        fputs("tesela: there is no sound device, so the game is silent\n", stderr);
    }
    return problem;
}

static void close_window(void) {
    SDL_free(desktop.data_folder);
    SDL_Quit();
    SDL_zero(desktop);
}

// A window manager may ignore the least size, and the picture is then cut off.
static Picture measure(void) {
    const SDL_Surface *surface = SDL_GetWindowSurface(desktop.window);
    return (Picture){NULL, SDL_max(surface ? surface->w : 0, LEAST_WIDTH),
                     SDL_max(surface ? surface->h : 0, LEAST_HEIGHT)};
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
        const Picture size = measure();
        int width = 0;
        int height = 0;
        SDL_GetWindowSize(desktop.window, &width, &height);
        event.x = event.x * size.width / SDL_max(width, LEAST_WIDTH);
        event.y = event.y * size.height / SDL_max(height, LEAST_HEIGHT);
    }
    return event;
}

static WindowEvent next_event(void) {
    for (SDL_Event event; SDL_PollEvent(&event);) {
        if (event.type == SDL_WINDOWEVENT && (event.window.event == SDL_WINDOWEVENT_EXPOSED ||
                                              event.window.event == SDL_WINDOWEVENT_SIZE_CHANGED)) {
            return (WindowEvent){.kind = WINDOW_EXPOSED};
        }
        const WindowEvent meaning = input_translate(&desktop.devices, &event);
        if (meaning.kind != WINDOW_NOTHING) {
            return in_pixels(meaning);
        }
    }
    return (WindowEvent){.kind = WINDOW_NOTHING};
}

static const char *data_folder(void) {
    return desktop.data_folder;
}

const DesktopWindow desktop_window = {
    open_quietly, close_window,       next_event, measure,
    show,         toggle_full_screen, listen_to,  data_folder,
};
