// Uses libpng's full interface, because the simplified one applies gamma. Artists mean the numbers
// that they painted, so gamma and colour profiles are ignored.
#include "src/assets/image/png/decode.h"

#include <png.h>
#include <string.h>

typedef struct {
    const File *file;
    size_t position;
    Arena *arena;
    const char *problem;
} PngReader;

static void read_bytes(png_structp png, png_bytep out, size_t size) {
    PngReader *reader = png_get_io_ptr(png);
    if (size > reader->file->size - reader->position) {
        png_error(png, "it is cut short");
    }
    memcpy(out, reader->file->bytes + reader->position, size);
    reader->position += size;
}

static void on_error(png_structp png, png_const_charp message) {
    PngReader *reader = png_get_error_ptr(png);
    reader->problem = arena_format(reader->arena, "the PNG is damaged: %s", message);
    png_longjmp(png, 1);
}

static void ignore_warning(png_structp png, png_const_charp message) {
    (void)png;
    (void)message;
}

static void bytes_to_pixels(const Image *image) {
    for (size_t i = 0; i < (size_t)image->width * image->height; i++) {
        const uint8_t *rgba = (const uint8_t *)&image->pixels[i];
        const uint32_t rgb = (uint32_t)rgba[0] << 16 | (uint32_t)rgba[1] << 8 | rgba[2];
        image->pixels[i] = rgba[3] ? (uint32_t)rgba[3] << 24 | rgb : 0;
    }
}

static void read_image(png_structp png, png_infop info, PngReader *reader, Image *image) {
    png_set_read_fn(png, reader, read_bytes);
    // Skips every chunk that does not hold pixels, such as compressed text.
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_read_info(png, info);
    const uint32_t width = png_get_image_width(png, info);
    const uint32_t height = png_get_image_height(png, info);
    if (width > MAX_IMAGE_SIDE || height > MAX_IMAGE_SIDE || width * height > MAX_IMAGE_PIXELS) {
        reader->problem = arena_format(
            reader->arena, "it is %ux%u pixels, and the limits are %d a side and %d in all", width,
            height, MAX_IMAGE_SIDE, MAX_IMAGE_PIXELS);
        return;
    }
    if (!arena_has_room(reader->arena, (uint64_t)width * height * sizeof *image->pixels)) {
        reader->problem = ARENA_IS_FULL;
        return;
    }
    png_set_expand(png);
    png_set_scale_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 0xFF, PNG_FILLER_AFTER);
    png_set_interlace_handling(png);
    png_read_update_info(png, info);
    *image = image_new(reader->arena, width, height);
    png_bytep *rows = ARENA_NEW(reader->arena, png_bytep, height);
    for (uint32_t y = 0; y < height; y++) {
        rows[y] = (png_bytep)image_row(image, y);
    }
    png_read_image(png, rows);
    bytes_to_pixels(image);
}

static void read_catching_errors(png_structp png, png_infop info, PngReader *reader, Image *image) {
    if (!setjmp(png_jmpbuf(png))) {
        read_image(png, info, reader, image);
    }
}

const char *image_from_png(const File *file, Arena *arena, Image *image) {
    if (file->size < 8 || png_sig_cmp(file->bytes, 0, 8)) {
        return "it is not a PNG file; save the picture as PNG";
    }
    PngReader reader = {.file = file, .arena = arena};
    png_structp png = check_allocation(
        png_create_read_struct(PNG_LIBPNG_VER_STRING, &reader, on_error, ignore_warning));
    png_infop info = check_allocation(png_create_info_struct(png));
    read_catching_errors(png, info, &reader, image);
    png_destroy_read_struct(&png, &info, NULL);
    return reader.problem;
}
