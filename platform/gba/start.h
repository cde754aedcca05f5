// What start.s and link.ld give to the C code, and what they call.
#pragma once

#include "format/gba.h"
#include "format/pack.h"

extern const GbaRuntimeInfo rom_info;
extern const Pack rom_pack;

extern uint8_t fast_memory[];
extern uint8_t fast_memory_end[];
extern uint8_t large_memory[];

// Sleeps until an interrupt in IE is raised.
void halt(void);

// Runs with interrupts off. If it returns true, after_interrupt() follows with them on.
bool on_interrupt(void);
void after_interrupt(void);
