#include "runtime/rules/patience.h"

enum {
    WORK_BETWEEN_ASKING = 1024,
};

bool patience_ask(Engine *engine) {
    const EngineHooks *hooks = &engine->hooks;
    engine->gave_up |= hooks->should_give_up && hooks->should_give_up(hooks->context);
    engine->work_before_asking =
        engine->gave_up ? 0 : engine->work_before_asking + WORK_BETWEEN_ASKING;
    return engine->gave_up;
}
