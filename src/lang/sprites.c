// Builds every object's sprites at the end of OBJECTS. It follows copies, applies transforms,
// groups the frames into poses, fills in the poses that were left out, and numbers the sprites.
#include <string.h>

#include "src/lang/compiler.h"

enum {
    MAX_COPY_DEPTH = 100,
    WORLD_STEP_MS = 266, // 16 frames at 60 a second
    WALK_CYCLE_FRAMES = 4,
};

// ---- Operations on one frame ----
//
// A frame is never changed, so copies can share it. Each operation makes a new frame, and works out
// which pixel of the old frame each new pixel comes from.

typedef struct {
    uint32_t x;
    uint32_t y;
} Point;

typedef struct {
    Colour *pixels;
    uint8_t *colour_indexes;
} MutableFrame;

static MutableFrame new_frame(Compiler *compiler, uint32_t size, bool has_indexes) {
    charge_budget(&compiler->lexer, (uint64_t)size * size * (sizeof(Colour) + 1));
    return (MutableFrame){ARENA_NEW(compiler->arena, Colour, size * size),
                          has_indexes ? ARENA_NEW(compiler->arena, uint8_t, size * size) : NULL};
}

static void copy_pixel(MutableFrame target, uint32_t at, Frame frame, uint32_t from) {
    target.pixels[at] = frame.pixels[from];
    if (frame.colour_indexes) {
        target.colour_indexes[at] = frame.colour_indexes[from];
    }
}

Frame frame_from_indexes(Compiler *compiler, const uint8_t *colour_indexes, uint32_t size,
                         const ColourList *colours) {
    Colour *pixels = new_frame(compiler, size, false).pixels;
    for (uint32_t i = 0; i < size * size; i++) {
        pixels[i] =
            colours && colour_indexes[i] < colours->count ? colours->items[colour_indexes[i]] : 0;
    }
    return (Frame){pixels, colour_indexes};
}

static Point source_point(Point point, uint32_t size, Transform transform) {
    const bool is_vertical = transform.direction == MOTION_UP || transform.direction == MOTION_DOWN;
    uint32_t *along = is_vertical ? &point.y : &point.x;
    if (transform.kind == TRANSFORM_FLIP) {
        *along = size - 1 - *along;
    } else if (transform.kind == TRANSFORM_SHIFT) {
        const bool is_back = transform.direction == MOTION_UP || transform.direction == MOTION_LEFT;
        const int32_t back = (is_back ? transform.amount : -transform.amount) % (int32_t)size;
        *along = (*along + (uint32_t)((int32_t)size + back)) % size;
    } else {
        for (int32_t turn = 0; turn < transform.amount; turn++) {
            point = (Point){point.y, size - 1 - point.x};
        }
    }
    return point;
}

static Frame frame_transformed(Compiler *compiler, Frame frame, uint32_t size,
                               Transform transform) {
    const MutableFrame target = new_frame(compiler, size, frame.colour_indexes);
    for (uint32_t i = 0; i < size * size; i++) {
        const Point from = source_point((Point){i % size, i / size}, size, transform);
        copy_pixel(target, i, frame, from.y * size + from.x);
    }
    return (Frame){target.pixels, target.colour_indexes};
}

static Frame frame_resized(Compiler *compiler, Frame frame, uint32_t size, uint32_t new_size) {
    const MutableFrame target = new_frame(compiler, new_size, frame.colour_indexes);
    for (uint32_t i = 0; i < new_size * new_size; i++) {
        copy_pixel(target, i, frame,
                   stretched_from(i / new_size, new_size, size) * size +
                       stretched_from(i % new_size, new_size, size));
    }
    return (Frame){target.pixels, target.colour_indexes};
}

// ---- From drawings to poses ----
//
// An object is resolved after the objects that it copies, wherever they stand in the source.

// The frames of one object. A pose that was not given has none. Every art mode has some pose,
// unless there has been an error.
typedef struct {
    FrameList poses[MAX_ART_MODES][POSE_COUNT];
} ObjectPoses;

typedef enum {
    UNRESOLVED,
    RESOLVING,
    RESOLVED,
} ResolveState;

typedef struct {
    Compiler *compiler;
    ObjectPoses *all_poses;
    uint8_t *states;
    uint32_t depth;
} PoseResolver;

