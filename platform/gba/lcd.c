// A picture that is ready before the vertical blank ends is shown at once, which gains a frame. Any
// other is kept until the next vertical blank's interrupt.
#include "platform/gba/lcd.h"

#include <stdatomic.h>
#include <stddef.h>

#include "platform/console/console.h"
#include "platform/gba/machine.h"

enum {
    // Leaves three lines for registers and sprites, and three for a layer that is switched on to
    // start.
    LAST_SAFE_LINE = LCD_LINES - 7,
};

static LcdSetup waiting IN_EWRAM;
static uint32_t sprites_shown;
static volatile bool is_waiting;
static volatile uint32_t frames;

LcdSetup lcd_setup_for(const View *view) {
    return (LcdSetup){.x = view->x, .y = view->y, .width = view->width, .height = view->height};
}

static void write_sprites(const SpriteList *list) {
    const uint32_t count = list ? list->count : 0;
    for (uint32_t i = 0; i < count; i++) {
        OAM[i].sprite.y = list->items[i].y;
        OAM[i].sprite.x = list->items[i].x;
        OAM[i].sprite.character = list->items[i].character;
    }
    for (uint32_t i = count; i < sprites_shown; i++) {
        OAM[i].sprite.y = SPRITE_Y_HIDDEN;
    }
    sprites_shown = count;
}

void lcd_start(const Pack *pack) {
    DISPCNT = DISPCNT_BLANK;
    palette_load(pack, PALETTE);
    palette_load(pack, SPRITE_PALETTE);
    // Colour effects are off too, everywhere.
    WININ = WINDOW_BACKGROUNDS | WINDOW_SPRITES;
    WINOUT = WINDOW_SPRITES << WINOUT_SPRITE_WINDOW_SHIFT;
    sprites_shown = OAM_SPRITES;
    write_sprites(NULL);
}

void lcd_start_frames(void) {
    DISPSTAT = DISPSTAT_VBLANK_INTERRUPT;
    IE = INTERRUPT_VBLANK | INTERRUPT_TIMER_1;
    IF = UINT16_MAX;
    IME = 1;
}

static void write_registers(const LcdSetup *setup) {
    for (uint32_t background = 0; background < BACKGROUNDS; background++) {
        BGCNT[background] = setup->backgrounds[background];
        BG_SCROLL[background] = setup->scrolls[background];
    }
    for (uint32_t layer = 0; layer < AFFINE_LAYERS; layer++) {
        AFFINE[layer].pa = (int16_t)setup->step;
        AFFINE[layer].pb = 0;
        AFFINE[layer].pc = 0;
        AFFINE[layer].pd = (int16_t)setup->step;
        AFFINE[layer].x = (int32_t)(setup->start_x - setup->x * setup->step);
        AFFINE[layer].y = (int32_t)(setup->start_y[layer] - setup->y * setup->step);
    }
    WIN0H = (uint16_t)(setup->x << 8 | (setup->x + setup->width));
    WIN0V = (uint16_t)(setup->y << 8 | (setup->y + setup->height));
    write_sprites(setup->sprites);
    const uint32_t sprites =
        DISPCNT_SPRITES | DISPCNT_SPRITES_IN_ONE_DIMENSION | DISPCNT_SPRITE_WINDOW;
    DISPCNT = (uint16_t)(setup->mode | DISPCNT_WINDOW | (sprites_shown > 0 ? sprites : 0));
}

bool lcd_on_vblank(void) {
    frames++;
    return is_waiting;
}

void lcd_change_picture(void) {
    write_registers(&waiting);
    if (waiting.vblank_callback) {
        waiting.vblank_callback(waiting.vblank_context);
    }
    is_waiting = false;
}

void lcd_show(const LcdSetup *setup) {
    IME = 0;
    uint32_t line = VCOUNT;
    if (!setup->must_wait && line >= LCD_HEIGHT && line <= LAST_SAFE_LINE) {
        write_registers(setup);
    } else {
        waiting = *setup;
        atomic_signal_fence(memory_order_release);
        is_waiting = true;
    }
    IME = 1;
}

void lcd_wait_until_shown(void) {
    uint32_t frame = frames;
    if (is_waiting) {
        lcd_wait_for_next_frame(frame);
    }
}

uint32_t lcd_frame(void) {
    return frames;
}

// Interrupts stay on, although one that comes between the test and the halt makes the sleep too
// long. If they were off, mGBA would not wake for one that was pending, and the speaker would lose
// a block.
void lcd_wait_for_next_frame(uint32_t frame) {
    while (frames == frame) {
        halt();
    }
}
