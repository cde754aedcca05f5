// Turns a Tiled map into a level. The class of each tile or map object names the game objects that
// it places, and tiles that place nothing visible are kept as scenery.
//
//   map_line = "map" file
#include <string.h>

#include "src/lang/levels.h"

// The symbol that a Tiled class places. It is null if the class is empty or has an error.
typedef const Symbol *TileSymbol;

// ---- Scenery ----
//
// A tile keeps its picture unless the game draws something in its place. So a tile with no class
// keeps it, and so does one whose class places only transparent objects. The `scenery` property
// overrides this. Pictures are never resized, so tiles must be the size of sprites in every art
// mode.

typedef struct {
    Compiler *compiler;
    const Map *map;
    const bool *shown;
    bool has_pictures;
    bool has_decoration; // some tile is there only for its picture
    const TileImageError *image_error;
} SceneryScan;

static bool keeps_picture(const Game *game, const MapTile *tile, TileSymbol placed) {
    if (tile->is_scenery || !placed) {
        return tile->is_scenery ? tile->is_scenery == TRISTATE_TRUE : !*tile->class_name;
    }
    bool keeps = true;
    for (uint32_t i = 0; i < placed->set->objects.count && keeps; i++) {
        keeps = object_is_transparent(game, placed->set->objects.objects[i]);
    }
    return keeps;
}

static void scan_tile(SceneryScan *scan, uint32_t cell) {
    const MapTile *tile = &scan->map->tiles.items[cell & CELL_TILE];
    if (!cell || !scan->shown[cell & CELL_TILE]) {
        return;
    }
    const bool is_decoration = !*tile->class_name || tile->is_scenery;
    scan->has_pictures = true;
    scan->has_decoration |= is_decoration;
    if (!scan->image_error && tile->image_error.message) {
        scan->image_error = &tile->image_error;
    }
}

static void scan_objects(SceneryScan *scan, const MapLayer *layer) {
    for (uint32_t i = 0; i < layer->objects.count; i++) {
        const MapObject *object = &layer->objects.items[i];
        if (!map_object_is_picture(scan->map, object)) {
            continue;
        }
        if (layer->is_scenery) {
            scan_tile(scan, object->cell);
        } else if (!*object->class_name) {
            report_in_map(scan->compiler, SEVERITY_WARNING, layer->place,
                          "this layer's tile objects are not drawn");
            advise(scan->compiler, "give the layer the bool property 'scenery': true draws them, "
                                   "and false leaves them out quietly");
            return;
        }
    }
}

static void scan_layers(SceneryScan *scan) {
    const Map *map = scan->map;
    for (uint32_t i = 0; i < map->layers.count; i++) {
        const MapLayer *layer = &map->layers.items[i];
        if (!layer->is_visible || layer->is_scenery == TRISTATE_FALSE) {
            continue;
        }
        for (uint32_t cell = 0; layer->cells && cell < map->width * map->height; cell++) {
            scan_tile(scan, layer->cells[cell]);
        }
        scan_objects(scan, layer);
    }
}

// Decides which tiles keep their pictures. Returns null if none does. `placed` is indexed by tile.
static const Scenery *choose_scenery(Compiler *compiler, const Map *map, const TileSymbol *placed) {
    bool *shown = ARENA_NEW(compiler->arena, bool, map->tiles.count);
    for (uint32_t i = 1; i < map->tiles.count; i++) {
        shown[i] = keeps_picture(compiler->game, &map->tiles.items[i], placed[i]);
    }
    SceneryScan scan = {.compiler = compiler, .map = map, .shown = shown};
    scan_layers(&scan);
    const ArtMode *modes = compiler->game->art.modes;
    const uint32_t last = compiler->game->art.mode_count - 1;
    const uint32_t sprite_size =
        modes[modes[0].sprite_size == map->tile_width ? last : 0].sprite_size;
    const bool fits = map->tile_width == sprite_size && map->tile_height == sprite_size;
    if (scan.image_error && (fits || scan.has_decoration)) {
        report_in_map(compiler, SEVERITY_ERROR, scan.image_error->place, scan.image_error->message);
        if (scan.image_error->fix) {
            advise(compiler, "%s", scan.image_error->fix);
        }
    } else if (!fits && scan.has_decoration) {
        report_in_map(
            compiler, SEVERITY_WARNING, map->place,
            arena_format(compiler->arena,
                         "tiles with no class are not drawn, because they are %ux%u pixels "
                         "and the game's sprites are %ux%u",
                         map->tile_width, map->tile_height, sprite_size, sprite_size));
        if (map->tile_width == map->tile_height && map->tile_width <= MAX_SPRITE_SIZE) {
            advise(compiler, "add 'sprite_size %u' to the prelude, or give each tile a class",
                   map->tile_width);
        }
    }
    const Scenery scenery = {map, shown, compiler->background->number};
    return fits && scan.has_pictures ? arena_copy(compiler->arena, &scenery, sizeof scenery) : NULL;
}

