// The lines of LEVELS that are not levels: sections, pictures, move limits and quizzes. Each is
// held in the LevelParser until the line that it applies to has been read.
#include <string.h>

#include "src/lang/levels.h"

static void drop_empty_section(Compiler *compiler, StoryParser *story, uint32_t next_stage) {
    const uint32_t count = story->sections.count;
    if (count && story->sections.items[count - 1].first_stage == next_stage) {
        warn_at(compiler, story->section_word,
                "this section has no level or message, and is left out");
        story->sections.count--;
    }
}

// "section" text
void parse_section_line(LevelParser *levels, Token word) {
    Compiler *compiler = levels->compiler;
    StoryParser *story = &levels->story;
    const uint32_t next_stage = levels->stages.count;
    end_quiz(levels);
    const Token name = take_rest_of_line(&compiler->lexer);
    if (!name.size) {
        error_at(compiler, word, "'section' needs a name");
        return;
    }
    drop_empty_section(compiler, story, next_stage);
    story->section_word = word;
    LIST_PUSH(compiler->arena, &story->sections,
              (GameSection){add_message(compiler, name), next_stage});
}

// "picture" file
void parse_picture_line(LevelParser *levels, Token word) {
    report_unused_picture(levels->compiler, &levels->story);
    levels->story.picture_word = word;
    levels->story.picture = expect_file(levels->compiler, word, excerpt(word).text, "a PNG file");
}

uint32_t add_message_with_picture(Compiler *compiler, StoryParser *story, Token text) {
    const uint32_t message = add_message(compiler, text);
    if (story->picture) {
        LIST_PUSH(compiler->arena, &story->illustrations, (Illustration){message, story->picture});
    }
    story->picture = NULL;
    return message;
}

void report_unused_picture(Compiler *compiler, StoryParser *story) {
    if (story->picture) {
        error_at(compiler, story->picture_word,
                 "a picture is shown with a message or a question, and none follows this one");
        advise(compiler, "put a 'message', 'question', 'success' or 'failure' line after it");
    }
    story->picture = NULL;
}

// "move_limit" number
void parse_move_limit_line(LevelParser *levels, Token word) {
    Compiler *compiler = levels->compiler;
    StoryParser *story = &levels->story;
    end_quiz(levels);
    const Prelude *prelude = &compiler->game->prelude;
    if (story->move_limit) {
        warn_at(compiler, word, "this replaces the 'move_limit' on line %u, as no level is between",
                story->limit_word.line);
    } else if (prelude->noundo && prelude->norestart && !compiler->game->has_move_limits) {
        warn_at(compiler, word,
                "with 'noundo' and 'norestart', a player with no moves left can only quit");
    }
    story->limit_word = word;
    const Token value = take_until_comment(&compiler->lexer);
    const double number = parse_number(value);
    const bool is_valid = number >= 1 && number <= MAX_MOVE_LIMIT && number == (uint32_t)number;
    story->move_limit = is_valid ? (uint32_t)number : 0;
    if (!is_valid) {
        error_at(compiler, value.size ? value : word,
                 "'move_limit' needs a whole number of moves, from 1 to %d", MAX_MOVE_LIMIT);
        advise(compiler, "a level with no limit needs no such line");
    }
    ignore_text_after_comment(&compiler->lexer, "the limit");
    compiler->game->has_move_limits = true;
}

void finish_story(Compiler *compiler, StoryParser *story, uint32_t stage_count) {
    if (story->move_limit) {
        error_at(compiler, story->limit_word, "no level follows this 'move_limit'");
        advise(compiler, "put it before the level that it is for");
    }
    report_unused_picture(compiler, story);
    drop_empty_section(compiler, story, stage_count);
    compiler->game->illustrations = story->illustrations.items;
    compiler->game->illustration_count = story->illustrations.count;
    compiler->game->sections = story->sections.items;
    compiler->game->section_count = story->sections.count;
}

// ---- Quizzes ----

enum {
    FIRST_WIDE_CODE = 0x2E80, // where the ideographs begin
};

static const char DEFAULT_SUCCESS[] = "All correct!";
static const char DEFAULT_FAILURE[] = "That is not right. Try the level again.";

static void finish_question(Compiler *compiler, QuizParser *quiz_parser) {
    const QuizLine right = quiz_parser->right;
    const QuizLine wrong = quiz_parser->wrong;
    if (!quiz_parser->question.word.size) {
        return;
    }
    if (!right.word.size || !wrong.word.size) {
        error_at(compiler, quiz_parser->question.word, "this question has no %s answer",
                 right.word.size   ? "'wrong'"
                 : wrong.word.size ? "'right'"
                                   : "'right' or 'wrong'");
        advise(compiler, "a question is followed by a 'right' and a 'wrong' line, in either order");
    }
    QuizQuestion question = {.text = quiz_parser->question.message,
                             .right = right.message > wrong.message};
    question.answers[question.right] = right.message;
    question.answers[1 - question.right] = wrong.message;
    LIST_PUSH(compiler->arena, &quiz_parser->questions, question);
    quiz_parser->question = quiz_parser->right = quiz_parser->wrong = (QuizLine){0};
}

