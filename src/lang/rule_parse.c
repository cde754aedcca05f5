// Parses one rule as it is written.
//
//   rule    = ["+"] {prefix} pattern... "->" {pattern} {command}
//   prefix  = direction | "late" | "rigid" | "random"
//   pattern = "[" cell {"|" cell} "]"
//   cell    = "..." | {[modifier] name}
//
// PuzzleScript skips many misplaced words with only a warning, and published games depend on that.
// So this is not a recursive descent. After the prefixes it reads token by token, and the function
// for each token checks whether that can stand where it does.
#include <string.h>

#include "src/lang/rule.h"

typedef struct {
    Compiler *compiler;
    WrittenRule *rule;
    RuleSide *side;
    Token token;
    Token arrow;
    Token opener; // the '[' of the current pattern; empty between patterns
    Token cell_start;
    uint32_t depth;
    uint32_t first_term; // the index of the current cell's first term
    uint32_t first_cell; // the index of the current pattern's first cell
    Keyword modifier;    // a modifier that is waiting for its name
    Token modifier_token;
    bool has_unusable_name;
} RuleParser;

static Token take_rule_word(Compiler *compiler) {
    Token word = take_word(&compiler->lexer, "[]|");
    for (uint32_t i = 0; i + 1 < word.size; i++) {
        if (word.text[i] == '-' && word.text[i + 1] == '>') {
            rewind_to(&compiler->lexer, word);
            return take_bytes(&compiler->lexer, i);
        }
    }
    return word;
}

static bool advance(RuleParser *parser) {
    Compiler *compiler = parser->compiler;
    if (!more_before_comment(&compiler->lexer)) {
        return false;
    }
    const char *at = compiler->lexer.at;
    const bool is_plus = *at == '+' && at == parser->rule->token.text;
    if (*at == '[' || *at == ']' || *at == '|' || is_plus) {
        parser->token = take_bytes(&compiler->lexer, 1);
    } else if (at[0] == '-' && at[1] == '>') {
        parser->token = take_bytes(&compiler->lexer, 2);
    } else {
        parser->token = take_rule_word(compiler);
        if (*compiler->lexer.at == '(') {
            warn_at(compiler, token_end(parser->token), "a space should come before this comment");
        }
    }
    return true;
}

static void add_directions(WrittenRule *rule, Motion first, Motion last) {
    if (!rule->direction_count) {
        rule->first_direction = first;
    }
    for (uint32_t direction = first; direction <= last; direction++) {
        uint32_t kept = 0;
        for (uint32_t i = 0; i < rule->direction_count; i++) {
            if (rule->directions[i] != direction) {
                rule->directions[kept++] = rule->directions[i];
            }
        }
        rule->directions[kept] = (Motion)direction;
        rule->direction_count = kept + 1;
    }
}

// Skips, with a warning, such things as a comma between commands or a semicolon at the end.
static bool skip_punctuation(const RuleParser *parser) {
    const Token token = parser->token;
    if (strspn(token.text, ".,;:!?'\"`*_=-") < token.size) {
        return false;
    }
    warn_at(parser->compiler, token, "'%s' is ignored here", excerpt(token).text);
    return true;
}

static bool report_bad_opening(const RuleParser *parser, const Name *name) {
    static const char *const OPENINGS[] = {"up",       "down",       "left",      "right",
                                           "late",     "rigid",      "random",    "horizontal",
                                           "vertical", "orthogonal", "startloop", "endloop"};
    Compiler *compiler = parser->compiler;
    const Token token = parser->token;
    if (name->keyword >= KEYWORD_FORWARD && name->keyword <= KEYWORD_PERPENDICULAR) {
        error_at(compiler, token, "'%s' is relative to the rule's direction, so it cannot set it",
                 excerpt(token).text);
        advise(compiler, "use 'up', 'down', 'left', 'right', 'horizontal' or 'vertical'");
    } else if (name->keyword == KEYWORD_STARTLOOP || name->keyword == KEYWORD_ENDLOOP) {
        error_at(compiler, token, "'%s' needs a line to itself, without even a comment",
                 KEYWORDS[name->keyword]);
    } else if (name->in_rules || !report_foreign_rule_word(compiler, token)) {
        error_at(compiler, token, "a rule cannot start with '%s'", excerpt(token).text);
        suggest_word(&compiler->lexer, token, name->in_rules ? (WordList){0} : WORDS(OPENINGS));
        advise(compiler, "a rule looks like this: [ > Player | Crate ] -> [ > Player | > Crate ]");
    }
    return false;
}

