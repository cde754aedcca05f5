// `tesela shot`: the screen after some moves as a PNG, or the whole replay as a GIF. There are
// three ways to play the moves. A still picture needs only a Replay. A GIF runs the whole game
// frame by frame. The Arduino has no rule engine, so for it the hero's own code walks about its
// SRAM image.
#include "format/art.h"
#include "format/text.h"
#include "runtime/base/integers.h"
#include "runtime/game/replay.h"
#include "runtime/play/progress.h"
#include "runtime/play/touch/dual_screen.h"
#include "src/assets/file_name.h"
#include "src/cli/output.h"
#include "src/cli/project.h"
#include "src/export/arduino/arduino.h"
#include "src/export/arduino/tiles.h"
#include "src/export/gif.h"
#include "src/export/png.h"

enum {
    CONSOLE_FRAME_MICROSECONDS = 16743,
    ARDUINO_TICK_MS = 50,
    FRAME_MS = 20, // the shortest delay that browsers honour
    OPENING_MS = 700,
    MOVE_MS = 200,
    REALTIME_MOVE_MS = 40,
    MAX_PAUSE_MS = 1000, // between two ticks, or two `again` turns
    CLOSING_MS = 2000,
    READING_MS = 1000,
    READING_MS_PER_LETTER = 40,
    MAX_READING_MS = 5000,
    MAX_RECORDED_TURNS = 300, // of one `again` chain
};

// ---- A still picture ----

typedef struct {
    const Target *target;
    GameState game;
    Animator animator;
    Screen screen;
    bool has_started;
} StillShot;

// The camera sees every turn, including the `again` turns of the level's start, because its
// position depends on where it has been.
static void move_camera(void *context) {
    StillShot *shot = context;
    if (shot->has_started) {
        animator_after_turn(&shot->animator, 0);
        animator_skip_to_end(&shot->animator, 0);
    } else {
        animator_start_level(&shot->animator);
        animator_reset_camera(&shot->animator, shot->target->width, shot->target->height);
    }
    shot->has_started = true;
}

static bool encode_still(Project *project, uint32_t level, const char *moves, const Target *target,
                         Buffer *out) {
    StillShot shot = {.target = target, .screen.kind = SCREEN_BOARD};
    Replay replay;
    game_init(&shot.game, project->pack, project_engine_memory(project, level));
    animator_init(&shot.animator, &shot.game, &shot.screen, CONSOLE_FRAME_MICROSECONDS);
    shot.animator.has_hud = target->has_touch_screen;
    replay_start(&replay, &shot.game, (ReplayHooks){.context = &shot, .on_board = move_camera},
                 level, "0");
    replay_moves(&replay, moves);

    const Canvas canvas = target_new_canvas(target, &project->arena);
    screen_draw(&shot.screen, &shot.game, target_screen(target, canvas, 0));
    if (target->has_touch_screen) {
        Page page;
        dual_screen_compose_hud(&page, &shot.game, shot.animator.art_mode);
        page_draw(project->pack, &page, target_screen(target, canvas, 1));
    }
    return png_encode(canvas, project->pack, out);
}

// ---- A GIF ----
// The game runs through play.h, as on any platform, and the moves are pressed as buttons at an even
// pace. So the GIF has all that a player would see, from messages to animation.

typedef struct {
    const Target *target;
    DualScreenPlay dual; // a target with one screen uses only its `play`
    Canvas canvas;
    Gif gif;
    uint32_t tick_ms;
    uint32_t yield_checks; // how often the engine has asked whether to give up, in this move
} GifRecorder;

static bool is_endless(void *context) {
    return ++((GifRecorder *)context)->yield_checks > REPLAY_MOST_TIMES_ASKED_A_TURN;
}

// Lets a frame pass, and returns whether the game did anything. It stops short of the next level.
static bool run_frame(GifRecorder *recorder) {
    Play *play = &recorder->dual.play;
    play_sample_buttons(play, 0);
    for (uint32_t steps = 0;; steps++) {
        play->turns.unfinished = TURN_KIND_NONE; // an endless turn is not tried again
        play->board_stepped_at = play->buttons.now;
        if (!(recorder->target->has_touch_screen ? dual_screen_step(&recorder->dual)
                                                 : play_step(play))) {
            return steps > 0;
        }
    }
}

