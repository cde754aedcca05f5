// A rule allows an object a step wherever the fixed objects leave room for the rule's pattern. So a
// crate that is only ever pushed has no step out of a corner. A step that no rule explains is
// costly and not forbidden, since the rules may have ways that this does not see.
#include <string.h>

#include "runtime/base/integers.h"
#include "src/lang/queries.h"
#include "src/solver/heuristic/heuristic.h"

enum {
    UNEXPLAINED_STEP_COST = 20,
    // Cells of rules times cells of the level. Past this, every open step is taken to be allowed.
    MAX_MATCH_TABLE_CELLS = 8 << 20,
    DIRECTIONS = MOTION_ACTION,
    EVERY_DIRECTION = (1 << DIRECTIONS) - 1,
};

LevelLayout level_layout_of(const Game *game, const GameState *state, size_t max_map_bytes,
                            Arena *arena) {
    const Pack *pack = state->pack;
    const Position *position = engine_position(state->engine);
    const uint32_t stride = state->level->height + 1U;
    const uint32_t positions = state->level->width * stride;
    const Word **planes = ARENA_NEW(arena, const Word *, game->object_count);
    for (uint32_t object = 0; object < game->object_count; object++) {
        planes[object] = position_plane(pack, position, object);
    }
    return (LevelLayout){arena,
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
                         max_map_bytes};
}

static bool is_fixed(const LevelLayout *layout, uint32_t object) {
    return slot_of_object(layout->pack, object) == PACK_NONE;
}

static int32_t step_of(const LevelLayout *layout, uint32_t motion) {
    const int32_t length = motion >= MOTION_LEFT ? (int32_t)layout->stride : 1;
    return motion % 2 ? length : -length;
}

static void mark_plane(const LevelLayout *layout, const Word *plane, uint8_t *map, uint8_t value) {
    for (uint32_t word = 0; word < layout->word_count; word++) {
        for (Word bits = plane[word]; bits; bits &= bits - 1) {
            map[word * WORD_BITS + lowest_bit(bits)] = value;
        }
    }
}

static void mark_fixed(const LevelLayout *layout, ObjectSet set, uint8_t *map, uint8_t value) {
    for (uint32_t i = 0; i < set.count; i++) {
        if (is_fixed(layout, set.objects[i])) {
            mark_plane(layout, layout->planes[set.objects[i]], map, value);
        }
    }
}

static uint8_t *new_map_of_level(LevelLayout *layout) {
    uint8_t *map = arena_alloc(layout->arena, layout->cell_count);
    mark_plane(layout, layout->inside, map, 1);
    return map;
}

static const uint8_t *open_cells(LevelLayout *layout, uint32_t layer) {
    if (!layout->open[layer]) {
        layout->open[layer] = new_map_of_level(layout);
        const Layer objects = layout->game->layers[layer];
        for (uint16_t i = objects.first_object; i < objects.first_object + objects.object_count;
             i++) {
            mark_fixed(layout, (ObjectSet){&i, 1}, layout->open[layer], 0);
        }
    }
    return layout->open[layer];
}

static void keep_passing(LevelLayout *layout, const LayerTest *test, uint8_t *fits) {
    uint8_t *passes = memset(layout->queues, 0, layout->cell_count);
    for (uint32_t i = 0; i < test->one_of.count; i++) {
        if (!is_fixed(layout, test->one_of.objects[i])) {
            memcpy(passes, open_cells(layout, test->layer), layout->cell_count);
            break;
        }
    }
    mark_fixed(layout, test->one_of, passes, 1);
    for (uint32_t i = 0; i < layout->cell_count; i++) {
        fits[i] &= passes[i];
    }
}

static const uint8_t *fitting_cells(LevelLayout *layout, uint32_t index) {
    if (!layout->fits[index]) {
        const Cell *cell = &layout->game->cells[index];
        layout->fits[index] = new_map_of_level(layout);
        mark_fixed(layout, cell->forbidden, layout->fits[index], 0);
        for (uint32_t i = 0; i < cell->test_count; i++) {
            keep_passing(layout, &cell->tests[i], layout->fits[index]);
        }
    }
    return layout->fits[index];
}

