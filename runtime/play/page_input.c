// What each button does while a page is shown. Pages respond to presses and never to held buttons,
// so one long press cannot close two pages.
#include "format/story.h"
#include "runtime/play/internal.h"
#include "runtime/play/pages/pages.h"

static Scene undo_or_restart(Play *play, uint32_t button) {
    turns_undo_or_restart(&play->turns, button);
    animator_after_turn(&play->animator, play->buttons.now);
    return SCENE_BOARD;
}

static Scene enter_section(Play *play, uint32_t section) {
    return progress_enter_stage(play, pack_section(play->game.pack, section)->first_stage);
}

static Scene scene_behind_menu(const Play *play) {
    return play->scene == SCENE_ASK_NEW_GAME && play->asked_section > 0 ? SCENE_LEVEL_LIST
                                                                        : SCENE_TITLE;
}

static Scene choose_option(Play *play, PackLabel option) {
    switch (option) {
    case LABEL_NEW_GAME:
        play->asked_section = 0;
        return progress_new_game_loses_save(play) ? SCENE_ASK_NEW_GAME : progress_new_game(play);
    case LABEL_START_OVER:
        return play->asked_section > 0 ? enter_section(play, play->asked_section - 1)
                                       : progress_new_game(play);
    case LABEL_CONTINUE:
        return progress_continue(play);
    case LABEL_OTHER_SAVE:
        return progress_use_other_save(play);
    case LABEL_CHOOSE_LEVEL:
        play->scene_under_list = play->scene;
        return play->scene == SCENE_TITLE ? progress_check_ticks(play, SCENE_LEVEL_LIST)
                                          : SCENE_LEVEL_LIST;
    case LABEL_SHOW_CREDITS:
        play->message_part = 0;
        return SCENE_CREDITS;
    case LABEL_RESUME:
        return play->paused_scene;
    case LABEL_UNDO_MOVE:
        return undo_or_restart(play, BUTTON_UNDO);
    case LABEL_RESTART_LEVEL:
        return undo_or_restart(play, BUTTON_RESTART);
    default:
        return scene_behind_menu(play);
    }
}

// A menu of two options does not wrap round, so that an extra Down on the title stays on Continue.
static void move_selection(Play *play, bool is_down) {
    Menu *menu = &play->menu;
    const uint8_t last = (uint8_t)(menu->count - 1);
    if (menu->selected != (is_down ? last : 0)) {
        menu->selected = (uint8_t)(is_down ? menu->selected + 1 : menu->selected - 1);
    } else if (menu->count > 2) {
        menu->selected = is_down ? 0 : last;
    }
    scenes_compose_page(play);
}

// Returns the MUTE_ bit that an option toggles, or 0.
static uint32_t mute_bit_of(PackLabel option) {
    if (option == LABEL_MUSIC_ON || option == LABEL_MUSIC_OFF) {
        return MUTE_MUSIC;
    }
    return option == LABEL_EFFECTS_ON || option == LABEL_EFFECTS_OFF ? MUTE_EFFECTS : 0;
}

static bool is_toggle(PackLabel option) {
    return mute_bit_of(option) || option == LABEL_FIRST_ART || option == LABEL_SECOND_ART;
}

static void toggle_art_mode(Play *play) {
    play->animator.art_mode = 1 - play->animator.art_mode;
    if (play->game.level) {
        animator_reset_camera(&play->animator, play->screen_width, play->screen_height);
    }
    progress_save_art_mode(play);
}

static void toggle_setting(Play *play, PackLabel option) {
    const uint8_t selected = play->menu.selected;
    if (mute_bit_of(option)) {
        play->sounds.muted ^= mute_bit_of(option);
        progress_play_song(play);
        saves_write_muted(&play->slots, play->sounds.muted);
    } else {
        toggle_art_mode(play);
    }
    play->menu = scenes_menu(play);
    play->menu.selected = selected;
    scenes_compose_page(play);
}

static void press_in_menu(Play *play, uint32_t button) {
    const bool is_pause = play->scene == SCENE_PAUSE;
    const bool is_escape_key = button == BUTTON_MENU && play->key_names == KEYS_OF_KEYBOARD;
    const PackLabel option = play->menu.options[play->menu.selected];
    if (button & (BUTTON_UP | BUTTON_DOWN)) {
        move_selection(play, button == BUTTON_DOWN);
    } else if (is_toggle(option) && (button & BUTTONS_MOVES)) {
        toggle_setting(play, option);
    } else if (is_pause && (button & (BUTTON_UNDO | BUTTON_MENU))) {
        play_show(play, play->paused_scene);
    } else if (button == BUTTON_UNDO || is_escape_key) {
        play_show(play, scene_behind_menu(play));
    } else if (button & (BUTTON_ACTION | BUTTON_MENU)) {
        play_show(play, choose_option(play, option));
    }
}

