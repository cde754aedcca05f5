// The writers of the pack's sections. Each appends to `pack` and returns its section's offset.
#pragma once

#include "src/lang/keywords.h"
#include "src/pack/atlas.h"
#include "src/pack/rules/program.h"
#include "src/pack/write.h"

// Returns the offset of the PackRules.
PackOffset pack_write_rules(const RuleProgram *program, Buffer *pack);
// Returns a PackObject for each object, and sets the fields of `header` that follow from them.
const PackObject *pack_describe_objects(const RuleProgram *program, bool has_art, Pack *header);
// Returns the list of PackLevels, which is empty if an error has been reported.
PackList pack_write_levels(const PlaneTable *table, const PackObject *objects,
                           Diagnostics *diagnostics, Buffer *pack);

// This must come after the levels, and after their scenery if the pack has art. It updates the
// levels and `header`.
void pack_write_worlds(const Game *game, AtlasScope scope, Pack *header, Diagnostics *diagnostics,
                       Buffer *pack);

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
