// Runs libsimavr's core in slices that end at its next timer or interrupt, and skips sleep in one
// step. RAM starts with random contents, as on a real chip, so a byte that still has its first
// value has never been used.
#include "simulator/chip/chip.h"

#include <sim_core.h>
#include <sim_hex.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>
#endif

enum {
    DDR = 1, // after a port's address
    PORT = 2,
    I2C_PINS = 1 << PORTC_SDA | 1 << PORTC_SCL, // the bus has its own pull-ups
    RAM_START = 0x100,
    ENTRY_CYCLES = 4,   // of an interrupt, and as many again to wake
    MIN_UNUSED_RUN = 4, // fewer untouched bytes than this may be chance
};

// The Uno's fuses hold the chip for 65 ms and 16,384 cycles after the power comes on.
#define START_UP (MILLISECONDS(65) + 16384)

// ---- Pins ----

static void write_port(avr_t *avr, avr_io_addr_t address, uint8_t value, void *context) {
    const Chip *chip = context;
    if (avr->data[address] != value) {
        avr->data[address] = value;
        chip->board.pins_changed(chip->board.context);
    }
}

static void toggle_port(avr_t *avr, avr_io_addr_t address, uint8_t value, void *context) {
    write_port(avr, address + PORT, avr->data[address + PORT] ^ value, context);
}

static uint8_t read_pins(avr_t *avr, avr_io_addr_t address, void *context) {
    (void)context;
    const uint8_t pulled_up = address == PORT_C ? I2C_PINS : 0;
    return (uint8_t)(avr->data[address + PORT] | (pulled_up & ~avr->data[address + DDR]));
}

static void hook_ports(Chip *chip) {
    for (int port = PORT_B; port <= PORT_D; port += PORT_C - PORT_B) {
        const uint16_t pins = (uint16_t)port;
        chip_hook_register(chip, pins, read_pins, toggle_port, chip);
        chip_hook_register(chip, pins + DDR, NULL, write_port, chip);
        chip_hook_register(chip, pins + PORT, NULL, write_port, chip);
    }
}

PinLevel chip_pin(const Chip *chip, Port port, uint32_t bit) {
    const uint8_t *registers = chip->avr->data + port;
    const bool is_set = registers[PORT] >> bit & 1;
    if (registers[DDR] >> bit & 1) {
        return is_set ? PIN_HIGH : PIN_LOW;
    }
    return is_set ? PIN_PULLED_UP : PIN_FLOATING;
}

void chip_hook_register(Chip *chip, uint16_t address, avr_io_read_t read, avr_io_write_t write,
                        void *context) {
    const uint32_t index = AVR_DATA_TO_IO(address);
    chip->avr->io[index].r.c = read;
    chip->avr->io[index].r.param = context;
    chip->avr->io[index].w.c = write;
    chip->avr->io[index].w.param = context;
}

void chip_set_interrupt(Chip *chip, uint8_t vector, bool is_wanted) {
    avr_int_vector_t **found = chip->avr->interrupts.vector;
    while ((*found)->vector != vector) {
        found++;
    }
    if (is_wanted) {
        avr_raise_interrupt(chip->avr, *found);
    } else {
        (*found)->pending = 0;
    }
}

// ---- Opening, power and reset ----

static const char *load_firmware(Chip *chip, const char *hex_path) {
    if (access(hex_path, R_OK) != 0) {
        return "it cannot be read";
    }
    ihex_chunk_p chunks = NULL;
    const int count = read_ihex_chunks(hex_path, &chunks);
    const char *problem = count > 0 ? NULL : "it is not an Intel HEX file";
    for (int i = 0; i < count; i++) {
        const uint64_t end = (uint64_t)chunks[i].baseaddr + chunks[i].size;
        if (end > ARDUINO_FLASH_BYTES) {
            problem = "it does not fit beside the Uno's bootloader";
        } else {
            avr_loadcode(chip->avr, chunks[i].data, chunks[i].size, chunks[i].baseaddr);
            chip->flash_used = end > chip->flash_used ? (uint32_t)end : chip->flash_used;
        }
        free(chunks[i].data);
    }
    free(chunks);
    return problem;
}

// libsimavr never frees the few kilobytes of signals that it makes here.
static void start_core(avr_t *avr) {
#ifdef __SANITIZE_ADDRESS__
    __lsan_disable();
    avr_init(avr);
    __lsan_enable();
#else
    avr_init(avr);
#endif
}

