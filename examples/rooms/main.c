// Two rooms from `tesela tiles`, a garden and a hall, and a gardener who walks between them. Trees,
// roofs and arches are on a layer that hides the sprite. Doors are objects in the maps.
#include "gba.h"
#include "hero.h"
#include "room_loader.h"
#include "rooms.h"

enum {
    LAST_SCREEN_BLOCK = 31, // layers count down from it, since characters may fill all the rest
    // The part of the sprite that bumps into things: its feet.
    FEET_LEFT = 3,
    FEET_RIGHT = 12,
    FEET_TOP = 9,
    FEET_BOTTOM = 15,
};

typedef struct {
    RoomLoader loader;
    Hero hero;
    uint32_t frames; // since the room was entered
} World;

static void wait_for_vertical_blank(void) {
    while (VCOUNT == SCREEN_HEIGHT) {
    }
    while (VCOUNT != SCREEN_HEIGHT) {
    }
}

static bool is_same_text(const char *a, const char *b) {
    while (*a && *a == *b) {
        a++, b++;
    }
    return *a == *b;
}

// The maps have every name that this program asks for.
static const TeselaObject *place_named(const TeselaRoom *room, const char *name) {
    const TeselaObject *object = room->objects;
    while (!is_same_text(object->name, name)) {
        object++;
    }
    return object;
}

// The camera's start along one axis: the hero in the middle, but never past the room's edge.
static int32_t camera_on(int32_t hero, int32_t screen_size, uint32_t room_size) {
    const int32_t start = hero + (HERO_SIZE - screen_size) / 2;
    const int32_t last = (int32_t)room_size - screen_size;
    return start < 0 ? 0 : start > last ? last : start;
}

static uint32_t background_of(uint32_t layer) {
    return ROOM_MAX_LAYERS - 1 - layer;
}

// All that is written to the picture in play, so it is called in the vertical blank.
static void show(World *world) {
    const TeselaRoom *room = world->loader.room;
    const int32_t x = camera_on(world->hero.x, SCREEN_WIDTH, room->width);
    const int32_t y = camera_on(world->hero.y, SCREEN_HEIGHT, room->height);
    room_scroll(&world->loader, x, y);
    room_animate(&world->loader, world->frames * 50 / 3);
    for (uint32_t layer = 0; layer < room->layer_count; layer++) {
        BG_SCROLL[background_of(layer)].x = (uint16_t)x;
        BG_SCROLL[background_of(layer)].y = (uint16_t)y;
    }
    hero_show(&world->hero, x, y);
}

static void enter(World *world, const TeselaRoom *room, const char *place) {
    static const RoomMemory memory = {
        .palette = BG_PALETTE,
        .characters = BG_CHARACTERS,
        .maps = {SCREEN_BLOCK(LAST_SCREEN_BLOCK), SCREEN_BLOCK(LAST_SCREEN_BLOCK - 1),
                 SCREEN_BLOCK(LAST_SCREEN_BLOCK - 2), SCREEN_BLOCK(LAST_SCREEN_BLOCK - 3)},
        .screen_width = SCREEN_WIDTH,
        .screen_height = SCREEN_HEIGHT,
    };
    wait_for_vertical_blank();
    DISPCNT = 0;
    room_load(&world->loader, room, &memory);
    uint32_t shown = DISPCNT_SPRITES | DISPCNT_SPRITES_IN_ONE_DIMENSION;
    for (uint32_t layer = 0; layer < room->layer_count; layer++) {
        BGCNT[background_of(layer)] =
            (uint16_t)(room_background_bits(&world->loader, layer) |
                       (LAST_SCREEN_BLOCK - layer) << BGCNT_SCREEN_BLOCK_SHIFT);
        shown |= (uint32_t)DISPCNT_BG0 << background_of(layer);
    }
    world->hero.x = place_named(room, place)->x;
    world->hero.y = place_named(room, place)->y;
    world->frames = 0;
    show(world);
    wait_for_vertical_blank();
    DISPCNT = (uint16_t)shown;
}

static bool can_stand(const TeselaRoom *room, int32_t x, int32_t y) {
    return !room_is_solid(room, x + FEET_LEFT, y + FEET_TOP) &&
           !room_is_solid(room, x + FEET_RIGHT, y + FEET_TOP) &&
           !room_is_solid(room, x + FEET_LEFT, y + FEET_BOTTOM) &&
           !room_is_solid(room, x + FEET_RIGHT, y + FEET_BOTTOM);
}

// Each way is tried by itself, so the hero slides along walls.
static void walk(Hero *hero, const TeselaRoom *room, uint32_t held) {
    const int32_t across = !!(held & KEY_RIGHT) - !!(held & KEY_LEFT);
    const int32_t down = !!(held & KEY_DOWN) - !!(held & KEY_UP);
    hero->x += can_stand(room, hero->x + across, hero->y) ? across : 0;
    hero->y += can_stand(room, hero->x, hero->y + down) ? down : 0;
    hero->faces_left = across != 0 ? across < 0 : hero->faces_left;
    hero->paces = across != 0 || down != 0 ? hero->paces + 1 : 0;
}

static bool stands_on(const Hero *hero, const TeselaObject *place) {
    const int32_t x = hero->x + HERO_SIZE / 2 - place->x;
    const int32_t y = hero->y + (FEET_TOP + FEET_BOTTOM) / 2 - place->y;
    return x >= 0 && x < place->width && y >= 0 && y < place->height;
}

int main(void) {
    static World world;
    hero_load_pictures();
    enter(&world, &rooms_garden, "start");
    for (;; world.frames++) {
        const TeselaRoom *room = world.loader.room;
        walk(&world.hero, room, ~(uint32_t)KEYINPUT);
        if (stands_on(&world.hero, place_named(room, "door"))) {
            enter(&world, room == &rooms_garden ? &rooms_hall : &rooms_garden, "doorstep");
        }
        wait_for_vertical_blank();
        show(&world);
    }
}
