// The horizontal and vertical axes are worked out separately by the same functions, and share only
// the scale.
#include "runtime/play/camera.h"

#include "format/scenery.h"
#include "runtime/play/tween.h"
#include "runtime/rules/board_query.h"
#include "runtime/world/view.h"

enum {
    // In a frame far larger than the screen, about this many cells are shown along the shorter
    // side.
    SCROLLING_VIEW_CELLS = 16,
    MAX_TWEEN_CELLS = 2,
    // A centred camera enlarges the cells of a map with no scenery to at least this many pixels.
    MIN_PLAIN_CELL_SIZE = 8,
    CONSOLE_WIDTH = 240,
    CONSOLE_BOARD_HEIGHT = 140, // A status line may take the rest.
};

static bool is_smooth(const Camera *camera) {
    return camera->options->kind == PACK_CAMERA_SMOOTH ||
           camera->options->kind == PACK_CAMERA_SMOOTH_FLICK;
}

static bool is_centred(const Camera *camera) {
    return camera->options->kind == PACK_CAMERA_CENTRED;
}

// ---- Targets ----

static int32_t frame_end(const CameraAxis *axis) {
    return min_i32(axis->frame_start + axis->frame_size, axis->level_size);
}

// Returns the target. The shown area moves only when the player leaves its middle quarter.
static int32_t aim_in_frame(const Camera *camera, CameraAxis *axis, int32_t player) {
    if (camera->options->kind == PACK_CAMERA_FLICK) {
        axis->frame_start = player - player % axis->frame_size;
    } else if (camera->options->kind == PACK_CAMERA_ZOOM) {
        axis->frame_start =
            clamp_i32(player - axis->frame_size / 2, 0, axis->level_size - axis->frame_size);
    }
    const int32_t ahead = axis->shown_size * 3 / 8;
    const int32_t start =
        clamp_i32(axis->shown_start, player + ahead + 1 - axis->shown_size, player - ahead);
    axis->shown_start = clamp_i32(start, axis->frame_start, frame_end(axis) - axis->shown_size);

    const int32_t cell = camera->cell_size;
    const int32_t spare = axis->window - axis->shown_size * cell;
    return clamp_i32(axis->shown_start * cell - spare / 2, axis->frame_start * cell,
                     frame_end(axis) * cell - axis->window);
}

static int32_t aim_at_box(const Camera *camera, CameraAxis *axis, int32_t player) {
    axis->box_start = axis->box_flicks
                          ? player - player % axis->box_size
                          : clamp_i32(axis->box_start, player + 1 - axis->box_size, player);
    const int32_t cell = camera->cell_size;
    return clamp_i32(axis->box_start * cell + (axis->box_size * cell - axis->window) / 2, 0,
                     axis->level_size * cell - axis->window);
}

// ---- Moving ----

static void move_axis(const Camera *camera, CameraAxis *axis) {
    const int32_t pixel_step = tween_pixel_step(camera->scale);
    const int32_t goal = axis->target + tween_remaining(axis->tween_distance, axis->tween_age,
                                                        camera->config.tween_frames, pixel_step);
    const int32_t gap = goal - axis->position;
    if (!is_smooth(camera) || abs_i32(gap) > axis->window) {
        axis->position = goal;
        return;
    }
    const int32_t pixel_steps = abs_i32(gap) / pixel_step * camera->options->speed;
    const int32_t step =
        (pixel_steps + PACK_CAMERA_FULL_SPEED - 1) / PACK_CAMERA_FULL_SPEED * pixel_step;
    axis->position += gap < 0 ? -step : step;
}

static bool follow_axis(const Camera *camera, CameraAxis *axis, int32_t player, bool may_tween) {
    const int32_t old_frame = axis->frame_start;
    int32_t target =
        is_smooth(camera) ? aim_at_box(camera, axis, player) : aim_in_frame(camera, axis, player);
    target -= target % tween_pixel_step(camera->scale);
    const bool flicked =
        camera->options->kind == PACK_CAMERA_FLICK && axis->frame_start != old_frame;
    const int32_t distance = axis->target - target;
    if (distance != 0) {
        const bool is_near = abs_i32(distance) <= MAX_TWEEN_CELLS * camera->cell_size;
        axis->tween_distance = may_tween && is_near && !flicked ? distance : 0;
        axis->tween_age = 0;
        axis->target = target;
        move_axis(camera, axis);
    }
    return distance != 0;
}

