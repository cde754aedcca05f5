// Entries are written a whole row or column at a time. Each such line divides once to find its
// first metatile and after that only counts, because these processors have no instruction for
// division.
#include "map_stream.h"

enum {
    ENTRY_PIXELS = 8,
    BLOCK_SIDE = 32, // a screen block is 32x32 entries
    LONGEST_LINE = 2 * BLOCK_SIDE,
};

// Describes one direction through the large map, so that the same code can read rows and columns.
typedef struct {
    int32_t metatiles;   // the map's length in this direction
    int32_t side;        // a metatile's length, in entries
    int32_t number_step; // from one metatile's number to the next
    int32_t entry_step;  // from one of a metatile's entries to the next
} Axis;

static Axis axis_across(const MapSource *source) {
    return (Axis){source->columns, source->metatile_columns, 1, 1};
}

static Axis axis_down(const MapSource *source) {
    return (Axis){source->rows, source->metatile_rows, source->columns, source->metatile_columns};
}

// The entry that holds a pixel. Plain division would round a negative number the wrong way.
static int32_t entry_of(int32_t pixel) {
    return (pixel - (pixel & (ENTRY_PIXELS - 1))) / ENTRY_PIXELS;
}

static int32_t clamp(int32_t value, int32_t low, int32_t high) {
    return value < low ? low : value > high ? high : value;
}

// Reads `count` entries of line number `line`, from `start` onwards. All are inside the map.
static void read_inside(const MapSource *source, const Axis *along, const Axis *other, int32_t line,
                        int32_t start, int32_t count, uint16_t *out) {
    const int32_t area = along->side * other->side;
    const int32_t step = along->entry_step;
    const uint16_t *metatiles = source->metatiles + line % other->side * other->entry_step;
    int32_t number =
        line / other->side * other->number_step + start / along->side * along->number_step;
    for (int32_t skipped = start % along->side; count > 0; skipped = 0) {
        int32_t at = source->numbers[number] * area + skipped * step;
        int32_t run = clamp(along->side - skipped, 0, count);
        for (count -= run; run > 0; run--, at += step) {
            *out++ = metatiles[at];
        }
        number += along->number_step;
    }
}

static void read_line(const MapSource *source, Axis along, Axis other, int32_t line, int32_t start,
                      int32_t count, uint16_t *out) {
    const bool is_in_map = line >= 0 && line < other.metatiles * other.side;
    const int32_t first = clamp(-start, 0, count);
    const int32_t end =
        is_in_map ? clamp(along.metatiles * along.side - start, first, count) : first;
    for (int32_t i = 0; i < first; i++) {
        out[i] = 0;
    }
    if (first < end) {
        read_inside(source, &along, &other, line, start + first, end - first, out + first);
    }
    for (int32_t i = end; i < count; i++) {
        out[i] = 0;
    }
}

// Where column x starts in the hardware's map. The right half of a wide one is a second block.
static int32_t column_place(int32_t x, int32_t second_block_bit) {
    return (x & (BLOCK_SIDE - 1)) + (x & second_block_bit) * BLOCK_SIDE;
}

static int32_t row_place(int32_t y) {
    return (y & (BLOCK_SIDE - 1)) * BLOCK_SIDE;
}

static int32_t second_block_bit(const MapStream *stream) {
    return stream->columns > BLOCK_SIDE ? BLOCK_SIDE : 0;
}

static void write_row(const MapStream *stream, int32_t y) {
    const MapSource *source = &stream->source;
    const int32_t count = stream->columns;
    const int32_t left = stream->left;
    const int32_t bit = second_block_bit(stream);
    uint16_t line[LONGEST_LINE];
    read_line(source, axis_across(source), axis_down(source), y, left, count, line);
    volatile uint16_t *row = stream->hardware_map + row_place(y);
    for (int32_t i = 0; i < count; i++) {
        row[column_place(left + i, bit)] = line[i];
    }
}

static void write_column(const MapStream *stream, int32_t x) {
    const MapSource *source = &stream->source;
    const int32_t count = stream->rows;
    const int32_t top = stream->top;
    uint16_t line[LONGEST_LINE];
    read_line(source, axis_down(source), axis_across(source), x, top, count, line);
    volatile uint16_t *column = stream->hardware_map + column_place(x, second_block_bit(stream));
    for (int32_t i = 0; i < count; i++) {
        column[row_place(top + i)] = line[i];
    }
}

void map_stream_start(MapStream *stream, const MapSource *source, volatile uint16_t *hardware_map,
                      int32_t screen_width, int32_t screen_height) {
    stream->source = *source;
    stream->hardware_map = hardware_map;
    // One more than fills the screen, which mostly cuts an entry at either end.
    stream->columns = entry_of(screen_width + ENTRY_PIXELS - 1) + 1;
    stream->rows = entry_of(screen_height + ENTRY_PIXELS - 1) + 1;
    stream->left = 0;
    stream->top = 0;
    stream->is_loaded = false;
}

// Lines that have to be written.
typedef struct {
    int32_t first;
    int32_t count;
} Span;

// Returns the lines that come into view when a range of `size` lines moves from `from` to `to`.
static Span entering(int32_t from, int32_t to, int32_t size) {
    const int32_t count = clamp(to > from ? to - from : from - to, 0, size);
    return (Span){to > from ? to + size - count : to, count};
}

// Works out which columns and rows to write. If none can be kept, everything is written as rows.
static void plan(const MapStream *stream, int32_t x, int32_t y, Span *columns, Span *rows) {
    *columns = entering(stream->left, entry_of(x), stream->columns);
    *rows = entering(stream->top, entry_of(y), stream->rows);
    if (!stream->is_loaded || columns->count == stream->columns || rows->count == stream->rows) {
        columns->count = 0;
        *rows = (Span){entry_of(y), stream->rows};
    }
}

int32_t map_stream_cost(const MapStream *stream, int32_t x, int32_t y) {
    Span columns;
    Span rows;
    plan(stream, x, y, &columns, &rows);
    return columns.count * stream->rows + rows.count * stream->columns;
}

void map_stream_move(MapStream *stream, int32_t x, int32_t y) {
    Span columns;
    Span rows;
    plan(stream, x, y, &columns, &rows);
    stream->left = entry_of(x);
    stream->top = entry_of(y);
    stream->is_loaded = true;
    for (int32_t i = 0; i < columns.count; i++) {
        write_column(stream, columns.first + i);
    }
    for (int32_t i = 0; i < rows.count; i++) {
        write_row(stream, rows.first + i);
    }
}
