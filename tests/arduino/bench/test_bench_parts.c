// Tests each simulated part alone: what its data sheet allows works, and the rest is a violation.
#include "simulator/parts/keypad.h"
#include "simulator/parts/sd_card.h"
#include "simulator/parts/sram.h"
#include "simulator/parts/st7735.h"
#include "simulator/parts/vs1053.h"
#include "tests/arduino/bench/violations.h"

#define BYTES(literal) (const uint8_t *)(literal), sizeof(literal) - 1

// ---- The display ----

static void tell(St7735 *display, uint32_t ms, const uint8_t *bytes, size_t count) {
    for (size_t i = 0; i < count; i++) {
        st7735_receive(display, (SpiByte){MILLISECONDS(ms), 2, bytes[i]}, i > 0);
    }
}

static St7735 *new_display(ViolationLog *violations) {
    St7735 *display = ARENA_NEW(test_arena(), St7735, 1);
    display->violations = violations;
    st7735_power_on(display, &(RandomGenerator){0});
    st7735_hold_reset(display, 0, true);
    st7735_hold_reset(display, MICROSECONDS(10), false);
    return display;
}

static void test_the_display_shows_each_pixel_format(void **state) {
    (void)state;
    ViolationLog violations = {0};
    St7735 *display = new_display(&violations);
    uint32_t *pixels = ARENA_NEW(test_arena(), uint32_t, SCREEN_PIXELS);
    tell(display, 121, BYTES("\x11"));
    tell(display, 241, BYTES("\x2C\xFC\x00\x80")); // 18 bits, in the panel's own corner
    tell(display, 241, BYTES("\x36\x60"));
    tell(display, 241, BYTES("\x2A\x00\x9E\x00\x9F"));
    tell(display, 241, BYTES("\x2B\x00\x01\x00\x02"));
    tell(display, 241, BYTES("\x3A\x03"));
    tell(display, 241, BYTES("\x2C\x00\x04\x56\x78\x9A\xBC"));
    tell(display, 241, BYTES("\x3A\x05"));
    tell(display, 241, BYTES("\x2C\x07\xE0"));
    st7735_picture(display, pixels);
    assert_int_equal(pixels[SCREEN_WIDTH + 158], 0xFFFFFF);
    tell(display, 241, BYTES("\x29"));
    st7735_picture(display, pixels);
    assert_int_equal(pixels[127 * SCREEN_WIDTH], 0xFF0082);
    assert_int_equal(pixels[SCREEN_WIDTH + 158], 0x00FF00);
    assert_int_equal(pixels[SCREEN_WIDTH + 159], 0x445566);
    assert_int_equal(pixels[2 * SCREEN_WIDTH + 158], 0x778899);
    assert_int_equal(pixels[2 * SCREEN_WIDTH + 159], 0xAABBCC);
    expect_no_violation(&violations);
}

static void test_the_display_reports_violations(void **state) {
    (void)state;
    ViolationLog violations = {0};
    St7735 *display = new_display(&violations);
    tell(display, 4, BYTES("\x29"));
    expect_violation(&violations, "before it had settled");
    tell(display, 119, BYTES("\x11"));
    expect_violation(&violations, "within 120 ms of its reset");
    tell(display, 238, BYTES("\x29"));
    expect_violation(&violations, "before it had settled");
    tell(display, 300, BYTES("\x2A\x00\x00\x00\x9F"));
    tell(display, 300, BYTES("\x2C"));
    expect_violation(&violations, "no window 0-159");
    tell(display, 300, BYTES("\x2B\x00"));
    tell(display, 300, BYTES("\x29"));
    expect_violation(&violations, "0x2B lacked arguments");
    tell(display, 300, BYTES("\x36\x60\x60"));
    expect_violation(&violations, "too much data");
    st7735_power_on(display, &(RandomGenerator){0});
    tell(display, 500, BYTES("\x11"));
    expect_violation(&violations, "before it was reset");
}

