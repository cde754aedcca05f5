// Writes each level as the planes that it starts with.
#pragma once

#include "src/lang/diagnostic.h"
#include "src/pack/rules/planes.h"

// Returns an empty list if it reports an error.
PackList levels_write(const PlaneTable *table, const PackObject *objects, Diagnostics *diagnostics,
                      Buffer *pack);
