// Readability is the contrast ratio of the Web Content Accessibility Guidelines, from 1 to 21,
// with squaring for their gamma curve.
#include "src/assets/text_colours.h"

enum {
    BLACK = 0x000000,
    WHITE = 0xFFFFFF,
    MIX_STEPS = 16,
    MAX_DIM_STEPS = 6, // out of MIX_STEPS
};

static const double MIN_CONTRAST = 3.0;
static const double MIN_DIM_CONTRAST = 4.5; // small print needs more
static const double CORRECTED_CONTRAST = 7.0;

static double luminance(uint32_t colour) {
    static const double weights[] = {0.0722, 0.7152, 0.2126};
    double sum = 0;
    for (uint32_t channel = 0; channel < 3; channel++) {
        const double level = ((colour >> 8 * channel) & 0xFF) / 255.0;
        sum += weights[channel] * level * level;
    }
    return sum;
}

static double contrast(uint32_t first, uint32_t second) {
    const double ratio = (luminance(first) + 0.05) / (luminance(second) + 0.05);
    return ratio < 1 ? 1 / ratio : ratio;
}

static uint32_t mix(uint32_t from, uint32_t to, uint32_t steps) {
    uint32_t mixed = 0;
    for (uint32_t shift = 0; shift < 24; shift += 8) {
        const uint32_t sum =
            ((from >> shift) & 0xFF) * (MIX_STEPS - steps) + ((to >> shift) & 0xFF) * steps;
        mixed |= sum / MIX_STEPS << shift;
    }
    return mixed;
}

// Blends from one colour towards another, and returns the first blend whose contrast with the
// background is at least `min`. If there is none, it returns `to`.
static uint32_t first_readable(uint32_t from, uint32_t to, uint32_t background, double min) {
    uint32_t steps = 0;
    while (steps < MIX_STEPS && contrast(mix(from, to, steps), background) < min) {
        steps++;
    }
    return mix(from, to, steps);
}

TextColours text_colours(uint32_t text, uint32_t background) {
    // Keep to the side of the background that the author chose, if there is room there.
    uint32_t extreme = luminance(text) >= luminance(background) ? WHITE : BLACK;
    if (contrast(extreme, background) < MIN_CONTRAST) {
        extreme ^= WHITE;
    }
    if (contrast(text, background) < MIN_CONTRAST) {
        text = first_readable(text, extreme, background, CORRECTED_CONTRAST);
    }
    return (TextColours){
        .text = text & WHITE,
        .dim = first_readable(mix(text, background, MAX_DIM_STEPS), text, background,
                              MIN_DIM_CONTRAST),
    };
}
