#!/usr/bin/env python3
"""Measures `tesela play` on an X server of its own (Xvfb).

    bench/desktop.py [--tesela PROGRAM] GAME...

For each game, in its first level and a window of 960x640:

    start   from running the command until the game is in the window
    reload  from saving the game until the window's pixels show the edit: median and worst of 20
    idle    the share of one core that it takes when left alone for 10 s, with sound going to
            SDL's dummy device

The game's folder is copied first. The edit changes the background colour, which is watched in the
window's corners; the server's frame buffer is a mapped file.
"""
import argparse
import mmap
import os
import random
import re
import shutil
import statistics
import struct
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Callable

RELOADS = 20
IDLE_SECONDS = 10
COLOURS = [0x000084, 0x840000]


def wait_until(is_so: Callable[[], bool]) -> float:
    began = time.monotonic()
    while not is_so():
        if time.monotonic() - began > 20:
            raise SystemExit("the window never showed the game")
        time.sleep(0.0005)
    return time.monotonic() - began


def shows(frame: mmap.mmap, colour: int) -> bool:
    """Whether any of the window's corners has the colour. The file is in XWD format."""
    header = struct.unpack_from(">25I", frame)
    start, width, height, stride = header[0] + 12 * header[19], header[4], header[5], header[12]
    left, top = (width - 960) // 2, (height - 640) // 2
    corners = [(left + 959, top), (left + 959, top + 639), (left, top + 639)]
    pixels = (struct.unpack_from("<I", frame, start + y * stride + 4 * x)[0] for x, y in corners)
    return any(pixel & 0xFFFFFF == colour for pixel in pixels)


def save(game: Path, source: bytes, colour: int) -> None:
    draft = game.with_name("draft")
    rest = re.sub(rb"(?im)^\s*background_color.*$", b"", source.removeprefix(b"\xef\xbb\xbf"))
    draft.write_bytes(b"background_color #%06x\n" % colour + rest)
    draft.replace(game)


def cpu_seconds(process: int) -> float:
    fields = Path(f"/proc/{process}/stat").read_text().rsplit(")", 1)[1].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def measure(tesela: str, game: Path, frame: mmap.mmap) -> str:
    source = game.read_bytes()
    save(game, source, COLOURS[1])
    with subprocess.Popen([tesela, "play", game, "--level", "1"], stderr=subprocess.DEVNULL) as run:
        try:
            start = wait_until(lambda: shows(frame, COLOURS[1]))
            reloads = []
            for i in range(RELOADS):
                time.sleep(random.uniform(0.1, 0.15))
                save(game, source, COLOURS[i % 2])
                reloads.append(wait_until(lambda: shows(frame, COLOURS[i % 2])))
            time.sleep(2)
            before = cpu_seconds(run.pid)
            time.sleep(IDLE_SECONDS)
            idle = (cpu_seconds(run.pid) - before) / IDLE_SECONDS
        finally:
            run.terminate()
    wait_until(lambda: not shows(frame, COLOURS[1]))
    return (
        f"start {start * 1000:4.0f} ms   reload {statistics.median(reloads) * 1000:4.0f} ms, "
        f"worst {max(reloads) * 1000:4.0f} ms   idle {idle:.1%}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--tesela", default="build/tesela")
    parser.add_argument("games", nargs="+", type=Path)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x800x24", "-fbdir", folder]
        with subprocess.Popen([*command, "-noreset"], stdout=subprocess.PIPE, text=True) as server:
            try:
                assert server.stdout
                display = ":" + server.stdout.readline().strip()
                os.environ.update(DISPLAY=display, SDL_AUDIODRIVER="dummy", XDG_DATA_HOME=folder)
                os.environ.update(SDL_VIDEODRIVER="x11")
                with open(f"{folder}/Xvfb_screen0", "rb") as file:
                    frame = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
                for number, game in enumerate(options.games):
                    copy = shutil.copytree(game.resolve().parent, Path(folder, str(number)))
                    print(f"{measure(options.tesela, copy / game.name, frame)}   {game}", flush=True)
            finally:
                server.terminate()


if __name__ == "__main__":
    main()
