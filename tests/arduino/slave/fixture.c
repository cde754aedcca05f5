#include "tests/arduino/slave/fixture.h"

#include <stdlib.h>

enum {
    BIT_CYCLES = CYCLES_A_SECOND / LINK_HZ,
    LEAST_SPARE_RAM = 128,
};

Rig *rig_open(CardImage image, CardModel model) {
    Rig *rig = allocated(calloc(1, sizeof *rig));
    rig->image = image;
    assert_null(slave_board_open(&rig->board, SLAVE_HEX, &rig->twi, &rig->complaints));
    slave_board_change_card(&rig->board, &rig->image, model);
    slave_board_set_power(&rig->board, true);
    return rig;
}

void rig_close(Rig *rig) {
    if (rig->complaints.text) {
        fail_msg("%s", rig->complaints.text);
    }
    assert_in_range(rig->longest_stretch, 0, MICROSECONDS(100));
    assert_in_range(chip_spare_ram(&rig->board.chip), LEAST_SPARE_RAM, ARDUINO_RAM_BYTES);
    chip_close(&rig->board.chip);
    card_image_close(&rig->image);
    arena_free(&rig->complaints.arena);
    free(rig);
}

void rig_change_card(Rig *rig, CardImage image) {
    card_image_close(&rig->image);
    rig->image = image;
    slave_board_change_card(&rig->board, &rig->image, rig->board.card.model);
}

static void run_cycles(Rig *rig, Cycles cycles) {
    chip_run(&rig->board.chip, chip_now(&rig->board.chip) + cycles);
}

void rig_run(Rig *rig, double seconds) {
    run_cycles(rig, (Cycles)(seconds * CYCLES_A_SECOND));
}

double rig_seconds(const Rig *rig) {
    return seconds_of(chip_now(&rig->board.chip));
}

// The clock is low for the first half of a bit, and for as long after that as the slave holds it.
static void clock_bits(Rig *rig, uint32_t bits) {
    const Cycles began = chip_now(&rig->board.chip);
    run_cycles(rig, BIT_CYCLES / 2);
    while (twi_holds_clock(&rig->twi)) {
        run_cycles(rig, 4);
        const Cycles stretch = chip_now(&rig->board.chip) - began;
        rig->longest_stretch = stretch > rig->longest_stretch ? stretch : rig->longest_stretch;
        assert_true(stretch < MILLISECONDS(LINK_STRETCH_MS));
    }
    run_cycles(rig, bits * BIT_CYCLES - BIT_CYCLES / 2);
}

static void start_or_stop(Rig *rig) {
    clock_bits(rig, 1);
    twi_hear_start_or_stop(&rig->twi);
}

static void call(Rig *rig, bool is_reading) {
    start_or_stop(rig);
    clock_bits(rig, 9);
    twi_hear_address(&rig->twi, (uint8_t)(LINK_ADDRESS << 1 | is_reading));
}

static uint8_t receive(Rig *rig, bool wants_more) {
    clock_bits(rig, 9);
    return wire_carry(&rig->wire, twi_give_byte(&rig->twi, wants_more));
}

void rig_order(Rig *rig, uint8_t what, uint16_t argument) {
    uint8_t order[LINK_ORDER_BYTES] = {what, (uint8_t)argument, (uint8_t)(argument >> 8)};
    order[LINK_ORDER_BYTES - 1] = link_check(order, LINK_ORDER_BYTES - 1);
    call(rig, false);
    for (uint32_t i = 0; i < LINK_ORDER_BYTES; i++) {
        clock_bits(rig, 9);
        assert_true(twi_hear_byte(&rig->twi, wire_carry(&rig->wire, order[i])));
    }
    start_or_stop(rig);
}

Report rig_report(Rig *rig) {
    uint8_t head[LINK_HEAD_BYTES];
    call(rig, true);
    for (uint32_t i = 0; i < LINK_HEAD_BYTES; i++) {
        head[i] = receive(rig, i + 1 < LINK_HEAD_BYTES || head[0] == LINK_READY);
    }
    Report report = {.state = head[2] == link_check(head, 2) ? head[0] : LINK_STATE_COUNT,
                     .song = head[1]};
    if (head[0] == LINK_READY) {
        for (uint32_t i = 0; i < CARD_CHUNK_BYTES; i++) {
            report.chunk[i] = receive(rig, true);
        }
        report.crc = receive(rig, true);
        report.crc |= (uint16_t)(receive(rig, false) << 8);
    }
    start_or_stop(rig);
    return report;
}

void rig_await(Rig *rig, uint8_t state, double most_seconds) {
    const double end = rig_seconds(rig) + most_seconds;
    for (uint8_t seen; (seen = rig_report(rig).state) != state; rig_run(rig, 0.005)) {
        if (rig_seconds(rig) > end) {
            fail_msg("the state is %u, not %u. %s", seen, state,
                     rig->complaints.text ? rig->complaints.text : "");
        }
    }
}

void rig_read_world(Rig *rig, const uint8_t *expected) {
    const double end = rig_seconds(rig) + 20;
    rig_order(rig, LINK_READ + CARD_WORLD, 0);
    for (uint16_t chunk = 0; chunk * CARD_CHUNK_BYTES < WORLD_BYTES;) {
        const Report report = rig_report(rig);
        if (report.state == LINK_READY && report.crc == link_chunk_crc(chunk, report.chunk)) {
            assert_memory_equal(report.chunk, expected + chunk * CARD_CHUNK_BYTES,
                                CARD_CHUNK_BYTES);
            chunk++;
        } else if (report.state != LINK_BUSY) {
            assert_true(rig->wire.one_in > 0);
            rig_order(rig, LINK_READ + CARD_WORLD, chunk);
        }
        assert_true(rig_seconds(rig) < end);
    }
    rig_await(rig, LINK_ENDED, 0.2);
}
