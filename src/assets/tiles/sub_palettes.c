// Packs the characters' sets of colours into rows of 15. This is bin packing with overlaps, which
// has no quick exact solution. Rows are filled one at a time, each taking next the set that is most
// like what it has, and that is repeated with a little seeded noise. If no try fits, a local search
// continues from the best one. Failing that, the characters and the rows are fitted to each other
// in turn, as in k-means.
#include <stdlib.h>

#include "src/assets/tiles/palette.h"

// ---- Local search ----
//
// Where rows share many colours, filling them one at a time can miss a packing that exists. This
// search forces a set that has no row into the row where it displaces least. A set's weight grows
// for as long as it has no row, so the search cannot go round in circles.

enum {
    MAX_ROW_ENTRIES = ROW_COUNT * COLOURS_PER_ROW,
    MAX_SEARCH_VISITS = 1 << 22, // how often a set may be examined
    MAX_SEARCH_MOVES = 20000,
};

typedef struct {
    ColourSet *sets; // the sets and rows hold indexes into `colours`
    uint32_t set_count;
    uint32_t *weights; // by set
    uint32_t first_row;
    ColourSet rows[ROW_COUNT];
    uint16_t colours[MAX_ROW_ENTRIES]; // by number
    uint32_t colour_count;
    uint8_t numbers[HARDWARE_COLOUR_VALUES]; // one more than each colour's, or 0
    uint16_t rows_with[MAX_ROW_ENTRIES];     // a bit for each row that has the colour
} RowSearch;

// For each colour of each row, the weight of the sets that need it there.
typedef struct {
    uint32_t of[ROW_COUNT][MAX_ROW_ENTRIES];
} RowNeeds;

static ColourSet number_colours(RowSearch *search, const uint16_t *colours, uint32_t count) {
    ColourSet set = {.count = (uint16_t)count};
    for (uint32_t i = 0; i < count; i++) {
        if (!search->numbers[colours[i]]) {
            search->colours[search->colour_count++] = colours[i];
            search->numbers[colours[i]] = (uint8_t)search->colour_count;
        }
        set.colours[i] = search->numbers[colours[i]] - 1;
    }
    return set;
}

static void put_row(RowSearch *search, uint32_t row, ColourSet colours) {
    for (uint32_t i = 0; i < search->rows[row].count; i++) {
        search->rows_with[search->rows[row].colours[i]] &= (uint16_t) ~(1U << row);
    }
    for (uint32_t i = 0; i < colours.count; i++) {
        search->rows_with[colours.colours[i]] |= (uint16_t)(1U << row);
    }
    search->rows[row] = colours;
}

static uint32_t rows_holding(const RowSearch *search, const ColourSet *set) {
    uint32_t rows = UINT16_MAX;
    for (uint32_t i = 0; i < set->count; i++) {
        rows &= search->rows_with[set->colours[i]];
    }
    return rows;
}

// Fills in `needs`, and returns a set that has no row, picked pseudo-randomly; or null if all have
// one.
static const ColourSet *weigh_sets(RowSearch *search, uint32_t move, RowNeeds *needs) {
    const ColourSet *unplaced = NULL;
    uint32_t best_draw = 0;
    for (uint32_t i = 0; i < search->set_count; i++) {
        const ColourSet *set = &search->sets[i];
        const uint32_t rows = rows_holding(search, set);
        if (!rows) {
            const uint32_t draw = (i + 1) * (2 * move + 1) * 2654435761U;
            unplaced = draw >= best_draw ? set : unplaced;
            best_draw = draw >= best_draw ? draw : best_draw;
            search->weights[i]++;
        } else if (!(rows & (rows - 1))) {
            for (uint32_t j = 0; j < set->count; j++) {
                needs->of[__builtin_ctz(rows)][set->colours[j]] += search->weights[i] + 1;
            }
        }
    }
    return unplaced;
}

static bool has_colour(const ColourSet *set, uint16_t colour) {
    for (uint32_t i = 0; i < set->count; i++) {
        if (set->colours[i] == colour) {
            return true;
        }
    }
    return false;
}

// Fills the rest of `set` with the most needed colours of `row`, and returns the total need for
// those left out.
static uint64_t fill_from(ColourSet *set, ColourSet row, const uint32_t *needs) {
    uint64_t lost = 0;
    while (row.count > 0) {
        uint32_t best = 0;
        for (uint32_t i = 1; i < row.count; i++) {
            best = needs[row.colours[i]] > needs[row.colours[best]] ? i : best;
        }
        const uint16_t colour = row.colours[best];
        row.colours[best] = row.colours[--row.count];
        if (has_colour(set, colour)) {
            continue;
        }
        if (set->count < COLOURS_PER_ROW) {
            set->colours[set->count++] = colour;
        } else {
            lost += needs[colour];
        }
    }
    return lost;
}

