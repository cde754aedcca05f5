// A checked game: what the language means by a source text, with every name resolved and every
// rule expanded. It knows nothing of targets. All strings are UTF-8.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "format/limits.h"
#include "format/rules.h"
#include "src/assets/world/world.h"
#include "src/base/files.h"
#include "src/lang/art.h"
#include "src/text/diagnostic.h"

// Limits. A source that passes one is refused with an error.
enum {
    MAX_OBJECTS = 4000,
    MAX_LAYERS = 1000,
    MAX_RULES = 250000,
    MAX_RULE_CELLS = 1000,
    MAX_RULE_PATTERNS = 32,
    MAX_LEVEL_SIDE = 16384,
    MAX_LEVELS = 50000,
    MAX_SOUNDS = 4096, // distinct sounds
    MAX_RIGID_GROUPS = 30,
    MAX_HERO_OBJECTS = 32, // in a world; the player's objects can be on this many layers
    MAX_WORLD_WIN_CONDITIONS = 32,
    MAX_SIGN_BYTES = 4000,
    MAX_MOVE_LIMIT = 9999,
    MAX_ANSWER_LETTERS = 60,
};

// Objects are numbered in drawing order, which is the order of the collision layers.
typedef struct {
    const char *name; // lower case
    uint16_t layer;
    const ObjectSprites *mode_sprites; // one for each art mode
} Object;

// A layer's objects have consecutive numbers. A layer may be empty.
typedef struct {
    uint16_t first_object;
    uint16_t object_count;
} Layer;

// Object numbers, ascending and distinct. The set may be empty, but the pointer is never null.
typedef struct {
    const uint16_t *objects;
    uint32_t count;
} ObjectSet;

// The test that a name makes of a cell: it has any of the objects or, for an aggregate, all of
// them.
typedef struct {
    ObjectSet set;
    bool needs_all;
} ObjectFilter;

typedef enum {
    MOTION_UP,
    MOTION_DOWN,
    MOTION_LEFT,
    MOTION_RIGHT,
    MOTION_ACTION,
    MOTION_COUNT,
} Motion;

// A set of motions, with the bit 1 << Motion for each.
typedef uint8_t MotionBits;

enum {
    ALL_MOTIONS = (1 << MOTION_COUNT) - 1,
};

// What one cell of a rule's left side asks of one layer.
typedef struct {
    ObjectSet one_of; // not empty, and all on this layer
    uint16_t layer;
    MotionBits motions; // all of these must be set
    bool stationary;    // no motion may be set
} LayerTest;

// What one cell of a rule's right side does to one layer's motion: clear, then set.
typedef struct {
    uint16_t layer;
    MotionBits cleared;
    MotionBits set;
    bool random_direction;
    bool takes_rigid_mark; // the rule states this layer's motion, or empties the layer
} MotionEdit;

// One cell of a rule, both sides. Equal cells are stored once, in Game.cells.
typedef struct {
    const LayerTest *tests; // at most one for each layer, in layer order
    uint32_t test_count;
    ObjectSet forbidden;

    // The cell becomes (cell - removed) + added, and `removed` holds the whole layer of each added
    // object. All of this is empty in a rule that has no right side.
    ObjectSet removed;
    ObjectSet added;
    // One of these is added too, after clearing its layer's objects and motion.
    ObjectSet random_choices;
    const MotionEdit *motion_edits; // at most one for each layer, in layer order
    uint32_t motion_edit_count;
} Cell;

// Stands for `...` in a pattern. A pattern has two at most, never at an end or next to each other.
#define ELLIPSIS UINT32_MAX

// One bracketed row of cells.
typedef struct {
    const uint32_t *cells; // indexes into Game.cells, or ELLIPSIS
    uint32_t cell_count;
} Pattern;

typedef struct {
    PackCommand command;
    uint32_t argument; // its meaning depends on the command's ArgumentKind
} RuleCommand;

// One variant of a rule of the source: it has one direction, and no ambiguous terms.
typedef struct {
    Place place;      // of the rule as written
    Motion direction; // the way that the patterns run; up or left only if there is an ellipsis
    const Pattern *patterns;
    uint32_t pattern_count;
    const RuleCommand *commands; // in the order written, each once
    uint32_t command_count;
    bool rigid;
} Rule;

// Rules that repeat together until none changes anything. Never empty.
typedef struct {
    const Rule *rules;
    uint32_t rule_count;
    bool random;
} RuleGroup;

// The groups from `first_group` up to but not including `end_group`. Never empty.
typedef struct {
    uint32_t first_group;
    uint32_t end_group;
} RuleLoop;

// The rules that run before movement, or the late ones that run after it.
typedef struct {
    const RuleGroup *groups;
    uint32_t group_count;
    const RuleLoop *loops; // ascending
    uint32_t loop_count;
} RulePhase;

typedef struct {
    PackQuantifier quantifier;
    ObjectFilter subject;
    ObjectFilter place; // its set is empty where the condition has no `on`
} WinCondition;

// A file that the game names. It has been read, but not decoded.
typedef struct {
    File file;
    SourcePlace location; // where it is first named, for diagnostics_at()
} GameFile;

typedef struct {
    uint64_t seed;
    const GameFile *wav; // null if the sound is generated from the seed
} Sound;

#define NO_SOUND UINT32_MAX
#define NO_MUSIC UINT32_MAX

