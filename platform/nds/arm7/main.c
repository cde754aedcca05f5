// The program for the ARM7, which does what only that processor can: sound, the touch screen, the X
// and Y keys, and the lid. It also mixes the sound, straight from the pack, so music costs the game
// no time and a slow turn cannot interrupt it.
#include "platform/nds/arm7/devices.h"
#include "platform/nds/arm7/hardware.h"
#include "platform/nds/ipc.h"
#include "platform/nds/start.h"

static Audio audio;

static uint32_t read_inputs(void) {
    const uint32_t keys = EXTKEYIN;
    if (keys & EXTKEY_LID_CLOSED) {
        return REPORT_LID_CLOSED;
    }
    return pen_read() | (keys & EXTKEY_X_UP ? 0 : REPORT_KEY_X) |
           (keys & EXTKEY_Y_UP ? 0 : REPORT_KEY_Y);
}

void on_interrupt(void) {
    const uint32_t causes = IF & IE;
    IF = causes;
    if (causes & INTERRUPT_TIMER_1) {
        speaker_on_timer();
    }
    if (causes & INTERRUPT_LINE) {
        mail_send(read_inputs());
    }
}

// The ARM7 wakes from a halt even with interrupts off.
static const Pack *wait_for_start(void) {
    IE = INTERRUPT_FIFO;
    for (;;) {
        IF = INTERRUPT_FIFO;
        while (mail_is_waiting()) {
            const uint32_t order = mail_take();
            if ((order & ~(uint32_t)ORDER_VALUE) == ORDER_START) {
                return (const Pack *)(order & ORDER_VALUE);
            }
        }
        halt();
    }
}

static void obey(uint32_t order) {
    const uint32_t kind = order & ~(uint32_t)ORDER_VALUE;
    if (kind == ORDER_SONG) {
        audio_play_song(&audio, (uint16_t)order);
    } else if (kind == ORDER_EFFECT) {
        audio_play_effect(&audio, (uint16_t)order);
    } else if (kind == ORDER_SLEEP && EXTKEYIN & EXTKEY_LID_CLOSED) {
        IME = 0;
        speaker_stop();
        power_sleep();
        speaker_start();
        IME = 1;
    }
}

int main(void) {
    hardware_stop_dma_and_timers();
    mail_open();
    audio_init(&audio, wait_for_start());
    power_init();
    pen_init();
    speaker_stop();
    speaker_start();
    DISPSTAT = DISPSTAT_LINE_INTERRUPT;
    IE = INTERRUPT_LINE | INTERRUPT_TIMER_1 | INTERRUPT_FIFO;
    IME = 1;
    for (;;) {
        while (mail_is_waiting()) {
            obey(mail_take());
        }
        // Interrupts are off here, so that none can arrive between the test and the halt.
        IME = 0;
        const bool is_due = speaker_is_due();
        if (!is_due && !mail_is_waiting()) {
            halt();
        }
        IME = 1;
        if (is_due) {
            speaker_refill(&audio);
        }
    }
}
