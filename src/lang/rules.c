// RULES.
//
//   rules = {rule | "startloop" | "endloop"}
//
// A rule's variants join the early or the late phase, in a new group unless the line starts with
// '+'. Loops are kept as line numbers, and matched to the groups at the end.
#include <string.h>

#include "src/lang/rule.h"

typedef struct {
    RuleList rules;
    // Their `rules` are set at the end, when the list of rules can no longer move.
    LIST(RuleGroup) groups;
    uint32_t open_group; // the line that began the last group
    bool is_open_group_rigid;
    uint32_t rigid_group_count;
} PhaseBuilder;

typedef struct {
    Token start;
    uint32_t end_line;
} WrittenLoop;

typedef struct {
    RuleContext context;
    WrittenRule rule;
    PhaseBuilder early;
    PhaseBuilder late;
    uint32_t group_line; // where the current group began; 0 before the first rule
    bool was_late;
    LIST(WrittenLoop) loops;
    LIST(Token) open_loops;
    Token unmatched_endloop; // an `endloop` that ends nothing, if it is the latest marker
} RuleSection;

// PuzzleScript pairs the markers in order, so one too many is harmless only as the last.
static void report_unmatched_endloop(Compiler *compiler, RuleSection *section, Severity severity) {
    if (section->unmatched_endloop.size) {
        report_at(compiler, severity, section->unmatched_endloop,
                  "this 'endloop' has no 'startloop'");
    }
    section->unmatched_endloop = (Token){0};
}

static bool parse_loop_marker(Compiler *compiler, RuleSection *section) {
    const Token line = compiler->lexer.statement;
    const Token word = take_letters(&compiler->lexer);
    const bool is_start = token_is(word, KEYWORDS[KEYWORD_STARTLOOP]);
    if (!is_start && !token_is(word, KEYWORDS[KEYWORD_ENDLOOP])) {
        rewind_to(&compiler->lexer, word);
        return false;
    }
    if (compiler->lexer.follows_comment || word.size < line.size ||
        strchr(compiler->lexer.at, '(')) {
        error_at(compiler, word, "'%s' needs a line to itself, without even a comment",
                 excerpt(word).text);
    }
    report_unmatched_endloop(compiler, section, SEVERITY_ERROR);
    if (is_start) {
        if (section->open_loops.count) {
            error_at(compiler, word, "loops cannot nest, and the one on line %u is still open",
                     section->open_loops.items[0].line);
        }
        LIST_PUSH(compiler->arena, &section->open_loops, word);
    } else if (section->open_loops.count) {
        const WrittenLoop loop = {section->open_loops.items[--section->open_loops.count],
                                  word.line};
        LIST_PUSH(compiler->arena, &section->loops, loop);
        charge_budget(&compiler->lexer, 4 * sizeof loop);
    } else {
        section->unmatched_endloop = word;
    }
    return true;
}

// Skips a line with no part of a rule in it, such as a full stop after a comment. In PuzzleScript
// such a line begins a new group, unless it has a comment.
static bool skip_stray_text(Compiler *compiler, RuleSection *section) {
    const Lexer *lexer = &compiler->lexer;
    const Token line = lexer->statement;
    const Token word = take_letters(&compiler->lexer);
    rewind_to(&compiler->lexer, word);
    const WordList markers = WORDS_FROM(KEYWORDS + KEYWORD_STARTLOOP, 2);
    if (strpbrk(line.text, "[]") || strstr(line.text, "->") || line.text[0] == '+' ||
        find_name(compiler, word)->keyword || resembles_any(word, markers) ||
        resembles_any(line, markers)) {
        return false;
    }
    if (!report_foreign_rule_word(compiler, word)) {
        warn_at(compiler, line, "this text is ignored: it is not a rule");
        advise(compiler, "a comment belongs in (parentheses)");
    }
    if (!lexer->follows_comment && !strchr(line.text, '(')) {
        section->group_line = line.line;
    }
    return true;
}

static void choose_group(Compiler *compiler, RuleSection *section) {
    const WrittenRule *rule = &section->rule;
    const Token plus = {rule->token.text, 1, rule->token.line};
    if (rule->joins_group && !section->group_line) {
        warn_at(compiler, plus, "'+' is ignored, as there is no rule above for this one to join");
    } else if (rule->joins_group && rule->late != section->was_late) {
        warn_at(compiler, plus, "a late rule and an ordinary one run apart, even in one group");
    }
    if (!rule->joins_group || !section->group_line) {
        section->group_line = rule->token.line;
    }
    section->was_late = rule->late;
}

