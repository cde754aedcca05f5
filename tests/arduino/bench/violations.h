// Checks on what the bench's models have complained of.
#pragma once

#include "simulator/chip/common.h"
#include "tests/support/command.h"

static inline void expect_no_complaint(const Complaints *complaints) {
    if (complaints->text) {
        fail_msg("%s", complaints->text);
    }
}

// It is then forgotten, with any others.
static inline void expect_complaint(Complaints *complaints, const char *part) {
    assert_contains(complaints->text ? complaints->text : "", part);
    arena_free(&complaints->arena);
    *complaints = (Complaints){0};
}
