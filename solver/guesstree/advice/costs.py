"""What a guess gives away against the best play: read off a proven tree, or else searched for."""

from collections.abc import Callable
from typing import NamedTuple

from guesstree.advice.lookup import Lookup
from guesstree.planning.outlook import Outlook
from guesstree.planning.planner import Planner
from guesstree.rules.moves import Moves
from guesstree.rules.position import Position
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
    return one < other._replace(mean=other.mean - _NEGLIGIBLE)


def skill_at(cost: float) -> int:
    """From 99 for a guess that gives nothing away to 0 for one that gives a whole turn."""
    return round(99 * min(1, max(0, 1 - cost)))


def outlooks(
    position: Position, guess: str, pick: str, lookup: Lookup, judge: Callable[[], Planner]
) -> Outlooks | None:
    """None if the `judge`, who is called only if the trees do not tell, cannot tell either."""
    if position.turns_left < 1:
        return None
    known = {word: _replayed(moves, position) for word, moves in lookup.proven(position).items()}
    has_best = known and (position.clues or lookup.has_best_opener)
    best = None if has_best else judge().outlook()
    for word in dict.fromkeys([guess, pick]):
        if (outlook := known.get(word) or judge().outlook(word)) is None:
            return None
        known[word] = outlook
    return Outlooks(known[guess], known[pick], min(filter(None, [best, *known.values()])))


def _replayed(moves: Moves, position: Position) -> Outlook:
    core, turns, weight = position.core, position.turns_left, position.game.weight
    lengths = {answer: len(path) for answer, path in replay(moves, core).items()}
    lost = sum(weight[answer] for answer, length in lengths.items() if length > turns)
    played = sum(weight[answer] * min(length, turns) for answer, length in lengths.items())
    return Outlook(lost / core.weight, played / core.weight)
