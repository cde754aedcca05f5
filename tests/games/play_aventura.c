// Aventura from power-on to its ending, compiled once for mGBA and once for DeSmuME. A page is
// known by its picture, compared with the PNG file, and a board by `tesela shot`. Lockstep checks
// every frame between them. Where there is a touch screen, all but walking is done with the pen.
#include <png.h>
#include <string.h>

#include "runtime/play/progress.h"
#include "tests/emulated/lockstep.h"
#include "tests/games/aventura.h"
#include "tests/play/touch_screen.h"

enum {
    HAS_PEN = SCREENS == 2,
    SCREEN_HEIGHT = PICTURE_HEIGHT / SCREENS,
    CELL = 16,        // pixels
    IDLE_FRAMES = 27, // for each of a figure's two pictures
    STEP_FRAMES = 10,
    PATIENCE = 180,      // frames
    READING_FRAMES = 18, // a quiz ignores presses that come sooner
    TELLING_ROWS = 64,   // no two pictures are alike in these, and every page shows them
};

typedef struct {
    uint32_t width;
    uint32_t height;
    const uint8_t *rgb;
} Drawing;

static Drawing read_png(const char *path) {
    png_image png = {.version = PNG_IMAGE_VERSION};
    assert_true(png_image_begin_read_from_file(&png, path));
    png.format = PNG_FORMAT_RGB;
    uint8_t *rgb = ARENA_NEW(test_arena(), uint8_t, (size_t)png.width * png.height * 3);
    assert_true(png_image_finish_read(&png, NULL, rgb, 0, NULL));
    return (Drawing){png.width, png.height, rgb};
}

// ---- Looking ----

// Pictures are centred, but for those that share a page with words, which start at the top.
static bool shows(const Lockstep *lockstep, const Drawing *drawing, bool shares_page) {
    const int32_t left = (PICTURE_WIDTH - (int32_t)drawing->width) / 2;
    const int32_t top = shares_page ? 0 : (SCREEN_HEIGHT - (int32_t)drawing->height) / 2;
    const int32_t end = top + (HAS_PEN ? (int32_t)drawing->height : TELLING_ROWS);
    for (int32_t y = top > 0 ? top : 0; y < end; y++) {
        const uint8_t *row = drawing->rgb + ((size_t)(y - top) * drawing->width * 3);
        for (int32_t x = 0; x < PICTURE_WIDTH; x++) {
            const uint8_t *rgb = row + ((size_t)(x - left) * 3);
            if (lockstep->session->picture.pixels[y][x] != picture_colour(rgb[0], rgb[1], rgb[2])) {
                return false;
            }
        }
    }
    return true;
}

static void await_page(Lockstep *lockstep, const char *picture) {
    const Drawing drawing =
        read_png(arena_format(test_arena(), "%s/pictures/%s.png", AVENTURA_FOLDER, picture));
    const bool shares_page = !HAS_PEN && strcmp(picture, "title") != 0;
    for (uint32_t frames = 0; !shows(lockstep, &drawing, shares_page); frames++) {
        if (frames == PATIENCE) {
            fail_msg("%s.png was never shown", picture);
        }
        lockstep_hold(lockstep, 0, 1);
    }
    lockstep_hold(lockstep, 0, READING_FRAMES);
}

static void await_host(Lockstep *lockstep, uint32_t level, const char *picture) {
    const char *host = aventura_island(level)->host;
    await_page(lockstep, arena_format(test_arena(), "%s-%s", host, picture));
}

static void await_board(Lockstep *lockstep, uint32_t level, const char *moves) {
    Session *session = lockstep->session;
    session->level = level;
    session->moves = moves;
    const Picture *shot = session_shot(session);
    for (uint32_t frames = 0; frames < PATIENCE && !pictures_equal(&session->picture, shot);
         frames++) {
        lockstep_hold(lockstep, 0, 1);
    }
    session_assert_shows(session, shot);
}

static bool cells_equal(const Picture *a, const Picture *b, size_t column, size_t row) {
    bool is_equal = true;
    for (size_t y = row * CELL; y < (row + 1) * CELL; y++) {
        is_equal &= memcmp(&a->pixels[y][column * CELL], &b->pixels[y][column * CELL],
                           CELL * sizeof(uint16_t)) == 0;
    }
    return is_equal;
}

// ---- Acting ----

static void walk(Lockstep *lockstep, const char *moves) {
    for (; *moves; moves++) {
        lockstep_play(lockstep, (char[]){*moves, '\0'}, STEP_FRAMES);
        while (!lockstep_host_is_still(lockstep)) {
            lockstep_hold(lockstep, 0, 1);
        }
    }
}

static void choose(Lockstep *lockstep, const PackString *words, const char *buttons) {
    if (HAS_PEN) {
        lockstep_touch(lockstep, touch_at_words(lockstep->host, words));
    } else {
        lockstep_play(lockstep, buttons, STEP_FRAMES);
    }
}

static void choose_label(Lockstep *lockstep, PackLabel label, const char *buttons) {
    choose(lockstep, pack_label(lockstep->host->compiled->pack, label), buttons);
}

