// The pictures are text, a digit for each colour, and are turned into characters at the start.
#include "hero.h"

#include "gba.h"

enum {
    POSES = 2,
    POSE_CHARACTERS = 4,
    FRAMES_A_POSE = 8,
};

static const uint16_t colours[] = {0, 0x1CC5, 0x335F, 0x2637, 0x531F, 0x6208, 0x213B, 0x14EB};

// clang-format off
static const char *const poses[HERO_SIZE] = {
    ".....111111....." "................",
    "....12222221...." ".....111111.....",
    "....12222221...." "....12222221....",
    "..111666666111.." "....12222221....",
    ".12222222222221." "..111666666111..",
    "..133333333331.." ".12222222222221.",
    "...1744144141..." "..133333333331..",
    "...1744144141..." "...1744144141...",
    "....14444441...." "...1744144141...",
    "...1665665661..." "....14444441....",
    "..146555555641.." "..116656656611..",
    "..141555555141.." ".14465555556441.",
    "...1155555511..." "..111555555111..",
    "....15511551...." "...1555115551...",
    "....17711771...." "..17771..17771..",
    ".....11..11....." "...111....111...",
};
// clang-format on

// Eight pixels of 4 bits, the leftmost lowest.
static uint32_t character_row(const char *text) {
    uint32_t row = 0;
    for (int32_t x = 7; x >= 0; x--) {
        row = row << 4 | (text[x] == '.' ? 0 : (uint32_t)(text[x] - '0'));
    }
    return row;
}

void hero_load_pictures(void) {
    for (uint32_t i = 0; i < sizeof colours / sizeof *colours; i++) {
        SPRITE_PALETTE[i] = colours[i];
    }
    volatile uint32_t *out = SPRITE_CHARACTERS;
    for (uint32_t pose = 0; pose < POSES; pose++) {
        for (uint32_t quarter = 0; quarter < POSE_CHARACTERS; quarter++) {
            for (uint32_t y = 0; y < 8; y++) {
                *out++ =
                    character_row(poses[quarter / 2 * 8 + y] + pose * HERO_SIZE + quarter % 2 * 8);
            }
        }
    }
    for (uint32_t i = 0; i < SPRITE_COUNT; i++) {
        OAM[i].y = SPRITE_Y_HIDDEN;
    }
}

void hero_show(const Hero *hero, int32_t left, int32_t top) {
    const uint32_t pose = hero->paces / FRAMES_A_POSE % POSES;
    const int32_t flip = hero->faces_left ? SPRITE_X_FLIPPED : 0;
    OAM[0].y = (uint16_t)((hero->y - top) & 0xFF);
    OAM[0].x = (uint16_t)(((hero->x - left) & 0x1FF) | SPRITE_X_16_BY_16 | flip);
    OAM[0].character = (uint16_t)(pose * POSE_CHARACTERS | SPRITE_PRIORITY_1);
}
