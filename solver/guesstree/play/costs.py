"""What a guess gives away against the best play: read off a proven tree, or else searched for."""

from collections.abc import Callable, Iterable
from functools import reduce
from typing import NamedTuple

from guesstree.engine.score import NoTree, Score
from guesstree.engine.splits import Split
from guesstree.engine.study import Study
from guesstree.play.lookup import Lookup
from guesstree.rules.moves import Moves
from guesstree.rules.position import Position
from guesstree.trees.replay import replay

#: What a bit of information is worth where no search can tell. `make bench BENCH=steps` fits it.
GUESSES_A_BIT = 0.14
#: A cost that no player would notice in a year of daily games.
_NEGLIGIBLE = 0.002
#: An estimate tells two shares of games lost apart only by so much.
_ROUGH = 0.01


class Scores(NamedTuple):
    """How the game stands after the player's guess, after the solver's, and after the best."""

    own: Score
    solvers: Score
    best: Score

    @property
    def cost(self) -> float:
        return max(0.0, round(self.own.guesses - self.best.guesses, 9))

    @property
    def is_best(self) -> bool:
        return not is_better(self.best, self.own)

    @property
    def skill(self) -> int:
        """The skill of its cost, cut in the proportion by which it lowers the chance of a win."""
        if self.is_best:
            return 99
        kept = min(1, (1 - self.own.lost) / (1 - self.best.lost))
        return min(98, round(skill_at(self.cost) * kept))


def is_better(one: Score, other: Score) -> bool:
    """Whether a player would notice that one score beats the other."""
    return one.beats(other, lost=_ROUGH if one.estimated else 0, guesses=_NEGLIGIBLE)


def risks_differ(one: Score, other: Score) -> bool:
    return is_better(one._replace(guesses=0), other._replace(guesses=0))


def estimated_skill(position: Position, own: Split, rivals: Iterable[Split]) -> int:
    """Estimate a skill from the bits that a guess lacks, and the hit that it passes up."""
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
    """Return 99 for a guess that gives nothing away, down to 0 for one that costs a whole turn."""
    return round(99 * min(1, max(0, 1 - cost)))


def scores_of(
    position: Position, guess: str, pick: str, lookup: Lookup, study: Callable[[], Study]
) -> Scores | None:
    """Return the scores, or None if they are not known. `study` is called if no tree has them.

    A study that allows no loss raises NoTree if the guess may lose.
    """
    if position.turns_left < 1:
        return None
    known = {word: _replayed(moves, position) for word, moves in lookup.proven(position).items()}
    has_best = bool(known) if position.clues else lookup.has_best_opener
    if (own := known.get(guess) or study().score(guess)) is None:
        return None
    try:
        solvers = own if pick == guess else known.get(pick) or study().score(pick)
    except NoTree:
        solvers = Score(lost=1, guesses=position.turns_left)
    if solvers is None:
        return None
    rivals = filter(None, [None if has_best else study().score(), *known.values(), solvers, own])
    return Scores(own, solvers, reduce(lambda a, b: b if is_better(b, a) else a, rivals))


def _replayed(moves: Moves, position: Position) -> Score:
    core, turns, weight = position.core, position.turns_left, position.game.weight
    lengths = {answer: len(path) for answer, path in replay(moves, core).items()}
    lost = sum(weight[answer] for answer, length in lengths.items() if length > turns)
    played = sum(weight[answer] * min(length, turns) for answer, length in lengths.items())
    return Score(lost / core.weight, played / core.weight)
