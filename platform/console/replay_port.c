// Turns are timed with timers 2 and 3, joined into one count of bus cycles.
#include "platform/console/replay_port.h"

#include "platform/console/registers.h"
#include "runtime/game/replay.h"
#include "runtime/rules/board_query.h"

typedef struct {
    ReplayOutbox outbox;
    uint32_t at;
    uint32_t waited; // cycles spent waiting for the reader, which no turn is charged for
} Port;

static void start_timers(void) {
    TIMER_COUNT(2) = 0;
    TIMER_COUNT(3) = 0;
    TIMER_CONTROL(3) = TIMER_ON | TIMER_CASCADE;
    TIMER_CONTROL(2) = TIMER_ON;
}

static uint32_t read_timers(void) {
    for (;;) {
        uint32_t high = TIMER_COUNT(3);
        uint32_t low = TIMER_COUNT(2);
        if (high == TIMER_COUNT(3)) {
            return high << 16 | low;
        }
    }
}

static uint32_t read_clock(void *context) {
    const Port *port = context;
    return read_timers() - port->waited;
}

static void end_batch(Port *port) {
    uint32_t start = read_timers();
    port->outbox.bytes[port->at] = RECORD_NONE;
    port->outbox.bytes[HANDSHAKE_AT] = BATCH_READY;
    port->outbox.hand_over();
    port->at = RECORDS_AT;
    port->waited += read_timers() - start;
}

static void send(Port *port, RecordKind kind, uint32_t value) {
    if (port->at + RECORD_SIZE >= port->outbox.size) {
        end_batch(port);
    }
    volatile uint8_t *record = &port->outbox.bytes[port->at];
    record[0] = (uint8_t)kind;
    for (uint32_t i = 1; i < RECORD_SIZE; i++, value >>= 8) {
        record[i] = (uint8_t)value;
    }
    port->at += RECORD_SIZE;
}

static void on_event(void *context, EngineEvent event, uint32_t value) {
    if (event == EVENT_SOUND) {
        send(context, RECORD_SOUND, value);
    } else if (event == EVENT_MESSAGE) {
        send(context, RECORD_MESSAGE, value);
    }
}

static void on_turn(void *context, uint32_t ticks) {
    send(context, RECORD_TURN, ticks);
}

static void send_plane(Port *port, const GameState *game, uint32_t object) {
    send(port, RECORD_OBJECT, object);
    for (uint32_t x = 0; x < game->level->width; x++) {
        for (uint32_t y = 0; y < game->level->height; y += RECORD_COLUMN_CELLS) {
            send(port, RECORD_CELLS, engine_object_column(game->engine, object, x, y));
        }
    }
}

void replay_port_answer(const uint8_t *base, uint32_t request_at, GameState *game,
                        ReplayOutbox outbox) {
    const ReplayRequest *request = (const void *)(base + request_at);
    Port port = {.outbox = outbox, .at = RECORDS_AT};
    start_timers();
    ReplayHooks hooks = {
        .context = &port, .on_event = on_event, .clock = read_clock, .on_turn = on_turn};
    Replay replay;
    replay_start(&replay, game, hooks, request->level, (const char *)base + request->seed_at);
    uint32_t moves = replay_moves(&replay, (const char *)base + request->moves_at);
    const WorldPlace place = game_hero_place(game);
    send(&port, RECORD_MAP, place.map | (uint32_t)place.facing << 16);
    send(&port, RECORD_CELL, (uint32_t)place.x | (uint32_t)place.y << 16);
    for (uint32_t object = 0; object < game->pack->objects.count; object++) {
        if (engine_may_have_object(game->engine, object)) {
            send_plane(&port, game, object);
        }
    }
    send(&port, RECORD_WON, game->won);
    send(&port, RECORD_ENDLESS, replay.endless);
    send(&port, RECORD_STEPS, game_scalars(game).steps);
    send(&port, RECORD_STATUS, game_scalars(game).status);
    send(&port, RECORD_MOVES, moves);
    end_batch(&port);
}
