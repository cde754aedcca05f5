// Parses .tmx, .tsx and .tx files with expat. The parser is fed a megabyte at a time, so that it
// never holds much. Entity declarations are refused, because with them a small file could expand to
// a huge one.
#include <expat.h>
#include <string.h>

#include "src/assets/tiled/document.h"
#include "src/base/buffer.h"

enum {
    FEED_BYTES = 1 << 20,
};

typedef struct {
    TiledDocument *document;
    XML_Parser parser;
    size_t start;   // past any blank lines, which XML forbids before its declaration
    uint32_t depth; // counting wrapper elements, which make no node
    bool is_in_data;
    Buffer data;
} XmlParser;

static bool equals(const char *name, const char *other) {
    return strcmp(name, other) == 0;
}

// Whether an element's attributes and children go to its parent.
static bool is_wrapper(const char *name) {
    return equals(name, "data") || equals(name, "image") || equals(name, "properties") ||
           equals(name, "animation");
}

static const char *const IMAGE_KEYS[][2] = {{"source", "image"},
                                            {"trans", "transparentcolor"},
                                            {"width", "imagewidth"},
                                            {"height", "imageheight"},
                                            {NULL}};

static size_t offset_of(const XmlParser *xml) {
    return xml->start + (size_t)XML_GetCurrentByteIndex(xml->parser);
}

// The oldest encoding has an element for each cell. It is turned into CSV.
static void add_cell(XmlParser *xml, const char **attributes) {
    const char *number = attributes[0] && equals(attributes[0], "gid") ? attributes[1] : "0";
    buffer_append(&xml->data, number, strlen(number), 1);
    buffer_append(&xml->data, ",", 1, 1);
}

static void on_start(void *context, const char *name, const char **attributes) {
    XmlParser *xml = context;
    TiledDocument *document = xml->document;
    if (xml->depth++ == 2 * MAX_NODE_DEPTH) {
        document_fail_too_large(document, offset_of(xml));
    } else if (xml->is_in_data && equals(name, "tile")) {
        add_cell(xml, attributes);
        return;
    } else if (!document->open || !is_wrapper(name)) {
        document_open(document, arena_string(document->arena, name, strlen(name)), offset_of(xml));
    }
    if (document->problem) {
        XML_StopParser(xml->parser, XML_FALSE);
        return;
    }
    for (; *attributes; attributes += 2) {
        const char *key = equals(name, "image") ? rename_key(IMAGE_KEYS, *attributes) : *attributes;
        document_set(document, arena_string(document->arena, key, strlen(key)), attributes[1],
                     strlen(attributes[1]));
    }
    xml->is_in_data |= equals(name, "data");
}

// A property's value is the element's text, not an attribute, if it has several lines.
static bool is_in_multiline_property(const XmlParser *xml) {
    const TiledNode *node = xml->document->open;
    return node && node_is(node, "property") && !node_attribute(node, "value") &&
           !node_attribute(node, "propertytype");
}

static void on_text(void *context, const char *text, int size) {
    XmlParser *xml = context;
    if (xml->is_in_data || is_in_multiline_property(xml)) {
        buffer_append(&xml->data, text, (size_t)size, 1);
    }
}

static void on_end(void *context, const char *name) {
    XmlParser *xml = context;
    TiledDocument *document = xml->document;
    xml->depth--;
    if (document->problem || !document->open || (xml->is_in_data && equals(name, "tile"))) {
        return;
    }
    if (xml->is_in_data) {
        document->open->data = arena_copy(document->arena, xml->data.bytes, xml->data.size);
        document->open->data_size = xml->data.size;
        xml->data.size = 0;
        xml->is_in_data = !equals(name, "data");
    }
    if (is_in_multiline_property(xml) && xml->data.size) {
        document_set(document, "value", (const char *)xml->data.bytes, xml->data.size);
        xml->data.size = 0;
    }
    if (!is_wrapper(name)) {
        document_close(document);
    }
}

static void on_doctype(void *context, const char *name, const char *system, const char *public,
                       int has_declarations) {
    (void)name, (void)system, (void)public;
    const XmlParser *xml = context;
    if (has_declarations) {
        xml->document->problem =
            "this DOCTYPE declares entities or defaults, which Tiled never does";
        xml->document->problem_offset = offset_of(xml);
        XML_StopParser(xml->parser, XML_FALSE);
    }
}

// Rewrites one <tile> element in place as CSV, and returns its end. If the element is not spelt
// exactly as Tiled writes it, this returns `at`.
static char *rewrite_cell(char *at) {
    static const char START[] = "<tile gid=\"";
    const size_t start = sizeof START - 1;
    const size_t digits = strncmp(at, START, start) == 0 ? strspn(at + start, "0123456789") : 0;
    const char *closing = digits ? "\"/>" : "<tile/>";
    char *end = digits ? at + start + digits : at;
    if (strncmp(end, closing, strlen(closing)) != 0) {
        return at;
    }
    end += strlen(closing);
    end += strspn(end, " \r\n");
    memmove(at, digits ? at + start : "0", digits ? digits : 1);
    at += digits ? digits : 1;
    *at++ = ',';
    memset(at, ' ', (size_t)(end - at));
    return end;
}

// Parsing an element for each cell would take most of the time that such a map needs. So the
// elements are first rewritten as CSV, each padded to its old length so that offsets in messages
// stay right.
static const char *with_cells_as_csv(const TiledDocument *document) {
    const char *original = (const char *)document->file->bytes;
    if (!strstr(original, "<tile gid=") || !arena_has_room(document->arena, document->file->size)) {
        return original;
    }
    char *text = arena_string(document->arena, original, document->file->size);
    for (char *at = text; (at = strchr(at, '<'));) {
        char *next = rewrite_cell(at);
        at = next > at ? next : at + 1;
    }
    return text;
}

// When a layer ends its data is copied, so there must be room for it twice.
static void feed(const XmlParser *xml, const char *text, size_t size) {
    TiledDocument *document = xml->document;
    for (size_t at = xml->start; document_require_memory(document, 2 * xml->data.size, at);
         at += FEED_BYTES) {
        const bool is_last = size - at <= FEED_BYTES;
        const bool is_ok =
            XML_Parse(xml->parser, text + at, is_last ? (int)(size - at) : FEED_BYTES, is_last);
        if (!is_ok && !document->problem) {
            const enum XML_Error error = XML_GetErrorCode(xml->parser);
            const bool ends_early =
                error == XML_ERROR_NO_ELEMENTS || error == XML_ERROR_UNCLOSED_TOKEN;
            document->problem =
                arena_format(document->arena, "the XML is damaged: %s",
                             ends_early ? "it is cut short" : XML_ErrorString(error));
            document->problem_offset = offset_of(xml);
        }
        if (!is_ok || is_last) {
            return;
        }
        if (offset_of(xml) < at) {
            document->problem = "this tag or comment is longer than the limit of 1 MB";
            document->problem_offset = offset_of(xml);
        }
    }
}

void xml_parse(TiledDocument *document) {
    const char *text = with_cells_as_csv(document);
    XmlParser xml = {.document = document,
                     .parser = check_allocation(XML_ParserCreate(NULL)),
                     .start = strspn(text, " \n")};
    XML_SetUserData(xml.parser, &xml);
    XML_SetElementHandler(xml.parser, on_start, on_end);
    XML_SetCharacterDataHandler(xml.parser, on_text);
    XML_SetStartDoctypeDeclHandler(xml.parser, on_doctype);
    feed(&xml, text, document->file->size);
    XML_ParserFree(xml.parser);
    buffer_free(&xml.data);
}
