// Reads from the rules what the hero of a world can carry, when he is dead, and which objects take
// part in his exchanges. runtime/game/exchange.c uses this to decide what Restart must keep.
#include "runtime/base/integers.h"
#include "src/lang/queries.h"
#include "src/pack/rule_effects.h"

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

// ---- When he is dead ----
// Dying changes the hero too, but Restart must undo it. He is alive while he has a body: a player
// that can move, on the layer where he started or on one that a rule has moved him to.

enum {
    ALL_DIRECTIONS = ALL_MOTIONS & ~(1 << MOTION_ACTION),
};

// Whether the tallied rule adds, or else removes, a player that has all these `trade` bits.
static bool changes_player(const RuleEffects *effects, bool is_gain, uint32_t bits) {
    bool found = false;
    for (uint32_t i = 0; i < effects->tallied.count; i++) {
        const uint16_t object = effects->tallied.items[i];
        found |= effects->is_player[object] && (effects->objects[object].trade & bits) == bits &&
                 (is_gain ? effects->gains[object] > 0 : effects->gains[object] < 0);
    }
    for (uint32_t i = 0; !is_gain && i < effects->maybe_lost.count; i++) {
        const uint16_t object = effects->maybe_lost.items[i];
        found |= effects->is_player[object] && (effects->objects[object].trade & bits) == bits;
    }
    return found;
}

// The cell of a rule that asks only for an object, and perhaps for its motion; or null.
static const Cell *lone_cell(const Game *game, const Rule *rule) {
    const Cell *cell = &game->cells[rule->patterns[0].cells[0]];
    return rule->pattern_count == 1 && rule->patterns[0].cell_count == 1 && cell->test_count == 1 &&
                   cell->forbidden.count == 0
               ? cell
               : NULL;
}

// Whether the tallied rule stops what it matches, removes it, or turns it into what is stopped.
static bool stops_object(const RuleEffects *effects, const Rule *rule, const Cell *cell,
                         const MotionBits *stopped) {
    bool stops = false;
    for (uint32_t i = 0; i < rule->command_count; i++) {
        stops |= rule->commands[i].command == PACK_COMMAND_CANCEL ||
                 rule->commands[i].command == PACK_COMMAND_RESTART;
    }
    bool is_replaced = false;
    for (uint32_t i = 0; i < cell->added.count; i++) {
        const uint16_t added = cell->added.objects[i];
        is_replaced |=
            effects->is_player[added] && (stopped[added] & ALL_DIRECTIONS) != ALL_DIRECTIONS;
    }
    for (uint32_t i = 0; i < cell->motion_edit_count && !changes_count(effects, true); i++) {
        const MotionEdit *edit = &cell->motion_edits[i];
        stops |= edit->layer == cell->tests[0].layer && edit->cleared && !edit->set &&
                 !edit->random_direction;
    }
    return stops || (changes_player(effects, false, 0) && !is_replaced);
}

// Returns, for each object, the motions that it can never make.
static const MotionBits *find_stopped(RuleEffects *effects) {
    MotionBits *stopped = ARENA_NEW(effects->arena, MotionBits, effects->game->object_count);
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (uint32_t i = 0; i < effects->program->rules.count; i++) {
            const Rule *rule = effects->program->rules.items[i].source;
            const Cell *cell = lone_cell(effects->game, rule);
            if (!cell || cell->tests[0].stationary) {
                continue;
            }
            tally_rule(effects, rule);
            const LayerTest *test = &cell->tests[0];
            const MotionBits motions = !stops_object(effects, rule, cell, stopped) ? 0
                                       : test->motions                             ? test->motions
                                                                                   : ALL_MOTIONS;
            for (uint32_t j = 0; j < test->one_of.count; j++) {
                has_changed |= (motions & ~stopped[test->one_of.objects[j]]) != 0;
                stopped[test->one_of.objects[j]] |= motions;
            }
        }
    }
    return stopped;
}

// If even this object is stopped, the rules must move the hero by other means, and none counts as
// stopped.
static void mark_bodies(const RuleEffects *effects, const MotionBits *stopped, uint16_t body) {
    const Game *game = effects->game;
    const ObjectSet players =
        objects_on_layer(game->player.set, game->layers[game->objects[body].layer]);
    for (uint32_t i = 0; i < players.count; i++) {
        if ((stopped[players.objects[i]] & ALL_DIRECTIONS) != ALL_DIRECTIONS ||
            (stopped[body] & ALL_DIRECTIONS) == ALL_DIRECTIONS) {
            effects->objects[players.objects[i]].trade |= PACK_TRADE_BODY;
        }
    }
}

// A hero who starts with things in hand has his body on the layer that has other objects too.
static void mark_starting_bodies(const RuleEffects *effects, const MotionBits *stopped,
                                 ObjectSet hero) {
    const Game *game = effects->game;
    bool has_body = false;
    for (uint32_t is_any_layer = 0; is_any_layer < 2 && !has_body; is_any_layer++) {
        for (uint32_t i = 0; i < hero.count; i++) {
            const Layer layer = game->layers[game->objects[hero.objects[i]].layer];
            if (is_any_layer ||
                objects_on_layer(game->player.set, layer).count < layer.object_count) {
                mark_bodies(effects, stopped, hero.objects[i]);
                has_body = true;
            }
        }
    }
}

static bool kills(const RuleEffects *effects) {
    return changes_player(effects, false, PACK_TRADE_BODY) &&
           !changes_player(effects, true, PACK_TRADE_BODY);
}

