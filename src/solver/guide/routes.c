#include "src/solver/guide/routes.h"

#include <string.h>

#include "src/lang/queries.h"

enum {
    UNSEEN_STEP_COST = 20,
    // Cells of rules times cells of the level. Past this, every open step is taken to be allowed.
    MOST_FITS = 8 << 20,
    DIRECTIONS = MOTION_ACTION,
    EVERY_DIRECTION = (1 << DIRECTIONS) - 1,
};

Terrain terrain_of(const Game *game, const GameState *state, size_t most_field_bytes,
                   Arena *arena) {
    const Pack *pack = state->pack;
    const Position *position = engine_position(state->engine);
    const uint32_t stride = state->level->height + 1U;
    const uint32_t positions = state->level->width * stride;
    const Word **planes = ARENA_NEW(arena, const Word *, game->object_count);
    for (uint32_t object = 0; object < game->object_count; object++) {
        planes[object] = position_plane(pack, position, object);
    }
    return (Terrain){arena,
                     game,
                     pack,
                     planes,
                     position_plane(pack, position, pack_rules(pack)->inside_plane),
                     (positions + WORD_BITS - 1) / WORD_BITS,
                     stride,
                     positions,
                     ARENA_NEW(arena, uint8_t *, game->layer_count),
                     ARENA_NEW(arena, uint8_t *, game->cell_count),
                     ARENA_NEW(arena, uint32_t, 2 * positions),
                     0,
                     most_field_bytes};
}

static bool is_fixed(const Terrain *terrain, uint32_t object) {
    return slot_of_object(terrain->pack, object) == PACK_NONE;
}

static int32_t step_of(const Terrain *terrain, uint32_t motion) {
    const int32_t length = motion >= MOTION_LEFT ? (int32_t)terrain->stride : 1;
    return motion % 2 ? length : -length;
}

static void mark_plane(const Terrain *terrain, const Word *plane, uint8_t *map, uint8_t value) {
    for (uint32_t word = 0; word < terrain->word_count; word++) {
        for (Word bits = plane[word]; bits; bits &= bits - 1) {
            map[word * WORD_BITS + lowest_bit(bits)] = value;
        }
    }
}

static void mark_fixed(const Terrain *terrain, ObjectSet set, uint8_t *map, uint8_t value) {
    for (uint32_t i = 0; i < set.count; i++) {
        if (is_fixed(terrain, set.objects[i])) {
            mark_plane(terrain, terrain->planes[set.objects[i]], map, value);
        }
    }
}

static uint8_t *new_map_of_level(Terrain *terrain) {
    uint8_t *map = arena_alloc(terrain->arena, terrain->position_count);
    mark_plane(terrain, terrain->inside, map, 1);
    return map;
}

static const uint8_t *open_cells(Terrain *terrain, uint32_t layer) {
    if (!terrain->open[layer]) {
        terrain->open[layer] = new_map_of_level(terrain);
        const Layer objects = terrain->game->layers[layer];
        for (uint16_t i = objects.first_object; i < objects.first_object + objects.object_count;
             i++) {
            mark_fixed(terrain, (ObjectSet){&i, 1}, terrain->open[layer], 0);
        }
    }
    return terrain->open[layer];
}

static void keep_passing(Terrain *terrain, const LayerTest *test, uint8_t *fits) {
    uint8_t *passes = memset(terrain->queues, 0, terrain->position_count);
    for (uint32_t i = 0; i < test->one_of.count; i++) {
        if (!is_fixed(terrain, test->one_of.objects[i])) {
            memcpy(passes, open_cells(terrain, test->layer), terrain->position_count);
            break;
        }
    }
    mark_fixed(terrain, test->one_of, passes, 1);
    for (uint32_t i = 0; i < terrain->position_count; i++) {
        fits[i] &= passes[i];
    }
}

