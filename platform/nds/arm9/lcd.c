// A picture that is ready before the vertical blank ends is shown at once. Any other waits for the
// interrupt.
//
// The DS's windows have two faults. One cannot be as wide as the screen, so two are used, side by
// side. Also, they compare only 8 bits of the line number, so one whose top is among the first
// lines would open during the vertical blank. Such a top is therefore set only once the blank is
// over.
#include "platform/nds/arm9/lcd.h"

#include <stdatomic.h>

#include "platform/console/console.h"

enum {
    LAST_SAFE_LINE = 254, // the windows mistake later lines for the first ones
    FIRST_SAFE_WINDOW_TOP = LCD_LINES - 256,
    AFFINE_ONE = 256,
};

static LcdSetup waiting;
static volatile bool is_waiting;
static uint32_t window_top;
static uint32_t window_end;

static void reset_engine(volatile uint32_t *engine) {
    engine[ENGINE_DISPCNT] = 0;
    for (uint32_t i = ENGINE_FIRST_SETTING; i < ENGINE_END_OF_SETTINGS; i++) {
        engine[i] = 0;
    }
    engine[ENGINE_BG3_PA_PB] = AFFINE_ONE;
    engine[ENGINE_BG3_PC_PD] = AFFINE_ONE << 16;
    engine[ENGINE_BRIGHTNESS] = 0;
}

void lcd_reset(void) {
    POWCNT1 = POWCNT1_TWO_ENGINES_WITH_A_ABOVE;
    reset_engine(ENGINE_A);
    reset_engine(ENGINE_B);
    for (uint32_t bank = 0; bank < BANK_COUNT; bank++) {
        VRAMCNT[bank] = BANK_PLAIN;
    }
    VRAMCNT_H_AND_I = BANK_PLAIN << 8 | BANK_PLAIN;
}

void lcd_start(const Pack *pack) {
    VRAMCNT[BANK_A] = BANK_UPPER_BACKGROUNDS;
    VRAMCNT[BANK_B] = BANK_UPPER_BACKGROUNDS | 1 << BANK_OFFSET_SHIFT;
    VRAMCNT[BANK_D] = BANK_UPPER_BACKGROUNDS | UPPER_PAGES_OFFSET / VRAM_BANK << BANK_OFFSET_SHIFT;
    VRAMCNT[BANK_C] = BANK_LOWER_BACKGROUNDS;
    palette_load(pack, PALETTE);
    palette_load(pack, LOWER_PALETTE);
    WININ = WINDOW_BACKGROUNDS << 8 | WINDOW_BACKGROUNDS;
    DISPSTAT = DISPSTAT_VBLANK_INTERRUPT | DISPSTAT_LINE_INTERRUPT;
}

static void set_window_top(uint32_t top) {
    WIN0V = WIN1V = (uint16_t)(top << 8 | window_end);
}

static void set_window_for_blank(void) {
    const bool is_safe = window_top == 0 || window_top >= FIRST_SAFE_WINDOW_TOP;
    set_window_top(is_safe ? window_top : FIRST_SAFE_WINDOW_TOP);
}

static void write_registers(const LcdSetup *setup) {
    const UpperSetup *upper = &setup->upper;
    ENGINE_A[ENGINE_DISPCNT] =
        upper->mode | DISPCNT_SHOWS_LAYERS | DISPCNT_WINDOW | DISPCNT_SECOND_WINDOW;
    for (uint32_t background = 0; background < BACKGROUNDS; background++) {
        BGCNT[background] = upper->backgrounds[background];
        BG_SCROLL[background] = upper->scrolls[background];
    }
    const uint32_t middle = upper->x + upper->width / 2U;
    WIN0H = (uint16_t)((uint32_t)upper->x << 8 | middle);
    WIN1H = (uint16_t)(middle << 8 | (uint8_t)(upper->x + upper->width));
    window_top = upper->y;
    window_end = (uint32_t)upper->y + upper->height;
    set_window_for_blank();

    ENGINE_B[ENGINE_DISPCNT] = DISPCNT_SHOWS_LAYERS | DISPCNT_BG3_IS_BITMAP | DISPCNT_BG3;
    LOWER_BGCNT[BACKGROUNDS - 1] = setup->lower_bitmap;
}

void lcd_on_vblank(void) {
    if (is_waiting) {
        write_registers(&waiting);
        is_waiting = false;
    } else {
        set_window_for_blank();
    }
}

void lcd_on_first_line(void) {
    set_window_top(window_top);
}

void lcd_show(const LcdSetup *setup) {
    IME = 0;
    const uint32_t line = VCOUNT;
    if (line >= LCD_HEIGHT && line <= LAST_SAFE_LINE) {
        write_registers(setup);
    } else {
        waiting = *setup;
        is_waiting = true;
    }
    atomic_signal_fence(memory_order_release);
    IME = 1;
}

void lcd_wait_until_shown(void) {
    halt_while(&is_waiting);
}
