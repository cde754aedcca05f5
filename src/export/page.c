// Fills the gaps in the embedded template, each of which is written @@name@@. That is done in one
// pass, and the author's words are escaped, so they can never become markup or another gap.
#include "src/export/page.h"

#include <string.h>

#include "format/art.h"
#include "src/base/arena.h"
#include "src/export/runtimes.h"

typedef struct {
    const char *name;
    const char *markup;
} Gap;

static const char *escaped(const char *text, Arena *arena) {
    static const char LONGEST[] = "&#62;";
    char *markup = arena_alloc(arena, strlen(text) * strlen(LONGEST) + 1);
    char *end = markup;
    for (; *text; text++) {
        if (strchr("<>&\"'", *text)) {
            end = stpcpy(end, arena_format(arena, "&#%d;", *text));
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
    for (size_t at = 0; at < size; at += 3) {
        const size_t left = size - at;
        uint32_t group = 0;
        for (size_t i = 0; i < 3; i++) {
            group = group << 8 | (i < left ? bytes[at + i] : 0U);
        }
        for (size_t i = 0; i < 4; i++) {
            *end++ = (char)(i <= left ? DIGITS[group >> (18 - 6 * i) & 63] : '=');
        }
    }
    return text;
}

static const char *colour(const Pack *pack, uint32_t index, Arena *arena) {
    const uint32_t *palette = pack_at(pack, pack_art(pack)->palette.at);
    return arena_format(arena, "#%06x", palette[index]);
}

// Pages may share their storage, so games with no title are told apart by their first level.
static uint32_t save_key(const Game *game, const Pack *pack) {
    const bool is_known = game->prelude.title[0] || pack->levels.count == 0;
    return pack->game_id ^ (is_known ? 0 : pack_level(pack, 0)->fingerprint);
}

// The gap that opens at that place in the template, or null. The list ends with a null name.
static const Gap *gap_at(size_t at, const Gap *gaps) {
    for (const Gap *gap = gaps; gap->name; gap++) {
        const size_t size = strlen(gap->name);
        if (size <= page_template_size - at && memcmp(page_template + at, gap->name, size) == 0) {
            return gap;
        }
    }
    return NULL;
}

static void fill(const Gap *gaps, Buffer *page) {
    size_t copied = 0;
    for (size_t at = 0; at < page_template_size; at++) {
        const Gap *gap = page_template[at] == '@' && at >= copied ? gap_at(at, gaps) : NULL;
        if (gap) {
            buffer_append(page, page_template + copied, at - copied, 1);
            buffer_append(page, gap->markup, strlen(gap->markup), 1);
            copied = at + strlen(gap->name);
        }
    }
    buffer_append(page, page_template + copied, page_template_size - copied, 1);
}

void page_write(const Game *game, const Pack *pack, const uint8_t *deflated, size_t size,
                Buffer *page) {
    const Prelude *prelude = &game->prelude;
    Arena arena = {0};
    const Gap gaps[] = {
        {"@@title@@", escaped(prelude->title[0] ? prelude->title : "Untitled", &arena)},
        {"@@author@@", escaped(prelude->author, &arena)},
        {"@@id@@", arena_format(&arena, "%08x", save_key(game, pack))},
        {"@@paper@@", colour(pack, PACK_COLOUR_BACKGROUND, &arena)},
        {"@@ink@@", colour(pack, PACK_COLOUR_TEXT, &arena)},
        {"@@forbidden@@", arena_format(&arena, "%s %s %s", prelude->noundo ? "noundo" : "",
                                       prelude->norestart ? "norestart" : "",
                                       pack->flags & PACK_HAS_TOWNS ? "flies" : "")},
        {"@@pack@@", base64(deflated, size, &arena)},
        {0},
    };
    fill(gaps, page);
    arena_free(&arena);
}
