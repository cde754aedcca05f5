// The status line is a row of sprites, so that it can be shown with backgrounds of any kind.
#pragma once

#include "platform/gba/lcd.h"
#include "runtime/draw/status.h"

typedef struct {
    void *canvas; // GBA_STATUS_CANVAS_BYTES
    bool is_painted;
    uint32_t buffers; // a bit for each segment: which of its two buffers is in use
    StatusLine line;
} StatusStrip;

// Starts a picture's list with the status line. The previous picture must be on screen.
void status_strip_add(StatusStrip *strip, const Pack *pack, const StatusLine *line,
                      SpriteList *list);
