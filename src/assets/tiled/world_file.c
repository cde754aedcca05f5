// Lists the maps of a .world file. A world names maps one by one, or has patterns: Perl-style
// regular expressions that are matched against the names in the world's own folder. A pattern's two
// groups capture the map's column and row.
#include "src/assets/tiled/world_file.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>
#include <stdlib.h>
#include <string.h>

#include "src/assets/tiled/reader.h"
#include "src/text/normalize.h"

enum {
    MAX_PATTERNS = 64,
    MAX_PATTERN_BYTES = 250,
    // A pattern can backtrack for hours on a short name. This many steps, for all of a world's
    // patterns and names together, take well under a second.
    MAX_MATCH_STEPS = 1 << 24,
    MAX_MATCH_KILOBYTES = 4096,
};

typedef struct {
    TiledReader *reader;
    WorldEntries entries;
    uint32_t pattern_count;
    uint32_t match_steps;
} WorldListing;

static int64_t read_pixels(TiledReader *reader, const TiledNode *node, const char *key,
                           int64_t otherwise) {
    return node_attribute(node, key) ? read_integer(reader, node, key, INT32_MIN, INT32_MAX)
                                     : otherwise;
}

static bool is_listed(const WorldListing *listing, const char *path) {
    for (uint32_t i = 0; i < listing->entries.count; i++) {
        if (strcmp(listing->entries.items[i].file.path, path) == 0) {
            return true;
        }
    }
    return false;
}

static void add_entry(WorldListing *listing, const TiledNode *node, WorldEntry entry) {
    if (entry.file.problem) {
        tiled_error_unreadable(listing->reader, node, &entry.file, "map");
    } else if (listing->entries.count == MAX_WORLD_MAPS) {
        tiled_error(listing->reader, node, "a world cannot have more than %d maps", MAX_WORLD_MAPS);
    } else {
        LIST_PUSH(listing->reader->arena, &listing->entries, entry);
    }
}

static void read_entry(WorldListing *listing, const TiledNode *node) {
    TiledReader *reader = listing->reader;
    const char *name = attribute_or_empty(node, "fileName");
    if (!*name) {
        tiled_error(reader, node, "this map of the world has no 'fileName'");
        return;
    }
    add_entry(listing, node,
              (WorldEntry){read_named_file(reader, node, name), read_pixels(reader, node, "x", 0),
                           read_pixels(reader, node, "y", 0), node->place});
}

static void add_match(WorldListing *listing, const TiledNode *node, const char *name,
                      int32_t column, int32_t row) {
    TiledReader *reader = listing->reader;
    const WorldEntry entry = {read_named_file(reader, node, name),
                              column * read_pixels(reader, node, "multiplierX", 1) +
                                  read_pixels(reader, node, "offsetX", 0),
                              row * read_pixels(reader, node, "multiplierY", 1) +
                                  read_pixels(reader, node, "offsetY", 0),
                              node->place};
    if (entry.file.problem || (tiled_is_map(name, (const char *)entry.file.bytes) &&
                               !is_listed(listing, entry.file.path))) {
        add_entry(listing, node, entry);
    }
}

// PCRE2 calls this before each item of a pattern. Its own limit starts afresh at each position in
// each name, so it would not bound the total.
static int count_match_step(pcre2_callout_block *block, void *context) {
    (void)block;
    WorldListing *listing = context;
    return ++listing->match_steps > MAX_MATCH_STEPS ? PCRE2_ERROR_MATCHLIMIT : 0;
}

// As in Tiled, a group that holds no number gives 0.
static int32_t captured_number(pcre2_match_data *match, uint32_t group) {
    PCRE2_UCHAR digits[UINT8_MAX + 1];
    PCRE2_SIZE size = sizeof digits;
    const bool is_set = pcre2_substring_copy_bynumber(match, group, digits, &size) == 0;
    const long long number = is_set ? strtoll((const char *)digits, NULL, 10) : 0;
    return number >= INT32_MIN && number <= INT32_MAX ? (int32_t)number : 0;
}

