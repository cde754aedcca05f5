// Offsets are those of Microsoft's FAT specification and of UEFI. The Arduino looks only at short
// names in the root folder, and its linker leaves the rest out.
#include "platform/fat/fat.h"

#include <string.h>

// In a volume's first sector.
enum {
    SECTOR_SIZE_OFFSET = 11,
    CLUSTER_SECTORS_OFFSET = 13,
    RESERVED_SECTORS_OFFSET = 14,
    TABLE_COUNT_OFFSET = 16,
    ROOT_ENTRIES_OFFSET = 17,
    SHORT_TOTAL_OFFSET = 19,
    SHORT_TABLE_SECTORS_OFFSET = 22,
    TOTAL_OFFSET = 32,
    TABLE_SECTORS_OFFSET = 36,
    FLAGS_OFFSET = 40,
    ROOT_CLUSTER_OFFSET = 44,
    SIGNATURE_OFFSET = 510,
    HAS_ONE_LIVE_TABLE = 0x80,
    LIVE_TABLE = 0x0F,
};

// In a folder's entry.
enum {
    STEM_LETTERS = 8,
    NAME_LETTERS = 11,
    ATTRIBUTES_OFFSET = 11,
    HIGH_CLUSTER_OFFSET = 20,
    LOW_CLUSTER_OFFSET = 26,
    SIZE_OFFSET = 28,
    READ_ONLY = 0x01,
    LABEL = 0x08,
    FOLDER = 0x10,
    DELETED = 0xE5,
    MAX_FOLDER_SECTORS = 4096,
};

// A long name is in entries of its own before the short one, in parts that count down to 1.
enum {
    LONG_NAME_ATTRIBUTES = 0x0F,
    ATTRIBUTE_BITS = 0x3F,
    LAST_PART = 0x40,
    PART_UNITS = 13,
    CHECKSUM_OFFSET = 13,
    // Stands for a short name's letter that is not ASCII, because the card does not say which code
    // page it is in.
    UNKNOWN_LETTER = 0xFFFD,
};

// In partition tables.
enum {
    PARTITIONS = FAT_VOLUMES - 1,
    MBR_ENTRIES_OFFSET = 446,
    MBR_ENTRY_BYTES = 16,
    MBR_TYPE_OFFSET = 4,
    MBR_START_OFFSET = 8,
    GPT_TYPE = 0xEE,
    GPT_ENTRIES_SECTOR_OFFSET = 72,
    GPT_ENTRY_BYTES = 128,
    GPT_START_OFFSET = 32,
};

enum {
    SECTOR_SHIFT = 9,
    FIRST_CLUSTER = 2,
    MIN_FAT16_CLUSTERS = 4085,
};

#define SIGNATURE 0xAA55U
#define MAX_FAT16_CLUSTERS UINT32_C(0xFFF4)
#define FAT32_ENTRY_BITS UINT32_C(0x0FFFFFFF)
#define FAT16_END UINT32_C(0xFFF8)
#define FAT32_END UINT32_C(0x0FFFFFF8)

static uint16_t read_16(const uint8_t *bytes) {
    return (uint16_t)(bytes[0] | (uint16_t)bytes[1] << 8);
}

static uint32_t read_32(const uint8_t *bytes) {
    return read_16(bytes) | (uint32_t)read_16(bytes + 2) << 16;
}

static FatResult load(Fat *fat, uint32_t sector) {
    if (fat->has_sector && fat->sector == sector) {
        return FAT_OK;
    }
    const FatResult result = fat->card.read(fat->card.context, sector, fat->bytes);
    fat->sector = sector;
    fat->has_sector = result == FAT_OK;
    return result;
}

void fat_clear_cache(Fat *fat) {
    fat->has_sector = false;
}

// ---- Clusters ----

static bool is_cluster(const Fat *fat, uint32_t cluster) {
    return cluster - FIRST_CLUSTER < fat->cluster_count;
}

static bool is_chain_end(const Fat *fat, uint32_t cluster) {
    return cluster >= (fat->is_32 ? FAT32_END : FAT16_END);
}

static uint32_t sector_of(const Fat *fat, uint32_t cluster) {
    return fat->data + ((cluster - FIRST_CLUSTER) << fat->cluster_shift);
}