static const uint8_t *fitting_cells(Terrain *terrain, uint32_t index) {
    if (!terrain->fits[index]) {
        const Cell *cell = &terrain->game->cells[index];
        terrain->fits[index] = new_map_of_level(terrain);
        mark_fixed(terrain, cell->forbidden, terrain->fits[index], 0);
        for (uint32_t i = 0; i < cell->test_count; i++) {
            keep_passing(terrain, &cell->tests[i], terrain->fits[index]);
        }
    }
    return terrain->fits[index];
}

// One place in a rule from which a traveller is sent on.
typedef struct {
    const Pattern *pattern;
    uint32_t cell;
    int32_t step; // between the pattern's cells
} Launch;

// Only the cells up to the ellipses on either side are looked at.
static bool fits_at(Terrain *terrain, Launch launch, uint32_t position) {
    for (int32_t way = -1; way <= 1; way += 2) {
        uint32_t at = position;
        for (uint32_t i = launch.cell;
             i < launch.pattern->cell_count && launch.pattern->cells[i] != ELLIPSIS;
             i += (uint32_t)way, at += (uint32_t)(way * launch.step)) {
            if (at >= terrain->position_count ||
                !fitting_cells(terrain, launch.pattern->cells[i])[at]) {
                return false;
            }
        }
    }
    return true;
}

static void allow_steps(Routes *routes, Launch launch, MotionBits motions) {
    for (uint32_t position = 0; motions && position < routes->terrain->position_count; position++) {
        if (motions & ~routes->steps[position] && fits_at(routes->terrain, launch, position)) {
            routes->steps[position] |= motions;
        }
    }
}

static MotionBits motions_given(const Game *game, const Cell *cell, ObjectSet travellers) {
    MotionBits motions = 0;
    for (uint32_t i = 0; i < cell->motion_edit_count; i++) {
        const MotionEdit *edit = &cell->motion_edits[i];
        const LayerTest *test = cell_test_of(cell, edit->layer);
        const ObjectSet added = objects_on_layer(cell->added, game->layers[edit->layer]);
        const bool had_it =
            test && test->motions == edit->set && objects_meet(test->one_of, travellers);
        if (objects_meet(added.count || !test ? added : test->one_of, travellers)) {
            motions |= edit->random_direction ? EVERY_DIRECTION : had_it ? 0 : edit->set;
        }
    }
    return motions & EVERY_DIRECTION;
}

// The rule puts a traveller into a cell that had none. If it took one from the next cell, that is
// a step; otherwise there is no telling.
static void allow_arrival(Routes *routes, Launch launch, Motion forwards, ObjectSet travellers) {
    const Pattern *pattern = launch.pattern;
    for (uint32_t back = 0; back <= 1; back++) {
        const uint32_t from = back ? launch.cell + 1 : launch.cell - 1;
        if (from < pattern->cell_count && pattern->cells[from] != ELLIPSIS &&
            cell_tests_for(&routes->terrain->game->cells[pattern->cells[from]], travellers)) {
            launch.cell = from;
            allow_steps(routes, launch, (MotionBits)(1U << (forwards ^ back)));
            return;
        }
    }
    memset(routes->steps, EVERY_DIRECTION, routes->terrain->position_count);
}

static void follow_rule(Routes *routes, const Rule *rule, ObjectSet travellers) {
    const Game *game = routes->terrain->game;
    for (CellWalk walk = {0}; rule_next_cell(game, rule, &walk);) {
        const Launch launch = {&rule->patterns[walk.pattern], walk.passed - 1,
                               step_of(routes->terrain, rule->direction)};
        allow_steps(routes, launch, motions_given(game, walk.cell, travellers));
        if (objects_meet(walk.cell->added, travellers) && !cell_tests_for(walk.cell, travellers)) {
            allow_arrival(routes, launch, rule->direction, travellers);
        }
    }
}

static void follow_phase(Routes *routes, const RulePhase *phase, ObjectSet travellers) {
    for (uint32_t g = 0; g < phase->group_count; g++) {
        for (uint32_t i = 0; i < phase->groups[g].rule_count; i++) {
            follow_rule(routes, &phase->groups[g].rules[i], travellers);
        }
    }
}

