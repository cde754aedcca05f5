// Works out what the pack says about each object: how a save finds it again after an edit and, in a
// game with a world, what the rules can do with it.
#include "runtime/base/integers.h"
#include "src/base/hash.h"
#include "src/base/table.h"
#include "src/lang/queries.h"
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

// ---- What one rule does ----

typedef struct {
    const RuleProgram *program;
    const Game *game;
    Arena *arena;
    PackObject *objects;
    bool *is_player;
    // For the rule that was last tallied: how many of each object it adds, less those that it is
    // sure to remove, and the objects for which that may not be 0.
    int32_t *gains;
    LIST(uint16_t) tallied;
    // The objects of which it removes one, without saying which.
    LIST(uint16_t) maybe_lost;
} RuleEffects;

static void tally(RuleEffects *effects, ObjectSet set, int32_t gain) {
    for (uint32_t i = 0; i < set.count; i++) {
        effects->gains[set.objects[i]] += gain;
        LIST_PUSH(effects->arena, &effects->tallied, set.objects[i]);
    }
}

static void note_maybe_lost(RuleEffects *effects, const Cell *cell) {
    for (uint32_t i = 0; i < cell->removed.count; i++) {
        const uint16_t object = cell->removed.objects[i];
        const uint16_t layer = effects->game->objects[object].layer;
        const LayerTest *test = cell_test_of(cell, layer);
        // What an added object would overwrite is seldom there, and is left out.
        if (test ? test->one_of.count > 1 && objects_contain(test->one_of, object)
                 : !objects_contain(cell->forbidden, object) &&
                       !objects_on_layer(cell->added, effects->game->layers[layer]).count) {
            LIST_PUSH(effects->arena, &effects->maybe_lost, object);
        }
    }
}

static void tally_rule(RuleEffects *effects, const Rule *rule) {
    for (uint32_t i = 0; i < effects->tallied.count; i++) {
        effects->gains[effects->tallied.items[i]] = 0;
    }
    effects->tallied.count = effects->maybe_lost.count = 0;
    for (CellIterator each = {0}; rule_next_cell(effects->game, rule, &each);) {
        const Cell *cell = each.cell;
        tally(effects, cell->added, 1);
        tally(effects, cell->random_choices, 1);
        for (uint32_t i = 0; i < cell->test_count; i++) {
            const ObjectSet tested = cell->tests[i].one_of;
            if (tested.count == 1 && objects_are_subset(tested, cell->removed)) {
                tally(effects, tested, -1);
            }
        }
        note_maybe_lost(effects, cell);
    }
}

// Whether the rule changes how many there are of some player, or of some other object.
static bool changes_count(const RuleEffects *effects, bool of_player) {
    bool changes = false;
    for (uint32_t i = 0; i < effects->tallied.count; i++) {
        const uint16_t object = effects->tallied.items[i];
        changes |= effects->is_player[object] == of_player && effects->gains[object] != 0;
    }
    for (uint32_t i = 0; i < effects->maybe_lost.count; i++) {
        changes |= effects->is_player[effects->maybe_lost.items[i]] == of_player;
    }
    return changes;
}

// ---- What the hero carries ----
// A rule is free if it adds and removes nothing but players. Two players that free rules can turn
// into each other carry the same things. In the graph of those changes, each player is a node, and
// so is the absence of a player on each layer.

typedef struct {
    RuleEffects *effects;
    uint32_t *nodes; // by object, and then by layer
    uint32_t node_count;
    uint32_t row_words;
    uint64_t *reaches; // a row of bits for each node
} ChangeGraph;

static uint32_t absence_node(const ChangeGraph *graph, uint32_t object) {
    const Game *game = graph->effects->game;
    return graph->nodes[game->object_count + game->objects[object].layer];
}

static uint64_t *row_of(const ChangeGraph *graph, uint32_t node) {
    return graph->reaches + (size_t)node * graph->row_words;
}

static bool reaches(const ChangeGraph *graph, uint32_t from, uint32_t to) {
    return row_of(graph, from)[to / 64] >> to % 64 & 1;
}

static void add_edge(const ChangeGraph *graph, uint32_t from, uint32_t to) {
    row_of(graph, from)[to / 64] |= UINT64_C(1) << to % 64;
}

static ChangeGraph empty_graph(RuleEffects *effects) {
    const Game *game = effects->game;
    ChangeGraph graph = {effects, .nodes = ARENA_NEW(effects->arena, uint32_t,
                                                     game->object_count + game->layer_count)};
    for (uint32_t i = 0; i < game->player.set.count; i++) {
        const uint16_t object = game->player.set.objects[i];
        uint32_t *absence = &graph.nodes[game->object_count + game->objects[object].layer];
        graph.nodes[object] = graph.node_count++;
        *absence = *absence ? *absence : graph.node_count++;
    }
    graph.row_words = graph.node_count / 64 + 1;
    graph.reaches = ARENA_NEW(effects->arena, uint64_t, (size_t)graph.node_count * graph.row_words);
    return graph;
}

