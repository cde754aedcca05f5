// Draws the world on the display. A frame is 30,720 bytes, and sending them takes two thirds of the
// time that 20 frames a second allow, so there is no time to read the tiles separately. But SPI
// sends and receives at once. With both chips selected, the next tile comes in from the SRAM while
// this one's pixels go out, and the colours are looked up while each byte is on the wire. So a
// frame costs nearly the same whatever is in it.
//
// The screen is drawn a column of cells at a time, as one rectangle of the display.
#include "platform/arduino/master/master.h"

#include <stddef.h>

#include "platform/arduino/master/drivers/drivers.h"

// ---- The cells in view ----

static void refill_cell(CellWindow *cells, const WorldPlace *hero_place, uint8_t column,
                        uint8_t row) {
    WorldPlace place = {hero_place->map, hero_place->x + cells->across.first + column,
                        hero_place->y + cells->down.first + row, 0};
    cells->pictures[wrap_index((uint8_t)(cells->across.origin + column), WINDOW_COLUMNS)]
                   [wrap_index((uint8_t)(cells->down.origin + row), WINDOW_ROWS)] =
        world_locate(NULL, &place) & WORLD_CELL_PICTURE;
}

static void refill_column(CellWindow *cells, const WorldPlace *hero_place, uint8_t column) {
    for (uint8_t row = 0; row < WINDOW_ROWS; row++) {
        refill_cell(cells, hero_place, column, row);
    }
}

static void refill_row(CellWindow *cells, const WorldPlace *hero_place, uint8_t row) {
    for (uint8_t column = 0; column < WINDOW_COLUMNS; column++) {
        refill_cell(cells, hero_place, column, row);
    }
}

// Scrolls by one cell towards `first`, and returns the row or column that has come into view.
static uint8_t scroll_axis(CellWindowAxis *axis, int8_t first, uint8_t size) {
    const bool is_forwards = first > axis->first;
    axis->first = (int8_t)(axis->first + (is_forwards ? 1 : -1));
    axis->origin = wrap_index((uint8_t)(axis->origin + (is_forwards ? 1 : size - 1)), size);
    return is_forwards ? (uint8_t)(size - 1) : 0;
}

static bool has_other_border(const CellWindow *cells, uint16_t map) {
    return map != cells->map && world_map(NULL, map).border != world_map(NULL, cells->map).border;
}

void cell_window_update(CellWindow *cells, const WorldHero *hero, const WorldView *world_view,
                        uint8_t events) {
    const WorldPlace *hero_place = &hero->place;
    const int8_t left = (int8_t)(world_view->across.first - hero_place->x);
    const int8_t top = (int8_t)(world_view->down.first - hero_place->y);
    if (events & HERO_JUMPED || has_other_border(cells, hero_place->map)) {
        cells->across = (CellWindowAxis){left, 0};
        cells->down = (CellWindowAxis){top, 0};
        for (uint8_t column = 0; column < WINDOW_COLUMNS; column++) {
            refill_column(cells, hero_place, column);
        }
    } else if (events & HERO_STEPPED) {
        cells->across.first = (int8_t)(cells->across.first - direction_dx(hero_place->facing));
        cells->down.first = (int8_t)(cells->down.first - direction_dy(hero_place->facing));
    }
    cells->map = hero_place->map;
    while (cells->across.first != left) {
        refill_column(cells, hero_place, scroll_axis(&cells->across, left, WINDOW_COLUMNS));
    }
    while (cells->down.first != top) {
        refill_row(cells, hero_place, scroll_axis(&cells->down, top, WINDOW_ROWS));
    }
}

// ---- Sending a frame ----

enum {
    ROW_PAIRS = ARDUINO_CELL_SIZE / 2,
    PAIR_BYTES = 3,
    TILE_READ_PAIRS = (1 + sizeof(ArduinoTile) + PAIR_BYTES - 1) / PAIR_BYTES,
};

// Room for a tile, padded to the bytes that arrive while a whole number of pixel pairs go out.
typedef union {
    uint8_t bytes[TILE_READ_PAIRS * PAIR_BYTES];
    struct {
        uint8_t dummy_byte;
        ArduinoTile tile;
    };
} TileBuffer;

typedef struct {
    uint8_t *next;
    uint8_t pairs_left;
} TileReader;

// The pixels of a cell that are on screen, along one axis.
typedef struct {
    uint8_t first;
    uint8_t count;
    int8_t hero; // where the hero's sprite starts, from the cell's edge
    bool meets_hero;
} CellCrop;

typedef struct {
    ArduinoTile tile;
    ArduinoCoverMask cover; // of the cell that is being drawn
} HeroPixels;

typedef struct {
    const ArduinoContents *contents;
    HeroPixels *hero;
    TileBuffer *current; // holds the tile to be drawn next
    TileBuffer *spare;
    const CellCrop *rows;
    const CellCrop *rows_end;
} FramePainter;

