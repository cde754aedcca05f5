// Paints a slot. A pixel starts as the highest opaque tile that covers it, and the tiles above that
// are blended on in turn. The arithmetic rounds where Tiled's does, so the colours equal those of
// the pictures that it exports. The hardware cannot blend, so whatever is still translucent at the
// end is made opaque.
#include "src/assets/tiles/tilemap.h"

// ---- Timelines ----
//
// Animated tiles that overlap each run at their own pace. Their timeline has a frame for each
// moment at which one of them changes, and ends when they all start again together.

enum {
    MAX_PERIOD_MS = 3600 * 1000,
    MAX_SLOT_ANIMATIONS = 16,
};

static uint32_t period_of(const MapTile *tile) {
    uint32_t period = 0;
    for (uint32_t i = 0; i < tile->frame_count; i++) {
        period += tile->frames[i].ms;
    }
    return period;
}

// The frame that an animated tile shows at a time, with how much longer it will show it.
static MapFrame tile_frame_at(const MapTile *tile, uint32_t ms) {
    const uint32_t period = period_of(tile);
    const MapFrame *frame = tile->frames;
    for (ms = period ? ms % period : 0; ms >= frame->ms; frame++) {
        ms -= frame->ms;
    }
    return (MapFrame){frame->tile, frame->ms - ms};
}

// The animated tiles of a slot.
typedef struct {
    const MapTile *tiles[MAX_SLOT_ANIMATIONS];
    uint32_t count;
    uint64_t common_period;
    uint32_t longest_period;
} SlotAnimations;

static uint64_t common_divisor(uint64_t a, uint64_t b) {
    return b ? common_divisor(b, a % b) : a;
}

static void add_animation(SlotAnimations *animations, const MapTile *tile) {
    bool is_wanted = tile->frame_count > 1 && animations->count < MAX_SLOT_ANIMATIONS;
    for (uint32_t i = 0; i < animations->count; i++) {
        is_wanted &= animations->tiles[i] != tile;
    }
    const uint32_t period = is_wanted ? period_of(tile) : 0;
    if (!period) {
        return;
    }
    animations->tiles[animations->count++] = tile;
    animations->longest_period = max_u32(animations->longest_period, period);
    if (animations->common_period <= MAX_PERIOD_MS) {
        animations->common_period *= period / common_divisor(animations->common_period, period);
    }
}

// Returns false if the period needs too many frames.
static bool list_frames(const SlotAnimations *animations, uint32_t period, Timeline *timeline) {
    uint32_t ms = 0;
    for (timeline->frame_count = 0; ms < period && timeline->frame_count < MAX_TIMELINE_FRAMES;) {
        uint32_t step = period - ms;
        for (uint32_t i = 0; i < animations->count; i++) {
            step = min_u32(step, tile_frame_at(animations->tiles[i], ms).ms);
        }
        ms += step;
        timeline->ends_ms[timeline->frame_count++] = ms;
    }
    return ms == period;
}

void find_timeline(Tilemap *tilemap, const uint32_t *stacks, uint32_t count, Timeline *timeline) {
    SlotAnimations animations = {.common_period = 1, .longest_period = 1};
    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t stack = stacks[i]; stack; stack = stack_top(tilemap, stack)->below) {
            add_animation(&animations, tile_of(tilemap, stack_top(tilemap, stack)));
        }
    }
    if (animations.common_period > MAX_PERIOD_MS ||
        !list_frames(&animations, (uint32_t)animations.common_period, timeline)) {
        tilemap->has_uneven_loop = true;
        list_frames(&animations, animations.longest_period, timeline);
    }
}

// ---- Pixels ----

enum {
    OPAQUE = 0xFF,
    WIDEN = 0x101, // from 8 bits to 16
    WIDE_OPAQUE = OPAQUE * WIDEN,
};

#define WHITE 0xFFFFFFU

struct ResolvedTile {
    StackedTile stacked;
    const Image *image;
    Box source;
    uint32_t tint;
    uint32_t opacity; // up to OPAQUE
};

static ResolvedTile resolve_tile(const Tilemap *tilemap, const StackedTile *stacked, uint32_t ms) {
    const Map *map = tilemap->room->map;
    if (!stacked->cell) {
        const Image *image = tilemap->room->backdrop;
        const Box whole = {0, 0, (int32_t)image->width, (int32_t)image->height};
        return (ResolvedTile){*stacked, image, whole, ~0U, OPAQUE};
    }
    const MapTile *tile = tile_of(tilemap, stacked);
    const MapLayer *layer = &map->layers.items[stacked->layer];
    tile = tile->frame_count ? &map->tiles.items[tile_frame_at(tile, ms).tile] : tile;
    return (ResolvedTile){*stacked, tile->image, tile->source, layer->tint,
                          layer->opacity * OPAQUE / MAP_FULL_OPACITY};
}