static void find_bodies(RuleEffects *effects) {
    const Game *game = effects->game;
    const MotionBits *stopped = find_stopped(effects);
    for (uint32_t i = 0; i < game->level_count; i++) {
        if (game->levels[i].world) {
            mark_starting_bodies(effects, stopped, game->levels[i].world->hero);
        }
    }
    for (uint32_t i = 0; i < effects->program->rules.count; i++) {
        tally_rule(effects, effects->program->rules.items[i].source);
        for (uint32_t j = 0; j < effects->tallied.count && kills(effects); j++) {
            const uint16_t object = effects->tallied.items[j];
            if (effects->is_player[object] && effects->gains[object] > 0 &&
                (stopped[object] & ALL_DIRECTIONS) != ALL_DIRECTIONS) {
                mark_bodies(effects, stopped, object);
            }
        }
    }
}

// ---- What he trades ----
// A trade is a rule that changes what the living hero carries. The objects that it tests, adds,
// removes or moves are traded. So are those of a rule that makes a traded object, as a chest makes
// a coin, and those of a rule that reacts to what a trade has made, as when a lock opens by stages.

// Whether the players that the tallied rule adds and removes differ in more than looks.
static bool changes_class(const RuleEffects *effects) {
    const uint32_t tallied = effects->tallied.count;
    uint32_t lowest = UINT32_MAX;
    uint32_t highest = 0;
    for (uint32_t i = 0; i < tallied + effects->maybe_lost.count; i++) {
        const uint16_t object =
            i < tallied ? effects->tallied.items[i] : effects->maybe_lost.items[i - tallied];
        if (effects->is_player[object] && (i >= tallied || effects->gains[object] != 0)) {
            lowest = min_u32(lowest, effects->objects[object].item_class);
            highest = max_u32(highest, effects->objects[object].item_class);
        }
    }
    const bool is_swap = changes_player(effects, true, 0) && changes_player(effects, false, 0);
    return highest > (is_swap ? lowest : 0);
}

typedef struct {
    RuleEffects *effects;
    bool *is_made; // by a trade, or in reaction to one
    bool has_changed;
} TradeFinder;

static void mark(TradeFinder *finder, uint16_t object, uint8_t bit) {
    PackObject *packed = &finder->effects->objects[object];
    if (!finder->effects->is_player[object] && !(packed->trade & bit)) {
        packed->trade |= bit;
        finder->has_changed = true;
    }
}

static void mark_counted(TradeFinder *finder, bool follows_trade) {
    const RuleEffects *effects = finder->effects;
    for (uint32_t i = 0; i < effects->tallied.count; i++) {
        const uint16_t object = effects->tallied.items[i];
        if (effects->gains[object] != 0) {
            mark(finder, object, PACK_TRADE_COUNTED);
        }
        if (effects->gains[object] > 0 && follows_trade && !effects->is_player[object]) {
            finder->has_changed |= !finder->is_made[object];
            finder->is_made[object] = true;
        }
    }
    for (uint32_t i = 0; i < effects->maybe_lost.count; i++) {
        mark(finder, effects->maybe_lost.items[i], PACK_TRADE_COUNTED);
    }
}

// An object is moved by being given a motion, or by being taken from its cell and put in another.
static void mark_tested(TradeFinder *finder, const Cell *cell, bool is_trade) {
    for (const LayerTest *test = cell->tests; test < cell->tests + cell->test_count; test++) {
        bool is_pushed = false;
        for (uint32_t i = 0; i < cell->motion_edit_count; i++) {
            is_pushed |= cell->motion_edits[i].layer == test->layer && cell->motion_edits[i].set;
        }
        for (uint32_t i = 0; i < test->one_of.count; i++) {
            const uint16_t object = test->one_of.objects[i];
            const bool is_lifted = test->one_of.count == 1 && finder->effects->gains[object] == 0 &&
                                   objects_contain(cell->removed, object) &&
                                   !objects_contain(cell->added, object);
            if (is_pushed || is_lifted) {
                mark(finder, object, PACK_TRADE_MOVED);
            }
            if (is_trade) {
                mark(finder, object, PACK_TRADE_COUNTED);
            }
        }
    }
}

static void mark_rule(TradeFinder *finder, const Rule *rule) {
    const RuleEffects *effects = finder->effects;
    const bool is_trade = changes_class(effects);
    bool reacts = false;
    for (CellIterator each = {0}; rule_next_cell(effects->game, rule, &each);) {
        for (uint32_t i = 0; i < each.cell->test_count; i++) {
            const ObjectSet tested = each.cell->tests[i].one_of;
            reacts |= tested.count == 1 && finder->is_made[tested.objects[0]];
        }
    }
    bool makes_traded = false;
    for (uint32_t i = 0; i < effects->tallied.count; i++) {
        const uint16_t object = effects->tallied.items[i];
        makes_traded |=
            effects->gains[object] > 0 && effects->objects[object].trade & PACK_TRADE_COUNTED;
    }
    if (is_trade || reacts || makes_traded) {
        mark_counted(finder, is_trade || reacts);
    }
    for (CellIterator each = {0};
         (is_trade || reacts) && rule_next_cell(effects->game, rule, &each);) {
        mark_tested(finder, each.cell, is_trade);
    }
}

bool find_trades(RuleEffects *effects) {
    if (!classify_players(effects)) {
        return false;
    }
    find_bodies(effects);
    TradeFinder finder = {effects, ARENA_NEW(effects->arena, bool, effects->game->object_count),
                          true};
    while (finder.has_changed) {
        finder.has_changed = false;
        for (uint32_t i = 0; i < effects->program->rules.count; i++) {
            const Rule *rule = effects->program->rules.items[i].source;
            tally_rule(effects, rule);
            if (!kills(effects)) {
                mark_rule(&finder, rule);
            }
        }
    }
    return true;
}
