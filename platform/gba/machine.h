// What the main loop needs of the GBA besides its display: start-up and interrupts (start.s), the
// memory that link.ld lays out, saves and sound.
#pragma once

#include "format/gba.h"
#include "format/pack.h"
#include "runtime/audio/audio.h"
#include "runtime/game/saves/storage.h"

extern const GbaRuntimeInfo rom_info;
extern const Pack rom_pack;

extern uint8_t large_memory[];

// The cartridge's battery-backed memory, as the place for saves.
Storage sram_storage(void);

// Sleeps until an interrupt in IE is raised.
void halt(void);

// Runs with interrupts off. If it returns true, after_interrupt() follows with them on.
bool on_interrupt(void);
void after_interrupt(void);

// ---- The speaker ----

// Feeds an Audio's samples to the sound hardware, from interrupts alone.

// Must be called before interrupts are enabled.
void speaker_init(Audio *audio);
// The speaker stops during silence, so call this after the game may have requested a sound.
void speaker_wake(void);

// The urgent part of timer 1's interrupt. If it returns true, call speaker_refill() next.
bool speaker_on_timer(void);
// Mixes a block. That takes long, so it runs with interrupts on again.
void speaker_refill(void);
