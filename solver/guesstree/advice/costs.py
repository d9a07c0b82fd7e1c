"""What a guess gives away against the best play: read off a proven tree, or else searched for."""

from collections.abc import Callable, Iterable
from functools import reduce
from typing import NamedTuple

from guesstree.advice.lookup import Lookup
from guesstree.planning.outlook import Outlook
from guesstree.planning.planner import Planner
from guesstree.ranking.split import Split
from guesstree.rules.moves import Moves
from guesstree.rules.position import Position
from guesstree.search.limits import NoTree
from guesstree.trees.referee import replay

#: What a bit of information is worth where no search can tell. `make bench BENCH=steps` fits it.
GUESSES_A_BIT = 0.14
#: A cost that no player would notice in a year of daily games.
_NEGLIGIBLE = 0.002


class Outlooks(NamedTuple):
    """How the game stands after the player's guess, after the solver's, and after the best."""

    own: Outlook
    solvers: Outlook
    best: Outlook

    @property
    def cost(self) -> float:
        return max(0.0, round(self.own.mean - self.best.mean, 9))

    @property
    def is_best(self) -> bool:
        return not is_better(self.best, self.own)

    @property
    def skill(self) -> int:
        """That of its cost, cut in the proportion by which it lowers the chance of winning."""
        if self.is_best:
            return 99
        kept = min(1, (1 - self.own.risk) / (1 - self.best.risk))
        return min(98, round(skill_at(self.cost) * kept))


def is_better(one: Outlook, other: Outlook) -> bool:
    """By its risk, and then by its mean."""
    if risks_differ(one, other):
        return one.risk < other.risk
    return one.mean < other.mean - _NEGLIGIBLE


def risks_differ(one: Outlook, other: Outlook) -> bool:
    """An estimate tells them apart to a hundredth only."""
    return abs(one.risk - other.risk) > 0.01 * one.estimated


def estimated_skill(position: Position, own: Split, rivals: Iterable[Split]) -> int:
    """From the bits that a guess lacks, and the chance of winning at once that it passes up."""
    if not own.possible and (own.groups == 1 or position.turns_left == 1):
        return 0
    weight = position.weight

    def worth(split: Split) -> float:
        return (
            GUESSES_A_BIT * split.bits
            + split.possible * position.game.weight.get(split.word, 0) / weight
        )

    return min(98, skill_at(max(map(worth, rivals)) - worth(own)))


def skill_at(cost: float) -> int:
    """From 99 for a guess that gives nothing away to 0 for one that gives a whole turn."""
    return round(99 * min(1, max(0, 1 - cost)))


def outlooks(
    position: Position, guess: str, pick: str, lookup: Lookup, judge: Callable[[], Planner]
) -> Outlooks | None:
    """None if the `judge`, who is called only if the trees do not tell, cannot tell either.

    One who allows no loss raises NoTree if the guess may lose.
    """
    if position.turns_left < 1:
        return None
    known = {word: _replayed(moves, position) for word, moves in lookup.proven(position).items()}
    has_best = bool(known) if position.clues else lookup.has_best_opener
    if (own := known.get(guess) or judge().outlook(guess)) is None:
        return None
    try:
        solvers = own if pick == guess else known.get(pick) or judge().outlook(pick)
    except NoTree:
        solvers = Outlook(risk=1, mean=position.turns_left)
    if solvers is None:
        return None
    rivals = filter(None, [None if has_best else judge().outlook(), *known.values(), solvers, own])
    return Outlooks(own, solvers, reduce(lambda a, b: b if is_better(b, a) else a, rivals))


def _replayed(moves: Moves, position: Position) -> Outlook:
    core, turns, weight = position.core, position.turns_left, position.game.weight
    lengths = {answer: len(path) for answer, path in replay(moves, core).items()}
    lost = sum(weight[answer] for answer, length in lengths.items() if length > turns)
    played = sum(weight[answer] * min(length, turns) for answer, length in lengths.items())
    return Outlook(lost / core.weight, played / core.weight)
