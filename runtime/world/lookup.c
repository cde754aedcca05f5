// Each map lists the maps that can be seen from it, starting with itself, so a cell is found by
// trying those in turn. A map's signs and doors are sorted by row and column, and are found by
// binary search.
#include "runtime/world/lookup.h"

WorldHeader world_header(const void *source) {
    WorldHeader head;
    world_read(source, 0, &head, sizeof head);
    return head;
}

WorldMap world_map(const void *source, uint16_t map) {
    WorldMap found;
    world_read(source, (WorldOffset)(sizeof(WorldHeader) + (WorldOffset)map * sizeof found), &found,
               sizeof found);
    return found;
}

WorldNeighbour world_neighbour(const void *source, const WorldMap *map, uint16_t index) {
    WorldNeighbour found;
    world_read(source, (WorldOffset)(map->neighbours + (WorldOffset)index * sizeof found), &found,
               sizeof found);
    return found;
}

uint16_t world_locate(const void *source, WorldPlace *place) {
    const WorldMap map = world_map(source, place->map);
    for (uint16_t i = 0; i < map.neighbour_count; i++) {
        const WorldNeighbour near = world_neighbour(source, &map, i);
        const uint16_t x = (uint16_t)(place->x - near.x);
        const uint16_t y = (uint16_t)(place->y - near.y);
        if (x < near.width && y < near.height) {
            uint16_t cell;
            world_read(source, near.cells + 2 * ((WorldOffset)y * near.width + x), &cell,
                       sizeof cell);
            *place = (WorldPlace){near.map, (int16_t)x, (int16_t)y, place->facing};
            return cell;
        }
    }
    return map.border | WORLD_CELL_SOLID;
}

WorldTrigger world_trigger_at(const void *source, const WorldPlace *place) {
    const WorldMap map = world_map(source, place->map);
    WorldTrigger trigger = {0, 0, WORLD_NONE, *place};
    for (uint16_t low = 0, high = map.trigger_count; low < high;) {
        const uint16_t middle = (uint16_t)(low + (uint16_t)(high - low) / 2);
        world_read(source, (WorldOffset)(map.triggers + (WorldOffset)middle * sizeof trigger),
                   &trigger, sizeof trigger);
        if (trigger.y == place->y && trigger.x == place->x) {
            break;
        }
        if (trigger.y < place->y || (trigger.y == place->y && trigger.x < place->x)) {
            low = (uint16_t)(middle + 1);
        } else {
            high = middle;
        }
    }
    return trigger;
}
