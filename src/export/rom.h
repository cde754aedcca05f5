// What the exporters of GBA and DS ROMs share.
#pragma once

#include "src/export/exporter.h"

enum {
    ROM_LOGO_SIZE = 156,
    ROM_NAMES_SIZE = 18,
};

// One kind of a console's memory, and how many bytes of it a game may use.
typedef struct {
    const char *name;
    size_t size;
} MemoryLimit;

typedef struct {
    const char *console;
    MemoryLimit program;
    size_t program_needed; // how much of `program` this game takes
    size_t engine_memory;
    uint32_t animations; // this and `animated_bytes` are for the scenery of one level
    size_t animated_bytes;
    MemoryLimit saves;
} ConsoleLimits;

// Returns whether the game fits, and sets the job's `fit_error` if it does not. The pack tells all
// that a game will need, so a game that passes here cannot run out of memory on the console.
bool rom_check_fit(ExportJob *job, const ConsoleLimits *limits);
// Gives the job its ROM, and a summary of the room that each song takes in it.
void rom_finish(ExportJob *job, Buffer rom);

// Both cartridge headers have this logo, and the fields that rom_header_write_names() writes.
extern const uint8_t ROM_LOGO[ROM_LOGO_SIZE];
// The title, game code and maker code follow one another, and must be zero beforehand.
void rom_header_write_names(uint8_t *fields, const char *title, uint32_t game_id);
