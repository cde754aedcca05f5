#pragma once

// Empties the cache behind the master's world_read(). Call it when the SRAM has a new world.
void world_cache_forget(void);