// ---- Objects ----
//
// The visible layers are applied from the bottom up, and each class adds its objects to the cells
// that its tile or map object covers. A cell holds the id of an interned set, so the result of
// adding a class to a set is worked out only once.

enum {
    MAX_MAP_DIAGNOSTICS = 20,
};

typedef struct {
    Compiler *compiler;
    const Map *map;
    uint32_t mark;
    uint32_t *cells; // InternedSet ids
    TileSymbol *placed;
    bool *is_looked_up; // by tile
    Table transitions;  // numbers each pair of a set and a symbol, for `transition_results`
    LIST(uint32_t) transition_results;
    bool has_warned_of_clash;
} MapPlacer;

void report_in_map(Compiler *compiler, Severity severity, FilePlace place, const char *message) {
    Lexer *lexer = &compiler->lexer;
    Diagnostics *diagnostics = lexer->diagnostics;
    const uint32_t count =
        severity == SEVERITY_ERROR ? diagnostics->error_count : lexer->warning_count++;
    lexer->last_diagnostic = NULL;
    if (count < MAX_MAP_DIAGNOSTICS) {
        diagnostics_in_file(diagnostics, severity, place, message, NULL);
        lexer->last_diagnostic = &diagnostics->list.items[diagnostics->list.count - 1];
    }
}

// A bad class is reported once in each map.
static TileSymbol look_up_class(MapPlacer *placer, const char *class_name, FilePlace place) {
    const Token token = token_trim(token_of(class_name));
    if (!token.size) {
        return NULL;
    }
    if (find_bad_byte(token.text, token.size)) {
        report_in_map(placer->compiler, SEVERITY_ERROR, place, "this class is not Unicode text");
        return NULL;
    }
    Name *name = find_name(placer->compiler, token);
    Symbol *symbol = name->in_levels ? name->in_levels : name->in_rules;
    if (symbol && symbol->kind != SYMBOL_PROPERTY) {
        return use_symbol(symbol) ? symbol : NULL;
    }
    if (name->level_mark != placer->mark) {
        const char *cause = symbol ? "is defined with 'or', so a map cannot tell which is meant"
                                   : "names no object of the game";
        report_in_map(
            placer->compiler, SEVERITY_ERROR, place,
            arena_format(placer->compiler->arena, "class '%s' %s", excerpt(token).text, cause));
        if (!symbol) {
            suggest_name(placer->compiler, token, (WordList){0});
            advise(placer->compiler,
                   "define it in OBJECTS or in the LEGEND, or hide its layer in Tiled");
        }
    }
    name->level_mark = placer->mark;
    return NULL;
}

static void warn_of_clash(MapPlacer *placer, uint32_t cell, FilePlace place, uint32_t lower,
                          uint32_t upper) {
    Compiler *compiler = placer->compiler;
    const Map *map = placer->map;
    const Object *objects = compiler->game->objects;
    if (placer->has_warned_of_clash || lower == upper ||
        objects[lower].layer == compiler->background->layer) {
        return;
    }
    placer->has_warned_of_clash = true;
    report_in_map(
        compiler, SEVERITY_WARNING, place,
        arena_format(
            compiler->arena, "'%s' replaces '%s' in cell %d,%d, since they share a collision layer",
            objects[upper].name, objects[lower].name, map->origin_x + (int32_t)(cell % map->width),
            map->origin_y + (int32_t)(cell / map->width)));
}

static uint32_t add_to_cell_set(MapPlacer *placer, uint32_t cell, const InternedSet *added,
                                FilePlace place) {
    Compiler *compiler = placer->compiler;
    const ObjectSet before = compiler->sets.list.items[placer->cells[cell]]->objects;
    ObjectBits bits = {0};
    bits_add_set(&bits, added, &compiler->sets);
    for (uint32_t i = 0; i < before.count; i++) {
        const Layer layer =
            compiler->game->layers[compiler->game->objects[before.objects[i]].layer];
        const uint32_t replacement = set_object_on_layer(added, layer);
        if (replacement == NOT_FOUND) {
            bits_add(&bits, before.objects[i]);
        } else {
            warn_of_clash(placer, cell, place, before.objects[i], replacement);
        }
    }
    return intern_set(compiler, &bits)->id;
}