static void resolve_poses(PoseResolver *resolver, uint32_t object);

static uint32_t mode_sprite_size(const Compiler *compiler, uint32_t mode) {
    return compiler->game->art.modes[mode].sprite_size;
}

// Returns the frames that stand for the object as a whole, out of one mode's poses.
static FrameList main_frames(const FrameList *poses) {
    if (poses[POSE_PLAIN].count == 0 && poses[POSE_FACING + MOTION_DOWN].count > 0) {
        return poses[POSE_FACING + MOTION_DOWN];
    }
    uint32_t pose = POSE_PLAIN;
    while (pose + 1 < POSE_COUNT && poses[pose].count == 0) {
        pose++;
    }
    return poses[pose];
}

// Returns whether the copy lists enough colours for the frame, and reports it if not.
static bool can_recolour(Compiler *compiler, const Drawing *drawing, Frame frame) {
    const uint32_t size = mode_sprite_size(compiler, drawing->mode);
    for (uint32_t i = 0; i < size * size; i++) {
        if (frame.colour_indexes[i] != NO_COLOUR_INDEX &&
            frame.colour_indexes[i] >= drawing->colours->count) {
            error_at(
                compiler, drawing->place, "'%s' uses colour number %u, and this copy has only %u",
                excerpt(drawing->place).text, frame.colour_indexes[i], drawing->colours->count);
            advise(compiler, "list as many colours as it has, or none to keep its own");
            return false;
        }
    }
    return true;
}

// Recolours and transforms the frames, and appends them to `to`. Returns false after an error.
static bool add_frames(Compiler *compiler, const Drawing *drawing, FrameList from, FrameList *to) {
    const uint32_t size = mode_sprite_size(compiler, drawing->mode);
    if (to->count + from.count > MAX_FRAMES) {
        return fail_at(compiler, drawing->place, "a pose cannot have more than %d frames",
                       MAX_FRAMES);
    }
    for (uint32_t i = 0; i < from.count && !compiler->lexer.halted; i++) {
        Frame frame = from.items[i];
        if (drawing->kind == DRAWING_COPY && drawing->colours && frame.colour_indexes) {
            if (!can_recolour(compiler, drawing, frame)) {
                return false;
            }
            frame = frame_from_indexes(compiler, frame.colour_indexes, size, drawing->colours);
        }
        for (uint32_t t = 0; t < drawing->transforms.count && !compiler->lexer.halted; t++) {
            frame = frame_transformed(compiler, frame, size, drawing->transforms.items[t]);
        }
        LIST_PUSH(compiler->arena, to, frame);
        charge_budget(&compiler->lexer, 4 * sizeof frame);
    }
    return true;
}

// Returns the poses of the object that a drawing copies, or null after an error.
static const ObjectPoses *find_original(PoseResolver *resolver, uint32_t object,
                                        const Drawing *drawing) {
    Compiler *compiler = resolver->compiler;
    const Symbol *symbol = find_name(compiler, drawing->place)->in_legend;
    if (!symbol) {
        report_unknown_name(compiler, SEVERITY_ERROR, drawing->place, (WordList){0});
        return NULL;
    }
    const uint32_t original = symbol->number;
    const FrameList *own = resolver->all_poses[object].poses[drawing->mode];
    if (original == object ? main_frames(own).count == 0
                           : resolver->states[original] == RESOLVING) {
        error_at(compiler, drawing->place, "this copy of '%s' leads back to itself",
                 excerpt(drawing->place).text);
        advise(compiler, "one of the objects needs pixels of its own");
        return NULL;
    }
    if (resolver->depth == MAX_COPY_DEPTH) {
        halt_at(compiler, drawing->place, "more than %d copies wait for objects further down",
                MAX_COPY_DEPTH);
        advise(compiler, "put objects before their copies");
        return NULL;
    }
    resolve_poses(resolver, original);
    return &resolver->all_poses[original];
}

static bool has_pose(const DrawingList *drawings, uint32_t mode, uint32_t pose) {
    for (uint32_t i = 0; i < drawings->count; i++) {
        if (drawings->items[i].mode == mode && drawings->items[i].pose == pose) {
            return true;
        }
    }
    return false;
}

