// A tile keeps its picture unless the game draws something in its place: so one with no class does,
// and so does one whose class places only transparent objects. The `scenery` property overrides
// that. Pictures are never resized, so they need sprites of their own size, in every art mode.
#include "src/lang/sections/map_level.h"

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

const Scenery *choose_scenery(Compiler *compiler, const Map *map, const TileMeaning *placed) {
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