// Replaces `*cluster` with the next in its chain.
static FatResult next_cluster(Fat *fat, uint32_t *cluster) {
    const uint32_t offset = *cluster * (fat->is_32 ? 4 : 2);
    const FatResult result = load(fat, fat->table + (offset >> SECTOR_SHIFT));
    if (result != FAT_OK) {
        return result;
    }
    const uint8_t *entry = fat->bytes + offset % FAT_SECTOR_BYTES;
    *cluster = fat->is_32 ? read_32(entry) & FAT32_ENTRY_BITS : read_16(entry);
    return is_cluster(fat, *cluster) ? FAT_OK : FAT_DAMAGED;
}

static FatResult seek(Fat *fat, FatFile *file, uint16_t index) {
    if (index < file->index || file->index < file->contiguous_count) {
        file->index =
            index < file->contiguous_count ? index : (uint16_t)(file->contiguous_count - 1);
        file->cluster = file->first + file->index;
    }
    while (file->index < index) {
        uint32_t next = file->cluster;
        const FatResult result = next_cluster(fat, &next);
        if (result != FAT_OK) {
            return result;
        }
        file->cluster = next;
        if (++file->index == file->contiguous_count && next == file->first + file->index) {
            file->contiguous_count++;
        }
    }
    return FAT_OK;
}

FatResult fat_read(Fat *fat, FatFile *file, uint32_t offset, void *bytes, uint16_t count) {
    memset(bytes, 0, count);
    if (offset >= file->size) {
        return FAT_OK;
    }
    const uint16_t sector = (uint16_t)(offset >> SECTOR_SHIFT);
    FatResult result = seek(fat, file, (uint16_t)(sector >> fat->cluster_shift));
    if (result == FAT_OK) {
        result =
            load(fat, sector_of(fat, file->cluster) + (sector & ((1U << fat->cluster_shift) - 1)));
    }
    if (result == FAT_OK) {
        const uint32_t left = file->size - offset;
        memcpy(bytes, fat->bytes + offset % FAT_SECTOR_BYTES, left < count ? (size_t)left : count);
    }
    return result;
}

// ---- The root folder ----

// A deleted entry starts with a byte that no name has. The entries of long names are marked so that
// they pass for volume labels.
static bool has_name(const uint8_t *entry, const char *name) {
    for (int i = 0; i < NAME_LETTERS; i++) {
        name += i == STEM_LETTERS && *name == '.';
        const int wanted = *name && *name != '.' ? *name++ : ' ';
        if (wanted != (entry[i] >= 'a' && entry[i] <= 'z' ? entry[i] - 'a' + 'A' : entry[i])) {
            return false;
        }
    }
    return !(entry[ATTRIBUTES_OFFSET] & (LABEL | FOLDER));
}

static uint32_t first_cluster(const Fat *fat, const uint8_t *entry) {
    const uint32_t high = fat->is_32 ? read_16(entry + HIGH_CLUSTER_OFFSET) : 0;
    return high << 16 | read_16(entry + LOW_CLUSTER_OFFSET);
}

static FatResult open_entry(Fat *fat, const uint8_t *entry, FatFile *file) {
    const uint32_t size = read_32(entry + SIZE_OFFSET);
    *file = (FatFile){.size = size < FAT_MAX_FILE_BYTES ? size : FAT_MAX_FILE_BYTES,
                      .first = first_cluster(fat, entry),
                      .contiguous_count = 1};
    if (size == 0) {
        return FAT_OK;
    }
    const uint16_t last = (uint16_t)((file->size - 1) >> SECTOR_SHIFT >> fat->cluster_shift);
    return is_cluster(fat, file->first) ? seek(fat, file, last) : FAT_DAMAGED;
}

static FatResult load_next_sector(Fat *fat, FatWalk *walk) {
    const uint16_t count = walk->count++;
    if (!fat->is_32 && walk->cluster == 0) {
        return fat->root + count < fat->data ? load(fat, fat->root + count) : FAT_MISSING;
    }
    const uint16_t within = (uint16_t)(count & ((1U << fat->cluster_shift) - 1));
    if (count > 0 && within == 0) {
        walk->loop_marker = (count & (count - 1)) == 0 ? walk->cluster : walk->loop_marker;
        const FatResult result = next_cluster(fat, &walk->cluster);
        if (result != FAT_OK) {
            return is_chain_end(fat, walk->cluster) ? FAT_MISSING : result;
        }
    }
    if (!is_cluster(fat, walk->cluster) || walk->cluster == walk->loop_marker ||
        count == MAX_FOLDER_SECTORS) {
        return FAT_DAMAGED;
    }
    return load(fat, sector_of(fat, walk->cluster) + within);
}

