// What movement causes besides moving objects: sounds, entries in the movement log, and bans of
// rigid groups. The sounds of objects being created and destroyed share a queue with those of
// movement, so they are here too.
#include "format/art.h"
#include "runtime/rules/engine_internal.h"

// ---- Sounds ----

// In the order in which they are heard.
typedef enum {
    SOUND_KIND_BLOCKED,
    SOUND_KIND_MOVED,
    SOUND_KIND_CREATED,
    SOUND_KIND_DESTROYED,
} SoundKind;

// Keeps the queue sorted. A sound that is there already keeps the earlier of its two keys.
static void sound_queue_insert(SoundQueue *sounds, QueuedSound queued) {
    queued.sort_key |= (uint64_t)queued.kind << 62;
    uint32_t at = 0;
    while (at < sounds->count &&
           (sounds->list[at].kind != queued.kind || sounds->list[at].id != queued.id)) {
        at++;
    }
    if (at == sounds->count) {
        sounds->count++;
    } else if (sounds->list[at].sort_key <= queued.sort_key) {
        return;
    }
    for (; at > 0 && sounds->list[at - 1].sort_key > queued.sort_key; at--) {
        sounds->list[at] = sounds->list[at - 1];
    }
    sounds->list[at] = queued;
}

// Layers move one after another, but PuzzleScript moves them all in each sweep of the board. The
// key puts sounds in that order: by sweep, then by cell, then by layer. This is not inlined,
// because its caller seldom finds a sound.
static __attribute__((noinline)) void
queue_motion_sound(const MovingLayer *layer, const PackMoveSound *sound, uint32_t cell_index) {
    const uint32_t mover = (uint32_t)(layer->mover - first_mover(layer->engine));
    const uint32_t rank = (sound->when_blocked ? 0 : mover << 16) | sound->rank;
    const uint64_t sort_key = ((uint64_t)layer->sweep << 21 | cell_index) << 26 | rank;
    const SoundKind kind = sound->when_blocked ? SOUND_KIND_BLOCKED : SOUND_KIND_MOVED;
    sound_queue_insert(&layer->engine->sounds,
                       (QueuedSound){sort_key, (uint16_t)kind, sound->sound, sound->sound});
}

void queue_motion_sounds(const MovingLayer *layer, uint32_t cell_index, uint32_t motion,
                         bool blocked) {
    const PackMoveSound *sound = pack_at(layer->board->pack, layer->mover->sounds.at);
    for (const PackMoveSound *end = sound + layer->mover->sounds.count; sound < end; sound++) {
        if (sound->when_blocked == blocked && (sound->motions >> motion) & 1 &&
            bit_at(layer->board->planes[sound->object].words, cell_index)) {
            queue_motion_sound(layer, sound, cell_index);
        }
    }
}

static bool any_object_changed(const Board *board, const PackChangeSound *sound, Word epoch) {
    const uint16_t *objects = pack_at(board->pack, sound->objects.at);
    for (uint32_t i = 0; i < sound->objects.count; i++) {
        if (board->planes[objects[i]].wake_epochs[sound->change] > epoch) {
            return true;
        }
    }
    return false;
}

void queue_change_sounds(SoundQueue *sounds, const Board *board, Word epoch) {
    const PackList list = pack_rules(board->pack)->change_sounds;
    const PackChangeSound *packed = pack_at(board->pack, list.at);
    for (uint32_t i = 0; i < list.count; i++) {
        if (any_object_changed(board, &packed[i], epoch)) {
            const SoundKind kind =
                packed[i].change == PACK_GAIN ? SOUND_KIND_CREATED : SOUND_KIND_DESTROYED;
            sound_queue_insert(sounds,
                               (QueuedSound){i, (uint16_t)kind, (uint16_t)i, packed[i].sound});
        }
    }
}

void keep_only_blocked_sounds(SoundQueue *sounds) {
    while (sounds->count && sounds->list[sounds->count - 1].kind != SOUND_KIND_BLOCKED) {
        sounds->count--;
    }
}

// ---- The movement log ----

bool movement_log_is_needed(const Pack *pack) {
    return pack->art &&
           pack_art(pack)->all_draw_flags & (PACK_DRAW_DIRECTIONAL | PACK_DRAW_TWEENED);
}

// Returns PACK_NONE if a rule has removed the object and left its motion.
static uint32_t object_at(const Board *board, const PackMover *mover, uint32_t cell_index) {
    const Plane *occupied = &board->planes[mover->occupied];
    if (occupied->info->members == 0) {
        const bool is_object = mover->occupied < board->pack->objects.count;
        return is_object && bit_at(occupied->words, cell_index) ? mover->occupied : PACK_NONE;
    }
    const uint16_t *member = pack_at(board->pack, occupied->info->members);
    while (*member != PACK_NONE && !bit_at(board->planes[*member].words, cell_index)) {
        member++;
    }
    return *member;
}

