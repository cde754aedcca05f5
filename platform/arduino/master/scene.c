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

static void refill_cell(Ring *ring, const WorldPlace *hero_place, uint8_t column, uint8_t row) {
    WorldPlace place = {hero_place->map, hero_place->x + ring->across.first + column,
                        hero_place->y + ring->down.first + row, 0};
    ring->pictures[ring_wrap((uint8_t)(ring->across.origin + column), RING_COLUMNS)]
                  [ring_wrap((uint8_t)(ring->down.origin + row), RING_ROWS)] =
        world_locate(NULL, &place) & WORLD_CELL_PICTURE;
}

static void refill_column(Ring *ring, const WorldPlace *hero_place, uint8_t column) {
    for (uint8_t row = 0; row < RING_ROWS; row++) {
        refill_cell(ring, hero_place, column, row);
    }
}

static void refill_row(Ring *ring, const WorldPlace *hero_place, uint8_t row) {
    for (uint8_t column = 0; column < RING_COLUMNS; column++) {
        refill_cell(ring, hero_place, column, row);
    }
}

// Scrolls by one cell towards `first`, and returns the row or column that has come into view.
static uint8_t slide(RingAxis *axis, int8_t first, uint8_t size) {
    const bool is_forwards = first > axis->first;
    axis->first = (int8_t)(axis->first + (is_forwards ? 1 : -1));
    axis->origin = ring_wrap((uint8_t)(axis->origin + (is_forwards ? 1 : size - 1)), size);
    return is_forwards ? (uint8_t)(size - 1) : 0;
}

static bool has_other_border(const Ring *ring, uint16_t map) {
    return map != ring->map && world_map(NULL, map).border != world_map(NULL, ring->map).border;
}

void ring_follow(Ring *ring, const Walker *hero, const Lens *lens, uint8_t news) {
    const WorldPlace *hero_place = &hero->place;
    const int8_t left = (int8_t)(lens->across.first - hero_place->x);
    const int8_t top = (int8_t)(lens->down.first - hero_place->y);
    if (news & WALKER_JUMPED || has_other_border(ring, hero_place->map)) {
        ring->across = (RingAxis){left, 0};
        ring->down = (RingAxis){top, 0};
        for (uint8_t column = 0; column < RING_COLUMNS; column++) {
            refill_column(ring, hero_place, column);
        }
    } else if (news & WALKER_STEPPED) {
        ring->across.first = (int8_t)(ring->across.first - world_across(hero_place->facing));
        ring->down.first = (int8_t)(ring->down.first - world_down(hero_place->facing));
    }
    ring->map = hero_place->map;
    while (ring->across.first != left) {
        refill_column(ring, hero_place, slide(&ring->across, left, RING_COLUMNS));
    }
    while (ring->down.first != top) {
        refill_row(ring, hero_place, slide(&ring->down, top, RING_ROWS));
    }
}

// ---- Sending a frame ----

enum {
    ROW_PAIRS = ARDUINO_CELL / 2,
    PAIR_BYTES = 3,
    INTAKE_PAIRS = (1 + sizeof(ArduinoTile) + PAIR_BYTES - 1) / PAIR_BYTES,
};

// Room for a tile, padded to the bytes that arrive while a whole number of pixel pairs go out.
typedef union {
    uint8_t bytes[INTAKE_PAIRS * PAIR_BYTES];
    struct {
        uint8_t answer_to_address;
        ArduinoTile tile;
    };
} Berth;

typedef struct {
    uint8_t *next;
    uint8_t pairs_left;
} Intake;

// The pixels of a cell that are on screen, along one axis.
typedef struct {
    uint8_t first;
    uint8_t count;
    int8_t hero; // where the hero's sprite starts, from the cell's edge
    bool meets_hero;
} Span;

typedef struct {
    ArduinoTile tile;
    ArduinoCover cover; // of the cell that is being drawn
} Hero;

typedef struct {
    const ArduinoContents *contents;
    Hero *hero;
    Berth *current; // holds the tile to be drawn next
    Berth *spare;
    const Span *rows;
    const Span *rows_end;
} Painter;

static Span span_of(const LensAxis *axis, uint8_t cell, uint8_t screen) {
    const int16_t start = cell * ARDUINO_CELL - (int16_t)axis->scroll;
    const uint8_t first = start < 0 ? (uint8_t)-start : 0;
    const uint8_t end = start + ARDUINO_CELL > screen ? (uint8_t)(screen - start) : ARDUINO_CELL;
    const int8_t hero = (int8_t)((int16_t)axis->hero - start);
    return (Span){first, (uint8_t)(end - first), hero, hero > -ARDUINO_CELL && hero < ARDUINO_CELL};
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
} Pair;

SPI_INLINE Pair take_pair(const ArduinoTile *tile, uint8_t pixels) {
    const uint8_t *left = &tile->red_green[pixels & 0xF];
    return (Pair){pixels, left[0], left[ARDUINO_TILE_COLOURS]};
}

SPI_INLINE uint8_t put(uint8_t byte, bool keeps) {
    if (keeps) {
        return spi_trade(byte);
    }
    spi_send(byte);
    return 0;
}

// A byte takes 17 cycles to send, and each poll of the SPI status takes 4. The work is shared among
// a pair's three bytes, and padded so that a poll falls just as each byte ends. The padding suits
// the code that avr-gcc 5.4 makes. With another compiler the picture is still right, but up to a
// tenth slower.
#define PAD(keeps, if_so, if_not)                                                                  \
    ((keeps) ? __builtin_avr_delay_cycles(if_so) : __builtin_avr_delay_cycles(if_not))

