// The pack's back end for rules. It copies the intermediate form into the layout of format/rules.h,
// turning pointers into offsets, and adds the other things that the engine tests on the board: the
// player, the win conditions and the sounds of objects.

#include "src/base/pack_array.h"
#include "src/lang/queries.h"
#include "src/pack/sections.h"

// ---- Rules ----

#define STORE_ARGUMENT(name, constant, ...)                                                        \
    commands.name = each->command == (constant) ? each->argument : commands.name;

static PackOffset write_commands(const Rule *rule, Buffer *pack) {
    PackCommands commands = {0};
    uint8_t sfx[PACK_SFX_COUNT];
    for (const RuleCommand *each = rule->commands; each < rule->commands + rule->command_count;
         each++) {
        commands.bits |= 1U << each->command;
        FOR_EACH_COMMAND(SKIP_ROW, STORE_ARGUMENT)
        if (RULE_COMMANDS[each->command].flags & COMMAND_PLAYS_SOUND) {
            sfx[commands.sfx_count++] = (uint8_t)each->command;
        }
    }
    const PackOffset offset = buffer_append(pack, &commands, sizeof commands, sizeof(uint32_t));
    buffer_append(pack, sfx, commands.sfx_count, 1);
    return offset;
}

// Writes what the phase's rules point to, and fills in their entries in `rules`.
static PackPhase write_phase(const RuleProgram *program, ProgramPhase phase, PackRule *rules,
                             Buffer *pack) {
    for (uint32_t number = phase.rules.first_rule; number < phase.rules.end_rule; number++) {
        const ProgramRule *rule = &program->rules.items[number];
        const PackOffset segments = buffer_reserve(pack, 0, sizeof(uint32_t));
        for (uint32_t i = 0; i < rule->segment_count; i++) {
            const ProgramSegment *segment = &rule->segments[i];
            buffer_append(pack, &segment->header, sizeof segment->header, 1);
            buffer_append(pack, segment->terms, segment->header.term_count * sizeof(PackTerm), 1);
            buffer_append(pack, segment->edits, segment->header.edit_count * sizeof(PackEdit), 1);
        }
        const PackOffset commands =
            rule->source->command_count ? write_commands(rule->source, pack) : 0;
        rules[number] = (PackRule){segments,
                                   commands,
                                   rule->group,
                                   rule->segment_count,
                                   (uint8_t)rule->source->direction,
                                   rule->flags,
                                   rule->rigid_group};
    }
    return (PackPhase){phase.rules, PACK_ARRAY(pack, phase.loops, phase.loop_count)};
}

// ---- The player, win conditions and sounds ----

static PackFilter write_filter(const PlaneTable *table, ObjectFilter filter, Buffer *pack) {
    PlaneList planes = {0};
    for (uint32_t i = 0; i < filter.set.count; i++) {
        if (filter.needs_all || table->reach->exists[filter.set.objects[i]]) {
            LIST_PUSH(table->arena, &planes, filter.set.objects[i]);
        }
    }
    return (PackFilter){PACK_ARRAY(pack, planes.items, planes.count), filter.needs_all};
}

static PackList write_win_conditions(const PlaneTable *table, Buffer *pack) {
    const Game *game = table->game;
    const PackFilter anywhere = {PACK_ARRAY(pack, &table->inside, 1), false};
    PackWinCondition *out = ARENA_NEW(table->arena, PackWinCondition, game->win_condition_count);
    for (uint32_t i = 0; i < game->win_condition_count; i++) {
        const WinCondition *each = &game->win_conditions[i];
        out[i].quantifier = each->quantifier;
        out[i].subject = write_filter(table, each->subject, pack);
        out[i].place = each->place.set.count ? write_filter(table, each->place, pack) : anywhere;
    }
    return PACK_ARRAY(pack, out, game->win_condition_count);
}

static PackList write_change_sounds(const PlaneTable *table, Buffer *pack) {
    LIST(PackChangeSound) out = {0};
    for (uint32_t i = 0; i < table->game->object_sound_count; i++) {
        const ObjectSound *each = &table->game->object_sounds[i];
        if (each->trigger == TRIGGER_CREATE || each->trigger == TRIGGER_DESTROY) {
            const PackList objects = PACK_ARRAY(pack, each->objects.objects, each->objects.count);
            const uint16_t change = each->trigger == TRIGGER_CREATE ? PACK_GAIN : PACK_LOSS;
            LIST_PUSH(table->arena, &out,
                      (PackChangeSound){objects, (uint16_t)each->sound, change});
        }
    }
    return PACK_ARRAY(pack, out.items, out.count);
}

