// COLLISIONLAYERS, and the numbering of objects that follows from it.
//
//   layer = {name | ","}
//
// Each line is a layer. An object that is listed more than once belongs to the last layer that
// lists it. A name that cannot stand for objects here is skipped, and any object that is left with
// no layer is reported.

#include "src/lang/compiler.h"

typedef struct {
    uint32_t index;
    uint32_t name_count;
    bool has_background;
} LayerLine;

static void add_to_layer(Compiler *compiler, Token token, Symbol *object, uint32_t layer) {
    if (object->layer != NO_LAYER && object->layer != layer) {
        warn_at(compiler, token, "'%s' is already in an earlier layer, and moves to this one",
                excerpt(object->token).text);
    }
    object->layer = layer;
    compiler->objects.items[object->number].last_layer_entry = compiler->layer_entries.count;
    LIST_PUSH(compiler->arena, &compiler->layer_entries, object);
}

static void parse_layer_name(Compiler *compiler, LayerLine *layer, Token token) {
    Symbol *symbol = find_name(compiler, token)->in_legend;
    layer->has_background |= token_is(token, "background");
    if (layer->has_background && layer->name_count) {
        warn_at(compiler, token, "the background should have a layer to itself");
    }
    layer->name_count++;
    if (!symbol) {
        report_unknown_name(compiler, SEVERITY_WARNING, token, (WordList){0});
    } else if (symbol->kind == SYMBOL_INVALID) {
        use_symbol(symbol);
    } else if (symbol->kind == SYMBOL_AGGREGATE) {
        warn_at(compiler, token,
                "'%s' is ignored: it is defined with 'and', so its objects cannot share a layer",
                excerpt(token).text);
    } else {
        charge_budget(&compiler->lexer, symbol->member_count * 4 * sizeof(Symbol *));
        for (uint32_t i = 0; i < symbol->member_count; i++) {
            add_to_layer(compiler, token, symbol->members[i], layer->index);
        }
    }
}

// layer = {name | ","}
static void parse_layer(Compiler *compiler, uint32_t index) {
    LayerLine layer = {.index = index};
    while (more_on_line(&compiler->lexer)) {
        const Token name = take_letters(&compiler->lexer);
        if (name.size) {
            parse_layer_name(compiler, &layer, name);
            continue;
        }
        const Token punctuation = take_character(&compiler->lexer);
        if (!token_is(punctuation, ",")) {
            warn_at(compiler, punctuation, "'%s' is ignored here", excerpt(punctuation).text);
            advise(compiler, "a layer is a list of names, with commas or spaces between them");
        }
    }
}

void parse_layers(Compiler *compiler) {
    Game *game = compiler->game;
    const Token heading = compiler->lexer.statement;
    while (next_statement(compiler)) {
        if (game->layer_count == MAX_LAYERS) {
            halt_at(compiler, compiler->lexer.statement, "a game cannot have more than %d layers",
                    MAX_LAYERS);
        }
        if (compiler->lexer.follows_stray_parenthesis && game->layer_count) {
            advise(compiler, "remove it, or this line continues the layer above");
            game->layer_count--;
        }
        parse_layer(compiler, game->layer_count++);
    }
    if (!game->layer_count && !compiler->lexer.comment_depth) {
        halt_at(compiler, heading, "there are no collision layers");
        advise(compiler, "list every object here, a layer to a line, with the background first");
    }
}

// ---- Numbering ----
//
// Objects get their numbers from the order of the layers, and then every symbol gets its set. A
// symbol that cannot work is marked as unusable, which is an error only if the game uses it.

static void order_objects(Compiler *compiler) {
    Game *game = compiler->game;
    Object *objects = ARENA_NEW(compiler->arena, Object, compiler->objects.count);
    Layer *layers = ARENA_NEW(compiler->arena, Layer, game->layer_count);
    SymbolList *layer_entries = &compiler->layer_entries;
    for (uint32_t i = 0; i < layer_entries->count; i++) {
        Symbol *symbol = layer_entries->items[i];
        const DeclaredObject *declared = &compiler->objects.items[symbol->number];
        if (declared->last_layer_entry == i) {
            symbol->number = (uint16_t)game->object_count++;
            objects[symbol->number] = declared->object;
            objects[symbol->number].layer = (uint16_t)symbol->layer;
            layers[symbol->layer].object_count++;
        }
    }
    for (uint32_t i = 1; i < game->layer_count; i++) {
        layers[i].first_object = layers[i - 1].first_object + layers[i - 1].object_count;
    }
    game->objects = objects;
    game->layers = layers;
    compiler->sets.word_count = game->object_count / 64 + 1;
}

// Returns the index of the first object in the set that shares a layer with the next, or NOT_FOUND.
static uint32_t find_layer_clash(const Game *game, ObjectSet set) {
    for (uint32_t i = 0; i + 1 < set.count; i++) {
        if (game->objects[set.objects[i]].layer == game->objects[set.objects[i + 1]].layer) {
            return i;
        }
    }
    return NOT_FOUND;
}

