// Random play in generated levels and worlds. The same presses are played twice: once with the
// power cut straight after some of the saves, and once unbroken. The two must agree after every
// press. In the worlds, no coin or key may ever be gained or lost.
//
// An argument gives another number of games, and a second one the first seed.
#include <stdlib.h>
#include <string.h>

#include "runtime/rules/board_query.h"
#include "src/base/hash.h"
#include "tests/world/item_game.h"

enum {
    PRESSES = 250,
    MAPS = 4,
    WIDTH = 5,
    HEIGHT = 4,
};

static uint32_t game_count = 250;
static uint32_t first_seed;

// ---- Games ----

// The first and last columns are left open for the start and the doors. No trap is on an edge,
// because a hero who came in on one could restart for ever.
static char *random_rows(uint32_t *random, const char *letters) {
    char *rows = ARENA_NEW(test_arena(), char, (WIDTH + 1) * HEIGHT);
    for (uint32_t i = 0; i < (WIDTH + 1) * HEIGHT - 1; i++) {
        const uint32_t x = i % (WIDTH + 1);
        const char letter = letters[random_below(random, (uint32_t)strlen(letters))];
        const bool is_on_edge = i < WIDTH || i > (WIDTH + 1) * (HEIGHT - 1);
        const bool is_open = x == 0 || x == WIDTH - 1 || (is_on_edge && letter == 'T');
        rows[i] = (char)(x == WIDTH ? ' ' : is_open ? '.' : letter);
    }
    return rows;
}

static const char *door(uint32_t x, uint32_t y, const char *name, const char *to) {
    return point_object_xml("door", x, y, name, text_property("to", to));
}

static const char *random_world(uint32_t *random, bool has_twin) {
    const char *const doors[MAPS] = {
        door(0, HEIGHT - 1, "out", "m3.tmx#in"),
        TEXT("%s%s", door(0, 0, "here", "there"), door(WIDTH - 1, HEIGHT - 1, "there", "here")),
        point_object_xml("landing", 0, 0, NULL, NULL), door(WIDTH - 1, 0, "in", "m0.tmx#out")};
    WorldMapSpec maps[MAPS];
    for (uint32_t i = 0; i < MAPS; i++) {
        char *rows = random_rows(random, ".......#***kkLLcccBBFFOTD");
        rows[0] = i == 0 ? 'P' : '.';
        rows[1] = (char)(i == MAPS - 1 ? 'G' : i == 0 && has_twin ? 'Q' : rows[1]);
        rows[2] = (char)(i == 1 ? 'G' : rows[2]);
        maps[i] = item_map((WorldMapSpec){
            TEXT("m%u", i), (int32_t)(i % 2 * WIDTH), (int32_t)(i / 2 * HEIGHT), rows,
            i % 2 ? NULL : text_property("town", TEXT("Town %u", i)), doors[i], false});
    }
    save_world_maps(maps, MAPS);
    return "world land.world";
}

static const char *random_level(uint32_t *random, bool has_twin) {
    char *rows = random_rows(random, ".....#**kLcBFFFFOTDD");
    rows[0] = 'P';
    rows[1] = (char)(has_twin ? 'Q' : rows[1]);
    rows[strlen(rows) - 1] = 'G';
    for (char *space; (space = strchr(rows, ' '));) {
        *space = '\n';
    }
    return TEXT("%s%s", random_below(random, 2) ? "move_limit 30\n" : "", rows);
}

// ---- What must agree ----

typedef struct {
    uint32_t board;
    uint32_t other_maps;
    WorldPlace place;
    uint32_t steps;
    uint32_t status;
    uint32_t has_won;
} Snapshot;

static uint32_t hash_position(uint32_t hash, const Position *position) {
    const uint8_t *bytes = (const void *)position->planes;
    for (uint32_t i = 0; i < position->plane_count * position->level->plane_bytes; i++) {
        hash = hash_number(hash, bytes[i]);
    }
    return hash;
}

static uint32_t hash_map(uint32_t hash, const GameState *game, uint32_t map) {
    for (uint32_t object = 0; object < game->pack->objects.count; object++) {
        const uint8_t *plane = game_map_plane(game, map, object);
        for (uint32_t i = 0; i < game_map_level(game, map)->plane_bytes; i++) {
            hash = hash_number(hash, plane[i]);
        }
    }
    return hash;
}