static bool shows_all(const CameraAxis *axis) {
    return axis->shown_size == axis->level_size;
}

static void start_centred(Camera *camera, const GameState *game);

static void follow_step(Camera *camera, const GameState *game, bool may_tween) {
    if (game->outcomes & OUTCOME_ENTERED_MAP) {
        // The scale depends on whether the new map has scenery.
        start_centred(camera, game);
    }
    if (may_tween && game->outcomes & OUTCOME_STEPPED && game->hero_motion != HERO_MOVED_BY_RULE) {
        camera->step_age = 0;
    } else if (!may_tween || game->outcomes & OUTCOME_ENTERED_MAP ||
               game->hero_motion == HERO_MOVED_BY_RULE) {
        camera->step_age = camera->config.tween_frames;
    }
}

bool camera_follow(Camera *camera, const GameState *game, bool may_tween) {
    if (is_centred(camera)) {
        follow_step(camera, game, may_tween);
        return true;
    }
    uint32_t x;
    uint32_t y;
    if ((shows_all(&camera->horizontal) && shows_all(&camera->vertical)) ||
        !engine_find_player(game->engine, &x, &y)) {
        return false;
    }
    const bool moved_horizontally = follow_axis(camera, &camera->horizontal, (int32_t)x, may_tween);
    return follow_axis(camera, &camera->vertical, (int32_t)y, may_tween) || moved_horizontally;
}

static bool is_still(const Camera *camera, const CameraAxis *axis) {
    return axis->position == axis->target &&
           (axis->tween_distance == 0 || axis->tween_age + 1 >= camera->config.tween_frames);
}

static void advance_axis(const Camera *camera, CameraAxis *axis) {
    if (!is_still(camera, axis)) {
        axis->tween_age++;
        move_axis(camera, axis);
    }
}

void camera_advance(Camera *camera) {
    advance_axis(camera, &camera->horizontal);
    advance_axis(camera, &camera->vertical);
    camera->step_age += camera_is_following_step(camera);
}

void camera_jump_to_target(Camera *camera) {
    camera->horizontal.position = camera->horizontal.target;
    camera->vertical.position = camera->vertical.target;
    camera->horizontal.tween_distance = camera->vertical.tween_distance = 0;
    camera->step_age = camera->config.tween_frames;
}

bool camera_is_still(const Camera *camera) {
    return is_still(camera, &camera->horizontal) && is_still(camera, &camera->vertical) &&
           !camera_is_following_step(camera);
}

// ---- The view ----

typedef struct {
    uint16_t first;
    uint16_t count;
    uint16_t scroll;
    uint16_t pixels;
} ViewAxis;

// A room that is cut short by the level's edge keeps its position on screen.
static ViewAxis view_axis(const Camera *camera, const CameraAxis *axis) {
    const int32_t cell = camera->cell_size;
    const int32_t end =
        camera->options->kind == PACK_CAMERA_FLICK ? frame_end(axis) : axis->level_size;
    const int32_t pixels = min_i32(axis->window, end * cell - axis->position);
    const int32_t first = axis->position / cell;
    const int32_t scroll = axis->position - first * cell;
    return (ViewAxis){(uint16_t)first, (uint16_t)((scroll + pixels + cell - 1) / cell),
                      (uint16_t)scroll, (uint16_t)pixels};
}

static ViewAxis world_view_axis(const CameraAxis *axis, WorldViewAxis world_view, uint16_t origin,
                                int32_t pixel_step) {
    return (ViewAxis){(uint16_t)(origin + world_view.first), world_view.count,
                      (uint16_t)(world_view.scroll * pixel_step), (uint16_t)axis->window};
}

