#include "fuzz/harness.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "runtime/play/touch/dual_screen.h"
#include "src/base/hash.h"

enum {
    FRAMES_PER_BUTTON = 3,
    FRAME_MICROSECONDS = 100000, // long, so that timers run out within few frames
    MAX_STEPS_PER_FRAME = 4,
    BUTTONS_PER_PICTURE = 8,
};

typedef struct {
    DualScreenPlay dual;
    bool is_dual;
    Audio audio;
    Canvas canvas;
} HostGame;

const char *harness_write_input(Arena *arena, const char *extension, const uint8_t *data,
                                size_t size) {
    const char *path = arena_format(arena, "input-%ld%s", (long)getpid(), extension);
    FILE *file = fopen(path, "wb");
    if (!file || fwrite(data, 1, size, file) != size || fclose(file) != 0) {
        abort();
    }
    return path;
}

static uint8_t *save_bytes(void *context, uint32_t offset, uint32_t count) {
    if (offset > SAVE_BYTES || count > SAVE_BYTES - offset) {
        abort();
    }
    return ((SaveBytes *)context)->bytes + offset;
}

static void read_save(void *context, uint32_t offset, uint8_t *bytes, uint32_t count) {
    memcpy(bytes, save_bytes(context, offset, count), count);
}

static void write_save(void *context, uint32_t offset, const uint8_t *bytes, uint32_t count) {
    memcpy(save_bytes(context, offset, count), bytes, count);
}

Storage harness_storage(SaveBytes *save) {
    return (Storage){save, SAVE_BYTES, read_save, write_save};
}

static bool always_yield(void *context) {
    (void)context;
    return true;
}

static void start_host_game(HostGame *host, const Pack *pack, SaveBytes *save, Arena *arena) {
    const size_t size = game_memory_needed(pack, GAME_ANY_LEVEL);
    const uint16_t width = host->is_dual ? DUAL_SCREEN_WIDTH : 240;
    const uint16_t height = host->is_dual ? DUAL_SCREEN_HEIGHT : 160;
    const PlayPlatform platform = {
        .screen_width = width,
        .screen_height = height,
        .frame_microseconds = FRAME_MICROSECONDS,
        .storage = harness_storage(save),
        .memory = {.large = arena_alloc(arena, size), .large_size = size},
        .audio = pack->audio ? &host->audio : NULL,
    };
    host->canvas = (Canvas){arena_alloc(arena, (size_t)width * height), width, height};
    if (pack->audio) {
        audio_init(&host->audio, pack);
    }
    if (host->is_dual) {
        dual_screen_start(&host->dual, pack, &platform);
    } else {
        play_start(&host->dual.play, pack, &platform);
    }
    host->dual.play.turns.turn_hooks.should_yield =
        always_yield; // or an endless turn would not end
}

static void run_frame(HostGame *host, uint32_t held) {
    Play *play = &host->dual.play;
    bool is_busy = true;
    if (host->is_dual) {
        dual_screen_sample(&host->dual, held, (Touch){0});
    } else {
        play_sample_buttons(play, held);
    }
    for (uint32_t step = 0; is_busy && step < MAX_STEPS_PER_FRAME; step++) {
        is_busy = host->is_dual ? dual_screen_step(&host->dual) : play_step(play);
    }
}

static void render_output(HostGame *host) {
    const Play *play = &host->dual.play;
    screen_draw(&play->screen, &play->game, host->canvas);
    if (host->is_dual) {
        page_draw(play->game.pack, &host->dual.lower, host->canvas);
    }
    if (play->game.pack->audio) {
        int16_t samples[AUDIO_BLOCK];
        audio_render(&host->audio, samples, AUDIO_BLOCK);
    }
}

void harness_play(const Pack *pack, SaveBytes *save, const char *buttons, uint32_t seed) {
    static const char LETTERS[] = "udlrxzsm";
    static const char LIKELY[] = "udlrudlrudlrxxxxzzsm";
    Arena arena = {0};
    HostGame *host = ARENA_NEW(&arena, HostGame, 1);
    host->is_dual = seed % 4 == 0;
    start_host_game(host, pack, save, &arena);
    for (uint32_t i = 0; buttons[i]; i++) {
        seed = hash_number(seed, i);
        const int letter = buttons[i] == '?' ? LIKELY[(seed >> 8) % strlen(LIKELY)] : buttons[i];
        for (uint32_t frame = 0; frame < FRAMES_PER_BUTTON; frame++) {
            run_frame(host, frame == 1 ? 1U << (strchr(LETTERS, letter) - LETTERS) : 0);
        }
        if (i % BUTTONS_PER_PICTURE == seed % BUTTONS_PER_PICTURE) {
            render_output(host);
        }
    }
    arena_free(&arena);
}

static void export_for_every_target(Project *project) {
    for (const Target *target = TARGETS; target->name; target++) {
        if (target_is_available(target)) {
            ExportJob job = project_export(project, target);
            export_free(&job);
        }
    }
}

// Sounds and exports take longer than all the rest, so only some inputs have them.
void harness_try_game(const char *extension, const uint8_t *data, size_t size) {
    Arena arena = {0};
    Project project;
    const bool is_thorough = size % 8 == 0;
    const Options options = {.game = harness_write_input(&arena, extension, data, size)};
    if (project_open(&project, &options, (PackOptions){.silent = !is_thorough}) == STATUS_DONE) {
        SaveBytes save = {0};
        if (is_thorough) {
            export_for_every_target(&project);
        }
        harness_play(project.pack, &save, "xx??????????????????????", (uint32_t)size);
    }
    project_close(&project);
    arena_free(&arena);
}
