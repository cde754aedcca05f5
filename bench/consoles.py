"""The GBA and the DS, in emulated frames and cycles. input_latency.c says how a press is timed."""
import shutil
import statistics
from dataclasses import dataclass
from pathlib import Path

import generated_games
import generated_maps
from report import Goal, GoalResult, percentile, print_by_size, print_spreads, print_table
from context import ROOT, Play, Row, Context, Size, map_those_that_fit, run, run_json

FRAME_CYCLES = {"gba": 280896, "nds": 1120380}
NAMES = {"gba": "GBA", "nds": "DS"}
D_PAD = "udlr"
PRESSES_A_GAME = 6
LOADING_FRAMES = 10
BUNDLED_PRESSES = 120
FLORA = "aunt-floras-mansion-"


@dataclass
class EmulatedConsole:
    context: Context
    kind: str

    def watch(self, game: Path, level: int | None, moves: str) -> Row:
        """What the input-latency program says of the game's ROM, which starts at the title if there is no level."""
        folder = self.context.new_folder()
        rom = folder / f"game.{self.kind}"
        run(self.context.tesela, "build", game, "-o", rom, *(["--start-level", level] if level else []))
        answer = run_json(self.context.build / f"input-latency-{self.kind}", rom, moves)
        shutil.rmtree(folder)
        return answer

    def turn_cycles(self, play: Play) -> list[int]:
        """Of the rules alone."""
        return list(run_json(self.context.build / f"on-{self.kind}", "replay", play.game, "--level", play.level,
                             "--seed", play.seed, "--moves", play.moves, "--json")["cycles"])


def d_pad_frames(watched: Row, moves: str) -> list[int]:
    """Of the presses that showed."""
    return [press["frames"] for press, move in zip(watched["presses"], moves) if move in D_PAD and press["frames"]]


def mean_cycles(watched: Row) -> float:
    return float(statistics.mean(press["cycles"] for press in watched["presses"] if press["frames"]))


def figures_of(console: EmulatedConsole, size: Size) -> dict[str, float]:
    context = console.context
    game, lone = generated_games.puzzle(context, size), generated_maps.lone_map(context, size.of(10000))
    walk = "rl" if context.is_quick else "rldu" + generated_games.moves(context.rng(), 12, D_PAD)
    played, walked = console.watch(game, None, f"x{walk}"), console.watch(lone, 1, walk)
    roamed = console.watch(generated_maps.world(context, size.of(generated_maps.WORLD_MAPS)), 1, walk)
    figures: dict[str, float] = {
        "Power-on to title, frames": played["boot"],
        "Title to level, frames": played["presses"].pop(0)["frames"],
        "Slowest press, frames": max(d_pad_frames(played, walk)),
        "A turn's rules, cycles": statistics.median(console.turn_cycles(Play(game, 1, "0", walk))),
        "Power-on to a map, frames": walked["boot"],
        "Slowest press on the map, frames": max(d_pad_frames(walked, walk)),
        "Power-on to a world, frames": roamed["boot"],
        "Slowest press in the world, frames": max(d_pad_frames(roamed, walk)),
    }
    if console.kind == "gba":
        figures["A whole move, with drawing and sound, cycles"] = mean_cycles(played)
        figures["A whole step on the map, cycles"] = mean_cycles(walked)
        figures["A whole step in the world, cycles"] = mean_cycles(roamed)
    return figures


def measure_generated(console: EmulatedConsole) -> None:
    sizes = console.context.sizes
    print_by_size(NAMES[console.kind], sizes, map_those_that_fit(lambda size: figures_of(console, size), sizes))


