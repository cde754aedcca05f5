// Reads the arguments of `tesela replay`, and builds the whole game.
#include <string.h>

#include "tests/support/target_replay/replay.h"

static Status run(const Options *options) {
    Project project;
    uint32_t level = 0;
    Status status = project_open(&project, options, (PackOptions){0});
    if (status == STATUS_DONE) {
        status = project_choose_level(&project, options, &level);
    }
    if (status == STATUS_DONE) {
        status = replay_on_target(&project, options, level);
    }
    project_close(&project);
    return status;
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
