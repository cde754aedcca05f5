// The functions that page/speaker.js calls, in the copy of this module on the audio thread.
#include "platform/web/wasm.h"
#include "runtime/audio/audio.h"

enum {
    RENDER_QUANTUM = 128, // the samples that a browser asks for at a time
};

static Audio audio;

EXPORTED(void, speaker_start, const Pack *pack) {
    audio_init(&audio, pack);
}

EXPORTED(void, speaker_song, uint16_t song) {
    audio_play_song(&audio, song);
}

EXPORTED(void, speaker_effect, uint16_t sound) {
    audio_play_effect(&audio, sound);
}

// Returns the next RENDER_QUANTUM samples, or null if there is only silence until the next request.
EXPORTED(const float *, speaker_render, void) {
    static float levels[RENDER_QUANTUM];
    if (audio_is_silent(&audio) && !audio_has_requests(&audio)) {
        return NULL;
    }
    int16_t samples[RENDER_QUANTUM];
    audio_render(&audio, samples, RENDER_QUANTUM);
    for (uint32_t i = 0; i < RENDER_QUANTUM; i++) {
        levels[i] = (float)samples[i] / PACK_FULL_SCALE;
    }
    return levels;
}
