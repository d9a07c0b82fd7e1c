"""The `search` strategy plays the safest move that fixed work finds, so no player waits long.

It tries for a proof first. Failing that, it makes *narrow* searches, which try only the most
promising guesses in each position. Each position starts from an empty table and counts its work, so
it always gets the same move.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property

from guesstree.engine.exact import Exact
from guesstree.engine.limit import Limit, OutOfWork
from guesstree.engine.memory import BOUNDED_MEMORY
from guesstree.engine.order import best_guess, ranked_splits
from guesstree.engine.pool import Opening, Pool
from guesstree.engine.score import NEVER, Analysis, Score
from guesstree.engine.searcher import Searcher
from guesstree.engine.splits import Split, TotalledSplit
from guesstree.engine.strategies import Strategy
from guesstree.engine.study import Ranked, Study
from guesstree.engine.totals import TotalsStudy, entrants_in, ranked_by_totals, totals_of
from guesstree.rules.moves import Moves, new_moves
from guesstree.rules.patterns import pattern_bytes

#: A proof gets all of the limit's work. The narrow searches that follow if it fails get this share
#: of it besides, and so does each further question.
NARROW_SHARE, QUESTION_SHARE = 0.4, 0.25
#: A branch of a tree gets so many times the work of a player's move.
BRANCH_SHARE = 15
#: With more candidates than these, no proof is tried.
MOST_CANDIDATES = 1000
#: With more bytes of patterns, setting a search out would itself take too long.
MOST_BYTES = 40_000_000

#: The guesses that each narrow round tries in a later position. It tries half their square first.
_WIDTHS = (4, 8, 16, 32, 64, 128)
_WIDTH_OF_ESTIMATES = 16
#: With no more turns than these, and this price for all the games, totals fit 64 bits.
_MOST_TURNS, _MOST_PRICE = 100, 1 << 58


class BoundedStudy(Study):
    def __init__(self, strategy: Strategy, pool: Pool, limit: Limit) -> None:
        self.strategy, self._pool, self._limit = strategy, pool, limit
        self._exact = Exact(strategy, pool, BOUNDED_MEMORY, limit=limit.with_any_work())

    def analyse(self, opening: Sequence[str] = ()) -> Analysis:
        if opening:
            return Analysis(opening[0], self.strategy.name)
        _, estimate = self._choice
        if self._proof:
            with suppress(OutOfWork):
                outcome = self._within(QUESTION_SHARE).whole_outcome(self._pool)
                score = outcome.per_game(self._pool.weight)
                return Analysis(self.guess(), self.strategy.name, score, proved=True)
        return Analysis(self.guess(), self.strategy.name, estimate, proved=bool(self._proof))

    def guess(self) -> str:
        return self._pool.lexicon.words[self._choice[0]]

    def score(self, word: str | None = None) -> Score | None:
        """Return a word's score: exact for an opener or in a proved position, else estimated."""
        if not self._may_be_searched or not (word or self._may_be_proved):
            return None
        with suppress(OutOfWork):
            if (word and not self._pool.clues) or self._proof:
                exact = TotalsStudy(self.strategy, self._pool, self._within(QUESTION_SHARE))
                return exact.score(word)
            if word:
                guess = self._pool.lexicon.place[word]
                return self._narrow.score(guess, self._limit.scaled(QUESTION_SHARE))
        return None

    def rank(self, top: int, words: Sequence[str] = ()) -> Ranked:
        pool = self._pool
        if not self._proof:
            leaders = [self._choice[0], *self._leaders(top, self._limit.scaled(QUESTION_SHARE))]
            best, asked = ranked_splits(pool, self.strategy, leaders, top, words, self._limit)
            return Ranked(_without_totals(best), _without_totals(asked))
        entrants, totals = entrants_in(pool, self._exact, words), dict([self._proof])
        with suppress(OutOfWork):  # the totals that were found until then still count
            totals.update(totals_of(pool, self._within(QUESTION_SHARE), entrants, top, words))
        return ranked_by_totals(pool, self._exact, entrants, totals, top, words)

    def moves(self, opening: Opening = ()) -> tuple[Moves, bool]:
        """Return the moves until every candidate is found, and whether they are all proved."""
        pool = self._pool
        with suppress(OutOfWork):
            return self._within(1).moves(pool, opening), True
        opening = opening or (self._unproved()[0],)
        then = [
            (clue, BoundedStudy(self.strategy, group, self._limit).moves(rest)[0])
            for clue, group, rest in pool.steps(opening)
        ]
        return new_moves(pool.lexicon.words[opening[0]], then), False

    @cached_property
    def _proof(self) -> tuple[int, int] | None:
        """The best guess and its total, if the work suffices to prove them."""
        with suppress(OutOfWork):
            if self._may_be_proved:
                exact = self._within(1)
                return exact.choose(self._pool), exact.total(self._pool)
        return None

    @cached_property
    def _choice(self) -> tuple[int, Score | None]:
        """The guess, and its score as far as the core tells."""
        if not self._proof:
            return self._unproved()
        guess, total = self._proof
        lost = self._exact.lost(self._pool, (guess,), total)
        return guess, Score(lost / self._pool.core.weight, estimated=True)

    def _unproved(self) -> tuple[int, Score | None]:
        """Return the best guess by narrow searches, or failing that by its split."""
        leaders = self._leaders(1, self._limit.scaled(NARROW_SHARE))
        if leaders:
            return next(iter(leaders.items()))
        return best_guess(self._pool, self.strategy, self._limit), None

    def _leaders(self, top: int, limit: Limit) -> dict[int, Score | None]:
        return self._narrow.leaders(top, limit) if top and self._may_be_searched else {}

    def _within(self, share: float) -> Exact:
        return self._exact.within(self._limit.scaled(share))

    @cached_property
    def _narrow(self) -> "Narrow":
        return Narrow(self._pool.core, self._exact.price)

    @property
    def _may_be_searched(self) -> bool:
        patterns = len(self._pool.core.candidates) * len(self._pool.game.guesses)
        return patterns * pattern_bytes(self._pool.game.length) <= MOST_BYTES

    @property
    def _may_be_proved(self) -> bool:
        return self._may_be_searched and len(self._pool.core.candidates) <= MOST_CANDIDATES