static void force_into_row(RowSearch *search, const ColourSet *set, const RowNeeds *needs) {
    uint64_t min_lost = UINT64_MAX;
    uint32_t best_row = search->first_row;
    ColourSet best = *set;
    for (uint32_t row = search->first_row; row < ROW_COUNT; row++) {
        ColourSet colours = *set;
        const uint64_t lost = fill_from(&colours, search->rows[row], needs->of[row]);
        if (lost < min_lost) {
            min_lost = lost;
            best_row = row;
            best = colours;
        }
    }
    put_row(search, best_row, best);
}

static void write_packing(const RowSearch *search, RoomPalette *palette, uint8_t *rows) {
    for (uint32_t row = search->first_row; row < ROW_COUNT; row++) {
        PaletteRange *range = &palette->ranges[row];
        range->count = search->rows[row].count;
        for (uint32_t i = 0; i < range->count; i++) {
            palette->entries[range->first + i] = search->colours[search->rows[row].colours[i]];
        }
    }
    for (uint32_t i = 0; i < search->set_count; i++) {
        const uint32_t holding = rows_holding(search, &search->sets[i]) >> search->first_row;
        rows[i] = (uint8_t)(search->first_row + (uint32_t)__builtin_ctz(holding));
    }
}

// Starts from the palette's rows, which must have at least as many entries as the sets have
// colours. If it finds rows that hold every set, it writes them, and each set's row in `rows`.
static bool search_rows(const Table *sets, uint32_t first_row, RoomPalette *palette, uint8_t *rows,
                        Arena *arena) {
    RowSearch *search = ARENA_NEW(arena, RowSearch, 1);
    search->set_count = sets->entries.count;
    search->sets = ARENA_NEW(arena, ColourSet, search->set_count);
    search->weights = ARENA_NEW(arena, uint32_t, search->set_count);
    search->first_row = first_row;
    for (uint32_t i = 0; i < search->set_count; i++) {
        const ColourSet *set = table_key(sets, i);
        search->sets[i] = number_colours(search, set->colours, set->count);
    }
    for (uint32_t row = first_row; row < ROW_COUNT; row++) {
        const PaletteRange range = palette->ranges[row];
        put_row(search, row, number_colours(search, &palette->entries[range.first], range.count));
    }
    for (uint32_t move = 0; move < MAX_SEARCH_MOVES && move * search->set_count < MAX_SEARCH_VISITS;
         move++) {
        RowNeeds needs = {0};
        const ColourSet *unplaced = weigh_sets(search, move, &needs);
        if (!unplaced) {
            write_packing(search, palette, rows);
            return true;
        }
        force_into_row(search, unplaced, &needs);
    }
    return false;
}

// ---- Greedy packing ----

enum {
    MAX_TRIES = 200,
    MAX_PACKING_VISITS = 1 << 19, // how often a set may be examined, over all the tries
    FITTING_ROUNDS = 4,
    NO_ROW = 0xFF,
};

typedef struct {
    const Table *sets;
    uint32_t first_row;
    RoomPalette *palette;
    uint8_t *rows;      // by set
    uint32_t *unplaced; // the sets that have no row yet
    uint32_t unplaced_count;
    // For each colour, the stamp of the last row to have it; each new row has a new stamp.
    uint16_t *stamps;
    uint16_t stamp;
    uint32_t noise;
    uint32_t visits;
    // A full packing would save every colour from being merged, and nothing else can.
    bool may_search;
} RowPacker;

static int compare_colours(const void *a, const void *b) {
    return *(const uint16_t *)a - *(const uint16_t *)b;
}

static uint32_t count_missing(const RowPacker *packer, const ColourSet *set) {
    uint32_t missing = 0;
    for (uint32_t i = 0; i < set->count; i++) {
        missing += packer->stamps[set->colours[i]] != packer->stamp;
    }
    return missing;
}

// Scores a set as the next to add to the row. An empty row has nothing in common with any set, so
// it starts with a large one.
static uint32_t score_set(RowPacker *packer, const ColourSet *set, uint32_t missing) {
    packer->noise = packer->noise * 1664525U + (packer->noise ? 1013904223U : 0);
    const uint32_t shared = set->count - missing;
    return 1 + shared * 1024 / set->count + set->count * 8 + (packer->noise >> 25);
}

// Gives the row every set that it already holds, and returns the best one to add, or null.
static const ColourSet *assign_held_sets(RowPacker *packer, uint32_t row) {
    const uint32_t room = COLOURS_PER_ROW - packer->palette->ranges[row].count;
    const ColourSet *best = NULL;
    uint32_t best_score = 0;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < packer->unplaced_count; i++) {
        const ColourSet *set = table_key(packer->sets, packer->unplaced[i]);
        const uint32_t missing = count_missing(packer, set);
        if (!missing) {
            packer->rows[packer->unplaced[i]] = (uint8_t)row;
            continue;
        }
        packer->unplaced[kept++] = packer->unplaced[i];
        const uint32_t score = missing <= room ? score_set(packer, set, missing) : 0;
        best = score > best_score ? set : best;
        best_score = score > best_score ? score : best_score;
    }
    packer->visits += packer->unplaced_count;
    packer->unplaced_count = kept;
    return best;
}

