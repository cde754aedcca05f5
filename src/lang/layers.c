// COLLISIONLAYERS. Each line is a layer. An object that is listed more than once is where it was
// listed last. A name that can stand for no object here is left out, and any object that then has
// no layer is reported.
#include <string.h>

#include "src/lang/compiler.h"

typedef struct {
    uint32_t index;
    uint32_t name_count;
    bool has_background;
} LayerLine;

static void list_object(Compiler *compiler, Token token, Meaning *object, uint32_t layer) {
    if (object->layer != NO_LAYER && object->layer != layer) {
        warn_at(compiler, token, "'%s' is already in an earlier layer, and moves to this one",
                excerpt(object->token).text);
    }
    object->layer = layer;
    compiler->objects.items[object->number].last_listing = compiler->listings.count;
    LIST_PUSH(compiler->arena, &compiler->listings, object);
}

static void parse_layer_name(Compiler *compiler, LayerLine *layer, Token token) {
    Meaning *meaning = find_name(compiler, token)->in_legend;
    layer->has_background |= token_is(token, "background");
    if (layer->has_background && layer->name_count) {
        warn_at(compiler, token, "the background should have a layer to itself");
    }
    layer->name_count++;
    if (!meaning) {
        report_unknown_name(compiler, SEVERITY_WARNING, token, (Words){0});
    } else if (meaning->kind == MEANING_BROKEN) {
        use_meaning(meaning);
    } else if (meaning->kind == MEANING_AGGREGATE) {
        warn_at(compiler, token,
                "'%s' is ignored: it is defined with 'and', so its objects cannot share a layer",
                excerpt(token).text);
    } else {
        spend(&compiler->lexer, meaning->member_count * 4 * sizeof(Meaning *));
        for (uint32_t i = 0; i < meaning->member_count; i++) {
            list_object(compiler, token, meaning->members[i], layer->index);
        }
    }
}

