// What movement causes besides moving things: sounds, the trail, and bans of rigid groups.
#pragma once

#include "runtime/rules/engine_internal.h"

// One layer's movement. Layers never block each other, so each is finished before the next.
typedef struct {
    Engine *engine;
    Board *board;
    const PackMover *mover;
    uint32_t sweep;
} Traffic;

HOT const PackMover *first_mover(const Engine *engine) {
    return pack_at(engine->pack, engine->rules->movers.at);
}

HOT const PackMover *end_of_movers(const Engine *engine) {
    return first_mover(engine) + engine->rules->movers.count;
}

// The cell has a motion.
HOT uint32_t motion_at(const Traffic *traffic, uint32_t position) {
    for (uint32_t motion = 0; motion < PACK_MOTION_COUNT; motion++) {
        const uint16_t plane = traffic->mover->motions[motion];
        if (plane != PACK_NONE && bit_at(traffic->board->planes[plane].words, position)) {
            return motion;
        }
    }
    return traffic->engine->input;
}

HOT bool is_audible(const Traffic *traffic) {
    return traffic->mover->sounds.count && traffic->engine->hooks.on_event;
}

HOT void leave_trail(const Traffic *traffic, uint32_t position, uint32_t motion, bool blocked) {
    Trail *trail = traffic->engine->trail;
    if (trail) {
        trail_add(trail, traffic->board, traffic->mover, position, motion, blocked);
    }
}

// Only where is_audible().
void traffic_make_noise(const Traffic *traffic, uint32_t position, uint32_t motion, bool blocked);
// For the motions that are left when no more can get through.
void traffic_judge_blocked(Engine *engine, uint32_t attempt);
