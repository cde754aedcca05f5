// Writes each level as the planes that it starts with.
#pragma once

#include "src/pack/rules/planes.h"
#include "src/text/diagnostic.h"

// Returns an empty list if it reports an error.
PackList levels_write(const PlaneTable *table, const PackObject *objects, Diagnostics *diagnostics,
                      Buffer *pack);
