// `tesela play`: a game in a window, which is built again whenever its files change.
//
// The loop wakes once a frame. It takes the window's events, looks for changed files, advances the
// game, and draws if anything has changed. A new build that has no errors takes over the place of
// the running one (src/project/session.h). One that has errors is only shown in a panel, and the
// last good build goes on running.
#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "runtime/base/integers.h"
#include "src/cli/player/display.h"
#include "src/cli/player/hint.h"
#include "src/cli/player/save_file.h"
#include "src/project/decoded_clips.h"

enum {
    FRAME_MICROSECONDS = 16667,
    CHARACTERS_READ_PER_SECOND = 20,
    INITIAL_WIDTH = 240, // until the window is drawn
    INITIAL_HEIGHT = 160,
    // After polling the files, wait this many times as long as the poll took, so that a game of
    // many files does not keep the processor busy.
    POLL_IDLE_RATIO = 150,
};

static const double FRAME_SECONDS = FRAME_MICROSECONDS / 1e6;
// A longer gap between two frames means that the program was suspended, and is not made up for.
static const double MAX_GAP_SECONDS = 1;

// One build of the game. If it has no errors, it also holds the running game.
typedef struct {
    Project project;
    Status status;
    uint64_t stamp; // the stamp of its files when they were read
    Session session;
    Audio audio;
    SaveFile save;
} Build;

typedef struct {
    const DesktopWindow *window;
    Options options;
    uint32_t first_level; // where the first good build starts, counting from 1; or 0
    Build *running;       // the last good build; null if there has been none
    Build *latest;        // the same, or a later one that failed
    DecodedClips decoded_clips;
    double next_poll_time;
    uint64_t polled_stamp; // the stamp of the game's files at the last poll
    Hint hint;

    uint32_t held; // BUTTON_ bits
    bool uses_pad;
    Shortcut pending_shortcut; // pressed, but not yet acted on
    bool must_reload;
    bool is_closed;
    double frame_start_time; // the game's clock has been brought up to here

    DesktopDisplay display;
    bool shows_keys;
    char notice[200];
    double notice_end_time;
    bool must_draw;
} DesktopPlayer;

// ---- Builds ----

// Compiles the game, and prints the diagnostics.
static Build *build_new(const Options *options, DecodedClips *clips) {
    Build *build = check_allocation(calloc(1, sizeof *build));
    build->stamp = os_file_info(options->game).stamp;
    build->status = project_open(&build->project, options,
                                 (PackOptions){.clip_cache = decoded_clips_lookup(clips)});
    if (build->status == STATUS_DONE) {
        decoded_clips_sweep(clips);
    }
    build->stamp += project_disk(&build->project)->stamp;
    return build;
}

// Returns true if the files have changed since the latest build, and have stopped changing.
//
// Each file is examined by name. Unlike the kernel's notifications, that works in the same way for
// a file that is renamed into place, missing, behind a link or on a shared drive. Two polls must
// agree, so that a file is not read while an editor is still writing it.
static bool have_files_changed(DesktopPlayer *player) {
    const Build *build = player->latest;
    const double now = os_wall_seconds();
    if (now < player->next_poll_time) {
        return false;
    }
    const double began = os_thread_cpu_seconds();
    const Disk *disk = project_disk(&build->project);
    const uint64_t before = player->polled_stamp;
    player->polled_stamp = os_file_info(disk->path).stamp + disk_stamp(disk);
    if (player->polled_stamp == build->stamp) {
        player->next_poll_time = now + (os_thread_cpu_seconds() - began) * POLL_IDLE_RATIO;
    }
    return player->polled_stamp != build->stamp && player->polled_stamp == before;
}