// "question" text
void parse_question_line(LevelParser *levels, Token word) {
    Compiler *compiler = levels->compiler;
    QuizParser *quiz_parser = &levels->quiz;
    const Token text = take_rest_of_line(&compiler->lexer);
    finish_question(compiler, quiz_parser);
    if (!quiz_parser->follows_level && !quiz_parser->is_misplaced) {
        quiz_parser->is_misplaced = true;
        error_at(compiler, word, "a quiz has to come straight after its level");
        advise(compiler, "move any 'message', 'section', 'music' or 'move_limit' line between "
                         "them to after the quiz");
    } else if (!text.size && !levels->story.picture) {
        error_at(compiler, word, "'question' needs a text, or a picture before it");
    }
    quiz_parser->question =
        (QuizLine){word, add_message_with_picture(compiler, &levels->story, text)};
}

static uint32_t display_width(Token text) {
    uint32_t letters = 0;
    for (uint32_t at = 0; at < text.size;) {
        const Character character = decode_character(text.text + at);
        letters += character.code >= FIRST_WIDE_CODE ? 2 : 1;
        at += character.size;
    }
    return letters;
}

static void check_answer(Compiler *compiler, Token word, Token text, QuizLine other) {
    const char *other_text = other.word.size ? compiler->messages.items[other.message] : "";
    if (!text.size) {
        error_at(compiler, word, "'%s' needs the text of the answer", excerpt(word).text);
    } else if (display_width(text) > MAX_ANSWER_LETTERS) {
        error_at(compiler, text, "an answer cannot be longer than %d letters, or %d ideographs",
                 MAX_ANSWER_LETTERS, MAX_ANSWER_LETTERS / 2);
    } else if (strlen(other_text) == text.size && memcmp(other_text, text.text, text.size) == 0) {
        warn_at(compiler, text, "the right and the wrong answer are the same");
    }
}

// ("right" | "wrong") text
void parse_answer_line(LevelParser *levels, Token word) {
    Compiler *compiler = levels->compiler;
    QuizParser *quiz_parser = &levels->quiz;
    const Token text = take_rest_of_line(&compiler->lexer);
    const bool is_right = token_is(word, "right");
    QuizLine *answer = is_right ? &quiz_parser->right : &quiz_parser->wrong;
    report_unused_picture(compiler, &levels->story);
    if (!quiz_parser->question.word.size) {
        error_at(compiler, word, "'%s' is an answer, and no 'question' comes right before it",
                 excerpt(word).text);
    } else if (answer->word.size) {
        error_at(compiler, word, "this question already has its '%s' answer, on line %u",
                 excerpt(word).text, answer->word.line);
        advise(compiler, "a question has two answers: one 'right' and one 'wrong'");
    } else {
        check_answer(compiler, word, text, is_right ? quiz_parser->wrong : quiz_parser->right);
        *answer = (QuizLine){word, add_message(compiler, text)};
    }
}

// ("success" | "failure") text
void parse_result_line(LevelParser *levels, Token word) {
    Compiler *compiler = levels->compiler;
    QuizParser *quiz_parser = &levels->quiz;
    const Token text = take_rest_of_line(&compiler->lexer);
    QuizLine *result = token_is(word, "success") ? &quiz_parser->success : &quiz_parser->failure;
    finish_question(compiler, quiz_parser);
    if (!quiz_parser->questions.count) {
        error_at(compiler, word, "'%s' ends a quiz, and no 'question' comes before it",
                 excerpt(word).text);
        advise(compiler, "for a page that is always shown, use 'message'");
    } else if (result->word.size) {
        error_at(compiler, word, "this quiz already has its '%s', on line %u", excerpt(word).text,
                 result->word.line);
        advise(compiler, "one serves all the questions of a level");
    } else if (!text.size && !levels->story.picture) {
        error_at(compiler, word, "'%s' needs a text, or a picture before it", excerpt(word).text);
        advise(compiler, "without this line, the quiz has the usual screen");
    }
    *result = (QuizLine){word, add_message_with_picture(compiler, &levels->story, text)};
}

static uint32_t result_message_or(Compiler *compiler, QuizLine result, const char *fallback) {
    return result.word.size ? result.message : add_message(compiler, token_of(fallback));
}

void end_quiz(LevelParser *levels) {
    Compiler *compiler = levels->compiler;
    QuizParser *quiz_parser = &levels->quiz;
    finish_question(compiler, quiz_parser);
    if (quiz_parser->questions.count && quiz_parser->follows_level) {
        Quiz *quiz = ARENA_NEW(compiler->arena, Quiz, 1);
        quiz->questions = quiz_parser->questions.items;
        quiz->question_count = quiz_parser->questions.count;
        quiz->success = result_message_or(compiler, quiz_parser->success, DEFAULT_SUCCESS);
        quiz->failure = result_message_or(compiler, quiz_parser->failure, DEFAULT_FAILURE);
        levels->levels.items[levels->levels.count - 1].quiz = quiz;
        compiler->game->has_quizzes = true;
    }
    *quiz_parser = (QuizParser){0};
}
