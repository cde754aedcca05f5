// A text's picture if it has one. Otherwise the board, standing still, while a level is in hand,
// and the title between levels. A menu leaves what it has opened over.
#include "runtime/play/touch/upper.h"

#include "format/story.h"
#include "runtime/play/pages/pages.h"
#include "runtime/play/quiz.h"
#include "runtime/play/story.h"

static Scene scene_beneath(const Play *play) {
    const Scene scene = play->scene == SCENE_LEVEL_LIST ? play->scene_under_list : play->scene;
    return scene == SCENE_PAUSE ? play->paused_scene : scene;
}

static Backdrop backdrop_of(const Play *play) {
    const Scene scene = scene_beneath(play);
    Backdrop backdrop = {BACKDROP_TITLE, 0, play->director.art_mode, SCENE_BOOT};
    const bool is_text = scene == SCENE_MESSAGE || quiz_has_scene(scene);
    if (is_text) {
        backdrop.picture = pack_message_picture(play->game.pack, play->message);
    }
    if (backdrop.picture) {
        backdrop.kind = BACKDROP_PICTURE;
    } else if (scene == SCENE_BOARD || (is_text && !story_stage(play)->is_message)) {
        backdrop.kind = BACKDROP_BOARD;
        backdrop.scene = play->scene;
    }
    return backdrop;
}

static void compose(Play *play, Backdrop backdrop) {
    Page *page = &play->screen.page;
    Sheet sheet = sheet_start(play->game.pack, page, play->screen_width, play->screen_height);
    page->art_mode = (uint16_t)backdrop.art_mode;
    if (backdrop.kind == BACKDROP_TITLE) {
        pages_title_alone(sheet);
    } else {
        sheet_centre_picture(&sheet, backdrop.picture);
    }
}

void upper_show(Play *play, Backdrop *shown) {
    const Backdrop backdrop = backdrop_of(play);
    const bool is_board = backdrop.kind == BACKDROP_BOARD;
    if (is_board) {
        director_settle(&play->director, play->buttons.now);
    }
    if (backdrop.kind != shown->kind || backdrop.picture != shown->picture ||
        backdrop.art_mode != shown->art_mode || backdrop.scene != shown->scene) {
        if (!is_board) {
            compose(play, backdrop);
        }
        play->screen.kind = is_board ? SCREEN_BOARD : SCREEN_PAGE;
        play->screen.revision++;
    }
    *shown = backdrop;
}
