// A pixel starts as the highest opaque piece that covers it, and the pieces above are blended on in
// turn. The sums are rounded where Tiled's are, so the colours equal those of its pictures. The
// hardware cannot blend, so what is still translucent at the end is made opaque.
#include "src/assets/tiles/cut.h"

enum {
    OPAQUE = 0xFF,
    WIDEN = 0x101, // from 8 bits to 16
    WIDE_OPAQUE = OPAQUE * WIDEN,
};

#define WHITE 0xFFFFFFU

struct Brush {
    Piece piece;
    const Image *image;
    Box source;
    uint32_t tint;
    uint32_t opacity; // up to OPAQUE
};

static Brush brush_for(const Cut *cut, const Piece *piece, uint32_t ms) {
    const Map *map = cut->room->map;
    if (!piece->cell) {
        const Image *image = cut->room->backdrop;
        const Box whole = {0, 0, (int32_t)image->width, (int32_t)image->height};
        return (Brush){*piece, image, whole, ~0U, OPAQUE};
    }
    const MapTile *tile = tile_of(cut, piece);
    const MapLayer *layer = &map->layers.items[piece->layer];
    tile = tile->frame_count ? &map->tiles.items[frame_at(tile, ms).tile] : tile;
    return (Brush){*piece, tile->image, tile->source, layer->tint,
                   layer->opacity * OPAQUE / MAP_FULL_OPACITY};
}

static void add_brushes(Cut *cut, uint32_t stack, uint32_t ms) {
    for (; stack && cut->work <= MOST_WORK; stack = top_piece(cut, stack)->below) {
        const Piece *piece = top_piece(cut, stack);
        const Brush brush = brush_for(cut, piece, ms);
        if (brush.image && brush.opacity) {
            LIST_PUSH(cut->arena, &cut->brushes, brush);
        }
        cut->work += 4 * (cut->slot_width * cut->slot_height + tile_of(cut, piece)->frame_count);
    }
}

// For bytes, giving a byte.
static uint32_t narrow_product(uint32_t a, uint32_t b) {
    return (a * b + (a * b >> 8) + 0x80) >> 8;
}

// For a byte and 16 bits, giving 16 bits.
static uint32_t wide_product(uint32_t byte, uint32_t wide) {
    const uint32_t product = byte * WIDEN * wide;
    return (product + (product >> 16) + 0x8000) >> 16;
}

static uint32_t blend(uint32_t upper, uint32_t opacity, uint32_t lower) {
    const uint32_t alpha = upper >> 24;
    const uint32_t through = WIDE_OPAQUE - wide_product(alpha, opacity * WIDEN);
    uint32_t colour = 0;
    for (uint32_t shift = 0; shift < 24; shift += 8) {
        const uint32_t own = narrow_product(upper >> shift & 0xFF, alpha);
        const uint32_t sum =
            wide_product(own, opacity * WIDEN) + wide_product(lower >> shift & 0xFF, through);
        colour |= (sum + WIDEN / 2) / WIDEN << shift;
    }
    return colour;
}

// As in Tiled, a translucent pixel is tinted as it would look on white.
static uint32_t tinted(uint32_t colour, uint32_t tint) {
    return colour_multiply((colour & ~WHITE) | blend(colour, OPAQUE, WHITE), tint);
}

// Of `length` pixels stretched over `shown`, the one that is at a position.
static uint32_t stretch(int32_t position, int32_t shown, int32_t length) {
    return (uint32_t)(shown == length ? position
                                      : (2 * (int64_t)position + 1) * length / shown / 2);
}

// The tinted colour at a pixel of the slot; 0 outside the piece.
static uint32_t sample(const Brush *brush, int32_t x, int32_t y) {
    const Box box = brush->piece.box;
    const Box source = brush->source;
    const uint32_t cell = brush->piece.cell;
    if (x < box.x || y < box.y || x >= box.x + box.width || y >= box.y + box.height) {
        return 0;
    }
    const bool swaps = cell & CELL_FLIP_DIAGONAL;
    x = cell & CELL_FLIP_X ? box.x + box.width - 1 - x : x - box.x;
    y = cell & CELL_FLIP_Y ? box.y + box.height - 1 - y : y - box.y;
    const uint32_t u = stretch(swaps ? y : x, swaps ? box.height : box.width, source.width);
    const uint32_t v = stretch(swaps ? x : y, swaps ? box.width : box.height, source.height);
    const uint32_t colour = image_row(brush->image, (uint32_t)source.y + v)[(uint32_t)source.x + u];
    return brush->tint == ~0U ? colour : tinted(colour, brush->tint);
}

// A pixel of the first `own_count` brushes, with the others showing through it.
static uint16_t paint_pixel(const Cut *cut, uint32_t own_count, int32_t x, int32_t y,
                            bool *is_translucent) {
    const Brush *brushes = cut->brushes.items;
    uint32_t colour = cut->room->background;
    uint32_t depth = 0;
    bool is_glazed = false;
    for (; depth < (is_glazed ? cut->brushes.count : own_count); depth++) {
        const uint32_t found = sample(&brushes[depth], x, y);
        if (found >> 24 == OPAQUE && brushes[depth].opacity == OPAQUE) {
            colour = found;
            break;
        }
        is_glazed |= found >> 24 != 0;
    }
    if (!is_glazed && depth == own_count) {
        return 0;
    }
    *is_translucent |= depth >= own_count;
    while (is_glazed && depth--) {
        colour = blend(sample(&brushes[depth], x, y), brushes[depth].opacity, colour);
    }
    return PIXEL_OPAQUE | colour_to_hardware(colour);
}

bool paint_slot(Cut *cut, const uint32_t *stacks, uint32_t count, uint32_t ms, uint16_t *pixels) {
    cut->brushes.count = 0;
    add_brushes(cut, stacks[count - 1], ms);
    const uint32_t own_count = cut->brushes.count;
    for (uint32_t i = count - 1; i--;) {
        add_brushes(cut, stacks[i], ms);
    }
    bool is_translucent = false;
    for (int32_t y = 0; y < (int32_t)cut->slot_height; y++) {
        for (int32_t x = 0; x < (int32_t)cut->slot_width; x++) {
            *pixels++ = paint_pixel(cut, own_count, x, y, &is_translucent);
        }
    }
    return is_translucent;
}
