"""One guess's split, as users see it."""

from guesstree.reply import Reply


class Split(Reply):
    word: str
    rank: int
    """The word's place in the ranking, from 1. A word outside it gets the place it would take."""
    bits: float
    """Without the bonus."""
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
    """Its mean less that of the best guess."""
    win_chance: float | None = None
