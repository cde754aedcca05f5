// The probe of the save chip and the writing of saves, on a model of each kind of chip.
#include <string.h>

#include "runtime/base/integers.h"
#include "tests/nds/chip_model.h"
#include "tests/nds/numbered_saves.h"
#include "tests/play/host_game.h"

static const ChipKind KINDS[] = {
    {512, 1, 16, false},       {8 << 10, 2, 32, false},    {32 << 10, 2, 256, false},
    {64 << 10, 2, 128, false}, {128 << 10, 3, 128, false}, {256 << 10, 3, 256, true},
    {1 << 20, 3, 256, true},
};
static const ChipKind *const KINDS_END = KINDS + sizeof KINDS / sizeof *KINDS;
static const ChipKind *const EEPROM_8_KB = &KINDS[1];

enum {
    BLANK = 0xFF,
    SMALL_SAVE = 200,
};

static uint32_t max_save_size(const ChipKind *kind) {
    return min_u32(kind->size, NDS_MAX_SAVE_SIZE) / SLOT_COUNT - SLOT_HEADER_BYTES;
}

// What the game may need changes from one start to the next, as it would with an author's edits.
static NumberedSaves *switch_on(ChipModel *model) {
    static SaveChip chip;
    static bool wants_flash;
    wants_flash = !wants_flash;
    model->fault = model->fault == CHIP_IS_OFF ? CHIP_WORKS : model->fault;
    model->busy_polls = 0;
    const uint32_t wanted = wants_flash ? NDS_MAX_SAVE_SIZE : SMALL_SAVE;
    return numbered_saves_open(save_chip_open(&chip, chip_model_bus(model), wanted));
}

static bool save(NumberedSaves *saves, uint32_t number, uint32_t size) {
    numbered_save_write(&saves->slots, number, size);
    return numbered_saves_finish(saves);
}

static uint32_t saved_number(ChipModel *model) {
    return numbered_save_read(&switch_on(model)->slots);
}

static void fill_both_slots(ChipModel *model) {
    for (uint32_t number = 1; number <= 3; number++) {
        NumberedSaves *saves = switch_on(model);
        assert_int_equal(saves->slots.storage.size, min_u32(model->kind.size, NDS_MAX_SAVE_SIZE));
        assert_true(save(saves, number, max_save_size(&model->kind)));
        assert_int_equal(saved_number(model), number);
    }
}

static void every_chip_is_measured_and_used_to_its_end(void **state) {
    (void)state;
    for (const ChipKind *kind = KINDS; kind < KINDS_END; kind++) {
        fill_both_slots(chip_model_new(*kind, BLANK));
        fill_both_slots(chip_model_new(*kind, 0));
        // Contents that repeat look like addresses that wrap round.
        ChipModel *model = chip_model_new(*kind, 0);
        for (uint32_t i = 0; i < kind->size; i++) {
            model->bytes[i] = (uint8_t)(i * 7);
        }
        fill_both_slots(model);
    }
}

static void the_probe_only_reads_a_chip_whose_first_slot_has_a_save(void **state) {
    (void)state;
    for (const ChipKind *kind = KINDS; kind < KINDS_END; kind++) {
        ChipModel *model = chip_model_new(*kind, BLANK);
        assert_true(save(switch_on(model), 1, SMALL_SAVE));
        model->writes = 0;
        assert_int_equal(saved_number(model), 1);
        assert_int_equal(saved_number(model), 1);
        assert_int_equal(model->writes, 0);
    }
}

// The first slot's header is wiped, as a power cut may leave it, so the probe has to write.
static void a_power_cut_in_the_probe_spares_the_second_slot(void **state) {
    (void)state;
    for (const ChipKind *kind = KINDS; kind < KINDS_END; kind++) {
        ChipModel *model = chip_model_new(*kind, BLANK);
        assert_true(save(switch_on(model), 1, SMALL_SAVE));
        assert_true(save(switch_on(model), 2, SMALL_SAVE));
        for (uint32_t round = 0; round < 8; round++) {
            memset(model->bytes, round % 2 ? BLANK : 0, SMALL_SAVE);
            const uint32_t writes = model->writes;
            model->cut_write = writes + 1 + round / 2;
            switch_on(model);
            assert_true(model->writes > writes);
            model->cut_write = 0;
            assert_int_equal(saved_number(model), 2);
        }
    }
}

// Saves come faster than the chip takes them, and some do not fit. Returns the number of the last
// that the game took to be safe.
static uint32_t play_until_cut(ChipModel *model, uint32_t *number, uint32_t *random) {
    NumberedSaves *saves = switch_on(model);
    uint32_t safe = numbered_save_read(&saves->slots);
    const uint32_t usual_size = min_u32(max_save_size(&model->kind), 1000);
    model->cut_write = model->writes + 1 + random_below(random, 60);
    while (model->fault != CHIP_IS_OFF) {
        while (random_below(random, 12) == 0) {
            const bool is_too_large = random_below(random, 4) == 0;
            numbered_save_write(&saves->slots, ++*number,
                                is_too_large ? max_save_size(&model->kind) + 4
                                             : 4 + random_below(random, usual_size - 4));
        }
        backup_step(&saves->backup, &saves->slots);
        if (!backup_is_writing(&saves->backup) && model->fault != CHIP_IS_OFF) {
            safe = numbered_save_read(&saves->slots);
        }
    }
    return safe;
}

