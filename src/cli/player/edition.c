#include "src/cli/player/edition.h"

#include <stdlib.h>

#include "runtime/play/story.h"

enum {
    INITIAL_WIDTH = 240, // until the window is drawn
    INITIAL_HEIGHT = 160,
    // After a poll the watcher waits this many times as long as the poll took, so that a game of
    // many files does not keep the processor busy.
    POLL_IDLE_RATIO = 150,
};

Edition *edition_build(const Options *options, DecodedClips *clips) {
    Edition *edition = allocated(calloc(1, sizeof *edition));
    edition->stamp = os_file_info(options->game).stamp;
    edition->status = project_open(&edition->project, options,
                                   (PackOptions){.clip_memory = decoded_clips_lookup(clips)});
    if (edition->status == STATUS_DONE) {
        decoded_clips_sweep(clips);
    }
    edition->stamp += project_disk(&edition->project)->stamp;
    return edition;
}

// Each file is examined by name. Unlike the kernel's notifications, that works in the same way for
// a file that is renamed into place, missing, behind a link or on a shared drive. Two polls must
// agree, so that a file is not read while an editor is still writing it.
bool lookout_sees_change(Lookout *watcher, const Edition *edition) {
    const double now = watch_clock();
    if (now < watcher->next_poll_time) {
        return false;
    }
    const double began = os_thread_cpu_seconds();
    const Disk *disk = project_disk(&edition->project);
    const uint64_t before = watcher->last_stamp;
    watcher->last_stamp = os_file_info(disk->path).stamp + disk_stamp(disk);
    if (watcher->last_stamp == edition->stamp) {
        watcher->next_poll_time = now + (os_thread_cpu_seconds() - began) * POLL_IDLE_RATIO;
    }
    return watcher->last_stamp != edition->stamp && watcher->last_stamp == before;
}

void edition_start(Edition *edition, const char *data_folder, Onlooker onlooker) {
    Project *project = &edition->project;
    save_file_open(&edition->save, project, project->input.path, data_folder);
    audio_init(&edition->audio, project->pack);
    const PlayPlatform platform = {
        .screen_width = INITIAL_WIDTH,
        .screen_height = INITIAL_HEIGHT,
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
    for (int64_t index = (edition_is_in_story(edition) ? play->stage : outside) + step;
         index >= 0 && index < pack->stages.count; index += step) {
        const PackStage *stage = pack_stage(pack, (uint32_t)index);
        if (!stage->is_message) {
            play_show(play, story_jump_to_level(play, stage->index));
            return true;
        }
    }
    return false;
}
