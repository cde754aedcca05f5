// LEGEND. A line defines a synonym, a property or an aggregate from names that are defined above
// it, and the definition is flattened to a list of objects at once.
//
//   definition = name "=" name ({"or" name} | {"and" name})
#include "src/lang/compiler.h"

static const char *const OPERATORS[] = {"or", "and"};

typedef struct {
    LIST(Token) operands;
    SymbolKind kind; // SYMBOL_OBJECT until an operator is read
    SymbolList members;
    Symbol *repeated_member;
    // Undefined names, reported at the end, when it is known whether they are defined later.
    LIST(Token) unknown;
} LegendParser;

// operator = "or" | "and"
static bool parse_operator(Compiler *compiler, LegendParser *legend) {
    Token word = take_letters(&compiler->lexer);
    const uint32_t index = token_index(word, WORDS(OPERATORS));
    if (index == NOT_FOUND) {
        word = word.size ? word : take_character(&compiler->lexer);
        error_at(compiler, word, "expected 'and' or 'or' before '%s'", excerpt(word).text);
        suggest_word(&compiler->lexer, word, WORDS(OPERATORS));
        return false;
    }
    const SymbolKind kind = index == 0 ? SYMBOL_PROPERTY : SYMBOL_AGGREGATE;
    if (legend->kind != SYMBOL_OBJECT && legend->kind != kind) {
        return fail_at(compiler, word, "one definition cannot have both 'and' and 'or'");
    }
    legend->kind = kind;
    return true;
}

static bool parse_operand(Compiler *compiler, LegendParser *legend) {
    const Token before = take_bytes(&compiler->lexer, 0);
    if (!more_on_line(&compiler->lexer)) {
        return fail_at(compiler, before, "the definition ends where a name should come");
    }
    const Token name = take_letters(&compiler->lexer);
    if (!name.size) {
        const Token punctuation = take_word(&compiler->lexer, "");
        return fail_at(compiler, punctuation,
                       "expected a name made of letters and digits, not '%s'",
                       excerpt(punctuation).text);
    }
    LIST_PUSH(compiler->arena, &legend->operands, name);
    return true;
}

// "=" name {operator name}
static bool parse_operands(Compiler *compiler, LegendParser *legend, Token name) {
    legend->operands.count = 0;
    legend->kind = SYMBOL_OBJECT;
    if (!more_on_line(&compiler->lexer) || *compiler->lexer.at != '=') {
        error_at(compiler, token_end(name), "expected '=' after '%s'", excerpt(name).text);
        advise(compiler, "write 'A = B', 'A = B or C' or 'A = B and C'");
        return false;
    }
    take_bytes(&compiler->lexer, 1);
    while (parse_operand(compiler, legend)) {
        if (!more_on_line(&compiler->lexer)) {
            return true;
        }
        if (!parse_operator(compiler, legend)) {
            break;
        }
    }
    return false;
}

static bool check_operand(Compiler *compiler, LegendParser *legend, Token operand) {
    Symbol *symbol = find_name(compiler, operand)->in_legend;
    if (!symbol) {
        LIST_PUSH(compiler->arena, &legend->unknown, operand);
        charge_budget(&compiler->lexer, 4 * sizeof operand);
        return false;
    }
    const bool is_or = legend->kind == SYMBOL_PROPERTY;
    if (legend->kind != SYMBOL_OBJECT &&
        symbol->kind == (is_or ? SYMBOL_AGGREGATE : SYMBOL_PROPERTY)) {
        return fail_at(compiler, operand,
                       "'%s' is defined with '%s', so it cannot be joined with '%s'",
                       excerpt(operand).text, OPERATORS[is_or], OPERATORS[!is_or]);
    }
    return symbol->kind != SYMBOL_INVALID || use_symbol(symbol);
}

// This goes backwards, because an object that is mentioned twice takes its last position.
static void gather_members(Compiler *compiler, LegendParser *legend) {
    SymbolList *members = &legend->members;
    const uint32_t mark = next_mark(compiler);
    members->count = 0;
    legend->repeated_member = NULL;
    for (uint32_t i = legend->operands.count; i-- > 0 && !compiler->lexer.halted;) {
        const Token token = legend->operands.items[i];
        const Symbol *operand = find_name(compiler, token)->in_legend;
        charge_budget(&compiler->lexer, operand->member_count);
        legend->repeated_member =
            operand->repeated_member ? operand->repeated_member : legend->repeated_member;
        for (uint32_t j = operand->member_count; j-- > 0;) {
            Symbol *member = operand->members[j];
            if (member->mark != mark) {
                member->mark = mark;
                LIST_PUSH(compiler->arena, members, member);
            } else if (legend->kind == SYMBOL_AGGREGATE) {
                legend->repeated_member = member;
                warn_at(compiler, token, "this definition has '%s' twice",
                        excerpt(member->token).text);
            }
        }
    }
    for (uint32_t i = 0; i < members->count / 2; i++) {
        Symbol *first = members->items[i];
        members->items[i] = members->items[members->count - 1 - i];
        members->items[members->count - 1 - i] = first;
    }
}

