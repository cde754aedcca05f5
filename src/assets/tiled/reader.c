// What every part of the map reader uses: reporting errors, parsing each file once, and reading
// attributes and properties with their checks.
#include "src/assets/tiled/reader.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "src/text/normalize.h"
#include "src/text/text.h"

void tiled_error_at(TiledReader *reader, FilePlace place, const char *message, const char *fix) {
    if (!reader->failed) {
        diagnostics_in_file(reader->diagnostics, SEVERITY_ERROR, place, message, fix);
    }
    reader->failed = true;
}

void tiled_error_unreadable(TiledReader *reader, const TiledNode *node, const File *file,
                            const char *kind) {
    tiled_error_at(
        reader, node->place,
        arena_format(reader->arena, "cannot read the %s '%s': %s", kind, file->path, file->problem),
        file->fix);
}

bool require_memory(TiledReader *reader, const TiledNode *node, uint64_t size) {
    if (!arena_has_room(reader->arena, size)) {
        tiled_error(reader, node, ARENA_IS_FULL);
    }
    return !reader->failed;
}

static const TiledNode *parse(TiledReader *reader, const File *saved) {
    File *file = arena_copy(reader->arena, saved, sizeof *saved);
    const char *text = (const char *)saved->bytes;
    const char *bad_byte = find_bad_byte(text, saved->size);
    if (!bad_byte && arena_has_room(reader->arena, saved->size)) {
        text = normalize_text(reader->arena, text, &file->size);
        file->bytes = (const uint8_t *)text;
    }
    TiledDocument document = {reader->arena, .file = file};
    if (*skip_leading_space(text) == '{') {
        json_parse(&document);
    } else if (memchr(text, '<', file->size < 100 ? file->size : 100) ||
               *skip_leading_space(text) == '<') {
        xml_parse(&document);
    } else {
        document.problem = "it is not one of Tiled's files, which are XML or JSON";
        document.problem_offset = WHOLE_FILE;
    }
    // XML may declare another encoding. It is then parsed all the same, and only gets a warning.
    if (bad_byte) {
        const FilePlace place = {file, (size_t)(bad_byte - text)};
        const char *message = describe_bad_byte(reader->arena, bad_byte);
        if (document.problem) {
            tiled_error_at(reader, place, message, ENCODING_ADVICE);
        } else {
            diagnostics_in_file(reader->diagnostics, SEVERITY_WARNING, place, message,
                                ENCODING_ADVICE);
        }
    }
    if (document.problem) {
        tiled_error_at(reader, (FilePlace){file, document.problem_offset}, document.problem, NULL);
    }
    return reader->failed ? NULL : document.root;
}

const TiledNode *read_document(TiledReader *reader, const File *file, const char *kind) {
    TiledCache *cache = &reader->cache;
    const Interned known =
        table_intern(reader->arena, &cache->document_paths, file->path, strlen(file->path));
    if (known.is_new) {
        const TiledNode *parsed = parse(reader, file);
        LIST_PUSH(reader->arena, &cache->documents, parsed);
    }
    const TiledNode *root = cache->documents.items[known.number];
    reader->failed |= !root; // an earlier map has reported it
    // JSON that another program wrote may not say what it is.
    if (root && *root->name && !node_is(root, kind)) {
        tiled_error(reader, root, "this is a %.40s, where a %s is needed", root->name, kind);
    }
    return reader->failed ? NULL : root;
}

File read_named_file(const TiledReader *reader, const TiledNode *node, const char *name) {
    return reader->files->read(reader->files->context, name, node->place.file);
}

const TiledNode *read_named_document(TiledReader *reader, const TiledNode *node, const char *key,
                                     const char *kind) {
    const File file = read_named_file(reader, node, node_attribute(node, key));
    if (file.problem) {
        tiled_error_unreadable(reader, node, &file, kind);
        return NULL;
    }
    return read_document(reader, &file, kind);
}

