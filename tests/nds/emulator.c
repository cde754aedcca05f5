// The core is all globals, and its callbacks have no context. It reads the ROM from a file, keeps
// the EEPROM in another beside it, and chatters on standard output, which is shut while it runs.
#include "tests/nds/emulator.h"

#include <fcntl.h>
#include <libretro.h>
#include <link.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "src/base/arena.h"

enum {
    PATH_SIZE = 64,
    START_UP_CODE_BYTES = 256,
    ARM9_PLACE_AT = 0x20, // in the header
    ARM9_SIZE_AT = 0x2C,
    RAM_TO_SPOIL = 0x3FC000, // the rest is the firmware's
};

struct Emulator {
    char folder[PATH_SIZE / 2];
    char rom_path[PATH_SIZE];
    char save_path[PATH_SIZE];
    uint32_t keys;
    const uint16_t *frame; // the core's own, with 6 bits of green
    size_t pitch;
    Buffer *sound;
    uint8_t *main_ram;
    char fault[200];
    int output;
    int nowhere;
};

static Emulator *the_emulator(void) {
    static Emulator emulator;
    return &emulator;
}

// The core leaks, and frees an array with the wrong operator of C++, which Tesela does not use.
// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the sanitizer's names.
const char *__lsan_default_suppressions(void);
const char *__lsan_default_suppressions(void) {
    return "leak:desmume_libretro";
}

