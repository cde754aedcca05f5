#include "src/cli/build_page.h"

#include <zlib.h>

#include "src/export/page.h"

// With room for the worst case, compress() can fail only for lack of memory.
void build_page(Project *project, Buffer *page) {
    const Buffer *pack = &project->pack_bytes;
    uLongf size = compressBound(pack->size);
    uint8_t *deflated = arena_alloc(&project->arena, size);
    allocated(compress(deflated, &size, pack->bytes, pack->size) == Z_OK ? deflated : NULL);
    page_write(project->game, project->pack, deflated, size, page);
}