static double read_number(TiledReader *reader, const TiledNode *node, const char *key, double min,
                          double max) {
    const char *text = node_attribute(node, key);
    char *end = NULL;
    const double number = strtod(text, &end);
    if (end == text || end[strspn(end, " ")] || isnan(number)) {
        tiled_error(reader, node, "'%s' is '%.40s', which is not a number", key, text);
    } else if (number < min || number > max) {
        tiled_error(reader, node, "'%s' is %.40s, and it must be from %.0f to %.0f", key, text, min,
                    max);
    } else {
        return number;
    }
    return min;
}

int64_t read_integer(TiledReader *reader, const TiledNode *node, const char *key, int64_t min,
                     int64_t max) {
    if (node_attribute(node, key)) {
        return (int64_t)read_number(reader, node, key, (double)min, (double)max);
    }
    if (min > 0) {
        tiled_error(reader, node, "this %s has no '%s'", *node->name ? node->name : "file", key);
        return min;
    }
    return 0;
}

double read_real(TiledReader *reader, const TiledNode *node, const char *key, double otherwise) {
    return node_attribute(node, key)
               ? read_number(reader, node, key, -MAX_COORDINATE, MAX_COORDINATE)
               : otherwise;
}

uint32_t read_colour(TiledReader *reader, const TiledNode *node, const char *key,
                     uint32_t otherwise) {
    const char *text = attribute_or_empty(node, key);
    const char *digits = text + (*text == '#');
    const size_t count = strspn(digits, "0123456789abcdefABCDEF");
    if (!digits[count] && (count == 6 || count == 8)) {
        return (uint32_t)strtoul(digits, NULL, 16) | (count == 6 ? 0xFF000000U : 0);
    }
    if (*text) {
        tiled_error(reader, node, "'%s' is '%.40s', which is not a colour such as #ff00ff", key,
                    text);
    }
    return otherwise;
}

const char *attribute_or_empty(const TiledNode *node, const char *key) {
    const char *text = node_attribute(node, key);
    return text ? text : "";
}

bool attribute_equals(const TiledNode *node, const char *key, const char *value) {
    return strcmp(attribute_or_empty(node, key), value) == 0;
}

// ---- Properties ----
//
// These are the classes and properties to which Tesela gives a meaning. Letter case never matters.

static const char SOLID_WORDS[] =
    "solid wall walls collision collisions collides collide collider obstacle blocked blocking";
static const char FALSE_WORDS[] = "false 0 no";

Tristate read_flag(const TiledNode *node, const char *names) {
    const char *value = node_property(node, names);
    return !value                               ? TRISTATE_UNSET
           : word_is_listed(value, FALSE_WORDS) ? TRISTATE_FALSE
                                                : TRISTATE_TRUE;
}

const char *class_of(const TiledNode *node) {
    const char *class_name = attribute_or_empty(node, "class");
    return *class_name ? class_name : attribute_or_empty(node, "type");
}

bool read_visible(const TiledNode *node) {
    return !word_is_listed(attribute_or_empty(node, "visible"), FALSE_WORDS);
}

const char *read_text_property(const TiledNode *node, const char *names) {
    const char *text = node_property(node, names);
    return text ? text : "";
}

bool tiled_is_solid_class(const char *class_name) {
    return word_is_listed(class_name, SOLID_WORDS);
}

Tristate read_solid_flag(const TiledNode *node, const char *class_name) {
    const Tristate solid = read_flag(node, SOLID_WORDS);
    const Tristate walkable = read_flag(node, "walkable passable");
    if (solid || walkable) {
        return solid == TRISTATE_TRUE || walkable == TRISTATE_FALSE ? TRISTATE_TRUE
                                                                    : TRISTATE_FALSE;
    }
    return tiled_is_solid_class(class_name) ? TRISTATE_TRUE : TRISTATE_UNSET;
}
