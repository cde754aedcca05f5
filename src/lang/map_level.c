// MAP
#include <string.h>

#include "src/lang/levels.h"

// ---- Scenery ----
//
// A tile keeps its picture unless the game draws something in its place: so one with no class does,
// and so does one whose class places only transparent objects. The `scenery` property overrides
// that. Pictures are never resized, so they need sprites of their own size, in every art mode.

typedef struct {
    Compiler *compiler;
    const Map *map;
    const bool *shown;
    bool has_pictures;
    bool has_decoration; // pictures that are there for no other reason
    const MapFault *fault;
} Survey;

static bool keeps_picture(const Game *game, const MapTile *tile, TileMeaning placed) {
    if (tile->is_scenery || !placed) {
        return tile->is_scenery ? tile->is_scenery == SAID_YES : !*tile->class_name;
    }
    bool keeps = true;
    for (uint32_t i = 0; i < placed->set->objects.count && keeps; i++) {
        keeps = game_is_transparent(game, placed->set->objects.objects[i]);
    }
    return keeps;
}

static void note_tile(Survey *survey, uint32_t cell) {
    const MapTile *tile = &survey->map->tiles.items[cell & CELL_TILE];
    if (!cell || !survey->shown[cell & CELL_TILE]) {
        return;
    }
    const bool is_decoration = !*tile->class_name || tile->is_scenery;
    survey->has_pictures = true;
    survey->has_decoration |= is_decoration;
    if (!survey->fault && tile->fault.message) {
        survey->fault = &tile->fault;
    }
}

static void survey_objects(Survey *survey, const MapLayer *layer) {
    for (uint32_t i = 0; i < layer->objects.count; i++) {
        const MapObject *object = &layer->objects.items[i];
        if (!map_object_is_picture(survey->map, object)) {
            continue;
        }
        if (layer->is_scenery) {
            note_tile(survey, object->cell);
        } else if (!*object->class_name) {
            report_in_map(survey->compiler, SEVERITY_WARNING, layer->place,
                          "this layer's tile objects are not drawn");
            advise(survey->compiler, "give the layer the bool property 'scenery': true draws them, "
                                     "and false leaves them out quietly");
            return;
        }
    }
}

static void survey_layers(Survey *survey) {
    const Map *map = survey->map;
    for (uint32_t i = 0; i < map->layers.count; i++) {
        const MapLayer *layer = &map->layers.items[i];
        if (!layer->is_visible || layer->is_scenery == SAID_NO) {
            continue;
        }
        for (uint32_t cell = 0; layer->cells && cell < map->width * map->height; cell++) {
            note_tile(survey, layer->cells[cell]);
        }
        survey_objects(survey, layer);
    }
}

static void warn_of_size(Compiler *compiler, const Map *map, uint32_t sprite_size) {
    report_in_map(compiler, SEVERITY_WARNING, map->place,
                  arena_format(compiler->arena,
                               "tiles with no class are not drawn, because they are %ux%u pixels "
                               "and the game's sprites are %ux%u",
                               map->tile_width, map->tile_height, sprite_size, sprite_size));
    if (map->tile_width == map->tile_height && map->tile_width <= MAX_SPRITE_SIZE) {
        advise(compiler, "add 'sprite_size %u' to the prelude, or give each tile a class",
               map->tile_width);
    }
}

// Decides which tiles keep their pictures. Returns null if none does. `placed` is indexed by tile.
static const Scenery *choose_scenery(Compiler *compiler, const Map *map,
                                     const TileMeaning *placed) {
    bool *shown = ARENA_NEW(compiler->arena, bool, map->tiles.count);
    for (uint32_t i = 1; i < map->tiles.count; i++) {
        shown[i] = keeps_picture(compiler->game, &map->tiles.items[i], placed[i]);
    }
    Survey survey = {.compiler = compiler, .map = map, .shown = shown};
    survey_layers(&survey);
    const ArtMode *modes = compiler->game->art.modes;
    const uint32_t last = compiler->game->art.mode_count - 1;
    const uint32_t sprite_size =
        modes[modes[0].sprite_size == map->tile_width ? last : 0].sprite_size;
    const bool fits = map->tile_width == sprite_size && map->tile_height == sprite_size;
    if (survey.fault && (fits || survey.has_decoration)) {
        report_in_map(compiler, SEVERITY_ERROR, survey.fault->place, survey.fault->message);
        if (survey.fault->fix) {
            advise(compiler, "%s", survey.fault->fix);
        }
    } else if (!fits && survey.has_decoration) {
        warn_of_size(compiler, map, sprite_size);
    }
    const Scenery scenery = {map, shown, compiler->background->number};
    return fits && survey.has_pictures ? arena_copy(compiler->arena, &scenery, sizeof scenery)
                                       : NULL;
}

