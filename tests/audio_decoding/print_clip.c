// Writes clips to standard output, for checks that compare them with other programs' sound. Each
// is three 32-bit numbers (count, loop start, length once through) and then its 16-bit samples.
//
//   print_clip SEED|FILE...
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "src/assets/sound/decoders/decoders.h"
#include "src/project/disk.h"

static const char *decode(const char *path, Arena *arena, AudioClip *clip) {
    Disk disk;
    disk_start(&disk, arena, "", &(AllowedFolders){{"/"}, 1});
    const File file = disk.files.read(disk.files.context, path, NULL);
    if (file.problem) {
        return file.problem;
    }
    return (recording_kind(&file) == RECORDING_WAV ? clip_from_wav : clip_from_module)(&file, arena,
                                                                                       clip);
}

int main(int count, char **arguments) {
    int status = EXIT_SUCCESS;
    for (int i = 1; i < count; i++) {
        Arena arena = {0};
        AudioClip clip = {0};
        const char *problem = NULL;
        if (strchr(arguments[i], '.')) {
            problem = decode(arguments[i], &arena, &clip);
        } else {
            clip = clip_from_seed(strtoull(arguments[i], NULL, 10), &arena);
        }
        if (problem) {
            fprintf(stderr, "%s: %s\n", arguments[i], problem);
            status = EXIT_FAILURE;
        } else {
            const uint32_t header[] = {clip.count, clip.loop_start, clip.once_count};
            fwrite(header, sizeof header, 1, stdout);
            fwrite(clip.samples, sizeof *clip.samples, clip.count, stdout);
        }
        arena_free(&arena);
    }
    return status;
}