// A group is random if the first of its rules to have any variants is.
static void add_variants(Compiler *compiler, RuleSection *section) {
    const WrittenRule *rule = &section->rule;
    PhaseBuilder *phase = rule->late ? &section->late : &section->early;
    const uint32_t before = phase->rules.count;
    expand_rule(compiler, &section->context, rule, &phase->rules);
    if (phase->rules.count == before) {
        return;
    }
    if (phase->open_group != section->group_line) {
        phase->open_group = section->group_line;
        phase->is_open_group_rigid = false;
        LIST_PUSH(compiler->arena, &phase->groups, (RuleGroup){.random = rule->random});
    }
    phase->groups.items[phase->groups.count - 1].rule_count += phase->rules.count - before;
    if (rule->rigid && !phase->is_open_group_rigid) {
        phase->is_open_group_rigid = true;
        if (phase->rigid_group_count++ == MAX_RIGID_GROUPS) {
            error_at(compiler, rule->token,
                     "a game cannot have more than %d groups with rigid rules", MAX_RIGID_GROUPS);
        }
    }
}

static void parse_rule_line(Compiler *compiler, RuleSection *section) {
    const uint32_t error_count = compiler->lexer.diagnostics->error_count;
    if (parse_rule(compiler, &section->rule) && check_rule(compiler, &section->rule) &&
        simplify_rule(compiler, &section->context, &section->rule)) {
        choose_group(compiler, section);
        add_variants(compiler, section);
    } else if (compiler->lexer.diagnostics->error_count > error_count) {
        // Start its group anyway, so that the rules that join it get no further diagnostics.
        choose_group(compiler, section);
    }
}

// A group is in a loop if its first rule is. Returns the first group to start after `line`.
static uint32_t first_group_after(Compiler *compiler, const PhaseBuilder *phase, uint32_t group,
                                  uint32_t line, Token start) {
    while (group < phase->groups.count && phase->groups.items[group].rules->place.line < line) {
        group++;
    }
    const RuleGroup *last = group ? &phase->groups.items[group - 1] : NULL;
    if (last && last->rules[last->rule_count - 1].place.line > line) {
        warn_at(compiler, start, "this loop %s in the middle of the group that begins on line %u",
                line == start.line ? "starts" : "ends", last->rules->place.line);
        advise(compiler, "a group is in a loop, whole, if its first rule is");
    }
    return group;
}

static RulePhase finish_phase(Compiler *compiler, const RuleSection *section, PhaseBuilder *phase) {
    const Rule *rules = phase->rules.items;
    for (uint32_t i = 0; i < phase->groups.count; i++) {
        phase->groups.items[i].rules = rules;
        rules += phase->groups.items[i].rule_count;
    }
    LIST(RuleLoop) loops = {0};
    RuleLoop span = {0};
    for (uint32_t i = 0; i < section->loops.count; i++) {
        const WrittenLoop loop = section->loops.items[i];
        span.first_group =
            first_group_after(compiler, phase, span.end_group, loop.start.line, loop.start);
        span.end_group =
            first_group_after(compiler, phase, span.first_group, loop.end_line, loop.start);
        if (span.end_group > span.first_group) {
            LIST_PUSH(compiler->arena, &loops, span);
        }
    }
    return (RulePhase){phase->groups.items, phase->groups.count, loops.items, loops.count};
}

void parse_rules(Compiler *compiler) {
    RuleSection section = {0};
    while (next_statement(compiler)) {
        if (!parse_loop_marker(compiler, &section) && !skip_stray_text(compiler, &section)) {
            parse_rule_line(compiler, &section);
        }
    }
    report_unmatched_endloop(compiler, &section, SEVERITY_WARNING);
    if (section.open_loops.count) {
        error_at(compiler, section.open_loops.items[0], "this 'startloop' has no 'endloop'");
    }
    Game *game = compiler->game;
    game->early = finish_phase(compiler, &section, &section.early);
    game->late = finish_phase(compiler, &section, &section.late);
    game->cells = section.context.cells.items;
    game->cell_count = section.context.cells.count;
}