const char *__asan_default_options(void);
const char *__asan_default_options(void) {
    return "alloc_dealloc_mismatch=0";
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

static void send_output_to(int descriptor) {
    fflush(stdout);
    dup2(descriptor, STDOUT_FILENO);
}

// ---- What the core calls ----

static void on_log(enum retro_log_level level, const char *format, ...) {
    Emulator *emulator = the_emulator();
    if (level == RETRO_LOG_ERROR && !emulator->fault[0]) {
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(emulator->fault, sizeof emulator->fault, format, arguments);
        va_end(arguments);
    }
}

// Only the interpreter counts the cycles of caches and buses.
static bool find_option(struct retro_variable *option) {
    static const struct retro_variable options[] = {
        {"desmume_cpu_mode", "interpreter"},      {"desmume_advanced_timing", "enable"},
        {"desmume_screens_layout", "top/bottom"}, {"desmume_num_cores", "1"},
        {"desmume_pointer_mouse", "enable"},      {"desmume_pointer_type", "touch"},
        {"desmume_firmware_language", "English"},
    };
    for (size_t i = 0; i < sizeof options / sizeof *options; i++) {
        if (strcmp(option->key, options[i].key) == 0) {
            option->value = options[i].value;
            return true;
        }
    }
    return false;
}

static bool on_question(unsigned question, void *data) {
    switch (question) {
    case RETRO_ENVIRONMENT_GET_SYSTEM_DIRECTORY:
    case RETRO_ENVIRONMENT_GET_SAVE_DIRECTORY:
        *(const char **)data = the_emulator()->folder;
        return true;
    case RETRO_ENVIRONMENT_GET_LOG_INTERFACE:
        ((struct retro_log_callback *)data)->log = on_log;
        return true;
    case RETRO_ENVIRONMENT_GET_VARIABLE:
        return find_option(data);
    default:
        return question == RETRO_ENVIRONMENT_SET_PIXEL_FORMAT;
    }
}

static void on_frame(const void *pixels, unsigned width, unsigned height, size_t pitch) {
    (void)width, (void)height;
    the_emulator()->frame = pixels;
    the_emulator()->pitch = pitch / sizeof(uint16_t);
}

static size_t on_samples(const int16_t *pairs, size_t count) {
    for (size_t i = 0; the_emulator()->sound && i < count; i++) {
        const int16_t sample = (int16_t)((pairs[2 * i] + pairs[2 * i + 1]) / 2);
        buffer_append(the_emulator()->sound, &sample, sizeof sample, sizeof sample);
    }
    return count;
}

static void on_poll(void) {
}

// The middle of a pixel, where the whole picture spans the range of an int16_t.
static int16_t pointer_at(uint32_t pixel, uint32_t pixels) {
    return (int16_t)((int32_t)((2 * pixel + 1) * 0x8000 / pixels) - 0x8000);
}

static int16_t on_input(unsigned port, unsigned device, unsigned index, unsigned id) {
    static const uint32_t pad[RETRO_DEVICE_ID_JOYPAD_R3 + 1] = {
        [RETRO_DEVICE_ID_JOYPAD_A] = PAD_A,         [RETRO_DEVICE_ID_JOYPAD_B] = PAD_B,
        [RETRO_DEVICE_ID_JOYPAD_X] = PAD_X,         [RETRO_DEVICE_ID_JOYPAD_Y] = PAD_Y,
        [RETRO_DEVICE_ID_JOYPAD_UP] = PAD_UP,       [RETRO_DEVICE_ID_JOYPAD_DOWN] = PAD_DOWN,
        [RETRO_DEVICE_ID_JOYPAD_LEFT] = PAD_LEFT,   [RETRO_DEVICE_ID_JOYPAD_RIGHT] = PAD_RIGHT,
        [RETRO_DEVICE_ID_JOYPAD_START] = PAD_START, [RETRO_DEVICE_ID_JOYPAD_SELECT] = PAD_SELECT,
        [RETRO_DEVICE_ID_JOYPAD_R] = PAD_R,         [RETRO_DEVICE_ID_JOYPAD_L2] = PAD_LID,
    };
    (void)port, (void)index;
    const uint32_t keys = the_emulator()->keys;
    if (device == RETRO_DEVICE_JOYPAD) {
        return (int16_t)((keys & pad[id]) != 0);
    }
    if (id == RETRO_DEVICE_ID_POINTER_X) {
        return pointer_at(keys >> PAD_PEN_X_SHIFT & UINT8_MAX, PICTURE_WIDTH);
    }
    if (id == RETRO_DEVICE_ID_POINTER_Y) {
        return pointer_at((keys >> PAD_PEN_Y_SHIFT) + NDS_HEIGHT, PICTURE_HEIGHT);
    }
    return (int16_t)((keys & PAD_PEN) != 0);
}

// ---- Switching on ----

// The core clears RAM, so the rubbish comes in at the end of a longer copy of the ARM9's program.
static void add_rubbish(Buffer *rom) {
    const uint32_t at = buffer_reserve(rom, RAM_TO_SPOIL, NDS_PROGRAM_ALIGNMENT);
    uint32_t *words = buffer_at(rom, at);
    for (uint32_t i = 0, state = 1; i < RAM_TO_SPOIL / sizeof *words; i++) {
        words[i] = state = state * 1664525 + 1013904223;
    }
    uint32_t *size = buffer_at(rom, ARM9_SIZE_AT);
    memcpy(words, buffer_at(rom, NDS_ARM9_OFFSET), *size);
    *size = RAM_TO_SPOIL;
    *(uint32_t *)buffer_at(rom, ARM9_PLACE_AT) = at;
}

static void write_rom(Emulator *emulator, const void *bytes, size_t size, bool has_rubbish) {
    Buffer rom = {0};
    buffer_append(&rom, bytes, size, 1);
    if (has_rubbish) {
        add_rubbish(&rom);
    }
    FILE *file = check_allocation(fopen(emulator->rom_path, "wb"));
    fwrite(rom.bytes, 1, rom.size, file);
    fclose(file);
    buffer_free(&rom);
}

static void load_rom(Emulator *emulator) {
    if (!retro_load_game(&(struct retro_game_info){.path = emulator->rom_path})) {
        on_log(RETRO_LOG_ERROR, "the ROM is refused");
    }
}

static int find_variables(struct dl_phdr_info *library, size_t size, void *context) {
    Buffer *variables = context;
    (void)size;
    for (uint32_t i = 0; strstr(library->dlpi_name, "desmume") && i < library->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &library->dlpi_phdr[i];
        const uintptr_t start = library->dlpi_addr + segment->p_vaddr;
        if (segment->p_memsz > segment->p_filesz) {
            variables->bytes = (uint8_t *)(start - start % segment->p_align);
            variables->size = segment->p_memsz;
        }
    }
    return 0;
}

static Buffer core_variables(void) {
    Buffer variables = {0};
    dl_iterate_phdr(find_variables, &variables);
    return variables;
}

// The core cannot be started twice.
static void start_core(void) {
    static bool is_started;
    if (!is_started) {
        is_started = true;
        // The core clears 100 MB of variables, which in small pages takes longer than most replays.
        madvise(core_variables().bytes, core_variables().size, MADV_HUGEPAGE);
        retro_set_environment(on_question);
        retro_set_video_refresh(on_frame);
        retro_set_audio_sample_batch(on_samples);
        retro_set_input_poll(on_poll);
        retro_set_input_state(on_input);
        retro_init();
    }
}

Emulator *emulator_open(const void *rom, size_t size, bool has_screen) {
    Emulator *emulator = the_emulator();
    if (emulator->rom_path[0]) {
        emulator_close(emulator); // a test that fails leaves it open
    }
    *emulator = (Emulator){.folder = P_tmpdir "/tesela-nds-XXXXXX",
                           .output = dup(STDOUT_FILENO),
                           .nowhere = open("/dev/null", O_WRONLY)};
    check_allocation(mkdtemp(emulator->folder));
    snprintf(emulator->rom_path, PATH_SIZE, "%.*s/game.nds", PATH_SIZE / 2, emulator->folder);
    snprintf(emulator->save_path, PATH_SIZE, "%.*s/game.dsv", PATH_SIZE / 2, emulator->folder);
    write_rom(emulator, rom, size, has_screen);
    send_output_to(emulator->nowhere);
    start_core();
    load_rom(emulator);
    send_output_to(emulator->output);
    return emulator;
}

void emulator_replace_rom(Emulator *emulator, const void *rom, size_t size) {
    write_rom(emulator, rom, size, true);
}

void emulator_power_cycle(Emulator *emulator) {
    send_output_to(emulator->nowhere);
    retro_unload_game();
    load_rom(emulator);
    send_output_to(emulator->output);
}

// The program comes from add_rubbish()'s copy, which this leaves alone.
static void flip_game_id(const Emulator *emulator) {
    const long place = (long)(PACK_OFFSET + offsetof(Pack, game_id));
    FILE *file = check_allocation(fopen(emulator->rom_path, "r+b"));
    fseek(file, place, SEEK_SET);
    const int byte = fgetc(file);
    fseek(file, place, SEEK_SET);
    fputc(byte ^ 1, file);
    fclose(file);
}

// The core would go on with what it has read of the file, so its state is carried over a reload.
void emulator_swap_card(Emulator *emulator) {
    const size_t size = retro_serialize_size();
    void *state = check_allocation(malloc(size));
    retro_serialize(state, size);
    flip_game_id(emulator);
    emulator_power_cycle(emulator);
    send_output_to(emulator->nowhere);
    retro_unserialize(state, size);
    send_output_to(emulator->output);
    free(state);
}

// The core does not offer its RAM, but that is one of its variables, and begins with the program.
uint8_t *emulator_main_ram(Emulator *emulator) {
    if (!emulator->main_ram) {
        const Buffer variables = core_variables();
        emulator->main_ram = check_allocation(
            memmem(variables.bytes, variables.size, nds_arm9_image, START_UP_CODE_BYTES));
    }
    return emulator->main_ram;
}

const char *emulator_save_path(const Emulator *emulator) {
    return emulator->save_path;
}

void emulator_close(Emulator *emulator) {
    retro_unload_game();
    close(emulator->output);
    close(emulator->nowhere);
    remove(emulator->rom_path);
    remove(emulator->save_path);
    remove(emulator->folder);
    *emulator = (Emulator){0};
}

// ---- Running ----

void emulator_run(Emulator *emulator, uint32_t keys, uint32_t frames) {
    emulator->keys = keys;
    send_output_to(emulator->nowhere);
    while (frames-- > 0) {
        retro_run();
    }
    send_output_to(emulator->output);
}

void emulator_capture_audio(Emulator *emulator, Buffer *sound) {
    emulator->sound = sound;
}

void emulator_picture(const Emulator *emulator, Picture *picture) {
    for (uint32_t y = 0; y < PICTURE_HEIGHT; y++) {
        const uint16_t *line = emulator->frame + y * emulator->pitch;
        for (uint32_t x = 0; x < PICTURE_WIDTH; x++) {
            picture->pixels[y][x] =
                (uint16_t)(line[x] >> 11 | (line[x] >> 1 & 31 << 5) | (line[x] & 31) << 10);
        }
    }
}

const char *emulator_fault(const Emulator *emulator) {
    return emulator->fault[0] ? emulator->fault : NULL;
}
