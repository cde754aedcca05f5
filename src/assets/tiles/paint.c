// A stack is painted from its top down, each piece going under what is there, in premultiplied
// colour. The hardware cannot blend, so what is still translucent at the end is made opaque.
#include <string.h>

#include "src/assets/tiles/cut.h"

enum {
    LONGEST_PERIOD_MS = 3600 * 1000,
    MOST_CLOCKS = 16,
};

static const MapTile *tile_of(const Cut *cut, const Piece *piece) {
    return &cut->room->map->tiles.items[piece->cell & CELL_TILE];
}

static uint32_t period_of(const MapTile *tile) {
    uint32_t period = 0;
    for (uint32_t i = 0; i < tile->frame_count; i++) {
        period += tile->frames[i].ms;
    }
    return period;
}

// The frame that shows at a time, and how much longer it will.
static MapFrame frame_at(const MapTile *tile, uint32_t ms) {
    const uint32_t period = period_of(tile);
    const MapFrame *frame = tile->frames;
    for (ms = period ? ms % period : 0; ms >= frame->ms; frame++) {
        ms -= frame->ms;
    }
    return (MapFrame){frame->tile, frame->ms - ms};
}

// The animated tiles of a slot.
typedef struct {
    const MapTile *tiles[MOST_CLOCKS];
    uint32_t count;
    uint64_t common_period;
    uint32_t longest_period;
} Clocks;

static uint64_t common_divisor(uint64_t a, uint64_t b) {
    return b ? common_divisor(b, a % b) : a;
}

static void add_clock(Clocks *clocks, const MapTile *tile) {
    bool is_wanted = tile->frame_count > 1 && clocks->count < MOST_CLOCKS;
    for (uint32_t i = 0; i < clocks->count; i++) {
        is_wanted &= clocks->tiles[i] != tile;
    }
    const uint32_t period = is_wanted ? period_of(tile) : 0;
    if (!period) {
        return;
    }
    clocks->tiles[clocks->count++] = tile;
    clocks->longest_period = period > clocks->longest_period ? period : clocks->longest_period;
    if (clocks->common_period <= LONGEST_PERIOD_MS) {
        clocks->common_period *= period / common_divisor(clocks->common_period, period);
    }
}

// False if the period needs too many frames.
static bool list_frames(const Clocks *clocks, uint32_t period, Timeline *timeline) {
    uint32_t ms = 0;
    for (timeline->frame_count = 0; ms < period && timeline->frame_count < MOST_FRAMES;) {
        uint32_t step = period - ms;
        for (uint32_t i = 0; i < clocks->count; i++) {
            const uint32_t left = frame_at(clocks->tiles[i], ms).ms;
            step = left < step ? left : step;
        }
        ms += step;
        timeline->ends_ms[timeline->frame_count++] = ms;
    }
    return ms == period;
}

void find_timeline(Cut *cut, const uint32_t *stacks, uint32_t count, Timeline *timeline) {
    Clocks clocks = {.common_period = 1, .longest_period = 1};
    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t stack = stacks[i]; stack; stack = top_piece(cut, stack)->below) {
            add_clock(&clocks, tile_of(cut, top_piece(cut, stack)));
        }
    }
    if (clocks.common_period > LONGEST_PERIOD_MS ||
        !list_frames(&clocks, (uint32_t)clocks.common_period, timeline)) {
        cut->has_uneven_loop = true;
        list_frames(&clocks, clocks.longest_period, timeline);
    }
}

// Every channel times `factor` / 255, rounded.
static uint32_t fade(uint32_t colour, uint32_t factor) {
    const uint32_t even = (colour & 0xFF00FF) * factor + 0x800080;
    const uint32_t odd = (colour >> 8 & 0xFF00FF) * factor + 0x800080;
    return ((even + (even >> 8 & 0xFF00FF)) >> 8 & 0xFF00FF) |
           ((odd + (odd >> 8 & 0xFF00FF)) & 0xFF00FF00);
}

static uint32_t put_under(uint32_t upper, uint32_t lower) {
    return upper + fade(lower, 0xFF - (upper >> 24));
}

typedef struct {
    const Image *image;
    Box source;
    uint32_t tint;
    uint32_t opacity; // up to 255
} Brush;

