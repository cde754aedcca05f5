// The library is loaded when the first module is met, and stays. Linked in the usual way, it and
// the C++ runtime would slow the start of every command.
#include "src/assets/sound/decoders/tracker.h"

#include <dlfcn.h>

#define FUNCTION(library, name) ((__typeof__(name) *)dlsym(library, #name))

const char *tracker_open(Tracker *tracker, const File *file, TrackerMode mode, Arena *arena) {
    void *library = dlopen("libopenmpt.so.0", RTLD_LAZY);
    if (!library) {
        return arena_format(arena, "modules need libopenmpt, which did not load: %s", dlerror());
    }
    const bool is_silent = mode == TRACKER_SILENT;
    const openmpt_module_initial_ctl settings[] = {
        {"load.skip_samples", is_silent ? "1" : "0"},
        {"play.at_end", "continue"},
        {NULL, NULL},
    };
    *tracker = (Tracker){
        .module = FUNCTION(library, openmpt_module_create_from_memory2)(
            file->bytes, file->size, FUNCTION(library, openmpt_log_func_silent), NULL, NULL, NULL,
            NULL, NULL, settings),
        .read = FUNCTION(library, openmpt_module_read_float_mono),
        .order = FUNCTION(library, openmpt_module_get_current_order),
        .row = FUNCTION(library, openmpt_module_get_current_row),
        .destroy = FUNCTION(library, openmpt_module_destroy),
    };
    if (!tracker->module) {
        return "the module is damaged: its header has values that no tracker writes";
    }
    FUNCTION(library, openmpt_module_set_repeat_count)(tracker->module, is_silent ? 0 : -1);
    return NULL;
}

void tracker_close(Tracker *tracker) {
    tracker->destroy(tracker->module);
}

uint32_t tracker_play(Tracker *tracker, float *samples, uint32_t count) {
    return (uint32_t)tracker->read(tracker->module, TRACKER_RATE, count, samples);
}

uint32_t tracker_position(const Tracker *tracker) {
    return (uint32_t)tracker->order(tracker->module) << 16 |
           (uint32_t)tracker->row(tracker->module);
}
