// Saves a world whole: the hero, the board that he is on, what Restart would bring back, and a
// board record for each other map that has changed. A map is found again by its name or, if its
// file has been renamed, by its shape.
#include "format/text.h"
#include "runtime/base/integers.h"
#include "runtime/game/placement.h"
#include "runtime/game/saves/internal.h"
#include "runtime/game/world_internal.h"

enum {
    FLAG_MAY_FLY = 1 << 0,
    FLAG_IS_ARRIVING = 1 << 1, // a door or the goal in his cell has yet to act
    FLAG_IS_ALIVE = 1 << 2,
    FLAG_IS_IN_OPENING = 1 << 3,
    FLAG_HAS_CHECKPOINT = 1 << 4, // these two say that there is such a record
    FLAG_HAS_MOVE_START = 1 << 5,
    FLAG_IS_EXCHANGING = 1 << 6,
    FLAG_CARRIES_OTHER = 1 << 7, // than when the move began
    FACING_SHIFT = 8,            // two bits
    MAP_COUNT_SHIFT = 16,
    HEADER_WORDS = 9,    // with the counts of the two lists of objects
    REFERENCE_WORDS = 2, // for each object in those
    MAP_WORDS = 2,       // before a map's record
};

typedef enum {
    MAP_AS_LEFT,
    MAP_AT_RESTART,
} MapRecordKind;

static WorldMap map_of(const GameState *game, uint32_t map) {
    return world_map(game->world->world_hero.source, (uint16_t)map);
}

static uint16_t map_count(const GameState *game) {
    return (uint16_t)game->world->packed->maps.count;
}

static bool has_exchanges(const Pack *pack) {
    return pack->flags & PACK_HAS_EXCHANGES;
}

// ---- Writing ----

static uint32_t flags_of(const GameState *game) {
    const World *world = game->world;
    const bool is_in_move = has_exchanges(game->pack) && game->again != AGAIN_NONE;
    return (world->world_hero.may_fly ? FLAG_MAY_FLY : 0U) |
           (world->world_hero.tick ? FLAG_IS_ARRIVING : 0U) |
           (world_has_hero(game) ? FLAG_IS_ALIVE : 0U) |
           (world->is_in_opening ? FLAG_IS_IN_OPENING : 0U) |
           (game->pack->flags & PACK_HAS_RESTART_POSITION ? FLAG_HAS_CHECKPOINT : 0U) |
           (is_in_move ? FLAG_HAS_MOVE_START : 0U) |
           (is_in_move && world->is_exchanging ? FLAG_IS_EXCHANGING : 0U) |
           (is_in_move && world->carried != exchange_carried(game) ? FLAG_CARRIES_OTHER : 0U) |
           (uint32_t)world->world_hero.place.facing << FACING_SHIFT |
           (uint32_t)map_count(game) << MAP_COUNT_SHIFT;
}

// Towns are numbered by the alphabet, so the save has the name of the town's map.
static uint32_t town_name(const GameState *game) {
    const uint16_t town = game->world->world_hero.town;
    for (uint32_t map = 0; town != WORLD_NONE && map < map_count(game); map++) {
        if (map_of(game, map).town == town) {
            return map_of(game, map).name_hash;
        }
    }
    return 0;
}

static void write_hero(const Pack *pack, WorldPlace place, const PackHero *hero, SaveStream *out) {
    const uint32_t count = hero_object_count(hero);
    stream_put(out, (uint16_t)place.x | (uint32_t)(uint16_t)place.y << 16);
    stream_put(out, count);
    for (uint32_t i = 0; i < count; i++) {
        object_reference_write(pack, hero->objects[i], out);
    }
}

// The world's own level has the hero on it, so every record is made against the map.
static void write_on_map(const RecordFormat *format, const GameState *game, Position position,
                         SaveStream *out) {
    position.level = game_map_level(game, game->world->map);
    board_record_write(format, &position, out);
}

static void write_map(const RecordFormat *format, const GameState *game, uint32_t map,
                      MapRecordKind kind, SaveStream *out) {
    const Position position =
        kind == MAP_AS_LEFT ? world_kept_position(game, map) : world_start_position(game, map);
    if (!board_record_is_empty(game->pack, &position)) {
        stream_put(out, kind);
        stream_put(out, map_of(game, map).name_hash);
        board_record_write(format, &position, out);
    }
}

