"""A tree, and what may be proved of one."""

from dataclasses import dataclass, field
from enum import StrEnum

from guesstree.rules.game import Game
from guesstree.rules.moves import Moves


class Proof(StrEnum):
    NONE = "none"
    #: No tree with this opener has a lower total.
    OPENER = "opener"
    #: No tree at all has a lower total.
    FULL = "full"


@dataclass(frozen=True, eq=False)
class Tree:
    """A strategy worked out for every answer."""

    game: Game
    moves: Moves = field(repr=False)
    #: The name of the strategy that made it, or `imported`.
    strategy: str
    #: The options of that strategy that change its moves.
    settings: dict[str, float] = field(default_factory=dict)
    proof: Proof = Proof.NONE
    #: Whether someone chose the opener, rather than the strategy.
    opener_given: bool = False

    @property
    def opener(self) -> str:
        return self.moves["guess"]
