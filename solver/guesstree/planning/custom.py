"""A strategy of one's own: a Python function from a position to a word."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from guesstree.errors import BadInput, quoted
from guesstree.planning.one_turn import OneTurn
from guesstree.planning.planner import Move
from guesstree.ranking.lexicon import Words
from guesstree.ranking.pool import Opening, Pool

_MOST_IDLE_TURNS = 10


class SeenClue(NamedTuple):
    guess: str
    #: In letters, such as `bygbb`.
    pattern: str

    def __str__(self) -> str:
        return f"{self.guess}:{self.pattern}"


class SeenPosition:
    """What the function is given. Words come in code point order."""

    def __init__(self, pool: Pool) -> None:
        self._pool = pool
        self.candidates = tuple(sorted(pool.lexicon.spell(pool.candidates)))
        #: One for each candidate: 1 where the list gives none.
        self.weights = tuple(map(pool.game.weight.__getitem__, self.candidates))
        self.clues = tuple(SeenClue(clue.guess, clue.spelled) for clue in pool.clues)
        self.turns_left = pool.turns

    @cached_property
    def guesses(self) -> tuple[str, ...]:
        """Those that the mode allows."""
        game, legal = self._pool.game, self._pool.legal
        if len(legal) == len(game.guesses):
            return game.guesses
        return tuple(sorted(self._pool.lexicon.spell(legal)))


class Custom(OneTurn):
    def choose(self, pool: Pool) -> int:
        assert self.strategy.chooser
        game, word = pool.game, self.strategy.chooser(SeenPosition(pool))
        where = f"after {' '.join(map(str, pool.clues))}" if pool.clues else "first"
        guess = game.as_listed(game.alphabet.fold(word)) if isinstance(word, str) else None
        if guess is None or guess not in game.guess_set:
            fault = "which is not among the guesses"
        elif rule := game.why_illegal(guess, pool.clues):
            fault = f"which {game.mode} mode forbids: {rule}"
        elif self._is_stuck(pool):
            fault = f"and has learned nothing for {_MOST_IDLE_TURNS} turns"
        else:
            return pool.lexicon.place[guess]
        raise BadInput(
            f"the strategy plays {quoted(word)} {where}, {fault}. "
            "Return one of position.guesses that narrows the candidates down."
        )

    def move(self, words: Sequence[str] = ()) -> Move:
        return Move(words[0] if words else self.pick())

    def _minds_reserve(self, pool: Pool, opening: Opening) -> bool:
        return not pool.game.reserve

    def _ranking(self, top: int, asked: Words) -> Words:
        """Its own move, and then the others by their splits."""
        own, ranking = self.choose(self.root), super()._ranking(top, asked)
        return np.array([own, *ranking[ranking != own]])

    def _is_stuck(self, pool: Pool) -> bool:
        if len(pool.clues) < _MOST_IDLE_TURNS:
            return False
        words: Sequence[str] = pool.game.answers
        for clue in pool.clues[:-_MOST_IDLE_TURNS]:
            words = clue.fitting(words)
        return len(words) == len(pool.candidates)
