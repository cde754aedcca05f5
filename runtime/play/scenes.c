// Puts each scene on screen, with its menu, its song and its sound. Every change of page goes
// through play_show() or a rule's message. This file decides what a page holds, and pages/ lays it
// out.
#include "format/story.h"
#include "runtime/play/internal.h"
#include "runtime/play/pages/pages.h"

static uint32_t level_number(const Play *play) {
    return progress_current_stage(play)->is_message ? 0 : progress_current_stage(play)->index + 1;
}

void scenes_set_has_more(Play *play, bool has_more) {
    play->message_has_more = has_more;
    if (play->scene == SCENE_QUESTION) {
        play->menu.count = has_more ? 0 : PACK_ANSWERS;
    }
}

void scenes_compose_page(Play *play) {
    if (play->animator.has_hud) {
        play->needs_compose = true;
        return;
    }
    PageBuilder builder =
        builder_start(play->game.pack, &play->screen.page, play->screen_width, play->screen_height);
    play->screen.page.art_mode = (uint16_t)play->animator.art_mode;
    builder.key_names = play->key_names;
    if (play->scene == SCENE_TITLE) {
        pages_title(builder, &play->menu);
    } else if (play->scene == SCENE_ASK_NEW_GAME) {
        pages_ask_new_game(builder, &play->menu);
    } else if (play->scene == SCENE_PAUSE) {
        pages_pause(builder, &play->menu, level_number(play));
    } else if (play->scene == SCENE_LEVEL_LIST) {
        pages_level_list(builder, &play->menu, &play->slots);
    } else if (play->scene == SCENE_MESSAGE) {
        play->message_has_more = pages_message(builder, play->message, play->message_part);
    } else if (play->scene == SCENE_QUESTION) {
        scenes_set_has_more(play, pages_question(builder, quiz_current(play), play->quiz.question,
                                                 play->menu.selected, play->message_part));
    } else if (scene_is_quiz(play->scene)) {
        play->message_has_more = pages_quiz_result(
            builder, play->message, play->scene == SCENE_SUCCESS, play->message_part);
    } else if (play->scene == SCENE_CREDITS) {
        play->message_has_more = pages_credits(builder, play->message_part);
    } else {
        pages_ending(builder);
    }
    play->screen.kind = SCREEN_PAGE;
    play->screen.revision++;
}

static void add_option_if(Menu *menu, PackLabel option, bool is_available) {
    if (is_available) {
        menu->options[menu->count++] = (uint8_t)option;
    }
}

Menu scenes_menu(const Play *play) {
    const uint32_t flags = play->game.pack->flags;
    const bool has_list =
        flags & PACK_LEVEL_SELECT && pack_story(play->game.pack)->sections.count > 0;
    Menu menu = {0};
    if (play->scene == SCENE_LEVEL_LIST) {
        menu =
            level_list_menu(play->game.pack, level_list_section_of(play->game.pack, play->stage));
    } else if (play->scene == SCENE_TITLE) {
        add_option_if(&menu, LABEL_NEW_GAME, true);
        add_option_if(&menu, LABEL_CONTINUE, progress_has_save(play));
        menu.selected = (uint8_t)(menu.count - 1);
        add_option_if(&menu, LABEL_OTHER_SAVE, progress_has_other_save(play));
        // Choosing a level would overwrite, unasked, a save that is on offer in the same storage.
        const bool has_offer_at_risk =
            progress_new_game_loses_save(play) && !progress_has_save(play);
        add_option_if(&menu, LABEL_CHOOSE_LEVEL, has_list && !has_offer_at_risk);
        add_option_if(&menu, LABEL_SHOW_CREDITS, pack_story(play->game.pack)->credit_count > 0);
    } else if (play->scene == SCENE_QUESTION) {
        menu.count = PACK_ANSWERS;
    } else if (play->scene == SCENE_ASK_NEW_GAME) {
        add_option_if(&menu, LABEL_KEEP_PROGRESS, true);
        add_option_if(&menu, LABEL_START_OVER, true);
    } else if (play->scene == SCENE_PAUSE) {
        // Undo and restart are also offered over a rule's message, because an endless chain may
        // bring that message back as soon as it is closed.
        const bool is_in_level = level_number(play) > 0 && !scene_is_quiz(play->paused_scene);
        const uint32_t muted = play->sounds.muted;
        add_option_if(&menu, LABEL_RESUME, true);
        add_option_if(&menu, LABEL_UNDO_MOVE, is_in_level && !(flags & PACK_NO_UNDO));
        add_option_if(&menu, LABEL_RESTART_LEVEL, is_in_level && !(flags & PACK_NO_RESTART));
        add_option_if(&menu, muted & MUTE_MUSIC ? LABEL_MUSIC_OFF : LABEL_MUSIC_ON,
                      sounds_have_music(&play->sounds));
        add_option_if(&menu, muted & MUTE_EFFECTS ? LABEL_EFFECTS_OFF : LABEL_EFFECTS_ON,
                      sounds_have_effects(&play->sounds));
        add_option_if(&menu, play->animator.art_mode == 0 ? LABEL_FIRST_ART : LABEL_SECOND_ART,
                      pack_art(play->game.pack)->mode_count > 1);
        add_option_if(&menu, LABEL_CHOOSE_LEVEL, has_list);
        add_option_if(&menu, LABEL_QUIT, true);
    }
    return menu;
}

