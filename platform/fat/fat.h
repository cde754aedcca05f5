// Reads files on a FAT16 or FAT32 volume, using one sector of memory, for the Arduino and the DS.
// It is portable. Whatever the card holds, it stays within that memory and terminates.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#define FAT_MAX_FILE_BYTES (UINT32_C(2) << 20) // the rest of a longer file is not seen

enum {
    FAT_SECTOR_BYTES = 512,
    FAT_ENTRY_BYTES = 32,
    FAT_VOLUMES = 5, // four partitions, and the whole card
    FAT_MAX_NAME_UNITS = 260,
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

// ---- Short names in the root folder ----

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

// ---- Long names and sub-folders ----

// UTF-16.
typedef struct {
    uint16_t length;
    uint16_t units[FAT_MAX_NAME_UNITS];
} FatName;

// A file or a folder.
typedef struct {
    FatName name; // the long one, if it has one
    uint32_t sector;
    uint16_t offset;
    uint8_t bytes[FAT_ENTRY_BYTES]; // what is at that place
} FatEntry;

typedef struct {
    uint16_t count;       // of the sectors loaded
    uint32_t cluster;     // 0 in the root of FAT16, which is not made of clusters
    uint32_t loop_marker; // a cluster passed earlier, to meet again if the chain is a loop
} FatWalk;

// A place in a folder. A copy goes on from the same place.
typedef struct {
    FatWalk walk;
    uint32_t sector;
    uint16_t offset; // of the next entry; 0 if that is in the next sector
} FatFolder;

// `volume` is below FAT_VOLUMES.
FatResult fat_mount(Fat *fat, FatCard card, uint32_t volume);
FatFolder fat_root_folder(const Fat *fat);
// Returns false if the entry is not a folder.
bool fat_enter_folder(const Fat *fat, const FatEntry *entry, FatFolder *folder);
// Returns FAT_MISSING at the folder's end. It skips "." and "..".
FatResult fat_next_entry(Fat *fat, FatFolder *folder, FatEntry *entry);
// Finds an entry by its long or its short name.
FatResult fat_find_entry(Fat *fat, FatFolder folder, const FatName *name, FatEntry *entry);
// An ASCII letter equals its other case.
bool fat_names_equal(const FatName *a, const FatName *b);

// Returns FAT_MISSING if the entry is a folder.
FatResult fat_open_entry(Fat *fat, const FatEntry *entry, FatFile *file);
bool fat_is_read_only(const FatEntry *entry);
// Reads the card again, and returns whether the entry is still there, unchanged.
bool fat_has_entry(Fat *fat, const FatEntry *entry);
// Lists where the file's first `count` sectors are on the card. It is FAT_DAMAGED if the file is
// shorter, or if its chain of clusters does not end where the file does. So no sector is listed
// twice.
FatResult fat_list_sectors(Fat *fat, const FatEntry *entry, uint32_t *sectors, uint16_t count);
