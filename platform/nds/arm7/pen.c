// Drivers for the ARM7's devices.
//
// While the stylus lands or lifts, the touch chip's readings are nonsense. So each axis is measured
// several times, and a position counts only if the readings agree and the stylus is still down
// after them. Until then the last report is repeated, so that a shaky touch is not taken for two.
#include "platform/nds/arm7/pen.h"

#include "platform/nds/arm7/hardware.h"
#include "platform/nds/mail.h"
#include "platform/nds/spi.h"

enum {
    // These measure in 12 bits, differentially. Afterwards the chip idles, and watches for a touch.
    MEASURE_X = 0xD0,
    MEASURE_Y = 0x90,
    MEASURES = 3,
    WIDEST_SPREAD = 48, // about 3 pixels
    UNSTEADY = -1,
};

static const SpiChip chip = {SPI_REGISTERS, SPI_ON | SPI_TOUCH_CHIP | SPI_2_MHZ, SPI_HOLD};
static uint32_t last_report;

static int32_t measure(uint32_t command) {
    spi_exchange(&chip, command, false);
    const int32_t high = spi_exchange(&chip, 0, false);
    return (high & 0x7F) << 5 | spi_exchange(&chip, 0, true) >> 3;
}

static int32_t measure_steadily(uint32_t command) {
    measure(command); // lets the screen's voltage settle
    int32_t least = INT32_MAX;
    int32_t most = 0;
    for (uint32_t i = 0; i < MEASURES; i++) {
        const int32_t value = measure(command);
        least = value < least ? value : least;
        most = value > most ? value : most;
    }
    return most - least <= WIDEST_SPREAD ? (least + most) / 2 : UNSTEADY;
}

// The nearest pixel, kept inside the screen.
static uint32_t to_pixel(int32_t measured, uint32_t axis, int32_t last) {
    const CalibrationPoint *points = CALIBRATION;
    const int32_t span = points[1].measured[axis] - points[0].measured[axis];
    const int32_t pixels = points[1].pixel[axis] - points[0].pixel[axis];
    const int32_t scaled = (measured - points[0].measured[axis]) * pixels +
                           (points[0].pixel[axis] - 1) * span + span / 2;
    const int32_t pixel = span != 0 ? scaled / span : 0;
    return pixel < 0 ? 0 : (uint32_t)(pixel < last ? pixel : last);
}

static bool is_down(void) {
    return !(EXTKEYIN & EXTKEY_PEN_UP);
}

// The chip signals a touch only after a command that tells it to.
void pen_init(void) {
    RCNT = RCNT_GENERAL_PURPOSE;
    measure(MEASURE_X);
}

uint32_t pen_read(void) {
    if (!is_down()) {
        last_report = 0;
        return 0;
    }
    const int32_t x = measure_steadily(MEASURE_X);
    const int32_t y = measure_steadily(MEASURE_Y);
    if (x != UNSTEADY && y != UNSTEADY && is_down()) {
        last_report = REPORT_PEN_DOWN | to_pixel(x, 0, LCD_WIDTH - 1) |
                      to_pixel(y, 1, LCD_HEIGHT - 1) << REPORT_PEN_Y_SHIFT;
    }
    return last_report;
}