static Snapshot snapshot_of(const GameState *game) {
    Snapshot snapshot = {.board = hash_position(HASH_START, engine_position(game->engine)),
                         .place = game_hero_place(game),
                         .steps = game_scalars(game).steps,
                         .status = game_scalars(game).status,
                         .has_won = game->won};
    for (uint32_t map = 0; game->has_surroundings && map < MAPS; map++) {
        if (map != snapshot.place.map) {
            snapshot.other_maps = hash_map(snapshot.other_maps, game, map);
        }
    }
    return snapshot;
}

// ---- Playing ----

typedef struct {
    uint32_t seed;
    uint32_t features;
    bool conserves; // a second player does not leave his map, and can walk off with things
    const CompiledGame *compiled;
    SaveMemory *save_memory;
    HostGame *host;
    // A capital letter is a press whose first message is followed at once by Restart.
    char presses[PRESSES + 1];
    Snapshot snapshots[PRESSES];
    uint32_t breaks;
    uint32_t breaks_in_chains;
} Trial;

// Steps through one frame. Returns false, with the frame unfinished, if the power is cut.
static bool run_frame(Trial *trial, uint32_t buttons, bool cuts_power) {
    Play *play = &trial->host->play;
    const uint32_t written = trial->save_memory->written;
    play_sample_buttons(play, buttons);
    while (play_step(play)) {
        if (cuts_power && trial->save_memory->written != written && !play->game.won) {
            return false;
        }
    }
    return true;
}

// Continue leads straight to the board, and no turn is played before the caller's next frame.
static void cut_power(Trial *trial) {
    trial->breaks++;
    trial->breaks_in_chains += trial->host->play.game.again != AGAIN_NONE;
    trial->host = host_start(trial->compiled, trial->save_memory);
    Play *play = &trial->host->play;
    assert_int_equal(selected_option(trial->host), LABEL_CONTINUE);
    play_sample_buttons(play, BUTTON_ACTION);
    play_step(play);
    assert_int_equal(play->scene, SCENE_BOARD);
}

static void play_press(Trial *trial, char letter, bool cuts_power) {
    const Play *play = &trial->host->play;
    bool restarts = letter < 'a';
    uint32_t next = button_of((char)(letter | ' '));
    for (uint32_t frames = 0; play->scene != SCENE_WON; frames++) {
        if (frames == 60 * SECOND) {
            fail_msg("seed %u, features %#x: no rest after %s", trial->seed, trial->features,
                     trial->presses);
        }
        const uint32_t buttons = frames % 2 ? 0 : next;
        next = frames % 2 ? next : 0;
        const bool has_power = run_frame(trial, buttons, cuts_power);
        const bool has_message = play->scene == SCENE_MESSAGE;
        if (!has_power) {
            cut_power(trial);
        } else if (has_message) {
            run_frame(trial, 0, false);
            play_sample_buttons(&trial->host->play, BUTTON_ACTION);
            play_step(&trial->host->play);
        }
        if (has_message && restarts) {
            tap_while_busy(trial->host, "s");
            restarts = false;
        }
        if (frames > 0 && !has_message && has_power && play_sleep_ms(play) > 0) {
            break;
        }
    }
}

static void start(Trial *trial, uint32_t storage_size) {
    static SaveMemory save_memory;
    save_memory = (SaveMemory){.size = storage_size};
    trial->save_memory = &save_memory;
    trial->host = switch_on(trial->compiled, &save_memory);
}

static void assert_conserved(const Trial *trial, uint32_t coins, int32_t keys) {
    const HostGame *host = trial->host;
    uint32_t x;
    uint32_t y;
    if (engine_find_player(host->play.game.engine, &x, &y) &&
        (count_coins(host) != coins || count_spare_keys(host) != keys)) {
        fail_msg("seed %u, features %#x: %u coins and %d spare keys have become %u and %d after %s",
                 trial->seed, trial->features, coins, keys, count_coins(host),
                 count_spare_keys(host), trial->presses);
    }
}