FatResult fat_open(Fat *fat, const char *name, FatFile *file) {
    FatWalk walk = {.cluster = fat->is_32 ? fat->root : 0};
    FatResult result = FAT_OK;
    while ((result = load_next_sector(fat, &walk)) == FAT_OK) {
        for (int at = 0; at < FAT_SECTOR_BYTES; at += FAT_ENTRY_BYTES) {
            if (fat->bytes[at] == 0) {
                return FAT_MISSING;
            }
            if (has_name(fat->bytes + at, name)) {
                return open_entry(fat, fat->bytes + at, file);
            }
        }
    }
    return result;
}

// ---- Long names and sub-folders ----

FatFolder fat_root_folder(const Fat *fat) {
    return (FatFolder){.walk.cluster = fat->is_32 ? fat->root : 0};
}

bool fat_enter_folder(const Fat *fat, const FatEntry *entry, FatFolder *folder) {
    *folder = (FatFolder){.walk.cluster = first_cluster(fat, entry->bytes)};
    return entry->bytes[ATTRIBUTES_OFFSET] & FOLDER && is_cluster(fat, folder->walk.cluster);
}

// Reads the next 32 bytes of the folder, whatever they hold.
static FatResult next_raw_entry(Fat *fat, FatFolder *folder, FatEntry *entry) {
    const FatResult result =
        folder->offset == 0 ? load_next_sector(fat, &folder->walk) : load(fat, folder->sector);
    if (result != FAT_OK) {
        return result;
    }
    entry->sector = folder->sector = fat->sector;
    entry->offset = folder->offset;
    memcpy(entry->bytes, fat->bytes + folder->offset, FAT_ENTRY_BYTES);
    folder->offset = (uint16_t)((folder->offset + FAT_ENTRY_BYTES) % FAT_SECTOR_BYTES);
    return entry->bytes[0] == 0 ? FAT_MISSING : FAT_OK;
}

typedef struct {
    uint8_t part; // the number of the last one that was read; 0 if there is no name under way
    uint8_t checksum;
} LongName;

static void add_name_part(LongName *long_name, FatEntry *entry) {
    static const uint8_t offsets[PART_UNITS] = {1, 3, 5, 7, 9, 14, 16, 18, 20, 22, 24, 28, 30};
    const uint8_t part = (uint8_t)(entry->bytes[0] & ~LAST_PART);
    const uint8_t checksum = entry->bytes[CHECKSUM_OFFSET];
    const bool is_last = entry->bytes[0] & LAST_PART;
    const bool follows = part + 1 == long_name->part && checksum == long_name->checksum;
    const bool is_valid = (is_last || follows) && part <= FAT_MAX_NAME_UNITS / PART_UNITS;
    *long_name = (LongName){is_valid ? part : 0, checksum};
    if (long_name->part == 0) {
        return;
    }
    FatName *name = &entry->name;
    name->length = is_last ? (uint16_t)(part * PART_UNITS) : name->length;
    for (int i = 0; i < PART_UNITS; i++) {
        const uint16_t at = (uint16_t)((part - 1) * PART_UNITS + i);
        name->units[at] = read_16(entry->bytes + offsets[i]);
        name->length = name->units[at] == 0 && at < name->length ? at : name->length;
    }
}

// A program that knows only short names leaves a long one behind when it renames a file. The
// checksum then no longer matches.
static bool belongs_to(LongName long_name, const uint8_t *entry) {
    uint8_t sum = 0;
    for (int i = 0; i < NAME_LETTERS; i++) {
        sum = (uint8_t)((sum << 7 | sum >> 1) + entry[i]);
    }
    return long_name.part == 1 && long_name.checksum == sum;
}

static void read_short_name(const uint8_t *entry, FatName *name) {
    name->length = 0;
    for (int i = 0; i < NAME_LETTERS; i++) {
        if (i == STEM_LETTERS && entry[i] != ' ') {
            name->units[name->length++] = '.';
        }
        if (entry[i] != ' ') {
            name->units[name->length++] = entry[i] <= INT8_MAX ? entry[i] : UNKNOWN_LETTER;
        }
    }
}

FatResult fat_next_entry(Fat *fat, FatFolder *folder, FatEntry *entry) {
    LongName long_name = {0};
    FatResult result = FAT_OK;
    while ((result = next_raw_entry(fat, folder, entry)) == FAT_OK) {
        const uint8_t first = entry->bytes[0];
        const uint8_t attributes = entry->bytes[ATTRIBUTES_OFFSET];
        if (first != DELETED && (attributes & ATTRIBUTE_BITS) == LONG_NAME_ATTRIBUTES) {
            add_name_part(&long_name, entry);
        } else if (first == DELETED || first == '.' || attributes & LABEL) {
            long_name.part = 0;
        } else {
            if (!belongs_to(long_name, entry->bytes)) {
                read_short_name(entry->bytes, &entry->name);
            }
            break;
        }
    }
    return result;
}

