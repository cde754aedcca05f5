// The slave: it finds a card, serves it until something goes wrong, reports the fault, and starts
// again. Only this loop uses the card. Interrupts answer the master and play the song, each from a
// ring buffer:
//
//     card -> fat -+-> server -> I2C
//                  +-> songs -> player -> synth -> MIDI
#include <avr/interrupt.h>
#include <stddef.h>

#include "format/arduino_card.h"
#include "platform/arduino/slave/slave.h"

enum {
    RETRY_TICKS = 200,
    CHECK_TICKS = 200,
    CHECK_TICKS_IN_USE = 1000,
    QUIET_TICKS = 20, // the card counts as unused after this long with no request
};

static Fat fat;
static FatFile files[CARD_FILE_COUNT];

// This and the functions below return LINK_IDLE or a fault.
static uint8_t find_card(void) {
    if (!card_start()) {
        return LINK_NO_CARD;
    }
    const FatCard card = {NULL, card_read};
    uint8_t state =
        state_for_result(fat_find(&fat, card, CARD_WORLD_NAME, &files[CARD_WORLD]), LINK_NO_WORLD);
    if (state == LINK_IDLE) {
        state =
            state_for_result(fat_open(&fat, CARD_SONGS_NAME, &files[CARD_SONGS]), LINK_NO_SONGS);
    }
    return state == LINK_IDLE ? songs_open(&fat, &files[CARD_SONGS]) : state;
}

static uint8_t fetch_chunk(const ChunkRequest *request) {
    FatFile *file = &files[request->file];
    const uint32_t offset = (uint32_t)request->number * CARD_CHUNK_BYTES;
    if (offset >= file->size) {
        server_end_file();
        return LINK_IDLE;
    }
    const FatResult result = fat_read(&fat, file, offset, request->bytes, CARD_CHUNK_BYTES);
    if (result == FAT_OK) {
        server_give_chunk(request);
    }
    return state_for_result(result, LINK_NO_WORLD);
}

static uint16_t ticks_between_checks(uint16_t fetched_at) {
    if (timer_since(fetched_at) < QUIET_TICKS) {
        return CHECK_TICKS_IN_USE;
    }
    return songs_are_all_checked() ? CHECK_TICKS : 0;
}

static uint8_t serve(void) {
    uint8_t state = LINK_IDLE;
    uint16_t fetched_at = timer_now();
    uint16_t checked_at = fetched_at;
    while (state == LINK_IDLE) {
        uint8_t song = LINK_NO_SONG;
        ChunkRequest request;
        if (server_take_song(&song)) {
            songs_choose(song);
        } else if (songs_need_refill()) {
            state = songs_refill();
        } else if (server_take_chunk(&request)) {
            state = fetch_chunk(&request);
            fetched_at = timer_now();
        } else if (timer_since(checked_at) >= ticks_between_checks(fetched_at)) {
            state = songs_check();
            checked_at = timer_now();
        } else {
            timer_sleep();
        }
    }
    return state;
}

int main(void) {
    server_start();
    synth_start();
    timer_start();
    songs_choose(LINK_NO_SONG);
    sei();
    for (;;) {
        const uint8_t state = find_card();
        server_set_state(state);
        if (state == LINK_IDLE) {
            server_set_state(serve());
        }
        songs_choose(LINK_NO_SONG);
        for (const uint16_t began = timer_now(); timer_since(began) < RETRY_TICKS;) {
            timer_sleep();
        }
    }
}
