// Appending an array of the format's records to a pack.
#pragma once

#include "format/pack.h"
#include "src/base/buffer.h"

#define PACK_ARRAY(pack, items, item_count)                                                        \
    ((PackList){buffer_append(pack, items, (item_count) * sizeof *(items), sizeof(uint32_t)),      \
                item_count})
