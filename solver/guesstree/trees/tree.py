"""Define a tree, and what may be proved of one."""

from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property

from guesstree.errors import BadInput
from guesstree.rules.game import Game
from guesstree.rules.moves import Moves
from guesstree.rules.position import Position
from guesstree.trees.replay import Paths, replay, total_of


class Proof(StrEnum):
    NONE = "none"
    #: No tree with this opening does better.
    OPENER = "opener"
    #: No tree at all does better.
    FULL = "full"


def check_has_trees(game: Game) -> None:
    """Refuse a puzzle that no tree can be built for."""
    if game.boards > 1:
        raise BadInput(
            f"a tree is for one board, not {game.boards}.", "Leave out {boards} or {puzzle}."
        )
    if game.adversary:
        raise BadInput(
            "a tree is for a hidden word, and the adversary has none.", "Leave out {puzzle}."
        )


@dataclass(frozen=True, eq=False)
class Tree:
    """A strategy worked out for every answer."""

    game: Game
    moves: Moves = field(repr=False)
    #: The name of the strategy that made the tree, or `imported`.
    strategy: str
    #: The options of that strategy that change its moves.
    settings: dict[str, float] = field(default_factory=dict)
    proof: Proof = Proof.NONE
    #: Whether someone chose the opener, rather than the strategy.
    opener_given: bool = False
    #: The fixed words that follow the opener, whatever the colours.
    followers: tuple[str, ...] = ()

    @classmethod
    def __get_pydantic_core_schema__(cls, *_: object) -> dict[str, object]:
        """Have pydantic ask only for an instance, and not check every move."""
        return {"type": "is-instance", "cls": cls}

    @property
    def opener(self) -> str:
        return self.moves["guess"]

    @property
    def opening(self) -> tuple[str, ...]:
        return (self.opener, *self.followers)

    @property
    def total(self) -> float:
        """The guesses that the tree takes for all the answers, by weight."""
        return self.game.in_units(total_of(self._paths, Position.of(self.game)))

    @property
    def mean(self) -> float:
        start = Position.of(self.game)
        return total_of(self._paths, start) / start.weight

    @property
    def worst(self) -> int:
        return max(map(len, self._paths.values()))

    @property
    def lost(self) -> int:
        """How many answers take more guesses than the game allows."""
        return sum(len(path) > self.game.max_guesses for path in self._paths.values())

    @property
    def may_lose(self) -> bool:
        """Whether the tree's proof, if it has one, is among trees that may lose games."""
        return self.strategy in ("safest", "search") or "loss_cost" in self.settings

    @property
    def claims_least_total(self) -> bool:
        """Whether the tree claims the least total of all that have its opener and lose no game."""
        return self.proof != Proof.NONE and not self.followers and not (self.may_lose and self.lost)

    @cached_property
    def _paths(self) -> Paths:
        return replay(self.moves, Position.of(self.game))
