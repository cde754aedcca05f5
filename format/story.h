// What surrounds a game's levels: the sections of its level list, its quizzes and credits, and the
// pictures on its title and message pages.
#pragma once

#include <stddef.h>

#include "format/pack.h"

#define PACK_UNNAMED UINT32_MAX

typedef struct {
    uint32_t name; // a message; or PACK_UNNAMED to show its level's number
    uint32_t first_stage;
    uint32_t first_level;
    uint32_t level_count;
} PackSection;

typedef struct {
    uint16_t width; // even
    uint16_t height;
    uint16_t pixel_pairs[]; // as in a Canvas
} PackPicture;

enum {
    PACK_ANSWERS = 2,
};

// The texts are message numbers. The question's picture is that of the message `text`.
typedef struct {
    uint32_t text;
    uint32_t answers[PACK_ANSWERS];
    uint32_t right; // the index of the right answer
} PackQuestion;

typedef struct {
    PackList questions; // PackQuestion; none for a level with no quiz
    uint32_t success;   // the message for passing
    uint32_t failure;   // the message for failing
} PackQuiz;

typedef struct {
    PackList sections;           // PackSection; none without `level_select` or `section`
    PackOffset title_picture;    // or 0
    PackOffset message_pictures; // for each message a PackOffset or 0; or 0 if none has one
    PackOffset quizzes;          // a PackQuiz for each level; or 0 if none has one
    uint32_t credit_count;       // the first messages are the lines of the credits
} PackStory;

static inline const PackStory *pack_story(const Pack *pack) {
    return pack_at(pack, pack->story);
}

static inline const PackSection *pack_section(const Pack *pack, uint32_t index) {
    return (const PackSection *)pack_at(pack, pack_story(pack)->sections.at) + index;
}

// Null if the level has none.
static inline const PackQuiz *pack_quiz(const Pack *pack, uint32_t level) {
    const PackOffset quizzes = pack_story(pack)->quizzes;
    const PackQuiz *quiz = quizzes ? (const PackQuiz *)pack_at(pack, quizzes) + level : NULL;
    return quiz && quiz->questions.count ? quiz : NULL;
}

static inline const PackQuestion *pack_question(const Pack *pack, const PackQuiz *quiz,
                                                uint32_t index) {
    return (const PackQuestion *)pack_at(pack, quiz->questions.at) + index;
}

static inline PackOffset pack_message_picture(const Pack *pack, uint32_t message) {
    const PackOffset pictures = pack_story(pack)->message_pictures;
    return pictures ? ((const PackOffset *)pack_at(pack, pictures))[message] : 0;
}
