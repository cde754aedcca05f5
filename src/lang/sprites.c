// SPRITES
#include <string.h>

#include "src/lang/compiler.h"

enum {
    DEEPEST_COPY = 100,
    WORLD_STEP_MS = 266, // 16 frames
    WHOLE_WALK_FRAMES = 4,
};

// ---- Operations on one frame ----
//
// Every operation says, for each pixel of the new frame, which pixel of the old one it takes.

typedef struct {
    uint32_t x;
    uint32_t y;
} Point;

typedef struct {
    Colour *pixels;
    uint8_t *inks;
} Blank;

static Blank new_frame(Compiler *compiler, uint32_t size, bool has_inks) {
    spend(&compiler->lexer, (uint64_t)size * size * (sizeof(Colour) + 1));
    return (Blank){ARENA_NEW(compiler->arena, Colour, size * size),
                   has_inks ? ARENA_NEW(compiler->arena, uint8_t, size * size) : NULL};
}

static void take_pixel(Blank blank, uint32_t at, Frame frame, uint32_t from) {
    blank.pixels[at] = frame.pixels[from];
    if (frame.inks) {
        blank.inks[at] = frame.inks[from];
    }
}

Frame frame_of_inks(Compiler *compiler, const uint8_t *inks, uint32_t size, const Inks *colours) {
    Colour *pixels = new_frame(compiler, size, false).pixels;
    for (uint32_t i = 0; i < size * size; i++) {
        pixels[i] = colours && inks[i] < colours->count ? colours->colours[inks[i]] : 0;
    }
    return (Frame){pixels, inks};
}

static Point source_of(Point point, uint32_t size, Transform transform) {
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
    const Blank blank = new_frame(compiler, size, frame.inks);
    for (uint32_t i = 0; i < size * size; i++) {
        const Point from = source_of((Point){i % size, i / size}, size, transform);
        take_pixel(blank, i, frame, from.y * size + from.x);
    }
    return (Frame){blank.pixels, blank.inks};
}

static Frame frame_resized(Compiler *compiler, Frame frame, uint32_t size, uint32_t new_size) {
    const Blank blank = new_frame(compiler, new_size, frame.inks);
    for (uint32_t i = 0; i < new_size * new_size; i++) {
        take_pixel(blank, i, frame,
                   stretched_from(i / new_size, new_size, size) * size +
                       stretched_from(i % new_size, new_size, size));
    }
    return (Frame){blank.pixels, blank.inks};
}

static bool frame_is_flat(Frame frame, uint32_t size) {
    return memcmp(frame.pixels, frame.pixels + 1, sizeof(Colour) * (size * size - 1)) == 0;
}

// ---- From drawings to poses ----
//
// The frames that an object's drawings come to.

// A pose that was not given has no frames. Every mode has some, unless there has been an error.
typedef struct {
    FrameList poses[MAX_ART_MODES][POSE_COUNT];
} Outfit;

typedef enum {
    NOT_BEGUN,
    BEGUN,
    GATHERED,
} Progress;

typedef struct {
    Compiler *compiler;
    Outfit *outfits;
    uint8_t *progress;
    uint32_t depth;
} Tailor;

static void gather(Tailor *tailor, uint32_t object);