// Starts a build that has no errors at its title screen.
static void build_start(Build *build, const char *data_folder, TurnHooks turn_hooks) {
    Project *project = &build->project;
    save_file_open(&build->save, project, project->input.path, data_folder);
    audio_init(&build->audio, project->pack);
    const PlayPlatform platform = {
        .screen_width = INITIAL_WIDTH,
        .screen_height = INITIAL_HEIGHT,
        .frame_microseconds = FRAME_MICROSECONDS,
        .storage = memory_storage(&build->save.memory),
        .other_storage = memory_storage(&build->save.other_memory),
        .memory = project_engine_memory(project, GAME_ANY_LEVEL),
        .audio = &build->audio,
        .key_names = KEYS_OF_KEYBOARD,
    };
    play_start(&build->session.play, project->pack, &platform);
    build->session.play.turns.turn_hooks = turn_hooks;
}

static void build_free(Build *build) {
    if (build) {
        session_free(&build->session);
        save_file_close(&build->save);
        project_close(&build->project);
        free(build);
    }
}

// Returns null if no build has been good yet.
static Play *running_play(const DesktopPlayer *player) {
    return player->running ? &player->running->session.play : NULL;
}

// ---- Drawing ----

// Shows a line for a few seconds.
__attribute__((format(printf, 2, 3))) static void show_notice(DesktopPlayer *player,
                                                              const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(player->notice, sizeof player->notice, format, arguments);
    va_end(arguments);
    player->notice_end_time =
        os_wall_seconds() + 1 + (double)strlen(player->notice) / CHARACTERS_READ_PER_SECOND;
    player->must_draw = true;
}

static const char *window_title(const DesktopPlayer *player, Arena *arena) {
    const Game *game = player->running ? player->running->project.game : NULL;
    const char *name = game && *game->prelude.title ? game->prelude.title : player->options.game;
    const uint32_t level = game ? session_level(&player->running->session) : 0;
    return arena_format(arena, "%s%s%s - Tesela", name,
                        level ? arena_format(arena, " - level %u of %u", level, game->level_count)
                              : "",
                        player->latest != player->running ? " - error" : "");
}

static void draw_game(DesktopPlayer *player) {
    DesktopDisplay *display = &player->display;
    Play *play = running_play(player);
    const Picture size = {NULL, display->picture.width, display->picture.height};
    display_fit(display, play,
                player->latest == player->running
                    ? size.height
                    : draw_error_panel(size, &player->latest->project, true));
    play_set_key_names(play,
                       player->uses_pad || display->shows_console ? KEYS_OF_PAD : KEYS_OF_KEYBOARD);
    display_draw(display, play);
}

static void draw_panels(const DesktopPlayer *player) {
    const Picture picture = player->display.picture;
    if (player->latest != player->running) {
        draw_error_panel(picture, &player->latest->project, player->running != NULL);
    }
    if (player->shows_keys) {
        draw_keys_panel(picture);
    } else if (*player->notice || *player->hint.text) {
        draw_notice_panel(picture, *player->notice ? player->notice : player->hint.text);
    }
}

static void draw_window(DesktopPlayer *player) {
    if (*player->notice && os_wall_seconds() > player->notice_end_time) {
        *player->notice = '\0';
        player->must_draw = true;
    }
    const Play *play = running_play(player);
    if (!player->must_draw &&
        !(play && screen_needs_redraw(&player->display.drawn, &play->screen, &play->game))) {
        return;
    }
    player->must_draw = false;
    display_clear(&player->display, player->window->get_size());
    if (player->running) {
        draw_game(player);
    }
    draw_panels(player);
    Arena arena = {0};
    player->window->show(player->display.picture, window_title(player, &arena));
    arena_free(&arena);
}

// ---- Saving ----

static void write_save(DesktopPlayer *player) {
    const char *problem = save_file_flush(&player->running->save);
    if (problem) {
        show_notice(player, "Your progress could not be saved: %s", problem);
        fprintf(stderr, "tesela: warning: %s\n", player->notice);
    }
}

// A world saves only once the hero has stood still, so leaving it must not wait for that.
static void save_before_leaving(DesktopPlayer *player) {
    if (player->running) {
        save_file_refresh(&player->running->save, running_play(player));
        play_save_pending(running_play(player));
        write_save(player);
    }
}

// ---- Keys, pads and the mouse ----

