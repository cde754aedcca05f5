// A write needs its arming bit within the four cycles before it, and stops the core for two. A
// read stops the core for four.
#include "simulator/chip/peripherals.h"

enum {
    EECR = 0x3F,
    EEDR = 0x40,
    EEARL = 0x41,
    EEARH = 0x42,
    SPLIT_MODES = 0x30, // in EECR
    READY_INTERRUPT = 0x08,
    ARM = 0x04,
    WRITE = 0x02,
    READ = 0x01,
    READY_VECTOR = 22,
    ARMED_CYCLES = 4,
    WRITE_STALL = 2,
    READ_STALL = 4,
};

#define WRITE_TIME MICROSECONDS(3400)

static bool is_busy(const Eeprom *eeprom) {
    return chip_now(eeprom->chip) < eeprom->busy_until;
}

static avr_cycle_count_t update_interrupt(avr_t *avr, avr_cycle_count_t when, void *context) {
    (void)when;
    const Eeprom *eeprom = context;
    chip_set_interrupt(eeprom->chip, READY_VECTOR,
                       !is_busy(eeprom) && avr->data[EECR] & READY_INTERRUPT);
    return 0;
}

static uint8_t read_control(avr_t *avr, avr_io_addr_t address, void *context) {
    return (avr->data[address] & READY_INTERRUPT) | (is_busy(context) ? WRITE : 0);
}

static void write_byte(Eeprom *eeprom, avr_t *avr, uint16_t address) {
    if (avr->cycle > eeprom->armed_until) {
        CHIP_VIOLATION(eeprom->chip, "an EEPROM write was not armed in time");
        return;
    }
    eeprom->bytes[address] = avr->data[EEDR];
    eeprom->writes++;
    eeprom->written_address = address;
    eeprom->busy_until = avr->cycle + WRITE_TIME;
    avr_cycle_timer_register(avr, WRITE_TIME, update_interrupt, eeprom);
    avr->cycle += WRITE_STALL;
}

static void write_control(avr_t *avr, avr_io_addr_t control, uint8_t value, void *context) {
    Eeprom *eeprom = context;
    const uint16_t address =
        (uint16_t)((avr->data[EEARH] << 8 | avr->data[EEARL]) % ARDUINO_EEPROM_BYTES);
    avr->data[control] = value & READY_INTERRUPT;
    if (value & SPLIT_MODES) {
        CHIP_VIOLATION(eeprom->chip, "split EEPROM writes are not modelled");
    } else if (is_busy(eeprom) && value & (READ | ARM)) {
        CHIP_VIOLATION(eeprom->chip, "the EEPROM was used during a write");
    } else if (value & READ) {
        avr->data[EEDR] = eeprom->bytes[address];
        avr->cycle += READ_STALL;
    } else if (value & WRITE && !is_busy(eeprom)) {
        write_byte(eeprom, avr, address);
    } else if (value & ARM) {
        eeprom->armed_until = avr->cycle + ARMED_CYCLES;
    }
    update_interrupt(avr, avr->cycle, eeprom);
}

void eeprom_attach(Eeprom *eeprom, Chip *chip) {
    eeprom->chip = chip;
    if (is_busy(eeprom) && !chip->is_on) {
        random_fill(&chip->generator, &eeprom->bytes[eeprom->written_address], 1);
        eeprom->busy_until = 0;
    }
    chip_hook_register(chip, EECR, read_control, write_control, eeprom);
}
