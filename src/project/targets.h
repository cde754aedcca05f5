// The one table of the machines that a game can be built for. docs/new-target.md says how to add
// one.
#pragma once

#include "runtime/draw/canvas.h"
#include "src/export/exporter.h"

typedef struct {
    const char *name;
    const char *extension; // of the file that it makes, with the dot; null if it makes a folder
    // The size of one screen. It is 0 if that is not fixed, and --target then does not offer the
    // name.
    uint16_t width;
    uint16_t height;
    bool has_touch_screen;             // below the other screen, and of the same size
    bool plays_only_worlds;            // it has no rule engine, so it plays only worlds
    const char *second_art_mode_error; // null if it can show both art modes
    const size_t *runtime_size;    // 0 if the runtime's compiler was missing when Tesela was built
    const char *unavailable_error; // what to say in that case
    Exporter *write;
} Target;

// It ends with a row whose name is null. The first row is the default.
extern const Target TARGETS[];

// Each returns null if there is no such target. The letter case of an extension does not matter.
const Target *target_named(const char *name);
const Target *target_for_file(const char *path);

static inline bool target_is_available(const Target *target) {
    return *target->runtime_size > 0;
}

// Makes a canvas for all of the target's screens, one above the other.
Canvas target_new_canvas(const Target *target, Arena *arena);
// Returns one screen of such a canvas, counting from 0 at the top.
Canvas target_screen(const Target *target, Canvas canvas, uint32_t screen);
