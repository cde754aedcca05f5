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
#include "runtime/rules/sight.h"

enum {
    NO_SLIDE = UINT8_MAX,
    STEPS_PER_WALK_CYCLE = 2,
};

_Static_assert(CAST_MAX_HEADINGS <= 32, "keep_facings() takes a bit for each entry");

// ---- Facings ----

// `kept` has a bit for each entry of the list.
static void keep_facings(Cast *cast, uint32_t kept) {
    uint8_t count = 0;
    for (uint32_t i = 0; i < cast->heading_count; i++) {
        if (kept >> i & 1) {
            cast->headings[count++] = cast->headings[i];
        }
    }
    cast->heading_count = count;
}

static void face_players(Cast *cast, uint32_t facing) {
    uint32_t others = 0;
    for (uint32_t i = 0; i < cast->heading_count; i++) {
        others |= (uint32_t)!cast->headings[i].is_player << i;
    }
    keep_facings(cast, others);
    cast->player_facing = (uint16_t)facing;
}

static void remove_facing_at(Cast *cast, Heading place) {
    for (uint32_t i = 0; i < cast->heading_count; i++) {
        const Heading *each = &cast->headings[i];
        if (each->column == place.column && each->row == place.row && each->layer == place.layer) {
            keep_facings(cast, ~(1U << i));
            return;
        }
    }
}

static void face_along_step(Cast *cast, const Pack *pack, TrailStep step) {
    const uint32_t traits = pack_traits(pack)[step.object];
    if (!(traits & PACK_TRAIT_TURNS)) {
        return;
    }
    Heading entry = {step.column, step.row, pack_object(pack, step.object)->layer, step.motion,
                     traits & PACK_TRAIT_PLAYER};
    remove_facing_at(cast, entry);
    if (!step.was_blocked) {
        entry.column = (uint16_t)(step.column + direction_dx(step.motion));
        entry.row = (uint16_t)(step.row + direction_dy(step.motion));
        remove_facing_at(cast, entry);
    }
    if (cast->heading_count == CAST_MAX_HEADINGS) {
        keep_facings(cast, ~1U);
    }
    cast->headings[cast->heading_count++] = entry;
    if (entry.is_player) {
        cast->player_facing = step.motion;
    }
}

static void remove_vacant_facings(Cast *cast, const GameState *game) {
    const Pack *pack = game->pack;
    const uint8_t *traits = pack_traits(pack);
    uint32_t kept = 0;
    for (uint32_t object = 0, count = pack->objects.count; object < count; object++) {
        if (!(traits[object] & PACK_TRAIT_TURNS)) {
            continue;
        }
        for (uint32_t i = 0; i < cast->heading_count; i++) {
            const Heading *entry = &cast->headings[i];
            if (entry->layer == pack_object(pack, object)->layer) {
                kept |= (sight_column(game->engine, object, entry->column, entry->row) & 1) << i;
            }
        }
    }
    keep_facings(cast, kept);
}

static void update_history(Cast *cast, FacingHistory *history, const GameState *game) {
    const UndoCounts counts = engine_undo_counts(game->engine);
    for (uint32_t made = history->seen.made; made < counts.made; made++) {
        history->facings[history->end++ % FACING_HISTORY_SIZE] = (uint8_t)cast->player_facing;
    }
    if (game->outcomes & OUTCOME_TRIED_UNDO && counts.kept < history->seen.kept) {
        history->end -= history->seen.kept - counts.kept;
        face_players(cast, history->facings[history->end % FACING_HISTORY_SIZE]);
    }
    history->seen = counts;
}

static void restore_default_facings(Cast *cast) {
    cast->heading_count = 0;
    cast->player_facing = FACING_AT_FIRST;
}

void facings_reset(Cast *cast, FacingHistory *history, const GameState *game) {
    restore_default_facings(cast);
    history->seen = engine_undo_counts(game->engine);
}

void facings_update(Cast *cast, FacingHistory *history, const GameState *game, const Trail *trail) {
    update_history(cast, history, game);
    if (game->outcomes & OUTCOME_RESTARTED) {
        restore_default_facings(cast);
        return;
    }
    // A hero faces the way that the game says, which overrides the undo history.
    for (uint32_t facing = 0; facing < PACK_FACINGS; facing++) {
        if ((game->outcomes | game->hero_facing) >> facing & 1) {
            face_players(cast, facing);
        }
    }
    for (uint32_t i = 0; game->outcomes & OUTCOME_PLAYED && i < trail->count; i++) {
        face_along_step(cast, game->pack, trail->steps[i]);
    }
    remove_vacant_facings(cast, game);
}

// ---- Slides ----

static uint32_t layer_of(const Pack *pack, uint32_t object) {
    return pack_object(pack, object)->layer;
}