// Undo is not saved, so only what has been played since the last break is undone.
static void play_with_breaks(Trial *trial, uint32_t *random) {
    static const char LETTERS[] = "uuudddlllrrrrUDLRxxxzzzsf";
    const GameState *game = &trial->host->play.game;
    const uint32_t coins = trial->conserves ? count_coins(trial->host) : 0;
    const int32_t keys = trial->conserves ? count_spare_keys(trial->host) : 0;
    uint32_t undoable = 0;
    for (uint32_t i = 0; i < PRESSES && !game->won; i++) {
        const uint32_t board = snapshot_of(game).board;
        const uint32_t breaks = trial->breaks;
        char letter = LETTERS[random_below(random, sizeof LETTERS - 1)];
        letter = (char)(letter == 'z' && undoable == 0 ? 'd' : letter);
        trial->presses[i] = letter;
        play_press(trial, letter, random_below(random, 5) == 0);
        assert_false(trial->host->play.slots.is_full);
        trial->snapshots[i] = snapshot_of(game);
        undoable = letter == 'z' ? undoable - 1 : undoable + (board != trial->snapshots[i].board);
        undoable = breaks == trial->breaks ? undoable : 0;
        if (trial->conserves) {
            assert_conserved(trial, coins, keys);
        }
    }
}

static void play_unbroken(Trial *trial) {
    for (uint32_t i = 0; trial->presses[i]; i++) {
        play_press(trial, trial->presses[i], false);
        const Snapshot due = snapshot_of(&trial->host->play.game);
        const Snapshot *got = &trial->snapshots[i];
        if (memcmp(&due, got, sizeof due) != 0) {
            fail_msg("seed %u, features %#x: after %.*s, board %x/%x, other maps %x/%x, hero "
                     "%d,%d/%d,%d, steps %u/%u, status %u/%u",
                     trial->seed, trial->features, (int)i + 1, trial->presses, due.board,
                     got->board, due.other_maps, got->other_maps, due.place.x, due.place.y,
                     got->place.x, got->place.y, due.steps, got->steps, due.status, got->status);
        }
    }
}

// Every other game has the least storage that is said to be enough.
static void try_games(bool is_world) {
    uint32_t breaks = 0;
    uint32_t breaks_in_chains = 0;
    for (uint32_t seed = first_seed; seed < first_seed + game_count; seed++) {
        uint32_t random = hash_number(HASH_START, seed) * 0x9E3779B1U;
        Trial trial = {seed, .features = is_world ? 0 : ITEMS_CHECKPOINTS};
        trial.features |= random_below(&random, ITEMS_ALL + 1);
        trial.features &= random_below(&random, 3) ? ~(uint32_t)ITEMS_NOTHING_CARRIED : ITEMS_ALL;
        const bool has_twin = random_below(&random, 4) == 0;
        const char *levels = (is_world ? random_world : random_level)(&random, has_twin);
        trial.conserves = is_world && !has_twin && !(trial.features & ITEMS_NOTHING_CARRIED);
        trial.compiled = compile_game_file(save_item_game(trial.features, levels), 0);
        const uint32_t size = seed % 2 ? play_storage_needed(trial.compiled->pack) : 0;
        start(&trial, size);
        play_with_breaks(&trial, &random);
        start(&trial, size);
        play_unbroken(&trial);
        breaks += trial.breaks;
        breaks_in_chains += trial.breaks_in_chains;
    }
    print_message("%u breaks, %u of them in chains\n", breaks, breaks_in_chains);
    assert_true(breaks >= game_count && breaks_in_chains > 0);
}

static void continue_changes_nothing_in_levels(void **state) {
    (void)state;
    try_games(false);
}

static void continue_changes_nothing_in_worlds(void **state) {
    (void)state;
    try_games(true);
}

int main(int argc, char **argv) {
    game_count = argc > 1 ? (uint32_t)strtoul(argv[1], NULL, 10) : game_count;
    first_seed = argc > 2 ? (uint32_t)strtoul(argv[2], NULL, 10) : 0;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(continue_changes_nothing_in_levels),
        cmocka_unit_test(continue_changes_nothing_in_worlds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
