// Choosing a few colours to stand for many. The worst served colour is taken in turn, so where
// there are only a few too many, all the others stay exact. These are hardware colours, which
// may be moved to a mean; src/pack/palette.h picks among 24-bit ones, and never alters them.
#include "src/assets/tiles/colours.h"

enum {
    CHANNELS = 3,
    FARTHER_THAN_ANY = 1 << 14,
    SETTLING_ROUNDS = 3,
};

static int32_t channel(uint32_t colour, uint32_t index) {
    return (int32_t)(colour >> index * 5 & 0x1F);
}

// The eye tells greens apart best.
static uint32_t distance(uint32_t a, uint32_t b) {
    const int32_t red = channel(a, 0) - channel(b, 0);
    const int32_t green = channel(a, 1) - channel(b, 1);
    const int32_t blue = channel(a, 2) - channel(b, 2);
    return (uint32_t)(3 * red * red + 4 * green * green + 2 * blue * blue);
}

void tally_add(Tally *tally, Shade shade, Arena *arena) {
    const uint32_t place = tally->places[shade.colour];
    if (place < tally->shades.count && tally->shades.items[place].colour == shade.colour) {
        tally->shades.items[place].weight += shade.weight;
        return;
    }
    tally->places[shade.colour] = (uint16_t)tally->shades.count;
    LIST_PUSH(arena, &tally->shades, shade);
}

uint32_t nearest_entry(const uint16_t *palette, Choice choice, uint32_t colour) {
    uint32_t best = choice.first;
    uint32_t least = FARTHER_THAN_ANY;
    for (uint32_t i = choice.first; i < choice.first + choice.count && least; i++) {
        const uint32_t apart = distance(palette[i], colour);
        best = apart < least ? i : best;
        least = apart < least ? apart : least;
    }
    return best;
}

uint64_t shades_error(const Shades *shades, const uint16_t *palette, Choice choice) {
    uint64_t error = 0;
    for (uint32_t i = 0; i < shades->count; i++) {
        const Shade shade = shades->items[i];
        const uint32_t entry = nearest_entry(palette, choice, shade.colour);
        error += (uint64_t)shade.weight *
                 (choice.count ? distance(palette[entry], shade.colour) : FARTHER_THAN_ANY);
    }
    return error;
}

// Moves each colour to the mean of the shades that it stands for.
static void settle(const Shades *shades, uint32_t count, uint16_t *colours) {
    uint64_t sums[HARDWARE_COLOURS][CHANNELS + 1] = {{0}};
    for (uint32_t i = 0; i < shades->count; i++) {
        const Shade shade = shades->items[i];
        uint64_t *sum = sums[nearest_entry(colours, (Choice){0, count}, shade.colour)];
        for (uint32_t j = 0; j < CHANNELS; j++) {
            sum[j] += (uint64_t)channel(shade.colour, j) * shade.weight;
        }
        sum[CHANNELS] += shade.weight;
    }
    for (uint32_t i = 0; i < count; i++) {
        const uint64_t weight = sums[i][CHANNELS];
        uint64_t mean = 0;
        for (uint32_t j = 0; j < CHANNELS && weight; j++) {
            mean |= (sums[i][j] + weight / 2) / weight << j * 5;
        }
        colours[i] = weight ? (uint16_t)mean : colours[i];
    }
}

uint32_t reduce_shades(const Shades *shades, uint32_t most, uint16_t *colours, Arena *arena) {
    uint32_t *apart = ARENA_NEW(arena, uint32_t, shades->count);
    uint32_t count = 0;
    for (; count < most && count < shades->count; count++) {
        uint64_t worst = 0;
        for (uint32_t i = 0; i < shades->count; i++) {
            const Shade shade = shades->items[i];
            const uint32_t fresh =
                count ? distance(colours[count - 1], shade.colour) : FARTHER_THAN_ANY;
            apart[i] = !count || fresh < apart[i] ? fresh : apart[i];
            if ((uint64_t)apart[i] * shade.weight > worst) {
                worst = (uint64_t)apart[i] * shade.weight;
                colours[count] = shade.colour;
            }
        }
    }
    for (uint32_t i = 0; i < SETTLING_ROUNDS && shades->count > 2 * most; i++) {
        settle(shades, count, colours);
    }
    return count;
}
