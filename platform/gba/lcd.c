// A picture that is ready before the vertical blank ends is shown at once, a frame sooner. Any
// other waits for the interrupt.
#include "platform/gba/lcd.h"

#include <stdatomic.h>

#include "platform/gba/start.h"
#include "src/pack/format_art.h"

enum {
    // Leaves a line for writing the registers, and three for a layer that is switched on to start.
    LAST_SAFE_LINE = LCD_LINES - 5,
};

static LcdSetup waiting;
static volatile bool is_waiting;
static volatile uint32_t frames;

LcdSetup lcd_setup_for(const View *view) {
    uint32_t cell = view->cell_size;
    return (LcdSetup){.x = view->x,
                      .y = view->y,
                      .width = (uint16_t)(view->columns * cell),
                      .height = (uint16_t)(view->rows * cell)};
}

static uint16_t to_15_bits(uint32_t rgb) {
    return (uint16_t)((rgb >> 19 & 31) | (rgb >> 11 & 31) << 5 | (rgb >> 3 & 31) << 10);
}

void lcd_start(const Pack *pack) {
    DISPCNT = DISPCNT_BLANK;
    PackList palette = pack_art(pack)->palette;
    const uint32_t *colours = pack_at(pack, palette.at);
    for (uint32_t i = 0; i < palette.count; i++) {
        PALETTE[i] = to_15_bits(colours[i]);
    }
    // Colour effects are off too, on both sides of the window.
    WININ = WINDOW_BG2_AND_BG3;
    WINOUT = 0;
}

void lcd_start_frames(void) {
    DISPSTAT = DISPSTAT_VBLANK_INTERRUPT;
    IE = INTERRUPT_VBLANK | INTERRUPT_TIMER_1;
    IF = UINT16_MAX;
    IME = 1;
}

static void write_registers(const LcdSetup *setup) {
    for (uint32_t layer = 0; layer < AFFINE_LAYERS; layer++) {
        AFFINE_BGCNT[layer] = setup->backgrounds[layer];
        AFFINE[layer].pa = (int16_t)setup->step;
        AFFINE[layer].pb = 0;
        AFFINE[layer].pc = 0;
        AFFINE[layer].pd = (int16_t)setup->step;
        AFFINE[layer].x = setup->phase - setup->x * setup->step;
        AFFINE[layer].y = setup->phase - setup->y * setup->step;
    }
    WIN0H = (uint16_t)(setup->x << 8 | (setup->x + setup->width));
    WIN0V = (uint16_t)(setup->y << 8 | (setup->y + setup->height));
    DISPCNT = setup->mode | DISPCNT_WINDOW;
}

void lcd_on_vblank(void) {
    if (is_waiting) {
        write_registers(&waiting);
        is_waiting = false;
    }
    frames++;
}

void lcd_show(const LcdSetup *setup) {
    IME = 0;
    uint32_t line = VCOUNT;
    if (line >= LCD_HEIGHT && line <= LAST_SAFE_LINE) {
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
        lcd_sleep_through(frame);
    }
}

uint32_t lcd_frame(void) {
    return frames;
}

// Interrupts stay on, although one that comes between the test and the halt makes the sleep too
// long. mGBA does not wake for one that was being held back, and the speaker would lose a block.
void lcd_sleep_through(uint32_t frame) {
    while (frames == frame) {
        halt();
    }
}
