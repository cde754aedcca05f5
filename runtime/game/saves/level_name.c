// A save names its level by its contents. It keeps those of the level's neighbours and its number
// too, to choose among duplicates, and to find its place if it has itself been edited or removed.
#include "runtime/base/integers.h"
#include "runtime/game/saves/internal.h"

#include "format/text.h"

// What each likeness adds to a level's claim to be the one saved. A shape or a duplicate may be
// another level's, so it counts for more than one neighbour, but less than both.
enum {
    SAME_INDEX = 3, // only with SAME_NEXT alone, which then beats SAME_PREVIOUS
    SAME_COPY = 4,  // only with SAME_CONTENTS, which then beats both neighbours
    SAME_NEXT = 6,
    SAME_PREVIOUS = 8,
    SAME_SHAPE = 10,
    SAME_CONTENTS = 12,
};

LevelHashes level_hashes(const Pack *pack, uint32_t level) {
    if (level >= pack->levels.count) {
        return (LevelHashes){0};
    }
    return (LevelHashes){pack_level(pack, level)->fingerprint, pack_level(pack, level)->shape};
}

// Two levels may have one shape, so that counts only if no level has the saved fingerprint.
bool level_matches(const Pack *pack, uint32_t level, LevelHashes saved) {
    const LevelHashes hashes = level_hashes(pack, level);
    if (saved.fingerprint == hashes.fingerprint) {
        return true;
    }
    bool is_renamed = saved.shape != 0 && saved.shape == hashes.shape;
    for (uint32_t other = 0; is_renamed && other < pack->levels.count; other++) {
        is_renamed = pack_level(pack, other)->fingerprint != saved.fingerprint;
    }
    return is_renamed;
}

static uint32_t ends_of(const Pack *pack) {
    return (uint16_t)level_hashes(pack, 0).fingerprint |
           level_hashes(pack, pack->levels.count - 1).fingerprint << 16;
}

static bool shares_an_end(const Pack *pack, uint32_t ends) {
    const uint32_t difference = ends ^ ends_of(pack);
    return ends != 0 && ((uint16_t)difference == 0 || difference >> 16 == 0);
}

LevelName level_name_of(const Pack *pack, uint32_t level) {
    LevelName name = {.index = level,
                      .own = level_hashes(pack, level),
                      .previous = level_hashes(pack, level - 1),
                      .next = level_hashes(pack, level + 1),
                      .objects_hash = pack->objects_hash,
                      .ends = ends_of(pack)};
    for (uint32_t earlier = 0; earlier < level; earlier++) {
        name.copy += pack_level(pack, earlier)->fingerprint == name.own.fingerprint;
    }
    return name;
}

static uint32_t likeness(const Pack *pack, const LevelName *saved, uint32_t level, uint32_t copy) {
    const uint32_t score = (level_matches(pack, level - 1, saved->previous) ? SAME_PREVIOUS : 0U) +
                           (level_matches(pack, level + 1, saved->next) ? SAME_NEXT : 0U);
    if (pack_level(pack, level)->fingerprint == saved->own.fingerprint) {
        return score + SAME_CONTENTS + (copy == saved->copy ? SAME_COPY : 0U);
    }
    if (level_matches(pack, level, saved->own)) {
        return score + SAME_SHAPE;
    }
    // If the saved level was removed, the one that came before it may have its index by now.
    const bool has_its_place =
        score == SAME_NEXT && level == saved->index && !level_matches(pack, level, saved->previous);
    return score + (has_its_place ? SAME_INDEX : 0U);
}

// Of equally good matches, the nearest to where the level was.
uint32_t level_name_find(const Pack *pack, const LevelName *name) {
    uint32_t best = 0;
    uint32_t best_score = 0;
    uint32_t copies = 0;
    for (uint32_t level = 0; level < pack->levels.count; level++) {
        const uint32_t score = likeness(pack, name, level, copies);
        const bool is_nearer = distance_u32(level, name->index) < distance_u32(best, name->index);
        if (score > best_score || (score == best_score && is_nearer)) {
            best = level;
            best_score = score;
        }
        copies += pack_level(pack, level)->fingerprint == name->own.fingerprint;
    }
    return best;
}

uint32_t saves_same_level(const Pack *earlier, uint32_t level, const Pack *pack) {
    const LevelName name = level_name_of(earlier, level);
    return level_name_find(pack, &name);
}

// The title and the author are evidence, and so are the levels. Either may be edited, and either
// may be shared: untitled games have one id, and games made from one template have one id and one
// first level.
SaveKinship level_name_kinship(const Pack *pack, const LevelName *name, bool has_same_id) {
    const uint32_t level = level_name_find(pack, name);
    const bool has_level = level_matches(pack, level, name->own);
    const bool has_previous = level_matches(pack, level - 1, name->previous);
    const bool has_next = level_matches(pack, level + 1, name->next);
    // Small levels often have one shape by chance, so a neighbour alone must be the very same.
    const bool has_later_level =
        name->next.fingerprint != 0 &&
        name->next.fingerprint == level_hashes(pack, level + 1).fingerprint;
    const bool has_earlier_level =
        name->index > 0 && name->previous.fingerprint == level_hashes(pack, level - 1).fingerprint;
    const bool has_same_objects = name->objects_hash == pack->objects_hash;
    const bool has_same_place =
        has_previous && has_next && (has_same_objects || pack->levels.count > 2);
    if (has_same_id) {
        const bool has_only_first_neighbour =
            name->index == 1 && (name->next.fingerprint == 0 || !has_next);
        const bool is_own = !pack_text(pack)->has_common_id || has_level || has_later_level ||
                            ((has_same_place || has_earlier_level) && !has_only_first_neighbour);
        return is_own ? SAVE_OWN : SAVE_RELATED;
    }
    // A world's fingerprint is only its file's name, which other games may well use.
    const bool has_same_world =
        name->own.shape != 0 ? name->own.shape == pack_level(pack, level)->shape : has_same_objects;
    if (has_level && has_previous && has_next && (!pack_world(pack, level) || has_same_world)) {
        return SAVE_OWN;
    }
    const bool is_related = has_level || has_earlier_level || has_later_level || has_same_place ||
                            shares_an_end(pack, name->ends);
    return is_related ? SAVE_RELATED : SAVE_FOREIGN;
}
