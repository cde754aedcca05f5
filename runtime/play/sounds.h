// What the game asks of its Audio, and the player's two switches.
#pragma once

#include "runtime/audio/audio.h"

enum {
    MUTE_MUSIC = 1 << 0,
    MUTE_EFFECTS = 1 << 1,
};

typedef struct {
    const Pack *pack;
    Audio *audio;   // null if the platform or the pack has no sound
    uint32_t muted; // MUTE_ bits
} Sounds;

bool sounds_have_music(const Sounds *sounds);
bool sounds_have_effects(const Sounds *sounds);

void sounds_play(const Sounds *sounds, uint32_t sound);
// Plays the sound that the game gives the event, if any.
void sounds_announce(const Sounds *sounds, PackSoundEvent event);
// PACK_NONE is silence. The song that is playing goes on.
void sounds_play_song(const Sounds *sounds, uint32_t song);
void sounds_play_title_song(const Sounds *sounds);
// The song that LEVELS names for a stage.
uint32_t sounds_stage_song(const Sounds *sounds, uint32_t stage);