static void place_in_cell(MapPlacer *placer, uint32_t cell, TileSymbol symbol, FilePlace place) {
    Compiler *compiler = placer->compiler;
    if (!symbol || compiler->lexer.halted) {
        return;
    }
    const uint32_t transition[] = {placer->cells[cell], symbol->id};
    const Interned known = intern(compiler, &placer->transitions, transition, sizeof transition);
    if (known.is_new) {
        const uint32_t result = add_to_cell_set(placer, cell, symbol->set, place);
        LIST_PUSH(compiler->arena, &placer->transition_results, result);
    }
    placer->cells[cell] = placer->transition_results.items[known.number];
}

static TileSymbol tile_symbol(MapPlacer *placer, uint32_t tile) {
    if (!placer->is_looked_up[tile]) {
        const MapTile *map_tile = &placer->map->tiles.items[tile];
        placer->is_looked_up[tile] = true;
        placer->placed[tile] = look_up_class(placer, map_tile->class_name, map_tile->place);
    }
    return placer->placed[tile];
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

static void place_object(MapPlacer *placer, const MapObject *object) {
    const uint32_t tile = object->cell & CELL_TILE;
    const TileSymbol symbol = object->class_name == placer->map->tiles.items[tile].class_name
                                  ? tile_symbol(placer, tile)
                                  : look_up_class(placer, object->class_name, object->place);
    if (!*object->class_name) {
        warn_of_bare_name(placer->compiler, object);
    } else if (symbol && !object->covered_cells.count) {
        report_in_map(placer->compiler, SEVERITY_WARNING, object->place,
                      "this object is outside the map, so it places nothing");
    }
    for (uint32_t i = 0; i < object->covered_cells.count; i++) {
        const CellRun run = object->covered_cells.items[i];
        for (uint32_t j = 0; j < run.count; j++) {
            place_in_cell(placer, run.first + j, symbol, object->place);
        }
    }
}

static void place_layer(MapPlacer *placer, const MapLayer *layer) {
    const uint32_t count = layer->cells ? placer->map->width * placer->map->height : 0;
    for (uint32_t i = 0; i < count; i++) {
        place_in_cell(placer, i, tile_symbol(placer, layer->cells[i] & CELL_TILE), layer->place);
    }
    for (uint32_t i = 0; i < layer->objects.count; i++) {
        if (layer->objects.items[i].is_visible) {
            place_object(placer, &layer->objects.items[i]);
        }
    }
}

Level level_from_map(Compiler *compiler, const Map *map, Token line) {
    const uint32_t count = map->width * map->height;
    if (count > MAX_LEVEL_CELLS) {
        error_at(compiler, line, "the map is %ux%u, and a level cannot have more than %d cells",
                 map->width, map->height, MAX_LEVEL_CELLS);
        return (Level){0};
    }
    MapPlacer placer = {compiler,
                        map,
                        next_mark(compiler),
                        .cells = ARENA_NEW(compiler->arena, uint32_t, count),
                        .placed = ARENA_NEW(compiler->arena, TileSymbol, map->tiles.count),
                        .is_looked_up = ARENA_NEW(compiler->arena, bool, map->tiles.count)};
    const uint32_t empty = intern_set(compiler, &(ObjectBits){0})->id;
    for (uint32_t i = 0; i < count; i++) {
        placer.cells[i] = empty;
    }
    for (uint32_t i = 0; i < map->layers.count; i++) {
        charge_budget(&compiler->lexer, map->layers.items[i].cells ? count * sizeof(uint16_t) : 0);
        if (map->layers.items[i].is_visible) {
            place_layer(&placer, &map->layers.items[i]);
        }
    }
    Level level = {.width = (uint16_t)map->width, .height = (uint16_t)map->height};
    level.scenery = choose_scenery(compiler, map, placer.placed);
    fill_level(compiler, &level, placer.cells, line);
    return level;
}

static Level read_level(Compiler *compiler, const File *file, Token line) {
    const MapReader *reader = &compiler->readers.maps;
    if (!reader->read) {
        error_at(compiler, line, "maps cannot be read here");
        return (Level){0};
    }
    compiler->lexer.last_diagnostic = NULL;
    const Map *map = reader->read(reader->context, file);
    return map && compiler->background ? level_from_map(compiler, map, line) : (Level){0};
}

Level parse_map(Compiler *compiler, MapCache *maps, Token word) {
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
