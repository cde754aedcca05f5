// The save file on a flash cart's SD card. It lies beside the ROM, and has the ROM's name with
// NDS_SAVE_EXTENSION in place of ".nds".
#pragma once

#include "format/nds.h"
#include "platform/fat/fat.h"
#include "platform/nds/saves/medium.h"

enum {
    SAVE_FILE_SECTORS = NDS_MAX_SAVE_SIZE / FAT_SECTOR_BYTES,
};

typedef struct {
    FatCard reader;
    // Takes the reader's context.
    void (*write)(void *context, uint32_t sector, const uint8_t *bytes);
} SdCard;

// How to know the ROM that is running.
typedef struct {
    const char *path; // as the loader gave it, in UTF-8; or null
    const Pack *pack;
    uint32_t pack_offset; // in the ROM
} RunningRom;

typedef struct {
    SdCard card;
    RunningRom rom;
    Fat fat;
    uint32_t entries_left; // for the search
    FatName name;          // the one being looked for
    FatEntry rom_entry;
    FatEntry entry; // the save file's
    uint32_t sectors[SAVE_FILE_SECTORS];
} SaveFile;

// The medium has size 0 if the file is missing, too short, read-only or damaged.
Medium save_file_open(SaveFile *file, SdCard card, RunningRom rom);
