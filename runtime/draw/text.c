// Lines are filled greedily. A word wider than a line is split where the line is full.
#include "runtime/draw/text.h"

enum {
    BALANCE_TOLERANCE = 6,
};

static const PackGlyph *glyph_of(const PackGlyph *glyphs, PackLetter letter) {
    return &glyphs[letter & PACK_LETTER_GLYPH];
}

// Returns the first letter whose pixels do not fit, or `end`. `*room` is reduced by the width of
// the letters before it.
static const PackLetter *fit_letters(const PackGlyph *glyphs, const PackLetter *first,
                                     const PackLetter *end, int32_t *room) {
    const PackLetter *letter = first;
    int32_t left = *room;
    for (; letter < end; letter++) {
        const PackGlyph *glyph = glyph_of(glyphs, *letter);
        if (glyph->advance > left && glyph->width > 0 && glyph->advance > 0 && letter > first) {
            break;
        }
        left -= glyph->advance;
    }
    *room = left;
    return letter;
}

// Fills the line, and then goes back to the start of the last word and over any spaces before it.
TextLine text_take_line(const Pack *pack, PackList *letters, int32_t max_width) {
    const PackGlyph *glyphs = text_glyphs(pack);
    const PackLetter *first = pack_at(pack, letters->at);
    const PackLetter *end = first + letters->count;
    int32_t room = max_width;
    const PackLetter *last = fit_letters(glyphs, first, end, &room);
    const PackLetter *next = last;
    while (last < end && next > first && !(*next & PACK_LETTER_MAY_START_LINE)) {
        next--;
    }
    const bool splits_word = last < end && next == first;
    next = splits_word ? last : next;
    while (last > next || (last > first && glyph_of(glyphs, last[-1])->width == 0)) {
        room += glyph_of(glyphs, *--last)->advance;
    }
    const TextLine line = {.letters = {letters->at, (uint32_t)(last - first)},
                           .width = max_width - room,
                           .splits_word = splits_word};
    letters->at += (uint32_t)(next - first) * (uint32_t)sizeof(PackLetter);
    letters->count -= (uint32_t)(next - first);
    return line;
}

int32_t text_width(const Pack *pack, PackList letters) {
    const PackGlyph *glyphs = text_glyphs(pack);
    const PackLetter *letter = pack_at(pack, letters.at);
    int32_t width = 0;
    for (uint32_t i = 0; i < letters.count; i++) {
        width += glyph_of(glyphs, letter[i])->advance;
    }
    return width;
}

Paragraph paragraph_wrap(const Pack *pack, const PackString *string, int32_t max_width) {
    Paragraph paragraph = {.string = string, .max_width = max_width};
    for (PackList rest = string->letters; rest.count > 0; paragraph.line_count++) {
        paragraph.splits_word |= text_take_line(pack, &rest, max_width).splits_word;
    }
    return paragraph;
}

Paragraph paragraph_balance(const Pack *pack, Paragraph paragraph) {
    if (paragraph.line_count < 2 || paragraph.splits_word) {
        return paragraph;
    }
    int32_t too_narrow =
        paragraph.max_width - paragraph.max_width / paragraph.line_count - BALANCE_TOLERANCE;
    while (paragraph.max_width - too_narrow > BALANCE_TOLERANCE) {
        const int32_t width = (too_narrow + paragraph.max_width) / 2;
        const Paragraph narrower = paragraph_wrap(pack, paragraph.string, width);
        if (narrower.line_count == paragraph.line_count && !narrower.splits_word) {
            paragraph = narrower;
        } else {
            too_narrow = width;
        }
    }
    return paragraph;
}
