// Chooses the icons on a game's title page. An icon is a whole cell, including its floor, because a
// sprite alone may not show against the page. Icons come from the earliest levels, so that they
// give nothing away, and each must look unlike the others. Cells with movable pieces are preferred
// to scenery, whose cells may be only corners of some larger picture.
#include "src/pack/sections.h"

#include <string.h>

#include "src/base/pack_array.h"

enum {
    MAX_TITLE_ICONS = 7,
    LEVELS_SEARCHED = 6,
    THUMBNAIL_SIDE = 5, // pictures are compared at 5x5 pixels, the usual size of a sprite
    THUMBNAIL_PIXELS = THUMBNAIL_SIDE * THUMBNAIL_SIDE,
    MIN_DIFFERENCE = THUMBNAIL_PIXELS / 4,
};

typedef struct {
    Colour pixels[THUMBNAIL_PIXELS];
} Thumbnail;

typedef struct {
    const Game *game;
    Buffer *pack;
    Thumbnail thumbnails[MAX_TITLE_ICONS];
    PackList cells[MAX_TITLE_ICONS];
    uint32_t count;
} TitleIcons;

// What a cell shows, in order of preference.
typedef enum {
    ICON_PLAYER,
    ICON_PIECE, // a visible object on a player's collision layer
    ICON_SCENERY,
} IconKind;

static Thumbnail thumbnail_of(const Game *game, ObjectSet cell) {
    const uint32_t size = game->art.modes[0].sprite_size;
    Thumbnail thumbnail = {0};
    for (uint32_t i = 0; i < cell.count; i++) {
        const Colour *sprite = game_sprite(game, 0, cell.objects[i]);
        for (uint32_t pixel = 0; pixel < THUMBNAIL_PIXELS; pixel++) {
            const uint32_t x = (2 * (pixel % THUMBNAIL_SIDE) + 1) * size / (2 * THUMBNAIL_SIDE);
            const uint32_t y = (2 * (pixel / THUMBNAIL_SIDE) + 1) * size / (2 * THUMBNAIL_SIDE);
            const Colour colour = sprite[y * size + x];
            thumbnail.pixels[pixel] = colour != 0 ? colour : thumbnail.pixels[pixel];
        }
    }
    return thumbnail;
}

static bool is_one_colour(const Thumbnail *thumbnail) {
    return memcmp(thumbnail->pixels, thumbnail->pixels + 1,
                  sizeof(Colour) * (THUMBNAIL_PIXELS - 1)) == 0;
}

static bool is_distinct(const TitleIcons *icons, const Thumbnail *thumbnail) {
    for (uint32_t i = 0; i < icons->count; i++) {
        uint32_t difference = 0;
        for (uint32_t pixel = 0; pixel < THUMBNAIL_PIXELS; pixel++) {
            difference += thumbnail->pixels[pixel] != icons->thumbnails[i].pixels[pixel];
        }
        if (difference < MIN_DIFFERENCE) {
            return false;
        }
    }
    return true;
}

static bool is_blank(const Game *game, ObjectSet objects) {
    const Thumbnail thumbnail = thumbnail_of(game, objects);
    return is_one_colour(&thumbnail) && thumbnail.pixels[0] == 0;
}

static IconKind icon_kind(const Game *game, ObjectSet cell) {
    IconKind kind = ICON_SCENERY;
    for (uint32_t i = 0; i < cell.count; i++) {
        const uint32_t object = cell.objects[i];
        for (uint32_t j = 0; j < game->player.set.count; j++) {
            const uint32_t player = game->player.set.objects[j];
            if (object == player) {
                return ICON_PLAYER;
            }
            if (game->objects[object].layer == game->objects[player].layer &&
                !is_blank(game, (ObjectSet){&cell.objects[i], 1})) {
                kind = ICON_PIECE;
            }
        }
    }
    return kind;
}

static void add_if_distinct(TitleIcons *icons, ObjectSet cell) {
    const Thumbnail thumbnail = thumbnail_of(icons->game, cell);
    if (!is_one_colour(&thumbnail) && is_distinct(icons, &thumbnail)) {
        icons->thumbnails[icons->count] = thumbnail;
        icons->cells[icons->count++] = PACK_ARRAY(icons->pack, cell.objects, cell.count);
    }
}

static void add_icons(TitleIcons *icons, IconKind kind, uint32_t limit) {
    const Game *game = icons->game;
    for (uint32_t index = 0; index < game->level_count && index < LEVELS_SEARCHED; index++) {
        const Level *level = &game->levels[index];
        for (uint32_t i = 0; i < level->content_count && icons->count < limit; i++) {
            const ObjectSet cell = level->contents[i];
            const bool is_bare_floor = cell.count < 2;
            if (!is_bare_floor && icon_kind(game, cell) == kind) {
                add_if_distinct(icons, cell);
            }
        }
    }
}

PackList pack_write_title_icons(const Game *game, Buffer *pack) {
    TitleIcons icons = {.game = game, .pack = pack};
    add_icons(&icons, ICON_PLAYER, 1);
    add_icons(&icons, ICON_PIECE, MAX_TITLE_ICONS);
    add_icons(&icons, ICON_SCENERY, MAX_TITLE_ICONS);
    return PACK_ARRAY(pack, icons.cells, icons.count);
}
