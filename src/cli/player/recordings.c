// A file is known by its bytes, so nothing stale can be served.
#include "src/cli/player/recordings.h"

#include <stdlib.h>
#include <string.h>

struct Recording {
    Recording *next;
    Arena arena;
    ClipDecoder *decoder;
    const uint8_t *bytes;
    size_t size;
    Clip clip;
    const char *problem;
    bool is_wanted;
};

static const char *recall(void *context, ClipDecoder *decoder, const File *file, Clip *clip) {
    Recordings *recordings = context;
    Recording *found = recordings->first;
    while (found && (found->decoder != decoder || found->size != file->size ||
                     memcmp(found->bytes, file->bytes, file->size) != 0)) {
        found = found->next;
    }
    if (!found) {
        found = allocated(malloc(sizeof *found));
        *found = (Recording){recordings->first, .decoder = decoder, .size = file->size};
        found->bytes = arena_copy(&found->arena, file->bytes, file->size + 1);
        const File copy = {.path = file->path, .bytes = found->bytes, .size = file->size};
        found->problem = decoder(&copy, &found->arena, &found->clip);
        recordings->first = found;
    }
    found->is_wanted = true;
    *clip = found->clip;
    return found->problem;
}

ClipMemory recordings_memory(Recordings *recordings) {
    return (ClipMemory){recordings, recall};
}

void recordings_sweep(Recordings *recordings) {
    for (Recording **link = &recordings->first; *link;) {
        Recording *each = *link;
        if (each->is_wanted) {
            each->is_wanted = false;
            link = &each->next;
        } else {
            *link = each->next;
            arena_free(&each->arena);
            free(each);
        }
    }
}

void recordings_free(Recordings *recordings) {
    while (recordings->first) {
        recordings_sweep(recordings);
    }
}
