// Facings and slides both belong to one layer of one cell, and not to an object. So an object that
// late rules change on arrival slides in its new form, and one that they remove does not slide.
//
// The list of facings is in order of last use. When it is full, the oldest entry is dropped, and
// that object returns to the default facing.
//
// A sliding object is drawn as a floating sprite, over all the cells. It must still pass under the
// objects on higher layers, so in both of its cells those become floating sprites too, which stand
// still.
#include "runtime/play/object_motion.h"

#include "runtime/play/tween.h"
#include "runtime/rules/board_query.h"

enum {
    NO_SLIDE = UINT8_MAX,
    STEPS_PER_WALK_CYCLE = 2,
};

_Static_assert(MAX_CELL_FACINGS <= 32, "keep_facings() takes a bit for each entry");

// ---- Facings ----

// `kept` has a bit for each entry of the list.
static void keep_facings(Appearance *appearance, uint32_t kept) {
    uint8_t count = 0;
    for (uint32_t i = 0; i < appearance->facing_count; i++) {
        if (kept >> i & 1) {
            appearance->cell_facings[count++] = appearance->cell_facings[i];
        }
    }
    appearance->facing_count = count;
}

static void face_players(Appearance *appearance, uint32_t facing) {
    uint32_t others = 0;
    for (uint32_t i = 0; i < appearance->facing_count; i++) {
        others |= (uint32_t)!appearance->cell_facings[i].is_player << i;
    }
    keep_facings(appearance, others);
    appearance->player_facing = (uint16_t)facing;
}

static void remove_facing_at(Appearance *appearance, CellFacing place) {
    for (uint32_t i = 0; i < appearance->facing_count; i++) {
        const CellFacing *each = &appearance->cell_facings[i];
        if (each->column == place.column && each->row == place.row && each->layer == place.layer) {
            keep_facings(appearance, ~(1U << i));
            return;
        }
    }
}

static void face_along_step(Appearance *appearance, const Pack *pack, MovementStep step) {
    const uint32_t draw_flags = pack_draw_flags(pack)[step.object];
    if (!(draw_flags & PACK_DRAW_DIRECTIONAL)) {
        return;
    }
    CellFacing entry = {step.column, step.row, pack_object(pack, step.object)->layer, step.motion,
                        draw_flags & PACK_DRAW_PLAYER};
    remove_facing_at(appearance, entry);
    if (!step.was_blocked) {
        entry.column = (uint16_t)(step.column + direction_dx(step.motion));
        entry.row = (uint16_t)(step.row + direction_dy(step.motion));
        remove_facing_at(appearance, entry);
    }
    if (appearance->facing_count == MAX_CELL_FACINGS) {
        keep_facings(appearance, ~1U);
    }
    appearance->cell_facings[appearance->facing_count++] = entry;
    if (entry.is_player) {
        appearance->player_facing = step.motion;
    }
}

static void remove_vacant_facings(Appearance *appearance, const GameState *game) {
    const Pack *pack = game->pack;
    const uint8_t *draw_flags = pack_draw_flags(pack);
    uint32_t kept = 0;
    for (uint32_t object = 0, count = pack->objects.count; object < count; object++) {
        if (!(draw_flags[object] & PACK_DRAW_DIRECTIONAL)) {
            continue;
        }
        for (uint32_t i = 0; i < appearance->facing_count; i++) {
            const CellFacing *entry = &appearance->cell_facings[i];
            if (entry->layer == pack_object(pack, object)->layer) {
                kept |= (engine_object_column(game->engine, object, entry->column, entry->row) & 1)
                        << i;
            }
        }
    }
    keep_facings(appearance, kept);
}

static void update_history(Appearance *appearance, FacingHistory *history, const GameState *game) {
    const UndoCounts counts = engine_undo_counts(game->engine);
    for (uint32_t made = history->seen.made; made < counts.made; made++) {
        history->facings[history->end++ % FACING_HISTORY_SIZE] = (uint8_t)appearance->player_facing;
    }
    if (game->outcomes & OUTCOME_TRIED_UNDO && counts.kept < history->seen.kept) {
        history->end -= history->seen.kept - counts.kept;
        face_players(appearance, history->facings[history->end % FACING_HISTORY_SIZE]);
    }
    history->seen = counts;
}

static void restore_default_facings(Appearance *appearance) {
    appearance->facing_count = 0;
    appearance->player_facing = DEFAULT_FACING;
}

void facings_reset(Appearance *appearance, FacingHistory *history, const GameState *game) {
    restore_default_facings(appearance);
    history->seen = engine_undo_counts(game->engine);
}

