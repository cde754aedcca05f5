// The codecs that need libraries: Tiled's formats, PNG, sound files and zlib.
#include <zlib.h>

#include "src/assets/image/png/decode.h"
#include "src/assets/sound/decoders/decoders.h"
#include "src/assets/tiled/world_file.h"
#include "src/assets/world/read.h"
#include "src/project/project.h"
#include "src/project/walk/walk.h"

static bool is_map(const ProjectInput *input) {
    return tiled_is_world(input->path, input->text) || tiled_is_map(input->path, input->text);
}

// For a target that plays only worlds, a single map is made into a world.
static const Game *compile_map(const ProjectInput *input, Diagnostics *diagnostics) {
    const File *file = read_map_file(&input->files, input->path, diagnostics);
    if (!file) {
        return NULL;
    }
    if (tiled_is_world(input->path, input->text) ||
        (input->target && input->target->plays_only_worlds)) {
        return walk_compile_world(&input->files, file, diagnostics);
    }
    const Map *map = tiled_read(&input->files, file, EXTENT_TILES, diagnostics);
    return map ? walk_compile(map, diagnostics) : NULL;
}

static Readers make_readers(const Files *files, Diagnostics *diagnostics) {
    return (Readers){tiled_reader(files, diagnostics), image_from_png, tiled_world_reader(files)};
}

// Given room for the worst case, compress() can fail only for lack of memory.
static void deflate_pack(const Pack *pack, Buffer *out) {
    uLongf size = compressBound(pack->size);
    buffer_reserve(out, size, 1);
    check_allocation(compress(out->bytes, &size, (const Bytef *)pack, pack->size) == Z_OK ? out
                                                                                          : NULL);
    out->size = size;
}

const Codecs NATIVE_CODECS = {is_map,         compile_map,    make_readers,
                              &CLIP_DECODERS, image_from_png, deflate_pack};
