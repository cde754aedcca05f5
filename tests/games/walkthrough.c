#include "tests/games/walkthrough.h"

#include <string.h>

#include "src/solver/solutions.h"
#include "tests/support/command.h"

// The power is cut at the first sign after the flight. That is on a route, where neither a new game
// nor a landing would put the hero.
Walkthrough walkthrough_load(void) {
    size_t size = 0;
    const char *text = read_file(WALKTHROUGH_FOLDER "/game.solutions", &size);
    const Solutions solutions = solutions_parse(text, size, &(Diagnostics){.arena = test_arena()});
    const char *moves = solutions_find(&solutions, 1)->moves;
    const char *flight = strchr(moves, 'f');
    assert_non_null(flight);
    const size_t power_cut = (size_t)(flight - moves) + strcspn(flight, "x");
    return (Walkthrough){WALKTHROUGH_FOLDER "/game.txt", moves, strlen(moves), power_cut};
}
