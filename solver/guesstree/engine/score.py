"""The engine answers with the score of a way to play, and the analysis of a position."""

import math
from typing import NamedTuple

from guesstree.errors import NoResult

# The exact search counts in whole numbers. A *total* is the guesses still to play, summed over the
# candidates by weight, with a *price* added for each game that is lost.

#: The total of a position that cannot be finished in time, and the price that allows no loss.
NEVER = 1 << 128
#: The price that puts losses before all else, since it is more than the guesses of any tree.
DEAREST = 1 << 62

_NOISE = 1e-12


class NoTree(NoResult):
    """No play is sure to finish within the turns left."""

    kind = "no_tree"


class Score(NamedTuple):
    """How a game goes from some position on. Less is better: first fewer losses, then guesses."""

    #: The share of the games that are lost.
    lost: float
    #: The mean guesses still to play. Infinity if only the losses are known.
    guesses: float = math.inf
    #: Whether this is the score of a good plan, and perhaps not of the one that will be followed.
    estimated: bool = False

    @property
    def win_chance(self) -> float:
        return round(1.0 - self.lost, 15)

    def beats(self, other: "Score", lost: float = 0, guesses: float = _NOISE) -> bool:
        """Whether this score is less than `other`, ignoring differences up to these margins."""
        if abs(self.lost - other.lost) > lost + _NOISE * other.lost:
            return self.lost < other.lost
        return self.guesses < other.guesses - guesses


class Analysis(NamedTuple):
    """The move in a position, whether it comes from a tree or from a search."""

    guess: str
    #: The name of the strategy that chose it.
    strategy: str
    #: The score of playing this guess and then going on with the strategy, if it is known.
    score: Score | None = None
    #: Whether no guess does better.
    proved: bool = False
    #: The guesses that follow, where the replies are known beforehand, as the adversary's are.
    then: tuple[str, ...] = ()