// One place in a rule that may move one of the objects.
typedef struct {
    const Pattern *pattern;
    uint32_t cell;
    int32_t step; // between the pattern's cells
} RuleCell;

// Only the cells up to the ellipses on either side are looked at.
static bool fits_at(LevelLayout *layout, RuleCell rule_cell, uint32_t position) {
    for (int32_t way = -1; way <= 1; way += 2) {
        uint32_t at = position;
        for (uint32_t i = rule_cell.cell;
             i < rule_cell.pattern->cell_count && rule_cell.pattern->cells[i] != ELLIPSIS;
             i += (uint32_t)way, at += (uint32_t)(way * rule_cell.step)) {
            if (at >= layout->cell_count ||
                !fitting_cells(layout, rule_cell.pattern->cells[i])[at]) {
                return false;
            }
        }
    }
    return true;
}

static void allow_steps(DistanceMaps *distances, RuleCell rule_cell, MotionBits motions) {
    for (uint32_t position = 0; motions && position < distances->layout->cell_count; position++) {
        if (motions & ~distances->steps[position] &&
            fits_at(distances->layout, rule_cell, position)) {
            distances->steps[position] |= motions;
        }
    }
}

static MotionBits motions_given(const Game *game, const Cell *cell, ObjectSet movers) {
    MotionBits motions = 0;
    for (uint32_t i = 0; i < cell->motion_edit_count; i++) {
        const MotionEdit *edit = &cell->motion_edits[i];
        const LayerTest *test = cell_test_of(cell, edit->layer);
        const ObjectSet added = objects_on_layer(cell->added, game->layers[edit->layer]);
        const bool had_it =
            test && test->motions == edit->set && objects_intersect(test->one_of, movers);
        if (objects_intersect(added.count || !test ? added : test->one_of, movers)) {
            motions |= edit->random_direction ? EVERY_DIRECTION : had_it ? 0 : edit->set;
        }
    }
    return motions & EVERY_DIRECTION;
}

// The rule puts one of the objects into a cell that had none. If it took one from the next cell,
// that is a step; otherwise there is no telling.
static void allow_steps_of_placement(DistanceMaps *distances, RuleCell rule_cell, Motion forwards,
                                     ObjectSet movers) {
    const Pattern *pattern = rule_cell.pattern;
    for (uint32_t back = 0; back <= 1; back++) {
        const uint32_t from = back ? rule_cell.cell + 1 : rule_cell.cell - 1;
        if (from < pattern->cell_count && pattern->cells[from] != ELLIPSIS &&
            cell_tests_for(&distances->layout->game->cells[pattern->cells[from]], movers)) {
            rule_cell.cell = from;
            allow_steps(distances, rule_cell, (MotionBits)(1U << (forwards ^ back)));
            return;
        }
    }
    memset(distances->steps, EVERY_DIRECTION, distances->layout->cell_count);
}

static void allow_steps_of_rule(DistanceMaps *distances, const Rule *rule, ObjectSet movers) {
    const Game *game = distances->layout->game;
    for (CellIterator walk = {0}; rule_next_cell(game, rule, &walk);) {
        const RuleCell rule_cell = {&rule->patterns[walk.pattern], walk.passed - 1,
                                    step_of(distances->layout, rule->direction)};
        allow_steps(distances, rule_cell, motions_given(game, walk.cell, movers));
        if (objects_intersect(walk.cell->added, movers) && !cell_tests_for(walk.cell, movers)) {
            allow_steps_of_placement(distances, rule_cell, rule->direction, movers);
        }
    }
}

static void allow_steps_of_phase(DistanceMaps *distances, const RulePhase *phase,
                                 ObjectSet movers) {
    for (uint32_t g = 0; g < phase->group_count; g++) {
        for (uint32_t i = 0; i < phase->groups[g].rule_count; i++) {
            allow_steps_of_rule(distances, &phase->groups[g].rules[i], movers);
        }
    }
}

