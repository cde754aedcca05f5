// Time is counted in whole frames. A game with no frames, facings or tweens has no troupe, and
// only the camera has work to do.
#include "runtime/play/staging/director.h"

#include <string.h>

#include "runtime/draw/scenery.h"
#include "runtime/draw/status.h"
#include "runtime/play/pages/sheet.h"
#include "runtime/play/staging/glide.h"
#include "runtime/rules/sight.h"

enum {
    WATCHED_MARGIN = 3, // cells round the view, from where an object may slide into it
    MOST_FRAMES_MADE_UP = 256,
    WENT_BACK = OUTCOME_TRIED_UNDO | OUTCOME_RESTARTED,
};

_Static_assert(sizeof(Troupe) <= TRAIL_ROOM && TRAIL_ROOM % sizeof(uint64_t) == 0,
               "a troupe fits, and leaves the engine's memory aligned");

static const PackArt *art_of(const Director *director) {
    return pack_art(director->game->pack);
}

static void hire_troupe(Director *director) {
    Engine *engine = director->game->engine;
    Troupe *troupe = memset(engine_reserve(engine, TRAIL_ROOM), 0, sizeof *troupe);
    engine_set_trail(engine, &troupe->trail);
    troupe->slides.frames = glide_frames(director->game->pack, director->frame_microseconds);
    director->screen->cast.headings = troupe->headings;
    director->screen->cast.figures = troupe->figures;
    director->troupe = troupe;
}

static bool is_sliding(const Director *director) {
    return director->troupe && director->troupe->slides.count > 0;
}

void director_init(Director *director, GameState *game, Screen *screen,
                   uint32_t frame_microseconds) {
    const PackArt *art = pack_art(game->pack);
    *director = (Director){
        .game = game,
        .screen = screen,
        .art_mode = art->first_mode,
        .frame_microseconds = frame_microseconds,
        .has_clock = art->all_traits & PACK_TRAIT_ANIMATED || game->pack->scenery,
    };
    if (trail_is_wanted(game->pack)) {
        hire_troupe(director);
    }
}

static void take_view(Director *director) {
    Screen *screen = director->screen;
    screen->view = camera_view(&director->camera, director->game);
    screen->cast.left = director->game->left;
    screen->cast.top = director->game->top;
    const View view = screen->view;
    if (director->troupe) {
        director->troupe->trail.watched =
            (TrailArea){view.left - screen->cast.left - WATCHED_MARGIN,
                        view.top - screen->cast.top - WATCHED_MARGIN,
                        view.columns + 2U * WATCHED_MARGIN, view.rows + 2U * WATCHED_MARGIN};
    }
}

// A timed step has four poses, so that the hero looks as he does on a machine with no rule engine.
static void pose_hero(const Director *director) {
    const Camera *camera = &director->camera;
    const Pack *pack = director->game->pack;
    const Cast *cast = &director->screen->cast;
    Walker walker = *game_walker(director->game);
    walker.tick = (uint8_t)(1 + camera->step_age * WALKER_TICKS / camera->setup.glide_frames);
    for (Figure *figure = cast->figures; figure < cast->figures + cast->figure_count; figure++) {
        if (pack_traits(pack)[figure->object] & PACK_TRAIT_PLAYER &&
            figure->column == walker.place.x && figure->row == walker.place.y) {
            figure->sprite = (uint16_t)wardrobe_walking_sprite(
                wardrobe_of(pack, camera->setup.art_mode), figure->object, walker.place.facing,
                walker_pose(&walker), WALKER_STANDING);
        }
    }
}

static void place_figures(Director *director) {
    slides_place(&director->troupe->slides, director->game->pack, director->screen);
    if (camera_is_following_step(&director->camera)) {
        pose_hero(director);
    }
    director->screen->cast.revision++;
}

