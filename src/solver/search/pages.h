// Large blocks that take up memory only as they are used, and can grow without being copied.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// Zeroed address space. Null if there is none to be had.
void *pages_reserve(size_t size);
// Accepts null.
void pages_release(void *pages, size_t size);
