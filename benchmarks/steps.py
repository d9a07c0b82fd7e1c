"""Guesses against bits, on our own lists: the fit behind `steps`."""

import math
from collections import defaultdict

import numpy as np

from benchmarks.bench import Bench, show
from guesstree.api import build_tree, load_game
from guesstree.trees.referee import examine
from guesstree.trees.shelf import load_named
from guesstree.trees.tree import Tree


def run(_: Bench) -> None:
    _fit(list(load_named(["optimal-5", "optimal-6"]).values()))
    for puzzles in (["mastermind", "bulls-and-cows", "word500"], ["peaks"]):
        _fit([build_tree(load_game(puzzle=puzzle), "entropy") for puzzle in puzzles])


def _fit(trees: list[Tree]) -> None:
    """Least squares for 1 + factor * bits ** power, over every position after the opener."""
    points = []
    for tree in trees:
        still_to_play = defaultdict(list)
        for answer, path in examine(tree)[1].items():
            clues = tuple(tree.game.clue_for(guess, answer) for guess in path)
            for turn in range(1, len(path)):
                still_to_play[clues[:turn]].append(len(path) - turn)
        points += [
            (math.log2(len(left)), more - 1) for left in still_to_play.values() for more in left
        ]
    bits, extra = np.array(points).T

    def fit(power: float) -> tuple[float, float, float]:
        (factor,), (error,), *_ = np.linalg.lstsq(bits[:, None] ** power, extra)
        return error, factor, power

    _, factor, power = min(map(fit, np.arange(0.1, 1.5, 0.01)))
    rule = trees[0].game.feedback
    show(f"{rule.name}, fitted", f"1 + {factor:.2f} * bits ** {power:.2f}")
    show(f"{rule.name}, in use", "1 + {} * bits ** {}".format(*rule.pace))