static void keep_steps_between_open_cells(DistanceMaps *distances, const uint8_t *open) {
    const LevelLayout *layout = distances->layout;
    for (uint32_t position = 0; position < layout->cell_count; position++) {
        for (uint32_t motion = 0; motion < DIRECTIONS; motion++) {
            const uint32_t next = position + (uint32_t)step_of(layout, motion);
            if (!open[position] || next >= layout->cell_count || !open[next]) {
                distances->steps[position] &= (uint8_t) ~(1U << motion);
            }
        }
        distances->can_move |= distances->steps[position] != 0;
    }
}

DistanceMaps distance_maps_for(LevelLayout *layout, ObjectSet movers) {
    const Game *game = layout->game;
    DistanceMaps distances = {layout, arena_alloc(layout->arena, layout->cell_count),
                              ARENA_NEW(layout->arena, uint16_t *, layout->cell_count), false};
    if (objects_intersect(movers, game->player.set) ||
        (uint64_t)game->cell_count * layout->cell_count > MAX_MATCH_TABLE_CELLS) {
        memset(distances.steps, EVERY_DIRECTION, layout->cell_count);
    } else {
        allow_steps_of_phase(&distances, &game->early, movers);
        allow_steps_of_phase(&distances, &game->late, movers);
    }
    if (movers.count) {
        const uint16_t layer = game->objects[movers.objects[movers.count - 1]].layer;
        keep_steps_between_open_cells(&distances, open_cells(layout, layer));
    }
    return distances;
}

typedef struct {
    uint32_t *next;
    uint32_t *end;
} Queue;

// Dijkstra's method, backwards. With only two costs, a plain queue for each keeps them in order.
static void fill_distance_map(const DistanceMaps *distances, uint32_t destination, uint16_t *map) {
    const LevelLayout *layout = distances->layout;
    const uint32_t count = layout->cell_count;
    memset(map, 0xFF, count * sizeof *map);
    Queue cheap = {layout->queues, layout->queues};
    Queue costly = {layout->queues + count, layout->queues + count};
    map[destination] = 0;
    *cheap.end++ = destination;
    while (cheap.next < cheap.end || costly.next < costly.end) {
        const bool is_costly = cheap.next == cheap.end ||
                               (costly.next < costly.end && map[*costly.next] < map[*cheap.next]);
        const uint32_t to = is_costly ? *costly.next++ : *cheap.next++;
        for (uint32_t motion = 0; motion < DIRECTIONS; motion++) {
            const uint32_t from = to - (uint32_t)step_of(layout, motion);
            if (from >= count || from % layout->stride == layout->stride - 1) {
                continue;
            }
            const bool is_allowed = (distances->steps[from] >> motion) & 1;
            const uint32_t distance = map[to] + (is_allowed ? 1U : UNEXPLAINED_STEP_COST);
            Queue *queue = is_allowed ? &cheap : &costly;
            if (distance < map[from] &&
                queue->end < layout->queues + (is_allowed ? count : 2 * count)) {
                map[from] = (uint16_t)distance;
                *queue->end++ = from;
            }
        }
    }
}

// Once the memory for distance maps is spent, walls are ignored.
uint32_t fill_map_and_get_distance(DistanceMaps *distances, uint32_t from, uint32_t destination) {
    LevelLayout *layout = distances->layout;
    if (layout->map_bytes >= layout->max_map_bytes) {
        const uint32_t stride = layout->stride;
        return distance_u32(from / stride, destination / stride) +
               distance_u32(from % stride, destination % stride);
    }
    uint16_t *map = ARENA_NEW(layout->arena, uint16_t, layout->cell_count);
    layout->map_bytes += layout->cell_count * sizeof *map;
    fill_distance_map(distances, destination, map);
    distances->maps[destination] = map;
    return map[from];
}
