// What the decoders share: their table, and resampling with SpeexDSP.
#include "src/assets/sound/decoders/decoders.h"

#include <math.h>
#include <speex/speex_resampler.h>

const ClipDecoders CLIP_DECODERS = {.wav = clip_from_wav,
                                    .sample = clip_from_sample,
                                    .module = clip_from_module,
                                    .wav_seconds = wav_seconds};

enum {
    // Flat to 14 kHz, with aliases 100 dB down.
    RESAMPLER_QUALITY = 5,
};

Signal signal_new(uint32_t count, uint32_t rate, Arena *arena) {
    return (Signal){ARENA_NEW(arena, float, count), count, rate};
}

uint32_t signal_clip_position(Signal signal, uint32_t position) {
    return (uint32_t)(((uint64_t)position * CLIP_RATE + signal.rate / 2) / signal.rate);
}

Signal signal_resample(Signal signal, Arena *arena) {
    if (signal.rate == CLIP_RATE) {
        return signal;
    }
    const uint32_t count = signal_clip_position(signal, signal.count);
    const Signal result = signal_new(count ? count : 1, CLIP_RATE, arena);
    SpeexResamplerState *resampler =
        check_allocation(speex_resampler_init(1, signal.rate, CLIP_RATE, RESAMPLER_QUALITY, NULL));
    speex_resampler_skip_zeros(resampler);
    uint32_t taken = signal.count;
    uint32_t made = result.count;
    speex_resampler_process_float(resampler, 0, signal.values, &taken, result.values, &made);
    // A null input is silence, which pushes the end out of the filter.
    uint32_t rest = result.count - made;
    taken = signal.rate;
    speex_resampler_process_float(resampler, 0, NULL, &taken, result.values + made, &rest);
    speex_resampler_destroy(resampler);
    return result;
}

double signal_peak(Signal signal) {
    float peak = 0;
    for (uint32_t i = 0; i < signal.count; i++) {
        peak = fabsf(signal.values[i]) > peak ? fabsf(signal.values[i]) : peak;
    }
    return peak;
}

const int16_t *signal_round(Signal signal, double gain, Arena *arena) {
    int16_t *samples = ARENA_NEW(arena, int16_t, signal.count);
    for (uint32_t i = 0; i < signal.count; i++) {
        samples[i] = clip_sample(signal.values[i] * gain);
    }
    return samples;
}
