"""The opening's ranking for the built-in games, which `play` and `review` start from."""

from pathlib import Path

from guesstree.advice.options import Options, Setup
from guesstree.ranking.openings import save_opening


def write_openings(out: Path, length: int) -> None:
    """Write `answers-N.json` and `likely-N.json` to the folder `out`, from the built-in lists."""
    for name in ("answers", "likely"):
        save_opening(
            Setup(Options(answers=name, length=length)).game, out / f"{name}-{length}.json"
        )
