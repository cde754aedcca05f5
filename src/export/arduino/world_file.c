#include "src/export/arduino/world_file.h"

#include <string.h>

#include "format/arduino.h"
#include "format/arduino_card.h"
#include "format/text.h"
#include "src/export/arduino/squeeze.h"

enum {
    QUICK_BYTES = 64000, // what the machine loads within 3 seconds of power-on, from a usual card
};

void arduino_write_world_file(const Pack *pack, const Buffer *image, Diagnostics *diagnostics,
                              Buffer *file) {
    buffer_reserve(file, sizeof(ArduinoHead), 1);
    arduino_squeeze(image, diagnostics->arena, file);
    buffer_reserve(file, 0, CARD_CHUNK_BYTES);
    ArduinoHead *head = buffer_at(file, 0);
    *head = (ArduinoHead){.magic = ARDUINO_MAGIC,
                          .version = ARDUINO_VERSION,
                          .image_bytes = (uint32_t)image->size,
                          .chunk_count = (uint16_t)(file->size / CARD_CHUNK_BYTES - 1)};
    for (size_t i = offsetof(ArduinoHead, version); i < file->size; i++) {
        head->crc = card_crc_add(head->crc, file->bytes[i]);
    }
    if (file->size > QUICK_BYTES) {
        diagnostics_warn(diagnostics,
                         arena_format(diagnostics->arena,
                                      "the world packs to %zu bytes, and past %d the Arduino may "
                                      "take more than 3 seconds to start",
                                      file->size, QUICK_BYTES));
    }
    if (pack_text(pack)->font_notice) {
        const char *notice = pack_at(pack, pack_text(pack)->font_notice);
        buffer_append(file, notice, strlen(notice), 1);
    }
}
