// Lets the caller end a turn that goes on too long. Every loop of a turn that a game can make long
// counts its work here; a unit is about one word or one tuple matched.
#pragma once

#include "runtime/rules/engine_internal.h"

bool patience_ask(Engine *engine);

HOT void count_work_on(Engine *engine, const Plane *plane) {
    engine->work_before_asking -= (int32_t)(plane->filled / 4);
}

HOT bool gives_up(Engine *engine) {
    return --engine->work_before_asking < 0 && patience_ask(engine);
}
