// Renders a tracker module to a recording that loops. A silent run measures its length. Then it is
// recorded a little way past its end, until the notes left ringing from the end have died away:
//
//   | intro | loop, first time              | second time...
//           |-overlap-^ loop_start          |-overlap-^ count
//
// The last moment of the overlap fades into what comes just before loop_start, so the jump back
// is smooth even under a note that never ends.
#include <libopenmpt/libopenmpt.h>
#include <math.h>
#include <stdlib.h>

#include "src/assets/sound/decoders/decoders.h"
#include "src/assets/sound/sound_file.h"
#include "src/base/list.h"
#include "src/base/os.h"

// ---- Playing with libopenmpt ----
//
// The library is loaded when the first module is met, and stays loaded. If it were linked in the
// usual way, it and the C++ runtime would slow the start of every command.

enum {
    // The library rounds each tick to whole samples. At this rate that is under 0.16% of the
    // fastest tempo's tick, and halving it leaves no aliases.
    RENDER_RATE = 65536,
};

typedef struct {
    openmpt_module *module;
    __typeof__(openmpt_module_read_float_mono) *read;
    __typeof__(openmpt_module_get_current_order) *order;
    __typeof__(openmpt_module_get_current_row) *row;
    __typeof__(openmpt_module_destroy) *destroy;
} ModulePlayer;

#define FUNCTION(library, name) ((__typeof__(name) *)os_library_symbol(library, #name))

// Sets `player->module`, or else returns why the module cannot be played.
// A silent player is fast, for timing. It stops at each end of the song, and can then go on. Any
// other plays for ever.
static const char *player_open(ModulePlayer *player, const File *file, bool is_silent,
                               Arena *arena) {
    void *library = os_load_library("libopenmpt.so.0");
    if (!library) {
        return arena_format(arena, "modules need libopenmpt, which did not load: %s",
                            os_library_error());
    }
    const openmpt_module_initial_ctl settings[] = {
        {"load.skip_samples", is_silent ? "1" : "0"},
        {"play.at_end", "continue"},
        {NULL, NULL},
    };
    *player = (ModulePlayer){
        .module = FUNCTION(library, openmpt_module_create_from_memory2)(
            file->bytes, file->size, FUNCTION(library, openmpt_log_func_silent), NULL, NULL, NULL,
            NULL, NULL, settings),
        .read = FUNCTION(library, openmpt_module_read_float_mono),
        .order = FUNCTION(library, openmpt_module_get_current_order),
        .row = FUNCTION(library, openmpt_module_get_current_row),
        .destroy = FUNCTION(library, openmpt_module_destroy),
    };
    if (!player->module) {
        return "the module is damaged: its header has values that no tracker writes";
    }
    FUNCTION(library, openmpt_module_set_repeat_count)(player->module, is_silent ? 0 : -1);
    return NULL;
}

// ---- Finding the loop ----

// In samples at RENDER_RATE.
enum {
    TIMING_STEP = 512,
    FADE_SAMPLES = RENDER_RATE / 16,
    MAX_OVERLAP = 4 * RENDER_RATE,
    MAX_PASS = MAX_MODULE_SECONDS * RENDER_RATE,
};

static const double MAX_PEAK = 0.9;
static const double MAX_RMS = 0.2;
static const double SILENCE = 1e-4;
// Two stretches sound alike if their difference has less than this share of the energy.
static const double SIMILARITY_THRESHOLD = 1e-3;

typedef struct {
    uint32_t position; // the order and the row, as one number
    uint32_t time;
} RowStart;

// One pass through the song, starting from where the previous pass jumped to.
typedef struct {
    LIST(RowStart) rows;
    uint32_t length;
} Pass;

typedef struct {
    uint32_t once;         // the length of the first pass
    uint32_t repeat_start; // from here on, the song repeats what it played a loop earlier
    uint32_t loop;
} LoopTiming;

static Pass measure_pass(ModulePlayer *player, Arena *scratch) {
    Pass pass = {0};
    float discarded[TIMING_STEP];
    while (pass.length <= MAX_PASS) {
        // The position is read first, because the step that ends a pass moves on to the next pass's
        // first row.
        const uint32_t position =
            (uint32_t)player->order(player->module) << 16 | (uint32_t)player->row(player->module);
        const uint32_t made =
            (uint32_t)player->read(player->module, RENDER_RATE, TIMING_STEP, discarded);
        if (!made) {
            break;
        }
        if (!pass.rows.count || pass.rows.items[pass.rows.count - 1].position != position) {
            LIST_PUSH(scratch, &pass.rows, (RowStart){position, pass.length});
        }
        pass.length += made;
    }
    return pass;
}

