// Plays examples/rooms in the emulator, and compares it with the preview of `tesela tiles`.
#include <png.h>

#include "tests/emulated/session.h"

enum {
    HERO_SIZE = 16,
    LONGEST_ANIMATION = 80, // frames
};

typedef struct {
    Session *session;
    png_image image; // of the room that the hero is in
    uint8_t *rgb;
    int32_t x;
    int32_t y;
} RoomState;

static void arrive(RoomState *visit, const char *room, int32_t x, int32_t y) {
    const char *map = arena_format(test_arena(), "%s/%s.tmx", ROOMS_SOURCE, room);
    const char *preview = scratch_path("preview.png");
    assert_int_equal(TESELA("tiles", map, "-o", scratch_path("r.c"), "--preview", preview).status,
                     0);
    visit->image = (png_image){.version = PNG_IMAGE_VERSION};
    assert_true(png_image_begin_read_from_file(&visit->image, preview));
    visit->image.format = PNG_FORMAT_RGB;
    visit->rgb = arena_alloc(test_arena(), (size_t)visit->image.width * visit->image.height * 3);
    assert_true(png_image_finish_read(&visit->image, NULL, visit->rgb, 0, NULL));
    visit->x = x;
    visit->y = y;
}

static int32_t camera_on(int32_t hero, int32_t screen, uint32_t room) {
    const int32_t start = hero + HERO_SIZE / 2 - screen / 2;
    return start < 0 ? 0 : start + screen > (int32_t)room ? (int32_t)room - screen : start;
}

// How many pixels of the hero's box differ from the room, or -1 if any other pixel does.
static int32_t hero_pixels(const RoomState *visit) {
    const int32_t left = camera_on(visit->x, GBA_WIDTH, visit->image.width);
    const int32_t top = camera_on(visit->y, GBA_HEIGHT, visit->image.height);
    int32_t count = 0;
    for (int32_t y = top; y < top + GBA_HEIGHT; y++) {
        for (int32_t x = left; x < left + GBA_WIDTH; x++) {
            const uint8_t *rgb = &visit->rgb[3 * (y * (int32_t)visit->image.width + x)];
            if (visit->session->picture.pixels[y - top][x - left] ==
                picture_colour(rgb[0], rgb[1], rgb[2])) {
                continue;
            }
            if ((uint32_t)(x - visit->x) >= HERO_SIZE || (uint32_t)(y - visit->y) >= HERO_SIZE) {
                return -1;
            }
            count++;
        }
    }
    return count;
}

// Waits for the animations' first frame, which the preview has.
static int32_t look_at_hero(RoomState *visit) {
    for (uint32_t frame = 0; frame < LONGEST_ANIMATION; frame++) {
        session_frame(visit->session, 0);
        if (frame > 1 && hero_pixels(visit) >= 0) {
            return hero_pixels(visit);
        }
    }
    fail_msg("the room is wrong with the hero at (%d, %d)", visit->x, visit->y);
    return -1;
}

// The hero goes a pixel a frame, so it arrives only if no frame is dropped.
static void walk(RoomState *visit, int32_t across, int32_t down, int32_t frames) {
    const uint32_t keys = (across > 0 ? PAD_RIGHT : 0U) | (across < 0 ? PAD_LEFT : 0U) |
                          (down > 0 ? PAD_DOWN : 0U) | (down < 0 ? PAD_UP : 0U);
    emulator_run(visit->session->emulator, keys, (uint32_t)frames);
    visit->x += across * frames;
    visit->y += down * frames;
}

static RoomState host_start(void) {
    RoomState visit = {.session = session_open_rom("rooms", ROOMS_ROM, FROM_TITLE)};
    arrive(&visit, "garden", 176, 160);
    emulator_run(visit.session->emulator, 0, 10);
    return visit;
}

static void the_garden_scrolls_in_all_directions(void **state) {
    (void)state;
    static const int32_t legs[][3] = {{0, 1, 120},  {1, 0, 340}, {1, -1, 11}, {0, -1, 175},
                                      {-1, 0, 170}, {-1, 1, 20}, {0, 1, 61},  {-1, 0, 150}};
    RoomState visit = host_start();
    for (size_t i = 0; i < sizeof legs / sizeof *legs; i++) {
        walk(&visit, legs[i][0], legs[i][1], legs[i][2]);
        assert_true(look_at_hero(&visit) > 100);
    }
    session_close(visit.session);
}

static void a_tree_hides_the_sprite(void **state) {
    (void)state;
    RoomState visit = host_start();
    walk(&visit, 0, 1, 48);
    assert_in_range(look_at_hero(&visit), 20, 130); // under the pergola's beams
    walk(&visit, -1, 0, 80);
    assert_int_equal(look_at_hero(&visit), 0);
    session_close(visit.session);
}

static void doors_join_the_rooms_and_the_torches_flicker(void **state) {
    (void)state;
    RoomState visit = host_start();
    walk(&visit, 0, -1, 37);
    arrive(&visit, "hall", 160, 224);
    assert_true(look_at_hero(&visit) > 100);
    walk(&visit, 0, -1, 200);
    visit.y = 39; // against the wall
    assert_true(look_at_hero(&visit) > 100);
    uint32_t changes = 0;
    for (uint32_t frame = 0; frame < 72; frame++) {
        changes += session_frame(visit.session, 0);
    }
    assert_int_equal(changes, 10);
    walk(&visit, 0, 1, 197);
    arrive(&visit, "garden", 176, 144);
    assert_true(look_at_hero(&visit) > 100);
    session_close(visit.session);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_garden_scrolls_in_all_directions),
        cmocka_unit_test(a_tree_hides_the_sprite),
        cmocka_unit_test(doors_join_the_rooms_and_the_torches_flicker),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
