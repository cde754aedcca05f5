#include "fuzz/rig.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "runtime/play/touch/dual.h"
#include "src/base/hash.h"
#include "src/export/gba.h"
#include "src/export/nds.h"

enum {
    FRAMES_A_BUTTON = 3,
    FRAME_MICROSECONDS = 100000, // so that few frames go a long way
    MOST_STEPS_A_FRAME = 4,
    BUTTONS_A_PICTURE = 8,
};

typedef struct {
    Dual dual;
    bool is_dual;
    Audio audio;
    Canvas canvas;
} Machine;

const char *rig_write_input(Arena *arena, const char *extension, const uint8_t *data, size_t size) {
    const char *path = arena_format(arena, "input-%ld%s", (long)getpid(), extension);
    FILE *file = fopen(path, "wb");
    if (!file || fwrite(data, 1, size, file) != size || fclose(file) != 0) {
        abort();
    }
    return path;
}

static uint8_t *save_bytes(void *context, uint32_t offset, uint32_t count) {
    if (offset > RIG_SAVE_BYTES || count > RIG_SAVE_BYTES - offset) {
        abort();
    }
    return ((RigSave *)context)->bytes + offset;
}

static void read_save(void *context, uint32_t offset, uint8_t *bytes, uint32_t count) {
    memcpy(bytes, save_bytes(context, offset, count), count);
}

static void write_save(void *context, uint32_t offset, const uint8_t *bytes, uint32_t count) {
    memcpy(save_bytes(context, offset, count), bytes, count);
}

Storage rig_storage(RigSave *save) {
    return (Storage){save, RIG_SAVE_BYTES, read_save, write_save};
}

static bool always(void *context) {
    (void)context;
    return true;
}

static void switch_on(Machine *machine, const Pack *pack, RigSave *save, Arena *arena) {
    const size_t size = game_memory_needed(pack, GAME_ANY_LEVEL);
    const uint16_t width = machine->is_dual ? DUAL_WIDTH : 240;
    const uint16_t height = machine->is_dual ? DUAL_HEIGHT : 160;
    const PlayPlatform platform = {
        .screen_width = width,
        .screen_height = height,
        .frame_microseconds = FRAME_MICROSECONDS,
        .storage = rig_storage(save),
        .memory = {.large = arena_alloc(arena, size), .large_size = size},
        .audio = pack->audio ? &machine->audio : NULL,
    };
    machine->canvas = (Canvas){arena_alloc(arena, (size_t)width * height), width, height};
    if (pack->audio) {
        audio_init(&machine->audio, pack);
    }
    if (machine->is_dual) {
        dual_start(&machine->dual, pack, &platform);
    } else {
        play_start(&machine->dual.play, pack, &platform);
    }
    machine->dual.play.turns.onlooker.should_yield = always; // or an endless turn would not end
}

static void run_frame(Machine *machine, uint32_t held) {
    Play *play = &machine->dual.play;
    bool is_busy = true;
    if (machine->is_dual) {
        dual_sample(&machine->dual, held, (Touch){0});
    } else {
        play_sample_buttons(play, held);
    }
    for (uint32_t step = 0; is_busy && step < MOST_STEPS_A_FRAME; step++) {
        is_busy = machine->is_dual ? dual_step(&machine->dual) : play_step(play);
    }
}

static void show_and_sound(Machine *machine) {
    const Play *play = &machine->dual.play;
    screen_draw(&play->screen, &play->game, machine->canvas);
    if (machine->is_dual) {
        page_draw(play->game.pack, &machine->dual.lower, machine->canvas);
    }
    if (play->game.pack->audio) {
        int16_t samples[AUDIO_BLOCK];
        audio_render(&machine->audio, samples, AUDIO_BLOCK);
    }
}

void rig_play(const Pack *pack, RigSave *save, const char *buttons, uint32_t seed) {
    static const char LETTERS[] = "udlrxzsm";
    static const char LIKELY[] = "udlrudlrudlrxxxxzzsm";
    Arena arena = {0};
    Machine *machine = ARENA_NEW(&arena, Machine, 1);
    machine->is_dual = seed % 4 == 0;
    switch_on(machine, pack, save, &arena);
    for (uint32_t i = 0; buttons[i]; i++) {
        seed = hash_number(seed, i);
        const int letter = buttons[i] == '?' ? LIKELY[(seed >> 8) % strlen(LIKELY)] : buttons[i];
        for (uint32_t frame = 0; frame < FRAMES_A_BUTTON; frame++) {
            run_frame(machine, frame == 1 ? 1U << (strchr(LETTERS, letter) - LETTERS) : 0);
        }
        if (i % BUTTONS_A_PICTURE == seed % BUTTONS_A_PICTURE) {
            show_and_sound(machine);
        }
    }
    arena_free(&arena);
}

static void build_roms(Project *project) {
    Buffer rom = {0};
    if (!gba_misfit(project->game, project->pack, &project->arena)) {
        gba_write_rom(project->game, project->pack, &rom);
        buffer_free(&rom);
    }
    if (!nds_misfit(project->game, project->pack, &project->arena)) {
        nds_write_rom(project->game, project->pack, &rom);
        buffer_free(&rom);
    }
}

// Sounds and ROMs take longer than all the rest, so only some inputs have them.
void rig_try_game(const char *extension, const uint8_t *data, size_t size) {
    Arena arena = {0};
    Project project;
    const bool is_thorough = size % 8 == 0;
    const Options options = {.game = rig_write_input(&arena, extension, data, size)};
    if (project_open(&project, &options, (PackOptions){.silent = !is_thorough}) == STATUS_DONE) {
        RigSave save = {0};
        if (is_thorough) {
            build_roms(&project);
        }
        rig_play(project.pack, &save, "xx??????????????????????", (uint32_t)size);
    }
    project_close(&project);
    arena_free(&arena);
}
