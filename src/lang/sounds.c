// SOUNDS.
//
//   line  = event sound | name verb {direction} sound
//   sound = seed | file
//
// A line with a mistake is left out with a warning, because no sound can change how a game plays.
#include <stdlib.h>
#include <string.h>

#include "src/lang/compiler.h"

// clang-format off
static const char *const EVENTS[PACK_SOUND_EVENT_COUNT] = {
    "sfx0", "sfx1", "sfx2", "sfx3", "sfx4", "sfx5", "sfx6", "sfx7", "sfx8", "sfx9", "sfx10",
    "cancel", "closemessage", "endgame", "endlevel", "restart", "showmessage", "startgame",
    "startlevel", "titlescreen", "undo",
};
// clang-format on

// These are in the order of SoundTrigger, and `action` follows them.
static const char *const VERBS[] = {"move", "cantmove", "create", "destroy", "action"};

static const char *const DIRECTIONS[] = {"up",         "down",     "left",      "right",
                                         "horizontal", "vertical", "orthogonal"};

enum {
    VERB_ACTION = TRIGGER_DESTROY + 1,
    VERTICAL = 1 << MOTION_UP | 1 << MOTION_DOWN,
    HORIZONTAL = 1 << MOTION_LEFT | 1 << MOTION_RIGHT,
};

static const MotionBits DIRECTION_MOTIONS[] = {
    1 << MOTION_UP, 1 << MOTION_DOWN, 1 << MOTION_LEFT,     1 << MOTION_RIGHT,
    HORIZONTAL,     VERTICAL,         HORIZONTAL | VERTICAL};

// Returns an empty token at the end of the line.
static Token next_word(Compiler *compiler) {
    const Token end = take_bytes(&compiler->lexer, 0);
    return more_on_line(&compiler->lexer) ? take_word(&compiler->lexer, ")") : end;
}

static uint32_t add_sound(Compiler *compiler, uint64_t seed, const GameFile *wav) {
    Sound key;
    memset(&key, 0, sizeof key); // the padding is part of the key too
    key.seed = seed;
    key.wav = wav;
    const uint32_t number = intern(compiler, &compiler->sound_table, &key, sizeof key).number;
    if (number == MAX_SOUNDS) {
        halt_at(compiler, compiler->lexer.statement,
                "a game cannot have more than %d different sounds", MAX_SOUNDS);
    }
    return number;
}

static void report_bad_seed(Compiler *compiler, Token word) {
    if (memchr(word.text, ':', word.size) || memchr(word.text, '=', word.size)) {
        error_at(compiler, word,
                 "volumes and animations in SOUNDS are a PuzzleScript Next "
                 "feature, " UNSUPPORTED_SUFFIX);
        return;
    }
    warn_at(compiler, word, IGNORED_PREFIX "expected the number of a sound here");
    suggest_word(&compiler->lexer, word, WORDS(DIRECTIONS));
    advise(compiler, "any number will do, such as 36772507; or name a WAV file");
}

// A number is a seed unless an extension follows it before any comment. Any other word starts a
// file name if an extension follows it anywhere on the line, even after a parenthesis.
static bool starts_file_name(const Compiler *compiler, Token word) {
    const bool is_number = strspn(word.text, "0123456789") == word.size;
    const size_t size =
        is_number ? strcspn(word.text, "(") : (size_t)(compiler->lexer.line_end - word.text);
    return looks_like_file_name((Token){word.text, (uint32_t)size, word.line});
}

// Reads the sound, which starts at `word`. Returns NO_SOUND if the line is to be ignored.
static uint32_t parse_seed(Compiler *compiler, Token word) {
    if (word.size && starts_file_name(compiler, word)) {
        rewind_to(&compiler->lexer, word);
        const GameFile *wav = parse_file(compiler);
        return wav ? add_sound(compiler, 0, wav) : NO_SOUND;
    }
    if (!word.size || strspn(word.text, "0123456789") != word.size) {
        report_bad_seed(compiler, word);
        return NO_SOUND;
    }
    if (more_on_line(&compiler->lexer)) {
        warn_at(compiler, take_until_comment(&compiler->lexer),
                IGNORED_PREFIX "nothing can follow a sound's number");
        return NO_SOUND;
    }
    if (compiler->lexer.ends_in_stray_parenthesis) {
        advise(compiler, "remove it, or this sound is ignored");
        return NO_SOUND;
    }
    // PuzzleScript reads a seed as a floating-point number, so a long one is rounded the same way
    // here.
    const double largest = 9e18;
    const double number = strtod(word.text, NULL);
    return add_sound(compiler, (uint64_t)(number < largest ? number : largest), NULL);
}