static void recast(Director *director) {
    Cast *cast = &director->screen->cast;
    slides_lift(&director->troupe->slides, director->game, director->troupe->trail.watched, cast);
    cast->stacking++;
    place_figures(director);
}

static bool has_moving_scenery(const Cast *cast) {
    return cast->scenery && cast->scenery->animations.count > 0;
}

static void turn_scenery(Director *director, uint32_t idle_ms) {
    Cast *cast = &director->screen->cast;
    if (has_moving_scenery(cast) && (idle_ms == 0 || idle_ms >= director->scenery_change_ms)) {
        director->scenery_change_ms =
            scenery_next_change(director->game->pack, cast->scenery, idle_ms);
        cast->revision++;
    }
}

static void set_clock(Director *director, uint32_t idle_ms) {
    const PackArt *art = art_of(director);
    Cast *cast = &director->screen->cast;
    const uint32_t beat = art->all_traits & PACK_TRAIT_ANIMATED ? idle_ms / art->beat_ms : 0;
    cast->revision += beat != cast->beat;
    turn_scenery(director, idle_ms);
    cast->beat = beat;
    cast->idle_ms = idle_ms;
}

static void reset_clock(Director *director) {
    director->owes_reset = false;
    director->idle_microseconds = 0;
    set_clock(director, 0);
}

void director_settle(Director *director, Time now) {
    director->now = now;
    reset_clock(director);
    director->owes_reset = director->game->again != AGAIN_NONE;
    camera_settle(&director->camera);
    take_view(director);
    if (director->troupe) {
        director->troupe->slides.count = 0;
        recast(director);
    }
}

// What the level's opening turn moves is where it belongs from the first, but faces its way.
void director_start_level(Director *director) {
    GameState *game = director->game;
    Troupe *troupe = director->troupe;
    game->outcomes &= OUTCOME_PLAYED;
    if (troupe) {
        headings_start(&director->screen->cast, &troupe->facing_history, game);
        headings_follow(&director->screen->cast, &troupe->facing_history, game, &troupe->trail);
    }
    game->outcomes = 0;
}

void director_frame(Director *director, int32_t screen_width, int32_t screen_height) {
    const GameState *game = director->game;
    const bool has_status = (game->pack->flags & PACK_STATUS_TEXT || game->level->move_limit) &&
                            !director->has_hud && screen_height > STATUS_HEIGHT;
    const int32_t strip = has_status ? STATUS_HEIGHT * sheet_zoom(screen_width, screen_height) : 0;
    director->screen->status_height = (uint32_t)strip;
    director->screen->cast.scenery =
        pack_level_scenery(director->game->pack, director->game->level);
    const bool glides = director->troupe || game->has_timed_steps;
    camera_start(
        &director->camera, game,
        (CameraSetup){director->art_mode, screen_width, screen_height - strip,
                      glides ? glide_frames(game->pack, director->frame_microseconds) : 0});
    director_settle(director, director->now);
}

static bool is_moving(const Director *director) {
    return is_sliding(director) || !camera_is_still(&director->camera);
}

uint32_t director_pause_ms(const Director *director) {
    const Cast *cast = &director->screen->cast;
    const uint32_t beat_ms = art_of(director)->beat_ms;
    uint32_t next_ms = (cast->idle_ms / beat_ms + 1) * beat_ms;
    if (has_moving_scenery(cast) && director->scenery_change_ms < next_ms) {
        next_ms = director->scenery_change_ms;
    }
    return is_moving(director) || next_ms < cast->idle_ms ? 0 : next_ms - cast->idle_ms;
}

static void run_clock(Director *director, uint32_t microseconds) {
    if (!director->has_clock) {
        return;
    }
    const uint32_t passed = director->idle_microseconds + microseconds;
    director->idle_microseconds = passed % MILLISECOND;
    set_clock(director, director->screen->cast.idle_ms + passed / MILLISECOND);
}