// Only objects whose steps can be seen are logged, so that invisible ones do not fill the log.
void log_movement(const MovingLayer *layer, uint32_t cell_index, uint32_t motion, bool blocked) {
    const Board *board = layer->board;
    MovementLog *movement_log = layer->engine->movement_log;
    const uint32_t object = object_at(board, layer->mover, cell_index);
    if (object == PACK_NONE || motion == PACK_MOTION_ACTION) {
        return;
    }
    const uint32_t draw_flags = pack_draw_flags(board->pack)[object];
    const bool is_full = movement_log->count == MOVEMENT_LOG_CAPACITY;
    const bool slides = draw_flags & PACK_DRAW_TWEENED && !blocked;
    if ((is_full && !(draw_flags & PACK_DRAW_PLAYER)) ||
        !(slides || draw_flags & PACK_DRAW_DIRECTIONAL)) {
        return;
    }
    const MovementStep step = {(uint16_t)(cell_index / board->stride),
                               (uint16_t)(cell_index % board->stride), (uint16_t)object,
                               (uint8_t)motion, blocked};
    if (draw_flags & PACK_DRAW_DIRECTIONAL ||
        cell_rect_contains(movement_log->logged_area, step.column, step.row)) {
        movement_log->count += !is_full;
        movement_log->steps[movement_log->count - 1] = step;
    }
}

// ---- Blocked motions ----

// Bans the group that marked the cell's first blocked layer, if any did. Returns whether this layer
// may make a sound: in a cell that has marks, only the marked layers do.
static bool ban_blocked_group(const MovingLayer *layer, uint32_t cell_index) {
    Engine *engine = layer->engine;
    const uint8_t *marks = rigid_marks(&engine->rigid, cell_index);
    bool has_marks = false;
    for (const PackMover *each = first_mover(engine); each < end_of_movers(engine); each++) {
        if (each->rigid_slot != PACK_NONE && marks[each->rigid_slot]) {
            has_marks = true;
            if (bit_at(engine->board.planes[each->moving].words, cell_index)) {
                engine->rigid.banned |= 1U << marks[each->rigid_slot];
                break;
            }
        }
    }
    const uint16_t slot = layer->mover->rigid_slot;
    return !has_marks || (slot != PACK_NONE && marks[slot]);
}

static void handle_blocked_layer(const MovingLayer *layer) {
    const Board *board = layer->board;
    const Plane *moving = &board->planes[layer->mover->moving];
    const bool has_marks = layer->engine->rigid.end_marked;
    if (!moving->nonzero_count ||
        !(has_marks || is_audible(layer) || layer->engine->movement_log)) {
        return;
    }
    for (WordIterator it = iterate_words(board, nonzero_words(moving)); next_word(board, &it);) {
        for (Word bits = moving->words[it.word]; bits; bits &= bits - 1) {
            const uint32_t cell_index = it.word * WORD_BITS + lowest_bit(bits);
            const uint32_t motion = motion_at(layer, cell_index);
            if ((!has_marks || ban_blocked_group(layer, cell_index)) && is_audible(layer)) {
                queue_motion_sounds(layer, cell_index, motion, true);
            }
            if (layer->engine->movement_log) {
                log_movement(layer, cell_index, motion, true);
            }
        }
    }
}

void movement_handle_blocked(Engine *engine, uint32_t attempt) {
    MovingLayer layer = {engine, &engine->board, first_mover(engine), attempt};
    for (; layer.mover < end_of_movers(engine); layer.mover++) {
        handle_blocked_layer(&layer);
    }
}

// ---- Trying a turn again ----

static void copy_motions(Engine *engine, bool is_restoring) {
    Board *board = &engine->board;
    Word *copy = engine->rigid.first_motions;
    for (const PackMover *each = first_mover(engine); each < end_of_movers(engine); each++) {
        for (uint32_t motion = 0; motion < PACK_MOTION_COUNT; motion++) {
            if (each->motions[motion] == PACK_NONE) {
                continue;
            }
            Plane *plane = &board->planes[each->motions[motion]];
            for (uint32_t word = 0; word < board->word_count; word++, copy++) {
                if (!is_restoring) {
                    *copy = plane->words[word];
                } else if (*copy) {
                    board_flip(board, plane, word, *copy);
                }
            }
        }
    }
}

void movement_save(Engine *engine) {
    copy_motions(engine, false);
}

void movement_restore(Engine *engine) {
    copy_motions(engine, true);
}
