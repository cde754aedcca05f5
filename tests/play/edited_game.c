#include "tests/play/edited_game.h"

#include <string.h>

#include "runtime/rules/board_query.h"
#include "src/lang/queries.h"

const char *replace_all(const char *text, const char *old, const char *new) {
    const char *done = "";
    assert_contains(text, old);
    for (const char *found; (found = strstr(text, old)); text = found + strlen(old)) {
        done = arena_format(test_arena(), "%s%.*s%s", done, (int)(found - text), text, new);
    }
    return arena_format(test_arena(), "%s%s", done, text);
}

const char *apply_replacements(const char *text, const Replacements replacements) {
    for (uint32_t i = 0; i < MAX_REPLACEMENTS && replacements[i][0]; i++) {
        text = replace_all(text, replacements[i][0], replacements[i][1]);
    }
    return text;
}

SaveOutcome open_save(HostGame *host) {
    const bool is_offered = !page_has(host, LABEL_CONTINUE);
    if (is_offered && !page_has(host, LABEL_OTHER_SAVE)) {
        return SAVE_IGNORED;
    }
    if (is_offered) {
        tap(host, "x");
        assert_int_equal(host->play.scene, SCENE_ASK_NEW_GAME);
        tap(host, "xd");
        assert_int_equal(selected_option(host), LABEL_OTHER_SAVE);
    }
    bool has_notice = false;
    for (tap(host, "x"); host->play.scene == SCENE_MESSAGE; tap(host, "x")) {
        has_notice |= host->play.message == pack_lost_progress_message(host->compiled->pack);
    }
    assert_int_equal(host->play.scene, SCENE_BOARD);
    return (is_offered ? SAVE_OFFERED : SAVE_KEPT) + has_notice;
}

static char cell_letter(const HostGame *host, uint32_t x, uint32_t y, uint32_t *player_count) {
    const Game *game = host->compiled->game;
    char letter = '.';
    uint32_t layer = 0;
    bool has_player = false;
    for (uint16_t object = 0; object < game->object_count; object++) {
        if (game->objects[object].layer > 0 &&
            engine_object_column(host->play.game.engine, object, x, y) & 1) {
            assert_int_not_equal(game->objects[object].layer, layer);
            layer = game->objects[object].layer;
            letter = game->objects[object].name[0];
            has_player |= objects_contain(game->player.set, object);
        }
    }
    *player_count += has_player;
    return letter;
}

const char *board_letters(const HostGame *host) {
    const PackLevel *level = host->play.game.level;
    char *text = ARENA_NEW(test_arena(), char, (level->width + 1U) * level->height);
    char *next = text;
    uint32_t player_count = 0;
    for (uint32_t y = 0; y < level->height; y++) {
        for (uint32_t x = 0; x < level->width; x++) {
            *next++ = cell_letter(host, x, y, &player_count);
        }
        *next++ = y + 1 < level->height ? ' ' : '\0';
    }
    assert_int_equal(player_count, 1);
    return text;
}

const char *tick_letters(const HostGame *host) {
    const Pack *pack = host->compiled->pack;
    char *text = ARENA_NEW(test_arena(), char, pack->levels.count + 1);
    for (uint32_t level = 0; level < pack->levels.count; level++) {
        text[level] = saves_has_won(&host->play.slots, pack, level) ? 'v' : '-';
    }
    return text;
}
