// How the parts of the compiler say what is wrong.
#pragma once

#include <stddef.h>

#include "src/lang/source/token.h"
#include "src/text/diagnostic.h"

#define FORMAT(position) __attribute__((format(printf, position, (position) + 1)))
#define IGNORED "this line is ignored: "

typedef struct {
    Diagnostics *diagnostics;
    Diagnostic *open; // the latest, while it can take advice; null if that one was left out
    uint32_t warning_count;
} Reporter;

void report_at(Compiler *compiler, Severity severity, Token token, const char *format, ...)
    FORMAT(4);
#define error_at(compiler, ...) report_at(compiler, SEVERITY_ERROR, __VA_ARGS__)
#define warn_at(compiler, ...) report_at(compiler, SEVERITY_WARNING, __VA_ARGS__)
// An error after which the rest of the source cannot be judged.
#define halt_at(compiler, ...) (error_at(compiler, __VA_ARGS__), halt(compiler))
void halt(Compiler *compiler);

// Gives the latest diagnostic its fix, if it has none yet.
void advise(Compiler *compiler, const char *format, ...) FORMAT(2);
// Likewise, "did you mean" the closest of `words` if one is close; or of them and the names.
void suggest_word(Compiler *compiler, Token token, Words words);
void suggest_name(Compiler *compiler, Token token, Words words);
bool resembles(Token token, const char *word);
bool resembles_any(Token token, Words words);

Mention mention_of(Token token);

// Counts memory, or work in like measure, against MAX_EXPANDED_BYTES, and halts past it.
void spend(Compiler *compiler, uint64_t bytes);

// Turns the errors on a line into warnings, once it is known that the game does without it.
void pardon_line(Compiler *compiler, uint32_t line);

// Puts the diagnostics in the order of the source.
void report_finish(Compiler *compiler);