static Brush brush_for(const Cut *cut, const Piece *piece, uint32_t ms) {
    const Map *map = cut->room->map;
    if (!piece->cell) {
        const Image *image = cut->room->backdrop;
        return (Brush){image, {0, 0, (int32_t)image->width, (int32_t)image->height}, ~0U, 0xFF};
    }
    const MapTile *tile = tile_of(cut, piece);
    const MapLayer *layer = &map->layers.items[piece->layer];
    tile = tile->frame_count ? &map->tiles.items[frame_at(tile, ms).tile] : tile;
    return (Brush){tile->image, tile->source, layer->tint,
                   layer->opacity * 0xFF / MAP_FULL_OPACITY};
}

// Of `length` pixels stretched over `shown`, the one that is at a position.
static uint32_t stretch(int32_t position, int32_t shown, int32_t length) {
    return (uint32_t)(shown == length ? position
                                      : (2 * (int64_t)position + 1) * length / shown / 2);
}

// (x, y) is in the piece's box.
static uint32_t sample(const Brush *brush, const Piece *piece, int32_t x, int32_t y) {
    const Box box = piece->box;
    const Box source = brush->source;
    const bool swaps = piece->cell & CELL_FLIP_DIAGONAL;
    x = piece->cell & CELL_FLIP_X ? box.width - 1 - x : x;
    y = piece->cell & CELL_FLIP_Y ? box.height - 1 - y : y;
    const uint32_t u = stretch(swaps ? y : x, swaps ? box.height : box.width, source.width);
    const uint32_t v = stretch(swaps ? x : y, swaps ? box.width : box.height, source.height);
    uint32_t colour = image_row(brush->image, (uint32_t)source.y + v)[(uint32_t)source.x + u];
    colour = brush->tint == ~0U ? colour : colour_multiply(colour, brush->tint);
    return fade(fade(colour | 0xFF000000, colour >> 24), brush->opacity);
}

static void paint_piece(const Cut *cut, const Piece *piece, uint32_t ms, uint32_t *canvas) {
    const Brush brush = brush_for(cut, piece, ms);
    const Box box = piece->box;
    const int32_t width = (int32_t)cut->slot_width;
    const int32_t height = (int32_t)cut->slot_height;
    for (int32_t y = box.y > 0 ? box.y : 0; brush.image && y < height && y < box.y + box.height;
         y++) {
        for (int32_t x = box.x > 0 ? box.x : 0; x < width && x < box.x + box.width; x++) {
            uint32_t *pixel = &canvas[y * width + x];
            if (*pixel >> 24 != 0xFF) {
                *pixel = put_under(*pixel, sample(&brush, piece, x - box.x, y - box.y));
            }
        }
    }
}

static void paint_stack(Cut *cut, uint32_t stack, uint32_t ms, uint32_t *canvas) {
    for (; stack && cut->work <= MOST_WORK; stack = top_piece(cut, stack)->below) {
        paint_piece(cut, top_piece(cut, stack), ms, canvas);
        cut->work += 4 * (cut->slot_width * cut->slot_height +
                          tile_of(cut, top_piece(cut, stack))->frame_count);
    }
}

bool paint_slot(Cut *cut, const uint32_t *stacks, uint32_t count, uint32_t ms, uint16_t *pixels) {
    const uint32_t size = cut->slot_width * cut->slot_height;
    uint32_t canvas[MOST_METATILE_PIXELS];
    memset(canvas, 0, size * sizeof *canvas);
    paint_stack(cut, stacks[count - 1], ms, canvas);
    bool is_translucent = false;
    for (uint32_t i = 0; i < size; i++) {
        pixels[i] = canvas[i] >> 24 ? PIXEL_OPAQUE : 0;
        is_translucent |= pixels[i] && canvas[i] >> 24 != 0xFF;
    }
    for (uint32_t i = count - 1; i--;) {
        paint_stack(cut, stacks[i], ms, canvas);
    }
    for (uint32_t i = 0; i < size; i++) {
        if (pixels[i]) {
            pixels[i] |= colour_to_hardware(put_under(canvas[i], cut->room->background));
        }
    }
    return is_translucent;
}
