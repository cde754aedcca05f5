#include "tests/audio_playback/music_files.h"

#include <math.h>
#include <string.h>

#include "tests/audio_playback/audio_capture.h"

static void put_text(Buffer *file, const char *text) {
    buffer_append(file, text, strlen(text), 1);
}

// A negative size is for the low byte first.
static void put_number(Buffer *file, size_t value, int32_t size) {
    for (int32_t i = 0; i < size || i < -size; i++) {
        const uint8_t byte = (uint8_t)(value >> 8 * (size < 0 ? i : size - 1 - i));
        buffer_append(file, &byte, 1, 1);
    }
}

static const char *finish(const char *name, Buffer *file) {
    const char *path = scratch_bytes(name, file->bytes, file->size);
    buffer_free(file);
    return path;
}

const char *write_midi_file(const char *name, uint32_t division, const Track *tracks,
                            uint32_t count) {
    Buffer file = {0};
    put_text(&file, "MThd");
    put_number(&file, 6, 4);
    put_number(&file, count > 1, 2);
    put_number(&file, count, 2);
    put_number(&file, division, 2);
    for (uint32_t i = 0; i < count; i++) {
        put_text(&file, "MTrk");
        put_number(&file, tracks[i].size + 4, 4);
        buffer_append(&file, tracks[i].bytes, tracks[i].size, 1);
        put_number(&file, 0x00FF2F00, 4);
    }
    return finish(name, &file);
}

const char *write_sine_wav(const char *name, double hertz, double seconds, double amplitude) {
    const size_t count = (size_t)(seconds * RATE);
    Buffer file = {0};
    put_text(&file, "RIFF");
    put_number(&file, 36 + 2 * count, -4);
    put_text(&file, "WAVEfmt ");
    const uint32_t format[] = {16, 0x00010001, RATE, 2 * RATE, 0x00100002};
    buffer_append(&file, format, sizeof format, 1);
    put_text(&file, "data");
    put_number(&file, 2 * count, -4);
    for (size_t i = 0; i < count; i++) {
        // A cosine, so that it starts and stops as abruptly as can be.
        const double value = amplitude * cos(2 * M_PI * hertz * (double)i / RATE);
        put_number(&file, (uint16_t)lround(INT16_MAX * value), -2);
    }
    return finish(name, &file);
}

const char *write_beeps_module(const char *name) {
    enum {
        SAMPLE_BYTES = 32 * 100,
        ROWS_A_BEEP = 8,
    };
    Buffer file = {0};
    buffer_reserve(&file, 20 + 22, 1); // the title, and the sample's name
    put_number(&file, SAMPLE_BYTES / 2, 2);
    put_number(&file, 64, 2); // its tuning and volume
    put_number(&file, 1, 4);  // no loop
    buffer_reserve(&file, 30 * 30, 1);
    put_number(&file, BEEP_COUNT * ROWS_A_BEEP / 64, 1);
    buffer_reserve(&file, 1 + 128, 1); // pattern 0 every time
    put_text(&file, "M.K.");
    for (uint32_t cell = 0; cell < 64 * 4; cell++) {
        put_number(&file, cell % (4 * ROWS_A_BEEP) ? 0 : 214 << 16 | 1 << 12, 4);
    }
    for (uint32_t i = 0; i < SAMPLE_BYTES; i++) {
        put_number(&file, (uint8_t)lround(100 * sin(2 * M_PI * i / 32)), 1);
    }
    return finish(name, &file);
}

const char *write_five_voice_song(const char *name) {
    return scratch_file(name, "tempo 140\n"
                              "new instrument VIB\n"
                              "  wave: sq4\n  volume: 16 14 {12}\n  pitch: {0 2 3 2 0 -2 -3 -2}\n"
                              "end\n"
                              "new pattern all\n"
                              "  00  ---:VIB  ---:CH1  ---:STR  ---:BAS  ---:---\n"
                              "  00  E-5:---  G-4:---  C-4:---  C-2:---  KIK:---\n"
                              "  08  G-5:---  E-4:---  ---:---  C-3:---  OHH:---\n"
                              "  10  A-5:---  A-4:---  F-4:---  F-2:---  SNR:---\n"
                              "  18  C-6:B02  F-4:---  ---:---  G-2:---  OHH:---\n"
                              "  20  END:---  ---:---  ---:---  ---:---  ---:---\n"
                              "end\n");
}