static void add_matches(WorldListing *listing, const TiledNode *node, const pcre2_code *pattern) {
    TiledReader *reader = listing->reader;
    const Files *files = reader->files;
    pcre2_match_data *match = check_allocation(pcre2_match_data_create_from_pattern(pattern, NULL));
    pcre2_match_context *limits = check_allocation(pcre2_match_context_create(NULL));
    pcre2_set_callout(limits, count_match_step, listing);
    pcre2_set_heap_limit(limits, MAX_MATCH_KILOBYTES);
    const char *const *name = files->list ? files->list(files->context, node->place.file) : NULL;
    for (; name && *name && !reader->failed; name++) {
        const int result =
            tiled_is_map_name(*name)
                ? pcre2_match(pattern, (PCRE2_SPTR)*name, strlen(*name), 0, 0, match, limits)
                : PCRE2_ERROR_NOMATCH;
        if (result >= 0) {
            add_match(listing, node, *name, captured_number(match, 1), captured_number(match, 2));
        } else if (result != PCRE2_ERROR_NOMATCH) {
            tiled_error(reader, node, "cannot use this pattern: it has too many repeats");
        }
    }
    pcre2_match_context_free(limits);
    pcre2_match_data_free(match);
}

static void read_pattern(WorldListing *listing, const TiledNode *node) {
    TiledReader *reader = listing->reader;
    const char *text = attribute_or_empty(node, "regexp");
    if (++listing->pattern_count > MAX_PATTERNS) {
        tiled_error(reader, node, "cannot use this pattern: a world cannot have more than %d",
                    MAX_PATTERNS);
        return;
    }
    if (strlen(text) > MAX_PATTERN_BYTES) {
        tiled_error(reader, node, "cannot use this pattern: it is longer than %d bytes",
                    MAX_PATTERN_BYTES);
        return;
    }
    int error = 0;
    PCRE2_SIZE error_offset = 0;
    uint32_t group_count = 0;
    pcre2_code *pattern = pcre2_compile((PCRE2_SPTR)text, strlen(text), PCRE2_AUTO_CALLOUT, &error,
                                        &error_offset, NULL);
    pcre2_pattern_info(pattern, PCRE2_INFO_CAPTURECOUNT, &group_count);
    if (group_count == 2) {
        add_matches(listing, node, pattern);
    } else {
        tiled_error(
            reader, node, "cannot use this pattern: %s",
            pattern ? "its 'regexp' needs two groups in parentheses, for the column and the row"
            : error == PCRE2_ERROR_PATTERN_TOO_LARGE ? "it has too many repeats"
                                                     : "its 'regexp' is not a regular expression");
    }
    pcre2_code_free(pattern);
}

static void read_all(WorldListing *listing, const TiledNode *root, const char *name,
                     void (*read)(WorldListing *, const TiledNode *)) {
    for (const TiledNode *node = root->children; node && !listing->reader->failed;
         node = node->next) {
        if (node_is(node, name)) {
            read(listing, node);
        }
    }
}

WorldEntries tiled_read_world(TiledReader *shared, const File *file) {
    WorldListing listing = {.reader = shared};
    if (tiled_is_map(file->path, (const char *)file->bytes)) {
        const File *only_map = arena_copy(shared->arena, file, sizeof *file);
        LIST_PUSH(shared->arena, &listing.entries,
                  (WorldEntry){*file, 0, 0, {only_map, WHOLE_FILE}});
        return listing.entries;
    }
    const TiledNode *root = read_document(shared, file, "world");
    if (root) {
        read_all(&listing, root, "maps", read_entry);
        read_all(&listing, root, "patterns", read_pattern);
    }
    if (root && !listing.entries.count) {
        tiled_error(shared, root, "this world has no maps%s",
                    listing.pattern_count
                        ? ": no map in its folder has a name that its patterns match"
                        : "");
    }
    return shared->failed ? (WorldEntries){0} : listing.entries;
}

// A PuzzleScript game may have any extension, so the name alone decides nothing.
bool tiled_is_world(const char *path, const char *text) {
    const char first = *skip_leading_space(text);
    if (has_extension(path, "world")) {
        return first == '{' || !first;
    }
    return first == '{' && !strstr(text, "tilewidth") &&
           (strstr(text, "\"fileName\"") || strstr(text, "\"regexp\""));
}
