// 4-bit characters are used if they lose nothing, or if 8-bit ones would not fit.
#include "src/assets/tiles/colours.h"

enum {
    // A character that covers the whole map must not outweigh a rare one altogether.
    MOST_WEIGHT = 8,
};

static Shades shades_of(const Cut *cut, uint32_t number, Tally *tally) {
    const Character *character = cut_character(cut, number);
    const uint32_t uses = cut->uses.items[number].count;
    const uint32_t weight = uses < MOST_WEIGHT ? uses + 1 : MOST_WEIGHT;
    tally->shades.count = 0;
    for (uint32_t i = 0; i < character->frame_count * CHARACTER_PIXELS; i++) {
        if (character->pixels[i]) {
            const uint16_t colour = character->pixels[i] % ALL_COLOURS;
            tally_add(tally, (Shade){colour, weight}, cut->arena);
        }
    }
    const uint32_t count = tally->shades.count;
    return (Shades){arena_copy(cut->arena, tally->shades.items, count * sizeof(Shade)), count,
                    count};
}

static void use_eight_bits(const Shades *all, uint32_t first_colour, Colouring *colouring,
                           Arena *arena) {
    const uint32_t count = reduce_shades(all, HARDWARE_COLOURS - first_colour,
                                         &colouring->palette[first_colour], arena);
    colouring->bits_per_pixel = 8;
    colouring->choices[0] = (Choice){first_colour, count};
    colouring->error = shades_error(all, colouring->palette, colouring->choices[0]);
}

Colouring choose_colours(Cut *const *cuts, uint32_t count, TileBudget budget, Arena *arena) {
    Tally *own = ARENA_NEW(arena, Tally, 1);
    Tally *all = ARENA_NEW(arena, Tally, 1);
    LIST(Shades) characters = {0};
    bool fits_eight_bits = true;
    for (uint32_t i = 0; i < count; i++) {
        fits_eight_bits &= cut_character_count(cuts[i]) * CHARACTER_PIXELS <=
                           budget.character_bytes[cuts[i]->sheets.count];
        for (uint32_t j = 0; j < cut_character_count(cuts[i]); j++) {
            const Shades shades = shades_of(cuts[i], j, own);
            LIST_PUSH(arena, &characters, shades);
            for (uint32_t k = 0; k < shades.count; k++) {
                tally_add(all, shades.items[k], arena);
            }
        }
    }
    const Colouring blank = {.bits_per_pixel = 4,
                             .rows = ARENA_NEW(arena, uint8_t, characters.count),
                             .colour_count = all->shades.count};
    Colouring colouring = blank;
    // Entry 0 of a row is never drawn, so a row is free even if that entry is taken.
    const uint32_t first_row = (budget.first_colour + ROW_COLOURS - 1) / PACK_SUB_PALETTE_COLOURS;
    pack_sub_palettes(characters.items, characters.count, first_row, !fits_eight_bits, &colouring,
                      arena);
    if (colouring.error && fits_eight_bits) {
        colouring = blank;
        use_eight_bits(&all->shades, budget.first_colour, &colouring, arena);
    }
    return colouring;
}
