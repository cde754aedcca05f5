#include "src/solver/solutions.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "runtime/game/replay.h"
#include "src/base/os.h"
#include "src/text/normalize.h"
#include "src/text/text.h"

// ---- The file ----

enum {
    MAX_DIGITS = 9,
    MAX_ERRORS = 30,
    MAX_LINES = 200000,
};

static const char BLANKS[] = " \t";
static const char DEFAULT_SEED[] = "0";
static const char HEADING[] = "# Moves that win each level. 'tesela verify' replays them.";

static char *trimmed_copy(const char *text, size_t length, Arena *arena) {
    while (length && isspace((uint8_t)text[length - 1])) {
        length--;
    }
    return arena_string(arena, text, length);
}

// Returns where the moves end.
static const char *read_moves(const char *next, SolutionLine *line, Arena *arena) {
    char *moves = arena_alloc(arena, strlen(next) + 1);
    line->moves = moves;
    for (Move move; os_compare_caseless_n(next += strspn(next, BLANKS), "seed", 4) != 0;) {
        const char *after = next;
        // A solution leads straight to the win, with no undo or restart.
        if (!move_parse(&after, &move) || move.kind == MOVE_UNDO || move.kind == MOVE_RESTART) {
            break;
        }
        moves += move_print(move, moves);
        next = after;
    }
    return next;
}

// A # after a blank starts a comment. Returns where that is, or else the end.
static const char *read_seed(const char *start, SolutionLine *line, Arena *arena) {
    const char *end = start;
    while (*end && !(*end == '#' && strchr(BLANKS, end[-1]))) {
        end++;
    }
    line->seed = trimmed_copy(start, (size_t)(end - start), arena);
    return end;
}

// Returns what is wrong, and leaves `at` there; or null.
static const char *read_line(SolutionLine *line, const char **at, Arena *arena) {
    *at += strspn(*at, BLANKS);
    if (!**at || **at == '#') {
        return NULL;
    }
    const size_t digits = strspn(*at, "0123456789");
    line->level = digits <= MAX_DIGITS && digits ? (uint32_t)strtoul(*at, NULL, 10) : 0;
    const char *colon = *at + digits + strspn(*at + digits, BLANKS);
    if (!line->level || *colon != ':') {
        return "expected a level's number and a colon, as in '3: uurd'";
    }
    *at = read_moves(colon + 1, line, arena);
    if (os_compare_caseless_n(*at, "seed", 4) == 0) {
        *at = read_seed(*at + 4 + strspn(*at + 4, BLANKS), line, arena);
    }
    line->comment = *at;
    if (!*line->seed) {
        return "expected a seed after 'seed'";
    }
    return **at && **at != '#' ? "expected a move: one of u d l r, x (action), t (tick) and f (fly)"
                               : NULL;
}

Solutions solutions_parse(const char *text, size_t size, Diagnostics *diagnostics) {
    Solutions solutions = {0};
    const char *bad_byte = find_bad_byte(text, size);
    if (bad_byte) {
        const File file = {.bytes = (const uint8_t *)text, .size = size};
        diagnostics_in_file(diagnostics, SEVERITY_ERROR,
                            (FilePlace){&file, (size_t)(bad_byte - text)},
                            describe_bad_byte(diagnostics->arena, bad_byte), ENCODING_ADVICE);
        return solutions;
    }
    text = normalize_text(diagnostics->arena, text, &size);
    const char *const end = text + size;
    while (text < end && diagnostics->error_count < MAX_ERRORS) {
        const char *newline = memchr(text, '\n', (size_t)(end - text));
        const size_t length = (size_t)((newline ? newline : end) - text);
        SolutionLine line = {.text = trimmed_copy(text, length, diagnostics->arena),
                             .seed = DEFAULT_SEED};
        const char *at = line.text;
        const char *fault = read_line(&line, &at, diagnostics->arena);
        if (fault) {
            const Place place = {solutions.count + 1, (uint32_t)(at - line.text) + 1, 1};
            LIST_PUSH(diagnostics->arena, &diagnostics->list,
                      (Diagnostic){SEVERITY_ERROR, place, fault, line.text, NULL, NULL});
            diagnostics->error_count++;
        }
        LIST_PUSH(diagnostics->arena, &solutions, line);
        if (solutions.count > MAX_LINES) {
            diagnostics_error(diagnostics,
                              arena_format(diagnostics->arena,
                                           "the file passes the limit of %d lines", MAX_LINES));
            break;
        }
        text += length + 1;
    }
    return solutions;
}