static void keep_steps_between_open_cells(Routes *routes, const uint8_t *open) {
    const Terrain *terrain = routes->terrain;
    for (uint32_t position = 0; position < terrain->position_count; position++) {
        for (uint32_t motion = 0; motion < DIRECTIONS; motion++) {
            const uint32_t next = position + (uint32_t)step_of(terrain, motion);
            if (!open[position] || next >= terrain->position_count || !open[next]) {
                routes->steps[position] &= (uint8_t) ~(1U << motion);
            }
        }
        routes->can_move |= routes->steps[position] != 0;
    }
}

Routes routes_of(Terrain *terrain, ObjectSet travellers) {
    const Game *game = terrain->game;
    Routes routes = {terrain, arena_alloc(terrain->arena, terrain->position_count),
                     ARENA_NEW(terrain->arena, uint16_t *, terrain->position_count), false};
    if (objects_meet(travellers, game->player.set) ||
        (uint64_t)game->cell_count * terrain->position_count > MOST_FITS) {
        memset(routes.steps, EVERY_DIRECTION, terrain->position_count);
    } else {
        follow_phase(&routes, &game->early, travellers);
        follow_phase(&routes, &game->late, travellers);
    }
    if (travellers.count) {
        const uint16_t layer = game->objects[travellers.objects[travellers.count - 1]].layer;
        keep_steps_between_open_cells(&routes, open_cells(terrain, layer));
    }
    return routes;
}

typedef struct {
    uint32_t *next;
    uint32_t *end;
} Queue;

// Dijkstra's method, backwards. With only two costs, a plain queue for each keeps them in order.
static void fill_field(const Routes *routes, uint32_t destination, uint16_t *field) {
    const Terrain *terrain = routes->terrain;
    const uint32_t count = terrain->position_count;
    memset(field, 0xFF, count * sizeof *field);
    Queue cheap = {terrain->queues, terrain->queues};
    Queue dear = {terrain->queues + count, terrain->queues + count};
    field[destination] = 0;
    *cheap.end++ = destination;
    while (cheap.next < cheap.end || dear.next < dear.end) {
        const bool is_dear = cheap.next == cheap.end ||
                             (dear.next < dear.end && field[*dear.next] < field[*cheap.next]);
        const uint32_t to = is_dear ? *dear.next++ : *cheap.next++;
        for (uint32_t motion = 0; motion < DIRECTIONS; motion++) {
            const uint32_t from = to - (uint32_t)step_of(terrain, motion);
            if (from >= count || from % terrain->stride == terrain->stride - 1) {
                continue;
            }
            const bool is_seen = (routes->steps[from] >> motion) & 1;
            const uint32_t distance = field[to] + (is_seen ? 1U : UNSEEN_STEP_COST);
            Queue *queue = is_seen ? &cheap : &dear;
            if (distance < field[from] &&
                queue->end < terrain->queues + (is_seen ? count : 2 * count)) {
                field[from] = (uint16_t)distance;
                *queue->end++ = from;
            }
        }
    }
}

static uint32_t gap(uint32_t first, uint32_t second) {
    return first < second ? second - first : first - second;
}

// Once the memory for fields is spent, walls are ignored.
uint32_t routes_measure(Routes *routes, uint32_t from, uint32_t destination) {
    Terrain *terrain = routes->terrain;
    if (terrain->field_bytes >= terrain->most_field_bytes) {
        const uint32_t stride = terrain->stride;
        return gap(from / stride, destination / stride) + gap(from % stride, destination % stride);
    }
    uint16_t *field = ARENA_NEW(terrain->arena, uint16_t, terrain->position_count);
    terrain->field_bytes += terrain->position_count * sizeof *field;
    fill_field(routes, destination, field);
    routes->fields[destination] = field;
    return field[from];
}
