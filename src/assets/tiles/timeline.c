// Animated tiles that lie on each other have clocks of their own. A timeline has a frame for each
// moment at which one of them changes, until all come round together.
#include "src/assets/tiles/cut.h"

enum {
    LONGEST_PERIOD_MS = 3600 * 1000,
    MOST_CLOCKS = 16,
};

static uint32_t period_of(const MapTile *tile) {
    uint32_t period = 0;
    for (uint32_t i = 0; i < tile->frame_count; i++) {
        period += tile->frames[i].ms;
    }
    return period;
}

MapFrame frame_at(const MapTile *tile, uint32_t ms) {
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