void facings_update(Appearance *appearance, FacingHistory *history, const GameState *game,
                    const MovementLog *movement_log) {
    update_history(appearance, history, game);
    if (game->outcomes & OUTCOME_RESTARTED) {
        restore_default_facings(appearance);
        return;
    }
    // A hero faces the way that the game says, which overrides the undo history.
    for (uint32_t facing = 0; facing < PACK_FACINGS; facing++) {
        if ((game->outcomes | game->hero_facing) >> facing & 1) {
            face_players(appearance, facing);
        }
    }
    for (uint32_t i = 0; game->outcomes & OUTCOME_PLAYED && i < movement_log->count; i++) {
        face_along_step(appearance, game->pack, movement_log->steps[i]);
    }
    remove_vacant_facings(appearance, game);
}

// ---- Slides ----

static uint32_t layer_of(const Pack *pack, uint32_t object) {
    return pack_object(pack, object)->layer;
}

static bool is_player(const Pack *pack, uint32_t object) {
    return pack_draw_flags(pack)[object] & PACK_DRAW_PLAYER;
}

static void end_slide(Slides *slides, uint32_t index) {
    slides->items[index] = slides->items[--slides->count];
}

static void end_slides_into(Slides *slides, const Pack *pack, Slide place) {
    for (uint32_t i = slides->count; i-- > 0;) {
        const Slide *each = &slides->items[i];
        if (each->column == place.column && each->row == place.row &&
            layer_of(pack, each->object) == layer_of(pack, place.object)) {
            end_slide(slides, i);
        }
    }
}

void slides_add(Slides *slides, const Pack *pack, MovementStep step) {
    Slide slide = {step.column, step.row, step.object, 0, step.motion};
    end_slides_into(slides, pack, slide);
    slide.column = (uint16_t)(step.column + direction_dx(step.motion));
    slide.row = (uint16_t)(step.row + direction_dy(step.motion));
    end_slides_into(slides, pack, slide);
    if (slides->count < MAX_FLOATING_SPRITES) {
        slides->items[slides->count++] = slide;
    } else if (is_player(pack, step.object)) {
        slides->items[slides->count - 1] = slide;
    }
}

void slides_start(Slides *slides, const Pack *pack, const MovementLog *movement_log) {
    for (uint32_t i = 0; i < movement_log->count; i++) {
        const MovementStep step = movement_log->steps[i];
        if (!step.was_blocked && pack_draw_flags(pack)[step.object] & PACK_DRAW_TWEENED) {
            slides_add(slides, pack, step);
        }
    }
}

bool slides_advance(Slides *slides, uint32_t frames) {
    const uint32_t before = slides->count;
    for (uint32_t i = slides->count; i-- > 0;) {
        if (slides->items[i].age + frames >= slides->frames) {
            end_slide(slides, i);
        } else {
            slides->items[i].age = (uint16_t)(slides->items[i].age + frames);
        }
    }
    return slides->count != before;
}

// ---- Floating sprites ----

static bool is_visible_at(const GameState *game, uint32_t object, uint32_t column, uint32_t row) {
    return column < game->level->width && row < game->level->height &&
           pack_draw_flags(game->pack)[object] & PACK_DRAW_VISIBLE &&
           engine_may_have_object(game->engine, object) &&
           engine_object_column(game->engine, object, column, row) & 1;
}

// Updates the slide to the visible object that its layer now holds in its cell. Returns false if
// there is none.
static bool find_object(Slide *slide, const GameState *game) {
    const Pack *pack = game->pack;
    const uint32_t layer = layer_of(pack, slide->object);
    if (is_visible_at(game, slide->object, slide->column, slide->row)) {
        return true;
    }
    for (uint16_t object = 0; object < pack->objects.count; object++) {
        if (layer_of(pack, object) == layer &&
            is_visible_at(game, object, slide->column, slide->row)) {
            slide->object = object;
            return true;
        }
    }
    return false;
}

// Returns the index of the object's floating sprite, adding one if need be, or MAX_FLOATING_SPRITES
// if there is no room.
static uint32_t add_floating(Slides *slides, Appearance *appearance, uint32_t object,
                             uint32_t column, uint32_t row) {
    uint32_t at = 0;
    while (at < appearance->floating_count && (appearance->floating_sprites[at].object != object ||
                                               appearance->floating_sprites[at].column != column ||
                                               appearance->floating_sprites[at].row != row)) {
        at++;
    }
    if (at == appearance->floating_count && at < MAX_FLOATING_SPRITES) {
        appearance->floating_sprites[appearance->floating_count++] = (FloatingSprite){
            .object = (uint16_t)object, .column = (uint16_t)column, .row = (uint16_t)row};
        slides->slide_of_sprite[at] = NO_SLIDE;
    }
    return at;
}

