// Each move is a tap of its key, and the walker then runs until he stands, as on the machine.
#include "src/cli/shot_arduino.h"
#include "format/art.h"
#include "runtime/rules/move.h"
#include "src/cli/output.h"
#include "src/export/arduino/arduino.h"
#include "src/export/arduino/screen.h"
#include "src/export/arduino/tiles.h"
#include "src/export/gif.h"
#include "src/export/png.h"

// In hundredths of a second.
enum {
    OPENING = 70,
    TICK = 5,
    CLOSING = 200,
};

typedef struct {
    const Buffer *image;
    WorldHero world_hero;
    Image screen;
    Gif *gif; // null for a still picture
    Canvas canvas;
    uint8_t *indexes; // for each of the display's colours, the nearest in the GIF's palette
} Shot;

static void film(const Shot *shot, uint32_t hundredths) {
    if (!shot->gif) {
        return;
    }
    arduino_draw_screen(shot->image, &shot->world_hero, &shot->screen);
    for (uint32_t i = 0; i < ARDUINO_WIDTH * ARDUINO_HEIGHT; i++) {
        ((uint8_t *)shot->canvas.pixel_pairs)[i] =
            shot->indexes[arduino_colour_from_rgb(shot->screen.pixels[i])];
    }
    gif_add(shot->gif, shot->canvas, hundredths);
}

// A tick of real time presses nothing.
static uint8_t key_of(MoveKind kind) {
    return move_is_direction(kind) ? (uint8_t)(1U << kind)
           : kind == MOVE_ACTION   ? HERO_KEY_READ
           : kind == MOVE_FLY      ? HERO_KEY_FLY
                                   : 0;
}

static bool goes_back(const char *moves) {
    for (Move move; move_parse(&moves, &move);) {
        if (move.kind == MOVE_UNDO || move.kind == MOVE_RESTART) {
            return true;
        }
    }
    return false;
}

static void play(Shot *shot, const char *moves) {
    Move move;
    for (uint8_t news = 0; !(news & HERO_WON) && move_parse(&moves, &move);) {
        world_hero_tick(&shot->world_hero, key_of(move.kind));
        do {
            film(shot, TICK);
            news = world_hero_tick(&shot->world_hero, 0);
        } while (shot->world_hero.tick > 0);
        world_hero_choose_direction(&shot->world_hero,
                                    0); // no key is held, whatever a door has made him ignore
    }
}

// The pack's palette becomes what the display makes of it. Only scaled art has other colours.
static void choose_gif_colours(Project *project, uint8_t *indexes) {
    const PackList list = pack_art(project->pack)->palette;
    uint32_t *palette = buffer_at(&project->pack_bytes, list.at);
    arduino_match_colours(palette, list.count, indexes);
    for (uint32_t i = 0; i < list.count; i++) {
        palette[i] = arduino_colour_to_rgb(arduino_colour_from_rgb(palette[i]));
    }
}

static bool take_film(Project *project, Shot shot, const char *moves, Buffer *out) {
    Gif gif;
    shot.gif = &gif;
    shot.canvas = (Canvas){arena_alloc(&project->arena, (size_t)ARDUINO_WIDTH * ARDUINO_HEIGHT),
                           ARDUINO_WIDTH, ARDUINO_HEIGHT};
    shot.indexes = arena_alloc(&project->arena, ARDUINO_COLOURS);
    choose_gif_colours(project, shot.indexes);
    gif_start(&gif, ARDUINO_WIDTH, ARDUINO_HEIGHT, project->pack, out);
    film(&shot, OPENING);
    play(&shot, moves);
    film(&shot, CLOSING);
    return gif_finish(&gif);
}

static bool take_picture(Shot shot, const char *moves, Buffer *out) {
    play(&shot, moves);
    arduino_draw_screen(shot.image, &shot.world_hero, &shot.screen);
    return png_encode_image(&shot.screen, out);
}

static Status arduino_prepare(Project *project, const Options *options, Buffer *image) {
    Diagnostics warnings = {.arena = &project->arena};
    const char *error = arduino_write_image(project->game, project->pack, &warnings, image);
    print_diagnostics(options->game, &warnings);
    return error ? fail(STATUS_DOES_NOT_FIT, "%s: %s", options->game, error) : STATUS_DONE;
}

Status arduino_shoot(Project *project, const Options *options, bool is_film) {
    if (goes_back(options->moves)) {
        return fail(STATUS_USAGE, "the Arduino has no key for z (undo) or s (restart)");
    }
    Buffer image = {0};
    Buffer out = {0};
    Status status = arduino_prepare(project, options, &image);
    if (status == STATUS_DONE) {
        const Shot shot = {.image = &image,
                           .world_hero = arduino_walker(&image),
                           .screen = image_new(&project->arena, ARDUINO_WIDTH, ARDUINO_HEIGHT)};
        const bool is_encoded = is_film ? take_film(project, shot, options->moves, &out)
                                        : take_picture(shot, options->moves, &out);
        status = is_encoded ? output_write(options, project_disk(project), &out)
                            : fail(STATUS_FAULT, "cannot encode the picture");
    }
    buffer_free(&image);
    buffer_free(&out);
    return status;
}
