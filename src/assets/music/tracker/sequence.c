// The order of the patterns: names, ranges such as verse:1-4, and braces round the part that
// repeats.
#include <string.h>

#include "src/assets/music/tracker/score.h"

enum {
    MAX_SEQUENCE_LENGTH = 10000,
};

void parse_sequence(Score *score, Token heading) {
    score->sequence.heading = heading;
    while (next_block_line(score, heading)) {
        for (Token word = next_song_word(score); word.size; word = next_song_word(score)) {
            LIST_PUSH(score->compiler->arena, &score->sequence.words, word);
        }
    }
}

static void report_unknown(Score *score, Token word, Token name) {
    Compiler *compiler = score->compiler;
    const char **names = ARENA_NEW(compiler->arena, const char *, score->patterns.count);
    for (uint32_t i = 0; i < score->patterns.count; i++) {
        const Token known = score->patterns.items[i].name;
        names[i] = arena_string(compiler->arena, known.text, known.size);
    }
    error_at(compiler, word, "there is no pattern '%s'", excerpt(name).text);
    suggest_word(compiler, name, (Words){names, score->patterns.count});
}

static bool add_pattern(Score *score, Order *order, Token word, Token name) {
    SongPattern *pattern = find_pattern(score, name);
    if (!pattern) {
        report_unknown(score, word, name);
        return false;
    }
    if (order->patterns.count == MAX_SEQUENCE_LENGTH) {
        halt_at(score->compiler, word, "the sequence passes the limit of %d patterns",
                MAX_SEQUENCE_LENGTH);
        return false;
    }
    pattern->is_played = true;
    LIST_PUSH(score->compiler->arena, &order->patterns, (Playing){pattern});
    return true;
}

// Splits verse:1-4 into "verse:", 1 and 4.
static bool read_range(Token word, Token *stem, int32_t *first, int32_t *last) {
    const char *colon = memchr(word.text, ':', word.size);
    *stem = (Token){word.text, colon ? (uint32_t)(colon - word.text) + 1 : word.size, word.line};
    const Token numbers = token_after(word, stem->size);
    const char *dash = memchr(numbers.text, '-', numbers.size);
    const Token start = {numbers.text, dash ? (uint32_t)(dash - numbers.text) : 0, word.line};
    return parse_integer(start, first) &&
           parse_integer(token_after(numbers, start.size + 1), last) && *first <= *last;
}

static void add_word(Score *score, Order *order, Token word) {
    Token stem;
    int32_t first = 0;
    int32_t last = 0;
    if (find_pattern(score, word) || !read_range(word, &stem, &first, &last)) {
        add_pattern(score, order, word, word);
        return;
    }
    for (bool goes_on = true; goes_on && first <= last; first++) {
        const char *name =
            arena_format(score->compiler->arena, "%.*s%d", (int)stem.size, stem.text, first);
        goes_on = add_pattern(score, order, word, (Token){name, (uint32_t)strlen(name), 0});
    }
}

static Order follow_sequence(Score *score) {
    Compiler *compiler = score->compiler;
    const Sequence *sequence = &score->sequence;
    Order order = {0};
    Token open = {0};
    bool is_over = false;
    for (uint32_t i = 0; i < sequence->words.count && !compiler->halted; i++) {
        const Token word = sequence->words.items[i];
        if (is_over) {
            error_at(compiler, word, "this would never be played: the song %s before it",
                     open.size ? "repeats" : "stops");
            break;
        }
        if (token_is(word, "{") && !open.size) {
            open = word;
            order.loop = order.patterns.count;
        } else if (token_is(word, open.size ? "}" : "stop")) {
            is_over = true;
            order.loop = open.size ? order.loop : NOT_FOUND;
        } else if (token_is(word, "{") || token_is(word, "}") || token_is(word, "stop")) {
            error_at(compiler, word,
                     "a sequence ends with one loop, as in 'intro {verse chorus}', "
                     "or with 'stop'");
        } else {
            add_word(score, &order, word);
        }
    }
    if (open.size && !is_over) {
        error_at(compiler, open, "this loop has no '}'");
    }
    return order;
}

Order arrange(Score *score) {
    Compiler *compiler = score->compiler;
    if (score->patterns.count == 0 && compiler->reporter.diagnostics->error_count == 0) {
        halt_at(compiler, (Token){0}, "the song has no pattern");
        advise(compiler, "a song is text with 'new pattern' in it, a MIDI file or a module");
    }
    Order order = follow_sequence(score);
    const bool is_sound = compiler->reporter.diagnostics->error_count == 0;
    for (uint32_t i = 0; i < score->patterns.count; i++) {
        const SongPattern *pattern = &score->patterns.items[i];
        if (!score->sequence.heading.size) {
            add_pattern(score, &order, pattern->name, pattern->name);
        } else if (!pattern->is_played && is_sound) {
            warn_at(compiler, pattern->name, "pattern '%s' is not in the sequence",
                    excerpt(pattern->name).text);
        }
    }
    return order;
}