def _without_totals(splits: list[Split]) -> list[Split]:
    """Return the splits with the fields that a search gives them, all empty."""
    return [TotalledSplit(**vars(split)) for split in splits]


class Narrow:
    """Searches that try only the most promising guesses. Their totals prove nothing."""

    def __init__(self, pool: Pool, price: int) -> None:
        self._pool = replace(pool, turns=min(pool.turns, _MOST_TURNS))
        self._price, self._highest_price = price, _MOST_PRICE // pool.weight
        self._searcher = Searcher(self._pool, min(price, self._highest_price), BOUNDED_MEMORY)
        self._hopefuls = self._searcher.hopefuls(self._pool)

    def leaders(self, top: int, limit: Limit) -> dict[int, Score | None]:
        """Return the best guesses that the limit's work finds, best first.

        Each round starts with the last one's leaders, so one that is cut short still counts.
        """
        pool, searcher, totals = self._pool, self._searcher.within(limit), dict[int, int]()

        def best() -> list[int]:
            return sorted(totals, key=totals.__getitem__)[:top]

        with suppress(OutOfWork):
            for width in _WIDTHS:
                searcher.restart(width)
                totals = {guess: totals[guess] for guess in best()}
                for guess in totals:
                    totals[guess] = searcher.total(pool, NEVER, guess)
                for guess in self._hopefuls[: width * width // 2]:
                    budget = totals[best()[-1]] if len(totals) >= top else NEVER
                    if guess not in totals and (t := searcher.total(pool, budget, guess)) < budget:
                        totals[guess] = t
        return {guess: self._score_of(totals[guess]) for guess in best()}

    def score(self, guess: int, limit: Limit) -> Score | None:
        """Return a guess's score. All are found at one width, so that they can be compared."""
        self._searcher.restart(_WIDTH_OF_ESTIMATES)
        return self._score_of(self._searcher.within(limit).total(self._pool, NEVER, guess))

    def _score_of(self, total: int) -> Score | None:
        """Return a total's score, or None if the price is too low to tell losses from guesses."""
        if self._price < self._highest_price:
            return None
        lost, guesses = divmod(total, self._highest_price)
        return Score(lost / self._pool.weight, guesses / self._pool.weight, estimated=True)
