// Answers the replay request of a test ROM, so that tests run the very code that games ship with.
#pragma once

#include "format/replay.h"
#include "runtime/game/game.h"

// Where a batch of the answer is put together.
typedef struct {
    volatile uint8_t *bytes;
    uint32_t size;
    void (*hand_over)(void); // returns when the reader has the batch
} ReplayOutbox;

// The request's places count from `base`. `game` has been initialised.
void replay_port_answer(const uint8_t *base, uint32_t request_at, GameState *game,
                        ReplayOutbox outbox);
