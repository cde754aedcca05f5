// Timer 0, which start.s sets going, plays a sample from FIFO A every 512 cycles. DMA 1 tops the
// FIFO up, 16 samples at a time, from a buffer of two halves. Timer 1 counts the samples and
// interrupts when the DMA has read a whole half, and that half is then mixed afresh. None of this
// depends on frames or on the game.
#include "platform/gba/machine.h"

#include <string.h>

#include "platform/gba/hardware.h"

enum {
    TRANSFER_SAMPLES = 16,
    SILENT_HALVES_TO_SLEEP = 3, // both halves and the FIFO then hold nothing else
    DMA_TO_FIFO = DMA_FIXED_DESTINATION | DMA_REPEAT | DMA_WORDS | DMA_WHEN_FIFO_IS_LOW | DMA_ON,
    SOUND_ON_BOTH_SIDES = SOUNDCNT_H_A_FULL_VOLUME | SOUNDCNT_H_A_LEFT | SOUNDCNT_H_A_RIGHT,
};

static Audio *source;
static uint32_t finished_half; // the one that the DMA has last finished
static uint32_t silent_halves;
static volatile bool is_awake;
static volatile bool is_mixing;

static void stop_playing(void) {
    TIMER_CONTROL(1) = 0;
    DMA1CNT = 0;
    is_awake = false;
}

void speaker_init(Audio *audio) {
    source = audio;
    stop_playing();
    SOUNDCNT_X = SOUNDCNT_X_ON;
    SOUNDCNT_L = 0;
    SOUNDBIAS = SOUNDBIAS_MIDDLE_AT_32768_HZ;
    DMA1DAD = (uintptr_t)&FIFO_A;
}

static void rewind_dma(void) {
    DMA1CNT = 0;
    DMA1SAD = (uintptr_t)source->halves;
    DMA1CNT = DMA_TO_FIFO;
}

// The first count is short by half a transfer. Interrupts thus fall midway between transfers, and
// one can be 4,000 cycles late before a rewind would lose a sample.
static void start_playing(void) {
    IME = 0;
    SOUNDCNT_H = SOUND_ON_BOTH_SIDES | SOUNDCNT_H_A_RESET;
    for (uint32_t i = 0; i < TRANSFER_SAMPLES / 4; i++) {
        FIFO_A = 0;
    }
    rewind_dma();
    TIMER_COUNT(1) = (uint16_t)(TRANSFER_SAMPLES / 2 - AUDIO_BLOCK);
    TIMER_CONTROL(1) = TIMER_CASCADE | TIMER_INTERRUPT | TIMER_ON;
    TIMER_COUNT(1) = (uint16_t)-AUDIO_BLOCK;
    IME = 1;
}

void speaker_wake(void) {
    if (is_awake || !audio_has_requests(source)) {
        return;
    }
    memset(source->halves, 0, sizeof source->halves);
    finished_half = 1;
    silent_halves = 0;
    is_awake = true;
    start_playing();
}

bool speaker_on_timer(void) {
    finished_half ^= 1;
    if (finished_half == 1) {
        rewind_dma();
    }
    const bool was_mixing = is_mixing;
    is_mixing = true;
    return !was_mixing;
}

void speaker_refill(void) {
    audio_render_bytes(source, source->halves[finished_half]);
    silent_halves = audio_is_silent(source) ? silent_halves + 1 : 0;
    if (silent_halves >= SILENT_HALVES_TO_SLEEP) {
        stop_playing();
    }
    is_mixing = false;
}
