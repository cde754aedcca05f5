// Writes the man page and the shell completions into the current folder. They are made from the
// tables by which `tesela` itself reads its arguments, and from the help text of each verb.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "src/cli/verbs.h"
#include "src/project/targets.h"

typedef enum {
    VALUE_NONE,
    VALUE_TEXT,
    VALUE_FILE,
    VALUE_FOLDER,
    VALUE_TARGET,
} ValueKind;

// How a shell is told to complete each kind of value. In the last, %s stands for the targets.
typedef const char *Completers[VALUE_TARGET + 1];

typedef struct {
    const char *name; // without its dashes; null ends a list
    char letter;      // of its short form, or 0
    ValueKind value;
    const char *summary;
} CompletedOption;

// A line of help that begins with a space: an option, or more about the one above.
typedef struct {
    const char *usage; // such as "--level N"; empty if the line is a continuation
    const char *text;
} OptionLine;

// ---- Reading the tables and the help ----

// Returns the line at `*help` without its end, and steps over it. Returns null after the last.
static const char *next_line(const char **help, Arena *arena) {
    if (!**help) {
        return NULL;
    }
    const size_t length = strcspn(*help, "\n");
    const char *line = arena_format(arena, "%.*s", (int)length, *help);
    *help += length + ((*help)[length] == '\n');
    return line;
}

static OptionLine option_line(const char *line, Arena *arena) {
    line += strspn(line, " ");
    const char *gap = *line == '-' ? strstr(line, "  ") : NULL;
    if (!gap) {
        return (OptionLine){"", line};
    }
    return (OptionLine){arena_format(arena, "%.*s", (int)(gap - line), line),
                        gap + strspn(gap, " ")};
}

// Returns the first line of the help's description of an option, given in a form such as "--level".
static const char *summary_in(const char *help, const char *form, Arena *arena) {
    const size_t length = strlen(form);
    for (const char *line; (line = next_line(&help, arena));) {
        const OptionLine option = option_line(line, arena);
        if (strcspn(option.usage, " ") == length && strncmp(option.usage, form, length) == 0) {
            size_t end = strlen(option.text);
            end -= end > 0 && option.text[end - 1] == ',';
            return arena_format(arena, "%.*s", (int)end, option.text);
        }
    }
    return "";
}

static CompletedOption describe_option(const Verb *verb, const OptionName *option, Arena *arena) {
    const char *name = option->name;
    const char *summary = summary_in(verb->help, arena_format(arena, "--%s", name), arena);
    switch (option->option) {
    case OPTION_HELP:
        return (CompletedOption){name, option->letter, VALUE_NONE, "explain this command"};
    case OPTION_OUTPUT:
        return (CompletedOption){name, option->letter, VALUE_FILE,
                                 summary_in(verb->help, "-o", arena)};
    case OPTION_PREVIEW:
        return (CompletedOption){name, 0, VALUE_FILE, summary};
    case OPTION_ALLOW_FOLDER:
        return (CompletedOption){name, 0, VALUE_FOLDER,
                                 "another folder in which files may be named"};
    case OPTION_TARGET:
        return (CompletedOption){name, 0, VALUE_TARGET, "the machine"};
    default:
        return (CompletedOption){name, 0, option->takes_value ? VALUE_TEXT : VALUE_NONE, summary};
    }
}

// The list ends with a null name.
static const CompletedOption *options_of(const Verb *verb, Arena *arena) {
    LIST(CompletedOption) options = {0};
    for (const OptionName *option = OPTION_NAMES; option->name; option++) {
        if (verb_accepts(verb, option->option)) {
            LIST_PUSH(arena, &options, describe_option(verb, option, arena));
        }
    }
    LIST_PUSH(arena, &options, (CompletedOption){0});
    return options.items;
}

static ValueKind input_kind(const Verb *verb) {
    return verb->accepted & OPTION_FOLDER_INPUT ? VALUE_FOLDER : VALUE_FILE;
}

static const char *completer(const Completers completers, ValueKind kind, Arena *arena) {
    const char *names = TARGETS->name;
    for (const Target *target = TARGETS + 1; target->name; target++) {
        names = target->width ? arena_format(arena, "%s %s", names, target->name) : names;
    }
    return arena_format(arena, completers[kind], names);
}

static const char *backslash_escaped(const char *text, const char *special, Arena *arena) {
    char *result = arena_alloc(arena, 2 * strlen(text) + 1);
    for (char *next = result; *text; text++) {
        if (strchr(special, *text)) {
            *next++ = '\\';
        }
        *next++ = *text;
    }
    return result;
}

// ---- The man page, which is the help of each verb in roff ----

static const char MAN_CLOSING[] =
    ".SH FILES\n"
    "These are in share/tesela, under the prefix that Tesela is installed in.\n"
    ".TP\n.I README.md, docs/\nThe manual.\n"
    ".TP\n.I games/\nThe bundled games.\n"
    ".TP\n.I maker.html\nThe ROM maker, which makes ROMs and pages in a browser.\n"
    ".TP\n.I kit/, examples/\nThe map loader for C programmers, and a ROM that uses it.\n"
    ".SH SEE ALSO\n"
    ".B arduino\\-bench \\-\\-help\n";

