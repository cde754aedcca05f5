// Random worlds and walks, against a model that is one large grid of letters. Play and the bare
// WorldHero, which is all that a machine with no engine has, must both agree with it.
#include <string.h>

#include "format/art.h"
#include "runtime/draw/world_pictures.h"
#include "runtime/world/view.h"
#include "tests/world/world_game.h"

enum {
    WORLDS = 24,
    MOVES = 40,
    SIDE = 20, // of the model
    MOST_MAPS = 12,
};

typedef struct {
    char cells[SIDE][SIDE]; // 0 where no map is
    WorldMapSpec map_specs[MOST_MAPS];
    uint32_t count;
    uint32_t size; // of a tile
    int32_t x;     // of the hero
    int32_t y;
} WorldModel;

static char letter_at(const WorldModel *model, int32_t x, int32_t y) {
    const bool is_covered = x >= 0 && y >= 0 && x < SIDE && y < SIDE && model->cells[y][x];
    return (char)(is_covered ? model->cells[y][x] : '~');
}

static void try_map(WorldModel *model, uint32_t *seed) {
    const uint32_t width = 2 + random_below(seed, 6);
    const uint32_t height = 1 + random_below(seed, 7);
    const uint32_t left = random_below(seed, SIDE - width);
    const uint32_t top = random_below(seed, SIDE - height);
    for (uint32_t i = 0; i < width * height; i++) {
        if (model->cells[top + i / width][left + i % width]) {
            return;
        }
    }
    char *rows =
        memset(ARENA_NEW(test_arena(), char, (width + 1) * height), ' ', (width + 1) * height - 1);
    for (uint32_t i = 0; i < width * height; i++) {
        const char *letters = model->count == 0 && i < 2 ? &"..~"[i + i] : "....,,,;;;^g#*";
        const char letter = letters[model->count == 0 && i < 2 ? 0 : random_below(seed, 14)];
        model->cells[top + i / width][left + i % width] = rows[i + i / width] = letter;
    }
    model->map_specs[model->count] =
        (WorldMapSpec){TEXT("m%u", model->count), (int32_t)left, (int32_t)top, .rows = rows};
    model->count++;
}

static WorldModel make_model(uint32_t *seed, uint32_t size) {
    WorldModel model = {.size = size};
    set_world_tiles(size, false);
    for (uint32_t tries = 0; tries < 200 && model.count < MOST_MAPS; tries++) {
        try_map(&model, seed);
    }
    model.map_specs[0].objects = TEXT("%s%s", point_object_xml("start", 0, 0, NULL, NULL),
                                      point_object_xml("border", 1, 0, NULL, NULL));
    model.x = model.map_specs[0].x;
    model.y = model.map_specs[0].y;
    save_world_maps(model.map_specs, model.count);
    return model;
}

static uint32_t colour_due(const WorldModel *model, int32_t across, int32_t down) {
    const char letter = letter_at(model, model->x + across, model->y + down);
    return exact_colour((uint32_t)(strchr(WORLD_TILE_LETTERS, letter) - WORLD_TILE_LETTERS) + 1) &
           0xFFFFFF;
}

static int32_t cell_of(int32_t pixel, int32_t size) {
    return (pixel + 100 * size) / size - 100;
}

static void assert_shows(HostGame *host, const WorldModel *model) {
    const Pack *pack = host->compiled->pack;
    const uint32_t *palette = pack_at(pack, pack_art(pack)->palette.at);
    const View *view = &host->play.screen.view;
    const uint8_t *pixels = picture(host);
    const int32_t size = view->cell_size;
    const WorldPlace hero = game_hero_place(&host->play.game);
    const int32_t left = view_x_of(view, host->play.screen.appearance.left + hero.x) - view->x;
    const int32_t top = view_y_of(view, host->play.screen.appearance.top + hero.y) - view->y;
    assert_in_range(view->width - size - 2 * left, 0, view->scale);
    assert_in_range(view->height - size - 2 * top, 0, view->scale);
    assert_true(view->width >= 235 && view->height >= 155);
    for (int32_t y = 0; y < view->height; y += 3) {
        for (int32_t x = 0; x < view->width; x++) {
            const int32_t across = cell_of(x - left, size);
            const int32_t down = cell_of(y - top, size);
            const uint32_t shown =
                palette[pixels[(view->y + y) * host->canvas.width + view->x + x]];
            if ((across || down) && shown != colour_due(model, across, down)) {
                fail_msg("with tiles of %d, the cell %d,%d from the hero is wrong", size, across,
                         down);
            }
        }
    }
}

