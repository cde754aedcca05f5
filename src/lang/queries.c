#include "src/lang/queries.h"

#include <stddef.h>

static uint32_t count_below(ObjectSet set, uint32_t object) {
    uint32_t low = 0;
    for (uint32_t high = set.count; low < high;) {
        const uint32_t middle = (low + high) / 2;
        if (set.objects[middle] < object) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

ObjectSet objects_on_layer(ObjectSet set, Layer layer) {
    const uint32_t first = count_below(set, layer.first_object);
    const uint32_t end = count_below(set, (uint32_t)layer.first_object + layer.object_count);
    return (ObjectSet){set.objects + first, end - first};
}

uint32_t objects_next_layer(const Game *game, ObjectSet set, uint32_t layer) {
    const Layer rest = {layer < game->layer_count ? game->layers[layer].first_object : UINT16_MAX,
                        MAX_OBJECTS};
    set = objects_on_layer(set, rest);
    return set.count ? game->objects[set.objects[0]].layer : game->layer_count;
}

bool objects_contain(ObjectSet set, uint16_t object) {
    return set.count && object >= set.objects[0] && object <= set.objects[set.count - 1] &&
           set.objects[count_below(set, object)] == object;
}

bool objects_are_subset(ObjectSet set, ObjectSet other) {
    for (uint32_t i = 0; i < set.count; i++) {
        if (!objects_contain(other, set.objects[i])) {
            return false;
        }
    }
    return true;
}

bool objects_intersect(ObjectSet set, ObjectSet other) {
    for (uint32_t i = 0; i < set.count; i++) {
        if (objects_contain(other, set.objects[i])) {
            return true;
        }
    }
    return false;
}

const LayerTest *cell_test_of(const Cell *cell, uint32_t layer) {
    for (uint32_t i = 0; i < cell->test_count; i++) {
        if (cell->tests[i].layer == layer) {
            return &cell->tests[i];
        }
    }
    return NULL;
}

bool cell_tests_for(const Cell *cell, ObjectSet objects) {
    for (uint32_t i = 0; i < cell->test_count; i++) {
        if (objects_intersect(cell->tests[i].one_of, objects)) {
            return true;
        }
    }
    return false;
}

bool rule_next_cell(const Game *game, const Rule *rule, CellIterator *iterator) {
    for (; iterator->pattern < rule->pattern_count; iterator->pattern++, iterator->passed = 0) {
        const Pattern *pattern = &rule->patterns[iterator->pattern];
        while (iterator->passed < pattern->cell_count) {
            const uint32_t index = pattern->cells[iterator->passed++];
            if (index != ELLIPSIS) {
                iterator->cell = &game->cells[index];
                return true;
            }
        }
    }
    return false;
}

uint32_t rule_command_flags(const Rule *rule) {
    uint32_t flags = 0;
    for (uint32_t i = 0; i < rule->command_count; i++) {
        flags |= RULE_COMMANDS[rule->commands[i].command].flags;
    }
    return flags;
}