void resolve_symbol(Compiler *compiler, Symbol *symbol) {
    ObjectBits bits = {0};
    uint32_t layer = symbol->member_count ? symbol->members[0]->layer : NO_LAYER;
    for (uint32_t i = 0; i < symbol->member_count; i++) {
        Symbol *member = symbol->members[i];
        if (member->layer == NO_LAYER) {
            symbol->unusable_cause = member;
        } else {
            bits_add(&bits, member->number);
        }
        layer = member->layer == layer ? layer : NO_LAYER;
    }
    symbol->layer = layer;
    symbol->set = intern_set(compiler, &bits);
    if (symbol->kind == SYMBOL_AGGREGATE && !symbol->unusable_cause &&
        find_layer_clash(compiler->game, symbol->set->objects) != NOT_FOUND) {
        symbol->unusable_cause = symbol;
    }
}

ObjectFilter symbol_filter(const Symbol *symbol) {
    return (ObjectFilter){symbol->set->objects, symbol->kind == SYMBOL_AGGREGATE};
}

// Returns null if the name is missing or unusable. An object of that name is preferred to a
// definition in the legend.
static const Symbol *required_symbol(Compiler *compiler, const char *text, const char *title) {
    Name *name = find_name_text(compiler, text);
    Symbol *symbol = name->object ? name->object : name->in_rules;
    if (!symbol) {
        error_at(compiler, (Token){0}, "every game needs something named '%s'", title);
        advise(compiler, "give an object that name, or define it in the LEGEND");
        // Define it as invalid, so that each use of it is not a further error.
        name->in_rules = name->in_levels = name->in_legend = name->in_win_conditions =
            new_symbol(compiler, SYMBOL_INVALID, (Token){0}, NULL);
    }
    return symbol && use_symbol(symbol) ? symbol : NULL;
}

// An object named Player is a player, even if the legend gives that name to other objects.
static void choose_player(Compiler *compiler) {
    const Symbol *player = required_symbol(compiler, "player", "Player");
    Symbol *others = find_name_text(compiler, "player")->in_rules;
    if (!player || !use_symbol(others)) {
        return;
    }
    ObjectBits bits = {0};
    bits_add_set(&bits, player->set, &compiler->sets);
    bits_add_set(&bits, others->set, &compiler->sets);
    compiler->game->player =
        (ObjectFilter){intern_set(compiler, &bits)->objects, others->kind == SYMBOL_AGGREGATE};
}

static void choose_background(Compiler *compiler) {
    const Symbol *background = required_symbol(compiler, "background", "Background");
    if (!background) {
        return;
    }
    const Token definition = find_name_text(compiler, "background")->definition;
    if (background->kind == SYMBOL_AGGREGATE) {
        error_at(compiler, definition, "the background cannot be defined with 'and'");
        advise(compiler, "make it one object, or several joined with 'or'");
        return;
    }
    compiler->background = background->first_member_written;
    if (background->layer == NO_LAYER) {
        warn_at(compiler, definition,
                "the background's objects should share a layer: only that of '%s' is kept filled",
                excerpt(compiler->background->token).text);
    }
}

void number_objects(Compiler *compiler) {
    order_objects(compiler);
    const SymbolList *symbols = &compiler->names.symbols;
    for (uint32_t i = 0; i < symbols->count && !compiler->lexer.halted; i++) {
        resolve_symbol(compiler, symbols->items[i]);
    }
    if (compiler->lexer.halted) {
        return;
    }
    compiler->is_numbered = true;
    choose_player(compiler);
    choose_background(compiler);
}

static void downgrade_errors_on_line(Compiler *compiler, uint32_t line) {
    Diagnostics *diagnostics = compiler->lexer.diagnostics;
    for (uint32_t i = 0; i < diagnostics->list.count; i++) {
        Diagnostic *each = &diagnostics->list.items[i];
        if (each->severity == SEVERITY_ERROR && each->place.line == line && !each->file) {
            each->severity = SEVERITY_WARNING;
            diagnostics->error_count--;
        }
    }
}

static void report_unusable_symbol(Compiler *compiler, const Symbol *symbol) {
    const Severity severity = symbol->is_used ? SEVERITY_ERROR : SEVERITY_WARNING;
    const Game *game = compiler->game;
    if (symbol->kind == SYMBOL_OBJECT) {
        report_at(compiler, severity, symbol->token, "the object '%s' is in no layer",
                  excerpt(symbol->token).text);
        advise(compiler, "add it to a line of COLLISIONLAYERS");
        return;
    }
    const ObjectSet set = symbol->set->objects;
    const uint16_t *pair = set.objects + find_layer_clash(game, set);
    report_at(compiler, severity, symbol->token,
              "'%s' puts '%s' and '%s' in one cell, but they share a layer",
              excerpt(symbol->token).text, excerpt(token_of(game->objects[pair[0]].name)).text,
              excerpt(token_of(game->objects[pair[1]].name)).text);
    advise(compiler, "join them with 'or', or move one to another layer");
}

void report_unusable_symbols(Compiler *compiler) {
    const SymbolList *symbols = &compiler->names.symbols;
    for (uint32_t i = 0; i < symbols->count; i++) {
        const Symbol *symbol = symbols->items[i];
        if (symbol->unusable_cause == symbol) {
            report_unusable_symbol(compiler, symbol);
        } else if (symbol->kind == SYMBOL_INVALID && !symbol->is_used && symbol->token.line) {
            downgrade_errors_on_line(compiler, symbol->token.line);
        }
    }
}
