// Finds the longest near and far repeat at every place, and then the cheapest way through them,
// working back from the end. A token costs the master time of its own, so each counts for a little
// more than its bytes.
#include "src/export/arduino/squeeze.h"

#include <stdbool.h>

#include "format/arduino.h"

enum {
    NEAR_REACH = 1 << 8,
    FAR_REACH = 1 << 16,
    HASH_BITS = 15,
    MOST_CANDIDATES = 48,
    BYTE_COST = 2,
    TOKEN_COST = 1,
};

typedef struct {
    uint32_t length;
    uint32_t distance; // 0 for a run of plain bytes
} Token;

typedef struct {
    Token near;
    Token far;
    uint32_t earlier; // one more than the last place before with the same hash, or 0
    Token best;
    uint32_t cost; // from here to the end
} Place;

static uint32_t hash_at(const uint8_t *bytes) {
    return (uint32_t)(bytes[0] | bytes[1] << 8 | bytes[2] << 16) * 0x9E3779B1U >> (32 - HASH_BITS);
}

static void find_repeats(const Buffer *image, Place *places, uint32_t at) {
    const uint8_t *bytes = image->bytes;
    const size_t left = image->size - at;
    const size_t most = left < ARDUINO_LONGEST_REPEAT ? left : ARDUINO_LONGEST_REPEAT;
    Place *place = &places[at];
    uint32_t link = place->earlier;
    for (uint32_t tries = 0;
         link && at - link < FAR_REACH && tries < MOST_CANDIDATES && place->far.length < most;
         tries++, link = places[link - 1].earlier) {
        Token token = {0, at - link + 1};
        while (token.length < most && bytes[link - 1 + token.length] == bytes[at + token.length]) {
            token.length++;
        }
        if (token.length > place->far.length) {
            place->far = token;
            place->near = token.distance <= NEAR_REACH ? token : place->near;
        }
    }
}

static uint32_t token_bytes(Token token) {
    return 1 + (token.distance == 0 ? token.length : token.distance <= NEAR_REACH ? 1 : 2);
}

static void consider(Place *place, Token token) {
    const uint32_t cost = place[token.length].cost + BYTE_COST * token_bytes(token) + TOKEN_COST;
    if (cost < place->cost) {
        place->cost = cost;
        place->best = token;
    }
}

static void choose(Place *place, size_t left) {
    place->cost = UINT32_MAX;
    for (uint32_t length = place->far.length; length >= ARDUINO_SHORTEST_REPEAT; length--) {
        const Token *repeat = length <= place->near.length ? &place->near : &place->far;
        consider(place, (Token){length, repeat->distance});
    }
    if (left > 1 && place[1].best.distance == 0 && place[1].best.length < ARDUINO_LONGEST_RUN) {
        consider(place, (Token){place[1].best.length + 1, 0});
    }
    consider(place, (Token){1, 0});
}

static void write_token(Token token, const uint8_t *bytes, Buffer *out) {
    if (token.distance == 0) {
        buffer_append(out, &(uint8_t){(uint8_t)(token.length - 1)}, 1, 1);
        buffer_append(out, bytes, token.length, 1);
        return;
    }
    const uint32_t kind = ARDUINO_REPEAT | (token.distance > NEAR_REACH ? ARDUINO_FAR : 0);
    const uint8_t code[] = {(uint8_t)(kind | (token.length - ARDUINO_SHORTEST_REPEAT)),
                            (uint8_t)(token.distance - 1), (uint8_t)((token.distance - 1) >> 8)};
    buffer_append(out, code, token_bytes(token), 1);
}

void arduino_squeeze(const Buffer *image, Arena *arena, Buffer *out) {
    Place *places = ARENA_NEW(arena, Place, image->size + 1);
    uint32_t *latest = ARENA_NEW(arena, uint32_t, 1 << HASH_BITS);
    for (uint32_t at = 0; at + ARDUINO_SHORTEST_REPEAT <= image->size; at++) {
        uint32_t *link = &latest[hash_at(image->bytes + at)];
        places[at].earlier = *link;
        *link = at + 1;
        find_repeats(image, places, at);
    }
    for (size_t at = image->size; at-- > 0;) {
        choose(&places[at], image->size - at);
    }
    for (size_t at = 0; at < image->size; at += places[at].best.length) {
        write_token(places[at].best, image->bytes + at, out);
    }
}
