"""Guesses against bits, on our own lists: the fits behind `steps` and a review's estimates."""

import math
from collections import defaultdict

import numpy as np

from benchmarks.bench import Bench, show
from guesstree.engine.engine import Engine
from guesstree.engine.measures import STEPS_FACTOR, STEPS_POWER
from guesstree.engine.order import appraise
from guesstree.engine.pool import Pool
from guesstree.engine.strategies import PERFECT
from guesstree.play.costs import GUESSES_A_BIT
from guesstree.play.options import Options
from guesstree.play.setup import set_up
from guesstree.rules.clues import clue_for
from guesstree.rules.position import Position
from guesstree.trees.referee import examine
from guesstree.trees.shelf import load_named


def run(_: Bench) -> None:
    _steps()
    _guesses_a_bit()


def _guesses_a_bit() -> None:
    """Least squares for an opener's cost against the bits that it lacks, over drawn openers."""
    game = set_up(Options()).game
    start = Position.of(game)
    study = Engine(PERFECT).study(start)
    words = [load_named(["optimal-5"])["optimal-5"].opener, *game.guesses[::150]]
    bits = np.array([each.split.bits for each in appraise(Pool.of(start), PERFECT, words)[:-1]])
    means = np.array([score.guesses for score in filter(None, map(study.score, words))])
    (slope,), (error,), *_ = np.linalg.lstsq((bits[0] - bits)[:, None], means - means[0])
    show("a bit is worth", f"{slope:.2f} guesses, give or take {(error / len(words)) ** 0.5:.2f}")
    show("in use", str(GUESSES_A_BIT))


def _steps() -> None:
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
