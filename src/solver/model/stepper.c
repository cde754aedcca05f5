#include "src/solver/model/stepper.h"

#include "runtime/game/replay.h"

enum {
    MAX_CHAIN_CALLS = 2000, // a turn takes two: one to look ahead, and one to play it
    DRAWS_PER_SNAPSHOT = 8,
    CHUNK_BITS = 32,
    CHANGES_WORTH_CANCELLING = 4096,
};

// SplitMix64's finisher.
static uint64_t mix_bits(uint64_t number) {
    number = (number ^ number >> 30) * 0xBF58476D1CE4E5B9U;
    number = (number ^ number >> 27) * 0x94D049BB133111EBU;
    return number ^ number >> 31;
}

static uint32_t add_fact(Stepper *stepper, uint32_t slot, uint32_t cell_index) {
    const uint64_t hash = mix_bits(0x9E3779B97F4A7C15U * (stepper->facts.count + 1));
    LIST_PUSH(stepper->arena, &stepper->facts, (Fact){slot, cell_index, hash});
    return stepper->facts.count;
}

ALWAYS_INLINE void toggle(Stepper *stepper, uint32_t fact) {
    stepper->chunks[fact / CHUNK_BITS] ^= 1U << (fact % CHUNK_BITS);
    stepper->hash ^= stepper->facts.items[fact].hash;
}

static void record_change(void *context, uint32_t slot, uint32_t word, Word bits) {
    Stepper *stepper = context;
    const size_t slot_word = (size_t)slot * stepper->slot_words + word;
    LIST_PUSH(stepper->arena, &stepper->changes, (PositionChange){slot, word, bits});
    for (; bits; bits &= bits - 1) {
        uint32_t *number = &stepper->fact_numbers[slot_word * WORD_BITS + lowest_bit(bits)];
        if (!*number) {
            *number = add_fact(stepper, slot, word * WORD_BITS + lowest_bit(bits));
        }
        toggle(stepper, *number - 1);
        LIST_PUSH(stepper->arena, &stepper->toggled, *number - 1);
    }
}

ALWAYS_INLINE PositionChange change_of(const Fact *fact) {
    return (PositionChange){fact->slot, fact->cell_index / WORD_BITS, word_bit(fact->cell_index)};
}

ALWAYS_INLINE uint32_t chunk_count(const Stepper *stepper) {
    return (stepper->facts.count + CHUNK_BITS - 1) / CHUNK_BITS;
}

// Drops the changes that undo each other, so that a long chain needs no more memory than one turn.
static void drop_cancelled_changes(Stepper *stepper) {
    uint32_t *const odd = stepper->toggle_parity;
    for (uint32_t i = 0; i < stepper->toggled.count; i++) {
        const uint32_t fact = stepper->toggled.items[i];
        odd[fact / CHUNK_BITS] ^= 1U << (fact % CHUNK_BITS);
    }
    stepper->changes.count = stepper->toggled.count = 0;
    for (uint32_t i = 0; i < chunk_count(stepper); i++) {
        for (; odd[i]; odd[i] &= odd[i] - 1) {
            const uint32_t number = i * CHUNK_BITS + lowest_bit(odd[i]);
            const Fact *fact = &stepper->facts.items[number];
            stepper->toggled.items[stepper->toggled.count++] = number;
            LIST_PUSH(stepper->arena, &stepper->changes, change_of(fact));
        }
    }
}

static void set_draws(Stepper *stepper, uint32_t draws) {
    Rng *rng = stepper->rng;
    while (rng->draws != draws) {
        const uint32_t wanted = draws / DRAWS_PER_SNAPSHOT;
        const uint32_t known = stepper->rng_snapshots.count - 1;
        *rng = stepper->rng_snapshots.items[wanted < known ? wanted : known];
        for (uint32_t i = 0; i < DRAWS_PER_SNAPSHOT && rng->draws < draws; i++) {
            rng_below(rng, 1);
        }
        if (wanted > known) {
            LIST_PUSH(stepper->arena, &stepper->rng_snapshots, *rng);
        }
    }
}

