// A slide belongs to a layer of a cell, so an object that late rules change on arrival slides in
// its new form, and one that they remove does not slide.
//
// Figures are drawn over all the cells. So that a sliding object still passes under what is on
// higher layers, those objects are lifted out of both its cells too, as figures at rest.
#include "runtime/play/staging/slides.h"

#include "runtime/play/staging/glide.h"
#include "runtime/rules/sight.h"

enum {
    AT_REST = UINT8_MAX,
    STEPS_IN_A_WALK = 2,
};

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

// ---- Figures ----

static bool is_seen(const GameState *game, uint32_t object, uint32_t column, uint32_t row) {
    return column < game->level->width && row < game->level->height &&
           pack_traits(game->pack)[object] & PACK_TRAIT_VISIBLE &&
           sight_may_hold(game->engine, object) &&
           sight_column(game->engine, object, column, row) & 1;
}

// Finds what the slide's layer now has in its cell.
static bool find_object(Slide *slide, const GameState *game) {
    const Pack *pack = game->pack;
    const uint32_t layer = layer_of(pack, slide->object);
    if (is_seen(game, slide->object, slide->column, slide->row)) {
        return true;
    }
    for (uint16_t object = 0; object < pack->objects.count; object++) {
        if (layer_of(pack, object) == layer && is_seen(game, object, slide->column, slide->row)) {
            slide->object = object;
            return true;
        }
    }
    return false;
}

// Returns the figure's index, which is CAST_MAX_FIGURES if there is no room for it.
static uint32_t lift(Slides *slides, Cast *cast, uint32_t object, uint32_t column, uint32_t row) {
    uint32_t at = 0;
    while (at < cast->figure_count &&
           (cast->figures[at].object != object || cast->figures[at].column != column ||
            cast->figures[at].row != row)) {
        at++;
    }
    if (at == cast->figure_count && at < CAST_MAX_FIGURES) {
        cast->figures[cast->figure_count++] =
            (Figure){.object = (uint16_t)object, .column = (uint16_t)column, .row = (uint16_t)row};
        slides->of_figure[at] = AT_REST;
    }
    return at;
}

static bool lift_above(Slides *slides, Cast *cast, const GameState *game, Slide place) {
    const Pack *pack = game->pack;
    const uint32_t layer = layer_of(pack, place.object);
    for (uint32_t object = pack->objects.count - 1; layer_of(pack, object) > layer; object--) {
        if (is_seen(game, object, place.column, place.row) &&
            lift(slides, cast, object, place.column, place.row) == CAST_MAX_FIGURES) {
            return false;
        }
    }
    return true;
}

static void lift_slide(Slides *slides, Cast *cast, const GameState *game, uint32_t index) {
    const Slide slide = slides->items[index];
    Slide origin = slide;
    origin.column = (uint16_t)(slide.column - direction_dx(slide.motion));
    origin.row = (uint16_t)(slide.row - direction_dy(slide.motion));
    const uint8_t count_before = cast->figure_count;
    const uint32_t figure = lift(slides, cast, slide.object, slide.column, slide.row);
    if (figure < CAST_MAX_FIGURES && lift_above(slides, cast, game, slide) &&
        lift_above(slides, cast, game, origin)) {
        slides->of_figure[figure] = (uint8_t)index;
    } else {
        cast->figure_count = count_before;
        slides->items[index].age = (uint16_t)slides->frames; // so that it cannot come back
    }
}

static void sort_figures(Slides *slides, Cast *cast) {
    for (uint32_t i = 1; i < cast->figure_count; i++) {
        const Figure figure = cast->figures[i];
        const uint8_t slide = slides->of_figure[i];
        uint32_t at = i;
        for (; at > 0 && cast->figures[at - 1].object > figure.object; at--) {
            cast->figures[at] = cast->figures[at - 1];
            slides->of_figure[at] = slides->of_figure[at - 1];
        }
        cast->figures[at] = figure;
        slides->of_figure[at] = slide;
    }
}

static void lift_slides(Slides *slides, Cast *cast, const GameState *game, bool of_players) {
    for (uint32_t i = 0; i < slides->count; i++) {
        if (is_player(game->pack, slides->items[i].object) == of_players) {
            lift_slide(slides, cast, game, i);
        }
    }
}

void slides_lift(Slides *slides, const GameState *game, TrailArea area, Cast *cast) {
    for (uint32_t i = slides->count; i-- > 0;) {
        Slide *slide = &slides->items[i];
        if (slide->age >= slides->frames || !trail_area_holds(area, slide->column, slide->row) ||
            !find_object(slide, game)) {
            end_slide(slides, i);
        }
    }
    cast->figure_count = 0;
    lift_slides(slides, cast, game, true);
    lift_slides(slides, cast, game, false);
    sort_figures(slides, cast);
}

// Cells are like a chessboard's, so their colour says which foot goes first.
static uint32_t walking_sprite(const Slides *slides, const Slide *slide, Wardrobe wardrobe) {
    const uint32_t step = ((uint32_t)slide->column + slide->row) % STEPS_IN_A_WALK;
    return wardrobe_walking_sprite(wardrobe, slide->object, slide->motion,
                                   step * slides->frames + slide->age,
                                   STEPS_IN_A_WALK * slides->frames);
}

void slides_place(const Slides *slides, const Pack *pack, Screen *screen) {
    const View *view = &screen->view;
    const Wardrobe wardrobe = wardrobe_of(pack, view->art_mode);
    Cast *cast = &screen->cast;
    for (uint32_t i = 0; i < cast->figure_count; i++) {
        Figure *figure = &cast->figures[i];
        int32_t x = view_x_of(view, cast->left + figure->column);
        int32_t y = view_y_of(view, cast->top + figure->row);
        if (slides->of_figure[i] == AT_REST) {
            const uint32_t facing =
                cast_facing(cast, pack, figure->object, figure->column, figure->row);
            figure->sprite =
                (uint16_t)wardrobe_idle_sprite(wardrobe, figure->object, facing, cast->beat);
        } else {
            const Slide *slide = &slides->items[slides->of_figure[i]];
            const int32_t behind = glide_remainder(view->cell_size, slide->age, slides->frames,
                                                   glide_grain(view->scale));
            x -= behind * direction_dx(slide->motion);
            y -= behind * direction_dy(slide->motion);
            figure->sprite = (uint16_t)walking_sprite(slides, slide, wardrobe);
        }
        figure->x = (int16_t)x;
        figure->y = (int16_t)y;
    }
}
