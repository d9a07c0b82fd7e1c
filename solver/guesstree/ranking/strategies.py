"""Every strategy, with its tie-breaks in sight. A last tie goes to the commoner word."""

import math
from dataclasses import dataclass, replace
from typing import NamedTuple

from guesstree.errors import BadInput, unknown


class Key(NamedTuple):
    """A measure of `Splits`, by name, and the sign that makes less better."""

    measure: str
    sign: int


def most(measure: str) -> Key:
    return Key(measure, -1)


def least(measure: str) -> Key:
    return Key(measure, +1)


@dataclass(frozen=True)
class Strategy:
    name: str
    summary: str
    #: How guesses are ranked. A searching strategy uses it only for guesses it has not totalled.
    order: tuple[Key, ...]
    #: The strategy that takes over for the positions where more, or no more, words are left.
    above: "tuple[int, Strategy] | None" = None
    below: "tuple[int, Strategy] | None" = None
    searches: bool = False
    #: The bits that a word earns because it could win.
    bonus: float = 0.15
    #: How many guesses of each measure `recursive` tries in a position.
    width: int = 5

    def in_force(self, remaining: int) -> "Strategy":
        """The ranking that this strategy follows with so many words left."""
        if remaining <= 2:
            return replace(self.in_force(3), order=(possible_first,), above=None, below=None)
        if self.above and remaining > self.above[0]:
            return replace(self.above[1], bonus=self.bonus)
        if self.below and remaining <= self.below[0]:
            return replace(self.below[1], bonus=self.bonus)
        return self

    @property
    def settings(self) -> dict[str, float]:
        """The options that change this strategy's moves."""
        if self.name == "recursive":
            return {"bonus": self.bonus, "width": self.width}
        return {"bonus": self.bonus} if self.name in ("entropy", "steps", "letters") else {}


possible_first = most("possible")

ENTROPY = Strategy(
    "entropy",
    "the most bits, with a bonus for a word that could win",
    order=(most("merit"), possible_first),
)
WORDS_LEFT = Strategy(
    "words-left",
    "the fewest words left on average",
    order=(least("words_left"), possible_first, least("largest")),
)
GROUPS = Strategy(
    "groups",
    "the most groups",
    order=(most("groups"), possible_first, least("largest")),
)
MINIMAX = Strategy(
    "minimax",
    "the smallest largest group",
    order=(least("largest"), possible_first, most("groups")),
)
AMBIGUITY = Strategy(
    "ambiguity",
    "the most groups of one word",
    order=(most("singles"), possible_first, most("groups")),
)
SCORE = Strategy(
    "score",
    "the most green and yellow tiles",
    order=(most("tiles"), possible_first, most("bits")),
)
STEPS = Strategy(
    "steps",
    "the fewest expected steps",
    order=(least("steps"), possible_first, most("bits")),
    above=(100, ENTROPY),
)
LETTERS = Strategy(
    "letters",
    "the possible answer with the commonest letters",
    order=(possible_first, most("commonness")),
    below=(500, ENTROPY),
)
RECURSIVE = Strategy(
    "recursive",
    "the least total among the best guesses of several measures",
    order=ENTROPY.order,
    searches=True,
)
OPTIMAL = Strategy("optimal", "the least total, proved", order=ENTROPY.order, searches=True)

#: The strategies whose best guesses `recursive` tries.
MIXED = (ENTROPY, WORDS_LEFT, GROUPS, MINIMAX, AMBIGUITY)

STRATEGIES = {
    strategy.name: strategy for strategy in (OPTIMAL, RECURSIVE, *MIXED, STEPS, SCORE, LETTERS)
}


def strategy_named(name: str, bonus: float | None = None, width: int | None = None) -> Strategy:
    strategy = STRATEGIES.get(name.lower())
    if strategy is None:
        raise unknown("strategy", name, STRATEGIES)
    if bonus is not None:
        if not (math.isfinite(bonus) and 0 <= bonus <= 100):
            raise BadInput(f"the bonus {bonus} is out of range. Give bits from 0 to 100.")
        strategy = replace(strategy, bonus=float(bonus))
    if width is not None:
        if width < 1:
            raise BadInput(f"a width of {width} tries no guess. Give 1 or more.")
        strategy = replace(strategy, width=width)
    return strategy