const char *chip_open(Chip *chip, const char *name, const char *hex_path, BoardCallbacks board,
                      ViolationLog *violations) {
    *chip = (Chip){.name = name,
                   .avr = avr_make_mcu_by_name("atmega328p"),
                   .violations = violations,
                   .board = board,
                   .min_spare_ram = ARDUINO_RAM_BYTES};
    start_core(chip->avr);
    // libsimavr reports an access beyond the RAM, and then makes it all the same.
    chip->avr->data = check_allocation(realloc(chip->avr->data, UINT16_MAX + 1));
    chip->avr->frequency = CYCLES_PER_SECOND;
    hook_ports(chip);
    return load_firmware(chip, hex_path);
}

void chip_close(Chip *chip) {
    if (chip->avr) {
        avr_terminate(chip->avr);
        free(chip->avr);
    }
}

static void finish_reset(Chip *chip, Cycles now) {
    chip->avr->cycle = now;
    chip->board.was_reset(chip->board.context);
    chip->board.pins_changed(chip->board.context);
}

void chip_set_power(Chip *chip, bool is_on) {
    if (is_on == chip->is_on) {
        return;
    }
    const Cycles now = chip_now(chip);
    chip->min_spare_ram = chip_spare_ram(chip);
    chip->is_on = is_on;
    chip->starts_at = now + START_UP;
    avr_reset(chip->avr);
    random_fill(&chip->generator, chip->initial_ram, ARDUINO_RAM_BYTES);
    memcpy(chip->avr->data + RAM_START, chip->initial_ram, ARDUINO_RAM_BYTES);
    finish_reset(chip, now);
}

uint32_t chip_spare_ram(const Chip *chip) {
    if (!chip->is_on) {
        return chip->min_spare_ram;
    }
    uint32_t gap = 0;
    for (uint32_t i = 0; i < ARDUINO_RAM_BYTES; i++) {
        if (chip->avr->data[RAM_START + i] == chip->initial_ram[i]) {
            gap++;
        } else if (gap < MIN_UNUSED_RUN) {
            gap = 0;
        } else {
            break;
        }
    }
    return gap < chip->min_spare_ram ? gap : chip->min_spare_ram;
}

// ---- Running ----

// libsimavr takes no time to enter an interrupt, and waits an instruction too long after `sei`.
static void enter_interrupt(avr_t *avr, bool was_asleep) {
    if (avr->interrupt_state < 0) {
        avr_service_interrupts(avr);
    }
    while (avr->interrupt_state > 0 && avr->sreg[S_I]) {
        avr_service_interrupts(avr);
        if (!avr->sreg[S_I]) {
            avr->state = cpu_Running;
            avr->cycle += was_asleep ? 2 * ENTRY_CYCLES : ENTRY_CYCLES;
        }
    }
}

static void run_slice(Chip *chip, Cycles until) {
    avr_t *avr = chip->avr;
    const bool was_asleep = avr->state == cpu_Sleeping;
    avr->run_cycle_limit = until - avr->cycle;
    const Cycles until_timer = avr_cycle_timer_process(avr);
    if (avr->run != avr_callback_run_raw) { // how libsimavr's watchdog asks for a reset
        const Cycles now = avr->cycle;
        avr->run(avr);
        finish_reset(chip, now);
        return;
    }
    if (avr->interrupt_state != 0) {
        enter_interrupt(avr, was_asleep);
    }
    if (avr->state == cpu_Running) {
        avr->pc = avr_run_one(avr);
    } else if (avr->state == cpu_Sleeping) {
        avr->cycle += until_timer < avr->run_cycle_limit ? until_timer : avr->run_cycle_limit;
    } else {
        CHIP_VIOLATION(chip, "the %s has crashed at address 0x%04X", chip->name, avr->pc);
        avr->cycle = until;
    }
}

void chip_run(Chip *chip, Cycles until) {
    const Cycles idle_until = chip->is_on && chip->starts_at < until ? chip->starts_at : until;
    if (chip->avr->cycle < idle_until) {
        chip->avr->cycle = idle_until;
    }
    while (chip->avr->cycle < until) {
        run_slice(chip, until);
    }
}

// ---- Violations ----

// Logs each kind of violation once, with the simulated time at which it first happened.

void report_violation(ViolationLog *violations, Cycles time, const char *format, ...) {
    for (uint32_t i = 0; i < violations->formats.count; i++) {
        if (violations->formats.items[i] == format) {
            return;
        }
    }
    LIST_PUSH(&violations->arena, &violations->formats, format);
    char line[200];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    violations->text =
        arena_format(&violations->arena, "%sat %.6f s: %s\n",
                     violations->text ? violations->text : "", seconds_of(time), line);
}