// prefix = direction | "late" | "rigid" | "random"
static bool parse_opening_word(RuleParser *parser) {
    WrittenRule *rule = parser->rule;
    if (token_is(parser->token, "+")) {
        if (parser->token.text != rule->token.text) {
            warn_at(parser->compiler, parser->token,
                    "'+' should come once, at the start of the rule");
        }
        rule->joins_group = true;
        return true;
    }
    const Name *name = find_name(parser->compiler, parser->token);
    const Keyword keyword = name->keyword;
    if (keyword >= KEYWORD_UP && keyword <= KEYWORD_RIGHT) {
        add_directions(rule, (Motion)(keyword - KEYWORD_UP), (Motion)(keyword - KEYWORD_UP));
    } else if (keyword >= KEYWORD_HORIZONTAL && keyword <= KEYWORD_ORTHOGONAL) {
        add_directions(rule, keyword == KEYWORD_HORIZONTAL ? MOTION_LEFT : MOTION_UP,
                       keyword == KEYWORD_VERTICAL ? MOTION_DOWN : MOTION_RIGHT);
    } else if (keyword == KEYWORD_LATE) {
        rule->late = true;
    } else if (keyword == KEYWORD_RIGID) {
        rule->rigid = true;
    } else if (keyword == KEYWORD_RANDOM) {
        rule->random = true;
        if (rule->joins_group) {
            warn_at(parser->compiler, parser->token,
                    "'random' applies to a whole group, and counts only on its first rule");
        }
    } else {
        return skip_punctuation(parser) || report_bad_opening(parser, name);
    }
    return true;
}

// ["+"] {prefix}
// Stops at the first '['.
static bool parse_opening(RuleParser *parser) {
    while (advance(parser)) {
        if (parser->token.text[0] == '[') {
            if (!parser->rule->direction_count) {
                add_directions(parser->rule, MOTION_UP, MOTION_RIGHT);
            }
            return true;
        }
        if (!parse_opening_word(parser)) {
            return false;
        }
    }
    return fail_at(parser->compiler, token_end(parser->rule->token),
                   "expected a pattern in [ brackets ]");
}

// If the rule's arrow was inside brackets, the cell that this '[' interrupts is dropped.
static bool open_pattern(RuleParser *parser) {
    if (parser->rule->has_warning) {
        parser->side->terms.count = parser->first_term;
        parser->modifier = KEYWORD_NONE;
    }
    if (parser->side->terms.count > parser->first_term || parser->modifier) {
        return fail_at(parser->compiler, parser->token, "expected ']' before this '['");
    }
    if (parser->depth++) {
        warn_at(parser->compiler, parser->token, "an earlier '[' has not been closed");
    }
    parser->opener = parser->cell_start = parser->token;
    return true;
}

static bool report_lone_modifier(const RuleParser *parser) {
    error_at(parser->compiler, parser->modifier_token, "'%s' needs a name after it",
             KEYWORDS[parser->modifier]);
    if (find_name(parser->compiler, parser->modifier_token)->in_rules) {
        advise(parser->compiler, "in a rule it is always a keyword, so use the object's own name");
    }
    return false;
}

static bool end_cell(RuleParser *parser) {
    RuleSide *side = parser->side;
    if (parser->modifier) {
        return report_lone_modifier(parser);
    }
    if (side->cells.count == MAX_RULE_CELLS) {
        return fail_at(parser->compiler, parser->token,
                       "a side of a rule cannot have more than %d cells", MAX_RULE_CELLS);
    }
    const Span cell = {parser->first_term, side->terms.count - parser->first_term,
                       token_span(parser->cell_start, parser->token)};
    LIST_PUSH(parser->compiler->arena, &side->cells, cell);
    parser->first_term = side->terms.count;
    parser->cell_start = parser->token;
    return true;
}

static bool close_pattern(RuleParser *parser) {
    RuleSide *side = parser->side;
    if (!parser->depth--) {
        warn_at(parser->compiler, parser->token, "this ']' closes nothing, so the rule is ignored");
        return false;
    }
    if (side->patterns.count == MAX_RULE_PATTERNS) {
        return fail_at(parser->compiler, parser->token,
                       "a side of a rule cannot have more than %d patterns", MAX_RULE_PATTERNS);
    }
    if (!end_cell(parser)) {
        return false;
    }
    const Token start = parser->opener.size ? parser->opener : parser->token;
    const Span pattern = {parser->first_cell, side->cells.count - parser->first_cell,
                          token_span(start, parser->token)};
    LIST_PUSH(parser->compiler->arena, &side->patterns, pattern);
    parser->first_cell = side->cells.count;
    parser->opener.size = 0;
    return true;
}

