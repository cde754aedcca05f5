// Links doors. A door's `to` property is a map's file, an object's name, or FILE#NAME. A door with
// no `to` leads back to the first door that leads to it.
//
// The hero comes out beside a door, never on it, so that stepping onto a door always means going
// through it.
#include <ctype.h>
#include <string.h>

#include "src/assets/world/loader.h"
#include "src/base/os.h"

// An object that a door leads to.
typedef struct {
    uint32_t map;
    const MapObject *object;
    bool is_ambiguous;
} DoorTarget;

typedef struct {
    WorldLoader *loader;
    Table names;
    LIST(DoorTarget) named;
    Table door_objects;    // numbered like WorldLoader.doors
    uint32_t *first_doors; // each map's first door, and then the number of doors
    DoorTarget *targets;   // by door
} DoorLinker;

static void report_broken_door(WorldLoader *loader, Door *door, const char *message,
                               const char *fix) {
    door->is_broken = true;
    loader_report(loader, loader->options->is_game_object ? SEVERITY_ERROR : SEVERITY_WARNING,
                  door->object->place, message, fix);
}

static void open_target_map(WorldLoader *loader, Door *door, const char *name) {
    const FilePlace place = door->object->place;
    const File file = loader->files->read(loader->files->context, name, place.file);
    if (file.problem) {
        report_broken_door(loader, door,
                           arena_format(loader->arena,
                                        "this door leads nowhere: cannot read '%.200s': %s",
                                        file.path, file.problem),
                           file.fix);
    } else {
        door->to_map = loader_find_map(loader, &file, place);
        door->is_broken = door->to_map == NO_MAP;
    }
}

void visit_door(WorldLoader *loader, uint32_t map, const MapObject *object) {
    if (!*object->to && os_compare_caseless(object->class_name, "door") != 0) {
        return;
    }
    Door door = {map, object, NO_MAP, .to_name = object->to};
    const char *separator = tiled_is_map_name(object->to) ? NULL : strrchr(object->to, '#');
    const size_t length = separator ? (size_t)(separator - object->to) : strlen(object->to);
    const char *file = arena_string(loader->arena, object->to, length);
    if (tiled_is_map_name(file)) {
        door.to_name = separator ? separator + 1 : "";
        open_target_map(loader, &door, file);
    }
    LIST_PUSH(loader->arena, &loader->doors, door);
}

// ---- Targets ----

// Returns the entry for a name in a map, adding an empty one if it is new. With NO_MAP, the entry
// is for the whole world.
static DoorTarget *find_name_entry(DoorLinker *linker, uint32_t map, const char *name) {
    Arena *arena = linker->loader->arena;
    char *key = arena_format(arena, "%u %s", map, name);
    for (char *letter = key; *letter; letter++) {
        *letter = (char)tolower((uint8_t)*letter);
    }
    const Interned known = table_intern(arena, &linker->names, key, strlen(key));
    if (known.is_new) {
        LIST_PUSH(arena, &linker->named, (DoorTarget){0});
    }
    return &linker->named.items[known.number];
}

static void add_name(DoorLinker *linker, uint32_t scope, const char *name, DoorTarget target) {
    if (*name) {
        DoorTarget *entry = find_name_entry(linker, scope, name);
        target.is_ambiguous = entry->object;
        *entry = target;
    }
}

// Indexes a map's objects by name. It also indexes them by id, because Tiled saves a property of
// the type `object` as that object's id.
static void index_names(DoorLinker *linker, uint32_t map) {
    const Map *copy = linker->loader->copies.items[map];
    for (uint32_t i = 0; i < copy->layers.count; i++) {
        for (uint32_t j = 0; j < copy->layers.items[i].objects.count; j++) {
            const DoorTarget target = {map, &copy->layers.items[i].objects.items[j], false};
            if (target.object->covered_cells.count) {
                add_name(linker, NO_MAP, target.object->name, target);
                add_name(linker, map, target.object->name, target);
                add_name(linker, map + MAX_WORLD_MAPS, target.object->id, target);
            }
        }
    }
}

