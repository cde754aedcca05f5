// Answers the replay request of a test ROM, so that tests run the very code that games ship with.
#pragma once

#include "runtime/rules/engine.h"
#include "src/pack/format/gba.h"

// `engine` has been initialised. src/pack/format/gba.h describes the answer.
void replay_port_answer(const GbaReplayRequest *request, Engine *engine);
