#include "tests/emulated/lockstep.h"

#include <zlib.h>

enum {
    PATIENCE = 600, // frames
    PEN_FRAMES = 5,
};

static void switch_host_on(Lockstep *lockstep, const CompiledGame *compiled) {
    lockstep->host = (SCREENS == 2 ? host_start_dual : host_start)(compiled, lockstep->save_memory);
}

Lockstep *lockstep_open(const char *game, uint32_t start_level, uint32_t art) {
    Lockstep *lockstep = ARENA_NEW(test_arena(), Lockstep, 1);
    lockstep->session = session_open_in_art(game, start_level, art);
    size_t size = 0;
    const char *rom = read_file(lockstep->session->rom, &size);
    CompiledGame *compiled = ARENA_NEW(test_arena(), CompiledGame, 1);
    compiled->pack = arena_copy(test_arena(), rom + PACK_OFFSET, size - PACK_OFFSET);
    lockstep->save_memory = ARENA_NEW(test_arena(), SaveMemory, 1);
    switch_host_on(lockstep, compiled);
    return lockstep;
}

void lockstep_power_cycle(Lockstep *lockstep) {
    session_power_cycle(lockstep->session);
    switch_host_on(lockstep, lockstep->host->compiled);
}

void lockstep_close(Lockstep *lockstep) {
    session_close(lockstep->session);
}

void lockstep_host_picture(const Lockstep *lockstep, Picture *picture) {
    const Play *play = &lockstep->host->play;
    const Pack *pack = play->game.pack;
    const uint32_t *palette = pack_at(pack, pack_art(pack)->palette.at);
    uint16_t colours[PACK_MAX_COLOURS] = {0};
    for (uint32_t i = 0; i < pack_art(pack)->palette.count; i++) {
        const uint32_t rgb = palette[i];
        colours[i] = picture_colour((uint8_t)(rgb >> 16), (uint8_t)(rgb >> 8), (uint8_t)rgb);
    }
    const Canvas canvas = lockstep->host->canvas;
    screen_draw(&play->screen, &play->game, canvas);
    const uint8_t *indexes = (const uint8_t *)canvas.pixel_pairs;
    for (uint32_t y = 0; y < PICTURE_HEIGHT; y++) {
        if (y == canvas.height) {
            page_draw(pack, &lockstep->host->dual.lower, canvas);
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
static uint32_t run_frame(Lockstep *lockstep, uint32_t keys) {
    const uint32_t before = lockstep->hashes[lockstep->frame++ % LOCKSTEP_HISTORY_FRAMES];
    Picture picture;
    lockstep->host->touch = (Touch){keys & PAD_PEN, (uint8_t)(keys >> PAD_PEN_X_SHIFT),
                                    (uint8_t)(keys >> PAD_PEN_Y_SHIFT)};
    hold(lockstep->host, buttons_of(keys), 1);
    lockstep_host_picture(lockstep, &picture);
    lockstep->hashes[lockstep->frame % LOCKSTEP_HISTORY_FRAMES] = hash_of(&picture);
    session_frame(lockstep->session, keys);
    return before;
}

void lockstep_align(Lockstep *lockstep) {
    for (uint32_t frame = 0; frame < 2 * SLOWEST_PICTURE_FRAMES; frame++) {
        const uint32_t keys = frame % SLOWEST_PICTURE_FRAMES == 0 ? PAD_START : 0;
        if (frame < 2 * SLOWEST_PICTURE_FRAMES - 2) {
            hold(lockstep->host, buttons_of(keys), 1);
            emulator_run(lockstep->session->emulator, keys, 1);
        } else {
            run_frame(lockstep, keys);
        }
    }
    lockstep->late_frames = 0;
}

static bool remembers(const Lockstep *lockstep, uint32_t hash) {
    for (uint32_t i = 0; i < LOCKSTEP_HISTORY_FRAMES; i++) {
        if (lockstep->hashes[i] == hash) {
            return true;
        }
    }
    return false;
}

static void check_frame(const Lockstep *lockstep, uint32_t shown) {
    if (!remembers(lockstep, shown)) {
        Picture picture;
        lockstep_host_picture(lockstep, &picture);
        print_error("frame %u is none of the host's pictures\n", lockstep->frame);
        session_assert_shows(lockstep->session, &picture);
    }
}

void lockstep_hold(Lockstep *lockstep, uint32_t keys, uint32_t frames) {
    while (frames-- > 0) {
        const uint32_t due = run_frame(lockstep, keys);
        const uint32_t shown = hash_of(&lockstep->session->picture);
        lockstep->late_frames += shown != due;
        check_frame(lockstep, shown);
    }
}

void lockstep_play(Lockstep *lockstep, const char *moves, uint32_t frames) {
    for (; *moves; moves++) {
        lockstep_hold(lockstep, session_record(lockstep->session, *moves), 1);
        lockstep_hold(lockstep, 0, frames - 1);
    }
}

void lockstep_walk_figure_eight(Lockstep *lockstep, uint32_t frames_per_direction) {
    for (const char *leg = "rdlulurd"; *leg; leg++) {
        lockstep_hold(lockstep, session_key(*leg), frames_per_direction);
    }
    lockstep_hold(lockstep, 0, frames_per_direction);
}

bool lockstep_host_is_still(const Lockstep *lockstep) {
    const Play *play = &lockstep->host->play;
    return play->scene != SCENE_WON &&
           (play->scene != SCENE_BOARD || (!play->game.won && !play->animator.needs_clock_reset &&
                                           play->game.again == AGAIN_NONE));
}

// The host waits for the ROM here, so their clocks no longer agree afterwards.
static void run_until_still(Lockstep *lockstep) {
    while (!lockstep_host_is_still(lockstep)) {
        lockstep_hold(lockstep, 0, 1);
    }
    const uint32_t last = lockstep->hashes[lockstep->frame % LOCKSTEP_HISTORY_FRAMES];
    for (uint32_t frame = 0; hash_of(&lockstep->session->picture) != last; frame++) {
        assert_true(frame < PATIENCE);
        session_frame(lockstep->session, 0);
        check_frame(lockstep, hash_of(&lockstep->session->picture));
    }
}

void lockstep_step(Lockstep *lockstep, char move) {
    lockstep_play(lockstep, (char[]){move, 0}, 2);
    run_until_still(lockstep);
}

void lockstep_touch(Lockstep *lockstep, Touch touch) {
    assert_true(touch.is_down);
    lockstep_hold(lockstep, pad_pen_at(touch.x, touch.y), PEN_FRAMES);
    lockstep_hold(lockstep, 0, PEN_FRAMES);
    run_until_still(lockstep);
}
