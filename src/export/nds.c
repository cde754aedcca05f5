// The ROM is GBATEK's "DS Cartridge Header", the two programs, an empty file system and the
// banner. Nothing lies in the secure area, from 0x4000 to 0x8000, so nothing is encrypted.
#include "src/export/nds.h"

#include <string.h>

#include "format/nds.h"
#include "runtime/game/game.h"
#include "src/export/fit.h"
#include "src/export/nds_banner.h"
#include "src/export/rom_header.h"
#include "src/export/runtimes.h"

enum {
    SMALLEST_CHIP = 128 << 10,
    HEADER_AREA = 0x4000,
    // The card's timings, as on a mask ROM.
    NORMAL_COMMANDS = 0x00586000,
    KEY1_COMMANDS = 0x001808F8,
    SECURE_AREA_DELAY = 0x051E,
    CRC_POLYNOMIAL = 0xA001,
};

typedef struct {
    uint32_t at;
    uint32_t entry;
    uint32_t address;
    uint32_t size;
} Program;

typedef struct {
    uint32_t at;
    uint32_t size;
} Extent;

typedef struct {
    uint8_t names[ROM_NAMES_SIZE];
    uint8_t unit_code;
    uint8_t encryption_seed;
    uint8_t capacity; // SMALLEST_CHIP is doubled so many times
    uint8_t unused_flags[11];
    Program arm9;
    Program arm7;
    Extent file_names;
    Extent file_places;
    Extent overlays[2];
    uint32_t normal_commands;
    uint32_t key1_commands;
    uint32_t banner_at;
    uint16_t secure_area_crc; // stays 0: DeSmuME takes any other for a sign of encryption
    uint16_t secure_area_delay;
    uint8_t unused_hooks[16];
    uint32_t rom_size;
    uint32_t header_area;
    uint8_t reserved[56];
    uint8_t logo[ROM_LOGO_SIZE];
    uint16_t logo_crc;
    uint16_t crc;
} Header;

_Static_assert(offsetof(Header, arm9) == 0x20 && offsetof(Header, crc) == 0x15E, "as in GBATEK");

// The pack and the engine share one memory, and the blame goes to the larger.
const char *nds_misfit(const Game *game, const Pack *pack, Arena *arena) {
    NdsInfo info;
    memcpy(&info, nds_arm9_image + NDS_INFO_AT, sizeof info);
    const size_t engine = game_console_memory_needed(pack, GAME_ANY_LEVEL);
    const Means means = {
        .console = "DS",
        .program = {"memory", info.room},
        .program_needed = pack->size + (engine < pack->size ? engine : 0),
        .engine_memory = nds_engine_memory(&info, pack),
        .animations = NDS_SCENERY_ANIMATIONS,
        .animated_bytes = NDS_SCENERY_ANIMATED_BYTES,
        .saves = {"flash memory", NDS_FLASH_SIZE},
    };
    return fit_misfit(&means, game, pack, arena);
}

static uint16_t crc16(const void *data, size_t size) {
    const uint8_t *bytes = data;
    uint32_t crc = UINT16_MAX;
    for (size_t i = 0; i < size; i++) {
        crc ^= bytes[i];
        for (uint32_t bit = 0; bit < 8; bit++) {
            crc = crc >> 1 ^ (crc & 1 ? CRC_POLYNOMIAL : 0);
        }
    }
    return (uint16_t)crc;
}

static uint32_t append_part(Buffer *rom, const void *bytes, size_t size) {
    return buffer_append(rom, bytes, size, NDS_PROGRAM_ALIGNMENT);
}

// The one that has just been appended. Loaders copy whole words.
static Program end_program(Buffer *rom, uint32_t at, uint32_t address) {
    return (Program){at, address, address, buffer_reserve(rom, 0, sizeof(uint32_t)) - at};
}

static void append_programs(const Pack *pack, Header *header, Buffer *rom) {
    append_part(rom, nds_arm9_image, nds_arm9_image_size);
    buffer_append(rom, pack, pack->size, PACK_ALIGNMENT);
    header->arm9 = end_program(rom, NDS_ARM9_AT, NDS_ARM9_ADDRESS);
    const uint32_t arm7_at = append_part(rom, nds_arm7_image, nds_arm7_image_size);
    header->arm7 = end_program(rom, arm7_at, NDS_ARM7_ADDRESS);
}

// Tools that open a ROM expect a root folder, even with no file in it.
static void append_file_system(Header *header, Buffer *rom) {
    static const uint8_t root[] = {8, 0, 0, 0, 0, 0, 1, 0, 0};
    header->file_names = (Extent){append_part(rom, root, sizeof root), sizeof root};
    header->file_places.at = buffer_reserve(rom, 0, NDS_PROGRAM_ALIGNMENT);
}

static uint32_t append_banner(const Game *game, const Pack *pack, Buffer *rom) {
    NdsBanner banner = nds_banner_make(&game->prelude, pack);
    banner.crc = crc16(&banner.content, sizeof banner.content);
    return append_part(rom, &banner, sizeof banner);
}

void nds_write_rom(const Game *game, const Pack *pack, Buffer *rom) {
    Header header = {.normal_commands = NORMAL_COMMANDS,
                     .key1_commands = KEY1_COMMANDS,
                     .secure_area_delay = SECURE_AREA_DELAY,
                     .header_area = HEADER_AREA};
    buffer_reserve(rom, NDS_ARM9_AT, 1);
    append_programs(pack, &header, rom);
    append_file_system(&header, rom);
    header.banner_at = append_banner(game, pack, rom);
    header.rom_size = (uint32_t)rom->size;
    while ((size_t)SMALLEST_CHIP << header.capacity < rom->size) {
        header.capacity++;
    }
    rom_header_write_names(header.names, game->prelude.title, pack->game_id);
    rom_header_write_logo(header.logo);
    header.logo_crc = crc16(header.logo, sizeof header.logo);
    header.crc = crc16(&header, offsetof(Header, crc));
    memcpy(rom->bytes, &header, sizeof header);
}