// A copy that comes first in an art mode supplies every pose that the object does not draw itself.
static bool add_copy(PoseResolver *resolver, uint32_t object, const Drawing *drawing) {
    Compiler *compiler = resolver->compiler;
    const DrawingList *drawings = &compiler->objects.items[object].drawings;
    const ObjectPoses *original = find_original(resolver, object, drawing);
    FrameList *poses = resolver->all_poses[object].poses[drawing->mode];
    if (!original) {
        return false;
    }
    const FrameList *from = original->poses[drawing->mode];
    if (drawing->pose != POSE_PLAIN || main_frames(poses).count > 0) {
        return add_frames(compiler, drawing, main_frames(from), &poses[drawing->pose]);
    }
    bool is_added = true;
    for (uint32_t pose = 0; pose < POSE_COUNT && is_added; pose++) {
        if (pose == POSE_PLAIN || !has_pose(drawings, drawing->mode, pose)) {
            is_added = add_frames(compiler, drawing, from[pose], &poses[pose]);
        }
    }
    return is_added;
}

// A line of colours that starts an art mode is not a solid frame if pixels follow it.
static bool is_only_colours(const DrawingList *drawings, uint32_t index) {
    const Drawing *drawing = &drawings->items[index];
    return drawing->kind == DRAWING_SOLID && (index == 0 || drawing[-1].mode != drawing->mode) &&
           index + 1 < drawings->count && drawing[1].mode == drawing->mode &&
           drawing[1].kind != DRAWING_SOLID;
}

// Fills mode `to` by scaling mode `from`. Returns whether that distorts any picture.
static bool resize_poses(Compiler *compiler, ObjectPoses *object_poses, uint32_t from,
                         uint32_t to) {
    const uint32_t size = mode_sprite_size(compiler, from);
    const uint32_t new_size = mode_sprite_size(compiler, to);
    bool has_detail = false;
    for (uint32_t pose = 0; pose < POSE_COUNT; pose++) {
        const FrameList frames = object_poses->poses[from][pose];
        for (uint32_t i = 0; i < frames.count && !compiler->lexer.halted; i++) {
            const Colour *pixels = frames.items[i].pixels;
            has_detail |= memcmp(pixels, pixels + 1, sizeof(Colour) * (size * size - 1)) != 0;
            LIST_PUSH(compiler->arena, &object_poses->poses[to][pose],
                      frame_resized(compiler, frames.items[i], size, new_size));
        }
    }
    return has_detail && new_size % size != 0;
}

// An object that is only a copy is the same copy in its other mode. Any other object is scaled.
static void fill_missing_mode(PoseResolver *resolver, uint32_t object, uint32_t mode) {
    Compiler *compiler = resolver->compiler;
    const DeclaredObject *declared = &compiler->objects.items[object];
    Drawing first = declared->drawings.items[0];
    const uint32_t given = first.mode;
    if (declared->drawings.count == 1 && first.kind == DRAWING_COPY && !first.colours) {
        first.mode = mode;
        add_copy(resolver, object, &first);
    } else if (resize_poses(compiler, &resolver->all_poses[object], given, mode)) {
        const Token name = declared->symbol->token;
        warn_at(compiler, name,
                "'%s' has no art for mode %u, so that of mode %u is stretched to fit",
                excerpt(name).text, mode + 1, given + 1);
        advise(compiler, "add the line 'art:%u' to it, and then a sprite of %u by %u", mode + 1,
               mode_sprite_size(compiler, mode), mode_sprite_size(compiler, mode));
    }
}

