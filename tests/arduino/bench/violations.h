// Checks on the violations that the simulator's models have logged.
#pragma once

#include "simulator/chip/common.h"
#include "tests/support/command.h"

static inline void expect_no_violation(const ViolationLog *violations) {
    if (violations->text) {
        fail_msg("%s", violations->text);
    }
}

// Asserts that a logged violation contains `part`, and then clears the whole log.
static inline void expect_violation(ViolationLog *violations, const char *part) {
    assert_contains(violations->text ? violations->text : "", part);
    arena_free(&violations->arena);
    *violations = (ViolationLog){0};
}
