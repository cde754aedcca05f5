// The options of a game's prelude. This is the only list of them: the parser, its suggestions, the
// struct Prelude, the pack's flags and fields, and the pack writer are all made from these rows.
//
// There are three kinds of row. Each ends with a sentence of help for authors.
//
//   FLAG(name, constant, bit, help)
//       An option with no value. It sets the bool `Prelude.name`, and `constant` in Pack.flags.
//       Choose a bit that no other row uses, and that format/pack.h does not.
//   TIME(name, field, default, help)
//       A number of seconds, kept as milliseconds in `Prelude.field` and `Pack.field`.
//   OTHER(name, kind, help, ...)
//       An option that the runtime does not read directly. `kind` is an OptionKind, and the rest
//       sets more members of its Option: both are in src/lang/keywords.h. IN_GAME and IN_MODE name
//       the member of Game or of ArtMode that receives the value.
#pragma once

// Pass this for a kind of row that is of no interest.
#define SKIP_ROW(...)
// Declares the struct member of a TIME row.
#define OPTION_TIME_FIELD(name, field, ...) uint32_t field;

// clang-format off
#define FOR_EACH_OPTION(FLAG, TIME, OTHER) \
    OTHER(title, OPTION_TEXT, "Names the game.", IN_GAME(prelude.title)) \
    OTHER(author, OPTION_TEXT, "Names the game's author.", IN_GAME(prelude.author)) \
    OTHER(homepage, OPTION_URL, "Gives the author's web address.", IN_GAME(prelude.homepage)) \
    OTHER(color_palette, OPTION_PALETTE, "Chooses what the colour names mean.", NOT_STORED) \
    OTHER(background_color, OPTION_COLOUR, "Sets the colour of the screen.", \
          IN_GAME(prelude.background_colour), .default_value = BLACK) \
    OTHER(text_color, OPTION_COLOUR, "Sets the colour of text.", \
          IN_GAME(prelude.text_colour), .default_value = WHITE) \
    TIME(key_repeat_interval, key_repeat_ms, 150, "Sets how often a held button repeats.") \
    TIME(again_interval, again_ms, 150, "Sets the time between `again` turns.") \
    TIME(realtime_interval, realtime_ms, 0, "Plays a turn with no input this often.") \
    OTHER(sprite_size, OPTION_SPRITE_SIZE, "Sets the width and height of sprites, in pixels.", \
          IN_MODE(sprite_size), .is_extension = true) \
    OTHER(flickscreen, OPTION_SCREEN_SIZE, "Shows the level one screen of cells at a time.", \
          IN_MODE(flickscreen)) \
    OTHER(zoomscreen, OPTION_SCREEN_SIZE, "Shows this many cells around the player.", \
          IN_MODE(zoomscreen)) \
    OTHER(smoothscreen, OPTION_SMOOTHSCREEN, "Follows the player with a camera that glides.", \
          IN_MODE(smoothscreen), .is_extension = true) \
    OTHER(art_mode, OPTION_ART_MODE, "Starts one of two sets of art for the player to choose.", \
          .is_extension = true) \
    OTHER(tween_length, OPTION_SECONDS, "Slides objects from cell to cell in this time.", \
          IN_GAME(art.tween_ms), .is_extension = true) \
    OTHER(animate_interval, OPTION_SECONDS, "Sets how long each frame of a sprite is shown.", \
          IN_GAME(art.animate_ms), .default_value = 250, .is_extension = true) \
    OTHER(youtube, OPTION_TEXT, "Is accepted, and has no effect.", NOT_STORED) \
    OTHER(music, OPTION_SONG, "Plays this song from the title screen on.", IN_GAME(title_music)) \
    OTHER(title_picture, OPTION_PICTURE, "Shows this PNG file on the title screen.", \
          IN_GAME(title_picture)) \
    OTHER(credits, OPTION_CREDIT, "Adds a line to the credits.", NOT_STORED) \
    FLAG(run_rules_on_level_start, PACK_RUN_RULES_ON_LEVEL_START, 0, \
         "Runs the rules once before the first move.") \
    FLAG(require_player_movement, PACK_REQUIRE_PLAYER_MOVEMENT, 1, \
         "Cancels a move in which no player moves.") \
    FLAG(throttle_movement, PACK_THROTTLE_MOVEMENT, 2, \
         "Makes tapping a direction no faster than holding it.") \
    FLAG(norepeat_action, PACK_NO_REPEAT_ACTION, 3, "Stops a held action button repeating.") \
    FLAG(noaction, PACK_NO_ACTION, 4, "Turns the action button off.") \
    FLAG(noundo, PACK_NO_UNDO, 5, "Turns the undo button off.") \
    FLAG(norestart, PACK_NO_RESTART, 6, "Turns the restart button off.") \
    FLAG(scanline, PACK_SCANLINE, 7, "Draws only every other line of pixels.") \
    FLAG(status_line, PACK_STATUS_TEXT, 12, "Keeps a strip free for the `status` command.") \
    FLAG(step_counter, PACK_STEP_COUNTER, 10, "Counts the player's moves in the status line.") \
    FLAG(level_select, PACK_LEVEL_SELECT, 11, "Lets the player choose a level from a list.") \
    OTHER(debug, OPTION_FLAG, "Is accepted, and has no effect.", NOT_STORED) \
    OTHER(verbose_logging, OPTION_FLAG, "Is accepted, and has no effect.", NOT_STORED)
// clang-format on
