// Writes each level as the planes that it starts with, so that loading one is only copying. A plane
// that is empty in a level shares that level's one plane of zeros.
#include "src/base/hash.h"
#include "src/base/pack_array.h"
#include "src/lang/queries.h"
#include "src/pack/sections.h"

enum {
    MEGABYTE = 1 << 20,
    // An entry of the undo history has 24 bits for a byte's offset.
    MAX_LEVEL_BYTES = 16 * MEGABYTE,
    MAX_PACK_BYTES = 128 * MEGABYTE,
};

// One of a level's distinct cells.
typedef struct {
    LIST(PackOffset) planes; // the planes that have such a cell
    uint32_t hash;
    uint32_t roles; // see roles_of()
    uint32_t shape; // its roles and the order in which it first appears; 0 until it does
    PackExtent extent;
} CellContent;

typedef struct {
    const PlaneTable *table;
    const PackObject *objects;
    Buffer *pack;
    PackLevel level;
    PackOffset *offsets; // by plane
    PackExtent *extents; // by object
} LevelWriter;

static uint32_t plane_bytes_of(const Level *level) {
    return (level->width * (level->height + 1U) + 63) / 64 * 8;
}

// Planes are written one after another, so the zero bytes after one also come before the next.
static PackOffset reserve_plane(const LevelWriter *writer) {
    return buffer_reserve(writer->pack, writer->level.plane_bytes + PACK_ALIGNMENT, PACK_ALIGNMENT);
}

static void add_to_plane(LevelWriter *writer, CellContent *content, uint16_t plane) {
    if (writer->offsets[plane] == writer->level.empty_plane) {
        writer->offsets[plane] = reserve_plane(writer);
    }
    LIST_PUSH(writer->table->arena, &content->planes, writer->offsets[plane]);
}

// Whether a cell has a player, a subject of a win condition, and a place of one.
static uint32_t roles_of(const Game *game, ObjectSet objects) {
    uint32_t roles = objects_intersect(objects, game->player.set);
    for (uint32_t i = 0; i < game->win_condition_count; i++) {
        roles |= objects_intersect(objects, game->win_conditions[i].subject.set) ? 2U : 0U;
        roles |= objects_intersect(objects, game->win_conditions[i].place.set) ? 4U : 0U;
    }
    return roles;
}

static CellContent content_of(LevelWriter *writer, ObjectSet objects) {
    CellContent content = {.roles = roles_of(writer->table->game, objects)};
    add_to_plane(writer, &content, writer->table->inside);
    for (uint32_t i = 0; i < objects.count; i++) {
        const PlaneList *unions = &writer->table->planes.items[objects.objects[i]].unions;
        add_to_plane(writer, &content, objects.objects[i]);
        for (uint32_t j = 0; j < unions->count; j++) {
            add_to_plane(writer, &content, unions->items[j]);
        }
        // A sum, so that the order of layers does not matter.
        content.hash += writer->objects[objects.objects[i]].name_hash;
    }
    return content;
}

static void fill_planes(LevelWriter *writer, const Level *level, CellContent *contents) {
    uint8_t *const bytes = writer->pack->bytes;
    uint32_t hash = hash_number(hash_number(HASH_START, level->width), level->height);
    uint32_t shape = hash;
    uint32_t kinds = 0;
    for (uint32_t y = 0; y < level->height; y++) {
        for (uint32_t x = 0; x < level->width; x++) {
            CellContent *content = &contents[level->cells[y * level->width + x]];
            if (!content->shape) {
                content->shape = ++kinds << 3 | content->roles;
            }
            shape = hash_number(shape ^ shape >> 15, content->shape);
            content->extent.rows |= 1U << y % 32;
            content->extent.bands |= 1U << (x >> writer->level.band_shift);
            const uint32_t position = x * (level->height + 1U) + y;
            for (uint32_t i = 0; i < content->planes.count; i++) {
                bytes[content->planes.items[i] + position / 8] |= (uint8_t)(1U << position % 8);
            }
            hash = hash_number(hash ^ hash >> 15, content->hash);
        }
    }
    writer->level.fingerprint = hash;
    writer->level.shape = shape;
}

static PackOffset write_extents(const LevelWriter *writer, const Level *level,
                                const CellContent *contents) {
    const uint32_t count = writer->table->game->object_count;
    PackExtent *extents = writer->extents;
    for (uint32_t object = 0; object < count; object++) {
        const uint32_t bits = writer->table->planes.items[object].can_change ? UINT32_MAX : 0;
        extents[object] = (PackExtent){bits, bits};
    }
    for (uint32_t i = 0; i < level->content_count; i++) {
        for (uint32_t j = 0; j < level->contents[i].count; j++) {
            PackExtent *extent = &extents[level->contents[i].objects[j]];
            extent->rows |= contents[i].extent.rows;
            extent->bands |= contents[i].extent.bands;
        }
    }
    return PACK_ARRAY(writer->pack, extents, count).at;
}

