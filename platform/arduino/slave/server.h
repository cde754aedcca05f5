// The slave's end of link.h. An interrupt receives commands and sends reports at any time, and the
// main loop carries the commands out.
#pragma once

#include <stdbool.h>

#include "platform/arduino/link.h"

// A chunk that the master is going to ask for, and where to put it.
typedef struct {
    uint8_t file;
    uint16_t number;
    uint8_t *bytes;
} ChunkOrder;

void server_start(void);
// Takes LINK_IDLE or a fault. Either one closes the file and clears the song.
void server_set_state(uint8_t state);

// Returns false if no new song has been requested.
bool server_take_song(uint8_t *song);
// Returns false if no chunk is wanted now. Otherwise, call one of the next two functions
// afterwards.
bool server_take_chunk(ChunkOrder *order);
void server_give_chunk(const ChunkOrder *order);
void server_end_file(void);