static uint16_t to_capital(uint16_t unit) {
    return unit >= 'a' && unit <= 'z' ? (uint16_t)(unit - 'a' + 'A') : unit;
}

static bool units_equal(uint16_t a, uint16_t b) {
    return to_capital(a) == to_capital(b) || (a == UNKNOWN_LETTER && b > INT8_MAX) ||
           (b == UNKNOWN_LETTER && a > INT8_MAX);
}

bool fat_names_equal(const FatName *a, const FatName *b) {
    uint16_t same = 0;
    while (same < a->length && same < b->length && units_equal(a->units[same], b->units[same])) {
        same++;
    }
    return same == a->length && same == b->length;
}

// Only a name in ASCII is compared with the short one, which could otherwise match a neighbour's.
static bool has_short_name(const FatEntry *entry, const FatName *name) {
    FatName short_name;
    read_short_name(entry->bytes, &short_name);
    for (uint16_t i = 0; i < short_name.length; i++) {
        if (short_name.units[i] == UNKNOWN_LETTER) {
            return false;
        }
    }
    return fat_names_equal(&short_name, name);
}

FatResult fat_find_entry(Fat *fat, FatFolder folder, const FatName *name, FatEntry *entry) {
    FatResult result = FAT_OK;
    while ((result = fat_next_entry(fat, &folder, entry)) == FAT_OK &&
           !fat_names_equal(&entry->name, name) && !has_short_name(entry, name)) {
    }
    return result;
}

FatResult fat_open_entry(Fat *fat, const FatEntry *entry, FatFile *file) {
    return entry->bytes[ATTRIBUTES_OFFSET] & FOLDER ? FAT_MISSING
                                                    : open_entry(fat, entry->bytes, file);
}

bool fat_is_read_only(const FatEntry *entry) {
    return entry->bytes[ATTRIBUTES_OFFSET] & READ_ONLY;
}

bool fat_has_entry(Fat *fat, const FatEntry *entry) {
    fat_clear_cache(fat);
    return load(fat, entry->sector) == FAT_OK &&
           memcmp(fat->bytes + entry->offset, entry->bytes, FAT_ENTRY_BYTES) == 0;
}

FatResult fat_list_sectors(Fat *fat, const FatEntry *entry, uint32_t *sectors, uint16_t count) {
    FatFile file;
    FatResult result = fat_open_entry(fat, entry, &file);
    if (result != FAT_OK) {
        return result;
    }
    uint32_t next = file.cluster; // opening has followed the chain to the file's last cluster
    if (file.size < (uint32_t)count * FAT_SECTOR_BYTES || next_cluster(fat, &next) == FAT_OK ||
        !is_chain_end(fat, next)) {
        return FAT_DAMAGED;
    }
    for (uint16_t i = 0; i < count && result == FAT_OK; i++) {
        result = seek(fat, &file, (uint16_t)(i >> fat->cluster_shift));
        sectors[i] = sector_of(fat, file.cluster) + (i & ((1U << fat->cluster_shift) - 1));
    }
    return result;
}

// ---- Volumes ----

// Returns the base 2 logarithm of `value`, or -1 if it is not a power of two.
static int8_t exact_log2(uint16_t value) {
    for (int8_t shift = 0; shift < 16; shift++) {
        if (value == 1U << shift) {
            return shift;
        }
    }
    return -1;
}

static uint32_t short_or_long(const uint8_t *short_field, const uint8_t *long_field) {
    return read_16(short_field) ? read_16(short_field) : read_32(long_field);
}

