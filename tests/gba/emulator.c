// libmgba has one logger for the whole process, so an emulator installs its own whenever it runs.
#include "tests/gba/emulator.h"

#include <mgba/flags.h> // before the others, whose structs depend on it

#include <mgba-util/vfs.h>
#include <mgba/core/core.h>
#include <mgba/core/log.h>
#include <mgba/core/timing.h>
#include <mgba/gba/core.h>
#include <mgba/internal/arm/arm.h>

#include "format/gba.h"
#include "src/base/arena.h"

enum {
    EWRAM_AT = 0x02000000,
    IWRAM_AT = 0x03000000,
    WAITCNT_AT = 0x04000204,
    VRAM_AT = 0x06000000,
    ROM_AT = 0x08000000,
    SRAM_AT = 0x0E000000,
};

struct Emulator {
    struct mLogger logger; // first, so that on_log() can find the rest
    struct mCore *core;
    void *rom;
    struct mAVStream stream;
    Buffer *sound;
    Buffer *stores;
    void (*store_byte)(struct ARMCore *, uint32_t, int8_t, int *); // libmgba's own
    void (*store_halfword)(struct ARMCore *, uint32_t, int16_t, int *);
    void (*store_word)(struct ARMCore *, uint32_t, int32_t, int *);
    SlowCartridge cartridge; // zero for one that is fast enough
    bool is_rom_garbled;
    char fault[200];
    uint8_t sram[GBA_SRAM_SIZE];
    color_t frame[GBA_HEIGHT][GBA_WIDTH];
};

static void on_log(struct mLogger *logger, int category, enum mLogLevel level, const char *format,
                   va_list arguments) {
    (void)category;
    Emulator *emulator = (Emulator *)logger;
    if (level & (mLOG_FATAL | mLOG_ERROR | mLOG_GAME_ERROR) && !emulator->fault[0]) {
        vsnprintf(emulator->fault, sizeof emulator->fault, format, arguments);
    }
}

static uint32_t rubbish_at(uint32_t address) {
    const uint32_t mixed = address * 2654435761U;
    return (mixed ^ mixed >> 15) * 1664525 + 1013904223;
}

static void fill_with_rubbish(struct mCore *core) {
    static const uint32_t blocks[] = {EWRAM_AT, IWRAM_AT, VRAM_AT};
    for (size_t block = 0; block < 3; block++) {
        size_t size = 0;
        uint32_t *words = mCoreGetMemoryBlock(core, blocks[block], &size);
        for (uint32_t at = 0; at < size; at += sizeof *words) {
            *words++ = rubbish_at(blocks[block] + at);
        }
    }
}

// The errors are put in libmgba's own copy of the ROM, so that every kind of read meets them.
static void set_rom_garbled(Emulator *emulator, bool is_garbled) {
    if (is_garbled == emulator->is_rom_garbled) {
        return;
    }
    emulator->is_rom_garbled = is_garbled;
    size_t size = 0;
    uint16_t *halfwords = mCoreGetMemoryBlock(emulator->core, ROM_AT, &size);
    const uint32_t spacing = emulator->cartridge.error_spacing;
    for (uint32_t i = spacing - 1; i < size / sizeof *halfwords; i += spacing) {
        halfwords[i] ^= (uint16_t)(1U << (rubbish_at(i) >> 28));
    }
}

void emulator_power_cycle(Emulator *emulator) {
    mLogSetDefaultLogger(&emulator->logger);
    set_rom_garbled(emulator, false);
    emulator->core->reset(emulator->core);
    fill_with_rubbish(emulator->core);
}

Emulator *emulator_open(const void *rom, size_t size, bool has_screen) {
    Emulator *emulator = check_allocation(calloc(1, sizeof *emulator));
    emulator->logger.log = on_log;
    mLogSetDefaultLogger(&emulator->logger);
    memset(emulator->sram, 0xFF, sizeof emulator->sram);

    struct mCore *core = emulator->core = check_allocation(GBACoreCreate());
    core->init(core);
    mCoreInitConfig(core, NULL);
    if (has_screen) {
        core->setVideoBuffer(core, emulator->frame[0], GBA_WIDTH);
    }
    // Not VFileMemChunk(), which grows when libmgba seeks past the end of a small ROM.
    emulator->rom = memcpy(check_allocation(malloc(size)), rom, size);
    core->loadROM(core, VFileFromMemory(emulator->rom, size));
    core->loadSave(core, VFileFromMemory(emulator->sram, sizeof emulator->sram));
    emulator_power_cycle(emulator);
    return emulator;
}

void emulator_close(Emulator *emulator) {
    mLogSetDefaultLogger(&emulator->logger);
    mCoreConfigDeinit(&emulator->core->config);
    emulator->core->deinit(emulator->core);
    mLogSetDefaultLogger(NULL);
    free(emulator->rom);
    free(emulator);
}

void emulator_run(Emulator *emulator, uint32_t keys, uint32_t frames) {
    mLogSetDefaultLogger(&emulator->logger);
    emulator->core->setKeys(emulator->core, keys);
    for (uint32_t i = 0; i < frames; i++) {
        emulator->core->runFrame(emulator->core);
    }
}

// A step that begins with the processor halted lasts until it wakes.
uint32_t emulator_run_timed(Emulator *emulator, uint32_t keys) {
    struct mCore *core = emulator->core;
    const struct ARMCore *processor = core->cpu;
    emulator_run(emulator, keys, 0);
    uint32_t awake = 0;
    for (const uint32_t frame = core->frameCounter(core); core->frameCounter(core) == frame;) {
        const bool is_halted = processor->halted;
        const uint32_t began = (uint32_t)mTimingCurrentTime(core->timing);
        core->step(core);
        awake += is_halted ? 0 : (uint32_t)mTimingCurrentTime(core->timing) - began;
    }
    return awake;
}

