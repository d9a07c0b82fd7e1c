"""A user's own strategy is a Python function from a position to a word."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from guesstree.engine.pool import Pool
from guesstree.engine.strategies import Strategy
from guesstree.errors import BadInput, quoted

_MOST_IDLE_TURNS = 10


class SeenClue(NamedTuple):
    guess: str
    #: The colours as letters, such as `bygbb`.
    pattern: str

    def __str__(self) -> str:
        return f"{self.guess}:{self.pattern}"


class SeenPosition:
    """The position that a user's function is given. Words come in code point order."""

    def __init__(self, pool: Pool) -> None:
        self._pool = pool
        self.candidates = tuple(sorted(pool.lexicon.spell(pool.candidates)))
        #: The weight of each candidate, which is 1 where the list gives none.
        self.weights = tuple(map(pool.game.weight.__getitem__, self.candidates))
        self.clues = tuple(SeenClue(clue.guess, clue.spelled) for clue in pool.clues)
        self.turns_left = pool.turns

    @cached_property
    def guesses(self) -> tuple[str, ...]:
        """The guesses that the mode allows."""
        game, legal = self._pool.game, self._pool.legal
        if len(legal) == len(game.guesses):
            return game.guesses
        return tuple(sorted(self._pool.lexicon.spell(legal)))


def ask_chooser(pool: Pool, strategy: Strategy) -> int:
    """Return the guess that the user's function picks. Raise BadInput if it may not be played."""
    assert strategy.chooser
    game, word = pool.game, strategy.chooser(SeenPosition(pool))
    where = f"after {' '.join(map(str, pool.clues))}" if pool.clues else "first"
    guess = game.as_listed(game.alphabet.fold(word)) if isinstance(word, str) else None
    if guess is None or guess not in game.guess_set:
        fault = "which is not among the guesses"
    elif rule := game.why_illegal(guess, pool.clues):
        fault = f"which {game.mode} mode forbids: {rule}"
    elif _is_stuck(pool):
        fault = f"and has learned nothing for {_MOST_IDLE_TURNS} turns"
    else:
        return pool.lexicon.place[guess]
    raise BadInput(
        f"the strategy plays {quoted(word)} {where}, {fault}. "
        "Return one of position.guesses that narrows the candidates down."
    )


def _is_stuck(pool: Pool) -> bool:
    if len(pool.clues) < _MOST_IDLE_TURNS:
        return False
    words: Sequence[str] = pool.game.answers
    for clue in pool.clues[:-_MOST_IDLE_TURNS]:
        words = clue.fitting(words)
    return len(words) == len(pool.candidates)
