#!/usr/bin/env python3
"""The manual's examples compile with no error or warning, and its rules do what it says.

    test_examples.py BUILD_FOLDER

A block marked `puzzlescript` is part of a game. It starts in the prelude, or in the section that is
named after that word. The rest of the game, and the files that it names, are supplied here. A block
marked `text NAME.song` or `json NAME.world` is that file, and `text instrument` is part of a song.
"""
import json
import re
import struct
import subprocess
import sys
import tempfile
import wave
import zlib
from pathlib import Path

DOCS = Path(__file__).resolve().parents[2] / "docs"
TESELA = Path(sys.argv[1]).resolve() / "tesela"
BLOCKS = [(page.name, *block) for page in sorted(DOCS.glob("*.md")) if page.name != "tutorial.md"
          for block in re.findall(r"^```(\w*) ?(.*)\n((?:.*\n)*?)```$", page.read_text(), re.M)]
SECTIONS = ["", "OBJECTS", "LEGEND", "SOUNDS", "COLLISIONLAYERS", "RULES", "WINCONDITIONS", "LEVELS"]
FLOORS = {"Target": "o", "Goal": "G", "Lava": "L", "KitchenFloor": "_", "Fruit": "F"}
SOLIDS = {"Player": "P", "Crate": "*", "Wall": "#", "Key": "k", "Shadow": "S", "Eye": "E", "Gate": "T",
          "Hero": "H", "HeroWithKey": "Y"}

# Each row has some words from one example, a level, moves, and the level that they lead to.
PLAYS = [
    ("[ > Player | Fruit ] ->", "PF.", "r", ".P."),
    ("[ action Player | Target no Crate ]", "oP.", "x", "FP."),
    ("[ > Player | Fruit | ]", "PF.", "r", ".PF"),
    ("[ moving Shadow ]", "P.S.", "r", ".P.S"),
    ("[ Eye | ... | Player ]", "E..P", "x", ".E.P"),
    ("horizontal [", "P*.\n*..\n...", "dr", ".P*\n*..\n..."),
    ("+ [ > Key | Crate ]", "Pk*k*.", "r", ".Pk*k*"),
    ("+ [ > Key | Crate ]", "P**kk*.", "r", ".P**kk*"),
    ("+ rigid [", "P*.\n.*.", "r", ".P*\n..*"),
    ("+ rigid [", "P*.\n.*#", "r", "P*.\n.*#"),
    ("Delicious!", "P.L", "rr", "P.L"),
]


def png(side):
    def chunk(tag, data):
        return struct.pack(">I", len(data)) + tag + data + struct.pack(">I", zlib.crc32(tag + data))
    header = struct.pack(">IIBBBBB", side, side, 8, 0, 0, 0, 0)
    pixels = zlib.compress((b"\0" + b"\x80" * side) * side)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", pixels) + chunk(b"IEND", b"")


def module():
    """A MOD of one pattern, with one note of a square wave."""
    samples = bytes(22) + struct.pack(">HBBHH", 16, 0, 64, 0, 16) + bytes(30 * 30)
    pattern = bytes([0x01, 0xAC, 0x10, 0]).ljust(1024, b"\0")
    return bytes(20) + samples + b"\1\0" + bytes(128) + b"M.K." + pattern + b"\x40" * 16 + b"\xc0" * 16


def midi():
    track = bytes([0, 0x90, 60, 100, 96, 0x80, 60, 0, 0, 0xFF, 0x2F, 0])
    return b"MThd" + struct.pack(">IHHH", 6, 0, 1, 96) + b"MTrk" + struct.pack(">I", len(track)) + track


def tiled_map(*classes):
    """An empty map of 20x20 cells, with an object of each class in its top row, from the right."""
    objects = "".join(f'<object id="{i + 1}" type="{name}" x="{304 - 16 * i}" y="0" width="16" height="16"/>'
                      for i, name in enumerate(classes))
    return ('<map orientation="orthogonal" width="20" height="20" tilewidth="16" tileheight="16">'
            f"<objectgroup>{objects}</objectgroup></map>").encode()


