#include "src/export/png.h"

#include <png.h>
#include <string.h>

#include "format/art.h"

// ---- Screens ----
// They are plain RGB, which every tool that compares pictures reads in the same way.

enum {
    CHANNELS = 3,
};

static Buffer to_rgb(Canvas canvas, const Pack *pack) {
    const uint32_t *palette = pack_at(pack, pack_art(pack)->palette.at);
    const size_t count = (size_t)canvas.width * canvas.height;
    Buffer rgb = {0};
    buffer_reserve(&rgb, count * CHANNELS, 1);
    for (size_t i = 0; i < count; i++) {
        const uint32_t colour = palette[(canvas.pixel_pairs[i / 2] >> i % 2 * 8) & 0xFF];
        rgb.bytes[i * CHANNELS] = (uint8_t)(colour >> 16);
        rgb.bytes[i * CHANNELS + 1] = (uint8_t)(colour >> 8);
        rgb.bytes[i * CHANNELS + 2] = (uint8_t)colour;
    }
    return rgb;
}

bool png_encode(Canvas canvas, const Pack *pack, Buffer *out) {
    png_image image = {
        .version = PNG_IMAGE_VERSION,
        .width = canvas.width,
        .height = canvas.height,
        .format = PNG_FORMAT_RGB,
        .flags = PNG_IMAGE_FLAG_FAST,
    };
    Buffer rgb = to_rgb(canvas, pack);
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    const uint32_t start = buffer_reserve(out, size, 1);
    const bool is_written =
        png_image_write_to_memory(&image, buffer_at(out, start), &size, 0, rgb.bytes, 0, NULL);
    out->size = start + (is_written ? size : 0);
    buffer_free(&rgb);
    return is_written;
}

// ---- True-colour pictures ----

typedef struct {
    Image row;
    uint32_t height;
    RowPainter *paint;
    const void *context;
} Rows;

static void append_bytes(png_structp png, png_bytep bytes, size_t size) {
    buffer_append(png_get_io_ptr(png), bytes, size, 1);
}

static void flush_nothing(png_structp png) {
    (void)png;
}

// Tiles repeat exactly, so filters would only hide what the compressor can find.
static void write_rows(png_structp png, png_infop info, const Rows *rows) {
    png_set_IHDR(png, info, rows->row.width, rows->height, 8, PNG_COLOR_TYPE_RGBA,
                 PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_set_filter(png, PNG_FILTER_TYPE_BASE, PNG_FILTER_NONE);
    png_set_compression_level(png, 1);
    png_write_info(png, info);
    png_set_bgr(png);
    for (uint32_t y = 0; y < rows->height; y++) {
        memset(rows->row.pixels, 0, rows->row.width * sizeof(uint32_t));
        rows->paint(rows->context, y, rows->row.pixels);
        png_write_row(png, (png_const_bytep)rows->row.pixels);
    }
    png_write_end(png, info);
}

static bool try_write_rows(png_structp png, png_infop info, const Rows *rows) {
    if (setjmp(png_jmpbuf(png))) {
        return false;
    }
    write_rows(png, info, rows);
    return true;
}

bool png_encode_rows(uint32_t width, uint32_t height, RowPainter *paint, const void *context,
                     Buffer *out) {
    Arena arena = {0};
    const Rows rows = {image_new(&arena, width, 1), height, paint, context};
    png_structp png =
        check_allocation(png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL));
    png_infop info = check_allocation(png_create_info_struct(png));
    png_set_write_fn(png, out, append_bytes, flush_nothing);
    const bool is_written = try_write_rows(png, info, &rows);
    png_destroy_write_struct(&png, &info);
    arena_free(&arena);
    return is_written;
}

static void copy_row(const void *context, uint32_t y, uint32_t *row) {
    const Image *image = context;
    memcpy(row, image_row(image, y), image->width * sizeof *row);
}

bool png_encode_image(const Image *image, Buffer *out) {
    return png_encode_rows(image->width, image->height, copy_row, image, out);
}
