// Joins the embedded runtime and a pack. The header is GBATEK's "GBA Cartridge Header".
#include "src/export/gba.h"

#include <string.h>

#include "format/gba.h"
#include "src/export/fit.h"
#include "src/export/rom_header.h"
#include "src/export/runtimes.h"

enum {
    LOGO_AT = 0x04,
    NAMES_AT = 0xA0,
    FIXED_AT = 0xB2,
    FIXED_VALUE = 0x96,
    CHECKSUM_AT = 0xBD,
    CHECKSUM_BIAS = 0x19,
};

const char *gba_misfit(const Game *game, const Pack *pack, Arena *arena) {
    GbaInfo info;
    memcpy(&info, gba_runtime_image + GBA_INFO_AT, sizeof info);
    const Means means = {
        .console = "GBA",
        .program = {"ROM", GBA_ROM_LIMIT},
        .program_needed = gba_runtime_image_size + pack->size,
        .engine_memory = gba_engine_memory(&info, pack),
        .animations = GBA_SCENERY_ANIMATIONS,
        .animated_bytes = GBA_SCENERY_ANIMATED_BYTES,
        .saves = {"SRAM", GBA_SRAM_SIZE},
    };
    return fit_misfit(&means, game, pack, arena);
}

// Its first word is the runtime's own, a jump to the code.
static void write_header(uint8_t *rom, const char *title, uint32_t game_id) {
    rom_header_write_logo(rom + LOGO_AT);
    rom_header_write_names(rom + NAMES_AT, title, game_id);
    rom[FIXED_AT] = FIXED_VALUE;
    uint32_t sum = CHECKSUM_BIAS;
    for (uint32_t i = NAMES_AT; i < CHECKSUM_AT; i++) {
        sum += rom[i];
    }
    rom[CHECKSUM_AT] = (uint8_t)-sum;
}

void gba_write_rom(const Game *game, const Pack *pack, Buffer *rom) {
    buffer_append(rom, gba_runtime_image, gba_runtime_image_size, 1);
    buffer_append(rom, pack, pack->size, PACK_ALIGNMENT);
    write_header(rom->bytes, game->prelude.title, pack->game_id);
}