static bool is_player(const Pack *pack, uint32_t object) {
    return pack_traits(pack)[object] & PACK_TRAIT_PLAYER;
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

void slides_add(Slides *slides, const Pack *pack, TrailStep step) {
    Slide slide = {step.column, step.row, step.object, 0, step.motion};
    end_slides_into(slides, pack, slide);
    slide.column = (uint16_t)(step.column + direction_dx(step.motion));
    slide.row = (uint16_t)(step.row + direction_dy(step.motion));
    end_slides_into(slides, pack, slide);
    if (slides->count < CAST_MAX_FIGURES) {
        slides->items[slides->count++] = slide;
    } else if (is_player(pack, step.object)) {
        slides->items[slides->count - 1] = slide;
    }
}

void slides_start(Slides *slides, const Pack *pack, const Trail *trail) {
    for (uint32_t i = 0; i < trail->count; i++) {
        const TrailStep step = trail->steps[i];
        if (!step.was_blocked && pack_traits(pack)[step.object] & PACK_TRAIT_SLIDES) {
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
           pack_traits(game->pack)[object] & PACK_TRAIT_VISIBLE &&
           sight_may_hold(game->engine, object) &&
           sight_column(game->engine, object, column, row) & 1;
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

// Returns the index of the object's floating sprite, adding one if need be, or CAST_MAX_FIGURES if
// there is no room.
static uint32_t add_floating(Slides *slides, Cast *cast, uint32_t object, uint32_t column,
                             uint32_t row) {
    uint32_t at = 0;
    while (at < cast->figure_count &&
           (cast->figures[at].object != object || cast->figures[at].column != column ||
            cast->figures[at].row != row)) {
        at++;
    }
    if (at == cast->figure_count && at < CAST_MAX_FIGURES) {
        cast->figures[cast->figure_count++] =
            (Figure){.object = (uint16_t)object, .column = (uint16_t)column, .row = (uint16_t)row};
        slides->slide_of_sprite[at] = NO_SLIDE;
    }
    return at;
}

static bool add_floating_above(Slides *slides, Cast *cast, const GameState *game, Slide place) {
    const Pack *pack = game->pack;
    const uint32_t layer = layer_of(pack, place.object);
    for (uint32_t object = pack->objects.count - 1; layer_of(pack, object) > layer; object--) {
        if (is_visible_at(game, object, place.column, place.row) &&
            add_floating(slides, cast, object, place.column, place.row) == CAST_MAX_FIGURES) {
            return false;
        }
    }
    return true;
}

static void add_slide_sprites(Slides *slides, Cast *cast, const GameState *game, uint32_t index) {
    const Slide slide = slides->items[index];
    Slide origin = slide;
    origin.column = (uint16_t)(slide.column - direction_dx(slide.motion));
    origin.row = (uint16_t)(slide.row - direction_dy(slide.motion));
    const uint8_t count_before = cast->figure_count;
    const uint32_t figure = add_floating(slides, cast, slide.object, slide.column, slide.row);
    if (figure < CAST_MAX_FIGURES && add_floating_above(slides, cast, game, slide) &&
        add_floating_above(slides, cast, game, origin)) {
        slides->slide_of_sprite[figure] = (uint8_t)index;
    } else {
        cast->figure_count = count_before;
        // Marking the slide as over stops it from reappearing when there is room again.
        slides->items[index].age = (uint16_t)slides->frames;
    }
}

static void sort_floating(Slides *slides, Cast *cast) {
    for (uint32_t i = 1; i < cast->figure_count; i++) {
        const Figure figure = cast->figures[i];
        const uint8_t slide = slides->slide_of_sprite[i];
        uint32_t at = i;
        for (; at > 0 && cast->figures[at - 1].object > figure.object; at--) {
            cast->figures[at] = cast->figures[at - 1];
            slides->slide_of_sprite[at] = slides->slide_of_sprite[at - 1];
        }
        cast->figures[at] = figure;
        slides->slide_of_sprite[at] = slide;
    }
}

static void add_all_slide_sprites(Slides *slides, Cast *cast, const GameState *game,
                                  bool for_players) {
    for (uint32_t i = 0; i < slides->count; i++) {
        if (is_player(game->pack, slides->items[i].object) == for_players) {
            add_slide_sprites(slides, cast, game, i);
        }
    }
}

void slides_list_sprites(Slides *slides, const GameState *game, TrailArea area, Cast *cast) {
    for (uint32_t i = slides->count; i-- > 0;) {
        Slide *slide = &slides->items[i];
        if (slide->age >= slides->frames || !trail_area_holds(area, slide->column, slide->row) ||
            !find_object(slide, game)) {
            end_slide(slides, i);
        }
    }
    cast->figure_count = 0;
    add_all_slide_sprites(slides, cast, game, true);
    add_all_slide_sprites(slides, cast, game, false);
    sort_floating(slides, cast);
}

// Cells alternate like the squares of a chessboard, and that decides which foot goes first.
static uint32_t walking_sprite(const Slides *slides, const Slide *slide, Wardrobe wardrobe) {
    const uint32_t step = ((uint32_t)slide->column + slide->row) % STEPS_PER_WALK_CYCLE;
    return wardrobe_walking_sprite(wardrobe, slide->object, slide->motion,
                                   step * slides->frames + slide->age,
                                   STEPS_PER_WALK_CYCLE * slides->frames);
}

void slides_position_sprites(const Slides *slides, const Pack *pack, Screen *screen) {
    const View *view = &screen->view;
    const Wardrobe wardrobe = wardrobe_of(pack, view->art_mode);
    Cast *cast = &screen->cast;
    for (uint32_t i = 0; i < cast->figure_count; i++) {
        Figure *figure = &cast->figures[i];
        int32_t x = view_x_of(view, cast->left + figure->column);
        int32_t y = view_y_of(view, cast->top + figure->row);
        if (slides->slide_of_sprite[i] == NO_SLIDE) {
            const uint32_t facing =
                cast_facing(cast, pack, figure->object, figure->column, figure->row);
            figure->sprite =
                (uint16_t)wardrobe_idle_sprite(wardrobe, figure->object, facing, cast->beat);
        } else {
            const Slide *slide = &slides->items[slides->slide_of_sprite[i]];
            const int32_t behind = tween_remaining(view->cell_size, slide->age, slides->frames,
                                                   tween_pixel_step(view->scale));
            x -= behind * direction_dx(slide->motion);
            y -= behind * direction_dy(slide->motion);
            figure->sprite = (uint16_t)walking_sprite(slides, slide, wardrobe);
        }
        figure->x = (int16_t)x;
        figure->y = (int16_t)y;
    }
}