// WorldView measures in pixel steps, so sizes are converted on the way in and out.
static void centre_on_hero(const Camera *camera, const GameState *game, ViewAxis *horizontal,
                           ViewAxis *vertical) {
    const int32_t pixel_step = tween_pixel_step(camera->scale);
    const int32_t lag = tween_remaining(camera->cell_size, camera->step_age,
                                        camera->config.tween_frames, pixel_step) /
                        pixel_step;
    // The window is at least one cell, so that even a tiny screen shows the hero's.
    const int32_t cell = camera->cell_size;
    const WorldViewWindow window = {
        (uint16_t)(max_i32(camera->horizontal.window, cell) / pixel_step),
        (uint16_t)(max_i32(camera->vertical.window, cell) / pixel_step),
        (uint16_t)(cell / pixel_step)};
    const WorldView world_view =
        world_view_around_hero(game_world_hero(game), window, (uint16_t)lag);
    *horizontal = world_view_axis(&camera->horizontal, world_view.across, game->left, pixel_step);
    *vertical = world_view_axis(&camera->vertical, world_view.down, game->top, pixel_step);
}

View camera_view(const Camera *camera, const GameState *game) {
    ViewAxis horizontal;
    ViewAxis vertical;
    if (is_centred(camera)) {
        centre_on_hero(camera, game, &horizontal, &vertical);
    } else {
        horizontal = view_axis(camera, &camera->horizontal);
        vertical = view_axis(camera, &camera->vertical);
    }
    return (View){
        .left = horizontal.first,
        .top = vertical.first,
        .columns = horizontal.count,
        .rows = vertical.count,
        .scale = (uint16_t)camera->scale,
        .x = (uint16_t)camera->horizontal.margin,
        .y = (uint16_t)camera->vertical.margin,
        .width = horizontal.pixels,
        .height = vertical.pixels,
        .scroll_x = horizontal.scroll,
        .scroll_y = vertical.scroll,
        .cell_size = (uint16_t)camera->cell_size,
        .art_mode = camera->config.art_mode,
    };
}

// ---- Starting a level ----

static CameraAxis frame_axis(const Camera *camera, int32_t level_size, int32_t screen_cells,
                             int32_t box_cells) {
    const bool has_frames = camera->options->kind != PACK_CAMERA_LEVEL;
    return (CameraAxis){
        .level_size = level_size,
        .frame_size = has_frames ? clamp_i32(screen_cells, 1, level_size) : level_size,
        .box_size = min_i32(box_cells, level_size),
        .box_flicks = camera->options->kind == PACK_CAMERA_SMOOTH_FLICK,
    };
}

// A frame that fits gets the largest scale that shows it whole. One that does not fit gets the
// smallest cells if they show at least half of it, since a puzzle is best seen whole, or if there
// is no player to follow. Otherwise the view has to scroll a lot anyway, and larger cells are
// easier to read.
static int32_t choose_scale(const Camera *camera, bool has_player, CameraConfig config,
                            int32_t sprite_size) {
    const int32_t width = camera->horizontal.frame_size;
    const int32_t height = camera->vertical.frame_size;
    const int32_t columns = config.width / sprite_size;
    const int32_t rows = config.height / sprite_size;
    const int32_t min_scale = (VIEW_MIN_CELL_SIZE + sprite_size - 1) / sprite_size;
    const int32_t fitting = min_i32(columns / width, rows / height);
    if (fitting >= min_scale) {
        return fitting;
    }
    const bool shows_half =
        2 * min_i32(columns / min_scale, width) * min_i32(rows / min_scale, height) >=
        width * height;
    const int32_t scrolling_scale = min_i32(columns, rows) / SCROLLING_VIEW_CELLS;
    return shows_half || !has_player || scrolling_scale < min_scale ? min_scale : scrolling_scale;
}

// Tile hardware cannot enlarge scenery, so a larger screen shows the area that a console would, at
// a larger scale.
static int32_t console_scale(CameraConfig config) {
    return max_i32(min_i32(config.width / CONSOLE_WIDTH, config.height / CONSOLE_BOARD_HEIGHT), 1);
}

