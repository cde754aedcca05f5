// After each turn the animator reads the game's outcomes and the engine's record of what moved, and
// starts slides and camera movements to match. It then advances them in whole frames. In a game
// whose objects never slide or turn there is no ObjectAnimation, and only the camera and the idle
// clock have work to do.
#include "runtime/play/animator.h"

#include <string.h>

#include "runtime/draw/scenery.h"
#include "runtime/draw/status.h"
#include "runtime/play/pages/builder.h"
#include "runtime/play/tween.h"
#include "runtime/rules/sight.h"

enum {
    // An object this many cells outside the view may still slide into it.
    TRACKED_MARGIN = 3,
    MAX_CATCH_UP_FRAMES = 256,
    UNDO_OR_RESTART = OUTCOME_TRIED_UNDO | OUTCOME_RESTARTED,
};

_Static_assert(sizeof(ObjectAnimation) <= TRAIL_ROOM && TRAIL_ROOM % sizeof(uint64_t) == 0,
               "the animation state must fit, and leave the engine's memory aligned");

static void animation_init(Director *director) {
    Engine *engine = director->game->engine;
    ObjectAnimation *animation = memset(engine_reserve(engine, TRAIL_ROOM), 0, sizeof *animation);
    engine_set_trail(engine, &animation->trail);
    animation->slides.frames = tween_frames(director->game->pack, director->frame_microseconds);
    director->screen->cast.headings = animation->headings;
    director->screen->cast.figures = animation->figures;
    director->animation = animation;
}

static bool is_sliding(const Director *director) {
    return director->animation && director->animation->slides.count > 0;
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
        animation_init(director);
    }
}

static void update_view(Director *director) {
    Screen *screen = director->screen;
    screen->view = camera_view(&director->camera, director->game);
    screen->cast.left = director->game->left;
    screen->cast.top = director->game->top;
    const View view = screen->view;
    if (director->animation) {
        director->animation->trail.watched =
            (TrailArea){view.left - screen->cast.left - TRACKED_MARGIN,
                        view.top - screen->cast.top - TRACKED_MARGIN,
                        view.columns + 2U * TRACKED_MARGIN, view.rows + 2U * TRACKED_MARGIN};
    }
}

// A timed step shows the same four poses as on the Arduino, which has no rule engine, so that the
// hero looks the same on every platform.
static void set_hero_sprite(const Director *director) {
    const Camera *camera = &director->camera;
    const Pack *pack = director->game->pack;
    const Cast *cast = &director->screen->cast;
    Walker walker = *game_walker(director->game);
    walker.tick = (uint8_t)(1 + camera->step_age * WALKER_TICKS / camera->config.tween_frames);
    for (Figure *figure = cast->figures; figure < cast->figures + cast->figure_count; figure++) {
        if (pack_traits(pack)[figure->object] & PACK_TRAIT_PLAYER &&
            figure->column == walker.place.x && figure->row == walker.place.y) {
            figure->sprite = (uint16_t)wardrobe_walking_sprite(
                wardrobe_of(pack, camera->config.art_mode), figure->object, walker.place.facing,
                walker_pose(&walker), WALKER_STANDING);
        }
    }
}

static void position_floating_sprites(Director *director) {
    slides_position_sprites(&director->animation->slides, director->game->pack, director->screen);
    if (camera_is_following_step(&director->camera)) {
        set_hero_sprite(director);
    }
    director->screen->cast.revision++;
}

static void rebuild_floating_sprites(Director *director) {
    Cast *cast = &director->screen->cast;
    slides_list_sprites(&director->animation->slides, director->game,
                        director->animation->trail.watched, cast);
    cast->stacking++;
    position_floating_sprites(director);
}

static bool has_moving_scenery(const Cast *cast) {
    return cast->scenery && cast->scenery->animations.count > 0;
}

static void advance_scenery(Director *director, uint32_t idle_ms) {
    Cast *cast = &director->screen->cast;
    if (has_moving_scenery(cast) && (idle_ms == 0 || idle_ms >= director->scenery_change_ms)) {
        director->scenery_change_ms =
            scenery_next_change(director->game->pack, cast->scenery, idle_ms);
        cast->revision++;
    }
}

static void set_idle_clock(Director *director, uint32_t idle_ms) {
    const PackArt *art = pack_art(director->game->pack);
    Cast *cast = &director->screen->cast;
    const uint32_t beat = art->all_traits & PACK_TRAIT_ANIMATED ? idle_ms / art->beat_ms : 0;
    cast->revision += beat != cast->beat;
    advance_scenery(director, idle_ms);
    cast->beat = beat;
    cast->idle_ms = idle_ms;
}

static void reset_idle_clock(Director *director) {
    director->owes_reset = false;
    director->idle_microseconds = 0;
    set_idle_clock(director, 0);
}

void director_settle(Director *director, Time now) {
    director->now = now;
    reset_idle_clock(director);
    director->owes_reset = director->game->again != AGAIN_NONE;
    camera_jump_to_target(&director->camera);
    update_view(director);
    if (director->animation) {
        director->animation->slides.count = 0;
        rebuild_floating_sprites(director);
    }
}

