// The top level of a song: its settings, and the heading of each block.
#include <math.h>
#include <stdlib.h>

#include "src/assets/music/tracker/score.h"

enum {
    USUAL_TEMPO = 120,
    MOST_LOUDNESS = 200,
};

static void skip_block(Score *score, Token heading) {
    while (next_block_line(score, heading)) {
        skip_song_line(score);
    }
}

static void parse_block(Score *score, Token opener) {
    static const char *const KINDS[] = {"instrument", "pattern", "sequence"};
    Compiler *compiler = score->compiler;
    const Token kind = next_song_word(score);
    const Token name = next_song_word(score);
    const Token heading = token_span(opener, name.size ? name : kind);
    expect_line_end(score);
    if (token_index(kind, WORDS(KINDS)) == NOT_FOUND) {
        error_at(compiler, kind, "'new' is followed by 'instrument', 'pattern' or 'sequence'");
        suggest_word(compiler, kind, WORDS(KINDS));
        skip_block(score, heading);
    } else if (token_is(kind, "sequence") && score->sequence.heading.size) {
        warn_at(compiler, heading, "only the first sequence is played, which is on line %u",
                score->sequence.heading.line);
        skip_block(score, heading);
    } else if (token_is(kind, "sequence")) {
        parse_sequence(score, heading);
    } else if (!name.size) {
        error_at(compiler, token_end(kind), "the %s needs a name", excerpt(kind).text);
        skip_block(score, heading);
    } else if (token_is(kind, "pattern")) {
        parse_pattern(score, name);
    } else {
        parse_instrument(score, name);
    }
}

static void parse_tempo(Score *score) {
    const Token word = next_song_word(score);
    char *end = NULL;
    const double tempo = word.size ? strtod(word.text, &end) : 0;
    if (end == word.text + word.size && tempo >= SLOWEST_TEMPO && tempo <= FASTEST_TEMPO) {
        score->tempo = tempo;
    } else {
        error_at(score->compiler, word, "a tempo is from %d to %d beats a minute", SLOWEST_TEMPO,
                 FASTEST_TEMPO);
    }
    expect_line_end(score);
}

static void parse_top_level(Score *score) {
    static const char *const OPENERS[] = {"new", "tempo", "loudness"};
    Compiler *compiler = score->compiler;
    while (next_song_line(score)) {
        const Token word = next_song_word(score);
        if (token_is(word, "new")) {
            parse_block(score, word);
        } else if (token_is(word, "tempo") || token_is(word, "tempo:")) {
            parse_tempo(score);
        } else if (token_is(word, "loudness") || token_is(word, "loudness:")) {
            const Token value = next_song_word(score);
            score->song->loudness =
                expect_integer(score, value, "loudness", 1, MOST_LOUDNESS) / 1e2;
            expect_line_end(score);
        } else {
            error_at(compiler, word, "'%s' is outside any instrument, pattern or sequence",
                     excerpt(word).text);
            suggest_word(compiler, word, WORDS(OPENERS));
            advise(compiler, "a block starts with a line such as 'new pattern verse'");
            skip_song_line(score);
        }
    }
    if (compiler->lexer.comment_depth) {
        error_at(compiler, compiler->lexer.comment_opener, "this comment has no ')'");
    }
}

static void find_instruments(Score *score) {
    for (uint32_t i = 0; i < score->patterns.count && !score->compiler->halted; i++) {
        const SongPattern *pattern = &score->patterns.items[i];
        for (uint32_t j = 0; j < pattern->entries.count && !score->compiler->halted; j++) {
            Entry *entry = &pattern->entries.items[j];
            if (entry->effect == EFFECT_INSTRUMENT) {
                entry->value = find_instrument(score, entry->effect_text);
            }
        }
    }
}

static void compile(Score *score, const Diagnostics *diagnostics) {
    if (score->file->size > MAX_SONG_BYTES) {
        error_at(score->compiler, (Token){0}, "the song is larger than the limit of %d MB",
                 MAX_SONG_BYTES >> 20);
        return;
    }
    lexer_start(score->compiler, (const char *)score->file->bytes, score->file->size);
    parse_top_level(score);
    find_instruments(score);
    const Order order = arrange(score);
    if (diagnostics->error_count == 0) {
        perform(score, &order);
    }
}

bool tracker_compile(const File *file, SampleSource samples, Diagnostics *diagnostics, Song *song) {
    Diagnostics own = {.arena = diagnostics->arena};
    Compiler compiler = {.arena = diagnostics->arena, .reporter = {.diagnostics = &own}};
    Score score = {&compiler, file, samples, song, .tempo = USUAL_TEMPO};
    song->loudness = 1;
    compile(&score, &own);
    report_finish(&compiler);
    alphabet_close(&compiler.alphabet);
    for (uint32_t i = 0; i < own.list.count; i++) {
        own.list.items[i].file = file->path;
        LIST_PUSH(diagnostics->arena, &diagnostics->list, own.list.items[i]);
    }
    diagnostics->error_count += own.error_count;
    return own.error_count == 0;
}
