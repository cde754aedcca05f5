// How the two ATmega328P chips are wired. Both run at 16 MHz and 5 V. The firmwares and the
// simulator read this file, so it needs no AVR header: a pin is a bit of the port that its name
// gives.
#pragma once

enum {
    ARDUINO_RAM_BYTES = 2048,
    ARDUINO_EEPROM_BYTES = 1024,
    ARDUINO_FLASH_BYTES = 32256, // what the Uno's bootloader leaves
};

// Both chips: the SPI unit's pins, and the I2C bus between them.
enum {
    PORTB_MOSI = 3, // D11
    PORTB_MISO = 4, // D12
    PORTB_SCK = 5,  // D13
    PORTC_SDA = 4,  // A4
    PORTC_SCL = 5,  // A5
};

// The master. Selects and the reset are active low. The display never drives MISO, and the SRAM
// ignores MOSI once a read has its address, so the master selects both at once: each byte that goes
// out to the display brings one in from the SRAM.
enum {
    PORTB_DISPLAY_RESET = 0,  // D8
    PORTB_DISPLAY_DATA = 1,   // D9: low for a command, high for its data
    PORTB_DISPLAY_SELECT = 2, // D10
    PORTD_SRAM_SELECT = 7,    // D7
};

// The slave. MIDI leaves by the USART's TX pin, D1.
enum {
    PORTB_SYNTH_RESET = 1, // D9
    PORTB_CARD_SELECT = 2, // D10
};
