// Shows text on the display.
//
// A line of text is put together in RAM at one bit a pixel, and then sent to the display in one go.
#include "platform/arduino/master/drivers/drivers.h"
#include "platform/arduino/master/font.h"
#include "platform/arduino/master/master.h"

enum {
    TEXT_ROW_BYTES = (ARDUINO_TEXT_WIDTH + 7) / 8,
};

// A zeroed TextBitmap is blank. It is as wide as the space between the screen's margins.
typedef struct {
    uint8_t rows[ARDUINO_MAX_LINE_HEIGHT][TEXT_ROW_BYTES];
} TextBitmap;

// The lowest bit is the leftmost pixel. Pixels that fall outside the bitmap are dropped. One copy
// of this function takes less flash than inlining it.
static __attribute__((noinline)) void text_bitmap_set(TextBitmap *bitmap, int16_t x, int16_t y,
                                                      uint32_t bits) {
    if (y < 0 || y >= ARDUINO_MAX_LINE_HEIGHT) {
        return;
    }
    for (; bits != 0; bits >>= 1, x++) {
        if (bits & 1 && (uint16_t)x < ARDUINO_TEXT_WIDTH) {
            uint8_t *byte = &bitmap->rows[y][(uint8_t)x / 8];
            *byte = (uint8_t)(*byte | 1U << (uint8_t)x % 8);
        }
    }
}

static void text_bitmap_show(const TextBitmap *bitmap, uint8_t y, uint8_t height, uint16_t ink,
                             uint16_t paper) {
    display_open(ARDUINO_PAGE_MARGIN, y, ARDUINO_TEXT_WIDTH, height);
    display_resume();
    for (uint8_t row = 0; row < height; row++) {
        uint8_t bits = 0;
        for (uint8_t x = 0; x < ARDUINO_TEXT_WIDTH; x = (uint8_t)(x + 2)) {
            bits = x % 8 ? bits >> 2 : bitmap->rows[row][x / 8];
            display_send_pair(bits & 1 ? ink : paper, bits & 2 ? ink : paper);
        }
    }
    display_pause();
}

// ---- The firmware's notices ----

enum {
    BACKGROUND_COLOUR = 0x123,
    TEXT_COLOUR = 0xEEE,
    FAULT_COLOUR = 0xFB3,
    BAR_EMPTY_COLOUR = 0x356,
    BAR_COLOUR = 0x6D7,
};

enum {
    HEADING_Y = 42,
    ADVICE_Y = 62,
    LINE_PITCH = 12,
    BAR_X = 20,
    BAR_WIDTH = ARDUINO_WIDTH - 2 * BAR_X,
    BAR_HEIGHT = 8,
    MAX_NOTICE_BYTES = 68,
    MAX_SAVE_NOTICE_BYTES = 104,
};

// `shown` holds a Fault, or one of these.
enum {
    NOTHING = FAULT_NONE,
    PROGRESS = FAULT_NEW_CARD,
};

