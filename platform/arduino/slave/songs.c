// Reads songs from the card. The player's buffer is refilled only when it is half empty, because
// each refill evicts the cached sector that the master was being served from.
#include "platform/arduino/slave/slave.h"

#include <string.h>

#include "format/arduino_songs.h"

enum {
    BLOCKS_PER_SECTOR = FAT_SECTOR_BYTES / sizeof(SongBlock),
    REFILL_THRESHOLD = 4 * SONG_BLOCK_EVENT_BYTES,
    MAX_BLOCKS_PER_REFILL = 12, // a loop of empty blocks would never fill the buffer
};

static Fat *volume;
static FatFile *songs_file;
static uint16_t song_count;
static uint16_t block_count;
static uint16_t next_block;
static uint16_t checked;
static bool has_checked_all;
// The block that was last found damaged. It is checked first on the next card, so that a card that
// is still damaged is not accepted in the meantime.
static uint16_t last_damaged_block;

static uint8_t read_block(uint16_t number, SongBlock *block) {
    const FatResult result =
        fat_read(volume, songs_file, (uint32_t)number * sizeof *block, block, sizeof *block);
    if (result != FAT_OK) {
        return state_for_result(result, LINK_NO_SONGS);
    }
    if (block->crc != song_block_crc(number, block) ||
        (number > 0 && (block->count > SONG_BLOCK_EVENT_BYTES || block->next >= block_count))) {
        last_damaged_block = number;
        return LINK_BAD_SONGS;
    }
    return LINK_IDLE;
}

uint8_t songs_open(Fat *fat, FatFile *file) {
    volume = fat;
    songs_file = file;
    checked = 0;
    has_checked_all = false;
    union {
        SongBlock block;
        SongFileHeader head;
    } first;
    const uint8_t state = read_block(0, &first.block);
    if (state != LINK_IDLE) {
        return state;
    }
    song_count = first.head.song_count;
    block_count = first.head.block_count;
    if (memcmp(first.head.magic, SONG_FILE_MAGIC, sizeof SONG_FILE_MAGIC) != 0 ||
        song_count >= block_count || file->size < (uint32_t)block_count * sizeof first) {
        return LINK_BAD_SONGS;
    }
    return last_damaged_block < block_count ? read_block(last_damaged_block, &first.block)
                                            : LINK_IDLE;
}

void songs_choose(uint8_t song) {
    player_clear();
    next_block = song < song_count && song != LINK_NO_SONG ? song + 1U : SONG_NO_BLOCK;
}

bool songs_need_refill(void) {
    return next_block != SONG_NO_BLOCK && player_free_bytes() >= REFILL_THRESHOLD;
}

uint8_t songs_refill(void) {
    for (uint8_t i = 0; i < MAX_BLOCKS_PER_REFILL && next_block != SONG_NO_BLOCK &&
                        player_free_bytes() >= SONG_BLOCK_EVENT_BYTES;
         i++) {
        SongBlock block;
        const uint8_t state = read_block(next_block, &block);
        if (state != LINK_IDLE) {
            return state;
        }
        player_add_events(block.events, block.count);
        next_block = block.next;
    }
    player_start();
    return LINK_IDLE;
}

uint8_t songs_check(void) {
    fat_clear_cache(volume);
    uint8_t state = LINK_IDLE;
    do {
        SongBlock block;
        state = read_block(checked, &block);
        checked = checked + 1 < block_count ? checked + 1 : 0;
    } while (state == LINK_IDLE && checked % BLOCKS_PER_SECTOR != 0);
    has_checked_all |= checked == 0;
    return state;
}

bool songs_are_all_checked(void) {
    return has_checked_all;
}
