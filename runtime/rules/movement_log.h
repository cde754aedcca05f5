// A log of what movement did in a turn, for a display that slides objects or turns them to face the
// way they go. The engine keeps a log only if its caller lends it one.
#pragma once

#include "format/pack.h"

enum {
    MOVEMENT_LOG_CAPACITY = 32,
    ANIMATION_BYTES = 1408, // the room for the log and the display's animations
};

// An object that movement carried out of a cell, or tried to.
typedef struct {
    uint16_t column;
    uint16_t row;
    uint16_t object;
    uint8_t motion;
    bool was_blocked;
} MovementStep;

// A rectangle of cells.
typedef struct {
    int32_t left;
    int32_t top;
    uint32_t columns;
    uint32_t rows;
} CellRect;

// The steps are in the order taken. When the log is full, a player's step replaces the last one.
typedef struct {
    CellRect logged_area; // outside it, only objects that turn are logged
    uint32_t count;
    MovementStep steps[MOVEMENT_LOG_CAPACITY];
} MovementLog;

// Whether the game has objects that slide or turn. engine_memory_needed() then counts
// ANIMATION_BYTES.
bool movement_log_is_needed(const Pack *pack);

static inline bool cell_rect_contains(CellRect area, int32_t column, int32_t row) {
    return (uint32_t)(column - area.left) < area.columns && (uint32_t)(row - area.top) < area.rows;
}