// `scale` is the shift from the volume's sectors to the card's.
static FatResult read_layout(Fat *fat, uint32_t start, uint8_t scale) {
    const uint8_t *boot = fat->bytes;
    const uint32_t total = short_or_long(boot + SHORT_TOTAL_OFFSET, boot + TOTAL_OFFSET) << scale;
    const uint32_t table_sectors =
        short_or_long(boot + SHORT_TABLE_SECTORS_OFFSET, boot + TABLE_SECTORS_OFFSET) << scale;
    const uint32_t root_bytes = (uint32_t)read_16(boot + ROOT_ENTRIES_OFFSET) * FAT_ENTRY_BYTES;
    fat->is_32 = read_16(boot + SHORT_TABLE_SECTORS_OFFSET) == 0;
    fat->table = start + ((uint32_t)read_16(boot + RESERVED_SECTORS_OFFSET) << scale);
    fat->root = fat->table + boot[TABLE_COUNT_OFFSET] * table_sectors;
    fat->data = fat->root + ((root_bytes + FAT_SECTOR_BYTES - 1) >> SECTOR_SHIFT);
    if (table_sectors == 0 || fat->data - start >= total) {
        return FAT_DAMAGED;
    }
    fat->cluster_count = (total - (fat->data - start)) >> fat->cluster_shift;
    if (!fat->is_32) {
        return fat->cluster_count < MIN_FAT16_CLUSTERS   ? FAT_UNKNOWN_FORMAT
               : fat->cluster_count > MAX_FAT16_CLUSTERS ? FAT_DAMAGED
                                                         : FAT_OK;
    }
    fat->root = read_32(boot + ROOT_CLUSTER_OFFSET);
    if (boot[FLAGS_OFFSET] & HAS_ONE_LIVE_TABLE) {
        fat->table += (uint8_t)(boot[FLAGS_OFFSET] & LIVE_TABLE) * table_sectors;
    }
    return FAT_OK;
}

// exFAT and NTFS have zeros where these fields would be.
static FatResult mount(Fat *fat, uint32_t start) {
    const FatResult result = load(fat, start);
    if (result != FAT_OK) {
        return result == FAT_NO_CARD ? result : FAT_UNKNOWN_FORMAT;
    }
    const uint8_t *boot = fat->bytes;
    const int8_t scale = (int8_t)(exact_log2(read_16(boot + SECTOR_SIZE_OFFSET)) - SECTOR_SHIFT);
    const int8_t cluster_shift = exact_log2(boot[CLUSTER_SECTORS_OFFSET]);
    if (read_16(boot + SIGNATURE_OFFSET) != SIGNATURE || scale < 0 || scale > 3 ||
        cluster_shift < 0 || read_16(boot + RESERVED_SECTORS_OFFSET) == 0 ||
        boot[TABLE_COUNT_OFFSET] == 0) {
        return FAT_UNKNOWN_FORMAT;
    }
    fat->cluster_shift = (uint8_t)(cluster_shift + scale);
    return read_layout(fat, start, (uint8_t)scale);
}

// Stores each partition's first sector, or 0 if there is none. A card with no partition table has
// code or text in its place, which at worst names sectors that turn out not to start a volume.
static FatResult list_partitions(Fat *fat, uint32_t starts[PARTITIONS]) {
    FatResult result = load(fat, 0);
    const bool is_gpt = fat->bytes[MBR_ENTRIES_OFFSET + MBR_TYPE_OFFSET] == GPT_TYPE;
    if (result == FAT_OK && is_gpt) {
        result = load(fat, 1);
    }
    if (result == FAT_OK && is_gpt) {
        result = load(fat, read_32(fat->bytes + GPT_ENTRIES_SECTOR_OFFSET));
    }
    for (uint8_t i = 0; i < PARTITIONS && result == FAT_OK; i++) {
        starts[i] = read_32(is_gpt ? fat->bytes + i * GPT_ENTRY_BYTES + GPT_START_OFFSET
                                   : fat->bytes + MBR_ENTRIES_OFFSET + i * MBR_ENTRY_BYTES +
                                         MBR_START_OFFSET);
    }
    return result;
}

FatResult fat_mount(Fat *fat, FatCard card, uint32_t volume) {
    fat->card = card;
    fat_clear_cache(fat);
    uint32_t starts[FAT_VOLUMES] = {0};
    list_partitions(fat, starts);
    return starts[volume] != 0 || volume == PARTITIONS ? mount(fat, starts[volume])
                                                       : FAT_UNKNOWN_FORMAT;
}

FatResult fat_find(Fat *fat, FatCard card, const char *name, FatFile *file) {
    fat->card = card;
    fat_clear_cache(fat);
    uint32_t starts[FAT_VOLUMES] = {0};
    FatResult worst =
        list_partitions(fat, starts) == FAT_NO_CARD ? FAT_NO_CARD : FAT_UNKNOWN_FORMAT;
    for (uint8_t i = 0; i <= PARTITIONS && worst != FAT_NO_CARD; i++) {
        FatResult result =
            starts[i] != 0 || i == PARTITIONS ? mount(fat, starts[i]) : FAT_UNKNOWN_FORMAT;
        if (result == FAT_OK) {
            result = fat_open(fat, name, file);
        }
        if (result == FAT_OK) {
            return FAT_OK;
        }
        worst = result > worst ? result : worst;
    }
    return worst;
}
