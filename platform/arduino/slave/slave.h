// The parts of the slave's firmware. First, an SD, SDHC or SDXC card on the SPI bus, for reading.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "platform/arduino/link.h"
#include "platform/fat/fat.h"
#include "runtime/audio/sequencer.h"

// Initialises whatever card is in the slot, which may take a second. Returns false if none answers.
bool card_start(void);
// The `read` function of a FatCard. It needs no context.
FatResult card_read(void *context, uint32_t sector, uint8_t *bytes);

// Returns the state that reports a FAT result to the master: LINK_IDLE, or a fault. `if_missing` is
// the fault that names the file in question.
static inline uint8_t state_for_result(FatResult result, uint8_t if_missing) {
    switch (result) {
    case FAT_OK:
        return LINK_IDLE;
    case FAT_UNKNOWN_FORMAT:
        return LINK_BAD_FORMAT;
    case FAT_MISSING:
        return if_missing;
    case FAT_DAMAGED:
        return LINK_BAD_TABLES;
    default:
        return LINK_NO_CARD;
    }
}

// ---- server.c ----

// The slave's end of link.h. An interrupt receives commands and sends reports at any time, and the
// main loop carries the commands out.

// A chunk that the master is going to ask for, and where to put it.
typedef struct {
    uint8_t file;
    uint16_t number;
    uint8_t *bytes;
} ChunkRequest;

void server_start(void);
// Takes LINK_IDLE or a fault. Either one closes the file and clears the song.
void server_set_state(uint8_t state);

// Returns false if no new song has been requested.
bool server_take_song(uint8_t *song);
// Returns false if no chunk is wanted now. Otherwise, call one of the next two functions
// afterwards.
bool server_take_chunk(ChunkRequest *request);
void server_give_chunk(const ChunkRequest *request);
void server_end_file(void);

// ---- songs.c ----

// These read SONGS.DAT for the player, and check it. Those that return a number give LINK_IDLE or a
// fault.

// Starts using this file, which must stay open.
uint8_t songs_open(Fat *fat, FatFile *file);
// A song that the file does not have gives silence.
void songs_choose(uint8_t song);
bool songs_need_refill(void);
uint8_t songs_refill(void);

// Checks the file's next sector, going back to the start after the last. This finds damage before
// it is played, and notices when the card has been taken out.
uint8_t songs_check(void);
bool songs_are_all_checked(void);

// ---- music.c ----

// The MIDI line goes to a VS1053, whose GPIO pins are wired to start it in real-time MIDI mode.

// Holds the chip in reset.
void synth_start(void);

// The player runs a song's events through the runtime's sequencer. The main loop keeps its ring
// buffer filled from the card, and the timer's interrupt plays from that.

// Stops the song and silences every channel. Events that are added after this belong to a new song.
void player_clear(void);
uint8_t player_free_bytes(void);
void player_add_events(const uint8_t *events, uint8_t count);
// Starts the new song, as soon as the messages that silence the old one have been sent.
void player_start(void);

// The timer counts the ticks of songs, which are a little under a millisecond.

void timer_start(void);
// It wraps round, so only differences mean anything.
uint16_t timer_now(void);
// Sleeps until any interrupt, so for a tick at most.
void timer_sleep(void);

static inline uint16_t timer_since(uint16_t then) {
    return (uint16_t)(timer_now() - then);
}