// Reads directions from `word` on, and leaves in it the first word that is not one.
static MotionBits parse_directions(Compiler *compiler, Token *word) {
    MotionBits motions = 0;
    for (uint32_t index = token_index(*word, WORDS(DIRECTIONS)); index != NOT_FOUND;
         index = token_index(*word, WORDS(DIRECTIONS))) {
        motions |= DIRECTION_MOTIONS[index];
        *word = next_word(compiler);
    }
    return motions ? motions : HORIZONTAL | VERTICAL;
}

// verb {direction} sound
static void parse_object_sound(Compiler *compiler, Symbol *subject, Token verb_word) {
    const uint32_t verb = token_index(verb_word, WORDS(VERBS));
    if (verb == NOT_FOUND) {
        warn_at(compiler, verb_word,
                IGNORED_PREFIX "expected 'move', 'cantmove', 'action', 'create' or 'destroy'");
        suggest_word(&compiler->lexer, verb_word, WORDS(VERBS));
        return;
    }
    ObjectSound sound = {.trigger = verb == VERB_ACTION ? TRIGGER_MOVE : (SoundTrigger)verb};
    Token word = next_word(compiler);
    if (verb <= TRIGGER_CANT_MOVE) {
        sound.motions = parse_directions(compiler, &word);
    } else if (token_index(word, WORDS(DIRECTIONS)) != NOT_FOUND) {
        warn_at(compiler, word, IGNORED_PREFIX "only 'move' and 'cantmove' take a direction");
        return;
    } else if (verb == VERB_ACTION) {
        sound.motions = 1 << MOTION_ACTION;
    }
    sound.sound = parse_seed(compiler, word);
    if (sound.sound != NO_SOUND) {
        LIST_PUSH(compiler->arena, &compiler->sounds, (PendingSound){subject, sound});
        charge_budget(&compiler->lexer, (subject->member_count + 1) * 4 * sizeof(PendingSound));
    }
}

// line = event sound | name verb {direction} sound
static void parse_sound(Compiler *compiler) {
    const Token first = take_letters(&compiler->lexer);
    const uint32_t event = token_index(first, WORDS(EVENTS));
    Symbol *subject = find_name(compiler, first)->in_rules;
    if (!first.size) {
        warn_at(compiler, compiler->lexer.statement,
                IGNORED_PREFIX "a sound starts with an event or a name");
        return;
    }
    if (event == NOT_FOUND && !subject) {
        report_unknown_name(compiler, SEVERITY_WARNING, first, WORDS(EVENTS));
        return;
    }
    const Token second = next_word(compiler);
    if (!second.size) {
        warn_at(compiler, first, "'%s' is given no sound here", excerpt(first).text);
    } else if (event != NOT_FOUND) {
        const uint32_t sound = parse_seed(compiler, second);
        uint32_t *slot = &compiler->game->event_sounds[event];
        if (sound != NO_SOUND && *slot != NO_SOUND) {
            warn_at(compiler, first, "this replaces an earlier sound for '%s'", EVENTS[event]);
        }
        *slot = sound != NO_SOUND ? sound : *slot;
    } else if (subject->kind == SYMBOL_AGGREGATE) {
        warn_at(compiler, first,
                IGNORED_PREFIX "'%s' is defined with 'and', so it cannot have a sound",
                excerpt(first).text);
        advise(compiler, "give the sound to one of its objects");
    } else {
        parse_object_sound(compiler, subject, second);
    }
}

void parse_sounds(Compiler *compiler) {
    while (next_statement(compiler)) {
        parse_sound(compiler);
    }
}

void finish_sounds(Compiler *compiler) {
    Game *game = compiler->game;
    LIST(ObjectSound) sounds = {0};
    for (uint32_t i = 0; i < compiler->sounds.count; i++) {
        Symbol *subject = compiler->sounds.items[i].subject;
        ObjectSound sound = compiler->sounds.items[i].sound;
        const bool is_usable = use_symbol(subject);
        const bool is_for_each = sound.trigger <= TRIGGER_CANT_MOVE;
        const uint32_t count = is_for_each ? subject->member_count : 1;
        for (uint32_t j = 0; j < count && is_usable; j++) {
            sound.objects = (is_for_each ? subject->members[j] : subject)->set->objects;
            LIST_PUSH(compiler->arena, &sounds, sound);
        }
    }
    game->object_sounds = sounds.items;
    game->object_sound_count = sounds.count;

    game->sound_count = compiler->sound_table.entries.count;
    Sound *distinct = ARENA_NEW(compiler->arena, Sound, game->sound_count);
    for (uint32_t i = 0; i < game->sound_count; i++) {
        memcpy(&distinct[i], table_key(&compiler->sound_table, i), sizeof *distinct);
    }
    game->sounds = distinct;
}
