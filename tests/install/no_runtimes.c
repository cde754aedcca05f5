// What cmake/embed.cmake makes of runtimes that were left out. The linker takes these, and so
// passes over the library's own.
#include "src/export/arduino/arduino.h"
#include "src/export/gba/gba.h"
#include "src/export/nds/nds.h"
#include "src/export/web/web.h"

#define EMPTY(name)                                                                                \
    const uint8_t name[] = {0};                                                                    \
    const size_t name##_size = 0

EMPTY(gba_runtime_image);
EMPTY(nds_arm9_image);
EMPTY(nds_arm7_image);
EMPTY(arduino_master_hex);
EMPTY(arduino_slave_hex);
EMPTY(page_template);
