// The text is painted on a canvas. Each segment that has changed is then packed into 4-bit
// characters, in whichever of its two buffers is off screen.
//
// Sprites are hidden outside the board's window, since a floating sprite may reach there. So each
// segment is listed twice: once to be drawn, and once to open a window in the shape of its letters.
#include "platform/gba/status_strip.h"

#include <string.h>

#include "format/gba.h"
#include "platform/gba/burst.h"
#include "platform/gba/stretch.h"
#include "platform/gba/vram.h"

enum {
    PIECE_WIDTH = STATUS_PIECE,
    PIECE_COLUMNS = PIECE_WIDTH / CHARACTER_SIDE,
    PIECE_COUNT = (LCD_WIDTH + PIECE_WIDTH - 1) / PIECE_WIDTH,
    PIECE_BYTES = PIECE_WIDTH * STATUS_HEIGHT / 2,
    LINE_WORDS = LCD_WIDTH / 4,
    SIZE_32_BY_16 = 2, // with SPRITE_Y_WIDE
};

_Static_assert(STATUS_HEIGHT == 2 * CHARACTER_SIDE, "a piece is two characters high");
_Static_assert(LCD_WIDTH *STATUS_HEIGHT == GBA_STATUS_CANVAS_BYTES, "the canvas is the strip");
_Static_assert(VRAM_STATUS_CHARACTERS + 2 * PIECE_COUNT * PIECE_BYTES <= VRAM_END,
               "the strip fits its part of VRAM");

static uint32_t piece_place(const StatusStrip *strip, uint32_t piece) {
    const uint32_t buffer = strip->buffers >> piece & 1;
    return VRAM_STATUS_CHARACTERS + (buffer * PIECE_COUNT + piece) * PIECE_BYTES;
}

// Packs four 8-bit pixels into four 4-bit ones.
static uint32_t halve(uint32_t pixels) {
    pixels |= pixels >> 4;
    return (pixels & 0xFF) | (pixels >> 8 & 0xFF00);
}

static void pack_character(const uint32_t *canvas, uint32_t *out) {
    for (uint32_t y = 0; y < CHARACTER_SIDE; y++, canvas += LINE_WORDS) {
        const uint32_t left = canvas[0];
        const uint32_t right = canvas[1];
        out[y] = left | right ? halve(left) | halve(right) << 16 : 0;
    }
}

// A segment is built on the stack and then copied, since VRAM may be writable only in horizontal
// blanks.
static void send_piece(const StatusStrip *strip, uint32_t piece) {
    const uint32_t *canvas = (const uint32_t *)strip->canvas + piece * (PIECE_WIDTH / 4);
    const uint32_t *end = (const uint32_t *)strip->canvas + LINE_WORDS;
    uint32_t characters[2][PIECE_COLUMNS][CHARACTER_SIDE];
    for (uint32_t column = 0; column < PIECE_COLUMNS && canvas < end; column++, canvas += 2) {
        pack_character(canvas, characters[0][column]);
        pack_character(canvas + CHARACTER_SIDE * LINE_WORDS, characters[1][column]);
    }
    burst_copy(vram_at(piece_place(strip, piece)), characters, sizeof characters);
}

static void paint(StatusStrip *strip, const Pack *pack, const StatusLine *line) {
    const Canvas canvas = {strip->canvas, LCD_WIDTH, STATUS_HEIGHT};
    const uint32_t changed = status_update(pack, &strip->line, line, canvas);
    *strip = (StatusStrip){strip->canvas, true, strip->buffers ^ changed, *line};
    for (uint32_t piece = 0; piece < PIECE_COUNT; piece++) {
        if (changed >> piece & 1) {
            send_piece(strip, piece);
        }
    }
}

void status_strip_add(StatusStrip *strip, const Pack *pack, const StatusLine *line,
                      SpriteList *list) {
    if (!strip->is_painted || memcmp(&strip->line, line, sizeof *line) != 0) {
        paint(strip, pack, line);
    }
    for (uint32_t piece = 0; piece < PIECE_COUNT; piece++) {
        HardwareSprite sprite = {
            (LCD_HEIGHT - STATUS_HEIGHT) | SPRITE_Y_WIDE,
            (uint16_t)(piece * PIECE_WIDTH | SIZE_32_BY_16 << SPRITE_X_SIZE_SHIFT),
            (uint16_t)vram_sprite_character(piece_place(strip, piece))};
        list->items[list->count++] = sprite;
        sprite.y |= SPRITE_Y_OPENS_WINDOW;
        list->items[list->count++] = sprite;
    }
}
