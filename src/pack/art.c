// Writes the palette and the sprites.
//
// Palette entries go one at a time to the colour that is worst served by those chosen so far. A
// difference that a console can show, at 5 bits a channel, always counts for more than one that it
// cannot. So a game with few colours keeps them all, and one with too many loses the least visible.
#include <stdlib.h>

#include "src/assets/text_colours.h"
#include "src/pack/costumes.h"
#include "src/pack/sections.h"

enum {
    RGB_BITS = 0xFFFFFF,
    CONSOLE_BITS = 0xF8F8F8,
    DISTANCE_WIDTH = 18, // bits that hold any distance()
};

_Static_assert((int)MAX_SPRITE_SIZE == (int)PACK_MAX_SPRITE_SIZE, "sprites are packed as they are");

typedef struct {
    Colour colour; // first, so that a Shade sorts as its Colour does
    uint32_t uses;
    uint64_t error; // of drawing it with the palette's entry `index`
    uint8_t index;
} Shade;

typedef struct {
    Shade *shades; // the sprites' different colours, ascending
    uint32_t shade_count;
    uint32_t entries[PACK_MAX_COLOURS];
    uint32_t entry_count;
} Palette;

static int compare_colours(const void *left, const void *right) {
    Colour a = *(const Colour *)left;
    Colour b = *(const Colour *)right;
    return (a > b) - (a < b);
}

static uint32_t area_of(const ArtMode *mode) {
    return mode->sprite_size * mode->sprite_size;
}

// Returns how many of the sprites' pixels are not transparent.
static uint32_t list_colours(const ArtMode *mode, Colour *colours) {
    uint32_t count = 0;
    for (uint32_t sprite = 0; sprite < mode->sprite_count; sprite++) {
        for (uint32_t i = 0; i < area_of(mode); i++) {
            if (mode->sprites[sprite][i] != 0) {
                colours[count++] = mode->sprites[sprite][i];
            }
        }
    }
    return count;
}

static void collect_shades(Palette *palette, const Game *game, Arena *arena) {
    const ArtMode *modes = game->art.modes;
    size_t room = 0;
    for (uint32_t i = 0; i < game->art.mode_count; i++) {
        room += (size_t)modes[i].sprite_count * area_of(&modes[i]);
    }
    Colour *colours = ARENA_NEW(arena, Colour, room);
    uint32_t count = 0;
    for (uint32_t i = 0; i < game->art.mode_count; i++) {
        count += list_colours(&modes[i], colours + count);
    }
    qsort(colours, count, sizeof *colours, compare_colours);

    palette->shades = ARENA_NEW(arena, Shade, count);
    for (uint32_t i = 0; i < count; i++) {
        if (i == 0 || colours[i] != colours[i - 1]) {
            palette->shades[palette->shade_count++] =
                (Shade){.colour = colours[i], .error = UINT64_MAX};
        }
        palette->shades[palette->shade_count - 1].uses++;
    }
}

static uint64_t distance(Colour a, Colour b) {
    int32_t sum = 0;
    for (uint32_t shift = 0; shift < 24; shift += 8) {
        int32_t difference = (int32_t)(a >> shift & 0xFF) - (int32_t)(b >> shift & 0xFF);
        sum += difference * difference;
    }
    return (uint64_t)sum;
}

static uint64_t error_of(const Shade *shade, Colour substitute) {
    uint64_t visible = distance(shade->colour & CONSOLE_BITS, substitute & CONSOLE_BITS);
    return (visible * shade->uses) << DISTANCE_WIDTH | distance(shade->colour, substitute);
}

static void add_entry(Palette *palette, Colour colour) {
    for (uint32_t i = 0; i < palette->shade_count; i++) {
        Shade *shade = &palette->shades[i];
        uint64_t error = error_of(shade, colour);
        if (error < shade->error) {
            shade->error = error;
            shade->index = (uint8_t)palette->entry_count;
        }
    }
    palette->entries[palette->entry_count++] = colour & RGB_BITS;
}

// Null if every colour is exact.
static const Shade *worst_served(const Palette *palette) {
    const Shade *worst = NULL;
    for (uint32_t i = 0; i < palette->shade_count; i++) {
        if (palette->shades[i].error > (worst ? worst->error : 0)) {
            worst = &palette->shades[i];
        }
    }
    return worst;
}