static void no_power_cut_loses_a_save_that_was_finished(void **state) {
    (void)state;
    for (const ChipKind *kind = KINDS; kind < KINDS_END; kind++) {
        ChipModel *model = chip_model_new(*kind, BLANK);
        uint32_t random = kind->size;
        uint32_t number = 0;
        for (uint32_t cut = 0; cut < (kind->size < NDS_EEPROM_SIZE ? 400U : 40U); cut++) {
            const uint32_t safe = play_until_cut(model, &number, &random);
            assert_in_range(saved_number(model), safe, number);
        }
        assert_true(saved_number(model) > number / 2);
    }
}

static void a_save_that_does_not_fit_warns_and_keeps_the_last_that_did(void **state) {
    (void)state;
    ChipModel *model = chip_model_new(*EEPROM_8_KB, BLANK);
    NumberedSaves *saves = switch_on(model);
    for (uint32_t number = 1; number <= 2; number++) {
        numbered_save_write(&saves->slots, number, SMALL_SAVE);
    }
    assert_false(save(saves, 3, max_save_size(EEPROM_8_KB) + 4));
    assert_int_equal(saved_number(model), 2);

    saves = switch_on(model);
    assert_false(save(saves, 4, max_save_size(EEPROM_8_KB) + 4));
    assert_true(save(saves, 5, SMALL_SAVE));
    assert_int_equal(saved_number(model), 5);
}

static void a_chip_that_fails_warns_until_it_works_again(void **state) {
    (void)state;
    for (ChipFault fault = CHIP_IGNORES_WRITES; fault <= CHIP_IS_OFF; fault++) {
        ChipModel *model = chip_model_new(*EEPROM_8_KB, BLANK);
        NumberedSaves *saves = switch_on(model);
        assert_true(save(saves, 1, SMALL_SAVE));
        uint8_t first_slot[SLOT_HEADER_BYTES + SMALL_SAVE];
        memcpy(first_slot, model->bytes, sizeof first_slot);
        model->fault = fault;
        for (uint32_t number = 2; number <= 5; number++) {
            assert_false(save(saves, number, SMALL_SAVE));
        }
        assert_memory_equal(model->bytes, first_slot, sizeof first_slot);
        model->fault = CHIP_WORKS;
        assert_true(save(saves, 6, SMALL_SAVE));
        assert_int_equal(saved_number(model), 6);
    }
}

static void a_blank_chip_that_takes_no_writes_warns_from_the_start(void **state) {
    (void)state;
    ChipModel *model = chip_model_new(*EEPROM_8_KB, BLANK);
    model->fault = CHIP_IGNORES_WRITES;
    assert_false(numbered_saves_finish(switch_on(model)));
}

static void another_games_chip_is_not_probed(void **state) {
    (void)state;
    ChipModel *model = chip_model_new(*EEPROM_8_KB, BLANK);
    model->is_another_games = true;
    assert_false(save(switch_on(model), 1, SMALL_SAVE));
    assert_int_equal(model->writes, 0);
}

// The first release began both of its slots at address 0 of such a chip, with no limit at the
// middle.
static void a_released_save_on_a_small_chip_opens(void **state) {
    (void)state;
    for (uint32_t size = 1000; size < EEPROM_8_KB->size; size += 3000) {
        ChipModel *model = chip_model_new(*EEPROM_8_KB, BLANK);
        MemoryStorage memory = {.bytes = ARENA_NEW(test_arena(), uint8_t, NDS_EEPROM_SIZE),
                                .size = NDS_EEPROM_SIZE};
        SaveSlots released;
        slots_open(&released, memory_storage(&memory), numbered_saves_pack()->game_id);
        numbered_save_write(&released, 1, size);
        memcpy(model->bytes, memory.bytes, SLOT_HEADER_BYTES + size);

        assert_false(save(switch_on(model), 2, 5000));
        assert_int_equal(saved_number(model), 1);
        NumberedSaves *saves = switch_on(model);
        assert_false(save(saves, 3, 5000));
        assert_true(save(saves, 4, SMALL_SAVE));
        assert_int_equal(saved_number(model), 4);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_chip_is_measured_and_used_to_its_end),
        cmocka_unit_test(the_probe_only_reads_a_chip_whose_first_slot_has_a_save),
        cmocka_unit_test(a_power_cut_in_the_probe_spares_the_second_slot),
        cmocka_unit_test(no_power_cut_loses_a_save_that_was_finished),
        cmocka_unit_test(a_save_that_does_not_fit_warns_and_keeps_the_last_that_did),
        cmocka_unit_test(a_chip_that_fails_warns_until_it_works_again),
        cmocka_unit_test(a_blank_chip_that_takes_no_writes_warns_from_the_start),
        cmocka_unit_test(another_games_chip_is_not_probed),
        cmocka_unit_test(a_released_save_on_a_small_chip_opens),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
