"""Music made from a seed, in each of the three forms. A bar is 16 notes in each of 3 columns, and 2 seconds."""
import random
import struct
from pathlib import Path

from context import Context

STEPS = 16
COLUMNS = 3
MODULE_PERIODS = [428, 381, 339, 285, 254, 214]


def text(rng: random.Random, bars: int) -> bytes:
    def row(step: int) -> str:
        notes = (f"{rng.choice('CDEGA')}-{3 + column}:---" for column in range(COLUMNS))
        return f"{step // 4}{step % 4 * 4:X} {' '.join(notes)}"

    end = "40 END:---" + " ---:---" * (COLUMNS - 1)
    patterns = ["\n".join([f"new pattern bar{bar}", *map(row, range(STEPS)), end, "end\n"]) for bar in range(bars)]
    order = " ".join(f"bar{bar}" for bar in range(bars))
    return f"tempo 120\n{''.join(patterns)}new sequence\n{{{order}}}\nend\n".encode()


def midi(rng: random.Random, bars: int) -> bytes:
    track = bytearray()
    for _ in range(bars * STEPS):
        keys = [48 + 12 * channel + rng.randrange(12) for channel in range(COLUMNS)]
        track += b"".join(bytes([0, 0x90 + channel, key, 90]) for channel, key in enumerate(keys))
        track += b"".join(bytes([channel == 0, 0x80 + channel, key, 0]) for channel, key in enumerate(keys))
    track += b"\x00\xff\x2f\x00"
    return struct.pack(">4sI3H4sI", b"MThd", 6, 0, 1, STEPS // 4, b"MTrk", len(track)) + track


def module(rng: random.Random, bars: int) -> bytes:
    """ProTracker's format, with one looping sample. A pattern holds four bars."""
    patterns, wave = -(-bars // 4), rng.randbytes(64)
    sample = struct.pack(">22sH2B2H", b"", len(wave) // 2, 0, 40, 0, len(wave) // 2)
    order = bytes([patterns, 127]) + bytes(range(patterns)).ljust(128, b"\0")
    notes = b"".join(struct.pack(">H2B", rng.choice(MODULE_PERIODS), 0x10, 0) if i % 4 < COLUMNS else bytes(4)
                     for i in range(patterns * 64 * 4))
    return bytes(20) + sample.ljust(31 * len(sample), b"\0") + order + b"M.K." + notes + wave


FORMS = {"song": text, "mid": midi, "mod": module}


def song(context: Context, form: str, bars: int) -> Path:
    path = context.new_folder() / f"tune.{form}"
    path.write_bytes(FORMS[form](context.rng(), bars))
    return path
