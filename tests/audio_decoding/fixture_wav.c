#include <math.h>

#include "tests/audio_decoding/fixtures.h"

static uint64_t encode(const WavSpec *order, double level) {
    const union {
        float number;
        uint32_t bits;
    } narrow = {(float)level};
    const union {
        double number;
        uint64_t bits;
    } wide = {level};
    if (order->is_float) {
        return order->bits == 32 ? narrow.bits : wide.bits;
    }
    return (uint64_t)(llround(ldexp(level, (int)order->bits - 1)) + (order->bits == 8 ? 128 : 0));
}

// Returns where its contents start.
static size_t open_chunk(uint8_t *bytes, size_t at, const char *name, size_t size) {
    put_text(bytes, at, name);
    put(bytes, at + 4, size, 4);
    return at + 8;
}

static size_t put_format(uint8_t *bytes, const WavSpec *order) {
    const uint32_t encoding = order->is_float ? 3 : 1;
    const uint32_t frame_bytes = order->channels * order->bits / 8;
    const size_t size = order->is_extensible ? 40 : 16;
    const size_t at = open_chunk(bytes, 12, "fmt ", size);
    put(bytes, at, order->is_extensible ? 0xFFFE : encoding, 2);
    put(bytes, at + 2, order->channels, 2);
    put(bytes, at + 4, order->rate, 4);
    put(bytes, at + 8, order->rate * frame_bytes, 4);
    put(bytes, at + 12, frame_bytes, 2);
    put(bytes, at + 14, order->bits, 2);
    if (order->is_extensible) {
        put(bytes, at + 16, 22, 2);
        put(bytes, at + 18, order->bits, 2);
        put(bytes, at + 24, 0x0010000000000000U | encoding, 8);
        put(bytes, at + 32, 0x719B3800AA000080U, 8);
    }
    return at + size;
}

static WavSpec with_defaults(WavSpec order) {
    order.pitch = order.pitch > 0 ? order.pitch : 440;
    order.level = order.level > 0 ? order.level : 0.5;
    order.rate = order.rate ? order.rate : 44100;
    order.frames = order.frames ? order.frames : order.rate / 4;
    order.bits = order.bits ? order.bits : 16;
    order.channels = order.channels ? order.channels : 1;
    return order;
}

File make_wav(WavSpec order) {
    order = with_defaults(order);
    const size_t sound_bytes = (size_t)order.frames * order.channels * order.bits / 8;
    uint8_t *bytes = arena_alloc(test_arena(), sound_bytes + 256);
    size_t at = put_format(bytes, &order);
    if (order.has_odd_chunk) {
        at = open_chunk(bytes, at, "LIST", 7) + (order.forgets_padding ? 7 : 8);
    }
    if (order.loop_last) {
        at = open_chunk(bytes, at, "smpl", 60);
        put(bytes, at + 28, 1, 4);
        put(bytes, at + 44, order.loop_first, 4);
        put(bytes, at + 48, order.loop_last, 4);
        at += 60;
    }
    at = open_chunk(bytes, at, "data", sound_bytes);
    for (uint32_t frame = 0; frame < order.frames; frame++) {
        const double level = order.level * sin(2 * M_PI * order.pitch * frame / order.rate);
        for (uint32_t channel = 0; channel < order.channels; channel++, at += order.bits / 8) {
            put(bytes, at, encode(&order, level), order.bits / 8);
        }
    }
    put_text(bytes, open_chunk(bytes, 0, "RIFF", at - 8), "WAVE");
    return (File){.path = "made.wav", .bytes = bytes, .size = at};
}
