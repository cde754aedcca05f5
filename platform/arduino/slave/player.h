// The player runs a song's events through the runtime's sequencer. The main loop keeps its ring
// buffer filled from the card, and the timer's interrupt plays from that.
#pragma once

#include <stdint.h>

// Stops the song and silences every channel. Events that are added after this belong to a new song.
void player_clear(void);
uint8_t player_room(void);
void player_feed(const uint8_t *events, uint8_t count);
// Starts the new song, as soon as the messages that silence the old one have been sent.
void player_start(void);

void player_tick(void);
