// Parses .tmj, .tsj and .tj files with yajl. A streaming parser tells the offset of each value, for
// messages. It also lets a layer's array of cells be kept as text, which is already CSV, so a large
// map needs no node for each cell.
#include <string.h>
#include <yajl/yajl_parse.h>

#include "src/assets/tiled/document.h"

typedef struct {
    TiledDocument *document;
    yajl_handle parser;
    size_t start;                         // past any byte-order mark
    const char *keys[MAX_NODE_DEPTH + 1]; // for each depth, the member being read
    bool is_array[MAX_NODE_DEPTH + 1];    // whether that member is an array
    uint32_t open_arrays;
    bool is_in_cells;
} JsonParser;

static size_t offset_of(const JsonParser *json) {
    return json->start + yajl_get_bytes_consumed(json->parser);
}

static const char *key_of(const JsonParser *json) {
    return json->keys[json->document->depth];
}

// The XML names for the items of JSON's arrays.
static const char *const ITEM_NAMES[][2] = {{"tilesets", "tileset"},
                                            {"tiles", "tile"},
                                            {"objects", "object"},
                                            {"chunks", "chunk"},
                                            {"animation", "frame"},
                                            {"properties", "property"},
                                            {NULL}};

static int on_text(void *context, const char *text, size_t size) {
    const JsonParser *json = context;
    TiledDocument *document = json->document;
    if (json->is_in_cells || !document->open) {
        return true;
    }
    if (!document_require_memory(document, size, offset_of(json))) {
        return false;
    }
    document_set(document, key_of(json), text, size);
    if (strcmp(key_of(json), "data") == 0) {
        document->open->data = document->open->attributes->value;
        document->open->data_size = size;
    }
    return true;
}

static int on_string(void *context, const unsigned char *text, size_t size) {
    return on_text(context, (const char *)text, size);
}

static int on_boolean(void *context, int value) {
    const char *text = value ? "true" : "false";
    return on_text(context, text, strlen(text));
}

static int on_key(void *context, const unsigned char *text, size_t size) {
    JsonParser *json = context;
    json->keys[json->document->depth] =
        arena_string(json->document->arena, (const char *)text, size);
    json->is_array[json->document->depth] = false;
    return document_require_memory(json->document, 0, offset_of(json));
}

static int on_object_start(void *context) {
    JsonParser *json = context;
    json->is_in_cells = false;
    const bool is_item = json->is_array[json->document->depth];
    return document_open(json->document,
                         is_item ? rename_key(ITEM_NAMES, key_of(json)) : key_of(json),
                         offset_of(json) - 1);
}

// Makes each attribute of the open node a property of `owner`.
static void move_attributes_to_properties(const TiledDocument *document, TiledNode *owner) {
    Arena *arena = document->arena;
    for (const Attribute *each = document->open->attributes; each; each = each->next) {
        Attribute *pair = ARENA_NEW(arena, Attribute, 2);
        pair[0] = (Attribute){"name", each->key, &pair[1]};
        pair[1] = (Attribute){"value", each->value, NULL};
        const TiledNode property = {"property", document->open->place, pair,
                                    .next = owner->properties};
        owner->properties = arena_copy(arena, &property, sizeof property);
    }
    document->open->attributes = NULL;
}

// Converts the layout that was used before Tiled 1.2. There, properties were the members of an
// object, and `tiles` and `tileproperties` had a member for each id.
static void convert_old_layout(TiledDocument *document) {
    TiledNode *node = document->open;
    const bool is_tile_properties = node_is(node->parent, "tileproperties");
    if (is_tile_properties || node_is(node, "properties")) {
        move_attributes_to_properties(document, is_tile_properties ? node : node->parent);
    }
    if (is_tile_properties || node_is(node->parent, "tiles")) {
        document_set(document, "id", node->name, strlen(node->name));
        node->name = "tile";
    }
}

// A layer, and the file as a whole, take their node's name from their `type` member.
static int on_object_end(void *context) {
    const JsonParser *json = context;
    TiledNode *node = json->document->open;
    if (node->parent) {
        convert_old_layout(json->document);
    }
    const char *type = node_attribute(node, "type");
    if (type && (!node->parent || node_is(node, "layers"))) {
        node->name = strcmp(type, "tilelayer") == 0 ? "layer" : type;
    }
    document_close(json->document);
    return true;
}

static int on_array_start(void *context) {
    JsonParser *json = context;
    if (json->open_arrays++ == MAX_NODE_DEPTH) {
        return document_fail_too_large(json->document, offset_of(json) - 1);
    }
    json->is_array[json->document->depth] = true;
    json->is_in_cells = strcmp(key_of(json), "data") == 0;
    if (json->is_in_cells) {
        json->document->open->data = (const char *)json->document->file->bytes + offset_of(json);
        json->document->open->data_size = 0;
    }
    return true;
}

static int on_array_end(void *context) {
    JsonParser *json = context;
    json->open_arrays--;
    if (json->is_in_cells) {
        TiledNode *node = json->document->open;
        const char *end = (const char *)json->document->file->bytes + offset_of(json) - 1;
        node->data_size = (size_t)(end - node->data);
    }
    json->is_in_cells = false;
    return true;
}

void json_parse(TiledDocument *document) {
    static const yajl_callbacks CALLBACKS = {
        .yajl_boolean = on_boolean,
        .yajl_number = on_text,
        .yajl_string = on_string,
        .yajl_start_map = on_object_start,
        .yajl_map_key = on_key,
        .yajl_end_map = on_object_end,
        .yajl_start_array = on_array_start,
        .yajl_end_array = on_array_end,
    };
    const File *file = document->file;
    JsonParser json = {
        .document = document, .start = strcspn((const char *)file->bytes, "{"), .keys = {""}};
    json.parser = check_allocation(yajl_alloc(&CALLBACKS, NULL, &json));
    const yajl_status status =
        yajl_parse(json.parser, file->bytes + json.start, file->size - json.start);
    if (status == yajl_status_error) {
        unsigned char *error = yajl_get_error(json.parser, false, NULL, 0);
        const char *cause = strstr((const char *)error, ": ");
        cause = cause ? cause + 2 : (const char *)error;
        document->problem = arena_format(document->arena, "the JSON is damaged: %.*s",
                                         (int)strcspn(cause, "\n"), cause);
        document->problem_offset = offset_of(&json) - 1;
        yajl_free_error(json.parser, error);
    } else if (status == yajl_status_ok && document->open) {
        document->problem = "the JSON is damaged: it is cut short";
        document->problem_offset = file->size;
    }
    yajl_free(json.parser);
}
