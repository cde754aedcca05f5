// Commands that only tune the panel's voltages, timing and colour curves have their arguments
// counted, and are ignored. The module is mounted so that MADCTL 0x60 is upright.
#include "simulator/parts/st7735.h"

enum {
    SWRESET = 0x01,
    SLPIN = 0x10,
    SLPOUT = 0x11,
    INVOFF = 0x20,
    INVON = 0x21,
    DISPOFF = 0x28,
    DISPON = 0x29,
    CASET = 0x2A,
    RASET = 0x2B,
    RAMWR = 0x2C,
    MADCTL = 0x36,
    COLMOD = 0x3A,

    MIRROR_ROWS = 0x80, // in MADCTL
    MIRROR_COLUMNS = 0x40,
    EXCHANGE = 0x20,
    BLUE_FIRST = 0x08,
    BITS_12 = 3, // COLMOD
    BITS_16 = 5,
    BITS_18 = 6,
    WHITE = 0xFFFFFF,
};

#define MIN_RESET_PULSE MICROSECONDS(10)
#define AFTER_RESET MILLISECONDS(5)
#define SETTLING MILLISECONDS(120)

// One more than the number of each command's arguments, so 0 is for those that are not modelled.
static const uint8_t LENGTHS[256] = {
    [ST7735_NOP] = 1, [SWRESET] = 1, [SLPIN] = 1,  [SLPOUT] = 1,  [0x13] = 1,   [INVOFF] = 1,
    [INVON] = 1,      [0x26] = 2,    [0x2D] = 129, [DISPOFF] = 1, [DISPON] = 1, [CASET] = 5,
    [RASET] = 5,      [RAMWR] = 1,   [MADCTL] = 2, [COLMOD] = 2,  [0xB1] = 4,   [0xB2] = 4,
    [0xB3] = 7,       [0xB4] = 2,    [0xC0] = 4,   [0xC1] = 2,    [0xC2] = 3,   [0xC3] = 3,
    [0xC4] = 3,       [0xC5] = 2,    [0xE0] = 17,  [0xE1] = 17,
};

static void reset_settings(St7735 *display) {
    display->settings = (St7735Settings){
        .pixel_format = BITS_18, .columns.last = SCREEN_HEIGHT - 1, .rows.last = SCREEN_WIDTH - 1};
}

void st7735_power_on(St7735 *display, RandomGenerator *generator) {
    reset_settings(display);
    display->has_been_reset = false;
    display->reset_began = NEVER;
    for (uint32_t i = 0; i < SCREEN_PIXELS; i++) {
        display->pixels[i] = random_next(generator) & WHITE;
    }
}

void st7735_hold_reset(St7735 *display, Cycles time, bool is_held) {
    if (is_held && display->reset_began == NEVER) {
        display->reset_began = time;
    } else if (!is_held && display->reset_began != NEVER) {
        if (time - display->reset_began < MIN_RESET_PULSE) {
            report_violation(display->violations, time,
                             "the display's reset pulse was under 10 us");
        }
        display->accepts_input_at = time + (display->settings.is_awake ? SETTLING : AFTER_RESET);
        display->can_wake_at = time + SETTLING;
        display->reset_began = NEVER;
        display->has_been_reset = true;
        reset_settings(display);
    }
}

// ---- Pixels ----

static uint32_t pixel_index(const St7735Settings *settings) {
    const bool is_exchanged = settings->access & EXCHANGE;
    const uint32_t along = is_exchanged ? settings->columns.at : settings->rows.at;
    const uint32_t across = is_exchanged ? settings->rows.at : settings->columns.at;
    const uint32_t x = settings->access & MIRROR_ROWS ? SCREEN_WIDTH - 1 - along : along;
    const uint32_t y = settings->access & MIRROR_COLUMNS ? across : SCREEN_HEIGHT - 1 - across;
    return y * SCREEN_WIDTH + x;
}

// Returns whether it has gone back to the start.
static bool step(AddressRange *range) {
    const bool is_at_end = range->at == range->last;
    range->at = is_at_end ? range->first : range->at + 1;
    return is_at_end;
}

static void put_pixel(St7735 *display, uint32_t red, uint32_t green, uint32_t blue) {
    St7735Settings *settings = &display->settings;
    const uint32_t place = pixel_index(settings);
    display->pixels[place] = settings->access & BLUE_FIRST ? blue << 16 | green << 8 | red
                                                           : red << 16 | green << 8 | blue;
    display->pixels_written++;
    if (step(&settings->columns)) {
        step(&settings->rows);
    }
}

// The low `bits` of `value` as a level out of 255.
static uint32_t widen(uint32_t value, uint32_t bits) {
    const uint32_t high = value << (8 - bits) & 0xFF;
    return high | high >> bits;
}

