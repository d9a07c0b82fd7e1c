"""How some words compare with all the guesses of a position."""

from typing import NamedTuple

import numpy as np

from guesstree.ranking.keys import Order
from guesstree.ranking.lexicon import Words
from guesstree.ranking.order import describe, places, scores
from guesstree.ranking.pool import Pool
from guesstree.ranking.split import Split


class Appraisal(NamedTuple):
    split: Split
    #: The order's keys and then its yardstick, less being better. Equal words have equal keys.
    keys: tuple[float, ...]
    #: The bits of the yardstick by which it trails the playable word that has the most.
    behind: float
    #: The percentage of playable words that are strictly worse, rounded down and under 100.
    better_than: int


def appraise(pool: Pool, order: Order, asked: Words) -> list[Appraisal]:
    """The appraisal of each of `asked`, playable or not, and then of the order's first word."""
    guesses = np.union1d(pool.playable, asked)
    playable = np.isin(guesses, pool.playable)
    keys = scores(pool, guesses, (*order.keys, order.yardstick), order.bonus)
    ranking = np.lexsort([guesses, *reversed(keys[:-1])])
    asked = np.append(asked, guesses[ranking[playable[ranking].argmax()]])

    def appraisal(split: Split, at: int) -> Appraisal:
        worse = np.zeros(len(guesses), np.bool_)
        for key in reversed(keys):
            worse = (key > key[at]) | ((key == key[at]) & worse)
        return Appraisal(
            split,
            tuple(float(key[at]) for key in keys),
            round(float(keys[-1][at] - keys[-1][playable].min()), 9),
            min(99, 100 * int(worse[playable].sum()) // len(pool.playable)),
        )

    splits = describe(pool, asked, places(pool, guesses[ranking], asked))
    return list(map(appraisal, splits, guesses.searchsorted(asked)))
