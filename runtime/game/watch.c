// The engine reports a level's changes as it makes them. A world's are found afterwards, by
// comparing its maps with a copy.
#include "runtime/game/watch.h"

#include <string.h>

#include "runtime/game/world_internal.h"

// His facing is left out. It matters only to signs, which change nothing.
typedef union {
    struct {
        WorldPlace place;
        PackHero objects;
        uint16_t town;
        uint16_t may_fly;
    };
    Word words[(16 + sizeof(PackHero)) / sizeof(Word)];
} HeroState;

enum {
    HERO_WORDS = sizeof(HeroState) / sizeof(Word),
};

static uint32_t kept_words(const World *world) {
    return world->packed->kept_bytes / sizeof(Word);
}

size_t game_state_words(const GameState *game) {
    const World *world = world_of(game);
    return world ? kept_words(world) + HERO_WORDS
                 : pack_rules(game->pack)->slots.count * (game->level->plane_bytes / sizeof(Word));
}

GameWatch game_watch(GameState *game, PositionWatcher watcher, Word *room) {
    if (!world_of(game)) {
        engine_watch(game->engine, watcher);
    }
    return (GameWatch){game, watcher, !world_of(game), room};
}

static void report(const GameWatch *watch, uint32_t first, const Word *words, uint32_t count) {
    Word *reported = watch->reported + first;
    for (uint32_t i = 0; i < count; i++) {
        if (reported[i] != words[i]) {
            watch->watcher.on_change(watch->watcher.context, 0, first + i, reported[i] ^ words[i]);
            reported[i] = words[i];
        }
    }
}

static bool report_world(const GameWatch *watch, const World *world) {
    HeroState hero = {.words = {0}};
    hero.place = world->world_hero.place;
    hero.place.facing = WORLD_DOWN;
    hero.objects = world->hero;
    hero.town = world->world_hero.town;
    hero.may_fly = world->world_hero.may_fly;
    world_store_board(watch->game);
    report(watch, 0, (const void *)world->kept, kept_words(world));
    report(watch, kept_words(world), hero.words, HERO_WORDS);
    return world_has_hero(watch->game);
}

bool game_watch_update(const GameWatch *watch) {
    const World *world = world_of(watch->game);
    return !world || report_world(watch, world);
}

static void apply_to_world(const GameWatch *watch, const PositionChange *changes, uint32_t count) {
    World *world = watch->game->world;
    Word *kept = (void *)world->kept;
    for (const PositionChange *change = changes; count > 0; change++, count--) {
        watch->reported[change->word] ^= change->bits;
        if (change->word < kept_words(world)) {
            kept[change->word] ^= change->bits;
        }
    }
    HeroState hero;
    memcpy(&hero, watch->reported + kept_words(world), sizeof hero);
    world_hero_place_at(&world->world_hero, hero.place);
    world->world_hero.town = hero.town;
    world->world_hero.may_fly = hero.may_fly;
    world->hero = hero.objects;
    world_enter_map(watch->game);
}

void game_watch_apply(const GameWatch *watch, const PositionChange *changes, uint32_t count) {
    GameState *game = watch->game;
    game->won = false;
    if (world_of(game)) {
        apply_to_world(watch, changes, count);
    } else {
        engine_apply(game->engine, changes, count);
    }
}
