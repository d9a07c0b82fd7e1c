"""Positions under the strategies that total their guesses: each plays the one with the least."""

from collections.abc import Iterator, Sequence

import numpy as np

from guesstree.engine.order import ranked_splits
from guesstree.engine.planner import Planner, guesses_in, no_play
from guesstree.engine.pool import Pool
from guesstree.engine.score import DEAREST, NEVER, Analysis, Score
from guesstree.engine.splits import Split, TotalledSplit
from guesstree.engine.strategies import Strategy
from guesstree.engine.study import Ranked, Study


class TotalsStudy(Study):
    """Takes all the work that its answers need, or raises when its planner's limit is reached."""

    def __init__(self, strategy: Strategy, pool: Pool, planner: Planner) -> None:
        self.strategy, self._pool, self._planner = strategy, pool, planner

    def analyse(self, opening: Sequence[str] = ()) -> Analysis:
        pool, planner = self._pool, self._planner
        guesses = tuple(pool.lexicon.find(opening).tolist()) or (planner.choose(pool),)
        score = planner.score(pool, guesses)
        proved = self.strategy.proves and not opening
        return Analysis(pool.lexicon.words[guesses[0]], self.strategy.name, score, proved)

    def score(self, word: str) -> Score:
        return self._planner.score(self._pool, (self._pool.lexicon.place[word],))

    def rank(self, top: int, words: Sequence[str] = ()) -> Ranked:
        entrants = entrants_in(self._pool, self._planner, words)
        totals = dict(totals_of(self._pool, self._planner, entrants, top, words))
        return ranked_by_totals(self._pool, self._planner, entrants, totals, top, words)


def entrants_in(pool: Pool, planner: Planner, words: Sequence[str]) -> list[int]:
    """Return the guesses to total: the hopefuls, then any of `words` that may not be played."""
    return [
        *planner.hopefuls(pool),
        *np.setdiff1d(pool.lexicon.find(words), pool.playable).tolist(),
    ]


def totals_of(
    pool: Pool, planner: Planner, entrants: list[int], top: int, words: Sequence[str]
) -> Iterator[tuple[int, int]]:
    """Yield each of `words` with its total, and the entrants as far down as `top` and those."""
    own = {guess: planner.total(pool, (guess,)) for guess in pool.lexicon.find(words).tolist()}
    yield from ((guess, total) for guess, total in own.items() if total < NEVER)
    least_budget = max((own[g] + 1 if g in entrants else NEVER for g in own), default=0)
    totals, budget = [], NEVER if top else min(least_budget, NEVER)
    for guess in entrants:
        total = own.get(guess) or planner.total(pool, (guess,), budget)
        if total < budget:
            yield guess, total
            totals.append(total)
            if top and len(totals) >= top:  # a later guess must do better, since it loses ties
                budget = min(max(least_budget, sorted(totals)[top - 1]), NEVER)


def ranked_by_totals(
    pool: Pool,
    planner: Planner,
    entrants: list[int],
    totals: dict[int, int],
    top: int,
    words: Sequence[str],
) -> Ranked:
    """Rank the guesses that have totals by those, and the rest after them by their splits."""
    leaders = sorted(filter(totals.__contains__, entrants), key=totals.__getitem__)
    if top and not leaders:
        raise no_play(pool)
    playable = [totals[guess] for guess in pool.playable.tolist() if guess in totals]
    best = guesses_in(min(playable or totals.values(), default=0))
    weight = planner.counted(pool).weight

    def totalled(split: Split) -> Split:
        guess = pool.lexicon.place[split.word]
        if guess not in totals:
            return TotalledSplit(**vars(split))
        total, lost = guesses_in(totals[guess]), planner.lost(pool, (guess,), totals[guess])
        played = total - lost * planner.price if planner.price < DEAREST else total
        return TotalledSplit(
            **vars(split),
            total=pool.game.in_units(total),
            mean=total / weight,
            cost=(total - best) / weight,
            win_chance=1 - lost / weight,
            expected=played / weight,
        )

    ranked = ranked_splits(pool, planner.strategy, leaders, top, words, planner.limit)
    return Ranked(list(map(totalled, ranked.top)), list(map(totalled, ranked.asked)))
