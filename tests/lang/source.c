#include "tests/lang/source.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "src/pack/write.h"

typedef struct {
    FILE *stream;
    char *text;
    size_t size;
} Writer;

static FILE *start_writing(Writer *writer) {
    writer->stream = check_allocation(open_memstream(&writer->text, &writer->size));
    return writer->stream;
}

static const char *finish_writing(Writer *writer) {
    fclose(writer->stream);
    const char *text = arena_string(test_arena(), writer->text, writer->size);
    free(writer->text);
    return text;
}

static const char OBJECTS[] = "\nOBJECTS\n\nBackground .\nblack\n\nTarget T\nblue\n\n"
                              "Player P\nwhite\n\nCrate C\norange\n\nWall #\ngrey\n\n";
static const char LEGEND[] = "\nLEGEND\nThing = Crate or Wall\nAnything = Target or Crate\n"
                             "Stored = Crate and Target\n@ = Stored\n";
static const char LAYERS[] = "\nCOLLISIONLAYERS\nBackground\nTarget\nPlayer, Crate, Wall\n";

const char *source_of(SourceParts parts) {
    const char *const pieces[] = {
        parts.prelude, OBJECTS,      parts.objects,
        LEGEND,        parts.legend, "\nSOUNDS\n",
        parts.sounds,  LAYERS,       parts.layers,
        "\nRULES\n",   parts.rules,  "\nWINCONDITIONS\n",
        parts.win,     "\nLEVELS\n", parts.levels ? parts.levels : "P.\n"};
    Writer writer;
    FILE *out = start_writing(&writer);
    for (size_t i = 0; i < COUNT(pieces); i++) {
        fputs(pieces[i] ? pieces[i] : "", out);
    }
    return finish_writing(&writer);
}

const Game *compile_parts(SourceParts parts) {
    const char *source = source_of(parts);
    Diagnostics diagnostics = {.arena = test_arena()};
    const Game *game =
        lang_compile(source, strlen(source), files_always_failing("no files"), &diagnostics);
    assert_non_null(game);
    return game;
}

const Pack *pack_parts(SourceParts parts) {
    Diagnostics diagnostics = {.arena = test_arena()};
    Buffer buffer = {0};
    assert_true(
        pack_write(compile_parts(parts), (PackOptions){.rules_only = true}, &diagnostics, &buffer));
    const Pack *pack = arena_copy(test_arena(), buffer.bytes, buffer.size);
    buffer_free(&buffer);
    return pack;
}

CommandResult check_source(const char *source) {
    return TESELA("check", scratch_file("game.txt", source), "--json");
}

CommandResult replay_source(const char *source, const char *moves) {
    const CommandResult result =
        TESELA("replay", scratch_file("game.txt", source), "--moves", moves, "--json");
    if (result.status != 0) {
        fail_msg("replay failed:\n%s", result.err);
    }
    return result;
}

const char *board_text(CommandResult result) {
    const json_t *rows = json_object_get(result.json, "board");
    Writer writer;
    FILE *out = start_writing(&writer);
    for (size_t y = 0; y < json_array_size(rows); y++) {
        const json_t *row = json_array_get(rows, y);
        for (size_t x = 0; x < json_array_size(row); x++) {
            fputs(x ? "|" : y ? "/" : "", out);
            fputs(json_string_value(json_array_get(row, x)), out);
        }
    }
    return replaced(replaced(finish_writing(&writer), "background ", ""), "background", "");
}

const char *string_of(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

const char *replaced(const char *text, const char *from, const char *to) {
    Writer writer;
    FILE *out = start_writing(&writer);
    for (const char *found = strstr(text, from); found; found = strstr(text, from)) {
        fprintf(out, "%.*s%s", (int)(found - text), text, to);
        text = found + strlen(from);
    }
    fputs(text, out);
    return finish_writing(&writer);
}

const char *repeated(const char *text, uint32_t count) {
    Writer writer;
    FILE *out = start_writing(&writer);
    for (uint32_t i = 0; i < count; i++) {
        for (const char *at = text; *at; at++) {
            if (*at == '$') {
                fprintf(out, "%u", i);
            } else {
                fputc(*at, out);
            }
        }
    }
    return finish_writing(&writer);
}
