#!/usr/bin/env python3
"""Runs scripts/lint-layout on small made-up trees."""
import subprocess
import tempfile
import unittest
from pathlib import Path

SCRIPT = Path(__file__).resolve().parents[2] / "scripts/lint-layout"


def quoted(*headers):
    return "".join(f'#include "{header}"\n' for header in headers)


class LintLayoutTest(unittest.TestCase):
    def assert_findings(self, files, *expected):
        with tempfile.TemporaryDirectory() as root:
            for name, text in files.items():
                Path(root, name).parent.mkdir(parents=True, exist_ok=True)
                Path(root, name).write_text(text)
            run = subprocess.run([SCRIPT, root], capture_output=True, text=True)
        self.assertEqual(run.stderr, "")
        self.assertEqual(run.stdout.splitlines(), list(expected))
        self.assertEqual(run.returncode, 1 if expected else 0)

    def assert_include(self, file, header, *expected):
        findings = [f"{file}:1: includes {header}, {text}" for text in expected]
        self.assert_findings({file: quoted(header), header: ""}, *findings)

    def test_includes_may_point_down(self):
        self.assert_include("src/cli/a.c", "src/project/b.h")
        self.assert_include("src/lang/art/a.c", "format/b.h")
        self.assert_include("src/lang/art/a.c", "src/lang/b.h")
        self.assert_include("platform/gba/a.c", "platform/console/b.h")
        self.assert_include("tests/rules/a.c", "src/cli/b.h")
        self.assert_include("tests/arduino/a.c", "simulator/b.h")

    def test_includes_may_not_point_up(self):
        self.assert_include("src/assets/tiled/a.c", "src/lang/b.h", "but src/lang is above src/assets in the layout")
        self.assert_include("src/cli/a.c", "simulator/b.h", "but simulator is above src/cli in the layout")
        self.assert_include("platform/console/a.c", "platform/gba/b.h",
                            "but platform/gba is above platform/console in the layout")

    def test_folders_on_one_row_may_not_include_each_other(self):
        for first, second in [("src/cli", "src/studio"), ("src/export", "src/solver"),
                              ("platform/gba", "platform/nds"), ("runtime/world", "runtime/audio")]:
            for source, target in [(first, second), (second, first)]:
                self.assert_include(f"{source}/a.c", f"{target}/b.h", f"but {target} is beside {source} in the layout")

    def test_every_spelling_of_an_include_is_read(self):
        text = '// #include "src/cli/b.h"\n  #  include <src/cli/b.h>\n#include "../cli/b.h"\n#include "generated.h"\n'
        finding = "includes src/cli/b.h, but src/cli is above src/base in the layout"
        self.assert_findings({"src/base/a.c": text, "src/cli/b.h": ""},
                             f"src/base/a.c:2: {finding}", f"src/base/a.c:3: {finding}")

    def test_a_folder_and_its_child_may_not_make_a_cycle(self):
        cycle = "which makes the cycle src/lang -> src/lang/art -> src/lang"
        self.assert_findings(
            {"src/lang/a.c": quoted("src/lang/a.h", "src/lang/art/b.h"), "src/lang/a.h": "",
             "src/lang/art/b.h": quoted("src/lang/a.h")},
            f"src/lang/a.c:2: includes src/lang/art/b.h, {cycle}",
            f"src/lang/art/b.h:1: includes src/lang/a.h, {cycle}")

    def test_a_longer_cycle_names_only_its_own_includes(self):
        cycle = "which makes the cycle tests/b -> tests/c -> tests/d -> tests/b"
        self.assert_findings(
            {"tests/a/x.h": quoted("tests/b/x.h"), "tests/b/x.h": quoted("tests/c/x.h"),
             "tests/c/x.h": quoted("tests/d/x.h"), "tests/d/x.h": quoted("tests/b/x.h")},
            f"tests/b/x.h:1: includes tests/c/x.h, {cycle}",
            f"tests/c/x.h:1: includes tests/d/x.h, {cycle}",
            f"tests/d/x.h:1: includes tests/b/x.h, {cycle}")

    def test_two_routes_to_one_folder_are_no_cycle(self):
        self.assert_findings({"tests/a/x.h": quoted("tests/b/x.h", "tests/c/x.h"),
                              "tests/b/x.h": quoted("tests/c/x.h"), "tests/c/x.h": ""})

    def test_a_source_file_must_be_in_a_known_folder(self):
        for folder in ["src", "src/client", "platform/new"]:
            self.assert_findings(
                {f"{folder}/a.c": "", f"{folder}/CMakeLists.txt": ""},
                f"{folder}/a.c:1: the folder {folder} is not in the layout table of scripts/lint-layout")

    def test_build_folders_are_not_read(self):
        self.assert_findings({"build/a.c": "", "build-sanitized/src/a.c": ""})

    def test_format_holds_only_headers(self):
        self.assert_findings({"format/a.c": "", "format/a.h": ""}, "format/a.c:1: format may hold only headers")

    def test_internal_headers_are_private_to_their_folder(self):
        for header in ["runtime/rules/internal.h", "runtime/rules/engine_internal.h", "runtime/rules/internal/b.h"]:
            self.assert_include("runtime/rules/a.c", header)
            self.assert_include("runtime/rules/undo/a.c", header)
            self.assert_include("runtime/game/a.c", header, "which is internal to runtime/rules")
            self.assert_include("tests/rules/a.c", header, "which is internal to runtime/rules")
        self.assert_include("src/lang/a.c", "src/lang/art/internal.h", "which is internal to src/lang/art")

    def test_in_src_only_the_os_layer_includes_posix_headers(self):
        text = "#include <stdio.h>\n#include <unistd.h>\n#include <sys/stat.h>\n#include <zlib.h>\n"
        allowed = ["src/base/os.c", "src/base/os_posix.c", "src/base/os/files.c", "platform/sdl/a.c", "tests/a.c"]
        self.assert_findings(
            dict.fromkeys([*allowed, "src/base/arena.c"], text),
            "src/base/arena.c:2: includes the POSIX header unistd.h, which in src only src/base/os* may",
            "src/base/arena.c:3: includes the POSIX header sys/stat.h, which in src only src/base/os* may")


if __name__ == "__main__":
    unittest.main()
