#include "src/cli/player/build.h"

#include <stdlib.h>

#include "runtime/play/progress.h"

enum {
    INITIAL_WIDTH = 240, // until the window is drawn
    INITIAL_HEIGHT = 160,
    // After a poll the watcher waits this many times as long as the poll took, so that a game of
    // many files does not keep the processor busy.
    POLL_IDLE_RATIO = 150,
};

Build *build_new(const Options *options, DecodedClips *clips) {
    Build *build = check_allocation(calloc(1, sizeof *build));
    build->stamp = os_file_info(options->game).stamp;
    build->status = project_open(&build->project, options,
                                 (PackOptions){.clip_cache = decoded_clips_lookup(clips)});
    if (build->status == STATUS_DONE) {
        decoded_clips_sweep(clips);
    }
    build->stamp += project_disk(&build->project)->stamp;
    return build;
}

// Each file is examined by name. Unlike the kernel's notifications, that works in the same way for
// a file that is renamed into place, missing, behind a link or on a shared drive. Two polls must
// agree, so that a file is not read while an editor is still writing it.
bool file_watcher_poll(FileWatcher *watcher, const Build *build) {
    const double now = os_wall_seconds();
    if (now < watcher->next_poll_time) {
        return false;
    }
    const double began = os_thread_cpu_seconds();
    const Disk *disk = project_disk(&build->project);
    const uint64_t before = watcher->last_stamp;
    watcher->last_stamp = os_file_info(disk->path).stamp + disk_stamp(disk);
    if (watcher->last_stamp == build->stamp) {
        watcher->next_poll_time = now + (os_thread_cpu_seconds() - began) * POLL_IDLE_RATIO;
    }
    return watcher->last_stamp != build->stamp && watcher->last_stamp == before;
}

void build_start(Build *build, const char *data_folder, TurnHooks turn_hooks) {
    Project *project = &build->project;
    save_file_open(&build->save, project, project->input.path, data_folder);
    audio_init(&build->audio, project->pack);
    const PlayPlatform platform = {
        .screen_width = INITIAL_WIDTH,
        .screen_height = INITIAL_HEIGHT,
        .frame_microseconds = FRAME_MICROSECONDS,
        .storage = memory_storage(&build->save.memory),
        .memory = project_engine_memory(project, GAME_ANY_LEVEL),
        .audio = &build->audio,
        .key_names = KEYS_OF_KEYBOARD,
    };
    play_start(&build->play, project->pack, &platform);
    build->play.turns.turn_hooks = turn_hooks;
}

void build_free(Build *build) {
    if (build) {
        journal_free(&build->journal);
        free(build->save.memory.bytes);
        project_close(&build->project);
        free(build);
    }
}

bool build_is_in_story(const Build *build) {
    const Play *play = &build->play;
    const Scene scene = play->scene == SCENE_LEVEL_LIST ? play->scene_under_list : play->scene;
    return scene != SCENE_BOOT && scene != SCENE_TITLE && scene != SCENE_ASK_NEW_GAME &&
           scene != SCENE_CREDITS && scene != SCENE_ENDING;
}

uint32_t build_level(const Build *build) {
    const Play *play = &build->play;
    return build_is_in_story(build) && !progress_current_stage(play)->is_message
               ? progress_current_stage(play)->index + 1
               : 0;
}

// The title comes before the first stage, and the ending after the last.
bool build_skip_level(Build *build, bool is_forwards) {
    Play *play = &build->play;
    const Pack *pack = build->project.pack;
    const int64_t outside = play->scene == SCENE_ENDING ? (int64_t)pack->stages.count : -1;
    const int64_t step = is_forwards ? 1 : -1;
    for (int64_t index = (build_is_in_story(build) ? play->stage : outside) + step;
         index >= 0 && index < pack->stages.count; index += step) {
        const PackStage *stage = pack_stage(pack, (uint32_t)index);
        if (!stage->is_message) {
            play_show(play, progress_jump_to_level(play, stage->index));
            return true;
        }
    }
    return false;
}
