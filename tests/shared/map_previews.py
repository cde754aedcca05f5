#!/usr/bin/python3
"""Compares `tesela tiles --preview` with Tiled's own picture of each orthogonal map in a folder.

Usage: map_previews.py TESELA FOLDER        (needs Debian's tiled and python3-pil)

Tiled saves each map again in every encoding, finite and infinite, as TMX and as JSON. The two
pictures must be equal at 5 bits a channel, apart from the merges that the C file lists.
"""

import itertools
import os
import re
import shutil
import subprocess
import sys
import tempfile
import xml.etree.ElementTree as ElementTree
from pathlib import Path

from PIL import Image, ImageChops

ENCODINGS = {
    "xml": {},
    "csv": {"encoding": "csv"},
    "base64": {"encoding": "base64"},
    "zlib": {"encoding": "base64", "compression": "zlib"},
    "gzip": {"encoding": "base64", "compression": "gzip"},
    "zstd": {"encoding": "base64", "compression": "zstd"},
}


def run(*command):
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)


def save_again(original, encoding, infinite, syntax):
    """Tiled saves all layers in the encoding of the last that it read, so an empty one is added."""
    tree = ElementTree.parse(original)
    root = tree.getroot()
    root.set("infinite", str(int(infinite)))
    size = {"width": root.get("width"), "height": root.get("height")}
    layer = ElementTree.SubElement(root, "layer", name="Empty", **size)
    ElementTree.SubElement(layer, "data", ENCODINGS[encoding])
    draft = original.with_name("draft.xml")
    tree.write(draft)
    saved = original.with_name("saved.tmj" if syntax == "json" else "saved.tmx")
    run("tiled", "--export-map", syntax, draft, saved)
    text = saved.read_text()
    assert ENCODINGS[encoding].get("compression", "") in text and ("chunk" in text) == infinite
    return saved


def five_bits(path):
    return Image.open(path).convert("RGBA").point(lambda value: value >> 3)


def merges_in(source):
    pairs = re.findall(r"// #(\w{6}) is drawn as #(\w{6})", source.read_text())
    return {tuple((*(byte >> 3 for byte in bytes.fromhex(c)), 31) for c in pair) for pair in pairs}


def compare(tesela, saved, other_layers):
    """Returns the numbers of pixels that are merged and that are wrong."""
    source, ours, theirs = (saved.with_name(name) for name in ("out.c", "ours.png", "theirs.png"))
    run(tesela, "tiles", saved, "-o", source, "--preview", ours)
    hiding = [word for name in other_layers for word in ("--hide-layer", name)]
    run("tmxrasterizer", "--no-smoothing", *hiding, saved, theirs)
    wanted, got = five_bits(theirs), five_bits(ours)
    if wanted.size != got.size:
        return 0, wanted.width * wanted.height
    if not any(band.getbbox() for band in ImageChops.difference(wanted, got).split()):
        return 0, 0
    merges = merges_in(source)
    unequal = [pair for pair in zip(wanted.getdata(), got.getdata()) if pair[0] != pair[1]]
    merged = sum(pair in merges for pair in unequal)
    return merged, len(unequal) - merged


def check_map(tesela, original):
    root = ElementTree.parse(original).getroot()
    if root.get("orientation") != "orthogonal":
        return []
    others = [e.get("name", "") for e in root.iter() if e.tag in ("objectgroup", "imagelayer")]
    verdicts = []
    for encoding, infinite, syntax in itertools.product(ENCODINGS, (False, True), ("tmx", "json")):
        if (encoding, syntax) != ("xml", "json"):
            merged, wrong = compare(tesela, save_again(original, encoding, infinite, syntax), others)
            print(original.name, syntax, encoding, "infinite" if infinite else "finite", end=": ")
            print(f"{wrong} pixels wrong, {merged} merged")
            verdicts.append(wrong == 0)
    return verdicts


def main(tesela, folder):
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.update(QT_QPA_PLATFORM="offscreen", XDG_RUNTIME_DIR=scratch, HOME=scratch)
        copy = Path(shutil.copytree(folder, Path(scratch, "maps"), copy_function=shutil.copyfile))
        copy.chmod(0o700)
        verdicts = [v for path in sorted(copy.glob("*.tmx")) for v in check_map(tesela, path)]
    print(f"{sum(verdicts)} of {len(verdicts)} equal")
    return 0 if verdicts and all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) == 3 else __doc__)
