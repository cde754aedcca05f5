#include "tests/arduino/slave/fixture.h"

#include <stdlib.h>

enum {
    BIT_CYCLES = CYCLES_PER_SECOND / LINK_HZ,
    MIN_SPARE_RAM = 128,
};

SlaveFixture *fixture_open(CardImage image, CardModel model) {
    SlaveFixture *fixture = check_allocation(calloc(1, sizeof *fixture));
    fixture->image = image;
    assert_null(slave_board_open(&fixture->board, SLAVE_HEX, &fixture->twi, &fixture->violations));
    slave_board_change_card(&fixture->board, &fixture->image, model);
    slave_board_set_power(&fixture->board, true);
    return fixture;
}

void fixture_close(SlaveFixture *fixture) {
    if (fixture->violations.text) {
        fail_msg("%s", fixture->violations.text);
    }
    assert_in_range(fixture->longest_stretch, 0, MICROSECONDS(100));
    assert_in_range(chip_spare_ram(&fixture->board.chip), MIN_SPARE_RAM, ARDUINO_RAM_BYTES);
    chip_close(&fixture->board.chip);
    card_image_close(&fixture->image);
    arena_free(&fixture->violations.arena);
    free(fixture);
}

void fixture_change_card(SlaveFixture *fixture, CardImage image) {
    card_image_close(&fixture->image);
    fixture->image = image;
    slave_board_change_card(&fixture->board, &fixture->image, fixture->board.card.model);
}

static void run_cycles(SlaveFixture *fixture, Cycles cycles) {
    chip_run(&fixture->board.chip, chip_now(&fixture->board.chip) + cycles);
}

void fixture_run(SlaveFixture *fixture, double seconds) {
    run_cycles(fixture, (Cycles)(seconds * CYCLES_PER_SECOND));
}

double fixture_seconds(const SlaveFixture *fixture) {
    return seconds_of(chip_now(&fixture->board.chip));
}

// The clock is low for the first half of a bit, and for as long after that as the slave holds it.
static void clock_bits(SlaveFixture *fixture, uint32_t bits) {
    const Cycles began = chip_now(&fixture->board.chip);
    run_cycles(fixture, BIT_CYCLES / 2);
    while (twi_holds_clock(&fixture->twi)) {
        run_cycles(fixture, 4);
        const Cycles stretch = chip_now(&fixture->board.chip) - began;
        fixture->longest_stretch =
            stretch > fixture->longest_stretch ? stretch : fixture->longest_stretch;
        assert_true(stretch < MILLISECONDS(LINK_STRETCH_MS));
    }
    run_cycles(fixture, bits * BIT_CYCLES - BIT_CYCLES / 2);
}

static void start_or_stop(SlaveFixture *fixture) {
    clock_bits(fixture, 1);
    twi_receive_start_or_stop(&fixture->twi);
}

static void call(SlaveFixture *fixture, bool is_reading) {
    start_or_stop(fixture);
    clock_bits(fixture, 9);
    twi_receive_address(&fixture->twi, (uint8_t)(LINK_ADDRESS << 1 | is_reading));
}

static uint8_t receive(SlaveFixture *fixture, bool wants_more) {
    clock_bits(fixture, 9);
    return wire_transmit(&fixture->wire, twi_send_byte(&fixture->twi, wants_more));
}

void fixture_send_command(SlaveFixture *fixture, uint8_t what, uint16_t argument) {
    uint8_t order[LINK_COMMAND_BYTES] = {what, (uint8_t)argument, (uint8_t)(argument >> 8)};
    order[LINK_COMMAND_BYTES - 1] = link_check(order, LINK_COMMAND_BYTES - 1);
    call(fixture, false);
    for (uint32_t i = 0; i < LINK_COMMAND_BYTES; i++) {
        clock_bits(fixture, 9);
        assert_true(twi_receive_byte(&fixture->twi, wire_transmit(&fixture->wire, order[i])));
    }
    start_or_stop(fixture);
}

SlaveReport fixture_read_report(SlaveFixture *fixture) {
    uint8_t head[LINK_HEAD_BYTES];
    call(fixture, true);
    for (uint32_t i = 0; i < LINK_HEAD_BYTES; i++) {
        head[i] = receive(fixture, i + 1 < LINK_HEAD_BYTES || head[0] == LINK_READY);
    }
    SlaveReport report = {.state = head[2] == link_check(head, 2) ? head[0] : LINK_STATE_COUNT,
                          .song = head[1]};
    if (head[0] == LINK_READY) {
        for (uint32_t i = 0; i < CARD_CHUNK_BYTES; i++) {
            report.chunk[i] = receive(fixture, true);
        }
        report.crc = receive(fixture, true);
        report.crc |= (uint16_t)(receive(fixture, false) << 8);
    }
    start_or_stop(fixture);
    return report;
}

void fixture_await_state(SlaveFixture *fixture, uint8_t state, double max_seconds) {
    const double end = fixture_seconds(fixture) + max_seconds;
    for (uint8_t seen; (seen = fixture_read_report(fixture).state) != state;
         fixture_run(fixture, 0.005)) {
        if (fixture_seconds(fixture) > end) {
            fail_msg("the state is %u, not %u. %s", seen, state,
                     fixture->violations.text ? fixture->violations.text : "");
        }
    }
}

void fixture_read_world(SlaveFixture *fixture, const uint8_t *expected) {
    const double end = fixture_seconds(fixture) + 20;
    fixture_send_command(fixture, LINK_READ + CARD_WORLD, 0);
    for (uint16_t chunk = 0; chunk * CARD_CHUNK_BYTES < WORLD_BYTES;) {
        const SlaveReport report = fixture_read_report(fixture);
        if (report.state == LINK_READY && report.crc == link_chunk_crc(chunk, report.chunk)) {
            assert_memory_equal(report.chunk, expected + chunk * CARD_CHUNK_BYTES,
                                CARD_CHUNK_BYTES);
            chunk++;
        } else if (report.state != LINK_BUSY) {
            assert_true(fixture->wire.one_in > 0);
            fixture_send_command(fixture, LINK_READ + CARD_WORLD, chunk);
        }
        assert_true(fixture_seconds(fixture) < end);
    }
    fixture_await_state(fixture, LINK_ENDED, 0.2);
}
