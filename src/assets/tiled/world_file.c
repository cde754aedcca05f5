// A pattern is matched against the names in the world's own folder, and its first two groups are
// the map's column and row.
#include "src/assets/tiled/world_file.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "src/assets/tiled/name_pattern.h"
#include "src/assets/tiled/reader.h"
#include "src/text/saved_text.h"

enum {
    MAX_PATTERNS = 64,
};

typedef struct {
    Reader *reader;
    WorldEntries entries;
    uint32_t pattern_count;
} Lister;

static int64_t read_pixels(Reader *reader, const Node *node, const char *key, int64_t otherwise) {
    return node_text(node, key) ? read_integer(reader, node, key, INT32_MIN, INT32_MAX) : otherwise;
}

static bool is_listed(const Lister *lister, const char *path) {
    for (uint32_t i = 0; i < lister->entries.count; i++) {
        if (strcmp(lister->entries.items[i].file.path, path) == 0) {
            return true;
        }
    }
    return false;
}

static void add_entry(Lister *lister, const Node *node, WorldEntry entry) {
    if (entry.file.problem) {
        refuse_unread(lister->reader, node, &entry.file, "map");
    } else if (lister->entries.count == MAX_WORLD_MAPS) {
        refuse(lister->reader, node, "a world cannot have more than %d maps", MAX_WORLD_MAPS);
    } else {
        LIST_PUSH(lister->reader->arena, &lister->entries, entry);
    }
}

static void read_entry(Lister *lister, const Node *node) {
    Reader *reader = lister->reader;
    const char *name = text_or_empty(node, "fileName");
    if (!*name) {
        refuse(reader, node, "this map of the world has no 'fileName'");
        return;
    }
    add_entry(lister, node,
              (WorldEntry){read_named_file(reader, node, name), read_pixels(reader, node, "x", 0),
                           read_pixels(reader, node, "y", 0), node->place});
}

static void add_match(Lister *lister, const Node *node, const char *name, const int32_t at[2]) {
    Reader *reader = lister->reader;
    const WorldEntry entry = {read_named_file(reader, node, name),
                              at[0] * read_pixels(reader, node, "multiplierX", 1) +
                                  read_pixels(reader, node, "offsetX", 0),
                              at[1] * read_pixels(reader, node, "multiplierY", 1) +
                                  read_pixels(reader, node, "offsetY", 0),
                              node->place};
    if (entry.file.problem || (tiled_recognises(name, (const char *)entry.file.bytes) &&
                               !is_listed(lister, entry.file.path))) {
        add_entry(lister, node, entry);
    }
}

static void read_pattern(Lister *lister, const Node *node) {
    Reader *reader = lister->reader;
    const Files *files = reader->files;
    NamePattern pattern;
    const char *problem =
        ++lister->pattern_count > MAX_PATTERNS
            ? arena_format(reader->arena, "a world cannot have more than %d", MAX_PATTERNS)
            : name_pattern_compile(&pattern, text_or_empty(node, "regexp"));
    if (problem) {
        refuse(reader, node, "cannot use this pattern: %s", problem);
        return;
    }
    const char *const *name = files->list ? files->list(files->context, node->place.file) : NULL;
    for (; name && *name && !reader->failed; name++) {
        int32_t at[2];
        if (tiled_is_map_name(*name) && name_pattern_match(&pattern, *name, at)) {
            add_match(lister, node, *name, at);
        }
    }
    name_pattern_free(&pattern);
}

static void read_all(Lister *lister, const Node *root, const char *name,
                     void (*read)(Lister *, const Node *)) {
    for (const Node *node = root->children; node && !lister->reader->failed; node = node->next) {
        if (node_is(node, name)) {
            read(lister, node);
        }
    }
}

WorldEntries tiled_read_world(Reader *shared, const File *file) {
    Lister lister = {.reader = shared};
    if (tiled_recognises(file->path, (const char *)file->bytes)) {
        const File *lone = arena_copy(shared->arena, file, sizeof *file);
        LIST_PUSH(shared->arena, &lister.entries, (WorldEntry){*file, 0, 0, {lone, WHOLE_FILE}});
        return lister.entries;
    }
    const Node *root = read_document(shared, file, "world");
    if (root) {
        read_all(&lister, root, "maps", read_entry);
        read_all(&lister, root, "patterns", read_pattern);
    }
    if (root && !lister.entries.count) {
        refuse(shared, root, "this world has no maps%s",
               lister.pattern_count ? ": no map in its folder has a name that its patterns match"
                                    : "");
    }
    return shared->failed ? (WorldEntries){0} : lister.entries;
}

// A PuzzleScript game may have any extension, so the name alone decides nothing.
bool tiled_recognises_world(const char *path, const char *text) {
    const char *dot = strrchr(path, '.');
    const char first = *skip_margin(text);
    if (dot && strcasecmp(dot, ".world") == 0) {
        return first == '{' || !first;
    }
    return first == '{' && !strstr(text, "tilewidth") &&
           (strstr(text, "\"fileName\"") || strstr(text, "\"regexp\""));
}
