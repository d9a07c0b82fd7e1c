"""Every strategy is defined here, with its tie-breaks. A last tie goes to the commoner word."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Any, NamedTuple

from guesstree.engine.score import DEAREST, NEVER, USUAL_PRICE
from guesstree.errors import BadInput, unknown
from guesstree.rules.game import Game


class SortKey(NamedTuple):
    """A property of `Measures`, by name, and the sign that makes less better."""

    measure: str
    sign: int


def most(measure: str) -> SortKey:
    return SortKey(measure, -1)


def least(measure: str) -> SortKey:
    return SortKey(measure, +1)


class Method(Enum):
    """How a strategy finds its move."""

    #: The move is the first in the order of the keys, or the choice of a user's function.
    GREEDY = auto()
    EXACT = auto()
    RECURSIVE = auto()
    #: The move comes from the exact search, as far as a limit on its work allows.
    BOUNDED = auto()
    ADVERSARY = auto()


possible_first = most("possible")
likeliest_first = most("likelihood")


@dataclass(frozen=True)
class Strategy:
    """A rule that picks the guess."""

    name: str
    summary: str
    #: How guesses are ranked: the first key decides, and each later one settles ties. A searching
    #: strategy uses them only for the guesses that it has not totalled.
    keys: tuple[SortKey, ...]
    #: The strategy that takes over for the positions where more, or no more, words are left.
    above: "tuple[int, Strategy] | None" = None
    below: "tuple[int, Strategy] | None" = None
    method: Method = Method.GREEDY
    #: Whether the strategy's moves are proved the best.
    proves: bool = False
    #: The options that change the strategy's moves.
    options: tuple[str, ...] = ()
    #: The bits that a word earns because it could win.
    bonus: float = 0.15
    #: How many guesses of each measure `recursive` tries in a position.
    width: int = 5
    #: The guesses that a lost game counts as. With infinity, losses come before all else.
    loss_cost: float | None = None
    #: A user's function from a position to a word.
    chooser: Callable[[Any], str] | None = None

    def for_game(self, game: Game) -> "Strategy":
        """Return the strategy with the game's usual loss cost, if it needs one and names none."""
        if self.method == Method.BOUNDED and self.loss_cost is None:
            return replace(self, loss_cost=game.max_guesses + USUAL_PRICE)
        return self

    def in_force(self, remaining: int, turns: int) -> "Strategy":
        """Return the strategy that this one comes to with so many words and turns left."""
        own = self
        if self.chooser or self.method == Method.ADVERSARY:
            return self
        if self.above and remaining > self.above[0]:
            own = self.above[1]
        elif self.below and remaining <= self.below[0]:
            own = self.below[1]
        elif turns < 1 and (self.proves or self.loss_cost):  # nothing is left to search for
            own = ENTROPY
        if turns == 1:
            why = "on the last guess, the likeliest answer"
            own = replace(own, summary=why, keys=(likeliest_first,), above=None, below=None)
            own = replace(own, loss_cost=own.loss_cost or math.inf) if own.proves else own
        elif remaining <= 2:
            why = "with so few left, a possible answer"
            own = replace(own, summary=why, keys=(possible_first,), above=None, below=None)
        return own if own.bonus == self.bonus else replace(own, bonus=self.bonus)

    def price(self, max_guesses: int) -> int:
        """Return what the search adds to the guesses of a game that is lost."""
        if self.loss_cost is None or self.loss_cost == math.inf:
            return NEVER if self.loss_cost is None else DEAREST
        return min(int(self.loss_cost) - max_guesses, DEAREST - 1)

    def price_in_values(self, max_guesses: int) -> int:
        """Return what a value adds for a lost game, even if the strategy has no loss cost."""
        price = self.price(max_guesses)
        return price if price < DEAREST else USUAL_PRICE

    @property
    def by_split(self) -> "Strategy":
        """This strategy if it ranks guesses by their splits alone, and otherwise `entropy`."""
        is_plain = self.method == Method.GREEDY and not self.chooser
        return self if is_plain else replace(ENTROPY, bonus=self.bonus)

    @property
    def settings(self) -> dict[str, float]:
        given = {name: getattr(self, name) for name in self.options}
        return {name: value for name, value in given.items() if value not in (None, math.inf)}

    @property
    def loss_text(self) -> str:
        """A sentence that says how this strategy's totals count a lost game."""
        if self.loss_cost is None:
            return "A lost game counts as the guesses that it takes to find the word."
        cost = "the guesses allowed" if self.loss_cost == math.inf else f"{self.loss_cost} guesses"
        return f"A lost game counts as {cost}."

    @property
    def looks_ahead(self) -> bool:
        """Whether a move comes from a search, and not from the guesses' splits or a function."""
        return self.method != Method.GREEDY

    @property
    def makes_do(self) -> bool:
        """Whether the strategy gives its best move so far when its work runs out."""
        return self.method == Method.BOUNDED

    def making_do(self) -> "Strategy":
        """Return the exact strategy with the same aim, and with a limit on its work."""
        return replace(self, method=Method.BOUNDED)

    @property
    def live(self) -> bool:
        """Whether a move takes a time that the lists' sizes foretell."""
        return self.method not in (Method.EXACT, Method.RECURSIVE) and not self.chooser


