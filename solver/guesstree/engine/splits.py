"""One guess's split, as users see it."""

from collections.abc import Sequence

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
    likely_left: float
    """As `words_left`, but without the words that are obscure."""


class TotalledSplit(Split):
    """A split under a searching strategy. These figures are null if the guess was not totalled."""

    total: float | None = None
    """The guesses still to play after it, counting it, summed over the words left by weight."""
    mean: float | None = None
    cost: float | None = None
    """This guess's mean less that of the best guess."""
    win_chance: float | None = None
    expected: float | None = None
    """The mean guesses that are really played, as in `next`. `mean` adds the cost of losses."""
    estimated: bool = False
    """Whether `mean` and `cost` are estimates. The other three figures are then null."""


class BoardsSplit(Split):
    """A guess on several boards, with the figures of the unsolved ones added up."""

    mean: float
    """The mean guesses still to play, counting this one."""
    estimated: bool
    """Whether `mean` is an estimate, and not the result of a search."""
    hit_chance: float
    """The chance that the guess solves a board."""
    win_chance: float | None
    value: float
    """As `mean`, but with a lost game counted as the loss cost."""


def added_up(parts: Sequence[Split]) -> Split:
    """Return one guess's splits on several boards as one."""
    sizes = tuple(sorted((size for part in parts for size in part.sizes), reverse=True))
    return Split(
        word=parts[0].word,
        rank=parts[0].rank,
        bits=round(sum(part.bits for part in parts), 9),
        groups=len(sizes),
        largest=sizes[0],
        singles=sizes.count(1),
        words_left=round(sum(part.words_left for part in parts), 9),
        possible=any(part.possible for part in parts),
        sizes=sizes,
        likely_left=round(sum(part.likely_left for part in parts), 9),
    )
