// Writes a pack, section by section. The header is reserved first and filled in last, when the
// offsets of the sections are known.
#include "src/pack/write.h"

#include <string.h>

#include "src/base/hash.h"
#include "src/base/pack_array.h"
#include "src/pack/audio.h"
#include "src/pack/sections.h"

#define COPY_FLAG(name, constant, ...) header.flags |= prelude->name ? (constant) : 0U;
#define COPY_TIME(name, field, ...) header.field = prelude->field;

static Pack header_of(const Game *game) {
    const Prelude *prelude = &game->prelude;
    Pack header = {
        .magic = PACK_MAGIC,
        .version = PACK_VERSION,
        .flags = prelude->status_line || game->has_move_limits
                     ? PACK_STATUS_LINE | PACK_COUNTS_STEPS
                     : 0U,
        .game_id = hash_text(hash_text(HASH_START, prelude->title), prelude->author),
    };
    FOR_EACH_OPTION(COPY_FLAG, COPY_TIME, SKIP_ROW)
    for (uint32_t i = 0; i < PACK_SOUND_EVENT_COUNT; i++) {
        const uint32_t sound = game->event_sounds[i];
        header.event_sounds[i] = sound == NO_SOUND ? PACK_NONE : (uint16_t)sound;
    }
    return header;
}

// Writes everything that the rule engine reads.
static void write_logic(const Game *game, bool has_art, Pack *header, Diagnostics *diagnostics,
                        Buffer *pack) {
    Arena *arena = diagnostics->arena;
    const RuleProgram *program = rule_program_build(game, arena);
    if (program->planes.is_full) {
        diagnostics_error(diagnostics, "the game passes a limit of 60,000: on different sets of "
                                       "objects, on conditions in one rule, or on sounds");
        return;
    }
    header->flags |= program->command_flags & COMMAND_SAVES_POSITION
                         ? PACK_HAS_CHECKPOINTS | PACK_HAS_RESTART_POSITION
                         : 0U;
    header->rules = pack_write_rules(program, pack);
    const PackObject *objects = pack_describe_objects(program, has_art, header);
    header->objects = PACK_ARRAY(pack, objects, game->object_count);
    header->levels = pack_write_levels(&program->planes, objects, diagnostics, pack);
    PackStage *stages = ARENA_NEW(arena, PackStage, game->stage_count);
    for (uint32_t i = 0; i < game->stage_count; i++) {
        stages[i] = (PackStage){game->stages[i].is_message, game->stages[i].index};
    }
    header->stages = PACK_ARRAY(pack, stages, game->stage_count);
}

bool pack_write(const Game *game, PackOptions options, Diagnostics *diagnostics, Buffer *out) {
    Pack header = header_of(game);
    header.start_level = options.start_level;
    buffer_reserve(out, sizeof header, PACK_ALIGNMENT);
    AtlasScope scope = ATLAS_PER_WORLD;
    write_logic(game, !options.rules_only, &header, diagnostics, out);
    if (!options.rules_only && !diagnostics->error_count) {
        header.art = pack_write_art(game, options.art_mode, diagnostics, out);
        header.scenery = pack_write_scenery(game, header.art, options.overflow_picture, &scope,
                                            diagnostics, out);
        header.text = pack_write_text(game, diagnostics, out);
        header.story = pack_write_story(game, header.art, options.png, diagnostics, out);
    }
    if (!diagnostics->error_count) {
        pack_write_worlds(game, scope, &header, diagnostics, out);
    }
    if (!options.rules_only && !options.silent && !diagnostics->error_count) {
        header.audio = pack_write_audio(game, options, diagnostics, out);
    }
    header.size = buffer_reserve(out, 0, PACK_ALIGNMENT);
    memcpy(out->bytes, &header, sizeof header);
    return !diagnostics->error_count;
}
