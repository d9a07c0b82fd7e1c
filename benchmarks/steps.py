"""Guesses against bits, on our own lists: the fit behind `steps`."""

import math
from collections import defaultdict

import numpy as np

from benchmarks.bench import Bench, show
from guesstree.engine.measures import STEPS_FACTOR, STEPS_POWER
from guesstree.rules.clues import clue_for
from guesstree.trees.referee import examine
from guesstree.trees.shelf import load_named


def run(_: Bench) -> None:
    """Least squares for 1 + factor * bits ** power, over every position after the opener."""
    points = []
    for tree in load_named(["optimal-5", "optimal-6"]).values():
        still_to_play = defaultdict(list)
        for answer, path in examine(tree)[1].items():
            clues = tuple(clue_for(guess, answer) for guess in path)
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
    show("fitted", f"1 + {factor:.2f} * bits ** {power:.2f}")
    show("in use", f"1 + {STEPS_FACTOR} * bits ** {STEPS_POWER}")