Scene scenes_under_list(const Play *play, Scene scene) {
    const bool is_of_list =
        scene == SCENE_LEVEL_LIST || (scene == SCENE_ASK_NEW_GAME && play->asked_section > 0);
    return is_of_list ? play->scene_under_list : scene;
}

// Returns whether a scene is the title, or a page that was opened from it.
static bool is_title_scene(const Play *play, Scene scene) {
    scene = scenes_under_list(play, scene);
    return scene == SCENE_TITLE || scene == SCENE_ASK_NEW_GAME || scene == SCENE_CREDITS;
}

// A page that reappears from under a menu does not play its sound again.
static void play_scene_sound(const Play *play, Scene scene) {
    const Sounds *sounds = &play->sounds;
    if (scene == SCENE_TITLE && !is_title_scene(play, play->scene)) {
        sounds_play_event(sounds, PACK_SOUND_TITLE_SCREEN);
    } else if ((scene == SCENE_MESSAGE || scene == SCENE_SUCCESS || scene == SCENE_FAILURE) &&
               (play->scene != SCENE_PAUSE || play->paused_scene != scene)) {
        sounds_play_event(sounds, PACK_SOUND_SHOW_MESSAGE);
    } else if (scene == SCENE_ENDING) {
        sounds_play_event(sounds, PACK_SOUND_END_GAME);
    }
}

static void show_page(Play *play, Scene scene) {
    play_scene_sound(play, scene);
    play->scene = scene;
    play->menu = scenes_menu(play);
    quiz_lock_action(play);
    scenes_compose_page(play);
}

// A rule's message is shown before the board, and therefore before a win or the next `again` turn.
bool scenes_show_rule_message(Play *play) {
    if (play->turns.message == NO_MESSAGE) {
        return false;
    }
    play->message = play->turns.message;
    play->message_part = 0;
    play->turns.message = NO_MESSAGE;
    buttons_discard_until(&play->buttons, 0); // These presses were meant for the board.
    show_page(play, SCENE_MESSAGE);
    return true;
}

void play_show(Play *play, Scene scene) {
    if (is_title_scene(play, scene)) {
        sounds_play_title_song(&play->sounds);
    } else {
        progress_play_song(play);
    }
    if (scene != SCENE_BOARD) {
        show_page(play, scene);
    } else if (!scenes_show_rule_message(play)) {
        play->scene = SCENE_BOARD;
        play->board_stepped_at = play->buttons.now;
        play->screen.kind = SCREEN_BOARD;
        play->screen.revision++;
        play->buttons.repeatable = 0; // A button that is still held from a page must not repeat.
        turns_resume(&play->turns);
        animator_skip_to_end(&play->animator, play->buttons.now);
    }
}

void scenes_pause(Play *play) {
    play->paused_scene = play->scene;
    play_show(play, SCENE_PAUSE);
}
