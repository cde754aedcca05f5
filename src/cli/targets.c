#include "src/cli/targets.h"

#include <string.h>

#include "format/arduino.h"
#include "runtime/play/touch/dual.h"

static const Target targets[] = {
    {"gba", 240, 160, false, false},
    {"nds", DUAL_WIDTH, DUAL_HEIGHT, true, false},
    {"arduino", ARDUINO_WIDTH, ARDUINO_HEIGHT, false, true},
};

enum {
    TARGET_COUNT = sizeof targets / sizeof targets[0],
};

Canvas target_new_canvas(const Target *target, Arena *arena) {
    const uint16_t height = (uint16_t)(target->height * (target->has_touch_screen ? 2 : 1));
    return (Canvas){ARENA_NEW(arena, uint16_t, target->width * (size_t)height / 2), target->width,
                    height};
}

Canvas target_screen(const Target *target, Canvas canvas, uint32_t screen) {
    return (Canvas){canvas.pixel_pairs + screen * target->width * target->height / 2, target->width,
                    target->height};
}

static Status refuse(const char *name) {
    Arena arena = {0};
    const char *names = targets[0].name;
    for (uint32_t i = 1; i < TARGET_COUNT; i++) {
        const char *joint = i + 1 < TARGET_COUNT ? ", " : " or ";
        names = arena_format(&arena, "%s%s%s", names, joint, targets[i].name);
    }
    const Status status = fail(STATUS_USAGE, "there is no target '%s': choose %s", name, names);
    arena_free(&arena);
    return status;
}

const Target *target_at(uint32_t index) {
    return index < TARGET_COUNT ? &targets[index] : NULL;
}

const Target *target_named(const char *name) {
    for (const Target *target = targets; target < targets + TARGET_COUNT; target++) {
        if (name == NULL || strcmp(name, target->name) == 0) {
            return target;
        }
    }
    return NULL;
}

Status target_choose(const Options *options, const Target **target) {
    *target = target_named(options->target);
    return *target ? STATUS_DONE : refuse(options->target);
}
