"""Markdown tables, and the speed targets."""
from enum import Enum
from typing import Iterable, NamedTuple, Sequence

from context import Size

MOST_GROWTH = 12  # for ten times the input, with a margin for noise


class Goal(Enum):
    PEER = ("Playing and compiling the recorded plays", "5 and 3 times the peer; none over 5 ms slower")
    SOLVED = ("Levels solved in 25 and in 250 ms", "767 and 960")
    RATE = ("Breadth-first states a second", "8 times the peer")
    SHORTEST = ("`--optimal` against proved lengths", "all equal")
    CORES = ("Solving a game on two cores", "1.7 times as fast")
    GBA_TURNS = ("GBA turns within one frame, and the 99th percentile", "92%, 4 frames")
    GBA_PRESS = ("GBA, d-pad to changed picture, median game, sound on", "2 frames")
    GBA_FLORA = ("The same for every press of the walk in Aunt Flora's Mansion", "3 frames")
    GBA_BOOT = ("GBA, power-on to title, slowest game", "10 frames")
    GBA_LOAD = ("GBA, power-on to a level, 99th percentile", "10 frames")
    NDS_TURNS = ("DS turns within one frame", "99%")
    BUILD = ("`tesela build` to a ROM, median game with sounds", "10 ms")
    AREA = ("One move on a board of 100 times the area", "3 times the cost")


class GoalResult(NamedTuple):
    goal: Goal
    measured: str
    is_met: bool


def figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 20 or value == int(value) else f"{value:.1f}" if value >= 1 else f"{value:.2f}"


def print_table(head: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Prints nothing if there are no rows."""

    def line(row: Sequence[object]) -> str:
        return f"| {' | '.join(figure(cell) if isinstance(cell, (int, float)) else str(cell) for cell in row)} |"

    if lines := [line(row) for row in rows]:
        print(line(head), "|" + "---|" * len(head), *lines, "", sep="\n", flush=True)


def print_by_size(title: str, sizes: list[Size], columns: Sequence[dict[str, float]]) -> None:
    """A column for each size, and the growth from the last but one to the last."""

    def growth(name: str) -> str:
        if len(columns) < 2 or not columns[-2][name]:
            return ""
        ratio = columns[-1][name] / columns[-2][name]
        return f"{ratio:.1f}" + (", FASTER THAN ITS JOB" if ratio > MOST_GROWTH else "")

    rows = ([name, *(column[name] for column in columns), growth(name)] for name in columns[0])
    print_table([title, *(size.name for size in sizes), "Growth"], rows)


def percentile(values: Sequence[float], percent: int) -> float:
    return sorted(values)[(len(values) - 1) * percent // 100]


def print_spreads(title: str, spreads: dict[str, Sequence[float]]) -> None:
    rows = ([name, len(values), *(percentile(values, percent) for percent in (50, 95, 99, 100))]
            for name, values in spreads.items() if values)
    print_table([title, "Count", "Median", "95%", "99%", "Most"], rows)


def print_goal_results(results: list[GoalResult]) -> None:
    known = {each.goal: (each.measured, "met" if each.is_met else "NOT MET") for each in results}
    print_table(["What", "Target", "Measured", ""],
                ([*goal.value, *known.get(goal, ("", "not measured"))] for goal in Goal))