static DoorTarget find_by_name(DoorLinker *linker, Door *door) {
    const bool is_anywhere = door->to_map == NO_MAP;
    DoorTarget target =
        *find_name_entry(linker, is_anywhere ? door->map : door->to_map, door->to_name);
    if (is_anywhere && (!target.object || target.object == door->object)) {
        target = *find_name_entry(linker, NO_MAP, door->to_name);
        target = target.object
                     ? target
                     : *find_name_entry(linker, door->map + MAX_WORLD_MAPS, door->to_name);
    }
    Arena *arena = linker->loader->arena;
    if (!target.object || target.object == door->object || target.is_ambiguous) {
        report_broken_door(
            linker->loader, door,
            arena_format(arena,
                         target.is_ambiguous
                             ? "this door could lead to several objects named '%.80s'"
                             : "this door leads nowhere: no other object is named '%.80s'",
                         door->to_name),
            "'to' is a map's file, an object's name, or both, as in 'cave.tmx#east'");
    }
    return door->is_broken ? (DoorTarget){0} : target;
}

// Chooses the door to come out of, when `to` names only a map. The best is one that leads back to
// this map, and the next best is one that leads nowhere yet.
static DoorTarget find_in_map(const DoorLinker *linker, Door *door) {
    WorldLoader *loader = linker->loader;
    DoorTarget best = {door->to_map, NULL, false};
    uint32_t best_rank = 0;
    for (uint32_t i = linker->first_doors[best.map]; i < linker->first_doors[best.map + 1]; i++) {
        const Door *other = &loader->doors.items[i];
        const uint32_t rank = other->to_map == door->map ? 4U
                              : *other->object->to       ? 1U
                                                         : 2U + !linker->targets[i].object;
        if (other != door && rank > best_rank) {
            best.object = other->object;
            best_rank = rank;
        }
    }
    if (!best.object) {
        report_broken_door(loader, door,
                           arena_format(loader->arena,
                                        "this door leads nowhere: '%s' has no door to come out of",
                                        loader->copies.items[best.map]->place.file->path),
                           "add an object of the class 'door' there");
    }
    return best;
}

// Returns the object's index among the doors. For any other object, the result is at least the
// number of doors.
static uint32_t door_number(DoorLinker *linker, const MapObject *object) {
    const uintptr_t key = (uintptr_t)object;
    return table_intern(linker->loader->arena, &linker->door_objects, &key, sizeof key).number;
}

static void link_return(DoorLinker *linker, const Door *door, DoorTarget target) {
    WorldLoader *loader = linker->loader;
    const uint32_t number = door_number(linker, target.object);
    if (number >= loader->doors.count || *target.object->to) {
        return;
    }
    DoorTarget *back = &linker->targets[number];
    if (!back->object) {
        *back = (DoorTarget){door->map, door->object, false};
    } else if (back->map != door->map) {
        loader_report(loader, SEVERITY_WARNING, door->object->place,
                      arena_format(loader->arena, "the way back from this door leads to '%s'",
                                   loader->copies.items[back->map]->place.file->path),
                      "give each door its own interior, or its own door there");
    }
}

// ---- Exits ----

static bool is_open(const TiledWorldMap *world_map, WorldPlace place) {
    const Map *map = world_map->map;
    return (uint32_t)place.x < map->width && (uint32_t)place.y < map->height &&
           !(world_map->cells[(uint32_t)place.y * map->width + (uint32_t)place.x] &
             (WORLD_CELL_SOLID | WORLD_CELL_TRIGGER));
}

static bool object_covers(const Map *map, const MapObject *object, WorldPlace place) {
    const uint32_t cell = (uint32_t)place.y * map->width + (uint32_t)place.x;
    for (uint32_t i = 0; (uint32_t)place.x < map->width && i < object->covered_cells.count; i++) {
        if (cell - object->covered_cells.items[i].first < object->covered_cells.items[i].count) {
            return true;
        }
    }
    return false;
}

