"""Exact values for many positions of one game, from one search that keeps its table."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from guesstree.engine import beam
from guesstree.engine.exact import Exact
from guesstree.engine.limit import NO_LIMIT
from guesstree.engine.measures import measure
from guesstree.engine.pool import Pool, Words
from guesstree.engine.score import Analysis, Score
from guesstree.engine.strategies import OPTIMAL
from guesstree.files import MEGABYTE
from guesstree.rules.game import Game
from guesstree.rules.modes import Mode
from guesstree.rules.position import Position

_TABLE_BYTES = 256 * MEGABYTE
#: A game with more patterns than these is laid out position by position, and not once for all.
_MOST_PATTERN_BYTES = 200 * MEGABYTE
#: Where no opener is proved the best, so many promising ones are totalled.
_LEADERS = 5


class ExactValues:
    """A value is the mean guesses still to play, where a lost game counts as `loss_cost`.

    The table makes later questions quicker, and changes no answer.
    """

    def __init__(self, game: Game, loss_cost: int) -> None:
        self._strategy = replace(OPTIMAL, loss_cost=loss_cost)
        self._start = Pool.of(Position.of(game))
        self._kept = Exact(self._strategy, self._start, _TABLE_BYTES, many_openers=True)
        self._fits_whole = beam.bytes_of(self._start) <= _MOST_PATTERN_BYTES
        self._last: tuple[Position, Pool] | None = None

    def best(self, position: Position) -> Analysis:
        """Return the best guess, proved, with its value."""
        pool, planner = self._laid_out(position)
        word, score = (
            pool.lexicon.words[planner.choose(pool)],
            Score(planner.total(pool) / pool.weight),
        )
        return Analysis(word, OPTIMAL.name, score, proved=True)

    def best_found(self, position: Position) -> Analysis:
        """Return the best of a few guesses that narrow searches pick, with its exact value."""
        pool, planner = self._laid_out(position)
        leaders = beam.leaders(pool, planner.price, _LEADERS, NO_LIMIT.scaled(2))
        guesses = leaders or planner.hopefuls(pool)[:_LEADERS]
        total, _, guess = min((planner.total(pool, (g,)), at, g) for at, g in enumerate(guesses))
        return Analysis(pool.lexicon.words[guess], OPTIMAL.name, Score(total / pool.weight))

    def value(self, position: Position, word: str) -> float:
        """Return the value of any word, listed or not, with the best play after it."""
        pool, planner = self._laid_out(position)
        if word in pool.lexicon.place:
            return planner.total(pool, (pool.lexicon.place[word],)) / pool.weight
        groups = [Pool.of(group) for clue, group in position.split(word).items() if not clue.wins]
        return 1 + sum(map(planner.total, groups)) / pool.weight

    def values(self, position: Position) -> dict[str, float]:
        """Return the value of every legal guess.

        The position gets a search of its own, whose few rows stay in the processor's cache.
        """
        pool = Pool.of(position).with_rows()
        planner = Exact(self._strategy, pool, _TABLE_BYTES, many_openers=True)
        ceiling = pool.weight * (pool.turns + planner.price) + 1
        alike = _first_alike(pool).tolist()
        totals = {guess: planner.total(pool, (guess,), ceiling) for guess in dict.fromkeys(alike)}
        values = (totals[guess] / pool.weight for guess in alike)
        return dict(zip(pool.lexicon.spell(pool.legal), values, strict=True))

    def _laid_out(self, position: Position) -> tuple[Pool, Exact]:
        if self._last is None or self._last[0] is not position:
            self._last = position, Pool.of(position)
        pool = self._last[1]
        is_too_large = self._kept.root is self._start and not self._fits_whole
        if is_too_large or not self._kept.serves(self._strategy, pool):
            self._kept = Exact(self._strategy, pool, _TABLE_BYTES)
        return pool, self._kept


def _first_alike(pool: Pool) -> Words:
    """Return, for each legal guess, the first that is sure to have the same value.

    In normal mode two guesses are, if they split the candidates alike and neither can win.
    """
    if pool.game.mode != Mode.NORMAL:
        return pool.legal
    shown, columns = pool.patterns(pool.legal), np.arange(len(pool.legal))
    first_of_group = np.zeros((int(shown.max()) + 1, len(columns)), np.uint16)
    for row in reversed(range(len(shown))):
        first_of_group[shown[row], columns] = row
    splits = np.ascontiguousarray(first_of_group[shown, columns].T)
    first: dict[object, int] = {}
    keys = (
        guess if pool.possible[guess] else split.tobytes()
        for guess, split in zip(pool.legal.tolist(), splits, strict=True)
    )
    return np.array(list(map(first.setdefault, keys, pool.legal.tolist())))


def rough_costs(position: Position) -> dict[str, float]:
    """Estimate what each legal guess costs, from its split alone."""
    pool = Pool.of(position)
    steps: NDArray[np.float64] = measure(pool, pool.legal, ["steps"])[0]
    costs = np.minimum(steps - steps.min(), 1)  # a guess that tells nothing costs its turn
    return dict(zip(pool.lexicon.spell(pool.legal), costs.tolist(), strict=True))