def write_files(folder):
    files = {"intro.mod": module(), "theme (slow).mod": module(), "road.mid": midi(),
             "caves.song": b"new pattern a\n00 C-4:---\n10 END:---\nend\n",
             "rooms/hall.tmx": tiled_map("Player"), "town.tmx": tiled_map("Key", "start"),
             "road.tmx": tiled_map(), "sea_1_0.tmx": tiled_map(),
             **{f"{name}.png": png(240) for name in ("tiles", "hero", "title", "storm", "baker", "frown")},
             **{name: text.encode() for _, kind, name, text in BLOCKS if kind in ("text", "json") and "." in name}}
    for name, data in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(data)
    for name in ("scrape.wav", "sounds/fanfare.wav"):
        (folder / name).parent.mkdir(exist_ok=True)
        with wave.open(str(folder / name), "wb") as sound:
            sound.setparams((1, 1, 8000, 0, "NONE", ""))
            sound.writeframes(b"\x40\xc0" * 400)


def whole_game(first_section, example, level="P"):
    start, *pieces = re.split(rf"^({'|'.join(SECTIONS[1:])})\n", example, flags=re.M)
    parts = {first_section: start, **dict(zip(pieces[::2], pieces[1::2]))}
    if "OBJECTS" in parts and "LEVELS" in parts:
        return example
    own = re.findall(r"(?:\A|\n\n|\A\n)([A-Z]\w+)", parts.get("OBJECTS", ""))
    taken = own + re.findall(r"^(\S+) =", parts.get("LEGEND", ""), re.M)
    layers = parts.get("COLLISIONLAYERS")
    objects = {name: symbol for name, symbol in {"Background": ".", **FLOORS, **SOLIDS}.items()
               if name not in taken and (not layers or name in layers)}
    parts["OBJECTS"] = "".join(f"{name}\nred\n\n" for name in objects) + parts.get("OBJECTS", "")
    parts["LEGEND"] = "".join(f"{symbol} = {name}\n" for name, symbol in objects.items()) + parts.get("LEGEND", "")
    parts["COLLISIONLAYERS"] = layers or "\n".join(["Background", *FLOORS, " ".join(sorted({*SOLIDS, *own}))])
    parts.setdefault("SOUNDS", "sfx0 123")
    parts["LEVELS"] = f"{level}\n\n" + parts.get("LEVELS", "")
    return "\n\n".join(f"{name}\n{parts.get(name, '')}" for name in SECTIONS)


def run(*arguments):
    result = subprocess.run([TESELA, *arguments], capture_output=True, text=True)
    return result.stdout, result.stderr or (f"status {result.returncode}" if result.returncode else "")


def faulty_examples(folder):
    game, song = folder / "game.txt", folder / "example.song"
    for page, kind, name, text in BLOCKS:
        if kind == "puzzlescript":
            game.write_text(whole_game(name, text, "world island.world" if page == "worlds.md" else "P"))
            _, fault = run("build", game, "-o", folder / "game.gba")
        elif name == "instrument" or name.endswith(".song"):
            notes = f"new pattern a\n00 C-4:{text.split()[2]}\n10 END:---\nend\n" if name == "instrument" else ""
            song.write_text(text + notes)
            _, fault = run("audio", song, "-o", folder / "song.wav")
        else:
            continue
        if fault:
            yield f"{page}:\n{text}{fault}"


def board_after(folder, words, level, moves):
    (section, text), = [(name, text) for _, kind, name, text in BLOCKS if kind == "puzzlescript" and words in text]
    (folder / "game.txt").write_text(whole_game(section, text, level))
    answer, _ = run("replay", folder / "game.txt", "--moves", moves, "--json")
    symbols = {"Background": ".", **FLOORS, **SOLIDS}
    return "\n".join("".join([symbol for name, symbol in symbols.items() if name.lower() in cell.split()][-1]
                             for cell in row) for row in json.loads(answer)["board"])


def wrong_plays(folder):
    for words, level, moves, expected in PLAYS:
        if (board := board_after(folder, words, level, moves)) != expected:
            yield f"the example with '{words}' gives\n{board}\nand not\n{expected}"
    # The hero takes the key in town.tmx, and walks into the fifth row of road.tmx.
    if board_after(folder, "HeroWithKey", "world island.world", "rr").split()[4][0] != "Y":
        yield "the hero does not carry the key into the next map"


with tempfile.TemporaryDirectory() as temporary:
    write_files(Path(temporary))
    sys.exit("\n".join([*faulty_examples(Path(temporary)), *wrong_plays(Path(temporary))]) or None)