// ---- Objects ----
//
// The visible layers are laid down from the bottom up, and each class adds its objects to the cells
// that its tile or object covers. A cell is the number of an interned set, and what a class does to
// a set is worked out once.

enum {
    MOST_REPORTS = 20,
};

typedef struct {
    Compiler *compiler;
    const Map *map;
    Token line;
    uint32_t mark;
    uint32_t *cells; // Set.id
    TileMeaning *placed;
    bool *is_looked_up; // by tile
    Table steps;        // pairs of a set and a meaning
    LIST(uint32_t) outcomes;
    bool has_warned_of_clash;
} Placing;

void report_in_map(Compiler *compiler, Severity severity, FilePlace place, const char *message) {
    Lexer *lexer = &compiler->lexer;
    Diagnostics *diagnostics = lexer->diagnostics;
    const uint32_t count =
        severity == SEVERITY_ERROR ? diagnostics->error_count : lexer->warning_count++;
    lexer->last_diagnostic = NULL;
    if (count < MOST_REPORTS) {
        diagnostics_in_file(diagnostics, severity, place, message, NULL);
        lexer->last_diagnostic = &diagnostics->list.items[diagnostics->list.count - 1];
    }
}

static void report_class(Placing *placing, Token class_name, FilePlace place, bool is_property) {
    Compiler *compiler = placing->compiler;
    const char *cause = is_property ? "is defined with 'or', so a map cannot tell which is meant"
                                    : "names no object of the game";
    report_in_map(compiler, SEVERITY_ERROR, place,
                  arena_format(compiler->arena, "class '%s' %s", excerpt(class_name).text, cause));
    if (!is_property) {
        suggest_name(compiler, class_name, (Words){0});
        advise(compiler, "define it in OBJECTS or in the LEGEND, or hide its layer in Tiled");
    }
}

// A bad class is reported once in each map.
static TileMeaning look_up(Placing *placing, const char *class_name, FilePlace place) {
    const Token token = token_trim(token_of(class_name));
    if (!token.size) {
        return NULL;
    }
    if (find_bad_byte(token.text, token.size)) {
        report_in_map(placing->compiler, SEVERITY_ERROR, place, "this class is not Unicode text");
        return NULL;
    }
    Name *name = find_name(placing->compiler, token);
    Meaning *meaning = name->in_levels ? name->in_levels : name->in_rules;
    if (meaning && meaning->kind != MEANING_PROPERTY) {
        return use_meaning(meaning) ? meaning : NULL;
    }
    if (name->level_mark != placing->mark) {
        report_class(placing, token, place, meaning);
    }
    name->level_mark = placing->mark;
    return NULL;
}

static void warn_of_clash(Placing *placing, uint32_t cell, FilePlace place, uint32_t lower,
                          uint32_t upper) {
    Compiler *compiler = placing->compiler;
    const Map *map = placing->map;
    const Object *objects = compiler->game->objects;
    if (placing->has_warned_of_clash || lower == upper ||
        objects[lower].layer == compiler->background->layer) {
        return;
    }
    placing->has_warned_of_clash = true;
    report_in_map(
        compiler, SEVERITY_WARNING, place,
        arena_format(
            compiler->arena, "'%s' replaces '%s' in cell %d,%d, since they share a collision layer",
            objects[upper].name, objects[lower].name, map->origin_x + (int32_t)(cell % map->width),
            map->origin_y + (int32_t)(cell / map->width)));
}

