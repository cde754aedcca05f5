// A level lists its different cells, and the engine holds a plane for each object. To get from the
// planes to the list, cells are sorted into groups one object at a time: the cells of a group that
// hold the object become a new group. So the planes are read in order, 32 cells at a time.
#include "src/solver/board.h"

#include "runtime/rules/board_query.h"
#include "src/pack/write.h"

enum {
    COLUMN_CELLS = 32,
    SECONDS_FOR_SHORTEST = 1,
    SECONDS_FOR_ANY = 20,
    MAX_SEARCH_BYTES = 512 << 20,
};

// The cells that hold the same objects.
typedef struct {
    ObjectSet objects;
    uint32_t child;   // the newest group made from it; 0 for none
    uint32_t content; // its place in the level's contents, from 1; 0 for none yet
} CellGroup;

typedef struct {
    Arena *arena;
    LIST(CellGroup) groups; // the first is the empty cell
    uint32_t *cells;        // the group of each, in rows from the top
} Grouping;

// Returns the group that has the objects of `group` and this one too.
static uint32_t group_with_object(Grouping *grouping, uint32_t group, uint16_t object) {
    const CellGroup parent = grouping->groups.items[group];
    const uint32_t count = parent.objects.count;
    if (parent.child && grouping->groups.items[parent.child].objects.objects[count] == object) {
        return parent.child;
    }
    uint16_t *objects = ARENA_NEW(grouping->arena, uint16_t, count + 1);
    for (uint32_t i = 0; i < count; i++) {
        objects[i] = parent.objects.objects[i];
    }
    objects[count] = object;
    LIST_PUSH(grouping->arena, &grouping->groups, (CellGroup){.objects = {objects, count + 1}});
    grouping->groups.items[group].child = grouping->groups.count - 1;
    return grouping->groups.count - 1;
}

static void split_groups(Grouping *grouping, const GameState *game, uint16_t object) {
    const uint32_t width = game->level->width;
    const uint32_t height = game->level->height;
    for (uint32_t x = 0; x < width; x++) {
        for (uint32_t top = 0; top < height; top += COLUMN_CELLS) {
            uint32_t bits = engine_object_column(game->engine, object, x, top);
            for (uint32_t y = top; bits != 0 && y < height; y++, bits >>= 1) {
                uint32_t *cell = &grouping->cells[y * width + x];
                *cell = bits & 1 ? group_with_object(grouping, *cell, object) : *cell;
            }
        }
    }
}

static void fill_level(Level *level, Grouping *grouping) {
    const uint32_t cell_count = (uint32_t)level->width * level->height;
    ObjectSet *contents = ARENA_NEW(grouping->arena, ObjectSet, grouping->groups.count);
    uint16_t *cells = ARENA_NEW(grouping->arena, uint16_t, cell_count);
    level->content_count = 0;
    for (uint32_t i = 0; i < cell_count; i++) {
        CellGroup *group = &grouping->groups.items[grouping->cells[i]];
        if (group->content == 0) {
            contents[level->content_count++] = group->objects;
            group->content = level->content_count;
        }
        cells[i] = (uint16_t)(group->content - 1);
    }
    level->contents = contents;
    level->cells = cells;
}

Game board_as_game(const Game *game, uint32_t level, const GameState *state, Arena *arena) {
    Level *board = arena_copy(arena, &game->levels[level], sizeof *board);
    Grouping grouping = {arena, .cells = ARENA_NEW(arena, uint32_t, board->width * board->height)};
    LIST_PUSH(arena, &grouping.groups, (CellGroup){.objects = {ARENA_NEW(arena, uint16_t, 1), 0}});
    for (uint32_t object = 0; object < game->object_count; object++) {
        if (engine_may_have_object(state->engine, object)) {
            split_groups(&grouping, state, (uint16_t)object);
        }
    }
    fill_level(board, &grouping);
    board->move_limit = game_moves_left(state);

    Game result = *game;
    result.levels = board;
    result.level_count = board->content_count <= UINT16_MAX;
    result.stage_count = 0;
    result.prelude.run_rules_on_level_start = false;
    return result;
}

SolveResult solve_board(const Game *board, const atomic_bool *interrupted, Arena *arena) {
    SolveResult result = {0};
    Buffer pack = {0};
    Diagnostics diagnostics = {.arena = arena};
    if (board->level_count > 0 &&
        pack_write(board, (PackOptions){.rules_only = true}, &diagnostics, &pack)) {
        SolveQuery query = {board, buffer_at(&pack, 0), "0", .wants_shortest = true};
        SearchControl control = {.deadline = os_wall_seconds() + SECONDS_FOR_SHORTEST,
                                 .interrupted = interrupted};
        const SolveTask task = {.memory_limit = MAX_SEARCH_BYTES, .control = &control};
        result = solve_level(&query, task, arena);
        if (result.status == SOLVE_UNKNOWN && !atomic_load(interrupted)) {
            query.wants_shortest = false;
            control.deadline = os_wall_seconds() + SECONDS_FOR_ANY;
            result = solve_level(&query, task, arena);
        }
    }
    buffer_free(&pack);
    return result;
}
