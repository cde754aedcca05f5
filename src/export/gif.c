// A frame holds only the rectangle that has changed. Unchanged pixels within it are transparent, so
// a move costs a few dozen bytes.
#include "src/export/gif.h"

#include <gif_lib.h>
#include <string.h>

#include "format/art.h"
#include "runtime/base/integers.h"
#include "src/base/arena.h"

typedef struct {
    int32_t left;
    int32_t top;
    int32_t right; // this and `bottom` are exclusive
    int32_t bottom;
} Box;

static int write_bytes(GifFileType *file, const GifByteType *bytes, int count) {
    buffer_append(file->UserData, bytes, (size_t)count, 1);
    return count;
}

static void check(Gif *gif, int result) {
    gif->has_failed |= result != GIF_OK;
}

static void put_palette(Gif *gif, const uint32_t *colours, uint32_t count) {
    GifColorType entries[PACK_MAX_COLOURS] = {{0}};
    for (uint32_t i = 0; i < count; i++) {
        entries[i] = (GifColorType){(uint8_t)(colours[i] >> 16), (uint8_t)(colours[i] >> 8),
                                    (uint8_t)colours[i]};
    }
    const bool is_full = count == PACK_MAX_COLOURS;
    gif->transparent_index = is_full ? NO_TRANSPARENT_COLOR : (int32_t)count;
    const int bits = GifBitSize((int)count + !is_full);
    const ColorMapObject map = {1 << bits, bits, false, entries};
    check(gif, EGifPutScreenDesc(gif->file, gif->width, gif->height, 8, 0, &map));
}

static void put_endless_loop(Gif *gif) {
    static const char application[] = "NETSCAPE2.0";
    static const uint8_t loop_forever[] = {1, 0, 0};
    check(gif, EGifPutExtensionLeader(gif->file, APPLICATION_EXT_FUNC_CODE));
    check(gif, EGifPutExtensionBlock(gif->file, sizeof application - 1, application));
    check(gif, EGifPutExtensionBlock(gif->file, sizeof loop_forever, loop_forever));
    check(gif, EGifPutExtensionTrailer(gif->file));
}

void gif_start(Gif *gif, Canvas canvas, const uint32_t *colours, uint32_t colour_count,
               Buffer *out) {
    *gif = (Gif){check_allocation(EGifOpen(out, write_bytes, NULL)), .width = canvas.width,
                 .height = canvas.height};
    EGifSetGifVersion(gif->file, true);
    put_palette(gif, colours, colour_count);
    put_endless_loop(gif);
}

static Box changed_box(const Gif *gif) {
    if (!gif->shown.bytes) {
        return (Box){0, 0, gif->width, gif->height};
    }
    Box box = {gif->width, gif->height, 0, 0};
    for (int32_t y = 0; y < gif->height; y++) {
        for (int32_t x = 0; x < gif->width; x++) {
            if (gif->pending.bytes[y * gif->width + x] != gif->shown.bytes[y * gif->width + x]) {
                box = (Box){min_i32(box.left, x), min_i32(box.top, y), max_i32(box.right, x + 1),
                            y + 1};
            }
        }
    }
    return box;
}

static void put_timing(Gif *gif) {
    const GraphicsControlBlock control = {DISPOSE_DO_NOT, false,
                                          (int)min_u32(gif->pending_hundredths, UINT16_MAX),
                                          gif->transparent_index};
    GifByteType bytes[4];
    const size_t size = EGifGCBToExtension(&control, bytes);
    check(gif, EGifPutExtension(gif->file, GRAPHICS_EXT_FUNC_CODE, (int)size, bytes));
}

static void put_pending_frame(Gif *gif) {
    const Box box = changed_box(gif);
    const int32_t width = box.right - box.left;
    const bool may_skip = gif->shown.bytes && gif->transparent_index != NO_TRANSPARENT_COLOR;
    put_timing(gif);
    check(gif,
          EGifPutImageDesc(gif->file, box.left, box.top, width, box.bottom - box.top, false, NULL));
    Buffer line = {0};
    buffer_reserve(&line, (size_t)width, 1);
    for (int32_t y = box.top; y < box.bottom; y++) {
        for (int32_t x = 0; x < width; x++) {
            const int32_t at = y * gif->width + box.left + x;
            const uint8_t index = gif->pending.bytes[at];
            const bool is_unchanged = may_skip && index == gif->shown.bytes[at];
            line.bytes[x] = is_unchanged ? (uint8_t)gif->transparent_index : index;
        }
        check(gif, EGifPutLine(gif->file, line.bytes, width));
    }
    buffer_free(&line);
    buffer_free(&gif->shown);
    gif->shown = gif->pending;
    gif->pending = (Buffer){0};
    gif->pending_hundredths = 0;
}

void gif_add(Gif *gif, Canvas canvas, uint32_t milliseconds) {
    const size_t size = (size_t)canvas.width * canvas.height;
    if (gif->pending.bytes && memcmp(gif->pending.bytes, canvas.pixel_pairs, size) != 0) {
        put_pending_frame(gif);
    }
    if (!gif->pending.bytes) {
        buffer_append(&gif->pending, canvas.pixel_pairs, size, 1);
    }
    gif->pending_hundredths += milliseconds / 10;
}

bool gif_finish(Gif *gif) {
    if (gif->pending.bytes) {
        put_pending_frame(gif);
    }
    buffer_free(&gif->shown);
    check(gif, EGifCloseFile(gif->file, NULL));
    return !gif->has_failed;
}
