// The files that a source names. They are read here, but decoded when the pack is written.
//
// A name runs to the end of the line or to a comment, so it may have spaces. In double quotes it
// may have parentheses too.
#include <string.h>

#include "src/lang/compiler.h"

bool looks_like_file_name(Token text) {
    for (uint32_t i = 0; i + 1 < text.size; i++) {
        const char next = ascii_lower(text.text[i + 1]);
        if (text.text[i] == '.' && next >= 'a' && next <= 'z') {
            return true;
        }
    }
    return text.size && text.text[0] == '"';
}

Token take_quoted(Compiler *compiler) {
    const Token quote = take_bytes(&compiler->lexer, 1);
    const Token name = take_bytes(&compiler->lexer, (uint32_t)strcspn(compiler->lexer.at, "\""));
    if (!take_character(&compiler->lexer).size) {
        error_at(compiler, quote, "this quotation mark is not closed");
        return (Token){0};
    }
    if (!name.size) {
        error_at(compiler, quote, "expected the name of a file between the quotation marks");
    }
    return name;
}

const GameFile *open_game_file(Compiler *compiler, Token name) {
    const Interned written = intern(compiler, &compiler->file_names, name.text, name.size);
    if (written.is_new) {
        const char *text = table_key(&compiler->file_names, written.number);
        LIST_PUSH(compiler->arena, &compiler->files_by_name,
                  compiler->files.read(compiler->files.context, text, NULL));
    }
    const File file = compiler->files_by_name.items[written.number];
    if (file.problem) {
        error_at(compiler, name, "cannot read '%.200s': %s", file.path, file.problem);
        if (file.fix) {
            advise(compiler, "%s", file.fix);
        }
        return NULL;
    }
    const Interned known = intern(compiler, &compiler->file_paths, file.path, strlen(file.path));
    if (known.is_new) {
        const GameFile first = {file, locate_token(name)};
        LIST_PUSH(compiler->arena, &compiler->game_files,
                  arena_copy(compiler->arena, &first, sizeof first));
    }
    return compiler->game_files.items[known.number];
}

const GameFile *parse_file(Compiler *compiler) {
    const bool is_quoted = *compiler->lexer.at == '"';
    const Token name = is_quoted ? take_quoted(compiler) : take_until_comment(&compiler->lexer);
    if (name.size && more_on_line(&compiler->lexer)) {
        error_at(compiler, take_until_comment(&compiler->lexer),
                 "nothing can follow the name of a file");
        if (!is_quoted) {
            advise(compiler, "put a name that has parentheses in double quotes");
        }
        return NULL;
    }
    return name.size ? open_game_file(compiler, name) : NULL;
}

const GameFile *expect_file(Compiler *compiler, Token word, const char *keyword, const char *what) {
    if (!more_on_line(&compiler->lexer)) {
        error_at(compiler, word, "'%s' needs the name of %s", keyword, what);
        return NULL;
    }
    return parse_file(compiler);
}

uint32_t add_song(Compiler *compiler, GameFile song) {
    const char *path = song.file.path;
    const Interned known = intern(compiler, &compiler->song_paths, path, strlen(path));
    if (known.is_new) {
        LIST_PUSH(compiler->arena, &compiler->songs, song);
    }
    return known.number;
}

uint32_t parse_music(Compiler *compiler, Token word) {
    if (!more_on_line(&compiler->lexer)) {
        error_at(compiler, word, "'music' needs the name of a file, or 'off'");
        return NO_MUSIC;
    }
    const Token rest = take_until_comment(&compiler->lexer);
    if (token_is(rest, "off")) {
        return NO_MUSIC;
    }
    rewind_to(&compiler->lexer, rest);
    const GameFile *song = parse_file(compiler);
    if (!song) {
        if (!looks_like_file_name(rest)) {
            advise(compiler, "give the name with its extension, or 'off' for silence");
        }
        return NO_MUSIC;
    }
    return add_song(compiler, *song);
}
