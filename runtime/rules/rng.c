// Seeds the generator by RC4's key schedule, with the key that PuzzleScript makes from the text.
#include "runtime/rules/rng.h"

enum {
    KEY_BYTES = 256,
};

typedef struct {
    uint8_t bytes[KEY_BYTES + 4]; // the last character may run over
    uint32_t count;
} Rc4Key;

static uint32_t next_code_point(const uint8_t **text) {
    uint32_t character = *(*text)++;
    if (character >= 0xC0) {
        character &= character >= 0xF0 ? 0x07U : character >= 0xE0 ? 0x0FU : 0x1FU;
        while ((**text & 0xC0) == 0x80) {
            character = character << 6 | (*(*text)++ & 0x3FU);
        }
    }
    return character;
}

// The key is the seed's UTF-16 units, big-endian, without their leading zero bytes.
static void add_utf16_unit(Rc4Key *key, uint32_t unit) {
    if (unit > 0xFF) {
        key->bytes[key->count++] = (uint8_t)(unit >> 8);
    }
    key->bytes[key->count++] = (uint8_t)unit;
}

static void read_key(Rc4Key *key, const uint8_t *text) {
    key->count = 0;
    do {
        const uint32_t character = next_code_point(&text);
        if (character > 0xFFFF) {
            add_utf16_unit(key, 0xD7C0 + (character >> 10));
        }
        add_utf16_unit(key, character > 0xFFFF ? 0xDC00 + (character & 0x3FF) : character);
    } while (*text && key->count < KEY_BYTES);
}

void rng_seed(Rng *rng, const char *seed) {
    Rc4Key key;
    read_key(&key, (const uint8_t *)seed);
    for (uint32_t i = 0; i < KEY_BYTES; i++) {
        rng->state[i] = (uint8_t)i;
    }
    uint8_t j = 0;
    for (uint32_t i = 0, k = 0; i < KEY_BYTES; i++, k = k + 1 < key.count ? k + 1 : 0) {
        j = (uint8_t)(j + rng->state[i] + key.bytes[k]);
        const uint8_t at_i = rng->state[i];
        rng->state[i] = rng->state[j];
        rng->state[j] = at_i;
    }
    rng->i = rng->j = 0;
}