// It escapes every character that roff would take for a request, or turn into a typographic one.
static void put_roff_line(const char *before, const char *text, const char *after) {
    printf("%s%s", before, *text == '.' ? "\\&" : "");
    for (; *text; text++) {
        const char *escape = *text == '-'    ? "\\-"
                             : *text == '\\' ? "\\e"
                             : *text == '\'' ? "\\(aq"
                             : *text == '`'  ? "\\(ga"
                                             : NULL;
        escape ? fputs(escape, stdout) : putchar(*text);
    }
    puts(after);
}

static void put_roff_help(const char *help, Arena *arena) {
    put_roff_line("\\fB", next_line(&help, arena) + strlen("Usage: "), "\\fR");
    const char *opening = "";
    for (const char *line; (line = next_line(&help, arena));) {
        const OptionLine option = option_line(line, arena);
        if (*option.usage) {
            put_roff_line(".TP\n\\fB", option.usage, "\\fR");
            opening = "";
        }
        if (*line) {
            put_roff_line(opening, option.text, "");
        }
        opening = *line ? "" : ".PP\n";
    }
}

static void write_man_page(Arena *arena) {
    puts(".TH TESELA 1 \"\" \"Tesela " TESELA_VERSION "\"\n.nh\n.ad l\n"
         ".SH NAME\ntesela \\- make tile games for consoles, the web and the desktop");
    put_roff_line(".SH SYNOPSIS\n\\fB", PROGRAM_USAGE, "\\fR");
    put_roff_line(".br\n\\fB", "tesela --help | --version", "\\fR");
    put_roff_line(".SH DESCRIPTION\n", PROGRAM_PURPOSE, "");
    put_roff_line(".PP\n", ALLOW_FOLDER_HELP, "");
    puts(".SH COMMANDS");
    for (const Verb *const *verb = VERBS; *verb; verb++) {
        put_roff_line(".SS ", arena_format(arena, "%s: %s", (*verb)->name, (*verb)->summary), "");
        put_roff_help((*verb)->help, arena);
    }
    put_roff_line(".SH EXIT STATUS\n", EXIT_STATUS_HELP, "");
    fputs(MAN_CLOSING, stdout);
}

// ---- Completion for bash, which needs none of bash-completion's functions ----

// Bash makes three words of --target=gba, and two of --target=.
static const char BASH_OPENING[] = "# Completion for tesela, made by its build.\n"
                                   "_tesela() {\n"
                                   "  local word=$2 before=$3 options offer\n"
                                   "  [[ $before == = ]] && before=${COMP_WORDS[COMP_CWORD - 2]}\n"
                                   "  case $COMP_CWORD:${COMP_WORDS[1]} in\n";

static const char BASH_CLOSING[] =
    "  esac\n"
    "  [[ $word == -* ]] && offer=(-W \"$options\")\n"
    "  case ${offer[0]-} in\n"
    "    -W) mapfile -t COMPREPLY < <(compgen \"${offer[@]}\" -- \"$word\") ;;\n"
    "    -o) compopt \"${offer[@]}\" ;;\n"
    "  esac\n"
    "}\n"
    "complete -F _tesela tesela\n";

// Words to match, or the kind of file name that bash is to complete by itself.
static const Completers BASH_COMPLETERS = {"", "", "-o default", "-o dirnames", "-W '%s'"};

static const char *option_forms(const CompletedOption *option, const char *separator,
                                Arena *arena) {
    return option->letter
               ? arena_format(arena, "-%c%s--%s", option->letter, separator, option->name)
               : arena_format(arena, "--%s", option->name);
}

static void put_bash_verb(const Verb *verb, Arena *arena) {
    const CompletedOption *options = options_of(verb, arena);
    printf("    *:%s)\n      options='", verb->name);
    for (const CompletedOption *option = options; option->name; option++) {
        printf("%s%s", option == options ? "" : " ", option_forms(option, " ", arena));
    }
    puts("'\n      case $before in");
    for (const CompletedOption *option = options; option->name; option++) {
        if (option->value != VALUE_NONE) {
            printf("        %s) offer=(%s) ;;\n", option_forms(option, " | ", arena),
                   completer(BASH_COMPLETERS, option->value, arena));
        }
    }
    printf("        *) offer=(%s) ;;\n      esac ;;\n",
           completer(BASH_COMPLETERS, input_kind(verb), arena));
}

static void write_bash_completion(Arena *arena) {
    fputs(BASH_OPENING, stdout);
    fputs("    1:*) options='--help --version' offer=(-W '", stdout);
    for (const Verb *const *verb = VERBS; *verb; verb++) {
        printf("%s%s", verb == VERBS ? "" : " ", (*verb)->name);
    }
    puts("') ;;");
    for (const Verb *const *verb = VERBS; *verb; verb++) {
        put_bash_verb(*verb, arena);
    }
    fputs(BASH_CLOSING, stdout);
}

