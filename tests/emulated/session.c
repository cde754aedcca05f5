#include "tests/emulated/session.h"

#include <png.h>
#include <stdlib.h>
#include <string.h>

enum {
    PATIENCE = 3600, // frames
    STILL_FRAMES = 3,
    PAGE_FRAMES = 20,
    WHITE = 0x7FFF,
};

bool pictures_equal(const Picture *a, const Picture *b) {
    return memcmp(a, b, sizeof *a) == 0;
}

bool session_frame(Session *session, uint32_t keys) {
    Picture before = session->picture;
    emulator_run(session->emulator, keys, 1);
    if (emulator_fault(session->emulator)) {
        fail_msg("%s: the emulator reports: %s", session->game, emulator_fault(session->emulator));
    }
    emulator_picture(session->emulator, &session->picture);
    return !pictures_equal(&before, &session->picture);
}

uint32_t session_settle(Session *session, uint32_t frames) {
    uint32_t changes = 0;
    for (uint32_t still = 0; still < frames; still++) {
        if (session_frame(session, 0)) {
            assert_true(++changes < PATIENCE);
            still = 0;
        }
    }
    return changes;
}

// A console shows white until the program switches its picture on.
static uint32_t wait_for_first_picture(Session *session) {
    for (uint32_t y = 0; y < PICTURE_HEIGHT; y++) {
        for (uint32_t x = 0; x < PICTURE_WIDTH; x++) {
            session->picture.pixels[y][x] = WHITE;
        }
    }
    uint32_t frames = 1;
    while (!session_frame(session, 0)) {
        assert_true(++frames < PATIENCE);
    }
    return frames;
}

uint32_t session_power_cycle(Session *session) {
    emulator_power_cycle(session->emulator);
    return wait_for_first_picture(session);
}

Session *session_open_rom(const char *game, const char *rom, uint32_t start_level) {
    size_t size = 0;
    const char *bytes = read_file(rom, &size);
    Session *session = ARENA_NEW(test_arena(), Session, 1);
    session->game = game;
    session->rom = rom;
    session->art = 1;
    session->level = start_level == FROM_TITLE ? 1 : start_level;
    session->moves = "";
    session->emulator = emulator_open(bytes, size, true);
    session->boot_frames = wait_for_first_picture(session);
    return session;
}

static const char *number_text(uint32_t number) {
    return arena_format(test_arena(), "%u", number);
}

Session *session_open_in_art(const char *game, uint32_t start_level, uint32_t art) {
    const char *rom = scratch_path("session." TARGET);
    CommandResult built =
        TESELA("build", game, "-o", rom, "--art", number_text(art),
               start_level == FROM_TITLE ? NULL : "--start-level", number_text(start_level));
    if (built.status != 0) {
        fail_msg("%s", built.err);
    }
    Session *session = session_open_rom(game, rom, start_level);
    session->art = art;
    return session;
}

Session *session_open(const char *game, uint32_t start_level) {
    return session_open_in_art(game, start_level, 1);
}

void session_close(Session *session) {
    emulator_close(session->emulator);
}

void session_turn_page(Session *session, uint32_t keys) {
    uint32_t changes = session_frame(session, keys);
    assert_int_equal(changes + session_settle(session, PAGE_FRAMES), 1);
}

static Picture *read_png(const char *path) {
    png_image image = {.version = PNG_IMAGE_VERSION};
    assert_true(png_image_begin_read_from_file(&image, path));
    assert_int_equal(image.width, PICTURE_WIDTH);
    assert_int_equal(image.height, PICTURE_HEIGHT);
    image.format = PNG_FORMAT_RGB;
    uint8_t rgb[PICTURE_HEIGHT][PICTURE_WIDTH][3];
    assert_true(png_image_finish_read(&image, NULL, rgb, 0, NULL));
    Picture *picture = ARENA_NEW(test_arena(), Picture, 1);
    for (uint32_t y = 0; y < PICTURE_HEIGHT; y++) {
        for (uint32_t x = 0; x < PICTURE_WIDTH; x++) {
            picture->pixels[y][x] = picture_colour(rgb[y][x][0], rgb[y][x][1], rgb[y][x][2]);
        }
    }
    return picture;
}

Picture *session_shot(const Session *session) {
    const char *path = scratch_path("session.png");
    CommandResult shot = TESELA("shot", session->game, "--level", number_text(session->level),
                                "--art", number_text(session->art), "--moves", session->moves,
                                "--target", TARGET, "-o", path);
    assert_int_equal(shot.status, 0);
    return read_png(path);
}

void session_assert_shows(const Session *session, const Picture *expected) {
    for (uint32_t y = 0; y < PICTURE_HEIGHT; y++) {
        for (uint32_t x = 0; x < PICTURE_WIDTH; x++) {
            if (session->picture.pixels[y][x] != expected->pixels[y][x]) {
                fail_msg("%s, level %u, moves '%s': pixel (%u, %u) is %04x, and should be %04x",
                         session->game, session->level, session->moves, x, y,
                         session->picture.pixels[y][x], expected->pixels[y][x]);
            }
        }
    }
}

void session_assert_equals_shot(const Session *session) {
    session_assert_shows(session, session_shot(session));
}

uint32_t session_key(char move) {
    static const char letters[] = "udlrxzsmf";
    static const uint32_t keys[] = {PAD_UP, PAD_DOWN, PAD_LEFT,  PAD_RIGHT, PAD_A,
                                    PAD_B,  PAD_R,    PAD_START, PAD_SELECT};
    assert_non_null(strchr(letters, move));
    return keys[strchr(letters, move) - letters];
}

uint32_t session_record(Session *session, char move) {
    session->moves = arena_format(test_arena(), "%s%c", session->moves, move);
    return session_key(move);
}

void session_tap(Session *session, char move) {
    session_frame(session, session_record(session, move));
    session_frame(session, 0);
}

static uint32_t play_move(Session *session, char move) {
    uint32_t keys = session_record(session, move);
    const Picture *expected = session_shot(session);
    bool is_due = !pictures_equal(&session->picture, expected);
    uint32_t frames = 1;
    for (bool changed = session_frame(session, keys); is_due && !changed && frames < PATIENCE;
         frames++) {
        changed = session_frame(session, 0);
    }
    session_assert_shows(session, expected);
    assert_int_equal(session_settle(session, STILL_FRAMES), 0);
    return frames;
}

uint32_t session_play(Session *session, const char *moves) {
    uint32_t slowest = 0;
    for (; *moves; moves++) {
        uint32_t frames = play_move(session, *moves);
        slowest = frames > slowest ? frames : slowest;
    }
    return slowest;
}
