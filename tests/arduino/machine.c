#include "tests/arduino/machine.h"

#include <string.h>

#include "format/arduino.h"
#include "platform/arduino/master/font.h"
#include "runtime/world/hero.h"

#define OPAQUE 0xFF000000U
#define TAP_SECONDS 0.05
#define STILL_SECONDS 0.1

enum {
    HEADING_Y = 42,
};

static void assert_done(CommandResult result) {
    if (result.status != 0) {
        fail_msg("%s", result.err);
    }
}

const char *machine_build(const char *game, const char *folder) {
    assert_done(TESELA("build", game, "--target", "arduino", "-o", scratch_path(folder)));
    return scratch_path(folder);
}

Simulator *machine_open(const char *folder) {
    Simulator *simulator = simulator_open((SimulatorSetup){.folder = folder});
    assert_null(simulator->problem);
    return simulator;
}

Simulator *machine_start(const char *game) {
    Simulator *simulator = machine_open(machine_build(game, "built"));
    await_picture(simulator, shot_of(game, ""), MAX_START_SECONDS);
    return simulator;
}

void machine_close(Simulator *simulator) {
    if (simulator->violations.text) {
        fail_msg("%s", simulator->violations.text);
    }
    assert_true(chip_spare_ram(&simulator->master.chip) >= MIN_SPARE_RAM);
    assert_true(chip_spare_ram(&simulator->slave.chip) >= MIN_SPARE_RAM);
    simulator_close(simulator);
}

void machine_cycle_power(Simulator *simulator) {
    simulator_set_power(simulator, false);
    simulator_hold_keys(simulator, 0);
    simulator_run(simulator, STILL_SECONDS);
    simulator_set_power(simulator, true);
}

Image shot_of(const char *game, const char *moves) {
    const char *path = scratch_path("shot.png");
    assert_done(TESELA("shot", game, "--target", "arduino", "--moves", moves, "-o", path));
    return load_image(path);
}

Image screen_of(const Simulator *simulator) {
    static uint32_t pixels[SCREEN_PIXELS];
    simulator_picture(simulator, pixels);
    for (uint32_t i = 0; i < SCREEN_PIXELS; i++) {
        pixels[i] |= OPAQUE;
    }
    return (Image){ARDUINO_WIDTH, ARDUINO_HEIGHT, pixels};
}

bool screen_is(const Simulator *simulator, Image picture) {
    return memcmp(screen_of(simulator).pixels, picture.pixels, sizeof(uint32_t[SCREEN_PIXELS])) ==
           0;
}

double await_picture(Simulator *simulator, Image picture, double max_seconds) {
    const double began = simulator_seconds(simulator);
    while (simulator_run_to_frame(simulator, began + max_seconds - simulator_seconds(simulator)) &&
           !screen_is(simulator, picture)) {
    }
    assert_images_equal(screen_of(simulator), picture);
    return simulator_seconds(simulator) - began;
}

// '\0' if there is none, and ' ' for a blank.
static char glyph_at(Image screen, uint32_t left) {
    for (int32_t capital = ' '; capital <= 'Z'; capital++) {
        bool matches = true;
        for (uint32_t i = 0; i < FONT_GLYPH_ADVANCE * FONT_GLYPH_HEIGHT && matches; i++) {
            const uint32_t x = i % FONT_GLYPH_ADVANCE;
            const uint32_t y = i / FONT_GLYPH_ADVANCE;
            const bool is_ink = pixel_at(screen, left + x, HEADING_Y + y) != screen.pixels[0];
            matches = is_ink == (font_glyph_row((char)capital, (uint8_t)y) >> x & 1);
        }
        if (matches) {
            return (char)capital;
        }
    }
    return '\0';
}

// The text is centred, so its length gives its place.
const char *heading_of(const Simulator *simulator) {
    const Image screen = screen_of(simulator);
    for (uint32_t length = ARDUINO_TEXT_WIDTH / FONT_GLYPH_ADVANCE; length > 0; length--) {
        char *text = arena_alloc(test_arena(), length + 1);
        for (uint32_t i = 0; i < length; i++) {
            const uint32_t left = (ARDUINO_WIDTH - length * FONT_GLYPH_ADVANCE) / 2;
            text[i] = glyph_at(screen, left + i * FONT_GLYPH_ADVANCE);
        }
        if (strlen(text) == length && text[0] != ' ') {
            return text;
        }
    }
    return "";
}

void await_heading(Simulator *simulator, const char *heading) {
    const double end = simulator_seconds(simulator) + MAX_NOTICE_SECONDS;
    while (strcmp(heading_of(simulator), heading) != 0 &&
           simulator_run_to_frame(simulator, end - simulator_seconds(simulator))) {
    }
    assert_string_equal(heading_of(simulator), heading);
}

uint32_t key_of(char letter) {
    static const char letters[] = "lurdxf";
    return 1U << (strchr(letters, letter) - letters);
}

void tap_keys(Simulator *simulator, uint32_t keys) {
    simulator_hold_keys(simulator, keys);
    simulator_run(simulator, TAP_SECONDS);
    simulator_hold_keys(simulator, 0);
    simulator_run(simulator, STILL_SECONDS);
    for (uint32_t frames = UINT32_MAX; frames != simulator->master.frame_count;) {
        frames = simulator->master.frame_count;
        simulator_run(simulator, STILL_SECONDS);
    }
}

void tap_moves(Simulator *simulator, const char *moves) {
    for (; *moves; moves++) {
        tap_keys(simulator, key_of(*moves));
    }
}

// The key is let go during the last step.
double walk_steadily(Simulator *simulator, char letter, uint32_t steps) {
    simulator_hold_keys(simulator, key_of(letter));
    assert_true(simulator_run_to_frame(simulator, 2 * STILL_SECONDS));
    const double began = simulator_seconds(simulator);
    const uint32_t frames = steps * HERO_STEP_TICKS - 1;
    for (uint32_t i = 0; i < frames; i++) {
        if (i == frames - (HERO_STEP_TICKS - 1)) {
            simulator_hold_keys(simulator, 0);
        }
        assert_true(simulator_run_to_frame(simulator, STILL_SECONDS));
    }
    const double rate = frames / (simulator_seconds(simulator) - began);
    while (simulator_run_to_frame(simulator, STILL_SECONDS)) {
    }
    return rate;
}
