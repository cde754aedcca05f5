// The pack: a compiled game, as every runtime reads it in place.
//
// It is little-endian and starts on an 8-byte boundary. A field of type PackOffset counts bytes
// from the start of the pack. This file has the pack's header, objects and levels. Each other
// section has its own file in format/.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "format/options.h"

enum {
    PACK_MAGIC = 0x414C5354, // "TSLA"
    PACK_VERSION = 1,
    PACK_ALIGNMENT = 8,
    PACK_NONE = 0xFFFF, // stands for no plane, or no sound
};

typedef uint32_t PackOffset;

typedef struct {
    PackOffset at;
    uint32_t count;
} PackList;

// The bits of Pack.flags that options set.
#define FLAG_CONSTANT(name, constant, bit, help) constant = 1 << (bit),
enum {
    FOR_EACH_OPTION(FLAG_CONSTANT, SKIP_ROW, SKIP_ROW)
};
#undef FLAG_CONSTANT

// The bits of Pack.flags that the compiler works out.
enum {
    PACK_HAS_CHECKPOINTS = 1 << 8,
    PACK_STATUS_LINE = 1 << 9, // there is one, for the author's text or for a move limit's gauge
    PACK_HAS_WORLDS = 1 << 20,
    PACK_HAS_TOWNS = 1 << 21,     // the hero can fly to them
    PACK_COUNTS_STEPS = 1 << 22,  // because a status line shows them, or a world's save holds them
    PACK_HAS_EXCHANGES = 1 << 23, // rules can change what the hero of a world carries
    // Restart may need more than the level's start, so the engine keeps a whole position for it.
    PACK_HAS_RESTART_POSITION = 1 << 24,
};

typedef enum {
    PACK_SOUND_SFX0, // to PACK_SOUND_SFX0 + 10
    PACK_SOUND_CANCEL = 11,
    PACK_SOUND_CLOSE_MESSAGE,
    PACK_SOUND_END_GAME,
    PACK_SOUND_END_LEVEL,
    PACK_SOUND_RESTART,
    PACK_SOUND_SHOW_MESSAGE,
    PACK_SOUND_START_GAME,
    PACK_SOUND_START_LEVEL,
    PACK_SOUND_TITLE_SCREEN,
    PACK_SOUND_UNDO,
    PACK_SOUND_EVENT_COUNT,
} PackSoundEvent;

enum {
    PACK_ANY_NUMBER = 0xFF,
};

// An object's part in the exchanges of a world's hero.
enum {
    PACK_TRADE_COUNTED = 1 << 0, // an exchange may add or remove it
    PACK_TRADE_MOVED = 1 << 1,   // an exchange may move it
    PACK_TRADE_BODY = 1 << 2,    // a player that the hero is alive as
};

typedef struct {
    uint32_t name_hash; // identifies the object in saves
    // A save finds a renamed object by these hashes: of its picture, and of its place among the
    // objects.
    uint16_t picture_hash;
    uint16_t order_hash;
    uint16_t layer;
    uint16_t is_fixed; // no turn can add, remove or move it

    // The rest is 0 in a game with no world.
    //
    // Players of one class carry the same things, and differ only in looks, such as the way that
    // they face. Class 0 carries nothing.
    uint16_t item_class;
    // Objects other than players have one family if rules can turn them into each other, however
    // indirectly. It is the number of the first of them.
    uint16_t family;
    uint16_t stays_put; // nothing on its layer moves or is added, so it can only be removed
    // Rules make at most this many of it for each object of its family that a map starts with; or
    // PACK_ANY_NUMBER.
    uint8_t max_created;
    uint8_t trade; // PACK_TRADE_ bits
} PackObject;

// The rows, and the bands of columns, of a level in which an object can ever be. Loading and
// drawing use this to skip most of a game's decorative objects.
typedef struct {
    uint32_t rows;  // bit y % 32 for row y
    uint32_t bands; // bit x >> PackLevel.band_shift for column x
} PackExtent;

// A level is stored as bit-planes. Cell (x, y) is bit x * (height + 1) + y, counting from the
// low bit of the first byte. The spare bit after each column is always zero, so that no pattern
// can wrap round. A plane is padded to 8 bytes, with 8 zero bytes before and after it.
typedef struct {
    uint16_t width;
    uint16_t height;
    uint32_t plane_bytes;
    uint32_t fingerprint;   // a hash of its size and objects, which identifies it in saves
    uint32_t shape;         // a hash of which cells are alike, which outlasts new names for objects
    PackOffset empty_plane; // all zeros
    PackOffset planes;      // a PackOffset for each plane; objects come first
    PackOffset extents;     // a PackExtent for each object
    uint32_t band_shift;
    uint32_t move_limit; // 0 for none
    PackOffset floor;    // a plane of the cells that movement can enter
    uint32_t number;     // the level's number from 0; a world's maps all have that of the world
    PackOffset world;    // the PackWorld that it belongs to, or 0
} PackLevel;

// An entry of the LEVELS section.
typedef struct {
    uint32_t is_message;
    uint32_t index; // of the message or the level
} PackStage;

typedef struct {
    uint32_t magic;
    uint32_t version;
    uint32_t size;
    uint32_t flags;
    uint32_t game_id; // a hash of title and author, which tells one game's saves from another's
    uint32_t objects_hash; // of their names and layers, and which can change
    uint32_t start_level;  // counts from 1; 0 starts at the title
    FOR_EACH_OPTION(SKIP_ROW, OPTION_TIME_FIELD, SKIP_ROW) // such as again_ms
    // Sound numbers or PACK_NONE; the last is padding.
    uint16_t event_sounds[PACK_SOUND_EVENT_COUNT + 1];
    PackList objects; // PackObject
    PackList levels;  // PackLevel
    PackList stages;  // PackStage
    PackOffset rules; // PackRules
    PackOffset art;   // PackArt; 0 in a pack that is never shown
    PackOffset text;  // PackText; 0 when `art` is
    PackOffset story; // PackStory; 0 when `art` is
    PackOffset audio; // PackAudio; 0 in a pack that is never heard
    // An array with each board's PackScenery offset or 0; or 0 if no board has scenery.
    PackOffset scenery;
    // The length of the array `levels`, in which the maps of worlds follow the levels.
    uint32_t board_count;
    // The most memory that any world needs to remember its maps: as the hero has left them and,
    // with PACK_HAS_EXCHANGES, as Restart finds them.
    uint32_t kept_bytes;
} Pack;

static inline const void *pack_at(const Pack *pack, PackOffset offset) {
    return (const uint8_t *)pack + offset;
}

static inline const PackObject *pack_object(const Pack *pack, uint32_t index) {
    return (const PackObject *)pack_at(pack, pack->objects.at) + index;
}

static inline const PackLevel *pack_level(const Pack *pack, uint32_t index) {
    return (const PackLevel *)pack_at(pack, pack->levels.at) + index;
}

static inline const PackStage *pack_stage(const Pack *pack, uint32_t index) {
    return (const PackStage *)pack_at(pack, pack->stages.at) + index;
}

// Returns a plane as it is when the level starts. An object's plane has the object's number.
static inline const uint8_t *pack_level_plane(const Pack *pack, const PackLevel *level,
                                              uint32_t plane) {
    return pack_at(pack, ((const PackOffset *)pack_at(pack, level->planes))[plane]);
}
