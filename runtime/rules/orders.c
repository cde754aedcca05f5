#include "runtime/rules/orders.h"

static uint32_t priority(uint32_t bits) {
    return bits & 1U << PACK_COMMAND_CANCEL ? 2 : (bits >> PACK_COMMAND_RESTART) & 1;
}

void orders_add(Orders *orders, const PackCommands *commands) {
    if (priority(commands->bits) > priority(orders->bits)) {
        orders_clear(orders);
    } else if (priority(orders->bits)) {
        return;
    }
    for (uint32_t i = 0; i < commands->sfx_count; i++) {
        if (!orders_have(orders, commands->sfx[i])) {
            orders->sfx[orders->sfx_count++] = commands->sfx[i];
        }
    }
    if (!orders_have(orders, PACK_COMMAND_MESSAGE)) {
        orders->message = commands->message;
    }
    if (!orders_have(orders, PACK_COMMAND_STATUS)) {
        orders->status = commands->status;
    }
    orders->bits |= commands->bits;
}
