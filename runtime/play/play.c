// The scenes, and what each button does in them.
//
//     title -> (ask) -> message <-> board -> won -> ... -> ending -> title
//                          \-> pause <-/
//
// Pages answer to presses and never to held buttons, so one press cannot close two of them.
#include "runtime/play/play.h"

#include <string.h>

#include "runtime/play/art_switch.h"
#include "runtime/play/level_list.h"
#include "runtime/play/pages.h"
#include "runtime/play/saves.h"
#include "runtime/play/story.h"
#include "src/pack/format_story.h"

enum {
    WIN_PAUSE_MS = 500,
};

// ---- Showing a scene ----

static uint32_t level_number(const Play *play) {
    return story_stage(play)->is_message ? 0 : story_stage(play)->index + 1;
}

static void compose_page(Play *play) {
    Sheet sheet =
        sheet_start(play->engine.pack, &play->screen.page, play->screen_width, play->screen_height);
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

static Menu menu_of_scene(const Play *play) {
    const uint32_t flags = play->engine.pack->flags;
    const bool has_list = pack_story(play->engine.pack)->sections.count > 0;
    Menu menu = {0};
    if (play->scene == SCENE_LEVEL_LIST) {
        menu = level_list_menu(play->engine.pack,
                               level_list_section_of(play->engine.pack, play->stage));
    } else if (play->scene == SCENE_TITLE) {
        offer(&menu, LABEL_NEW_GAME, true);
        offer(&menu, LABEL_CONTINUE, story_has_save(play));
        menu.selected = (uint8_t)(menu.count - 1);
        offer(&menu, LABEL_CHOOSE_LEVEL, has_list);
    } else if (play->scene == SCENE_ASK_NEW_GAME) {
        offer(&menu, LABEL_KEEP_PROGRESS, true);
        offer(&menu, LABEL_START_OVER, true);
    } else if (play->scene == SCENE_PAUSE) {
        // Over a rule's message too, which an endless chain may bring back at once.
        const bool is_in_level = level_number(play) > 0;
        const uint32_t muted = play->sounds.muted;
        offer(&menu, LABEL_RESUME, true);
        offer(&menu, LABEL_UNDO_MOVE, is_in_level && !(flags & PACK_NO_UNDO));
        offer(&menu, LABEL_RESTART_LEVEL, is_in_level && !(flags & PACK_NO_RESTART));
        offer(&menu, muted & MUTE_MUSIC ? LABEL_MUSIC_OFF : LABEL_MUSIC_ON,
              sounds_have_music(&play->sounds));
        offer(&menu, muted & MUTE_EFFECTS ? LABEL_EFFECTS_OFF : LABEL_EFFECTS_ON,
              sounds_have_effects(&play->sounds));
        offer(&menu, art_switch_label(play), pack_art(play->engine.pack)->mode_count > 1);
        offer(&menu, LABEL_CHOOSE_LEVEL, has_list);
        offer(&menu, LABEL_QUIT, true);
    }
    return menu;
}

static bool is_before_play(const Play *play, Scene scene) {
    scene = scene == SCENE_LEVEL_LIST ? play->scene_under_list : scene;
    return scene == SCENE_TITLE || scene == SCENE_ASK_NEW_GAME;
}

// A page that a menu was only covering is not announced again.
static void announce(const Play *play, Scene scene) {
    const Sounds *sounds = &play->sounds;
    if (scene == SCENE_TITLE && !is_before_play(play, play->scene)) {
        sounds_announce(sounds, PACK_SOUND_TITLE_SCREEN);
    } else if (scene == SCENE_MESSAGE &&
               (play->scene != SCENE_PAUSE || play->paused_scene != scene)) {
        sounds_announce(sounds, PACK_SOUND_SHOW_MESSAGE);
    } else if (scene == SCENE_ENDING) {
        sounds_announce(sounds, PACK_SOUND_END_GAME);
    }
}

static void show_page(Play *play, Scene scene) {
    announce(play, scene);
    play->scene = scene;
    play->menu = menu_of_scene(play);
    compose_page(play);
}

// A rule's message comes before the board, and so before a win or the next `again` turn.
static bool show_rule_message(Play *play) {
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

static void show(Play *play, Scene scene) {
    if (is_before_play(play, scene)) {
        sounds_play_title_song(&play->sounds);
    } else {
        sounds_play_stage_song(&play->sounds, play->stage);
    }
    if (scene != SCENE_BOARD) {
        show_page(play, scene);
    } else if (!show_rule_message(play)) {
        play->scene = SCENE_BOARD;
        play->screen.kind = SCREEN_BOARD;
        play->screen.revision++;
        buttons_stop_repeating(&play->buttons);
        turns_resume(&play->turns);
        director_settle(&play->director, play->buttons.now);
    }
}

static void open_pause_menu(Play *play) {
    play->paused_scene = play->scene;
    show(play, SCENE_PAUSE);
}

// ---- Pages ----

static Scene go_back(Play *play, uint32_t button) {
    turns_go_back(&play->turns, button);
    director_follow(&play->director, play->buttons.now);
    return SCENE_BOARD;
}

static Scene choose(Play *play, PackLabel option) {
    switch (option) {
    case LABEL_NEW_GAME:
        return story_has_save(play) ? SCENE_ASK_NEW_GAME : story_new_game(play);
    case LABEL_START_OVER:
        return story_new_game(play);
    case LABEL_CONTINUE:
        return story_continue(play);
    case LABEL_CHOOSE_LEVEL:
        play->scene_under_list = play->scene;
        return SCENE_LEVEL_LIST;
    case LABEL_RESUME:
        return play->paused_scene;
    case LABEL_UNDO_MOVE:
        return go_back(play, BUTTON_UNDO);
    case LABEL_RESTART_LEVEL:
        return go_back(play, BUTTON_RESTART);
    default:
        return SCENE_TITLE;
    }
}

// A menu of two does not wrap round, so an extra Down on the title stays on Continue.
static void move_selection(Play *play, bool is_down) {
    Menu *menu = &play->menu;
    const uint8_t last = (uint8_t)(menu->count - 1);
    if (menu->selected != (is_down ? last : 0)) {
        menu->selected = (uint8_t)(is_down ? menu->selected + 1 : menu->selected - 1);
    } else if (menu->count > 2) {
        menu->selected = is_down ? 0 : last;
    }
    compose_page(play);
}

// The MUTE_ bit that an option switches, or 0.
static uint32_t mute_of(PackLabel option) {
    if (option == LABEL_MUSIC_ON || option == LABEL_MUSIC_OFF) {
        return MUTE_MUSIC;
    }
    return option == LABEL_EFFECTS_ON || option == LABEL_EFFECTS_OFF ? MUTE_EFFECTS : 0;
}

static bool is_switch(PackLabel option) {
    return mute_of(option) || option == LABEL_FIRST_ART || option == LABEL_SECOND_ART;
}

static void flip_switch(Play *play, PackLabel option) {
    const uint8_t selected = play->menu.selected;
    if (mute_of(option)) {
        play->sounds.muted ^= mute_of(option);
        sounds_play_stage_song(&play->sounds, play->stage);
        saves_write_muted(&play->slots, play->sounds.muted);
    } else {
        art_switch_flip(play);
    }
    play->menu = menu_of_scene(play);
    play->menu.selected = selected;
    compose_page(play);
}

static void press_in_menu(Play *play, uint32_t button) {
    const bool is_pause = play->scene == SCENE_PAUSE;
    const bool is_escape_key = button == BUTTON_MENU && play->key_names == KEYS_OF_KEYBOARD;
    const PackLabel option = play->menu.options[play->menu.selected];
    if (button & (BUTTON_UP | BUTTON_DOWN)) {
        move_selection(play, button == BUTTON_DOWN);
    } else if (is_switch(option) && (button & BUTTONS_MOVES)) {
        flip_switch(play, option);
    } else if (is_pause && (button & (BUTTON_UNDO | BUTTON_MENU))) {
        show(play, play->paused_scene);
    } else if (button == BUTTON_UNDO || is_escape_key) {
        show(play, SCENE_TITLE);
    } else if (button & (BUTTON_ACTION | BUTTON_MENU)) {
        show(play, choose(play, option));
    }
}

static void press_in_level_list(Play *play, uint32_t button) {
    const Pack *pack = play->engine.pack;
    Menu *menu = &play->menu;
    const bool wants_more =
        button == BUTTON_ACTION && menu->options[menu->selected] == LABEL_MORE_LEVELS;
    if (button & (BUTTON_UP | BUTTON_DOWN)) {
        move_selection(play, button == BUTTON_DOWN);
    } else if (button & (BUTTON_LEFT | BUTTON_RIGHT) || wants_more) {
        *menu = level_list_turn(pack, menu, button != BUTTON_LEFT);
        compose_page(play);
    } else if (button == BUTTON_ACTION) {
        const PackSection *section = pack_section(pack, menu->first_section + menu->selected);
        show(play, story_enter_stage(play, section->first_stage));
    } else if (button & (BUTTON_UNDO | BUTTON_MENU)) {
        show(play, play->scene_under_list);
    }
}

static void press_in_message(Play *play, uint32_t button) {
    if (button == BUTTON_MENU) {
        open_pause_menu(play);
    } else if (button == BUTTON_UNDO && play->message_part > 0) {
        play->message_part--;
        compose_page(play);
    } else if (button == BUTTON_ACTION && play->message_has_more) {
        play->message_part++;
        compose_page(play);
    } else if (button == BUTTON_ACTION) {
        sounds_announce(&play->sounds, PACK_SOUND_CLOSE_MESSAGE);
        show(play, story_stage(play)->is_message ? story_next_stage(play) : SCENE_BOARD);
    }
}

static bool step_page(Play *play) {
    const uint32_t button = buttons_take(&play->buttons).button;
    if (button == 0) {
        return false;
    }
    if (play->scene == SCENE_MESSAGE) {
        press_in_message(play, button);
    } else if (play->scene == SCENE_LEVEL_LIST) {
        press_in_level_list(play, button);
    } else if (play->scene != SCENE_ENDING) {
        press_in_menu(play, button);
    } else if (button & (BUTTON_ACTION | BUTTON_MENU)) {
        show(play, SCENE_TITLE);
    }
    return true;
}

// ---- The board ----

static bool step_board(Play *play) {
    if (play->engine.won) {
        play->scene = SCENE_WON;
        play->won_at = play->buttons.now;
        story_save_win(play);
        return false;
    }
    const TurnsResult result = turns_step(&play->turns);
    if (result == TURNS_PLAYED) {
        director_follow(&play->director, play->buttons.now);
        show_rule_message(play);
    } else if (result == TURNS_WANT_MENU) {
        open_pause_menu(play);
    }
    director_advance(&play->director, play->buttons.now);
    return result != TURNS_IDLE;
}

static bool step_won(Play *play) {
    director_advance(&play->director, play->buttons.now);
    buttons_skip_to(&play->buttons, 0);
    if (!buttons_waited(&play->buttons, play->won_at, WIN_PAUSE_MS)) {
        return false;
    }
    show(play, story_next_stage(play));
    return true;
}

// ---- The platform's calls ----

void play_start(Play *play, const Pack *pack, const PlayPlatform *platform) {
    memset(play, 0, sizeof *play);
    play->screen_width = platform->screen_width;
    play->screen_height = platform->screen_height;
    play->key_names = platform->key_names;
    play->buttons.frame_microseconds = platform->frame_microseconds;
    slots_open(&play->slots, platform->storage, pack->game_id);
    play->sounds =
        (Sounds){pack, pack->audio ? platform->audio : NULL, saves_read_muted(&play->slots)};
    turns_init(&play->turns, &play->engine, &play->buttons, &play->sounds, platform->memory);
    director_init(&play->director, &play->engine, &play->screen, platform->frame_microseconds);
    art_switch_restore(play);
    // A level waits for the first step, when buttons can end an opening turn that loops.
    if (pack->start_level == 0) {
        show(play, SCENE_TITLE);
    }
}

void play_sample_buttons(Play *play, uint32_t held) {
    buttons_sample(&play->buttons, held);
}

bool play_step(Play *play) {
    // A step of its own, so that the turn that reached the checkpoint is on screen first.
    if (play->turns.has_new_checkpoint) {
        play->turns.has_new_checkpoint = false;
        story_save_checkpoint(play);
        return true;
    }
    // A game that boots into a level may reach a checkpoint, or win, with nobody playing.
    play->may_save |= play->buttons.head != 0;
    if (play->scene == SCENE_BOOT) {
        show(play, story_jump_to_level(play, play->engine.pack->start_level - 1));
        return true;
    }
    if (play->scene == SCENE_BOARD) {
        return step_board(play);
    }
    return play->scene == SCENE_WON ? step_won(play) : step_page(play);
}

void play_show(Play *play, Scene scene) {
    show(play, scene);
}

static void compose_again(Play *play) {
    if (play->scene != SCENE_BOOT && play->screen.kind == SCREEN_PAGE) {
        compose_page(play);
    }
}

void play_resize(Play *play, uint16_t screen_width, uint16_t screen_height) {
    if (screen_width == play->screen_width && screen_height == play->screen_height) {
        return;
    }
    play->screen_width = screen_width;
    play->screen_height = screen_height;
    play->message_part = 0; // the parts are now others
    play->screen.revision++;
    if (play->engine.level) {
        director_frame(&play->director, screen_width, screen_height);
    }
    compose_again(play);
}

void play_name_keys(Play *play, KeyNames key_names) {
    if (key_names != play->key_names) {
        play->key_names = key_names;
        compose_again(play);
    }
}

void play_select(Play *play, uint8_t option) {
    if (option != play->menu.selected) {
        play->menu.selected = option;
        compose_again(play);
    }
}

uint32_t play_storage_needed(const Pack *pack) {
    return saves_storage_needed(pack);
}
