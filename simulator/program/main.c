// arduino-bench runs the handheld on a PC. It plays a script, or opens a window, or does one and
// then the other. At the end it prints what it measured, and any violations of the parts' data
// sheets.
#include <errno.h>
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <time.h>

#include "platform/sdl/window.h"
#include "runtime/play/buttons.h"
#include "simulator/simulator.h"
#include "src/export/png_rows.h"
#include "src/export/replace.h"

// ---- Scripts ----

// A script is a list of words, each `name` or `name:argument`, which docs/arduino-bench.md
// describes. It is checked before it is played, so that a mistake at its end is found before
// minutes are spent on its start.

#define TAP_SECONDS 0.1
#define AFTER_TAP_SECONDS 0.4
#define LONGEST_SECONDS 86400.0
#define SPACES " ,\t\r\n"

static const char *const KEY_NAMES[] = {"left", "up", "right", "down", "a", "select"};

static const struct {
    const char *name;
    void (*set)(Bench *bench, bool is_on);
} SWITCHES[] = {
    {"power", bench_set_power},
    {"slave", bench_plug_slave},
    {"card", bench_plug_card},
};

// Replaces the file whole or not at all. Returns false after printing an error.
static bool write_whole(const char *path, const void *bytes, size_t size) {
    const OutputFile file = {path, {(uint8_t *)bytes, size, 0}};
    const char *cause = replace_files(&file, 1, (ReplaceOptions){0}).cause;
    if (cause) {
        fprintf(stderr, "arduino-bench: cannot write %s: %s\n", path, cause);
    }
    return !cause;
}

static bool write_picture(const Bench *bench, const char *path) {
    uint32_t pixels[SCREEN_PIXELS];
    bench_picture(bench, pixels);
    for (uint32_t i = 0; i < SCREEN_PIXELS; i++) {
        pixels[i] |= 0xFF000000U;
    }
    Buffer png = {0};
    const bool is_written = png_encode_image(&(Image){SCREEN_WIDTH, SCREEN_HEIGHT, pixels}, &png) &&
                            write_whole(path, png.bytes, png.size);
    buffer_free(&png);
    return is_written;
}

static bool refuse(const char *word, const char *problem) {
    fprintf(stderr, "arduino-bench: \"%s\" in the script %s\n", word, problem);
    return false;
}

// Parses key names joined by '+'. Returns 0 if any is unknown.
static uint32_t keys_named(const char *names) {
    const size_t length = strcspn(names, "+");
    for (uint32_t i = 0; i < sizeof KEY_NAMES / sizeof *KEY_NAMES; i++) {
        if (length == strlen(KEY_NAMES[i]) && strncasecmp(names, KEY_NAMES[i], length) == 0) {
            const uint32_t rest = names[length] ? keys_named(names + length + 1) : 1U << i;
            return rest ? rest | 1U << i : 0;
        }
    }
    return 0;
}

static bool hold(Bench *bench, uint32_t keys, const char *argument) {
    char *end = NULL;
    const double seconds = argument ? strtod(argument, &end) : TAP_SECONDS;
    if (argument && (end == argument || *end || !(seconds >= 0 && seconds <= LONGEST_SECONDS))) {
        return refuse(argument, "is not a number of seconds, from 0 to a day");
    }
    if (bench) {
        bench_hold(bench, keys);
        bench_run(bench, seconds);
        bench_hold(bench, 0);
        bench_run(bench, argument ? 0 : AFTER_TAP_SECONDS);
    }
    return true;
}

static bool flip(Bench *bench, const char *name, const char *argument) {
    const bool is_on = argument && strcasecmp(argument, "on") == 0;
    for (size_t i = 0; i < sizeof SWITCHES / sizeof *SWITCHES; i++) {
        if (strcasecmp(name, SWITCHES[i].name) != 0) {
            continue;
        }
        if (!is_on && !(argument && strcasecmp(argument, "off") == 0)) {
            return refuse(name, "needs :on or :off");
        }
        if (bench) {
            SWITCHES[i].set(bench, is_on);
        }
        return true;
    }
    return refuse(name, "is none of left, up, right, down, a, select, wait, shot, power, slave "
                        "and card");
}

static bool play_word(Bench *bench, char *word) {
    char *argument = strchr(word, ':');
    if (argument) {
        *argument++ = '\0';
    }
    if (strcasecmp(word, "shot") == 0) {
        return argument && *argument ? !bench || write_picture(bench, argument)
                                     : refuse(word, "needs a file, as in shot:town.png");
    }
    const uint32_t keys = keys_named(word);
    return keys || strcasecmp(word, "wait") == 0 ? hold(bench, keys, argument)
                                                 : flip(bench, word, argument);
}

// Plays the script, or only checks it if there is no simulator. Returns false after printing an
// error.
static bool script_play(Bench *bench, const char *script) {
    char *words = allocated(strdup(script));
    char *rest = NULL;
    char *word = strtok_r(words, SPACES, &rest);
    while (word && play_word(bench, word)) {
        word = strtok_r(NULL, SPACES, &rest);
    }
    const bool is_done = !word;
    free(words);
    return is_done;
}

// ---- The window ----

// The simulator runs at the real machine's speed, with the keyboard or a gamepad as its keypad.
// Each pass of the loop runs it up to the wall clock. The window shows completed frames, as the eye
// sees them on the real panel. If none has come for a while, it shows the panel as it is.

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

