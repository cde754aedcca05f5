// Writes the pack's art section: the palette, each art mode's sprites and camera, and for each
// object its sprites and draw flags.
#include <string.h>

#include "format/scenery.h"
#include "src/assets/text_colours.h"
#include "src/base/pack_array.h"
#include "src/pack/palette.h"
#include "src/pack/sections.h"

// ---- Objects' sprites and draw flags ----

_Static_assert((int)FACING_COUNT == (int)PACK_FACINGS, "facings are numbered alike");
_Static_assert(PACK_COVERS_NOTHING == 0, "covers mark the sprites that can be seen");

static bool frames_equal(FrameSequence a, FrameSequence b) {
    return a.count == b.count && memcmp(a.sprites, b.sprites, a.count * sizeof *a.sprites) == 0;
}

// Most objects have a single sprite, and get no PackPoses.
static bool has_poses(const ObjectSprites *sprites) {
    const FrameSequence first = {sprites->idle[MOTION_DOWN].sprites, 1};
    for (uint32_t facing = 0; facing < FACING_COUNT; facing++) {
        if (!frames_equal(sprites->idle[facing], first) ||
            !frames_equal(sprites->walking[facing], first)) {
            return true;
        }
    }
    return false;
}

static PackOffset write_poses(const ObjectSprites *sprites, Buffer *pack) {
    PackPoses poses;
    for (uint32_t facing = 0; facing < FACING_COUNT; facing++) {
        const FrameSequence idle = sprites->idle[facing];
        const FrameSequence walking = sprites->walking[facing];
        poses.idle[facing] = PACK_ARRAY(pack, idle.sprites, idle.count);
        poses.walking[facing] = PACK_ARRAY(pack, walking.sprites, walking.count);
    }
    return PACK_ARRAY(pack, &poses, 1).at;
}

static PackOffset write_object_sprites(const Game *game, uint32_t mode, Arena *arena,
                                       Buffer *pack) {
    PackObjectSprites *packed = ARENA_NEW(arena, PackObjectSprites, game->object_count);
    for (uint32_t i = 0; i < game->object_count; i++) {
        const ObjectSprites *sprites = &game->objects[i].mode_sprites[mode];
        packed[i] = (PackObjectSprites){sprites->idle[MOTION_DOWN].sprites[0],
                                        has_poses(sprites) ? write_poses(sprites, pack) : 0};
    }
    return PACK_ARRAY(pack, packed, game->object_count).at;
}

static bool has_marked(FrameSequence frames, const uint8_t *marks) {
    for (uint32_t i = 0; i < frames.count; i++) {
        if (marks[frames.sprites[i]] != 0) {
            return true;
        }
    }
    return false;
}

// Whether the object uses a sprite whose byte in `marks` is not 0.
static bool uses_marked_sprite(const ObjectSprites *sprites, const uint8_t *marks) {
    for (uint32_t facing = 0; facing < FACING_COUNT; facing++) {
        if (has_marked(sprites->idle[facing], marks) ||
            has_marked(sprites->walking[facing], marks)) {
            return true;
        }
    }
    return false;
}

static uint32_t draw_flags_of(const ObjectSprites *sprites, const uint8_t *covers) {
    uint32_t draw_flags = uses_marked_sprite(sprites, covers) ? PACK_DRAW_VISIBLE : 0U;
    for (uint32_t facing = 0; facing < FACING_COUNT; facing++) {
        const FrameSequence idle = sprites->idle[facing];
        draw_flags |= idle.count > 1 ? PACK_DRAW_ANIMATED : 0U;
        draw_flags |= frames_equal(idle, sprites->idle[0]) ? 0U : PACK_DRAW_DIRECTIONAL;
    }
    return draw_flags;
}

// The modes' sprite coverage must already be written.
static void write_draw_flags(const Game *game, PackArt *art, Buffer *pack) {
    art->draw_flags = buffer_reserve(pack, game->object_count, 1);
    uint8_t *draw_flags = buffer_at(pack, art->draw_flags);
    for (uint32_t i = 0; i < game->player.set.count; i++) {
        draw_flags[game->player.set.objects[i]] = PACK_DRAW_PLAYER;
    }
    for (uint32_t i = 0; i < game->object_count; i++) {
        for (uint32_t mode = 0; mode < art->mode_count; mode++) {
            draw_flags[i] |= (uint8_t)draw_flags_of(&game->objects[i].mode_sprites[mode],
                                                    buffer_at(pack, art->modes[mode].covers));
        }
        if (art->tween_ms > 0 && draw_flags[i] & PACK_DRAW_VISIBLE) {
            draw_flags[i] |= PACK_DRAW_TWEENED;
        }
        art->all_draw_flags |= draw_flags[i];
    }
}

// ---- The palette and the sprites ----

_Static_assert((int)MAX_SPRITE_SIZE == (int)PACK_MAX_SPRITE_SIZE, "sprites are packed as they are");

enum {
    MAX_NAMED_OBJECTS = 5, // the most objects that a warning names
    GOOD_GREEN = 0x48C860,
    BAD_RED = 0xF05848,
};

static uint32_t area_of(const ArtMode *mode) {
    return mode->sprite_size * mode->sprite_size;
}

