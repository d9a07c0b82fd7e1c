"""The `search` strategy plays the best move that fixed work finds, so no player waits long.

It tries for a proof, and if the work runs out, makes narrow searches. Both count all the words
left. Each position starts from an empty table and counts its work, so it always gets the same move.
"""

from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property

from guesstree.engine import beam
from guesstree.engine.exact import Exact
from guesstree.engine.layout import has_few_patterns
from guesstree.engine.limit import QUESTION_SHARE, Limit, OutOfWork
from guesstree.engine.memory import bounded_memory
from guesstree.engine.order import in_order, shortlist
from guesstree.engine.pool import Opening, Pool
from guesstree.engine.score import Analysis, Score
from guesstree.engine.strategies import Strategy, most
from guesstree.engine.study import Ranked, Study
from guesstree.engine.totals import entrants_in, ranked_by_scores, ranked_by_totals, totals_of
from guesstree.rules.moves import Moves, new_moves
from guesstree.rules.symmetry import has_symmetry

#: The shares of the limit's work that a proof gets, narrow searches, and an estimate of a value.
PROOF_SHARE, NARROW_SHARE, ESTIMATE_SHARE = 2, 0.4, 2
#: With more candidates than these, the very lightest aside, no proof is tried.
MOST_PROVED = 1500
#: The same where patterns are few, and there is no symmetry.
MOST_PROVED_WITH_FEW = 600
#: A branch of a tree gets so many times the work of a player's move.
BRANCH_SHARE = 30
#: A ranking that has no proof goes by the values of so many guesses, and then by the splits.
CONTENDERS = 10
#: Openers are too many for narrow searches, but are valued one by one up to so many patterns.
_MOST_BYTES_OF_OPENERS = 300_000_000


class BoundedStudy(Study):
    def __init__(
        self, strategy: Strategy, pool: Pool, limit: Limit, move: Analysis | None = None
    ) -> None:
        """A `move` that is known already, such as a tree's, heads the ranking."""
        self.strategy, self._pool, self._limit, self._move = strategy, pool, limit, move
        self._exact = Exact(strategy, pool, bounded_memory(limit), limit=limit)
        self._exact_scores: dict[int, Score | None] = {}

    def analyse(self, opening: Sequence[str] = ()) -> Analysis:
        if opening:
            return Analysis(opening[0], self.strategy.name)
        word, score = self._pool.lexicon.words[self._choice], self._exact_score(self._choice)
        return Analysis(word, self.strategy.name, score, proved=self._proof is not None)

    def score(self, word: str) -> Score:
        guess, limit = self._pool.lexicon.place[word], self._limit.scaled(ESTIMATE_SHARE)
        price = self.strategy.price_in_values(self._pool.game.max_guesses)
        return self._exact_score(guess) or beam.estimate(self._pool, guess, price, limit)

    def rank(self, top: int, words: Sequence[str] = ()) -> Ranked:
        """Rank the move first, and the others by their totals, or with no proof by estimates."""
        pool, exact = self._pool, self._exact.within(self._limit.with_any_work())
        move = pool.lexicon.place[self._move.guess] if self._move else self._choice
        if self._proof is None:
            return ranked_by_scores(pool, exact, self._contenders(move, words), top, words, move)
        entrants = entrants_in(pool, exact, words)
        totals = {guess: exact.total(pool, (guess,)) for guess in {self._proof, move}}
        with suppress(OutOfWork):  # the totals that were found until then still count
            totals.update(totals_of(pool, self._within(QUESTION_SHARE), entrants, top, words))
        return ranked_by_totals(pool, exact, entrants, totals, top, words, move)

    def moves(self, opening: Opening = ()) -> tuple[Moves, bool]:
        """Return the moves until every candidate is found, and whether they are all proved."""
        pool = self._pool
        with suppress(OutOfWork):
            return self._within(1).moves(pool, opening), True
        opening = opening or (self._unproved,)
        then = [
            (clue, BoundedStudy(self.strategy, group, self._limit).moves(rest)[0])
            for clue, group, rest in pool.steps(opening)
        ]
        return new_moves(pool.lexicon.words[opening[0]], then), False

    @property
    def _choice(self) -> int:
        return self._unproved if self._proof is None else self._proof

    @cached_property
    def _may_be_proved(self) -> bool:
        game = self._pool.game
        is_deep = has_few_patterns(game) and not has_symmetry(game)
        most = MOST_PROVED_WITH_FEW if is_deep else MOST_PROVED
        return beam.fits(self._pool) and len(beam.bulk_of(self._pool).candidates) <= most

    @cached_property
    def _proof(self) -> int | None:
        """The best guess, if the work suffices to prove it."""
        with suppress(OutOfWork):
            if self._may_be_proved:
                return self._within(PROOF_SHARE).choose(self._pool)
        return None

    @cached_property
    def _unproved(self) -> int:
        """The best guess by narrow searches, or else by its split."""
        pool, limit = self._pool, self._limit
        share = NARROW_SHARE
        # Where patterns are few, the narrow searches need the work that a proof did not take.
        if has_few_patterns(pool.game) and not self._may_be_proved:
            share += PROOF_SHARE
        if leaders := beam.leaders(pool, self._exact.price, 1, limit.scaled(share)):
            return next(iter(leaders))
        guesses = shortlist(pool, pool.playable, most("bits"), limit)
        return int(in_order(pool, self.strategy, guesses, limit)[0])

    def _exact_score(self, guess: int) -> Score | None:
        """Return a guess's score, if that takes little work.

        Each later position then takes less still, so the advice there is the play that it counts.
        """
        if guess not in self._exact_scores:
            self._exact_scores[guess] = None
            with suppress(OutOfWork):
                if beam.fits(self._pool):
                    planner = self._within(QUESTION_SHARE)
                    self._exact_scores[guess] = planner.score(self._pool, (guess,))
        return self._exact_scores[guess]

    def _contenders(self, move: int, words: Sequence[str]) -> dict[int, Score]:
        """Return the scores of the move, of the guesses that rival it, and of `words`."""
        pool, lexicon, limit = self._pool, self._pool.lexicon, self._limit
        size = beam.bytes_of(beam.bulk_of(pool))
        if not pool.clues and beam.MOST_BYTES < size <= _MOST_BYTES_OF_OPENERS:
            by_split = in_order(pool, self.strategy, pool.playable, limit)[:CONTENDERS]
            rivals = {guess: self.score(lexicon.words[guess]) for guess in by_split.tolist()}
        else:
            rivals = beam.leaders(pool, self._exact.price, CONTENDERS, limit.scaled(QUESTION_SHARE))
        own = self._move.score if self._move else self._exact_score(move)
        if not (rivals or words or own):
            return {}
        own = own or rivals.get(move) or self.score(lexicon.words[move])
        return rivals | {lexicon.place[word]: self.score(word) for word in words} | {move: own}

    def _within(self, share: float) -> Exact:
        return self._exact.within(self._limit.scaled(share))
