// What a DS's menu shows of a game: version 1 of GBATEK's "DS Cartridge Icon/Title".
#pragma once

#include "format/pack.h"
#include "src/lang/game.h"

enum {
    NDS_ICON_SIZE = 32,
    NDS_ICON_COLOURS = 16, // the first is transparent
    NDS_LANGUAGES = 6,
    NDS_TITLE_LENGTH = 128,
};

typedef struct {
    uint16_t version;
    uint16_t crc; // of `content`
    uint8_t reserved[28];
    struct {
        uint8_t icon[NDS_ICON_SIZE * NDS_ICON_SIZE / 2]; // characters of 8x8 pixels of 4 bits
        uint16_t palette[NDS_ICON_COLOURS];
        uint16_t titles[NDS_LANGUAGES][NDS_TITLE_LENGTH]; // UTF-16
    } content;
    uint8_t padding[0x1C0];
} NdsBanner;

// All but its CRC.
NdsBanner nds_banner_make(const Prelude *prelude, const Pack *pack);
