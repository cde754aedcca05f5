// Works out what the pack says about each object: how a save finds it again after an edit and, in a
// game with a world, how many of it the rules can make. trades.c adds its part in exchanges.
#include "runtime/base/integers.h"
#include "src/base/hash.h"
#include "src/base/table.h"
#include "src/lang/queries.h"
#include "src/pack/rule_effects.h"
#include "src/pack/sections.h"

// ---- Names for saves ----

static uint16_t fold_hash(uint32_t hash) {
    return (uint16_t)(hash ^ hash >> 16);
}

// Objects that look alike, as all invisible ones do, are told apart by their order. Their number is
// hashed too, so that one which is removed is not mistaken for the next.
static void hash_pictures(const Game *game, PackObject *objects, Arena *arena) {
    const uint32_t area = game->art.modes[0].sprite_size * game->art.modes[0].sprite_size;
    uint32_t *hashes = ARENA_NEW(arena, uint32_t, game->object_count);
    uint32_t *kinds = ARENA_NEW(arena, uint32_t, game->object_count);
    uint32_t *counts = ARENA_NEW(arena, uint32_t, game->object_count);
    Table pictures = {0};
    for (uint32_t i = 0; i < game->object_count; i++) {
        const Colour *pixels = game_sprite(game, 0, i);
        uint32_t hash = HASH_START;
        for (uint32_t pixel = 0; pixel < area; pixel++) {
            hash = hash_number(hash ^ hash >> 15, pixels[pixel]);
        }
        kinds[i] = table_intern(arena, &pictures, &hash, sizeof hash).number;
        hashes[i] = hash_number(hash, counts[kinds[i]]++);
    }
    for (uint32_t i = 0; i < game->object_count; i++) {
        objects[i].picture_hash = fold_hash(hash_number(hashes[i], counts[kinds[i]]));
    }
}

// ---- How many objects there can be ----
// This bounds the size of a save. An object's number is limited if each rule that makes it uses up
// as many limited objects as it makes, or else uses up something that no rule makes. Players and
// other objects are counted apart, because players go from map to map.

static bool is_limited(const RuleEffects *effects, uint16_t object, bool of_player) {
    return effects->is_player[object] == of_player &&
           effects->objects[object].max_created != PACK_ANY_NUMBER;
}

static uint32_t count_limited(const RuleEffects *effects, ObjectSet set, bool of_player) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < set.count; i++) {
        count += is_limited(effects, set.objects[i], of_player);
    }
    return count;
}

// How many more limited objects the rule can leave than it found.
static int32_t surplus_of(const RuleEffects *effects, const Rule *rule, bool of_player) {
    int32_t surplus = 0;
    for (CellIterator each = {0}; rule_next_cell(effects->game, rule, &each);) {
        const Cell *cell = each.cell;
        surplus += (int32_t)count_limited(effects, cell->added, of_player) +
                   (count_limited(effects, cell->random_choices, of_player) > 0);
        for (uint32_t i = 0; i < cell->test_count; i++) {
            const ObjectSet tested = cell->tests[i].one_of;
            surplus -= objects_are_subset(tested, cell->removed) &&
                       count_limited(effects, tested, of_player) == tested.count;
        }
    }
    return surplus;
}

static bool uses_up_an_original(const RuleEffects *effects) {
    bool uses = false;
    for (uint32_t i = 0; i < effects->tallied.count; i++) {
        const uint16_t object = effects->tallied.items[i];
        uses |= effects->gains[object] < 0 && !effects->is_player[object] &&
                effects->objects[object].max_created == 0;
    }
    return uses;
}

// Raises the limit of the objects that the tallied rule makes. Returns whether any has changed.
static bool raise_limits(const RuleEffects *effects, uint8_t limit, bool of_player) {
    bool has_changed = false;
    for (uint32_t i = 0; i < effects->tallied.count; i++) {
        const uint16_t object = effects->tallied.items[i];
        if (effects->gains[object] > 0 && effects->is_player[object] == of_player &&
            effects->objects[object].max_created < limit) {
            effects->objects[object].max_created = limit;
            has_changed = true;
        }
    }
    return has_changed;
}

// What one rule makes, another may turn into something else, so all limited objects share the
// highest limit.
static void limit_numbers(RuleEffects *effects, bool of_player) {
    int32_t limit = 1;
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (uint32_t i = 0; i < effects->program->rules.count; i++) {
            const Rule *rule = effects->program->rules.items[i].source;
            tally_rule(effects, rule);
            const int32_t surplus = surplus_of(effects, rule, of_player);
            const bool is_unlimited = surplus > 0 && !uses_up_an_original(effects);
            if (!is_unlimited && surplus >= limit && limit < PACK_ANY_NUMBER) {
                limit = min_i32(surplus + 1, PACK_ANY_NUMBER);
                has_changed = true;
            }
            has_changed |=
                raise_limits(effects, is_unlimited ? PACK_ANY_NUMBER : (uint8_t)limit, of_player);
        }
    }
}