static void choose_entries(Palette *palette, const Prelude *prelude) {
    // No sprite can use the background's entry, which means transparent there.
    palette->entries[palette->entry_count++] = prelude->background_colour & RGB_BITS;
    TextColours lettering = text_colours(prelude->text_colour, prelude->background_colour);
    add_entry(palette, lettering.text);
    add_entry(palette, lettering.dim);
    for (const Shade *shade = worst_served(palette);
         shade && palette->entry_count < PACK_MAX_COLOURS; shade = worst_served(palette)) {
        add_entry(palette, shade->colour);
    }
}

static void warn_of_merges(const Palette *palette, Diagnostics *diagnostics) {
    uint32_t merged = 0;
    for (uint32_t i = 0; i < palette->shade_count; i++) {
        merged += palette->shades[i].error >> DISTANCE_WIDTH != 0;
    }
    if (merged > 0) {
        diagnostics_warn(diagnostics,
                         arena_format(diagnostics->arena,
                                      "the objects have %u colours and the palette has room for "
                                      "%d, so %u are drawn in the nearest colour instead",
                                      palette->shade_count,
                                      PACK_MAX_COLOURS - PACK_FIRST_ART_COLOUR, merged));
    }
}

static PackCover write_sprite(const Palette *palette, const Colour *pixels, uint32_t area,
                              uint8_t *sprite) {
    uint32_t covered = 0;
    for (uint32_t i = 0; i < area; i++) {
        const Shade *shade = bsearch(&pixels[i], palette->shades, palette->shade_count,
                                     sizeof *shade, compare_colours);
        if (shade) {
            sprite[i] = shade->index;
            covered++;
        }
    }
    if (covered == 0) {
        return PACK_COVERS_NOTHING;
    }
    return covered == area ? PACK_COVERS_ALL : PACK_COVERS_PART;
}

static PackCamera camera_of(const ArtMode *mode) {
    const SmoothScreen smooth = mode->smoothscreen;
    if (mode->flickscreen.width || mode->zoomscreen.width) {
        const ScreenSize size = mode->flickscreen.width ? mode->flickscreen : mode->zoomscreen;
        return (PackCamera){.kind = mode->flickscreen.width ? PACK_CAMERA_FLICK : PACK_CAMERA_ZOOM,
                            .width = size.width,
                            .height = size.height};
    }
    if (!smooth.size.width) {
        return (PackCamera){.kind = PACK_CAMERA_LEVEL};
    }
    const uint16_t speed = (uint16_t)(smooth.speed * PACK_WHOLE_WAY);
    return (PackCamera){smooth.flicks ? PACK_CAMERA_SMOOTH_FLICK : PACK_CAMERA_SMOOTH,
                        speed > 0 ? speed : 1,
                        smooth.size.width,
                        smooth.size.height,
                        smooth.box.width,
                        smooth.box.height};
}

static PackArtMode write_mode(const Palette *palette, const ArtMode *mode, Buffer *pack) {
    const uint32_t area = area_of(mode);
    PackArtMode packed = {.sprite_size = mode->sprite_size, .camera = camera_of(mode)};
    packed.sprites =
        (PackList){buffer_reserve(pack, (size_t)mode->sprite_count * area, sizeof(uint32_t)),
                   mode->sprite_count};
    packed.covers = buffer_reserve(pack, mode->sprite_count, 1);
    for (uint32_t i = 0; i < mode->sprite_count; i++) {
        uint8_t *sprite = buffer_at(pack, packed.sprites.at + i * area);
        pack->bytes[packed.covers + i] =
            (uint8_t)write_sprite(palette, mode->sprites[i], area, sprite);
    }
    return packed;
}

PackOffset pack_write_art(const Game *game, uint32_t first_mode, Diagnostics *diagnostics,
                          Buffer *pack) {
    Palette palette = {0};
    collect_shades(&palette, game, diagnostics->arena);
    choose_entries(&palette, &game->prelude);
    warn_of_merges(&palette, diagnostics);

    PackArt art = {
        .palette.count = palette.entry_count,
        .mode_count = (uint16_t)game->art.mode_count,
        .first_mode = (uint16_t)first_mode,
        .tween_ms = game->art.tween_ms,
        .beat_ms = game->art.animate_ms,
    };
    art.palette.at = buffer_append(pack, palette.entries, palette.entry_count * sizeof(uint32_t),
                                   sizeof(uint32_t));
    for (uint32_t i = 0; i < art.mode_count; i++) {
        art.modes[i] = write_mode(&palette, &game->art.modes[i], pack);
        art.modes[i].costumes = costumes_write(game, i, diagnostics->arena, pack);
    }
    costumes_write_traits(game, &art, pack);
    return buffer_append(pack, &art, sizeof art, sizeof(uint32_t));
}
