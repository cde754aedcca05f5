// The look of a quiz. Each of these shows one part of a text, counting from 0, and returns whether
// another follows.
#pragma once

#include "format/story.h"
#include "runtime/play/pages/sheet.h"

// The answers come with the last part. `index` is of the question in its quiz.
bool quiz_pages_question(Sheet sheet, const PackQuiz *quiz, uint32_t index, uint32_t selected,
                         uint32_t part);
bool quiz_pages_verdict(Sheet sheet, uint32_t message, bool is_success, uint32_t part);
