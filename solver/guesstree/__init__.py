"""Proven-optimal strategy trees and instant advice for Wordle-style puzzles.

The names in `__all__` are the Python API. They load on first use, so that the command line
pays for none of them.
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from guesstree.api import (
        advise,
        build_tree,
        compare,
        games,
        load_game,
        load_tree,
        openers,
        plot,
        rank,
        read_picture,
        review,
        save_tree,
        score,
    )
    from guesstree.errors import BadInput, GuesstreeError, NoResult
    from guesstree.oracle import Oracle
    from guesstree.play.reports import Advice
    from guesstree.rules.game import Game
    from guesstree.trees.tree import Tree

__version__ = "1.3.0"

__all__ = [
    "Advice",
    "BadInput",
    "Game",
    "GuesstreeError",
    "NoResult",
    "Oracle",
    "Tree",
    "advise",
    "build_tree",
    "compare",
    "games",
    "load_game",
    "load_tree",
    "openers",
    "plot",
    "rank",
    "read_picture",
    "review",
    "save_tree",
    "score",
]


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from importlib import import_module

    return getattr(import_module("guesstree.oracle" if name == "Oracle" else "guesstree.api"), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
