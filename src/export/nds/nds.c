// The ROM is GBATEK's "DS Cartridge Header", the two programs, an empty file system and the
// banner. Nothing lies in the secure area, from 0x4000 to 0x8000, so nothing is encrypted.
#include "src/export/nds/nds.h"

#include <string.h>

#include "format/nds.h"
#include "format/text.h"
#include "runtime/draw/page.h"
#include "runtime/game/game.h"
#include "src/assets/tiles/tiles.h"
#include "src/assets/unicode.h"
#include "src/export/rom.h"
#include "src/pack/palette.h"

enum {
    MIN_CHIP_BYTES = 128 << 10,
    HEADER_AREA_BYTES = 0x4000,
    // The card's timings, as on a mask ROM.
    NORMAL_COMMANDS = 0x00586000,
    KEY1_COMMANDS = 0x001808F8,
    SECURE_AREA_DELAY = 0x051E,
    CRC_POLYNOMIAL = 0xA001,

    NDS_ICON_SIZE = 32,
    NDS_ICON_COLOURS = 16, // the first is transparent
    NDS_LANGUAGES = 6,
    NDS_TITLE_LENGTH = 128,
    ICON_AREA = NDS_ICON_SIZE * NDS_ICON_SIZE,
    CHARACTER_SIZE = 8,
    MOSAIC_SIDE = 4,
    MOSAIC_TILE = NDS_ICON_SIZE / MOSAIC_SIDE,
    CAPTION_LINES = 3,
    LINE_COLUMNS = 28, // a wide character takes two columns
    FIRST_SURROGATE_PAIR = 0x10000,
};

typedef struct {
    uint32_t offset;
    uint32_t entry;
    uint32_t address;
    uint32_t size;
} ProgramEntry;

typedef struct {
    uint32_t offset;
    uint32_t size;
} FileRange;

typedef struct {
    uint8_t names[ROM_NAMES_SIZE];
    uint8_t unit_code;
    uint8_t encryption_seed;
    uint8_t capacity; // the chip's size is MIN_CHIP_BYTES << capacity
    uint8_t unused_flags[11];
    ProgramEntry arm9;
    ProgramEntry arm7;
    FileRange file_names;
    FileRange file_allocation_table;
    FileRange overlays[2];
    uint32_t normal_commands;
    uint32_t key1_commands;
    uint32_t banner_offset;
    uint16_t secure_area_crc; // stays 0: DeSmuME takes any other for a sign of encryption
    uint16_t secure_area_delay;
    uint8_t unused_hooks[16];
    uint32_t rom_size;
    uint32_t header_area_bytes;
    uint8_t reserved[56];
    uint8_t logo[ROM_LOGO_SIZE];
    uint16_t logo_crc;
    uint16_t crc;
} Header;

// What the DS's menu shows of a game: version 1 of GBATEK's "DS Cartridge Icon/Title".
typedef struct {
    uint16_t version;
    uint16_t crc; // of `content`
    uint8_t reserved[28];
    struct {
        uint8_t icon[NDS_ICON_SIZE * NDS_ICON_SIZE / 2]; // characters of 8x8 pixels of 4 bits
        uint16_t palette[NDS_ICON_COLOURS];
        uint16_t titles[NDS_LANGUAGES][NDS_TITLE_LENGTH]; // UTF-16
    } content;
    uint8_t padding[0x1C0];
} NdsBanner;

_Static_assert(offsetof(Header, arm9) == 0x20 && offsetof(Header, crc) == 0x15E, "as in GBATEK");
_Static_assert(sizeof(NdsBanner) == 0xA00, "as in GBATEK");
_Static_assert((LINE_COLUMNS + 1) * CAPTION_LINES < NDS_TITLE_LENGTH,
               "no code unit is under a column");

// ---- The banner's icon ----
// It is the first of the title page's emblems, which in most games is the player on its floor.

// A game that is drawn in plain squares has no emblem, so it gets a grid of squares in its colours.
static void add_mosaic(const Pack *pack, Page *page) {
    const uint32_t colours = pack_art(pack)->palette.count;
    for (uint32_t i = 0; i < MOSAIC_SIDE * MOSAIC_SIDE; i++) {
        const uint32_t step = i % MOSAIC_SIDE + i / MOSAIC_SIDE;
        page->items[page->item_count++] =
            (PageItem){.kind = PAGE_BOX,
                       .colour = (uint8_t)(colours - 1 - step % colours),
                       .x = (int16_t)(i % MOSAIC_SIDE * MOSAIC_TILE),
                       .y = (int16_t)(i / MOSAIC_SIDE * MOSAIC_TILE),
                       .box = {MOSAIC_TILE, MOSAIC_TILE}};
    }
}

