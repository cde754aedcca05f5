// Writes plain RGB, which every tool that compares pictures reads the same way.
#include "src/export/png.h"

#include <png.h>

#include "format/art.h"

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
