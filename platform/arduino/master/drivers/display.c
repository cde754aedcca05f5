// Drives the ST7735. Its power, frame rate and gamma stay as the module's maker stored them in the
// chip.
#include "platform/arduino/master/drivers/drivers.h"

#include <util/delay_basic.h>

enum {
    NOP = 0x00,
    SLEEP_OUT = 0x11,
    DISPLAY_ON = 0x29,
    COLUMN_ADDRESS_SET = 0x2A,
    ROW_ADDRESS_SET = 0x2B,
    MEMORY_WRITE = 0x2C,
    COLOUR_SET = 0x2D,
    MEMORY_ACCESS_CONTROL = 0x36,
    PIXEL_FORMAT = 0x3A,
};

enum {
    LANDSCAPE = 0x60,
    TWELVE_BITS = 0x03,
    RESET_LOOPS = 107, // of 3 cycles: twice the 10 microseconds that a reset must last
    SETTLING_MS = 122, // after a reset and after waking: 120, plus the clock's error
    CHANNEL_LEVELS = 16,
};

typedef enum {
    RESETTING,
    WAKING,
    AWAKE,
    SHOWING,
} Stage;

static Stage stage;
static uint16_t stage_ms;

void display_start(void) {
    PORTB |= _BV(PORTB_DISPLAY_SELECT) | _BV(PORTB_DISPLAY_DATA);
    DDRB |= _BV(PORTB_DISPLAY_SELECT) | _BV(PORTB_DISPLAY_DATA) | _BV(PORTB_DISPLAY_RESET);
    _delay_loop_1(RESET_LOOPS);
    PORTB |= _BV(PORTB_DISPLAY_RESET);
    stage_ms = clock_ms();
}

// Leaves the display selected, for the command's data.
static void begin(uint8_t command) {
    display_resume();
    PORTB &= (uint8_t)~_BV(PORTB_DISPLAY_DATA);
    spi_send(command);
    spi_finish();
    PORTB |= _BV(PORTB_DISPLAY_DATA);
}

static void send_command(uint8_t command) {
    begin(command);
    display_pause();
}

static void send_setting(uint8_t command, uint8_t value) {
    begin(command);
    spi_send(value);
    display_pause();
}

// At 12 bits a pixel, only the first 16 of a channel's entries are used.
static void send_ramp(uint8_t entries) {
    for (uint8_t i = 0; i < entries; i++) {
        const uint8_t level = i % CHANNEL_LEVELS;
        spi_send((uint8_t)(level << 2 | level >> 2));
    }
}

// The table that widens colours to the panel's 6 bits is undefined after a reset.
static void configure(void) {
    send_setting(MEMORY_ACCESS_CONTROL, LANDSCAPE);
    send_setting(PIXEL_FORMAT, TWELVE_BITS);
    begin(COLOUR_SET);
    send_ramp(32);
    send_ramp(64);
    send_ramp(32);
    display_pause();
}

bool display_is_awake(void) {
    if (stage < AWAKE && clock_since(stage_ms) >= SETTLING_MS) {
        if (stage == RESETTING) {
            send_command(SLEEP_OUT);
        } else {
            configure();
        }
        stage++;
        stage_ms = clock_ms();
    }
    return stage >= AWAKE;
}

static void set_range(uint8_t command, uint8_t first, uint8_t count) {
    begin(command);
    spi_send(0);
    spi_send(first);
    spi_send(0);
    spi_send((uint8_t)(first + count - 1));
}

void display_open(uint8_t x, uint8_t y, uint8_t width, uint8_t height) {
    set_range(COLUMN_ADDRESS_SET, x, width);
    set_range(ROW_ADDRESS_SET, y, height);
    send_command(MEMORY_WRITE);
}

void display_fill(uint8_t x, uint8_t y, uint8_t width, uint8_t height, uint16_t colour) {
    display_open(x, y, width, height);
    display_resume();
    for (uint16_t pairs = width / 2U * height; pairs > 0; pairs--) {
        display_send_pair(colour, colour);
    }
    display_pause();
}

void display_show(void) {
    if (stage == AWAKE) {
        send_command(DISPLAY_ON);
        stage = SHOWING;
    }
    send_command(NOP); // the simulator, or a logic analyser, counts frames by these
}
