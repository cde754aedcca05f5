// The game runs frame by frame through play.h, as on any platform, and the moves are pressed as
// buttons at an even pace. So whatever a player would see, from messages to animation, is filmed.
#include "src/cli/film.h"

#include <string.h>

#include "format/text.h"
#include "runtime/game/replay.h"
#include "runtime/play/progress.h"
#include "runtime/play/touch/dual_screen.h"
#include "src/export/gif.h"

enum {
    FRAME_MS = 20, // the shortest delay that browsers honour
    OPENING_MS = 700,
    MOVE_MS = 200,
    REALTIME_MOVE_MS = 40,
    LONGEST_PAUSE_MS = 1000, // between two ticks, or two `again` turns
    CLOSING_MS = 2000,
    READING_MS = 1000,
    READING_MS_A_LETTER = 40,
    LONGEST_READING_MS = 5000,
    MOST_FILMED_TURNS = 300, // of one `again` chain
};

typedef struct {
    const Target *target;
    DualScreenPlay dual; // of which one screen needs only `play`
    const Pack *pack;
    Canvas canvas;
    Gif gif;
    uint32_t tick_ms;
    uint32_t times_asked; // whether to give up, in this move
} Film;

static uint32_t at_most(uint32_t value, uint32_t limit) {
    return value < limit ? value : limit;
}

static bool is_endless(void *context) {
    return ++((Film *)context)->times_asked > REPLAY_MOST_TIMES_ASKED_A_TURN;
}

// Lets a frame pass, and returns whether the game did anything. It stops short of the next level.
static bool run_frame(Film *film) {
    Play *play = &film->dual.play;
    play_sample_buttons(play, 0);
    for (uint32_t steps = 0;; steps++) {
        play->turns.unfinished = TURN_KIND_NONE; // an endless turn is not tried again
        play->board_stepped_at = play->buttons.now;
        if (!(film->target->has_touch_screen ? dual_screen_step(&film->dual) : play_step(play))) {
            return steps > 0;
        }
    }
}

static void shoot(Film *film) {
    const Play *play = &film->dual.play;
    if (film->target->has_touch_screen) {
        dual_screen_refresh(&film->dual);
        page_draw(film->pack, &film->dual.lower, target_screen(film->target, film->canvas, 1));
    }
    screen_draw(&play->screen, &play->game, target_screen(film->target, film->canvas, 0));
    gif_add(&film->gif, film->canvas, FRAME_MS / 10);
}

static uint32_t reading_time(const Film *film) {
    const uint32_t letters = pack_message(film->pack, film->dual.play.message)->letters.count;
    return at_most(READING_MS + READING_MS_A_LETTER * letters, LONGEST_READING_MS);
}

static bool is_settled(const Play *play) {
    return play->scene != SCENE_MESSAGE && play->game.again == AGAIN_NONE;
}

// Films the rest of an `again` chain, and the messages in it. Of a long one, only the start.
static void settle(Film *film) {
    Play *play = &film->dual.play;
    const uint32_t again_ms = play->turns.timing.again_ms;
    for (uint32_t turns = 0; !is_settled(play); turns += run_frame(film)) {
        if (turns >= MOST_FILMED_TURNS) {
            play->turns.timing.again_ms = 0;
        } else {
            shoot(film);
        }
        if (play->scene == SCENE_MESSAGE) {
            if (turns < MOST_FILMED_TURNS) {
                gif_add(&film->gif, film->canvas, reading_time(film) / 10);
            }
            buttons_press(&play->buttons, BUTTON_ACTION);
        } else if (turns >= REPLAY_LONGEST_CHAIN) {
            game_end_chain(&play->game);
        }
    }
    play->turns.timing.again_ms = again_ms;
    film->times_asked = 0;
}

static void watch_for(Film *film, uint32_t milliseconds) {
    settle(film);
    shoot(film);
    for (uint32_t time = FRAME_MS; time < milliseconds; time += FRAME_MS) {
        run_frame(film);
        shoot(film);
    }
}

// Where steps take time, the next move would wait for this anyway.
static void finish_step(Film *film) {
    const GameState *game = &film->dual.play.game;
    for (uint32_t frames = 0;
         frames < MOST_FILMED_TURNS && !game->won && game->hero_motion != HERO_STANDING; frames++) {
        run_frame(film);
        settle(film);
        shoot(film);
    }
}

// The game's own clock is off, but for the one frame of a tick.
static void film_move(Film *film, Move move) {
    if (move.kind == MOVE_TICK) {
        film->dual.play.turns.timing.tick_ms = 1;
    } else {
        buttons_press(&film->dual.play.buttons, button_of_move(move.kind));
    }
    run_frame(film);
    film->dual.play.turns.timing.tick_ms = 0;
    if (film->tick_ms == 0) {
        watch_for(film, MOVE_MS);
    } else {
        watch_for(film, move.kind == MOVE_TICK ? film->tick_ms : REALTIME_MOVE_MS);
    }
    finish_step(film);
}

bool film_replay(Project *project, uint32_t level, const char *moves, const Target *target,
                 Buffer *out) {
    const Canvas canvas = target_new_canvas(target, &project->arena);
    const Pack *pack = project->pack;
    Film film = {.target = target,
                 .pack = pack,
                 .canvas = canvas,
                 .tick_ms = at_most(pack->realtime_ms, LONGEST_PAUSE_MS)};
    const PlayPlatform platform = {.screen_width = target->width,
                                   .screen_height = target->height,
                                   .frame_microseconds = FRAME_MS * MILLISECOND,
                                   .memory = project_engine_memory(project, level)};
    if (target->has_touch_screen) {
        dual_screen_start(&film.dual, pack, &platform);
    } else {
        play_start(&film.dual.play, pack, &platform);
    }
    Timing *timing = &film.dual.play.turns.timing;
    timing->again_ms = at_most(timing->again_ms, LONGEST_PAUSE_MS);
    timing->tick_ms = timing->throttle_ms = 0;
    film.dual.play.turns.turn_hooks = (TurnHooks){.context = &film, .should_yield = is_endless};
    play_show(&film.dual.play, progress_jump_to_level(&film.dual.play, level));

    gif_start(&film.gif, canvas.width, canvas.height, pack, out);
    watch_for(&film, OPENING_MS);
    for (Move move; !film.dual.play.game.won && move_parse(&moves, &move);) {
        film_move(&film, move);
    }
    watch_for(&film, CLOSING_MS);
    return gif_finish(&film.gif);
}
