// Runs a game in a web page. These are the functions that the scripts in page/ call on the main
// thread. Sound is rendered on an audio thread, by a second copy of this module (speaker.c), so the
// game's requests for songs and effects are forwarded to the page.
#include "platform/web/internal.h"
#include "runtime/play/progress.h"

IMPORTED(bool, is_timed_out, void);
IMPORTED(void, request_song, uint32_t song);
IMPORTED(void, request_effect, uint32_t sound);

static Play play;
static Audio audio;

static bool should_yield(void *context) {
    (void)context;
    return is_timed_out();
}

EXPORTED(void, game_start, const Pack *pack, uint32_t frame_microseconds, uint16_t width,
         uint16_t height) {
    audio_init(&audio, pack);
    play_start(&play, pack,
               &(PlayPlatform){
                   .screen_width = width,
                   .screen_height = height,
                   .frame_microseconds = frame_microseconds,
                   .storage = saves_storage(BUFFER_OWN),
                   .other_storage = saves_storage(BUFFER_OTHER),
                   .memory = reserve_engine_memory(pack),
                   .audio = &audio,
                   .key_names = KEYS_OF_KEYBOARD,
               });
    play.turns.turn_hooks.should_yield = should_yield;
}

EXPORTED(uint32_t, game_progress_checksum, void) {
    return play_progress_checksum(&play);
}

EXPORTED(void, game_reload_saves, uint32_t checksum_before) {
    play_reload_saves(&play, saves_storage(BUFFER_OWN), saves_storage(BUFFER_OTHER),
                      checksum_before);
}

static void store_saves(void) {
    saves_store(BUFFER_OWN, &play.slots);
    saves_store(BUFFER_OTHER, &play.other_slots);
}

EXPORTED(void, game_save_pending, void) {
    play_save_pending(&play);
    store_saves();
}

EXPORTED(bool, game_step, void) {
    const bool is_busy = play_step(&play);
    audio_forward_requests(&audio, request_song, request_effect);
    store_saves();
    return is_busy;
}

EXPORTED(uint32_t, game_idle_ms, void) {
    return play_sleep_ms(&play);
}

EXPORTED(void, game_draw, bool is_lost) {
    picture_update(&play, is_lost);
}

// Returns the level that is on screen, counting from 1, or 0 if a page is.
EXPORTED(uint32_t, game_level, void) {
    return play.screen.kind == SCREEN_BOARD ? progress_current_stage(&play)->index + 1 : 0;
}

EXPORTED(void, game_resize, uint16_t width, uint16_t height) {
    play_resize(&play, width, height);
}

// ---- Input ----

EXPORTED(void, game_sample, uint32_t held) {
    play_sample_buttons(&play, held);
}

EXPORTED(void, game_press, uint32_t button) {
    buttons_press(&play.buttons, button);
}

EXPORTED(void, game_set_key_names, bool is_pad) {
    play_set_key_names(&play, is_pad ? KEYS_OF_PAD : KEYS_OF_KEYBOARD);
}

EXPORTED(void, game_point, int32_t x, int32_t y) {
    play_pointer_move(&play, x, y);
}

EXPORTED(void, game_click, int32_t x, int32_t y) {
    play_pointer_click(&play, x, y);
}
