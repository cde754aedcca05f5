// The calls that a platform makes. Play is a state machine over scenes, and each step does a little
// work in the current one:
//
//     title -> (ask) -> message <-> board -> won -> (quiz) -> ... -> ending -> title
//                          \-> pause <-/
//
// On the board, turns.c decides which turn to play and animator.c shows it. On a page, page_input.c
// handles the buttons. progress.c chooses and saves the stage, and scenes.c puts each scene on
// screen.
#include "runtime/play/play.h"

#include <string.h>

#include "runtime/play/internal.h"
#include "runtime/rules/board_query.h"

enum {
    NO_OPTION = -1,
    WIN_PAUSE_MS = 500,
    AUTOSAVE_DELAY_MS = 500, // Counted from the end of a timed step.
};

// ---- The board ----

static bool step_board(Play *play) {
    if (play->game.won) {
        play->scene = SCENE_WON;
        if (!quiz_current(play)) {
            progress_save_win(play);
        }
        return false;
    }
    const TurnsResult result = turns_step(&play->turns);
    if (result == TURNS_PLAYED) {
        animator_after_turn(&play->animator, play->buttons.now);
        progress_play_song(play);
        scenes_show_rule_message(play);
    } else if (result == TURNS_MENU_REQUESTED) {
        scenes_pause(play);
    }
    animator_advance(&play->animator, play->buttons.now);
    play->board_stepped_at = play->buttons.now;
    return result != TURNS_IDLE;
}

static bool step_won(Play *play) {
    animator_advance(&play->animator, play->buttons.now);
    buttons_discard_until(&play->buttons, 0);
    if (!buttons_has_elapsed(&play->buttons, play->board_stepped_at, WIN_PAUSE_MS)) {
        return false;
    }
    play_show(play, quiz_current(play) ? quiz_ask(play, 0) : progress_next_stage(play));
    return true;
}

// ---- Starting and stepping ----

// A save that is not this game's own is read as empty, but is overwritten last.
static void open_saves(Play *play, const Pack *pack, Storage storage, Storage other_storage) {
    const SaveKinship kinship = saves_find(&play->slots, storage, pack);
    play->has_other_storage = other_storage.size > 0;
    play->other_slots = play->slots;
    const bool has_other = play->has_other_storage
                               ? saves_find(&play->other_slots, other_storage, pack) != SAVE_FOREIGN
                               : kinship == SAVE_RELATED;
    play->other_slots.length = has_other ? play->other_slots.length : 0;
    play->slots.length = kinship == SAVE_OWN ? play->slots.length : 0;
}

void play_start(Play *play, const Pack *pack, const PlayPlatform *platform) {
    memset(play, 0, sizeof *play);
    play->screen_width = platform->screen_width;
    play->screen_height = platform->screen_height;
    play->key_names = platform->key_names;
    play->screen.names_keyboard = platform->key_names == KEYS_OF_KEYBOARD;
    play->buttons.frame_microseconds = platform->frame_microseconds;
    open_saves(play, pack, platform->storage, platform->other_storage);
    play->sounds = (Sounds){pack, pack->audio ? platform->audio : NULL, 0};
    turns_init(&play->turns, &play->game, &play->buttons, &play->sounds, platform->memory);
    animator_init(&play->animator, &play->game, &play->screen, platform->frame_microseconds);
    play->animator.has_hud = platform->has_touch_screen;
    progress_load_switches(play);
    // A game that starts in a level waits for the first step to enter it. By then the buttons are
    // being sampled, and can interrupt an opening turn that loops.
    if (pack->start_level == 0) {
        play_show(play, SCENE_TITLE);
    }
}

void play_sample_buttons(Play *play, uint32_t held) {
    buttons_sample(&play->buttons, held);
}

// The game is saved once the player stops walking, so that saving drops no frame of the walk and
// does not wear out an EEPROM.
static bool is_time_to_autosave(const Play *play) {
    const TurnScheduler *turns = &play->turns;
    const uint32_t wait_ms = turns->timing.step_microseconds / MILLISECOND + AUTOSAVE_DELAY_MS;
    return progress_needs_autosave(play) &&
           (play->scene != SCENE_BOARD ||
            buttons_has_elapsed(&play->buttons, turns->last_step, wait_ms));
}

bool play_step(Play *play) {
    // Saving takes a step of its own, so that the turn that reached the checkpoint is shown first.
    if (play->turns.has_new_checkpoint || is_time_to_autosave(play)) {
        play->turns.has_new_checkpoint = false;
        progress_save_position(play);
        return true;
    }
    // A game that boots into a level may reach a checkpoint, or win, with nobody playing.
    play->may_save |= play->buttons.head != 0;
    if (play->scene == SCENE_BOOT) {
        play_show(play, progress_boot(play));
        return true;
    }
    if (play->scene == SCENE_BOARD) {
        return step_board(play);
    }
    return play->scene == SCENE_WON ? step_won(play) : page_input_step(play);
}

void play_save_pending(Play *play) {
    if (play->turns.unfinished == TURN_KIND_NONE &&
        (play->turns.has_new_checkpoint || progress_needs_autosave(play))) {
        play->turns.has_new_checkpoint = false;
        progress_save_position(play);
    }
}

static void recompose_page(Play *play) {
    if (play->scene != SCENE_BOOT && play->scene != SCENE_BOARD && play->scene != SCENE_WON) {
        scenes_compose_page(play);
    }
}

void play_resize(Play *play, uint16_t screen_width, uint16_t screen_height) {
    if (screen_width == play->screen_width && screen_height == play->screen_height) {
        return;
    }
    play->screen_width = screen_width;
    play->screen_height = screen_height;
    play->message_part = 0; // The message now splits into different parts.
    play->screen.revision++;
    if (play->game.level) {
        animator_reset_camera(&play->animator, screen_width, screen_height);
    }
    recompose_page(play);
}

