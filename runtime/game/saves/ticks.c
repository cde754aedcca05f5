// The ticks are a table of the game's levels, in order, as far as the one after the last that has
// been won. After an edit, each entry's level is found by its contents or, if it has itself been
// edited, by its place after the level of the entry before. That is slow on a console, so the table
// is then written again for the levels as they now are.
#include "format/text.h"
#include "runtime/base/integers.h"
#include "runtime/game/saves/internal.h"

#define NOT_FOUND UINT32_MAX

enum {
    ENTRY_BYTES = 2 * SAVE_WORD_BYTES,
    WON_BIT = 1, // takes the place of the lowest bit of the shape
    WINDOW_LEVELS = 512,
    NEAR_ENTRIES = 8,
};

typedef struct {
    LevelHashes hashes;
    bool is_won;
} TickEntry;

typedef struct {
    SaveStream entries;
    uint32_t count;
    bool has_only_won; // The first release listed only the fingerprints of the levels won, in any
                       // order
    bool is_in_order;  // so an entry's place says which level it is
} TickTable;

// Which of WINDOW_LEVELS levels in a row have been won.
typedef struct {
    uint32_t first;
    uint8_t bits[WINDOW_LEVELS / 8];
} TickWindow;

// ---- Reading the table ----

static TickTable table_of(const SaveSlots *slots) {
    TickTable table = {.entries = chunk_find(slots, CHUNK_TICKS)};
    if (table.entries.failed) {
        table.entries = chunk_find(slots, CHUNK_FIRST_TICKS);
        table.has_only_won = true;
    }
    table.count = (table.entries.end - table.entries.at) /
                  (table.has_only_won ? SAVE_WORD_BYTES : ENTRY_BYTES);
    return table;
}

static TickEntry entry_at(const TickTable *table, uint32_t index) {
    SaveStream in = table->entries;
    stream_take(&in, index * (table->has_only_won ? SAVE_WORD_BYTES : ENTRY_BYTES));
    const uint32_t fingerprint = stream_get(&in);
    const uint32_t word = table->has_only_won ? WON_BIT : stream_get(&in);
    return (TickEntry){{fingerprint, word & ~(uint32_t)WON_BIT}, word & WON_BIT};
}

static uint32_t count_won(const SaveSlots *slots) {
    const TickTable table = table_of(slots);
    uint32_t count = 0;
    for (uint32_t i = 0; i < table.count; i++) {
        count += entry_at(&table, i).is_won;
    }
    return count;
}

// Whether the table is of this very list of levels, as far as it goes.
static bool is_current(const TickTable *table, const Pack *pack) {
    uint32_t level = 0;
    while (level < table->count &&
           entry_at(table, level).hashes.fingerprint == level_hashes(pack, level).fingerprint) {
        level++;
    }
    return level == table->count;
}

// ---- Finding the levels after an edit ----

// Searches outwards from `expected`, which is nearly always right. A shape is used only if no level
// has the fingerprint.
static uint32_t find_level(const Pack *pack, LevelHashes saved, uint32_t expected) {
    const PackLevel *levels = pack_level(pack, 0);
    const uint32_t count = pack->levels.count;
    const uint32_t steps = 2 * max_u32(expected, count - min_u32(expected, count));
    uint32_t alike = NOT_FOUND;
    for (uint32_t step = 0; step < steps; step++) {
        const uint32_t level = step % 2 ? expected - 1 - step / 2 : expected + step / 2;
        if (level >= count) {
            continue;
        }
        if (levels[level].fingerprint == saved.fingerprint) {
            return level;
        }
        if ((levels[level].shape & ~(uint32_t)WON_BIT) == saved.shape && alike == NOT_FOUND) {
            alike = level;
        }
    }
    return alike;
}

// Whether a nearby entry has this fingerprint.
static bool is_listed_near(const TickTable *table, uint32_t index, uint32_t fingerprint) {
    const uint32_t end = min_u32(index + NEAR_ENTRIES, table->count);
    uint32_t i = index - min_u32(index, NEAR_ENTRIES);
    while (i < end && entry_at(table, i).hashes.fingerprint != fingerprint) {
        i++;
    }
    return i < end;
}

static bool has_entry(const TickTable *table, const Pack *pack, uint32_t level) {
    const LevelHashes hashes = level_hashes(pack, level);
    for (uint32_t i = 0; i < table->count; i++) {
        const LevelHashes saved = entry_at(table, i).hashes;
        if (saved.fingerprint == hashes.fingerprint ||
            (saved.shape == (hashes.shape & ~(uint32_t)WON_BIT) &&
             find_level(pack, saved, level) == level)) {
            return true;
        }
    }
    return false;
}

// An entry of no level that the game still has takes the level in its place, unless that has an
// entry of its own.
static uint32_t level_of_entry(const TickTable *table, const Pack *pack, uint32_t index,
                               uint32_t expected) {
    const LevelHashes saved = entry_at(table, index).hashes;
    const uint32_t level = find_level(pack, saved, expected);
    const uint32_t fingerprint = level_hashes(pack, level).fingerprint;
    if (level != NOT_FOUND &&
        (fingerprint == saved.fingerprint || !is_listed_near(table, index, fingerprint))) {
        return level;
    }
    const bool is_edited = table->is_in_order &&
                           expected < (table->has_only_won ? table->count : pack->levels.count) &&
                           !has_entry(table, pack, expected);
    return is_edited ? expected : NOT_FOUND;
}

static void add_tick(TickWindow *window, uint32_t level) {
    const uint32_t bit = level - window->first;
    if (bit < WINDOW_LEVELS) {
        window->bits[bit / 8] |= (uint8_t)(1U << bit % 8);
    }
}

