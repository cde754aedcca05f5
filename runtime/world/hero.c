// A step changes the hero's place at once, and the ticks that follow only animate it. So the join
// between two maps is not a special case: the next cell simply belongs to another map.
#include "runtime/world/hero.h"

static uint8_t key_of(uint16_t direction) {
    return (uint8_t)(1U << direction);
}

uint8_t world_hero_place_at(WorldHero *hero, WorldPlace place) {
    const WorldMap map = world_map(hero->source, place.map);
    const bool is_same_song = map.song == hero->song;
    hero->place = place;
    hero->tick = 0;
    hero->song = map.song;
    if (map.town != WORLD_NONE) {
        hero->town = map.town;
    }
    return is_same_song ? HERO_MOVED : HERO_MOVED | HERO_SONG_CHANGED;
}

void world_hero_start(WorldHero *hero, const void *source) {
    *hero = (WorldHero){source, {0, 0, 0, 0}, WORLD_NONE, WORLD_NONE, 0, 0, 0, true};
    world_hero_place_at(hero, world_header(source).start);
}

uint8_t world_hero_choose_direction(WorldHero *hero, uint8_t held) {
    hero->ignored &= held;
    held ^= hero->ignored;
    return held & key_of(WORLD_LEFT)    ? WORLD_LEFT
           : held & key_of(WORLD_UP)    ? WORLD_UP
           : held & key_of(WORLD_RIGHT) ? WORLD_RIGHT
           : held & key_of(WORLD_DOWN)  ? WORLD_DOWN
                                        : HERO_NO_DIRECTION;
}

uint16_t world_hero_cell_ahead(const WorldHero *hero, WorldPlace *ahead) {
    *ahead = hero->place;
    ahead->x = (int16_t)(ahead->x + direction_dx(ahead->facing));
    ahead->y = (int16_t)(ahead->y + direction_dy(ahead->facing));
    return world_locate(hero->source, ahead);
}

uint8_t world_hero_begin_step(WorldHero *hero, WorldPlace to) {
    const uint8_t events = world_hero_place_at(hero, to);
    hero->tick = 1;
    hero->arm ^= 1;
    hero->may_fly = true;
    return events | HERO_STEPPED;
}

// A key that is still held must not take the hero straight back through the door.
static uint8_t take_door(WorldHero *hero) {
    const WorldPlace exit = world_trigger_at(hero->source, &hero->place).exit;
    hero->ignored |= key_of(exit.facing ^ 1U); // the opposite direction
    return world_hero_place_at(hero, exit) | HERO_JUMPED;
}

uint8_t world_hero_end_step(WorldHero *hero) {
    const uint16_t cell = world_locate(hero->source, &hero->place);
    hero->tick = 0;
    if (cell & WORLD_CELL_GOAL) {
        return HERO_MOVED | HERO_WON;
    }
    const bool is_door = (cell & (WORLD_CELL_TRIGGER | WORLD_CELL_SOLID)) == WORLD_CELL_TRIGGER;
    return is_door ? take_door(hero) : HERO_MOVED;
}

uint8_t world_hero_fly(WorldHero *hero) {
    const WorldHeader head = world_header(hero->source);
    if (!hero->may_fly || head.town_count == 0) {
        return 0;
    }
    const uint16_t after = (uint16_t)(hero->town + 1U); // after WORLD_NONE comes the first
    const WorldOffset next = after < head.town_count ? after : 0;
    uint16_t map;
    world_read(hero->source, head.towns + 2 * next, &map, sizeof map);
    hero->may_fly = false;
    return world_hero_place_at(hero, world_map(hero->source, map).landing) | HERO_JUMPED;
}

uint16_t world_hero_sign(const WorldHero *hero) {
    const uint16_t sign = WORLD_CELL_TRIGGER | WORLD_CELL_SOLID;
    WorldPlace ahead;
    const bool is_sign = (world_hero_cell_ahead(hero, &ahead) & sign) == sign;
    return is_sign ? world_trigger_at(hero->source, &ahead).message : WORLD_NONE;
}

static uint8_t try_step(WorldHero *hero, uint8_t direction) {
    const uint8_t turned = hero->place.facing != direction ? HERO_MOVED : 0;
    WorldPlace ahead;
    hero->place.facing = direction;
    return world_hero_cell_ahead(hero, &ahead) & WORLD_CELL_SOLID
               ? turned
               : world_hero_begin_step(hero, ahead);
}

// Reading and flying happen only once for each press of their key.
static uint8_t handle_keys(WorldHero *hero, uint8_t held) {
    const uint8_t direction = world_hero_choose_direction(hero, held);
    const uint8_t events = direction == HERO_NO_DIRECTION ? 0 : try_step(hero, direction);
    if (events) {
        return events;
    }
    const uint8_t fresh = held ^ hero->ignored;
    hero->ignored = (uint8_t)(hero->ignored | (held & (HERO_KEY_READ | HERO_KEY_FLY)));
    if (fresh & HERO_KEY_READ && world_hero_sign(hero) != WORLD_NONE) {
        return HERO_READS_SIGN;
    }
    return fresh & HERO_KEY_FLY ? world_hero_fly(hero) : 0;
}

uint8_t world_hero_tick(WorldHero *hero, uint8_t held) {
    if (hero->tick > 0 && hero->tick < HERO_STEP_TICKS) {
        hero->tick++;
        return HERO_MOVED;
    }
    const uint8_t events = hero->tick > 0 ? world_hero_end_step(hero) : 0;
    return events & (HERO_JUMPED | HERO_WON) ? events : events | handle_keys(hero, held);
}

uint8_t world_hero_pose(const WorldHero *hero) {
    return (uint8_t)(hero->tick ? hero->arm * HERO_STEP_TICKS + hero->tick - 1
                                : HERO_STANDING_POSE);
}

WorldHeroSave world_hero_save(const WorldHero *hero) {
    const WorldPlace *place = &hero->place;
    return (WorldHeroSave){world_map(hero->source, place->map).name_hash,
                           place->x,
                           place->y,
                           hero->town,
                           (uint8_t)place->facing,
                           hero->may_fly};
}

static bool can_stand_at(const void *source, const WorldMap *map, WorldPlace place) {
    const WorldNeighbour own = world_neighbour(source, map, 0);
    return (uint16_t)place.x < own.width && (uint16_t)place.y < own.height &&
           !(world_locate(source, &place) & WORLD_CELL_SOLID);
}

bool world_hero_restore(WorldHero *hero, const WorldHeroSave *save) {
    const uint16_t count = world_header(hero->source).map_count;
    for (uint16_t i = 0; i < count; i++) {
        const WorldMap map = world_map(hero->source, i);
        if (map.name_hash == save->map_name_hash) {
            const WorldPlace place = {i, save->x, save->y, save->facing % WORLD_DIRECTIONS};
            const bool is_open = can_stand_at(hero->source, &map, place);
            hero->town = save->town;
            hero->may_fly = save->may_fly != 0;
            world_hero_place_at(hero, is_open ? place : map.landing);
            return is_open;
        }
    }
    return false;
}
