// The parts answer as a byte starts, and the registers hide that answer until the byte would have
// ended, so no timer is needed. The flag shows a cycle after the last bit, and the next byte may be
// written a cycle after that: 18 cycles a byte at 8 MHz.
#include "simulator/chip/peripherals.h"

enum {
    SPCR = 0x4C,
    SPSR = 0x4D,
    SPDR = 0x4E,
    INTERRUPT_ENABLE = 0x80, // in SPCR
    ENABLE = 0x40,
    LOW_BIT_FIRST = 0x20,
    MASTER = 0x10,
    MODE = 0x0C,
    RATE = 0x03,
    DONE = 0x80, // in SPSR
    DOUBLE_SPEED = 0x01,
    DDRB = 0x24,
    OUTPUTS = 0x2C, // SS, MOSI and SCK
};

// `in R, SPSR; sbrs R, 7; rjmp` back to the `in`, with the bits that name R left out.
enum {
    REGISTER_BITS = 0x01F0,
    READ_STATUS = 0xB40D,
    SKIP_IF_DONE = 0xFE07,
    JUMP_BACK = 0xCFFD,
    POLL_CYCLES = 4,
};

static bool is_transfer_done(const Spi *spi) {
    return chip_now(spi->chip) > spi->last_bit_ends;
}

static bool is_in_polling_loop(const avr_t *avr) {
    const uint8_t *code = avr->flash + avr->pc;
    const int32_t named = (code[0] | code[1] << 8) & REGISTER_BITS;
    return (code[0] | code[1] << 8) == (READ_STATUS | named) &&
           (code[2] | code[3] << 8) == (SKIP_IF_DONE | named) &&
           (code[4] | code[5] << 8) == JUMP_BACK;
}

// Iterations of that loop change nothing but the time, so they are skipped unless a timer is due
// among them.
static void skip_polling(const Spi *spi, avr_t *avr) {
    const Cycles skipped = ((spi->last_bit_ends - avr->cycle) / POLL_CYCLES + 1) * POLL_CYCLES;
    if (skipped < avr->run_cycle_count && avr->interrupt_state == 0 && is_in_polling_loop(avr)) {
        avr->cycle += skipped;
        avr->run_cycle_count -= skipped;
    }
}

static uint8_t read_status(avr_t *avr, avr_io_addr_t address, void *context) {
    const Spi *spi = context;
    if (!is_transfer_done(spi)) {
        skip_polling(spi, avr);
    }
    return (avr->data[address] & DOUBLE_SPEED) |
           (spi->is_unread && is_transfer_done(spi) ? DONE : 0);
}

static uint8_t read_data(avr_t *avr, avr_io_addr_t address, void *context) {
    (void)avr;
    (void)address;
    Spi *spi = context;
    if (!is_transfer_done(spi)) {
        return spi->received_before;
    }
    spi->is_unread = false;
    return spi->received;
}

static const char *fault_in_settings(const avr_t *avr) {
    const uint8_t control = avr->data[SPCR];
    if ((control & (ENABLE | MASTER)) != (ENABLE | MASTER)) {
        return "is not enabled as a master";
    }
    if ((avr->data[DDRB] & OUTPUTS) != OUTPUTS) {
        return "needs SS, MOSI and SCK as outputs";
    }
    if (control & LOW_BIT_FIRST || control & MODE) {
        return "must be in mode 0, high bit first, for these parts";
    }
    return control & INTERRUPT_ENABLE ? "interrupt is not modelled" : NULL;
}

static void write_data(avr_t *avr, avr_io_addr_t address, uint8_t value, void *context) {
    (void)address;
    static const uint8_t DIVISORS[] = {4, 16, 64, 128};
    Spi *spi = context;
    const Chip *chip = spi->chip;
    const char *fault = avr->cycle < spi->last_bit_ends + 2
                            ? "was written before its last byte was across"
                            : fault_in_settings(avr);
    if (fault) {
        CHIP_VIOLATION(chip, "the %s's SPI %s", chip->name, fault);
        return;
    }
    const uint32_t bit_cycles =
        DIVISORS[avr->data[SPCR] & RATE] >> (avr->data[SPSR] & DOUBLE_SPEED);
    spi->last_bit_ends = avr->cycle + 8 * bit_cycles;
    spi->is_unread = true;
    spi->received_before = spi->received;
    spi->received = spi->bus.exchange(spi->bus.context, (SpiByte){avr->cycle, bit_cycles, value});
}

void spi_attach(Spi *spi, Chip *chip, SpiBus bus) {
    *spi = (Spi){.chip = chip, .bus = bus};
    chip_hook_register(chip, SPSR, read_status, NULL, spi);
    chip_hook_register(chip, SPDR, read_data, write_data, spi);
}

void spi_track_line(const Spi *spi, PinLevel *kept, PinLevel level, const char *name) {
    if (level != *kept && chip_now(spi->chip) < spi->last_bit_ends) {
        CHIP_VIOLATION(spi->chip, "%s changed in the middle of a byte", name);
    }
    *kept = level;
}
