// The writers of the pack's sections. Each appends to `pack` and returns its section's offset.
#pragma once

#include "format/pack.h"
#include "src/assets/image/image.h"
#include "src/base/buffer.h"
#include "src/lang/game.h"
#include "src/pack/world/patches.h"
#include "src/text/diagnostic.h"

PackOffset pack_write_art(const Game *game, uint32_t first_mode, Diagnostics *diagnostics,
                          Buffer *pack);
PackOffset pack_write_text(const Game *game, Diagnostics *diagnostics, Buffer *pack);
// Comes after all else that adds to the palette of `art`: its pictures get the entries left over.
PackOffset pack_write_story(const Game *game, PackOffset art, ImageDecoder *png,
                            Diagnostics *diagnostics, Buffer *pack);
// After the art, whose palette it extends. 0 if no level has any. `crowding` is as in PackOptions.
PackOffset pack_write_scenery(const Game *game, PackOffset art, Image *crowding, Sharing *sharing,
                              Diagnostics *diagnostics, Buffer *pack);

bool game_has_scenery(const Game *game);
