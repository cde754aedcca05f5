// Emblems are whole cells, floor and all, since a sprite alone may not show against the page. They
// come from the earliest levels, so that they give nothing away, and each looks unlike the others.
// Pieces go before scenery, whose cells may be mere corners of some larger picture.
#include "src/pack/emblems.h"

#include <string.h>

#include "src/assets/pack_array.h"

enum {
    MAX_EMBLEMS = 7,
    LEVELS_SEARCHED = 6,
    SAMPLES = 5, // along a side: pictures are compared at the usual size of a sprite
    PIXELS = SAMPLES * SAMPLES,
    LEAST_DIFFERENCE = PIXELS / 4,
};

typedef struct {
    Colour pixels[PIXELS];
} Picture;

typedef struct {
    const Game *game;
    Buffer *pack;
    Picture pictures[MAX_EMBLEMS];
    PackList cells[MAX_EMBLEMS];
    uint32_t count;
} Emblems;

// In order of preference.
typedef enum {
    SUBJECT_PLAYER,
    SUBJECT_PIECE, // something that shows, on a player's layer
    SUBJECT_SCENERY,
} Subject;

static Picture picture_of(const Game *game, ObjectSet cell) {
    const uint32_t size = game->art.modes[0].sprite_size;
    Picture picture = {0};
    for (uint32_t i = 0; i < cell.count; i++) {
        const Colour *sprite = game_sprite(game, 0, cell.objects[i]);
        for (uint32_t pixel = 0; pixel < PIXELS; pixel++) {
            const uint32_t x = (2 * (pixel % SAMPLES) + 1) * size / (2 * SAMPLES);
            const uint32_t y = (2 * (pixel / SAMPLES) + 1) * size / (2 * SAMPLES);
            const Colour colour = sprite[y * size + x];
            picture.pixels[pixel] = colour != 0 ? colour : picture.pixels[pixel];
        }
    }
    return picture;
}

static bool is_plain(const Picture *picture) {
    return memcmp(picture->pixels, picture->pixels + 1, sizeof(Colour) * (PIXELS - 1)) == 0;
}

static bool is_new(const Emblems *emblems, const Picture *picture) {
    for (uint32_t i = 0; i < emblems->count; i++) {
        uint32_t difference = 0;
        for (uint32_t pixel = 0; pixel < PIXELS; pixel++) {
            difference += picture->pixels[pixel] != emblems->pictures[i].pixels[pixel];
        }
        if (difference < LEAST_DIFFERENCE) {
            return false;
        }
    }
    return true;
}

static bool is_blank(const Game *game, ObjectSet objects) {
    const Picture picture = picture_of(game, objects);
    return is_plain(&picture) && picture.pixels[0] == 0;
}

static Subject subject_of(const Game *game, ObjectSet cell) {
    Subject subject = SUBJECT_SCENERY;
    for (uint32_t i = 0; i < cell.count; i++) {
        const uint32_t object = cell.objects[i];
        for (uint32_t j = 0; j < game->player.set.count; j++) {
            const uint32_t player = game->player.set.objects[j];
            if (object == player) {
                return SUBJECT_PLAYER;
            }
            if (game->objects[object].layer == game->objects[player].layer &&
                !is_blank(game, (ObjectSet){&cell.objects[i], 1})) {
                subject = SUBJECT_PIECE;
            }
        }
    }
    return subject;
}

static void consider(Emblems *emblems, ObjectSet cell) {
    const Picture picture = picture_of(emblems->game, cell);
    if (!is_plain(&picture) && is_new(emblems, &picture)) {
        emblems->pictures[emblems->count] = picture;
        emblems->cells[emblems->count++] = PACK_ARRAY(emblems->pack, cell.objects, cell.count);
    }
}

static void gather(Emblems *emblems, Subject subject, uint32_t limit) {
    const Game *game = emblems->game;
    for (uint32_t index = 0; index < game->level_count && index < LEVELS_SEARCHED; index++) {
        const Level *level = &game->levels[index];
        for (uint32_t i = 0; i < level->content_count && emblems->count < limit; i++) {
            const ObjectSet cell = level->contents[i];
            const bool is_bare_floor = cell.count < 2;
            if (!is_bare_floor && subject_of(game, cell) == subject) {
                consider(emblems, cell);
            }
        }
    }
}

PackList pack_write_emblems(const Game *game, Buffer *pack) {
    Emblems emblems = {.game = game, .pack = pack};
    gather(&emblems, SUBJECT_PLAYER, 1);
    gather(&emblems, SUBJECT_PIECE, MAX_EMBLEMS);
    gather(&emblems, SUBJECT_SCENERY, MAX_EMBLEMS);
    return PACK_ARRAY(pack, emblems.cells, emblems.count);
}
