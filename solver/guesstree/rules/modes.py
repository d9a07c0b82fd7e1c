"""A mode says which guesses are allowed."""

from collections import Counter
from collections.abc import Iterable
from enum import StrEnum

from guesstree.errors import unknown
from guesstree.rules.clues import Clue
from guesstree.rules.feedback.colours import GREEN, GREY


class Mode(StrEnum):
    #: Any guess is allowed.
    NORMAL = "normal"
    #: Greens stay in place, and every letter that showed a colour is used again, as often.
    HARD = "hard"
    #: A guess fits every clue, as if it were a candidate.
    STRICT = "strict"


def parse_mode(name: str) -> Mode:
    try:
        return Mode(name.lower())
    except ValueError:
        raise unknown("mode", name, Mode, option="mode") from None


def revealed(clue: Clue) -> Counter[str]:
    """Count how often each letter showed green or yellow."""
    return Counter(letter for letter, colour in clue.tiles if colour != GREY)


def why_illegal(guess: str, clues: Iterable[Clue], mode: Mode) -> str | None:
    """Return the mode's rule that `guess` breaks after these clues, or None if it is legal."""
    if mode == Mode.NORMAL:
        return None
    for clue in clues:
        if clue.feedback.reveals_traits and (rule := _unused(guess, clue)):
            return rule
        if mode == Mode.STRICT and not clue.fits(guess):
            return f"it does not fit {clue}"
    return None


def _unused(guess: str, clue: Clue) -> str | None:
    """Return a green or a yellow of the clue that `guess` does not keep to, as a rule."""
    alphabet, letters = clue.alphabet, clue.alphabet.letters(guess)
    for place, (letter, colour) in enumerate(clue.tiles):
        if colour == GREEN and letters[place] != letter:
            return f"letter {place + 1} must be {alphabet.capitals(letter)}"
    for letter, times in revealed(clue).items():
        if letters.count(letter) < times:
            how_often = f" {times} times" if times > 1 else ""
            return f"it must contain {alphabet.capitals(letter)}{how_often}"
    return None