static void skip_level(DesktopPlayer *player, bool is_forwards) {
    Build *build = player->running;
    save_before_leaving(player);
    if (session_skip_level(&build->session, is_forwards)) {
        show_notice(player, "Level %u of %u", session_level(&build->session),
                    build->project.pack->levels.count);
    } else {
        show_notice(player, "There is no %s level", is_forwards ? "later" : "earlier");
    }
}

static void toggle_hint(DesktopPlayer *player) {
    *player->notice = '\0';
    if (player->hint.state != HINT_NONE) {
        hint_cancel(&player->hint);
    } else if (session_level(&player->running->session) > 0) {
        hint_request(&player->hint);
    } else {
        show_notice(player, "Hints are for levels");
    }
}

static void run_shortcut(DesktopPlayer *player, Shortcut shortcut) {
    player->shows_keys = shortcut == SHORTCUT_KEYS && !player->shows_keys;
    player->is_closed |= shortcut == SHORTCUT_QUIT;
    player->must_draw = true;
    if (shortcut == SHORTCUT_FULL_SCREEN) {
        player->window->toggle_full_screen();
    } else if (shortcut == SHORTCUT_CONSOLE_VIEW) {
        player->display.shows_console = !player->display.shows_console;
        show_notice(player,
                    player->display.shows_console ? "As on a Game Boy Advance" : "Whole window");
    } else if (player->running && shortcut == SHORTCUT_SELECT &&
               game_allows(&running_play(player)->game, MOVE_FLY)) {
        buttons_press(&running_play(player)->buttons, BUTTON_FLY);
    } else if (player->running && (shortcut == SHORTCUT_HINT || shortcut == SHORTCUT_SELECT)) {
        toggle_hint(player);
    } else if (player->running &&
               (shortcut == SHORTCUT_NEXT_LEVEL || shortcut == SHORTCUT_PREVIOUS_LEVEL)) {
        skip_level(player, shortcut == SHORTCUT_NEXT_LEVEL);
    }
}

// A press closes the list of keys, and ends a hint that has paused a real-time game. Returns true
// if it closed the list, in which case the game must not see it.
static bool dismiss_panels(DesktopPlayer *player) {
    const bool showed_keys = player->shows_keys;
    const bool ends_hint =
        player->hint.state != HINT_NONE && player->running->project.pack->realtime_ms;
    if (ends_hint) {
        hint_cancel(&player->hint);
    }
    player->shows_keys = false;
    player->must_draw |= showed_keys || ends_hint;
    return showed_keys;
}

static void handle_buttons(DesktopPlayer *player, const WindowEvent *event) {
    const bool is_press = (event->held & ~player->held) != 0;
    const bool is_consumed = is_press && dismiss_panels(player);
    player->held = event->held;
    if (is_press && player->uses_pad != event->is_from_pad) {
        player->uses_pad = event->is_from_pad;
        player->must_draw = true;
    }
    if (player->running && is_consumed) {
        running_play(player)->buttons.held = player->held;
    } else if (player->running) {
        buttons_set_held(&running_play(player)->buttons, player->held);
    }
}

static void handle_mouse(DesktopPlayer *player, const WindowEvent *event) {
    const DesktopDisplay *display = &player->display;
    if ((event->kind == WINDOW_CLICK && dismiss_panels(player)) || !player->running ||
        display->zoom == 0) {
        return;
    }
    const int32_t x = (event->x - display->left) / display->zoom;
    const int32_t y = (event->y - display->top) / display->zoom;
    (event->kind == WINDOW_CLICK ? play_pointer_click : play_pointer_move)(running_play(player), x,
                                                                           y);
}

// Acts on what the user has done since the last call, up to the first shortcut. In the middle of a
// turn the mouse is ignored.
static void handle_events(DesktopPlayer *player, bool is_in_turn) {
    for (WindowEvent event;
         !player->pending_shortcut && (event = player->window->next_event()).kind;) {
        if (event.kind == WINDOW_BUTTONS) {
            handle_buttons(player, &event);
        } else if (event.kind == WINDOW_SHORTCUT) {
            player->pending_shortcut = event.shortcut;
        } else if (event.kind == WINDOW_EXPOSED) {
            player->must_draw = true;
        } else if (!is_in_turn) {
            handle_mouse(player, &event);
        }
    }
}

