// `tesela new`: a copy of games/starter/game.txt, which is built into the program.
#include <stdio.h>
#include <string.h>

#include "src/cli/output.h"

extern const uint8_t starter_game[];
extern const size_t starter_game_size;

static Status create_game(const char *path) {
    if (!os_link_info(path).error) {
        return fail(STATUS_FAULT,
                    "'%s' is already there, and is left as it is; choose another folder", path);
    }
    const OutputFile game = {path, {(uint8_t *)starter_game, starter_game_size, 0}};
    return output_report(os_replace_files(&game, 1, (ReplaceOptions){.makes_folders = true}));
}

static void print_next_steps(const char *path) {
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
    const char *path =
        arena_format(&arena, "%s%sgame.txt", folder, folder[strlen(folder) - 1] == '/' ? "" : "/");
    const Status status = create_game(path);
    if (status == STATUS_DONE) {
        print_next_steps(path);
    }
    arena_free(&arena);
    return status;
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
