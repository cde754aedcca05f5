#include "tests/arduino/machine.h"

#include <string.h>

#include "format/arduino.h"
#include "platform/arduino/master/font.h"
#include "runtime/world/walker.h"

#define OPAQUE 0xFF000000U
#define TAP_SECONDS 0.05
#define STILL_SECONDS 0.1

enum {
    HEADING_Y = 42,
};

static void assert_done(Outcome outcome) {
    if (outcome.status != 0) {
        fail_msg("%s", outcome.err);
    }
}

const char *machine_build(const char *game, const char *folder) {
    assert_done(TESELA("build", game, "--target", "arduino", "-o", scratch_path(folder)));
    return scratch_path(folder);
}

Bench *machine_open(const char *folder) {
    Bench *bench = bench_open((BenchSetup){.folder = folder});
    assert_null(bench->problem);
    return bench;
}

Bench *machine_start(const char *game) {
    Bench *bench = machine_open(machine_build(game, "built"));
    await_picture(bench, shot_of(game, ""), MOST_START_SECONDS);
    return bench;
}

void machine_close(Bench *bench) {
    if (bench->complaints.text) {
        fail_msg("%s", bench->complaints.text);
    }
    assert_true(chip_spare_ram(&bench->master.chip) >= LEAST_SPARE_RAM);
    assert_true(chip_spare_ram(&bench->slave.chip) >= LEAST_SPARE_RAM);
    bench_close(bench);
}

void machine_cycle_power(Bench *bench) {
    bench_set_power(bench, false);
    bench_hold(bench, 0);
    bench_run(bench, STILL_SECONDS);
    bench_set_power(bench, true);
}

Image shot_of(const char *game, const char *moves) {
    const char *path = scratch_path("shot.png");
    assert_done(TESELA("shot", game, "--target", "arduino", "--moves", moves, "-o", path));
    return load_image(path);
}

Image screen_of(const Bench *bench) {
    static uint32_t pixels[SCREEN_PIXELS];
    bench_picture(bench, pixels);
    for (uint32_t i = 0; i < SCREEN_PIXELS; i++) {
        pixels[i] |= OPAQUE;
    }
    return (Image){ARDUINO_WIDTH, ARDUINO_HEIGHT, pixels};
}

bool screen_is(const Bench *bench, Image picture) {
    return memcmp(screen_of(bench).pixels, picture.pixels, sizeof(uint32_t[SCREEN_PIXELS])) == 0;
}

double await_picture(Bench *bench, Image picture, double most_seconds) {
    const double began = bench_seconds(bench);
    while (bench_run_to_frame(bench, began + most_seconds - bench_seconds(bench)) &&
           !screen_is(bench, picture)) {
    }
    assert_images_equal(screen_of(bench), picture);
    return bench_seconds(bench) - began;
}

// '\0' if there is none, and ' ' for a blank.
static char capital_at(Image screen, uint32_t left) {
    for (int32_t capital = ' '; capital <= 'Z'; capital++) {
        bool matches = true;
        for (uint32_t i = 0; i < CAPITAL_PITCH * CAPITAL_HEIGHT && matches; i++) {
            const uint32_t x = i % CAPITAL_PITCH;
            const uint32_t y = i / CAPITAL_PITCH;
            const bool is_ink = pixel_at(screen, left + x, HEADING_Y + y) != screen.pixels[0];
            matches = is_ink == (capital_row((char)capital, (uint8_t)y) >> x & 1);
        }
        if (matches) {
            return (char)capital;
        }
    }
    return '\0';
}

// The text is centred, so its length gives its place.
const char *heading_of(const Bench *bench) {
    const Image screen = screen_of(bench);
    for (uint32_t length = ARDUINO_TEXT_WIDTH / CAPITAL_PITCH; length > 0; length--) {
        char *text = arena_alloc(test_arena(), length + 1);
        for (uint32_t i = 0; i < length; i++) {
            const uint32_t left = (ARDUINO_WIDTH - length * CAPITAL_PITCH) / 2;
            text[i] = capital_at(screen, left + i * CAPITAL_PITCH);
        }
        if (strlen(text) == length && text[0] != ' ') {
            return text;
        }
    }
    return "";
}

void await_heading(Bench *bench, const char *heading) {
    const double end = bench_seconds(bench) + MOST_NOTICE_SECONDS;
    while (strcmp(heading_of(bench), heading) != 0 &&
           bench_run_to_frame(bench, end - bench_seconds(bench))) {
    }
    assert_string_equal(heading_of(bench), heading);
}

uint32_t key_of(char letter) {
    static const char letters[] = "lurdxf";
    return 1U << (strchr(letters, letter) - letters);
}

void tap_keys(Bench *bench, uint32_t keys) {
    bench_hold(bench, keys);
    bench_run(bench, TAP_SECONDS);
    bench_hold(bench, 0);
    bench_run(bench, STILL_SECONDS);
    for (uint32_t frames = UINT32_MAX; frames != bench->master.frame_count;) {
        frames = bench->master.frame_count;
        bench_run(bench, STILL_SECONDS);
    }
}

void tap_moves(Bench *bench, const char *moves) {
    for (; *moves; moves++) {
        tap_keys(bench, key_of(*moves));
    }
}

// The key is let go during the last step.
double walk_steadily(Bench *bench, char letter, uint32_t steps) {
    bench_hold(bench, key_of(letter));
    assert_true(bench_run_to_frame(bench, 2 * STILL_SECONDS));
    const double began = bench_seconds(bench);
    const uint32_t frames = steps * WALKER_TICKS - 1;
    for (uint32_t i = 0; i < frames; i++) {
        if (i == frames - (WALKER_TICKS - 1)) {
            bench_hold(bench, 0);
        }
        assert_true(bench_run_to_frame(bench, STILL_SECONDS));
    }
    const double rate = frames / (bench_seconds(bench) - began);
    while (bench_run_to_frame(bench, STILL_SECONDS)) {
    }
    return rate;
}
