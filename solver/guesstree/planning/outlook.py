"""How a game stands."""

from typing import NamedTuple


class Outlook(NamedTuple):
    """With the best play from here on."""

    #: The share of the games that are lost.
    risk: float
    #: The guesses still to play, of which a lost game takes all.
    mean: float
    #: Whether it is that of a good plan, and perhaps not of the best.
    estimated: bool = False
