// Chooses the fastest way in which a screen can be shown. In order of preference these are
// scenery's layers, tiles, a bitmap of cached cells, and screen_draw() itself.
//
// Every picture is drawn into the buffer that is off screen, and the two buffers are then swapped.
// Tiles and scenery share VRAM with the first bitmap page, so a change to or from them shows the
// second page in between.
#include "platform/gba/display.h"

#include "platform/gba/bitmap.h"
#include "platform/gba/vram.h"
#include "runtime/rules/board_query.h"

_Static_assert(LCD_WIDTH / VIEW_MIN_CELL_SIZE <= GRID_COLUMNS &&
                   LCD_HEIGHT / VIEW_MIN_CELL_SIZE <= GRID_ROWS,
               "a grid holds any view");

_Static_assert(PACK_SCENERY_CHARACTER_BYTES + 4 * VRAM_MAP_BLOCK <= VRAM_SECOND_PAGE &&
                   PACK_SCENERY_THREE_LAYER_BYTES + 6 * VRAM_MAP_BLOCK <= VRAM_SECOND_PAGE,
               "any scenery fits the first page");

static const SceneryVram scenery_vram = {VRAM, VRAM_SECOND_PAGE, LCD_WIDTH, LCD_HEIGHT};

static void invalidate_painted_cells(Display *display) {
    painted_cells_invalidate(&display->painted_cells[0]);
    painted_cells_invalidate(&display->painted_cells[1]);
}

void display_init(Display *display, void *status_canvas) {
    display->is_blank = true;
    display->background_use = USE_BITMAP;
    display->front = 1;
    display->characters.encoding = (CellEncoding){0};
    display->status = (StatusSprites){.canvas = status_canvas};
    invalidate_painted_cells(display);
    image_grid_init(&display->grid);
    sprites_init(&display->sprites);
}

static uint32_t back_buffer(const Display *display) {
    return 1 - display->front;
}

static void flip(Display *display, const LcdSetup *setup) {
    lcd_show(setup);
    display->front = back_buffer(display);
}

// Chooses the page that the next bitmap is drawn into.
static void switch_to_bitmap(Display *display) {
    if (display->background_use != USE_BITMAP) {
        display->background_use = USE_BITMAP;
        display->front = 0;
        invalidate_painted_cells(display);
    }
}

// Between two levels that both use characters there is no bitmap to show, so the screen has only
// the background colour for a frame or two.
static void free_first_page(Display *display) {
    if (display->background_use != USE_BITMAP) {
        lcd_show(&(LcdSetup){.mode = DISPCNT_BITMAP});
        lcd_wait_until_shown();
    } else if (display->front == 0) {
        bitmap_free_first_page();
    }
    display->background_use = USE_BITMAP;
    display->front = 1;
    invalidate_painted_cells(display);
}

// Cells over scenery are shown as sprites until a view has too many, and from then on as a
// background.
static bool choose_sprites_or_layer(Display *display, const Screen *screen, FreeVram free_vram) {
    SpriteList *list = &display->sprite_list;
    const uint32_t count_before = list->count;
    if (display->has_object_layer ||
        sprites_add_cells(&display->sprites, &display->grid, &screen->appearance, list)) {
        return true;
    }
    list->count = count_before;
    display->has_object_layer =
        !display->has_too_many_images && object_layer_fits(&screen->view, free_vram);
    return display->has_object_layer;
}

static bool draw_scenery(Display *display, const Screen *screen, const Pack *pack,
                         LcdSetup *setup) {
    const PackScenery *scenery = screen->appearance.scenery;
    const FreeVram free_vram = scenery_layers_free_vram(scenery_vram, scenery);
    if (!choose_sprites_or_layer(display, screen, free_vram)) {
        return false;
    }
    const bool is_fresh =
        display->background_use != USE_SCENERY || display->layers.scenery != scenery;
    if (is_fresh) {
        free_first_page(display);
        object_layer_start(&display->characters, free_vram);
    }
    if (display->has_object_layer &&
        !object_layer_draw(back_buffer(display), &display->grid, &display->characters, free_vram)) {
        display->has_object_layer = false;
        // If the cache held older images too, emptying it may make room for the next picture.
        display->has_too_many_images = is_fresh;
        return false;
    }
    if (is_fresh) {
        scenery_layers_load(&display->layers, scenery_vram, pack, scenery);
        display->background_use = USE_SCENERY;
    }
    scenery_layers_draw(&display->layers, &screen->view, screen->appearance.idle_ms);
    *setup = lcd_setup_for(&screen->view);
    setup->mode = DISPCNT_TEXT_TILES |
                  scenery_layers_show(&display->layers, setup->backgrounds, setup->scrolls);
    setup->vblank_callback = scenery_layers_finish;
    setup->vblank_context = &display->layers;
    if (display->has_object_layer) {
        object_layer_show(back_buffer(display), &screen->view, free_vram, setup);
    }
    return true;
}

static bool fill_back_maps(Display *display) {
    return tile_map_draw(back_buffer(display), &display->painted_cells[back_buffer(display)],
                         &display->grid, &display->characters);
}