// Returns the next pair.
SPI_INLINE Pair send_pair(const ArduinoTile *tile, Pair pair, const uint8_t *next, Intake *intake,
                          bool keeps) {
    const uint8_t first_in = put(pair.red_green, keeps);
    const uint8_t *right = &tile->red_green[pair.pixels >> 4];
    const uint8_t middle = middle_byte(pair.green_blue, right[0]);
    const uint8_t last = right[ARDUINO_TILE_COLOURS];
    if (keeps) {
        *intake->next++ = first_in;
    }
    PAD(keeps, 1, 3);
    const uint8_t middle_in = put(middle, keeps);
    pair = take_pair(tile, *next);
    PAD(keeps, 3, 1);
    const uint8_t last_in = put(last, keeps);
    if (keeps) {
        *intake->next++ = middle_in;
        *intake->next++ = last_in;
    }
    PAD(keeps, 0, 1);
    return pair;
}

// This reads one pair beyond the last, for which a TileBuffer has room.
SPI_INLINE void send_pairs(const ArduinoTile *tile, const uint8_t *pairs, uint8_t count,
                           Intake *intake) {
    Pair pair = take_pair(tile, *pairs++);
    if (intake->pairs_left > 0) {
        uint8_t trading = count < intake->pairs_left ? count : intake->pairs_left;
        count = (uint8_t)(count - trading);
        intake->pairs_left = (uint8_t)(intake->pairs_left - trading);
        do {
            pair = send_pair(tile, pair, pairs++, intake, true);
        } while (--trading);
    }
    for (; count > 0; count--) {
        pair = send_pair(tile, pair, pairs++, intake, false);
    }
}

// Rows of full width are contiguous, so they are sent as one run of pairs.
static __attribute__((noinline)) void send_rows(const ArduinoTile *tile, const Span *across,
                                                uint8_t first, uint8_t count, Intake *intake) {
    const bool is_whole = across->count == ARDUINO_CELL;
    const uint8_t run = is_whole ? (uint8_t)(count * ROW_PAIRS) : across->count / 2;
    const uint8_t *pairs = &tile->pixels[(uint8_t)(first * ROW_PAIRS + across->first / 2)];
    Intake local = *intake;
    for (uint8_t runs = is_whole ? 1 : count; runs > 0; runs--, pairs += ROW_PAIRS) {
        send_pairs(tile, pairs, run, &local);
    }
    *intake = local;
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
static __attribute__((noinline)) void send_with_hero(const ArduinoTile *tile, const Hero *hero,
                                                     const Span *across, int8_t hero_y) {
    Intake none = {0};
    for (uint8_t y = 0; y < ARDUINO_CELL; y++) {
        const uint8_t row = (uint8_t)(y - hero_y);
        if (row < ARDUINO_CELL) {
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
SPI_INLINE void draw_cell(const ArduinoContents *contents, const ArduinoTile *tile, Hero *hero,
                          const Span *across, const Span *down, uint16_t next, Berth *berth) {
    Intake intake = {(uint8_t *)berth, berth ? INTAKE_PAIRS : 0};
    const bool has_hero = across->meets_hero && down->meets_hero;
    if (has_hero) {
        sram_read(contents->covers + (ArduinoAddress)tile->cover * sizeof hero->cover, &hero->cover,
                  sizeof hero->cover);
        display_resume();
        send_with_hero(tile, hero, across, down->hero);
        display_pause();
    }
    if (berth) {
        sram_begin_reading(address_of(contents, next));
    }
    if (!has_hero) {
        display_resume();
        send_rows(tile, across, down->first, down->count, &intake);
        display_pause();
    }
    if (berth) {
        sram_finish_reading(intake.next, (uint8_t)(intake.pairs_left * PAIR_BYTES));
    }
}

// Neighbouring cells often have the same tile, and then nothing needs to be read.
static void draw_column(Painter *painter, const Ring *ring, uint8_t column, const Span *across) {
    const uint16_t *pictures = ring_column(ring, column);
    uint8_t place = ring->down.origin;
    uint16_t picture = pictures[place];
    for (const Span *down = painter->rows; down < painter->rows_end;) {
        const Span *this_row = down++;
        place = ring_wrap((uint8_t)(place + 1), RING_ROWS);
        const uint16_t next = down < painter->rows_end
                                  ? pictures[place]
                                  : ring_column(ring, (uint8_t)(column + 1))[ring->down.origin];
        Berth *const drawn = painter->current;
        Berth *const berth = next == picture ? NULL : painter->spare;
        draw_cell(painter->contents, &drawn->tile, painter->hero, across, this_row, next, berth);
        if (berth) {
            painter->current = berth;
            painter->spare = drawn;
        }
        picture = next;
    }
}

void scene_draw(const ArduinoContents *contents, const Ring *ring, const Lens *lens,
                uint16_t hero_tile) {
    Hero hero;
    Berth berths[2];
    Span rows[RING_ROWS];
    Painter painter = {contents, &hero, &berths[0], &berths[1], rows, rows + lens->down.count};
    for (uint8_t row = 0; row < (uint8_t)lens->down.count; row++) {
        rows[row] = span_of(&lens->down, row, ARDUINO_HEIGHT);
    }
    fetch(contents, hero_tile, &hero.tile);
    fetch(contents, ring_column(ring, 0)[ring->down.origin], &berths[0].tile);
    for (uint8_t column = 0, x = 0; x < ARDUINO_WIDTH; column++) {
        const Span across = span_of(&lens->across, column, ARDUINO_WIDTH);
        display_open(x, 0, across.count, ARDUINO_HEIGHT);
        draw_column(&painter, ring, column, &across);
        x = (uint8_t)(x + across.count);
    }
    display_show();
}
