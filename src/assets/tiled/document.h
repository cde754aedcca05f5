// One of Tiled's files as a tree. XML and JSON give the same tree. Nodes have their XML names, but
// what XML wraps in <data>, <image>, <properties> and <animation> belongs directly to the node, as
// it does in JSON.
#pragma once

#include "src/assets/tiled/map.h"

enum {
    MAX_NODE_DEPTH = 200,
    MAX_NODES = 1 << 20,
};

typedef struct Attribute Attribute;
struct Attribute {
    const char *key;
    const char *value;
    const Attribute *next;
};

typedef struct TiledNode TiledNode;
struct TiledNode {
    const char *name;
    FilePlace place;
    const Attribute *attributes;
    TiledNode *properties; // linked by `next`
    TiledNode *children;
    TiledNode *next;
    const char *data; // a layer's or a chunk's cells, still encoded
    size_t data_size;
    const TiledNode *base; // its template, which supplies whatever it leaves out; or null
    TiledNode *parent;     // this field and the next are used only while the tree is built
    TiledNode *last_child;
};

// A tree as it is being built.
typedef struct {
    Arena *arena;
    const File *file;
    TiledNode *root;
    TiledNode *open; // the innermost node that has not been closed
    uint32_t depth;
    uint32_t node_count;
    const char *problem;
    size_t problem_offset;
} TiledDocument;

// Each fills `root`, or else `problem`.
void xml_parse(TiledDocument *document);
void json_parse(TiledDocument *document);

// Records that the file has too many elements or nests them too deep, and returns false.
bool document_fail_too_large(TiledDocument *document, size_t offset);
// If a limit is passed, these two set `problem` and return false.
bool document_require_memory(TiledDocument *document, size_t size, size_t offset);
bool document_open(TiledDocument *document, const char *name, size_t offset);
void document_close(TiledDocument *document);
// Gives the open node an attribute. It keeps `key`, and copies `value`.
void document_set(TiledDocument *document, const char *key, const char *value, size_t size);

// These three return null if there is none.
const char *node_attribute(const TiledNode *node, const char *key);
const TiledNode *node_child(const TiledNode *node, const char *name);
// The value of the first property that is present, from a list of names such as "over above".
// Letter case is ignored.
const char *node_property(const TiledNode *node, const char *names);
bool node_is(const TiledNode *node, const char *name);

// Returns the key's new name from a list of pairs that ends in a null, or else the key itself.
const char *rename_key(const char *const renames[][2], const char *key);
