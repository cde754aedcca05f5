// Lines are filled greedily. A word wider than a line is split where the line is full.
#include "runtime/draw/text.h"

enum {
    BALANCE_TOLERANCE = 6,
};

TextLine text_take_line(const Pack *pack, PackList *letters, int32_t max_width) {
    const PackGlyph *glyphs = text_glyphs(pack);
    const PackLetter *letter = pack_at(pack, letters->at);
    TextLine line = {.letters.at = letters->at};
    TextLine at_break = line;
    uint32_t break_index = 0;
    uint32_t taken = 0;
    for (int32_t pen = 0; taken < letters->count; taken++) {
        const PackGlyph *glyph = &glyphs[letter[taken] & PACK_LETTER_GLYPH];
        if (letter[taken] & PACK_LETTER_MAY_START_LINE) {
            at_break = line;
            break_index = taken;
        }
        pen += glyph->advance;
        if (glyph->width == 0) {
            continue;
        }
        if (pen > max_width && taken > 0 && glyph->advance > 0) {
            line = break_index > 0 ? at_break : line;
            taken = break_index > 0 ? break_index : taken;
            line.splits_word = break_index == 0;
            break;
        }
        line.letters.count = taken + 1;
        line.width = pen;
    }
    letters->at += taken * (uint32_t)sizeof(PackLetter);
    letters->count -= taken;
    return line;
}

int32_t text_width(const Pack *pack, PackList letters) {
    const PackGlyph *glyphs = text_glyphs(pack);
    const PackLetter *letter = pack_at(pack, letters.at);
    int32_t width = 0;
    for (uint32_t i = 0; i < letters.count; i++) {
        width += glyphs[letter[i] & PACK_LETTER_GLYPH].advance;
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
