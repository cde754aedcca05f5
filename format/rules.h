// The rules of a pack.
//
// Rules read and write planes. There is a plane for each object, for each motion that a layer can
// have, and for each union of those that a rule asks about, such as "anything on this layer". The
// members of a union share a layer, so they never overlap, and it is kept up to date by XOR.
#pragma once

#include "format/commands.h"
#include "format/pack.h"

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
    PACK_EDIT_ADD,    // to a plane whose family has nothing else there
    PACK_EDIT_REMOVE, // from a plane, or from whichever member of a union is there
    PACK_EDIT_PLACE,  // add to a plane, and remove from the rest of its family
    PACK_EDIT_CHOOSE, // at random, one of the n branches that follow
    PACK_EDIT_BRANCH, // of the n edits that follow
    PACK_EDIT_RIGID,  // marks the n rigid slots that follow, each written as an edit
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

// The commands of one rule.
#define ARGUMENT_FIELD(name, ...) uint32_t name;
typedef struct {
    uint32_t bits;                             // 1 << PackCommand for each
    FOR_EACH_COMMAND(SKIP_ROW, ARGUMENT_FIELD) // such as `message`, the number of a message
    uint32_t sfx_count;
    uint8_t sfx[]; // in the order written
} PackCommands;
#undef ARGUMENT_FIELD

enum {
    // Its matches cannot disturb each other, so they are applied a word at a time. If it uses
    // chance, it draws once a match, and its matches are in the order of their words.
    PACK_RULE_PARALLEL = 1 << 0,
    // A match counts even when the board is as it was: for commands, chance or rigid marks.
    PACK_RULE_RESTLESS = 1 << 1,
    PACK_RULE_HAS_EDITS = 1 << 2,
    PACK_RULE_HAS_ELLIPSIS = 1 << 3,
    // It is one segment, with no chance or rigid marks, so order matters only within a line.
    PACK_RULE_LINEAR = 1 << 4,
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
