// The program for the ARM7, which does what only that processor can: sound, the touch screen, the X
// and Y keys, and the lid. It also mixes the sound, straight from the pack, so music costs the game
// no time and a slow turn cannot interrupt it.
#include "platform/nds/arm7/devices.h"
#include "platform/nds/arm7/hardware.h"
#include "platform/nds/ipc.h"

static Audio audio;

static uint32_t read_inputs(void) {
    const uint32_t keys = EXTKEYIN;
    if (keys & EXTKEY_LID_CLOSED) {
        return REPORT_LID_CLOSED;
    }
    return touch_read() | (keys & EXTKEY_X_UP ? 0 : REPORT_KEY_X) |
           (keys & EXTKEY_Y_UP ? 0 : REPORT_KEY_Y);
}

void on_interrupt(void) {
    const uint32_t causes = IF & IE;
    IF = causes;
    if (causes & INTERRUPT_TIMER_1) {
        speaker_on_timer();
    }
    if (causes & INTERRUPT_LINE) {
        ipc_send(read_inputs());
    }
}

// The ARM7 wakes from a halt even with interrupts off.
static const Pack *wait_for_start(void) {
    IE = INTERRUPT_FIFO;
    for (;;) {
        IF = INTERRUPT_FIFO;
        while (ipc_has_message()) {
            const uint32_t command = ipc_receive();
            if ((command & ~(uint32_t)IPC_VALUE_MASK) == IPC_START) {
                return (const Pack *)(command & IPC_VALUE_MASK);
            }
        }
        halt();
    }
}

static void run_command(uint32_t command) {
    const uint32_t kind = command & ~(uint32_t)IPC_VALUE_MASK;
    if (kind == IPC_SONG) {
        audio_play_song(&audio, (uint16_t)command);
    } else if (kind == IPC_EFFECT) {
        audio_play_effect(&audio, (uint16_t)command);
    } else if (kind == IPC_SLEEP && EXTKEYIN & EXTKEY_LID_CLOSED) {
        IME = 0;
        speaker_stop();
        power_sleep();
        speaker_start();
        IME = 1;
    }
}

int main(void) {
    hardware_stop_dma_and_timers();
    ipc_open();
    audio_init(&audio, wait_for_start());
    power_init();
    touch_init();
    speaker_stop();
    speaker_start();
    DISPSTAT = DISPSTAT_LINE_INTERRUPT;
    IE = INTERRUPT_LINE | INTERRUPT_TIMER_1 | INTERRUPT_FIFO;
    IME = 1;
    for (;;) {
        while (ipc_has_message()) {
            run_command(ipc_receive());
        }
        // Interrupts are off here, so that none can arrive between the test and the halt.
        IME = 0;
        const bool is_due = speaker_is_due();
        if (!is_due && !ipc_has_message()) {
            halt();
        }
        IME = 1;
        if (is_due) {
            speaker_refill(&audio);
        }
    }
}
