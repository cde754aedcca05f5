// Runs a game on the Game Boy Advance. The main loop steps the game, draws it, and sleeps until the
// next frame. Interrupts read the buttons, swap the picture and mix the sound, so a slow turn holds
// none of those up.
#include "platform/console/console.h"
#include "platform/console/replay_port.h"
#include "platform/gba/display.h"
#include "platform/gba/lcd.h"
#include "platform/gba/machine.h"
#include "runtime/play/play.h"

static Play play;
static Display display IN_EWRAM;
static Audio slow_audio __attribute__((section(".ewram.audio")));
static volatile bool needs_picture;
static volatile bool needs_mixing;

// The buttons are read here, so a press counts however long a turn takes.
bool on_interrupt(void) {
    const uint16_t causes = IF;
    IF = causes;
    const bool was_busy = needs_picture;
    if (causes & INTERRUPT_TIMER_1 && speaker_on_timer()) {
        needs_mixing = true;
    }
    if (causes & INTERRUPT_VBLANK) {
        needs_picture = lcd_on_vblank();
        play_sample_buttons(&play, keys_held());
    }
    return !was_busy && (needs_picture || needs_mixing);
}

// The picture cannot wait, so changing it may interrupt the mixer, and mixing waits for it.
void after_interrupt(void) {
    if (needs_picture) {
        lcd_change_picture();
        needs_picture = false;
    }
    IME = 0;
    const bool should_mix = needs_mixing;
    needs_mixing = false;
    IME = 1;
    if (should_mix) {
        speaker_refill();
    }
}

// Notes are much cheaper to mix from IWRAM. A game that has none leaves all of IWRAM to the engine.
static size_t fast_audio_size(void) {
    const size_t size = (sizeof(Audio) + 7) & ~7U;
    for (uint32_t i = 0; i < pack_audio(&rom_pack)->songs.count; i++) {
        if (pack_song(&rom_pack, i)->events.count > 0 && size <= fast_memory_size()) {
            return size;
        }
    }
    return 0;
}

static EngineMemory engine_memory(void) {
    const size_t taken = fast_audio_size();
    return (EngineMemory){fast_memory + taken, fast_memory_size() - taken, large_memory,
                          gba_engine_memory(&rom_info, &rom_pack)};
}

static _Noreturn void run_game(void) {
    PlayPlatform platform = {
        .screen_width = LCD_WIDTH,
        .screen_height = LCD_HEIGHT,
        .frame_microseconds = FRAME_MICROSECONDS,
        .storage = sram_storage(),
        .memory = engine_memory(),
        .audio = fast_audio_size() > 0 ? (void *)fast_memory : &slow_audio,
    };
    audio_init(platform.audio, &rom_pack);
    speaker_init(platform.audio);
    lcd_start(&rom_pack);
    display_init(&display, large_memory + platform.memory.large_size);
    play_start(&play, &rom_pack, &platform);
    lcd_start_frames();
    for (;;) {
        uint32_t frame = lcd_frame();
        bool busy = play_step(&play);
        speaker_wake();
        display_update(&display, &play.screen, &play.game, frame);
        if (!busy) {
            lcd_wait_for_next_frame(frame);
        }
    }
}

// A replay's results are written to SRAM. The test changes the handshake byte when it has read
// them.
static void wait_for_reader(void) {
    while (SRAM[HANDSHAKE_AT] == BATCH_READY) {
    }
}

int main(void) {
    if (rom_info.replay_offset == 0) {
        run_game();
    }
    game_init(&play.game, &rom_pack, engine_memory());
    const ReplayOutbox outbox = {SRAM, GBA_SRAM_SIZE, wait_for_reader};
    replay_port_answer(ROM, rom_info.replay_offset, &play.game, outbox);
    for (;;) {
        halt();
    }
}
