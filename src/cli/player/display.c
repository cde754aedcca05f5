// The game draws itself, in palette indexes, on a screen of the size that it is shown at; only the
// console's view is enlarged here.
#include "src/cli/player/display.h"

#include <string.h>

#include "format/art.h"

enum {
    CONSOLE_WIDTH = 240,
    CONSOLE_HEIGHT = 160,
    LARGEST_SIDE = 16384,
    SURROUND = 0x10, // each channel
};

static void *resized(Buffer *buffer, size_t size) {
    if (buffer->size != size) {
        buffer_free(buffer);
        buffer_reserve(buffer, size, 1);
    }
    return buffer->bytes;
}

static int32_t smaller(int32_t a, int32_t b) {
    return a < b ? a : b;
}

void display_clear(Display *display, Picture size) {
    size.width = smaller(size.width, LARGEST_SIDE);
    size.height = smaller(size.height, LARGEST_SIDE);
    const size_t bytes = (size_t)size.width * (size_t)size.height * sizeof(uint32_t);
    size.pixels = memset(resized(&display->pixels, bytes), SURROUND, bytes);
    display->picture = size;
}

void display_fit(Display *display, Play *play, int32_t room) {
    const int32_t width = display->picture.width;
    const int32_t height = room > CONSOLE_HEIGHT ? room : CONSOLE_HEIGHT;
    if (display->shows_console) {
        play_resize(play, CONSOLE_WIDTH, CONSOLE_HEIGHT);
    } else {
        play_resize(play, (uint16_t)(width & ~1), (uint16_t)height);
    }
    display->zoom = smaller(width / play->screen_width, height / play->screen_height);
    display->left = (width - play->screen_width * display->zoom) / 2;
    display->top = (height - play->screen_height * display->zoom) / 2;
}

// Five bits a channel, spread over the whole range as the console's screen does.
static uint32_t console_colour(uint32_t colour) {
    return (colour & 0xF8F8F8) | (colour >> 5 & 0x070707);
}

static void convert_row(const uint8_t *indexes, const uint32_t *palette, int32_t count,
                        int32_t zoom, uint32_t *out) {
    for (int32_t x = 0; x < count; x++) {
        for (int32_t copy = 0; copy < zoom; copy++) {
            *out++ = palette[indexes[x]];
        }
    }
}

// Most rows are the same as the one above, and are copied.
static void enlarge(const Display *display, Canvas canvas, const uint32_t *palette) {
    const int32_t stride = display->picture.width;
    const int32_t zoom = display->zoom;
    uint32_t *out = display->picture.pixels + display->top * stride + display->left;
    for (int32_t y = 0; y < canvas.height * zoom; y++, out += stride) {
        const uint8_t *row = (const uint8_t *)canvas.pixel_pairs + y / zoom * canvas.width;
        if (y % zoom > 0 || (y > 0 && memcmp(row, row - canvas.width, canvas.width) == 0)) {
            memcpy(out, out - stride, (size_t)(canvas.width * zoom) * sizeof *out);
        } else {
            convert_row(row, palette, canvas.width, zoom, out);
        }
    }
}

void display_draw(Display *display, Play *play) {
    const size_t size = (size_t)play->screen_width * play->screen_height;
    const Canvas canvas = {resized(&display->indexes, size), play->screen_width,
                           play->screen_height};
    screen_redraw(&display->drawn, &play->screen, &play->game, canvas);
    const Pack *pack = play->game.pack;
    const PackList colours = pack_art(pack)->palette;
    uint32_t palette[PACK_MAX_COLOURS] = {0};
    for (uint32_t i = 0; i < colours.count; i++) {
        const uint32_t colour = ((const uint32_t *)pack_at(pack, colours.at))[i];
        palette[i] = display->shows_console ? console_colour(colour) : colour;
    }
    enlarge(display, canvas, palette);
}

void display_free(Display *display) {
    buffer_free(&display->pixels);
    buffer_free(&display->indexes);
}
