// Plays each bundled game from power-on to its ending, in each art mode, by pressing the buttons of
// its stored solutions. The same game on the host says when a page is up and wants a press.
// A game that has a closer test of this kind, tests/games/play_NAME.c, is left to that.
#include <glob.h>
#include <string.h>
#include <unistd.h>

#include "runtime/play/progress.h"
#include "src/solver/solutions.h"
#include "tests/emulated/lockstep.h"

enum {
    MOVES_A_BURST = 6, // pressed ahead of the game, as a quick player does
    BURSTS_A_SHOT = 5,
    PATIENCE = 1200, // frames
};

static const Play *host_play(const Lockstep *lockstep) {
    return &lockstep->host->play;
}

// The host plays each move out at once. The ROM gets it when its queue of presses does.
static void press(Lockstep *lockstep, char letter) {
    hold(lockstep->host, button_of(letter), 1);
    do {
        idle(lockstep->host, 1);
    } while (!lockstep_host_is_still(lockstep));
    emulator_run(lockstep->session->emulator, session_key(letter), 1);
    emulator_run(lockstep->session->emulator, 0, 1);
}

static void wait_for(Session *session, const Picture *picture) {
    session_frame(session, 0);
    for (uint32_t frame = 0; frame < PATIENCE && !pictures_equal(&session->picture, picture);
         frame++) {
        session_frame(session, 0);
    }
    session_assert_shows(session, picture);
}

static void wait_for_host(Lockstep *lockstep) {
    Picture picture;
    lockstep_host_picture(lockstep, &picture);
    wait_for(lockstep->session, &picture);
}

// Waits until the page takes a press, and picks the right answer if it has any.
static void read_quiz_page(Lockstep *lockstep) {
    idle(lockstep->host, SECOND / 2);
    emulator_run(lockstep->session->emulator, 0, SECOND / 2);
    if (host_play(lockstep)->menu.count > 0 &&
        quiz_current_question(host_play(lockstep))->right > 0) {
        press(lockstep, 'd');
        wait_for_host(lockstep);
    }
}

static void turn_pages(Lockstep *lockstep) {
    wait_for_host(lockstep);
    while (host_play(lockstep)->scene != SCENE_BOARD &&
           host_play(lockstep)->scene != SCENE_ENDING) {
        if (scene_is_quiz(host_play(lockstep)->scene)) {
            read_quiz_page(lockstep);
        }
        press(lockstep, 'x');
        wait_for_host(lockstep);
    }
}

static void play_level(Lockstep *lockstep, const SolutionLine *solution) {
    Session *session = lockstep->session;
    assert_non_null(solution);
    assert_int_equal(level_shown(lockstep->host), solution->level);
    session->level = solution->level;
    session->moves = "";
    session_assert_equals_shot(session);
    for (uint32_t count = 1; solution->moves[count - 1]; count++) {
        const char move = solution->moves[count - 1];
        const bool is_last = !solution->moves[count];
        session_record(session, move);
        press(lockstep, move);
        if (is_last || host_play(lockstep)->scene != SCENE_BOARD || count % MOVES_A_BURST == 0) {
            turn_pages(lockstep);
        }
        if (!is_last && count % (MOVES_A_BURST * BURSTS_A_SHOT) == 0) {
            session_assert_equals_shot(session);
        }
    }
}

// Returns how many art modes the game has.
static uint32_t play_game(const char *game, const Solutions *solutions, uint32_t art) {
    Lockstep *lockstep = lockstep_open(game, FROM_TITLE, art);
    const Pack *pack = host_play(lockstep)->game.pack;
    turn_pages(lockstep);
    for (uint32_t level = 1; level <= pack->levels.count; level++) {
        play_level(lockstep, solutions_find(solutions, level));
    }
    assert_int_equal(host_play(lockstep)->scene, SCENE_ENDING);
    lockstep_close(lockstep);
    return pack_art(pack)->mode_count;
}

static bool has_own_test(const char *game) {
    const char *name = game + strlen(TESELA_SOURCE_DIR "/games/");
    return access(arena_format(test_arena(), TESELA_SOURCE_DIR "/tests/games/play_%.*s.c",
                               (int)strcspn(name, "/"), name),
                  F_OK) == 0;
}

static void every_bundled_game_can_be_finished(void **state) {
    (void)state;
    glob_t found;
    assert_int_equal(glob(TESELA_SOURCE_DIR "/games/*/game.solutions", 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        const char *path = found.gl_pathv[i];
        if (has_own_test(path)) {
            continue;
        }
        const char *game =
            arena_format(test_arena(), "%.*s.txt", (int)(strrchr(path, '.') - path), path);
        size_t size = 0;
        const char *text = read_file(path, &size);
        const Solutions solutions =
            solutions_parse(text, size, &(Diagnostics){.arena = test_arena()});
        for (uint32_t art = 1; art < play_game(game, &solutions, art);) {
            art++;
        }
    }
    globfree(&found);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_bundled_game_can_be_finished),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
