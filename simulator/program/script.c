// A script is a list of words, each `name` or `name:argument`, which docs/arduino-bench.md
// describes. It is checked before it is played, so that a mistake at its end is found before
// minutes are spent on its start.
#include "simulator/program/script.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "src/export/png_rows.h"
#include "src/export/replace.h"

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

bool write_whole(const char *path, const void *bytes, size_t size) {
    const OutputFile file = {path, {(uint8_t *)bytes, size, 0}};
    const char *cause = replace_files(&file, 1, (ReplaceOptions){0}).cause;
    if (cause) {
        fprintf(stderr, "arduino-bench: cannot write %s: %s\n", path, cause);
    }
    return !cause;
}

bool write_picture(const Bench *bench, const char *path) {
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

bool script_play(Bench *bench, const char *script) {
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
