#!/usr/bin/env python3
"""Times `tesela build` and `tesela tiles`, by the wall clock, from starting the program to its exit.

    bench/build.py [--tesela PROGRAM] FOLDER_OF_GAMES

Each game is built to a ROM. Then a seeded 500x500 map of Mansion's tiles is converted to C, and
built to a ROM. Each time is the best of three.
"""
import argparse
import random
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

SHEET = Path(__file__).resolve().parent.parent / "games/mansion/detailed.png"
MAP_SIDE = 500
KINDS_OF_TILE = 96


def milliseconds(*command: object) -> float | None:
    """None if the command fails."""
    times = []
    for _ in range(3):
        began = time.perf_counter()
        if subprocess.run([str(word) for word in command], capture_output=True).returncode:
            return None
        times.append((time.perf_counter() - began) * 1000)
    return min(times)


def write_map(folder: Path) -> Path:
    chance = random.Random(1)
    cells = ",".join(str(chance.randint(1, KINDS_OF_TILE)) for _ in range(MAP_SIDE * MAP_SIDE))
    size = f'width="{MAP_SIDE}" height="{MAP_SIDE}"'
    tile_size = 'tilewidth="16" tileheight="16"'
    (folder / "sheet.png").write_bytes(SHEET.read_bytes())
    (folder / "large.tmx").write_text(
        f'<map orientation="orthogonal" {size} {tile_size}>'
        f'<tileset firstgid="1" name="sheet" {tile_size}><image source="sheet.png"/></tileset>'
        f'<layer name="ground" {size}><data encoding="csv">{cells}</data></layer></map>')
    return folder / "large.tmx"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--tesela", default="build/tesela")
    parser.add_argument("games", type=Path)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        tried = (milliseconds(options.tesela, "build", game, "-o", folder / "game.gba")
                 for game in sorted(options.games.glob("*.txt")))
        times = sorted(each for each in tried if each)
        print(f"{len(times)} games to ROMs: median {statistics.median(times):.1f} ms, "
              f"95% {times[len(times) * 95 // 100]:.1f} ms, slowest {times[-1]:.1f} ms")
        large = write_map(folder)
        for verb, output in ("tiles", "large.c"), ("build", "large.gba"):
            taken = milliseconds(options.tesela, verb, large, "-o", folder / output)
            print(f"A {MAP_SIDE}x{MAP_SIDE} map to {output}: " + (f"{taken:.0f} ms" if taken else "failed"))


if __name__ == "__main__":
    main()
