#include "tests/support/target_replay/records.h"

#include <string.h>

#include "format/world.h"

static uint32_t append_text(Buffer *bytes, const char *text) {
    return buffer_append(bytes, text, strlen(text) + 1, 1);
}

uint32_t request_append(Buffer *bytes, uint32_t level, const Options *options) {
    ReplayRequest request = {.level = level};
    request.seed_at = append_text(bytes, options->seed);
    request.moves_at = append_text(bytes, options->moves);
    return buffer_append(bytes, &request, sizeof request, sizeof(uint32_t));
}

static void lay_out(ReplayAnswer *answer, uint32_t level) {
    const Pack *pack = answer->pack;
    answer->report.level = pack_level(pack, level);
    answer->planes = ARENA_NEW(answer->arena, uint8_t *, pack->objects.count);
    for (uint32_t i = 0; i < pack->objects.count; i++) {
        answer->planes[i] = arena_alloc(answer->arena, answer->report.level->plane_bytes);
    }
    answer->report.planes = (const uint8_t *const *)answer->planes;
}

ReplayAnswer answer_start(Project *project, uint32_t level) {
    ReplayAnswer answer = {.arena = &project->arena, .pack = project->pack};
    answer.report.has_cycles = true;
    lay_out(&answer, level);
    return answer;
}

static void take_map(ReplayAnswer *answer, uint32_t value) {
    const PackWorld *world = pack_level_world(answer->pack, answer->report.level);
    answer->report.place = (WorldPlace){.map = (uint16_t)value, .facing = (uint16_t)(value >> 16)};
    if (world) {
        lay_out(answer, pack_world_map(answer->pack, world, answer->report.place.map)->level);
    }
}

static void take_cells(ReplayAnswer *answer, uint32_t cells) {
    uint32_t height = answer->report.level->height;
    for (uint32_t i = 0; i < RECORD_COLUMN_CELLS && answer->y < height; i++, answer->y++) {
        uint32_t bit = answer->x * (height + 1) + answer->y;
        answer->planes[answer->object][bit / 8] |= (uint8_t)((cells >> i & 1) << bit % 8);
    }
    if (answer->y == height) {
        answer->x++;
        answer->y = 0;
    }
}

static void take_record(ReplayAnswer *answer, RecordKind kind, uint32_t value) {
    ReplayReport *report = &answer->report;
    switch (kind) {
    case RECORD_SOUND:
        LIST_PUSH(answer->arena, &report->sounds, value);
        break;
    case RECORD_MESSAGE:
        LIST_PUSH(answer->arena, &report->messages, value);
        break;
    case RECORD_TURN:
        LIST_PUSH(answer->arena, &report->cycles, value);
        break;
    case RECORD_MAP:
        take_map(answer, value);
        break;
    case RECORD_CELL:
        report->place.x = (int16_t)value;
        report->place.y = (int16_t)(value >> 16);
        break;
    case RECORD_OBJECT:
        answer->object = value;
        answer->x = 0;
        break;
    case RECORD_CELLS:
        take_cells(answer, value);
        break;
    case RECORD_WON:
        report->won = value;
        break;
    case RECORD_ENDLESS:
        report->endless = value;
        break;
    case RECORD_STEPS:
        report->scalars.steps = value;
        break;
    case RECORD_STATUS:
        report->scalars.status = value;
        break;
    case RECORD_MOVES:
        report->moves = value;
        answer->is_complete = true;
        break;
    case RECORD_NONE:
        break;
    }
}

void answer_take_batch(ReplayAnswer *answer, const uint8_t *batch) {
    for (uint32_t at = RECORDS_AT; batch[at] != RECORD_NONE; at += RECORD_SIZE) {
        uint32_t value;
        memcpy(&value, &batch[at + 1], sizeof value);
        take_record(answer, (RecordKind)batch[at], value);
    }
}
