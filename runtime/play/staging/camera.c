// The two directions are worked out separately, and share only the scale.
#include "runtime/play/staging/camera.h"

#include "format/scenery.h"
#include "runtime/play/staging/glide.h"
#include "runtime/rules/sight.h"
#include "runtime/world/lens.h"

enum {
    ROAMING_CELLS = 16, // along the screen's shorter side, in a frame far larger than the screen
    LONGEST_GLIDE_CELLS = 2,
    LEAST_PLAIN_CELL = 8, // in pixels: a centred camera enlarges a map with no scenery to this
    CONSOLE_WIDTH = 240,
    CONSOLE_BOARD_HEIGHT = 140, // a status line may take the rest
};

static int32_t smaller(int32_t a, int32_t b) {
    return a < b ? a : b;
}

// The lower bound wins if the two cross.
static int32_t clamp(int32_t value, int32_t low, int32_t high) {
    value = smaller(value, high);
    return value < low ? low : value;
}

static int32_t magnitude(int32_t value) {
    return value < 0 ? -value : value;
}

static bool is_smooth(const Camera *camera) {
    return camera->options->kind == PACK_CAMERA_SMOOTH ||
           camera->options->kind == PACK_CAMERA_SMOOTH_FLICK;
}

static bool is_centred(const Camera *camera) {
    return camera->options->kind == PACK_CAMERA_CENTRED;
}

// ---- Targets ----

static int32_t frame_end(const CameraAxis *axis) {
    return smaller(axis->frame_start + axis->frame_size, axis->level_size);
}

// What is shown moves only when the player leaves its middle quarter.
static int32_t aim_in_frame(const Camera *camera, CameraAxis *axis, int32_t player) {
    if (camera->options->kind == PACK_CAMERA_FLICK) {
        axis->frame_start = player - player % axis->frame_size;
    } else if (camera->options->kind == PACK_CAMERA_ZOOM) {
        axis->frame_start =
            clamp(player - axis->frame_size / 2, 0, axis->level_size - axis->frame_size);
    }
    const int32_t ahead = axis->shown_size * 3 / 8;
    const int32_t start =
        clamp(axis->shown_start, player + ahead + 1 - axis->shown_size, player - ahead);
    axis->shown_start = clamp(start, axis->frame_start, frame_end(axis) - axis->shown_size);

    const int32_t cell = camera->cell_size;
    const int32_t spare = axis->window - axis->shown_size * cell;
    return clamp(axis->shown_start * cell - spare / 2, axis->frame_start * cell,
                 frame_end(axis) * cell - axis->window);
}

static int32_t aim_at_box(const Camera *camera, CameraAxis *axis, int32_t player) {
    axis->box_start = axis->box_flicks
                          ? player - player % axis->box_size
                          : clamp(axis->box_start, player + 1 - axis->box_size, player);
    const int32_t cell = camera->cell_size;
    return clamp(axis->box_start * cell + (axis->box_size * cell - axis->window) / 2, 0,
                 axis->level_size * cell - axis->window);
}

// ---- Moving ----

static void move_axis(const Camera *camera, CameraAxis *axis) {
    const int32_t grain = glide_grain(camera->scale);
    const int32_t goal = axis->target + glide_remainder(axis->glide, axis->glide_age,
                                                        camera->setup.glide_frames, grain);
    const int32_t gap = goal - axis->position;
    if (!is_smooth(camera) || magnitude(gap) > axis->window) {
        axis->position = goal;
        return;
    }
    const int32_t grains = magnitude(gap) / grain * camera->options->speed;
    const int32_t step = (grains + PACK_WHOLE_WAY - 1) / PACK_WHOLE_WAY * grain;
    axis->position += gap < 0 ? -step : step;
}

