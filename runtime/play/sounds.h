// Plays the game's effects and songs, unless the player has muted them or there is no audio.
#pragma once

#include "runtime/audio/audio.h"

enum {
    MUTE_MUSIC = 1 << 0,
    MUTE_EFFECTS = 1 << 1,
};

typedef struct {
    const Pack *pack;
    Audio *audio;   // Null if the platform or the pack has no sound.
    uint32_t muted; // A set of MUTE_ bits.
} Sounds;

bool sounds_have_music(const Sounds *sounds);
bool sounds_have_effects(const Sounds *sounds);

void sounds_play_effect(const Sounds *sounds, uint32_t sound);
// Plays the sound that the game gives the event, if any.
void sounds_play_event(const Sounds *sounds, PackSoundEvent event);
// PACK_NONE gives silence. Asking for the song that is already playing does not restart it.
void sounds_play_song(const Sounds *sounds, uint32_t song);
void sounds_play_title_song(const Sounds *sounds);
// Returns the song that the LEVELS section names for a stage.
uint32_t sounds_stage_song(const Sounds *sounds, uint32_t stage);
