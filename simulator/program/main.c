// arduino-bench runs the handheld on a PC. It plays a script, or opens a window, or does one and
// then the other. At the end it prints what it measured, and any violations of the parts' data
// sheets.
#include <errno.h>
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "platform/sdl/window.h"
#include "runtime/base/integers.h"
#include "runtime/play/buttons.h"
#include "simulator/simulator.h"
#include "src/base/os.h"
#include "src/export/png.h"

// ---- Scripts ----

// A script is a list of words, each `name` or `name:argument`, which docs/arduino-bench.md
// describes. It is checked before it is played, so that a mistake at its end is found before
// minutes are spent on its start.

#define TAP_SECONDS 0.1
#define AFTER_TAP_SECONDS 0.4
#define MAX_WAIT_SECONDS 86400.0
#define SPACES " ,\t\r\n"

static const char *const KEY_NAMES[] = {"left", "up", "right", "down", "a", "select"};

static const struct {
    const char *name;
    void (*set)(Simulator *simulator, bool is_on);
} SWITCHES[] = {
    {"power", simulator_set_power},
    {"slave", simulator_plug_slave},
    {"card", simulator_plug_card},
};

// Replaces the file whole or not at all. Returns false after printing an error.
static bool write_output_file(const char *path, const void *bytes, size_t size) {
    const OutputFile file = {path, {(uint8_t *)bytes, size, 0}};
    const char *cause = os_replace_files(&file, 1, (ReplaceOptions){0}).cause;
    if (cause) {
        fprintf(stderr, "arduino-bench: cannot write %s: %s\n", path, cause);
    }
    return !cause;
}

static bool write_picture(const Simulator *simulator, const char *path) {
    uint32_t pixels[SCREEN_PIXELS];
    simulator_picture(simulator, pixels);
    for (uint32_t i = 0; i < SCREEN_PIXELS; i++) {
        pixels[i] |= 0xFF000000U;
    }
    Buffer png = {0};
    const bool is_written = png_encode_image(&(Image){SCREEN_WIDTH, SCREEN_HEIGHT, pixels}, &png) &&
                            write_output_file(path, png.bytes, png.size);
    buffer_free(&png);
    return is_written;
}

