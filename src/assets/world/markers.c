// Reads what a world's objects and map properties mean, apart from doors and borders: signs, goals,
// the start, landings, songs and towns.
#include <stdlib.h>
#include <string.h>

#include "src/assets/file_name.h"
#include "src/assets/unicode.h"
#include "src/assets/world/grid.h"
#include "src/assets/world/loader.h"
#include "src/base/os.h"

enum {
    MAX_MAP_TRIGGERS = 50000,
};

void add_triggers(WorldLoader *loader, uint32_t map, const MapObject *object, WorldTrigger trigger,
                  uint16_t bits) {
    TiledWorldMap *world_map = &loader->world->maps.items[map];
    for (uint32_t i = 0; i < object->covered_cells.count; i++) {
        const CellRun run = object->covered_cells.items[i];
        for (uint32_t cell = run.first; cell < run.first + run.count; cell++) {
            const bool is_taken = world_map->cells[cell] & WORLD_CELL_TRIGGER;
            if (is_taken || world_map->triggers.count == MAX_MAP_TRIGGERS) {
                loader_report(loader, is_taken ? SEVERITY_WARNING : SEVERITY_ERROR, object->place,
                              is_taken ? "this lies on another door or sign, which is the one used"
                                       : "a map's doors and signs cannot cover over 50,000 cells",
                              NULL);
                return;
            }
            trigger.x = (int16_t)(cell % world_map->map->width);
            trigger.y = (int16_t)(cell / world_map->map->width);
            world_map->cells[cell] = bits | WORLD_CELL_TRIGGER;
            LIST_PUSH(loader->arena, &world_map->triggers, trigger);
        }
    }
}

static int compare_triggers(const void *a, const void *b) {
    const WorldTrigger *first = a;
    const WorldTrigger *second = b;
    return first->y != second->y ? first->y - second->y : first->x - second->x;
}

void sort_triggers(TiledWorldMap *map) {
    if (map->triggers.count) {
        qsort(map->triggers.items, map->triggers.count, sizeof(WorldTrigger), compare_triggers);
    }
}

void visit_sign(WorldLoader *loader, uint32_t map, const MapObject *object) {
    TiledWorld *world = loader->world;
    if (*object->text && !*object->to) {
        const WorldTrigger trigger = {.message = (uint16_t)world->signs.count};
        LIST_PUSH(loader->arena, &world->signs, (TiledWorldSign){object->text, object->place});
        add_triggers(loader, map, object, trigger, WORLD_CELL_SOLID);
    } else if (loader->options->is_game_object && loader_is_marker(loader, object, "sign")) {
        loader_report(loader, SEVERITY_ERROR, object->place, "this sign has nothing to say",
                      "give it the string property 'text'");
    }
}

void visit_goal(WorldLoader *loader, uint32_t map, const MapObject *object) {
    const bool is_goal = object->is_goal ? object->is_goal == TRISTATE_TRUE
                                         : loader_is_marker(loader, object, "goal");
    for (uint32_t i = 0; is_goal && i < object->covered_cells.count; i++) {
        const CellRun run = object->covered_cells.items[i];
        for (uint32_t cell = run.first; cell < run.first + run.count; cell++) {
            loader->world->maps.items[map].cells[cell] = WORLD_CELL_GOAL;
        }
    }
}

static bool is_marker_picture(const TiledWorldMap *world_map, const MapObject *object) {
    return map_object_is_picture(world_map->map, object) && object->covered_cells.count &&
           world_map->cells[object_middle_cell(object)] & (WORLD_CELL_TRIGGER | WORLD_CELL_GOAL);
}

void show_marker_layers(const WorldLoader *loader, uint32_t map) {
    const Map *copy = loader->copies.items[map];
    for (uint32_t i = 0; i < copy->layers.count; i++) {
        MapLayer *layer = &copy->layers.items[i];
        for (uint32_t j = 0; j < layer->objects.count && !layer->is_scenery; j++) {
            if (is_marker_picture(&loader->world->maps.items[map], &layer->objects.items[j])) {
                layer->is_scenery = TRISTATE_TRUE;
            }
        }
    }
}

// ---- The start and landings ----

static void visit_landing(WorldLoader *loader, uint32_t map, const MapObject *object) {
    if (loader_is_marker(loader, object, "landing")) {
        loader->world->maps.items[map].landing = loader_object_place(loader, map, object);
    }
}