static void add_frame(GifRecorder *recorder) {
    const Play *play = &recorder->dual.play;
    if (recorder->target->has_touch_screen) {
        dual_screen_refresh(&recorder->dual);
        page_draw(play->game.pack, &recorder->dual.lower,
                  target_screen(recorder->target, recorder->canvas, 1));
    }
    screen_draw(&play->screen, &play->game, target_screen(recorder->target, recorder->canvas, 0));
    gif_add(&recorder->gif, recorder->canvas, FRAME_MS);
}

static uint32_t reading_ms(const Play *play) {
    const uint32_t letters = pack_message(play->game.pack, play->message)->letters.count;
    return min_u32(READING_MS + READING_MS_PER_LETTER * letters, MAX_READING_MS);
}

static bool is_settled(const Play *play) {
    return play->scene != SCENE_MESSAGE && play->game.again == AGAIN_NONE;
}

// Records the rest of an `again` chain, and the messages in it. A long chain is played to its end,
// but only its start is recorded.
static void record_chain(GifRecorder *recorder) {
    Play *play = &recorder->dual.play;
    const uint32_t again_ms = play->turns.timing.again_ms;
    for (uint32_t turns = 0; !is_settled(play); turns += run_frame(recorder)) {
        if (turns >= MAX_RECORDED_TURNS) {
            play->turns.timing.again_ms = 0;
        } else {
            add_frame(recorder);
        }
        if (play->scene == SCENE_MESSAGE) {
            if (turns < MAX_RECORDED_TURNS) {
                gif_add(&recorder->gif, recorder->canvas, reading_ms(play));
            }
            buttons_press(&play->buttons, BUTTON_ACTION);
        } else if (turns >= REPLAY_LONGEST_CHAIN) {
            game_end_chain(&play->game);
        }
    }
    play->turns.timing.again_ms = again_ms;
    recorder->yield_checks = 0;
}

static void record_for(GifRecorder *recorder, uint32_t milliseconds) {
    record_chain(recorder);
    add_frame(recorder);
    for (uint32_t time = FRAME_MS; time < milliseconds; time += FRAME_MS) {
        run_frame(recorder);
        add_frame(recorder);
    }
}

// Records the rest of the hero's step, in a game where steps take time. The next move would have to
// wait for it anyway.
static void record_step(GifRecorder *recorder) {
    const GameState *game = &recorder->dual.play.game;
    for (uint32_t frames = 0;
         frames < MAX_RECORDED_TURNS && !game->won && game->hero_motion != HERO_STANDING;
         frames++) {
        run_frame(recorder);
        record_chain(recorder);
        add_frame(recorder);
    }
}

// The game's real-time clock is stopped, except for the one frame in which a tick is played.
static void record_move(GifRecorder *recorder, Move move) {
    if (move.kind == MOVE_TICK) {
        recorder->dual.play.turns.timing.tick_ms = 1;
    } else {
        buttons_press(&recorder->dual.play.buttons, button_of_move(move.kind));
    }
    run_frame(recorder);
    recorder->dual.play.turns.timing.tick_ms = 0;
    if (recorder->tick_ms == 0) {
        record_for(recorder, MOVE_MS);
    } else {
        record_for(recorder, move.kind == MOVE_TICK ? recorder->tick_ms : REALTIME_MOVE_MS);
    }
    record_step(recorder);
}