static void resolve_poses(PoseResolver *resolver, uint32_t object) {
    Compiler *compiler = resolver->compiler;
    const DrawingList *drawings = &compiler->objects.items[object].drawings;
    ObjectPoses *object_poses = &resolver->all_poses[object];
    if (resolver->states[object] != UNRESOLVED) {
        return;
    }
    resolver->states[object] = RESOLVING;
    resolver->depth++;
    bool is_valid = drawings->count > 0;
    for (uint32_t i = 0; i < drawings->count && is_valid && !compiler->lexer.halted; i++) {
        const Drawing *drawing = &drawings->items[i];
        if (drawing->kind == DRAWING_COPY) {
            is_valid = add_copy(resolver, object, drawing);
        } else if (!is_only_colours(drawings, i)) {
            is_valid = add_frames(compiler, drawing, drawing->frames,
                                  &object_poses->poses[drawing->mode][drawing->pose]);
        }
    }
    for (uint32_t mode = 0; mode < compiler->game->art.mode_count && is_valid; mode++) {
        if (main_frames(object_poses->poses[mode]).count == 0 && mode != drawings->items[0].mode) {
            fill_missing_mode(resolver, object, mode);
        }
    }
    resolver->depth--;
    resolver->states[object] = RESOLVED;
}

// ---- From poses to numbered sprites ----
//
// Sprites are numbered by their pixels alone, in order of first use, so that the same art gives
// the same game wherever it came from.

// Builds the sprites of one object in one art mode.
typedef struct {
    Compiler *compiler;
    Token name;
    uint32_t mode;
    const FrameList *poses;
} SpriteBuilder;

static uint16_t intern_sprite(const SpriteBuilder *builder, Frame frame, uint32_t size) {
    Compiler *compiler = builder->compiler;
    const Interned sprite = intern(compiler, &compiler->sprite_tables.sprites[builder->mode],
                                   frame.pixels, sizeof(Colour) * size * size);
    if (sprite.number == MAX_SPRITES) {
        halt_at(compiler, builder->name, "an art mode cannot have more than %d different sprites",
                MAX_SPRITES);
    }
    return (uint16_t)sprite.number;
}

static FrameSequence intern_frames(const SpriteBuilder *builder, FrameList frames,
                                   bool is_mirrored) {
    Compiler *compiler = builder->compiler;
    const uint32_t size = compiler->game->art.modes[builder->mode].sprite_size;
    const Transform mirror = {.kind = TRANSFORM_FLIP, .direction = MOTION_RIGHT};
    uint16_t *sprites = ARENA_NEW(compiler->arena, uint16_t, frames.count);
    for (uint32_t i = 0; i < frames.count; i++) {
        const Frame frame = frames.items[i];
        sprites[i] = intern_sprite(
            builder, is_mirrored ? frame_transformed(compiler, frame, size, mirror) : frame, size);
    }
    charge_budget(&compiler->lexer, sizeof(Colour) * size * size * frames.count);
    return (FrameSequence){sprites, frames.count};
}

// If only one of left and right is drawn, the other is its mirror image.
static FrameSequence frames_facing(const SpriteBuilder *builder, Pose first, uint32_t facing,
                                   FrameSequence fallback) {
    const FrameList *poses = builder->poses + first;
    const uint32_t opposite = facing ^ 1;
    if (poses[facing].count > 0) {
        return intern_frames(builder, poses[facing], false);
    }
    const bool is_side = facing == MOTION_LEFT || facing == MOTION_RIGHT;
    return is_side && poses[opposite].count > 0 ? intern_frames(builder, poses[opposite], true)
                                                : fallback;
}

static ObjectSprites build_sprite_set(const SpriteBuilder *builder) {
    // An object that an error has left with no art is invisible, so that the rest can be checked.
    static const Colour NOTHING[MAX_SPRITE_SIZE * MAX_SPRITE_SIZE];
    Frame blank = {NOTHING, NULL};
    const FrameList frames = main_frames(builder->poses);
    const FrameSequence plain =
        intern_frames(builder, frames.count > 0 ? frames : (FrameList){&blank, 1, 1}, false);
    const FrameSequence walk =
        intern_frames(builder, builder->poses[POSE_WALKING_ANY_DIRECTION], false);
    ObjectSprites object_sprites;
    for (uint32_t facing = 0; facing < FACING_COUNT; facing++) {
        object_sprites.idle[facing] = frames_facing(builder, POSE_FACING, facing, plain);
        const FrameSequence standing = {object_sprites.idle[facing].sprites, 1};
        object_sprites.walking[facing] =
            frames_facing(builder, POSE_WALKING, facing, walk.count > 0 ? walk : standing);
    }
    return object_sprites;
}

