// Measures the pack's strings and breaks them into lines. Widths are in pixels at scale 1.
#pragma once

#include "format/text.h"

typedef struct {
    PackList letters; // without the spaces at its end
    int32_t width;
    bool splits_word;
} TextLine;

static inline const PackGlyph *text_glyphs(const Pack *pack) {
    return pack_at(pack, pack_text(pack)->glyphs.at);
}

static inline PackList text_digit(const Pack *pack, uint32_t digit) {
    const PackOffset zero = pack_label(pack, LABEL_DIGITS)->letters.at;
    return (PackList){zero + digit * (uint32_t)sizeof(PackLetter), 1};
}

// Removes one line from the front of `letters` and returns it. It takes at least one letter, if
// there are any.
TextLine text_take_line(const Pack *pack, PackList *letters, int32_t max_width);
int32_t text_width(const Pack *pack, PackList letters);

// A string, and how it wraps at some width.
typedef struct {
    const PackString *string;
    int32_t max_width;
    int32_t line_count;
    bool splits_word;
} Paragraph;

Paragraph paragraph_wrap(const Pack *pack, const PackString *string, int32_t max_width);
// Narrows a paragraph as far as it can without adding a line. Even lines look better when centred.
Paragraph paragraph_balance(const Pack *pack, Paragraph paragraph);
