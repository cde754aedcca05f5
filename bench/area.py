"""The cost of one move among unchanged scenery, on a board and on one of 100 times its area."""
import statistics
from pathlib import Path
from typing import Callable, NamedTuple

import generated_games
import generated_maps
from consoles import EmulatedConsole, mean_cycles
from report import Goal, GoalResult, figure, print_table
from context import Play, Context, run_json

MOST_RATIO = 3
HOST_MOVES = 20000
MAP_CELLS = 24 * 24  # enough for the camera to scroll
MAP_WALK = "rrddlluu"


class Board(NamedTuple):
    name: str
    make: Callable[[int], Path]  # by the multiple of the side
    walk: str  # which can be repeated


def boards(context: Context) -> list[Board]:
    def static_board(kind: str) -> Board:
        return Board(f"{kind}, 12x12", lambda times: generated_games.static_board(context, kind, times),
                     generated_games.STATIC_BOARD_WALK)

    return [*map(static_board, generated_games.STATIC_BOARDS),
            Board("A Tiled map, 24x24", lambda times: generated_maps.lone_map(context, MAP_CELLS * times ** 2),
                  MAP_WALK),
            Board("A world, from 1 map to 100", lambda times: generated_maps.world(context, times ** 2), MAP_WALK)]


def host_nanoseconds(context: Context, game: Path, walk: str) -> float:
    def seconds(moves: str) -> float:
        answers = (run_json(context.tesela, "replay", game, "--moves", moves, "--json") for _ in context.runs)
        return float(min(answer["seconds"]["play"] for answer in answers))

    moves = walk * (HOST_MOVES // len(walk))
    return (seconds(moves) - seconds("")) / len(moves) * 1e9


def costs(context: Context, board: Board, times: int) -> list[float]:
    """The first time round the walk is left out of the rules' cycles, as every rule is then awake."""
    game, gba = board.make(times), EmulatedConsole(context, "gba")
    turns = gba.turn_cycles(Play(game, 1, "0", board.walk * 2))
    return [host_nanoseconds(context, game, board.walk), statistics.mean(turns[len(turns) // 2:]),
            mean_cycles(gba.watch(game, 1, board.walk))]


def measure(context: Context) -> list[GoalResult]:
    """a move on a board of 100 times the area, on the host and on the GBA"""
    chosen, times = (boards(context)[:1], 2) if context.is_quick else (boards(context), 10)
    pairs = {board.name: list(zip(costs(context, board, 1), costs(context, board, times))) for board in chosen}
    print_table([f"A move, and on {times ** 2} times the area", "Host, ns", "GBA, the rules' cycles",
                 "GBA, with drawing"],
                ([name, *(f"{figure(small)} to {figure(large)}: {large / small:.1f}" for small, large in row)]
                 for name, row in pairs.items()))
    worst = max(large / small for row in pairs.values() for small, large in row)
    return [] if context.is_quick else [GoalResult(Goal.AREA, f"{worst:.1f} times at most", worst <= MOST_RATIO)]