static bool encode_gif(Project *project, uint32_t level, const char *moves, const Target *target,
                       Buffer *out) {
    const Canvas canvas = target_new_canvas(target, &project->arena);
    const Pack *pack = project->pack;
    GifRecorder recorder = {
        .target = target, .canvas = canvas, .tick_ms = min_u32(pack->realtime_ms, MAX_PAUSE_MS)};
    const PlayPlatform platform = {.screen_width = target->width,
                                   .screen_height = target->height,
                                   .frame_microseconds = FRAME_MS * MILLISECOND,
                                   .memory = project_engine_memory(project, level)};
    if (target->has_touch_screen) {
        dual_screen_start(&recorder.dual, pack, &platform);
    } else {
        play_start(&recorder.dual.play, pack, &platform);
    }
    Timing *timing = &recorder.dual.play.turns.timing;
    timing->again_ms = min_u32(timing->again_ms, MAX_PAUSE_MS);
    timing->tick_ms = timing->throttle_ms = 0;
    recorder.dual.play.turns.turn_hooks =
        (TurnHooks){.context = &recorder, .should_yield = is_endless};
    play_show(&recorder.dual.play, progress_jump_to_level(&recorder.dual.play, level));

    const PackList palette = pack_art(pack)->palette;
    gif_start(&recorder.gif, canvas, pack_at(pack, palette.at), palette.count, out);
    record_for(&recorder, OPENING_MS);
    for (Move move; !recorder.dual.play.game.won && move_parse(&moves, &move);) {
        record_move(&recorder, move);
    }
    record_for(&recorder, CLOSING_MS);
    return gif_finish(&recorder.gif);
}

// ---- The Arduino ----
// Each move is a tap of its key, and the game then runs until the hero stands still.

typedef struct {
    Buffer image;
    WorldHero hero;
    Image screen;
    bool is_gif;
    Gif gif;
    uint8_t indexes[ARDUINO_COLOURS]; // for each of the display's colours, the nearest in the GIF's
    Canvas canvas;
} ArduinoShot;

static void add_arduino_frame(ArduinoShot *shot, uint32_t milliseconds) {
    if (!shot->is_gif) {
        return;
    }
    arduino_draw_screen(&shot->image, &shot->hero, &shot->screen);
    for (uint32_t i = 0; i < ARDUINO_WIDTH * ARDUINO_HEIGHT; i++) {
        ((uint8_t *)shot->canvas.pixel_pairs)[i] =
            shot->indexes[arduino_colour_from_rgb(shot->screen.pixels[i])];
    }
    gif_add(&shot->gif, shot->canvas, milliseconds);
}

// A real-time tick presses no key.
static uint8_t arduino_key(MoveKind kind) {
    return move_is_direction(kind) ? (uint8_t)(1U << kind)
           : kind == MOVE_ACTION   ? HERO_KEY_READ
           : kind == MOVE_FLY      ? HERO_KEY_FLY
                                   : 0;
}

static bool has_undo_or_restart(const char *moves) {
    for (Move move; move_parse(&moves, &move);) {
        if (move.kind == MOVE_UNDO || move.kind == MOVE_RESTART) {
            return true;
        }
    }
    return false;
}

static void play_on_arduino(ArduinoShot *shot, const char *moves) {
    Move move;
    for (uint8_t events = 0; !(events & HERO_WON) && move_parse(&moves, &move);) {
        world_hero_tick(&shot->hero, arduino_key(move.kind));
        do {
            add_arduino_frame(shot, ARDUINO_TICK_MS);
            events = world_hero_tick(&shot->hero, 0);
        } while (shot->hero.tick > 0);
        // After a door the hero ignores a key until it is released, so tell him that none is held.
        world_hero_choose_direction(&shot->hero, 0);
    }
}

// The GIF's palette is the pack's, as the display shows it. Only scaled art has other colours.
static void start_arduino_gif(ArduinoShot *shot, const Pack *pack, Buffer *out) {
    const PackList list = pack_art(pack)->palette;
    const uint32_t *colours = pack_at(pack, list.at);
    uint32_t palette[PACK_MAX_COLOURS];
    for (uint32_t i = 0; i < list.count; i++) {
        palette[i] = arduino_colour_to_rgb(arduino_colour_from_rgb(colours[i]));
    }
    arduino_match_colours(colours, list.count, shot->indexes);
    gif_start(&shot->gif, shot->canvas, palette, list.count, out);
}

