// Pictures on the title and with messages, as the GBA shows them.
#include <png.h>

#include "tests/emulated/session.h"
#include "tests/play/host_game.h"

static uint16_t colour_at(uint32_t x, uint32_t y) {
    return picture_colour((uint8_t)(x % 8 * 32), (uint8_t)(y % 8 * 32), 200);
}

static void write_png(const char *name, uint32_t width, uint32_t height) {
    uint8_t *pixels = arena_alloc(test_arena(), (size_t)width * height * 3);
    for (uint32_t i = 0; i < width * height; i++) {
        pixels[3 * i] = (uint8_t)(i % width % 8 * 32);
        pixels[3 * i + 1] = (uint8_t)(i / width % 8 * 32);
        pixels[3 * i + 2] = 200;
    }
    png_image image = {
        .version = PNG_IMAGE_VERSION, .width = width, .height = height, .format = PNG_FORMAT_RGB};
    assert_true(png_image_write_to_file(&image, scratch_path(name), 0, pixels, 0, NULL));
}

static const char *game_of(const char *prelude, const char *levels) {
    return scratch_file("game.txt",
                        play_game_source((PlayGameSpec){.prelude = prelude, .levels = levels}));
}

// Counts the rows that are a whole row of the picture, starting from its column `first`.
static uint32_t rows_shown(const Picture *screen, uint32_t left, uint32_t width, uint32_t first) {
    uint32_t rows = 0;
    for (uint32_t y = 0; y < GBA_HEIGHT; y++) {
        const uint32_t row = (screen->pixels[y][left] >> 5 & 31) / 4;
        uint32_t x = 0;
        while (x < width && screen->pixels[y][left + x] == colour_at(first + x, row)) {
            x++;
        }
        rows += x == width;
    }
    return rows;
}

static void pictures_are_shown_whole_or_cut_to_the_screen(void **state) {
    (void)state;
    write_png("logo.png", 100, 40);
    write_png("big view.png", 260, 200);
    write_png("odd.png", 41, 30);
    Session *session =
        session_open(game_of("title_picture logo.png",
                             "picture big view.png\nmessage Look\npicture odd.png\nmessage\nPG"),
                     FROM_TITLE);
    assert_int_equal(rows_shown(&session->picture, 70, 100, 0), 40);
    session_turn_page(session, PAD_A);
    assert_in_range(rows_shown(&session->picture, 0, GBA_WIDTH, 10), 120, 130);
    session_turn_page(session, PAD_A);
    assert_int_equal(rows_shown(&session->picture, 98, 41, 0), 30);
    session_close(session);
}

static void a_large_title_picture_lies_behind_the_menu(void **state) {
    (void)state;
    write_png("cover.png", 240, 160);
    Session *session = session_open(game_of("title_picture cover.png", "PG"), FROM_TITLE);
    assert_in_range(rows_shown(&session->picture, 0, GBA_WIDTH, 0), 130, 140);
    assert_int_equal(rows_shown(&session->picture, 0, 60, 0), GBA_HEIGHT);
    session_close(session);
}

static void each_page_of_a_quiz_has_its_own_picture(void **state) {
    (void)state;
    write_png("ask.png", 240, 64);
    write_png("glad.png", 100, 90);
    Session *session = session_open(
        game_of(NULL, "PG\npicture ask.png\n"
                      "question What was it that the baker lost on the day of the storm?\n"
                      "right A key\nwrong A hat\npicture glad.png\nsuccess Yes"),
        1);
    session_tap(session, 'r');
    session_settle(session, SECOND);
    assert_int_equal(rows_shown(&session->picture, 0, GBA_WIDTH, 0), 64);
    session_turn_page(session, PAD_A);
    assert_int_equal(rows_shown(&session->picture, 70, 100, 0), 90);
    session_close(session);
}

static void assert_refused(const char *levels, const char *reason) {
    const CommandResult result = TESELA("check", game_of(NULL, levels));
    assert_int_equal(result.status, 1);
    assert_contains(result.err, reason);
}

static void faults_are_named(void **state) {
    (void)state;
    write_png("wide.png", 600, 2);
    scratch_file("text.png", "no picture");
    assert_refused("picture wide.png\nmessage\nPG", "wide.png: it is 600x2 pixels");
    assert_refused("picture text.png\nmessage\nPG", "text.png: ");
    assert_refused("picture wide.png\nPG", "a picture is shown with a message");
    assert_refused("section \nPG", "'section' needs a name");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pictures_are_shown_whole_or_cut_to_the_screen),
        cmocka_unit_test(a_large_title_picture_lies_behind_the_menu),
        cmocka_unit_test(each_page_of_a_quiz_has_its_own_picture),
        cmocka_unit_test(faults_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