// ---- Time ----

// The game is paused while the player reads the keys, or a hint in a real-time game.
static bool is_paused(const DesktopPlayer *player) {
    return player->shows_keys ||
           (player->hint.state > HINT_REQUESTED && player->running->project.pack->realtime_ms > 0);
}

// Brings the game's clock up to now, and returns whether a new frame has begun.
static bool advance_clock(DesktopPlayer *player) {
    const double now = os_wall_seconds();
    if (now - player->frame_start_time > MAX_GAP_SECONDS) {
        player->frame_start_time = now - FRAME_SECONDS;
    }
    const uint32_t frames = (uint32_t)((now - player->frame_start_time) / FRAME_SECONDS);
    player->frame_start_time += frames * FRAME_SECONDS;
    for (uint32_t i = 0; i < frames && player->running && !is_paused(player); i++) {
        play_sample_buttons(running_play(player), player->held);
    }
    return frames > 0;
}

// ---- The running game's callbacks ----

static void on_level_start(void *context, bool is_from_save) {
    session_log_start(&((DesktopPlayer *)context)->running->session, is_from_save);
}

static void on_move(void *context, Move move) {
    session_log_move(&((DesktopPlayer *)context)->running->session, move);
}

// During a long turn this keeps the clock and the buttons up to date, as an interrupt does on a
// console. It also lets an author close the window on an endless rule, or fix the rule.
static bool should_yield(void *context) {
    DesktopPlayer *player = context;
    if (!advance_clock(player)) {
        return false;
    }
    handle_events(player, true);
    player->must_reload |= have_files_changed(player);
    return player->must_reload || player->pending_shortcut != SHORTCUT_NONE;
}

static void render_sound(void *context, int16_t *samples, uint32_t count) {
    audio_render(context, samples, count);
}

// ---- Reloading ----

// Takes ownership of a new build, and runs it if it has no errors.
static void install_build(DesktopPlayer *player, Build *build) {
    if (player->latest != player->running) {
        build_free(player->latest);
    }
    player->latest = build;
    player->must_draw = true;
    if (build->status != STATUS_DONE) {
        *player->notice = '\0';
        return;
    }
    hint_cancel(&player->hint);
    Build *earlier = player->running;
    player->running = build;
    build_start(build, player->window->data_folder(),
                (TurnHooks){player, on_level_start, on_move, should_yield});
    Play *play = running_play(player);
    play->buttons.held = player->held;
    if (earlier) {
        // Only the earlier build can tell that another window has saved during this one's
        // compiling.
        save_file_refresh(&earlier->save, &earlier->session.play);
        const bool is_kept = session_take_over(&earlier->session, &build->session, os_wall_seconds);
        show_notice(player, "Reloaded%s%s",
                    build->project.diagnostics.list.count ? ", with warnings in the terminal" : "",
                    is_kept ? "" : ". The level starts again");
    } else {
        const uint32_t level = min_u32(player->first_level, build->project.pack->levels.count);
        if (level > 0) {
            session_jump_to_level(&build->session, level - 1);
        }
        show_notice(player, "F1 lists the keys");
    }
    player->window->set_sound_source((SampleSource){&build->audio, render_sound});
    build_free(earlier);
}

// ---- The loop ----

static void advance_game(DesktopPlayer *player) {
    Build *build = player->running;
    save_file_refresh(&build->save, &build->session.play);
    const double frame_end_time = player->frame_start_time + FRAME_SECONDS;
    for (bool is_busy = !is_paused(player); is_busy;) {
        is_busy = play_step(&build->session.play) && os_wall_seconds() < frame_end_time;
    }
    write_save(player);
    char before[sizeof player->hint.text];
    memcpy(before, player->hint.text, sizeof before);
    hint_update(&player->hint, &build->session, build->project.game);
    player->must_draw |= strcmp(before, player->hint.text) != 0;
}

