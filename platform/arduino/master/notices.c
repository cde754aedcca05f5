#include "platform/arduino/master/notices.h"

#include "platform/arduino/master/band.h"
#include "platform/arduino/master/capitals.h"
#include "platform/arduino/master/chips/clock.h"
#include "platform/arduino/master/chips/display.h"

enum {
    PAPER = 0x123,
    INK = 0xEEE,
    ALARM = 0xFB3,
    TRACK = 0x356,
    BAR = 0x6D7,
};

enum {
    HEADING_Y = 42,
    ADVICE_Y = 62,
    LINE_PITCH = 12,
    BAR_X = 20,
    BAR_WIDTH = ARDUINO_WIDTH - 2 * BAR_X,
    BAR_HEIGHT = 8,
    LONGEST_TEXT = 68,
};

// `shown` holds a Fault, or one of these.
enum {
    NOTHING = FAULT_NONE,
    PROGRESS = FAULT_NEW_CARD,
};

// A heading, and lines of advice.
static const __flash char TEXTS[FAULT_COUNT][LONGEST_TEXT] = {
    [PROGRESS] = "LOADING",
    [FAULT_NO_SRAM] = "NO MEMORY\nCHECK THE WIRES TO\nTHE SRAM CHIP",
    [FAULT_NO_SLAVE] = "NO SLAVE\nCHECK THE WIRES TO\nTHE SECOND ARDUINO",
    [FAULT_BAD_LINK] = "NOISY LINK\nCHECK SDA, SCL AND\nTHEIR RESISTORS",
    [FAULT_NO_CARD] = "NO CARD\nPUT IN THE SD CARD",
    [FAULT_BAD_FORMAT] = "UNREADABLE CARD\nFORMAT IT AS\nFAT16 OR FAT32",
    [FAULT_BAD_TABLES] = "THE CARD IS DAMAGED\nFORMAT IT AND COPY\nTHE GAME TO IT AGAIN",
    [FAULT_NO_WORLD] = "NO WORLD.DAT\nCOPY THE GAME\nTO THE CARD",
    [FAULT_NO_SONGS] = "NO SONGS.DAT\nCOPY THE GAME\nTO THE CARD",
    [FAULT_BAD_SONGS] = "SONGS.DAT IS DAMAGED\nCOPY THE GAME\nTO THE CARD AGAIN",
    [FAULT_BAD_WORLD] = "WORLD.DAT IS DAMAGED\nCOPY THE GAME\nTO THE CARD AGAIN",
    [FAULT_OTHER_VERSION] = "ANOTHER VERSION\nUPLOAD THE FIRMWARE\nTHAT CAME WITH THE GAME",
};

static uint8_t shown;
static uint8_t bar_width;

// Returns the end of the line.
static const __flash char *show_line(const __flash char *text, uint8_t y, uint16_t ink) {
    const __flash char *end = text;
    while (*end && *end != '\n') {
        end++;
    }
    Band band = {{{0}}};
    int16_t x = (ARDUINO_TEXT_WIDTH - (int16_t)(end - text) * CAPITAL_PITCH) / 2;
    for (; text < end; text++, x += CAPITAL_PITCH) {
        for (uint8_t row = 0; row < CAPITAL_HEIGHT; row++) {
            band_mark(&band, x, row, capital_row(*text, row));
        }
    }
    band_show(&band, y, CAPITAL_HEIGHT, ink, PAPER);
    return end;
}

static void show_text(uint8_t notice) {
    shown = notice;
    display_fill(0, 0, ARDUINO_WIDTH, ARDUINO_HEIGHT, PAPER);
    const __flash char *end = show_line(TEXTS[notice], HEADING_Y, notice == PROGRESS ? INK : ALARM);
    for (uint8_t y = ADVICE_Y; *end; y = (uint8_t)(y + LINE_PITCH)) {
        end = show_line(end + 1, y, INK);
    }
}

void notice_progress(uint16_t done, uint16_t total) {
    if (!display_is_awake()) {
        return;
    }
    if (shown != PROGRESS) {
        show_text(PROGRESS);
        display_fill(BAR_X, ADVICE_Y, BAR_WIDTH, BAR_HEIGHT, TRACK);
        display_show();
        bar_width = 0;
    }
    for (; (uint32_t)bar_width * total < (uint32_t)done * BAR_WIDTH;
         bar_width = (uint8_t)(bar_width + 2)) {
        display_fill((uint8_t)(BAR_X + bar_width), ADVICE_Y, 2, BAR_HEIGHT, BAR);
    }
}

static void wake_display(void) {
    while (!display_is_awake()) {
        clock_doze();
    }
}

void notice_fault(Fault fault) {
    wake_display();
    if (fault != shown && fault != FAULT_NEW_CARD) {
        show_text((uint8_t)fault);
        display_show();
    }
}

void notice_dismiss(void) {
    wake_display();
    shown = NOTHING;
}
