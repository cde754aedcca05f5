// Reads the arguments of `tesela replay`, and builds the whole game.
#include <string.h>

#include "tests/support/target_replay/replay.h"

static Status run(const Options *options) {
    return project_run_on_level(options, (PackOptions){0}, replay_on_target);
}

int main(int count, char **arguments) {
    Verb verb = replay_verb;
    verb.accepted &= ~(uint32_t)OPTION_TRACE;
    verb.run = run;
    if (count < 2 || strcmp(arguments[1], verb.name) != 0) {
        return (int)fail(STATUS_USAGE, "%s takes `replay` and the arguments of `tesela replay`",
                         arguments[0]);
    }
    return (int)verb_run(&verb, arguments + 2);
}