static PackList write_movers(const PlaneTable *table, Buffer *pack) {
    typedef LIST(PackMoveSound) MoveSounds;
    MoveSounds *lists = ARENA_NEW(table->arena, MoveSounds, table->movers.count);
    for (uint32_t i = 0; i < table->game->object_sound_count; i++) {
        const ObjectSound *each = &table->game->object_sounds[i];
        if (each->trigger != TRIGGER_MOVE && each->trigger != TRIGGER_CANT_MOVE) {
            continue;
        }
        const uint16_t object = each->objects.objects[0];
        const uint16_t mover = table->layers[table->game->objects[object].layer].mover;
        if (mover != PACK_NONE) {
            LIST_PUSH(table->arena, &lists[mover],
                      (PackMoveSound){object, (uint16_t)each->sound, (uint16_t)i, each->motions,
                                      each->trigger == TRIGGER_CANT_MOVE});
        }
    }
    PackMover *movers =
        arena_copy(table->arena, table->movers.items, table->movers.count * sizeof *movers);
    for (uint32_t i = 0; i < table->movers.count; i++) {
        movers[i].sounds = PACK_ARRAY(pack, lists[i].items, lists[i].count);
    }
    return PACK_ARRAY(pack, movers, table->movers.count);
}

// ---- Planes ----

static PackOffset write_planes_list(Buffer *pack, const uint16_t *planes, uint32_t count) {
    const uint16_t end = PACK_NONE;
    const PackOffset offset = buffer_append(pack, planes, count * sizeof end, sizeof end);
    buffer_append(pack, &end, sizeof end, sizeof end);
    return offset;
}

static PackOffset write_changing_members(const PlaneTable *table, ObjectSet members, Buffer *pack) {
    uint16_t *changing = ARENA_NEW(table->arena, uint16_t, members.count);
    uint32_t count = 0;
    for (uint32_t i = 0; i < members.count; i++) {
        if (table->planes.items[members.objects[i]].can_change) {
            changing[count++] = members.objects[i];
        }
    }
    return count ? write_planes_list(pack, changing, count) : 0;
}

static PackOffset write_rule_set(const RuleSet *set, Buffer *pack) {
    const PackOffset offset = PACK_ARRAY(pack, set->items, set->count).at;
    buffer_reserve(pack, sizeof(PackRuleBits), 1);
    return offset;
}

static PackPlane write_plane(const PlaneTable *table, const PlaneInfo *info, Buffer *pack) {
    PackPlane plane = {.family = info->family, .slot = PACK_NONE, .mover = PACK_NONE};
    plane.members = write_changing_members(table, info->members, pack);
    if (!info->can_change && !plane.members) {
        plane.flags = PACK_PLANE_FIXED;
        return plane;
    }
    plane.unions = write_planes_list(pack, info->unions.items, info->unions.count);
    plane.wakes[PACK_GAIN] = write_rule_set(&info->wakes[PACK_GAIN], pack);
    plane.wakes[PACK_LOSS] = write_rule_set(&info->wakes[PACK_LOSS], pack);
    plane.gated = info->gated.count ? write_rule_set(&info->gated, pack) : 0;
    return plane;
}

static void write_planes(const PlaneTable *table, PackRules *rules, Buffer *pack) {
    const uint32_t count = table->planes.count;
    PackPlane *planes = ARENA_NEW(table->arena, PackPlane, count);
    for (uint32_t i = 0; i < count; i++) {
        planes[i] = write_plane(table, &table->planes.items[i], pack);
    }
    PlaneList slots = {0};
    for (uint32_t i = 0; i < table->game->object_count; i++) {
        const uint16_t layer = table->game->objects[i].layer;
        planes[i].mover = table->layers[layer].mover;
        planes[i].flags |=
            table->reach->layers[layer].allows_overlap ? PACK_PLANE_ALLOWS_OVERLAP : 0;
    }
    // The player's objects come last, so that a position can be cut short before them.
    for (uint32_t of_player = 0; of_player < 2; of_player++) {
        for (uint16_t i = 0; i < table->game->object_count; i++) {
            if (!(planes[i].flags & PACK_PLANE_FIXED) &&
                objects_contain(table->game->player.set, i) == of_player) {
                planes[i].slot = (uint16_t)slots.count;
                LIST_PUSH(table->arena, &slots, i);
            }
        }
    }
    rules->planes = PACK_ARRAY(pack, planes, count);
    rules->slots = PACK_ARRAY(pack, slots.items, slots.count);
    rules->inside_plane = table->inside;
    rules->rigid_slot_count = table->rigid_slot_count;
}

PackOffset pack_write_rules(const RuleProgram *program, Buffer *pack) {
    const PlaneTable *table = &program->planes;
    PackRules header = {.flags = program->flags, .max_segments = program->max_segments};
    PackRule *rules = ARENA_NEW(table->arena, PackRule, program->rules.count);
    header.early = write_phase(program, program->early, rules, pack);
    header.late = write_phase(program, program->late, rules, pack);
    header.rules = PACK_ARRAY(pack, rules, program->rules.count);
    header.groups = PACK_ARRAY(pack, program->groups.items, program->groups.count);
    header.player = write_filter(table, table->game->player, pack);
    header.win_conditions = write_win_conditions(table, pack);
    header.change_sounds = write_change_sounds(table, pack);
    header.object_sound_count = table->game->object_sound_count;
    header.movers = write_movers(table, pack);
    write_planes(table, &header, pack);
    return PACK_ARRAY(pack, &header, 1).at;
}
