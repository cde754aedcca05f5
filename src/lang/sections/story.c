#include "src/lang/sections/story.h"

#include "src/lang/sections/file_names.h"

static void drop_empty_section(Compiler *compiler, Story *story, uint32_t next_stage) {
    const uint32_t count = story->sections.count;
    if (count && story->sections.items[count - 1].first_stage == next_stage) {
        warn_at(compiler, story->section_word,
                "this section has no level or message, and is left out");
        story->sections.count--;
    }
}

void parse_section(Compiler *compiler, Story *story, uint32_t next_stage) {
    const Token word = take_letters(compiler);
    const Token name = take_rest_of_line(compiler);
    if (!name.size) {
        error_at(compiler, word, "'section' needs a name");
        return;
    }
    drop_empty_section(compiler, story, next_stage);
    story->section_word = word;
    LIST_PUSH(compiler->arena, &story->sections,
              (GameSection){add_message(compiler, name), next_stage});
}

const GameFile *parse_picture_file(Compiler *compiler, Token word) {
    if (!more_on_line(compiler)) {
        error_at(compiler, word, "'%s' needs the name of a PNG file", excerpt(word).text);
        return NULL;
    }
    return parse_file(compiler);
}

void parse_picture(Compiler *compiler, Story *story) {
    take_picture(compiler, story, false);
    story->picture_word = take_letters(compiler);
    story->picture = parse_picture_file(compiler, story->picture_word);
}

const GameFile *take_picture(Compiler *compiler, Story *story, bool is_message) {
    const GameFile *picture = story->picture;
    story->picture = NULL;
    if (picture && !is_message) {
        error_at(compiler, story->picture_word,
                 "a picture is shown with a message, and none follows this one");
        advise(compiler, "put a 'message' line after it, which may have no text");
    }
    return is_message ? picture : NULL;
}

void finish_story(Compiler *compiler, Story *story, uint32_t stage_count) {
    take_picture(compiler, story, false);
    drop_empty_section(compiler, story, stage_count);
    compiler->game->sections = story->sections.items;
    compiler->game->section_count = story->sections.count;
}
