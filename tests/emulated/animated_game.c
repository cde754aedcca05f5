#include "tests/emulated/animated_game.h"

#include <stdbool.h>
#include <stdio.h>

#include "tests/support/command.h"
#include EMULATOR_HEADER

typedef struct {
    AnimatedGameSpec spec;
    FILE *file;
    uint32_t pictures; // written so far
} Writer;

static uint32_t hash_pair(uint32_t a, uint32_t b) {
    const uint32_t mixed = (a * 73856093U ^ b * 19349663U) * 2654435761U;
    return (mixed ^ mixed >> 15) * 2246822519U >> 12;
}

static const char *or_empty(const char *text) {
    return text ? text : "";
}

static uint32_t floor_count(const AnimatedGameSpec *spec) {
    return spec->mixed + spec->drift * spec->width;
}

static void write_picture(Writer *writer, uint32_t size, const char *pixels) {
    writer->pictures++;
    for (uint32_t i = 0; i < size * size; i++) {
        fprintf(writer->file, "%c%s", pixels[hash_pair(writer->pictures, i) % 4],
                i % size == size - 1 ? "\n" : "");
    }
}

// `poses` ends with a null. Each is the line that comes before one more picture.
static void write_object(Writer *writer, const char *name, const char *colours, const char *pixels,
                         const char *const *poses) {
    fprintf(writer->file, "%s\n", name);
    for (uint32_t mode = 0; mode < 2 && writer->spec.sizes[mode] > 0; mode++) {
        fprintf(writer->file, "%s%s\n", mode > 0 ? "art:2\n" : "", colours);
        write_picture(writer, writer->spec.sizes[mode], pixels);
        for (const char *const *pose = poses; pose && *pose; pose++) {
            fprintf(writer->file, "%s\n", *pose);
            write_picture(writer, writer->spec.sizes[mode], pixels);
        }
    }
    fputs("\n", writer->file);
}

static void write_objects(Writer *writer) {
    static const char *const flicker[] = {"frame:", "frame:", NULL};
    static const char *const walk[] = {"frame:", "facing:up",  "facing:right", "walking:right",
                                       "frame:", "walking:up", "frame:",       NULL};
    fputs("OBJECTS\n", writer->file);
    write_object(writer, "Background", "#205020 #307030 #104010", "0120", NULL);
    write_object(writer, "Lamp", "yellow white lightblue", "01..", flicker);
    write_object(writer, "Wall", "gray darkgray blue", "0120", NULL);
    write_object(writer, "Crate", "orange brown red", "012.", NULL);
    write_object(writer, "Player", "black pink purple", "012.", walk);
    write_object(writer, "Awning", "lightgreen lightred", "01..", NULL);
    for (uint32_t i = 0; i < floor_count(&writer->spec); i++) {
        write_object(writer, arena_format(test_arena(), "Floor%u", i), "#604020 #806040 #403020",
                     "0120", NULL);
    }
}

// Floors take their letters from the Chinese characters, of which there are enough.
static void write_floor_letter(FILE *file, uint32_t floor) {
    fprintf(file, "\xE5%c%c", 0x80 + floor / 64, 0x80 + floor % 64);
}

static void write_names_and_layers(const AnimatedGameSpec *spec, FILE *file) {
    fputs("LEGEND\n. = Background\n# = Wall\n* = Crate\nP = Player\nl = Lamp\na = Awning\n", file);
    for (uint32_t i = 0; i < floor_count(spec); i++) {
        write_floor_letter(file, i);
        fprintf(file, " = Floor%u\n", i);
    }
    fputs("\nSOUNDS\n\nCOLLISIONLAYERS\nBackground\nLamp", file);
    for (uint32_t i = 0; i < floor_count(spec); i++) {
        fprintf(file, ", Floor%u", i);
    }
    fputs("\nWall, Crate, Player\nAwning\n\n", file);
}

static void write_cell(const AnimatedGameSpec *spec, uint32_t x, uint32_t y, FILE *file) {
    const uint32_t chance = hash_pair(x + 1, y + 1) % 16;
    if (y == spec->height / 2 && x - spec->width / 2 < 3) {
        fputc("P*a"[x - spec->width / 2], file);
    } else if (chance < 5) {
        const bool is_clear = y == spec->height / 2 || x == spec->width / 2;
        fputc((is_clear ? ".la.." : "#la*.")[chance], file);
    } else {
        write_floor_letter(file, x * spec->drift + hash_pair(y + 1, x + 7) % spec->mixed);
    }
}

static void write_prelude(const AnimatedGameSpec *spec, FILE *file) {
    fprintf(file, "title Fair\nbackground_color #102040\n%s\n", or_empty(spec->prelude));
    for (uint32_t mode = 0; mode < 2 && spec->sizes[mode] > 0; mode++) {
        if (spec->sizes[1] > 0) {
            fprintf(file, "art_mode Mode%u\n", mode + 1);
        }
        fprintf(file, "sprite_size %u\n%s\n\n", spec->sizes[mode], or_empty(spec->camera));
    }
}

const char *write_animated_game(AnimatedGameSpec spec) {
    const char *path = scratch_path("animated_game.txt");
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    spec.mixed += spec.mixed == 0;
    write_prelude(&spec, file);
    write_objects(&(Writer){spec, file, 0});
    write_names_and_layers(&spec, file);
    fprintf(file, "RULES\n[ > Player | Crate ] -> [ > Player | > Crate ]\n%s\n\n",
            or_empty(spec.rules));
    fputs("WINCONDITIONS\n\nLEVELS\n", file);
    for (uint32_t y = 0; y < spec.height; y++) {
        for (uint32_t x = 0; x < spec.width; x++) {
            write_cell(&spec, x, y, file);
        }
        fputc('\n', file);
    }
    assert_int_equal(fclose(file), 0);
    return path;
}

const char *smooth_camera(uint32_t columns, uint32_t rows) {
    return arena_format(test_arena(), "smoothscreen %ux%u 1x1 0.3", columns, rows);
}

AnimatedGameSpec scrolling_game_spec(uint32_t size, uint32_t scale) {
    const uint32_t columns = PICTURE_WIDTH / (size * scale);
    const uint32_t rows = PICTURE_HEIGHT / SCREENS / (size * scale);
    return (AnimatedGameSpec){{size},  columns + 6, rows + 6, 4, 0, smooth_camera(columns, rows),
                              SLIDING, NULL};
}