// Objects that the level's opening turn moves do not slide, but they do face the way they moved.
void director_start_level(Director *director) {
    GameState *game = director->game;
    ObjectAnimation *animation = director->animation;
    game->outcomes &= OUTCOME_PLAYED;
    if (animation) {
        facings_reset(&director->screen->cast, &animation->facing_history, game);
        facings_update(&director->screen->cast, &animation->facing_history, game,
                       &animation->trail);
    }
    game->outcomes = 0;
}

void director_frame(Director *director, int32_t screen_width, int32_t screen_height) {
    const GameState *game = director->game;
    const bool has_status = (game->pack->flags & PACK_STATUS_TEXT || game->level->move_limit) &&
                            !director->has_hud && screen_height > STATUS_HEIGHT;
    const int32_t status_height =
        has_status ? STATUS_HEIGHT * page_zoom_for_screen(screen_width, screen_height) : 0;
    director->screen->status_height = (uint32_t)status_height;
    director->screen->cast.scenery =
        pack_level_scenery(director->game->pack, director->game->level);
    const bool has_tweens = director->animation || game->has_timed_steps;
    camera_start(
        &director->camera, game,
        (CameraConfig){director->art_mode, screen_width, screen_height - status_height,
                       has_tweens ? tween_frames(game->pack, director->frame_microseconds) : 0});
    director_settle(director, director->now);
}

static bool is_moving(const Director *director) {
    return is_sliding(director) || !camera_is_still(&director->camera);
}

uint32_t animator_ms_until_change(const Director *director) {
    const Cast *cast = &director->screen->cast;
    const uint32_t beat_ms = pack_art(director->game->pack)->beat_ms;
    uint32_t next_ms = (cast->idle_ms / beat_ms + 1) * beat_ms;
    if (has_moving_scenery(cast) && director->scenery_change_ms < next_ms) {
        next_ms = director->scenery_change_ms;
    }
    return is_moving(director) || next_ms < cast->idle_ms ? 0 : next_ms - cast->idle_ms;
}

static void advance_idle_clock(Director *director, uint32_t microseconds) {
    if (!director->has_clock) {
        return;
    }
    const uint32_t passed = director->idle_microseconds + microseconds;
    director->idle_microseconds = passed % MILLISECOND;
    set_idle_clock(director, director->screen->cast.idle_ms + passed / MILLISECOND);
}

// Returns whether a slide has ended, in which case the floating sprites must be listed again.
static bool advance_to(Director *director, Time now) {
    const uint32_t passed = now - director->now;
    director->now = now;
    advance_idle_clock(director, passed);
    if (!is_moving(director)) {
        return false;
    }
    const uint32_t frames = passed / director->frame_microseconds;
    for (uint32_t i = 0; i < frames && i < MAX_CATCH_UP_FRAMES; i++) {
        camera_advance(&director->camera);
    }
    update_view(director);
    return is_sliding(director) && slides_advance(&director->animation->slides, frames);
}

static void reset_idle_clock_if_still(Director *director) {
    if (director->owes_reset && !is_moving(director) && director->game->again == AGAIN_NONE) {
        reset_idle_clock(director);
    }
}

void animator_advance(Director *director, Time now) {
    if (now == director->now) {
        return;
    }
    if (advance_to(director, now)) {
        rebuild_floating_sprites(director);
    } else if (is_sliding(director)) {
        position_floating_sprites(director);
    }
    reset_idle_clock_if_still(director);
}

// The slides and facings of the map that the hero has left are dropped.
static void enter_new_map(Director *director) {
    const GameState *game = director->game;
    Cast *cast = &director->screen->cast;
    if (cast->scenery != pack_level_scenery(game->pack, game->level)) {
        cast->scenery = pack_level_scenery(game->pack, game->level);
        director->scenery_change_ms = 0;
        director->screen->revision++;
    }
    if (director->animation) {
        director->animation->slides.count = 0;
        facings_reset(cast, &director->animation->facing_history, game);
    }
}

// The engine records no movement for a step from one map into the next, so the hero's slide is
// started here for every timed step.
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

static void update_animation(Director *director, bool has_jumped) {
    const GameState *game = director->game;
    ObjectAnimation *animation = director->animation;
    facings_update(&director->screen->cast, &animation->facing_history, game, &animation->trail);
    if (has_jumped) {
        animation->slides.count = 0;
        return;
    }
    if (game->outcomes & OUTCOME_PLAYED) {
        slides_start(&animation->slides, game->pack, &animation->trail);
    }
    if (game->outcomes & OUTCOME_STEPPED) {
        slide_hero(&animation->slides, game);
    }
}

void director_follow(Director *director, Time now) {
    GameState *game = director->game;
    ObjectAnimation *animation = director->animation;
    const bool has_jumped = game->outcomes & UNDO_OR_RESTART;
    if (now != director->now) {
        advance_to(director, now);
    }
    director->owes_reset |= (game->outcomes & (OUTCOME_TRIED_MOVE | UNDO_OR_RESTART)) != 0;
    if (game->outcomes & OUTCOME_ENTERED_MAP) {
        enter_new_map(director);
    }
    if (animation) {
        update_animation(director, has_jumped);
    }
    if (camera_follow(&director->camera, game, !has_jumped)) {
        update_view(director);
    }
    if (animation) {
        rebuild_floating_sprites(director);
    }
    reset_idle_clock_if_still(director);
    game->outcomes = 0;
}

bool animator_is_static(const Director *director) {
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
