// A map's changes are the words of its kept planes that differ from its start. They are used only
// if the map and the game's objects are as they were, so they can never make an impossible board.
#include "runtime/game/saves/position_internal.h"
#include "runtime/game/world_internal.h"

enum {
    WORD = sizeof(uint32_t),
    PLACE_BYTES = (5 + PACK_HERO_OBJECTS) * WORD,
    MAP_BYTES = 3 * WORD,
    CHANGE_BYTES = 2 * WORD,
    MOST_MAPS_BYTES = 3 << 10, // of all the maps' changes
};

static uint32_t mix(uint32_t hash, uint32_t number) {
    return (hash ^ number ^ hash >> 15) * 16777619U;
}

// Of the objects, their layers, and which can change.
static uint32_t cast_fingerprint(const Pack *pack) {
    uint32_t hash = 0;
    for (uint32_t i = 0; i < pack->objects.count; i++) {
        const PackObject *object = pack_object(pack, i);
        hash = mix(mix(hash, object->name_hash), object->layer * 2U + object->is_fixed);
    }
    return hash;
}

static uint32_t name_of(const GameState *game, uint32_t map) {
    return world_map(game->world->world_hero.source, (uint16_t)map).name_hash;
}

// ---- Writing ----

// Returns how many there are. `out` may be null.
static uint32_t write_changes(const GameState *game, uint32_t map, SaveStream *out) {
    const Position kept = world_kept_position(game, map);
    const uint32_t words = kept.level->plane_bytes / WORD;
    uint32_t count = 0;
    for (uint32_t slot = 0; slot < kept.plane_count; slot++) {
        for (uint32_t word = 0;
             (word = position_next_difference(game->pack, &kept, slot, word, words)) < words;
             word++, count++) {
            if (out) {
                stream_put(out, slot * words + word);
                stream_put(out, ((const Word32 *)position_slot(&kept, slot))[word]);
            }
        }
    }
    return count;
}

// The hero's own map comes first, as the last to be done without.
static void write_maps(const GameState *game, SaveStream *out) {
    const uint32_t count = game->world->packed->maps.count;
    uint32_t room = MOST_MAPS_BYTES;
    for (uint32_t i = 0, map = game->world->map; i < count; i++, map++) {
        map = map < count ? map : 0;
        const uint32_t changes = write_changes(game, map, NULL);
        if (changes > 0 && MAP_BYTES + changes * CHANGE_BYTES <= room) {
            room -= MAP_BYTES + changes * CHANGE_BYTES;
            stream_put(out, name_of(game, map));
            stream_put(out, game_map_level(game, map)->fingerprint);
            stream_put(out, changes);
            write_changes(game, map, out);
        }
    }
}

void world_save_write(const GameState *game, SaveStream *out) {
    const World *world = game->world;
    const WorldHeroSave save = world_hero_save(&world->world_hero);
    stream_put(out, save.map_name_hash);
    stream_put(out, (uint16_t)save.x | (uint32_t)(uint16_t)save.y << 16);
    stream_put(out, save.town | (uint32_t)save.facing << 16 | (uint32_t)save.may_fly << 24);
    stream_put(out, game_scalars(game).steps);
    for (uint32_t i = 0; i < PACK_HERO_OBJECTS; i++) {
        const uint16_t object = world->hero.objects[i];
        stream_put(out, object == PACK_NONE ? 0 : pack_object(game->pack, object)->name_hash);
    }
    stream_put(out, cast_fingerprint(game->pack));
    world_store_board(game);
    write_maps(game, out);
}

uint32_t world_save_size_bound(const Pack *pack) {
    uint32_t most = 0;
    for (uint32_t level = 0; level < pack->levels.count; level++) {
        const PackWorld *world = pack_world(pack, level);
        const uint32_t maps = world && world->kept_plane_count ? MOST_MAPS_BYTES : 0;
        most = world && PLACE_BYTES + maps > most ? PLACE_BYTES + maps : most;
    }
    return most;
}

// ---- Reading ----

static bool is_alone_on_layer(const Pack *pack, const PackHero *hero, uint32_t count,
                              uint32_t object) {
    bool is_alone = !pack_object(pack, object)->is_fixed;
    for (uint32_t i = 0; i < count; i++) {
        is_alone &= pack_object(pack, hero->objects[i])->layer != pack_object(pack, object)->layer;
    }
    return is_alone;
}

// He stays as he starts, unless what is left of the one saved is still a whole player.
static void read_hero(const GameState *game, SaveStream *in) {
    const PackFilter *player = &pack_rules(game->pack)->player;
    const uint16_t *objects = pack_at(game->pack, player->planes.at);
    PackHero hero = {{PACK_NONE, PACK_NONE, PACK_NONE, PACK_NONE}};
    uint32_t count = 0;
    for (uint32_t i = 0; i < PACK_HERO_OBJECTS; i++) {
        const uint32_t name = stream_get(in);
        for (uint32_t j = 0; j < player->planes.count && count <= i; j++) {
            if (pack_object(game->pack, objects[j])->name_hash == name &&
                is_alone_on_layer(game->pack, &hero, count, objects[j])) {
                hero.objects[count++] = objects[j];
            }
        }
    }
    if (count >= (player->needs_all ? player->planes.count : 1)) {
        game->world->hero = hero;
    }
}

static void read_map(const GameState *game, SaveStream *in) {
    const PackWorld *world = game->world->packed;
    const uint32_t name = stream_get(in);
    const uint32_t fingerprint = stream_get(in);
    uint32_t map = 0;
    while (map + 1 < world->maps.count && name_of(game, map) != name) {
        map++;
    }
    const PackLevel *level = game_map_level(game, map);
    const bool is_same = name_of(game, map) == name && level->fingerprint == fingerprint;
    const uint32_t plane_words = level->plane_bytes / WORD;
    const uint32_t *inside =
        (const void *)pack_level_plane(game->pack, level, pack_rules(game->pack)->inside_plane);
    Word32 *kept = (Word32 *)world_kept_position(game, map).planes;
    for (uint32_t changes = stream_get(in); changes > 0 && !in->failed; changes--) {
        const uint32_t at = stream_get(in);
        const uint32_t cells = stream_get(in);
        if (is_same && at < plane_words * world->kept_plane_count) {
            kept[at] = cells & inside[at % plane_words];
        }
    }
    world_find_witnesses(game, map);
}

bool world_save_read(GameState *game, SaveStream in) {
    World *world = game->world;
    const uint32_t name = stream_get(&in);
    const uint32_t cell = stream_get(&in);
    const uint32_t rest = stream_get(&in);
    const uint32_t steps = stream_get(&in);
    if (in.failed) {
        return false;
    }
    const WorldHeroSave save = {name,           (int16_t)cell,         (int16_t)(cell >> 16),
                                (uint16_t)rest, (uint8_t)(rest >> 16), (uint8_t)(rest >> 24)};
    world_hero_restore(&world->world_hero, &save);
    read_hero(game, &in);
    const bool has_same_objects = stream_get(&in) == cast_fingerprint(game->pack);
    while (has_same_objects && !in.failed && in.at < in.end) {
        read_map(game, &in);
    }
    engine_set_scalars(game->engine, (Scalars){steps, NO_STATUS});
    world_enter_map(game);
    return true;
}
