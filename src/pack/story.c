// Writes the level list's sections, the quizzes, and the pictures of the title and of messages.
#include "format/story.h"
#include "src/base/pack_array.h"
#include "src/pack/palette.h"
#include "src/pack/sections.h"

enum {
    MAX_PICTURE_WIDTH = 512,
    MAX_PICTURE_HEIGHT = 384,
    MAX_PICTURES = 256,
    MIN_OPAQUE_ALPHA = 0x80,
};

#define OPAQUE 0xFF000000U

// ---- Sections ----

typedef LIST(PackSection) Sections;

// Without `section` lines, each level is a section, together with the messages that lead up to it.
static Sections list_sections(const Game *game, Arena *arena) {
    Sections sections = {0};
    uint32_t next_level = 0;
    for (uint32_t stage = 0; stage < game->stage_count; stage++) {
        const GameSection *named =
            sections.count < game->section_count ? &game->sections[sections.count] : NULL;
        if (named && named->first_stage == stage) {
            LIST_PUSH(arena, &sections, (PackSection){named->name, stage, next_level, 0});
        } else if (!game->section_count && sections.count == next_level &&
                   next_level < game->level_count) {
            LIST_PUSH(arena, &sections, (PackSection){PACK_UNNAMED, stage, next_level, 0});
        }
        next_level += !game->stages[stage].is_message;
        if (sections.count) {
            PackSection *last = &sections.items[sections.count - 1];
            last->level_count = next_level - last->first_level;
        }
    }
    return sections;
}

// ---- Quizzes ----

static PackQuiz write_quiz(const Quiz *quiz, Arena *arena, Buffer *pack) {
    PackQuestion *questions = ARENA_NEW(arena, PackQuestion, quiz->question_count);
    for (uint32_t i = 0; i < quiz->question_count; i++) {
        const QuizQuestion *each = &quiz->questions[i];
        questions[i] =
            (PackQuestion){each->text, {each->answers[0], each->answers[1]}, each->right};
    }
    return (PackQuiz){PACK_ARRAY(pack, questions, quiz->question_count), quiz->success,
                      quiz->failure};
}

// ---- Pictures ----

typedef struct {
    const GameFile *source;
    Image image;
    PackOffset at;
} Picture;

typedef struct {
    ImageDecoder *png;
    Diagnostics *diagnostics;
    Colour background;
    LIST(Picture) list;
    uint32_t pixel_count;
} Pictures;

static const Picture *find_picture(const Pictures *pictures, const GameFile *source) {
    for (uint32_t i = 0; i < pictures->list.count; i++) {
        if (pictures->list.items[i].source == source) {
            return &pictures->list.items[i];
        }
    }
    return NULL;
}

static const char *decode(const Pictures *pictures, const GameFile *source, Image *image) {
    Arena *arena = pictures->diagnostics->arena;
    if (pictures->list.count == MAX_PICTURES) {
        return arena_format(arena, "a game cannot have more than %d pictures", MAX_PICTURES);
    }
    const char *problem = pictures->png(&source->file, arena, image);
    if (!problem && (image->width > MAX_PICTURE_WIDTH || image->height > MAX_PICTURE_HEIGHT)) {
        return arena_format(arena,
                            "it is %ux%u pixels, and the limit is %dx%d; a GBA shows 240x160",
                            image->width, image->height, MAX_PICTURE_WIDTH, MAX_PICTURE_HEIGHT);
    }
    return problem;
}

static void load_picture(Pictures *pictures, const GameFile *source) {
    if (!source || find_picture(pictures, source) || pictures->diagnostics->error_count) {
        return;
    }
    Arena *arena = pictures->diagnostics->arena;
    Picture picture = {.source = source};
    const char *problem = decode(pictures, source, &picture.image);
    if (problem) {
        diagnostics_at(pictures->diagnostics, SEVERITY_ERROR, source->location,
                       arena_format(arena, "%s: %s", source->file.path, problem));
        return;
    }
    const uint32_t count = picture.image.width * picture.image.height;
    for (uint32_t *pixel = picture.image.pixels; pixel < picture.image.pixels + count; pixel++) {
        *pixel = *pixel >> 24 < MIN_OPAQUE_ALPHA ? pictures->background : *pixel | OPAQUE;
    }
    pictures->pixel_count += count;
    LIST_PUSH(arena, &pictures->list, picture);
}