// The time from which the second pass plays as the first did. That is its start, unless the song
// loops back with a different tempo from the one that it first had there.
static uint32_t settling_time(const Pass *first, const Pass *second) {
    uint32_t settled = second->length;
    for (uint32_t back = 1; back <= first->rows.count && back <= second->rows.count; back++) {
        const RowStart earlier = first->rows.items[first->rows.count - back];
        const RowStart later = second->rows.items[second->rows.count - back];
        const int64_t lag = (int64_t)(first->length - earlier.time) - (second->length - later.time);
        if (earlier.position != later.position || llabs(lag) > TIMING_STEP) {
            break;
        }
        settled = later.time;
    }
    return settled;
}

static const char *measure_song(const File *file, Arena *scratch, Arena *arena,
                                LoopTiming *timing) {
    ModulePlayer player = {0};
    const char *problem = player_open(&player, file, true, arena);
    if (!player.module) {
        return problem;
    }
    const Pass first = measure_pass(&player, scratch);
    const Pass second = measure_pass(&player, scratch);
    player.destroy(player.module);
    if (!first.length || !second.length) {
        return "the module has nothing to play: its order list names no pattern";
    }
    const uint32_t repeat_start = first.length + settling_time(&first, &second);
    *timing = (LoopTiming){
        first.length, repeat_start > second.length ? repeat_start : second.length, second.length};
    return timing->repeat_start <= MAX_PASS
               ? NULL
               : arena_format(arena, "the module plays for more than the limit of %d minutes",
                              MAX_MODULE_SECONDS / 60);
}

static const char *render_signal(const File *file, Signal signal, Arena *arena) {
    ModulePlayer player = {0};
    const char *problem = player_open(&player, file, false, arena);
    if (!player.module) {
        return problem;
    }
    player.read(player.module, RENDER_RATE, signal.count, signal.values);
    player.destroy(player.module);
    return signal_peak(signal) > SILENCE ? NULL : "the module makes no sound";
}

static double mean_energy(Signal signal) {
    double sum = 0;
    for (uint32_t i = 0; i < signal.count; i++) {
        sum += (double)signal.values[i] * signal.values[i];
    }
    return sum / signal.count;
}

// Where the clip can end: a fade's length after the second time last differs from the first.
static uint32_t find_end(Signal signal, LoopTiming timing) {
    const double tolerance = SIMILARITY_THRESHOLD * mean_energy(signal) * FADE_SAMPLES;
    uint32_t end = timing.repeat_start + MAX_OVERLAP;
    for (; end > timing.repeat_start; end -= FADE_SAMPLES) {
        double difference = 0;
        for (uint32_t i = end - FADE_SAMPLES; i < end; i++) {
            const double gap = signal.values[i] - signal.values[i - timing.loop];
            difference += gap * gap;
        }
        if (difference > tolerance) {
            break;
        }
    }
    return end + FADE_SAMPLES;
}

static void fade_into_loop(Signal signal, uint32_t loop, uint32_t fade) {
    // Backwards, so that a loop shorter than the fade is read before it is changed.
    for (uint32_t i = 0; i < fade && i + loop < signal.count; i++) {
        float *value = &signal.values[signal.count - 1 - i];
        const float earlier = *(value - loop);
        *value = earlier + (*value - earlier) * (float)i / (float)fade;
    }
}

static AudioClip make_looping_clip(Signal recording, LoopTiming timing, Arena *scratch,
                                   Arena *arena) {
    // The loop's length is rounded to whole words, or the GBA would have to play it a byte at a
    // time after the first pass.
    const uint32_t loop = (signal_clip_position(recording, timing.loop) + 2) / 4 * 4;
    Signal signal = signal_resample(recording, scratch);
    signal.count = signal_clip_position(recording, find_end(recording, timing));
    fade_into_loop(signal, loop, signal_clip_position(recording, FADE_SAMPLES));
    const double gain = 1 / fmax(fmax(signal_peak(signal), SILENCE) / MAX_PEAK,
                                 sqrt(mean_energy(signal)) / MAX_RMS);
    return (AudioClip){.samples = signal_round(signal, gain, arena),
                       .count = signal.count,
                       .loops = true,
                       .loop_start = signal.count - loop,
                       .once_count = signal_clip_position(recording, timing.once)};
}

const char *clip_from_module(const File *file, Arena *arena, AudioClip *clip) {
    Arena scratch = {0};
    LoopTiming timing = {0};
    const char *problem = module_layout_problem(file, arena);
    problem = problem ? problem : measure_song(file, &scratch, arena, &timing);
    if (!problem) {
        // The second fade's length keeps the resampler's edge out of the clip.
        const Signal recording =
            signal_new(timing.repeat_start + MAX_OVERLAP + 2 * FADE_SAMPLES, RENDER_RATE, &scratch);
        problem = render_signal(file, recording, arena);
        *clip = problem ? (AudioClip){0} : make_looping_clip(recording, timing, &scratch, arena);
    }
    arena_free(&scratch);
    return problem;
}
