#include "src/export/wav.h"

#include <string.h>

#include "runtime/audio/audio.h"

enum {
    FORMAT_PCM = 1,
    FORMAT_BYTES = 16,
    FADE_SAMPLES = 128, // a song that loops is faded out where it is cut off
};

typedef struct {
    char riff[4];
    uint32_t riff_bytes;
    char wave_and_format[8];
    uint32_t format_bytes;
    uint16_t format;
    uint16_t channels;
    uint32_t rate;
    uint32_t bytes_per_second;
    uint16_t bytes_per_sample;
    uint16_t bits;
    char data[4];
    uint32_t data_bytes;
} WavHeader;

// Returns the end of the samples.
static int16_t *append_samples(Audio *audio, uint32_t count, Buffer *out) {
    const uint32_t offset = buffer_reserve(out, count * sizeof(int16_t), sizeof(int16_t));
    int16_t *samples = buffer_at(out, offset);
    audio_render(audio, samples, count);
    return samples + count;
}

void wav_write_song(const Pack *pack, uint16_t song, Buffer *out) {
    const PackSong *packed = pack_song(pack, song);
    Audio audio;
    audio_init(&audio, pack);
    audio_play_song(&audio, song);
    buffer_reserve(out, sizeof(WavHeader), 1);
    int16_t *end = append_samples(&audio, packed->length, out);
    if (packed->loop == PACK_NO_LOOP) {
        while (!audio_is_silent(&audio)) {
            append_samples(&audio, AUDIO_BLOCK, out);
        }
    } else {
        for (int32_t i = 0; i < FADE_SAMPLES && (uint32_t)i < packed->length; i++) {
            end[-1 - i] = (int16_t)(end[-1 - i] * i / FADE_SAMPLES);
        }
    }
    const WavHeader header = {
        .riff = "RIFF",
        .riff_bytes = (uint32_t)(out->size - offsetof(WavHeader, wave_and_format)),
        .wave_and_format = "WAVEfmt ",
        .format_bytes = FORMAT_BYTES,
        .format = FORMAT_PCM,
        .channels = 1,
        .rate = AUDIO_RATE,
        .bytes_per_second = AUDIO_RATE * sizeof(int16_t),
        .bytes_per_sample = sizeof(int16_t),
        .bits = 16,
        .data = "data",
        .data_bytes = (uint32_t)(out->size - sizeof header),
    };
    memcpy(out->bytes, &header, sizeof header);
}
