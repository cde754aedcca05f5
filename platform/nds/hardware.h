// The registers that both of the DS's processors have, and the GBA has not. Named after GBATEK.
#pragma once

#include "platform/console/registers.h"

enum {
    LCD_WIDTH = 256,
    LCD_HEIGHT = 192,
    LCD_LINES = 263, // with those of the vertical blank
    FRAME_MICROSECONDS = 16715,
};

enum {
    DISPSTAT_LINE_INTERRUPT = 1 << 5, // at the line in its high byte
};

#define DMA_CONTROL(channel) REGISTER32(0x0B8 + 12 * (channel))
#define TIMER_CONTROL(timer) REGISTER16(0x102 + 4 * (timer))
enum {
    DMA_CHANNELS = 4,
    TIMERS = 4,
};

#define IPCFIFOCNT REGISTER16(0x184)
#define IPCFIFOSEND REGISTER32(0x188)
#define IPCFIFORECV REGISTER32(0x100000)
enum {
    FIFO_SEND_FULL = 1 << 1,
    FIFO_SEND_CLEAR = 1 << 3,
    FIFO_RECEIVE_EMPTY = 1 << 8,
    FIFO_RECEIVE_INTERRUPT = 1 << 10,
    FIFO_ERROR = 1 << 14,
    FIFO_ON = 1 << 15,
};

#define IE REGISTER32(0x210)
#define IF REGISTER32(0x214)
enum {
    INTERRUPT_LINE = 1 << 2,
    INTERRUPT_FIFO = 1 << 18,
    INTERRUPT_LID_OPENS = 1 << 22, // only on the ARM7
};

// A loader may have left these running.
static inline void hardware_stop_dma_and_timers(void) {
    for (uint32_t channel = 0; channel < DMA_CHANNELS; channel++) {
        DMA_CONTROL(channel) = 0;
    }
    for (uint32_t timer = 0; timer < TIMERS; timer++) {
        TIMER_CONTROL(timer) = 0;
    }
}
