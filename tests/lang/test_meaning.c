// What sources mean, PuzzleScript's oddities included.
#include "tests/lang/source.h"

typedef struct {
    SourceParts parts;
    const char *moves;
    const char *board;
} ReplayCase;

#define GROUNDS .objects = "Sand S\nyellow\n\nMud M\nbrown", .legend = "Background = Sand or Mud"

// clang-format off
static const ReplayCase PLAYS[] = {
    // Ragged rows
    {{.levels = "P.C\n#\n..T#"}, "", "player||crate/wall|wall|wall/||target"},
    // Comments nest, span lines and do not end a level, unless spaces follow them
    {{.levels = "P. (a (b) c)\n(d\n\ne)\n(f) C#"}, "", "player|/crate|wall"},
    {{.levels = "P.\n(a) \nC#"}, "", "player|"},
    {{.legend = "X = Crate (a) and (b) Target", .levels = "PX"}, "", "player|crate target"},
    // A comment ends a rule
    {{.rules = "[ Crate ] -> [ ] (a) cancel", .levels = "P.C"}, "r", "|player|"},
    // An object in two layers is in the last
    {{.layers = "Wall", .levels = "P#"}, "r", "|player wall"},
    // Of two definitions, levels take the first and rules the last
    {{.legend = "X = Crate\nX = Wall", .rules = "[ X ] -> [ Target ]", .levels = "PX#"}, "x",
     "player|crate|target"},
    // Rules need no spaces round their punctuation, and ignore letter case
    {{.rules = "RIGHT[> PLAYER|crate]->[> player|> CRATE]", .levels = "pc."}, "r", "|player|crate"},
    // An aggregate is all of its objects
    {{.rules = "[ Stored ] -> [ Wall ]", .levels = "P@CT"}, "x", "player|wall|crate|target"},
    // A property is carried to another cell
    {{.rules = "right [ Anything | action P | ] -> [ | P | Anything ]", .levels = "TP."}, "x",
     "|player|target"},
    // Two names for a property are two unknowns
    {{.legend = "Other = Thing", .rules = "right [ action P | Thing | Other ] -> [ P | Other | Thing ]",
      .levels = "PC#"}, "x", "player|wall|crate"},
    // A vague motion is carried to another object
    {{.rules = "[ moving P ] [ Crate ] -> [ moving P ] [ moving Crate ]", .levels = "P.C."}, "r",
     "|player||crate"},
    // `^` is to the left of the rule's direction
    {{.rules = "right [ action P | C ] -> [ P | ^ C ]", .levels = "..\nPC"}, "x", "|crate/player|"},
    // A loop repeats its groups
    {{.rules = "startloop\nright [ T | no T ] -> [ | Crate ]\n[ Crate ] -> [ Target ]\nendloop",
      .levels = "T...\nP..."}, "x", "|||target/player|||"},
    // Faults that old games have. Of two objects with one name, the first counts
    {{.objects = "Crate\nred", .levels = "PC"}, "", "player|crate"},
    // A property with an object's name matches nothing, and nor does an aggregate with a repeat
    {{.legend = "Crate = Wall or Player", .rules = "[ Crate ] -> [ ]", .levels = "PC#"}, "x",
     "player|crate|wall"},
    {{.legend = "X = Stored and Crate", .rules = "[ X ] -> [ ]", .levels = "PX"}, "x",
     "player|crate target"},
    // In rules, a property follows an object's name to what the legend has made of it
    {{.legend = "Crate = Wall", .rules = "[ Anything ] -> [ ]", .levels = "PC#T"}, "x",
     "player|crate||"},
    // The objects named Background and Player stay so, whatever the legend says
    {{.legend = "Background = Background or Target\nPlayer = Crate", .levels = "P.C."}, "r",
     "|player||crate"},
    // Stray text, and lines that nothing needs, are passed over
    {{.prelude = "/* Play me */", .legend = "Spare =", .sounds = "Player 123", .layers = "Gone",
      .rules = "(why).\n[ Crate ] -> [ Wall ] ;\nendloop", .win = "Have fun", .levels = "PC"}, "x",
     "player|wall"},
    // Stray text parts a group, so the first rule does not run again
    {{.rules = "[ Target ] -> [ Wall ]\nand then\n+ [ Crate ] -> [ Target ]", .levels = "PC"}, "x",
     "player|target"},
    // On the right, a gap and an empty cell are alike
    {{.rules = "[ > Player | Crate ] -> [ ... | Player ]", .levels = "PC."}, "r", "|player|"},
    {{.rules = "[ P | ... | C ] -> [ P | | T ]", .levels = "P#C"}, "x", "player|wall|target"},
    // A command counts wherever it stands, and a repeated motion once
    {{.rules = "[ > > Player | Target ] cancel", .levels = "P.T"}, "rr", "|player|target"},
    // A late rule sets no motion
    {{.rules = "late [ Crate ] -> [ right Wall ]", .levels = "PC."}, "xx", "player|wall|"},
    // A rule whose arrow is inside brackets is all left side
    {{.rules = "[ Player ] [-> down [ Crate cancel ]", .levels = "P.C"}, "r", "player||crate"},
    // A dangling `and` leaves `some Crate`, so the first move wins
    {{.win = "some Crate on Target and", .levels = "P..C"}, "rr", "|player||crate"},
    // Letters beyond ASCII have case, and symbols may be glyphs
    {{.objects = "Ärger Ж\nred", .legend = "█ = ärger", .layers = "ÄRGER", .levels = "Pж█"}, "",
     "player|ärger|ärger"},
};
// clang-format on