static void count_colours(Palette *palette, const Game *game, Arena *arena) {
    const ArtMode *modes = game->art.modes;
    size_t room = 0;
    for (uint32_t i = 0; i < game->art.mode_count; i++) {
        room += (size_t)modes[i].sprite_count * area_of(&modes[i]);
    }
    Colour *colours = ARENA_NEW(arena, Colour, room);
    uint32_t count = 0;
    for (uint32_t i = 0; i < game->art.mode_count; i++) {
        for (uint32_t sprite = 0; sprite < modes[i].sprite_count; sprite++) {
            for (uint32_t j = 0; j < area_of(&modes[i]); j++) {
                if (modes[i].sprites[sprite][j] != 0) {
                    colours[count++] = modes[i].sprites[sprite][j];
                }
            }
        }
    }
    palette_set_pixels(palette, colours, count, arena);
}

static void choose_entries(Palette *palette, const Game *game, uint32_t max) {
    const Prelude *prelude = &game->prelude;
    // No sprite can use the background's entry, which means transparent there.
    palette->entries[palette->entry_count++] = prelude->background_colour & RGB_BITS;
    TextColours text = text_colours(prelude->text_colour, prelude->background_colour);
    palette_add(palette, text.text);
    palette_add(palette, text.dim);
    if (game->has_move_limits || game->has_quizzes) {
        palette_add(palette, text_colours(GOOD_GREEN, prelude->background_colour).text);
        palette_add(palette, text_colours(BAD_RED, prelude->background_colour).text);
    }
    palette_fill(palette, max);
}

// Returns a byte for each sprite, which is 1 if one of its colours is merged.
static const uint8_t *mark_merged(const Palette *palette, const ArtMode *mode, Arena *arena) {
    uint8_t *marks = ARENA_NEW(arena, uint8_t, mode->sprite_count);
    for (uint32_t sprite = 0; sprite < mode->sprite_count; sprite++) {
        const Colour *pixels = mode->sprites[sprite];
        for (uint32_t i = 0; i < area_of(mode) && !marks[sprite]; i++) {
            marks[sprite] = pixels[i] != 0 && palette_is_merged(palette, pixels[i]);
        }
    }
    return marks;
}

static const char *name_merged_objects(const Palette *palette, const Game *game, Arena *arena) {
    bool *is_merged = ARENA_NEW(arena, bool, game->object_count);
    for (uint32_t mode = 0; mode < game->art.mode_count; mode++) {
        const uint8_t *marks = mark_merged(palette, &game->art.modes[mode], arena);
        for (uint32_t i = 0; i < game->object_count; i++) {
            is_merged[i] |= uses_marked_sprite(&game->objects[i].mode_sprites[mode], marks);
        }
    }
    const char *names = "";
    uint32_t count = 0;
    for (uint32_t i = 0; i < game->object_count; i++) {
        if (is_merged[i] && ++count <= MAX_NAMED_OBJECTS) {
            names = arena_format(arena, "%s%s'%.40s'", names, count > 1 ? ", " : "",
                                 game->objects[i].name);
        }
    }
    return count > MAX_NAMED_OBJECTS
               ? arena_format(arena, "%s and %u more", names, count - MAX_NAMED_OBJECTS)
               : names;
}

static PackCoverage write_sprite(const Palette *palette, const Colour *pixels, uint32_t area,
                                 uint8_t *sprite) {
    uint32_t covered = 0;
    for (uint32_t i = 0; i < area; i++) {
        if (pixels[i] != 0) {
            sprite[i] = palette_index(palette, pixels[i]);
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
    const uint16_t speed = (uint16_t)(smooth.speed * PACK_CAMERA_FULL_SPEED);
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
    count_colours(&palette, game, diagnostics->arena);
    choose_entries(&palette, game,
                   game_has_scenery(game) ? PACK_SCENERY_FIRST_COLOUR : PACK_MAX_COLOURS);
    const uint32_t merged = palette_merges(&palette);
    if (merged > 0) {
        diagnostics_warn(diagnostics,
                         arena_format(diagnostics->arena,
                                      "the objects have %u colours and the palette has room for "
                                      "%u, so %u %s drawn in the nearest colour instead, in %s",
                                      palette.colour_count,
                                      palette.entry_count - PACK_FIRST_ART_COLOUR, merged,
                                      merged == 1 ? "is" : "are",
                                      name_merged_objects(&palette, game, diagnostics->arena)));
    }

    PackArt art = {
        .palette = PACK_ARRAY(pack, palette.entries, palette.entry_count),
        .mode_count = (uint16_t)game->art.mode_count,
        .first_mode = (uint16_t)first_mode,
        .tween_ms = game->art.tween_ms,
        .idle_frame_ms = game->art.animate_ms,
    };

    for (uint32_t i = 0; i < art.mode_count; i++) {
        art.modes[i] = write_mode(&palette, &game->art.modes[i], pack);
        art.modes[i].object_sprites = write_object_sprites(game, i, diagnostics->arena, pack);
    }
    write_draw_flags(game, &art, pack);
    return buffer_append(pack, &art, sizeof art, sizeof(uint32_t));
}
