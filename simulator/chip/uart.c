// A byte waits in the buffer until the one before it has left the shift register.
#include "simulator/chip/peripherals.h"

enum {
    UCSR0A = 0xC0,
    UCSR0B = 0xC1,
    UCSR0C = 0xC2,
    UBRR0L = 0xC4,
    UBRR0H = 0xC5,
    UDR0 = 0xC6,
    SENT = 0x40, // in UCSR0A
    EMPTY = 0x20,
    DOUBLE_SPEED = 0x02,
    EMPTY_INTERRUPT = 0x20, // in UCSR0B
    SENDER_ON = 0x08,
    EIGHT_BITS_PLAIN = 0x06, // UCSR0C
    EMPTY_VECTOR = 19,
};

// Returns the time at which to check again, or 0.
static avr_cycle_count_t update_interrupt(avr_t *avr, avr_cycle_count_t when, void *context) {
    (void)when;
    const Uart *uart = context;
    const bool is_empty = avr->cycle >= uart->buffer_empty_at;
    chip_set_interrupt(uart->chip, EMPTY_VECTOR, is_empty && avr->data[UCSR0B] & EMPTY_INTERRUPT);
    return is_empty ? 0 : uart->buffer_empty_at;
}

static uint8_t read_status(avr_t *avr, avr_io_addr_t address, void *context) {
    const Uart *uart = context;
    return (uint8_t)((avr->data[address] & DOUBLE_SPEED) |
                     (avr->cycle >= uart->buffer_empty_at ? EMPTY : 0) |
                     (uart->line_idle_at != 0 && avr->cycle >= uart->line_idle_at ? SENT : 0));
}

static void write_control(avr_t *avr, avr_io_addr_t address, uint8_t value, void *context) {
    avr->data[address] = value;
    update_interrupt(avr, avr->cycle, context);
}

static void write_data(avr_t *avr, avr_io_addr_t address, uint8_t value, void *context) {
    (void)address;
    Uart *uart = context;
    const Chip *chip = uart->chip;
    if (!(avr->data[UCSR0B] & SENDER_ON) || avr->data[UCSR0C] != EIGHT_BITS_PLAIN) {
        CHIP_VIOLATION(chip, "the %s's UART is not sending as 8N1", chip->name);
        return;
    }
    if (avr->cycle < uart->buffer_empty_at) {
        CHIP_VIOLATION(chip, "the %s's UART was written while full", chip->name);
        return;
    }
    const uint32_t divisor = (uint32_t)(avr->data[UBRR0H] << 8 | avr->data[UBRR0L]) + 1;
    const uint32_t bit_cycles = divisor * (avr->data[UCSR0A] & DOUBLE_SPEED ? 8 : 16);
    uart->buffer_empty_at = avr->cycle > uart->line_idle_at ? avr->cycle : uart->line_idle_at;
    uart->line_idle_at = uart->buffer_empty_at + SERIAL_FRAME_BITS * bit_cycles;
    uart->line.receive(uart->line.context, (SerialByte){uart->buffer_empty_at, bit_cycles, value});
    if (update_interrupt(avr, avr->cycle, uart) != 0) {
        avr_cycle_timer_register(avr, uart->buffer_empty_at - avr->cycle, update_interrupt, uart);
    }
}

void uart_attach(Uart *uart, Chip *chip, SerialLine line) {
    *uart = (Uart){.chip = chip, .line = line};
    chip->avr->data[UCSR0B] = 0;
    chip->avr->data[UCSR0C] = EIGHT_BITS_PLAIN;
    chip_hook_register(chip, UCSR0A, read_status, NULL, uart);
    chip_hook_register(chip, UCSR0B, NULL, write_control, uart);
    chip_hook_register(chip, UBRR0L, NULL, NULL, uart);
    chip_hook_register(chip, UDR0, NULL, write_data, uart);
}
