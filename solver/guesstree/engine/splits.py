"""One guess's split, as users see it."""

from collections.abc import Sequence
from typing import Any

from guesstree.reply import Reply


class Split(Reply):
    word: str
    rank: int
    """The word's place in the ranking, from 1. A word outside it gets the place it would take."""
    bits: float
    """The information that the guess gives, without the bonus."""
    groups: int
    largest: int
    singles: int
    words_left: float
    possible: bool
    """Whether the word could be the answer."""
    sizes: tuple[int, ...]
    """The groups' sizes, largest first."""


class TotalledSplit(Split):
    """A split under a searching strategy. These figures are null if the guess was not totalled."""

    total: float | None = None
    """The guesses still to play after it, counting it, summed over the words left by weight."""
    mean: float | None = None
    cost: float | None = None
    """This guess's mean less that of the best guess."""
    win_chance: float | None = None


class BoardsSplit(Split):
    """A guess on several boards, with the figures of the unsolved ones added up."""

    mean: float
    """The mean guesses still to play, counting this one."""
    estimated: bool
    """Whether `mean` is an estimate, and not the result of a search."""
    hit_chance: float
    """The chance that the guess solves a board."""
    win_chance: float | None

    @classmethod
    def of(cls, parts: Sequence[Split], *own: Any) -> "BoardsSplit":
        sizes = tuple(sorted((size for part in parts for size in part.sizes), reverse=True))
        bits, left = (round(sum(getattr(p, x) for p in parts), 9) for x in ("bits", "words_left"))
        figures = bits, len(sizes), sizes[0], sizes.count(1), left
        possible = any(part.possible for part in parts)
        return cls(parts[0].word, parts[0].rank, *figures, possible, sizes, *own)
