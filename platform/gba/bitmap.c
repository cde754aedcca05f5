// A board is drawn as small as it can be, and the hardware enlarges it. That is exact only for
// some factors, as the step between pixels has 8 bits of fraction; software does the rest.
#include "platform/gba/bitmap.h"

#include <string.h>

enum {
    ONE_PIXEL = 256,
    // Up to here, the rounding of the step adds up to less than one step across the screen.
    LARGEST_EXACT_ZOOM = 5,
};

typedef struct {
    CellGrid layout;
    const LookGrid *grid;
    const Cast *cast;
    const Engine *engine;
} Painting;

static Canvas canvas_of(uint32_t buffer) {
    return (Canvas){VRAM + buffer * VRAM_SECOND_PAGE / sizeof *VRAM, LCD_WIDTH, LCD_HEIGHT};
}

static uint16_t mode_of(uint32_t buffer) {
    return DISPCNT_BITMAP | DISPCNT_BG2 | (buffer ? DISPCNT_SECOND_PAGE : 0);
}

LcdSetup bitmap_draw_page(uint32_t buffer, const Pack *pack, const Page *page) {
    page_draw(pack, page, canvas_of(buffer));
    return (LcdSetup){
        .mode = mode_of(buffer), .width = LCD_WIDTH, .height = LCD_HEIGHT, .step = ONE_PIXEL};
}

static bool paint_cell(void *context, uint32_t column, uint32_t row, Look look) {
    const Painting *painting = context;
    CellPicture picture;
    if (look < LOOK_CAPACITY) {
        cell_paint(&painting->layout, column, row,
                   looks_picture(&painting->grid->looks, look, &picture));
    } else {
        const View *view = &painting->grid->view;
        cell_compose(&picture, painting->grid->looks.wardrobe, painting->cast, painting->engine,
                     view->left + column, view->top + row);
        cell_paint(&painting->layout, column, row, picture.pixels);
    }
    return true;
}

static uint32_t hardware_zoom(const Pack *pack, uint32_t scale) {
    uint32_t zoom = pack->flags & PACK_SCANLINE ? 1 : LARGEST_EXACT_ZOOM;
    while (scale % zoom != 0) {
        zoom--;
    }
    return zoom;
}

LcdSetup bitmap_draw_board(uint32_t buffer, Surface *surface, const LookGrid *grid,
                           const Cast *cast, const Engine *engine) {
    uint32_t zoom = hardware_zoom(engine->pack, grid->view.scale);
    uint32_t scale = grid->view.scale / zoom;
    Painting painting = {{canvas_of(buffer), 0, 0, grid->looks.wardrobe.mode->sprite_size, scale,
                          cell_lit_lines(engine->pack, scale)},
                         grid,
                         cast,
                         engine};
    surface_paint(surface, grid, paint_cell, &painting);

    LcdSetup setup = lcd_setup_for(&grid->view);
    setup.mode = mode_of(buffer);
    // The step is rounded down, so sampling starts as late in the first pixel as it can.
    setup.step = (uint16_t)(ONE_PIXEL / zoom);
    setup.phase = (uint16_t)(ONE_PIXEL - 1 - setup.step * (zoom - 1));
    return setup;
}

void bitmap_vacate_first_page(void) {
    memcpy(canvas_of(1).pixel_pairs, canvas_of(0).pixel_pairs, LCD_WIDTH * LCD_HEIGHT);
    DISPCNT |= DISPCNT_SECOND_PAGE;
}
