// The ticks are a table of the game's levels, in order, as far as the one after the last that has
// been won. A level is found there by its contents or, if it has been edited, by its place after
// the nearest earlier level that has not.
#include "runtime/base/integers.h"
#include "runtime/game/saves/internal.h"

#define NOT_FOUND UINT32_MAX

enum {
    ENTRY_BYTES = 2 * SAVE_WORD_BYTES,
    WON_BIT = 1, // takes the place of the lowest bit of the shape
};

typedef struct {
    LevelHashes hashes;
    bool is_won;
} TickEntry;

typedef struct {
    const Pack *pack;
    SaveStream entries;
    uint32_t count;
    bool has_only_won; // Tesela 0.1 listed only the fingerprints of the levels won, in any order
} TickTable;

static TickTable table_of(const SaveSlots *slots, const Pack *pack) {
    TickTable table = {pack, .entries = chunk_find(slots, CHUNK_TICKS)};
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

static LevelHashes hashes_in_table(const Pack *pack, uint32_t level) {
    const LevelHashes hashes = level_hashes(pack, level);
    return (LevelHashes){hashes.fingerprint, hashes.shape & ~(uint32_t)WON_BIT};
}

static bool game_has_level(const Pack *pack, LevelHashes hashes) {
    uint32_t level = 0;
    while (level < pack->levels.count &&
           !level_hashes_match(hashes, hashes_in_table(pack, level))) {
        level++;
    }
    return level < pack->levels.count;
}

// Two levels may have one shape, so that counts only if no level has the entry's fingerprint.
static bool is_entry_of(const TickTable *table, uint32_t index, uint32_t level) {
    if (index >= table->count) {
        return false;
    }
    const LevelHashes saved = entry_at(table, index).hashes;
    const LevelHashes hashes = hashes_in_table(table->pack, level);
    return saved.fingerprint == hashes.fingerprint ||
           (saved.shape == hashes.shape &&
            !game_has_level(table->pack, (LevelHashes){saved.fingerprint, 0}));
}

// Searches outwards from the level's own number, which is nearly always right.
static uint32_t find_entry(const TickTable *table, uint32_t level) {
    const uint32_t middle = min_u32(level, table->count);
    for (uint32_t distance = 0; distance <= table->count; distance++) {
        if (is_entry_of(table, middle + distance, level)) {
            return middle + distance;
        }
        if (is_entry_of(table, middle - distance - 1, level)) {
            return middle - distance - 1;
        }
    }
    return NOT_FOUND;
}

// Whether the table is of this very list of levels, as far as it goes.
static bool is_current(const TickTable *table) {
    uint32_t level = 0;
    while (level < table->count && entry_at(table, level).hashes.fingerprint ==
                                       level_hashes(table->pack, level).fingerprint) {
        level++;
    }
    return level == table->count;
}

// An edited level has the entry at its place, if that is of no level that the game still has.
static uint32_t find_edited_entry(const TickTable *table, uint32_t level) {
    enum {
        MAX_EDITED_IN_A_ROW = 8
    };
    uint32_t index = level;
    for (uint32_t back = 1; back <= min_u32(level, MAX_EDITED_IN_A_ROW); back++) {
        const uint32_t earlier = find_entry(table, level - back);
        if (earlier != NOT_FOUND) {
            index = earlier + back;
            break;
        }
    }
    return index < table->count && !game_has_level(table->pack, entry_at(table, index).hashes)
               ? index
               : NOT_FOUND;
}

static bool is_won(const TickTable *table, bool is_table_current, uint32_t level) {
    uint32_t index = is_table_current ? level : find_entry(table, level);
    if (index == NOT_FOUND && !table->has_only_won) {
        index = find_edited_entry(table, level);
    }
    return index < table->count && entry_at(table, index).is_won;
}

bool saves_has_won(const SaveSlots *slots, const Pack *pack, uint32_t level) {
    const TickTable table = table_of(slots, pack);
    return is_won(&table, is_entry_of(&table, level, level) || is_current(&table), level);
}

void ticks_write(const Pack *pack, const SaveSlots *slots, const SaveSlots *other, uint32_t level,
                 SaveStream *out) {
    const TickTable tables[] = {table_of(slots, pack), table_of(other, pack)};
    const bool are_current[] = {is_current(&tables[0]), is_current(&tables[1])};
    const SaveStream length = chunk_open(out, CHUNK_TICKS);
    uint32_t written = 0;
    for (uint32_t each = 0; each < pack->levels.count; each++) {
        if (each == level || is_won(&tables[0], are_current[0], each) ||
            (other != slots && is_won(&tables[1], are_current[1], each))) {
            for (; written <= each; written++) {
                const LevelHashes hashes = hashes_in_table(pack, written);
                stream_put(out, hashes.fingerprint);
                stream_put(out, hashes.shape | (written == each ? WON_BIT : 0U));
            }
        }
    }
    // One more level tells this game from another that only begins alike.
    if (written > 0 && written < pack->levels.count) {
        stream_put(out, hashes_in_table(pack, written).fingerprint);
        stream_put(out, hashes_in_table(pack, written).shape);
    }
    chunk_close(out, length);
}

static void rewrite_ticks(SaveSlots *slots, const Pack *pack, uint32_t level) {
    SaveStream out = chunks_begin(slots, 1 << CHUNK_TICKS | 1 << CHUNK_FIRST_TICKS);
    ticks_write(pack, slots, slots, level, &out);
    slots_commit(slots, out);
}

void saves_write_won(SaveSlots *slots, const Pack *pack, uint32_t level) {
    if (!saves_has_won(slots, pack, level)) {
        rewrite_ticks(slots, pack, level);
    }
}

bool saves_drop_lost_ticks(SaveSlots *slots, const Pack *pack) {
    if (!(pack->flags & PACK_LEVEL_SELECT)) {
        return false;
    }
    const TickTable table = table_of(slots, pack);
    if (is_current(&table)) {
        return false;
    }
    int32_t lost = 0;
    for (uint32_t i = 0; i < table.count; i++) {
        lost += entry_at(&table, i).is_won;
    }
    for (uint32_t level = 0; level < pack->levels.count && lost > 0; level++) {
        lost -= is_won(&table, false, level);
    }
    if (lost > 0) {
        rewrite_ticks(slots, pack, NOT_FOUND);
    }
    return lost > 0;
}

SaveKinship ticks_kinship(const SaveSlots *slots, const Pack *pack) {
    const TickTable table = table_of(slots, pack);
    uint32_t known = 0;
    for (uint32_t i = 0; i < table.count; i++) {
        known += game_has_level(pack, entry_at(&table, i).hashes);
    }
    const bool is_most = 2 * known > table.count && (known > 1 || pack->levels.count == 1);
    return is_most ? SAVE_OWN : known > 0 ? SAVE_RELATED : SAVE_FOREIGN;
}

uint32_t ticks_size_bound(const Pack *pack) {
    return pack->flags & PACK_LEVEL_SELECT ? CHUNK_HEADER_BYTES + pack->levels.count * ENTRY_BYTES
                                           : 0;
}
