// Video memory takes no single bytes, which memcpy() may write. So the copying is done here.
#include "room_loader.h"

enum {
    BGCNT_256_COLOURS = 1 << 7,
    BGCNT_64_BY_32 = 1 << 14,
    SCREEN_BLOCK_COLUMNS = 32,
};

static void copy_characters(const RoomLoader *loader, uint32_t first, uint32_t count,
                            const uint32_t *pixels) {
    const uint32_t words = loader->room->bits_per_pixel * 2U; // in a character
    volatile uint32_t *out = loader->characters + first * words;
    for (const uint32_t *end = pixels + count * words; pixels < end;) {
        *out++ = *pixels++;
    }
}

void room_load(RoomLoader *loader, const TeselaRoom *room, const RoomMemory *memory) {
    loader->room = room;
    loader->characters = (volatile uint32_t *)memory->characters;
    loader->ms = 0;
    for (uint32_t i = 0; i < room->colour_count; i++) {
        ((volatile uint16_t *)memory->palette)[i] = room->palette[i];
    }
    copy_characters(loader, 0, room->character_count, room->characters);
    for (uint32_t i = 0; i < room->layer_count; i++) {
        const MapSource source = {
            room->layers[i].metatiles, room->metatiles,    room->columns, room->rows,
            room->metatile_columns,    room->metatile_rows};
        map_stream_start(&loader->layers[i], &source, (volatile uint16_t *)memory->maps[i],
                         memory->screen_width, memory->screen_height);
    }
}

void room_scroll(RoomLoader *loader, int32_t x, int32_t y) {
    for (uint32_t i = 0; i < loader->room->layer_count; i++) {
        map_stream_move(&loader->layers[i], x, y);
    }
}

static const TeselaFrame *frame_at(const TeselaAnimation *animation, uint32_t ms) {
    const TeselaFrame *frame = animation->frames;
    ms %= frame[animation->frame_count - 1].end_ms;
    while (frame->end_ms <= ms) {
        frame++;
    }
    return frame;
}

void room_animate(RoomLoader *loader, uint32_t ms) {
    for (uint32_t i = 0; i < loader->room->animation_count; i++) {
        const TeselaAnimation *animation = &loader->room->animations[i];
        const TeselaFrame *frame = frame_at(animation, ms);
        if (frame != frame_at(animation, loader->ms)) {
            copy_characters(loader, animation->first_character, animation->character_count,
                            frame->characters);
        }
    }
    loader->ms = ms;
}

uint16_t room_background_bits(const RoomLoader *loader, uint32_t layer) {
    const TeselaRoom *room = loader->room;
    const uint32_t priority = room->layers[layer].is_over ? 0 : 1;
    const uint32_t depth = room->bits_per_pixel == 8 ? BGCNT_256_COLOURS : 0;
    const uint32_t size = loader->layers[layer].columns > SCREEN_BLOCK_COLUMNS ? BGCNT_64_BY_32 : 0;
    return (uint16_t)(priority | depth | size);
}

bool room_is_solid(const TeselaRoom *room, int32_t x, int32_t y) {
    if ((uint32_t)x >= room->width || (uint32_t)y >= room->height) {
        return true;
    }
    const uint32_t tile = (uint32_t)y / room->tile_height * (room->width / room->tile_width) +
                          (uint32_t)x / room->tile_width;
    return room->solid[tile / 8] >> tile % 8 & 1;
}
