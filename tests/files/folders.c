#include "tests/files/folders.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static void add_entries(Folder *folder, const char *top, const char *within) {
    struct dirent **found = NULL;
    const int count = scandir(FORMATTED("%s/%s", top, within), &found, NULL, alphasort);
    assert_true(count >= 0);
    for (int i = 0; i < count; i++) {
        const bool is_link_up = !strcmp(found[i]->d_name, ".") || !strcmp(found[i]->d_name, "..");
        FolderEntry entry = {.name = FORMATTED("%s%s", within, found[i]->d_name)};
        const char *path = FORMATTED("%s/%s", top, entry.name);
        struct stat facts;
        free(found[i]);
        if (is_link_up || stat(path, &facts) != 0) {
            continue;
        }
        entry.bytes = S_ISDIR(facts.st_mode) ? NULL : read_file(path, &entry.size);
        LIST_PUSH(test_arena(), folder, entry);
        if (!entry.bytes) {
            add_entries(folder, top, FORMATTED("%s/", entry.name));
        }
    }
    free(found);
}

Folder read_folder(const char *path) {
    Folder folder = {0};
    add_entries(&folder, path, "");
    return folder;
}

const char *write_folder(const char *name, Folder folder) {
    mkdir(scratch_path(name), S_IRWXU);
    for (const FolderEntry *entry = folder.items; entry < folder.items + folder.count; entry++) {
        const char *path = FORMATTED("%s/%s", name, entry->name);
        if (entry->bytes) {
            scratch_bytes(path, entry->bytes, entry->size);
        } else {
            mkdir(scratch_path(path), S_IRWXU);
        }
    }
    return scratch_path(name);
}

Folder bundled_game(const char *name) {
    return read_folder(FORMATTED(TESELA_SOURCE_DIR "/games/%s", name));
}

FolderEntry *find_entry(Folder folder, const char *name) {
    uint32_t i = 0;
    while (strcmp(folder.items[i].name, name) != 0) {
        assert_true(++i < folder.count);
    }
    return &folder.items[i];
}

void set_text(FolderEntry *entry, const char *text) {
    entry->bytes = text;
    entry->size = strlen(text);
}

void assert_folders_equal(Folder a, Folder b) {
    for (uint32_t i = 0; i < a.count && i < b.count; i++) {
        assert_string_equal(a.items[i].name, b.items[i].name);
        if (a.items[i].size != b.items[i].size ||
            (a.items[i].size && memcmp(a.items[i].bytes, b.items[i].bytes, a.items[i].size) != 0)) {
            fail_msg("'%s' differs", a.items[i].name);
        }
    }
    assert_int_equal(a.count, b.count);
}
