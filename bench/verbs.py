"""The verbs that end by themselves, each as a whole process."""
import json
import re
from pathlib import Path

import generated_games
import generated_maps
import generated_songs
from report import Goal, GoalResult, percentile, print_by_size, print_spreads
from context import ORDINARY, Play, Context, Size, map_those_that_fit, run

BUILD_TARGET_MS = 10
KINDS_OF_BUILD = ["gba", "nds", "html"]
WITH_SOUNDS = "`build` to .gba, games with sounds"
SEED = re.compile(rb"(?ims)^\s*sounds\s*$.*\s\d{3,}.*^\s*collisionlayers\s*$")


def game_commands(context: Context, size: Size, out: Path) -> dict[str, list[object]]:
    """Where the moves grow, the game does not."""
    game, ordinary = generated_games.puzzle(context, size), generated_games.puzzle(context, ORDINARY)
    rng = context.rng()
    return {
        "`check`, 24 objects, 40 rules, 20 levels": ["check", game],
        "`replay`, 1,000 moves": ["replay", ordinary, "--moves", generated_games.moves(rng, size.of(1000))],
        **{f"`shot --target {target}`": ["shot", game, "--target", target, "-o", out / "a.png"]
           for target in ("gba", "nds")},
        "`shot` to a GIF, 50 moves": ["shot", ordinary, "--moves", generated_games.moves(rng, size.of(50)),
                                      "-o", out / "a.gif"],
        **{f"`build` to .{kind}": ["build", game, "-o", out / f"a.{kind}"] for kind in KINDS_OF_BUILD},
    }


def map_commands(context: Context, size: Size, out: Path) -> dict[str, list[object]]:
    lone = generated_maps.lone_map(context, size.of(10000))
    world = generated_maps.world(context, size.of(generated_maps.WORLD_MAPS))
    return {
        "`tiles`, a map of 10,000 cells": ["tiles", lone, "-o", out / "a.c"],
        "`tiles --preview`": ["tiles", lone, "-o", out / "a.c", "--preview", out / "a.png"],
        "`build` of that map to .gba": ["build", lone, "-o", out / "a.gba"],
        "`build` of a world of 12 maps to .gba": ["build", world, "-o", out / "a.gba"],
        "`build --target arduino` of that world": ["build", world, "--target", "arduino", "-o", out / "handheld"],
        "`shot --target arduino`": ["shot", world, "--target", "arduino", "-o", out / "a.png"],
    }


def song_commands(context: Context, size: Size, out: Path) -> dict[str, list[object]]:
    return {f"`audio`, a .{form} of 32 s":
            ["audio", generated_songs.song(context, form, size.of(16)), "-o", out / "a.wav"]
            for form in generated_songs.FORMS}


def solving_ms(context: Context, size: Size) -> float:
    """No level of these games can be won, so the search goes on until it has seen all, or the limit."""
    answer = json.loads(run(context.tesela, "solve", generated_games.puzzle(context, size), "--level", 1, "--optimal",
                            "--time-limit", 0.05 if context.is_quick else 0.5, "--jobs", 1, "--json", allowed=(0, 1)))
    return float(answer["seconds"] * 1000 / max(answer["states"], 1) * 100000)


def times_of(context: Context, size: Size) -> dict[str, float]:
    out = context.new_folder()
    commands = game_commands(context, size, out) | map_commands(context, size, out) | song_commands(context, size, out)
    times = {name: context.time(*command).cpu for name, command in commands.items()}
    return times | {"`solve --optimal`, for each 100,000 states": solving_ms(context, size)}


def measure_corpus(context: Context) -> list[GoalResult]:
    out = context.new_folder()

    def times(play: Play) -> dict[str, float]:
        row = {"`check`": context.time("check", play.game).wall}
        builds = {kind: context.time("build", play.game, "-o", out / f"a.{kind}") for kind in KINDS_OF_BUILD}
        row |= {f"`build` to .{kind}": timing.wall for kind, timing in builds.items()}
        if SEED.search(play.game.read_bytes()):
            row |= {WITH_SOUNDS: builds["gba"].wall, "The same, in CPU time": builds["gba"].cpu}
        return row | {"The page's size, in KB": (out / "a.html").stat().st_size / 1000}

    rows = map_those_that_fit(times, context.play_of_each_game(), at_once=1)
    spreads = {name: [row[name] for row in rows if name in row] for name in max(rows, key=len)}
    print_spreads("The corpus, wall ms", dict(spreads))
    median = percentile(spreads[WITH_SOUNDS], 50)
    return [GoalResult(Goal.BUILD, f"{median:.1f} ms", median <= BUILD_TARGET_MS)]


def measure(context: Context) -> list[GoalResult]:
    """check, replay, solve, shot, tiles, audio, and each kind of build"""
    columns = [times_of(context, size) for size in context.sizes]
    print_by_size("CPU ms; the amounts are the ordinary ones", context.sizes, columns)
    return measure_corpus(context) if context.corpus else []