// ---- The SRAM ----

// Returns the last byte that comes back.
static uint8_t instruct(Sram *sram, const uint8_t *bytes, size_t count) {
    uint8_t last = 0;
    for (size_t i = 0; i < count; i++) {
        last = sram_exchange(sram, (SpiByte){0, 2, bytes[i]});
    }
    sram_deselect(sram);
    return last;
}

static void test_the_sram_wraps_as_its_mode_says(void **state) {
    (void)state;
    ViolationLog violations = {0};
    Sram *sram = ARENA_NEW(test_arena(), Sram, 1);
    sram->violations = &violations;
    sram_power_on(sram, &(RandomGenerator){0});
    instruct(sram, BYTES("\x02\x01\xFF\xFFpq"));
    assert_int_equal(instruct(sram, BYTES("\x03\x00\x00\x00.")), 'q');
    instruct(sram, BYTES("\x01\x80"));
    assert_int_equal(instruct(sram, BYTES("\x05.")), 0x80);
    assert_int_equal(instruct(sram, BYTES("\x03\x00\x00\x1F..")), 'q');
    expect_no_violation(&violations);
    instruct(sram, BYTES("\x01\x00"));
    instruct(sram, BYTES("\x03\x00\x00\x00.."));
    expect_violation(&violations, "second byte in byte mode");
    instruct(sram, BYTES("\x2C\x00"));
    expect_violation(&violations, "cannot obey 0x2C");
}

// ---- The card ----

// The CRCs of these two are the specification's own examples.
#define GO_IDLE BYTES("\x40\x00\x00\x00\x00\x95")
#define SEND_CONDITIONS BYTES("\x48\x00\x00\x01\xAA\x87")
#define READ_SECOND_BLOCK BYTES("\x51\x00\x00\x00\x01\xFF")

typedef struct {
    SdCard card;
    SpiByte byte;
} Slot;

static uint8_t exchange_byte(Slot *slot, uint8_t value, bool is_selected) {
    slot->byte.value = value;
    slot->byte.time += 8 * slot->byte.bit_cycles;
    return sd_card_exchange(&slot->card, slot->byte, is_selected);
}

static uint8_t command(Slot *slot, const uint8_t *bytes, size_t count) {
    exchange_byte(slot, 0xFF, false);
    uint8_t reply = 0xFF;
    for (size_t i = 0; i < count + 9 && reply == 0xFF; i++) {
        reply = exchange_byte(slot, i < count ? bytes[i] : 0xFF, true);
    }
    return reply;
}

static uint8_t start_up(Slot *slot, uint32_t after_ms, bool offers_high_capacity) {
    slot->byte.time += MILLISECONDS(after_ms);
    command(slot, BYTES("\x77\x00\x00\x00\x00\xFF"));
    return command(slot, (const uint8_t[]){0x69, offers_high_capacity ? 0x40 : 0, 0, 0, 0, 0xFF},
                   6);
}