static void extend_palette(Palette *palette, const Pictures *pictures, PackOffset art,
                           Buffer *pack) {
    Arena *arena = pictures->diagnostics->arena;
    Colour *colours = ARENA_NEW(arena, Colour, pictures->pixel_count);
    uint32_t count = 0;
    for (const Picture *each = pictures->list.items; count < pictures->pixel_count; each++) {
        for (uint32_t i = 0; i < each->image.width * each->image.height; i++) {
            colours[count++] = each->image.pixels[i];
        }
    }
    palette_set_pixels(palette, colours, count, arena);
    const PackList taken = ((const PackArt *)buffer_at(pack, art))->palette;
    for (uint32_t i = 0; i < taken.count; i++) {
        palette_add(palette, ((const uint32_t *)buffer_at(pack, taken.at))[i] | OPAQUE);
    }
    palette_fill(palette, PACK_MAX_COLOURS);
    const PackList extended = PACK_ARRAY(pack, palette->entries, palette->entry_count);
    ((PackArt *)buffer_at(pack, art))->palette = extended;
    const uint32_t merged = palette_merges(palette);
    if (merged) {
        diagnostics_warn(
            pictures->diagnostics,
            arena_format(arena,
                         "the pictures have %u colours and the palette has room for %u "
                         "more, so %u are drawn in the nearest colour instead",
                         palette->colour_count, PACK_MAX_COLOURS - taken.count, merged));
    }
}

static PackOffset write_picture(const Palette *palette, const Image *image, Buffer *pack) {
    const PackPicture size = {(uint16_t)((image->width + 1) & ~1U), (uint16_t)image->height};
    const PackOffset at = PACK_ARRAY(pack, &size, 1).at;
    const PackOffset pixels = buffer_reserve(pack, (size_t)size.width * size.height, 1);
    uint8_t *row = buffer_at(pack, pixels);
    for (uint32_t y = 0; y < image->height; y++, row += size.width) {
        const Colour *colours = image_row(image, y);
        for (uint32_t x = 0; x < image->width; x++) {
            const bool repeats = x > 0 && colours[x] == colours[x - 1];
            row[x] = repeats ? row[x - 1] : palette_index(palette, colours[x]);
        }
    }
    return at;
}

static PackOffset offset_of(const Pictures *pictures, const GameFile *source) {
    const Picture *picture = find_picture(pictures, source);
    return picture ? picture->at : 0;
}

static void write_pictures(const Game *game, Pictures *pictures, PackOffset art, PackStory *story,
                           Buffer *pack) {
    Palette palette = {0};
    extend_palette(&palette, pictures, art, pack);
    for (uint32_t i = 0; i < pictures->list.count; i++) {
        pictures->list.items[i].at = write_picture(&palette, &pictures->list.items[i].image, pack);
    }
    const uint32_t message_count = game->message_count + 1; // the runtime has one of its own
    PackOffset *of_messages = ARENA_NEW(pictures->diagnostics->arena, PackOffset, message_count);
    for (uint32_t i = 0; i < game->illustration_count; i++) {
        const Illustration *each = &game->illustrations[i];
        of_messages[each->message] = offset_of(pictures, each->picture);
    }
    story->title_picture = offset_of(pictures, game->title_picture);
    story->message_pictures = PACK_ARRAY(pack, of_messages, message_count).at;
}

PackOffset pack_write_story(const Game *game, PackOffset art, ImageDecoder *png,
                            Diagnostics *diagnostics, Buffer *pack) {
    PackStory story = {.credit_count = game->credit_count};
    if (game->has_quizzes) {
        PackQuiz *quizzes = ARENA_NEW(diagnostics->arena, PackQuiz, game->level_count);
        for (uint32_t i = 0; i < game->level_count; i++) {
            const Quiz *quiz = game->levels[i].quiz;
            quizzes[i] = quiz ? write_quiz(quiz, diagnostics->arena, pack) : (PackQuiz){0};
        }
        story.quizzes = PACK_ARRAY(pack, quizzes, game->level_count).at;
    }
    if (game->prelude.level_select || game->section_count) {
        const Sections sections = list_sections(game, diagnostics->arena);
        story.sections = PACK_ARRAY(pack, sections.items, sections.count);
    }
    Pictures pictures = {png, diagnostics, game->prelude.background_colour, {0}, 0};
    load_picture(&pictures, game->title_picture);
    for (uint32_t i = 0; i < game->illustration_count; i++) {
        load_picture(&pictures, game->illustrations[i].picture);
    }
    if (pictures.list.count && !diagnostics->error_count) {
        write_pictures(game, &pictures, art, &story, pack);
    }
    return PACK_ARRAY(pack, &story, 1).at;
}
