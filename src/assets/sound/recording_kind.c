#include <string.h>
#include <strings.h>

#include "src/assets/sound/clip.h"
#include "src/assets/sound/fields.h"
#include "src/assets/sound/module_layout.h"

static bool has_extension(const File *file, const char *extension) {
    const char *dot = strrchr(file->path, '.');
    return dot && strcasecmp(dot + 1, extension) == 0;
}

RecordingKind recording_kind(const File *file) {
    if (file_has_text(file, 0, "RIFF") && file_has_text(file, 8, "WAVE")) {
        return RECORDING_WAV;
    }
    if (module_has_signature(file) || has_extension(file, "mod") || has_extension(file, "xm") ||
        has_extension(file, "s3m") || has_extension(file, "it")) {
        return RECORDING_MODULE;
    }
    return has_extension(file, "wav") ? RECORDING_WAV : RECORDING_NONE;
}
