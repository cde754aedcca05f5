// The slave firmware serving files, and meeting faults. Times are the simulated machine's.
#include <string.h>

#include "format/arduino_songs.h"
#include "tests/arduino/slave/fixture.h"

#define GOOD_CARD "whole 16M; fill"
// A report with its address, its start and its stop.
#define WIRE_BYTES_A_SECOND (LINK_HZ * CARD_CHUNK_BYTES / (38 * 9 + 2.0))

static const uint8_t *scratch_files(void) {
    SCRATCH_SONGS(TESELA_SOURCE_DIR "/games/example/nocturne.song");
    return scratch_world();
}

static double share_of_wire(const char *commands, CardKind kind) {
    const uint8_t *world = scratch_files();
    SlaveFixture *fixture = fixture_open(make_card(commands), (CardModel){.kind = kind});
    fixture_await_state(fixture, LINK_IDLE, 0.5);
    fixture_send_command(fixture, LINK_PLAY, 0);
    const double began = fixture_seconds(fixture);
    fixture_read_world(fixture, world);
    const double speed = WORLD_BYTES / (fixture_seconds(fixture) - began);
    print_message("ready in %.3f s, %.0f bytes a second, clock held for %.0f us, %u bytes spare\n",
                  began, speed, seconds_of(fixture->longest_stretch) * 1e6,
                  chip_spare_ram(&fixture->board.chip));
    fixture_close(fixture);
    return speed / WIRE_BYTES_A_SECOND;
}

static void test_serves_each_kind_of_card_near_the_wires_speed(void **state) {
    (void)state;
    assert_true(share_of_wire("parted 32M dos -F 16; fill", CARD_SD_1) > 0.85);
    assert_true(share_of_wire("whole 40M -F 32 -s 1; clutter; fill", CARD_SD) > 0.85);
    // Beyond what an address in bytes can reach.
    assert_true(share_of_wire("truncate -s 8G card; at=9000000; echo $at | sfdisk -q card\n"
                              "mkfs.fat -F 32 -s 64 --offset $at card; fill",
                              CARD_SDHC) > 0.85);
}

static void test_waits_for_the_slowest_card_allowed(void **state) {
    (void)state;
    const uint8_t *world = scratch_files();
    SlaveFixture *fixture =
        fixture_open(make_card(GOOD_CARD), (CardModel){.start_up_ms = 1000, .read_us = 66000});
    fixture_await_state(fixture, LINK_STARTING, 0.08);
    fixture_run(fixture, 1);
    assert_int_equal(fixture_read_report(fixture).state, LINK_STARTING);
    fixture_await_state(fixture, LINK_IDLE, 1);
    fixture_send_command(fixture, LINK_READ + CARD_WORLD, 1000);
    assert_int_equal(fixture_read_report(fixture).state, LINK_BUSY);
    fixture_run(fixture, 0.2);
    assert_memory_equal(fixture_read_report(fixture).chunk, world + 1000 * CARD_CHUNK_BYTES,
                        CARD_CHUNK_BYTES);
    fixture_close(fixture);
}

static void test_gets_files_through_noisy_wires(void **state) {
    (void)state;
    const uint8_t *world = scratch_files();
    SlaveFixture *fixture = fixture_open(make_card(GOOD_CARD), (CardModel){0});
    fixture->board.card.wire.one_in = 8000;
    fixture->wire.one_in = 300;
    fixture_await_state(fixture, LINK_IDLE, 0.5);
    fixture_read_world(fixture, world);
    fixture_close(fixture);
}

// The fault must hold steady, or the master's message would flicker.
static void expect_fault(SlaveFixture *fixture, uint8_t fault) {
    fixture_await_state(fixture, fault, 1);
    for (uint32_t i = 0; i < 200; i++) {
        fixture_run(fixture, 0.004);
        fixture_send_command(fixture, LINK_READ + CARD_WORLD, 0);
        assert_int_equal(fixture_read_report(fixture).state, fault);
    }
}

