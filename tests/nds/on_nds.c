// `on-nds replay ...`: `tesela replay`, played by the ROM's own runtime in the emulator. The ROM is
// the one that `tesela build` writes, with a request at the end of its pack. The answer comes on
// the upper screen (platform/nds/arm9/main.c).
#include "src/export/nds/nds.h"
#include "tests/nds/emulator.h"
#include "tests/support/target_replay/records.h"
#include "tests/support/target_replay/replay.h"

enum {
    ARM9_CYCLES_A_TICK = 2, // the timers count the bus's
};

typedef struct {
    Picture picture;
    uint8_t bytes[NDS_HEIGHT * NDS_WIDTH];
} ScreenBuffers;

static void read_batches(ReplayAnswer *answer, Emulator *emulator) {
    ScreenBuffers *screenful = ARENA_NEW(answer->arena, ScreenBuffers, 1);
    while (!answer->is_complete && !emulator_fault(emulator)) {
        emulator_run(emulator, 0, 1);
        emulator_picture(emulator, &screenful->picture);
        if (screenful->picture.pixels[0][HANDSHAKE_AT] == BATCH_READY) {
            for (uint32_t i = 0; i < sizeof screenful->bytes; i++) {
                screenful->bytes[i] =
                    (uint8_t)screenful->picture.pixels[i / NDS_WIDTH][i % NDS_WIDTH];
            }
            answer_take_batch(answer, screenful->bytes);
        }
    }
    for (uint32_t i = 0; i < answer->report.cycles.count; i++) {
        answer->report.cycles.items[i] *= ARM9_CYCLES_A_TICK;
    }
}

static Status play(Project *project, const Buffer *rom, const Options *options, uint32_t level) {
    const double start = os_process_cpu_seconds();
    ReplayAnswer answer = answer_start(project, level);
    Emulator *emulator = emulator_open(rom->bytes, rom->size, false);
    read_batches(&answer, emulator);
    answer.report.play_seconds = os_process_cpu_seconds() - start;
    Status status = STATUS_DONE;
    if (answer.is_complete) {
        replay_report_print(&answer.report, project, options->json);
    } else {
        status = fail(STATUS_FAULT, "the emulator reports: %s", emulator_fault(emulator));
    }
    emulator_close(emulator);
    return status;
}

Status replay_on_target(Project *project, const Options *options, uint32_t level) {
    Buffer bytes = {0};
    buffer_append(&bytes, project->pack, project->pack->size, 1);
    const uint32_t request_at = request_append(&bytes, level, options);
    Pack *pack = arena_copy(&project->arena, bytes.bytes, bytes.size);
    pack->size = (uint32_t)bytes.size;
    buffer_free(&bytes);

    ExportJob job = {.game = project->game, .pack = pack, .warnings.arena = &project->arena};
    nds_export(&job);
    if (job.fit_error) {
        return fail(STATUS_DOES_NOT_FIT, "%s", job.fit_error);
    }
    Buffer *rom = &job.files.items[0].contents;
    ((NdsRuntimeInfo *)buffer_at(rom, NDS_ARM9_OFFSET + NDS_INFO_OFFSET))->replay_offset =
        request_at;
    const Status status = play(project, rom, options, level);
    export_free(&job);
    return status;
}
