#include "runtime/rules/noises.h"

static void add(Noises *noises, Noise noise) {
    noise.order |= (uint64_t)noise.kind << 62;
    uint32_t at = 0;
    while (at < noises->count &&
           (noises->list[at].kind != noise.kind || noises->list[at].identity != noise.identity)) {
        at++;
    }
    if (at == noises->count) {
        noises->count++;
    } else if (noises->list[at].order <= noise.order) {
        return;
    }
    for (; at > 0 && noises->list[at - 1].order > noise.order; at--) {
        noises->list[at] = noises->list[at - 1];
    }
    noises->list[at] = noise;
}

void noises_add_motion(Noises *noises, const PackMoveSound *sound, uint32_t sweep,
                       uint32_t position, uint32_t mover) {
    const uint32_t rank = (sound->when_blocked ? 0 : mover << 16) | sound->rank;
    const uint64_t order = ((uint64_t)sweep << 21 | position) << 26 | rank;
    const NoiseKind kind = sound->when_blocked ? NOISE_BLOCKED : NOISE_MOVED;
    add(noises, (Noise){order, (uint16_t)kind, sound->sound, sound->sound});
}

static bool has_changed(const Board *board, const PackChangeSound *sound, Word epoch) {
    const uint16_t *objects = pack_at(board->pack, sound->objects.at);
    for (uint32_t i = 0; i < sound->objects.count; i++) {
        if (board->planes[objects[i]].woke[sound->change] > epoch) {
            return true;
        }
    }
    return false;
}

void noises_add_changes(Noises *noises, const Board *board, Word epoch) {
    const PackList list = pack_rules(board->pack)->change_sounds;
    const PackChangeSound *sounds = pack_at(board->pack, list.at);
    for (uint32_t i = 0; i < list.count; i++) {
        if (has_changed(board, &sounds[i], epoch)) {
            const NoiseKind kind = sounds[i].change == PACK_GAIN ? NOISE_CREATED : NOISE_DESTROYED;
            add(noises, (Noise){i, (uint16_t)kind, (uint16_t)i, sounds[i].sound});
        }
    }
}

void noises_keep_blocked(Noises *noises) {
    while (noises->count && noises->list[noises->count - 1].kind != NOISE_BLOCKED) {
        noises->count--;
    }
}
