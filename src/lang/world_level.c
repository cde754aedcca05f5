// Turns a Tiled world into one level.
//
//   world_line = "world" file
//
// Each map becomes a board, as it would for a `map` line. The player's objects are then removed
// from every board, because the game places the hero on whichever map he enters.
#include <string.h>

#include "runtime/base/integers.h"
#include "src/lang/levels.h"
#include "src/lang/queries.h"

typedef struct {
    Compiler *compiler;
    const TiledWorld *tiled_world;
    GameWorld *world;
    bool has_found_player;
} WorldBuilder;

static bool is_game_object(void *context, const char *class_name) {
    const Token token = token_trim(token_of(class_name));
    if (!token.size || find_bad_byte(token.text, token.size)) {
        return false;
    }
    const Name *name = find_name(context, token);
    return name->in_levels || name->in_rules;
}

// Returns the objects of a cell that are the player's or, if `of_player` is false, the others.
static ObjectSet filter_by_player(Compiler *compiler, ObjectSet cell, bool of_player) {
    ObjectBits bits = {0};
    for (uint32_t i = 0; i < cell.count; i++) {
        if (objects_contain(compiler->game->player.set, cell.objects[i]) == of_player) {
            bits_add(&bits, cell.objects[i]);
        }
    }
    return intern_set(compiler, &bits)->objects;
}

// The first player that a map places becomes the hero, and the world starts in that cell.
static void find_hero(WorldBuilder *builder, const Level *board, uint32_t map, uint32_t content) {
    const ObjectFilter player = builder->compiler->game->player;
    const ObjectSet found = filter_by_player(builder->compiler, board->contents[content], true);
    if (builder->has_found_player || found.count < (player.needs_all ? player.set.count : 1) ||
        !found.count) {
        return;
    }
    uint32_t cell = 0;
    while (board->cells[cell] != content) {
        cell++;
    }
    builder->has_found_player = true;
    builder->world->hero = found;
    builder->world->start = (WorldPlace){(uint16_t)map, (int16_t)(cell % board->width),
                                         (int16_t)(cell / board->width), WORLD_DOWN};
}

static Level read_board(WorldBuilder *builder, uint32_t map, Token line) {
    Compiler *compiler = builder->compiler;
    Level board = level_from_map(compiler, builder->tiled_world->maps.items[map].map, line);
    ObjectSet *contents = ARENA_NEW(compiler->arena, ObjectSet, board.content_count);
    for (uint32_t i = 0; i < board.content_count && !compiler->lexer.halted; i++) {
        find_hero(builder, &board, map, i);
        contents[i] = filter_by_player(compiler, board.contents[i], false);
    }
    board.contents = contents;
    board.line = line.line;
    board.cell_flags = builder->tiled_world->maps.items[map].cells;
    return board;
}

// Returns the map where the world starts, with the hero on it.
static Level opening_level(Compiler *compiler, const GameWorld *world) {
    Level level = world->boards[world->start.map];
    const uint32_t start = (uint32_t)world->start.y * level.width + (uint32_t)world->start.x;
    const ObjectSet before = level.contents[level.cells[start]];
    const Game *game = compiler->game;
    ObjectBits bits = {0};
    for (uint32_t i = 0; i < world->hero.count; i++) {
        bits_add(&bits, world->hero.objects[i]);
    }
    const InternedSet *hero = intern_set(compiler, &bits);
    for (uint32_t i = 0; i < before.count; i++) {
        if (set_object_on_layer(hero, game->layers[game->objects[before.objects[i]].layer]) ==
            NOT_FOUND) {
            bits_add(&bits, before.objects[i]);
        }
    }
    ObjectSet *contents = ARENA_NEW(compiler->arena, ObjectSet, level.content_count + 1);
    memcpy(contents, level.contents, level.content_count * sizeof *contents);
    contents[level.content_count] = intern_set(compiler, &bits)->objects;
    uint16_t *cells =
        arena_copy(compiler->arena, level.cells, sizeof *cells * level.width * level.height);
    cells[start] = (uint16_t)level.content_count++;
    level.contents = contents;
    level.cells = cells;
    level.world = world;
    return level;
}

// Adds a message and returns its index. Line breaks in Tiled's text become spaces.
static uint32_t add_map_text(Compiler *compiler, const char *written, FilePlace place) {
    const size_t size = strlen(written);
    char *text = arena_string(compiler->arena, written, size);
    for (char *letter = text; *letter; letter++) {
        *letter = (char)((uint8_t)*letter < ' ' ? ' ' : *letter);
    }
    if (find_bad_byte(text, size) || size > MAX_SIGN_BYTES) {
        report_in_map(compiler, SEVERITY_ERROR, place,
                      "this text is not Unicode, or is longer than 4,000 bytes");
        return WORLD_NONE;
    }
    const uint32_t index = add_message(compiler, token_trim((Token){text, (uint32_t)size, 0}));
    if (index >= WORLD_NONE) {
        report_in_map(compiler, SEVERITY_ERROR, place, "with this the game passes 65,535 messages");
    }
    return index;
}

