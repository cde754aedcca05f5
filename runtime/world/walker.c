// A step changes the hero's place at once, and the ticks that follow only animate it. So the join
// between two maps is not a special case: the next cell simply belongs to another map.
#include "runtime/world/walker.h"

static uint8_t key_of(uint16_t direction) {
    return (uint8_t)(1U << direction);
}

uint8_t walker_put(Walker *walker, WorldPlace place) {
    const WorldMap map = world_map(walker->source, place.map);
    const bool is_same_song = map.song == walker->song;
    walker->place = place;
    walker->tick = 0;
    walker->song = map.song;
    if (map.town != WORLD_NONE) {
        walker->town = map.town;
    }
    return is_same_song ? WALKER_MOVED : WALKER_MOVED | WALKER_NEW_SONG;
}

void walker_start(Walker *walker, const void *source) {
    *walker = (Walker){source, {0, 0, 0, 0}, WORLD_NONE, WORLD_NONE, 0, 0, 0, true};
    walker_put(walker, world_head(source).start);
}

uint8_t walker_choose(Walker *walker, uint8_t held) {
    walker->ignored &= held;
    held ^= walker->ignored;
    return held & key_of(WORLD_LEFT)    ? WORLD_LEFT
           : held & key_of(WORLD_UP)    ? WORLD_UP
           : held & key_of(WORLD_RIGHT) ? WORLD_RIGHT
           : held & key_of(WORLD_DOWN)  ? WORLD_DOWN
                                        : WALKER_NO_DIRECTION;
}

uint16_t walker_look_ahead(const Walker *walker, WorldPlace *ahead) {
    *ahead = walker->place;
    ahead->x = (int16_t)(ahead->x + world_across(ahead->facing));
    ahead->y = (int16_t)(ahead->y + world_down(ahead->facing));
    return world_locate(walker->source, ahead);
}

uint8_t walker_begin_step(Walker *walker, WorldPlace to) {
    const uint8_t news = walker_put(walker, to);
    walker->tick = 1;
    walker->arm ^= 1;
    walker->may_fly = true;
    return news | WALKER_STEPPED;
}

// A key that is still held must not take the hero straight back through the door.
static uint8_t take_door(Walker *walker) {
    const WorldPlace exit = world_spot(walker->source, &walker->place).exit;
    walker->ignored |= key_of(world_opposite(exit.facing));
    return walker_put(walker, exit) | WALKER_JUMPED;
}

uint8_t walker_end_step(Walker *walker) {
    const uint16_t cell = world_locate(walker->source, &walker->place);
    walker->tick = 0;
    if (cell & WORLD_CELL_GOAL) {
        return WALKER_MOVED | WALKER_WON;
    }
    const bool is_door = (cell & (WORLD_CELL_SPOT | WORLD_CELL_SOLID)) == WORLD_CELL_SPOT;
    return is_door ? take_door(walker) : WALKER_MOVED;
}

uint8_t walker_fly(Walker *walker) {
    const WorldHead head = world_head(walker->source);
    if (!walker->may_fly || head.town_count == 0) {
        return 0;
    }
    const uint16_t after = (uint16_t)(walker->town + 1U); // after WORLD_NONE comes the first
    const WorldOffset next = after < head.town_count ? after : 0;
    uint16_t map;
    world_read(walker->source, head.towns + 2 * next, &map, sizeof map);
    walker->may_fly = false;
    return walker_put(walker, world_map(walker->source, map).landing) | WALKER_JUMPED;
}

uint16_t walker_sign(const Walker *walker) {
    const uint16_t sign = WORLD_CELL_SPOT | WORLD_CELL_SOLID;
    WorldPlace ahead;
    const bool is_sign = (walker_look_ahead(walker, &ahead) & sign) == sign;
    return is_sign ? world_spot(walker->source, &ahead).message : WORLD_NONE;
}

static uint8_t try_step(Walker *walker, uint8_t direction) {
    const uint8_t turned = walker->place.facing != direction ? WALKER_MOVED : 0;
    WorldPlace ahead;
    walker->place.facing = direction;
    return walker_look_ahead(walker, &ahead) & WORLD_CELL_SOLID ? turned
                                                                : walker_begin_step(walker, ahead);
}

// Reading and flying happen only once for each press of their key.
static uint8_t obey(Walker *walker, uint8_t held) {
    const uint8_t direction = walker_choose(walker, held);
    const uint8_t news = direction == WALKER_NO_DIRECTION ? 0 : try_step(walker, direction);
    if (news) {
        return news;
    }
    const uint8_t fresh = held ^ walker->ignored;
    walker->ignored = (uint8_t)(walker->ignored | (held & (WALKER_KEY_READ | WALKER_KEY_FLY)));
    if (fresh & WALKER_KEY_READ && walker_sign(walker) != WORLD_NONE) {
        return WALKER_READS;
    }
    return fresh & WALKER_KEY_FLY ? walker_fly(walker) : 0;
}

uint8_t walker_tick(Walker *walker, uint8_t held) {
    if (walker->tick > 0 && walker->tick < WALKER_TICKS) {
        walker->tick++;
        return WALKER_MOVED;
    }
    const uint8_t news = walker->tick > 0 ? walker_end_step(walker) : 0;
    return news & (WALKER_JUMPED | WALKER_WON) ? news : news | obey(walker, held);
}

uint8_t walker_pose(const Walker *walker) {
    return (uint8_t)(walker->tick ? walker->arm * WALKER_TICKS + walker->tick - 1
                                  : WALKER_STANDING);
}

WalkerSave walker_save(const Walker *walker) {
    const WorldPlace *place = &walker->place;
    return (WalkerSave){world_map(walker->source, place->map).name_hash,
                        place->x,
                        place->y,
                        walker->town,
                        (uint8_t)place->facing,
                        walker->may_fly};
}

static bool can_stand_at(const void *source, const WorldMap *map, WorldPlace place) {
    const WorldNeighbour own = world_neighbour(source, map, 0);
    return (uint16_t)place.x < own.width && (uint16_t)place.y < own.height &&
           !(world_locate(source, &place) & WORLD_CELL_SOLID);
}

bool walker_restore(Walker *walker, const WalkerSave *save) {
    const uint16_t count = world_head(walker->source).map_count;
    for (uint16_t i = 0; i < count; i++) {
        const WorldMap map = world_map(walker->source, i);
        if (map.name_hash == save->map_name_hash) {
            const WorldPlace place = {i, save->x, save->y, save->facing % WORLD_DIRECTIONS};
            const bool is_open = can_stand_at(walker->source, &map, place);
            walker->town = save->town;
            walker->may_fly = save->may_fly != 0;
            walker_put(walker, is_open ? place : map.landing);
            return is_open;
        }
    }
    return false;
}
