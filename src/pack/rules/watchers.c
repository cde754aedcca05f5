#include "src/pack/rules/watchers.h"

_Static_assert((int)PACK_WIN_SOME == (int)QUANTIFIER_SOME &&
                   (int)PACK_WIN_ALL == (int)QUANTIFIER_ALL,
               "quantifiers are numbered alike");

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

static void write_move_sounds(PlaneTable *table, Buffer *pack) {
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
    for (uint32_t i = 0; i < table->movers.count; i++) {
        table->movers.items[i].sounds = PACK_ARRAY(pack, lists[i].items, lists[i].count);
    }
}

void watchers_write(PlaneTable *table, PackRules *rules, Buffer *pack) {
    const Game *game = table->game;
    table->is_full |= game->object_sound_count >= PACK_NONE || game->sound_count >= PACK_NONE;
    rules->player = write_filter(table, game->player, pack);
    rules->win_conditions = write_win_conditions(table, pack);
    rules->change_sounds = write_change_sounds(table, pack);
    rules->object_sound_count = game->object_sound_count;
    write_move_sounds(table, pack);
    rules->movers = PACK_ARRAY(pack, table->movers.items, table->movers.count);
}