static CellCrop crop_cell(const WorldViewAxis *axis, uint8_t cell, uint8_t screen) {
    const int16_t start = cell * ARDUINO_CELL_SIZE - (int16_t)axis->scroll;
    const uint8_t first = start < 0 ? (uint8_t)-start : 0;
    const uint8_t end =
        start + ARDUINO_CELL_SIZE > screen ? (uint8_t)(screen - start) : ARDUINO_CELL_SIZE;
    const int8_t hero = (int8_t)((int16_t)axis->hero - start);
    return (CellCrop){first, (uint8_t)(end - first), hero,
                      hero > -ARDUINO_CELL_SIZE && hero < ARDUINO_CELL_SIZE};
}

// The left pixel's blue and the right one's red.
SPI_INLINE uint8_t middle_byte(uint8_t green_blue, uint8_t red_green) {
    const uint8_t red_blue = (uint8_t)((green_blue & 0x0F) | (red_green & 0xF0));
    return (uint8_t)(red_blue << 4 | red_blue >> 4);
}

// A pair of pixels, with the left one's colour already looked up.
typedef struct {
    uint8_t pixels;
    uint8_t red_green;
    uint8_t green_blue;
} PixelPair;

SPI_INLINE PixelPair take_pair(const ArduinoTile *tile, uint8_t pixels) {
    const uint8_t *left = &tile->red_green[pixels & 0xF];
    return (PixelPair){pixels, left[0], left[ARDUINO_TILE_COLOURS]};
}

SPI_INLINE uint8_t put(uint8_t byte, bool is_reading) {
    if (is_reading) {
        return spi_exchange(byte);
    }
    spi_send(byte);
    return 0;
}

// A byte takes 17 cycles to send, and each poll of the SPI status takes 4. The work is shared among
// a pair's three bytes, and padded so that a poll falls just as each byte ends. The padding suits
// the code that avr-gcc 5.4 makes. With another compiler the picture is still right, but up to a
// tenth slower.
#define PAD(is_reading, if_so, if_not)                                                             \
    ((is_reading) ? __builtin_avr_delay_cycles(if_so) : __builtin_avr_delay_cycles(if_not))

// Returns the next pair.
SPI_INLINE PixelPair send_pair(const ArduinoTile *tile, PixelPair pair, const uint8_t *next,
                               TileReader *reader, bool is_reading) {
    const uint8_t first_in = put(pair.red_green, is_reading);
    const uint8_t *right = &tile->red_green[pair.pixels >> 4];
    const uint8_t middle = middle_byte(pair.green_blue, right[0]);
    const uint8_t last = right[ARDUINO_TILE_COLOURS];
    if (is_reading) {
        *reader->next++ = first_in;
    }
    PAD(is_reading, 1, 3);
    const uint8_t middle_in = put(middle, is_reading);
    pair = take_pair(tile, *next);
    PAD(is_reading, 3, 1);
    const uint8_t last_in = put(last, is_reading);
    if (is_reading) {
        *reader->next++ = middle_in;
        *reader->next++ = last_in;
    }
    PAD(is_reading, 0, 1);
    return pair;
}

// This reads one pair beyond the last, for which a TileBuffer has room.
SPI_INLINE void send_pairs(const ArduinoTile *tile, const uint8_t *pairs, uint8_t count,
                           TileReader *reader) {
    PixelPair pair = take_pair(tile, *pairs++);
    if (reader->pairs_left > 0) {
        uint8_t reading = count < reader->pairs_left ? count : reader->pairs_left;
        count = (uint8_t)(count - reading);
        reader->pairs_left = (uint8_t)(reader->pairs_left - reading);
        do {
            pair = send_pair(tile, pair, pairs++, reader, true);
        } while (--reading);
    }
    for (; count > 0; count--) {
        pair = send_pair(tile, pair, pairs++, reader, false);
    }
}

// Rows of full width are contiguous, so they are sent as one run of pairs.
static __attribute__((noinline)) void send_rows(const ArduinoTile *tile, const CellCrop *across,
                                                uint8_t first, uint8_t count, TileReader *reader) {
    const bool is_whole = across->count == ARDUINO_CELL_SIZE;
    const uint8_t run = is_whole ? (uint8_t)(count * ROW_PAIRS) : across->count / 2;
    const uint8_t *pairs = &tile->pixels[(uint8_t)(first * ROW_PAIRS + across->first / 2)];
    TileReader local = *reader;
    for (uint8_t runs = is_whole ? 1 : count; runs > 0; runs--, pairs += ROW_PAIRS) {
        send_pairs(tile, pairs, run, &local);
    }
    *reader = local;
}

static ArduinoAddress address_of(const ArduinoContents *contents, uint16_t tile) {
    return contents->tiles + (ArduinoAddress)tile * sizeof(ArduinoTile);
}

static void fetch(const ArduinoContents *contents, uint16_t number, ArduinoTile *tile) {
    sram_read(address_of(contents, number), tile, sizeof *tile);
}

