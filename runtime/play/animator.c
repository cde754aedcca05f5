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
#include "runtime/rules/board_query.h"

enum {
    // An object this many cells outside the view may still slide into it.
    TRACKED_MARGIN = 3,
    MAX_CATCH_UP_FRAMES = 256,
    UNDO_OR_RESTART = OUTCOME_TRIED_UNDO | OUTCOME_RESTARTED,
};

_Static_assert(sizeof(ObjectAnimation) <= ANIMATION_BYTES &&
                   ANIMATION_BYTES % sizeof(uint64_t) == 0,
               "the animation state must fit, and leave the engine's memory aligned");

static void animation_init(Animator *animator) {
    Engine *engine = animator->game->engine;
    ObjectAnimation *animation =
        memset(engine_reserve(engine, ANIMATION_BYTES), 0, sizeof *animation);
    engine_set_movement_log(engine, &animation->movement_log);
    animation->slides.frames = tween_frames(animator->game->pack, animator->frame_microseconds);
    animator->screen->appearance.cell_facings = animation->cell_facings;
    animator->screen->appearance.floating_sprites = animation->floating_sprites;
    animator->animation = animation;
}

static bool is_sliding(const Animator *animator) {
    return animator->animation && animator->animation->slides.count > 0;
}

void animator_init(Animator *animator, GameState *game, Screen *screen,
                   uint32_t frame_microseconds) {
    const PackArt *art = pack_art(game->pack);
    *animator = (Animator){
        .game = game,
        .screen = screen,
        .art_mode = art->first_mode,
        .frame_microseconds = frame_microseconds,
        .has_clock = art->all_draw_flags & PACK_DRAW_ANIMATED || game->pack->scenery,
    };
    if (movement_log_is_needed(game->pack)) {
        animation_init(animator);
    }
}

static void update_view(Animator *animator) {
    Screen *screen = animator->screen;
    screen->view = camera_view(&animator->camera, animator->game);
    screen->appearance.left = animator->game->left;
    screen->appearance.top = animator->game->top;
    const View view = screen->view;
    if (animator->animation) {
        animator->animation->movement_log.logged_area =
            (CellRect){view.left - screen->appearance.left - TRACKED_MARGIN,
                       view.top - screen->appearance.top - TRACKED_MARGIN,
                       view.columns + 2U * TRACKED_MARGIN, view.rows + 2U * TRACKED_MARGIN};
    }
}

// A timed step shows the same four poses as on the Arduino, which has no rule engine, so that the
// hero looks the same on every platform.
static void set_hero_sprite(const Animator *animator) {
    const Camera *camera = &animator->camera;
    const Pack *pack = animator->game->pack;
    const Appearance *appearance = &animator->screen->appearance;
    WorldHero world_hero = *game_world_hero(animator->game);
    world_hero.tick =
        (uint8_t)(1 + camera->step_age * HERO_STEP_TICKS / camera->config.tween_frames);
    for (FloatingSprite *floating = appearance->floating_sprites;
         floating < appearance->floating_sprites + appearance->floating_count; floating++) {
        if (pack_draw_flags(pack)[floating->object] & PACK_DRAW_PLAYER &&
            floating->column == world_hero.place.x && floating->row == world_hero.place.y) {
            floating->sprite = (uint16_t)sprite_set_walking_sprite(
                sprite_set_for_mode(pack, camera->config.art_mode), floating->object,
                world_hero.place.facing, world_hero_pose(&world_hero), HERO_STANDING_POSE);
        }
    }
}

static void position_floating_sprites(Animator *animator) {
    slides_position_sprites(&animator->animation->slides, animator->game->pack, animator->screen);
    if (camera_is_following_step(&animator->camera)) {
        set_hero_sprite(animator);
    }
    animator->screen->appearance.revision++;
}

static void rebuild_floating_sprites(Animator *animator) {
    Appearance *appearance = &animator->screen->appearance;
    slides_list_sprites(&animator->animation->slides, animator->game,
                        animator->animation->movement_log.logged_area, appearance);
    appearance->stack_revision++;
    position_floating_sprites(animator);
}

static bool has_moving_scenery(const Appearance *appearance) {
    return appearance->scenery && appearance->scenery->animations.count > 0;
}

