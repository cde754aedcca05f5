#include "tests/emulated/crate_game.h"

#include <stdio.h>

#include "tests/support/command.h"

// No sprite is symmetrical, so a picture that is off by a pixel, or flipped, shows.
static const char objects[] = "OBJECTS\n"
                              "Background\n#205020 #307030\n01000\n00010\n10000\n00100\n00001\n\n"
                              "Bed\n#604020 #806040\n00.10\n0000.\n.0100\n10000\n000.0\n\n"
                              "Flag\nred white\n100..\n1000.\n1....\n1....\n1....\n\n"
                              "Wall\ngray darkgray blue\n00010\n11112\n01000\n21111\n00100\n\n"
                              "Crate\norange brown\n00001\n0..11\n0.1.1\n01..1\n.1111\n\n"
                              "Player\nblack pink yellow\n.00..\n.110.\n2222.\n.22.2\n.0.0.\n\n";

static const char *or_empty(const char *text) {
    return text ? text : "";
}

static void write_dots(FILE *file, uint32_t dots) {
    for (uint32_t dot = 0; dot < dots; dot++) {
        fprintf(file, "Gap%u\ntransparent\n\nDot%u\n#%02xf0%02x\n", dot, dot, dot * 24,
                255 - dot * 24);
        for (uint32_t pixel = 0; pixel < 25; pixel++) {
            fprintf(file, "%c%s", pixel == dot * 2 ? '0' : '.', pixel % 5 == 4 ? "\n" : "");
        }
        fputs("\n", file);
    }
}

static void write_names_and_layers(FILE *file, uint32_t dots, const char *sounds) {
    fputs("LEGEND\n. = Background\n# = Wall\n* = Crate\nP = Player\nb = Bed\nF = Flag\n", file);
    for (uint32_t dot = 0; dot < dots; dot++) {
        fprintf(file, "Spot%u = Dot%u or Gap%u\n", dot, dot, dot);
    }
    fprintf(file, "\nSOUNDS\nCrate move 1234\n%s\n\nCOLLISIONLAYERS\nBackground\nBed, Flag\n",
            sounds);
    for (uint32_t dot = 0; dot < dots; dot++) {
        fprintf(file, "Spot%u\n", dot);
    }
    fputs("Wall, Crate, Player\n\n", file);
}

static void write_rules(FILE *file, CrateGameSpec spec) {
    fputs("RULES\n[ > Player | Crate ] -> [ > Player | > Crate ]\n", file);
    for (uint32_t dot = 0; dot < spec.dots; dot++) {
        fprintf(file, "[ action Player ] [ Spot%u ] -> [ action Player ] [ ]\n", dot);
        fprintf(file,
                "[ action Player ] [ Bed no Spot%u ] -> [ action Player ] [ Bed random Spot%u ]\n",
                dot, dot);
    }
    fprintf(file, "%s\n\nWINCONDITIONS\nsome Player on Flag\n\n", or_empty(spec.rules));
}

static char cell_at(CrateGameSpec spec, uint32_t x, uint32_t y) {
    if (y == spec.height / 2 && (x == spec.width / 2 || x == spec.width / 2 + 1)) {
        return x == spec.width / 2 ? 'P' : '*';
    }
    if (y == spec.height / 2 || x == spec.width / 2) {
        return '.';
    }
    uint32_t chance = ((x * 73856093U ^ y * 19349663U) * 2654435761U >> 16) % 100;
    if (chance < spec.bed_percent) {
        return 'b';
    }
    return "#*.."[chance % 4];
}

const char *write_crate_game(CrateGameSpec spec) {
    const char *path = scratch_path("crate_game.txt");
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    fprintf(file, "title Yard\nbackground_color #102040\n%s\n\n%s", or_empty(spec.prelude),
            objects);
    write_dots(file, spec.dots);
    write_names_and_layers(file, spec.dots, or_empty(spec.sounds));
    write_rules(file, spec);
    fputs("LEVELS\n", file);
    for (uint32_t y = 0; y < spec.height; y++) {
        for (uint32_t x = 0; x < spec.width; x++) {
            fputc(cell_at(spec, x, y), file);
        }
        fputc('\n', file);
    }
    fprintf(file, "\n%s\n", or_empty(spec.more_levels));
    assert_int_equal(fclose(file), 0);
    return path;
}
