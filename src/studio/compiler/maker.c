// The compiler as the ROM maker's worker calls it. Each job gets a fresh copy of this module, which
// is thrown away afterwards, so nothing here is freed.
#include <stdlib.h>

#include "platform/web/wasm.h"
#include "src/export/page.h"
#include "src/export/rom.h"
#include "src/lang/compile.h"
#include "src/lang/source/exported_page.h"
#include "src/pack/write.h"

// `fix` may be null.
IMPORTED(void, report, bool is_error, uint32_t line, uint32_t column, uint32_t width,
         const char *message, const char *fix);
// The result of a call that makes bytes.
IMPORTED(void, deliver, const void *bytes, size_t size);

typedef struct {
    Arena arena;
    const Game *game;
    Buffer pack;
} Job;

static const Pack *pack_of(const Job *job) {
    return buffer_at(&job->pack, 0);
}

static void report_all(const Diagnostics *diagnostics) {
    for (uint32_t i = 0; i < diagnostics->list.count; i++) {
        const Diagnostic *each = &diagnostics->list.items[i];
        report(each->severity == SEVERITY_ERROR, each->place.line, each->place.column,
               each->place.width, each->message, each->fix);
    }
}

EXPORTED(void *, reserve, size_t size) {
    return allocated(malloc(size + 1));
}

// Delivers the game's text in a file. Returns null, or why there is none.
EXPORTED(const char *, maker_extract, const char *file, size_t size) {
    Arena arena = {0};
    const GameText game = game_text_of(file, size, &arena);
    deliver(game.text, game.size);
    return game.problem;
}

// Delivers the pack. Null if it reports an error. A start level past the last is the last.
EXPORTED(Job *, maker_compile, const char *source, size_t size, uint32_t start_level) {
    const Files files =
        files_refusing("this page cannot open other files; build the game with "
                       "Tesela's command line, as 'tesela build game.txt -o game.gba'");
    Job *job = allocated(calloc(1, sizeof *job));
    Diagnostics diagnostics = {.arena = &job->arena};
    job->game = lang_compile(source, size, files, &diagnostics);
    const uint32_t levels = job->game ? job->game->level_count : 0;
    const PackOptions options = {.start_level = start_level < levels ? start_level : levels,
                                 .files = &files};
    const bool is_sound = job->game && pack_write(job->game, options, &diagnostics, &job->pack);
    report_all(&diagnostics);
    deliver(job->pack.bytes, job->pack.size);
    return is_sound ? job : NULL;
}

EXPORTED(const char *, maker_title, const Job *job) {
    return job->game->prelude.title;
}

EXPORTED(uint32_t, maker_levels, const Job *job) {
    return job->game->level_count;
}

// Delivers the ROM in one of `rom_formats`. Returns null, or why there is none.
EXPORTED(const char *, maker_rom, Job *job, uint32_t format) {
    if (rom_formats[format].absence()) {
        return rom_formats[format].absence();
    }
    const char *misfit = rom_formats[format].misfit(job->game, pack_of(job), &job->arena);
    Buffer rom = {0};
    if (!misfit) {
        rom_formats[format].write(job->game, pack_of(job), &rom);
    }
    deliver(rom.bytes, rom.size);
    return misfit;
}

EXPORTED(void, maker_page, const Job *job, const uint8_t *deflated, size_t size) {
    Buffer page = {0};
    page_write(job->game, pack_of(job), deflated, size, &page);
    deliver(page.bytes, page.size);
}
