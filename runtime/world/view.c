// Centres the view on the hero, one axis at a time. The casts keep the arithmetic within 16 bits.
#include "runtime/world/view.h"

uint16_t world_view_lag(const WorldHero *hero, uint16_t cell_size) {
    const uint16_t ticks_left = (uint16_t)(hero->tick ? HERO_STEP_TICKS - hero->tick : 0);
    return (uint16_t)((uint16_t)(cell_size * ticks_left) / HERO_STEP_TICKS);
}

// `behind` is how far the hero's cell starts beyond the sprite. It is less than a cell, either way.
static WorldViewAxis centre_axis(int16_t cell, int16_t behind, uint16_t window,
                                 uint16_t cell_size) {
    const uint16_t hero = (uint16_t)((uint16_t)(window - cell_size) / 2);
    const int16_t start = (int16_t)((int16_t)hero + behind);
    const uint16_t before = (uint16_t)((start + (int16_t)cell_size - 1) / (int16_t)cell_size);
    const uint16_t scroll = (uint16_t)((int16_t)(before * cell_size) - start);
    const uint16_t count = (uint16_t)((uint16_t)(scroll + window + cell_size - 1) / cell_size);
    return (WorldViewAxis){(int16_t)(cell - (int16_t)before), count, scroll, hero};
}

WorldView world_view_around_hero(const WorldHero *hero, WorldViewWindow window, uint16_t lag) {
    const WorldPlace *place = &hero->place;
    const int16_t across = (int16_t)((int16_t)lag * direction_dx(place->facing));
    const int16_t down = (int16_t)((int16_t)lag * direction_dy(place->facing));
    return (WorldView){centre_axis(place->x, across, window.width, window.cell_size),
                       centre_axis(place->y, down, window.height, window.cell_size)};
}
