#include "tests/desktop/desktop.h"

#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

// Xlib's names for these two are taken.
#define Screen XScreen
#define Time XTime
#include <X11/Xlib.h>
#include <X11/Xutil.h>
#undef Screen
#undef Time

#include "format/art.h"
#include "src/cli/player/display.h"

enum {
    PAUSE_NANOSECONDS = 25000000,
    MOST_PAUSES = 600,
    MOST_WORDS = 64,
    NOTICE_ROWS = 26,
    ERROR_RULE = 0xB3261E,
};

extern char **environ;

static struct {
    pid_t server;
    Display *display;
    pid_t player;
    Window window;
    pid_t other_player;
    Window other_window;
    XImage *image; // the latest look at the window
    uint32_t test_number;
} desktop;

static pid_t spawn(const char *const *arguments, const char *log) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, 2, scratch_path(log), O_WRONLY | O_CREAT | O_TRUNC,
                                     0600);
    pid_t child = 0;
    assert_int_equal(
        posix_spawnp(&child, arguments[0], &actions, NULL, (char **)arguments, environ), 0);
    posix_spawn_file_actions_destroy(&actions);
    return child;
}

void expect(bool (*is_so)(const void *context), const void *context, const char *what) {
    for (uint32_t pauses = 0; !is_so(context); pauses++) {
        if (pauses == MOST_PAUSES) {
            fail_msg("waited in vain for %s\n%s", what, read_file(scratch_path("play.log"), NULL));
        }
        nanosleep(&(struct timespec){.tv_nsec = PAUSE_NANOSECONDS}, NULL);
    }
}

// ---- The display ----

// A window may change size, or close, between two requests.
static int ignore_error(Display *display, XErrorEvent *error) {
    (void)display, (void)error;
    return 0;
}

// The server picks a free display, and ends when the test's connection does.
int start_display(void **state) {
    (void)state;
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    const char *fd = arena_format(test_arena(), "%d", ends[1]);
    desktop.server =
        spawn((const char *const[]){"Xvfb", "-displayfd", fd, "-screen", "0", "700x500x24",
                                    "-nolisten", "tcp", "-terminate", NULL},
              "server.log");
    close(ends[1]);
    char name[16] = ":";
    FILE *told = fdopen(ends[0], "r");
    assert_non_null(fgets(name + 1, sizeof name - 1, told));
    fclose(told);
    name[strcspn(name, "\n")] = '\0';
    setenv("DISPLAY", name, true);
    setenv("SDL_VIDEODRIVER", "x11", true);
    // SDL leaves D-Bus running when it quits.
    const char *known_leaks = scratch_file("leaks.txt", "leak:libdbus-1\n");
    setenv("LSAN_OPTIONS", arena_format(test_arena(), "suppressions=%s", known_leaks), true);
    desktop.display = XOpenDisplay(name);
    XSetErrorHandler(ignore_error);
    return desktop.display ? close_test_window(NULL) : -1;
}

int stop_display(void **state) {
    (void)state;
    XCloseDisplay(desktop.display);
    kill(desktop.server, SIGTERM);
    return waitpid(desktop.server, NULL, 0) < 0;
}

const char *data_folder(void) {
    return scratch_path(arena_format(test_arena(), "data%u", desktop.test_number));
}

static void forget_image(void) {
    if (desktop.image) {
        XDestroyImage(desktop.image);
    }
    desktop.image = NULL;
}

static void end_player(pid_t player) {
    if (player) {
        kill(player, SIGKILL);
        waitpid(player, NULL, 0);
    }
}

int close_test_window(void **state) {
    (void)state;
    end_player(desktop.player);
    end_player(desktop.other_player);
    desktop.player = desktop.other_player = 0;
    desktop.test_number++;
    forget_image();
    return setenv("XDG_DATA_HOME", data_folder(), true) | setenv("SDL_AUDIODRIVER", "none", true);
}

// ---- The player ----

