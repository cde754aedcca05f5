// The ROM maker's front end to src/project, which its worker calls. Each job gets a fresh copy of
// this module and throws it away afterwards, so the state is global and nothing is freed.
#include <stdlib.h>

#include "platform/web/wasm.h"
#include "src/lang/exported_page.h"
#include "src/project/project.h"
#include "src/text/normalize.h"
#include "src/text/text.h"

// `fix` may be null.
IMPORTED(void, on_diagnostic, bool is_error, uint32_t line, uint32_t column, uint32_t width,
         const char *message, const char *fix);
// `name` is "text", "pack", or the extension of a file that a target makes.
IMPORTED(void, on_output, const char *name, const void *bytes, size_t size);
IMPORTED(void, on_export_error, const char *message);

static Project project;
// The browser compresses only asynchronously, so the worker does it between compiling and
// exporting.
static const uint8_t *deflated_pack;
static size_t deflated_size;

static void send_diagnostics(const Diagnostics *diagnostics) {
    for (uint32_t i = 0; i < diagnostics->list.count; i++) {
        const Diagnostic *each = &diagnostics->list.items[i];
        on_diagnostic(each->severity == SEVERITY_ERROR, each->place.line, each->place.column,
                      each->place.width, each->message, each->fix);
    }
}

static void take_deflated_pack(const Pack *pack, Buffer *out) {
    (void)pack;
    buffer_append(out, deflated_pack, deflated_size, 1);
}

// The worker copies its input into this. A zero follows the bytes.
EXPORTED(void *, reserve, size_t size) {
    return check_allocation(calloc(size + 1, 1));
}

// Sends the game's text in a file, which may be an exported page, or else one error. The editor can
// hold only valid text, so a file in another encoding is refused here, with the compiler's message.
EXPORTED(void, maker_extract, const char *file, size_t size) {
    project_init(&project);
    const GameText game = extract_game_text(file, size, &project.arena);
    if (game.problem) {
        diagnostics_error(&project.diagnostics, game.problem);
    } else if (find_bad_byte(game.text, game.size)) {
        File plain = {.size = game.size};
        const char *text = normalize_text(&project.arena, game.text, &plain.size);
        const char *bad = find_bad_byte(text, plain.size);
        plain.bytes = (const uint8_t *)text;
        diagnostics_in_file(&project.diagnostics, SEVERITY_ERROR,
                            (FilePlace){&plain, (size_t)(bad - text)},
                            describe_bad_byte(&project.arena, bad), ENCODING_ADVICE);
    } else {
        on_output("text", game.text, game.size);
    }
    send_diagnostics(&project.diagnostics);
}

// Sends the diagnostics and the pack. Returns false if there are errors.
EXPORTED(bool, maker_compile, const char *source, size_t size, uint32_t start_level) {
    static const Codecs CODECS = {.deflate = take_deflated_pack};
    const Files files =
        files_always_failing("this page cannot open other files; build the game with "
                             "Tesela's command line, as 'tesela build game.txt -o game.gba'");
    project_init(&project);
    project.input = (ProjectInput){"", source, size, files, &CODECS, NULL};
    const bool is_compiled = project_compile(&project, (PackOptions){.start_level = start_level});
    send_diagnostics(&project.diagnostics);
    on_output("pack", project.pack_bytes.bytes, project.pack_bytes.size);
    return is_compiled;
}

EXPORTED(const char *, maker_title, void) {
    return project.game->prelude.title;
}

EXPORTED(uint32_t, maker_level_count, void) {
    return project.game->level_count;
}

static void send_export(const Target *target) {
    const ExportJob job = project_export(&project, target);
    if (job.fit_error) {
        on_export_error(job.fit_error);
    } else {
        const Buffer *contents = &job.files.items[0].contents;
        on_output(target->extension, contents->bytes, contents->size);
    }
    if (job.blank_save.path) {
        on_output(job.blank_save.path, job.blank_save.contents.bytes, job.blank_save.contents.size);
    }
}

// For each target that makes one file, sends the file or the reason why there is none.
EXPORTED(void, maker_export, const uint8_t *deflated, size_t size) {
    deflated_pack = deflated;
    deflated_size = size;
    for (const Target *target = TARGETS; target->name; target++) {
        if (target->extension && target_is_available(target)) {
            send_export(target);
        } else if (target->extension) {
            on_export_error(target->unavailable_error);
        }
    }
}