static uint32_t stack_limit(const Emulator *emulator) {
    return ((const GbaRuntimeInfo *)((const uint8_t *)emulator->rom + GBA_INFO_OFFSET))
        ->stack_limit;
}

uint32_t emulator_spare_stack(const Emulator *emulator) {
    uint32_t address = stack_limit(emulator);
    while (emulator->core->busRead32(emulator->core, address) == rubbish_at(address)) {
        address += sizeof(uint32_t);
    }
    return address - stack_limit(emulator);
}

uint32_t emulator_paint_stack(Emulator *emulator) {
    const struct ARMCore *processor = emulator->core->cpu;
    while (!processor->halted) {
        emulator->core->step(emulator->core);
    }
    // The BIOS halts in the game's own mode.
    const uint32_t top = (uint32_t)processor->gprs[ARM_SP];
    for (uint32_t address = stack_limit(emulator); address < top; address += sizeof(uint32_t)) {
        emulator->core->busWrite32(emulator->core, address, rubbish_at(address));
    }
    return top - stack_limit(emulator);
}

static void on_sample(struct mAVStream *stream, int16_t left, int16_t right) {
    Emulator *emulator = (Emulator *)((char *)stream - offsetof(Emulator, stream));
    // libmgba gives three quarters of full scale.
    const int16_t sample = (int16_t)((left + right) * 2 / 3);
    buffer_append(emulator->sound, &sample, sizeof sample, sizeof sample);
}

void emulator_capture_audio(Emulator *emulator, Buffer *sound) {
    emulator->sound = sound;
    emulator->stream.postAudioFrame = on_sample;
    emulator->core->opts.volume = 0x100;
    emulator->core->reloadConfigOption(emulator->core, NULL, NULL);
    emulator->core->setAVStream(emulator->core, &emulator->stream);
}

void emulator_picture(const Emulator *emulator, Picture *picture) {
    for (uint32_t y = 0; y < GBA_HEIGHT; y++) {
        for (uint32_t x = 0; x < GBA_WIDTH; x++) {
            color_t colour = emulator->frame[y][x];
            picture->pixels[y][x] =
                picture_colour((uint8_t)colour, (uint8_t)(colour >> 8), (uint8_t)(colour >> 16));
        }
    }
}

uint32_t emulator_mode(const Emulator *emulator) {
    const uint32_t display_control = 0x04000000;
    return emulator->core->busRead16(emulator->core, display_control) & 7;
}

void emulator_stop_speaker(Emulator *emulator) {
    const uint32_t timer_0_control = 0x04000102;
    emulator->core->busWrite16(emulator->core, timer_0_control, 0);
}

bool emulator_shows_tiles(const Emulator *emulator) {
    return emulator_mode(emulator) == 2;
}

uint8_t *emulator_sram(Emulator *emulator) {
    return emulator->sram;
}

// The logger is the one way from the processor back to its emulator.
static void on_store(struct ARMCore *processor, uint32_t address, int8_t value, int *cycles) {
    const Emulator *emulator = (const Emulator *)mLogGetContext();
    if (address >= SRAM_AT) {
        const SramStore store = {address - SRAM_AT, (uint8_t)value};
        buffer_append(emulator->stores, &store, sizeof store, 1);
    }
    emulator->store_byte(processor, address, value, cycles);
}

void emulator_watch_sram(Emulator *emulator, Buffer *stores) {
    struct ARMMemory *memory = &((struct ARMCore *)emulator->core->cpu)->memory;
    emulator->stores = stores;
    emulator->store_byte = emulator->store_byte ? emulator->store_byte : memory->store8;
    memory->store8 = stores ? on_store : emulator->store_byte;
}

uint32_t emulator_wait_control(const Emulator *emulator) {
    return emulator->core->busRead16(emulator->core, WAITCNT_AT);
}

// The fields are GBATEK's "Wait State 0 First Access" and "Second Access".
static void follow_wait_control(Emulator *emulator, uint32_t stored_address) {
    static const uint32_t first_accesses[] = {4, 3, 2, 8};
    if (stored_address == WAITCNT_AT) {
        const uint32_t control = emulator_wait_control(emulator);
        const uint32_t first = first_accesses[control >> 2 & 3];
        const uint32_t sequential = control >> 4 & 1 ? 1 : 2;
        set_rom_garbled(emulator, first < emulator->cartridge.first_access ||
                                      sequential < emulator->cartridge.sequential_access);
    }
}

static void on_store_halfword(struct ARMCore *processor, uint32_t address, int16_t value,
                              int *cycles) {
    Emulator *emulator = (Emulator *)mLogGetContext();
    emulator->store_halfword(processor, address, value, cycles);
    follow_wait_control(emulator, address);
}

static void on_store_word(struct ARMCore *processor, uint32_t address, int32_t value, int *cycles) {
    Emulator *emulator = (Emulator *)mLogGetContext();
    emulator->store_word(processor, address, value, cycles);
    follow_wait_control(emulator, address);
}

void emulator_set_slow_cartridge(Emulator *emulator, SlowCartridge cartridge) {
    struct ARMMemory *memory = &((struct ARMCore *)emulator->core->cpu)->memory;
    emulator->cartridge = cartridge;
    emulator->store_halfword = memory->store16;
    emulator->store_word = memory->store32;
    memory->store16 = on_store_halfword;
    memory->store32 = on_store_word;
}

const char *emulator_fault(const Emulator *emulator) {
    return emulator->fault[0] ? emulator->fault : NULL;
}