void play_set_key_names(Play *play, KeyNames key_names) {
    if (key_names != play->key_names) {
        play->key_names = key_names;
        play->screen.names_keyboard = key_names == KEYS_OF_KEYBOARD;
        recompose_page(play);
    }
}

void play_select(Play *play, uint8_t option) {
    if (option != play->menu.selected) {
        play->menu.selected = option;
        recompose_page(play);
    }
}

uint32_t play_storage_needed(const Pack *pack) {
    return saves_storage_needed(pack);
}

uint32_t play_storage_wanted(const Pack *pack) {
    return saves_storage_wanted(pack);
}

// ---- Sleeping ----

static uint32_t board_sleep_ms(const Play *play) {
    const GameState *game = &play->game;
    if (play->buttons.held || game->won || game->again != AGAIN_NONE ||
        play->turns.timing.tick_ms || game->hero_motion != HERO_STANDING ||
        buttons_peek(&play->buttons) || progress_needs_autosave(play)) {
        return 0;
    }
    return animator_is_static(&play->animator) ? SLEEP_UNTIL_PRESSED
                                               : animator_ms_until_change(&play->animator);
}

// A page changes only when a button is pressed, but the pause after a win and a quiz's lock need
// time to pass.
uint32_t play_sleep_ms(const Play *play) {
    if (play->scene == SCENE_BOARD) {
        return board_sleep_ms(play);
    }
    return play->scene == SCENE_WON || quiz_is_action_locked(play) ? 0 : SLEEP_UNTIL_PRESSED;
}

// ---- The pointer ----

static int32_t option_at(const Play *play, int32_t x, int32_t y) {
    const Page *page = &play->screen.page;
    if (play->screen.kind != SCREEN_PAGE || play->menu.count == 0 ||
        abs_i32(x - play->screen_width / 2) > page->option_half_width * page->zoom) {
        return NO_OPTION;
    }
    const int32_t below_top = y - page->menu_top * page->zoom;
    const int32_t row = below_top / (page->option_height * page->zoom);
    return below_top >= 0 && row < play->menu.count ? row : NO_OPTION;
}

// Returns the distance along one axis from the centre of a cell to the centre of a pixel.
static int32_t half_pixels_from_cell_centre(int32_t cell, int32_t cell_pixels, int32_t pixel) {
    return 2 * pixel + 1 - (2 * cell + 1) * cell_pixels;
}

// Returns the button that leads from the player towards a pixel. With no player on the board, the
// direction is taken from the middle of the view.
static uint32_t button_on_board(const Play *play, int32_t x, int32_t y) {
    const View *view = &play->screen.view;
    uint32_t column = view->left + view->columns / 2U;
    uint32_t row = view->top + view->rows / 2U;
    if (engine_find_player(play->game.engine, &column, &row)) {
        column += play->screen.appearance.left;
        row += play->screen.appearance.top;
    }
    const int32_t cell_pixels = view->cell_size;
    const int32_t dx = half_pixels_from_cell_centre((int32_t)column - view->left, cell_pixels,
                                                    x - view_x_of(view, view->left));
    const int32_t dy = half_pixels_from_cell_centre((int32_t)row - view->top, cell_pixels,
                                                    y - view_y_of(view, view->top));
    if (abs_i32(dx) < cell_pixels && abs_i32(dy) < cell_pixels) {
        return BUTTON_ACTION;
    }
    if (abs_i32(dx) >= abs_i32(dy)) {
        return dx < 0 ? BUTTON_LEFT : BUTTON_RIGHT;
    }
    return dy < 0 ? BUTTON_UP : BUTTON_DOWN;
}

void play_pointer_move(Play *play, int32_t x, int32_t y) {
    const int32_t option = option_at(play, x, y);
    if (option != NO_OPTION) {
        play_select(play, (uint8_t)option);
    }
}

// A click becomes a button press, so it can do nothing that the buttons cannot.
void play_pointer_click(Play *play, int32_t x, int32_t y) {
    if (play->screen.kind == SCREEN_BOARD) {
        buttons_press(&play->buttons, button_on_board(play, x, y));
    } else if (play->menu.count == 0 || option_at(play, x, y) != NO_OPTION) {
        play_pointer_move(play, x, y);
        buttons_press(&play->buttons, BUTTON_ACTION);
    }
}

// ---- Saves that other windows share ----

SaveKinship play_save_kinship(Storage storage, const Pack *pack) {
    SaveSlots slots;
    return saves_find(&slots, storage, pack);
}

SaveKinship play_offer_kinship(Storage storage, const Pack *pack) {
    SaveSlots slots;
    const SaveKinship kinship = saves_find(&slots, storage, pack);
    Progress progress;
    const bool is_worth_offering =
        kinship != SAVE_FOREIGN &&
        (saves_read(&slots, pack, &progress) || saves_has_more_ticks(&slots, NULL, pack));
    return is_worth_offering ? kinship : SAVE_FOREIGN;
}

uint32_t play_progress_checksum(const Play *play) {
    return saves_progress_checksum(&play->slots);
}

void play_reload_saves(Play *play, Storage storage, Storage other_storage,
                       uint32_t checksum_before) {
    open_saves(play, play->game.pack, storage, other_storage);
    play->is_save_contested |= play_progress_checksum(play) != checksum_before;
    // The title may have gained or lost an option. If not, the player's selection must stay.
    if (play->scene == SCENE_TITLE &&
        memcmp(scenes_menu(play).options, play->menu.options, sizeof play->menu.options) != 0) {
        play_show(play, SCENE_TITLE);
    } else if (play->scene == SCENE_LEVEL_LIST) {
        scenes_compose_page(play);
    }
}