static bool parse_arrow(RuleParser *parser) {
    if (parser->opener.size) {
        warn_at(parser->compiler, parser->token, "this '->' is ignored, being inside brackets");
        advise(parser->compiler, "close the pattern before it with ']'");
        parser->rule->has_warning = true;
        return true;
    }
    if (parser->arrow.size) {
        return fail_at(parser->compiler, parser->token, "a rule can have only one '->'");
    }
    parser->arrow = parser->token;
    parser->side = &parser->rule->right;
    parser->first_term = parser->first_cell = 0;
    return true;
}

static bool ignore_outside_brackets(const RuleParser *parser) {
    warn_at(parser->compiler, parser->token, "'%s' is ignored, being outside the brackets",
            excerpt(parser->token).text);
    return true;
}

static bool parse_modifier(RuleParser *parser, Keyword keyword) {
    if (parser->modifier == keyword && keyword != KEYWORD_NO) {
        warn_at(parser->compiler, parser->token, "one '%s' is enough", KEYWORDS[keyword]);
        return true;
    }
    if (parser->modifier) {
        return report_lone_modifier(parser);
    }
    const bool sets_motion = parser->arrow.size && keyword < KEYWORD_STATIONARY;
    if (parser->rule->late && (keyword == KEYWORD_STATIONARY || sets_motion)) {
        warn_at(parser->compiler, parser->token,
                "'%s' is ignored in a late rule, when nothing is moving", KEYWORDS[keyword]);
        return true;
    }
    if (parser->rule->late && keyword < KEYWORD_STATIONARY) {
        return fail_at(parser->compiler, parser->token,
                       "a late rule runs after movement, so it cannot test a motion");
    }
    parser->modifier = keyword;
    parser->modifier_token = parser->token;
    return true;
}

static bool add_term(RuleParser *parser, Term term) {
    if (parser->side->terms.count - parser->first_term == MAX_CELL_TERMS) {
        return fail_at(parser->compiler, term.token, "a cell cannot have more than %d names",
                       MAX_CELL_TERMS);
    }
    LIST_PUSH(parser->compiler->arena, &parser->side->terms, term);
    parser->modifier = KEYWORD_NONE;
    return true;
}

static bool parse_name(RuleParser *parser, const Name *name) {
    parser->has_unusable_name |= !use_symbol(name->in_rules);
    const Token start = parser->modifier ? parser->modifier_token : parser->token;
    return add_term(
        parser, (Term){parser->modifier, name, name->in_rules, token_span(start, parser->token)});
}

static bool parse_ellipsis(RuleParser *parser) {
    if (parser->modifier) {
        return report_lone_modifier(parser);
    }
    parser->rule->has_ellipsis |= !parser->arrow.size;
    return add_term(parser, (Term){.modifier = KEYWORD_ELLIPSIS, .token = parser->token});
}

// command = name [argument]
static bool parse_command(RuleParser *parser, PackCommand command) {
    const CommandInfo *info = &RULE_COMMANDS[command];
    Compiler *compiler = parser->compiler;
    WrittenRule *rule = parser->rule;
    if (!parser->arrow.size && !rule->has_warning) {
        warn_at(compiler, parser->token, "a command belongs at the end of the rule, after '->'");
    } else if (parser->opener.size) {
        warn_at(compiler, parser->token, "a command belongs after the brackets");
    }
    if (info->flags & COMMAND_PLAYS_SOUND && compiler->game->event_sounds[command] == NO_SOUND) {
        warn_at(compiler, parser->token, "'%s' is silent, because SOUNDS does not define it",
                excerpt(parser->token).text);
    }
    if (info->flags & COMMAND_NEEDS_STATUS_LINE && !compiler->game->prelude.status_line) {
        error_at(compiler, parser->token, "'%s' has nowhere to show its text", info->name);
        advise(compiler, "add 'status_line' to the prelude");
        return false;
    }
    uint32_t index = 0; // a command that is written twice keeps its first position
    while (index < rule->command_count && rule->commands[index].command != command) {
        index++;
    }
    rule->command_count += index == rule->command_count;
    const uint32_t argument = info->argument == ARGUMENT_TEXT
                                  ? add_message(compiler, take_rest_of_line(&compiler->lexer))
                                  : 0;
    rule->commands[index] = (RuleCommand){command, argument};
    return true;
}