static bool encode_arduino(ArduinoShot *shot, const Pack *pack, const char *moves, Buffer *out) {
    shot->hero = arduino_start_hero(&shot->image);
    if (shot->is_gif) {
        start_arduino_gif(shot, pack, out);
    }
    add_arduino_frame(shot, OPENING_MS);
    play_on_arduino(shot, moves);
    add_arduino_frame(shot, CLOSING_MS);
    arduino_draw_screen(&shot->image, &shot->hero, &shot->screen);
    return shot->is_gif ? gif_finish(&shot->gif) : png_encode_image(&shot->screen, out);
}

static Status make_arduino_shot(Project *project, const Options *options, bool is_gif,
                                Buffer *out) {
    if (has_undo_or_restart(options->moves)) {
        return fail(STATUS_USAGE, "the Arduino has no key for z (undo) or s (restart)");
    }
    ArduinoShot shot = {.screen = image_new(&project->arena, ARDUINO_WIDTH, ARDUINO_HEIGHT),
                        .is_gif = is_gif,
                        .canvas = target_new_canvas(project->input.target, &project->arena)};
    Diagnostics warnings = {.arena = &project->arena};
    const char *error = arduino_write_image(project->game, project->pack, &warnings, &shot.image);
    print_diagnostics(options->game, &warnings);
    const bool is_encoded = !error && encode_arduino(&shot, project->pack, options->moves, out);
    buffer_free(&shot.image);
    if (error) {
        return fail(STATUS_DOES_NOT_FIT, "%s: %s", options->game, error);
    }
    return is_encoded ? STATUS_DONE : fail(STATUS_FAULT, "cannot encode the picture");
}

// ---- The verb ----

static Status write_shot(Project *project, const Options *options, uint32_t level) {
    const Target *target = target_choose(options);
    const bool is_gif = has_extension(options->output, "gif");
    Buffer out = {0};
    Status status = STATUS_DONE;
    if (target->plays_only_worlds) {
        status = make_arduino_shot(project, options, is_gif, &out);
    } else if (!(is_gif ? encode_gif : encode_still)(project, level, options->moves, target,
                                                     &out)) {
        status =
            fail(STATUS_FAULT, "cannot encode the %s", is_gif ? "replay as GIF" : "picture as PNG");
    }
    if (status == STATUS_DONE) {
        status = output_write(options, project_disk(project), &out);
    }
    buffer_free(&out);
    return status;
}

static Status run(const Options *options) {
    if (!target_choose(options)) {
        return STATUS_USAGE;
    }
    if (!has_extension(options->output, "png gif")) {
        return fail(STATUS_USAGE, "'%s' must end in .png for a picture, or .gif for the replay",
                    options->output);
    }
    return project_run_on_level(options, (PackOptions){.silent = true}, write_shot);
}

const Verb shot_verb = {
    "shot",
    "Save a picture of a level, or a GIF of a replay",
    "Usage: tesela shot GAME [--level N] [--moves MOVES] [--art N] [--target NAME] -o OUT\n\n"
    "Plays the moves as 'tesela replay' does, and saves the screen once all is still. It is\n"
    "what a ROM built with --start-level N shows after the same buttons. A move that wins\n"
    "ends the play, and the picture is of the winning board.\n\n"
    "  -o OUT.png     the picture to write\n"
    "  -o OUT.gif     in its place the whole replay, with its `again` turns and messages\n"
    "  --level N      the level, counting from 1 and leaving out messages (default 1)\n"
    "  --moves MOVES  letters: u d l r, x action, z undo, s restart, t one real-time tick,\n"
    "                 f fly to a world's next town\n"
    "  --art N        the art mode, 1 or 2, in a game that has two (default 1)\n"
    "  --target gba   the Game Boy Advance's screen, 240x160 (default)\n"
    "  --target nds   both screens of the Nintendo DS, 256x384\n"
    "  --target arduino  the Arduino handheld's screen, 160x128, for a world\n",
    OPTION_OUTPUT | OPTION_LEVEL | OPTION_MOVES | OPTION_ART | OPTION_TARGET,
    run,
};
