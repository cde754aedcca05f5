// Saves the position within a level or a world. This file has what the two share: the scalars, an
// `again` chain that is under way, and the random generator. A level then has the record of its
// checkpoint, and a world has what world_save.c writes.
#include "format/text.h"
#include "runtime/base/integers.h"
#include "runtime/game/saves/internal.h"
#include "runtime/game/world_internal.h"
#include "runtime/rules/board_query.h"

enum {
    FLAG_MASKS = 1 << 0,
    FLAG_RANDOM = 1 << 1,
    AGAIN_SHIFT = 2, // two bits
    FLAG_JUST_RESTARTED = 1 << 4,
    MESSAGE_COUNT_SHIFT = 8,
    COMMON_BYTES = CHUNK_HEADER_BYTES + 3 * SAVE_WORD_BYTES,
    RNG_BYTES = sizeof((Rng *)0)->state + SAVE_WORD_BYTES,
};

static bool uses_random(const Pack *pack) {
    return pack_rules(pack)->flags & PACK_RULES_USE_RANDOM;
}

// ---- Writing ----

static void write_rng(const Rng *rng, SaveStream *out) {
    for (const uint8_t *next = rng->state; next < rng->state + sizeof rng->state; next += 4) {
        stream_put(out, next[0] | (uint32_t)next[1] << 8 | (uint32_t)next[2] << 16 |
                            (uint32_t)next[3] << 24);
    }
    stream_put(out, rng->i | (uint32_t)rng->j << 8);
}

// A level is saved straight after the turn that reached its checkpoint, so the chain and the
// generator are those of that moment.
void position_save_write(const GameState *game, bool has_masks, SaveStream *out) {
    const Pack *pack = game->pack;
    const RecordFormat format = {pack, .has_masks = has_masks};
    const Position *checkpoint = engine_checkpoint(game->engine);
    const Scalars scalars = world_of(game) ? game_scalars(game) : *checkpoint->scalars;
    const SaveStream length = chunk_open(out, world_of(game) ? CHUNK_WORLD : CHUNK_POSITION);
    stream_put(out, (has_masks ? FLAG_MASKS : 0U) | (uses_random(pack) ? FLAG_RANDOM : 0U) |
                        (uint32_t)game->again << AGAIN_SHIFT |
                        (engine_has_just_restarted(game->engine) ? FLAG_JUST_RESTARTED : 0U) |
                        pack_text(pack)->messages.count << MESSAGE_COUNT_SHIFT);
    stream_put(out, scalars.steps);
    stream_put(out, scalars.status);
    if (uses_random(pack)) {
        write_rng(engine_rng(game->engine), out);
    }
    if (world_of(game)) {
        world_save_write(&format, game, out);
    } else {
        board_record_write(&format, checkpoint, out);
    }
    chunk_close(out, length);
}

uint32_t position_save_size_bound(const Pack *pack, bool has_masks) {
    const RecordFormat format = {pack, .has_masks = has_masks};
    const PackLevel *largest = NULL;
    uint32_t most = 0;
    for (uint32_t i = 0; i < pack->levels.count; i++) {
        const PackLevel *level = pack_level(pack, i);
        if (pack_world(pack, i)) {
            most = max_u32(most, world_save_size_bound(&format, pack_world(pack, i)));
        } else if (!largest ||
                   level->width * (level->height + 1U) > largest->width * (largest->height + 1U)) {
            largest = level;
        }
    }
    if (largest && pack->flags & PACK_HAS_CHECKPOINTS) {
        most =
            max_u32(most, board_record_size_bound(&format, largest, pack_rules(pack)->slots.count));
    }
    return most == 0 ? 0 : COMMON_BYTES + (uses_random(pack) ? RNG_BYTES : 0U) + most;
}

// ---- Reading ----

// The generator never ends a draw unless its state has each byte once. So the state is made by
// swaps, which keep it so whatever the save holds.
static void read_rng(Rng *rng, SaveStream *in) {
    uint32_t word = 0;
    for (uint32_t i = 0; i < sizeof rng->state; i++, word >>= 8) {
        word = i % 4 == 0 ? stream_get(in) : word;
        for (uint32_t j = i; j < sizeof rng->state; j++) {
            if (rng->state[j] == (uint8_t)word) {
                rng->state[j] = rng->state[i];
                rng->state[i] = (uint8_t)word;
                break;
            }
        }
    }
    word = stream_get(in);
    rng->i = (uint8_t)word;
    rng->j = (uint8_t)(word >> 8);
}

// Restart would lead back to a checkpoint that an edit had spoiled, so such a one is not used.
ResumeResult checkpoint_resume(const RecordFormat *format, GameState *game,
                               const BoardRecord *record) {
    const Position *checkpoint = engine_checkpoint(game->engine);
    if (!(game->pack->flags & PACK_HAS_CHECKPOINTS) || record->groups.failed) {
        return RESUME_FAILED;
    }
    position_reset(game->pack, checkpoint);
    const BoardMerge merge = board_record_apply(format, record, checkpoint, NULL);
    *checkpoint->scalars = game_scalars(game);
    engine_restore(game->engine, checkpoint);
    engine_clear_undo(game->engine);
    game->again = AGAIN_NONE;
    game->outcomes = 0;
    uint32_t x;
    uint32_t y;
    if (merge.has_conflict ||
        (merge.has_unknown_object && !engine_find_player(game->engine, &x, &y))) {
        return RESUME_FAILED;
    }
    return merge.has_unknown_object ? RESUME_PARTIAL : RESUME_WHOLE;
}

ResumeResult position_save_read(GameState *game, uint32_t objects_hash, SaveStream in) {
    const Pack *pack = game->pack;
    const uint32_t flags = stream_get(&in);
    const RecordFormat format = {pack, flags & FLAG_MASKS, objects_hash == pack->objects_hash,
                                 false};
    Scalars scalars = {.steps = stream_get(&in)};
    // A status is a message's number, which an edit may have given to another message.
    const uint32_t status = stream_get(&in);
    const uint32_t message_count = pack_text(pack)->messages.count;
    const bool has_same_messages = flags >> MESSAGE_COUNT_SHIFT == message_count;
    scalars.status = has_same_messages && status < message_count ? status : NO_STATUS;
    SaveStream rng = stream_take(&in, flags & FLAG_RANDOM ? RNG_BYTES : 0);
    if (flags & FLAG_RANDOM && uses_random(pack)) {
        read_rng(engine_rng(game->engine), &rng);
    }
    engine_end_chain(game->engine);
    engine_set_scalars(game->engine, scalars);

    ResumeResult result;
    if (world_of(game)) {
        result = world_save_read(&format, game, in);
    } else {
        const BoardRecord record = board_record_take(&in);
        result = checkpoint_resume(&format, game, &record);
    }
    game->again = (uint8_t)min_u32(flags >> AGAIN_SHIFT & 3, AGAIN_DUE);
    engine_resume_chain(game->engine, (AgainState)game->again);
    engine_set_just_restarted(game->engine, flags & FLAG_JUST_RESTARTED);
    return result;
}
