#pragma once

#include "simulator/bench.h"

// Plays the script, or only checks it if there is no simulator. Returns false after printing an
// error.
bool script_play(Bench *bench, const char *script);
// Likewise for one picture.
bool write_picture(const Bench *bench, const char *path);
// Likewise for any file, which is replaced whole or not at all.
bool write_whole(const char *path, const void *bytes, size_t size);
