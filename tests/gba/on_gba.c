// `on-gba replay ...`: `tesela replay`, played by the ROM's own runtime in the emulator. The ROM is
// the one that `tesela build` writes, with a request added. The answer comes through SRAM.
#include "format/gba.h"
#include "src/export/gba/gba.h"
#include "tests/gba/emulator.h"
#include "tests/support/target_replay/records.h"
#include "tests/support/target_replay/replay.h"

static Status read_batches(ReplayAnswer *answer, Emulator *emulator) {
    uint8_t *sram = emulator_sram(emulator);
    while (!answer->is_complete) {
        emulator_run(emulator, 0, 1);
        if (emulator_fault(emulator)) {
            return fail(STATUS_FAULT, "the emulator reports: %s", emulator_fault(emulator));
        }
        if (sram[HANDSHAKE_AT] == BATCH_READY) {
            answer_take_batch(answer, sram);
            sram[HANDSHAKE_AT] = !BATCH_READY;
        }
    }
    return STATUS_DONE;
}

Status replay_on_target(Project *project, const Options *options, uint32_t level) {
    ExportJob job = project_export(project, target_named("gba"));
    if (job.fit_error) {
        return fail(STATUS_DOES_NOT_FIT, "%s", job.fit_error);
    }
    Buffer *rom = &job.files.items[0].contents;
    const uint32_t request_at = request_append(rom, level, options);
    ((GbaRuntimeInfo *)buffer_at(rom, GBA_INFO_OFFSET))->replay_offset = request_at;

    double start = os_process_cpu_seconds();
    ReplayAnswer answer = answer_start(project, level);
    Emulator *emulator = emulator_open(rom->bytes, rom->size, false);
    Status status = read_batches(&answer, emulator);
    emulator_close(emulator);
    export_free(&job);
    answer.report.play_seconds = os_process_cpu_seconds() - start;
    if (status == STATUS_DONE) {
        replay_report_print(&answer.report, project, options->json);
    }
    return status;
}
