// tesela new: a copy of games/starter/game.txt, which is built into the program.
#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "src/base/arena.h"
#include "src/cli/verbs.h"

extern const uint8_t starter_game[];
extern const size_t starter_game_size;

// Whatever goes wrong here shows when the file is made.
static void make_folders(char *path) {
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(path, S_IRWXU | S_IRWXG | S_IRWXO);
        *slash = '/';
    }
}

// Returns 0 or an errno.
static int create_game(const char *path) {
    FILE *file = fopen(path, "wbx");
    if (!file) {
        return errno;
    }
    int error = fwrite(starter_game, 1, starter_game_size, file) == starter_game_size ? 0 : errno;
    if (fclose(file) != 0 && !error) {
        error = errno;
    }
    if (error) {
        remove(path);
    }
    return error;
}

static void say_what_next(const char *path) {
    const char *quote = !strpbrk(path, " \t\"'()&;<>|*?[]$#`!\\") ? ""
                        : strchr(path, '\'')                      ? "\""
                                                                  : "'";
    printf("Made %s. Open it in a text editor, and play it as you edit:\n\n", path);
    printf("    tesela play %s%s%s\n\n", quote, path, quote);
    printf("To check that every level can be won, and to make a Game Boy Advance ROM:\n\n");
    printf("    tesela solve %s%s%s\n", quote, path, quote);
    printf("    tesela build %s%s%s -o game.gba\n", quote, path, quote);
}

static Status run(const Options *options) {
    const char *folder = options->game;
    if (!*folder) {
        return fail(STATUS_USAGE, "the folder's name is empty");
    }
    Arena arena = {0};
    char *path =
        arena_format(&arena, "%s%sgame.txt", folder, folder[strlen(folder) - 1] == '/' ? "" : "/");
    make_folders(path);
    const int error = create_game(path);
    if (error == EEXIST) {
        fail(STATUS_FAULT, "'%s' is already there, and is left as it is; choose another folder",
             path);
    } else if (error) {
        fail(STATUS_FAULT, "cannot write '%s': %s", path, strerror(error));
    } else {
        say_what_next(path);
    }
    arena_free(&arena);
    return error ? STATUS_FAULT : STATUS_DONE;
}

const Verb new_verb = {
    "new",
    "Start a small working game in a folder",
    "Usage: tesela new DIR\n\n"
    "Writes DIR/game.txt: a small game with comments that explain it, to change into your own.\n"
    "The folder is made if it is missing. A game.txt that is already there is never touched.\n",
    OPTION_FOLDER_INPUT,
    run,
};