static void test_names_each_fault_and_recovers(void **state) {
    (void)state;
    static const struct {
        const char *commands;
        uint8_t fault;
    } CARDS[] = {
        {"truncate -s 16M card", LINK_BAD_FORMAT},
        {"whole 16M; on mcopy SONGS.DAT ::", LINK_NO_WORLD},
        {"whole 16M; on mcopy WORLD.DAT ::", LINK_NO_SONGS},
        {"whole 16M; fill; on mcopy -o WORLD.DAT ::SONGS.DAT", LINK_BAD_SONGS},
        {"whole 16M; fill; head -c 640 SONGS.DAT > cut; on mcopy -o cut ::SONGS.DAT",
         LINK_BAD_SONGS},
        {"whole 16M -R 4; fill; dd if=/dev/zero of=card seek=4 count=1 conv=notrunc 2>&1",
         LINK_BAD_TABLES},
    };
    const uint8_t *world = scratch_files();
    SlaveFixture *fixture = fixture_open((CardImage){0}, (CardModel){.start_up_ms = 50});
    fixture_await_state(fixture, LINK_NO_CARD, 0.2);
    for (size_t i = 0; i < sizeof CARDS / sizeof *CARDS; i++) {
        fixture_change_card(fixture, make_card(CARDS[i].commands));
        expect_fault(fixture, CARDS[i].fault);
    }
    fixture_change_card(fixture, make_card(GOOD_CARD));
    fixture_await_state(fixture, LINK_IDLE, 1);
    fixture_read_world(fixture, world);
    fixture_close(fixture);
}

static void test_finds_damage_in_a_song_that_is_not_playing(void **state) {
    (void)state;
    scratch_files();
    size_t size = 0;
    const char *songs = read_file(scratch_path("SONGS.DAT"), &size);
    SlaveFixture *fixture = fixture_open(make_card(GOOD_CARD), (CardModel){.start_up_ms = 50});
    uint8_t *last =
        find_on_card(&fixture->image, songs + size - sizeof(SongBlock), sizeof(SongBlock));
    last[5] ^= 1;
    expect_fault(fixture, LINK_BAD_SONGS);
    last[5] ^= 1;
    fixture_await_state(fixture, LINK_IDLE, 1);
    fixture_close(fixture);
}

static void test_notices_a_card_pulled_at_any_moment(void **state) {
    (void)state;
    scratch_files();
    const CardModel model = {.start_up_ms = 10};
    SlaveFixture *fixture = fixture_open(make_card(GOOD_CARD), model);
    for (uint32_t i = 0; i < 12; i++) {
        fixture_await_state(fixture, LINK_IDLE, 1);
        if (i > 0) {
            fixture_send_command(fixture, LINK_READ + CARD_WORLD, 500);
        }
        fixture_run(fixture, i == 0 ? 1 : i * 0.0003);
        slave_board_change_card(&fixture->board, NULL, model);
        fixture_await_state(fixture, LINK_NO_CARD, 0.5);
        fixture_run(fixture, 0.19 + i * 0.003);
        slave_board_change_card(&fixture->board, &fixture->image, model);
    }
    fixture_close(fixture);
}

static void test_notices_a_lost_card_while_one_sector_is_asked_for(void **state) {
    (void)state;
    scratch_files();
    SlaveFixture *fixture = fixture_open(make_card(GOOD_CARD), (CardModel){.start_up_ms = 10});
    fixture_await_state(fixture, LINK_IDLE, 1);
    for (uint32_t i = 0; i < 130; i++) {
        fixture_send_command(fixture, LINK_READ + CARD_WORLD, 0);
        fixture_run(fixture, 0.01);
        if (i == 10) {
            fixture_change_card(fixture, (CardImage){0});
        }
    }
    assert_int_equal(fixture_read_report(fixture).state, LINK_NO_CARD);
    fixture_close(fixture);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_serves_each_kind_of_card_near_the_wires_speed),
        cmocka_unit_test(test_waits_for_the_slowest_card_allowed),
        cmocka_unit_test(test_gets_files_through_noisy_wires),
        cmocka_unit_test(test_names_each_fault_and_recovers),
        cmocka_unit_test(test_finds_damage_in_a_song_that_is_not_playing),
        cmocka_unit_test(test_notices_a_card_pulled_at_any_moment),
        cmocka_unit_test(test_notices_a_lost_card_while_one_sector_is_asked_for),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