static bool script_error(const char *word, const char *problem) {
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

static bool hold(Simulator *simulator, uint32_t keys, const char *argument) {
    char *end = NULL;
    const double seconds = argument ? strtod(argument, &end) : TAP_SECONDS;
    if (argument && (end == argument || *end || !(seconds >= 0 && seconds <= MAX_WAIT_SECONDS))) {
        return script_error(argument, "is not a number of seconds, from 0 to a day");
    }
    if (simulator) {
        simulator_hold_keys(simulator, keys);
        simulator_run(simulator, seconds);
        simulator_hold_keys(simulator, 0);
        simulator_run(simulator, argument ? 0 : AFTER_TAP_SECONDS);
    }
    return true;
}

static bool set_switch(Simulator *simulator, const char *name, const char *argument) {
    const bool is_on = argument && strcasecmp(argument, "on") == 0;
    for (size_t i = 0; i < sizeof SWITCHES / sizeof *SWITCHES; i++) {
        if (strcasecmp(name, SWITCHES[i].name) != 0) {
            continue;
        }
        if (!is_on && !(argument && strcasecmp(argument, "off") == 0)) {
            return script_error(name, "needs :on or :off");
        }
        if (simulator) {
            SWITCHES[i].set(simulator, is_on);
        }
        return true;
    }
    return script_error(name,
                        "is none of left, up, right, down, a, select, wait, shot, power, slave "
                        "and card");
}

static bool play_word(Simulator *simulator, char *word) {
    char *argument = strchr(word, ':');
    if (argument) {
        *argument++ = '\0';
    }
    if (strcasecmp(word, "shot") == 0) {
        return argument && *argument ? !simulator || write_picture(simulator, argument)
                                     : script_error(word, "needs a file, as in shot:town.png");
    }
    const uint32_t keys = keys_named(word);
    return keys || strcasecmp(word, "wait") == 0 ? hold(simulator, keys, argument)
                                                 : set_switch(simulator, word, argument);
}

// Plays the script, or only checks it if there is no simulator. Returns false after printing an
// error.
static bool script_play(Simulator *simulator, const char *script) {
    char *words = check_allocation(strdup(script));
    char *rest = NULL;
    char *word = strtok_r(words, SPACES, &rest);
    while (word && play_word(simulator, word)) {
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

#define SLICE_SECONDS 0.008
#define MAX_SLICE_SECONDS 0.1 // a slow host loses time, but still responds
#define STILL_SECONDS 0.1

static const struct {
    uint32_t buttons;
    uint32_t key;
} KEYS[] = {
    {BUTTON_LEFT, KEY_LEFT}, {BUTTON_UP, KEY_UP},    {BUTTON_RIGHT, KEY_RIGHT},
    {BUTTON_DOWN, KEY_DOWN}, {BUTTON_ACTION, KEY_A}, {BUTTON_FLY, KEY_SELECT},
};

typedef struct {
    Simulator *simulator;
    uint32_t pixels[SCREEN_PIXELS];
    double taken_at;
    bool is_shown;
} WindowState;

static void take_picture(void *context, Frame frame) {
    WindowState *window = context;
    simulator_picture(window->simulator, window->pixels);
    window->taken_at = frame.time;
    window->is_shown = false;
}

// Shows the picture centred, and enlarged by the largest whole factor that fits.
static void show(WindowState *window) {
    Picture picture = desktop_window.get_size();
    const int32_t zoom = min_i32(picture.width / SCREEN_WIDTH, picture.height / SCREEN_HEIGHT);
    picture.pixels = check_allocation(
        calloc((size_t)picture.width * (size_t)picture.height, sizeof *picture.pixels));
    uint32_t *corner = picture.pixels + (picture.width - SCREEN_WIDTH * zoom) / 2 +
                       (picture.height - SCREEN_HEIGHT * zoom) / 2 * picture.width;
    for (int32_t y = 0; y < SCREEN_HEIGHT * zoom; y++) {
        for (int32_t x = 0; x < SCREEN_WIDTH * zoom; x++) {
            corner[y * picture.width + x] = window->pixels[y / zoom * SCREEN_WIDTH + x / zoom];
        }
    }
    desktop_window.show(picture, "Tesela's Arduino bench");
    free(picture.pixels);
    window->is_shown = true;
}

static uint32_t keys_of(uint32_t buttons) {
    uint32_t keys = 0;
    for (size_t i = 0; i < sizeof KEYS / sizeof *KEYS; i++) {
        keys |= buttons & KEYS[i].buttons ? KEYS[i].key : 0;
    }
    return keys;
}

// Returns false when the user quits.
static bool take_events(Simulator *simulator) {
    for (WindowEvent event; (event = desktop_window.next_event()).kind != WINDOW_NOTHING;) {
        if (event.kind == WINDOW_BUTTONS) {
            simulator_hold_keys(simulator, keys_of(event.held));
            simulator_set_power(simulator, !(event.held & BUTTON_RESTART));
        } else if (event.kind == WINDOW_SHORTCUT && event.shortcut == SHORTCUT_FULL_SCREEN) {
            desktop_window.toggle_full_screen();
        } else if (event.kind == WINDOW_SHORTCUT && event.shortcut == SHORTCUT_QUIT) {
            return false;
        }
    }
    return true;
}

// Runs until the window is closed. Returns null, or why no window could be opened.
static const char *run_in_window(Simulator *simulator) {
    const char *problem = desktop_window.open(os_mute_stderr);
    if (problem) {
        return problem;
    }
    WindowState window = {.simulator = simulator};
    simulator->master.watcher = (FrameWatcher){&window, take_picture};
    for (double last = os_wall_seconds(); take_events(simulator);) {
        os_sleep(SLICE_SECONDS);
        const double passed = os_wall_seconds() - last;
        last += passed;
        simulator_run(simulator, passed < MAX_SLICE_SECONDS ? passed : MAX_SLICE_SECONDS);
        if (simulator_seconds(simulator) > window.taken_at + STILL_SECONDS) {
            take_picture(&window, (Frame){.time = simulator_seconds(simulator)});
        }
        if (!window.is_shown) {
            show(&window);
        }
    }
    simulator->master.watcher = (FrameWatcher){0};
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

static const KeyNoise NOISY_KEYPAD = {.jitter_mv = 60, .spike_one_in = 50, .bounce_ms = 5};

typedef struct {
    SimulatorSetup setup;
    const char *script;
    const char *eeprom;
    const char *midi;
    bool wants_window;
    bool wants_noise;
    bool wants_help;
} Options;

static bool read_arguments(int count, char **arguments, Options *options) {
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
        options->script = letter == 'k' ? optarg : options->script;
        options->setup.card = letter == 'c' ? optarg : options->setup.card;
        options->eeprom = letter == 'e' ? optarg : options->eeprom;
        options->midi = letter == 'm' ? optarg : options->midi;
        options->wants_window |= letter == 'w';
        options->wants_noise |= letter == 'n';
        options->wants_help |= letter == 'h';
    }
    options->setup.folder = arguments[optind];
    return optind == count - 1;
}

static bool check_ok(const char *subject, const char *problem) {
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
    Buffer text = {0};
    for (uint32_t i = 0; i < log->messages.count; i++) {
        const ReceivedMessage *message = &log->messages.items[i];
        buffer_print(&text, "%.5f %02X %u %u\n", message->time, message->status, message->first,
                     message->second);
    }
    const bool is_written = write_output_file(path, text.bytes, text.size);
    buffer_free(&text);
    return is_written;
}

static bool report(const Simulator *simulator) {
    printf("%.2f seconds, %u frames, %u MIDI messages\n", simulator_seconds(simulator),
           simulator->master.frame_count, simulator->slave.synth.log.messages.count);
    const Chip *chips[] = {&simulator->master.chip, &simulator->slave.chip};
    for (size_t i = 0; i < sizeof chips / sizeof chips[0]; i++) {
        printf("%s: %u of %u bytes of flash, %u bytes of RAM never used\n", chips[i]->name,
               chips[i]->flash_used, ARDUINO_FLASH_BYTES, chip_spare_ram(chips[i]));
    }
    if (simulator->violations.text) {
        fprintf(stderr, "arduino-bench: real parts would object:\n%s", simulator->violations.text);
    }
    return !simulator->violations.text;
}

static bool run(Simulator *simulator, const Options *options) {
    Eeprom *eeprom = &simulator->master.eeprom;
    if (!check_ok("", simulator->problem) ||
        (options->eeprom && !check_ok(options->eeprom, read_eeprom(eeprom, options->eeprom)))) {
        return false;
    }
    simulator->master.keypad.faults = options->wants_noise ? NOISY_KEYPAD : (KeyNoise){0};
    bool is_ok = !options->script || script_play(simulator, options->script);
    if (is_ok && (options->wants_window || !options->script)) {
        is_ok = check_ok("no window", run_in_window(simulator));
    }
    is_ok &=
        !options->eeprom || write_output_file(options->eeprom, eeprom->bytes, sizeof eeprom->bytes);
    is_ok &= !options->midi || write_midi(&simulator->slave.synth.log, options->midi);
    return report(simulator) && is_ok;
}

int main(int count, char **arguments) {
    Options options = {0};
    if (!read_arguments(count, arguments, &options) || options.wants_help) {
        fputs(USAGE, options.wants_help ? stdout : stderr);
        return options.wants_help ? EXIT_SUCCESS : EXIT_USAGE;
    }
    if (options.script && !script_play(NULL, options.script)) {
        return EXIT_USAGE;
    }
    Simulator *simulator = simulator_open(options.setup);
    const bool is_ok = run(simulator, &options);
    simulator_close(simulator);
    return is_ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
