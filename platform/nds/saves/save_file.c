// The file is never made, moved or resized here. Its sectors are listed once, and they are the only
// ones that are ever written. So no power cut can damage the card's FAT or its folders.
//
// A save file is this game's if the ROM beside it holds the pack that is running. The loader's path
// is checked in that way too, because it may be left over from an earlier program.
#include "platform/nds/saves/save_file.h"

#include <string.h>

enum {
    MAX_SEARCH_DEPTH = 4,       // of folders below the root
    MAX_SEARCH_ENTRIES = 16384, // which bounds the wait on a card that is full of files
    MAX_READ_ATTEMPTS = 3,
};

static const char ROM_EXTENSION[] = ".nds";

// ---- Names ----

// Reads one name of a path, up to the next slash. Returns the rest of the path.
static const char *take_name(const char *path, FatName *name) {
    name->length = 0;
    while (*path && *path != '/' && name->length < FAT_MAX_NAME_UNITS - 1) {
        uint32_t code = (uint8_t)*path++;
        code &= code >= 0xF0 ? 0x07 : code >= 0xE0 ? 0x0F : code >= 0xC0 ? 0x1F : 0xFF;
        while ((*path & 0xC0) == 0x80) {
            code = code << 6 | (*path++ & 0x3F);
        }
        if (code > UINT16_MAX) {
            name->units[name->length++] = (uint16_t)(0xD800 | (code - 0x10000) >> 10);
            code = 0xDC00 | (code & 0x3FF);
        }
        name->units[name->length++] = (uint16_t)code;
    }
    return path;
}

// Returns false if the name has no extension, or if the new name would be too long.
static bool set_extension(FatName *name, const char *extension) {
    while (name->length > 0 && name->units[--name->length] != '.') {
    }
    const bool has_stem = name->length > 0;
    while (*extension && name->length < FAT_MAX_NAME_UNITS) {
        name->units[name->length++] = (uint8_t)*extension++;
    }
    return has_stem && !*extension;
}

// ---- Finding the file ----

static bool is_running_rom(SaveFile *file, const FatEntry *entry) {
    const uint32_t *words = (const uint32_t *)file->rom.pack;
    FatFile rom;
    if (fat_open_entry(&file->fat, entry, &rom) != FAT_OK) {
        return false;
    }
    for (uint32_t at = 0, word = 0; at < sizeof(Pack); at += sizeof word) {
        if (fat_read(&file->fat, &rom, file->rom.pack_offset + at, &word, sizeof word) != FAT_OK ||
            word != *words++) {
            return false;
        }
    }
    return true;
}

// Finds the file whose name is that of `entry`, but for its extension.
static bool find_beside(SaveFile *file, FatFolder folder, const FatEntry *entry,
                        const char *extension, FatEntry *found) {
    file->name = entry->name;
    return set_extension(&file->name, extension) &&
           fat_find_entry(&file->fat, folder, &file->name, found) == FAT_OK;
}

// A path starts with the name of a drive, as in "fat:/games/game.nds". Stores the ROM's folder.
static bool find_rom_by_path(SaveFile *file, FatFolder *folder) {
    const char *path = file->rom.path;
    *folder = fat_root_folder(&file->fat);
    for (;; path += *path == '/') {
        path = take_name(path, &file->name);
        const uint32_t length = file->name.length;
        if (*path && (length == 0 || file->name.units[length - 1] == ':')) {
            continue;
        }
        if (fat_find_entry(&file->fat, *folder, &file->name, &file->rom_entry) != FAT_OK) {
            return false;
        }
        if (!*path) {
            return is_running_rom(file, &file->rom_entry);
        }
        if (!fat_enter_folder(&file->fat, &file->rom_entry, folder)) {
            return false;
        }
    }
}

static bool is_our_save_file(SaveFile *file, FatFolder folder) {
    file->name = file->entry.name;
    return set_extension(&file->name, NDS_SAVE_EXTENSION) &&
           fat_names_equal(&file->name, &file->entry.name) &&
           find_beside(file, folder, &file->entry, ROM_EXTENSION, &file->rom_entry) &&
           is_running_rom(file, &file->rom_entry);
}

// Looks only in the folders that are `depth` below this one.
static bool search_at_depth(SaveFile *file, FatFolder folder, uint32_t depth) {
    FatFolder rest = folder;
    while (file->entries_left > 0 && fat_next_entry(&file->fat, &rest, &file->entry) == FAT_OK) {
        file->entries_left--;
        FatFolder inner;
        if (depth == 0 ? is_our_save_file(file, folder)
                       : fat_enter_folder(&file->fat, &file->entry, &inner) &&
                             search_at_depth(file, inner, depth - 1)) {
            return true;
        }
    }
    return false;
}

// The folders nearest the root come first, so a large collection deep in the card costs no time.
static bool search_volume(SaveFile *file) {
    file->entries_left = MAX_SEARCH_ENTRIES;
    for (uint32_t depth = 0; depth <= MAX_SEARCH_DEPTH; depth++) {
        if (search_at_depth(file, fat_root_folder(&file->fat), depth)) {
            return true;
        }
    }
    return false;
}

static bool mount(SaveFile *file, uint32_t volume) {
    return fat_mount(&file->fat, file->card.reader, volume) == FAT_OK;
}

// A ROM that is found by its path never takes the save file of another copy of itself.
static bool find_file(SaveFile *file) {
    for (uint32_t volume = 0; file->rom.path && volume < FAT_VOLUMES; volume++) {
        FatFolder folder;
        if (mount(file, volume) && find_rom_by_path(file, &folder)) {
            return find_beside(file, folder, &file->rom_entry, NDS_SAVE_EXTENSION, &file->entry);
        }
    }
    for (uint32_t volume = 0; volume < FAT_VOLUMES; volume++) {
        if (mount(file, volume) && search_volume(file)) {
            return true;
        }
    }
    return false;
}

// ---- The medium ----

static bool read_page(void *context, uint32_t offset, uint8_t *bytes) {
    const SaveFile *file = context;
    const FatCard *reader = &file->card.reader;
    return reader->read(reader->context, file->sectors[offset / FAT_SECTOR_BYTES], bytes) == FAT_OK;
}

static void write_page(void *context, uint32_t offset, const uint8_t *bytes) {
    const SaveFile *file = context;
    file->card.write(file->card.reader.context, file->sectors[offset / FAT_SECTOR_BYTES], bytes);
}

// If the card has been changed, or the file deleted on a computer, its sectors may be another
// file's. So its entry in the folder is read again before each write.
static MediumState file_state(void *context) {
    SaveFile *file = context;
    for (uint32_t attempt = 0; attempt < MAX_READ_ATTEMPTS; attempt++) {
        if (fat_has_entry(&file->fat, &file->entry)) {
            return MEDIUM_READY;
        }
    }
    return MEDIUM_REPLACED;
}

Medium save_file_open(SaveFile *file, SdCard card, RunningRom rom) {
    file->card = card;
    file->rom = rom;
    if (!find_file(file) || fat_is_read_only(&file->entry) ||
        fat_list_sectors(&file->fat, &file->entry, file->sectors, SAVE_FILE_SECTORS) != FAT_OK) {
        return (Medium){0};
    }
    return (Medium){file, NDS_MAX_SAVE_SIZE, FAT_SECTOR_BYTES, read_page, write_page, file_state};
}
