// Reads files in the root folder of a FAT16 or FAT32 volume, using one sector of memory. It is
// portable. Whatever the card holds, it stays within that memory and terminates.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#define FAT_MAX_FILE_BYTES (UINT32_C(2) << 20) // the rest of a longer file is not seen

enum {
    FAT_SECTOR_BYTES = 512,
};

// The errors are in order of importance, so the highest of several is the one to report.
typedef enum {
    FAT_OK,
    FAT_UNKNOWN_FORMAT, // there is no FAT16 or FAT32 volume
    FAT_MISSING,
    FAT_DAMAGED,
    FAT_NO_CARD,
} FatResult;

typedef struct {
    void *context;
    // FAT_OK, FAT_NO_CARD, or FAT_DAMAGED for a sector that the card cannot give.
    FatResult (*read)(void *context, uint32_t sector, uint8_t *bytes);
} FatCard;

// Positions are in sectors from the start of the card.
typedef struct {
    FatCard card;
    uint32_t table;
    uint32_t root; // a cluster in FAT32
    uint32_t data;
    uint32_t cluster_count;
    uint8_t cluster_shift; // from clusters to sectors
    bool is_32;
    bool has_sector;
    uint32_t sector;
    uint8_t bytes[FAT_SECTOR_BYTES];
} Fat;

typedef struct {
    uint32_t size;
    uint32_t first;
    uint16_t contiguous_count; // how many clusters are consecutive, from the first
    uint16_t index;            // the position of `cluster` among the file's clusters
    uint32_t cluster;
} FatFile;

// Opens the file in the first volume that has it, and mounts that volume. A volume is one of the
// first four partitions of an MBR or a GPT, or else the whole card. `name` is in 8.3 capitals.
FatResult fat_find(Fat *fat, FatCard card, const char *name, FatFile *file);
// Opens another file of the mounted volume. Both functions check the file's chain of clusters to
// its end.
FatResult fat_open(Fat *fat, const char *name, FatFile *file);
// Copies `count` bytes that lie within one sector, with zeros for any beyond the file's end.
FatResult fat_read(Fat *fat, FatFile *file, uint32_t offset, void *bytes, uint16_t count);
// Empties the cache, so that the next read goes to the card.
void fat_clear_cache(Fat *fat);
