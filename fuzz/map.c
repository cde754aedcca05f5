// A Tiled map or world, as a game.
#include <string.h>

#include "fuzz/harness.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Arena arena = {0};
    const char *text = arena_string(&arena, (const char *)data, size);
    const bool is_world = strstr(text, "\"maps\"") || strstr(text, "\"patterns\"");
    harness_try_game(*text == '<' ? ".tmx" : is_world ? ".world" : ".tmj", data, size);
    arena_free(&arena);
    return 0;
}