static bool follow_axis(const Camera *camera, CameraAxis *axis, int32_t player, bool may_glide) {
    const int32_t old_frame = axis->frame_start;
    int32_t target =
        is_smooth(camera) ? aim_at_box(camera, axis, player) : aim_in_frame(camera, axis, player);
    target -= target % glide_grain(camera->scale);
    const bool flicked =
        camera->options->kind == PACK_CAMERA_FLICK && axis->frame_start != old_frame;
    const int32_t distance = axis->target - target;
    if (distance != 0) {
        const bool is_near = magnitude(distance) <= LONGEST_GLIDE_CELLS * camera->cell_size;
        axis->glide = may_glide && is_near && !flicked ? distance : 0;
        axis->glide_age = 0;
        axis->target = target;
        move_axis(camera, axis);
    }
    return distance != 0;
}

static bool shows_all(const CameraAxis *axis) {
    return axis->shown_size == axis->level_size;
}

static void start_centred(Camera *camera, const GameState *game);

static void follow_step(Camera *camera, const GameState *game, bool may_glide) {
    if (game->outcomes & OUTCOME_ENTERED_MAP) {
        start_centred(camera, game); // the scale depends on whether the map has scenery
    }
    if (may_glide && game->outcomes & OUTCOME_STEPPED && game->hero_motion != HERO_MOVED_BY_RULE) {
        camera->step_age = 0;
    } else if (!may_glide || game->outcomes & OUTCOME_ENTERED_MAP ||
               game->hero_motion == HERO_MOVED_BY_RULE) {
        camera->step_age = camera->setup.glide_frames;
    }
}

bool camera_follow(Camera *camera, const GameState *game, bool may_glide) {
    if (is_centred(camera)) {
        follow_step(camera, game, may_glide);
        return true;
    }
    uint32_t x;
    uint32_t y;
    if ((shows_all(&camera->across) && shows_all(&camera->down)) ||
        !sight_find_player(game->engine, &x, &y)) {
        return false;
    }
    const bool goes_across = follow_axis(camera, &camera->across, (int32_t)x, may_glide);
    return follow_axis(camera, &camera->down, (int32_t)y, may_glide) || goes_across;
}

static bool is_still(const Camera *camera, const CameraAxis *axis) {
    return axis->position == axis->target &&
           (axis->glide == 0 || axis->glide_age + 1 >= camera->setup.glide_frames);
}

static void advance_axis(const Camera *camera, CameraAxis *axis) {
    if (!is_still(camera, axis)) {
        axis->glide_age++;
        move_axis(camera, axis);
    }
}

void camera_advance(Camera *camera) {
    advance_axis(camera, &camera->across);
    advance_axis(camera, &camera->down);
    camera->step_age += camera_is_following_step(camera);
}

void camera_settle(Camera *camera) {
    camera->across.position = camera->across.target;
    camera->down.position = camera->down.target;
    camera->across.glide = camera->down.glide = 0;
    camera->step_age = camera->setup.glide_frames;
}

bool camera_is_still(const Camera *camera) {
    return is_still(camera, &camera->across) && is_still(camera, &camera->down) &&
           !camera_is_following_step(camera);
}

// ---- The view ----

typedef struct {
    uint16_t first;
    uint16_t count;
    uint16_t scroll;
    uint16_t pixels;
} Span;

// A room that the level's edge cuts short keeps its place on screen.
static Span span_of(const Camera *camera, const CameraAxis *axis) {
    const int32_t cell = camera->cell_size;
    const int32_t end =
        camera->options->kind == PACK_CAMERA_FLICK ? frame_end(axis) : axis->level_size;
    const int32_t pixels = smaller(axis->window, end * cell - axis->position);
    const int32_t first = axis->position / cell;
    const int32_t scroll = axis->position - first * cell;
    return (Span){(uint16_t)first, (uint16_t)((scroll + pixels + cell - 1) / cell),
                  (uint16_t)scroll, (uint16_t)pixels};
}

// A window that is smaller than a cell still shows the hero's.
static uint16_t lens_size(const Camera *camera, const CameraAxis *axis, int32_t grain) {
    return (uint16_t)(clamp(axis->window, camera->cell_size, axis->window) / grain);
}