const SolutionLine *solutions_find(const Solutions *solutions, uint32_t level) {
    for (uint32_t i = 0; i < solutions->count; i++) {
        if (solutions->items[i].level == level) {
            return &solutions->items[i];
        }
    }
    return NULL;
}

SolutionLine solution_line(uint32_t level, const char *moves, const char *seed, Arena *arena) {
    return (SolutionLine){
        arena_format(arena, "%u: %s%s%s", level, moves, seed ? " seed " : "", seed ? seed : ""),
        level, arena_string(arena, moves, strlen(moves)), seed ? seed : DEFAULT_SEED, ""};
}

// Keeps the order of levels. A line that the level already has becomes a comment.
static void solutions_insert(Solutions *solutions, SolutionLine line, Arena *arena) {
    if (!solutions->count) {
        LIST_PUSH(arena, solutions, (SolutionLine){.text = HEADING});
    }
    for (uint32_t i = 0; i < solutions->count; i++) {
        SolutionLine *old = &solutions->items[i];
        if (old->level == line.level) {
            *old = (SolutionLine){.text = arena_format(arena, "# was %s", old->text)};
        }
    }
    uint32_t at = 0;
    while (at < solutions->count && solutions->items[at].level < line.level) {
        at++;
    }
    LIST_PUSH(arena, solutions, line);
    memmove(&solutions->items[at + 1], &solutions->items[at],
            (solutions->count - 1 - at) * sizeof line);
    solutions->items[at] = line;
}

void solutions_print(const Solutions *solutions, Buffer *out) {
    for (uint32_t i = 0; i < solutions->count; i++) {
        buffer_print(out, "%s\n", solutions->items[i].text);
    }
}

// ---- Checking ----

SolutionCheck solution_check(const Pack *pack, uint32_t level, const char *seed,
                             const char *moves) {
    Arena arena = {0};
    const size_t size = game_memory_needed(pack, level);
    const EngineMemory memory = {.large = arena_alloc(&arena, size), .large_size = size};
    GameState game;
    Replay replay;
    game_init(&game, pack, memory);
    replay_start(&replay, &game, (ReplayHooks){0}, level, seed);
    const uint32_t played = replay_moves(&replay, moves);
    arena_free(&arena);
    return (SolutionCheck){game.won && !replay.endless, replay.endless, played};
}

bool solution_wins_level(const Pack *pack, const SolutionLine *line, uint32_t level) {
    return level >= 1 && level <= pack->levels.count &&
           solution_check(pack, level - 1, line->seed, line->moves).won;
}

// ---- Merging ----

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
                solution_wins_level(merger->pack, line, levels[i])) {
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
        stays[i] = !line->level || solution_wins_level(merger->pack, line, line->level);
        merger->is_won[stays[i] ? line->level : 0] = true;
    }
    Solutions moved = {0};
    uint32_t kept = 0;
    for (uint32_t i = 0; i < stored->count; i++) {
        SolutionLine line = stored->items[i];
        const uint32_t level = stays[i] ? 0 : find_new_level(merger, &line);
        if (level) {
            merger->is_won[level] = true;
            line.text = arena_format(merger->arena, "%u%s", level, strchr(line.text, ':'));
            line.level = level;
            LIST_PUSH(merger->arena, &moved, line);
        } else {
            stored->items[kept++] = line;
        }
    }
    stored->count = kept;
    return moved;
}

static bool keep_if_better(Merger *merger, SolutionLine line) {
    const SolutionLine *old = solutions_find(merger->stored, line.level);
    if (!old || !solution_wins_level(merger->pack, old, old->level)) {
        solutions_insert(merger->stored, line, merger->arena);
        return true;
    }
    if (strlen(line.moves) >= strlen(old->moves)) {
        return false;
    }
    if (*old->comment) {
        line.comment = old->comment;
        line.text = arena_format(merger->arena, "%s %s", line.text, old->comment);
    }
    merger->stored->items[old - merger->stored->items] = line;
    return true;
}

bool solutions_merge(Solutions *stored, const Solutions *found, const Pack *pack, Arena *arena) {
    Merger merger = {pack, arena, stored, ARENA_NEW(arena, bool, pack->levels.count + 1)};
    const Solutions moved = take_moved_lines(&merger);
    bool has_changed = moved.count;
    for (uint32_t i = 0; i < moved.count; i++) {
        keep_if_better(&merger, moved.items[i]);
    }
    for (uint32_t i = 0; i < found->count; i++) {
        has_changed |= keep_if_better(&merger, found->items[i]);
    }
    return has_changed;
}
