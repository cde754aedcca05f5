// The input is sampled when a conversion starts. No timer marks its end, which is worked out when a
// register is next used.
#include "simulator/chip/peripherals.h"

enum {
    ADCL = 0x78,
    ADCH = 0x79,
    ADCSRA = 0x7A,
    ADMUX = 0x7C,
    ENABLE = 0x80, // in ADCSRA
    START = 0x40,
    AUTOMATIC = 0x20,
    DONE = 0x10,
    INTERRUPT = 0x08,
    PRESCALER = 0x07,
    REFERENCE = 0xC0, // in ADMUX
    SUPPLY = 0x40,
    LEFT_ADJUST = 0x20,
    CHANNEL = 0x0F,
    CLOCKS = 13,
    FIRST_CLOCKS = 25,
    MIN_PRESCALER = 4, // 1 MHz
    STEPS = 1024,
};

static void finish_conversion_if_due(Adc *adc, avr_t *avr) {
    if (adc->is_converting && avr->cycle >= adc->done_at) {
        adc->is_converting = false;
        adc->result = adc->sample;
        avr->data[ADCSRA] = (avr->data[ADCSRA] & (uint8_t)~START) | DONE;
    }
}

static uint8_t read_register(avr_t *avr, avr_io_addr_t address, void *context) {
    Adc *adc = context;
    finish_conversion_if_due(adc, avr);
    const int32_t result = adc->result << (avr->data[ADMUX] & LEFT_ADJUST ? 6 : 0);
    return (uint8_t)(address == ADCSRA ? avr->data[ADCSRA] : result >> 8 * (address - ADCL));
}

static void convert(Adc *adc, const avr_t *avr, uint8_t control) {
    if (control & (AUTOMATIC | INTERRUPT) || (avr->data[ADMUX] & REFERENCE) != SUPPLY) {
        CHIP_VIOLATION(
            adc->chip,
            "the ADC is modelled only for single, polled conversions against the supply");
    }
    if ((control & PRESCALER) < MIN_PRESCALER) {
        CHIP_VIOLATION(adc->chip, "the ADC's clock is over 1 MHz");
    }
    const uint32_t steps =
        adc->inputs.millivolts(adc->inputs.context, avr->data[ADMUX] & CHANNEL, avr->cycle) *
        STEPS / SUPPLY_MILLIVOLTS;
    adc->sample = (uint16_t)(steps < STEPS ? steps : STEPS - 1);
    adc->done_at = avr->cycle +
                   ((Cycles)(adc->has_converted ? CLOCKS : FIRST_CLOCKS) << (control & PRESCALER));
    adc->is_converting = adc->has_converted = true;
}

static void write_control(avr_t *avr, avr_io_addr_t address, uint8_t value, void *context) {
    Adc *adc = context;
    finish_conversion_if_due(adc, avr);
    if (!(value & ENABLE)) {
        adc->is_converting = adc->has_converted = false;
    } else if (value & START && !adc->is_converting) {
        convert(adc, avr, value);
    }
    avr->data[address] = (uint8_t)((value & ~(START | DONE)) | (adc->is_converting ? START : 0) |
                                   (avr->data[address] & ~value & DONE));
}

void adc_attach(Adc *adc, Chip *chip, AnalogueInputs inputs) {
    *adc = (Adc){.chip = chip, .inputs = inputs};
    chip_hook_register(chip, ADCL, read_register, NULL, adc);
    chip_hook_register(chip, ADCH, read_register, NULL, adc);
    chip_hook_register(chip, ADCSRA, read_register, write_control, adc);
}
