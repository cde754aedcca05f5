// The world is worked out as it is read, as it would not fit in the AVR's RAM: two maps of 300x300
// cells, the second to the right of the first and 100 cells higher.
#include "tests/arduino/shared_checks.h"

#include <string.h>

#include "runtime/game/saves/slots.h"
#include "runtime/world/view.h"

#define CHECK(condition)                                                                           \
    if (!(condition)) {                                                                            \
        return __LINE__;                                                                           \
    }

// Where the parts of the data lie.
#define TOWNS 0x9000UL
#define NEIGHBOURS 0x10000UL
#define SPOTS 0x20000UL
#define CELLS 0x40000UL
#define MAP_STRIDE 0x100000UL

enum {
    SIDE = 300,
    RISE = 100,
    BORDER = 7000,
    SIGN_X = 280, // a column of signs, one in each row of the first map
    DOOR_X = 290, // and of doors
    STORAGE_BYTES = 80,
};

static uint16_t picture_at(int32_t map, int32_t x, int32_t y) {
    return (uint16_t)((map * 1000 + x * 7 + y * 13) % BORDER);
}

static uint16_t cell_at(uint16_t map, uint32_t index) {
    const int32_t x = (int32_t)(index % SIDE);
    const uint16_t kind = x == SIGN_X   ? WORLD_CELL_TRIGGER | WORLD_CELL_SOLID
                          : x == DOOR_X ? WORLD_CELL_TRIGGER
                                        : 0;
    return (uint16_t)(picture_at(map, x, (int32_t)(index / SIDE)) | (map ? 0 : kind));
}

static WorldMap map_at(uint16_t map) {
    const WorldOffset base = (WorldOffset)(map * MAP_STRIDE);
    return (WorldMap){UINT32_C(0xABCD0000) << map,
                      base + NEIGHBOURS,
                      base + SPOTS,
                      2,
                      map ? 0 : 2 * SIDE,
                      BORDER,
                      (uint16_t)(40000U + map),
                      map,
                      0,
                      {map, 250, 260, WORLD_DOWN}};
}

static WorldNeighbour neighbour_at(uint16_t map, uint32_t index) {
    const int16_t side = (int16_t)(index ? 1 - 2 * (int16_t)map : 0);
    const uint16_t other = (uint16_t)(map ^ index);
    return (WorldNeighbour){(int16_t)(side * SIDE),
                            (int16_t)(side * -RISE),
                            SIDE,
                            SIDE,
                            (WorldOffset)(other * MAP_STRIDE + CELLS),
                            other,
                            0};
}

static WorldTrigger spot_at(uint32_t index) {
    const int16_t y = (int16_t)(index / 2);
    return (WorldTrigger){
        index % 2 ? DOOR_X : SIGN_X, y, (uint16_t)(50000U + index / 2), {1, 5, y, WORLD_UP}};
}

void world_read(const void *source, WorldOffset at, void *out, uint8_t size) {
    (void)source;
    const uint16_t map = (uint16_t)(at / MAP_STRIDE);
    at %= MAP_STRIDE;
    union {
        uint16_t number;
        WorldTrigger trigger;
        WorldNeighbour neighbour;
        WorldMap map;
        WorldHeader head;
    } found;
    if (at >= CELLS) {
        found.number = cell_at(map, (uint32_t)(at - CELLS) / 2);
    } else if (at >= SPOTS) {
        found.trigger = spot_at((uint32_t)((at - SPOTS) / sizeof found.trigger));
    } else if (at >= NEIGHBOURS) {
        found.neighbour = neighbour_at(map, (uint32_t)((at - NEIGHBOURS) / sizeof found.neighbour));
    } else if (at >= TOWNS) {
        found.number = (uint16_t)((at - TOWNS) / 2);
    } else if (at > 0) {
        found.map = map_at((uint16_t)((at - sizeof found.head) / sizeof found.map));
    } else {
        found.head = (WorldHeader){TOWNS, 2, 2, {0, SIDE - 1, 150, WORLD_DOWN}};
    }
    memcpy(out, &found, size);
}

static uint16_t check_cells(void) {
    for (int32_t y = -RISE - 3; y < SIDE + 9; y += 17) {
        for (int32_t x = -5; x < 2 * SIDE + 30; x += 31) {
            const int32_t map = x >= SIDE;
            const int32_t across = x - map * SIDE;
            const int32_t down = y + map * RISE;
            const bool is_inside = across >= 0 && across < SIDE && down >= 0 && down < SIDE;
            WorldPlace place = {0, (int16_t)x, (int16_t)y, 0};
            const uint16_t picture = world_locate(NULL, &place) & WORLD_CELL_PICTURE;
            CHECK(picture == (is_inside ? picture_at(map, across, down) : BORDER))
            CHECK(!is_inside || (place.map == map && place.x == across && place.y == down))
        }
    }
    return 0;
}

// Returns all that happened.
static uint8_t tap(WorldHero *world_hero, uint8_t keys) {
    uint8_t news = world_hero_tick(world_hero, keys);
    do {
        news |= world_hero_tick(world_hero, 0);
    } while (world_hero->tick > 0);
    return news;
}

