// Fills in the embedded template's placeholders, which are written @@name@@. That is done in one
// pass, and the author's words are escaped, so they can never become markup or another placeholder.
#include "src/export/web/web.h"

#include <stdio.h>
#include <string.h>

#include "format/art.h"

typedef struct {
    const char *name;
    const char *markup;
} Placeholder;

static const char *escape_html(const char *text, Arena *arena) {
    static const char LONGEST[] = "&#62;";
    char *markup = arena_alloc(arena, strlen(text) * strlen(LONGEST) + 1);
    char *end = markup;
    for (; *text; text++) {
        if (strchr("<>&\"'", *text)) {
            end += snprintf(end, sizeof LONGEST, "&#%d;", *text);
        } else {
            *end++ = *text;
        }
    }
    return markup;
}

static const char *base64(const uint8_t *bytes, size_t size, Arena *arena) {
    static const char DIGITS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    char *text = arena_alloc(arena, (size + 2) / 3 * 4 + 1);
    char *end = text;
    for (size_t offset = 0; offset < size; offset += 3) {
        const size_t left = size - offset;
        uint32_t group = 0;
        for (size_t i = 0; i < 3; i++) {
            group = group << 8 | (i < left ? bytes[offset + i] : 0U);
        }
        for (size_t i = 0; i < 4; i++) {
            *end++ = (char)(i <= left ? DIGITS[group >> (18 - 6 * i) & 63] : '=');
        }
    }
    return text;
}

static const char *css_colour(const Pack *pack, uint32_t index, Arena *arena) {
    const uint32_t *palette = pack_at(pack, pack_art(pack)->palette.at);
    return arena_format(arena, "#%06x", palette[index]);
}

// Pages may share their storage, so games with no title are told apart by their first level.
static uint32_t save_key(const Game *game, const Pack *pack) {
    const bool is_known = game->prelude.title[0] || pack->levels.count == 0;
    return pack->game_id ^ (is_known ? 0 : pack_level(pack, 0)->fingerprint);
}

// Returns the placeholder that starts at that offset in the template, or null. The list ends with a
// null name.
static const Placeholder *placeholder_at(size_t offset, const Placeholder *placeholders) {
    for (const Placeholder *placeholder = placeholders; placeholder->name; placeholder++) {
        const size_t size = strlen(placeholder->name);
        if (size <= page_template_size - offset &&
            memcmp(page_template + offset, placeholder->name, size) == 0) {
            return placeholder;
        }
    }
    return NULL;
}

static void fill_template(const Placeholder *placeholders, Buffer *page) {
    size_t copied = 0;
    for (size_t offset = 0; offset < page_template_size; offset++) {
        const Placeholder *placeholder = page_template[offset] == '@' && offset >= copied
                                             ? placeholder_at(offset, placeholders)
                                             : NULL;
        if (placeholder) {
            buffer_append(page, page_template + copied, offset - copied, 1);
            buffer_append(page, placeholder->markup, strlen(placeholder->markup), 1);
            copied = offset + strlen(placeholder->name);
        }
    }
    buffer_append(page, page_template + copied, page_template_size - copied, 1);
}

void web_export(ExportJob *job) {
    const Game *game = job->game;
    const Pack *pack = job->pack;
    Buffer deflated = {0};
    job->deflate(pack, &deflated);
    const Prelude *prelude = &game->prelude;
    Arena arena = {0};
    const Placeholder placeholders[] = {
        {"@@title@@", escape_html(prelude->title[0] ? prelude->title : "Untitled", &arena)},
        {"@@author@@", escape_html(prelude->author, &arena)},
        {"@@id@@", arena_format(&arena, "%08x", save_key(game, pack))},
        {"@@paper@@", css_colour(pack, PACK_COLOUR_BACKGROUND, &arena)},
        {"@@ink@@", css_colour(pack, PACK_COLOUR_TEXT, &arena)},
        {"@@forbidden@@", arena_format(&arena, "%s %s %s", prelude->noundo ? "noundo" : "",
                                       prelude->norestart ? "norestart" : "",
                                       pack->flags & PACK_HAS_TOWNS ? "flies" : "")},
        {"@@pack@@", base64(deflated.bytes, deflated.size, &arena)},
        {0},
    };
    Buffer page = {0};
    fill_template(placeholders, &page);
    export_add_file(job, NULL, page);
    buffer_free(&deflated);
    arena_free(&arena);
}