static uint32_t combine(Placing *placing, uint32_t cell, const Set *added, FilePlace place) {
    Compiler *compiler = placing->compiler;
    const ObjectSet before = compiler->sets.list.items[placing->cells[cell]]->objects;
    Bits bits;
    bits_clear(&compiler->sets, &bits);
    bits_add_set(&bits, added, &compiler->sets);
    for (uint32_t i = 0; i < before.count; i++) {
        const Layer layer =
            compiler->game->layers[compiler->game->objects[before.objects[i]].layer];
        const uint32_t rival = set_object_on(added, layer);
        if (rival == NOT_FOUND) {
            bits_add(&bits, before.objects[i]);
        } else {
            warn_of_clash(placing, cell, place, before.objects[i], rival);
        }
    }
    return intern_set(compiler, &bits)->id;
}

static void place_in(Placing *placing, uint32_t cell, TileMeaning meaning, FilePlace place) {
    Compiler *compiler = placing->compiler;
    if (!meaning || compiler->lexer.halted) {
        return;
    }
    const uint32_t step[] = {placing->cells[cell], meaning->id};
    const Interned known = intern(compiler, &placing->steps, step, sizeof step);
    if (known.is_new) {
        const uint32_t outcome = combine(placing, cell, meaning->set, place);
        LIST_PUSH(compiler->arena, &placing->outcomes, outcome);
    }
    placing->cells[cell] = placing->outcomes.items[known.number];
}

static TileMeaning tile_meaning(Placing *placing, uint32_t tile) {
    if (!placing->is_looked_up[tile]) {
        const MapTile *facts = &placing->map->tiles.items[tile];
        placing->is_looked_up[tile] = true;
        placing->placed[tile] = look_up(placing, facts->class_name, facts->place);
    }
    return placing->placed[tile];
}

// Tiled shows an object's name above its class, and it is easy to fill in the wrong one.
static void warn_of_bare_name(Compiler *compiler, const MapObject *object) {
    const Token name = token_trim(token_of(object->name));
    if (name.size && !find_bad_byte(name.text, name.size) && find_name(compiler, name)->in_rules) {
        report_in_map(compiler, SEVERITY_WARNING, object->place,
                      "this object has no class, so it places nothing");
        advise(compiler, "'%s' is only its name; make that its class too", excerpt(name).text);
    }
}

static void place_object(Placing *placing, const MapObject *object) {
    const uint32_t tile = object->cell & CELL_TILE;
    const TileMeaning meaning = object->class_name == placing->map->tiles.items[tile].class_name
                                    ? tile_meaning(placing, tile)
                                    : look_up(placing, object->class_name, object->place);
    if (!*object->class_name) {
        warn_of_bare_name(placing->compiler, object);
    } else if (meaning && !object->footprint.count) {
        report_in_map(placing->compiler, SEVERITY_WARNING, object->place,
                      "this object is outside the map, so it places nothing");
    }
    for (uint32_t i = 0; i < object->footprint.count; i++) {
        const CellRun run = object->footprint.items[i];
        for (uint32_t j = 0; j < run.count; j++) {
            place_in(placing, run.first + j, meaning, object->place);
        }
    }
}

static void place_layer(Placing *placing, const MapLayer *layer) {
    const uint32_t count = layer->cells ? placing->map->width * placing->map->height : 0;
    for (uint32_t i = 0; i < count; i++) {
        place_in(placing, i, tile_meaning(placing, layer->cells[i] & CELL_TILE), layer->place);
    }
    for (uint32_t i = 0; i < layer->objects.count; i++) {
        if (layer->objects.items[i].is_visible) {
            place_object(placing, &layer->objects.items[i]);
        }
    }
}

static Set *set_at(const Placing *placing, uint32_t cell) {
    return placing->compiler->sets.list.items[placing->cells[cell]];
}

