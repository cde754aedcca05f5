// Images are mapped, so a sparse one of many gigabytes costs nothing. A folder's card has no
// partition table, one FAT, and each file in one run of clusters.
#include "simulator/card_image.h"

#include <ctype.h>
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdbool.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    SECTOR = 512,
    CLUSTER = 16 * SECTOR,
    FIRST_CLUSTER = 2,
    CLUSTERS = 32766,
    END_OF_CHAIN = 0xFFFF,
    ENTRY_BYTES = 32,
    ENTRIES = 512,
    STEM_LETTERS = 8,
    NAME_LETTERS = 11,
    FAT_OFFSET = SECTOR,
    ROOT_OFFSET = FAT_OFFSET + (FIRST_CLUSTER + CLUSTERS) * 2,
    DATA_OFFSET = ROOT_OFFSET + ENTRIES * ENTRY_BYTES,
    CARD_BYTES = DATA_OFFSET + CLUSTERS * CLUSTER,
};

typedef struct {
    uint8_t *bytes;
    uint32_t entries;
    uint32_t clusters;
} Volume;

static void put(uint8_t *place, uint32_t value, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        place[i] = (uint8_t)(value >> 8 * i);
    }
}

static void format(uint8_t *bytes) {
    put(bytes, 0x903CEB, 3); // a jump over these fields
    put(bytes + 11, SECTOR, 2);
    put(bytes + 13, CLUSTER / SECTOR, 1);
    put(bytes + 14, FAT_OFFSET / SECTOR, 2);
    put(bytes + 16, 1, 1); // FATs
    put(bytes + 17, ENTRIES, 2);
    put(bytes + 21, 0xF8, 1); // a fixed disk
    put(bytes + 22, (ROOT_OFFSET - FAT_OFFSET) / SECTOR, 2);
    put(bytes + 32, CARD_BYTES / SECTOR, 4);
    put(bytes + 510, 0xAA55, 2);
    put(bytes + FAT_OFFSET, 0xFFFFFFF8, 4);
}

// False if it needs a long name, in which case the firmware has no use for the file.
static bool make_short_name(const char *name, uint8_t letters[NAME_LETTERS]) {
    const size_t stem = strcspn(name, ".");
    const char *extension = name[stem] ? name + stem + 1 : "";
    if (stem == 0 || stem > STEM_LETTERS || strlen(extension) > NAME_LETTERS - STEM_LETTERS) {
        return false;
    }
    memset(letters, ' ', NAME_LETTERS);
    for (size_t i = 0; name[i]; i++) {
        if (i != stem) {
            letters[i < stem ? i : STEM_LETTERS + i - stem - 1] =
                (uint8_t)toupper((uint8_t)name[i]);
        }
    }
    return true;
}

static const char *add_file(Volume *volume, int file, off_t size, const uint8_t *letters) {
    if (volume->entries == ENTRIES || size > (off_t)(CLUSTERS - volume->clusters) * CLUSTER) {
        return "its files do not fit on a card of 256 MB";
    }
    if (read(file, volume->bytes + DATA_OFFSET + volume->clusters * CLUSTER, (size_t)size) !=
        size) {
        return "one of its files cannot be read";
    }
    uint8_t *entry = volume->bytes + ROOT_OFFSET + volume->entries++ * ENTRY_BYTES;
    memcpy(entry, letters, NAME_LETTERS);
    put(entry + 26, size > 0 ? FIRST_CLUSTER + volume->clusters : 0, 2);
    put(entry + 28, (uint32_t)size, 4);
    for (off_t left = size; left > 0; left -= CLUSTER) {
        const uint32_t cluster = FIRST_CLUSTER + volume->clusters++;
        put(volume->bytes + FAT_OFFSET + cluster * 2, left > CLUSTER ? cluster + 1 : END_OF_CHAIN,
            2);
    }
    return NULL;
}

static const char *copy_folder(uint8_t *bytes, DIR *folder) {
    Volume volume = {.bytes = bytes};
    const char *problem = NULL;
    format(bytes);
    for (const struct dirent *entry; !problem && (entry = readdir(folder));) {
        uint8_t letters[NAME_LETTERS];
        struct stat about;
        if (make_short_name(entry->d_name, letters) &&
            fstatat(dirfd(folder), entry->d_name, &about, 0) == 0 && S_ISREG(about.st_mode)) {
            const int file = openat(dirfd(folder), entry->d_name, O_RDONLY);
            problem = add_file(&volume, file, about.st_size, letters);
            close(file);
        }
    }
    return problem;
}

static const char *map(CardImage *image, const char *path, off_t size) {
    const int file = open(path, O_RDONLY);
    const off_t mapped = size ? size : lseek(file, 0, SEEK_END);
    void *bytes =
        mmap(NULL, (size_t)mapped, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_NORESERVE, file, 0);
    const int error = errno;
    close(file);
    if (bytes == MAP_FAILED) {
        return file < 0 ? "it cannot be read" : mapped == 0 ? "it is empty" : strerror(error);
    }
    *image = (CardImage){bytes, (uint64_t)mapped};
    return NULL;
}

const char *card_image_open(CardImage *image, const char *path) {
    *image = (CardImage){0};
    DIR *folder = opendir(path);
    if (!folder) {
        return map(image, path, 0);
    }
    const char *problem = map(image, "/dev/zero", CARD_BYTES);
    if (image->bytes) {
        problem = copy_folder(image->bytes, folder);
    }
    closedir(folder);
    return problem;
}

void card_image_close(CardImage *image) {
    if (image->bytes) {
        munmap(image->bytes, image->size);
    }
    *image = (CardImage){0};
}