void world_save_write(const RecordFormat *format, const GameState *game, SaveStream *out) {
    const World *world = game->world;
    const Position *checkpoint = engine_checkpoint(game->engine);
    const uint32_t flags = flags_of(game);
    stream_put(out, flags);
    stream_put(out, world->packed->names_sum);
    stream_put(out, map_of(game, world->map).name_hash);
    stream_put(out, town_name(game));
    stream_put(out, checkpoint->scalars->steps);
    stream_put(out, checkpoint->scalars->status);
    write_hero(game->pack, world->world_hero.place, &world->hero, out);
    write_hero(game->pack, world->entry, &world->entry_hero, out);
    write_on_map(format, game, *engine_position(game->engine), out);
    if (flags & FLAG_HAS_CHECKPOINT) {
        write_on_map(format, game, *checkpoint, out);
    }
    if (flags & FLAG_HAS_MOVE_START) {
        write_on_map(format, game, world_kept_position(game, world->map), out);
    }
    for (uint32_t map = 0; world->packed->kept_plane_count > 0 && map < map_count(game); map++) {
        if (map != world->map) {
            write_map(format, game, map, MAP_AS_LEFT, out);
        }
        if (has_exchanges(game->pack)) {
            write_map(format, game, map, MAP_AT_RESTART, out);
        }
    }
}

// The hero's map has a record with players in place of its usual one, and perhaps two more.
uint32_t world_save_size_bound(const RecordFormat *format, const PackWorld *world) {
    const Pack *pack = format->pack;
    const uint32_t slot_count = pack_rules(pack)->slots.count;
    const uint32_t hero_objects = min_u32(slot_count - world->kept_plane_count, PACK_HERO_OBJECTS);
    uint64_t total =
        (HEADER_WORDS + 1 + 2 * hero_objects * REFERENCE_WORDS) * (uint64_t)SAVE_WORD_BYTES;
    uint64_t most_extra = 0;
    for (uint32_t map = 0; map < world->maps.count; map++) {
        const PackLevel *level = pack_level(pack, pack_world_map(pack, world, map)->level);
        const uint64_t kept = world->kept_plane_count
                                  ? board_record_size_bound(format, level, world->kept_plane_count)
                                  : 0;
        const uint64_t whole = board_record_size_bound(format, level, slot_count);
        const uint64_t extra = whole * (pack->flags & PACK_HAS_RESTART_POSITION ? 2 : 1) -
                               (has_exchanges(pack) ? 0 : kept);
        total += (kept ? MAP_WORDS * SAVE_WORD_BYTES + kept : 0) * (has_exchanges(pack) ? 2 : 1);
        most_extra = extra > most_extra ? extra : most_extra;
    }
    return (uint32_t)(total + most_extra);
}

// ---- Reading ----

typedef struct {
    const RecordFormat *format;
    GameState *game;
    uint32_t flags;
    bool is_whole;
    uint32_t name_change; // of the sum of the maps' name hashes
} WorldReader;

static bool fits_hero(const Pack *pack, const uint16_t *objects, uint32_t count, uint32_t object) {
    const PackList list = pack_rules(pack)->player.planes;
    const uint16_t *players = pack_at(pack, list.at);
    bool fits = false;
    for (uint32_t i = 0; i < list.count; i++) {
        fits |= players[i] == object && !pack_object(pack, object)->is_fixed;
    }
    for (uint32_t i = 0; fits && i < count; i++) {
        fits = pack_object(pack, objects[i])->layer != pack_object(pack, object)->layer;
    }
    return fits && count < PACK_HERO_OBJECTS;
}

bool world_save_read_hero(const RecordFormat *format, uint32_t count, PackHero *hero,
                          SaveStream *in) {
    const PackFilter *player = &pack_rules(format->pack)->player;
    PackHero found;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count && !in->failed; i++) {
        const uint32_t object = object_reference_read(format, in);
        if (fits_hero(format->pack, found.objects, kept, object)) {
            found.objects[kept++] = (uint16_t)object;
        }
    }
    if (kept < (player->needs_all ? player->planes.count : 1)) {
        return false;
    }
    for (uint32_t i = 0; i < PACK_HERO_OBJECTS && (i < kept || hero->objects[i] != PACK_NONE);
         i++) {
        hero->objects[i] = i < kept ? found.objects[i] : PACK_NONE;
    }
    return true;
}

