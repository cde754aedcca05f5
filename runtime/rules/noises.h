// The sounds that objects have made in a turn, kept until it is known to count.
#pragma once

#include "runtime/rules/board.h"

// In the order in which they are heard.
typedef enum {
    NOISE_BLOCKED,
    NOISE_MOVED,
    NOISE_CREATED,
    NOISE_DESTROYED,
} NoiseKind;

typedef struct {
    uint64_t order;
    uint16_t kind;
    uint16_t identity; // noises of one kind and identity are heard once
    uint16_t sound;
} Noise;

typedef struct {
    Noise *list; // in order
    uint32_t count;
} Noises;

// Layers move one after another, but are heard as if the whole board were swept `sweep` times.
void noises_add_motion(Noises *noises, const PackMoveSound *sound, uint32_t sweep,
                       uint32_t position, uint32_t mover);
// Adds the sounds of the objects that were created or destroyed after `epoch`.
void noises_add_changes(Noises *noises, const Board *board, Word epoch);
void noises_keep_blocked(Noises *noises);