static Span span_of_lens(const CameraAxis *axis, WorldViewAxis lens, uint16_t origin, int32_t grain) {
    return (Span){(uint16_t)(origin + lens.first), lens.count, (uint16_t)(lens.scroll * grain),
                  (uint16_t)axis->window};
}

// The lens counts in grains.
static void centre_on_hero(const Camera *camera, const GameState *game, Span *across, Span *down) {
    const int32_t grain = glide_grain(camera->scale);
    const int32_t lag =
        glide_remainder(camera->cell_size, camera->step_age, camera->setup.glide_frames, grain) /
        grain;
    const LensWindow window = {lens_size(camera, &camera->across, grain),
                               lens_size(camera, &camera->down, grain),
                               (uint16_t)(camera->cell_size / grain)};
    const Lens lens = lens_aim(game_walker(game), window, (uint16_t)lag);
    *across = span_of_lens(&camera->across, lens.across, game->left, grain);
    *down = span_of_lens(&camera->down, lens.down, game->top, grain);
}

View camera_view(const Camera *camera, const GameState *game) {
    Span across;
    Span down;
    if (is_centred(camera)) {
        centre_on_hero(camera, game, &across, &down);
    } else {
        across = span_of(camera, &camera->across);
        down = span_of(camera, &camera->down);
    }
    return (View){
        .left = across.first,
        .top = down.first,
        .columns = across.count,
        .rows = down.count,
        .scale = (uint16_t)camera->scale,
        .x = (uint16_t)camera->across.margin,
        .y = (uint16_t)camera->down.margin,
        .width = across.pixels,
        .height = down.pixels,
        .scroll_x = across.scroll,
        .scroll_y = down.scroll,
        .cell_size = (uint16_t)camera->cell_size,
        .art_mode = camera->setup.art_mode,
    };
}

// ---- Starting a level ----

static CameraAxis frame_axis(const Camera *camera, int32_t level_size, int32_t screen_cells,
                             int32_t box_cells) {
    const bool has_frames = camera->options->kind != PACK_CAMERA_LEVEL;
    return (CameraAxis){
        .level_size = level_size,
        .frame_size = has_frames ? clamp(screen_cells, 1, level_size) : level_size,
        .box_size = smaller(box_cells, level_size),
        .box_flicks = camera->options->kind == PACK_CAMERA_SMOOTH_FLICK,
    };
}

// A frame that does not fit gets the smallest cells if they show half of it, since a puzzle is
// best seen whole, or if there is no player to follow. Otherwise it is a place to roam, and larger
// cells are easier on the eye.
static int32_t choose_scale(const Camera *camera, bool has_player, CameraSetup setup,
                            int32_t sprite_size) {
    const int32_t width = camera->across.frame_size;
    const int32_t height = camera->down.frame_size;
    const int32_t columns = setup.width / sprite_size;
    const int32_t rows = setup.height / sprite_size;
    const int32_t least = (VIEW_LEAST_CELL_SIZE + sprite_size - 1) / sprite_size;
    const int32_t fitting = smaller(columns / width, rows / height);
    if (fitting >= least) {
        return fitting;
    }
    const bool shows_half =
        2 * smaller(columns / least, width) * smaller(rows / least, height) >= width * height;
    const int32_t roaming = smaller(columns, rows) / ROAMING_CELLS;
    return shows_half || !has_player || roaming < least ? least : roaming;
}

// Tile hardware cannot enlarge scenery, so a larger screen shows what a console would, enlarged.
static int32_t console_scale(CameraSetup setup) {
    const int32_t scale = smaller(setup.width / CONSOLE_WIDTH, setup.height / CONSOLE_BOARD_HEIGHT);
    return scale > 1 ? scale : 1;
}

