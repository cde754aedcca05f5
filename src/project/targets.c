#include "src/project/targets.h"

#include <string.h>

#include "format/arduino.h"
#include "runtime/play/touch/dual_screen.h"
#include "src/assets/file_name.h"
#include "src/export/arduino/arduino.h"
#include "src/export/gba/gba.h"
#include "src/export/nds/nds.h"
#include "src/export/web/web.h"

#define UNAVAILABLE(products, compiler)                                                            \
    "this copy of Tesela cannot make " products ", because it was built without " compiler         \
    ". Configuring its build names the packages to install"

const Target TARGETS[] = {
    {.name = "gba",
     .extension = ".gba",
     .width = 240,
     .height = 160,
     .runtime_size = &gba_runtime_image_size,
     .unavailable_error = UNAVAILABLE("GBA ROMs", "an ARM compiler"),
     .write = gba_export},
    {.name = "nds",
     .extension = ".nds",
     .width = DUAL_SCREEN_WIDTH,
     .height = DUAL_SCREEN_HEIGHT,
     .has_touch_screen = true,
     .runtime_size = &nds_arm9_image_size,
     .unavailable_error = UNAVAILABLE("DS ROMs", "an ARM compiler"),
     .write = nds_export},
    {.name = "web",
     .extension = ".html",
     .runtime_size = &page_template_size,
     .unavailable_error = UNAVAILABLE("web pages", "a WebAssembly compiler"),
     .write = web_export},
    {.name = "arduino",
     .width = ARDUINO_WIDTH,
     .height = ARDUINO_HEIGHT,
     .plays_only_worlds = true,
     .second_art_mode_error = "the Arduino shows only the first art mode",
     .runtime_size = &arduino_master_hex_size,
     .unavailable_error = UNAVAILABLE("Arduino firmware", "an AVR compiler"),
     .write = arduino_export},
    {0},
};

const Target *target_named(const char *name) {
    const Target *target = TARGETS;
    while (target->name && strcmp(name, target->name) != 0) {
        target++;
    }
    return target->name ? target : NULL;
}

const Target *target_for_file(const char *path) {
    for (const Target *target = TARGETS; target->name; target++) {
        if (target->extension && has_extension(path, target->extension + 1)) {
            return target;
        }
    }
    return NULL;
}

Canvas target_new_canvas(const Target *target, Arena *arena) {
    const uint16_t height = (uint16_t)(target->height * (target->has_touch_screen ? 2 : 1));
    return (Canvas){ARENA_NEW(arena, uint16_t, target->width * (size_t)height / 2), target->width,
                    height};
}

Canvas target_screen(const Target *target, Canvas canvas, uint32_t screen) {
    return (Canvas){canvas.pixel_pairs + screen * target->width * target->height / 2, target->width,
                    target->height};
}