static uint32_t size_of(const Compiler *compiler, uint32_t mode) {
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

// Whether the copy's colours are enough for the frame. If not, it is reported.
static bool can_recolour(Compiler *compiler, const Drawing *drawing, Frame frame) {
    const uint32_t size = size_of(compiler, drawing->mode);
    for (uint32_t i = 0; i < size * size; i++) {
        if (frame.inks[i] != NO_INK && frame.inks[i] >= drawing->inks->count) {
            error_at(compiler, drawing->place,
                     "'%s' uses colour number %u, and this copy has only %u",
                     excerpt(drawing->place).text, frame.inks[i], drawing->inks->count);
            advise(compiler, "list as many colours as it has, or none to keep its own");
            return false;
        }
    }
    return true;
}

// False after an error.
static bool add_frames(Compiler *compiler, const Drawing *drawing, FrameList from, FrameList *to) {
    const uint32_t size = size_of(compiler, drawing->mode);
    if (to->count + from.count > MAX_FRAMES) {
        error_at(compiler, drawing->place, "a pose cannot have more than %d frames", MAX_FRAMES);
        return false;
    }
    for (uint32_t i = 0; i < from.count && !compiler->lexer.halted; i++) {
        Frame frame = from.items[i];
        if (drawing->kind == DRAWING_COPY && drawing->inks && frame.inks) {
            if (!can_recolour(compiler, drawing, frame)) {
                return false;
            }
            frame = frame_of_inks(compiler, frame.inks, size, drawing->inks);
        }
        for (uint32_t t = 0; t < drawing->transforms.count && !compiler->lexer.halted; t++) {
            frame = frame_transformed(compiler, frame, size, drawing->transforms.items[t]);
        }
        LIST_PUSH(compiler->arena, to, frame);
        spend(&compiler->lexer, 4 * sizeof frame);
    }
    return true;
}

// The outfit that a copy is of. Null after an error.
static const Outfit *find_original(Tailor *tailor, uint32_t object, const Drawing *drawing) {
    Compiler *compiler = tailor->compiler;
    const Meaning *meaning = find_name(compiler, drawing->place)->in_legend;
    if (!meaning) {
        report_unknown_name(compiler, SEVERITY_ERROR, drawing->place, (Words){0});
        return NULL;
    }
    const uint32_t original = meaning->number;
    const FrameList *own = tailor->outfits[object].poses[drawing->mode];
    if (original == object ? main_frames(own).count == 0 : tailor->progress[original] == BEGUN) {
        error_at(compiler, drawing->place, "this copy of '%s' leads back to itself",
                 excerpt(drawing->place).text);
        advise(compiler, "one of the objects needs pixels of its own");
        return NULL;
    }
    if (tailor->depth == DEEPEST_COPY) {
        halt_at(compiler, drawing->place, "more than %d copies wait for objects further down",
                DEEPEST_COPY);
        advise(compiler, "put objects before their copies");
        return NULL;
    }
    gather(tailor, original);
    return &tailor->outfits[original];
}

static bool has_pose(const Drawings *drawings, uint32_t mode, uint32_t pose) {
    for (uint32_t i = 0; i < drawings->count; i++) {
        if (drawings->items[i].mode == mode && drawings->items[i].pose == pose) {
            return true;
        }
    }
    return false;
}

// A copy that opens an art mode takes every pose that the object does not draw for itself.
static bool add_copy(Tailor *tailor, uint32_t object, const Drawing *drawing) {
    Compiler *compiler = tailor->compiler;
    const Drawings *drawings = &compiler->objects.items[object].drawings;
    const Outfit *original = find_original(tailor, object, drawing);
    FrameList *poses = tailor->outfits[object].poses[drawing->mode];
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

// Colours that open an art mode and are followed by pixels are not a frame of their own.
static bool is_only_colours(const Drawings *drawings, uint32_t index) {
    const Drawing *drawing = &drawings->items[index];
    return drawing->kind == DRAWING_SOLID && (index == 0 || drawing[-1].mode != drawing->mode) &&
           index + 1 < drawings->count && drawing[1].mode == drawing->mode &&
           drawing[1].kind != DRAWING_SOLID;
}

// Returns whether any picture is distorted by it.
static bool resize_poses(Compiler *compiler, Outfit *outfit, uint32_t from, uint32_t to) {
    const uint32_t size = size_of(compiler, from);
    const uint32_t new_size = size_of(compiler, to);
    bool has_detail = false;
    for (uint32_t pose = 0; pose < POSE_COUNT; pose++) {
        const FrameList frames = outfit->poses[from][pose];
        for (uint32_t i = 0; i < frames.count && !compiler->lexer.halted; i++) {
            has_detail |= !frame_is_flat(frames.items[i], size);
            LIST_PUSH(compiler->arena, &outfit->poses[to][pose],
                      frame_resized(compiler, frames.items[i], size, new_size));
        }
    }
    return has_detail && new_size % size != 0;
}

// An object that is nothing but a copy is the same copy in its other mode.
static void fill_mode(Tailor *tailor, uint32_t object, uint32_t mode) {
    Compiler *compiler = tailor->compiler;
    const DeclaredObject *declared = &compiler->objects.items[object];
    Drawing first = declared->drawings.items[0];
    const uint32_t given = first.mode;
    if (declared->drawings.count == 1 && first.kind == DRAWING_COPY && !first.inks) {
        first.mode = mode;
        add_copy(tailor, object, &first);
    } else if (resize_poses(compiler, &tailor->outfits[object], given, mode)) {
        const Token name = declared->meaning->token;
        warn_at(compiler, name,
                "'%s' has no art for mode %u, so that of mode %u is stretched to fit",
                excerpt(name).text, mode + 1, given + 1);
        advise(compiler, "add the line 'art:%u' to it, and then a sprite of %u by %u", mode + 1,
               size_of(compiler, mode), size_of(compiler, mode));
    }
}

static void gather(Tailor *tailor, uint32_t object) {
    Compiler *compiler = tailor->compiler;
    const Drawings *drawings = &compiler->objects.items[object].drawings;
    Outfit *outfit = &tailor->outfits[object];
    if (tailor->progress[object] != NOT_BEGUN) {
        return;
    }
    tailor->progress[object] = BEGUN;
    tailor->depth++;
    bool is_sound = drawings->count > 0;
    for (uint32_t i = 0; i < drawings->count && is_sound && !compiler->lexer.halted; i++) {
        const Drawing *drawing = &drawings->items[i];
        if (drawing->kind == DRAWING_COPY) {
            is_sound = add_copy(tailor, object, drawing);
        } else if (!is_only_colours(drawings, i)) {
            is_sound = add_frames(compiler, drawing, drawing->frames,
                                  &outfit->poses[drawing->mode][drawing->pose]);
        }
    }
    for (uint32_t mode = 0; mode < compiler->game->art.mode_count && is_sound; mode++) {
        if (main_frames(outfit->poses[mode]).count == 0 && mode != drawings->items[0].mode) {
            fill_mode(tailor, object, mode);
        }
    }
    tailor->depth--;
    tailor->progress[object] = GATHERED;
}

static const Outfit *gather_outfits(Compiler *compiler) {
    const uint32_t count = compiler->objects.count;
    Tailor tailor = {compiler, ARENA_NEW(compiler->arena, Outfit, count),
                     ARENA_NEW(compiler->arena, uint8_t, count), 0};
    for (uint32_t object = 0; object < count && !compiler->lexer.halted; object++) {
        gather(&tailor, object);
    }
    return tailor.outfits;
}

// ---- From poses to numbered sprites ----
//
// Sprites are numbered by their pixels alone, in order of first use, so that the same art gives
// the same game wherever it came from.

// One object in one art mode.
typedef struct {
    Compiler *compiler;
    Token name;
    uint32_t mode;
    const FrameList *poses;
} Fitting;

static uint16_t number_of(const Fitting *fitting, Frame frame, uint32_t size) {
    Compiler *compiler = fitting->compiler;
    const Interned sprite = intern(compiler, &compiler->studio.sprites[fitting->mode], frame.pixels,
                                   sizeof(Colour) * size * size);
    if (sprite.number == MAX_SPRITES) {
        halt_at(compiler, fitting->name, "an art mode cannot have more than %d different sprites",
                MAX_SPRITES);
    }
    return (uint16_t)sprite.number;
}

static Frames numbered(const Fitting *fitting, FrameList frames, bool is_mirrored) {
    Compiler *compiler = fitting->compiler;
    const uint32_t size = compiler->game->art.modes[fitting->mode].sprite_size;
    const Transform mirror = {.kind = TRANSFORM_FLIP, .direction = MOTION_RIGHT};
    uint16_t *sprites = ARENA_NEW(compiler->arena, uint16_t, frames.count);
    for (uint32_t i = 0; i < frames.count; i++) {
        const Frame frame = frames.items[i];
        sprites[i] = number_of(
            fitting, is_mirrored ? frame_transformed(compiler, frame, size, mirror) : frame, size);
    }
    spend(&compiler->lexer, sizeof(Colour) * size * size * frames.count);
    return (Frames){sprites, frames.count};
}

// A side that is not drawn is the other one, mirrored.
static Frames frames_facing(const Fitting *fitting, Pose first, uint32_t facing, Frames fallback) {
    const FrameList *poses = fitting->poses + first;
    const uint32_t opposite = facing ^ 1;
    if (poses[facing].count > 0) {
        return numbered(fitting, poses[facing], false);
    }
    const bool is_side = facing == MOTION_LEFT || facing == MOTION_RIGHT;
    return is_side && poses[opposite].count > 0 ? numbered(fitting, poses[opposite], true)
                                                : fallback;
}

// An object that an error has left with no art is invisible, so that the rest can be checked.
static Frames plain_frames(const Fitting *fitting) {
    static const Colour NOTHING[MAX_SPRITE_SIZE * MAX_SPRITE_SIZE];
    Frame blank = {NOTHING, NULL};
    const FrameList frames = main_frames(fitting->poses);
    return numbered(fitting, frames.count > 0 ? frames : (FrameList){&blank, 1, 1}, false);
}

static Costume fit(const Fitting *fitting) {
    const Frames plain = plain_frames(fitting);
    const Frames walk = numbered(fitting, fitting->poses[POSE_WALKING_ANY_WAY], false);
    Costume costume;
    for (uint32_t facing = 0; facing < FACING_COUNT; facing++) {
        costume.idle[facing] = frames_facing(fitting, POSE_FACING, facing, plain);
        const Frames standing = {costume.idle[facing].sprites, 1};
        costume.walking[facing] =
            frames_facing(fitting, POSE_WALKING, facing, walk.count > 0 ? walk : standing);
    }
    return costume;
}

void warn_of_unseen_walk(Compiler *compiler) {
    if (compiler->game->art.tween_ms > 0) {
        return;
    }
    for (uint32_t object = 0; object < compiler->objects.count; object++) {
        const DeclaredObject *declared = &compiler->objects.items[object];
        for (uint32_t i = 0; i < declared->drawings.count; i++) {
            if (declared->drawings.items[i].pose >= POSE_WALKING) {
                warn_at(compiler, declared->meaning->token,
                        "'%s' is never seen walking, because nothing slides",
                        excerpt(declared->meaning->token).text);
                advise(compiler, "add 'tween_length 0.12' to the prelude");
                return;
            }
        }
    }
}

static void list_sprites(Compiler *compiler, uint32_t mode) {
    const Table *table = &compiler->studio.sprites[mode];
    const Colour **sprites = ARENA_NEW(compiler->arena, const Colour *, table->entries.count);
    for (uint32_t i = 0; i < table->entries.count; i++) {
        sprites[i] = table->entries.items[i].key;
    }
    compiler->game->art.modes[mode].sprites = sprites;
    compiler->game->art.modes[mode].sprite_count = table->entries.count;
}

void dress_objects(Compiler *compiler) {
    const Art *art = &compiler->game->art;
    const Outfit *outfits = gather_outfits(compiler);
    for (uint32_t object = 0; object < compiler->objects.count && !compiler->lexer.halted;
         object++) {
        DeclaredObject *declared = &compiler->objects.items[object];
        Costume *costumes = ARENA_NEW(compiler->arena, Costume, art->mode_count);
        for (uint32_t mode = 0; mode < art->mode_count; mode++) {
            const Fitting fitting = {compiler, declared->meaning->token, mode,
                                     outfits[object].poses[mode]};
            costumes[mode] = fit(&fitting);
        }
        declared->object.costumes = costumes;
    }
    for (uint32_t mode = 0; mode < art->mode_count; mode++) {
        list_sprites(compiler, mode);
    }
}

// Stride, stand, stride, stand. Seen from the front or back, the second stride is the mirror image.
static Frames whole_walk(const Fitting *fitting, const Costume *costume, uint32_t facing) {
    Compiler *compiler = fitting->compiler;
    const uint16_t stride = costume->walking[facing].sprites[0];
    const uint16_t stand = costume->idle[facing].sprites[0];
    if (costume->walking[facing].count > 1 || stride == stand) {
        return costume->walking[facing];
    }
    Frame frame = {table_key(&compiler->studio.sprites[fitting->mode], stride), NULL};
    const bool is_mirrored = facing == MOTION_UP || facing == MOTION_DOWN;
    const uint16_t other = numbered(fitting, (FrameList){&frame, 1, 1}, is_mirrored).sprites[0];
    const uint16_t walk[WHOLE_WALK_FRAMES] = {stride, stand, other, stand};
    return (Frames){arena_copy(compiler->arena, walk, sizeof walk), WHOLE_WALK_FRAMES};
}

void dress_hero_for_worlds(Compiler *compiler) {
    Game *game = compiler->game;
    game->art.tween_ms = game->art.tween_ms ? game->art.tween_ms : WORLD_STEP_MS;
    for (uint32_t mode = 0; mode < game->art.mode_count; mode++) {
        const Fitting fitting = {compiler, compiler->lexer.statement, mode, NULL};
        for (uint32_t i = 0; i < game->player.set.count; i++) {
            Costume *costume =
                (Costume *)&game->objects[game->player.set.objects[i]].costumes[mode];
            for (uint32_t facing = 0; facing < FACING_COUNT; facing++) {
                costume->walking[facing] = whole_walk(&fitting, costume, facing);
            }
        }
        list_sprites(compiler, mode);
    }
}
