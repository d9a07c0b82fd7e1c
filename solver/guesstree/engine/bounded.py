"""The `search` strategy plays the best move that fixed work finds, so no player waits long.

It tries for a proof over all the words left, then for one over the core of the list, and then makes
narrow searches. Each position starts from an empty table and counts its work, so it always gets the
same move.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property

from guesstree.engine import beam
from guesstree.engine.exact import Exact
from guesstree.engine.limit import QUESTION_SHARE, Limit, OutOfWork
from guesstree.engine.memory import bounded_memory
from guesstree.engine.order import in_order, shortlist
from guesstree.engine.pool import Opening, Pool
from guesstree.engine.score import Analysis, Score
from guesstree.engine.strategies import MOST_PROVED, Strategy, most
from guesstree.engine.study import Ranked, Study
from guesstree.engine.totals import entrants_in, ranked_by_scores, ranked_by_totals, totals_of
from guesstree.rules.moves import Moves, new_moves

#: Where a list has a tail, the proof for the whole list and that for the core each get this share
#: of the limit's work. With no tail, the one proof gets all of it.
WHOLE_SHARE, CORE_SHARE = 0.5, 0.6
#: The whole list takes many times the work of its core. So with more words than these, its proof is
#: tried only if that for the core takes no more than this share.
_FEW_WORDS, _EASY_SHARE = 150, 0.12
#: The shares that the narrow searches get besides, and that an estimate of a value gets.
NARROW_SHARE, ESTIMATE_SHARE = 0.4, 2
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
        memory = bounded_memory(limit)
        self._exact_scores: dict[int, Score | None] = {}
        self._whole = Exact(replace(strategy, core_first=False), pool, memory, limit=limit)
        self._core = Exact(replace(strategy, core_first=True), pool, memory, limit=limit)

    def analyse(self, opening: Sequence[str] = ()) -> Analysis:
        if opening:
            return Analysis(opening[0], self.strategy.name)
        word, score = self._pool.lexicon.words[self._choice], self._exact_score(self._choice)
        proved = self._proof is not None
        core_proved = not proved and self._core_proof is not None
        return Analysis(word, self.strategy.name, score, proved, core_proved)

    def score(self, word: str) -> Score:
        guess, limit = self._pool.lexicon.place[word], self._limit.scaled(ESTIMATE_SHARE)
        return self._exact_score(guess) or beam.estimate(self._pool, guess, self._price, limit)

    def rank(self, top: int, words: Sequence[str] = ()) -> Ranked:
        """Rank the move first, and the others by their totals, or with no proof by estimates."""
        pool, whole = self._pool, self._whole.within(self._limit.with_any_work())
        move = pool.lexicon.place[self._move.guess] if self._move else self._choice
        if self._proof is None:
            scores = self._contenders(move, words)
            return ranked_by_scores(pool, whole, scores, top, words, first=move)
        entrants = entrants_in(pool, whole, words)
        totals = {guess: whole.total(pool, (guess,)) for guess in {self._proof, move}}
        with suppress(OutOfWork):  # the totals that were found until then still count
            totals.update(totals_of(pool, self._within(QUESTION_SHARE), entrants, top, words))
        return ranked_by_totals(pool, whole, entrants, totals, top, words, first=move)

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
    def _proof(self) -> int | None:
        """The best guess over all the words left, if the work suffices to prove it."""
        pool = self._pool
        with suppress(OutOfWork):
            if _may_be_proved(pool):
                if self._has_tail and len(pool.candidates) > _FEW_WORDS:
                    # This raises OutOfWork if even the core is hard, which ends the attempt.
                    self._core.within(self._limit.scaled(_EASY_SHARE)).total(pool)
                return self._within(WHOLE_SHARE if self._has_tail else 1).choose(pool)
        return None

    @cached_property
    def _core_proof(self) -> int | None:
        """The best guess over the core, if there is a tail and the work suffices to prove it."""
        with suppress(OutOfWork):
            if self._has_tail and _may_be_proved(self._pool.core):
                return self._core.within(self._limit.scaled(CORE_SHARE)).choose(self._pool)
        return None

    @cached_property
    def _unproved(self) -> int:
        """The best guess for the core: by a proof, by narrow searches, or else by its split."""
        if self._core_proof is not None:
            return self._core_proof
        if leaders := self._leaders(1, NARROW_SHARE):
            return next(iter(leaders))
        pool, limit = self._pool, self._limit
        guesses = shortlist(pool, pool.playable, most("bits"), limit)
        return int(in_order(pool, self.strategy, guesses, limit)[0])

    def _exact_score(self, guess: int) -> Score | None:
        """Return a guess's score over all the words left, if that takes little work.

        Each later position then takes less still, so the advice there is the play that it counts.
        """
        is_hopeless = self._has_tail and self._proof is None and self._core_proof is None
        if guess not in self._exact_scores:
            self._exact_scores[guess] = None
            with suppress(OutOfWork):
                if beam.bytes_of(self._pool) <= beam.MOST_BYTES and not is_hopeless:
                    planner = self._within(QUESTION_SHARE)
                    self._exact_scores[guess] = planner.score(self._pool, (guess,))
        return self._exact_scores[guess]

    def _contenders(self, move: int, words: Sequence[str]) -> dict[int, Score]:
        """Return the scores of the move, of the guesses that rival it, and of `words`."""
        pool, lexicon = self._pool, self._pool.lexicon
        rivals = self._leaders(CONTENDERS, QUESTION_SHARE)
        if not (rivals or pool.clues) and beam.bytes_of(pool.core) <= _MOST_BYTES_OF_OPENERS:
            by_split = in_order(pool, self.strategy, pool.playable, self._limit)[:CONTENDERS]
            rivals = {guess: self.score(lexicon.words[guess]) for guess in by_split.tolist()}
        own = self._move.score if self._move else self._exact_score(move)
        if not (rivals or words or own):
            return {}
        own = own or rivals.get(move) or self.score(lexicon.words[move])
        return rivals | {lexicon.place[word]: self.score(word) for word in words} | {move: own}

    def _leaders(self, top: int, share: float) -> dict[int, Score]:
        if beam.bytes_of(self._pool.core) > beam.MOST_BYTES:
            return {}
        return beam.leaders(self._pool, self._whole.price, top, self._limit.scaled(share))

    def _within(self, share: float) -> Exact:
        return self._whole.within(self._limit.scaled(share))

    @property
    def _price(self) -> int:
        return self.strategy.price_in_values(self._pool.game.max_guesses)

    @cached_property
    def _has_tail(self) -> bool:
        """Whether the words left include some of the list's core and some of its tail."""
        return self._pool.core is not self._pool


def _may_be_proved(pool: Pool) -> bool:
    return len(pool.candidates) <= MOST_PROVED and beam.bytes_of(pool) <= beam.MOST_BYTES