void save_game(PlayGameSpec spec) {
    scratch_file("game.txt", play_game_source(spec));
}

static const char *title_of(Window window) {
    char *name = NULL;
    XFetchName(desktop.display, window, &name);
    const char *title = arena_format(test_arena(), "%s", name ? name : "");
    XFree(name);
    return title;
}

static bool find_window(const void *context) {
    (void)context;
    Window root = DefaultRootWindow(desktop.display);
    Window parent = None;
    Window *children = NULL;
    unsigned count = 0;
    XQueryTree(desktop.display, root, &root, &parent, &children, &count);
    desktop.window = None;
    for (unsigned i = 0; i < count; i++) {
        const bool is_other = desktop.other_player && children[i] == desktop.other_window;
        if (!is_other && strstr(title_of(children[i]), " - Tesela")) {
            desktop.window = children[i];
        }
    }
    XFree(children);
    return desktop.window != None;
}

void open_window(const char *level) {
    const char *program = TESELA_BUILD_DIR "/tesela";
    desktop.player = spawn((const char *const[]){program, "play", scratch_path("game.txt"),
                                                 level ? "--level" : NULL, level, NULL},
                           "play.log");
    expect(find_window, NULL, "the window");
    xdotool("windowmove WINDOW 0 0 mousemove 699 499 windowfocus WINDOW");
}

void switch_window(void) {
    const pid_t player = desktop.player;
    const Window window = desktop.window;
    desktop.player = desktop.other_player;
    desktop.window = desktop.other_window;
    desktop.other_player = player;
    desktop.other_window = window;
    if (desktop.player) {
        xdotool("windowraise WINDOW windowfocus WINDOW");
    }
}

static bool has_ended(const void *context) {
    return waitpid(desktop.player, (int *)context, WNOHANG) != 0;
}

const char *close_window(void) {
    int status = 0;
    xdotool("key ctrl+q");
    expect(has_ended, &status, "the player to end");
    desktop.player = 0;
    const char *log = read_file(scratch_path("play.log"), NULL);
    if (status != 0) {
        fail_msg("the player failed:\n%s", log);
    }
    return log;
}

void xdotool(const char *format, ...) {
    char line[512];
    va_list values;
    va_start(values, format);
    vsnprintf(line, sizeof line, format, values);
    va_end(values);
    const char *words[MOST_WORDS] = {"xdotool"};
    const char **next = words + 1;
    for (const char *word = strtok(line, " "); word; word = strtok(NULL, " ")) {
        *next++ = strcmp(word, "WINDOW") ? word : arena_format(test_arena(), "%lu", desktop.window);
    }
    int status = 0;
    waitpid(spawn(words, "xdotool.log"), &status, 0);
    assert_int_equal(status, 0);
}

void press(const char *letters) {
    static const char *const names[] = {"Up", "Down", "Left", "Right", "x", "z", "r", "Escape"};
    const char *keys = "";
    for (; *letters; letters++) {
        keys = arena_format(test_arena(), "%s %s", keys, names[__builtin_ctz(button_of(*letters))]);
    }
    xdotool("key%s", keys);
}

HostGame *host_after_presses(PlayGameSpec spec, const char *letters) {
    SaveMemory *save_memory = ARENA_NEW(test_arena(), SaveMemory, 1);
    HostGame *host =
        host_start_with_screen(compile_play_game(spec), save_memory, WINDOW_WIDTH, WINDOW_HEIGHT);
    play_set_key_names(&host->play, KEYS_OF_KEYBOARD);
    tap(host, letters);
    return host;
}

// ---- Looking ----

static bool look(void) {
    XWindowAttributes size = {0};
    forget_image();
    XGetWindowAttributes(desktop.display, desktop.window, &size);
    desktop.image = XGetImage(desktop.display, desktop.window, 0, 0, (unsigned)size.width,
                              (unsigned)size.height, AllPlanes, ZPixmap);
    return desktop.image != NULL;
}

