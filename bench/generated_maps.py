"""Tiled maps and worlds made from a seed."""
import json
import random
import struct
import zlib
from pathlib import Path

from context import Context

TILE = 16
KINDS_OF_TILE = 48
SOLID_KINDS = 4  # the first ones
CLEARING = 4  # cells each way from the middle, where the hero starts
WORLD_MAP_SIDE = 20
WORLD_MAPS = 12  # in an ordinary one


def png_chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def write_tileset(rng: random.Random, folder: Path) -> None:
    width = TILE * KINDS_OF_TILE
    rows = b"".join(bytes([0, *rng.choices(range(12), k=width)]) for _ in range(TILE))
    chunks = [(b"IHDR", struct.pack(">2I5B", width, TILE, 8, 3, 0, 0, 0)), (b"PLTE", rng.randbytes(3 * 12)),
              (b"IDAT", zlib.compress(rows)), (b"IEND", b"")]
    (folder / "tiles.png").write_bytes(b"\x89PNG\r\n\x1a\n" + b"".join(png_chunk(*chunk) for chunk in chunks))
    solid = "".join(f'<tile id="{kind}"><properties><property name="solid" type="bool" value="true"/>'
                    "</properties></tile>" for kind in range(SOLID_KINDS))
    (folder / "tiles.tsx").write_text(
        f'<tileset name="tiles" tilewidth="{TILE}" tileheight="{TILE}"><image source="tiles.png"/>{solid}</tileset>')


def write_map(rng: random.Random, path: Path, side: int, has_start: bool) -> Path:
    def tile(x: int, y: int) -> int:
        is_clear = max(abs(x - side // 2), abs(y - side // 2)) <= CLEARING
        return 1 + rng.randrange(SOLID_KINDS if is_clear else 0, KINDS_OF_TILE)

    cells = ",".join(str(tile(x, y)) for y in range(side) for x in range(side))
    size, middle = f'width="{side}" height="{side}"', side // 2 * TILE + TILE // 2
    start = f'<objectgroup><object id="1" class="start" x="{middle}" y="{middle}"><point/></object></objectgroup>'
    path.write_text(
        f'<map orientation="orthogonal" {size} tilewidth="{TILE}" tileheight="{TILE}">'
        '<tileset firstgid="1" source="tiles.tsx"/>'
        f'<layer name="ground" {size}><data encoding="csv">{cells}</data></layer>{start * has_start}</map>')
    return path


def lone_map(context: Context, cells: int) -> Path:
    rng, folder = context.rng(), context.new_folder()
    write_tileset(rng, folder)
    return write_map(rng, folder / "map.tmx", round(cells ** 0.5), True)


def world(context: Context, maps: int) -> Path:
    """The maps fill a square, by rows."""
    rng, folder = context.rng(), context.new_folder()
    write_tileset(rng, folder)
    across, pixels = round(maps ** 0.5), WORLD_MAP_SIDE * TILE
    listed = [{"fileName": write_map(rng, folder / f"{i}.tmx", WORLD_MAP_SIDE, i == maps // 2).name,
               "x": i % across * pixels, "y": i // across * pixels} for i in range(maps)]
    (folder / "land.world").write_text(json.dumps({"type": "world", "maps": listed}))
    return folder / "land.world"