// A heading, and lines of advice.
static const __flash char TEXTS[FAULT_COUNT][MAX_NOTICE_BYTES] = {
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

static const __flash char SAVE_TEXTS[SAVE_NOTICE_NONE][MAX_SAVE_NOTICE_BYTES] = {
    [SAVE_NOTICE_OFFER] = "A SAVE WAS FOUND\nIT IS FROM ANOTHER GAME\nOR ANOTHER VERSION\n\n"
                          "A: USE IT\nSELECT: IGNORE IT",
    [SAVE_NOTICE_CELL_BLOCKED] = "YOUR PLACE IS BLOCKED\nTHE GAME HAS CHANGED, SO\n"
                                 "YOU HAVE BEEN MOVED\nWITHIN THE SAME MAP\n\nA: GO ON",
    [SAVE_NOTICE_MAP_GONE] = "YOUR MAP IS GONE\nTHE GAME HAS CHANGED, SO\n"
                             "YOU ARE BACK AT YOUR\nLAST TOWN OR THE START\n\nA: GO ON",
};

static uint8_t shown;
static uint8_t bar_width;

// Returns the end of the line.
static const __flash char *show_notice_line(const __flash char *text, uint8_t y, uint16_t ink) {
    const __flash char *end = text;
    while (*end && *end != '\n') {
        end++;
    }
    TextBitmap bitmap = {{{0}}};
    int16_t x = (ARDUINO_TEXT_WIDTH - (int16_t)(end - text) * FONT_GLYPH_ADVANCE) / 2;
    for (; text < end; text++, x += FONT_GLYPH_ADVANCE) {
        for (uint8_t row = 0; row < FONT_GLYPH_HEIGHT; row++) {
            text_bitmap_set(&bitmap, x, row, font_glyph_row(*text, row));
        }
    }
    text_bitmap_show(&bitmap, y, FONT_GLYPH_HEIGHT, ink, BACKGROUND_COLOUR);
    return end;
}

static void show_text(const __flash char *text, uint16_t heading_ink) {
    display_fill(0, 0, ARDUINO_WIDTH, ARDUINO_HEIGHT, BACKGROUND_COLOUR);
    const __flash char *end = show_notice_line(text, HEADING_Y, heading_ink);
    for (uint8_t y = ADVICE_Y; *end; y = (uint8_t)(y + LINE_PITCH)) {
        end = show_notice_line(end + 1, y, TEXT_COLOUR);
    }
}

void notice_progress(uint16_t done, uint16_t total) {
    if (!display_is_awake()) {
        return;
    }
    if (shown != PROGRESS) {
        shown = PROGRESS;
        show_text(TEXTS[PROGRESS], TEXT_COLOUR);
        display_fill(BAR_X, ADVICE_Y, BAR_WIDTH, BAR_HEIGHT, BAR_EMPTY_COLOUR);
        display_show();
        bar_width = 0;
    }
    for (; (uint32_t)bar_width * total < (uint32_t)done * BAR_WIDTH;
         bar_width = (uint8_t)(bar_width + 2)) {
        display_fill((uint8_t)(BAR_X + bar_width), ADVICE_Y, 2, BAR_HEIGHT, BAR_COLOUR);
    }
}

static void wake_display(void) {
    while (!display_is_awake()) {
        clock_sleep();
    }
}

void notice_fault(Fault fault) {
    wake_display();
    if (fault != shown && fault != FAULT_NEW_CARD) {
        shown = (uint8_t)fault;
        show_text(TEXTS[fault], FAULT_COLOUR);
        display_show();
    }
}

void notice_save(SaveNotice notice) {
    show_text(SAVE_TEXTS[notice], FAULT_COLOUR);
    display_show();
}

void notice_dismiss(void) {
    wake_display();
    shown = NOTHING;
}

// ---- The game's pages ----

static void take(ArduinoAddress *at, void *out, uint8_t size) {
    sram_read(*at, out, size);
    *at += size;
}

static void show_page_line(const ArduinoContents *contents, ArduinoAddress *at) {
    TextBitmap bitmap = {{{0}}};
    ArduinoLine line;
    take(at, &line, sizeof line);
    int16_t pen = line.x;
    for (uint8_t i = 0; i < line.letter_count; i++) {
        uint16_t number;
        ArduinoGlyph glyph;
        take(at, &number, sizeof number);
        sram_read(contents->glyphs + (ArduinoAddress)number * sizeof glyph, &glyph, sizeof glyph);
        for (uint8_t y = 0; y < glyph.height; y++) {
            uint32_t bits;
            take(&glyph.rows, &bits, sizeof bits);
            text_bitmap_set(&bitmap, pen + glyph.left, line.baseline + glyph.top + y, bits);
        }
        pen += glyph.advance;
    }
    text_bitmap_show(&bitmap, line.y, line.height, contents->ink, contents->paper);
}

static void show_box(const ArduinoContents *contents, uint8_t top) {
    display_fill(0, top, ARDUINO_WIDTH, (uint8_t)(ARDUINO_HEIGHT - top), contents->ink);
    display_fill(ARDUINO_PAGE_BORDER, (uint8_t)(top + ARDUINO_PAGE_BORDER),
                 ARDUINO_WIDTH - 2 * ARDUINO_PAGE_BORDER,
                 (uint8_t)(ARDUINO_HEIGHT - top - 2 * ARDUINO_PAGE_BORDER), contents->paper);
}

static void show_arrow(const ArduinoContents *contents) {
    for (uint8_t row = 0; row < ARDUINO_ARROW_ROWS; row++) {
        display_fill((uint8_t)(ARDUINO_ARROW_X + row), (uint8_t)(ARDUINO_ARROW_Y + row),
                     (uint8_t)(2 * (ARDUINO_ARROW_ROWS - row)), 1, contents->ink);
    }
}

ArduinoAddress page_show(const ArduinoContents *contents, ArduinoAddress at) {
    ArduinoPage page;
    take(&at, &page, sizeof page);
    show_box(contents, page.top);
    for (uint8_t i = 0; i < page.line_count; i++) {
        show_page_line(contents, &at);
    }
    if (!page.is_last) {
        show_arrow(contents);
    }
    display_show();
    return page.is_last ? 0 : at;
}
