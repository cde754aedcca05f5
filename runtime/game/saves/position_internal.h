// The two chunks in which a save holds a position. Both store its difference from the level's
// start, and docs/saves.md gives their formats.
#pragma once

#include "runtime/game/game.h"
#include "runtime/game/saves/storage.h"

// A checkpoint names its objects, so it outlasts most edits to the game.
void checkpoint_write(const Pack *pack, const Position *position, SaveStream *out);
// False if the save names an object that this version of the game cannot place.
bool checkpoint_read(const Pack *pack, const Position *position, SaveStream in);
// The most that checkpoint_write() writes, unless a cell holds two objects of one layer.
uint32_t checkpoint_size_bound(const Pack *pack);

// Writes where the hero is, and the changes to the maps for as long as they fit.
void world_save_write(const GameState *game, SaveStream *out);
// Puts a world that has just been started as the save has it, as far as that still applies to this
// version of the game. False if the stream is too short.
bool world_save_read(GameState *game, SaveStream in);
// The most bytes that a world of the pack writes.
uint32_t world_save_size_bound(const Pack *pack);