// Runs until the window is closed. Returns null, or why no window could be opened.
static const char *live_play(Bench *bench) {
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

// ---- The command line ----

enum {
    EXIT_USAGE = 2,
};

static const char USAGE[] =
    "usage: arduino-bench FOLDER [options]\n"
    "Runs the folder that `tesela build --target arduino` made.\n"
    "\n"
    "  --keys SCRIPT   play a script, such as \"wait:3 right:1.5 select shot:town.png\"\n"
    "  --window        show a window after the script; the default if there is no script\n"
    "  --card PATH     an image of a card, or a folder of files, in place of FOLDER/sd\n"
    "  --eeprom FILE   keep the master's EEPROM in this file\n"
    "  --midi FILE     write what the VS1053 was sent, a message a line\n"
    "  --noise         add hiss, spikes and bounce to the keypad\n"
    "\n"
    "In the window: the arrows walk, X is A, Tab is Select, and holding R cuts the power.\n";

static const KeyNoise POOR_KEYPAD = {.hiss_mv = 60, .spike_one_in = 50, .bounce_ms = 5};

typedef struct {
    BenchSetup setup;
    const char *script;
    const char *eeprom;
    const char *midi;
    bool wants_window;
    bool wants_noise;
    bool wants_help;
} Wishes;

static bool read_arguments(int count, char **arguments, Wishes *wishes) {
    static const struct option OPTIONS[] = {
        {"keys", required_argument, NULL, 'k'},   {"card", required_argument, NULL, 'c'},
        {"eeprom", required_argument, NULL, 'e'}, {"midi", required_argument, NULL, 'm'},
        {"window", no_argument, NULL, 'w'},       {"noise", no_argument, NULL, 'n'},
        {"help", no_argument, NULL, 'h'},         {0},
    };
    for (int letter; (letter = getopt_long(count, arguments, "h", OPTIONS, NULL)) != -1;) {
        if (letter == '?') {
            return false;
        }
        wishes->script = letter == 'k' ? optarg : wishes->script;
        wishes->setup.card = letter == 'c' ? optarg : wishes->setup.card;
        wishes->eeprom = letter == 'e' ? optarg : wishes->eeprom;
        wishes->midi = letter == 'm' ? optarg : wishes->midi;
        wishes->wants_window |= letter == 'w';
        wishes->wants_noise |= letter == 'n';
        wishes->wants_help |= letter == 'h';
    }
    wishes->setup.folder = arguments[optind];
    return optind == count - 1;
}

static bool succeeds(const char *subject, const char *problem) {
    if (problem) {
        fprintf(stderr, "arduino-bench: %s%s%s\n", subject, *subject ? ": " : "", problem);
    }
    return !problem;
}

// A file of another size is something else, and must not be written over.
static const char *read_eeprom(Eeprom *eeprom, const char *path) {
    FILE *file = fopen(path, "rb");
    if (!file) {
        return errno == ENOENT ? NULL : strerror(errno);
    }
    const bool is_whole =
        fread(eeprom->bytes, sizeof eeprom->bytes, 1, file) == 1 && fgetc(file) == EOF;
    fclose(file);
    return is_whole ? NULL : "an EEPROM's file has exactly 1,024 bytes";
}

static bool write_midi(const MidiLog *log, const char *path) {
    char *text = NULL;
    size_t size = 0;
    FILE *stream = allocated(open_memstream(&text, &size));
    for (uint32_t i = 0; i < log->messages.count; i++) {
        const HeardMessage *message = &log->messages.items[i];
        fprintf(stream, "%.5f %02X %u %u\n", message->time, message->status, message->first,
                message->second);
    }
    fclose(stream);
    const bool is_written = write_whole(path, text, size);
    free(text);
    return is_written;
}

static bool report(const Bench *bench) {
    printf("%.2f seconds, %u frames, %u MIDI messages\n", bench_seconds(bench),
           bench->master.frame_count, bench->slave.synth.log.messages.count);
    const Chip *chips[] = {&bench->master.chip, &bench->slave.chip};
    for (size_t i = 0; i < sizeof chips / sizeof chips[0]; i++) {
        printf("%s: %u of %u bytes of flash, %u bytes of RAM never used\n", chips[i]->name,
               chips[i]->flash_used, ARDUINO_FLASH_BYTES, chip_spare_ram(chips[i]));
    }
    if (bench->complaints.text) {
        fprintf(stderr, "arduino-bench: real parts would object:\n%s", bench->complaints.text);
    }
    return !bench->complaints.text;
}

static bool run(Bench *bench, const Wishes *wishes) {
    Eeprom *eeprom = &bench->master.eeprom;
    if (!succeeds("", bench->problem) ||
        (wishes->eeprom && !succeeds(wishes->eeprom, read_eeprom(eeprom, wishes->eeprom)))) {
        return false;
    }
    bench->master.keypad.faults = wishes->wants_noise ? POOR_KEYPAD : (KeyNoise){0};
    bool is_fine = !wishes->script || script_play(bench, wishes->script);
    if (is_fine && (wishes->wants_window || !wishes->script)) {
        is_fine = succeeds("no window", live_play(bench));
    }
    is_fine &= !wishes->eeprom || write_whole(wishes->eeprom, eeprom->bytes, sizeof eeprom->bytes);
    is_fine &= !wishes->midi || write_midi(&bench->slave.synth.log, wishes->midi);
    return report(bench) && is_fine;
}

int main(int count, char **arguments) {
    Wishes wishes = {0};
    if (!read_arguments(count, arguments, &wishes) || wishes.wants_help) {
        fputs(USAGE, wishes.wants_help ? stdout : stderr);
        return wishes.wants_help ? EXIT_SUCCESS : EXIT_USAGE;
    }
    if (wishes.script && !script_play(NULL, wishes.script)) {
        return EXIT_USAGE;
    }
    Bench *bench = bench_open(wishes.setup);
    const bool is_fine = run(bench, &wishes);
    bench_close(bench);
    return is_fine ? EXIT_SUCCESS : EXIT_FAILURE;
}
