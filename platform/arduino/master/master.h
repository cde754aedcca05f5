// The parts of the master's firmware. It loads a world from the slave's card into the SRAM, and
// then plays it from there.
//
// A Fault is a reason why the game cannot go on.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "format/arduino.h"
#include "runtime/world/hero.h"
#include "runtime/world/view.h"

typedef enum {
    FAULT_NONE,
    FAULT_NEW_CARD, // or the slave has restarted; the world must be loaded again
    FAULT_NO_SRAM,
    FAULT_NO_SLAVE,
    FAULT_BAD_LINK,
    FAULT_NO_CARD,
    FAULT_BAD_FORMAT,
    FAULT_BAD_TABLES,
    FAULT_NO_WORLD,
    FAULT_NO_SONGS,
    FAULT_BAD_SONGS,
    FAULT_BAD_WORLD,
    FAULT_OTHER_VERSION,
    FAULT_COUNT,
} Fault;

// ---- game.c ----

// Plays the world that is in the SRAM, from the saved position, until something goes wrong.
Fault game_play(void);

// ---- slave_client.c ----

// The master's requests to the slave, over link.h. An error on the bus is retried, and becomes a
// fault only if it persists.

// Call this often once the world is loaded. It checks that the slave and its card are still there,
// and starts the song (or LINK_NO_SONG) if that is not the one playing.
Fault slave_poll(uint8_t song);

// Copies WORLD.DAT from the card into the SRAM, and decompresses it.
Fault load_world(bool shows_progress);

// ---- text.c ----

// The firmware's own messages. They use its built-in font, since there may be no world to supply
// one.

// `done` counts from 1. Nothing is shown until the display is awake, so this never delays loading.
void notice_progress(uint16_t done, uint16_t total);
// Stays on screen until something else is drawn.
void notice_fault(Fault fault);

// What the player may have to be told about a save, before play starts.
typedef enum {
    SAVE_NOTICE_OFFER,
    SAVE_NOTICE_CELL_BLOCKED,
    SAVE_NOTICE_MAP_GONE,
    SAVE_NOTICE_NONE,
} SaveNotice;

void notice_save(SaveNotice notice);
// Call this when the game takes over the screen.
void notice_dismiss(void);

// The game's own text comes as pages, which the exporter has already laid out.

// Shows the page at `at`, and returns the address of the next, or 0 after the last.
ArduinoAddress page_show(const ArduinoContents *contents, ArduinoAddress at);

// ---- saves.c ----

// The hero's position is saved in the EEPROM.

#define NO_SAVE UINT16_MAX

// The addresses of two saves. Either may be NO_SAVE.
typedef struct {
    uint16_t own;     // this game's newest
    uint16_t offered; // a newer one with another id, which may be from another version of this game
} FoundSaves;

FoundSaves saves_open(const ArduinoContents *contents);
// Moves a hero who has just started to the saved place, or as near as the world now allows. Returns
// what could not be kept.
SaveNotice saves_restore(uint16_t address, WorldHero *hero);
// Does nothing if the position is saved already. The bytes are written in the background, which
// takes up to an eighth of a second. A call within that time waits for the rest of it.
void saves_write(const WorldHero *hero);

// ---- world_cache.c ----

// Empties the cache behind the master's world_read(). Call it when the SRAM has a new world.
void world_cache_clear(void);

// ---- scene.c ----

// The picture of each cell in view, in a grid that wraps round. When the view scrolls, the row or
// column that leaves is refilled with the one that enters, so nothing has to be moved.

enum {
    WINDOW_COLUMNS = ARDUINO_WIDTH / ARDUINO_CELL_SIZE + 1,
    WINDOW_ROWS = ARDUINO_HEIGHT / ARDUINO_CELL_SIZE + 1,
};

typedef struct {
    int8_t first;   // the first cell in view, counting from the hero's
    uint8_t origin; // the index at which that cell is stored
} CellWindowAxis;

typedef struct {
    CellWindowAxis across;
    CellWindowAxis down;
    uint16_t map;
    uint16_t pictures[WINDOW_COLUMNS][WINDOW_ROWS];
} CellWindow;

// `events` are those of the hero's last tick. The first call must have HERO_JUMPED.
void cell_window_update(CellWindow *cells, const WorldHero *hero, const WorldView *world_view,
                        uint8_t events);

// `index` must be below twice the size.
static inline uint8_t wrap_index(uint8_t index, uint8_t size) {
    return index < size ? index : (uint8_t)(index - size);
}

// `column` counts from the left of the view. The column's top cell is at index `down.origin`.
static inline const uint16_t *cell_window_column(const CellWindow *cells, uint8_t column) {
    return cells->pictures[wrap_index((uint8_t)(cells->across.origin + column), WINDOW_COLUMNS)];
}

// Draws the world and its hero, sending every pixel of the screen.
void scene_draw(const ArduinoContents *contents, const CellWindow *cells,
                const WorldView *world_view, uint16_t hero_tile);
