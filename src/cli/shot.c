// tesela shot: the screen after some moves. The camera sees every turn, the `again` turns of the
// level's start included, because where it stands depends on where it has been.
#include "runtime/draw/screen.h"
#include "runtime/game/replay.h"
#include "runtime/play/animator.h"
#include "runtime/play/touch/dual_screen.h"
#include "src/cli/film.h"
#include "src/cli/output.h"
#include "src/cli/project.h"
#include "src/cli/shot_arduino.h"
#include "src/export/png.h"
#include "src/project/targets.h"

enum {
    FRAME_MICROSECONDS = 16743,
};

typedef struct {
    const Target *target;
    GameState game;
    Animator animator;
    Screen screen;
    bool has_started;
} Shot;

static void watch_turn(void *context) {
    Shot *shot = context;
    if (shot->has_started) {
        animator_after_turn(&shot->animator, 0);
        animator_skip_to_end(&shot->animator, 0);
    } else {
        animator_start_level(&shot->animator);
        animator_reset_camera(&shot->animator, shot->target->width, shot->target->height);
    }
    shot->has_started = true;
}

static void draw(const Shot *shot, Canvas canvas) {
    screen_draw(&shot->screen, &shot->game, target_screen(shot->target, canvas, 0));
    if (shot->target->has_touch_screen) {
        Page page;
        dual_screen_compose_hud(&page, &shot->game, shot->animator.art_mode);
        page_draw(shot->game.pack, &page, target_screen(shot->target, canvas, 1));
    }
}

static Status take_film(Project *project, const Options *options, const Target *target,
                        uint32_t level) {
    Buffer gif = {0};
    const Status status = film_replay(project, level, options->moves, target, &gif)
                              ? output_write(options, project_disk(project), &gif)
                              : fail(STATUS_FAULT, "cannot encode the replay as GIF");
    buffer_free(&gif);
    return status;
}

static Status take_shot(Project *project, const Options *options, const Target *target,
                        uint32_t level) {
    Shot shot = {.target = target, .screen.kind = SCREEN_BOARD};
    Replay replay;
    game_init(&shot.game, project->pack, project_engine_memory(project, level));
    animator_init(&shot.animator, &shot.game, &shot.screen, FRAME_MICROSECONDS);
    shot.animator.has_hud = target->has_touch_screen;
    replay_start(&replay, &shot.game, (ReplayHooks){.context = &shot, .on_board = watch_turn},
                 level, "0");
    replay_moves(&replay, options->moves);

    const Canvas canvas = target_new_canvas(target, &project->arena);
    draw(&shot, canvas);
    Buffer png = {0};
    const Status status = png_encode(canvas, project->pack, &png)
                              ? output_write(options, project_disk(project), &png)
                              : fail(STATUS_FAULT, "cannot encode the picture as PNG");
    buffer_free(&png);
    return status;
}

static Status run(const Options *options) {
    const Target *target = NULL;
    if (target_choose(options, &target) != STATUS_DONE) {
        return STATUS_USAGE;
    }
    const bool is_film = output_has_extension(options, ".gif");
    if (!is_film && !output_has_extension(options, ".png")) {
        return fail(STATUS_USAGE, "'%s' must end in .png for a picture, or .gif for the replay",
                    options->output);
    }
    Project project;
    uint32_t level = 0;
    Status status = project_open(&project, options, (PackOptions){.silent = true});
    if (status == STATUS_DONE) {
        status = project_choose_level(&project, options, &level);
    }
    if (status == STATUS_DONE) {
        status = target->plays_only_worlds
                     ? arduino_shoot(&project, options, is_film)
                     : (is_film ? take_film : take_shot)(&project, options, target, level);
    }
    project_close(&project);
    return status;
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
