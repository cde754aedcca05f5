#include "tests/art/art_game.h"

#include <png.h>
#include <string.h>

enum {
    PIXELS = SCREEN_WIDTH * SCREEN_HEIGHT,
};

static const char *or_else(const char *text, const char *fallback) {
    return text ? text : fallback;
}

const char *art_game_source(ArtGameSpec spec) {
    return arena_format(
        test_arena(),
        "title Art\n%s\n\nOBJECTS\n\nBackground .\n%s\n\nPlayer P\n%s\n\nCrate C\n%s\n\n"
        "Wall W\n#fff\n\nRoof R\n%s\n\n%s\n\nLEGEND\n\n%s\n\nSOUNDS\n\nCOLLISIONLAYERS\n\n"
        "Background\nPlayer, Crate, Wall %s\nRoof\n\n"
        "RULES\n\n[ > Player | Crate ] -> [ > Player | > Crate ]\n%s\n\n"
        "WINCONDITIONS\n\nLEVELS\n\n%s\n",
        or_else(spec.prelude, ""), or_else(spec.background, "#000"), or_else(spec.player, RED),
        or_else(spec.crate, GREEN), or_else(spec.roof, BLUE), or_else(spec.objects, ""),
        or_else(spec.legend, ""), or_else(spec.movers, ""), or_else(spec.rules, ""),
        or_else(spec.level, "P"));
}

const char *write_art_game(ArtGameSpec spec) {
    return scratch_file("game.txt", art_game_source(spec));
}

HostGame *start_art_game(ArtGameSpec spec) {
    return host_start(compile_game_source(art_game_source(spec), (PackOptions){.start_level = 1}),
                      NULL);
}

const uint32_t *shot_of(const char *game, const char *moves, const char *art) {
    const char *out = scratch_path("shot.png");
    const CommandResult result = TESELA("shot", game, "--moves", moves, "--art", art, "-o", out);
    if (result.status != 0) {
        fail_msg("%s", result.err);
    }
    png_image image = {.version = PNG_IMAGE_VERSION};
    assert_true(png_image_begin_read_from_file(&image, out));
    assert_int_equal(image.width * image.height, PIXELS);
    image.format = PNG_FORMAT_BGRA;
    uint32_t *colours = ARENA_NEW(test_arena(), uint32_t, PIXELS);
    assert_true(png_image_finish_read(&image, NULL, colours, 0, NULL));
    for (uint32_t i = 0; i < PIXELS; i++) {
        colours[i] &= 0xFFFFFF;
    }
    return colours;
}

const uint32_t *screen_of(HostGame *host) {
    const Pack *pack = host->compiled->pack;
    const uint32_t *palette = pack_at(pack, pack_art(pack)->palette.at);
    const uint8_t *pixels = picture(host);
    uint32_t *colours = ARENA_NEW(test_arena(), uint32_t, PIXELS);
    for (uint32_t i = 0; i < PIXELS; i++) {
        colours[i] = palette[pixels[i]];
    }
    return colours;
}

void assert_same_screen(const uint32_t *found, const uint32_t *expected) {
    for (uint32_t i = 0; i < PIXELS; i++) {
        if (found[i] != expected[i]) {
            fail_msg("pixel %u,%u is %06X, not %06X", i % SCREEN_WIDTH, i / SCREEN_WIDTH, found[i],
                     expected[i]);
        }
    }
}

static char letter_of(uint32_t colour) {
    static const uint32_t COLOURS[] = {0, 0xFF0000, 0x00FF00, 0x0000FF, 0xFFFFFF, 0xFFFF00};
    uint32_t index = 0;
    while (index < COUNT(COLOURS) && COLOURS[index] != colour) {
        index++;
    }
    return ".rgbwy?"[index];
}

const char *letters_of(const uint32_t *screen, uint32_t width, uint32_t height) {
    const uint32_t across = SCREEN_WIDTH / width;
    const uint32_t scale = across < SCREEN_HEIGHT / height ? across : SCREEN_HEIGHT / height;
    const uint32_t *corner = screen + (SCREEN_HEIGHT - height * scale) / 2 * SCREEN_WIDTH +
                             (SCREEN_WIDTH - width * scale) / 2;
    char *letters = ARENA_NEW(test_arena(), char, (width + 1) * height + 1);
    memset(letters, '/', (width + 1) * height);
    for (uint32_t y = 0; y < height * scale; y++) {
        for (uint32_t x = 0; x < width * scale; x++) {
            char *letter = &letters[y / scale * (width + 1) + x / scale];
            const char seen = letter_of(corner[y * SCREEN_WIDTH + x]);
            assert_true(*letter == '/' || *letter == seen);
            *letter = seen;
        }
    }
    return letters;
}

const char *shot_letters(ArtGameSpec spec, const char *moves, uint32_t width, uint32_t height) {
    return letters_of(shot_of(write_art_game(spec), moves, "1"), width, height);
}

Bounds bounds_of(const uint32_t *screen, char letter) {
    Bounds bounds = {SCREEN_WIDTH, SCREEN_HEIGHT, 0, 0};
    for (int32_t i = 0; i < PIXELS; i++) {
        const int32_t x = i % SCREEN_WIDTH;
        const int32_t y = i / SCREEN_WIDTH;
        if (letter_of(screen[i]) == letter) {
            bounds = (Bounds){x < bounds.left ? x : bounds.left, y < bounds.top ? y : bounds.top,
                              x < bounds.right ? bounds.right : x + 1, y + 1};
        }
    }
    return bounds;
}
