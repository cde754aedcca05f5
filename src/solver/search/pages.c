#include "src/solver/search/pages.h"

#include <sys/mman.h>

enum {
    // Searches that stay within this are quicker without having huge pages cleared for them.
    SMALL_BYTES = 1 << 20,
};

void *pages_reserve(size_t size) {
    char *pages = mmap(NULL, size, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (pages == MAP_FAILED) {
        return NULL;
    }
    if (size > SMALL_BYTES) {
        madvise(pages + SMALL_BYTES, size - SMALL_BYTES, MADV_HUGEPAGE);
    }
    return pages;
}

void pages_release(void *pages, size_t size) {
    if (pages) {
        munmap(pages, size);
    }
}