static void run_frame(DesktopPlayer *player) {
    advance_clock(player);
    // A shortcut waits a frame, so that the buttons that were pressed before it are played first.
    if (player->pending_shortcut != SHORTCUT_NONE) {
        run_shortcut(player, player->pending_shortcut);
        player->pending_shortcut = SHORTCUT_NONE;
    }
    handle_events(player, false);
    if (player->must_reload || have_files_changed(player)) {
        player->must_reload = false;
        install_build(player, build_new(&player->options, &player->decoded_clips));
    }
    if (player->running && !player->is_closed) {
        advance_game(player);
    }
    draw_window(player);
    const double seconds_left = player->frame_start_time + FRAME_SECONDS - os_wall_seconds();
    if (seconds_left > 0) {
        os_sleep(seconds_left);
    }
}

static void player_free(DesktopPlayer *player) {
    hint_cancel(&player->hint);
    if (player->latest != player->running) {
        build_free(player->latest);
    }
    build_free(player->running);
    decoded_clips_free(&player->decoded_clips);
    display_free(&player->display);
}

static Status run_window(const DesktopWindow *window, const Options *options) {
    DesktopPlayer player = {.window = window, .options = *options, .first_level = options->level};
    Build *first = build_new(&player.options, &player.decoded_clips);
    player.options.level = 0; // a later edit may take that level away
    const bool is_wrong_usage = first->status == STATUS_USAGE;
    const char *problem = is_wrong_usage ? NULL : window->open(os_mute_stderr);
    if (problem || is_wrong_usage) {
        build_free(first);
    } else {
        player.frame_start_time = os_wall_seconds();
        install_build(&player, first);
        while (!player.is_closed) {
            run_frame(&player);
        }
        save_before_leaving(&player);
        window->close();
    }
    player_free(&player);
    if (problem) {
        return fail(STATUS_FAULT,
                    "cannot open a window: %s\n'tesela shot' makes pictures without one, and "
                    "'tesela build' a game to play elsewhere",
                    problem);
    }
    return is_wrong_usage ? STATUS_USAGE : STATUS_DONE;
}

// The window is a module, which stays loaded until the program ends. If it cannot be loaded, this
// prints why and returns null.
static const DesktopWindow *load_window(void) {
    Arena arena = {0};
    void *module =
        os_load_library(arena_format(&arena, "%s" WINDOW_MODULE, os_program_folder(&arena)));
    arena_free(&arena);
    const DesktopWindow *window = module ? os_library_symbol(module, WINDOW_SYMBOL) : NULL;
    if (!window) {
        fail(STATUS_FAULT,
             "cannot open a window: %s\n'play' needs SDL2 (Debian's package is libsdl2-2.0-0), "
             "and " WINDOW_MODULE
             " in the same folder as tesela, which a build without libsdl2-dev leaves out",
             os_library_error());
    }
    return window;
}

static Status run(const Options *options) {
    // An error in the game can be fixed with the window open, but a mistyped name cannot.
    if (!os_can_read(options->game)) {
        return fail(STATUS_FAULT, "cannot read '%s': %s", options->game, strerror(errno));
    }
    if (os_file_info(options->game).kind == FILE_KIND_FOLDER) {
        return fail(STATUS_FAULT, "'%s' is a folder; name the game in it, such as its game.txt",
                    options->game);
    }
    const DesktopWindow *window = load_window();
    return window ? run_window(window, options) : STATUS_FAULT;
}

const Verb play_verb = {
    "play",
    "Play a game in a window, which follows your edits",
    "Usage: tesela play GAME [--level N]\n\n"
    "Plays the game in a window. When you save the game or a file that it uses, it is built again\n"
    "and you stay where you were. An error is shown in the window, and the last good build goes\n"
    "on running.\n\n"
    "The arrows move, X acts, Z undoes, R restarts and Esc opens the menu. F1 lists the other\n"
    "keys, which skip levels, show the console's screen and ask the solver for a hint.\n\n"
    "  --level N  start in this level, counting from 1 and leaving out messages\n",
    OPTION_LEVEL,
    run,
};
