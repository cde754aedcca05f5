// Runs a game on the Nintendo DS's main processor, the ARM9.
//
// A frame begins when the ARM7 reports the inputs, at the top of the screen. The game then has
// until the end of the vertical blank, nearly a whole frame, to draw the picture for the next one.
#include "format/nds.h"
#include "platform/console/console.h"
#include "platform/console/replay_port.h"
#include "platform/nds/arm9/display.h"
#include "platform/nds/arm9/dldi.h"
#include "platform/nds/arm9/game_card.h"
#include "platform/nds/ipc.h"
#include "platform/nds/saves/backup.h"

// The ARM9's start.s and link.ld define these.
extern const NdsRuntimeInfo rom_info;
extern _Alignas(PACK_ALIGNMENT) uint8_t room[]; // holds the pack, and then the engine's large block

static const Pack *const pack = (const Pack *)room;
static DualScreenPlay dual IN_DTCM;
static Display display UNCLEARED;
static Backup backup;
static Audio audio_requests;
static volatile bool is_same_frame;

// The inputs are read in an interrupt, so a press counts however long a turn takes. Under a closed
// lid the game's clock stands still, and the console sleeps as soon as the save is written.
static void begin_frame(uint32_t report) {
    is_same_frame = false;
    if (report & REPORT_LID_CLOSED) {
        if (!backup_is_writing(&backup)) {
            ipc_send(IPC_SLEEP);
        }
        return;
    }
    const uint32_t held = keys_held() | (report & REPORT_KEY_X ? BUTTON_ACTION : 0) |
                          (report & REPORT_KEY_Y ? BUTTON_UNDO : 0);
    const Touch touch = {report & REPORT_TOUCHED, (uint8_t)report,
                         (uint8_t)(report >> REPORT_TOUCH_Y_SHIFT)};
    dual_screen_sample(&dual, held, touch);
}

void on_interrupt(void) {
    const uint32_t causes = IF & IE;
    IF = causes;
    if (causes & INTERRUPT_LINE) {
        lcd_on_first_line();
    }
    if (causes & INTERRUPT_VBLANK) {
        lcd_on_vblank();
    }
    while (ipc_has_message()) {
        begin_frame(ipc_receive());
    }
}

static void send_song(uint32_t song) {
    ipc_send(IPC_SONG | song);
}

static void send_effect(uint32_t sound) {
    ipc_send(IPC_EFFECT | sound);
}

static EngineMemory engine_memory(void) {
    const uint32_t large_size = nds_engine_memory(&rom_info, pack);
    return (EngineMemory){fast_memory, fast_memory_size(), room + rom_info.room - large_size,
                          large_size};
}

// The save file comes first. A flash cart may also answer as a save chip, but it may not keep what
// a homebrew program writes there.
static Medium find_medium(void) {
    static SaveFile file UNCLEARED;
    static SaveChip chip;
    const RunningRom rom = {loader_rom_path(), pack,
                            (uintptr_t)pack - NDS_ARM9_ADDRESS + NDS_ARM9_OFFSET};
    SdCard card;
    const Medium medium = dldi_open(&card) ? save_file_open(&file, card, rom) : (Medium){0};
    return medium.size > 0 ? medium
                           : save_chip_open(&chip, game_card_bus(pack), play_storage_needed(pack));
}

static void start_game(void) {
    static uint8_t save_copy[NDS_MAX_SAVE_SIZE] UNCLEARED;
    const PlayPlatform platform = {
        .screen_width = LCD_WIDTH,
        .screen_height = LCD_HEIGHT,
        .frame_microseconds = FRAME_MICROSECONDS,
        .storage = backup_open(&backup, find_medium(), save_copy, pack),
        .memory = engine_memory(),
        .audio = &audio_requests,
    };
    audio_init(&audio_requests, pack);
    lcd_start(pack);
    display_init(&display);
    dual_screen_start(&dual, pack, &platform);
    IE = INTERRUPT_VBLANK | INTERRUPT_LINE | INTERRUPT_FIFO;
    IME = 1;
    ipc_send(IPC_START | (uintptr_t)pack);
}

// A picture cannot be changed once it is waiting for the vertical blank, and the one after it would
// have to be drawn within that blank. So early in a frame, a waiting press is handled before
// drawing.
static bool should_draw_later(void) {
    return is_same_frame && VCOUNT < LCD_HEIGHT / 2 && buttons_waiting(&dual.play.buttons);
}

static _Noreturn void run_game(void) {
    start_game();
    const bool could_save = !backup_cannot_save(&backup, &dual.play.slots);
    for (;;) {
        is_same_frame = true;
        dual.cannot_save = backup_cannot_save(&backup, &dual.play.slots);
        dual.has_stopped_saving = dual.cannot_save && could_save;
        const bool busy = dual_screen_step(&dual);
        audio_forward_requests(&audio_requests, send_song, send_effect);
        if (busy && should_draw_later()) {
            continue;
        }
        display_update(&display, &dual);
        backup_step(&backup, &dual.play.slots);
        if (!busy && is_same_frame) {
            display_prepare_next(&display);
            halt_while(&is_same_frame);
        }
    }
}

// ---- Replays ----

// Plays the replay that a test ROM asks for. An emulator need not give access to its memory, so
// each batch of results is shown as one frame of the upper screen, with a byte in the low bits of
// each pixel. Other frames are white.

enum {
    BATCH_BYTES = 16 * LCD_WIDTH,
};

static uint8_t batch[BATCH_BYTES] UNCLEARED;

static void show_batch(void) {
    for (uint32_t i = 0; i < BATCH_BYTES; i++) {
        PLAIN_BANK_A[i] = batch[i];
    }
    IF = INTERRUPT_VBLANK;
    IME = 1;
    halt();
    ENGINE_A[ENGINE_DISPCNT] = DISPCNT_SHOWS_BANK_A;
    halt();
    ENGINE_A[ENGINE_DISPCNT] = 0;
    IME = 0;
}

int main(void) {
    hardware_stop_dma_and_timers();
    EXMEMCNT = EXMEMCNT_USUAL;
    ipc_open();
    lcd_reset();
    if (rom_info.replay_offset == 0) {
        run_game();
    }
    game_init(&dual.play.game, pack, engine_memory());
    DISPSTAT = DISPSTAT_VBLANK_INTERRUPT;
    IE = INTERRUPT_VBLANK;
    const ReplayOutbox outbox = {batch, BATCH_BYTES, show_batch};
    replay_port_answer((const uint8_t *)pack, rom_info.replay_offset, &dual.play.game, outbox);
    IME = 1;
    for (;;) {
        halt();
    }
}
