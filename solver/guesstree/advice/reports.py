"""What the advisor answers. `as_json` gives the fields of the command line and the service."""

from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from guesstree.ranking.report import Split
from guesstree.rules.clues import Clues

#: With this many words left or fewer, they are listed.
FEW = 20


@dataclass(frozen=True)
class Advice:
    #: None once the game is solved.
    guess: str | None
    source: Literal["tree", "live"]
    #: The strategy of the tree, or the ranking in force.
    strategy: str
    #: In code point order.
    candidates: tuple[str, ...]
    #: `guesses` or `accepted`, if no answer fitted and that list was used.
    widened_to: str | None = None
    #: The mean guesses still to play, where known.
    expected: float | None = None

    @property
    def remaining(self) -> int:
        return len(self.candidates)

    @property
    def widened(self) -> bool:
        return self.widened_to is not None

    @property
    def solved(self) -> bool:
        return self.guess is None

    def as_json(self) -> dict[str, Any]:
        return {
            "guess": self.guess,
            "source": self.source,
            "strategy": self.strategy,
            "remaining": self.remaining,
            "candidates": list(self.candidates) if self.remaining <= FEW else None,
            "widened": self.widened,
            "widened_to": self.widened_to,
            "solved": self.solved,
            "expected": self.expected,
        }


class Ranking(NamedTuple):
    """Splits in one position: the best first from `rank`, in the order asked from `explain`."""

    splits: tuple[Split, ...]
    #: The ranking in force, which for `letters` and `steps` depends on the words left.
    strategy: str
    candidates: tuple[str, ...]
    widened_to: str | None = None

    @property
    def remaining(self) -> int:
        return len(self.candidates)

    def as_json(self, field: Literal["ranking", "splits"] = "ranking") -> dict[str, Any]:
        return {
            "remaining": self.remaining,
            "strategy": self.strategy,
            "widened": self.widened_to is not None,
            field: [split.as_json() for split in self.splits],
        }


class Playthrough(NamedTuple):
    """A strategy's game against one answer."""

    answer: str
    clues: Clues
    #: The words left after each clue.
    remaining: tuple[int, ...]
    #: Whether the answer was found within the guesses allowed.
    solved: bool
    widened: bool

    @property
    def guesses(self) -> list[str]:
        return [clue.guess for clue in self.clues]

    def as_json(self) -> dict[str, Any]:
        return {
            "guesses": self.guesses,
            "patterns": [clue.spelled for clue in self.clues],
            "remaining": list(self.remaining),
            "solved": self.solved,
            "widened": self.widened,
        }
