// The questions, move limits and solutions of games/aventura, which its tests share.
#pragma once

#include "tests/support/command.h"

extern const char AVENTURA_FOLDER[];
extern const char AVENTURA[]; // its game.txt

enum {
    ISLAND_COUNT = 5,
    MAX_QUESTIONS = 3,
};

typedef struct {
    const char *picture;
    uint32_t right; // 0 if the first answer is the right one, and 1 for the second
} Question;

typedef struct {
    const char *host;
    int32_t limit;
    uint32_t question_count;
    Question questions[MAX_QUESTIONS];
} Island;

// Levels count from 1.
const Island *aventura_island(uint32_t level);
// From game.solutions.
const char *aventura_solution(uint32_t level);
