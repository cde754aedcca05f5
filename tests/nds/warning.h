// Sees the warning that progress cannot be saved, which is a bar along the foot of the lower
// screen.
#pragma once

#include "tests/emulated/session.h"

static inline bool shows_warning(const Session *session) {
    const Picture *picture = &session->picture;
    return picture->pixels[PICTURE_HEIGHT - 1][0] != picture->pixels[NDS_HEIGHT][0];
}