static void parse_layer(Compiler *compiler, uint32_t index) {
    LayerLine layer = {.index = index};
    while (more_on_line(&compiler->lexer)) {
        const Token name = take_letters(&compiler->lexer);
        if (name.size) {
            parse_layer_name(compiler, &layer, name);
            continue;
        }
        const Token symbol = take_character(&compiler->lexer);
        if (!token_is(symbol, ",")) {
            warn_at(compiler, symbol, "'%s' is ignored here", excerpt(symbol).text);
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
// The turning point of a compilation: objects get their numbers from the layers, and every meaning
// gets its set. A meaning that cannot work is flawed, which is an error only if the game uses it.

static void order_objects(Compiler *compiler) {
    Game *game = compiler->game;
    Object *objects = ARENA_NEW(compiler->arena, Object, compiler->objects.count);
    Layer *layers = ARENA_NEW(compiler->arena, Layer, game->layer_count);
    Meanings *listings = &compiler->listings;
    for (uint32_t i = 0; i < listings->count; i++) {
        Meaning *meaning = listings->items[i];
        const DeclaredObject *declared = &compiler->objects.items[meaning->number];
        if (declared->last_listing == i) {
            meaning->number = (uint16_t)game->object_count++;
            objects[meaning->number] = declared->object;
            objects[meaning->number].layer = (uint16_t)meaning->layer;
            layers[meaning->layer].object_count++;
        }
    }
    for (uint32_t i = 1; i < game->layer_count; i++) {
        layers[i].first_object = layers[i - 1].first_object + layers[i - 1].object_count;
    }
    game->objects = objects;
    game->layers = layers;
    compiler->sets.word_count = game->object_count / 64 + 1;
}

// The first of two objects in the set that share a layer, or NOT_FOUND. The other comes next.
static uint32_t find_layer_clash(const Game *game, ObjectSet set) {
    for (uint32_t i = 0; i + 1 < set.count; i++) {
        if (game->objects[set.objects[i]].layer == game->objects[set.objects[i + 1]].layer) {
            return i;
        }
    }
    return NOT_FOUND;
}

void settle_meaning(Compiler *compiler, Meaning *meaning) {
    Bits bits;
    bits_clear(&compiler->sets, &bits);
    uint32_t layer = meaning->member_count ? meaning->members[0]->layer : NO_LAYER;
    for (uint32_t i = 0; i < meaning->member_count; i++) {
        Meaning *member = meaning->members[i];
        if (member->layer == NO_LAYER) {
            meaning->flaw = member;
        } else {
            bits_add(&bits, member->number);
        }
        layer = member->layer == layer ? layer : NO_LAYER;
    }
    meaning->layer = layer;
    meaning->set = intern_set(compiler, &bits);
    if (meaning->kind == MEANING_AGGREGATE && !meaning->flaw &&
        find_layer_clash(compiler->game, meaning->set->objects) != NOT_FOUND) {
        meaning->flaw = meaning;
    }
}

ObjectFilter filter_of(const Meaning *meaning) {
    return (ObjectFilter){meaning->set->objects, meaning->kind == MEANING_AGGREGATE};
}

// Returns null if the name is missing or unfit for use. An object's own name comes first.
static const Meaning *required_meaning(Compiler *compiler, const char *text, const char *title) {
    Name *name = find_name_text(compiler, text);
    Meaning *meaning = name->object ? name->object : name->in_rules;
    if (!meaning) {
        error_at(compiler, (Token){0}, "every game needs something named '%s'", title);
        advise(compiler, "give an object that name, or define it in the LEGEND");
        // Its uses are not further errors.
        name->in_rules = name->in_levels = name->in_legend = name->in_win_conditions =
            new_meaning(compiler, MEANING_BROKEN, (Token){0}, NULL);
    }
    return meaning && use_meaning(meaning) ? meaning : NULL;
}

// An object named Player is one, even where the legend gives that name to others.
static void choose_player(Compiler *compiler) {
    const Meaning *player = required_meaning(compiler, "player", "Player");
    Meaning *others = find_name_text(compiler, "player")->in_rules;
    if (!player || !use_meaning(others)) {
        return;
    }
    Bits bits;
    bits_clear(&compiler->sets, &bits);
    bits_add_set(&bits, player->set, &compiler->sets);
    bits_add_set(&bits, others->set, &compiler->sets);
    compiler->game->player =
        (ObjectFilter){intern_set(compiler, &bits)->objects, others->kind == MEANING_AGGREGATE};
}

static void choose_background(Compiler *compiler) {
    const Meaning *background = required_meaning(compiler, "background", "Background");
    if (!background) {
        return;
    }
    const Token definition = find_name_text(compiler, "background")->definition;
    if (background->kind == MEANING_AGGREGATE) {
        error_at(compiler, definition, "the background cannot be defined with 'and'");
        advise(compiler, "make it one object, or several joined with 'or'");
        return;
    }
    compiler->background = background->first_written;
    if (background->layer == NO_LAYER) {
        warn_at(compiler, definition,
                "the background's objects should share a layer: only that of '%s' is kept filled",
                excerpt(compiler->background->token).text);
    }
}

void number_objects(Compiler *compiler) {
    order_objects(compiler);
    const Meanings *meanings = &compiler->names.meanings;
    for (uint32_t i = 0; i < meanings->count && !compiler->lexer.halted; i++) {
        settle_meaning(compiler, meanings->items[i]);
    }
    if (compiler->lexer.halted) {
        return;
    }
    compiler->is_numbered = true;
    choose_player(compiler);
    choose_background(compiler);
}

static Excerpt name_of(const Game *game, uint16_t object) {
    const char *name = game->objects[object].name;
    return excerpt(token_of(name));
}

static void pardon_line(Compiler *compiler, uint32_t line) {
    Diagnostics *diagnostics = compiler->lexer.diagnostics;
    for (uint32_t i = 0; i < diagnostics->list.count; i++) {
        Diagnostic *each = &diagnostics->list.items[i];
        if (each->severity == SEVERITY_ERROR && each->place.line == line && !each->file) {
            each->severity = SEVERITY_WARNING;
            diagnostics->error_count--;
        }
    }
}

static void report_flaw(Compiler *compiler, const Meaning *meaning) {
    const Severity severity = meaning->is_used ? SEVERITY_ERROR : SEVERITY_WARNING;
    const Game *game = compiler->game;
    if (meaning->kind == MEANING_OBJECT) {
        report_at(compiler, severity, meaning->token, "the object '%s' is in no layer",
                  excerpt(meaning->token).text);
        advise(compiler, "add it to a line of COLLISIONLAYERS");
        return;
    }
    const ObjectSet set = meaning->set->objects;
    const uint16_t *pair = set.objects + find_layer_clash(game, set);
    report_at(compiler, severity, meaning->token,
              "'%s' puts '%s' and '%s' in one cell, but they share a layer",
              excerpt(meaning->token).text, name_of(game, pair[0]).text,
              name_of(game, pair[1]).text);
    advise(compiler, "join them with 'or', or move one to another layer");
}

void report_flaws(Compiler *compiler) {
    const Meanings *meanings = &compiler->names.meanings;
    for (uint32_t i = 0; i < meanings->count; i++) {
        const Meaning *meaning = meanings->items[i];
        if (meaning->flaw == meaning) {
            report_flaw(compiler, meaning);
        } else if (meaning->kind == MEANING_BROKEN && !meaning->is_used && meaning->token.line) {
            pardon_line(compiler, meaning->token.line);
        }
    }
}
