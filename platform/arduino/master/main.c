// The master: loads the world and plays it, and after any fault says what is wrong and tries again.
#include <avr/interrupt.h>

#include "platform/arduino/master/drivers/drivers.h"
#include "platform/arduino/master/master.h"

enum {
    RETRY_MS = 300, // the slave checks for a new card only while it gets no requests
};

int main(void) {
    clock_start();
    sram_start();
    display_start();
    spi_start();
    i2c_start();
    keypad_start();
    sei();
    for (Fault fault = FAULT_NONE;;) {
        // Damage may show only at the end of the file, and its notice must not flicker meanwhile.
        fault = load_world(fault != FAULT_BAD_WORLD);
        if (!fault) {
            notice_dismiss();
            fault = game_play();
        }
        notice_fault(fault);
        clock_wait(clock_ms(), RETRY_MS);
    }
}