// Inside a pattern this returns true, so that parsing goes on and finds any other unknown names.
static bool report_unknown_word(RuleParser *parser, const Name *name) {
    Compiler *compiler = parser->compiler;
    const Token token = parser->token;
    if (!parser->opener.size && skip_punctuation(parser)) {
        return true;
    }
    if (report_foreign_rule_word(compiler, token)) {
        return false;
    }
    if (name->keyword) {
        return fail_at(compiler, token, "'%s' belongs at the start of a line",
                       KEYWORDS[name->keyword]);
    }
    if (!parser->opener.size) {
        error_at(compiler, token, "there is no command called '%s'", excerpt(token).text);
        suggest_word(&compiler->lexer, token, WORDS(RULE_COMMANDS));
        return false;
    }
    if (token.size > 1 && strchr("<>^", token.text[0])) {
        error_at(compiler, token, "a space has to follow '%c'", token.text[0]);
    } else {
        report_unknown_name(compiler, SEVERITY_ERROR, token,
                            WORDS_FROM(KEYWORDS + KEYWORD_UP, KEYWORD_RANDOMDIR));
    }
    parser->has_unusable_name = true;
    parser->modifier = KEYWORD_NONE;
    return true;
}

// If a word is both a modifier and a name it is the modifier. If it is both a name and a command it
// is the name.
static bool parse_word(RuleParser *parser) {
    const Name *name = find_name(parser->compiler, parser->token);
    if (is_modifier(name->keyword) || name->in_rules || name->keyword == KEYWORD_ELLIPSIS) {
        if (!parser->opener.size) {
            return ignore_outside_brackets(parser);
        }
        if (is_modifier(name->keyword)) {
            return parse_modifier(parser, name->keyword);
        }
        return name->in_rules ? parse_name(parser, name) : parse_ellipsis(parser);
    }
    if (name->keyword == KEYWORD_COMMAND) {
        return parse_command(parser, (PackCommand)name->command);
    }
    return report_unknown_word(parser, name);
}

static bool parse_token(RuleParser *parser) {
    switch (parser->token.text[0]) {
    case '[':
        return open_pattern(parser);
    case ']':
        return close_pattern(parser);
    case '|':
        return parser->opener.size ? end_cell(parser) : ignore_outside_brackets(parser);
    default:
        return token_is(parser->token, "->") ? parse_arrow(parser) : parse_word(parser);
    }
}

static bool finish_rule(RuleParser *parser) {
    Compiler *compiler = parser->compiler;
    // Commands need no arrow before them. But PuzzleScript drops a line with no arrow and a
    // comment.
    const bool is_cut = *compiler->lexer.at == '(';
    const bool has_effect = parser->arrow.size ||
                            (parser->rule->command_count && (!is_cut || parser->rule->has_warning));
    if (!has_effect && parser->rule->has_warning) {
        return false;
    }
    if (!has_effect) {
        error_at(compiler, token_end(parser->token), "expected '->' in this rule");
        if (is_cut) {
            advise(compiler, "a comment ends a rule, so move it to the end of the line");
        }
        return false;
    }
    if (parser->opener.size) {
        warn_at(parser->compiler, parser->opener,
                "this '[' is never closed, so its pattern is ignored");
        parser->rule->has_warning = true;
    }
    parser->side->cells.count = parser->first_cell;
    ignore_text_after_comment(&compiler->lexer, "the rule");
    return !parser->has_unusable_name;
}

static void clear_side(RuleSide *side) {
    side->terms.count = side->cells.count = side->patterns.count = 0;
}

// rule = ["+"] {prefix} pattern... "->" {pattern} {command}
bool parse_rule(Compiler *compiler, WrittenRule *rule) {
    *rule =
        (WrittenRule){.token = compiler->lexer.statement, .left = rule->left, .right = rule->right};
    clear_side(&rule->left);
    clear_side(&rule->right);
    if (compiler->lexer.follows_comment) {
        // PuzzleScript reads a rule that follows a comment only if no space comes before the
        // comment.
        const Token opener = compiler->lexer.comment_opener;
        const bool is_read =
            opener.line != rule->token.line || opener.text == compiler->lexer.line_start;
        report_at(compiler, is_read ? SEVERITY_WARNING : SEVERITY_ERROR, rule->token,
                  "a rule should not follow a comment on its line");
        advise(compiler, "start the rule on a new line");
    }
    RuleParser parser = {.compiler = compiler, .rule = rule, .side = &rule->left};
    if (!parse_opening(&parser)) {
        return false;
    }
    do {
        if (!parse_token(&parser)) {
            return false;
        }
    } while (advance(&parser));
    return finish_rule(&parser);
}
