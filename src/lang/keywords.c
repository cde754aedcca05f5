// Turns the rows of format/options.h and format/commands.h into tables.
#include "src/lang/keywords.h"

#include "src/lang/compiler.h"

#define NOT_STORED .storage = STORAGE_NONE
#define IN_GAME(member) .storage = STORAGE_GAME, .offset = offsetof(Game, member)
#define IN_MODE(member) .storage = STORAGE_ART_MODE, .offset = offsetof(ArtMode, member)

#define OTHER(name, kind, help, ...) {#name, help, kind, __VA_ARGS__},
#define FLAG(name, constant, bit, help) OTHER(name, OPTION_FLAG, help, IN_GAME(prelude.name))
#define TIME(name, field, milliseconds, help)                                                      \
    OTHER(name, OPTION_SECONDS, help, IN_GAME(prelude.field), .default_value = (milliseconds))

const Option PRELUDE_OPTIONS[OPTION_COUNT] = {FOR_EACH_OPTION(FLAG, TIME, OTHER)};

#define PLAIN(name, constant, flags, help) {#name, help, flags, ARGUMENT_NONE},
#define WITH_ARGUMENT(name, constant, flags, help, kind) {#name, help, flags, kind},

const CommandInfo RULE_COMMANDS[PACK_COMMAND_COUNT] = {FOR_EACH_COMMAND(PLAIN, WITH_ARGUMENT)};
