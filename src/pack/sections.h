// The writers of the pack's sections. Each appends to `pack` and returns its section's offset.
#pragma once

#include "format/pack.h"
#include "src/assets/image/image.h"
#include "src/base/buffer.h"
#include "src/lang/game.h"
#include "src/pack/atlas.h"
#include "src/text/diagnostic.h"

PackOffset pack_write_art(const Game *game, uint32_t first_mode, Diagnostics *diagnostics,
                          Buffer *pack);
PackOffset pack_write_text(const Game *game, Diagnostics *diagnostics, Buffer *pack);
// This must come after everything else that adds to the palette of `art`, because its pictures get
// the entries that are left over.
PackOffset pack_write_story(const Game *game, PackOffset art, ImageDecoder *png,
                            Diagnostics *diagnostics, Buffer *pack);
// This must come after the art, whose palette it extends. Returns 0 if no level has scenery.
// `overflow_picture` is as in PackOptions, and `scope` receives how the maps of worlds were
// grouped.
PackOffset pack_write_scenery(const Game *game, PackOffset art, Image *overflow_picture,
                              AtlasScope *scope, Diagnostics *diagnostics, Buffer *pack);

// Appends PackText.title_icons, with the player's cell first.
PackList pack_write_title_icons(const Game *game, Buffer *pack);

bool game_has_scenery(const Game *game);