// Returns whether the figures have to be listed again.
static bool pass_time(Director *director, Time now) {
    const uint32_t passed = now - director->now;
    director->now = now;
    run_clock(director, passed);
    if (!is_moving(director)) {
        return false;
    }
    const uint32_t frames = passed / director->frame_microseconds;
    for (uint32_t i = 0; i < frames && i < MOST_FRAMES_MADE_UP; i++) {
        camera_advance(&director->camera);
    }
    take_view(director);
    return is_sliding(director) && slides_advance(&director->troupe->slides, frames);
}

static void reset_clock_if_still(Director *director) {
    if (director->owes_reset && !is_moving(director) && director->game->again == AGAIN_NONE) {
        reset_clock(director);
    }
}

void director_advance(Director *director, Time now) {
    if (now == director->now) {
        return;
    }
    if (pass_time(director, now)) {
        recast(director);
    } else if (is_sliding(director)) {
        place_figures(director);
    }
    reset_clock_if_still(director);
}

// What slid or turned in the map that the hero has left is forgotten.
static void follow_to_new_map(Director *director) {
    const GameState *game = director->game;
    Cast *cast = &director->screen->cast;
    if (cast->scenery != pack_level_scenery(game->pack, game->level)) {
        cast->scenery = pack_level_scenery(game->pack, game->level);
        director->scenery_change_ms = 0;
        director->screen->revision++;
    }
    if (director->troupe) {
        director->troupe->slides.count = 0;
        headings_start(cast, &director->troupe->facing_history, game);
    }
}

// The trail has no step that came over a seam, so the slide of a timed step is always started here.
static void slide_hero(Slides *slides, const GameState *game) {
    const WorldPlace place = game_hero_place(game);
    const PackHero hero = game_hero_objects(game);
    for (uint32_t i = 0; i < PACK_HERO_OBJECTS && hero.objects[i] != PACK_NONE; i++) {
        slides_add(slides, game->pack,
                   (TrailStep){(uint16_t)(place.x - direction_dx(place.facing)),
                               (uint16_t)(place.y - direction_dy(place.facing)), hero.objects[i],
                               (uint8_t)place.facing, false});
    }
}

static void follow_troupe(Director *director, bool has_jumped) {
    const GameState *game = director->game;
    Troupe *troupe = director->troupe;
    headings_follow(&director->screen->cast, &troupe->facing_history, game, &troupe->trail);
    if (has_jumped) {
        troupe->slides.count = 0;
        return;
    }
    if (game->outcomes & OUTCOME_PLAYED) {
        slides_start(&troupe->slides, game->pack, &troupe->trail);
    }
    if (game->outcomes & OUTCOME_STEPPED) {
        slide_hero(&troupe->slides, game);
    }
}

void director_follow(Director *director, Time now) {
    GameState *game = director->game;
    Troupe *troupe = director->troupe;
    const bool has_jumped = game->outcomes & WENT_BACK;
    if (now != director->now) {
        pass_time(director, now);
    }
    director->owes_reset |= (game->outcomes & (OUTCOME_TRIED_MOVE | WENT_BACK)) != 0;
    if (game->outcomes & OUTCOME_ENTERED_MAP) {
        follow_to_new_map(director);
    }
    if (troupe) {
        follow_troupe(director, has_jumped);
    }
    if (camera_follow(&director->camera, game, !has_jumped)) {
        take_view(director);
    }
    if (troupe) {
        recast(director);
    }
    reset_clock_if_still(director);
    game->outcomes = 0;
}

bool director_is_at_rest(const Director *director) {
    const GameState *game = director->game;
    const uint8_t *traits = pack_traits(game->pack);
    for (uint32_t object = 0; object < game->pack->objects.count; object++) {
        if (traits[object] & PACK_TRAIT_ANIMATED &&
            (game->has_surroundings || sight_may_hold(game->engine, object))) {
            return false;
        }
    }
    return !is_moving(director) && !has_moving_scenery(&director->screen->cast);
}
