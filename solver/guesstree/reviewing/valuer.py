"""Find what a position is worth, and what a guess there is. Every value comes from here."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from statistics import fmean, median_low
from typing import NamedTuple, TypeVar

from guesstree.engine.engine import Engine
from guesstree.engine.score import Analysis, Score
from guesstree.engine.strategies import ENTROPY, OPTIMAL
from guesstree.engine.study import Study
from guesstree.errors import Note
from guesstree.play.advisor import Advisor
from guesstree.play.advisors import PATIENCE
from guesstree.play.lookup import is_beyond_search
from guesstree.rules.boards import AnyPosition, Shown
from guesstree.rules.position import Position

Key = TypeVar("Key")
Kept = TypeVar("Kept")

#: From so many candidates on, a full search can keep a player waiting.
_MANY = 300
#: Where no opener is proved the best, so many promising ones are searched in full.
_OPENERS = 5
#: Among the values of all the guesses, each is searched for if there are up to so many words.
_MOST_FOR_EVERY_GUESS = 300
#: With more, so many of the most promising are: where a search is in full, and where it is not.
_PROMISING, _PROMISING_WITHIN_LIMIT = 40, 10
_REMEMBERED = 20_000


class Care(NamedTuple):
    """How much work values may take. The size of a position alone decides how it is valued."""

    #: One board is searched in full up to so many words, or so many on a list that has rare words.
    most_words: float
    most_with_rare: float
    #: Any other position gets so many times the work of a player's move.
    patience: int = 1


FOR_A_PLAYER = Care(0, 0)
#: Games in bulk share one table, which soon makes a full search quick.
IN_BULK = Care(4000, 150)
EXACT = Care(math.inf, math.inf, PATIENCE)


class Valued(NamedTuple):
    """A position with its best guess, which is None once the game is won or lost."""

    position: AnyPosition
    best: str | None
    score: Score
    #: The score of the guess that was asked about, if one was.
    own_score: Score | None = None


class Valuer:
    """A valuer remembers its results, in bounded memory. None depends on earlier questions."""

    def __init__(
        self,
        solver: Advisor,
        care: Care,
        with_odds: bool = True,
        note: Note = lambda _: None,
        root: Position | None = None,
    ) -> None:
        """`solver` plays for the least value. Full searches share a table from `root` on."""
        self.solver, self.care, self._note = solver, care, note
        self._limit = solver.limit.scaled(care.patience)
        exact = replace(OPTIMAL, loss_cost=solver.setup.loss_cost)
        self._in_full = Engine(exact, root or Position.of(solver.game), with_odds)
        self._positions: dict[tuple[Shown, ...], AnyPosition] = {}
        self._moves: dict[tuple[Shown, ...], Analysis] = {}
        self._valued: dict[tuple[tuple[Shown, ...], str | None], Valued] = {}

    def after(self, position: AnyPosition, clue: Shown) -> AnyPosition:
        """Return the position after one more clue, as the solver does."""
        clues = (*position.clues, clue)
        return _remembered(self._positions, clues, lambda: self.solver.after(position, clue))

    def valued(self, position: AnyPosition, guess: str | None = None) -> Valued:
        """Value a position, and a guess in it.

        Both are done at once, so that one study's tables are freed before the next one's are made.
        """
        if position.turns_left < position.boards_left:
            price = self.solver.setup.loss_cost - position.game.max_guesses
            return Valued(position, None, Score(max(0, position.turns_left) + price, lost=1))
        if position.solved:
            return Valued(position, None, Score(0, lost=0))
        key = position.clues, guess
        return _remembered(self._valued, key, lambda: self._in_play(position, guess))

    def values(self, position: Position) -> dict[str, Score]:
        """Return the score of every legal guess, the commonest word first.

        In a large position most are estimates from their splits, and those never come out on top.
        """
        from guesstree.engine.pool import Pool

        pool, (_, best, score, _) = Pool.of(position), self.valued(position)
        words, in_full = pool.lexicon.spell(pool.legal), self.searches_in_full(position)
        if best is None:  # the game is lost, whatever is played
            return dict.fromkeys(words, score)
        if in_full and (self.care == EXACT or len(position.candidates) <= _MOST_FOR_EVERY_GUESS):
            return dict(zip(words, self._in_full.study(position).scores(words), strict=True))

        by_split = [each.value for each in Engine(ENTROPY).study(position).scores(words)]
        idle = min(by_split) + 1  # a guess that tells nothing costs its turn
        rough = {word: min(value, idle) for word, value in zip(words, by_split, strict=True)}
        most = _PROMISING if in_full else _PROMISING_WITHIN_LIMIT
        promising = [best, *sorted(words, key=rough.__getitem__)[:most]]
        searched = {word: self.valued(position, word).own_score or score for word in promising}
        error = fmean(own.value - rough[word] for word, own in searched.items())
        least = median_low(own.value for own in searched.values()) + 1e-6
        estimates = {w: Score(max(least, rough[w] + error), estimated=True) for w in words}
        return estimates | searched

    def searches_in_full(self, position: AnyPosition) -> bool:
        if not (isinstance(position, Position) and self.solver.has_luck):
            return False
        # After turns that told nothing, a full search is that for an opener with too few turns.
        is_at_start = position.clues and len(position.candidates) == len(position.game.answers)
        if is_at_start and len(position.candidates) > _MANY and self.care != EXACT:
            return False
        most = self.care.most_with_rare if position.game.has_rare_words else self.care.most_words
        return len(position.candidates) <= most

    def _in_play(self, position: AnyPosition, guess: str | None) -> Valued:
        in_full = self.searches_in_full(position)

        @cache
        def study() -> Study:
            words = [guess] if guess else []
            if not in_full:
                return self.solver.engine.study(position, self._limit, words)
            if len(position.candidates) >= _MANY:
                count = f"{len(position.candidates):,} {position.game.noun}s"
                self._note(f"searching {count} for exact values, which may take minutes.")
            return self._in_full.study(position, self._limit.with_any_work(), words)

        def score_of(word: str) -> Score:
            return self.solver.known_score(position, word) or study().score(word)

        if in_full:
            best = _remembered(self._moves, position.clues, lambda: self._best(position, study))
        else:  # the search leaves its table to that for the guess, so it is never skipped
            best = self.solver.best_play(position, self._limit, lambda: study().analyse())
        score = best.score or score_of(best.guess)
        score = replace(score, estimated=score.estimated or not best.proved)
        own = None if guess is None else score if guess == best.guess else score_of(guess)
        return Valued(position, best.guess, score, own)

    def _best(self, position: AnyPosition, study: Callable[[], Study]) -> Analysis:
        """Return the best guess by a full search. An opener's proof takes a minute, or far more."""
        proves_opener = self.care == EXACT and not position.game.has_rare_words

        def search() -> Analysis:
            if proves_opener or not is_beyond_search(position):
                return study().analyse()
            promising = self.solver.engine.study(position, self._limit).rank(_OPENERS).top
            scores = {split.word: study().score(split.word) for split in promising}
            word = min(scores, key=scores.__getitem__)
            return Analysis(word, OPTIMAL.name, scores[word])

        best = self.solver.best_play(position, self._limit, search)
        return study().analyse() if proves_opener and not best.proved else best


def _remembered(memory: dict[Key, Kept], key: Key, find: Callable[[], Kept]) -> Kept:
    """Return what is known, or else find it. `lru_cache` would tie a valuer's tables to a cycle."""
    found = memory.pop(key) if key in memory else find()
    memory[key] = found
    if len(memory) > _REMEMBERED:
        del memory[next(iter(memory))]
    return found
