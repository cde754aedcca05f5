"""`tesela play` on an X server of its own (Xvfb), in a game's first level and a window of 960x640.

    start   from running the command until the game is in the window
    reload  from saving the game until the window's pixels show the edit
    idle    the share of one core that it takes when left alone, with sound going to SDL's dummy device

The edit changes the background colour, which is watched in the window's corners; the server's frame
buffer is a mapped file.
"""
import mmap
import os
import random
import re
import shutil
import statistics
import struct
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path
from typing import Callable, Iterator, NamedTuple

import generated_games
import generated_songs
from report import GoalResult, print_table
from context import ORDINARY, ROOT, Context

RELOADS = 20
IDLE_SECONDS = 5
COLOURS = [0x000084, 0x840000]


class Screen(NamedTuple):
    frame: mmap.mmap  # in XWD format
    environment: dict[str, str]


class ReloadCase(NamedTuple):
    name: str
    game: Path
    module: Path | None = None  # saved with each edit, with other notes


@contextmanager
def own_screen(folder: Path) -> Iterator[Screen]:
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x800x24", "-fbdir", str(folder), "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            assert server.stdout
            environment = dict(os.environ, DISPLAY=":" + server.stdout.readline().strip(), SDL_AUDIODRIVER="dummy",
                               SDL_VIDEODRIVER="x11", XDG_DATA_HOME=str(folder))
            with open(folder / "Xvfb_screen0", "rb") as file:
                yield Screen(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ), environment)
        finally:
            server.terminate()


def milliseconds_until(is_so: Callable[[], bool]) -> float:
    began = time.monotonic()
    while not is_so():
        if time.monotonic() - began > 20:
            raise SystemExit("the window never showed the game")
        time.sleep(0.0005)
    return (time.monotonic() - began) * 1000


def shows(frame: mmap.mmap, colour: int) -> bool:
    """Whether any of the window's corners has the colour."""
    header = struct.unpack_from(">25I", frame)
    start, width, height, stride = header[0] + 12 * header[19], header[4], header[5], header[12]
    left, top = (width - 960) // 2, (height - 640) // 2
    corners = [(left + 959, top), (left + 959, top + 639), (left, top + 639)]
    pixels = (struct.unpack_from("<I", frame, start + y * stride + 4 * x)[0] for x, y in corners)
    return any(pixel & 0xFFFFFF == colour for pixel in pixels)


def save(path: Path, contents: bytes) -> None:
    draft = path.with_name("draft")
    draft.write_bytes(contents)
    draft.replace(path)


def edit(case: ReloadCase, colour: int) -> None:
    rest = re.sub(rb"(?im)^\s*background_color.*\n", b"", case.game.read_bytes())
    if case.module:
        save(case.module, generated_songs.module(random.Random(), 32))
    save(case.game, b"background_color #%06x\n" % colour + rest)


def idle_share(process: int, seconds: float) -> float:
    def cpu_seconds() -> float:
        fields = Path(f"/proc/{process}/stat").read_text().rsplit(")", 1)[1].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    time.sleep(seconds / 4)
    before = cpu_seconds()
    time.sleep(seconds)
    return (cpu_seconds() - before) / seconds


def watch(context: Context, screen: Screen, case: ReloadCase) -> list[object]:
    def reload(colour: int) -> float:
        time.sleep(random.uniform(0.1, 0.15))
        edit(case, colour)
        return milliseconds_until(lambda: shows(screen.frame, colour))

    edit(case, COLOURS[1])
    command = [str(context.tesela), "play", str(case.game), "--level", "1"]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL, env=screen.environment) as player:
        try:
            start = milliseconds_until(lambda: shows(screen.frame, COLOURS[1]))
            reloads = [reload(COLOURS[i % 2]) for i in range(2 if context.is_quick else RELOADS)]
            idle = idle_share(player.pid, 0.1 if context.is_quick else IDLE_SECONDS)
        finally:
            player.terminate()
    milliseconds_until(lambda: not shows(screen.frame, COLOURS[1]))
    return [case.name, start, statistics.median(reloads), max(reloads), f"{idle:.1%}"]


def reload_cases(context: Context) -> Iterator[ReloadCase]:
    for size in context.sizes:
        yield ReloadCase(size.name, generated_games.puzzle(context, size))
    if context.is_quick:
        return
    game = generated_games.puzzle(context, ORDINARY)
    game.write_bytes(b"music tune.mod\n" + game.read_bytes())
    yield ReloadCase("Ordinary, saving a module of a minute", game, game.with_name("tune.mod"))
    yield ReloadCase("Mansion", shutil.copytree(ROOT / "games/mansion", context.new_folder() / "copy") / "game.txt")


def measure(context: Context) -> list[GoalResult]:
    """the window's start, reload and idle time"""
    with own_screen(context.new_folder()) as screen:
        print_table(["`play`, wall ms", "Start", "Reload, median", "Reload, slowest", "Idle, of a core"],
                    (watch(context, screen, case) for case in reload_cases(context)))
    return []