def measure_bundled(console: EmulatedConsole) -> None:
    def row(game: Path) -> list[object]:
        solved = next(line for line in game.with_suffix(".solutions").read_text().splitlines() if line[:1].isdigit())
        moves = "".join(letter for letter in solved.partition(" ")[2] if letter in "udlrxf")[:BUNDLED_PRESSES]
        played = console.watch(game, 1, moves[:-1])
        frames, overruns = d_pad_frames(played, moves), sum(press["overruns"] for press in played["presses"])
        return [game.parent.name, console.watch(game, None, "")["boot"], played["boot"], percentile(frames, 50),
                max(frames), *([overruns] if console.kind == "gba" else [])]

    games = [] if console.context.is_quick else sorted(ROOT.glob("games/*/game.txt"))
    print_table([f"{NAMES[console.kind]}, frames; up to {BUNDLED_PRESSES} presses", "To the title", "To level 1",
                 "Median press", "Slowest press", *(["Frames with no sleep"] if console.kind == "gba" else [])],
                map_those_that_fit(row, games))


def turn_frames(console: EmulatedConsole) -> list[float]:
    plays = map_those_that_fit(console.turn_cycles, console.context.plays())
    return [cycles / FRAME_CYCLES[console.kind] for play in plays for cycles in play]


def share_within_a_frame(turns: list[float]) -> float:
    return sum(frames <= 1 for frames in turns) / len(turns)


def watch_corpus(console: EmulatedConsole) -> tuple[list[float], list[float], list[float]]:
    """Frames to the title, to the level of a game's recorded play, and for the slowest of its first presses."""

    def watch(play: Play) -> tuple[int, int, int]:
        moves = "".join(move for move in play.moves if move in D_PAD)[:PRESSES_A_GAME]
        played = console.watch(play.game, play.level, moves)
        return console.watch(play.game, None, "")["boot"], played["boot"], max([0, *d_pad_frames(played, moves)])

    games = map_those_that_fit(watch, console.context.play_of_each_game())
    return [game[0] for game in games], [game[1] for game in games], [game[2] for game in games if game[2]]


def flora_frames(console: EmulatedConsole) -> list[int]:
    walks = [play for play in console.context.all_plays() if play.game.name.startswith(FLORA)]
    return [frames for play in walks
            for frames in d_pad_frames(console.watch(play.game, play.level, play.moves), play.moves)]


def measure_gba(context: Context) -> list[GoalResult]:
    """boot, level load, turn and redraw, in mGBA"""
    console = EmulatedConsole(context, "gba")
    measure_generated(console)
    measure_bundled(console)
    if not context.corpus:
        return []
    turns, (boots, loads, presses), flora = turn_frames(console), watch_corpus(console), flora_frames(console)
    print_spreads("GBA on the corpus, frames", {
        "A turn's rules": turns, "Power-on to title": boots, "Power-on to a level": loads,
        f"A game's slowest of {PRESSES_A_GAME} presses": presses, "Presses in Aunt Flora's Mansion": flora})
    within, slow_turn = share_within_a_frame(turns), percentile(turns, 99)
    press, load = percentile(presses, 50), percentile(loads, 99)
    return [GoalResult(Goal.GBA_TURNS, f"{within:.1%}, {slow_turn:.1f} frames", within >= 0.92 and slow_turn <= 4),
            GoalResult(Goal.GBA_PRESS, f"{press} frames", press <= 2),
            GoalResult(Goal.GBA_FLORA, f"{max(flora)} frames", max(flora) <= 3),
            GoalResult(Goal.GBA_BOOT, f"{max(boots)} frames", max(boots) <= LOADING_FRAMES),
            GoalResult(Goal.GBA_LOAD, f"{load} frames", load <= LOADING_FRAMES)]


def measure_nds(context: Context) -> list[GoalResult]:
    """the same in DeSmuME"""
    console = EmulatedConsole(context, "nds")
    measure_generated(console)
    measure_bundled(console)
    if not context.corpus:
        return []
    turns = turn_frames(console)
    print_spreads("DS on the corpus, frames", {"A turn's rules": turns})
    within = share_within_a_frame(turns)
    return [GoalResult(Goal.NDS_TURNS, f"{within:.1%}", within >= 0.99)]