static void assert_pictures(const Pack *pack, const WorldHero *world_hero,
                            const WorldModel *model) {
    const uint32_t *palette = pack_at(pack, pack_art(pack)->palette.at);
    const WorldView world_view = world_view_around_hero(world_hero, (WorldViewWindow){160, 128, 16},
                                                        world_view_lag(world_hero, 16));
    uint8_t under[PACK_MAX_SPRITE_SIZE * PACK_MAX_SPRITE_SIZE];
    uint8_t over[sizeof under];
    for (int32_t i = 0; i < world_view.across.count * world_view.down.count; i++) {
        WorldPlace place = {world_hero->place.map,
                            (int16_t)(world_view.across.first + i % world_view.across.count),
                            (int16_t)(world_view.down.first + i / world_view.across.count), 0};
        const uint32_t due =
            colour_due(model, place.x - world_hero->place.x, place.y - world_hero->place.y);
        const uint32_t number = world_locate(world_hero->source, &place) & WORLD_CELL_PICTURE;
        world_picture_draw(pack, pack_world(pack, 0), number, under, over);
        const uint32_t last = model->size * model->size - 1;
        assert_int_equal(palette[over[last] ? over[last] : under[last]], due);
    }
}

static void assert_at(const WorldModel *model, WorldPlace place) {
    assert_int_equal(model->map_specs[place.map].x + place.x, model->x);
    assert_int_equal(model->map_specs[place.map].y + place.y, model->y);
}

// The bare WorldHero knows nothing of crates, so it is not asked to walk into one.
static void walk(WorldModel *model, HostGame *host, WorldHero *world_hero, uint16_t direction) {
    const char ahead =
        letter_at(model, model->x + direction_dx(direction), model->y + direction_dy(direction));
    for (uint32_t tick = 0; tick <= HERO_STEP_TICKS && ahead != '*'; tick++) {
        world_hero_tick(world_hero, (uint8_t)(tick == 0 ? 1U << direction : 0));
    }
    hold(host, 1U << direction, 1);
    idle(host, 16);
    if (!strchr("#~*", ahead)) {
        model->x += direction_dx(direction);
        model->y += direction_dy(direction);
    }
    assert_at(model, game_hero_place(&host->play.game));
    assert_at(model, world_hero->place);
}

static void random_walks_agree_with_the_model(void **state) {
    (void)state;
    static const uint32_t SIZES[] = {16, 8, 12, 32, 5, 24};
    static const uint16_t SCREENS[][2] = {{240, 160}, {256, 192}, {478, 279}, {1000, 601}};
    uint32_t seed = 1;
    uint32_t visits = 0;
    for (uint32_t round = 0; round < WORLDS; round++) {
        WorldModel model = make_model(&seed, SIZES[round % COUNT(SIZES)]);
        const CompiledGame *compiled = compile_game_file(save_world_game((WorldGameSpec){0}), 1);
        const uint16_t *screen = SCREENS[round / COUNT(SIZES)];
        HostGame *host = host_start_with_screen(compiled, NULL, screen[0], screen[1]);
        WorldHero world_hero;
        world_hero_start(&world_hero,
                         pack_at(compiled->pack, pack_world(compiled->pack, 0)->data.at));
        for (uint32_t move = 0, direction = 0; move < MOVES; move++) {
            direction = random_below(&seed, 2) ? direction : random_below(&seed, WORLD_DIRECTIONS);
            const uint16_t map = world_hero.place.map;
            walk(&model, host, &world_hero, (uint16_t)direction);
            visits += world_hero.place.map != map;
            if (move % 10 == 0) {
                assert_shows(host, &model);
                assert_pictures(compiled->pack, &world_hero, &model);
            }
        }
    }
    assert_true(visits >= WORLDS / 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_walks_agree_with_the_model),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