// A chain that comes back to a board that it has been through never ends, if chance has no part in
// it. Brent's method finds that out by remembering one board at a time.
static StepResult finish_chain(Stepper *stepper) {
    GameState *game = &stepper->game;
    const bool can_find_cycles = stepper->watch.reports_turns && !stepper->uses_chance;
    const uint32_t max_calls =
        stepper->watch.reports_turns ? MAX_CHAIN_CALLS : 2 * REPLAY_LONGEST_CHAIN;
    uint64_t remembered = stepper->hash + 1;
    for (uint32_t turns = 1; game->again != AGAIN_NONE; turns++) {
        if (game->again == AGAIN_ASKED) {
            game_look_ahead(game);
            continue;
        }
        if (stepper->hash == remembered && can_find_cycles) {
            game_end_chain(game);
            return STEP_DEAD_END;
        }
        if (turns > max_calls) {
            game_end_chain(game);
            return STEP_UNKNOWN;
        }
        if (stepper->toggled.count > 2 * stepper->facts.count + CHANGES_WORTH_CANCELLING) {
            drop_cancelled_changes(stepper);
        }
        remembered = turns & (turns - 1) ? remembered : stepper->hash;
        game_again(game);
    }
    return game->gave_up ? STEP_UNKNOWN : STEP_MOVED;
}

// Plays whatever follows a move by itself: `again` turns, and doors with the turns beyond them.
ALWAYS_INLINE StepResult finish_move(Stepper *stepper) {
    GameState *game = &stepper->game;
    StepResult step = finish_chain(stepper);
    for (uint32_t doors = 0; step == STEP_MOVED && game->hero_motion && game_end_step(game);
         doors++) {
        step = doors < REPLAY_MOST_DOORS_A_MOVE ? finish_chain(stepper) : STEP_UNKNOWN;
    }
    stepper->has_used_chance |= stepper->rng->draws != 0;
    const bool can_go_on = game_watch_update(&stepper->watch);
    if (game->won || step != STEP_MOVED) {
        return game->won ? STEP_WON : step;
    }
    return !can_go_on ? STEP_DEAD_END : stepper->changes.count ? STEP_MOVED : STEP_SAME;
}

StepResult stepper_start(Stepper *stepper, const Pack *pack, const char *seed, EngineHooks hooks,
                         Arena *arena) {
    GameState *game = &stepper->game;
    const size_t size = game_memory_needed(pack, 0);
    *stepper = (Stepper){.arena = arena,
                         .uses_chance = pack_rules(pack)->flags & PACK_RULES_USE_RANDOM,
                         .slot_words = pack_level(pack, 0)->plane_bytes / sizeof(Word)};
    game_init(game, pack, (EngineMemory){.large = arena_alloc(arena, size), .large_size = size});
    engine_set_hooks(game->engine, hooks);
    game_start_level(game, 0, seed);
    stepper->rng = engine_rng(game->engine);
    stepper->state_words = (uint32_t)game_state_words(game);
    const size_t max_facts = (size_t)stepper->state_words * WORD_BITS;
    stepper->fact_numbers = ARENA_NEW(arena, uint32_t, max_facts);
    stepper->chunks = ARENA_NEW(arena, uint32_t, max_facts / CHUNK_BITS + CHUNK_BITS);
    stepper->toggle_parity = ARENA_NEW(arena, uint32_t, max_facts / CHUNK_BITS + 1);
    stepper->packed = ARENA_NEW(arena, uint32_t, max_facts / CHUNK_BITS * 2 + 4);
    stepper->watch = game_watch(game, (PositionWatcher){stepper, record_change},
                                ARENA_NEW(arena, Word, stepper->state_words));
    const StepResult step = finish_move(stepper);

    // The start is where the level's own opening has left it.
    for (uint32_t i = 0; i < stepper->facts.count; i++) {
        const Fact *fact = &stepper->facts.items[i];
        stepper->chunks[i / CHUNK_BITS] = 0;
        const size_t slot_start = (size_t)fact->slot * stepper->slot_words * WORD_BITS;
        stepper->fact_numbers[slot_start + fact->cell_index] = 0;
    }
    stepper->facts.count = stepper->changes.count = stepper->toggled.count = 0;
    stepper->hash = stepper->hash_before = stepper->rng->draws = 0;
    LIST_PUSH(arena, &stepper->rng_snapshots, *stepper->rng);
    return step;
}

