"""One guess's split, as users see it."""

from typing import Any, NamedTuple


class Split(NamedTuple):
    word: str
    #: The word's place in the ranking, from 1. A word outside it gets the place it would take.
    rank: int
    #: Without the bonus.
    bits: float
    groups: int
    largest: int
    singles: int
    words_left: float
    #: Whether the word is a candidate.
    possible: bool
    #: The groups' sizes, largest first.
    sizes: tuple[int, ...]

    @property
    def label(self) -> str:
        return "Possible answer" if self.possible else "Narrows it down"

    def as_json(self) -> dict[str, Any]:
        return self._asdict() | {"sizes": list(self.sizes)}
