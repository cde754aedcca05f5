// The report that `tesela replay` prints. Tests also fill one in from a console or a browser.
#pragma once

#include "src/cli/project.h"

typedef LIST(uint32_t) Numbers;

typedef struct {
    bool won;
    bool endless; // a rule loop or an `again` chain was cut short
    uint32_t moves;
    Numbers sounds;   // indexes into Game.sounds
    Numbers messages; // indexes into Game.messages
    Scalars scalars;
    bool has_cycles;
    Numbers cycles; // the processor's, for each turn on a console
    double play_seconds;
    const PackLevel *level; // in a world, the map that the hero is in
    WorldPlace place;       // as game_hero_place() gives it
    // For each object, its plane at the end, laid out as in PackLevel.
    const uint8_t *const *planes;
} ReplayReport;

void replay_report_print(const ReplayReport *report, const Project *project, bool as_json);
