// Saves in a console's emulator. The power cuts fall in the writes that the ROM really made. The
// host's copy of the runtime reads what each cut leaves, and the ROM is compared with that after
// some cuts.
#include <string.h>

#include "tests/emulated/lockstep.h"
#include "tests/saves/chip.h"
#include "tests/saves/fixtures.h"
#include "tests/saves/power_cut_game.h"

enum {
    FRAMES_TO_NEXT_LEVEL = 45,
    FRAMES_TO_SAVE = 20,
};

static Buffer file_of(const Fixture *fixture) {
    Buffer file = {0};
    file.bytes = (uint8_t *)read_file(fixture_path(fixture, CHIP.fixture), &file.size);
    return file;
}

// Fails unless the ROM then shows what the host does with its own save memory.
static void start_and_continue(Lockstep *lockstep, Buffer file) {
    chip_insert(lockstep->session, file);
    lockstep_power_cycle(lockstep);
    lockstep_hold(lockstep, 0, 1);
    lockstep_step(lockstep, 'x');
}

static void each_fixture_opens_whole(void **state) {
    (void)state;
    Fixture fixture;
    for (uint32_t i = 0; fixture_at(i, &fixture); i++) {
        Lockstep *lockstep = lockstep_open(fixture.game, FROM_TITLE, 1);
        const Buffer file = file_of(&fixture);
        save_memory_load(lockstep->save_memory, file.bytes, CHIP.size);
        start_and_continue(lockstep, file);
        fixture_assert_whole(&fixture, lockstep->host);
        lockstep_close(lockstep);
    }
}

// The two games differ in one letter of their titles, and the host's save memory stays blank.
static void another_games_save_is_not_read(void **state) {
    (void)state;
    Fixture fixture;
    assert_true(fixture_at(0, &fixture));
    char *source = (char *)read_file(fixture.game, NULL);
    source[strlen("title ")]++;
    Lockstep *lockstep = lockstep_open(scratch_file("other.txt", source), FROM_TITLE, 1);
    start_and_continue(lockstep, file_of(&fixture));
    assert_int_equal(level_shown(lockstep->host), 1);
    lockstep_close(lockstep);
}

// In level 2 the presses come faster than a slow chip can take their saves.
static ChipWrites record_writes(Session *session) {
    ChipWrites writes = {0};
    const char presses[] = "x" POWER_CUT_PRESSES;
    for (size_t i = 0; presses[i]; i++) {
        chip_record_frame(session, session_key(presses[i]), &writes);
        for (uint32_t frame = 0; frame < (i < 2 ? FRAMES_TO_NEXT_LEVEL : 1); frame++) {
            chip_record_frame(session, 0, &writes);
        }
    }
    for (uint32_t frame = 0; frame < FRAMES_TO_SAVE; frame++) {
        chip_record_frame(session, 0, &writes);
    }
    return writes;
}

typedef struct {
    Lockstep *lockstep;
    Buffer file;
    uint32_t cuts;
} PowerCutTest;

static uint32_t progress_after_cut(PowerCutTest *cut_test) {
    const uint32_t progress = count_saved_presses(cut_test->file.bytes, CHIP.size);
    if (++cut_test->cuts % CHIP.cuts_per_boot == 0) {
        save_memory_load(cut_test->lockstep->save_memory, cut_test->file.bytes, CHIP.size);
        start_and_continue(cut_test->lockstep, cut_test->file);
    }
    return progress;
}

// A cut at a byte leaves the rest of the write either spoiled or as it was. Returns the progress
// once the write is done.
static uint32_t cut_at_each_byte(PowerCutTest *cut_test, const ChipWrite *write, uint32_t before) {
    uint8_t *place = cut_test->file.bytes + write->offset;
    uint8_t old[LONGEST_WRITE];
    memcpy(old, place, write->size);
    memcpy(place, write->bytes, write->size);
    const uint32_t after = count_saved_presses(cut_test->file.bytes, CHIP.size);
    assert_true(after >= before);
    for (uint32_t cut = 0; cut < 2 * write->size; cut++) {
        for (uint32_t i = 0; i < write->size; i++) {
            place[i] = i < cut / 2 ? write->bytes[i] : cut % 2 ? (uint8_t)~write->bytes[i] : old[i];
        }
        const uint32_t progress = progress_after_cut(cut_test);
        assert_true(progress == before || progress == after);
    }
    memcpy(place, write->bytes, write->size);
    return after;
}

static void a_power_cut_at_any_byte_leaves_the_old_or_the_new(void **state) {
    (void)state;
    PowerCutTest cut_test = {.lockstep = lockstep_open(write_power_cut_game(NULL), FROM_TITLE, 1)};
    cut_test.file = chip_file(cut_test.lockstep->session);
    const ChipWrites writes = record_writes(cut_test.lockstep->session);
    const Buffer finished = chip_file(cut_test.lockstep->session);
    uint32_t progress = 0;
    for (uint32_t i = 0; i < writes.count; i++) {
        progress = cut_at_each_byte(&cut_test, &writes.items[i], progress);
    }
    assert_memory_equal(cut_test.file.bytes, finished.bytes, CHIP.size);
    assert_int_equal(progress, strlen(POWER_CUT_PRESSES));
    print_message("%u cuts in %u writes\n", cut_test.cuts, writes.count);
    lockstep_close(cut_test.lockstep);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_fixture_opens_whole),
        cmocka_unit_test(another_games_save_is_not_read),
        cmocka_unit_test(a_power_cut_at_any_byte_leaves_the_old_or_the_new),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