static Page icon_page(const Pack *pack) {
    Page page = {.zoom = 1, .art_mode = pack_art(pack)->first_mode};
    const PackList title_icons = pack_text(pack)->title_icons;
    if (title_icons.count == 0) {
        add_mosaic(pack, &page);
        return page;
    }
    const uint32_t size = pack_art_mode(pack, page.art_mode)->sprite_size;
    const int16_t margin = (int16_t)(NDS_ICON_SIZE % size / 2);
    page.items[page.item_count++] =
        (PageItem){.kind = PAGE_CELL,
                   .scale = (uint16_t)(NDS_ICON_SIZE / size),
                   .x = margin,
                   .y = margin,
                   .content = *(const PackList *)pack_at(pack, title_icons.at)};
    return page;
}

static void paint_icon(const Pack *pack, Colour colours[ICON_AREA]) {
    uint16_t pixel_pairs[ICON_AREA / 2];
    const Page page = icon_page(pack);
    page_draw(pack, &page, (Canvas){pixel_pairs, NDS_ICON_SIZE, NDS_ICON_SIZE});
    const uint32_t *palette = pack_at(pack, pack_art(pack)->palette.at);
    for (uint32_t i = 0; i < ICON_AREA; i++) {
        colours[i] = palette[((const uint8_t *)pixel_pairs)[i]];
    }
}

// The icon is stored as 8x8 characters, row by row, and so are the pixels of each character.
static uint32_t icon_pixel_index(uint32_t x, uint32_t y) {
    const uint32_t character =
        y / CHARACTER_SIZE * (NDS_ICON_SIZE / CHARACTER_SIZE) + x / CHARACTER_SIZE;
    return (character * CHARACTER_SIZE + y % CHARACTER_SIZE) * CHARACTER_SIZE + x % CHARACTER_SIZE;
}

static void write_icon(const Pack *pack, NdsBanner *banner) {
    Colour colours[ICON_AREA];
    paint_icon(pack, colours);
    Arena arena = {0};
    Palette palette = {0};
    palette_set_pixels(&palette, colours, ICON_AREA, &arena);
    palette_fill(&palette, NDS_ICON_COLOURS - 1);
    for (uint32_t i = 0; i < palette.entry_count; i++) {
        banner->content.palette[i + 1] = colour_to_hardware(palette.entries[i]);
    }
    for (uint32_t i = 0; i < ICON_AREA; i++) {
        const uint32_t place = icon_pixel_index(i % NDS_ICON_SIZE, i / NDS_ICON_SIZE);
        const uint32_t index = palette_index(&palette, colours[i]) + 1U;
        banner->content.icon[place / 2] |= (uint8_t)(index << place % 2 * 4);
    }
    arena_free(&arena);
}

// ---- The banner's text ----
// It is the title and the author, in the three short lines that the DS's menu has room for.

typedef struct {
    uint16_t units[NDS_TITLE_LENGTH];
    uint32_t length;
    uint32_t lines;
} Caption;

static uint32_t columns_of(uint32_t character) {
    const CharacterKind kind = character_kind(character);
    if (kind == CHARACTER_INVISIBLE) {
        return 0;
    }
    return kind == CHARACTER_WIDE || character >= FIRST_SURROGATE_PAIR ? 2 : 1;
}

// Returns where to end a line of at most `max_columns`: at a space or after a dash, if there is
// one.
static const char *line_end(const char *text, uint32_t max_columns) {
    const char *last_break = NULL;
    for (uint32_t columns = 0; *text;) {
        const char *before = text;
        const uint32_t character = read_composed_character(&text);
        const CharacterKind kind = character_kind(character);
        last_break = kind == CHARACTER_SPACE ? before : last_break;
        columns += columns_of(character);
        if (columns > max_columns) {
            return last_break ? last_break : before;
        }
        last_break = kind == CHARACTER_DASH ? text : last_break;
    }
    return text;
}

static void add_character(Caption *caption, uint32_t character) {
    if (character >= FIRST_SURROGATE_PAIR) {
        caption->units[caption->length++] =
            (uint16_t)(0xD800 | (character - FIRST_SURROGATE_PAIR) >> 10);
        caption->units[caption->length++] = (uint16_t)(0xDC00 | (character & 0x3FF));
    } else if (columns_of(character) > 0) {
        const bool is_space = character_kind(character) == CHARACTER_SPACE;
        caption->units[caption->length++] = (uint16_t)(is_space ? ' ' : character);
    }
}

static void add_text(Caption *caption, const char *text, const char *end) {
    while (text < end) {
        add_character(caption, read_composed_character(&text));
    }
}

// Adds text until the caption has `max_lines`. Whatever is left over becomes an ellipsis.
static void add_lines(Caption *caption, const char *text, uint32_t max_lines) {
    static const char ellipsis[] = "...";
    while (*text && caption->lines < max_lines) {
        if (caption->lines++ > 0) {
            caption->units[caption->length++] = '\n';
        }
        const bool is_cut = caption->lines == max_lines && *line_end(text, LINE_COLUMNS);
        const char *end = line_end(text, LINE_COLUMNS - (is_cut ? (uint32_t)strlen(ellipsis) : 0));
        add_text(caption, text, end);
        add_text(caption, ellipsis, ellipsis + (is_cut ? strlen(ellipsis) : 0));
        text = end + strspn(end, " \t");
    }
}

