// Drivers for the ARM7's devices.
//
// While the stylus lands or lifts, the touch chip's readings are nonsense. So each axis is measured
// several times, and a position counts only if the readings agree and the stylus is still down
// after them. Until then the last report is repeated, so that a shaky touch is not taken for two.
#include "platform/nds/arm7/devices.h"

#include <string.h>

#include "platform/nds/arm7/hardware.h"
#include "platform/nds/ipc.h"
#include "runtime/base/integers.h"

enum {
    // These measure in 12 bits, differentially. Afterwards the chip idles, and watches for a touch.
    MEASURE_X = 0xD0,
    MEASURE_Y = 0x90,
    TOUCH_READINGS = 3,
    MAX_READING_SPREAD = 48, // about 3 pixels
    UNSTEADY = -1,
};

static const SpiChip touch_chip = {SPI_REGISTERS, SPI_ON | SPI_TOUCH_CHIP | SPI_2_MHZ, SPI_HOLD};
static uint32_t last_report;

static int32_t measure(uint32_t command) {
    spi_exchange(&touch_chip, command, false);
    const int32_t high = spi_exchange(&touch_chip, 0, false);
    return (high & 0x7F) << 5 | spi_exchange(&touch_chip, 0, true) >> 3;
}

static int32_t measure_steadily(uint32_t command) {
    measure(command); // lets the screen's voltage settle
    int32_t lowest = INT32_MAX;
    int32_t highest = 0;
    for (uint32_t i = 0; i < TOUCH_READINGS; i++) {
        const int32_t value = measure(command);
        lowest = min_i32(value, lowest);
        highest = max_i32(value, highest);
    }
    return highest - lowest <= MAX_READING_SPREAD ? (lowest + highest) / 2 : UNSTEADY;
}

// The nearest pixel, kept inside the screen.
static uint32_t to_pixel(int32_t measured, uint32_t axis, int32_t last) {
    const CalibrationPoint *points = CALIBRATION;
    const int32_t span = points[1].measured[axis] - points[0].measured[axis];
    const int32_t pixels = points[1].pixel[axis] - points[0].pixel[axis];
    const int32_t scaled = (measured - points[0].measured[axis]) * pixels +
                           (points[0].pixel[axis] - 1) * span + span / 2;
    return span != 0 ? (uint32_t)clamp_i32(scaled / span, 0, last) : 0;
}

static bool is_touched(void) {
    return !(EXTKEYIN & EXTKEY_PEN_UP);
}

// The chip signals a touch only after a command that tells it to.
void touch_init(void) {
    RCNT = RCNT_GENERAL_PURPOSE;
    measure(MEASURE_X);
}

uint32_t touch_read(void) {
    if (!is_touched()) {
        last_report = 0;
        return 0;
    }
    const int32_t x = measure_steadily(MEASURE_X);
    const int32_t y = measure_steadily(MEASURE_Y);
    if (x != UNSTEADY && y != UNSTEADY && is_touched()) {
        last_report = REPORT_TOUCHED | to_pixel(x, 0, LCD_WIDTH - 1) |
                      to_pixel(y, 1, LCD_HEIGHT - 1) << REPORT_TOUCH_Y_SHIFT;
    }
    return last_report;
}

// ---- Power ----

// The chip's first register.
enum {
    CONTROL_REGISTER = 0,
    AMPLIFIER = 1 << 0,
    BACKLIGHTS = 3 << 2,
    SLOW_BLINK = 1 << 4,
};

static void set_control(uint32_t value) {
    static const SpiChip chip = {SPI_REGISTERS, SPI_ON | SPI_POWER_CHIP | SPI_1_MHZ, SPI_HOLD};
    spi_exchange(&chip, CONTROL_REGISTER, false);
    spi_exchange(&chip, value, true);
}

// The supply cuts out if the backlights change twice within 2,500 cycles.
static void let_backlights_settle(void) {
    for (uint32_t i = 0; i < 2500; i++) {
        (void)EXTKEYIN;
    }
}

void power_init(void) {
    POWCNT2 = POWCNT2_SPEAKERS;
    set_control(AMPLIFIER | BACKLIGHTS);
}

void power_sleep(void) {
    const uint32_t enabled = IE;
    IE = INTERRUPT_LID_OPENS;
    set_control(SLOW_BLINK);
    let_backlights_settle();
    for (IF = INTERRUPT_LID_OPENS; EXTKEYIN & EXTKEY_LID_CLOSED; IF = INTERRUPT_LID_OPENS) {
        deep_sleep();
        halt(); // over at once on a console; DeSmuME would run on until the end of its frame
    }
    set_control(AMPLIFIER | BACKLIGHTS);
    let_backlights_settle();
    IE = enabled;
}

// ---- Speakers ----

// Each speaker has a channel that loops for ever over the same few blocks. The channels and the
// timers run off one clock, so counting samples tells which block is playing. The block after that
// is mixed. The one before is left alone, since the channels are a few samples behind the count.

enum {
    BLOCKS = 3,
    SPEAKERS = 2,
    // In bus cycles. This is the rate of the console's own output, 0.12% under AUDIO_RATE.
    SAMPLE_CYCLES = 1024,
};

static _Alignas(4) int16_t sample_blocks[BLOCKS][AUDIO_BLOCK];
static volatile uint32_t playing;
static uint32_t mixed;

void speaker_stop(void) {
    for (uint32_t i = 0; i < SOUND_CHANNEL_COUNT; i++) {
        SOUND_CHANNELS[i].control = 0;
    }
    TIMER_CONTROL(0) = 0;
    TIMER_CONTROL(1) = 0;
    IF = INTERRUPT_TIMER_1;
    memset(sample_blocks, 0, sizeof sample_blocks);
}

void speaker_start(void) {
    playing = 0;
    mixed = 1;
    SOUNDCNT = SOUNDCNT_ON | FULL_VOLUME;
    SOUNDBIAS = SOUNDBIAS_MIDDLE;
    for (uint32_t i = 0; i < SPEAKERS; i++) {
        SOUND_CHANNELS[i].source = (uintptr_t)sample_blocks;
        SOUND_CHANNELS[i].timer = (uint16_t)(-SAMPLE_CYCLES / 2);
        SOUND_CHANNELS[i].loop_start = 0;
        SOUND_CHANNELS[i].words = sizeof sample_blocks / sizeof(uint32_t);
    }
    TIMER_COUNT(0) = (uint16_t)-SAMPLE_CYCLES;
    TIMER_COUNT(1) = (uint16_t)-AUDIO_BLOCK;
    TIMER_CONTROL(1) = TIMER_ON | TIMER_CASCADE | TIMER_INTERRUPT;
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
    audio_render(audio, sample_blocks[mixed], AUDIO_BLOCK);
}
