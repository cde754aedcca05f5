#!/usr/bin/env python3
"""Measures `tesela solve` beside its peer, and holds its answers to the peer's and the reference's.

    bench/solver.py --games ../shared/solver [--peer PUZZLESCRIPT_SOLVER] [--reference JS] PART...

The peer is the solver on the branch cpp_static_analysis of increpare/PuzzleScript. The parts:

    levels    levels solved on one core in 25 and 250 ms each; the peer gets 250 ms
    rate      breadth-first states a second, and bytes a stored state
    shortest  --optimal against the lengths in peer.json
    cores     the time for a whole game on one core and on two

With --reference (reference.js), `levels` also replays each solution in the reference engine.
"""
import argparse
import json
import statistics
import subprocess
import sys
import time
from pathlib import Path
from typing import Any, Callable

Row = dict[str, Any]

RATE_GAMES = ["microban", "heroes-of-sokoban", "cakemonsters", "limerick", "kettle"]
RATE_SECONDS = 1.0
REPLAY_SCRIPT = Path(__file__).resolve().parent.parent / "tests/reference/wins.js"


def solve(options: argparse.Namespace, game: str, *flags: str) -> list[Row]:
    command = [options.tesela, "solve", str(options.games / game), "--json", *flags]
    run = subprocess.run(command, capture_output=True, check=False)
    if run.returncode not in (0, 1) or not run.stdout:
        sys.exit(f"{' '.join(command)}: exit {run.returncode}")
    return [json.loads(line) for line in run.stdout.splitlines()]


def peer_solve(options: argparse.Namespace, seconds: float, *flags: str) -> list[Row]:
    command = [options.peer, str(options.games), "--timeout-ms", str(round(seconds * 1000)), *flags]
    command += ["--jobs", "1", "--no-solutions", "--json", "--quiet", "--timing", "none"]
    rows: list[Row] = json.loads(subprocess.run(command, capture_output=True, check=False).stdout)["results"]
    return rows


def recorded(options: argparse.Namespace) -> dict[str, Row]:
    games: dict[str, Row] = json.loads((options.games / "peer.json").read_text())
    return games


def total(rows: list[Row], key: str) -> float:
    return float(sum(row[key] for row in rows))


def wins_in_reference(options: argparse.Namespace, rows: list[Row]) -> bool:
    plays = [{**row, "game": str(options.games / row["game"])} for row in rows if "moves" in row]
    command = ["node", str(REPLAY_SCRIPT), str(options.reference)]
    return subprocess.run(command, input=json.dumps(plays), text=True, check=False).returncode == 0


def levels(options: argparse.Namespace) -> bool:
    games, is_right = recorded(options), True
    for seconds in options.limits:
        flags = ["--jobs", "1", "--time-limit", str(seconds)]
        rows = [{**row, "game": game} for game in games for row in solve(options, game, *flags)]
        solved = sum(row["status"] == "solved" for row in rows)
        print(f"tesela at {seconds * 1000:.0f} ms: {solved} of {len(rows)} levels")
        for row in rows:
            if row["status"] == "unsolvable" and row["level"] in games[row["game"]]["solved"]:
                print(f"WRONG {row['game']}: the peer solves level {row['level']}")
                is_right = False
        if options.reference:
            is_right &= wins_in_reference(options, rows)
    if options.peer:
        print(f"peer at 250 ms: {sum(row['status'] == 'solved' for row in peer_solve(options, 0.25))} levels")
    return is_right


def rate(options: argparse.Namespace) -> bool:
    ratios = []
    for name in RATE_GAMES:
        rows = solve(options, f"{name}.txt", "--optimal", "--jobs", "1", "--time-limit", str(RATE_SECONDS))
        speed = total(rows, "states") / total(rows, "seconds")
        line = f"{name:18} {speed:10,.0f} states/s {total(rows, 'bytes') / total(rows, 'unique'):4.0f} bytes"
        if options.peer:
            rows = peer_solve(options, RATE_SECONDS, "--game", f"{name}.txt", "--strategy", "bfs")
            peer_speed = 1000 * total(rows, "generated") / total(rows, "elapsed_ms")
            size = total(rows, "compact_state_bytes") / total(rows, "unique_states")
            ratios.append(speed / peer_speed)
            line += f"; peer {peer_speed:8,.0f} states/s {size:5.0f} bytes; {ratios[-1]:.1f} times"
        print(line)
    if ratios:
        print(f"geometric mean: {statistics.geometric_mean(ratios):.1f} times the peer")
    return True


def shortest(options: argparse.Namespace) -> bool:
    cases = [(game, *each) for game, row in recorded(options).items() for each in row.get("shortest", {}).items()]
    failed = 0
    for game, level, length in cases:
        row = solve(options, game, "--optimal", "--level", level, "--time-limit", "60")[0]
        if not row["optimal"] or len(row["moves"]) != length:
            print(f"WRONG {game}: level {level} takes {length} moves, not {row}")
            failed += 1
    print(f"{len(cases) - failed} passed, {failed} failed")
    return failed == 0


def cores(options: argparse.Namespace) -> bool:
    for game, *flags in [("any-hole-is-a-goal.txt", "--time-limit", "1"), ("cakemonsters.txt", "--optimal")]:
        seconds = []
        for jobs in ("1", "2"):
            began = time.perf_counter()
            solve(options, game, "--jobs", jobs, *flags)
            seconds.append(time.perf_counter() - began)
        print(f"{game} {' '.join(flags)}: {seconds[0]:.2f} s, {seconds[1]:.2f} s; {seconds[0] / seconds[1]:.2f} times")
    return True


PARTS: dict[str, Callable[[argparse.Namespace], bool]] = {
    part.__name__: part for part in (levels, rate, shortest, cores)
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--tesela", default="build/tesela")
    parser.add_argument("--games", type=Path, required=True)
    parser.add_argument("--peer")
    parser.add_argument("--reference", type=Path)
    parser.add_argument("--limit", dest="limits", type=float, action="append", help="seconds, for `levels`")
    parser.add_argument("parts", nargs="+", choices=PARTS)
    options = parser.parse_args()
    options.limits = options.limits or [0.025, 0.25]
    return 0 if all([PARTS[part](options) for part in options.parts]) else 1


if __name__ == "__main__":
    sys.exit(main())
