// A ROM on a flash cart: it saves through the loader's DLDI driver, to its file on a card image.
#include <string.h>

#include "tests/nds/flash_cart.h"
#include "tests/nds/warning.h"
#include "tests/saves/power_cut_game.h"
#include "tests/support/card_commands.h"

enum {
    FRAMES_PER_PRESS = 70, // the cart moves one sector a frame
};

#define FOLDER "/My games/DS"
#define ROM_PATH "fat:" FOLDER "/Power cut.nds"

static const char *const FORMATS[] = {"whole 20M -F 16 -s 2", "parted 48M dos -F 32 -s 1"};

static int build_rom(void **state) {
    (void)state;
    return TESELA("build", write_power_cut_game(NULL), "-o", scratch_path("Power cut.nds")).status;
}

static void make_card(const char *format) {
    run_card_commands(arena_format(test_arena(),
                                   "%s; clutter; on mmd '::My games' '::" FOLDER "';"
                                   "on mcopy 'Power cut.progress' 'Power cut.nds' '::" FOLDER "'",
                                   format));
}

static FlashCart *start(const char *argv) {
    return flash_cart_start(scratch_path("Power cut.nds"), argv);
}

static void press(FlashCart *cart, const char *letters) {
    for (; *letters; letters++) {
        flash_cart_run(cart, session_key(*letters), FRAMES_PER_PRESS);
    }
}

// As a PC finds them, on a card that fsck has passed.
static uint32_t presses_in_file(void) {
    run_card_commands("check; on mcopy -n '::" FOLDER "/Power cut.progress' copied");
    size_t size = 0;
    const char *bytes = read_file(scratch_path("copied"), &size);
    return count_saved_presses((const uint8_t *)bytes, size);
}

static void progress_outlives_the_power(void **state) {
    (void)state;
    for (uint32_t i = 0; i < 2; i++) {
        make_card(FORMATS[i]);
        FlashCart *cart = start(i == 0 ? ROM_PATH : NULL);
        assert_false(shows_warning(&cart->session));
        assert_int_equal(cart->written.count, 0);
        press(cart, "x" POWER_CUT_PRESSES);
        const Picture *saved = &cart->session.picture;
        assert_int_equal(presses_in_file(), strlen(POWER_CUT_PRESSES));

        cart = start(i == 0 ? NULL : ROM_PATH);
        press(cart, "x");
        session_assert_shows(&cart->session, saved);
        session_close(&cart->session);
    }
}

// The search would find the copy in the root.
static void the_loaders_path_chooses_between_two_copies(void **state) {
    (void)state;
    make_card(FORMATS[0]);
    run_card_commands("on mcopy 'Power cut.progress' 'Power cut.nds' ::");
    FlashCart *cart = start(ROM_PATH);
    press(cart, "xr");
    assert_int_equal(presses_in_file(), 1);
    session_close(&cart->session);
}

static void a_power_cut_in_any_write_leaves_a_whole_save_and_a_sound_card(void **state) {
    (void)state;
    make_card(FORMATS[1]);
    run_card_commands("cp card new-card");
    uint32_t kept = 0;
    for (uint32_t writes = 0; kept < 3; writes++) {
        run_card_commands("cp new-card card");
        FlashCart *cart = start(ROM_PATH);
        cart->writes_until_cut = writes;
        press(cart, "xrrr");
        session_close(&cart->session);
        assert_in_range(presses_in_file(), kept, kept + 1);
        kept = presses_in_file();
        assert_true(cart->written.count == writes);
    }
}

static void without_its_file_the_game_warns_and_writes_nothing(void **state) {
    (void)state;
    make_card(FORMATS[0]);
    run_card_commands("on mdel '::" FOLDER "/Power cut.progress'");
    FlashCart *cart = start(ROM_PATH);
    assert_true(shows_warning(&cart->session));
    press(cart, "xr");
    assert_int_equal(cart->written.count, 0);
    session_close(&cart->session);
}

static void a_card_that_drops_writes_is_found_out_during_play(void **state) {
    (void)state;
    make_card(FORMATS[0]);
    FlashCart *cart = start(ROM_PATH);
    press(cart, "xr");
    assert_false(shows_warning(&cart->session));
    cart->ignores_writes = true;
    press(cart, "r");
    assert_true(shows_warning(&cart->session));
    assert_int_equal(presses_in_file(), 1);
    cart->ignores_writes = false;
    press(cart, "r");
    assert_false(shows_warning(&cart->session));
    assert_int_equal(presses_in_file(), 3);
    session_close(&cart->session);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(progress_outlives_the_power),
        cmocka_unit_test(the_loaders_path_chooses_between_two_copies),
        cmocka_unit_test(a_power_cut_in_any_write_leaves_a_whole_save_and_a_sound_card),
        cmocka_unit_test(without_its_file_the_game_warns_and_writes_nothing),
        cmocka_unit_test(a_card_that_drops_writes_is_found_out_during_play),
    };
    return cmocka_run_group_tests(tests, build_rom, NULL);
}
