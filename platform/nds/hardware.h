// The registers that both of the DS's processors have, and the GBA has not. Named after GBATEK.
#pragma once

#include <stdbool.h>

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

// ---- SPI ----

// The DS has two SPI buses that work alike: the ARM7's own, and the game card's.

typedef struct {
    volatile uint16_t *registers; // control, then data
    uint16_t control;             // switches the bus on, and chooses the speed and the chip
    uint16_t hold;                // the bit that keeps the chip selected after a byte
} SpiChip;

enum {
    SPI_BUSY = 1 << 7,
    SPI_REST_READS = 32, // of a register, between two commands: GBATEK asks for 48 bus cycles
};

// Sends a byte, and returns the one that came back. A command ends with `is_last`.
static inline uint8_t spi_exchange(const SpiChip *chip, uint32_t byte, bool is_last) {
    // Emulators end a command when `hold` falls, so it is raised even for one of a single byte.
    chip->registers[0] = chip->control | chip->hold;
    if (is_last) {
        chip->registers[0] = chip->control;
    }
    chip->registers[1] = (uint8_t)byte;
    while (chip->registers[0] & SPI_BUSY) {
    }
    for (uint32_t i = 0; is_last && i < SPI_REST_READS; i++) {
        (void)chip->registers[0];
    }
    return (uint8_t)chip->registers[1];
}

// ---- Start-up ----

// What each processor's start.s gives to the C code, and what it calls besides main().

// Sleeps until an interrupt in IE is raised.
void halt(void);
// Only on the ARM9. Sleeps until an interrupt has cleared the flag.
void halt_while(const volatile bool *flag);
// Only on the ARM7. Like halt(), but it stops the clocks of the whole console.
void deep_sleep(void);

// Runs with interrupts off.
void on_interrupt(void);