void warn_of_unused_walk(Compiler *compiler) {
    if (compiler->game->art.tween_ms > 0) {
        return;
    }
    for (uint32_t object = 0; object < compiler->objects.count; object++) {
        const DeclaredObject *declared = &compiler->objects.items[object];
        for (uint32_t i = 0; i < declared->drawings.count; i++) {
            if (declared->drawings.items[i].pose >= POSE_WALKING) {
                warn_at(compiler, declared->symbol->token,
                        "'%s' is never seen walking, because nothing slides",
                        excerpt(declared->symbol->token).text);
                advise(compiler, "add 'tween_length 0.12' to the prelude");
                return;
            }
        }
    }
}

static void list_sprites(Compiler *compiler, uint32_t mode) {
    const Table *table = &compiler->sprite_tables.sprites[mode];
    const Colour **sprites = ARENA_NEW(compiler->arena, const Colour *, table->entries.count);
    for (uint32_t i = 0; i < table->entries.count; i++) {
        sprites[i] = table_key(table, i);
    }
    compiler->game->art.modes[mode].sprites = sprites;
    compiler->game->art.modes[mode].sprite_count = table->entries.count;
}

void build_object_sprites(Compiler *compiler) {
    const Art *art = &compiler->game->art;
    const uint32_t count = compiler->objects.count;
    PoseResolver resolver = {compiler, ARENA_NEW(compiler->arena, ObjectPoses, count),
                             ARENA_NEW(compiler->arena, uint8_t, count), 0};
    for (uint32_t object = 0; object < count && !compiler->lexer.halted; object++) {
        resolve_poses(&resolver, object);
    }
    for (uint32_t object = 0; object < count && !compiler->lexer.halted; object++) {
        DeclaredObject *declared = &compiler->objects.items[object];
        ObjectSprites *mode_sprites = ARENA_NEW(compiler->arena, ObjectSprites, art->mode_count);
        for (uint32_t mode = 0; mode < art->mode_count; mode++) {
            const SpriteBuilder builder = {compiler, declared->symbol->token, mode,
                                           resolver.all_poses[object].poses[mode]};
            mode_sprites[mode] = build_sprite_set(&builder);
        }
        declared->object.mode_sprites = mode_sprites;
    }
    for (uint32_t mode = 0; mode < art->mode_count; mode++) {
        list_sprites(compiler, mode);
    }
}

// Makes a walk of four frames from one: stride, stand, stride, stand. Seen from the front or the
// back, the second stride is the mirror image of the first.
static FrameSequence four_frame_walk(const SpriteBuilder *builder,
                                     const ObjectSprites *object_sprites, uint32_t facing) {
    Compiler *compiler = builder->compiler;
    const uint16_t stride = object_sprites->walking[facing].sprites[0];
    const uint16_t stand = object_sprites->idle[facing].sprites[0];
    if (object_sprites->walking[facing].count > 1 || stride == stand) {
        return object_sprites->walking[facing];
    }
    Frame frame = {table_key(&compiler->sprite_tables.sprites[builder->mode], stride), NULL};
    const bool is_mirrored = facing == MOTION_UP || facing == MOTION_DOWN;
    const uint16_t other =
        intern_frames(builder, (FrameList){&frame, 1, 1}, is_mirrored).sprites[0];
    const uint16_t walk[WALK_CYCLE_FRAMES] = {stride, stand, other, stand};
    return (FrameSequence){arena_copy(compiler->arena, walk, sizeof walk), WALK_CYCLE_FRAMES};
}

void add_world_walk_cycles(Compiler *compiler) {
    Game *game = compiler->game;
    game->art.tween_ms = game->art.tween_ms ? game->art.tween_ms : WORLD_STEP_MS;
    for (uint32_t mode = 0; mode < game->art.mode_count; mode++) {
        const SpriteBuilder builder = {compiler, compiler->lexer.statement, mode, NULL};
        for (uint32_t i = 0; i < game->player.set.count; i++) {
            ObjectSprites *object_sprites =
                (ObjectSprites *)&game->objects[game->player.set.objects[i]].mode_sprites[mode];
            for (uint32_t facing = 0; facing < FACING_COUNT; facing++) {
                object_sprites->walking[facing] = four_frame_walk(&builder, object_sprites, facing);
            }
        }
        list_sprites(compiler, mode);
    }
}