// A camera that can stop between cells also shows partial cells at the edges of the screen.
static void fit_axis(const Camera *camera, CameraAxis *axis, int32_t screen_pixels) {
    const int32_t cell = camera->cell_size;
    int32_t room = screen_pixels / cell * cell;
    if (is_smooth(camera) || camera->config.tween_frames > 0) {
        const bool is_whole = axis->level_size * cell <= screen_pixels;
        const int32_t max_cells = screen_pixels / VIEW_MIN_CELL_SIZE - !is_whole;
        room = min_i32(screen_pixels - screen_pixels % tween_pixel_step(camera->scale),
                       max_cells * cell);
    }
    axis->window = min_i32(axis->frame_size * cell, room);
    axis->shown_size = axis->window / cell;
    axis->margin = (screen_pixels - axis->window) / 2;
    // The player could walk out of sight within a box that is larger than the view.
    if (axis->box_size > axis->shown_size) {
        axis->box_size = axis->shown_size / 4 + 1;
        axis->box_flicks = false;
    }
}

// Centres on the player or, with no player, on the first frame.
static void centre_axis(const Camera *camera, CameraAxis *axis, bool has_player, uint32_t player) {
    const int32_t start = has_player ? (int32_t)player - axis->shown_size / 2
                                     : (axis->frame_size - axis->shown_size) / 2;
    axis->shown_start = clamp_i32(start, 0, axis->level_size - axis->shown_size);
    axis->box_start = (int32_t)player - axis->box_size / 2;
    axis->target = min_i32(axis->shown_start * camera->cell_size,
                           axis->level_size * camera->cell_size - axis->window);
}

// The window is limited to the distance for which a map lists its visible neighbours, and to the
// number of cells that a View can hold.
static void fit_centred_axis(const Camera *camera, CameraAxis *axis, int32_t screen_pixels,
                             int32_t max_view_size) {
    const int32_t max_cells = screen_pixels / VIEW_MIN_CELL_SIZE - 1;
    const int32_t room = max_cells > 0 ? max_cells * camera->cell_size : screen_pixels;
    const int32_t window = min_i32(min_i32(screen_pixels, max_view_size * camera->scale), room);
    axis->window = window - window % tween_pixel_step(camera->scale);
    axis->margin = (screen_pixels - axis->window) / 2;
}

static void start_centred(Camera *camera, const GameState *game) {
    const CameraConfig config = camera->config;
    const int32_t size = (int32_t)pack_art_mode(game->pack, config.art_mode)->sprite_size;
    const bool has_scenery = pack_level_scenery(game->pack, game->level);
    camera->scale =
        console_scale(config) * (has_scenery ? 1 : (MIN_PLAIN_CELL_SIZE + size - 1) / size);
    camera->cell_size = camera->scale * size;
    fit_centred_axis(camera, &camera->horizontal, config.width, WORLD_MAX_VIEW_WIDTH);
    fit_centred_axis(camera, &camera->vertical, config.height, WORLD_MAX_VIEW_HEIGHT);
}

static void start_framed(Camera *camera, const GameState *game) {
    const CameraConfig config = camera->config;
    const int32_t size = (int32_t)pack_art_mode(game->pack, config.art_mode)->sprite_size;
    const PackCamera *options = camera->options;
    uint32_t x = 0;
    uint32_t y = 0;
    const bool has_player = engine_find_player(game->engine, &x, &y);
    camera->horizontal = frame_axis(camera, game->level->width, options->width, options->box_width);
    camera->vertical =
        frame_axis(camera, game->level->height, options->height, options->box_height);
    camera->scale = pack_level_scenery(game->pack, game->level)
                        ? console_scale(config)
                        : choose_scale(camera, has_player, config, size);
    camera->cell_size = camera->scale * size;
    fit_axis(camera, &camera->horizontal, config.width);
    fit_axis(camera, &camera->vertical, config.height);
    centre_axis(camera, &camera->horizontal, has_player, x);
    centre_axis(camera, &camera->vertical, has_player, y);
    camera_follow(camera, game, false);
}

void camera_start(Camera *camera, const GameState *game, CameraConfig config) {
    *camera = (Camera){.options = game_camera(game, config.art_mode), .config = config};
    (is_centred(camera) ? start_centred : start_framed)(camera, game);
    camera_jump_to_target(camera);
}
