// A ROM is the embedded runtime followed by the pack. Its header is GBATEK's "GBA Cartridge
// Header".
#include "src/export/gba/gba.h"

#include <string.h>

#include "format/gba.h"
#include "src/export/rom.h"

enum {
    LOGO_OFFSET = 0x04,
    NAMES_OFFSET = 0xA0,
    GAME_CODE_OFFSET = 0xAC,
    EVERDRIVE_SRAM = '2', // as a game code's first character, it gives an EverDrive the save type
    FIXED_OFFSET = 0xB2,
    FIXED_VALUE = 0x96,
    CHECKSUM_OFFSET = 0xBD,
    CHECKSUM_BIAS = 0x19,
};

// The header's first word comes with the runtime. It is a jump to the code.
static void write_header(uint8_t *rom, const char *title, uint32_t game_id) {
    memcpy(rom + LOGO_OFFSET, ROM_LOGO, sizeof ROM_LOGO);
    rom_header_write_names(rom + NAMES_OFFSET, title, game_id);
    rom[GAME_CODE_OFFSET] = EVERDRIVE_SRAM;
    rom[FIXED_OFFSET] = FIXED_VALUE;
    uint32_t sum = CHECKSUM_BIAS;
    for (uint32_t i = NAMES_OFFSET; i < CHECKSUM_OFFSET; i++) {
        sum += rom[i];
    }
    rom[CHECKSUM_OFFSET] = (uint8_t)-sum;
}

void gba_export(ExportJob *job) {
    const Pack *pack = job->pack;
    GbaRuntimeInfo info;
    memcpy(&info, gba_runtime_image + GBA_INFO_OFFSET, sizeof info);
    const ConsoleLimits limits = {
        .console = "GBA",
        .program = {"ROM", GBA_ROM_LIMIT},
        .program_needed = gba_runtime_image_size + pack->size,
        .engine_memory = gba_engine_memory(&info, pack),
        .animations = GBA_SCENERY_ANIMATIONS,
        .animated_bytes = GBA_SCENERY_ANIMATED_BYTES,
        .saves = {"SRAM", GBA_SRAM_SIZE},
    };
    if (rom_check_fit(job, &limits)) {
        Buffer rom = {0};
        buffer_append(&rom, gba_runtime_image, gba_runtime_image_size, 1);
        buffer_append(&rom, pack, pack->size, PACK_ALIGNMENT);
        write_header(rom.bytes, job->game->prelude.title, pack->game_id);
        rom_finish(job, rom);
    }
}
