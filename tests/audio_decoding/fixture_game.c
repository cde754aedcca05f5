#include "tests/audio_decoding/fixtures.h"

const char *make_game_source(const char *prelude, const char *sounds, const char *levels) {
    return arena_format(test_arena(),
                        "%s\nOBJECTS\nBackground\nblack\n\nPlayer\nwhite\n\n"
                        "LEGEND\n. = Background\nP = Player\n"
                        "SOUNDS\n%s\n"
                        "COLLISIONLAYERS\nBackground\nPlayer\nRULES\nWINCONDITIONS\nLEVELS\n%s\n",
                        prelude, sounds, levels);
}

const char *saved(const char *name, File file) {
    return scratch_bytes(name, file.bytes, file.size);
}
