// Turns UTF-8 into the pack's strings, and gathers the glyphs that they use.
#pragma once

#include "format/text.h"
#include "src/assets/typeface.h"
#include "src/base/buffer.h"
#include "src/text/diagnostic.h"

typedef struct GlyphNode GlyphNode;

// Set the first three fields and zero the rest.
typedef struct {
    Diagnostics *diagnostics;
    Buffer *pack;
    bool unifont_ideographs;
    LIST(PackGlyph) glyphs;
    GlyphNode *known;
    uint32_t warning_count;
    bool uses_unifont;
} Lettering;

PackString lettering_add(Lettering *lettering, Typeface typeface, const char *text);
// Adds the table of glyphs, after the last string.
PackList lettering_finish(Lettering *lettering);
