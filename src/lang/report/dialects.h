// What PuzzleScript Plus and PuzzleScript Next add to the language, so that a source written for
// them is told so. Each report_ function says whether it knew the word, and reported it.
#pragma once

#include "src/lang/source/token.h"

#define LACKED "which Tesela does not support"
#define SLASH_COMMENT_MESSAGE "'//' does not start a comment here"
#define SLASH_COMMENT_ADVICE                                                                       \
    "put a space before it, and begin the file with a '//' comment; or use (parentheses)"

bool report_foreign_option(Compiler *compiler, Token word);
bool report_foreign_section(Compiler *compiler, Token line);
bool report_foreign_rule_word(Compiler *compiler, Token word);
bool report_foreign_level_command(Compiler *compiler, Token word);
// Such as `text:a`. As an object's further name it is valid PuzzleScript, and gets a warning.
bool report_foreign_sprite_word(Compiler *compiler, Token word, bool is_valid);

// The `//` that seems to have made `token` part of a comment, or an empty token.
Token find_slash_comment(Compiler *compiler, Token token);