// A list of the first release is taken to be in order if it has as many ticks as there are levels
// before the player's.
static void add_ticks(TickWindow *window, const SaveSlots *slots, const Pack *pack) {
    TickTable table = table_of(slots);
    Progress progress;
    table.is_in_order = !table.has_only_won ||
                        (saves_read(slots, pack, &progress) && progress.level == table.count);
    uint32_t expected = 0;
    for (uint32_t i = 0; i < table.count; i++) {
        const uint32_t level = level_of_entry(&table, pack, i, expected);
        expected = level != NOT_FOUND ? level + 1 : expected;
        if (entry_at(&table, i).is_won) {
            add_tick(window, level);
        }
    }
}

bool saves_has_won(const SaveSlots *slots, const Pack *pack, uint32_t level) {
    const TickTable table = table_of(slots);
    const TickEntry entry = entry_at(&table, min_u32(level, table.count));
    if (entry.hashes.fingerprint == pack_level(pack, level)->fingerprint) {
        return entry.is_won;
    }
    TickWindow window = {.first = level};
    if (!is_current(&table, pack)) {
        add_ticks(&window, slots, pack);
    }
    return window.bits[0] & 1;
}

bool saves_has_more_ticks(const SaveSlots *slots, const SaveSlots *than, const Pack *pack) {
    bool has_more = false;
    for (uint32_t first = 0; first < pack->levels.count && !has_more; first += WINDOW_LEVELS) {
        TickWindow window = {.first = first};
        if (than) {
            add_ticks(&window, than, pack);
        }
        const TickWindow before = window;
        add_ticks(&window, slots, pack);
        for (uint32_t i = 0; i < sizeof window.bits; i++) {
            has_more |= window.bits[i] != before.bits[i];
        }
    }
    return has_more;
}

// ---- Writing ----

static void write_entry(const Pack *pack, uint32_t level, bool is_won, SaveStream *out) {
    stream_put(out, pack_level(pack, level)->fingerprint);
    stream_put(out, (pack_level(pack, level)->shape & ~(uint32_t)WON_BIT) | is_won);
}

void ticks_write(const Pack *pack, const SaveSlots *slots, const SaveSlots *other, uint32_t level,
                 SaveStream *out) {
    const SaveStream length = chunk_open(out, CHUNK_TICKS);
    uint32_t written = 0;
    for (uint32_t first = 0; first < pack->levels.count; first += WINDOW_LEVELS) {
        TickWindow window = {.first = first};
        add_tick(&window, level);
        add_ticks(&window, slots, pack);
        if (other != slots) {
            add_ticks(&window, other, pack);
        }
        for (uint32_t bit = 0; bit < WINDOW_LEVELS; bit++) {
            for (; window.bits[bit / 8] >> bit % 8 & 1 && written <= first + bit; written++) {
                write_entry(pack, written, written == first + bit, out);
            }
        }
    }
    // One more level tells this game from another that only begins alike.
    if (written > 0 && written < pack->levels.count) {
        write_entry(pack, written, false, out);
    }
    chunk_close(out, length);
}

static void rewrite_ticks(SaveSlots *slots, const SaveSlots *other, const Pack *pack,
                          uint32_t level) {
    SaveStream out = chunks_begin(slots, 1 << CHUNK_TICKS | 1 << CHUNK_FIRST_TICKS);
    ticks_write(pack, slots, other, level, &out);
    slots_commit(slots, out);
}

void saves_write_won(SaveSlots *slots, const Pack *pack, uint32_t level) {
    if (!saves_has_won(slots, pack, level)) {
        rewrite_ticks(slots, slots, pack, level);
    }
}

void saves_add_ticks(SaveSlots *slots, const SaveSlots *from, const Pack *pack) {
    rewrite_ticks(slots, from, pack, NOT_FOUND);
}

bool saves_drop_lost_ticks(SaveSlots *slots, const Pack *pack) {
    if (!(pack->flags & PACK_LEVEL_SELECT)) {
        return false;
    }
    const TickTable table = table_of(slots);
    if (is_current(&table, pack)) {
        return false;
    }
    const uint32_t before = count_won(slots);
    rewrite_ticks(slots, slots, pack, NOT_FOUND);
    return count_won(slots) < before;
}

// ---- Whose ticks they are ----

bool ticks_exist(const SaveSlots *slots) {
    return table_of(slots).count > 0;
}

// One shared level proves nothing, since games that are made from a template have one.
SaveKinship ticks_kinship(const SaveSlots *slots, const Pack *pack, bool has_same_id) {
    const TickTable table = table_of(slots);
    if (table.count == 0 || (has_same_id && !pack_text(pack)->has_common_id)) {
        return has_same_id ? SAVE_OWN : SAVE_FOREIGN;
    }
    uint32_t known = 0;
    for (uint32_t i = 0; i < table.count; i++) {
        known += find_level(pack, entry_at(&table, i).hashes, i) != NOT_FOUND;
    }
    const bool has_enough = has_same_id ? 2 * known > table.count : known == table.count;
    if (has_enough && (known > 1 || pack->levels.count == 1)) {
        return SAVE_OWN;
    }
    return known > 0 || has_same_id ? SAVE_RELATED : SAVE_FOREIGN;
}

uint32_t ticks_size_bound(const Pack *pack) {
    return pack->flags & PACK_LEVEL_SELECT ? CHUNK_HEADER_BYTES + pack->levels.count * ENTRY_BYTES
                                           : 0;
}
