// Sound is rendered a block of samples at a time. Before each block, the game's requests are taken
// and the song's events that have come due are sent to the synthesiser.
#include "runtime/audio/audio.h"

#include <string.h>

enum {
    BLOCK_TICKS = AUDIO_BLOCK * SONG_TICK_RATE / AUDIO_RATE,
};

// A request refers only to the pack, which never changes, so no memory ordering is needed.
static uint16_t load(const _Atomic uint16_t *word) {
    return atomic_load_explicit(word, memory_order_relaxed);
}

static void store(_Atomic uint16_t *word, uint16_t value) {
    atomic_store_explicit(word, value, memory_order_relaxed);
}

void audio_init(Audio *audio, const Pack *pack) {
    memset(audio, 0, sizeof *audio);
    audio->song = PACK_NONE;
    store(&audio->requested_song, PACK_NONE);
    for (uint32_t i = 0; i < AUDIO_WAITING_EFFECTS; i++) {
        store(&audio->waiting_effects[i], PACK_NONE);
    }
    audio->synth.pack = pack;
}

// ---- Requests ----

void audio_play_song(Audio *audio, uint16_t song) {
    store(&audio->requested_song, song);
}

void audio_play_effect(Audio *audio, uint16_t sound) {
    _Atomic uint16_t *place = &audio->waiting_effects[audio->next_to_request];
    if (load(place) == PACK_NONE) {
        store(place, sound);
        audio->next_to_request = (uint8_t)((audio->next_to_request + 1U) % AUDIO_WAITING_EFFECTS);
    }
}

static uint16_t waiting_effect(const Audio *audio) {
    return load(&audio->waiting_effects[audio->next_to_start]);
}

static uint16_t take_effect(Audio *audio) {
    const uint16_t sound = waiting_effect(audio);
    if (sound != PACK_NONE) {
        store(&audio->waiting_effects[audio->next_to_start], PACK_NONE);
        audio->next_to_start = (uint8_t)((audio->next_to_start + 1U) % AUDIO_WAITING_EFFECTS);
    }
    return sound;
}

void audio_forward_requests(Audio *audio, AudioSender *send_song, AudioSender *send_effect) {
    if (load(&audio->requested_song) != audio->song) {
        audio->song = load(&audio->requested_song);
        send_song(audio->song);
    }
    for (uint16_t sound; (sound = take_effect(audio)) != PACK_NONE;) {
        send_effect(sound);
    }
}

bool audio_has_requests(const Audio *audio) {
    return load(&audio->requested_song) != audio->song || waiting_effect(audio) != PACK_NONE;
}

// ---- Rendering ----

static uint8_t read_event_byte(void *context) {
    Audio *audio = context;
    return *audio->next_event++;
}

static void go_to_loop(void *context) {
    Audio *audio = context;
    const PackSong *song = audio->synth.song;
    audio->next_event = pack_at(audio->synth.pack, song->events.at + song->loop);
}

static void change_song(Audio *audio, uint16_t number) {
    const Pack *pack = audio->synth.pack;
    const PackSong *song = number == PACK_NONE ? NULL : pack_song(pack, number);
    audio->song = number;
    audio->sequencer.is_playing = false;
    synth_change_song(&audio->synth, song);
    if (song && song->events.count > 0) {
        audio->next_event = pack_at(pack, song->events.at);
        sequencer_start(&audio->sequencer, (EventStream){audio, read_event_byte, go_to_loop});
    }
}

static void take_requests(Audio *audio) {
    const uint16_t song = load(&audio->requested_song);
    if (song != audio->song) {
        change_song(audio, song);
    }
    for (uint16_t sound; (sound = take_effect(audio)) != PACK_NONE;) {
        synth_play_effect(&audio->synth, sound);
    }
}

static void mix_block(Audio *audio, MixBlock *mix) {
    take_requests(audio);
    for (MidiMessage message; sequencer_next(&audio->sequencer, &message);) {
        synth_handle_message(&audio->synth, message);
    }
    sequencer_advance(&audio->sequencer, BLOCK_TICKS);
    synth_mix(&audio->synth, mix);
}

void audio_render(Audio *audio, int16_t *samples, uint32_t count) {
    while (count > 0) {
        if (audio->unread == 0) {
            MixBlock mix;
            mix_block(audio, &mix);
            mix_to_samples(&mix, audio->block);
            audio->unread = AUDIO_BLOCK;
        }
        const uint32_t taken = count < audio->unread ? count : audio->unread;
        memcpy(samples, audio->block + AUDIO_BLOCK - audio->unread, taken * sizeof *samples);
        audio->unread -= taken;
        samples += taken;
        count -= taken;
    }
}

void audio_render_bytes(Audio *audio, uint32_t *words) {
    MixBlock mix;
    mix_block(audio, &mix);
    mix_to_bytes(&mix, words);
}

bool audio_is_silent(const Audio *audio) {
    return !audio->sequencer.is_playing && audio->synth.mixer.count == 0;
}
