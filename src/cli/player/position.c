// Cells are sorted into kinds one object at a time: the cells of a kind that hold the object
// become a new kind. So the work follows the planes, 32 cells at a time.
#include "src/cli/player/position.h"

#include "runtime/rules/board_query.h"

enum {
    COLUMN_CELLS = 32,
    MOST_CONTENTS = UINT16_MAX,
};

typedef struct {
    ObjectSet objects;
    uint32_t child;   // the newest kind made from it; 0 for none
    uint32_t content; // its place in the level's contents, from 1; 0 for none yet
} Kind;

typedef struct {
    Arena *arena;
    LIST(Kind) kinds; // the first is the empty cell
    uint32_t *cells;  // kinds, in rows from the top
} Sorting;

static uint32_t with_object(Sorting *sorting, uint32_t kind, uint16_t object) {
    const Kind parent = sorting->kinds.items[kind];
    const uint32_t count = parent.objects.count;
    if (parent.child && sorting->kinds.items[parent.child].objects.objects[count] == object) {
        return parent.child;
    }
    uint16_t *objects = ARENA_NEW(sorting->arena, uint16_t, count + 1);
    for (uint32_t i = 0; i < count; i++) {
        objects[i] = parent.objects.objects[i];
    }
    objects[count] = object;
    LIST_PUSH(sorting->arena, &sorting->kinds, (Kind){.objects = {objects, count + 1}});
    sorting->kinds.items[kind].child = sorting->kinds.count - 1;
    return sorting->kinds.count - 1;
}

static void sort_by(Sorting *sorting, const GameState *game, uint16_t object) {
    const uint32_t width = game->level->width;
    const uint32_t height = game->level->height;
    for (uint32_t x = 0; x < width; x++) {
        for (uint32_t top = 0; top < height; top += COLUMN_CELLS) {
            uint32_t bits = engine_object_column(game->engine, object, x, top);
            for (uint32_t y = top; bits != 0 && y < height; y++, bits >>= 1) {
                uint32_t *cell = &sorting->cells[y * width + x];
                *cell = bits & 1 ? with_object(sorting, *cell, object) : *cell;
            }
        }
    }
}

static void fill_level(Level *level, Sorting *sorting) {
    const uint32_t cell_count = (uint32_t)level->width * level->height;
    ObjectSet *contents = ARENA_NEW(sorting->arena, ObjectSet, sorting->kinds.count);
    uint16_t *cells = ARENA_NEW(sorting->arena, uint16_t, cell_count);
    level->content_count = 0;
    for (uint32_t i = 0; i < cell_count; i++) {
        Kind *kind = &sorting->kinds.items[sorting->cells[i]];
        if (kind->content == 0) {
            contents[level->content_count++] = kind->objects;
            kind->content = level->content_count;
        }
        cells[i] = (uint16_t)(kind->content - 1);
    }
    level->contents = contents;
    level->cells = cells;
}

Game position_as_game(const Game *game, uint32_t level, const GameState *state, Arena *arena) {
    Level *board = arena_copy(arena, &game->levels[level], sizeof *board);
    Sorting sorting = {arena, .cells = ARENA_NEW(arena, uint32_t, board->width * board->height)};
    LIST_PUSH(arena, &sorting.kinds, (Kind){.objects = {ARENA_NEW(arena, uint16_t, 1), 0}});
    for (uint32_t object = 0; object < game->object_count; object++) {
        if (engine_may_have_object(state->engine, object)) {
            sort_by(&sorting, state, (uint16_t)object);
        }
    }
    fill_level(board, &sorting);
    board->move_limit = game_moves_left(state);

    Game position = *game;
    position.levels = board;
    position.level_count = board->content_count <= MOST_CONTENTS;
    position.stage_count = 0;
    position.prelude.run_rules_on_level_start = false;
    return position;
}