// As in a typed level: the first object of the background's layer, going down each column in turn.
static uint32_t first_background(const Placing *placing, Layer layer) {
    const Map *map = placing->map;
    for (uint32_t i = 0; i < map->width * map->height; i++) {
        const Set *set = set_at(placing, i % map->height * map->width + i / map->height);
        const uint32_t object = set_object_on(set, layer);
        if (object != NOT_FOUND) {
            return object;
        }
    }
    return placing->compiler->background->number;
}

static void fill_level(Placing *placing, Level *level) {
    Compiler *compiler = placing->compiler;
    const Layer layer = compiler->game->layers[compiler->background->layer];
    const uint32_t background =
        level->scenery ? level->scenery->background : first_background(placing, layer);
    const uint32_t count = (uint32_t)level->width * level->height;
    uint16_t *cells = ARENA_NEW(compiler->arena, uint16_t, count);
    LIST(ObjectSet) contents = {0};
    for (uint32_t i = 0; i < count && !compiler->lexer.halted; i++) {
        Set *set = set_at(placing, i);
        if (set->level_mark != placing->mark) {
            Set *whole = with_background(compiler, set, layer, background);
            if (whole->level_mark != placing->mark) {
                whole->content = (uint16_t)contents.count;
                LIST_PUSH(compiler->arena, &contents, whole->objects);
            }
            set->level_mark = whole->level_mark = placing->mark;
            set->content = whole->content;
        }
        if (contents.count > UINT16_MAX) {
            halt_at(compiler, placing->line, "a level cannot have more than %d different cells",
                    UINT16_MAX);
        }
        cells[i] = set->content;
    }
    level->cells = cells;
    level->contents = contents.items;
    level->content_count = contents.count;
}

Level level_from_map(Compiler *compiler, const Map *map, Token line) {
    const uint32_t count = map->width * map->height;
    if (count > MAX_LEVEL_CELLS) {
        error_at(compiler, line, "the map is %ux%u, and a level cannot have more than %d cells",
                 map->width, map->height, MAX_LEVEL_CELLS);
        return (Level){0};
    }
    Placing placing = {compiler,
                       map,
                       line,
                       next_mark(compiler),
                       .cells = ARENA_NEW(compiler->arena, uint32_t, count),
                       .placed = ARENA_NEW(compiler->arena, TileMeaning, map->tiles.count),
                       .is_looked_up = ARENA_NEW(compiler->arena, bool, map->tiles.count)};
    Bits nothing;
    bits_clear(&compiler->sets, &nothing);
    const uint32_t empty = intern_set(compiler, &nothing)->id;
    for (uint32_t i = 0; i < count; i++) {
        placing.cells[i] = empty;
    }
    for (uint32_t i = 0; i < map->layers.count; i++) {
        spend(&compiler->lexer, map->layers.items[i].cells ? count * sizeof(uint16_t) : 0);
        if (map->layers.items[i].is_visible) {
            place_layer(&placing, &map->layers.items[i]);
        }
    }
    Level level = {.width = (uint16_t)map->width, .height = (uint16_t)map->height};
    level.scenery = choose_scenery(compiler, map, placing.placed);
    fill_level(&placing, &level);
    return level;
}

static Level read_level(Compiler *compiler, const File *file, Token line) {
    if (!compiler->maps.read) {
        error_at(compiler, line, "maps cannot be read here");
        return (Level){0};
    }
    compiler->lexer.last_diagnostic = NULL;
    const Map *map = compiler->maps.read(compiler->maps.context, file);
    return map && compiler->background ? level_from_map(compiler, map, line) : (Level){0};
}

Level parse_map(Compiler *compiler, MapLevels *maps, Token word) {
    const GameFile *named = expect_file(compiler, word, "map", "a Tiled map");
    if (!named || compiler->lexer.halted) {
        return (Level){0};
    }
    const char *path = named->file.path;
    const Interned known = intern(compiler, &maps->paths, path, strlen(path));
    if (known.is_new) {
        const Level first = read_level(compiler, &named->file, compiler->lexer.statement);
        LIST_PUSH(compiler->arena, &maps->levels, first);
    }
    Level level = maps->levels.items[known.number];
    level.line = word.line;
    return level;
}
