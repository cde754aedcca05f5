// What the files of this folder share. docs/saves.md gives the formats.
#pragma once

#include "runtime/game/saves/chunks.h"
#include "runtime/game/saves/saves.h"

enum {
    SAVE_WORD_BYTES = 4,
};

// ---- level_name.c: which level a save is in ----

typedef struct {
    uint32_t fingerprint;
    uint32_t shape; // 0 in a save of the first release
} LevelHashes;

typedef struct {
    uint32_t index;
    uint32_t copy; // how many levels before it are the same
    LevelHashes own;
    LevelHashes previous; // zeros beyond either end
    LevelHashes next;
    uint32_t objects_hash;
    uint32_t ends; // half of the first level's fingerprint and half of the last's, or 0 if unknown
} LevelName;

LevelHashes level_hashes(const Pack *pack, uint32_t level);
// Whether a level is the one saved, but perhaps for the names of its objects.
bool level_matches(const Pack *pack, uint32_t level, LevelHashes saved);
LevelName level_name_of(const Pack *pack, uint32_t level);
// The level that is most like the one named. The pack must have a level.
uint32_t level_name_find(const Pack *pack, const LevelName *name);
// Judges a save by its level alone.
SaveKinship level_name_kinship(const Pack *pack, const LevelName *name, bool has_same_id);

// ---- ticks.c: the levels that have been won ----

bool ticks_exist(const SaveSlots *slots);
// Judges a save by its ticks alone.
SaveKinship ticks_kinship(const SaveSlots *slots, const Pack *pack, bool has_same_id);
// Writes a chunk with the ticks of both saves, and one for `level` if the pack has that level.
void ticks_write(const Pack *pack, const SaveSlots *slots, const SaveSlots *other, uint32_t level,
                 SaveStream *out);
uint32_t ticks_size_bound(const Pack *pack);

// ---- board_record.c: how a position differs from its level's start ----

typedef struct {
    const Pack *pack;
    bool has_masks;        // which say exactly which cells have changed, and take more room
    bool has_same_objects; // as the version of the game that wrote the save
    bool has_only_names;   // for objects, as the first release wrote them
} RecordFormat;

typedef struct {
    uint16_t width;
    uint16_t height;
    LevelHashes hashes;
    SaveStream groups;
    uint32_t floor;  // the level's floor in the last word that the groups hold
    uint32_t anchor; // the level's objects round a cell of that word, or 0
} BoardRecord;

// What came of putting a record on a level that may have been edited since.
typedef struct {
    bool has_conflict;       // the author has edited a cell that play had changed
    bool has_unknown_object; // which was left out
    bool has_lost_player;    // for want of room
    bool is_shift_unsure;    // the anchor matches under no shift
    int16_t shift_x;         // how far the old cells have moved, if the level was resized
    int16_t shift_y;
} BoardMerge;

void object_reference_write(const Pack *pack, uint32_t object, SaveStream *out);
// Returns PACK_NONE if this version of the game has no such object.
uint32_t object_reference_read(const RecordFormat *format, SaveStream *in);

bool board_record_is_empty(const Pack *pack, const Position *position);
void board_record_write(const RecordFormat *format, const Position *position, SaveStream *out);
BoardRecord board_record_take(SaveStream *in);
// The position must be at its level's start. If `engine` is not null, the position is that engine's
// own, and is changed through it.
BoardMerge board_record_apply(const RecordFormat *format, const BoardRecord *record,
                              const Position *position, Engine *engine);
// The most that a record of the first `plane_count` planes takes, unless a cell holds two objects
// of one layer.
uint32_t board_record_size_bound(const RecordFormat *format, const PackLevel *level,
                                 uint32_t plane_count);

// ---- world_save.c ----

void world_save_write(const RecordFormat *format, const GameState *game, SaveStream *out);
// Puts a world that has just been started as the save has it. The engine has the saved scalars.
ResumeResult world_save_read(const RecordFormat *format, GameState *game, SaveStream in);
uint32_t world_save_size_bound(const RecordFormat *format, const PackWorld *world);
// Reads a list of objects. Leaves `hero` alone, and returns false, unless what is left of them is
// still a whole player.
bool world_save_read_hero(const RecordFormat *format, uint32_t count, PackHero *hero,
                          SaveStream *in);

// ---- first_format.c: the positions that the first release saved ----

// That of the game that saved a world, or 0 if the save has no such world.
uint32_t first_format_objects_hash(const SaveSlots *slots);
ResumeResult first_format_resume_world(const SaveSlots *slots, GameState *game);
ResumeResult first_format_resume_level(const SaveSlots *slots, GameState *game,
                                       LevelHashes saved_level);

// ---- position_save.c ----

// In a level, that is its checkpoint. In a world it is the present moment.
void position_save_write(const GameState *game, bool has_masks, SaveStream *out);
ResumeResult position_save_read(GameState *game, uint32_t objects_hash, SaveStream in);
uint32_t position_save_size_bound(const Pack *pack, bool has_masks);
// Puts a level at a saved checkpoint. The engine has the saved scalars.
ResumeResult checkpoint_resume(const RecordFormat *format, GameState *game,
                               const BoardRecord *record);