static uint32_t pixel_at(int32_t x, int32_t y) {
    const XImage *image = desktop.image;
    return x < image->width && y < image->height
               ? ((const uint32_t *)(image->data + y * image->bytes_per_line))[x] & 0xFFFFFF
               : UINT32_MAX;
}

typedef struct {
    const HostGame *host;
    const uint8_t *indexes;
    ScreenPlacement placement;
} ExpectedScreen;

static uint32_t five_bits(uint32_t colour) {
    uint32_t result = 0;
    for (uint32_t shift = 0; shift < 24; shift += 8) {
        result |= (colour >> shift & 0xFF) / 8 * 33 / 4 << shift;
    }
    return result;
}

static bool shows_model(const void *context) {
    const ExpectedScreen *model = context;
    const ScreenPlacement at = model->placement;
    const Play *play = &model->host->play;
    const uint32_t *palette = pack_at(play->game.pack, pack_art(play->game.pack)->palette.at);
    bool is_same = look();
    for (int32_t y = NOTICE_ROWS; is_same && y < play->screen_height * at.zoom; y++) {
        for (int32_t x = 0; x < play->screen_width * at.zoom; x++) {
            const uint32_t colour =
                palette[model->indexes[y / at.zoom * play->screen_width + x / at.zoom]];
            is_same &= pixel_at(at.left + x, at.top + y) ==
                       (at.has_five_bits ? five_bits(colour) : colour);
        }
    }
    return is_same;
}

void expect_placed(HostGame *host, ScreenPlacement placement) {
    host->canvas.width = host->play.screen_width;
    host->canvas.height = host->play.screen_height;
    expect(shows_model, &(ExpectedScreen){host, picture(host), placement}, "the console's picture");
}

void expect_screen(HostGame *host) {
    expect_placed(host, (ScreenPlacement){.zoom = 1});
}

static bool has_title(const void *title) {
    return strcmp(title_of(desktop.window), title) == 0;
}

void expect_title(const char *title) {
    expect(has_title, title, title);
}

// The ink is all of one colour, and the paper has none of it.
static bool has_words_at(const TextCursor *words, int32_t first_ink, int32_t left, int32_t top) {
    const int32_t stride = words->picture.width;
    const uint32_t ink = pixel_at(left + first_ink % stride, top + first_ink / stride);
    for (int32_t x = 0; x < words->max_x; x++) {
        for (int32_t y = 0; y < TEXT_LINE_HEIGHT; y++) {
            if ((pixel_at(left + x, top + y) == ink) != words->picture.pixels[y * stride + x]) {
                return false;
            }
        }
    }
    return true;
}

static bool has_words(const void *text) {
    uint32_t pixels[WINDOW_WIDTH * TEXT_LINE_HEIGHT] = {0};
    TextCursor words = {{pixels, WINDOW_WIDTH, TEXT_LINE_HEIGHT}, .zoom = 1, .right = WINDOW_WIDTH};
    draw_text(&words, text, 1);
    int32_t first_ink = 0;
    while (!pixels[first_ink]) {
        first_ink++;
    }
    bool is_found = false;
    const int32_t rows = look() ? desktop.image->height - TEXT_LINE_HEIGHT : 0;
    for (int32_t top = 0; top < rows && !is_found; top++) {
        for (int32_t left = 0; left + words.max_x < desktop.image->width; left++) {
            is_found |= has_words_at(&words, first_ink, left, top);
        }
    }
    return is_found;
}

static bool lacks_words(const void *text) {
    return !has_words(text);
}

void expect_words(const char *text) {
    expect(has_words, text, text);
}

void expect_no_words(const char *text) {
    expect(lacks_words, text, "the words to go");
}

uint16_t room_above_error(void) {
    assert_true(look());
    uint16_t y = 0;
    while (pixel_at(0, y) != ERROR_RULE) {
        assert_true(++y < WINDOW_HEIGHT);
    }
    return y;
}
