// The pack: a compiled game, as every runtime reads it in place.
//
// It is little-endian and starts on an 8-byte boundary. A field of type PackOffset counts bytes
// from the start of the pack.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum {
    PACK_MAGIC = 0x414C5354, // "TSLA"
    PACK_VERSION = 1,
    PACK_ALIGNMENT = 8,
    PACK_NONE = 0xFFFF, // no plane, no sound
};

typedef uint32_t PackOffset;

typedef struct {
    PackOffset at;
    uint32_t count;
} PackList;

// ---- The game as a whole ----

enum {
    PACK_RUN_RULES_ON_LEVEL_START = 1 << 0,
    PACK_REQUIRE_PLAYER_MOVEMENT = 1 << 1,
    PACK_THROTTLE_MOVEMENT = 1 << 2,
    PACK_NO_REPEAT_ACTION = 1 << 3,
    PACK_NO_ACTION = 1 << 4,
    PACK_NO_UNDO = 1 << 5,
    PACK_NO_RESTART = 1 << 6,
    PACK_SCANLINE = 1 << 9,
    PACK_HAS_CHECKPOINTS = 1 << 10,
    PACK_STATUS_LINE = 1 << 20,
    PACK_STEP_COUNTER = 1 << 21, // only with a status line
    PACK_LEVEL_SELECT = 1 << 22,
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

typedef struct {
    uint32_t name_hash; // names the object in saves
    uint16_t layer;
    uint16_t is_fixed; // no turn can add, remove or move it
} PackObject;

// A level is stored as bit-planes. Cell (x, y) is bit x * (height + 1) + y, counting from the
// low bit of the first byte. The spare bit after each column is always zero, so that no pattern
// can wrap round. A plane is padded to 8 bytes, with 8 zero bytes before and after it.
typedef struct {
    uint16_t width;
    uint16_t height;
    uint32_t plane_bytes;
    uint32_t fingerprint;   // of the size and each cell's object names: names the level in saves
    PackOffset empty_plane; // all zeros
    PackOffset planes;      // a PackOffset for each plane; objects come first
    // A uint32_t for each object, with bit y % 32 set if it can ever be in row y. Drawing skips
    // most of a game's ornaments by these.
    PackOffset row_bits;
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
    uint32_t game_id;     // a hash of title and author: tells one game's save from another's
    uint32_t start_level; // counts from 1; 0 starts at the title
    uint32_t key_repeat_ms;
    uint32_t again_ms;
    uint32_t realtime_ms;                              // 0 in a turn-based game
    uint16_t event_sounds[PACK_SOUND_EVENT_COUNT + 1]; // sound numbers or PACK_NONE; one pads
    PackList objects;                                  // PackObject
    PackList levels;                                   // PackLevel
    PackList stages;                                   // PackStage
    PackOffset rules;                                  // PackRules
    PackOffset art;                                    // PackArt; 0 in a pack that is never shown
    PackOffset text;                                   // PackText; likewise
    PackOffset story;                                  // PackStory; likewise
    PackOffset audio;                                  // PackAudio; 0 in a pack that is never heard
    PackOffset scenery; // for each level, the PackOffset of its PackScenery or 0; 0 if none has any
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

// A plane as the level starts. An object's plane has the object's number.
static inline const uint8_t *pack_level_plane(const Pack *pack, const PackLevel *level,
                                              uint32_t plane) {
    return pack_at(pack, ((const PackOffset *)pack_at(pack, level->planes))[plane]);
}

// ---- Rules ----
//
// Rules read and write planes. There is a plane for each object, for each motion that a layer can
// have, and for each union of those that a rule asks about, such as "anything on this layer". The
// members of a union share a layer, so they never overlap, and it is kept up to date by XOR.

enum {
    PACK_MOTION_COUNT = 5, // up, down, left, right, action
    PACK_MOTION_ACTION = 4,
};

typedef enum {
    PACK_GAIN,
    PACK_LOSS,
} PackChange;

// Bit n of `rules` stands for rule 32 * word + n. A list of these ends with no rules.
typedef struct {
    uint32_t word;
    uint32_t rules;
} PackWake;

enum {
    PACK_PLANE_FIXED = 1 << 0,   // never changes, so it is read from the pack
    PACK_PLANE_CROWDED = 1 << 1, // on a layer where `random` can put two objects in one cell
};

typedef struct {
    PackOffset wakes[2]; // for each PackChange, the rules that it may give work to
    PackOffset gated;    // likewise, the rules that are shut out while it is empty; or 0
    PackOffset unions;   // uint16_t: the unions that it is in, then PACK_NONE
    PackOffset members;  // likewise, those that are not fixed; 0 if it is no union
    uint16_t family;     // the union of all that it shares a cell's layer with
    uint16_t slot;       // its rank among the objects that are not fixed, or PACK_NONE
    uint16_t mover;      // of an object's layer, or PACK_NONE
    uint16_t flags;
} PackPlane;

// A layer that can have motion. Where only the input gives it any, and no rule asks which, `moving`
// is its one plane of motion.
typedef struct {
    uint16_t occupied;
    uint16_t moving;
    uint16_t motions[PACK_MOTION_COUNT]; // PACK_NONE where it never has that one
    uint16_t rigid_slot;                 // its rank among the layers that rigid rules mark
    PackList sounds;                     // PackMoveSound
} PackMover;

typedef struct {
    uint16_t object;
    uint16_t sound;
    uint16_t rank; // among all the game's object sounds
    uint8_t motions;
    uint8_t when_blocked;
} PackMoveSound;

typedef struct {
    PackList objects; // uint16_t
    uint16_t sound;
    uint16_t change; // a PackChange
} PackChangeSound;

// A plane that must, or must not, hold the segment's nth cell.
typedef struct {
    uint16_t plane;
    uint16_t cell;
} PackTerm;

typedef enum {
    PACK_EDIT_ADD,              // to a plane whose family has nothing else there
    PACK_EDIT_REMOVE,           // from a plane, or from whichever member of a union is there
    PACK_EDIT_PLACE,            // add to a plane, and remove from the rest of its family
    PACK_EDIT_RANDOM_DIRECTION, // for a mover
    PACK_EDIT_CHOOSE,           // at random, one of the n branches that follow
    PACK_EDIT_BRANCH,           // of the n edits that follow
    PACK_EDIT_RIGID,            // marks the n rigid slots that follow, each written as an edit
} PackEditKind;

enum {
    PACK_EDIT_KIND_BITS = 4,
};

typedef struct {
    uint16_t operand;
    uint16_t cell_and_kind; // cell << PACK_EDIT_KIND_BITS | kind
} PackEdit;

// A run of neighbouring cells: a pattern, or a part of one between ellipses. It is followed by its
// required terms, which keep all its cells inside the level, its forbidden terms, its edits, and
// then the rule's next segment.
typedef struct {
    uint16_t required_count;
    uint16_t term_count;
    uint16_t length;
    uint16_t follows_ellipsis;
    uint32_t edit_count;
} PackSegment;

typedef enum {
    PACK_COMMAND_SFX0, // to PACK_COMMAND_SFX0 + 10
    PACK_COMMAND_AGAIN = 11,
    PACK_COMMAND_CANCEL,
    PACK_COMMAND_CHECKPOINT,
    PACK_COMMAND_MESSAGE,
    PACK_COMMAND_RESTART,
    PACK_COMMAND_WIN,
    PACK_COMMAND_STATUS,
    PACK_COMMAND_COUNT,
} PackCommand;

typedef struct {
    uint32_t bits; // 1 << PackCommand
    uint32_t message;
    uint32_t status; // a message too
    uint32_t sfx_count;
    uint8_t sfx[]; // in the order written
} PackCommands;

enum {
    // Its matches cannot disturb each other, so they are applied a word at a time.
    PACK_RULE_PARALLEL = 1 << 0,
    // A match counts even when the board is as it was: for commands, chance or rigid marks.
    PACK_RULE_RESTLESS = 1 << 1,
    PACK_RULE_HAS_EDITS = 1 << 2,
    PACK_RULE_HAS_ELLIPSIS = 1 << 3,
};

typedef struct {
    PackOffset segments;
    PackOffset commands; // 0 if it has none
    uint32_t group;
    uint8_t segment_count;
    uint8_t direction; // a motion
    uint8_t flags;
    uint8_t rigid_group; // as in PackGroup, if this rule is rigid
} PackRule;

typedef struct {
    uint32_t first_rule;
    uint32_t end_rule;
} PackSpan;

typedef struct {
    PackSpan rules;
    uint16_t is_random;
    uint16_t rigid_group; // counts the groups that have a rigid rule, from 1; otherwise 0
} PackGroup;

typedef struct {
    PackSpan rules;
    PackList loops; // PackSpan
} PackPhase;

// Cells that are in any, or all, of some planes.
typedef struct {
    PackList planes; // uint16_t
    uint32_t needs_all;
} PackFilter;

typedef enum {
    PACK_WIN_NO,
    PACK_WIN_SOME,
    PACK_WIN_ALL,
} PackQuantifier;

typedef struct {
    uint32_t quantifier;
    PackFilter subject;
    PackFilter place;
} PackWinCondition;

enum {
    PACK_RULES_USE_CHANCE = 1 << 0,
    PACK_RULES_MOVE_LATE = 1 << 1, // a late `randomdir` leaves motion for the next turn
};

typedef struct {
    uint32_t flags;
    PackList planes;       // PackPlane
    uint32_t inside_plane; // holds every cell of the level
    PackList slots;        // uint16_t: the objects that are not fixed
    PackList movers;       // PackMover, in layer order
    uint32_t rigid_slot_count;
    PackList rules;  // PackRule
    PackList groups; // PackGroup
    uint32_t most_segments;
    PackPhase early;
    PackPhase late;
    PackFilter player; // its planes are objects
    PackList win_conditions;
    PackList change_sounds;
    uint32_t object_sound_count;
} PackRules;

static inline const PackRules *pack_rules(const Pack *pack) {
    return pack_at(pack, pack->rules);
}

static inline const PackTerm *pack_terms(const PackSegment *segment) {
    return (const PackTerm *)(segment + 1);
}

static inline const PackEdit *pack_edits(const PackSegment *segment) {
    return (const PackEdit *)(pack_terms(segment) + segment->term_count);
}

static inline PackEditKind pack_edit_kind(const PackEdit *edit) {
    return (PackEditKind)(edit->cell_and_kind % (1U << PACK_EDIT_KIND_BITS));
}

static inline const PackSegment *pack_next_segment(const PackSegment *segment) {
    return (const PackSegment *)(pack_edits(segment) + segment->edit_count);
}
