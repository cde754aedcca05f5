// The commands that a turn's rules have given.
#pragma once

#include "format/rules.h"
#include "runtime/rules/word.h"

typedef struct {
    uint32_t bits; // 1 << PackCommand
    uint32_t message;
    uint32_t status;
    uint32_t sfx_count;
    uint8_t sfx[PACK_COMMAND_AGAIN];
} Orders;

// Cancel overrides every other rule's commands, and restart all but cancel. The first message or
// status wins.
void orders_add(Orders *orders, const PackCommands *commands);

HOT void orders_clear(Orders *orders) {
    orders->bits = orders->sfx_count = 0;
}

HOT bool orders_have(const Orders *orders, PackCommand command) {
    return (orders->bits >> command) & 1;
}