// ---- Completion for fish ----

// A game's folder may be named after another verb, so only the first argument counts as one.
static const char FISH_OPENING[] =
    "# Completion for tesela, made by its build.\n"
    "function __tesela_verb_is\n"
    "    set -l words (commandline -opc)\n"
    "    test \"$words[2]\" = \"$argv[1]\"\n"
    "end\n"
    "complete -c tesela -f\n"
    "complete -c tesela -n __tesela_verb_is -l help -d 'List the commands'\n"
    "complete -c tesela -n __tesela_verb_is -l version -d 'Print the version'\n";

static const Completers FISH_COMPLETERS = {" -f", " -f", " -F",
                                           " -f -a '(__fish_complete_directories)'", " -f -a '%s'"};

static void put_fish_summary(const char *summary, Arena *arena) {
    printf(" -d '%s'\n", backslash_escaped(summary, "'\\", arena));
}

static void put_fish_verb(const Verb *verb, Arena *arena) {
    printf("\ncomplete -c tesela -n __tesela_verb_is -a %s", verb->name);
    put_fish_summary(verb->summary, arena);
    const char *rule =
        arena_format(arena, "complete -c tesela -n '__tesela_verb_is %s'", verb->name);
    printf("%s%s\n", rule, completer(FISH_COMPLETERS, input_kind(verb), arena));
    for (const CompletedOption *option = options_of(verb, arena); option->name; option++) {
        printf("%s -l %s", rule, option->name);
        if (option->letter) {
            printf(" -s %c", option->letter);
        }
        if (option->value != VALUE_NONE) {
            printf(" -r%s", completer(FISH_COMPLETERS, option->value, arena));
        }
        put_fish_summary(option->summary, arena);
    }
}

static void write_fish_completion(Arena *arena) {
    fputs(FISH_OPENING, stdout);
    for (const Verb *const *verb = VERBS; *verb; verb++) {
        put_fish_verb(*verb, arena);
    }
}

// ---- Completion for zsh ----

// These need a backslash between double quotes.
#define ZSH_SPECIAL "\"\\$`"

static const char ZSH_AFTER_VERBS[] =
    "  )\n"
    "  [[ $PREFIX == -* ]] && verbs=('--help:List the commands' '--version:Print the version')\n"
    "  _describe command verbs\n"
    "  return\n"
    "fi\n"
    "shift words\n"
    "((CURRENT--))\n"
    "case $words[1] in\n";

static const Completers ZSH_COMPLETERS = {"", ":value: ", ":file:_files", ":folder:_files -/",
                                          ":target:(%s)"};

static void put_zsh_option(const CompletedOption *option, Arena *arena) {
    const char *summary =
        backslash_escaped(backslash_escaped(option->summary, "[]\\", arena), ZSH_SPECIAL, arena);
    const char *offer = completer(ZSH_COMPLETERS, option->value, arena);
    if (option->letter) {
        printf("    \"-%c%s[%s]%s\" \\\n", option->letter, *offer ? "+" : "", summary, offer);
    }
    printf("    \"%s--%s%s[%s]%s\" \\\n", option->value == VALUE_FOLDER ? "*" : "", option->name,
           *offer ? "=" : "", summary, offer);
}

static void write_zsh_completion(Arena *arena) {
    puts("#compdef tesela\n# Made by tesela's build.\nif ((CURRENT == 2)); then\n  local verbs=(");
    for (const Verb *const *verb = VERBS; *verb; verb++) {
        printf("    \"%s:%s\"\n", (*verb)->name,
               backslash_escaped((*verb)->summary, ZSH_SPECIAL, arena));
    }
    fputs(ZSH_AFTER_VERBS, stdout);
    for (const Verb *const *verb = VERBS; *verb; verb++) {
        printf("  %s) _arguments \\\n", (*verb)->name);
        for (const CompletedOption *option = options_of(*verb, arena); option->name; option++) {
            put_zsh_option(option, arena);
        }
        printf("    \"%s%s\" ;;\n", (*verb)->accepted & OPTION_SEVERAL_INPUTS ? "*" : "1",
               completer(ZSH_COMPLETERS, input_kind(*verb), arena));
    }
    puts("esac");
}

// ---- The files ----

static const struct {
    const char *file;
    void (*write)(Arena *arena);
} REFERENCES[] = {
    {"tesela.1", write_man_page},
    {"tesela.bash", write_bash_completion},
    {"tesela.fish", write_fish_completion},
    {"_tesela", write_zsh_completion},
};

int main(void) {
    for (size_t i = 0; i < sizeof REFERENCES / sizeof *REFERENCES; i++) {
        if (!freopen(REFERENCES[i].file, "w", stdout)) {
            perror(REFERENCES[i].file);
            return EXIT_FAILURE;
        }
        Arena arena = {0};
        REFERENCES[i].write(&arena);
        arena_free(&arena);
        if (fflush(stdout) != 0 || ferror(stdout)) {
            perror(REFERENCES[i].file);
            return EXIT_FAILURE;
        }
    }
    return EXIT_SUCCESS;
}
