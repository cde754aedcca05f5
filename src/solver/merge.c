#include "src/solver/merge.h"

#include <string.h>

#include "src/solver/referee.h"

typedef struct {
    const Pack *pack;
    Arena *arena;
    Solutions *stored;
    bool *is_won; // by level, counting from 1: a stored line wins it
} Merger;

// The nearest level that lacks a solution and that the line wins, or 0.
static uint32_t find_new_level(const Merger *merger, const SolutionLine *line) {
    const uint32_t count = merger->pack->levels.count;
    const uint32_t middle = line->level <= count ? line->level : count + 1;
    for (uint32_t distance = 1; distance <= count; distance++) {
        const uint32_t levels[] = {middle + distance, middle - distance};
        for (uint32_t i = 0; i < 2; i++) {
            if (levels[i] <= count && !merger->is_won[levels[i]] &&
                referee_accepts(merger->pack, line, levels[i])) {
                return levels[i];
            }
        }
    }
    return 0;
}

// Takes them out of the stored lines.
static Solutions take_moved_lines(Merger *merger) {
    Solutions *stored = merger->stored;
    bool *stays = ARENA_NEW(merger->arena, bool, stored->count);
    for (uint32_t i = 0; i < stored->count; i++) {
        const SolutionLine *line = &stored->items[i];
        stays[i] = !line->level || referee_accepts(merger->pack, line, line->level);
        merger->is_won[stays[i] ? line->level : 0] = true;
    }
    Solutions moved = {0};
    uint32_t kept = 0;
    for (uint32_t i = 0; i < stored->count; i++) {
        const SolutionLine line = stored->items[i];
        const uint32_t level = stays[i] ? 0 : find_new_level(merger, &line);
        if (level) {
            merger->is_won[level] = true;
            LIST_PUSH(merger->arena, &moved, solution_renumbered(line, level, merger->arena));
        } else {
            stored->items[kept++] = line;
        }
    }
    stored->count = kept;
    return moved;
}

static bool offer(Merger *merger, SolutionLine line) {
    const SolutionLine *old = solutions_find(merger->stored, line.level);
    if (!old || !referee_accepts(merger->pack, old, old->level)) {
        solutions_insert(merger->stored, line, merger->arena);
        return true;
    }
    const bool is_shorter = strlen(line.moves) < strlen(old->moves);
    if (is_shorter) {
        solutions_replace(merger->stored, line, merger->arena);
    }
    return is_shorter;
}

bool merge_solutions(Solutions *stored, const Solutions *found, const Pack *pack, Arena *arena) {
    Merger merger = {pack, arena, stored, ARENA_NEW(arena, bool, pack->levels.count + 1)};
    const Solutions moved = take_moved_lines(&merger);
    bool has_changed = moved.count;
    for (uint32_t i = 0; i < moved.count; i++) {
        offer(&merger, moved.items[i]);
    }
    for (uint32_t i = 0; i < found->count; i++) {
        has_changed |= offer(&merger, found->items[i]);
    }
    return has_changed;
}
