#include "tests/world/item_game.h"

#include <string.h>
#include <strings.h>

#include "runtime/game/placement.h"
#include "runtime/play/progress.h"

static const char LETTERS[] = "PQ*kLcBFOTDG";
static const char *const CLASSES[] = {"start", "Twin", "Crate", "Key",  "Lock", "Coin",
                                      "Chest", "Flag", "Pit",   "Trap", "Die",  "Gem"};

static const char DEFINITIONS[] =
    "OBJECTS\n\nBackground .\nblack\n\nWall #\ngray\n\nHero P\nwhite\n\nHeroLeft\nwhite\n\n"
    "Twin Q\npink\n\nHasKey\ntransparent\n\nPurse1\ntransparent\n\nPurse2\ntransparent\n\n"
    "Purse3\ntransparent\n\nCrate *\norange\n\nKey k\nyellow\n\nLock L\nred\n\n"
    "Opening\ndarkred\n\nAjar\ndarkred\n\nCoin c\nyellow\n\nSparkle\nwhite\n\nChest B\nbrown\n\n"
    "Flag F\ngreen\n\nPit O\ndarkgray\n\nTrap T\npurple\n\nDie D\nblue\n\nGem G\nlightblue\n\n"
    "LEGEND\nBody = Hero or HeroLeft\nPurse = Purse1 or Purse2 or Purse3\n"
    "Item = HasKey or Purse\nPlayer = Body or Twin or Item\n"
    "Loose = Key or Coin or Sparkle or Gem\nSOUNDS\nCOLLISIONLAYERS\nBackground\n"
    "Flag, Pit, Trap\nLoose\nBody, Twin, Wall, Crate, Lock, Opening, Ajar, Chest, Die\n"
    "HasKey\nPurse\n";

// A rule is used if the game has all the features that it needs, and none that it shuns.
static const struct {
    uint32_t needs;
    uint32_t shuns;
    const char *text;
} RULES[] = {
    {0, 0, "[ moving Item ] -> [ stationary Item ]"},
    {ITEMS_FACING, 0, "[ left Hero ] -> [ left HeroLeft ]\n[ right HeroLeft ] -> [ right Hero ]"},
    {0, 0, "[ > Body | Crate ] -> [ > Body | > Crate ]"},
    {0, 0, "[ > Body | Chest no Loose ] -> [ Body | Coin ] status Opened"},
    {0, ITEMS_SLOW | ITEMS_NOTHING_CARRIED, "[ > Body HasKey | Lock ] -> [ Body | ]"},
    {ITEMS_SLOW, 0,
     "[ Ajar ] -> [ ]\n[ Opening ] -> [ Ajar ] again message Creak\n"
     "[ Sparkle Body Purse2 ] -> [ Body Purse3 ]\n[ Sparkle Body Purse1 ] -> [ Body Purse2 ]"},
    {ITEMS_SLOW, ITEMS_NOTHING_CARRIED,
     "[ Sparkle Body no Purse ] -> [ Body Purse1 ]\n"
     "[ > Body HasKey | Lock ] -> [ Body | Opening ] again message Click"},
    {ITEMS_SLOW | ITEMS_NOTHING_CARRIED, 0, "[ > Body | Lock ] -> [ Body | Opening ] again"},
    {ITEMS_DROPPED_KEYS, ITEMS_NOTHING_CARRIED,
     "[ action Body HasKey no Loose ] -> [ Body Key ]\n"
     "[ action Body no HasKey Key ] -> [ Body HasKey ]"},
    {ITEMS_PUSHED_COINS, ITEMS_NOTHING_CARRIED,
     "[ > Body | Coin ] -> [ > Body | > Coin ]\n"
     "[ action Body Purse2 | Coin ] -> [ Body Purse3 | ]\n"
     "[ action Body Purse1 | Coin ] -> [ Body Purse2 | ]\n"
     "[ action Body no Purse | Coin ] -> [ Body Purse1 | ]"},
    {ITEMS_RANDOM, 0, "[ moving Body ] [ stationary Die ] -> [ moving Body ] [ randomdir Die ]"},
    {0, 0, "late [ Item no Body | Body ] -> [ | Item Body ]\nlate [ Body Gem ] -> [ Body ]"},
    {0, ITEMS_DROPPED_KEYS | ITEMS_NOTHING_CARRIED,
     "late [ Body no HasKey Key ] -> [ Body HasKey ] status Key"},
    {0, ITEMS_SLOW | ITEMS_NOTHING_CARRIED,
     "late [ Body Purse2 Coin ] -> [ Body Purse3 ]\nlate [ Body Purse1 Coin ] -> [ Body Purse2 ]\n"
     "late [ Body no Purse Coin ] -> [ Body Purse1 ]"},
    {ITEMS_SLOW, ITEMS_NOTHING_CARRIED,
     "late [ Body no Purse3 Coin ] -> [ Body Sparkle ] again message Shiny"},
    {ITEMS_CHECKPOINTS, 0, "late [ Body Flag ] -> checkpoint"},
    {ITEMS_DEATH, 0, "late [ Player Pit ] -> [ Pit ]\nlate [ Body Trap ] -> restart"},
};

