// A module becomes a recording that loops. A silent run times it; then it is recorded a little
// way past its end, until the notes left ringing from the end have died:
//
//   | intro | loop, first time              | second time...
//           |-overlap-^ loop_start          |-overlap-^ count
//
// The last moment of the overlap fades into what comes just before loop_start, so the jump back
// is smooth even under a note that never ends.
#include <math.h>
#include <stdlib.h>

#include "src/assets/sound/decoders/decoders.h"
#include "src/assets/sound/decoders/signal.h"
#include "src/assets/sound/decoders/tracker.h"
#include "src/assets/sound/module_layout.h"
#include "src/base/list.h"

// In samples at TRACKER_RATE.
enum {
    TIMING_STEP = 512,
    FADE = TRACKER_RATE / 16,
    LONGEST_OVERLAP = 4 * TRACKER_RATE,
    LONGEST_PASS = MAX_MODULE_SECONDS * TRACKER_RATE,
};

static const double HIGHEST_PEAK = 0.9;
static const double HIGHEST_RMS = 0.2;
static const double SILENCE = 1e-4;
// Two stretches sound alike if their difference has less than this share of the energy.
static const double ALIKE = 1e-3;

typedef struct {
    uint32_t position;
    uint32_t time;
} RowStart;

// One time through the song, from where the last one led.
typedef struct {
    LIST(RowStart) rows;
    uint32_t length;
} Pass;

typedef struct {
    uint32_t once; // the first pass
    uint32_t seam; // from here on, the song repeats what it played a loop earlier
    uint32_t loop;
} Timing;

static Pass time_pass(Tracker *tracker, Arena *scratch) {
    Pass pass = {0};
    float unheard[TIMING_STEP];
    while (pass.length <= LONGEST_PASS) {
        // Asked first, because the step that ends a pass moves on to the next one's first row.
        const uint32_t position = tracker_position(tracker);
        const uint32_t made = tracker_play(tracker, unheard, TIMING_STEP);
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

// The time from which the second pass runs as the first did. That is its start, unless the song
// comes round at another tempo than it first had there.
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

static const char *time_song(const File *file, Arena *scratch, Arena *arena, Timing *timing) {
    Tracker tracker;
    const char *problem = tracker_open(&tracker, file, TRACKER_SILENT, arena);
    if (problem) {
        return problem;
    }
    const Pass first = time_pass(&tracker, scratch);
    const Pass second = time_pass(&tracker, scratch);
    tracker_close(&tracker);
    if (!first.length || !second.length) {
        return "the module has nothing to play: its order list names no pattern";
    }
    const uint32_t seam = first.length + settling_time(&first, &second);
    *timing = (Timing){first.length, seam > second.length ? seam : second.length, second.length};
    return timing->seam <= LONGEST_PASS
               ? NULL
               : arena_format(arena, "the module plays for more than the limit of %d minutes",
                              MAX_MODULE_SECONDS / 60);
}

static const char *record(const File *file, Signal signal, Arena *arena) {
    Tracker tracker;
    const char *problem = tracker_open(&tracker, file, TRACKER_SOUNDING, arena);
    if (problem) {
        return problem;
    }
    tracker_play(&tracker, signal.values, signal.count);
    tracker_close(&tracker);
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
static uint32_t find_end(Signal signal, Timing timing) {
    const double tolerance = ALIKE * mean_energy(signal) * FADE;
    uint32_t end = timing.seam + LONGEST_OVERLAP;
    for (; end > timing.seam; end -= FADE) {
        double difference = 0;
        for (uint32_t i = end - FADE; i < end; i++) {
            const double gap = signal.values[i] - signal.values[i - timing.loop];
            difference += gap * gap;
        }
        if (difference > tolerance) {
            break;
        }
    }
    return end + FADE;
}

static void fade_into_loop(Signal signal, uint32_t loop, uint32_t fade) {
    // Backwards, so that a loop shorter than the fade is read before it is changed.
    for (uint32_t i = 0; i < fade && i + loop < signal.count; i++) {
        float *value = &signal.values[signal.count - 1 - i];
        const float earlier = *(value - loop);
        *value = earlier + (*value - earlier) * (float)i / (float)fade;
    }
}

static Clip close_loop(Signal recording, Timing timing, Arena *scratch, Arena *arena) {
    // In whole words, or the GBA would play it byte by byte from the second time on.
    const uint32_t loop = (signal_clip_position(recording, timing.loop) + 2) / 4 * 4;
    Signal signal = signal_resample(recording, scratch);
    signal.count = signal_clip_position(recording, find_end(recording, timing));
    fade_into_loop(signal, loop, signal_clip_position(recording, FADE));
    const double gain = 1 / fmax(fmax(signal_peak(signal), SILENCE) / HIGHEST_PEAK,
                                 sqrt(mean_energy(signal)) / HIGHEST_RMS);
    return (Clip){.samples = signal_round(signal, gain, arena),
                  .count = signal.count,
                  .loops = true,
                  .loop_start = signal.count - loop,
                  .once_count = signal_clip_position(recording, timing.once)};
}

const char *clip_from_module(const File *file, Arena *arena, Clip *clip) {
    Arena scratch = {0};
    Timing timing = {0};
    const char *problem = module_layout_problem(file, arena);
    problem = problem ? problem : time_song(file, &scratch, arena, &timing);
    if (!problem) {
        // The second fade's length keeps the resampler's edge out of the clip.
        const Signal recording =
            signal_new(timing.seam + LONGEST_OVERLAP + 2 * FADE, TRACKER_RATE, &scratch);
        problem = record(file, recording, arena);
        *clip = problem ? (Clip){0} : close_loop(recording, timing, &scratch, arena);
    }
    arena_free(&scratch);
    return problem;
}
