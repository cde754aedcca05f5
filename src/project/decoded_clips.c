// Clips are looked up by the file's bytes and not by its name, so a stale one is never returned.
#include "src/project/decoded_clips.h"

#include <stdlib.h>
#include <string.h>

struct DecodedClip {
    DecodedClip *next;
    Arena arena;
    ClipDecoder *decoder;
    const uint8_t *bytes;
    size_t size;
    AudioClip clip;
    const char *problem;
    bool is_used;
};

static const char *decode_or_recall(void *context, ClipDecoder *decoder, const File *file,
                                    AudioClip *clip) {
    DecodedClips *clips = context;
    DecodedClip *found = clips->first;
    while (found && (found->decoder != decoder || found->size != file->size ||
                     memcmp(found->bytes, file->bytes, file->size) != 0)) {
        found = found->next;
    }
    if (!found) {
        found = check_allocation(malloc(sizeof *found));
        *found = (DecodedClip){clips->first, .decoder = decoder, .size = file->size};
        found->bytes = arena_copy(&found->arena, file->bytes, file->size + 1);
        const File copy = {.path = file->path, .bytes = found->bytes, .size = file->size};
        found->problem = decoder(&copy, &found->arena, &found->clip);
        clips->first = found;
    }
    found->is_used = true;
    *clip = found->clip;
    return found->problem;
}

ClipCache decoded_clips_lookup(DecodedClips *clips) {
    return (ClipCache){clips, decode_or_recall};
}

void decoded_clips_sweep(DecodedClips *clips) {
    for (DecodedClip **link = &clips->first; *link;) {
        DecodedClip *each = *link;
        if (each->is_used) {
            each->is_used = false;
            link = &each->next;
        } else {
            *link = each->next;
            arena_free(&each->arena);
            free(each);
        }
    }
}

void decoded_clips_free(DecodedClips *clips) {
    while (clips->first) {
        decoded_clips_sweep(clips);
    }
}