// A lost player becomes each one that the rule adds on its layer, or else nothing.
static void add_edges_from(const ChangeGraph *graph, uint16_t lost) {
    const RuleEffects *effects = graph->effects;
    bool is_replaced = false;
    for (uint32_t i = 0; i < effects->tallied.count; i++) {
        const uint16_t gained = effects->tallied.items[i];
        if (effects->gains[gained] > 0 &&
            absence_node(graph, gained) == absence_node(graph, lost)) {
            add_edge(graph, graph->nodes[lost], graph->nodes[gained]);
            is_replaced = true;
        }
    }
    if (!is_replaced) {
        add_edge(graph, graph->nodes[lost], absence_node(graph, lost));
    }
}

// A player that is added to a layer on which the rule tests nothing replaces whatever is there.
static void add_edges_to(const ChangeGraph *graph, const Rule *rule, uint16_t gained) {
    const Game *game = graph->effects->game;
    const uint16_t layer = game->objects[gained].layer;
    const ObjectSet players = objects_on_layer(game->player.set, game->layers[layer]);
    for (CellIterator each = {0}; rule_next_cell(game, rule, &each);) {
        if (cell_tests_for(each.cell, players)) {
            return;
        }
    }
    add_edge(graph, absence_node(graph, gained), graph->nodes[gained]);
    for (uint32_t i = 0; i < players.count; i++) {
        add_edge(graph, graph->nodes[players.objects[i]], graph->nodes[gained]);
    }
}

static void add_free_rule(const ChangeGraph *graph, const Rule *rule) {
    const RuleEffects *effects = graph->effects;
    for (uint32_t i = 0; i < effects->tallied.count; i++) {
        const uint16_t object = effects->tallied.items[i];
        if (effects->gains[object] < 0) {
            add_edges_from(graph, object);
        } else if (effects->gains[object] > 0) {
            add_edges_to(graph, rule, object);
        }
    }
    for (uint32_t i = 0; i < effects->maybe_lost.count; i++) {
        add_edges_from(graph, effects->maybe_lost.items[i]);
    }
}

// Whether the tallied rule changes the number of an object that is traded, or of one that is not.
static bool changes_traded(const RuleEffects *effects, bool is_traded) {
    bool changes = false;
    for (uint32_t i = 0; i < effects->tallied.count; i++) {
        const uint16_t object = effects->tallied.items[i];
        changes |= effects->objects[object].is_traded == is_traded && effects->gains[object] != 0;
    }
    for (uint32_t i = 0; i < effects->maybe_lost.count; i++) {
        changes |= effects->objects[effects->maybe_lost.items[i]].is_traded == is_traded;
    }
    return changes;
}

static void mark_traded(const RuleEffects *effects) {
    for (uint32_t i = 0; i < effects->tallied.count; i++) {
        const uint16_t object = effects->tallied.items[i];
        effects->objects[object].is_traded |= effects->gains[object] != 0;
    }
    for (uint32_t i = 0; i < effects->maybe_lost.count; i++) {
        effects->objects[effects->maybe_lost.items[i]].is_traded = true;
    }
}

// The players are traded, and so is whatever one rule adds or removes along with a traded object.
static void find_traded(RuleEffects *effects) {
    const ObjectSet players = effects->game->player.set;
    for (uint32_t i = 0; i < players.count; i++) {
        effects->objects[players.objects[i]].is_traded = true;
    }
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (uint32_t i = 0; i < effects->program->rules.count; i++) {
            tally_rule(effects, effects->program->rules.items[i].source);
            if (changes_traded(effects, true) && changes_traded(effects, false)) {
                mark_traded(effects);
                has_changed = true;
            }
        }
    }
}

// Warshall's algorithm.
static void close_transitively(const ChangeGraph *graph) {
    for (uint32_t via = 0; via < graph->node_count; via++) {
        add_edge(graph, via, via);
        for (uint32_t from = 0; from < graph->node_count; from++) {
            for (uint32_t i = 0; reaches(graph, from, via) && i < graph->row_words; i++) {
                row_of(graph, from)[i] |= row_of(graph, via)[i];
            }
        }
    }
}

static bool are_interchangeable(const ChangeGraph *graph, uint32_t a, uint32_t b) {
    return reaches(graph, a, b) && reaches(graph, b, a);
}

static uint16_t item_class_of(const ChangeGraph *graph, uint16_t object) {
    uint32_t first = 0;
    while (!are_interchangeable(graph, graph->nodes[object], first)) {
        first++;
    }
    return are_interchangeable(graph, first, absence_node(graph, object)) ? 0
                                                                          : (uint16_t)(first + 1);
}

// Returns whether there is more than one class.
static bool classify_players(RuleEffects *effects) {
    const ChangeGraph graph = empty_graph(effects);
    for (uint32_t i = 0; i < effects->program->rules.count; i++) {
        const Rule *rule = effects->program->rules.items[i].source;
        tally_rule(effects, rule);
        if (!changes_count(effects, false)) {
            add_free_rule(&graph, rule);
        }
    }
    close_transitively(&graph);
    const ObjectSet players = effects->game->player.set;
    bool has_several = false;
    for (uint32_t i = 0; i < players.count; i++) {
        PackObject *player = &effects->objects[players.objects[i]];
        player->item_class = item_class_of(&graph, players.objects[i]);
        has_several |= player->item_class != effects->objects[players.objects[0]].item_class;
    }
    return has_several;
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
    if (classify_players(&effects) && program->rules.count > 0) {
        header->flags |= PACK_HAS_EXCHANGES | PACK_HAS_RESTART_POSITION;
    }
    find_traded(&effects);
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