static void sources_play_as_in_puzzlescript(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT(PLAYS); i++) {
        const CommandResult result = replay_source(source_of(PLAYS[i].parts), PLAYS[i].moves);
        assert_string_equal(board_text(result), PLAYS[i].board);
    }
}

static void bare_cells_get_the_first_ground_down_the_columns(void **state) {
    (void)state;
    const char *source = replaced(source_of((SourceParts){GROUNDS, .levels = "PS\nMP\n\nPP"}),
                                  "Background .\nblack\n", "");
    assert_string_equal(board_text(replay_source(source, "")), "mud player|sand/mud|mud player");
    assert_string_equal(board_text(replay_source(replaced(source, "PS\nMP\n", ""), "")),
                        "player sand|player sand");
}

static void messages_keep_their_case_and_parentheses(void **state) {
    (void)state;
    const Game *game = compile_parts((SourceParts){.rules = "[ P ] -> MESSAGE  Oh (Dear [me ",
                                                   .levels = "message A :(\nP.\nMessage\n.P"});
    assert_int_equal(game->message_count, 3);
    assert_string_equal(game->messages[0], "Oh (Dear [me");
    assert_string_equal(game->messages[1], "A :(");
    assert_string_equal(game->messages[2], "");
    assert_int_equal(game->level_count, 2);
}

static void options_are_understood(void **state) {
    (void)state;
    const Game *game = compile_parts(
        (SourceParts){.prelude = "TITLE The Pond (draft)\nhomepage https://example.org/A\n"
                                 "text_color Red\nbackground_color #1aF\ncolor_palette 8\n"
                                 "realtime_interval .25\nzoomscreen 9 X 7\nnoundo"});
    const Prelude prelude = game->prelude;
    assert_string_equal(prelude.title, "The Pond");
    assert_string_equal(prelude.author, "");
    assert_string_equal(prelude.homepage, "example.org/A");
    assert_int_equal(prelude.text_colour, 0xFFFF5555);
    assert_int_equal(prelude.background_colour, 0xFF11AAFF);
    assert_int_equal(prelude.realtime_ms, 250);
    assert_int_equal(prelude.again_ms, 150);
    assert_int_equal(game->art.modes[0].zoomscreen.width, 9);
    assert_int_equal(game->art.modes[0].zoomscreen.height, 7);
    assert_true(prelude.noundo && !prelude.norestart);
}

// Each pixel as 'r', 'b' or '.'.
static const char *sprite_of(const char *text) {
    const Game *game = compile_parts((SourceParts){.objects = text, .layers = "Gem"});
    const Colour *pixels = game_sprite(game, 0, game->object_count - 1);
    char *letters = arena_alloc(test_arena(), DEFAULT_SPRITE_SIZE * DEFAULT_SPRITE_SIZE + 1);
    for (size_t i = 0; i < (size_t)DEFAULT_SPRITE_SIZE * DEFAULT_SPRITE_SIZE; i++) {
        letters[i] = (char)(pixels[i] == 0xFFFF0000 ? 'r' : pixels[i] ? 'b' : '.');
    }
    return letters;
}

static void odd_sprites_are_drawn_as_in_puzzlescript(void **state) {
    (void)state;
    assert_string_equal(sprite_of("Gem\n#f00"), "rrrrrrrrrrrrrrrrrrrrrrrrr");
    assert_string_equal(
        sprite_of("Gem\n#f00#00f transparent\n01\n0 1 2 0 1\n1111100\n.(a)0...\n00000"),
        "rb...rb.rbbbbbb.r...rrrrr");
    assert_string_equal(sprite_of("Gem\n#f00 #00f\n01\n1."), "rrbbbrrbbbbb...bb...bb...");
}

static void sounds_are_listed_for_each_object(void **state) {
    (void)state;
    const Game *game = compile_parts((SourceParts){
        .sounds = "undo 7\nThing cantmove up horizontal 9\nThing create 7\nP action 5"});
    assert_int_equal(game->sound_count, 3);
    assert_int_equal(game->sounds[game->event_sounds[PACK_SOUND_UNDO]].seed, 7);
    assert_int_equal(game->event_sounds[PACK_SOUND_RESTART], NO_SOUND);
    assert_int_equal(game->object_sound_count, 4);
    assert_int_equal(game->object_sounds[1].motions,
                     1 << MOTION_UP | 1 << MOTION_LEFT | 1 << MOTION_RIGHT);
    assert_int_equal(game->object_sounds[2].objects.count, 2);
    assert_int_equal(game->object_sounds[3].motions, 1 << MOTION_ACTION);
}

static void win_conditions_are_understood(void **state) {
    (void)state;
    const char *const conditions[] = {"all Target on Crate", "no Stored", "any Thing on Target",
                                      "some Wall"};
    const int wins[] = {0, 0, 1, 0};
    for (size_t i = 0; i < COUNT(conditions); i++) {
        const CommandResult result =
            replay_source(source_of((SourceParts){.win = conditions[i], .levels = "P.@T"}), "r");
        assert_int_equal(json_is_true(json_object_get(result.json, "won")), wins[i]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sources_play_as_in_puzzlescript),
        cmocka_unit_test(bare_cells_get_the_first_ground_down_the_columns),
        cmocka_unit_test(messages_keep_their_case_and_parentheses),
        cmocka_unit_test(options_are_understood),
        cmocka_unit_test(odd_sprites_are_drawn_as_in_puzzlescript),
        cmocka_unit_test(sounds_are_listed_for_each_object),
        cmocka_unit_test(win_conditions_are_understood),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
