"""Find what a position is worth, and what a guess that was played there is."""

from dataclasses import replace
from functools import cache, cached_property, lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

from guesstree.engine.engine import Engine
from guesstree.engine.score import Analysis, Score
from guesstree.engine.strategies import MOST_PROVED, OPTIMAL
from guesstree.engine.study import Study
from guesstree.errors import Note
from guesstree.play.advisor import Advisor
from guesstree.play.advisors import PATIENCE, OneBoardAdvisor
from guesstree.rules.boards import Boards
from guesstree.rules.position import Position

if TYPE_CHECKING:
    from guesstree.engine.values import ExactValues

#: From so many candidates on, a full search can keep a player waiting.
_MANY = 300
#: In bulk, a position is searched in full up to so many words, or so many if some are of a tail.
_MOST_IN_FULL, _MOST_WITH_TAIL = 4000, 150
#: How many positions, and how many guesses in them, a valuer in bulk remembers.
_REMEMBERED = 20_000


class Valued(NamedTuple):
    """A position with its best guess, which is None once the game is won or lost."""

    position: Position | Boards
    best: str | None
    score: Score
    #: The score of the guess that was asked about, if one was.
    own_score: Score | None = None


class Valuer:
    """It takes the work of a player's moves. With `exact`, one board takes as long as it takes."""

    def __init__(self, solver: Advisor[Any], exact: bool = False, note: Note = lambda _: None):
        """`solver` plays for the least value."""
        self.solver, self._note = solver, note
        self._engine, self._limit = solver.engine, solver.limit
        self._is_on_one_board = solver.game.boards == 1 and not solver.setup.options.adversary
        self._in_full = exact and self._is_on_one_board
        if self._in_full:
            self._engine = Engine(replace(OPTIMAL, loss_cost=solver.setup.loss_cost), keep=True)
        elif exact:
            self._limit = solver.limit.scaled(PATIENCE)

    def valued(self, position: Any, guess: str | None = None) -> Valued:
        """Value a position, and a guess in it.

        Both are done at once, so that one study's tables are freed before the next one's are made.
        """
        if position.turns_left < position.boards_left:
            price = self.solver.setup.loss_cost - position.game.max_guesses
            return Valued(position, None, Score(max(0, position.turns_left) + price, lost=1))
        if position.solved:
            return Valued(position, None, Score(0, lost=0))
        return self._in_play(position, guess)

    def _in_play(self, position: Any, guess: str | None) -> Valued:
        @cache
        def study() -> Study:
            if self._in_full and len(position.candidates) >= _MANY:
                words = f"{len(position.candidates):,} words"
                self._note(f"searching {words} for exact values, which may take minutes.")
            return self._engine.study(position, self._limit, [guess] if guess else [])

        def score_of(word: str) -> Score:
            return self.solver.known_score(position, word) or study().score(word)

        best = self.solver.best_play(position, self._limit, study)
        score = _as_sure_as(best, best.score or score_of(best.guess))
        if guess is None:
            return Valued(position, best.guess, score)
        return Valued(
            position, best.guess, score, score if guess == best.guess else score_of(guess)
        )


class BulkValuer(Valuer):
    """It searches in full wherever that is quick once the table is warm, and remembers its results.

    The size of a position alone decides how it is valued, so no result depends on earlier ones.
    """

    def __init__(self, solver: Advisor[Any], exact: bool = False) -> None:
        super().__init__(solver, exact)
        self._best = lru_cache(_REMEMBERED)(self._new_best)
        self._remembered = lru_cache(_REMEMBERED)(self._new_valued)

    def searches_in_full(self, position: Position | Boards) -> bool:
        if not (self._is_on_one_board and position.game is self.solver.game):
            return False
        most = _MOST_WITH_TAIL if position.game.core_weight else _MOST_IN_FULL
        return self._in_full or len(position.candidates) <= most

    @cached_property
    def exactly(self) -> "ExactValues":
        from guesstree.engine.values import ExactValues

        return ExactValues(self.solver.game, self.solver.setup.loss_cost)

    def _in_play(self, position: Any, guess: str | None) -> Valued:
        return self._remembered(position, guess)

    def _new_valued(self, position: Any, guess: str | None) -> Valued:
        if not self.searches_in_full(position):
            return super()._in_play(position, guess)
        best = self._best(position)
        score = _as_sure_as(best, best.score or Score(self.exactly.value(position, best.guess)))
        if guess is None:
            return Valued(position, best.guess, score)
        own = score if guess == best.guess else Score(self.exactly.value(position, guess))
        return Valued(position, best.guess, score, own)

    def _new_best(self, position: Position) -> Analysis:
        """Return the best guess. Proving an opener takes a minute, so it is done only if asked."""
        assert isinstance(self.solver, OneBoardAdvisor)
        known = None if position.clues else self.solver.lookup.best_play(position)
        if known and (known.proved or not self._in_full):
            return known
        if self._in_full or position.clues or len(position.candidates) <= MOST_PROVED:
            return self.exactly.best(position)
        return self.exactly.best_found(position)


def _as_sure_as(best: Analysis, score: Score) -> Score:
    """Return a position's score, which is exact only if its best guess is proved."""
    return score._replace(estimated=score.estimated or not best.proved)
