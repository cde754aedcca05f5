// input-latency-gba ROM MOVES, and input-latency-nds: switches a console on, presses the buttons of
// MOVES as a person would, and prints as JSON how long each took to show.
//
//     {"boot": 3, "presses": [{"frames": 2, "cycles": 61000, "overruns": 0}, ...]}
//
// A press shows in the first frame that would have been different without it, so animation and
// real-time games do not confuse the count. A forked copy of the console supplies those frames.
// `frames` is 0 if it never shows. On the GBA, `cycles` is all that the press cost, drawing
// included, and `overruns` counts the frames after it showed in which the processor never slept.
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/emulated/session.h"

enum {
    HELD_FRAMES = 3,
    STILL_FRAMES = 12,   // longer than the usual pause between two turns of an `again` chain
    MOVING_FRAMES = 120, // a picture that moves for this long may never rest
};

typedef struct {
    Emulator *emulator;
    Picture picture;
    uint32_t still;  // frames since the picture changed, or the processor had no time to sleep
    uint32_t cycles; // of the last frame
    bool is_overrun;
} ScreenWatcher;

typedef struct {
    uint32_t frames;
    uint32_t cycles;
    uint32_t overruns;
} Press;

static void watch_frame(ScreenWatcher *watch, uint32_t keys) {
#ifdef COUNTS_CYCLES
    watch->cycles = emulator_run_timed(watch->emulator, keys);
    watch->is_overrun = watch->cycles > FRAME_CYCLES - FRAME_CYCLES / 100;
#else
    emulator_run(watch->emulator, keys, 1);
#endif
    const Picture before = watch->picture;
    emulator_picture(watch->emulator, &watch->picture);
    const bool is_still = !watch->is_overrun && pictures_equal(&before, &watch->picture);
    watch->still = is_still ? watch->still + 1 : 0;
}

static bool has_settled(const ScreenWatcher *watch, uint32_t frames) {
    return watch->still >= STILL_FRAMES || frames >= MOVING_FRAMES;
}

// The pictures that would follow if nothing were pressed. Closing the stream ends the copy.
static FILE *fork_untouched(ScreenWatcher *watch) {
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    const pid_t copy = fork();
    assert_true(copy >= 0);
    if (copy == 0) {
        close(ends[0]);
        do {
            watch_frame(watch, 0);
        } while (write(ends[1], &watch->picture, sizeof(Picture)) == sizeof(Picture));
        _exit(EXIT_SUCCESS);
    }
    close(ends[1]);
    return fdopen(ends[0], "rb");
}

static bool differs_from_next(const Picture *picture, FILE *untouched) {
    Picture other;
    assert_int_equal(fread(&other, sizeof other, 1, untouched), 1);
    return !pictures_equal(picture, &other);
}

static Press press(ScreenWatcher *watch, uint32_t keys) {
    FILE *untouched = fork_untouched(watch);
    Press result = {0};
    uint32_t idle_cycles = UINT32_MAX;
    uint32_t frames = 0;
    for (watch->still = 0; !has_settled(watch, frames); frames++) {
        watch_frame(watch, frames < HELD_FRAMES ? keys : 0);
        if (result.frames == 0 && differs_from_next(&watch->picture, untouched)) {
            result.frames = frames + 1;
        }
        result.cycles += watch->cycles;
        result.overruns += result.frames > 0 && watch->is_overrun;
        idle_cycles = watch->cycles < idle_cycles ? watch->cycles : idle_cycles;
    }
    result.cycles -= frames * idle_cycles;
    fclose(untouched);
    wait(NULL);
    return result;
}

int main(int count, char **arguments) {
    if (count != 3) {
        fputs("usage: input-latency-" TARGET " ROM MOVES\n", stderr);
        return EXIT_FAILURE;
    }
    Session *session = session_open_rom(arguments[1], arguments[1], FROM_TITLE);
    printf("{\"boot\": %u, \"presses\": [", session->boot_frames);
    ScreenWatcher watch = {.emulator = session->emulator};
    for (uint32_t frames = 0; !has_settled(&watch, frames); frames++) {
        watch_frame(&watch, 0);
    }
    for (const char *move = arguments[2]; *move; move++) {
        const Press result = press(&watch, session_key(*move));
        printf("{\"frames\": %u, \"cycles\": %u, \"overruns\": %u}%s", result.frames, result.cycles,
               result.overruns, move[1] ? ", " : "");
    }
    puts("]}");
    session_close(session);
    return EXIT_SUCCESS;
}