static void advance_scenery(Animator *animator, uint32_t idle_ms) {
    Appearance *appearance = &animator->screen->appearance;
    if (has_moving_scenery(appearance) &&
        (idle_ms == 0 || idle_ms >= animator->scenery_change_ms)) {
        animator->scenery_change_ms =
            scenery_next_change(animator->game->pack, appearance->scenery, idle_ms);
        appearance->revision++;
    }
}

static void set_idle_clock(Animator *animator, uint32_t idle_ms) {
    const PackArt *art = pack_art(animator->game->pack);
    Appearance *appearance = &animator->screen->appearance;
    const uint32_t idle_frame =
        art->all_draw_flags & PACK_DRAW_ANIMATED ? idle_ms / art->idle_frame_ms : 0;
    appearance->revision += idle_frame != appearance->idle_frame;
    advance_scenery(animator, idle_ms);
    appearance->idle_frame = idle_frame;
    appearance->idle_ms = idle_ms;
}

static void reset_idle_clock(Animator *animator) {
    animator->needs_clock_reset = false;
    animator->idle_microseconds = 0;
    set_idle_clock(animator, 0);
}

void animator_skip_to_end(Animator *animator, Time now) {
    animator->now = now;
    reset_idle_clock(animator);
    animator->needs_clock_reset = animator->game->again != AGAIN_NONE;
    camera_jump_to_target(&animator->camera);
    update_view(animator);
    if (animator->animation) {
        animator->animation->slides.count = 0;
        rebuild_floating_sprites(animator);
    }
}

// Objects that the level's opening turn moves do not slide, but they do face the way they moved.
void animator_start_level(Animator *animator) {
    GameState *game = animator->game;
    ObjectAnimation *animation = animator->animation;
    game->outcomes &= OUTCOME_PLAYED;
    if (animation) {
        facings_reset(&animator->screen->appearance, &animation->facing_history, game);
        facings_update(&animator->screen->appearance, &animation->facing_history, game,
                       &animation->movement_log);
    }
    game->outcomes = 0;
}

void animator_reset_camera(Animator *animator, int32_t screen_width, int32_t screen_height) {
    const GameState *game = animator->game;
    const bool has_status = (game->pack->flags & PACK_STATUS_TEXT || game->level->move_limit) &&
                            !animator->has_hud && screen_height > STATUS_HEIGHT;
    const int32_t status_height =
        has_status ? STATUS_HEIGHT * page_zoom_for_screen(screen_width, screen_height) : 0;
    animator->screen->status_height = (uint32_t)status_height;
    animator->screen->appearance.scenery =
        pack_level_scenery(animator->game->pack, animator->game->level);
    const bool has_tweens = animator->animation || game->has_timed_steps;
    camera_start(
        &animator->camera, game,
        (CameraConfig){animator->art_mode, screen_width, screen_height - status_height,
                       has_tweens ? tween_frames(game->pack, animator->frame_microseconds) : 0});
    animator_skip_to_end(animator, animator->now);
}

static bool is_moving(const Animator *animator) {
    return is_sliding(animator) || !camera_is_still(&animator->camera);
}

uint32_t animator_ms_until_change(const Animator *animator) {
    const Appearance *appearance = &animator->screen->appearance;
    const uint32_t idle_frame_ms = pack_art(animator->game->pack)->idle_frame_ms;
    uint32_t next_ms = (appearance->idle_ms / idle_frame_ms + 1) * idle_frame_ms;
    if (has_moving_scenery(appearance) && animator->scenery_change_ms < next_ms) {
        next_ms = animator->scenery_change_ms;
    }
    return is_moving(animator) || next_ms < appearance->idle_ms ? 0 : next_ms - appearance->idle_ms;
}

static void advance_idle_clock(Animator *animator, uint32_t microseconds) {
    if (!animator->has_clock) {
        return;
    }
    const uint32_t passed = animator->idle_microseconds + microseconds;
    animator->idle_microseconds = passed % MILLISECOND;
    set_idle_clock(animator, animator->screen->appearance.idle_ms + passed / MILLISECOND);
}