static void fill_row(RowPacker *packer, uint32_t row) {
    PaletteRange *range = &packer->palette->ranges[row];
    *range = (PaletteRange){row * PACK_SUB_PALETTE_COLOURS + 1, 0};
    packer->stamp++;
    for (const ColourSet *set; (set = assign_held_sets(packer, row));) {
        for (uint32_t i = 0; i < set->count; i++) {
            if (packer->stamps[set->colours[i]] != packer->stamp) {
                packer->stamps[set->colours[i]] = packer->stamp;
                packer->palette->entries[range->first + range->count++] = set->colours[i];
            }
        }
    }
}

static void try_packing(RowPacker *packer, uint32_t seed) {
    packer->noise = seed;
    packer->unplaced_count = packer->sets->entries.count;
    for (uint32_t i = 0; i < packer->unplaced_count; i++) {
        packer->unplaced[i] = i;
        packer->rows[i] = NO_ROW;
    }
    for (uint32_t row = packer->first_row; row < ROW_COUNT; row++) {
        fill_row(packer, row);
    }
}

// If no try fits, this leaves the best one in place.
static void pack_sets(RowPacker *packer, Arena *arena) {
    const bool cannot_fit =
        packer->palette->colour_count > (ROW_COUNT - packer->first_row) * COLOURS_PER_ROW;
    uint32_t best_seed = 0;
    uint32_t fewest = UINT32_MAX;
    for (uint32_t seed = 0; seed < MAX_TRIES && packer->visits < MAX_PACKING_VISITS; seed++) {
        try_packing(packer, seed);
        if (!packer->unplaced_count || cannot_fit) {
            return;
        }
        best_seed = packer->unplaced_count < fewest ? seed : best_seed;
        fewest = packer->unplaced_count < fewest ? packer->unplaced_count : fewest;
    }
    try_packing(packer, best_seed);
    if (packer->may_search &&
        search_rows(packer->sets, packer->first_row, packer->palette, packer->rows, arena)) {
        packer->unplaced_count = 0;
    }
}

static void choose_rows(const WeightedColours *characters, uint32_t count, uint32_t first_row,
                        RoomPalette *palette) {
    palette->error = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint8_t *row = &palette->rows[i];
        uint64_t min_error = *row == NO_ROW ? UINT64_MAX
                                            : quantization_error(&characters[i], palette->entries,
                                                                 palette->ranges[*row]);
        for (uint32_t j = first_row; j < ROW_COUNT && min_error; j++) {
            const uint64_t error =
                quantization_error(&characters[i], palette->entries, palette->ranges[j]);
            *row = error < min_error ? (uint8_t)j : *row;
            min_error = error < min_error ? error : min_error;
        }
        palette->error += min_error;
    }
}

static void refit_rows(const WeightedColours *characters, uint32_t count, uint32_t first_row,
                       RoomPalette *palette, Arena *arena) {
    ColourHistogram *histogram = ARENA_NEW(arena, ColourHistogram, 1);
    for (uint32_t row = first_row; row < ROW_COUNT; row++) {
        histogram->weighted.count = 0;
        for (uint32_t i = 0; i < count; i++) {
            for (uint32_t j = 0; palette->rows[i] == row && j < characters[i].count; j++) {
                histogram_add(histogram, characters[i].items[j], arena);
            }
        }
        PaletteRange *range = &palette->ranges[row];
        range->count = quantize_colours(&histogram->weighted, COLOURS_PER_ROW,
                                        &palette->entries[range->first], arena);
    }
}

void pack_sub_palettes(const WeightedColours *characters, uint32_t count, uint32_t first_row,
                       bool may_merge, RoomPalette *palette, Arena *arena) {
    Table sets = {0};
    uint32_t *set_numbers = ARENA_NEW(arena, uint32_t, count);
    bool each_fits = true;
    palette->error = 1;
    for (uint32_t i = 0; i < count; i++) {
        each_fits &= characters[i].count <= COLOURS_PER_ROW;
        if (!each_fits && !may_merge) {
            return;
        }
        ColourSet set = {0};
        set.count = (uint16_t)quantize_colours(&characters[i], COLOURS_PER_ROW, set.colours, arena);
        qsort(set.colours, set.count, sizeof *set.colours, compare_colours);
        set_numbers[i] = table_intern(arena, &sets, &set, sizeof set).number;
    }
    RowPacker packer = {&sets,
                        first_row,
                        palette,
                        .rows = ARENA_NEW(arena, uint8_t, sets.entries.count),
                        .unplaced = ARENA_NEW(arena, uint32_t, sets.entries.count),
                        .stamps = ARENA_NEW(arena, uint16_t, HARDWARE_COLOUR_VALUES),
                        .may_search = may_merge && each_fits};
    pack_sets(&packer, arena);
    if (packer.unplaced_count && !may_merge) {
        return;
    }
    for (uint32_t i = 0; i < count; i++) {
        palette->rows[i] = packer.rows[set_numbers[i]];
    }
    choose_rows(characters, count, first_row, palette);
    for (uint32_t i = 0; i < FITTING_ROUNDS && packer.unplaced_count && palette->error; i++) {
        refit_rows(characters, count, first_row, palette, arena);
        choose_rows(characters, count, first_row, palette);
    }
}