static bool is_at(const WorldHero *world_hero, uint16_t map, int16_t x, int16_t y) {
    return world_hero->place.map == map && world_hero->place.x == x && world_hero->place.y == y;
}

static uint16_t check_walking(void) {
    WorldHero world_hero;
    world_hero_start(&world_hero, NULL);
    CHECK(tap(&world_hero, 1 << WORLD_RIGHT | 1 << WORLD_DOWN) & HERO_SONG_CHANGED)
    CHECK(is_at(&world_hero, 1, 0, 150 + RISE) && world_hero.song == 40001U)
    CHECK(tap(&world_hero, HERO_KEY_FLY) & HERO_JUMPED && is_at(&world_hero, 0, 250, 260))
    CHECK(tap(&world_hero, HERO_KEY_FLY) == 0)
    for (int32_t row = 0; row < SIDE; row += 23) {
        const int16_t y = (int16_t)row;
        world_hero_place_at(&world_hero, (WorldPlace){0, SIGN_X - 1, y, WORLD_UP});
        CHECK(!(tap(&world_hero, 1 << WORLD_RIGHT) & HERO_STEPPED))
        CHECK(tap(&world_hero, HERO_KEY_READ) & HERO_READS_SIGN)
        CHECK(world_hero_sign(&world_hero) == 50000L + y)
        world_hero_place_at(&world_hero, (WorldPlace){0, DOOR_X + 1, y, WORLD_UP});
        CHECK(tap(&world_hero, 1 << WORLD_LEFT) & HERO_JUMPED && is_at(&world_hero, 1, 5, y))
    }
    const WorldHeroSave save = world_hero_save(&world_hero);
    world_hero_start(&world_hero, NULL);
    CHECK(world_hero_restore(&world_hero, &save) && is_at(&world_hero, 1, 5, SIDE - 1))
    return 0;
}

// The hero's sprite is `lag` pixels short of its cell.
static bool is_aimed(WorldViewAxis axis, int32_t cell, int32_t lag, int32_t window, int32_t size) {
    const int32_t start = axis.first * size + axis.scroll;
    const int32_t end = (axis.first + (int32_t)axis.count) * size;
    return start + axis.hero == cell * size - lag && axis.hero == (window - size) / 2 &&
           axis.scroll < size && end >= start + window && end - size < start + window;
}

static uint16_t check_world_view(void) {
    for (uint16_t size = 8; size <= 32; size = (uint16_t)(size + 8)) {
        for (uint32_t i = 0; i < WORLD_DIRECTIONS * HERO_STEP_TICKS; i++) {
            const WorldHero world_hero = {.place = {0, 30000, 2, (uint16_t)(i % WORLD_DIRECTIONS)},
                                          .tick = (uint8_t)(i / WORLD_DIRECTIONS + 1)};
            const uint16_t lag = world_view_lag(&world_hero, size);
            const WorldView world_view =
                world_view_around_hero(&world_hero, (WorldViewWindow){160, 128, size}, lag);
            CHECK(lag == size - size * world_hero.tick / HERO_STEP_TICKS)
            CHECK(is_aimed(world_view.across, 30000,
                           (int32_t)lag * direction_dx(world_hero.place.facing), 160, size))
            CHECK(is_aimed(world_view.down, 2, (int32_t)lag * direction_dy(world_hero.place.facing),
                           128, size))
        }
    }
    return 0;
}

static void read_bytes(void *context, uint32_t offset, uint8_t *bytes, uint32_t count) {
    memcpy(bytes, (const uint8_t *)context + offset, (size_t)count);
}

static void write_bytes(void *context, uint32_t offset, const uint8_t *bytes, uint32_t count) {
    memcpy((uint8_t *)context + offset, bytes, (size_t)count);
}

static uint16_t check_saves(void) {
    uint8_t bytes[STORAGE_BYTES] = "123456789";
    const Storage storage = {bytes, sizeof bytes, read_bytes, write_bytes};
    CHECK(stream_checksum((SaveStream){&storage, 0, 9, false}) == 0xCBF43926UL)
    SaveSlots slots;
    for (uint32_t word = 0x89ABCDEFUL; word < 0x89ABCDF2UL; word++) {
        slots_open(&slots, storage, 0x12340001UL);
        SaveStream out = slots_begin(&slots);
        stream_put(&out, word);
        slots_commit(&slots, out);
        slots_open(&slots, storage, 0x12340001UL);
        SaveStream in = slots_read(&slots);
        CHECK(stream_get(&in) == word && memcmp(bytes, "TSAV", 4) == 0)
    }
    slots_open(&slots, storage, 0x43210001UL);
    CHECK(slots.length == 0)
    return 0;
}

uint16_t run_shared_checks(void) {
    uint16_t line = check_cells();
    line = line ? line : check_walking();
    line = line ? line : check_world_view();
    return line ? line : check_saves();
}

#ifdef __AVR__
#include <avr/io.h>

int main(void) {
    const uint16_t line = run_shared_checks();
    GPIOR1 = (uint8_t)line;
    GPIOR2 = (uint8_t)(line >> 8);
    GPIOR0 = SHARED_CHECKS_ENDED;
    for (;;) {
    }
}
#endif
