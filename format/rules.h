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

// One word of a set of rules: bit n of `rules` stands for rule 32 * word + n. A list of these ends
// with an entry whose `rules` is 0.
typedef struct {
    uint32_t word;
    uint32_t rules;
} PackRuleBits;

enum {
    PACK_PLANE_FIXED = 1 << 0,          // never changes, so it is read from the pack
    PACK_PLANE_ALLOWS_OVERLAP = 1 << 1, // on a layer where `random` can put two objects in one cell
};

typedef struct {
    PackOffset wakes[2]; // PackRuleBits lists: the rules that each PackChange may give work to
    PackOffset gated;  // a PackRuleBits list of the rules that cannot match while it is empty, or 0
    PackOffset unions; // uint16_t: the unions that it is in, then PACK_NONE
    PackOffset members; // uint16_t: a union's members that can change, then PACK_NONE; or 0
    uint16_t family;    // the union of this plane and those that exclude it from a cell
    uint16_t slot;      // its index among the objects that are not fixed, or PACK_NONE
    uint16_t mover;     // the index of the PackMover of an object's layer, or PACK_NONE
    uint16_t flags;
} PackPlane;

// A layer that can have motion. If only the player's input moves it, and no rule tests the
// direction, then `moving` is its only plane of motion.
typedef struct {
    uint16_t occupied;
    uint16_t moving;
    uint16_t motions[PACK_MOTION_COUNT]; // PACK_NONE for a motion that it never has
    uint16_t rigid_slot;                 // its index among the layers that rigid rules mark
    PackList sounds;                     // PackMoveSound
} PackMover;

typedef struct {
    uint16_t object;
    uint16_t sound;
    uint16_t rank; // its index among all the game's object sounds
    uint8_t motions;
    uint8_t when_blocked;
} PackMoveSound;

typedef struct {
    PackList objects; // uint16_t
    uint16_t sound;
    uint16_t change; // a PackChange
} PackChangeSound;

// A test of one cell of a segment: the plane must, or must not, have that cell.
typedef struct {
    uint16_t plane;
    uint16_t cell;
} PackTerm;

typedef enum {
    PACK_EDIT_ADD, // adds the cell to a plane, when the rest of its family is known not to have it
    PACK_EDIT_REMOVE, // removes it from a plane, or from whichever member of a union has it
    PACK_EDIT_PLACE,  // adds it to a plane, and removes it from the rest of the family
    PACK_EDIT_CHOOSE, // picks at random one of the `operand` branches that follow
    PACK_EDIT_BRANCH, // starts a branch, made of the `operand` edits that follow
    PACK_EDIT_RIGID,  // marks the `operand` rigid slots that follow, each written as an edit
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
    // The rule's matches cannot disturb each other, so they are applied a machine word at a time.
    // If it is random, it draws one number for each match, and its matches are in the order of
    // words.
    PACK_RULE_PARALLEL = 1 << 0,
    // A match has an effect even if it changes no cell, because the rule has commands, draws random
    // numbers or leaves rigid marks.
    PACK_RULE_HAS_SIDE_EFFECTS = 1 << 1,
    PACK_RULE_HAS_EDITS = 1 << 2,
    PACK_RULE_HAS_ELLIPSIS = 1 << 3,
    // The rule is one segment, and neither random nor rigid. So the order of its matches matters
    // only within one row or column.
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
    uint16_t rigid_group; // numbers the groups that have a rigid rule, from 1; otherwise 0
} PackGroup;

typedef struct {
    PackSpan rules;
    PackList loops; // PackSpan
} PackPhase;

// Selects the cells that are in any, or in all, of some planes.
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
    PACK_RULES_USE_RANDOM = 1 << 0,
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
    uint32_t max_segments;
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
