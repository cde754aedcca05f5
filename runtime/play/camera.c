// The two directions are worked out separately, and share only the scale.
#include "runtime/play/camera.h"

#include "runtime/rules/sight.h"
#include "src/pack/format_art.h"

enum {
    ROAMING_CELLS = 16, // along the screen's shorter side, in a frame far larger than the screen
};

static int32_t smaller(int32_t a, int32_t b) {
    return a < b ? a : b;
}

// The lower bound wins if the two cross.
static int32_t clamp(int32_t value, int32_t low, int32_t high) {
    value = smaller(value, high);
    return value < low ? low : value;
}

static bool has_frames(const Pack *pack) {
    return (pack->flags & (PACK_FLICKSCREEN | PACK_ZOOMSCREEN)) != 0;
}

static CameraAxis frame_axis(const Pack *pack, int32_t level_size, int32_t screen_cells) {
    const int32_t frame = has_frames(pack) ? clamp(screen_cells, 1, level_size) : level_size;
    return (CameraAxis){.level_size = level_size, .frame_size = frame};
}

// A frame that does not fit gets the smallest cells if they show half of it, since a puzzle is
// best seen whole, or if there is no player to follow. Otherwise it is a place to roam, and larger
// cells are easier on the eye.
static int32_t choose_scale(const Camera *camera, bool has_player, int32_t columns, int32_t rows) {
    const int32_t width = camera->across.frame_size;
    const int32_t height = camera->down.frame_size;
    const int32_t fitting = smaller(columns / width, rows / height);
    if (fitting >= 1) {
        return fitting;
    }
    const bool shows_half = 2 * smaller(columns, width) * smaller(rows, height) >= width * height;
    const int32_t roaming = smaller(columns, rows) / ROAMING_CELLS;
    return shows_half || !has_player || roaming < 1 ? 1 : roaming;
}

static void fit_axis(CameraAxis *axis, int32_t screen_pixels, int32_t scale) {
    const int32_t cell_pixels = PACK_SPRITE_SIZE * scale;
    axis->shown_size = smaller(axis->frame_size, screen_pixels / cell_pixels);
    axis->margin_pixels = (screen_pixels - axis->shown_size * cell_pixels) / 2;
}

static int32_t frame_end(const CameraAxis *axis) {
    return smaller(axis->frame_start + axis->frame_size, axis->level_size);
}

// What is shown moves only when the player leaves its middle quarter.
static void follow_axis(CameraAxis *axis, uint32_t flags, int32_t player) {
    if (flags & PACK_FLICKSCREEN) {
        axis->frame_start = player - player % axis->frame_size;
    } else if (flags & PACK_ZOOMSCREEN) {
        axis->frame_start =
            clamp(player - axis->frame_size / 2, 0, axis->level_size - axis->frame_size);
    }
    const int32_t ahead = axis->shown_size * 3 / 8;
    const int32_t start =
        clamp(axis->shown_start, player + ahead + 1 - axis->shown_size, player - ahead);
    axis->shown_start = clamp(start, axis->frame_start, frame_end(axis) - axis->shown_size);
}

static uint16_t cells_shown(const CameraAxis *axis) {
    return (uint16_t)smaller(axis->shown_size, frame_end(axis) - axis->shown_start);
}

static bool shows_all(const CameraAxis *axis) {
    return axis->shown_size == axis->level_size;
}

View camera_follow(Camera *camera, const Engine *engine) {
    uint32_t x;
    uint32_t y;
    if (!(shows_all(&camera->across) && shows_all(&camera->down)) &&
        sight_find_player(engine, &x, &y)) {
        follow_axis(&camera->across, engine->pack->flags, (int32_t)x);
        follow_axis(&camera->down, engine->pack->flags, (int32_t)y);
    }
    return (View){
        .left = (uint16_t)camera->across.shown_start,
        .top = (uint16_t)camera->down.shown_start,
        .columns = cells_shown(&camera->across),
        .rows = cells_shown(&camera->down),
        .scale = (uint16_t)camera->scale,
        .x = (uint16_t)camera->across.margin_pixels,
        .y = (uint16_t)camera->down.margin_pixels,
    };
}

// With no player, the middle of the first frame.
static void centre_axis(CameraAxis *axis, bool has_player, uint32_t player) {
    const int32_t start = has_player ? (int32_t)player - axis->shown_size / 2
                                     : (axis->frame_size - axis->shown_size) / 2;
    axis->shown_start = clamp(start, 0, axis->level_size - axis->shown_size);
}

View camera_start(Camera *camera, const Engine *engine, int32_t screen_width,
                  int32_t screen_height) {
    const Pack *pack = engine->pack;
    uint32_t x = 0;
    uint32_t y = 0;
    const bool has_player = sight_find_player(engine, &x, &y);
    camera->across = frame_axis(pack, engine->level->width, pack->screen_width);
    camera->down = frame_axis(pack, engine->level->height, pack->screen_height);
    camera->scale = choose_scale(camera, has_player, screen_width / PACK_SPRITE_SIZE,
                                 screen_height / PACK_SPRITE_SIZE);
    fit_axis(&camera->across, screen_width, camera->scale);
    fit_axis(&camera->down, screen_height, camera->scale);
    centre_axis(&camera->across, has_player, x);
    centre_axis(&camera->down, has_player, y);
    return camera_follow(camera, engine);
}