static void test_the_card_must_be_started_properly(void **state) {
    (void)state;
    ViolationLog violations = {0};
    uint8_t image[2 * SD_BLOCK_BYTES];
    for (uint32_t i = 0; i < sizeof image; i++) {
        image[i] = i < SD_BLOCK_BYTES ? 0 : 0xFF;
    }
    Slot slot = {{&violations, image, sizeof image, .model.kind = CARD_SDHC},
                 {MILLISECONDS(1), 64, 0}};
    sd_card_power_on(&slot.card, 0, false);
    assert_int_equal(command(&slot, GO_IDLE), 0xFF);
    expect_violation(&violations, "74 clocks");
    for (uint32_t i = 0; i < 10; i++) {
        exchange_byte(&slot, 0xFF, false);
    }
    slot.byte.bit_cycles = 32;
    assert_int_equal(command(&slot, GO_IDLE), 0xFF);
    expect_violation(&violations, "400 kHz");
    slot.byte.bit_cycles = 64;
    assert_int_equal(command(&slot, GO_IDLE), 1);
    command(&slot, BYTES("\x48\x00\x00\x01\xAA\xFF"));
    expect_violation(&violations, "CRC is wrong");
    command(&slot, READ_SECOND_BLOCK);
    expect_violation(&violations, "has not started up");
    assert_int_equal(command(&slot, SEND_CONDITIONS), 1);
    assert_int_equal(start_up(&slot, 0, true), 1);
    assert_int_equal(start_up(&slot, 200, true), 1);
    assert_int_equal(start_up(&slot, 100, false), 1);
    assert_int_equal(start_up(&slot, 0, true), 0);

    slot.byte.bit_cycles = 2;
    assert_int_equal(command(&slot, READ_SECOND_BLOCK), 0);
    const Cycles asked = slot.byte.time;
    while (exchange_byte(&slot, 0xFF, true) != 0xFE) {
    }
    assert_in_range(slot.byte.time - asked, MICROSECONDS(480), MICROSECONDS(1520));
    for (uint32_t i = 0; i < SD_BLOCK_BYTES; i++) {
        assert_int_equal(exchange_byte(&slot, 0xFF, true), 0xFF);
    }
    assert_int_equal(exchange_byte(&slot, 0xFF, true), 0x7F); // also the specification's example
    assert_int_equal(exchange_byte(&slot, 0xFF, true), 0xA1);
    expect_no_violation(&violations);
}

// ---- The VS1053 and the keypad ----

static void play(Vs1053 *synth, uint32_t ms, uint32_t bit, const uint8_t *bytes, size_t count) {
    for (size_t i = 0; i < count; i++) {
        vs1053_receive(synth, (SerialByte){MILLISECONDS(ms) + i * 10 * bit, bit, bytes[i]});
    }
}

static void test_the_synthesiser_follows_messages(void **state) {
    (void)state;
    ViolationLog violations = {0};
    Vs1053 synth = {.violations = &violations, .arena = test_arena()};
    vs1053_hold_reset(&synth, 0, true);
    vs1053_hold_reset(&synth, 0, false);
    play(&synth, 1, 512, BYTES("\x90"));
    expect_violation(&violations, "before it had started");
    play(&synth, 10, 512, BYTES("\xC1\x05\x91\x3C\x40\x3E\x40\x3C\x00"));
    expect_no_violation(&violations);
    assert_int_equal(synth.log.messages.count, 4);
    assert_float_equal(synth.log.messages.items[1].time, 0.0116, 1e-6);
    assert_false(synth.log.is_down[1][0x3C]);
    assert_true(synth.log.is_down[1][0x3E]);
    play(&synth, 20, 512, BYTES("\x91\x3C\xB1"));
    expect_violation(&violations, "cut short");
    play(&synth, 30, 512, BYTES("\xA0"));
    expect_violation(&violations, "does not take");
    play(&synth, 40, 416, BYTES("\x90"));
    expect_violation(&violations, "38461 bits a second");
}

static void test_the_ladders_give_the_firmwares_levels(void **state) {
    (void)state;
    Keypad keypad = {0};
    for (uint32_t keys = 0; keys < LADDER_LEVELS * LADDER_LEVELS; keys++) {
        keypad_hold(&keypad, keys, 0);
        for (uint32_t i = 0; i < LADDER_COUNT; i++) {
            const uint32_t level = LADDER_LEVEL(keys >> i * LADDER_KEYS, 5000UL);
            assert_in_range(keypad_millivolts(&keypad, i, 0) + 1, level, level + 2);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_the_display_shows_each_pixel_format),
        cmocka_unit_test(test_the_display_reports_violations),
        cmocka_unit_test(test_the_sram_wraps_as_its_mode_says),
        cmocka_unit_test(test_the_card_must_be_started_properly),
        cmocka_unit_test(test_the_synthesiser_follows_messages),
        cmocka_unit_test(test_the_ladders_give_the_firmwares_levels),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
