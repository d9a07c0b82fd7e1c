"""The `guesstree` command. Each command parses, calls and prints."""

import gc
import sys

#: Each command and the function behind it. Only the one that is asked for is imported.
COMMANDS = {
    "next": "guesstree.cli.next:next_move",
    "rank": "guesstree.cli.rank:rank",
    "explain": "guesstree.cli.rank:explain",
    "solve": "guesstree.cli.solve:solve",
    "play": "guesstree.cli.play:play",
    "practice": "guesstree.cli.practice:practice",
    "review": "guesstree.cli.review:review",
    "history": "guesstree.cli.history:history",
    "defaults": "guesstree.cli.defaults:defaults",
    "prepare": "guesstree.cli.prepare:prepare",
    "trees": "guesstree.cli.trees:trees",
    "compare": "guesstree.cli.compare:compare",
    "diff": "guesstree.cli.diff:diff",
    "difficulty": "guesstree.cli.difficulty:difficulty",
    "verify": "guesstree.cli.trees:verify",
    "export": "guesstree.cli.exchange:export",
    "import": "guesstree.cli.exchange:import_",
    "serve": "guesstree.cli.serve:serve",
    "site": "guesstree.cli.serve:site",
}


def start(name: str, summary: str, commands: dict[str, str]) -> None:
    """Run either program. Ctrl-C may come as early as the imports."""
    gc.set_threshold(100_000)  # modules and trees make many objects as they load, and no garbage
    try:
        from guesstree.cli.program import run

        run(name, summary, commands)
    except KeyboardInterrupt:
        sys.exit(130)


def main() -> None:
    start("guesstree", "The best next guess in a Wordle-style puzzle, and why.", COMMANDS)
