#include "src/cli/player/edition.h"

#include <stdlib.h>

#include "runtime/play/story.h"

enum {
    FIRST_WIDTH = 240, // until the window is drawn
    FIRST_HEIGHT = 160,
};

Edition *edition_build(const Options *options, Recordings *recordings) {
    Edition *edition = allocated(calloc(1, sizeof *edition));
    edition->stamp = file_stamp(options->game);
    edition->status = project_open(&edition->project, options,
                                   (PackOptions){.clip_memory = recordings_memory(recordings)});
    if (edition->status == STATUS_DONE) {
        recordings_sweep(recordings);
    }
    edition->stamp += edition->project.disk.stamp;
    return edition;
}

uint64_t edition_stamp(const Edition *edition) {
    const Disk *disk = &edition->project.disk;
    return file_stamp(disk->options->game) + disk_stamp(disk);
}

void edition_start(Edition *edition, const char *data_folder, Onlooker onlooker) {
    Project *project = &edition->project;
    save_file_open(&edition->save, project, project->disk.options->game, data_folder);
    audio_init(&edition->audio, project->pack);
    const PlayPlatform platform = {
        .screen_width = FIRST_WIDTH,
        .screen_height = FIRST_HEIGHT,
        .frame_microseconds = FRAME_MICROSECONDS,
        .storage = memory_storage(&edition->save.memory),
        .memory = project_engine_memory(project, GAME_ANY_LEVEL),
        .audio = &edition->audio,
        .key_names = KEYS_OF_KEYBOARD,
    };
    play_start(&edition->play, project->pack, &platform);
    edition->play.turns.onlooker = onlooker;
}

void edition_free(Edition *edition) {
    if (edition) {
        journal_free(&edition->journal);
        free(edition->save.memory.bytes);
        project_close(&edition->project);
        free(edition);
    }
}

bool edition_is_in_story(const Edition *edition) {
    const Play *play = &edition->play;
    const Scene scene = play->scene == SCENE_LEVEL_LIST ? play->scene_under_list : play->scene;
    return scene != SCENE_BOOT && scene != SCENE_TITLE && scene != SCENE_ASK_NEW_GAME &&
           scene != SCENE_CREDITS && scene != SCENE_ENDING;
}

uint32_t edition_level(const Edition *edition) {
    const Play *play = &edition->play;
    return edition_is_in_story(edition) && !story_stage(play)->is_message
               ? story_stage(play)->index + 1
               : 0;
}

// The title comes before the first stage, and the ending after the last.
bool edition_skip(Edition *edition, bool is_forwards) {
    Play *play = &edition->play;
    const Pack *pack = edition->project.pack;
    const int64_t outside = play->scene == SCENE_ENDING ? (int64_t)pack->stages.count : -1;
    const int64_t step = is_forwards ? 1 : -1;
    for (int64_t at = (edition_is_in_story(edition) ? play->stage : outside) + step;
         at >= 0 && at < pack->stages.count; at += step) {
        const PackStage *stage = pack_stage(pack, (uint32_t)at);
        if (!stage->is_message) {
            play_show(play, story_jump_to_level(play, stage->index));
            return true;
        }
    }
    return false;
}