// Returns WORLD_NONE if the world no longer has the map. If one map alone has been renamed, the
// change in the sum of the names gives its new name. Going by shape is safe only if no map has been
// removed, and only one has that shape.
static uint16_t find_map(const WorldReader *reader, uint32_t name, const BoardRecord *record) {
    const GameState *game = reader->game;
    uint16_t alike = WORLD_NONE;
    uint32_t alike_count = 0;
    for (uint16_t map = 0; map < map_count(game); map++) {
        if (map_of(game, map).name_hash == name) {
            return map;
        }
    }
    for (uint16_t map = 0; map < map_count(game); map++) {
        if (map_of(game, map).name_hash == name + reader->name_change) {
            return map;
        }
        if (record && game_map_level(game, map)->shape == record->hashes.shape) {
            alike = map;
            alike_count++;
        }
    }
    return alike_count == 1 && map_count(game) >= reader->flags >> MAP_COUNT_SHIFT ? alike
                                                                                   : WORLD_NONE;
}

static BoardMerge apply(WorldReader *reader, const BoardRecord *record, const Position *position,
                        Engine *engine) {
    if (!engine) {
        position_reset(reader->game->pack, position);
    }
    const BoardMerge merge = board_record_apply(reader->format, record, position, engine);
    reader->is_whole &= !merge.has_conflict && !merge.has_unknown_object;
    return merge;
}

static void read_maps(WorldReader *reader, SaveStream in) {
    const GameState *game = reader->game;
    while (in.at < in.end && !in.failed) {
        const uint32_t kind = stream_get(&in);
        const uint32_t name = stream_get(&in);
        const BoardRecord record = board_record_take(&in);
        const uint16_t map = find_map(reader, name, &record);
        if (map == WORLD_NONE) {
            reader->is_whole = false;
        } else if (kind == MAP_AS_LEFT) {
            const Position kept = world_kept_position(game, map);
            apply(reader, &record, &kept, NULL);
            world_find_witnesses(game, map);
        } else if (has_exchanges(game->pack)) {
            const Position start = world_start_position(game, map);
            apply(reader, &record, &start, NULL);
        }
    }
}

// A checkpoint that an edit has spoiled gives way to the map's start.
static void read_checkpoint(WorldReader *reader, const BoardRecord *record) {
    GameState *game = reader->game;
    const Position *checkpoint = engine_checkpoint(game->engine);
    if (reader->flags & FLAG_HAS_CHECKPOINT && checkpoint->plane_count > 0 &&
        apply(reader, record, checkpoint, NULL).has_conflict) {
        game->world->is_in_opening = true;
        world_load_map(game);
    }
}

static WorldPlace shifted_place(uint32_t cell, WorldPlace place, BoardMerge merge) {
    place.x = (int16_t)((int16_t)cell + merge.shift_x);
    place.y = (int16_t)((int16_t)(cell >> 16) + merge.shift_y);
    return place;
}

// If his cell has been made solid or cut off, the hero goes to the map's landing.
static BoardMerge read_board(WorldReader *reader, const BoardRecord *record, uint32_t cell) {
    GameState *game = reader->game;
    WorldHero *world_hero = &game->world->world_hero;
    const BoardMerge merge = apply(reader, record, engine_position(game->engine), game->engine);
    reader->is_whole &= !merge.is_shift_unsure;
    WorldPlace place = shifted_place(cell, world_hero->place, merge);
    place.facing = reader->flags >> FACING_SHIFT & 3;
    const bool is_lost =
        merge.has_lost_player || (reader->flags & FLAG_IS_ALIVE && !world_has_hero(game));
    if (is_lost ? level_is_floor(game->pack, game->level, place)
                : level_contains(game->level, place)) {
        world_hero->place = place;
    }
    if (is_lost) {
        world_store_board(game);
        world_load_map(game);
        world_put_hero(game);
        reader->flags &= ~(uint32_t)FLAG_IS_ARRIVING;
        reader->is_whole = false;
    }
    return merge;
}