void find_start_and_landings(WorldLoader *loader) {
    TiledWorld *world = loader->world;
    uint32_t best = 0;
    for (uint32_t i = 0; i < world->maps.count; i++) {
        TiledWorldMap *world_map = &world->maps.items[i];
        const uint32_t rank = best_start_marker_rank(world_map->map, loader->arena);
        const uint32_t count = world_map->map->width * world_map->map->height;
        bool *is_closed = ARENA_NEW(loader->arena, bool, count);
        for (uint32_t cell = 0; cell < count; cell++) {
            is_closed[cell] = world_map->cells[cell];
        }
        world_map->landing =
            cell_place(world_map->map, i, find_start(world_map->map, is_closed, loader->arena));
        world->start = i == 0 || rank > best ? world_map->landing : world->start;
        best = rank > best ? rank : best;
    }
    loader_visit_objects(loader, visit_landing);
    if (!best) {
        world->start = world->maps.items[0].landing;
    }
}

// ---- Songs ----

// Maps made for other engines may have a `music` property too, naming a format that Tesela does
// not play. In a world with no game, that is ignored.
void find_song(WorldLoader *loader, TiledWorldMap *world_map) {
    const Map *map = world_map->map;
    const bool is_strict = loader->options->is_game_object;
    const bool is_supported = has_extension(map->music, "song mid midi mod xm s3m it wav");
    world_map->is_silent = os_compare_caseless(map->music, "off") == 0;
    if (!*map->music || world_map->is_silent || (!is_strict && !is_supported)) {
        return;
    }
    const File file = loader->files->read(loader->files->context, map->music, map->place.file);
    if (file.problem) {
        loader_report(loader, is_strict ? SEVERITY_ERROR : SEVERITY_WARNING, map->place,
                      arena_format(loader->arena, "cannot read this map's music, '%.200s': %s",
                                   file.path, file.problem),
                      file.fix);
    } else {
        world_map->song = file;
    }
}

// ---- Towns ----

// Reads a letter for sorting. Letter case and the accents of Latin letters are dropped.
static uint32_t read_sort_letter(const char **text) {
    static const char LATIN[] = "aaaaaaaceeeeiiiidnooooo*ouuuuytsaaaaaaaceeeeiiiidnooooo/ouuuuyty"
                                "aaaaaaccccccccddddeeeeeeeeeegggggggghhhhiiiiiiiiiiiijjkkklllllll"
                                "lllnnnnnnnnnoooooooorrrrrrssssssssttttttuuuuuuuuuuuuwwyyyzzzzzzs";
    enum {
        FIRST_LATIN = 0xC0,
        FIRST_ACCENT = 0x300,
        ACCENTS = 0x70
    };
    uint32_t code = 0;
    while (**text && (!code || code - FIRST_ACCENT < ACCENTS)) {
        code = read_composed_character(text);
    }
    if (code - FIRST_LATIN < sizeof LATIN - 1) {
        return (uint32_t)LATIN[code - FIRST_LATIN];
    }
    return code >= 'A' && code <= 'Z' ? code - 'A' + 'a' : code;
}

static bool comes_before(const char *first, const char *second) {
    uint32_t first_letter = 0;
    uint32_t second_letter = 0;
    do {
        first_letter = read_sort_letter(&first);
        second_letter = read_sort_letter(&second);
    } while (first_letter && first_letter == second_letter);
    return first_letter < second_letter;
}

static const char *town_name(const TiledWorld *world, uint32_t town) {
    return world->maps.items[world->towns.items[town]].map->town;
}

// The index of the first town whose name does not sort before this one.
static uint32_t town_position(const TiledWorld *world, const char *name) {
    uint32_t town = 0;
    while (town < world->towns.count && comes_before(town_name(world, town), name)) {
        town++;
    }
    return town;
}

// Maps with the same town name are one town, and flights land in the first.
void list_towns(const WorldLoader *loader) {
    TiledWorld *world = loader->world;
    for (uint32_t i = 0; i < world->maps.count; i++) {
        const char *name = world->maps.items[i].map->town;
        const uint32_t at = town_position(world, name);
        if (*name && (at == world->towns.count || comes_before(name, town_name(world, at)))) {
            LIST_PUSH(loader->arena, &world->towns, 0);
            uint16_t *towns = world->towns.items;
            memmove(towns + at + 1, towns + at, (world->towns.count - 1 - at) * sizeof *towns);
            towns[at] = (uint16_t)i;
        }
    }
    for (uint32_t i = 0; i < world->maps.count; i++) {
        TiledWorldMap *world_map = &world->maps.items[i];
        world_map->town = *world_map->map->town
                              ? (uint16_t)town_position(world, world_map->map->town)
                              : WORLD_NONE;
    }
}