static void resolve_stack(Tilemap *tilemap, uint32_t stack, uint32_t ms) {
    for (; stack && tilemap->work <= MAX_WORK; stack = stack_top(tilemap, stack)->below) {
        const StackedTile *stacked = stack_top(tilemap, stack);
        const ResolvedTile resolved = resolve_tile(tilemap, stacked, ms);
        if (resolved.image && resolved.opacity) {
            LIST_PUSH(tilemap->arena, &tilemap->resolved_tiles, resolved);
        }
        tilemap->work += 4 * (tilemap->slot_width * tilemap->slot_height +
                              tile_of(tilemap, stacked)->frame_count);
    }
}

// Multiplies two 8-bit fractions, giving 8 bits.
static uint32_t narrow_product(uint32_t a, uint32_t b) {
    return (a * b + (a * b >> 8) + 0x80) >> 8;
}

// Multiplies an 8-bit fraction by a 16-bit one, giving 16 bits.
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

// When `length` pixels are stretched to `shown`, returns the source pixel for a position.
static uint32_t stretch(int32_t position, int32_t shown, int32_t length) {
    return (uint32_t)(shown == length ? position
                                      : (2 * (int64_t)position + 1) * length / shown / 2);
}

// The tile's tinted colour at a pixel of the slot, or 0 outside the tile.
static uint32_t sample(const ResolvedTile *resolved, int32_t x, int32_t y) {
    const Box box = resolved->stacked.box;
    const Box source = resolved->source;
    const uint32_t cell = resolved->stacked.cell;
    if (x < box.x || y < box.y || x >= box.x + box.width || y >= box.y + box.height) {
        return 0;
    }
    const bool swaps = cell & CELL_FLIP_DIAGONAL;
    x = cell & CELL_FLIP_X ? box.x + box.width - 1 - x : x - box.x;
    y = cell & CELL_FLIP_Y ? box.y + box.height - 1 - y : y - box.y;
    const uint32_t u = stretch(swaps ? y : x, swaps ? box.height : box.width, source.width);
    const uint32_t v = stretch(swaps ? x : y, swaps ? box.width : box.height, source.height);
    const uint32_t colour =
        image_row(resolved->image, (uint32_t)source.y + v)[(uint32_t)source.x + u];
    return resolved->tint == ~0U ? colour : tinted(colour, resolved->tint);
}

// Paints a pixel of the first `own_count` tiles. The other tiles are seen only through translucent
// pixels.
static uint16_t paint_pixel(const Tilemap *tilemap, uint32_t own_count, int32_t x, int32_t y,
                            bool *is_translucent) {
    const ResolvedTile *resolved_tiles = tilemap->resolved_tiles.items;
    uint32_t colour = tilemap->room->background;
    uint32_t depth = 0;
    bool needs_blending = false;
    for (; depth < (needs_blending ? tilemap->resolved_tiles.count : own_count); depth++) {
        const uint32_t found = sample(&resolved_tiles[depth], x, y);
        if (found >> 24 == OPAQUE && resolved_tiles[depth].opacity == OPAQUE) {
            colour = found;
            break;
        }
        needs_blending |= found >> 24 != 0;
    }
    if (!needs_blending && depth == own_count) {
        return 0;
    }
    *is_translucent |= depth >= own_count;
    while (needs_blending && depth--) {
        colour = blend(sample(&resolved_tiles[depth], x, y), resolved_tiles[depth].opacity, colour);
    }
    return PIXEL_OPAQUE | colour_to_hardware(colour);
}

bool paint_slot(Tilemap *tilemap, const uint32_t *stacks, uint32_t count, uint32_t ms,
                uint16_t *pixels) {
    tilemap->resolved_tiles.count = 0;
    resolve_stack(tilemap, stacks[count - 1], ms);
    const uint32_t own_count = tilemap->resolved_tiles.count;
    for (uint32_t i = count - 1; i--;) {
        resolve_stack(tilemap, stacks[i], ms);
    }
    bool is_translucent = false;
    for (int32_t y = 0; y < (int32_t)tilemap->slot_height; y++) {
        for (int32_t x = 0; x < (int32_t)tilemap->slot_width; x++) {
            *pixels++ = paint_pixel(tilemap, own_count, x, y, &is_translucent);
        }
    }
    return is_translucent;
}
