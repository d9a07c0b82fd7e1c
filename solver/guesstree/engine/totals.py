"""Study a position under a strategy that plays the guess with the least total."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from guesstree.engine.order import ranked_splits
from guesstree.engine.planner import Planner, guesses_in, no_play
from guesstree.engine.pool import Opening, Pool, Words
from guesstree.engine.score import DEAREST, NEVER, Analysis, Score
from guesstree.engine.splits import Split, TotalledSplit
from guesstree.engine.strategies import Strategy
from guesstree.engine.study import Ranked, Study
from guesstree.rules.modes import Mode


class TotalsStudy(Study):
    """It takes all the work that its answers need, or raises at its planner's limit."""

    def __init__(self, strategy: Strategy, pool: Pool, planner: Planner, with_odds: bool) -> None:
        self.strategy, self._pool, self._planner = strategy, pool, planner
        self._with_odds = with_odds

    def analyse(self, opening: Sequence[str] = ()) -> Analysis:
        pool, name = self._pool, self.strategy.name
        guesses = tuple(pool.lexicon.find(opening).tolist()) or (self._planner.choose(pool),)
        proved = self.strategy.proves and not opening
        return Analysis(pool.lexicon.words[guesses[0]], name, self._score(guesses), proved)

    def score(self, word: str) -> Score:
        return self._score((self._pool.lexicon.place[word],))

    def scores(self, words: Sequence[str]) -> list[Score]:
        """Give the position a search of its own, whose few rows stay in the processor's cache."""
        pool = self._pool.with_rows()
        planner = replace(self._planner, root=pool, many_openers=True, tables={})
        ceiling = min(pool.weight * (pool.turns + planner.price) + 1, NEVER)
        alike = _first_alike(pool, pool.lexicon.find(words))
        totals = {guess: planner.total(pool, (guess,), ceiling) for guess in dict.fromkeys(alike)}
        scores = {guess: Score(total / pool.weight) for guess, total in totals.items()}
        return list(map(scores.__getitem__, alike))

    def rank(self, top: int, words: Sequence[str] = ()) -> Ranked:
        entrants = entrants_in(self._pool, self._planner, words)
        totals = dict(totals_of(self._pool, self._planner, entrants, top, words))
        return ranked_by_totals(self._pool, self._planner, entrants, totals, top, words)

    def _score(self, opening: Opening) -> Score:
        if self._with_odds:
            return self._planner.score(self._pool, opening)
        return Score(self._planner.total(self._pool, opening) / self._pool.weight)


def _first_alike(pool: Pool, guesses: Words) -> list[int]:
    """Return, for each guess, the first one that is sure to have the same value.

    In normal mode two guesses are, if they split the candidates alike and neither can win.
    """
    if pool.game.mode != Mode.NORMAL:
        return guesses.tolist()
    shown, columns = pool.patterns(guesses), np.arange(len(guesses))
    first_of_group = np.zeros((int(shown.max()) + 1, len(columns)), np.uint16)
    for row in reversed(range(len(shown))):
        first_of_group[shown[row], columns] = row
    splits = np.ascontiguousarray(first_of_group[shown, columns].T)
    first: dict[object, int] = {}
    keys = (
        guess if pool.possible[guess] else split.tobytes()
        for guess, split in zip(guesses.tolist(), splits, strict=True)
    )
    return list(map(first.setdefault, keys, guesses.tolist()))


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
    first: int | None = None,
) -> Ranked:
    """Rank any `first` guess, then those that have totals by those, and the rest by the splits."""
    leaders = sorted(filter(totals.__contains__, entrants), key=totals.__getitem__)
    if top and not leaders:
        raise no_play(pool)
    playable = [totals[guess] for guess in pool.playable.tolist() if guess in totals]
    best = guesses_in(min(playable or totals.values(), default=0))
    weight = pool.weight

    def figures(guess: int) -> dict[str, Any]:
        if guess not in totals:
            return {}
        total, lost = guesses_in(totals[guess]), planner.lost(pool, (guess,), totals[guess])
        played = total - lost * planner.price if planner.price < DEAREST else total
        return {
            "total": pool.game.in_units(total),
            "mean": total / weight,
            "cost": (total - best) / weight,
            "win_chance": 1 - lost / weight,
            "expected": played / weight,
        }

    leaders = leaders if first is None else [first, *leaders]
    return _with_figures(pool, planner, leaders, top, words, figures)


def ranked_by_scores(
    pool: Pool,
    planner: Planner,
    scores: dict[int, Score],
    top: int,
    words: Sequence[str],
    first: int,
) -> Ranked:
    """Rank the `first` guess, then those that have scores by those, and the rest by the splits."""

    def figures(guess: int) -> dict[str, Any]:
        if (score := scores.get(guess)) is None:
            return {}
        means = {"mean": score.value, "cost": max(0, score.value - scores[first].value)}
        if score.estimated:
            return means | {"estimated": True}
        total = pool.game.in_units(round(score.value * pool.weight))
        odds = {"win_chance": score.win_chance, "expected": score.guesses}
        return means | odds | {"total": total}

    leaders = [first, *sorted(scores, key=scores.__getitem__)]
    return _with_figures(pool, planner, leaders, top, words, figures)


def _with_figures(
    pool: Pool,
    planner: Planner,
    leaders: list[int],
    top: int,
    words: Sequence[str],
    figures: Callable[[int], dict[str, Any]],
) -> Ranked:
    def totalled(split: Split) -> Split:
        return TotalledSplit(**vars(split), **figures(pool.lexicon.place[split.word]))

    ranked = ranked_splits(pool, planner.strategy, leaders, top, words, planner.limit)
    return Ranked(list(map(totalled, ranked.top)), list(map(totalled, ranked.asked)))