// The caller fills in its CRC.
static NdsBanner make_banner(const Prelude *prelude, const Pack *pack) {
    NdsBanner banner = {.version = 1};
    write_icon(pack, &banner);
    Caption caption = {0};
    add_lines(&caption, *prelude->title ? prelude->title : "Untitled",
              *prelude->author ? CAPTION_LINES - 1 : CAPTION_LINES);
    add_lines(&caption, prelude->author, CAPTION_LINES);
    for (uint32_t i = 0; i < NDS_LANGUAGES; i++) {
        memcpy(banner.content.titles[i], caption.units, sizeof caption.units);
    }
    memset(banner.padding, UINT8_MAX, sizeof banner.padding);
    return banner;
}

// ---- The ROM ----

// The pack and the engine share one memory. If they do not fit together, the message is about
// whichever is larger.
static ConsoleLimits limits_for(const Pack *pack) {
    NdsRuntimeInfo info;
    memcpy(&info, nds_arm9_image + NDS_INFO_OFFSET, sizeof info);
    const size_t engine = game_console_memory_needed(pack, GAME_ANY_LEVEL);
    return (ConsoleLimits){
        .console = "DS",
        .program = {"memory", info.room},
        .program_needed = pack->size + (engine < pack->size ? engine : 0),
        .engine_memory = nds_engine_memory(&info, pack),
        .animations = NDS_SCENERY_ANIMATIONS,
        .animated_bytes = NDS_SCENERY_ANIMATED_BYTES,
        .saves = {"flash memory", NDS_MAX_SAVE_SIZE},
    };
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

// Describes the program that has just been appended, after padding it, as loaders copy whole words.
static ProgramEntry end_program(Buffer *rom, uint32_t offset, uint32_t address) {
    return (ProgramEntry){offset, address, address,
                          buffer_reserve(rom, 0, sizeof(uint32_t)) - offset};
}

static void append_programs(const Pack *pack, Header *header, Buffer *rom) {
    append_part(rom, nds_arm9_image, nds_arm9_image_size);
    buffer_append(rom, pack, pack->size, PACK_ALIGNMENT);
    header->arm9 = end_program(rom, NDS_ARM9_OFFSET, NDS_ARM9_ADDRESS);
    const uint32_t arm7_offset = append_part(rom, nds_arm7_image, nds_arm7_image_size);
    header->arm7 = end_program(rom, arm7_offset, NDS_ARM7_ADDRESS);
}

// Tools that open a ROM expect a root folder, even with no file in it.
static void append_file_system(Header *header, Buffer *rom) {
    static const uint8_t root[] = {8, 0, 0, 0, 0, 0, 1, 0, 0};
    header->file_names = (FileRange){append_part(rom, root, sizeof root), sizeof root};
    header->file_allocation_table.offset = buffer_reserve(rom, 0, NDS_PROGRAM_ALIGNMENT);
}

static void write_rom(const Game *game, const Pack *pack, Buffer *rom) {
    Header header = {.normal_commands = NORMAL_COMMANDS,
                     .key1_commands = KEY1_COMMANDS,
                     .secure_area_delay = SECURE_AREA_DELAY,
                     .header_area_bytes = HEADER_AREA_BYTES};
    buffer_reserve(rom, NDS_ARM9_OFFSET, 1);
    append_programs(pack, &header, rom);
    append_file_system(&header, rom);
    NdsBanner banner = make_banner(&game->prelude, pack);
    banner.crc = crc16(&banner.content, sizeof banner.content);
    header.banner_offset = append_part(rom, &banner, sizeof banner);
    header.rom_size = (uint32_t)rom->size;
    while ((size_t)MIN_CHIP_BYTES << header.capacity < rom->size) {
        header.capacity++;
    }
    rom_header_write_names(header.names, game->prelude.title, pack->game_id);
    memcpy(header.logo, ROM_LOGO, sizeof ROM_LOGO);
    header.logo_crc = crc16(header.logo, sizeof header.logo);
    header.crc = crc16(&header, offsetof(Header, crc));
    memcpy(rom->bytes, &header, sizeof header);
}

// The ROM cannot make this file itself, as it never writes to a card's FAT or folders.
static OutputFile blank_save_file(void) {
    Buffer contents = {0};
    buffer_reserve(&contents, NDS_MAX_SAVE_SIZE, 1);
    memset(contents.bytes, UINT8_MAX, contents.size);
    return (OutputFile){NDS_SAVE_EXTENSION, contents};
}

void nds_export(ExportJob *job) {
    const ConsoleLimits limits = limits_for(job->pack);
    if (rom_check_fit(job, &limits)) {
        Buffer rom = {0};
        write_rom(job->game, job->pack, &rom);
        rom_finish(job, rom);
        job->blank_save = blank_save_file();
    }
}
