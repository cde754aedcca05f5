// The loop wakes once a frame, and a frame in which nothing has happened draws nothing.
#include "src/cli/player/player.h"

#include <stdio.h>
#include <string.h>

#include "runtime/play/progress.h"
#include "src/cli/player/carry.h"
#include "src/cli/player/desk.h"

static const double FRAME_SECONDS = FRAME_MICROSECONDS / 1e6;
static const double LONGEST_GAP_SECONDS = 1; // after which the program was stopped, not slow

// ---- Time ----

// Reading takes time that a real-time game would not wait for.
static bool is_held_still(const Desk *desk) {
    return desk->shows_keys ||
           (desk->hint.state > HINT_WANTED && desk->running->project.pack->realtime_ms > 0);
}

// Returns whether a new frame has begun.
static bool keep_time(Desk *desk) {
    const double now = os_wall_seconds();
    if (now - desk->frame_began > LONGEST_GAP_SECONDS) {
        desk->frame_began = now - FRAME_SECONDS;
    }
    const uint32_t frames = (uint32_t)((now - desk->frame_began) / FRAME_SECONDS);
    desk->frame_began += frames * FRAME_SECONDS;
    for (uint32_t i = 0; i < frames && desk->running && !is_held_still(desk); i++) {
        play_sample_buttons(&desk->running->play, desk->held);
    }
    return frames > 0;
}

static void wait_for_next_frame(const Desk *desk) {
    const double seconds = desk->frame_began + FRAME_SECONDS - os_wall_seconds();
    if (seconds > 0) {
        os_sleep(seconds);
    }
}

// ---- What the running game calls ----

static void note_start(void *context, bool is_from_save) {
    Build *build = ((Desk *)context)->running;
    journal_start(&build->journal, &build->play.game, is_from_save);
}

static void note_move(void *context, Move move) {
    journal_add(&((Desk *)context)->running->journal, move);
}

// This does for a long turn what a console's interrupt does. It also lets an author close the
// window on an endless rule, or mend it.
static bool should_yield(void *context) {
    Desk *desk = context;
    if (!keep_time(desk)) {
        return false;
    }
    desk_take_buttons(desk);
    desk->must_reload |= file_watcher_poll(&desk->watcher, desk->latest);
    return desk->must_reload || desk->waiting_tool != TOOL_NONE;
}

static void render_sound(void *context, int16_t *samples, uint32_t count) {
    audio_render(context, samples, count);
}

// ---- Editions ----

static void begin_first(Desk *desk) {
    Play *play = &desk->running->play;
    const uint32_t count = desk->running->project.pack->levels.count;
    const uint32_t level = desk->first_level < count ? desk->first_level : count;
    if (level > 0) {
        play_show(play, progress_jump_to_level(play, level - 1));
    }
    desk_notice(desk, "F1 lists the keys");
}

static void follow_on(Desk *desk, Build *earlier) {
    const bool is_kept = carry_place(earlier, desk->running);
    const bool has_warnings = desk->running->project.diagnostics.list.count > 0;
    desk_notice(desk, "Reloaded%s%s", has_warnings ? ", with warnings in the terminal" : "",
                is_kept ? "" : ". The level starts again");
}

// Takes over an edition, and runs it if it is good.
static void adopt(Desk *desk, Build *build) {
    if (desk->latest != desk->running) {
        build_free(desk->latest);
    }
    desk->latest = build;
    desk->must_draw = true;
    if (build->status != STATUS_DONE) {
        *desk->notice = '\0';
        return;
    }
    hint_drop(&desk->hint);
    Build *earlier = desk->running;
    desk->running = build;
    build_start(build, desk->window->data_folder(),
                (TurnHooks){desk, note_start, note_move, should_yield});
    build->play.buttons.held = desk->held;
    if (earlier) {
        follow_on(desk, earlier);
    } else {
        begin_first(desk);
    }
    desk->window->set_sound_source((SampleSource){&build->audio, render_sound});
    build_free(earlier);
}

// ---- The loop ----

static void advance(Desk *desk) {
    Build *build = desk->running;
    save_file_refresh(&build->save, &build->play);
    const double frame_ends = desk->frame_began + FRAME_SECONDS;
    for (bool is_busy = !is_held_still(desk); is_busy;) {
        is_busy = play_step(&build->play) && os_wall_seconds() < frame_ends;
    }
    const char *problem = save_file_flush(&build->save);
    if (problem) {
        desk_notice(desk, "Your progress could not be saved: %s", problem);
        fprintf(stderr, "tesela: warning: %s\n", desk->notice);
    }
    char before[sizeof desk->hint.text];
    memcpy(before, desk->hint.text, sizeof before);
    hint_update(&desk->hint, build);
    desk->must_draw |= strcmp(before, desk->hint.text) != 0;
}

static void run_frame(Desk *desk) {
    keep_time(desk);
    desk_take_events(desk);
    if (desk->must_reload || file_watcher_poll(&desk->watcher, desk->latest)) {
        desk->must_reload = false;
        adopt(desk, build_new(&desk->options, &desk->decoded_clips));
    }
    if (desk->running && !desk->is_closed) {
        advance(desk);
    }
    desk_draw(desk);
}

static void clear_desk(Desk *desk) {
    hint_drop(&desk->hint);
    if (desk->latest != desk->running) {
        build_free(desk->latest);
    }
    build_free(desk->running);
    decoded_clips_free(&desk->decoded_clips);
    display_free(&desk->display);
}

Status player_run(const DesktopWindow *window, const Options *options) {
    Desk desk = {.window = window, .options = *options, .first_level = options->level};
    Build *first = build_new(&desk.options, &desk.decoded_clips);
    desk.options.level = 0; // a later edit may take that level away
    const char *problem = first->status == STATUS_USAGE ? NULL : window->open(os_mute_stderr);
    if (problem || first->status == STATUS_USAGE) {
        build_free(first);
        clear_desk(&desk);
        return !problem ? STATUS_USAGE
                        : fail(STATUS_FAULT,
                               "cannot open a window: %s\n'tesela shot' makes pictures without "
                               "one, and 'tesela build' a game to play elsewhere",
                               problem);
    }
    desk.frame_began = os_wall_seconds();
    adopt(&desk, first);
    while (!desk.is_closed) {
        run_frame(&desk);
        wait_for_next_frame(&desk);
    }
    window->close();
    clear_desk(&desk);
    return STATUS_DONE;
}
