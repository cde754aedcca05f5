#pragma once

#include "simulator/bench.h"

// Runs until the window is closed. Returns null, or why no window could be opened.
const char *live_play(Bench *bench);
