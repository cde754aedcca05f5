#include "runtime/play/scenes.h"

#include "format/story.h"
#include "runtime/play/art_switch.h"
#include "runtime/play/pages/credits.h"
#include "runtime/play/pages/level_list.h"
#include "runtime/play/pages/pages.h"
#include "runtime/play/pages/quiz_pages.h"
#include "runtime/play/quiz.h"
#include "runtime/play/story.h"

static uint32_t level_number(const Play *play) {
    return story_stage(play)->is_message ? 0 : story_stage(play)->index + 1;
}

void scenes_note_more(Play *play, bool has_more) {
    play->message_has_more = has_more;
    if (play->scene == SCENE_QUESTION) {
        play->menu.count = has_more ? 0 : PACK_ANSWERS;
    }
}

void scenes_compose_page(Play *play) {
    if (play->director.has_hud) {
        play->owes_page = true;
        return;
    }
    Sheet sheet =
        sheet_start(play->game.pack, &play->screen.page, play->screen_width, play->screen_height);
    play->screen.page.art_mode = (uint16_t)play->director.art_mode;
    sheet.key_names = play->key_names;
    if (play->scene == SCENE_TITLE) {
        pages_title(sheet, &play->menu);
    } else if (play->scene == SCENE_ASK_NEW_GAME) {
        pages_ask_new_game(sheet, &play->menu);
    } else if (play->scene == SCENE_PAUSE) {
        pages_pause(sheet, &play->menu, level_number(play));
    } else if (play->scene == SCENE_LEVEL_LIST) {
        level_list_compose(sheet, &play->menu, &play->slots);
    } else if (play->scene == SCENE_MESSAGE) {
        play->message_has_more = pages_message(sheet, play->message, play->message_part);
    } else if (play->scene == SCENE_QUESTION) {
        scenes_note_more(play, quiz_pages_question(sheet, quiz_of(play), play->quiz.question,
                                                   play->menu.selected, play->message_part));
    } else if (quiz_has_scene(play->scene)) {
        play->message_has_more = quiz_pages_verdict(
            sheet, play->message, play->scene == SCENE_SUCCESS, play->message_part);
    } else if (play->scene == SCENE_CREDITS) {
        play->message_has_more = credits_compose(sheet, play->message_part);
    } else {
        pages_ending(sheet);
    }
    play->screen.kind = SCREEN_PAGE;
    play->screen.revision++;
}

static void offer(Menu *menu, PackLabel option, bool is_available) {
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
        offer(&menu, LABEL_NEW_GAME, true);
        offer(&menu, LABEL_CONTINUE, story_has_save(play));
        menu.selected = (uint8_t)(menu.count - 1);
        offer(&menu, LABEL_CHOOSE_LEVEL, has_list);
        offer(&menu, LABEL_SHOW_CREDITS, pack_story(play->game.pack)->credit_count > 0);
    } else if (play->scene == SCENE_QUESTION) {
        menu.count = PACK_ANSWERS;
    } else if (play->scene == SCENE_ASK_NEW_GAME) {
        offer(&menu, LABEL_KEEP_PROGRESS, true);
        offer(&menu, LABEL_START_OVER, true);
    } else if (play->scene == SCENE_PAUSE) {
        // Over a rule's message too, which an endless chain may bring back at once.
        const bool is_in_level = level_number(play) > 0 && !quiz_has_scene(play->paused_scene);
        const uint32_t muted = play->sounds.muted;
        offer(&menu, LABEL_RESUME, true);
        offer(&menu, LABEL_UNDO_MOVE, is_in_level && !(flags & PACK_NO_UNDO));
        offer(&menu, LABEL_RESTART_LEVEL, is_in_level && !(flags & PACK_NO_RESTART));
        offer(&menu, muted & MUTE_MUSIC ? LABEL_MUSIC_OFF : LABEL_MUSIC_ON,
              sounds_have_music(&play->sounds));
        offer(&menu, muted & MUTE_EFFECTS ? LABEL_EFFECTS_OFF : LABEL_EFFECTS_ON,
              sounds_have_effects(&play->sounds));
        offer(&menu, art_switch_label(play), pack_art(play->game.pack)->mode_count > 1);
        offer(&menu, LABEL_CHOOSE_LEVEL, has_list);
        offer(&menu, LABEL_QUIT, true);
    }
    return menu;
}

static bool is_before_play(const Play *play, Scene scene) {
    scene = scene == SCENE_LEVEL_LIST ? play->scene_under_list : scene;
    return scene == SCENE_TITLE || scene == SCENE_ASK_NEW_GAME || scene == SCENE_CREDITS;
}

// A page that a menu was only covering is not announced again.
static void announce(const Play *play, Scene scene) {
    const Sounds *sounds = &play->sounds;
    if (scene == SCENE_TITLE && !is_before_play(play, play->scene)) {
        sounds_announce(sounds, PACK_SOUND_TITLE_SCREEN);
    } else if ((scene == SCENE_MESSAGE || scene == SCENE_SUCCESS || scene == SCENE_FAILURE) &&
               (play->scene != SCENE_PAUSE || play->paused_scene != scene)) {
        sounds_announce(sounds, PACK_SOUND_SHOW_MESSAGE);
    } else if (scene == SCENE_ENDING) {
        sounds_announce(sounds, PACK_SOUND_END_GAME);
    }
}

static void show_page(Play *play, Scene scene) {
    announce(play, scene);
    play->scene = scene;
    play->menu = scenes_menu(play);
    quiz_hold_back(play);
    scenes_compose_page(play);
}

// A rule's message comes before the board, and so before a win or the next `again` turn.
bool scenes_show_rule_message(Play *play) {
    if (play->turns.message == NO_MESSAGE) {
        return false;
    }
    play->message = play->turns.message;
    play->message_part = 0;
    play->turns.message = NO_MESSAGE;
    buttons_skip_to(&play->buttons, 0); // they were meant for the board
    show_page(play, SCENE_MESSAGE);
    return true;
}

void play_show(Play *play, Scene scene) {
    if (is_before_play(play, scene)) {
        sounds_play_title_song(&play->sounds);
    } else {
        story_play_song(play);
    }
    if (scene != SCENE_BOARD) {
        show_page(play, scene);
    } else if (!scenes_show_rule_message(play)) {
        play->scene = SCENE_BOARD;
        play->board_at = play->buttons.now;
        play->screen.kind = SCREEN_BOARD;
        play->screen.revision++;
        buttons_stop_repeating(&play->buttons);
        turns_resume(&play->turns);
        director_settle(&play->director, play->buttons.now);
    }
}

void scenes_pause(Play *play) {
    play->paused_scene = play->scene;
    play_show(play, SCENE_PAUSE);
}
