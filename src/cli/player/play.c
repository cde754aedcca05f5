// tesela play: finds the window's module, and hands over to the player.
#include <errno.h>
#include <string.h>

#include "src/cli/player/player.h"

// Null, after saying why, if it cannot be loaded. It stays loaded until the program ends.
static const DesktopWindow *load_window(void) {
    Arena arena = {0};
    void *module =
        os_load_library(arena_format(&arena, "%s" WINDOW_MODULE, os_program_folder(&arena)));
    arena_free(&arena);
    const DesktopWindow *window = module ? os_library_symbol(module, WINDOW_SYMBOL) : NULL;
    if (!window) {
        fail(STATUS_FAULT,
             "cannot open a window: %s\n'play' needs SDL2 (Debian's package is libsdl2-2.0-0), "
             "and " WINDOW_MODULE
             " in the same folder as tesela, which a build without libsdl2-dev leaves out",
             os_library_error());
    }
    return window;
}

static Status run(const Options *options) {
    // A fault in the game can be mended with the window open, but a slip in its name cannot.
    if (!os_can_read(options->game)) {
        return fail(STATUS_FAULT, "cannot read '%s': %s", options->game, strerror(errno));
    }
    if (os_file_info(options->game).kind == FILE_KIND_FOLDER) {
        return fail(STATUS_FAULT, "'%s' is a folder; name the game in it, such as its game.txt",
                    options->game);
    }
    const DesktopWindow *window = load_window();
    return window ? player_run(window, options) : STATUS_FAULT;
}

const Verb play_verb = {
    "play",
    "Play a game in a window, which follows your edits",
    "Usage: tesela play GAME [--level N]\n\n"
    "Plays the game in a window. When you save the game or a file that it uses, it is built again\n"
    "and you stay where you were. An error is shown in the window, and the last good build goes\n"
    "on running.\n\n"
    "The arrows move, X acts, Z undoes, R restarts and Esc opens the menu. F1 lists the other\n"
    "keys, which skip levels, show the console's screen and ask the solver for a hint.\n\n"
    "  --level N  start in this level, counting from 1 and leaving out messages\n",
    OPTION_LEVEL,
    run,
};
