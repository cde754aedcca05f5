// Makes SD card images for tests as a PC would, with dosfstools, mtools and sfdisk.
#pragma once

#include "simulator/card_image.h"
#include "tests/support/command.h"

enum {
    WORLD_BYTES = 40001,
};

// Writes WORLD.DAT in the scratch folder, and returns its bytes, which zeros follow.
const uint8_t *scratch_world(void);
// Writes SONGS.DAT and `pack` there, for a game with these songs, which end with a null. Returns
// its warnings.
const char *scratch_songs(const char *const *paths);
#define SCRATCH_SONGS(...) scratch_songs((const char *const[]){__VA_ARGS__, NULL})

// Makes a card with run_card_commands(), and opens it. A further command, `fill`, copies both files
// to it.
CardImage make_card(const char *commands);
// The first place in the card's first megabytes that has these bytes.
uint8_t *find_on_card(const CardImage *image, const void *bytes, size_t count);
