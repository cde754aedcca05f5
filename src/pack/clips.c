// A clip is scaled up to fill its 8 bits, and its level says how far to scale it back. One that
// starts or stops away from zero gets a short fade there, so the mixer need not soften either end.
#include "src/pack/clips.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    FADE_IN = 32, // samples
    FADE_OUT = 128,
    SILENCE = 128,
    MOST_COMPARED = 64, // clips; past that, the likeliest repeats are the latest
};

static int32_t peak_of(const Clip *clip) {
    int32_t peak = 0;
    for (uint32_t i = 0; i < clip->count; i++) {
        const int32_t size = abs(clip->samples[i]);
        peak = size > peak ? size : peak;
    }
    return peak;
}

static void fade(uint8_t *edge, uint32_t count, ptrdiff_t direction, uint32_t length) {
    if (abs(*edge - SILENCE) <= 2) {
        return;
    }
    for (uint32_t i = 0; i < length && i < count; i++, edge += direction) {
        *edge = (uint8_t)(SILENCE + (*edge - SILENCE) * (int32_t)i / (int32_t)length);
    }
}

static PackClip store(const Clip *clip, uint32_t most_speed, Buffer *pack) {
    const int32_t peak = peak_of(clip);
    if (peak == 0) {
        return (PackClip){0};
    }
    // A loop is moved on a little, out of the way of the fade.
    const uint32_t shift = clip->loops ? FADE_IN : 0;
    const uint32_t size = clip->count + shift + (most_speed + 1) * PACK_BLOCK_SAMPLES;
    const PackOffset at = buffer_reserve(pack, size, sizeof(uint32_t));
    uint8_t *bytes = buffer_at(pack, at);
    const float scale = (float)INT8_MAX / (float)peak;
    for (uint32_t i = 0; i < clip->count; i++) {
        bytes[i] = (uint8_t)((float)clip->samples[i] * scale + (SILENCE + 0.5F));
    }
    for (uint32_t i = clip->count; i < size; i++) {
        bytes[i] = clip->loops ? bytes[i - (clip->count - clip->loop_start)] : SILENCE;
    }
    fade(bytes, clip->count, 1, FADE_IN);
    if (!clip->loops) {
        fade(bytes + clip->count - 1, clip->count, -1, FADE_OUT);
    }
    return (PackClip){at, clip->count + shift,
                      clip->loops ? clip->loop_start + shift : PACK_NO_LOOP, (uint32_t)peak};
}

static bool is_same(const Clip *a, const Clip *b) {
    return a->count == b->count && a->loops == b->loops && a->loop_start == b->loop_start &&
           memcmp(a->samples, b->samples, a->count * sizeof *a->samples) == 0;
}

static PackClip find_or_store(ClipWriter *writer, const Clip *clip, uint32_t most_speed) {
    for (uint32_t i = 1; i <= writer->written.count && i <= MOST_COMPARED; i++) {
        const WrittenClip *earlier = &writer->written.items[writer->written.count - i];
        if (earlier->most_speed >= most_speed && is_same(&earlier->clip, clip)) {
            return earlier->stored;
        }
    }
    const WrittenClip written = {*clip, most_speed, store(clip, most_speed, writer->pack)};
    LIST_PUSH(writer->arena, &writer->written, written);
    return written.stored;
}

PackClip clips_write(ClipWriter *writer, const Clip *clip, double gain, uint32_t most_speed) {
    PackClip stored = clip->count ? find_or_store(writer, clip, most_speed) : (PackClip){0};
    stored.level = (uint32_t)lround(stored.level * gain);
    return stored;
}