ENTROPY = Strategy(
    "entropy",
    "the most bits, with a bonus for a guess that could win",
    keys=(most("merit"), possible_first),
    options=("bonus",),
)
WORDS_LEFT = Strategy(
    "words-left",
    "the fewest words left on average",
    keys=(least("words_left"), possible_first, least("largest")),
)
GROUPS = Strategy(
    "groups",
    "the most groups",
    keys=(most("groups"), possible_first, least("largest")),
)
MINIMAX = Strategy(
    "minimax",
    "the smallest largest group",
    keys=(least("largest"), possible_first, most("groups")),
)
AMBIGUITY = Strategy(
    "ambiguity",
    "the most groups of one word",
    keys=(most("singles"), possible_first, most("groups")),
)
SCORE = Strategy(
    "score",
    "the most green and yellow tiles",
    keys=(most("tiles"), possible_first, most("bits")),
)
STEPS = Strategy(
    "steps",
    "the fewest expected steps",
    keys=(least("steps"), possible_first, most("bits")),
    above=(100, ENTROPY),
    options=("bonus",),
)
LETTERS = Strategy(
    "letters",
    "the possible answer with the commonest letters",
    keys=(possible_first, most("commonness")),
    below=(500, ENTROPY),
    options=("bonus",),
)
RECURSIVE = Strategy(
    "recursive",
    "the least total among the best guesses of several measures",
    keys=ENTROPY.keys,
    method=Method.RECURSIVE,
    options=("bonus", "width", "loss_cost"),
)
OPTIMAL = Strategy(
    "optimal",
    "the least total, proved",
    keys=ENTROPY.keys,
    method=Method.EXACT,
    proves=True,
    options=("loss_cost",),
)
SAFEST = replace(
    OPTIMAL,
    name="safest",
    summary="the fewest games lost and then the fewest guesses, proved",
    options=(),
    loss_cost=math.inf,
)
SEARCH = replace(
    OPTIMAL,
    name="search",
    summary="the fewest expected guesses, within a fixed amount of work",
    method=Method.BOUNDED,
)
CUSTOM = Strategy("custom", "a function's choice", keys=ENTROPY.keys)
SHORTEST = Strategy(
    "shortest", "the start of a shortest win", keys=ENTROPY.keys, method=Method.ADVERSARY
)

#: The strategies whose best guesses `recursive` tries.
MIXED = (ENTROPY, WORDS_LEFT, GROUPS, MINIMAX, AMBIGUITY)

STRATEGIES = {
    strategy.name: strategy
    for strategy in (SEARCH, OPTIMAL, SAFEST, RECURSIVE, *MIXED, STEPS, SCORE, LETTERS)
}


def strategy_named(
    name: str | Callable[[Any], str],
    bonus: float | None = None,
    width: int | None = None,
    loss_cost: int | None = None,
) -> Strategy:
    strategy = replace(CUSTOM, chooser=name) if callable(name) else STRATEGIES.get(name.lower())
    if strategy is None:
        raise unknown("strategy", name, STRATEGIES, option="strategy")
    if bonus is not None:
        if not (math.isfinite(bonus) and 0 <= bonus <= 100):
            raise BadInput(
                f"the bonus {bonus} is out of range. Give bits from 0 to 100.", option="bonus"
            )
        strategy = replace(strategy, bonus=float(bonus))
    if width is not None:
        if width < 1:
            raise BadInput(f"a width of {width} tries no guess. Give 1 or more.", option="width")
        strategy = replace(strategy, width=width)
    if loss_cost is not None:
        if "loss_cost" not in strategy.options:
            raise BadInput(
                f"{strategy.name} takes no loss cost. "
                "Leave it out, or use optimal, recursive or search.",
                option="loss_cost",
            )
        strategy = replace(strategy, loss_cost=loss_cost)
    return strategy


def claimed_by(name: str, settings: dict[str, float]) -> Strategy:
    """Return the strategy that a proved tree with this label claims to play as well as."""
    if name in (SEARCH.name, SAFEST.name):
        loss_cost = settings.get("loss_cost", math.inf)
        return replace(STRATEGIES[name], method=Method.EXACT, loss_cost=loss_cost)
    return replace(OPTIMAL, loss_cost=settings.get("loss_cost"))
