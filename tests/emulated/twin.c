#include "tests/emulated/twin.h"

#include <zlib.h>

enum {
    PATIENCE = 600, // frames
    PEN_FRAMES = 5,
};

static void switch_host_on(Twin *twin, const Cartridge *cartridge) {
    twin->console = (SCREENS == 2 ? switch_on_dual : switch_on)(cartridge, twin->battery);
}

Twin *twin_open(const char *game, uint32_t start_level, uint32_t art) {
    Twin *twin = ARENA_NEW(test_arena(), Twin, 1);
    twin->session = session_open_in_art(game, start_level, art);
    size_t size = 0;
    const char *rom = read_file(twin->session->rom, &size);
    Cartridge *cartridge = ARENA_NEW(test_arena(), Cartridge, 1);
    cartridge->pack = arena_copy(test_arena(), rom + PACK_PLACE, size - PACK_PLACE);
    twin->battery = ARENA_NEW(test_arena(), Battery, 1);
    switch_host_on(twin, cartridge);
    return twin;
}

void twin_power_cycle(Twin *twin) {
    session_power_cycle(twin->session);
    switch_host_on(twin, twin->console->cartridge);
}

void twin_close(Twin *twin) {
    session_close(twin->session);
}

void twin_host_picture(const Twin *twin, Picture *picture) {
    const Play *play = &twin->console->play;
    const Pack *pack = play->game.pack;
    const uint32_t *palette = pack_at(pack, pack_art(pack)->palette.at);
    uint16_t colours[PACK_MAX_COLOURS] = {0};
    for (uint32_t i = 0; i < pack_art(pack)->palette.count; i++) {
        const uint32_t rgb = palette[i];
        colours[i] = picture_colour((uint8_t)(rgb >> 16), (uint8_t)(rgb >> 8), (uint8_t)rgb);
    }
    const Canvas canvas = twin->console->canvas;
    screen_draw(&play->screen, &play->game, canvas);
    const uint8_t *indexes = (const uint8_t *)canvas.pixel_pairs;
    for (uint32_t y = 0; y < PICTURE_HEIGHT; y++) {
        if (y == canvas.height) {
            page_draw(pack, &twin->console->dual.lower, canvas);
            indexes = (const uint8_t *)canvas.pixel_pairs;
        }
        for (uint32_t x = 0; x < PICTURE_WIDTH; x++) {
            picture->pixels[y][x] = colours[*indexes++];
        }
    }
}

static uint32_t hash_of(const Picture *picture) {
    return (uint32_t)crc32(0, (const Bytef *)picture, sizeof *picture);
}

static uint32_t buttons_of(uint32_t keys) {
    uint32_t buttons = 0;
    for (const char *letter = "udlrxzsmf"; *letter; letter++) {
        buttons |= keys & session_key(*letter) ? button_of(*letter) : 0;
    }
    return buttons;
}

// Returns the hash of the host's picture of the frame before.
static uint32_t run_frame(Twin *twin, uint32_t keys) {
    const uint32_t before = twin->hashes[twin->frame++ % TWIN_MEMORY];
    Picture picture;
    twin->console->touch = (Touch){keys & PAD_PEN, (uint8_t)(keys >> PAD_PEN_X_SHIFT),
                                   (uint8_t)(keys >> PAD_PEN_Y_SHIFT)};
    hold(twin->console, buttons_of(keys), 1);
    twin_host_picture(twin, &picture);
    twin->hashes[twin->frame % TWIN_MEMORY] = hash_of(&picture);
    session_frame(twin->session, keys);
    return before;
}

void twin_align(Twin *twin) {
    for (uint32_t frame = 0; frame < 2 * SLOWEST_PICTURE_FRAMES; frame++) {
        const uint32_t keys = frame % SLOWEST_PICTURE_FRAMES == 0 ? PAD_START : 0;
        if (frame < 2 * SLOWEST_PICTURE_FRAMES - 2) {
            hold(twin->console, buttons_of(keys), 1);
            emulator_run(twin->session->emulator, keys, 1);
        } else {
            run_frame(twin, keys);
        }
    }
    twin->late_frames = 0;
}

static bool remembers(const Twin *twin, uint32_t hash) {
    for (uint32_t i = 0; i < TWIN_MEMORY; i++) {
        if (twin->hashes[i] == hash) {
            return true;
        }
    }
    return false;
}

static void check_frame(const Twin *twin, uint32_t shown) {
    if (!remembers(twin, shown)) {
        Picture picture;
        twin_host_picture(twin, &picture);
        print_error("frame %u is none of the host's pictures\n", twin->frame);
        session_assert_shows(twin->session, &picture);
    }
}

void twin_hold(Twin *twin, uint32_t keys, uint32_t frames) {
    while (frames-- > 0) {
        const uint32_t due = run_frame(twin, keys);
        const uint32_t shown = hash_of(&twin->session->picture);
        twin->late_frames += shown != due;
        check_frame(twin, shown);
    }
}

void twin_play(Twin *twin, const char *moves, uint32_t frames) {
    for (; *moves; moves++) {
        twin_hold(twin, session_record(twin->session, *moves), 1);
        twin_hold(twin, 0, frames - 1);
    }
}

void twin_roam(Twin *twin, uint32_t frames_a_leg) {
    for (const char *leg = "rdlulurd"; *leg; leg++) {
        twin_hold(twin, session_key(*leg), frames_a_leg);
    }
    twin_hold(twin, 0, frames_a_leg);
}

bool twin_host_is_still(const Twin *twin) {
    const Play *play = &twin->console->play;
    return play->scene != SCENE_WON &&
           (play->scene != SCENE_BOARD || (!play->game.won && !play->animator.needs_clock_reset &&
                                           play->game.again == AGAIN_NONE));
}

// The host waits for the ROM, so their clocks part.
static void come_to_rest(Twin *twin) {
    while (!twin_host_is_still(twin)) {
        twin_hold(twin, 0, 1);
    }
    const uint32_t last = twin->hashes[twin->frame % TWIN_MEMORY];
    for (uint32_t frame = 0; hash_of(&twin->session->picture) != last; frame++) {
        assert_true(frame < PATIENCE);
        session_frame(twin->session, 0);
        check_frame(twin, hash_of(&twin->session->picture));
    }
}

void twin_step(Twin *twin, char move) {
    twin_play(twin, (char[]){move, 0}, 2);
    come_to_rest(twin);
}

void twin_touch(Twin *twin, Touch touch) {
    assert_true(touch.is_down);
    twin_hold(twin, pad_pen_at(touch.x, touch.y), PEN_FRAMES);
    twin_hold(twin, 0, PEN_FRAMES);
    come_to_rest(twin);
}
