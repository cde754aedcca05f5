// A game's text, from the lexer to the screen.
#include "fuzz/harness.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    harness_try_game(".txt", data, size);
    return 0;
}
