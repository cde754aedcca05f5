// A chip's ADC, making single conversions against the supply.
#pragma once

#include "simulator/chip/chip.h"

typedef struct {
    void *context;
    uint32_t (*millivolts)(void *context, uint32_t channel, Cycles time);
} AnalogueInputs;

typedef struct {
    Chip *chip;
    AnalogueInputs inputs;
    bool is_warm; // the first conversion takes longer
    bool is_converting;
    Cycles done_at;
    uint16_t sample; // that is being converted
    uint16_t result;
} Adc;

// Call this after each reset of the chip.
void adc_attach(Adc *adc, Chip *chip, AnalogueInputs inputs);
