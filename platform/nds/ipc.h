// The messages between the two processors, which are single words sent through their FIFOs. The
// only memory that they share is the pack, which never changes, so the ARM9's cache never needs
// flushing.
#pragma once

#include <stdbool.h>

#include "platform/nds/hardware.h"

// A message from the ARM9 is one of these, plus a value.
typedef enum {
    IPC_START = 1 << 28, // the pack's address
    IPC_SONG = 2 << 28,
    IPC_EFFECT = 3 << 28,
    IPC_SLEEP = 4 << 28, // until the lid opens
} IpcCommand;

enum {
    IPC_VALUE_MASK = (1 << 28) - 1,
};

// The ARM7 reports the inputs at the start of every frame after IPC_START. The touch's x is the
// lowest byte.
enum {
    REPORT_TOUCH_Y_SHIFT = 8,
    REPORT_TOUCHED = 1 << 16,
    REPORT_KEY_X = 1 << 17,
    REPORT_KEY_Y = 1 << 18,
    REPORT_LID_CLOSED = 1 << 19,
};

// From now on, a message that arrives in an empty FIFO raises INTERRUPT_FIFO. Pending interrupts
// are cleared.
static inline void ipc_open(void) {
    IPCFIFOCNT = 0;
    IF = UINT32_MAX;
    IPCFIFOCNT = FIFO_ON | FIFO_ERROR | FIFO_SEND_CLEAR | FIFO_RECEIVE_INTERRUPT;
}

static inline void ipc_send(uint32_t word) {
    while (IPCFIFOCNT & FIFO_SEND_FULL) {
    }
    IPCFIFOSEND = word;
}

static inline bool ipc_has_message(void) {
    return !(IPCFIFOCNT & FIFO_RECEIVE_EMPTY);
}

static inline uint32_t ipc_receive(void) {
    return IPCFIFORECV;
}
