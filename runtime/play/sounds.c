#include "runtime/play/sounds.h"

bool sounds_have_music(const Sounds *sounds) {
    return sounds->audio && pack_audio(sounds->pack)->songs.count > 0;
}

bool sounds_have_effects(const Sounds *sounds) {
    return sounds->audio && pack_audio(sounds->pack)->effects.count > 0;
}

void sounds_play_effect(const Sounds *sounds, uint32_t sound) {
    if (sounds->audio && sound != PACK_NONE && !(sounds->muted & MUTE_EFFECTS)) {
        audio_play_effect(sounds->audio, (uint16_t)sound);
    }
}

void sounds_play_event(const Sounds *sounds, PackSoundEvent event) {
    sounds_play_effect(sounds, sounds->pack->event_sounds[event]);
}

void sounds_play_song(const Sounds *sounds, uint32_t song) {
    if (sounds->audio) {
        audio_play_song(sounds->audio, sounds->muted & MUTE_MUSIC ? PACK_NONE : (uint16_t)song);
    }
}

void sounds_play_title_song(const Sounds *sounds) {
    if (sounds->audio) {
        sounds_play_song(sounds, pack_audio(sounds->pack)->title_song);
    }
}

uint32_t sounds_stage_song(const Sounds *sounds, uint32_t stage) {
    if (!sounds->audio) {
        return PACK_NONE;
    }
    return ((const uint16_t *)pack_at(sounds->pack, pack_audio(sounds->pack)->stage_songs))[stage];
}
