"""`tesela solve` on the corpus and beside the peer's solver. Its answers must match the peer's and the reference's."""
import json
import os
import statistics
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from report import Goal, GoalResult, print_table
from context import ROOT, Row, Context, run, time_once

LEAST_SOLVED = {0.025: 767, 0.25: 960}  # by the seconds for each level
RATE_GAMES = ["microban", "heroes-of-sokoban", "cakemonsters", "limerick", "kettle"]
RATE_SECONDS = 1.0
LEAST_RATE_RATIO = 8
LEAST_CORES_RATIO = 1.7
UNSOLVED = 1  # the exit status


def games_folder(context: Context) -> Path:
    assert context.corpus
    return context.corpus / "solver"


def solve(context: Context, game: str, *flags: object) -> list[Row]:
    output = run(context.tesela, "solve", games_folder(context) / game, "--json", *flags, allowed=(0, UNSOLVED))
    return [{**json.loads(line), "game": game} for line in output.splitlines()]


def peer_solve(context: Context, seconds: float, *flags: str) -> list[Row]:
    assert context.peer
    output = run(context.peer / "build/native/puzzlescript_solver", games_folder(context), "--timeout-ms",
                 round(seconds * 1000), *flags, "--jobs", 1, "--no-solutions", "--json", "--quiet", "--timing", "none",
                 allowed=(0, UNSOLVED))
    return list(json.loads(output)["results"])


def recorded(context: Context) -> dict[str, Row]:
    """What the peer has found for each game."""
    return dict(json.loads((games_folder(context) / "peer.json").read_text()))


def total(rows: list[Row], key: str) -> float:
    return float(sum(row[key] for row in rows))


def count_solved(rows: list[Row]) -> int:
    return sum(row["status"] == "solved" for row in rows)


def check_answers(context: Context, rows: list[Row]) -> None:
    games, folder = recorded(context), games_folder(context)
    for row in rows:
        if row["status"] == "unsolvable" and row["level"] in games[row["game"]]["solved"]:
            raise SystemExit(f"{row['game']}: the peer solves level {row['level']}")
    if os.environ.get("PUZZLESCRIPT"):
        plays = [{**row, "game": str(folder / row["game"])} for row in rows if "moves" in row]
        command = ["node", str(ROOT / "tests/reference/wins.js"), str(folder.parent / "tools/reference.js")]
        subprocess.run(command, input=json.dumps(plays), text=True, check=True)


def levels(context: Context) -> list[GoalResult]:
    """levels solved on one core in 25 and 250 ms; with PUZZLESCRIPT set, the reference replays them"""
    if not context.corpus:
        return []
    with ThreadPoolExecutor(1) as other_core:
        theirs = other_core.submit(lambda: count_solved(peer_solve(context, 0.25)) if context.peer else "")
        ours = [[row for game in recorded(context) for row in solve(context, game, "--jobs", 1, "--time-limit", limit)]
                for limit in LEAST_SOLVED]
    check_answers(context, [row for rows in ours for row in rows])
    short, long = map(count_solved, ours)
    print_table([f"Of {len(ours[0]):,} levels, solved in", "Tesela", "Peer"],
                [["25 ms each", short, ""], ["250 ms each", long, theirs.result()]])
    is_met = all(solved >= least for solved, least in zip((short, long), LEAST_SOLVED.values()))
    return [GoalResult(Goal.SOLVED, f"{short:,} and {long:,}", is_met)]


def rate(context: Context) -> list[GoalResult]:
    """breadth-first states a second, and bytes a stored state; needs --corpus and --peer"""
    if not (context.corpus and context.peer):
        return []
    ratios = []

    def row(name: str) -> list[object]:
        ours = solve(context, f"{name}.txt", "--optimal", "--jobs", 1, "--time-limit", RATE_SECONDS)
        theirs = peer_solve(context, RATE_SECONDS, "--game", f"{name}.txt", "--strategy", "bfs")
        speed = total(ours, "states") / total(ours, "seconds")
        peer_speed = 1000 * total(theirs, "generated") / total(theirs, "elapsed_ms")
        ratios.append(speed / peer_speed)
        return [name, round(speed, -3), round(peer_speed, -3), ratios[-1], total(ours, "bytes") / total(ours, "unique"),
                total(theirs, "compact_state_bytes") / total(theirs, "unique_states")]

    print_table(["Breadth-first", "States a second", "Peer's", "Ratio", "Bytes a state", "Peer's"],
                map(row, RATE_GAMES))
    mean = statistics.geometric_mean(ratios)
    return [GoalResult(Goal.RATE, f"{mean:.1f} times, as a geometric mean", mean >= LEAST_RATE_RATIO)]


def shortest(context: Context) -> list[GoalResult]:
    """--optimal against the lengths that the peer has proved; needs --corpus"""
    if not context.corpus:
        return []
    cases = [(game, *each) for game, row in recorded(context).items() for each in row.get("shortest", {}).items()]
    for game, level, length in cases:
        row = solve(context, game, "--optimal", "--level", level, "--time-limit", 60)[0]
        if not row["optimal"] or len(row["moves"]) != length:
            raise SystemExit(f"{game}: level {level} takes {length} moves, not {row}")
    return [GoalResult(Goal.SHORTEST, f"all {len(cases)}", True)]


def cores(context: Context) -> list[GoalResult]:
    """the time for a whole game on one core and on two; needs --corpus"""
    if not context.corpus:
        return []
    ratios = []

    def row(game: str, *flags: str) -> list[object]:
        one, two = (time_once(context.tesela, "solve", games_folder(context) / f"{game}.txt", "--jobs", jobs, *flags,
                              allowed=(0, UNSOLVED)).wall for jobs in (1, 2))
        ratios.append(one / two)
        return [f"{game}, `{' '.join(flags)}`", one, two, f"{one / two:.2f}"]

    print_table(["A whole game, wall ms", "One core", "Two", "Ratio"],
                [row("any-hole-is-a-goal", "--time-limit", "1"), row("cakemonsters", "--optimal")])
    return [GoalResult(Goal.CORES, f"{ratios[0]:.2f} times; {ratios[1]:.2f} with `--optimal`",
                       ratios[0] >= LEAST_CORES_RATIO)]
