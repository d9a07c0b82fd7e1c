"""A tree, and what may be proved of one."""

from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import TYPE_CHECKING

from guesstree.rules.game import Game
from guesstree.rules.moves import Moves

if TYPE_CHECKING:
    from guesstree.trees.referee import Verdict


class Proof(StrEnum):
    NONE = "none"
    #: No tree with this opening does better.
    OPENER = "opener"
    #: No tree at all does better.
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
    #: The fixed words that follow the opener, whatever the colours.
    followers: tuple[str, ...] = ()

    @property
    def opener(self) -> str:
        return self.moves["guess"]

    @property
    def opening(self) -> tuple[str, ...]:
        return (self.opener, *self.followers)

    @property
    def total(self) -> float:
        """This and the three below are the referee's figures."""
        return self._verdict.total

    @property
    def mean(self) -> float:
        return self._verdict.mean

    @property
    def worst(self) -> int:
        return self._verdict.worst

    @property
    def lost(self) -> int:
        return self._verdict.lost

    @property
    def core_only(self) -> bool:
        """Whether its proof, if it has one, leaves out the tail of its list."""
        return self.strategy == "search" and self.game.core_weight > 0

    @property
    def may_lose(self) -> bool:
        """Whether its proof, if it has one, is among trees that may lose games."""
        return self.strategy in ("safest", "search") or "loss_cost" in self.settings

    @property
    def claims_least_total(self) -> bool:
        """Whether it claims that no tree with its opener, and no game lost, has a lower total."""
        partial = self.followers or self.core_only
        return self.proof != Proof.NONE and not partial and not (self.may_lose and self.lost)

    @cached_property
    def _verdict(self) -> "Verdict":
        from guesstree.trees.referee import verify

        return verify(self)
