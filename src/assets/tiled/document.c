// Builds the tree that the XML and JSON parsers share, within limits on its size, and looks things
// up in it.
#include "src/assets/tiled/document.h"

#include <string.h>

#include "src/base/os.h"

bool document_require_memory(TiledDocument *document, size_t size, size_t offset) {
    if (!document->problem && !arena_has_room(document->arena, size)) {
        document->problem = ARENA_IS_FULL;
        document->problem_offset = offset;
    }
    return !document->problem;
}

bool document_fail_too_large(TiledDocument *document, size_t offset) {
    document->problem =
        arena_format(document->arena, "the file passes the limit of %d elements, nested %d deep",
                     MAX_NODES, MAX_NODE_DEPTH);
    document->problem_offset = offset;
    return false;
}

bool document_open(TiledDocument *document, const char *name, size_t offset) {
    if (document->depth == MAX_NODE_DEPTH || document->node_count == MAX_NODES) {
        return document_fail_too_large(document, offset);
    }
    if (!document_require_memory(document, sizeof(TiledNode), offset)) {
        return false;
    }
    TiledNode *node = ARENA_NEW(document->arena, TiledNode, 1);
    *node = (TiledNode){.name = name, .place = {document->file, offset}, .parent = document->open};
    if (!document->open) {
        document->root = node;
    } else if (node_is(node, "property")) {
        node->next = node->parent->properties;
        node->parent->properties = node;
    } else {
        *(node->parent->last_child ? &node->parent->last_child->next : &node->parent->children) =
            node;
        node->parent->last_child = node;
    }
    document->open = node;
    document->depth++;
    document->node_count++;
    return true;
}

void document_close(TiledDocument *document) {
    document->open = document->open->parent;
    document->depth--;
}

void document_set(TiledDocument *document, const char *key, const char *value, size_t size) {
    const Attribute attribute = {key, arena_string(document->arena, value, size),
                                 document->open->attributes};
    document->open->attributes = arena_copy(document->arena, &attribute, sizeof attribute);
}

const char *node_attribute(const TiledNode *node, const char *key) {
    for (const Attribute *each = node->attributes; each; each = each->next) {
        if (strcmp(each->key, key) == 0) {
            return each->value;
        }
    }
    return node->base ? node_attribute(node->base, key) : NULL;
}

const TiledNode *node_child(const TiledNode *node, const char *name) {
    for (const TiledNode *child = node->children; child; child = child->next) {
        if (node_is(child, name)) {
            return child;
        }
    }
    return node->base ? node_child(node->base, name) : NULL;
}

static const char *find_property(const TiledNode *node, const char *name, size_t length) {
    for (const TiledNode *property = node->properties; property; property = property->next) {
        const char *its_name = node_attribute(property, "name");
        if (its_name && os_compare_caseless_n(its_name, name, length) == 0 && !its_name[length]) {
            return node_attribute(property, "value");
        }
    }
    return node->base ? find_property(node->base, name, length) : NULL;
}

const char *node_property(const TiledNode *node, const char *names) {
    const size_t length = strcspn(names, " ");
    const char *value = find_property(node, names, length);
    return value || !names[length] ? value : node_property(node, names + length + 1);
}

const char *rename_key(const char *const renames[][2], const char *key) {
    uint32_t i = 0;
    while (renames[i][0] && strcmp(renames[i][0], key) != 0) {
        i++;
    }
    return renames[i][0] ? renames[i][1] : key;
}

bool node_is(const TiledNode *node, const char *name) {
    return strcmp(node->name, name) == 0;
}