static void turn_page(Lockstep *lockstep) {
    choose_label(lockstep, LABEL_CONTINUE, "x");
}

static void answer(Lockstep *lockstep, uint32_t which) {
    const Play *play = &lockstep->host->play;
    choose(lockstep, pack_message(play->game.pack, quiz_current_question(play)->answers[which]),
           which ? "dx" : "x");
}

// ---- The play ----

static void read_story(Lockstep *lockstep, const char *const pictures[3]) {
    for (size_t i = 0; i < 3; i++) {
        await_page(lockstep, pictures[i]);
        turn_page(lockstep);
    }
}

static void assert_scene(Lockstep *lockstep, Scene scene) {
    Picture expected;
    lockstep_hold(lockstep, 0, READING_FRAMES);
    assert_int_equal(lockstep->host->play.scene, scene);
    lockstep_host_picture(lockstep, &expected);
    session_assert_shows(lockstep->session, &expected);
}

static void visit_credits(Lockstep *lockstep) {
    await_page(lockstep, "title");
    choose_label(lockstep, LABEL_SHOW_CREDITS, "dx");
    assert_scene(lockstep, SCENE_CREDITS);
    turn_page(lockstep);
}

static void run_out_of_moves(Lockstep *lockstep) {
    static const char PACING[] = "rrrrrudududududududr"; // two more than the limit
    await_board(lockstep, 1, "");
    walk(lockstep, PACING);
    await_board(lockstep, 1, "rrrrrududududududu");
    choose_label(lockstep, LABEL_UNDO_MOVE, "z");
    await_board(lockstep, 1, "rrrrrudududududud");
    walk(lockstep, "u");
    await_board(lockstep, 1, "rrrrrududududududu");
    choose_label(lockstep, LABEL_RESTART_LEVEL, "s");
}

static void reach_host(Lockstep *lockstep, uint32_t level) {
    const char *solution = aventura_solution(level);
    const size_t last = strlen(solution) - 1;
    const char *nearly = arena_string(test_arena(), solution, last);
    await_board(lockstep, level, "");
    lockstep->late_frames = 0;
    walk(lockstep, nearly);
    assert_int_equal(lockstep->late_frames, 0);
    await_board(lockstep, level, nearly);
    walk(lockstep, solution + last);
}

// Answers rightly until question number `slip`, from 0, if there is one.
static void take_quiz(Lockstep *lockstep, uint32_t level, uint32_t slip) {
    const Island *island = aventura_island(level);
    for (uint32_t i = 0; i < island->question_count && i <= slip; i++) {
        await_host(lockstep, level, island->questions[i].picture);
        answer(lockstep, island->questions[i].right ^ (i == slip));
    }
    await_host(lockstep, level, slip < island->question_count ? "sad" : "glad");
    turn_page(lockstep);
}

static void switch_off_and_continue(Lockstep *lockstep, uint32_t level) {
    await_board(lockstep, level, "");
    lockstep_hold(lockstep, 0, READING_FRAMES);
    lockstep_power_cycle(lockstep);
    await_page(lockstep, "title");
    choose_label(lockstep, LABEL_CONTINUE, "x");
}

static void it_is_played_from_power_on_to_the_ending(void **state) {
    (void)state;
    Lockstep *lockstep = lockstep_open(AVENTURA, FROM_TITLE, 1);
    visit_credits(lockstep);
    await_page(lockstep, "title");
    choose_label(lockstep, LABEL_NEW_GAME, "x");
    read_story(lockstep, (const char *const[]){"fall", "teapot", "islands"});
    run_out_of_moves(lockstep);
    reach_host(lockstep, 1);
    take_quiz(lockstep, 1, 1);
    for (uint32_t level = 1; level <= ISLAND_COUNT; level++) {
        if (level == 3) {
            switch_off_and_continue(lockstep, level);
        }
        reach_host(lockstep, level);
        take_quiz(lockstep, level, MAX_QUESTIONS);
    }
    read_story(lockstep, (const char *const[]){"moon", "delivered", "home"});
    assert_scene(lockstep, SCENE_ENDING);
    turn_page(lockstep);
    await_page(lockstep, "title");
    lockstep_close(lockstep);
}

static void hero_enemy_and_host_have_two_idle_frames(void **state) {
    (void)state;
    Session *session = session_open(AVENTURA, 1);
    const Picture *first = session_shot(session);
    emulator_run(session->emulator, 0, IDLE_FRAMES * 3 / 2);
    session_frame(session, 0);
    assert_false(cells_equal(first, &session->picture, 3, 4));
    assert_false(cells_equal(first, &session->picture, 4, 4));
    assert_false(cells_equal(first, &session->picture, 11, 3));
    assert_true(cells_equal(first, &session->picture, 9, 4)); // a box
    emulator_run(session->emulator, 0, IDLE_FRAMES);
    session_frame(session, 0);
    session_assert_shows(session, first);
    session_close(session);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_is_played_from_power_on_to_the_ending),
        cmocka_unit_test(hero_enemy_and_host_have_two_idle_frames),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