static void load_chunk(Stepper *stepper, uint32_t index, uint32_t chunk) {
    for (uint32_t bits = stepper->chunks[index] ^ chunk; bits; bits &= bits - 1) {
        const Fact *fact = &stepper->facts.items[index * CHUNK_BITS + lowest_bit(bits)];
        LIST_PUSH(stepper->arena, &stepper->changes, change_of(fact));
        stepper->hash ^= fact->hash;
    }
    stepper->chunks[index] = chunk;
}

void stepper_load(Stepper *stepper, PackedState state, PathCost path_cost) {
    const uint32_t *next = state.words + stepper->counts_draws;
    const uint32_t count = chunk_count(stepper);
    uint32_t mask = 0;
    for (uint32_t i = 0; i < count; i++, mask >>= 1) {
        if (i % CHUNK_BITS == 0) {
            mask = next < state.words + state.count ? *next++ : 0;
        }
        const uint32_t chunk = mask & 1 ? *next++ : 0;
        if (chunk != stepper->chunks[i]) {
            load_chunk(stepper, i, chunk);
        }
    }
    game_watch_apply(&stepper->watch, stepper->changes.items, stepper->changes.count);
    stepper->changes.count = 0;
    stepper->hash_before = stepper->hash;
    stepper->before = path_cost;
}

StepResult stepper_move(Stepper *stepper, Move move) {
    if (stepper->uses_chance) {
        set_draws(stepper, stepper->before.draws);
        game_end_chain(&stepper->game); // motion that a late rule left is no part of a state
    }
    if (stepper_move_limit(stepper)) {
        engine_set_scalars(stepper->game.engine,
                           (Scalars){.steps = stepper->before.moves_spent, .status = NO_STATUS});
    }
    game_play(&stepper->game, move);
    return finish_move(stepper);
}

void stepper_undo_move(Stepper *stepper) {
    game_watch_apply(&stepper->watch, stepper->changes.items, stepper->changes.count);
    for (uint32_t i = 0; i < stepper->toggled.count; i++) {
        const uint32_t fact = stepper->toggled.items[i];
        stepper->chunks[fact / CHUNK_BITS] ^= 1U << (fact % CHUNK_BITS);
    }
    stepper->hash = stepper->hash_before;
    stepper->changes.count = stepper->toggled.count = 0;
}

PackedState stepper_state(Stepper *stepper) {
    const uint32_t count = chunk_count(stepper);
    stepper->packed[0] = stepper->rng->draws;
    uint32_t *next = stepper->packed + stepper->counts_draws;
    const uint32_t *end = next; // trailing masks that are empty are left out too
    for (uint32_t first = 0; first < count; first += CHUNK_BITS) {
        const uint32_t in_group = count - first < CHUNK_BITS ? count - first : CHUNK_BITS;
        uint32_t *place = next++;
        uint32_t mask = 0;
        for (uint32_t i = 0; i < in_group; i++) {
            const uint32_t chunk = stepper->chunks[first + i];
            *next = chunk;
            next += chunk != 0;
            mask |= (uint32_t)(chunk != 0) << i;
        }
        *place = mask;
        end = mask ? next : end;
    }
    return (PackedState){stepper->packed, (uint32_t)(end - stepper->packed), stepper_hash(stepper)};
}