// PuzzleScript drops a name from its own definition, so `a = a or b` still has a meaning.
static void drop_self_references(Compiler *compiler, LegendParser *legend, Token token) {
    const Name *name = find_name(compiler, token);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < legend->operands.count; i++) {
        const Token operand = legend->operands.items[i];
        if (find_name(compiler, operand) != name) {
            legend->operands.items[kept++] = operand;
        } else {
            const bool is_harmless = name->in_rules || legend->operands.count > 1;
            report_at(compiler, is_harmless ? SEVERITY_WARNING : SEVERITY_ERROR, operand,
                      "'%s' cannot be part of its own definition", excerpt(operand).text);
        }
    }
    legend->operands.count = kept;
}

static void parse_definition(Compiler *compiler, LegendParser *legend) {
    const Token name = take_word(&compiler->lexer, "=");
    bool is_valid = parse_operands(compiler, legend, name);
    if (is_valid && compiler->lexer.ends_in_stray_parenthesis) {
        advise(compiler, "remove it, or this definition is ignored");
        return;
    }
    if (is_valid) {
        drop_self_references(compiler, legend, name);
        for (uint32_t i = 0; i < legend->operands.count; i++) {
            is_valid &= check_operand(compiler, legend, legend->operands.items[i]);
        }
    }
    if (!is_valid || !legend->operands.count) {
        if (!find_name(compiler, name)->in_rules) {
            define_name(compiler, name, new_symbol(compiler, SYMBOL_INVALID, name, NULL));
        }
        return;
    }
    const Name *first = find_name(compiler, legend->operands.items[0]);
    if (legend->operands.count == 1) {
        define_synonym(compiler, name, first);
        return;
    }
    gather_members(compiler, legend);
    if (!compiler->lexer.halted) {
        Symbol *symbol = new_symbol(compiler, legend->kind, name, &legend->members);
        symbol->first_member_written = first->in_legend->first_member_written;
        symbol->repeated_member = legend->repeated_member;
        define_name(compiler, name, symbol);
    }
}

static void report_unknown_operand(Compiler *compiler, Token operand) {
    const Name *name = find_name(compiler, operand);
    if (name->in_rules) {
        error_at(compiler, operand, "'%s' is used before its definition", excerpt(operand).text);
        advise(compiler, "move line %u above this one", name->definition.line);
    } else {
        report_unknown_name(compiler, SEVERITY_ERROR, operand, (WordList){0});
    }
}

// ---- Objects whose names are defined again ----
//
// For rules, PuzzleScript looks up each object of a definition again, by name. So if any line of
// the legend gives an object's name to something else, that replaces the object in every
// definition.

// Returns what replaces `member` in `definition`, or null if nothing does.
static const Symbol *substitute_for(const Symbol *definition, const Symbol *member) {
    const Symbol *other = member->own_name->in_rules;
    const bool fits = other->kind == SYMBOL_OBJECT || other->kind == definition->kind;
    return fits && other != member && other != definition ? other : NULL;
}

// Fills `members`. Returns the last line that caused a replacement, or 0 if there was none.
static uint32_t gather_substituted_members(Compiler *compiler, const Symbol *definition,
                                           SymbolList *members) {
    const uint32_t mark = next_mark(compiler);
    uint32_t line = 0;
    members->count = 0;
    for (uint32_t i = 0; i < definition->member_count; i++) {
        const Symbol *other = substitute_for(definition, definition->members[i]);
        const Symbol *part = other ? other : definition->members[i];
        const uint32_t redefined = other ? definition->members[i]->own_name->last_line : 0;
        line = redefined > line ? redefined : line;
        for (uint32_t j = 0; j < part->member_count; j++) {
            if (part->members[j]->mark != mark) {
                part->members[j]->mark = mark;
                LIST_PUSH(compiler->arena, members, part->members[j]);
            }
        }
        charge_budget(&compiler->lexer, part->member_count);
    }
    return line;
}

static void substitute_redefined_objects(Compiler *compiler) {
    SymbolList members = {0};
    for (uint32_t i = 0; i < compiler->names.list.count && !compiler->lexer.halted; i++) {
        Name *name = compiler->names.list.items[i];
        const Symbol *old = name->in_rules;
        const uint32_t line =
            old && old->member_count > 1 ? gather_substituted_members(compiler, old, &members) : 0;
        if (!line) {
            continue;
        }
        name->in_rules = new_symbol(compiler, old->kind, old->token, &members);
        name->in_rules->repeated_member = old->repeated_member;
        name->in_rules->shares_name_with_object = old->shares_name_with_object;
        // Win conditions see a replacement only if its line came before the definition.
        if (name->in_win_conditions == old && line < old->token.line) {
            name->in_win_conditions = name->in_rules;
        }
    }
}

void parse_legend(Compiler *compiler) {
    LegendParser legend = {0};
    while (next_statement(compiler)) {
        parse_definition(compiler, &legend);
    }
    for (uint32_t i = 0; i < legend.unknown.count && !compiler->lexer.halted; i++) {
        report_unknown_operand(compiler, legend.unknown.items[i]);
    }
    substitute_redefined_objects(compiler);
}
