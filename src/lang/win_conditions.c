// WINCONDITIONS.
//
//   condition = ("no" | "some" | "any" | "all") name ["on" name]
#include "src/lang/compiler.h"

// These are in the order of PackQuantifier, and then comes a synonym of `some`.
static const char *const QUANTIFIERS[] = {"no", "some", "all", "any"};

// Returns an empty token at the end of the condition.
static Token next_word(Compiler *compiler) {
    const Token end = take_bytes(&compiler->lexer, 0);
    return more_before_comment(&compiler->lexer) ? take_word(&compiler->lexer, "") : end;
}

static bool parse_filter(Compiler *compiler, Token word, ObjectFilter *filter) {
    Symbol *symbol = find_name(compiler, word)->in_win_conditions;
    if (!word.size) {
        error_at(compiler, word, "the win condition ends where a name should come");
        advise(compiler, "write, for example, 'no Fruit' or 'all Target on Crate'");
        return false;
    }
    if (!symbol) {
        report_unknown_name(compiler, SEVERITY_ERROR, word, (WordList){0});
        return false;
    }
    if (!is_letter(decode_character(word.text).code)) {
        warn_at(compiler, word, "a win condition should use a name, not a symbol");
    }
    if (use_symbol(symbol)) {
        *filter = symbol_filter(symbol);
    }
    return true;
}

// ["on" name]
static bool parse_place(Compiler *compiler, ObjectFilter *place) {
    const Token on = next_word(compiler);
    if (!on.size) {
        return true;
    }
    const Token name = next_word(compiler);
    if (!token_is(on, "on")) {
        const bool is_harmless = name.size && !find_name(compiler, on)->in_rules &&
                                 !token_is(on, "or") && !token_is(on, "no") && !token_is(on, "not");
        report_at(compiler, is_harmless ? SEVERITY_WARNING : SEVERITY_ERROR, on,
                  "expected 'on', not '%s'", excerpt(on).text);
        advise(compiler, "write, for example, 'all Target on Crate'");
        if (!is_harmless) {
            return false;
        }
    }
    if (!name.size) {
        warn_at(compiler, on, "no name follows 'on', so it is ignored");
        return true;
    }
    const Token rest = take_until_comment(&compiler->lexer);
    rewind_to(&compiler->lexer, rest);
    if (token_is(rest, ")") || token_is(rest, "and")) {
        warn_at(compiler, token_span(on, name), "this is ignored, because of the '%s' after it",
                excerpt(rest).text);
        take_bytes(&compiler->lexer, rest.size);
        return true;
    }
    return parse_filter(compiler, name, place);
}

// This is only a warning for a line whose second word is not a name, as PuzzleScript drops those.
static void report_bad_start(Compiler *compiler, Token word) {
    const bool is_stray = !resembles_any(word, WORDS(QUANTIFIERS)) &&
                          !find_name(compiler, word)->in_rules &&
                          !find_name(compiler, next_word(compiler))->in_rules;
    report_at(compiler, is_stray ? SEVERITY_WARNING : SEVERITY_ERROR, word,
              "%sa win condition starts with 'all', 'some', 'any' or 'no'",
              is_stray ? IGNORED_PREFIX : "");
    suggest_word(&compiler->lexer, word, WORDS(QUANTIFIERS));
}

// condition = quantifier name ["on" name]
static bool parse_win_condition(Compiler *compiler, WinCondition *condition) {
    const Token word = next_word(compiler);
    const uint32_t index = token_index(word, WORDS(QUANTIFIERS));
    if (index == NOT_FOUND) {
        report_bad_start(compiler, word);
        return false;
    }
    if (compiler->lexer.follows_comment) {
        error_at(compiler, word, "a win condition cannot follow a comment on its line");
    }
    condition->quantifier = index > PACK_WIN_ALL ? PACK_WIN_SOME : (PackQuantifier)index;
    if (!parse_filter(compiler, next_word(compiler), &condition->subject) ||
        !parse_place(compiler, &condition->place)) {
        return false;
    }
    if (more_before_comment(&compiler->lexer)) {
        error_at(compiler, take_until_comment(&compiler->lexer),
                 "the win condition should end before this");
        advise(compiler, "give each condition its own line; all of them have to hold");
    }
    ignore_text_after_comment(&compiler->lexer, "the win condition");
    return true;
}

void parse_win_conditions(Compiler *compiler) {
    static const uint16_t NO_OBJECTS[1];
    LIST(WinCondition) conditions = {0};
    while (next_statement(compiler)) {
        WinCondition condition = {.place.set.objects = NO_OBJECTS};
        if (parse_win_condition(compiler, &condition)) {
            LIST_PUSH(compiler->arena, &conditions, condition);
            charge_budget(&compiler->lexer, 4 * sizeof condition);
        }
    }
    compiler->game->win_conditions = conditions.items;
    compiler->game->win_condition_count = conditions.count;
}
