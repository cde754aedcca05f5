// The save counts modes from 1, so that 0 is a choice not yet made.
#include "runtime/play/art_switch.h"

#include "runtime/game/saves/chunks.h"

void art_switch_restore(Play *play) {
    const uint32_t count = pack_art(play->game.pack)->mode_count;
    const uint32_t saved = count > 1 ? chunk_get_word(&play->slots, CHUNK_ART) : 0;
    if (saved >= 1 && saved <= count) {
        play->director.art_mode = saved - 1;
    }
}

PackLabel art_switch_label(const Play *play) {
    return play->director.art_mode == 0 ? LABEL_FIRST_ART : LABEL_SECOND_ART;
}

void art_switch_flip(Play *play) {
    play->director.art_mode = 1 - play->director.art_mode;
    if (play->game.level) {
        director_frame(&play->director, play->screen_width, play->screen_height);
    }
    Stream out = chunks_begin(&play->slots, 1 << CHUNK_ART);
    chunk_put_word(&out, CHUNK_ART, play->director.art_mode + 1);
    slots_commit(&play->slots, out);
}
