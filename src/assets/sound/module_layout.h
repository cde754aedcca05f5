// Where the parts of a tracker module lie. Players accept a cut-off module without a word and
// play silence for what is missing, so its length is checked against its own tables first.
#pragma once

#include <stdbool.h>

#include "src/base/arena.h"
#include "src/base/files.h"

bool module_has_signature(const File *file);
// Null for a MOD, XM, S3M or IT module that is all there; otherwise what is wrong.
const char *module_layout_problem(const File *file, Arena *arena);
