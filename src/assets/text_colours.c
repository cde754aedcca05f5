// Readability is the contrast ratio of the Web Content Accessibility Guidelines, from 1 to 21,
// with squaring for their gamma curve.
#include "src/assets/text_colours.h"

enum {
    BLACK = 0x000000,
    WHITE = 0xFFFFFF,
    MIX_STEPS = 16,
    MOST_DIMMING = 6, // of MIX_STEPS
};

static const double least_contrast = 3.0;
static const double least_dimmed_contrast = 4.5; // small print needs more
static const double mended_contrast = 7.0;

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

// The first mixture on the way from one colour to another that can be read, or else the last.
static uint32_t first_readable(uint32_t from, uint32_t to, uint32_t background, double least) {
    uint32_t steps = 0;
    while (steps < MIX_STEPS && contrast(mix(from, to, steps), background) < least) {
        steps++;
    }
    return mix(from, to, steps);
}

TextColours text_colours(uint32_t text, uint32_t background) {
    // Keep to the side of the background that the author chose, if there is room there.
    uint32_t extreme = luminance(text) >= luminance(background) ? WHITE : BLACK;
    if (contrast(extreme, background) < least_contrast) {
        extreme ^= WHITE;
    }
    if (contrast(text, background) < least_contrast) {
        text = first_readable(text, extreme, background, mended_contrast);
    }
    return (TextColours){
        .text = text & WHITE,
        .dim = first_readable(mix(text, background, MOST_DIMMING), text, background,
                              least_dimmed_contrast),
    };
}
