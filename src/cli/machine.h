// How much of the machine this process may use, which in a container is not all of it.
#pragma once

#include <stddef.h>
#include <stdint.h>

uint32_t machine_cores(void);
size_t machine_memory(void);
