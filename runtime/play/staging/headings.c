// The list of headings is in the order of last use. When it is full, the oldest object goes back
// to facing as it did at first.
#include "runtime/play/staging/headings.h"

#include "runtime/rules/sight.h"

_Static_assert(CAST_MAX_HEADINGS <= 32, "a word has a bit for each");

static void keep_only(Cast *cast, uint32_t kept) {
    uint8_t count = 0;
    for (uint32_t i = 0; i < cast->heading_count; i++) {
        if (kept >> i & 1) {
            cast->headings[count++] = cast->headings[i];
        }
    }
    cast->heading_count = count;
}

static void face_players(Cast *cast, uint32_t facing) {
    uint32_t others = 0;
    for (uint32_t i = 0; i < cast->heading_count; i++) {
        others |= (uint32_t)!cast->headings[i].is_player << i;
    }
    keep_only(cast, others);
    cast->player_facing = (uint16_t)facing;
}

static void clear_cell(Cast *cast, Heading place) {
    for (uint32_t i = 0; i < cast->heading_count; i++) {
        const Heading *each = &cast->headings[i];
        if (each->column == place.column && each->row == place.row && each->layer == place.layer) {
            keep_only(cast, ~(1U << i));
            return;
        }
    }
}

static void take_step(Cast *cast, const Pack *pack, TrailStep step) {
    const uint32_t traits = pack_traits(pack)[step.object];
    if (!(traits & PACK_TRAIT_TURNS)) {
        return;
    }
    Heading heading = {step.column, step.row, pack_object(pack, step.object)->layer, step.motion,
                       traits & PACK_TRAIT_PLAYER};
    clear_cell(cast, heading);
    if (!step.was_blocked) {
        heading.column = (uint16_t)(step.column + direction_dx(step.motion));
        heading.row = (uint16_t)(step.row + direction_dy(step.motion));
        clear_cell(cast, heading);
    }
    if (cast->heading_count == CAST_MAX_HEADINGS) {
        keep_only(cast, ~1U);
    }
    cast->headings[cast->heading_count++] = heading;
    if (heading.is_player) {
        cast->player_facing = step.motion;
    }
}

static void drop_vacant(Cast *cast, const GameState *game) {
    const Pack *pack = game->pack;
    const uint8_t *traits = pack_traits(pack);
    uint32_t kept = 0;
    for (uint32_t object = 0, count = pack->objects.count; object < count; object++) {
        if (!(traits[object] & PACK_TRAIT_TURNS)) {
            continue;
        }
        for (uint32_t i = 0; i < cast->heading_count; i++) {
            const Heading *heading = &cast->headings[i];
            if (heading->layer == pack_object(pack, object)->layer) {
                kept |= (sight_column(game->engine, object, heading->column, heading->row) & 1)
                        << i;
            }
        }
    }
    keep_only(cast, kept);
}

static void follow_history(Cast *cast, FacingHistory *history, const GameState *game) {
    const UndoCounts counts = engine_undo_counts(game->engine);
    for (uint32_t made = history->seen.made; made < counts.made; made++) {
        history->facings[history->end++ % HEADINGS_UNDO_DEPTH] = (uint8_t)cast->player_facing;
    }
    if (game->outcomes & OUTCOME_TRIED_UNDO && counts.kept < history->seen.kept) {
        history->end -= history->seen.kept - counts.kept;
        face_players(cast, history->facings[history->end % HEADINGS_UNDO_DEPTH]);
    }
    history->seen = counts;
}

static void face_as_at_first(Cast *cast) {
    cast->heading_count = 0;
    cast->player_facing = FACING_AT_FIRST;
}

void headings_start(Cast *cast, FacingHistory *history, const GameState *game) {
    face_as_at_first(cast);
    history->seen = engine_undo_counts(game->engine);
}

void headings_follow(Cast *cast, FacingHistory *history, const GameState *game,
                     const Trail *trail) {
    follow_history(cast, history, game);
    if (game->outcomes & OUTCOME_RESTARTED) {
        face_as_at_first(cast);
        return;
    }
    // A hero faces as the game says, whatever undo remembers.
    for (uint32_t facing = 0; facing < PACK_FACINGS; facing++) {
        if ((game->outcomes | game->hero_facing) >> facing & 1) {
            face_players(cast, facing);
        }
    }
    for (uint32_t i = 0; game->outcomes & OUTCOME_PLAYED && i < trail->count; i++) {
        take_step(cast, game->pack, trail->steps[i]);
    }
    drop_vacant(cast, game);
}
