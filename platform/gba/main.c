// The Game Boy Advance as a platform for runtime/play: its buttons, its memory and its main loop.
#include "platform/gba/display.h"
#include "platform/gba/lcd.h"
#include "platform/gba/replay_port.h"
#include "platform/gba/sram.h"
#include "platform/gba/start.h"
#include "runtime/play/play.h"

static Play play;
static Display display IN_EWRAM;

static uint32_t held_buttons(void) {
    static const struct {
        uint16_t key;
        uint16_t button;
    } bindings[] = {
        {KEY_UP, BUTTON_UP},       {KEY_DOWN, BUTTON_DOWN},  {KEY_LEFT, BUTTON_LEFT},
        {KEY_RIGHT, BUTTON_RIGHT}, {KEY_A, BUTTON_ACTION},   {KEY_B, BUTTON_UNDO},
        {KEY_R, BUTTON_RESTART},   {KEY_START, BUTTON_MENU},
    };
    uint32_t released = KEYINPUT;
    uint32_t held = 0;
    for (uint32_t i = 0; i < sizeof bindings / sizeof *bindings; i++) {
        if (!(released & bindings[i].key)) {
            held |= bindings[i].button;
        }
    }
    return held;
}

// The buttons are read here, so a press counts however long a turn takes.
void on_interrupt(void) {
    IF = INTERRUPT_VBLANK;
    lcd_on_vblank();
    play_sample_buttons(&play, held_buttons());
}

static EngineMemory engine_memory(void) {
    return (EngineMemory){fast_memory, (uintptr_t)fast_memory_end - (uintptr_t)fast_memory,
                          large_memory, rom_info.engine_memory};
}

static _Noreturn void run_game(void) {
    PlayPlatform platform = {
        .screen_width = LCD_WIDTH,
        .screen_height = LCD_HEIGHT,
        .frame_microseconds = FRAME_MICROSECONDS,
        .storage = sram_storage(),
        .memory = engine_memory(),
    };
    lcd_start(&rom_pack);
    display_init(&display);
    play_start(&play, &rom_pack, &platform);
    lcd_start_frames();
    for (;;) {
        uint32_t frame = lcd_frame();
        bool busy = play_step(&play);
        display_update(&display, &play.screen, &play.engine);
        if (!busy) {
            lcd_sleep_through(frame);
        }
    }
}

int main(void) {
    if (rom_info.replay_at == 0) {
        run_game();
    }
    engine_init(&play.engine, &rom_pack, engine_memory(), (EngineHooks){0});
    replay_port_answer((const GbaReplayRequest *)(ROM + rom_info.replay_at), &play.engine);
    for (;;) {
        halt();
    }
}