// A map's solid cells are part of its shape.
static PackOffset write_floor(LevelWriter *writer, const Level *level) {
    if (!level->cell_flags) {
        return writer->offsets[writer->table->inside];
    }
    const PackOffset offset = reserve_plane(writer);
    uint8_t *bytes = buffer_at(writer->pack, offset);
    for (uint32_t y = 0; y < level->height; y++) {
        for (uint32_t x = 0; x < level->width; x++) {
            const uint32_t position = x * (level->height + 1U) + y;
            const bool is_open = !(level->cell_flags[y * level->width + x] & WORLD_CELL_SOLID);
            bytes[position / 8] |= (uint8_t)(is_open << position % 8);
            writer->level.shape =
                hash_number(writer->level.shape ^ writer->level.shape >> 15, is_open);
        }
    }
    return offset;
}

static PackLevel write_level(LevelWriter *writer, const Level *level) {
    const uint32_t plane_count = writer->table->planes.count;
    writer->level = (PackLevel){.width = level->width,
                                .height = level->height,
                                .plane_bytes = plane_bytes_of(level),
                                .move_limit = level->move_limit};
    while (level->width > 32U << writer->level.band_shift) {
        writer->level.band_shift++;
    }
    buffer_reserve(writer->pack, PACK_ALIGNMENT, PACK_ALIGNMENT);
    writer->level.empty_plane = reserve_plane(writer);
    for (uint32_t i = 0; i < plane_count; i++) {
        writer->offsets[i] = writer->level.empty_plane;
    }
    CellContent *contents = ARENA_NEW(writer->table->arena, CellContent, level->content_count);
    for (uint32_t i = 0; i < level->content_count; i++) {
        contents[i] = content_of(writer, level->contents[i]);
    }
    fill_planes(writer, level, contents);
    writer->level.floor = write_floor(writer, level);
    writer->level.planes = PACK_ARRAY(writer->pack, writer->offsets, plane_count).at;
    writer->level.extents = write_extents(writer, level, contents);
    return writer->level;
}

typedef LIST(PackLevel) PackLevels;

static bool add_level(LevelWriter *writer, const Level *level, uint32_t number, PackLevels *levels,
                      Diagnostics *diagnostics) {
    Arena *arena = diagnostics->arena;
    const uint64_t bytes = (uint64_t)plane_bytes_of(level) * writer->table->planes.count;
    if (bytes > MAX_LEVEL_BYTES) {
        diagnostics_error(
            diagnostics,
            arena_format(arena,
                         "the level on line %u needs %u MB for its %ux%u cells and this game's "
                         "objects, and the limit is %d MB; make it smaller",
                         level->line, (uint32_t)(bytes / MEGABYTE) + 1, level->width, level->height,
                         MAX_LEVEL_BYTES / MEGABYTE));
        return false;
    }
    if (writer->pack->size > MAX_PACK_BYTES) {
        diagnostics_error(diagnostics,
                          arena_format(arena,
                                       "the levels before line %u already fill the limit of %d MB",
                                       level->line, MAX_PACK_BYTES / MEGABYTE));
        return false;
    }
    PackLevel written = write_level(writer, level);
    written.number = number;
    LIST_PUSH(writer->table->arena, levels, written);
    return true;
}

PackList pack_write_levels(const PlaneTable *table, const PackObject *objects,
                           Diagnostics *diagnostics, Buffer *pack) {
    const Game *game = table->game;
    LevelWriter writer = {.table = table, .objects = objects, .pack = pack};
    writer.offsets = ARENA_NEW(table->arena, PackOffset, table->planes.count);
    writer.extents = ARENA_NEW(table->arena, PackExtent, game->object_count);
    PackLevels levels = {0};
    bool fits = true;
    for (uint32_t i = 0; i < game->level_count && fits; i++) {
        fits = add_level(&writer, &game->levels[i], i, &levels, diagnostics);
    }
    for (uint32_t i = 0; i < game->level_count; i++) {
        for (uint32_t j = 0; j < level_board_count(&game->levels[i]) && fits; j++) {
            fits = add_level(&writer, &game->levels[i].world->boards[j], i, &levels, diagnostics);
        }
    }
    return (PackList){PACK_ARRAY(pack, levels.items, levels.count).at,
                      fits ? game->level_count : 0};
}