static void press_in_level_list(Play *play, uint32_t button) {
    const Pack *pack = play->game.pack;
    Menu *menu = &play->menu;
    const bool wants_more =
        button == BUTTON_ACTION && menu->options[menu->selected] == LABEL_MORE_LEVELS;
    if (button & (BUTTON_UP | BUTTON_DOWN)) {
        move_selection(play, button == BUTTON_DOWN);
    } else if (button & (BUTTON_LEFT | BUTTON_RIGHT) || wants_more) {
        *menu = level_list_adjacent_part(pack, menu, button != BUTTON_LEFT);
        scenes_compose_page(play);
    } else if (button == BUTTON_ACTION) {
        // The list can lead back to any level, but not to what the hero has done in a world.
        const uint32_t section = menu->first_section + menu->selected;
        play->asked_section = section + 1;
        play_show(play, progress_has_world_save(play) ? SCENE_ASK_NEW_GAME
                                                      : enter_section(play, section));
    } else if (button & (BUTTON_UNDO | BUTTON_MENU)) {
        play_show(play, play->scene_under_list);
    }
}

static void show_part(Play *play, uint32_t part) {
    play->message_part = part;
    quiz_lock_action(play);
    scenes_compose_page(play);
}

static Scene close_message(Play *play) {
    if (play->scene == SCENE_QUESTION) {
        return quiz_answer(play, play->menu.selected);
    }
    sounds_play_event(&play->sounds, PACK_SOUND_CLOSE_MESSAGE);
    if (progress_is_at_notice(play)) {
        return progress_close_notice(play);
    }
    if (play->scene == SCENE_FAILURE) {
        return progress_enter_stage(play, play->stage);
    }
    return play->scene == SCENE_SUCCESS || progress_current_stage(play)->is_message
               ? progress_next_stage(play)
               : SCENE_BOARD;
}

// This also serves a quiz's question, which is a message with a menu of answers.
static void press_in_message(Play *play, uint32_t button) {
    // The notice may come before any level has been started, when there is nothing to pause.
    if (button == BUTTON_MENU && !progress_is_at_notice(play)) {
        scenes_pause(play);
    } else if (button & (BUTTON_UP | BUTTON_DOWN) && play->menu.count > 0) {
        move_selection(play, button == BUTTON_DOWN);
    } else if (button == BUTTON_UNDO && play->message_part > 0) {
        show_part(play, play->message_part - 1);
    } else if (button == BUTTON_ACTION && play->message_has_more) {
        show_part(play, play->message_part + 1);
    } else if (button == BUTTON_ACTION) {
        play_show(play, close_message(play));
    }
}

static void press_in_credits(Play *play, uint32_t button) {
    if (button & (BUTTON_ACTION | BUTTON_RIGHT | BUTTON_DOWN) && play->message_has_more) {
        show_part(play, play->message_part + 1);
    } else if (button & (BUTTON_LEFT | BUTTON_UP) && play->message_part > 0) {
        show_part(play, play->message_part - 1);
    } else if (button & (BUTTON_ACTION | BUTTON_UNDO | BUTTON_MENU)) {
        play_show(play, SCENE_TITLE);
    }
}

void page_input_press(Play *play, uint32_t button) {
    if (button == BUTTON_ACTION && quiz_is_action_locked(play)) {
        return;
    }
    if (play->scene == SCENE_MESSAGE || scene_is_quiz(play->scene)) {
        press_in_message(play, button);
    } else if (play->scene == SCENE_CREDITS) {
        press_in_credits(play, button);
    } else if (play->scene == SCENE_LEVEL_LIST) {
        press_in_level_list(play, button);
    } else if (play->scene != SCENE_ENDING) {
        press_in_menu(play, button);
    } else if (button & (BUTTON_ACTION | BUTTON_MENU)) {
        play_show(play, SCENE_TITLE);
    }
}

bool page_input_step(Play *play) {
    const uint32_t button = buttons_take(&play->buttons).button;
    if (button != 0) {
        page_input_press(play, button);
    } else {
        quiz_update_action_lock(play);
    }
    return button != 0;
}