// A camera that stops between cells shows parts of cells at the screen's edges too.
static void fit_axis(const Camera *camera, CameraAxis *axis, int32_t screen_pixels) {
    const int32_t cell = camera->cell_size;
    int32_t room = screen_pixels / cell * cell;
    if (is_smooth(camera) || camera->setup.glide_frames > 0) {
        const bool is_whole = axis->level_size * cell <= screen_pixels;
        const int32_t most_cells = screen_pixels / VIEW_LEAST_CELL_SIZE - !is_whole;
        room =
            smaller(screen_pixels - screen_pixels % glide_grain(camera->scale), most_cells * cell);
    }
    axis->window = smaller(axis->frame_size * cell, room);
    axis->shown_size = axis->window / cell;
    axis->margin = (screen_pixels - axis->window) / 2;
    if (axis->box_size > axis->shown_size) { // the player could walk out of sight
        axis->box_size = axis->shown_size / 4 + 1;
        axis->box_flicks = false;
    }
}

// With no player, the middle of the first frame.
static void centre_axis(const Camera *camera, CameraAxis *axis, bool has_player, uint32_t player) {
    const int32_t start = has_player ? (int32_t)player - axis->shown_size / 2
                                     : (axis->frame_size - axis->shown_size) / 2;
    axis->shown_start = clamp(start, 0, axis->level_size - axis->shown_size);
    axis->box_start = (int32_t)player - axis->box_size / 2;
    axis->target = smaller(axis->shown_start * camera->cell_size,
                           axis->level_size * camera->cell_size - axis->window);
}

// It shows no more than the maps' data says can be seen, and no more cells than a view can have.
static void fit_centred_axis(const Camera *camera, CameraAxis *axis, int32_t screen_pixels,
                             int32_t sight) {
    const int32_t max_cells = screen_pixels / VIEW_LEAST_CELL_SIZE - 1;
    const int32_t room = max_cells > 0 ? max_cells * camera->cell_size : screen_pixels;
    const int32_t window = smaller(smaller(screen_pixels, sight * camera->scale), room);
    axis->window = window - window % glide_grain(camera->scale);
    axis->margin = (screen_pixels - axis->window) / 2;
}

static void start_centred(Camera *camera, const GameState *game) {
    const CameraSetup setup = camera->setup;
    const int32_t size = (int32_t)pack_art_mode(game->pack, setup.art_mode)->sprite_size;
    const bool has_scenery = pack_level_scenery(game->pack, game->level);
    camera->scale = console_scale(setup) * (has_scenery ? 1 : (LEAST_PLAIN_CELL + size - 1) / size);
    camera->cell_size = camera->scale * size;
    fit_centred_axis(camera, &camera->across, setup.width, WORLD_SIGHT_WIDTH);
    fit_centred_axis(camera, &camera->down, setup.height, WORLD_SIGHT_HEIGHT);
}

static void start_framed(Camera *camera, const GameState *game) {
    const CameraSetup setup = camera->setup;
    const int32_t size = (int32_t)pack_art_mode(game->pack, setup.art_mode)->sprite_size;
    const PackCamera *options = camera->options;
    uint32_t x = 0;
    uint32_t y = 0;
    const bool has_player = sight_find_player(game->engine, &x, &y);
    camera->across = frame_axis(camera, game->level->width, options->width, options->box_width);
    camera->down = frame_axis(camera, game->level->height, options->height, options->box_height);
    camera->scale = pack_level_scenery(game->pack, game->level)
                        ? console_scale(setup)
                        : choose_scale(camera, has_player, setup, size);
    camera->cell_size = camera->scale * size;
    fit_axis(camera, &camera->across, setup.width);
    fit_axis(camera, &camera->down, setup.height);
    centre_axis(camera, &camera->across, has_player, x);
    centre_axis(camera, &camera->down, has_player, y);
    camera_follow(camera, game, false);
}

void camera_start(Camera *camera, const GameState *game, CameraSetup setup) {
    *camera = (Camera){.options = game_camera(game, setup.art_mode), .setup = setup};
    (is_centred(camera) ? start_centred : start_framed)(camera, game);
    camera_settle(camera);
}