WorldMapSpec item_map(WorldMapSpec map_spec) {
    char *rows = arena_copy(test_arena(), map_spec.rows, strlen(map_spec.rows) + 1);
    const uint32_t stride = (uint32_t)strcspn(rows, " ") + 1;
    map_spec.rows = rows;
    map_spec.objects = map_spec.objects ? map_spec.objects : "";
    for (uint32_t i = 0; rows[i]; i++) {
        const char *letter = strchr(LETTERS, rows[i]);
        if (letter) {
            rows[i] = '.';
            map_spec.objects = TEXT(
                "%s%s", map_spec.objects,
                point_object_xml(CLASSES[letter - LETTERS], i % stride, i / stride, NULL, NULL));
        }
    }
    return map_spec;
}

const char *save_item_game(uint32_t features, const char *levels) {
    const char *rules = "";
    for (size_t i = 0; i < COUNT(RULES); i++) {
        if ((features & RULES[i].needs) == RULES[i].needs && !(features & RULES[i].shuns)) {
            rules = TEXT("%s%s\n", rules, RULES[i].text);
        }
    }
    return scratch_file(
        "game.txt",
        TEXT("title Items\nsprite_size 16\nstatus_line\n%s\n%sRULES\n%sWINCONDITIONS\nno Gem\n"
             "LEVELS\n%s\n",
             features & ITEMS_START_RULES ? "run_rules_on_level_start\n" : "", DEFINITIONS, rules,
             levels));
}

void save_two_maps(const char *left_rows, const char *right_rows) {
    SAVE_WORLD(item_map((WorldMapSpec){"a", .rows = left_rows}),
               item_map((WorldMapSpec){"b", (int32_t)strcspn(left_rows, " "), .rows = right_rows}));
}

const char *save_many_part_game(uint32_t count) {
    const char *objects = "";
    const char *players = "";
    const char *layers = "";
    const char *parts = "";
    for (uint32_t i = 1; i < count; i++) {
        objects = TEXT("%sPart%u\nred\n\n", objects, i);
        players = TEXT("%s or Part%u", players, i);
        layers = TEXT("%sPart%u\n", layers, i);
        parts = TEXT("%s Part%u", parts, i);
    }
    save_two_maps("PB.", "...");
    return scratch_file("game.txt",
                        TEXT("title Parts\nsprite_size 16\nOBJECTS\n\nBackground .\nblack\n\n"
                             "Hero\nwhite\n\nChest\nbrown\n\n%sLEGEND\nPlayer = Hero%s\nSOUNDS\n"
                             "COLLISIONLAYERS\nBackground\nChest\nHero\n%sRULES\n"
                             "late [ Hero Chest ] -> [ Hero%s ]\nWINCONDITIONS\nLEVELS\n"
                             "world land.world\n",
                             objects, players, layers, parts));
}

uint32_t count_everywhere(const HostGame *host, const char *name) {
    const GameState *game = &host->play.game;
    uint32_t object = 0;
    while (strcasecmp(host->compiled->game->objects[object].name, name) != 0) {
        object++;
        assert_true(object < host->compiled->game->object_count);
    }
    uint32_t count = 0;
    for (uint32_t map = 0; map < pack_level_world(game->pack, game->level)->maps.count; map++) {
        const uint8_t *plane = game_map_plane(game, map, object);
        for (uint32_t i = 0; i < game_map_level(game, map)->plane_bytes; i++) {
            count += bit_count(plane[i]);
        }
    }
    return count;
}

uint32_t count_coins(const HostGame *host) {
    return count_everywhere(host, "Coin") + count_everywhere(host, "Chest") +
           count_everywhere(host, "Sparkle") + count_everywhere(host, "Purse1") +
           2 * count_everywhere(host, "Purse2") + 3 * count_everywhere(host, "Purse3");
}

int32_t count_spare_keys(const HostGame *host) {
    return (int32_t)(count_everywhere(host, "Key") + count_everywhere(host, "HasKey")) -
           (int32_t)count_everywhere(host, "Lock");
}

void settle(HostGame *host) {
    const Play *play = &host->play;
    for (uint32_t frames = 0; play->scene != SCENE_WON && play->scene != SCENE_ENDING; frames++) {
        assert_true(frames < 60 * SECOND);
        assert_false(play->scene == SCENE_MESSAGE &&
                     play->message == pack_lost_progress_message(play->game.pack));
        if (play->scene == SCENE_MESSAGE) {
            tap(host, "x");
        } else if (play_sleep_ms(play) > 0) {
            break;
        } else {
            idle(host, 1);
        }
    }
}

HostGame *switch_on(const CompiledGame *compiled, SaveMemory *save_memory) {
    HostGame *host = host_start(compiled, save_memory);
    tap(host, "x");
    settle(host);
    return host;
}

void play_settled(HostGame *host, const char *letters) {
    for (; *letters; letters++) {
        tap(host, (const char[]){*letters, '\0'});
        settle(host);
    }
}