static bool add_floating_above(Slides *slides, Appearance *appearance, const GameState *game,
                               Slide place) {
    const Pack *pack = game->pack;
    const uint32_t layer = layer_of(pack, place.object);
    for (uint32_t object = pack->objects.count - 1; layer_of(pack, object) > layer; object--) {
        if (is_visible_at(game, object, place.column, place.row) &&
            add_floating(slides, appearance, object, place.column, place.row) ==
                MAX_FLOATING_SPRITES) {
            return false;
        }
    }
    return true;
}

static void add_slide_sprites(Slides *slides, Appearance *appearance, const GameState *game,
                              uint32_t index) {
    const Slide slide = slides->items[index];
    Slide origin = slide;
    origin.column = (uint16_t)(slide.column - direction_dx(slide.motion));
    origin.row = (uint16_t)(slide.row - direction_dy(slide.motion));
    const uint8_t count_before = appearance->floating_count;
    const uint32_t floating =
        add_floating(slides, appearance, slide.object, slide.column, slide.row);
    if (floating < MAX_FLOATING_SPRITES && add_floating_above(slides, appearance, game, slide) &&
        add_floating_above(slides, appearance, game, origin)) {
        slides->slide_of_sprite[floating] = (uint8_t)index;
    } else {
        appearance->floating_count = count_before;
        // Marking the slide as over stops it from reappearing when there is room again.
        slides->items[index].age = (uint16_t)slides->frames;
    }
}

static void sort_floating(Slides *slides, Appearance *appearance) {
    for (uint32_t i = 1; i < appearance->floating_count; i++) {
        const FloatingSprite floating = appearance->floating_sprites[i];
        const uint8_t slide = slides->slide_of_sprite[i];
        uint32_t at = i;
        for (; at > 0 && appearance->floating_sprites[at - 1].object > floating.object; at--) {
            appearance->floating_sprites[at] = appearance->floating_sprites[at - 1];
            slides->slide_of_sprite[at] = slides->slide_of_sprite[at - 1];
        }
        appearance->floating_sprites[at] = floating;
        slides->slide_of_sprite[at] = slide;
    }
}

static void add_all_slide_sprites(Slides *slides, Appearance *appearance, const GameState *game,
                                  bool for_players) {
    for (uint32_t i = 0; i < slides->count; i++) {
        if (is_player(game->pack, slides->items[i].object) == for_players) {
            add_slide_sprites(slides, appearance, game, i);
        }
    }
}

void slides_list_sprites(Slides *slides, const GameState *game, CellRect area,
                         Appearance *appearance) {
    for (uint32_t i = slides->count; i-- > 0;) {
        Slide *slide = &slides->items[i];
        if (slide->age >= slides->frames || !cell_rect_contains(area, slide->column, slide->row) ||
            !find_object(slide, game)) {
            end_slide(slides, i);
        }
    }
    appearance->floating_count = 0;
    add_all_slide_sprites(slides, appearance, game, true);
    add_all_slide_sprites(slides, appearance, game, false);
    sort_floating(slides, appearance);
}

// Cells alternate like the squares of a chessboard, and that decides which foot goes first.
static uint32_t walking_sprite(const Slides *slides, const Slide *slide, SpriteSet sprite_set) {
    const uint32_t step = ((uint32_t)slide->column + slide->row) % STEPS_PER_WALK_CYCLE;
    return sprite_set_walking_sprite(sprite_set, slide->object, slide->motion,
                                     step * slides->frames + slide->age,
                                     STEPS_PER_WALK_CYCLE * slides->frames);
}

void slides_position_sprites(const Slides *slides, const Pack *pack, Screen *screen) {
    const View *view = &screen->view;
    const SpriteSet sprite_set = sprite_set_for_mode(pack, view->art_mode);
    Appearance *appearance = &screen->appearance;
    for (uint32_t i = 0; i < appearance->floating_count; i++) {
        FloatingSprite *floating = &appearance->floating_sprites[i];
        int32_t x = view_x_of(view, appearance->left + floating->column);
        int32_t y = view_y_of(view, appearance->top + floating->row);
        if (slides->slide_of_sprite[i] == NO_SLIDE) {
            const uint32_t facing = appearance_facing(appearance, pack, floating->object,
                                                      floating->column, floating->row);
            floating->sprite = (uint16_t)sprite_set_idle_sprite(sprite_set, floating->object,
                                                                facing, appearance->idle_frame);
        } else {
            const Slide *slide = &slides->items[slides->slide_of_sprite[i]];
            const int32_t behind = tween_remaining(view->cell_size, slide->age, slides->frames,
                                                   tween_pixel_step(view->scale));
            x -= behind * direction_dx(slide->motion);
            y -= behind * direction_dy(slide->motion);
            floating->sprite = (uint16_t)walking_sprite(slides, slide, sprite_set);
        }
        floating->x = (int16_t)x;
        floating->y = (int16_t)y;
    }
}
