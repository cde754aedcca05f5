// Reads the positions that the first release saved, which nothing writes any more. They say less
// than today's, so they outlast fewer edits.
#include "runtime/game/placement.h"
#include "runtime/game/saves/internal.h"
#include "runtime/game/world_internal.h"

enum {
    HERO_NAMES = 4,
    PLACE_WORDS = 4,
    LARGE_LEVEL_CELLS = 1024,
};

static uint32_t count_players(const Pack *pack, const Position *position) {
    const PackList list = pack_rules(pack)->player.planes;
    const uint16_t *players = pack_at(pack, list.at);
    uint32_t count = 0;
    for (uint32_t i = 0; i < list.count; i++) {
        count += position_count(pack, position, players[i]);
    }
    return count;
}

// The groups are as in a board record, but for an object's having only its name. They do not say
// how large the level was, or what it held. So they are laid over an edited level only if it is
// large, and if they fit it and take its players from exactly where they start.
ResumeResult first_format_resume_level(const SaveSlots *slots, GameState *game,
                                       LevelHashes saved_level) {
    const PackLevel *level = game->level;
    const bool is_unedited = saved_level.fingerprint == level->fingerprint;
    if (!is_unedited && level->width * level->height < LARGE_LEVEL_CELLS) {
        return RESUME_FAILED;
    }
    const RecordFormat format = {game->pack, .has_same_objects = is_unedited,
                                 .has_only_names = true};
    const BoardRecord record = {level->width,
                                level->height,
                                {level->fingerprint, level->shape},
                                .groups = chunk_find(slots, CHUNK_FIRST_CHECKPOINT)};
    engine_end_chain(game->engine);
    engine_set_scalars(game->engine, (Scalars){.steps = chunk_get_word(slots, CHUNK_FIRST_STEPS),
                                               .status = NO_STATUS});
    const ResumeResult result = checkpoint_resume(&format, game, &record);
    const bool has_its_players =
        is_unedited || count_players(game->pack, engine_position(game->engine)) ==
                           count_players(game->pack, &(Position){level, .plane_count = 0});
    return result == RESUME_WHOLE && has_its_players ? RESUME_WHOLE : RESUME_FAILED;
}

uint32_t first_format_objects_hash(const SaveSlots *slots) {
    SaveStream in = chunk_find(slots, CHUNK_FIRST_WORLD);
    stream_take(&in, (PLACE_WORDS + HERO_NAMES) * SAVE_WORD_BYTES);
    return stream_get(&in);
}

static uint32_t add_to_hash(uint32_t hash, uint32_t number) {
    return (hash ^ hash >> 15 ^ number) * 16777619U;
}

// What Pack.objects_hash was before an object was added, perhaps on a layer of its own.
static uint32_t objects_hash_without(const Pack *pack, uint32_t added) {
    const uint32_t count = pack->objects.count;
    const uint32_t layer = pack_object(pack, added)->layer;
    const bool is_alone = (added == 0 || pack_object(pack, added - 1)->layer != layer) &&
                          (added + 1 == count || pack_object(pack, added + 1)->layer != layer);
    uint32_t hash = 0;
    for (uint32_t i = 0; i < count; i++) {
        const PackObject *object = pack_object(pack, i);
        const uint32_t old_layer = object->layer - (is_alone && i > added ? 1U : 0U);
        if (i != added) {
            hash =
                add_to_hash(add_to_hash(hash, object->name_hash), old_layer * 2 + object->is_fixed);
        }
    }
    return hash;
}

// The save only numbers its planes, so it can be used if the objects are as they were, or are so
// but for one. Gives the slot of that one, or PACK_NONE.
static bool find_added_slot(const Pack *pack, uint32_t objects_hash, uint32_t *slot) {
    *slot = PACK_NONE;
    for (uint32_t i = 0; objects_hash != pack->objects_hash && i < pack->objects.count; i++) {
        if (objects_hash_without(pack, i) == objects_hash) {
            *slot = slot_of_object(pack, i);
            return true;
        }
    }
    return objects_hash == pack->objects_hash;
}

// A map's changes are the words of its kept planes that differ from its start. Returns false if the
// map has been edited, and they cannot be used.
static bool read_map(const GameState *game, uint32_t added_slot, SaveStream *in) {
    const PackWorld *world = game->world->packed;
    const void *source = game->world->world_hero.source;
    const uint32_t name = stream_get(in);
    const uint32_t fingerprint = stream_get(in);
    uint16_t map = 0;
    while (map + 1U < world->maps.count && world_map(source, map).name_hash != name) {
        map++;
    }
    const PackLevel *level = game_map_level(game, map);
    const bool is_same =
        world_map(source, map).name_hash == name && level->fingerprint == fingerprint;
    const uint32_t plane_words = level->plane_bytes / SAVE_WORD_BYTES;
    const uint32_t *inside =
        (const void *)pack_level_plane(game->pack, level, pack_rules(game->pack)->inside_plane);
    Word32 *kept = (Word32 *)world_kept_position(game, map).planes;
    for (uint32_t changes = stream_get(in); changes > 0 && !in->failed; changes--) {
        const uint32_t old_at = stream_get(in);
        const uint32_t at = old_at + (old_at / plane_words >= added_slot ? plane_words : 0);
        const uint32_t cells = stream_get(in);
        if (is_same && at < plane_words * world->kept_plane_count) {
            kept[at] = cells & inside[at % plane_words];
        }
    }
    if (is_same) {
        world_find_witnesses(game, map);
        exchange_keep_traded(game, map);
    }
    return is_same;
}

ResumeResult first_format_resume_world(const SaveSlots *slots, GameState *game) {
    World *world = game->world;
    SaveStream in = chunk_find(slots, CHUNK_FIRST_WORLD);
    const uint32_t name = stream_get(&in);
    const uint32_t cell = stream_get(&in);
    const uint32_t rest = stream_get(&in);
    const uint32_t steps = stream_get(&in);
    if (in.failed) {
        return RESUME_FAILED;
    }
    const WorldHeroSave save = {name,           (int16_t)cell,         (int16_t)(cell >> 16),
                                (uint16_t)rest, (uint8_t)(rest >> 16), (uint8_t)(rest >> 24)};
    const RecordFormat format = {game->pack, .has_only_names = true};
    bool is_whole = world_hero_restore(&world->world_hero, &save);
    is_whole &= world_save_read_hero(&format, HERO_NAMES, &world->hero, &in);
    uint32_t added_slot;
    const bool knows_objects = find_added_slot(game->pack, stream_get(&in), &added_slot);
    is_whole &= knows_objects || in.at == in.end;
    world_reset_maps(game);
    while (knows_objects && !in.failed && in.at < in.end) {
        is_whole &= read_map(game, added_slot, &in);
    }
    engine_end_chain(game->engine);
    engine_set_scalars(game->engine, (Scalars){.steps = steps, .status = NO_STATUS});
    world_enter_map(game);
    return is_whole ? RESUME_WHOLE : RESUME_PARTIAL;
}