typedef enum {
    TRIGGER_MOVE, // `action` is a move with MOTION_ACTION
    TRIGGER_CANT_MOVE,
    TRIGGER_CREATE,
    TRIGGER_DESTROY,
} SoundTrigger;

// A line of SOUNDS about objects. A move or cantmove line gives one of these for each object,
// in the order in which its property lists them.
typedef struct {
    SoundTrigger trigger;
    ObjectSet objects;
    MotionBits motions;
    uint32_t sound; // index into Game.sounds
} ObjectSound;

// The pictures that a level keeps from its Tiled map. Levels that name one map share it.
typedef struct {
    const Map *map;
    const bool *shown_tiles; // for each of the map's tiles
    uint32_t background;     // the object that is drawn beneath the pictures
} Scenery;

typedef struct GameWorld GameWorld;

// A question with two answers. Its texts are indexes into Game.messages.
typedef struct {
    uint32_t text;
    uint32_t answers[2]; // in the order written
    uint32_t right;      // the index of the right answer
} QuizQuestion;

// The questions that are asked once a level is won.
typedef struct {
    const QuizQuestion *questions; // at least one
    uint32_t question_count;
    uint32_t success; // these two are indexes into Game.messages
    uint32_t failure;
} Quiz;

typedef struct {
    uint32_t line;
    uint16_t width;
    uint16_t height;
    const ObjectSet *contents; // each distinct cell of this level, background included
    uint32_t content_count;
    const uint16_t *cells;      // indexes into `contents`, in rows from the top
    const Scenery *scenery;     // or null
    const Quiz *quiz;           // or null
    uint32_t move_limit;        // 0 for none
    const uint16_t *cell_flags; // in a world, each cell's WORLD_CELL_ bits; otherwise null
    // Or null; in a world, the other members describe its first map, with the hero placed on it.
    const GameWorld *world;
} Level;

struct GameWorld {
    const TiledWorld *tiled_world;
    const Level *boards;   // one for each map, with no player on it
    const uint32_t *songs; // for each map, an index into Game.songs, or NO_MUSIC
    const uint32_t *names; // for each map, an index into Game.messages, or WORLD_NONE
    uint32_t first_sign;   // the index in Game.messages of the first sign; the others follow it
    ObjectSet hero;
    WorldPlace start;
};

// Returns the number of maps in a level that is a world, and 0 for any other level.
static inline uint32_t level_board_count(const Level *level) {
    return level->world ? level->world->tiled_world->maps.count : 0;
}

// An entry of the LEVELS section.
typedef struct {
    bool is_message;
    uint32_t index; // into Game.messages or Game.levels
    uint32_t music; // what plays during it: an index into Game.songs, or NO_MUSIC for silence
} Stage;

// A picture that is shown above a text of LEVELS.
typedef struct {
    uint32_t message; // index into Game.messages
    const GameFile *picture;
} Illustration;

// The stages from one `section` line to the next.
typedef struct {
    uint32_t name; // index into Game.messages
    uint32_t first_stage;
} GameSection;

#define OPTION_FLAG_FIELD(name, ...) bool name;
typedef struct {
    const char *title; // these three are "" where not given
    const char *author;
    const char *homepage;
    Colour background_colour;
    Colour text_colour;
    FOR_EACH_OPTION(OPTION_FLAG_FIELD, OPTION_TIME_FIELD, SKIP_ROW) // such as noundo and again_ms
} Prelude;

// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): counts are kept beside their arrays
typedef struct {
    Prelude prelude;
    Art art;
    const Object *objects;
    uint32_t object_count;
    const Layer *layers;
    uint32_t layer_count;
    ObjectFilter player;

    const Cell *cells;
    uint32_t cell_count;
    RulePhase early;
    RulePhase late;
    const WinCondition *win_conditions;
    uint32_t win_condition_count;

    const Sound *sounds; // distinct
    uint32_t sound_count;
    uint32_t event_sounds[PACK_SOUND_EVENT_COUNT]; // indexes into sounds, or NO_SOUND
    const ObjectSound *object_sounds;              // in the order written
    uint32_t object_sound_count;
    const GameFile *songs; // distinct
    uint32_t song_count;
    uint32_t title_music; // the prelude's: an index into songs, or NO_MUSIC

    const char *const *messages; // every text that the game shows; trimmed, and may be ""
    uint32_t message_count;
    const Level *levels;
    uint32_t level_count;
    bool has_move_limits;
    bool has_quizzes;
    const GameFile *title_picture; // or null
    const Illustration *illustrations;
    uint32_t illustration_count;
    uint32_t credit_count;       // the first messages are the lines of the credits
    const GameSection *sections; // none is empty
    uint32_t section_count;
    const Stage *stages;
    uint32_t stage_count;
} Game;

// Returns an object's picture as a level starts: ArtMode.sprite_size rows, from the top.
static inline const Colour *game_sprite(const Game *game, uint32_t mode, uint32_t object) {
    const FrameSequence frames = game->objects[object].mode_sprites[mode].idle[MOTION_DOWN];
    return game->art.modes[mode].sprites[frames.sprites[0]];
}

// Returns whether that picture has no pixel to draw, in the first art mode.
static inline bool object_is_transparent(const Game *game, uint32_t object) {
    const uint32_t size = game->art.modes[0].sprite_size;
    Colour any = 0;
    for (uint32_t i = 0; i < size * size; i++) {
        any |= game_sprite(game, 0, object)[i];
    }
    return !any;
}
