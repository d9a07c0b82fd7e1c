"""The engine answers with the score of a way to play, and the analysis of a position."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from guesstree.errors import NoResult

# The exact search counts in whole numbers. A *total* is the guesses still to play, summed over the
# candidates by weight, with a *price* added for each game that is lost.

#: The total of a position that cannot be finished in time, and the price that allows no loss.
NEVER = 1 << 128
#: The price that puts losses before all else, since it is more than the guesses of any tree.
DEAREST = 1 << 62

#: By default a lost game counts as the guesses allowed and so many more: 20 in all for Wordle.
USUAL_PRICE = 14


class NoTree(NoResult):
    """No play is sure to finish within the turns left."""

    kind = "no_tree"


class Odds(NamedTuple):
    """What is plain about a game without looking ahead, as when few words or turns are left."""

    #: The share of the games that are lost.
    lost: float
    #: The mean guesses until the answer is found, if that is plain too.
    guesses: float | None = None


@dataclass(frozen=True)
class Score:
    """A score says how a game goes from some position on. A figure that is not known is None."""

    #: The mean guesses still to play, where a lost game counts as the loss cost.
    value: float
    #: The share of the games that are lost.
    lost: float | None = None
    #: The mean guesses that are really played.
    guesses: float | None = None
    #: Whether this is an estimate, or the score of a plan that may not be the one followed.
    estimated: bool = False

    @classmethod
    def of(cls, lost: float, guesses: float, price: int) -> "Score":
        """Return the score of games that stop at the limit, with a price for each one lost."""
        return cls(guesses + price * lost, lost, guesses)

    @property
    def win_chance(self) -> float | None:
        return None if self.lost is None else round(1.0 - self.lost, 15)

    def __lt__(self, other: "Score") -> bool:
        """The lower value is the better, and among equals, the fewer losses and then guesses."""
        return self._figures() < other._figures()

    def _figures(self) -> list[float]:
        return [round(figure or 0, 12) for figure in (self.value, self.lost, self.guesses)]


class Analysis(NamedTuple):
    """The move in a position, whether it comes from a tree or from a search."""

    guess: str
    #: The name of the strategy that chose it.
    strategy: str
    #: The score of playing this guess and then going on with the strategy, if it is known.
    score: Score | None = None
    #: Whether no guess does better over all the words left.
    proved: bool = False
    #: The guesses that follow, where the replies are known beforehand, as the adversary's are.
    then: tuple[str, ...] = ()
    #: What is known of the game where there is no score.
    odds: Odds | None = None

    @classmethod
    def of_win(cls, strategy: str, words: Sequence[str], turns: int, proved: bool) -> "Analysis":
        """Return the analysis of a win against the adversary. Its value is its length."""
        score = Score(len(words), float(len(words) > turns), len(words))
        return cls(words[0], strategy, score, proved, then=tuple(words[1:]))
