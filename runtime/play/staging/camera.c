// The two directions are worked out separately, and share only the scale.
#include "runtime/play/staging/camera.h"

#include "format/scenery.h"
#include "runtime/play/staging/glide.h"
#include "runtime/rules/sight.h"

enum {
    ROAMING_CELLS = 16, // along the screen's shorter side, in a frame far larger than the screen
    LONGEST_GLIDE_CELLS = 2,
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
    return camera->options->kind >= PACK_CAMERA_SMOOTH;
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
    const int32_t goal =
        axis->target + glide_remainder(axis->glide, axis->glide_age, camera->glide_frames, grain);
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

bool camera_follow(Camera *camera, const Engine *engine, bool may_glide) {
    uint32_t x;
    uint32_t y;
    if ((shows_all(&camera->across) && shows_all(&camera->down)) ||
        !sight_find_player(engine, &x, &y)) {
        return false;
    }
    const bool goes_across = follow_axis(camera, &camera->across, (int32_t)x, may_glide);
    return follow_axis(camera, &camera->down, (int32_t)y, may_glide) || goes_across;
}

static bool is_still(const Camera *camera, const CameraAxis *axis) {
    return axis->position == axis->target &&
           (axis->glide == 0 || axis->glide_age + 1 >= camera->glide_frames);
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
}

void camera_settle(Camera *camera) {
    camera->across.position = camera->across.target;
    camera->down.position = camera->down.target;
    camera->across.glide = camera->down.glide = 0;
}

bool camera_is_still(const Camera *camera) {
    return is_still(camera, &camera->across) && is_still(camera, &camera->down);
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

View camera_view(const Camera *camera) {
    const Span across = span_of(camera, &camera->across);
    const Span down = span_of(camera, &camera->down);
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
        .art_mode = camera->art_mode,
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

int32_t camera_console_scale(CameraSetup setup) {
    const int32_t scale = smaller(setup.width / CONSOLE_WIDTH, setup.height / CONSOLE_BOARD_HEIGHT);
    return scale > 1 ? scale : 1;
}

// A camera that stops between cells shows parts of cells at the screen's edges too.
static void fit_axis(const Camera *camera, CameraAxis *axis, int32_t screen_pixels) {
    const int32_t cell = camera->cell_size;
    int32_t room = screen_pixels / cell * cell;
    if (is_smooth(camera) || camera->glide_frames > 0) {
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

void camera_start(Camera *camera, const Engine *engine, CameraSetup setup) {
    const PackArtMode *mode = pack_art_mode(engine->pack, setup.art_mode);
    const PackCamera *options = &mode->camera;
    uint32_t x = 0;
    uint32_t y = 0;
    const bool has_player = sight_find_player(engine, &x, &y);
    camera->options = options;
    camera->art_mode = setup.art_mode;
    camera->glide_frames = setup.glide_frames;
    camera->across = frame_axis(camera, engine->level->width, options->width, options->box_width);
    camera->down = frame_axis(camera, engine->level->height, options->height, options->box_height);
    camera->scale = pack_level_scenery(engine->pack, engine->level)
                        ? camera_console_scale(setup)
                        : choose_scale(camera, has_player, setup, (int32_t)mode->sprite_size);
    camera->cell_size = camera->scale * (int32_t)mode->sprite_size;
    fit_axis(camera, &camera->across, setup.width);
    fit_axis(camera, &camera->down, setup.height);
    centre_axis(camera, &camera->across, has_player, x);
    centre_axis(camera, &camera->down, has_player, y);
    camera_follow(camera, engine, false);
    camera_settle(camera);
}
