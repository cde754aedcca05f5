// A flash cart and its loader, for an emulated DS. The loader patches dldi_driver.s into the ROM,
// and the cart answers that driver from the card image `card` in the scratch folder.
#pragma once

#include "src/base/list.h"
#include "tests/emulated/session.h"

typedef struct {
    Session session;
    uint32_t request_address;
    LIST(uint32_t) written; // the sectors, in order
    // The power fails in the write after so many. That sector is garbled, and the driver hangs.
    uint32_t writes_until_cut;
    bool ignores_writes; // but reports success
} FlashCart;

// Starts the ROM at `rom`, and runs until it has drawn its title. `argv` is the path that the
// loader passes, or null. The card in slot 1 is not the game's, so its save chip is out of reach.
FlashCart *flash_cart_start(const char *rom, const char *argv);
// Runs frames, holding the keys in the first.
void flash_cart_run(FlashCart *cart, uint32_t keys, uint32_t frames);
