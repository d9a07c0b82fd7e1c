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
