#include "platform/nds/arm9/replay_screen.h"

#include "platform/console/replay_port.h"
#include "platform/nds/arm9/hardware.h"
#include "platform/nds/start.h"

enum {
    BATCH_BYTES = 16 * LCD_WIDTH,
};

static uint8_t batch[BATCH_BYTES] UNCLEARED;

static void show_batch(void) {
    for (uint32_t i = 0; i < BATCH_BYTES; i++) {
        PLAIN_BANK_A[i] = batch[i];
    }
    IF = INTERRUPT_VBLANK;
    IME = 1;
    halt();
    ENGINE_A[ENGINE_DISPCNT] = DISPCNT_SHOWS_BANK_A;
    halt();
    ENGINE_A[ENGINE_DISPCNT] = 0;
    IME = 0;
}

void replay_to_screen(uint32_t request_at, GameState *game) {
    DISPSTAT = DISPSTAT_VBLANK_INTERRUPT;
    IE = INTERRUPT_VBLANK;
    replay_port_answer((const uint8_t *)game->pack, request_at, game,
                       (ReplayOutbox){batch, BATCH_BYTES, show_batch});
}