// The parts of the save that are about the hero's own map.
typedef struct {
    Scalars at_restart;
    uint32_t cell;
    uint32_t entry_cell;
    SaveStream entry_hero;
    BoardRecord board;
    BoardRecord checkpoint;
    BoardRecord move_start;
} OwnMap;

static SaveStream take_hero(SaveStream *in) {
    SaveStream count = *in;
    const uint32_t objects = min_u32(stream_get(&count), PACK_HERO_OBJECTS);
    return stream_take(in, (1 + objects * REFERENCE_WORDS) * SAVE_WORD_BYTES);
}

static void read_hero(WorldReader *reader, PackHero *hero, SaveStream in) {
    const uint32_t count = stream_get(&in);
    reader->is_whole &= world_save_read_hero(reader->format, count, hero, &in);
}

static void enter_own_map(WorldReader *reader, uint16_t map, const OwnMap *saved) {
    GameState *game = reader->game;
    World *world = game->world;
    const Scalars scalars = game_scalars(game);
    world_hero_place_at(&world->world_hero, map_of(game, map).landing);
    world_load_map(game);
    read_checkpoint(reader, &saved->checkpoint);
    const BoardMerge merge = read_board(reader, &saved->board, saved->cell);
    engine_set_scalars(game->engine, scalars);
    engine_clear_undo(game->engine);
    *engine_checkpoint(game->engine)->scalars = saved->at_restart;
    world_resume(game, reader->flags & FLAG_IS_ARRIVING);

    const WorldPlace entry = shifted_place(saved->entry_cell, world->world_hero.place, merge);
    world->entry = level_is_floor(game->pack, game->level, entry) ? entry : world->world_hero.place;
    read_hero(reader, &world->entry_hero, saved->entry_hero);
    world->is_in_opening = reader->flags & FLAG_IS_IN_OPENING;
    exchange_begin_move(game);
    if (reader->flags & FLAG_HAS_MOVE_START) {
        const Position move_start = world_kept_position(game, map);
        apply(reader, &saved->move_start, &move_start, NULL);
        world->is_exchanging = reader->flags & FLAG_IS_EXCHANGING;
        world->carried += reader->flags & FLAG_CARRIES_OTHER;
    }
}

ResumeResult world_save_read(const RecordFormat *format, GameState *game, SaveStream in) {
    World *world = game->world;
    WorldReader reader = {format, game, stream_get(&in), .is_whole = true};
    reader.name_change = world->packed->names_sum - stream_get(&in);
    const uint32_t name = stream_get(&in);
    const uint32_t town = stream_get(&in);
    OwnMap saved = {.at_restart = {.steps = stream_get(&in)}};
    const uint32_t status = stream_get(&in);
    saved.at_restart.status = status < pack_text(game->pack)->messages.count ? status : NO_STATUS;
    saved.cell = stream_get(&in);
    read_hero(&reader, &world->hero, take_hero(&in));
    saved.entry_cell = stream_get(&in);
    saved.entry_hero = take_hero(&in);
    saved.board = board_record_take(&in);
    saved.checkpoint = reader.flags & FLAG_HAS_CHECKPOINT ? board_record_take(&in) : saved.board;
    saved.move_start = reader.flags & FLAG_HAS_MOVE_START ? board_record_take(&in) : saved.board;
    if (in.failed) {
        return RESUME_FAILED;
    }
    world_reset_maps(game);
    read_maps(&reader, in);
    const uint16_t map = find_map(&reader, name, &saved.board);
    if (map != WORLD_NONE) {
        enter_own_map(&reader, map, &saved);
    } else {
        world_hero_start(&world->world_hero, world->world_hero.source);
        world_enter_map(game);
        exchange_begin_move(game);
    }
    const uint16_t town_map = town ? find_map(&reader, town, NULL) : WORLD_NONE;
    if (town_map != WORLD_NONE || !town) {
        world->world_hero.town = town ? map_of(game, town_map).town : WORLD_NONE;
    }
    world->world_hero.may_fly = reader.flags & FLAG_MAY_FLY;
    return reader.is_whole && map != WORLD_NONE ? RESUME_WHOLE : RESUME_PARTIAL;
}
