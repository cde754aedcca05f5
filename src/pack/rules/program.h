// The intermediate form of a game's rules: what the analysis produces, and what back ends read.
//
// It is plain C, with pointers instead of offsets. Rules that can never match or have no effect are
// gone, and the rest are terms and edits on planes. A rule's index here is its number in the pack,
// so a host can get from a rule that the engine ran to its place in the source. Packs hold no
// places. The analysis is deterministic, so it can be run again for a pack that is already written.
//
//   reachability.c   finds which objects and motions can exist, and so which rules can match
//   planes.c         numbers the planes, and records which rules each one wakes
//   cells.c          turns one cell of a rule into terms and edits
//   interference.c   finds whether one match of a rule can disturb another
//   program.c        puts the cells together into segments, rules, groups and phases
#pragma once

#include "src/pack/rules/planes.h"

// A run of neighbouring cells: a pattern, or a part of one between ellipses.
typedef struct {
    PackSegment header;
    const PackTerm *terms; // the required ones, and then the forbidden ones
    const PackEdit *edits;
} ProgramSegment;

typedef struct {
    const Rule *source; // has its place, direction and commands
    const ProgramSegment *segments;
    uint32_t group; // index into RuleProgram.groups
    uint8_t segment_count;
    uint8_t flags;       // PACK_RULE_ bits
    uint8_t rigid_group; // that of its group if the rule is rigid, and otherwise 0
} ProgramRule;

typedef struct {
    PackSpan rules;
    const PackSpan *loops;
    uint32_t loop_count;
} ProgramPhase;

typedef struct {
    PlaneTable planes;
    LIST(ProgramRule) rules;
    LIST(PackGroup) groups;
    ProgramPhase early;
    ProgramPhase late;
    uint32_t flags;         // PACK_RULES_ bits
    uint32_t command_flags; // the CommandFlag bits of all its rules together
    uint32_t max_segments;  // in any one rule
} RuleProgram;

// The result lives in `arena` and points into `game`. It is unusable if `planes.is_full` is set.
const RuleProgram *rule_program_build(const Game *game, Arena *arena);