// Returns whether a slide has ended, in which case the floating sprites must be listed again.
static bool advance_to(Animator *animator, Time now) {
    const uint32_t passed = now - animator->now;
    animator->now = now;
    advance_idle_clock(animator, passed);
    if (!is_moving(animator)) {
        return false;
    }
    const uint32_t frames = passed / animator->frame_microseconds;
    for (uint32_t i = 0; i < frames && i < MAX_CATCH_UP_FRAMES; i++) {
        camera_advance(&animator->camera);
    }
    update_view(animator);
    return is_sliding(animator) && slides_advance(&animator->animation->slides, frames);
}

static void reset_idle_clock_if_still(Animator *animator) {
    if (animator->needs_clock_reset && !is_moving(animator) &&
        animator->game->again == AGAIN_NONE) {
        reset_idle_clock(animator);
    }
}

void animator_advance(Animator *animator, Time now) {
    if (now == animator->now) {
        return;
    }
    if (advance_to(animator, now)) {
        rebuild_floating_sprites(animator);
    } else if (is_sliding(animator)) {
        position_floating_sprites(animator);
    }
    reset_idle_clock_if_still(animator);
}

// The slides and facings of the map that the hero has left are dropped.
static void enter_new_map(Animator *animator) {
    const GameState *game = animator->game;
    Appearance *appearance = &animator->screen->appearance;
    if (appearance->scenery != pack_level_scenery(game->pack, game->level)) {
        appearance->scenery = pack_level_scenery(game->pack, game->level);
        animator->scenery_change_ms = 0;
        animator->screen->revision++;
    }
    if (animator->animation) {
        animator->animation->slides.count = 0;
        facings_reset(appearance, &animator->animation->facing_history, game);
    }
}

// The engine records no movement for a step from one map into the next, so the hero's slide is
// started here for every timed step.
static void slide_hero(Slides *slides, const GameState *game) {
    const WorldPlace place = game_hero_place(game);
    const PackHero *hero = game_hero_objects(game);
    for (uint32_t i = 0; i < PACK_HERO_OBJECTS && hero->objects[i] != PACK_NONE; i++) {
        slides_add(slides, game->pack,
                   (MovementStep){(uint16_t)(place.x - direction_dx(place.facing)),
                                  (uint16_t)(place.y - direction_dy(place.facing)),
                                  hero->objects[i], (uint8_t)place.facing, false});
    }
}

static void update_animation(Animator *animator, bool has_jumped) {
    const GameState *game = animator->game;
    ObjectAnimation *animation = animator->animation;
    facings_update(&animator->screen->appearance, &animation->facing_history, game,
                   &animation->movement_log);
    if (has_jumped) {
        animation->slides.count = 0;
        return;
    }
    if (game->outcomes & OUTCOME_PLAYED) {
        slides_start(&animation->slides, game->pack, &animation->movement_log);
    }
    if (game->outcomes & OUTCOME_STEPPED) {
        slide_hero(&animation->slides, game);
    }
}

void animator_after_turn(Animator *animator, Time now) {
    GameState *game = animator->game;
    ObjectAnimation *animation = animator->animation;
    const bool has_jumped = game->outcomes & UNDO_OR_RESTART;
    if (now != animator->now) {
        advance_to(animator, now);
    }
    animator->needs_clock_reset |= (game->outcomes & (OUTCOME_TRIED_MOVE | UNDO_OR_RESTART)) != 0;
    if (game->outcomes & OUTCOME_ENTERED_MAP) {
        enter_new_map(animator);
    }
    if (animation) {
        update_animation(animator, has_jumped);
    }
    if (camera_follow(&animator->camera, game, !has_jumped)) {
        update_view(animator);
    }
    if (animation) {
        rebuild_floating_sprites(animator);
    }
    reset_idle_clock_if_still(animator);
    game->outcomes = 0;
}

bool animator_is_static(const Animator *animator) {
    const GameState *game = animator->game;
    const uint8_t *draw_flags = pack_draw_flags(game->pack);
    for (uint32_t object = 0; object < game->pack->objects.count; object++) {
        if (draw_flags[object] & PACK_DRAW_ANIMATED &&
            (game->has_surroundings || engine_may_have_object(game->engine, object))) {
            return false;
        }
    }
    return !is_moving(animator) && !has_moving_scenery(&animator->screen->appearance);
}