// The hero is always at an even pixel, so its pixel pairs line up with the tile's.
static void send_hero_row(const ArduinoTile *tile, const uint8_t *pairs, uint16_t cover,
                          const ArduinoTile *hero, const uint8_t *hero_pairs, int8_t hero_pair) {
    for (uint8_t i = 0; i < ROW_PAIRS; i++, cover >>= 2) {
        const uint8_t column = (uint8_t)(i - hero_pair);
        const uint8_t over = column < ROW_PAIRS ? hero_pairs[column] : 0;
        const uint8_t *left = over & 0x0F && !(cover & 1) ? &hero->red_green[over & 0xF]
                                                          : &tile->red_green[pairs[i] & 0xF];
        spi_send(left[0]);
        const uint8_t *right = over & 0xF0 && !(cover & 2) ? &hero->red_green[over >> 4]
                                                           : &tile->red_green[pairs[i] >> 4];
        spi_send(middle_byte(left[ARDUINO_TILE_COLOURS], right[0]));
        spi_send(right[ARDUINO_TILE_COLOURS]);
    }
}

// The hero is in the middle of the screen, so this cell is never cropped.
static __attribute__((noinline)) void send_with_hero(const ArduinoTile *tile,
                                                     const HeroPixels *hero, const CellCrop *across,
                                                     int8_t hero_y) {
    TileReader none = {0};
    for (uint8_t y = 0; y < ARDUINO_CELL_SIZE; y++) {
        const uint8_t row = (uint8_t)(y - hero_y);
        if (row < ARDUINO_CELL_SIZE) {
            send_hero_row(tile, &tile->pixels[y * ROW_PAIRS], hero->cover.rows[y], &hero->tile,
                          &hero->tile.pixels[row * ROW_PAIRS], (int8_t)(across->hero / 2));
        } else {
            send_rows(tile, across, y, 1, &none);
        }
    }
}

// Draws a cell, and meanwhile reads the next tile into `buffer` unless that is null. The rest of
// the tile is read afterwards if the cell is cropped and so has too few pixels, or has the hero and
// so has no time to spare.
SPI_INLINE void draw_cell(const ArduinoContents *contents, const ArduinoTile *tile,
                          HeroPixels *hero, const CellCrop *across, const CellCrop *down,
                          uint16_t next, TileBuffer *buffer) {
    TileReader reader = {(uint8_t *)buffer, buffer ? TILE_READ_PAIRS : 0};
    const bool has_hero = across->meets_hero && down->meets_hero;
    if (has_hero) {
        sram_read(contents->covers + (ArduinoAddress)tile->cover * sizeof hero->cover, &hero->cover,
                  sizeof hero->cover);
        display_resume();
        send_with_hero(tile, hero, across, down->hero);
        display_pause();
    }
    if (buffer) {
        sram_begin_reading(address_of(contents, next));
    }
    if (!has_hero) {
        display_resume();
        send_rows(tile, across, down->first, down->count, &reader);
        display_pause();
    }
    if (buffer) {
        sram_finish_reading(reader.next, (uint8_t)(reader.pairs_left * PAIR_BYTES));
    }
}

// Neighbouring cells often have the same tile, and then nothing needs to be read.
static void draw_column(FramePainter *painter, const CellWindow *cells, uint8_t column,
                        const CellCrop *across) {
    const uint16_t *pictures = cell_window_column(cells, column);
    uint8_t place = cells->down.origin;
    uint16_t picture = pictures[place];
    for (const CellCrop *down = painter->rows; down < painter->rows_end;) {
        const CellCrop *this_row = down++;
        place = wrap_index((uint8_t)(place + 1), WINDOW_ROWS);
        const uint16_t next =
            down < painter->rows_end
                ? pictures[place]
                : cell_window_column(cells, (uint8_t)(column + 1))[cells->down.origin];
        TileBuffer *const drawn = painter->current;
        TileBuffer *const buffer = next == picture ? NULL : painter->spare;
        draw_cell(painter->contents, &drawn->tile, painter->hero, across, this_row, next, buffer);
        if (buffer) {
            painter->current = buffer;
            painter->spare = drawn;
        }
        picture = next;
    }
}

void scene_draw(const ArduinoContents *contents, const CellWindow *cells,
                const WorldView *world_view, uint16_t hero_tile) {
    HeroPixels hero;
    TileBuffer buffers[2];
    CellCrop rows[WINDOW_ROWS];
    FramePainter painter = {contents,    &hero, &buffers[0],
                            &buffers[1], rows,  rows + world_view->down.count};
    for (uint8_t row = 0; row < (uint8_t)world_view->down.count; row++) {
        rows[row] = crop_cell(&world_view->down, row, ARDUINO_HEIGHT);
    }
    fetch(contents, hero_tile, &hero.tile);
    fetch(contents, cell_window_column(cells, 0)[cells->down.origin], &buffers[0].tile);
    for (uint8_t column = 0, x = 0; x < ARDUINO_WIDTH; column++) {
        const CellCrop across = crop_cell(&world_view->across, column, ARDUINO_WIDTH);
        display_open(x, 0, across.count, ARDUINO_HEIGHT);
        draw_column(&painter, cells, column, &across);
        x = (uint8_t)(x + across.count);
    }
    display_show();
}
