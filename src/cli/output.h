// What the verbs write: files, without harming what is already there, and diagnostics. These
// functions print any error.
#pragma once

#include "src/assets/image/image.h"
#include "src/cli/verbs.h"
#include "src/text/diagnostic.h"

// Replaces the output file whole or not at all. It refuses to replace a file that the disk has
// read.
Status output_write(const Options *options, const Disk *disk, const Buffer *contents);
// The same for several files, which are replaced together.
Status output_write_all(const Options *options, const Disk *disk, const OutputFile *files,
                        uint32_t count, ReplaceOptions how);
// The first and last steps of that: refusing a path that was read, and printing a failure.
Status output_check(const Options *options, const Disk *disk, const char *path);
Status output_report(ReplaceFailure failure);
// Saves, beside the output, the picture of a map that has too many characters, and says so. Returns
// STATUS_DOES_NOT_FIT.
Status output_overflow_picture(const Options *options, const Disk *disk, const Image *picture);

// Prints each diagnostic's place, message, source line, caret and fix to standard error.
void print_diagnostics(const char *path, const Diagnostics *diagnostics);
