// Each speaker has a channel that loops for ever over the same few blocks. The channels and the
// timers run off one clock, so counting samples tells which block is playing. The block after that
// is mixed. The one before is left alone, since the channels are a few samples behind the count.
#include "platform/nds/arm7/speaker.h"

#include <string.h>

#include "platform/nds/arm7/hardware.h"

enum {
    BLOCKS = 3,
    SPEAKERS = 2,
    // In bus cycles. This is the rate of the console's own output, 0.12% under AUDIO_RATE.
    SAMPLE_CYCLES = 1024,
};

#define TM0COUNT REGISTER16(0x100)

static _Alignas(4) int16_t ring[BLOCKS][AUDIO_BLOCK];
static volatile uint32_t playing;
static uint32_t mixed;

void speaker_stop(void) {
    for (uint32_t i = 0; i < SOUND_CHANNEL_COUNT; i++) {
        SOUND_CHANNELS[i].control = 0;
    }
    TIMER_CONTROL(0) = 0;
    TM1CNT = 0;
    IF = INTERRUPT_TIMER_1;
    memset(ring, 0, sizeof ring);
}

void speaker_start(void) {
    playing = 0;
    mixed = 1;
    SOUNDCNT = SOUNDCNT_ON | FULL_VOLUME;
    SOUNDBIAS = SOUNDBIAS_MIDDLE;
    for (uint32_t i = 0; i < SPEAKERS; i++) {
        SOUND_CHANNELS[i].source = (uintptr_t)ring;
        SOUND_CHANNELS[i].timer = (uint16_t)(-SAMPLE_CYCLES / 2);
        SOUND_CHANNELS[i].loop_start = 0;
        SOUND_CHANNELS[i].words = sizeof ring / sizeof(uint32_t);
    }
    TM0COUNT = (uint16_t)-SAMPLE_CYCLES;
    TM1COUNT = (uint16_t)-AUDIO_BLOCK;
    TM1CNT = TIMER_ON | TIMER_CASCADE | TIMER_INTERRUPT;
    const uint32_t control = CHANNEL_ON | CHANNEL_16_BITS | CHANNEL_LOOPS | FULL_VOLUME;
    SOUND_CHANNELS[0].control = control;
    SOUND_CHANNELS[1].control = control | CHANNEL_RIGHT;
    TIMER_CONTROL(0) = TIMER_ON;
}

void speaker_on_timer(void) {
    playing = (playing + 1) % BLOCKS;
}

bool speaker_is_due(void) {
    return mixed != (playing + 1) % BLOCKS;
}

void speaker_refill(Audio *audio) {
    mixed = (playing + 1) % BLOCKS;
    audio_render(audio, ring[mixed], AUDIO_BLOCK);
}