// Gives the object's family, and the given one, the lower of their numbers. Returns that.
static uint16_t join_family(const RuleEffects *effects, uint16_t object, uint16_t family) {
    if (effects->is_player[object]) {
        return family;
    }
    const uint16_t own = effects->objects[object].family;
    if (family == PACK_NONE || family == own) {
        return own;
    }
    const uint16_t lower = (uint16_t)min_u32(own, family);
    for (uint32_t i = 0; i < effects->game->object_count; i++) {
        uint16_t *other = &effects->objects[i].family;
        *other = *other == own || *other == family ? lower : *other;
    }
    return lower;
}

static bool rule_adds(const Game *game, const Rule *rule, uint16_t object) {
    bool adds = false;
    for (CellIterator each = {0}; rule_next_cell(game, rule, &each);) {
        adds |= objects_contain(each.cell->added, object) ||
                objects_contain(each.cell->random_choices, object);
    }
    return adds;
}

static void find_families(RuleEffects *effects) {
    const Game *game = effects->game;
    bool *is_added_to = ARENA_NEW(effects->arena, bool, game->layer_count);
    for (uint32_t i = 0; i < game->object_count; i++) {
        effects->objects[i].family = (uint16_t)i;
        is_added_to[game->objects[i].layer] |= effects->is_player[i];
    }
    for (uint32_t rule = 0; rule < effects->program->rules.count; rule++) {
        const Rule *source = effects->program->rules.items[rule].source;
        uint16_t family = PACK_NONE;
        tally_rule(effects, source);
        for (uint32_t i = 0; i < effects->tallied.count; i++) {
            const uint16_t object = effects->tallied.items[i];
            family = effects->gains[object] ? join_family(effects, object, family) : family;
            is_added_to[game->objects[object].layer] |= rule_adds(game, source, object);
        }
        for (uint32_t i = 0; i < effects->maybe_lost.count; i++) {
            family = join_family(effects, effects->maybe_lost.items[i], family);
        }
    }
    for (uint32_t i = 0; i < game->object_count; i++) {
        const uint16_t layer = game->objects[i].layer;
        effects->objects[i].stays_put =
            !is_added_to[layer] && !planes_mover(&effects->program->planes, layer);
    }
}

// ---- The table ----

static bool has_world(const Game *game) {
    bool found = false;
    for (uint32_t i = 0; i < game->level_count; i++) {
        found |= game->levels[i].world != NULL;
    }
    return found;
}

static void analyse_rules(const RuleProgram *program, PackObject *objects, Pack *header) {
    const Game *game = program->planes.game;
    Arena *arena = program->planes.arena;
    RuleEffects effects = {program,
                           game,
                           arena,
                           objects,
                           .is_player = ARENA_NEW(arena, bool, game->object_count),
                           .gains = ARENA_NEW(arena, int32_t, game->object_count)};
    for (uint32_t i = 0; i < game->player.set.count; i++) {
        effects.is_player[game->player.set.objects[i]] = true;
    }
    if (find_trades(&effects) && program->rules.count > 0) {
        header->flags |= PACK_HAS_EXCHANGES | PACK_HAS_RESTART_POSITION;
    }
    find_families(&effects);
    limit_numbers(&effects, false);
    limit_numbers(&effects, true);
}

const PackObject *pack_describe_objects(const RuleProgram *program, bool has_art, Pack *header) {
    const Game *game = program->planes.game;
    PackObject *objects = ARENA_NEW(program->planes.arena, PackObject, game->object_count);
    // Saves hold this hash, so its recipe must never change.
    uint32_t hash = 0;
    for (uint32_t i = 0; i < game->object_count; i++) {
        objects[i] = (PackObject){
            .name_hash = hash_text(HASH_START, game->objects[i].name),
            .order_hash = fold_hash(hash_number(hash_number(HASH_START, game->object_count), i)),
            .layer = game->objects[i].layer,
            .is_fixed = !program->planes.planes.items[i].can_change};
        hash = hash_number(hash ^ hash >> 15, objects[i].name_hash);
        hash = hash_number(hash ^ hash >> 15, objects[i].layer * 2U + objects[i].is_fixed);
    }
    header->objects_hash = hash;
    if (has_art) {
        hash_pictures(game, objects, program->planes.arena);
    }
    if (has_world(game)) {
        analyse_rules(program, objects, header);
    }
    return objects;
}
