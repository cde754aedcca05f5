"""A game's page and the ROM maker, in headless Chromium with no GPU. browser.js drives it."""
import json
from pathlib import Path

import generated_games
from report import GoalResult, print_by_size, print_table
from context import ROOT, Context, run, run_json

IDLE_SECONDS = 15  # long enough that one garbage collection does not decide the figure


def page_of(context: Context, game: Path) -> str:
    page = context.new_folder() / "game.html"
    run(context.tesela, "build", game, "--start-level", 1, "-o", page)
    return page.as_uri()


def measure(context: Context) -> list[GoalResult]:
    """the page's start, turns and idle time, and the ROM maker"""
    games = [generated_games.puzzle(context, size) for size in context.sizes]
    idle = {} if context.is_quick else {
        "A blank tab": "about:blank",
        "The example": page_of(context, ROOT / "games/example/game.txt"),
        "Mansion, with animation and music": page_of(context, ROOT / "games/mansion/game.txt"),
    }
    request = {"build": str(context.build), "runs": len(context.runs),
               "games": [{"file": str(game), "page": page_of(context, game)} for game in games],
               "idle": list(idle.values()), "idleSeconds": IDLE_SECONDS}
    answer = run_json("node", ROOT / "bench/browser.js", json.dumps(request))
    print_by_size("Chromium, wall ms", context.sizes, answer["games"])
    print_table(["Idle, of a core", "The page's process", "The whole browser"],
                ([name, *(f"{share:.1%}" for share in shares)] for name, shares in zip(idle, answer["idle"])))
    return []
