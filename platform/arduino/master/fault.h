// The parts of the master's firmware. It loads a world from the slave's card into the SRAM, and
// then plays it from there.
//
// A Fault is a reason why the game cannot go on.
#pragma once

typedef enum {
    FAULT_NONE,
    FAULT_NEW_CARD, // or the slave has restarted; the world must be loaded again
    FAULT_NO_SRAM,
    FAULT_NO_SLAVE,
    FAULT_BAD_LINK,
    FAULT_NO_CARD,
    FAULT_BAD_FORMAT,
    FAULT_BAD_TABLES,
    FAULT_NO_WORLD,
    FAULT_NO_SONGS,
    FAULT_BAD_SONGS,
    FAULT_BAD_WORLD,
    FAULT_OTHER_VERSION,
    FAULT_COUNT,
} Fault;
