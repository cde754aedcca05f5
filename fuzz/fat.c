// A memory card. The input is its sectors that are not blank, each after its 32-bit number.
#include "platform/fat/fat.h"

#include <string.h>

#include "format/arduino_card.h"
#include "fuzz/harness.h"
#include "platform/nds/saves/save_file.h"

enum {
    RECORD_BYTES = sizeof(uint32_t) + FAT_SECTOR_BYTES,
    CHUNK_BYTES = 32,
    READS = 16,
};

typedef struct {
    const uint8_t *records;
    size_t count;
} Card;

static FatResult read_sector(void *context, uint32_t sector, uint8_t *bytes) {
    const Card *card = context;
    for (size_t i = 0; i < card->count; i++) {
        const uint8_t *record = card->records + i * RECORD_BYTES;
        uint32_t number = 0;
        memcpy(&number, record, sizeof number);
        if (number == sector) {
            memcpy(bytes, record + sizeof number, FAT_SECTOR_BYTES);
            return FAT_OK;
        }
    }
    memset(bytes, 0, FAT_SECTOR_BYTES);
    return sector >> 31 ? FAT_DAMAGED : FAT_OK;
}

// Forwards and backwards, and beyond the end.
static void read_about(Fat *fat, FatFile *file) {
    uint8_t chunk[CHUNK_BYTES];
    for (uint32_t i = 0; i < READS; i++) {
        const uint32_t offset = file->size / (READS - 2) * (i * 7 % READS);
        fat_read(fat, file, offset / CHUNK_BYTES * CHUNK_BYTES, chunk, CHUNK_BYTES);
    }
}

// The seeds' ROM is all zeros, and so is this pack.
static void find_ds_save_file(Card *card, const char *path) {
    static const Pack pack;
    static SaveFile file;
    save_file_open(&file, (SdCard){{card, read_sector}, NULL}, (RunningRom){path, &pack, 0});
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Card card = {data, size / RECORD_BYTES};
    Fat fat = {0};
    FatFile file;
    if (fat_find(&fat, (FatCard){&card, read_sector}, CARD_WORLD_NAME, &file) == FAT_OK) {
        read_about(&fat, &file);
        if (fat_open(&fat, CARD_SONGS_NAME, &file) == FAT_OK) {
            read_about(&fat, &file);
        }
    }
    find_ds_save_file(&card, "fat:/My games/A long name.nds");
    find_ds_save_file(&card, NULL);
    return 0;
}