static bool find_exit(DoorLinker *linker, DoorTarget target, WorldPlace *exit) {
    static const struct {
        const char *name;
        uint16_t facing;
        int16_t across;
        int16_t down;
    } SIDES[] = {{"down", WORLD_DOWN, 0, 1},
                 {"up", WORLD_UP, 0, -1},
                 {"left", WORLD_LEFT, -1, 0},
                 {"right", WORLD_RIGHT, 1, 0}};
    const TiledWorldMap *world_map = &linker->loader->world->maps.items[target.map];
    const bool is_door = door_number(linker, target.object) < linker->loader->doors.count;
    for (uint32_t i = 0; i < WORLD_DIRECTIONS; i++) {
        *exit = loader_object_place(linker->loader, target.map, target.object);
        exit->facing = SIDES[i].facing;
        while (is_door && object_covers(world_map->map, target.object, *exit)) {
            exit->x = (int16_t)(exit->x + SIDES[i].across);
            exit->y = (int16_t)(exit->y + SIDES[i].down);
        }
        const char *wanted = target.object->facing;
        if ((!*wanted || os_compare_caseless(wanted, SIDES[i].name) == 0) &&
            is_open(world_map, *exit)) {
            return true;
        }
    }
    return false;
}

static void set_exit(DoorLinker *linker, Door *door, DoorTarget target) {
    WorldLoader *loader = linker->loader;
    WorldPlace exit;
    if (!find_exit(linker, target, &exit)) {
        const WorldPlace place = loader_object_place(loader, target.map, target.object);
        report_broken_door(
            loader, door,
            arena_format(loader->arena,
                         "this door leads to cell %d,%d of '%s', where there is no open cell to "
                         "come out on",
                         place.x, place.y, loader->copies.items[target.map]->place.file->path),
            *target.object->facing ? "its 'facing' must be up, down, left or right, and open"
                                   : NULL);
        exit = loader_object_place(loader, door->map, door->object);
    }
    for (uint32_t i = door->first_trigger; i < door->end_trigger; i++) {
        loader->world->maps.items[door->map].triggers.items[i].exit = exit;
    }
}

// Every door's cells are marked before any exit is chosen, so that none comes out on another.
static void add_door_triggers(const DoorLinker *linker, uint32_t number) {
    WorldLoader *loader = linker->loader;
    Door *door = &loader->doors.items[number];
    if (linker->targets[number].object) {
        const TiledWorldMap *world_map = &loader->world->maps.items[door->map];
        door->first_trigger = world_map->triggers.count;
        add_triggers(loader, door->map, door->object, (WorldTrigger){.message = WORLD_NONE}, 0);
        door->end_trigger = world_map->triggers.count;
    } else if (!door->is_broken && loader->options->is_game_object &&
               loader_is_marker(loader, door->object, "door")) {
        report_broken_door(loader, door, "this door leads nowhere, and no other leads to it",
                           "give it the property 'to', with a map's file or an object's name");
    }
}

void link_doors(WorldLoader *loader) {
    const uint32_t map_count = loader->copies.count;
    DoorLinker linker = {loader, .first_doors = ARENA_NEW(loader->arena, uint32_t, map_count + 1),
                         .targets = ARENA_NEW(loader->arena, DoorTarget, loader->doors.count)};
    for (uint32_t map = 0, door = 0; map < map_count; map++) {
        index_names(&linker, map);
        for (; door < loader->doors.count && loader->doors.items[door].map == map; door++) {
            door_number(&linker, loader->doors.items[door].object);
        }
        linker.first_doors[map + 1] = door;
    }
    for (uint32_t i = 0; i < loader->doors.count; i++) {
        Door *door = &loader->doors.items[i];
        if (*door->object->to && !door->is_broken) {
            linker.targets[i] =
                *door->to_name ? find_by_name(&linker, door) : find_in_map(&linker, door);
        }
        if (*door->object->to && linker.targets[i].object) {
            link_return(&linker, door, linker.targets[i]);
        }
    }
    for (uint32_t i = 0; i < loader->doors.count; i++) {
        add_door_triggers(&linker, i);
    }
    for (uint32_t i = 0; i < loader->doors.count; i++) {
        if (linker.targets[i].object) {
            set_exit(&linker, &loader->doors.items[i], linker.targets[i]);
        }
    }
}
