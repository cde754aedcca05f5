"""Games made from a seed, so that nothing can have been tuned to them."""
import random
from pathlib import Path

from context import Context, Size

# Each kind of crate gets one of these, with its number in place of the @.
BEHAVIOURS = [
    "[ > Player | Crate@ ] -> [ > Player | > Crate@ ]\n[ > Crate@ | Crate ] -> [ > Crate@ | > Crate ]",
    "[ < Player | Crate@ ] -> [ < Player | < Crate@ ]\nlate [ Crate@ | Crate@ | Crate@ ] -> [ | | ]",
    "[ > Player | Crate@ ] -> [ Crate@ | Player ]\nlate [ Crate@ Goal ] -> [ Crate0 Goal ]",
    "[ > Player | Crate@ ] -> [ > Player | > Crate@ ]\n[ action Player | ... | Crate@ ] -> [ Player | ... | > Crate@ ]",
    "[ > Player ] [ Crate@ ] -> [ > Player ] [ > Crate@ ]\nlate [ Crate@ | Goal ] -> [ Crate@ | ]",
]
KINDS_IN_A_LEVEL = 4
WORDS = "the a crate river small lantern carries old door north sleeps under garden key".split()


def moves(rng: random.Random, count: int, letters: str = "udlrudlrudlrxz") -> str:
    return "".join(rng.choices(letters, k=count))


def sprite(rng: random.Random, name: str, pixels: str = "..012") -> str:
    colours = " ".join(f"#{rng.randrange(8) * 0x200000 + rng.randrange(4) * 0x4040:06x}" for _ in range(3))
    return "\n".join([name, colours, *("".join(rng.choices(pixels, k=5)) for _ in range(5)), ""])


def crate_letter(kind: int) -> str:
    return chr(0x4E00 + kind)


def level(rng: random.Random, kinds: int, width: int, height: int) -> str:
    """The player starts in the open. A goal in the wall keeps it from being won."""
    crates = "".join(crate_letter(rng.randrange(kinds)) for _ in range(KINDS_IN_A_LEVEL))
    rows = [[rng.choice("." * 30 + "####o" + crates) if 0 < x < width - 1 and 0 < y < height - 1 else "#"
             for x in range(width)] for y in range(height)]
    for y in range(height // 2 - 1, height // 2 + 2):
        rows[y][width // 2 - 1:width // 2 + 2] = "..."
    rows[height // 2][width // 2], rows[0][0] = "P", "o"
    return "\n".join(map("".join, rows))


def source(prelude: str, objects: list[str], legend: str, sounds: str, layers: str, rules: str, wins: str,
           levels: str) -> str:
    sections = {"OBJECTS": "\n".join(objects), "LEGEND": legend, "SOUNDS": sounds, "COLLISIONLAYERS": layers,
                "RULES": rules, "WINCONDITIONS": wins, "LEVELS": levels}
    return prelude + "".join(f"\n\n{name}\n\n{text}" for name, text in sections.items()) + "\n"


def write(context: Context, text: str) -> Path:
    game = context.new_folder() / "game.txt"
    game.write_text(text, encoding="utf-8")
    return game


def puzzle(context: Context, size: Size) -> Path:
    """The ordinary one has 24 objects, 40 rules, 20 levels of 14x11 and 10 sounds."""
    rng, kinds = context.rng(), range(size.of(20))
    crates = [f"Crate{kind}" for kind in kinds]
    width, height = (14, 11) if size.amount >= 1 else (7, 7)
    return write(context, source(
        prelude=f"title {' '.join(rng.choices(WORDS, k=3))}\nauthor Tesela",
        objects=[sprite(rng, "Background .", "0001"), sprite(rng, "Wall #", "012"), sprite(rng, "Goal o"),
                 sprite(rng, "Player P"), *(sprite(rng, f"Crate{kind} {crate_letter(kind)}") for kind in kinds)],
        legend=f"Crate = {' or '.join(crates)}",
        sounds="\n".join(f"{name} move {rng.randrange(10**6)}0{rng.randrange(8)}"
                         for name in ["Player", *crates][:size.of(10)]),
        layers="Background\nGoal\nPlayer, Wall, Crate",
        rules="\n".join(rng.choice(BEHAVIOURS).replace("@", str(kind)) for kind in kinds),
        wins="all Goal on Crate",
        levels="\n\n".join(f"{level(rng, len(kinds), width, height)}\n\n"
                           f"message {' '.join(rng.choices(WORDS, k=12))}" for _ in range(size.of(20)))))


PUSH = "[ > Player | Box ] -> [ > Player | > Box ]\n"
# Rules and win conditions, for a walk in which the player pushes a crate round and round.
STATIC_BOARDS = {
    "Pushing": (PUSH, "all Goal on Box"),
    "Late rules": (PUSH + "late [ Crate Goal ] -> [ Lit Goal ]\nlate [ Lit no Goal ] -> [ Crate ]\n"
                   "late [ Player Key ] [ Door ] -> [ Player ] [ ]\nlate [ Box | Box | Box ] -> [ | | ]",
                   "all Goal on Box\nno Key"),
    "Ellipses": (PUSH + "[ action Player | ... | Door ] -> [ Player | ... | ]\n"
                 "late [ Player | Door ] -> [ Player | Door ] again\nlate [ Door ] [ Key Player ] -> [ ] [ Player ]",
                 "no Box on Flower\nsome Player on Key"),
}
STATIC_BOARD_WALK = "rurrdlulld"
STATIC_BOARD_SCREEN = 12


def static_board(context: Context, kind: str, screens: int) -> Path:
    """A square of `screens` each way, full of scenery but for a clearing in the middle one."""
    rng, side = context.rng(), screens * STATIC_BOARD_SCREEN
    rows = [[rng.choice("........##ff@kd" if x % 2 and y % 2 else ".....f") for x in range(side)]
            for y in range(side)]
    middle = screens // 2 * STATIC_BOARD_SCREEN + STATIC_BOARD_SCREEN // 2
    for y in range(middle - 3, middle + 4):
        rows[y][middle - 3:middle + 4] = "...P*.." if y == middle else "......."
    rows[0][:3] = "okd"
    names = ["Background .", "Wall #", "Player P", "Crate *", "Lit", "Goal o", "Flower f", "Key k", "Door d"]
    rules, wins = STATIC_BOARDS[kind]
    return write(context, source(
        prelude=f"flickscreen {STATIC_BOARD_SCREEN}x{STATIC_BOARD_SCREEN}",
        objects=[sprite(rng, name) for name in names],
        legend="@ = Lit and Goal\nBox = Crate or Lit", sounds="",
        layers="Background\nGoal, Flower, Key\nPlayer, Wall, Crate, Lit, Door", rules=rules, wins=wins,
        levels="\n".join(map("".join, rows))))
