// Moving through the game: from stage to stage of the LEVELS section, saving on the way.
#pragma once

#include "runtime/play/play.h"

bool story_has_save(const Play *play);
const PackStage *story_stage(const Play *play);

// Each of these sets the stage, and returns the scene to show.
Scene story_new_game(Play *play);
Scene story_continue(Play *play);
Scene story_next_stage(Play *play);
Scene story_enter_stage(Play *play, uint32_t stage);
// Always with the same random seed.
Scene story_jump_to_level(Play *play, uint32_t level);
// Into the pack's start level.
Scene story_boot(Play *play);
// Aims the camera afresh at the level that the engine holds.
Scene story_face_board(Play *play);

void story_save_level_start(Play *play);
void story_save_checkpoint(Play *play);
void story_save_win(Play *play);

// Whether an autosave is wanted.
bool story_owes_save(const Play *play);
// The song of the message, or of the place where the player is.
void story_play_song(const Play *play);