static void evict_hidden_characters(Display *display, const Pack *pack) {
    character_cache_unpin_all(&display->characters);
    tile_map_pin(display->front, &display->painted_cells[display->front].view, pack,
                 &display->characters);
    character_cache_evict(&display->characters);
    tile_map_invalidate_evicted(&display->painted_cells[back_buffer(display)],
                                &display->characters);
}

// A view that overflowed the cache gets tiles again only when it fits with room to spare, because
// each change between tiles and a bitmap costs several frames.
static bool can_use_tiles(Display *display) {
    const CellEncoding *encoding = &display->characters.encoding;
    if (!tile_map_fits(&display->grid.view, encoding)) {
        return false;
    }
    if (display->has_too_many_images && display->grid.has_moved) {
        display->has_too_many_images =
            image_grid_count_images(&display->grid) > character_cache_capacity(encoding) * 3 / 4;
    }
    return !display->has_too_many_images;
}

static bool draw_tiles(Display *display, const Pack *pack, LcdSetup *setup) {
    if (!can_use_tiles(display)) {
        return false;
    }
    if (display->background_use != USE_TILES) {
        free_first_page(display);
        character_cache_reset(&display->characters);
    }
    bool is_drawn = fill_back_maps(display);
    if (!is_drawn && display->background_use == USE_TILES) {
        evict_hidden_characters(display, pack);
        is_drawn = fill_back_maps(display);
    }
    if (is_drawn) {
        display->background_use = USE_TILES;
        *setup = tile_map_setup(back_buffer(display), &display->grid.view, &display->characters);
    } else {
        invalidate_painted_cells(display);
    }
    display->has_too_many_images = !is_drawn;
    return is_drawn;
}

static bool draw_cells(Display *display, const Screen *screen, const GameState *game,
                       LcdSetup *setup) {
    if (draw_tiles(display, game->pack, setup)) {
        return true;
    }
    switch_to_bitmap(display);
    return bitmap_draw_board(back_buffer(display), &display->painted_cells[back_buffer(display)],
                             &display->grid, &screen->appearance, game, setup);
}

// Returns false if only screen_draw() can show the board.
static bool draw_board(Display *display, const Screen *screen, const GameState *game,
                       LcdSetup *setup) {
    SpriteList *list = &display->sprite_list;
    list->count = 0;
    if (screen->status_height > 0) {
        status_sprites_add(&display->status, game->pack, &display->drawn.status, list);
    }
    if (screen->view.scale <= VIEW_MAX_SMOOTH_SCALE &&
        !sprites_add_floating(&display->sprites, &display->grid, &screen->appearance, list)) {
        return false;
    }
    return screen->appearance.scenery ? draw_scenery(display, screen, game->pack, setup)
                                      : draw_cells(display, screen, game, setup);
}

static void show_by_software(Display *display, const Screen *screen, const GameState *game) {
    switch_to_bitmap(display);
    painted_cells_invalidate(&display->painted_cells[back_buffer(display)]);
    const LcdSetup setup = bitmap_draw_screen(back_buffer(display), screen, game);
    flip(display, &setup);
}

static bool moves_smoothly(const Pack *pack, const View *view) {
    return pack_art(pack)->tween_ms > 0 ||
           pack_art_mode(pack, view->art_mode)->camera.kind >= PACK_CAMERA_SMOOTH;
}

static void read_changes(Display *display, const Screen *screen, GameState *game) {
    image_grid_update(&display->grid, game, screen);
    engine_clear_dirty_cells(game->engine);
    character_cache_sync(&display->characters, &display->grid);
    if (display->background_use != USE_SCENERY) {
        painted_cells_note_changes(&display->painted_cells[0], &display->grid);
        painted_cells_note_changes(&display->painted_cells[1], &display->grid);
    }
}

static void begin_picture(Display *display) {
    lcd_wait_until_shown();
    display->sprites.picture++;
}

static void show_board(Display *display, const Screen *screen, GameState *game, uint32_t frame) {
    read_changes(display, screen, game);
    begin_picture(display);
    LcdSetup setup;
    if (!draw_board(display, screen, game, &setup)) {
        show_by_software(display, screen, game);
        return;
    }
    setup.sprites = &display->sprite_list;
    // Motion would jerk if some pictures came a frame sooner than others.
    const bool needs_even_pace = setup.vblank_callback || moves_smoothly(game->pack, &screen->view);
    setup.must_wait = setup.vblank_callback || (needs_even_pace && lcd_frame() == frame);
    flip(display, &setup);
    // Waiting here means that the next picture is made from the next frame's state. It also means
    // that no turn is using the stack when the vertical blank's callback needs it.
    if (needs_even_pace) {
        lcd_wait_until_shown();
    }
}

void display_update(Display *display, const Screen *screen, GameState *game, uint32_t frame) {
    if (display->is_blank || screen->revision != display->drawn.revision) {
        display->is_blank = false;
        display->has_too_many_images = false;
        display->has_object_layer = false;
        image_grid_invalidate(&display->grid);
    } else if (!screen_needs_redraw(&display->drawn, screen, game)) {
        return;
    }
    display->drawn = drawn_state_capture(screen, game);
    if (screen->kind == SCREEN_BOARD) {
        show_board(display, screen, game, frame);
    } else {
        begin_picture(display);
        show_by_software(display, screen, game);
    }
}
