#include "runtime/play/shared_save.h"

#include "runtime/game/saves/chunks.h"
#include "runtime/game/saves/saves.h"

// The chunk's other words are small numbers, which no fingerprint is likely to equal.
static bool is_at_or_beside(const Slots *slots, uint32_t fingerprint) {
    Stream in = chunk_find(slots, CHUNK_LEVEL);
    while (stream_get(&in) != fingerprint && !in.failed) {
    }
    return !in.failed;
}

bool shared_save_is_related(Storage storage, const Pack *pack) {
    Slots slots;
    slots_open(&slots, storage, pack->game_id);
    for (uint32_t level = 0; level < pack->levels.count; level++) {
        if (is_at_or_beside(&slots, pack_level(pack, level)->fingerprint) ||
            saves_has_won(&slots, pack, level)) {
            return true;
        }
    }
    return false;
}

void shared_save_adopt(Play *play, Storage storage) {
    slots_open(&play->slots, storage, play->game.pack->game_id);
    if (play->scene == SCENE_TITLE) {
        play_show(play, SCENE_TITLE); // it may have gained or lost Continue
    }
}
