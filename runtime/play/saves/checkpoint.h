// The engine's checkpoint, stored as its difference from the start of its level.
#pragma once

#include "runtime/play/saves/storage.h"
#include "runtime/rules/engine.h"

void checkpoint_write(const Engine *engine, Stream *out);
// Fills the checkpoint of the level just started. False if the save names an object that this
// version of the game cannot place, and the level must then be started again.
bool checkpoint_read(const Engine *engine, Stream in);

// The most that checkpoint_write() writes, unless a cell holds two objects of one layer.
uint32_t checkpoint_size_bound(const Pack *pack);