// Adds the signs' texts and then the maps' names. Returns the index of each map's name.
static const uint32_t *add_map_texts(Compiler *compiler, const TiledWorld *tiled_world) {
    for (uint32_t i = 0; i < tiled_world->signs.count && !compiler->lexer.halted; i++) {
        add_map_text(compiler, tiled_world->signs.items[i].text, tiled_world->signs.items[i].place);
    }
    uint32_t *names = ARENA_NEW(compiler->arena, uint32_t, tiled_world->maps.count);
    for (uint32_t i = 0; i < tiled_world->maps.count; i++) {
        const Map *map = tiled_world->maps.items[i].map;
        names[i] = *map->title ? add_map_text(compiler, map->title, map->place) : WORLD_NONE;
    }
    return names;
}

static const uint32_t *choose_songs(Compiler *compiler, const TiledWorld *tiled_world,
                                    uint32_t music, Token line) {
    uint32_t *songs = ARENA_NEW(compiler->arena, uint32_t, tiled_world->maps.count);
    for (uint32_t i = 0; i < tiled_world->maps.count; i++) {
        const TiledWorldMap *map = &tiled_world->maps.items[i];
        songs[i] = map->is_silent   ? NO_MUSIC
                   : map->song.path ? add_song(compiler, (GameFile){map->song, locate_token(line)})
                                    : music;
    }
    return songs;
}

// The hero can be one object of each of these layers at once.
static uint32_t count_player_layers(const Game *game) {
    const ObjectSet players = game->player.set;
    uint32_t count = 0;
    for (uint32_t i = 0; i < players.count; i++) {
        count += i == 0 || game->objects[players.objects[i]].layer !=
                               game->objects[players.objects[i - 1]].layer;
    }
    return count;
}

static Level build_world(Compiler *compiler, const TiledWorld *tiled_world, uint32_t music) {
    const Token line = compiler->lexer.statement;
    const ObjectFilter player = compiler->game->player;
    const uint32_t errors_before = compiler->lexer.diagnostics->error_count;
    Level *boards = ARENA_NEW(compiler->arena, Level, tiled_world->maps.count);
    GameWorld *world = ARENA_NEW(compiler->arena, GameWorld, 1);
    *world = (GameWorld){.tiled_world = tiled_world,
                         .boards = boards,
                         .songs = choose_songs(compiler, tiled_world, music, line),
                         .first_sign = compiler->messages.count,
                         .hero = {player.set.objects, player.needs_all ? player.set.count : 1},
                         .start = tiled_world->start};
    WorldBuilder builder = {compiler, tiled_world, world, false};
    for (uint32_t i = 0; i < tiled_world->maps.count && !compiler->lexer.halted; i++) {
        boards[i] = read_board(&builder, i, line);
    }
    world->names = add_map_texts(compiler, tiled_world);
    if (count_player_layers(compiler->game) > MAX_HERO_OBJECTS) {
        error_at(compiler, line,
                 "in a world, the player's objects cannot be on more than %d layers",
                 MAX_HERO_OBJECTS);
    }
    if (compiler->game->win_condition_count > MAX_WORLD_WIN_CONDITIONS) {
        error_at(compiler, line, "a game with a world cannot have more than %d win conditions",
                 MAX_WORLD_WIN_CONDITIONS);
    }
    if (compiler->lexer.halted || compiler->lexer.diagnostics->error_count > errors_before) {
        return (Level){0};
    }
    add_world_walk_cycles(compiler);
    return opening_level(compiler, world);
}

Level parse_world(Compiler *compiler, uint32_t music, Token word) {
    const GameFile *named = expect_file(compiler, word, "world", "a Tiled world");
    if (!named || compiler->lexer.halted) {
        return (Level){0};
    }
    const TiledWorldReader *reader = &compiler->readers.tiled_worlds;
    if (!reader->read) {
        error_at(compiler, word, "worlds cannot be read here");
        return (Level){0};
    }
    compiler->lexer.last_diagnostic = NULL;
    const Art *art = &compiler->game->art;
    const WorldReadOptions options = {
        is_game_object, compiler,
        min_u32(art->modes[0].sprite_size, art->modes[art->mode_count - 1].sprite_size)};
    const TiledWorld *tiled_world =
        reader->read(reader->context, &named->file, &options, compiler->lexer.diagnostics);
    const bool can_build = tiled_world && compiler->background && compiler->game->player.set.count;
    return can_build ? build_world(compiler, tiled_world, music) : (Level){0};
}
