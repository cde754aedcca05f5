"""What every part of the benchmark is given: where things are, and ways to run them."""
import json
import os
import random
import resource
import subprocess
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Callable, Iterable, NamedTuple, TypeVar

ROOT = Path(__file__).resolve().parent.parent
DOES_NOT_FIT = 3
RUNS = 3

Row = dict[str, Any]
Item = TypeVar("Item")
Result = TypeVar("Result")


class Size(NamedTuple):
    name: str
    amount: float  # of everything that an input has, as a multiple of the ordinary

    def of(self, ordinary: int) -> int:
        return max(1, round(ordinary * self.amount))


ORDINARY = Size("Ordinary", 1)
SIZES = [Size("Small", 0.1), ORDINARY, Size("Ten times", 10)]


class Timing(NamedTuple):
    """Of a whole process, in milliseconds."""

    cpu: float
    wall: float


class Play(NamedTuple):
    game: Path
    level: int
    seed: str
    moves: str


class DoesNotFit(Exception):
    pass


def run(*command: object, allowed: tuple[int, ...] = (0,)) -> str:
    words = [str(word) for word in command]
    done = subprocess.run(words, capture_output=True, text=True, errors="replace", check=False)
    if done.returncode == DOES_NOT_FIT:
        raise DoesNotFit(done.stderr)
    if done.returncode not in allowed:
        raise SystemExit(f"{' '.join(words)[:300]}: exit {done.returncode}\n{done.stderr}")
    return done.stdout


def run_json(*command: object) -> Row:
    answer: Row = json.loads(run(*command))
    return answer


def time_once(*command: object, allowed: tuple[int, ...] = (0,)) -> Timing:
    """No other command may end meanwhile."""
    before, began = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
    run(*command, allowed=allowed)
    ended, after = time.perf_counter(), resource.getrusage(resource.RUSAGE_CHILDREN)
    cpu = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return Timing(cpu * 1000, (ended - began) * 1000)


def map_those_that_fit(work: Callable[[Item], Result], items: Iterable[Item], at_once: int = 0) -> list[Result]:
    """By default on every core, which suits only work that is measured in emulated time."""

    def attempt(item: Item) -> list[Result]:
        try:
            return [work(item)]
        except DoesNotFit:
            return []

    with ThreadPoolExecutor(at_once or os.cpu_count()) as pool:
        return [result for results in pool.map(attempt, items) for result in results]


@dataclass
class Context:
    build: Path
    scratch: Path
    corpus: Path | None
    peer: Path | None
    chart: Path | None
    seed: int
    every: int
    is_quick: bool

    @property
    def tesela(self) -> Path:
        return self.build / "tesela"

    @property
    def sizes(self) -> list[Size]:
        return SIZES[:1] if self.is_quick else SIZES

    @property
    def runs(self) -> range:
        return range(1 if self.is_quick else RUNS)

    def rng(self) -> random.Random:
        return random.Random(self.seed)

    def new_folder(self) -> Path:
        return Path(tempfile.mkdtemp(dir=self.scratch))

    def time(self, *arguments: object) -> Timing:
        """The best of several runs of tesela."""
        times = [time_once(self.tesela, *arguments) for _ in self.runs]
        return Timing(min(each.cpu for each in times), min(each.wall for each in times))

    def all_plays(self) -> list[Play]:
        if not self.corpus:
            return []
        folder = self.corpus / "conformance"
        rows = map(json.loads, (folder / "plays.jsonl").read_text().splitlines())
        return [Play(folder / row["game"], row["level"], row["seed"], row["moves"]) for row in rows]

    def plays(self) -> list[Play]:
        return self.all_plays()[::self.every]

    def play_of_each_game(self) -> list[Play]:
        return list({play.game: play for play in self.all_plays()}.values())[::self.every]
