// Limits that both the language and the readers of assets enforce.
#pragma once

enum {
    MAX_LEVEL_CELLS = 1 << 20, // in one level, or one map of a world
};