static void receive_colour(St7735 *display, uint8_t byte) {
    St7735Settings *settings = &display->settings;
    settings->bytes[settings->count++] = byte;
    const uint32_t first = settings->bytes[0];
    const uint32_t second = settings->bytes[1];
    const uint8_t format = settings->pixel_format;
    if (format == BITS_12 && settings->count == 2) {
        put_pixel(display, widen(first >> 4, 4), widen(first, 4), widen(second >> 4, 4));
    } else if (format == BITS_12 && settings->count == 3) {
        put_pixel(display, widen(second, 4), widen(byte >> 4, 4), widen(byte, 4));
        settings->count = 0;
    } else if (format == BITS_16 && settings->count == 2) {
        put_pixel(display, widen(first >> 3, 5), widen(first << 3 | second >> 5, 6),
                  widen(second, 5));
        settings->count = 0;
    } else if (settings->count == 3) {
        put_pixel(display, widen(first >> 2, 6), widen(second >> 2, 6), widen(byte >> 2, 6));
        settings->count = 0;
    }
}

static void begin_pixels(St7735 *display, Cycles time) {
    St7735Settings *settings = &display->settings;
    const bool is_exchanged = settings->access & EXCHANGE;
    AddressRange *columns = &settings->columns;
    AddressRange *rows = &settings->rows;
    columns->at = columns->first;
    rows->at = rows->first;
    if (columns->first > columns->last || rows->first > rows->last ||
        columns->last >= (is_exchanged ? SCREEN_WIDTH : SCREEN_HEIGHT) ||
        rows->last >= (is_exchanged ? SCREEN_HEIGHT : SCREEN_WIDTH)) {
        report_violation(display->violations, time, "the display has no window %u-%u by %u-%u",
                         columns->first, columns->last, rows->first, rows->last);
        settings->command = ST7735_NOP;
    }
}

// ---- Commands ----

static void set_sleep(St7735 *display, Cycles time, bool is_awake) {
    if (time < display->can_wake_at) {
        report_violation(display->violations, time,
                         "the display was woken within 120 ms of its reset");
    }
    display->settings.is_awake = is_awake;
    display->accepts_input_at = time + SETTLING;
}

static void receive_command(St7735 *display, Cycles time, uint8_t command) {
    St7735Settings *settings = &display->settings;
    if (settings->command != RAMWR && settings->count + 1 < LENGTHS[settings->command]) {
        report_violation(display->violations, time, "the display's command 0x%02X lacked arguments",
                         settings->command);
    }
    settings->command = command;
    settings->count = 0;
    if (LENGTHS[command] == 0) {
        report_violation(display->violations, time, "the display's command 0x%02X is not modelled",
                         command);
    } else if (command == SWRESET) {
        reset_settings(display);
        display->has_been_reset = true;
        display->accepts_input_at = time + SETTLING;
    } else if (!display->has_been_reset) {
        report_violation(display->violations, time, "the display was used before it was reset");
    } else if (command == SLPIN || command == SLPOUT) {
        set_sleep(display, time, command == SLPOUT);
    } else if (command == DISPOFF || command == DISPON) {
        settings->is_showing = command == DISPON;
    } else if (command == INVOFF || command == INVON) {
        settings->is_inverted = command == INVON;
    }
    if (command == RAMWR) {
        begin_pixels(display, time);
    }
}

static void receive_argument(St7735 *display, Cycles time, uint8_t byte) {
    St7735Settings *settings = &display->settings;
    const uint8_t command = settings->command;
    if (settings->count + 1 >= LENGTHS[command]) {
        report_violation(display->violations, time,
                         "the display's command 0x%02X had too much data", command);
        return;
    }
    const uint8_t *bytes = settings->bytes;
    settings->bytes[settings->count++] = byte;
    if ((command == CASET || command == RASET) && settings->count == 4) {
        *(command == CASET ? &settings->columns : &settings->rows) = (AddressRange){
            (uint16_t)(bytes[0] << 8 | bytes[1]), (uint16_t)(bytes[2] << 8 | bytes[3]), 0};
    } else if (command == MADCTL) {
        settings->access = byte;
    } else if (command == COLMOD) {
        settings->pixel_format = byte & 7;
        if ((byte & 7) != BITS_12 && (byte & 7) != BITS_16 && (byte & 7) != BITS_18) {
            report_violation(display->violations, time, "the display has no pixel format %u", byte);
        }
    }
}

void st7735_receive(St7735 *display, SpiByte byte, bool is_data) {
    if (byte.time < display->accepts_input_at || display->reset_began != NEVER) {
        report_violation(
            display->violations, byte.time,
            "the display was sent 0x%02X before it had settled from a reset or from waking",
            byte.value);
    } else if (!is_data) {
        receive_command(display, byte.time, byte.value);
    } else if (display->settings.command == RAMWR) {
        receive_colour(display, byte.value);
    } else {
        receive_argument(display, byte.time, byte.value);
    }
}

void st7735_picture(const St7735 *display, uint32_t pixels[SCREEN_PIXELS]) {
    const St7735Settings *settings = &display->settings;
    const bool is_lit = settings->is_awake && settings->is_showing;
    for (uint32_t i = 0; i < SCREEN_PIXELS; i++) {
        pixels[i] = is_lit ? display->pixels[i] ^ (settings->is_inverted ? WHITE : 0) : WHITE;
    }
}
