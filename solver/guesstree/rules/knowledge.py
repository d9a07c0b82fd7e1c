"""What the clues say of the answer's letters, whatever the lists hold."""

from collections import Counter
from typing import NamedTuple

from guesstree.rules.alphabet import BLANK, Alphabet
from guesstree.rules.clues import Clues
from guesstree.rules.modes import revealed
from guesstree.rules.patterns import GREEN, GREY


class Knowledge(NamedTuple):
    #: The greens, with a blank in every other place.
    shape: str
    #: The letters that must fill some of the blanks, as often as they must.
    unplaced: str
    #: The letters that may fill a blank.
    possible: str

    def describe(self, alphabet: Alphabet) -> str:
        """Such as `A D M I _, with B, C or N for the blank`."""

        def listed(letters: str, joint: str) -> str:
            *others, last = list(alphabet.capitals(letters))
            return f"{', '.join(others)} {joint} {last}" if others else last

        shape, blanks = " ".join(alphabet.capitals(self.shape)), self.shape.count(BLANK)
        parts = [f"{listed(self.unplaced, 'and')} somewhere"] if self.unplaced else []
        if blanks > len(self.unplaced):
            which = "the rest" if parts else "the blanks" if blanks > 1 else "the blank"
            parts.append(f"{listed(self.possible, 'or')} for {which}")
        return f"{shape}, with {', and '.join(parts)}" if parts else shape


def greens(clues: Clues, length: int) -> str:
    """The letters that are known to be in place, with a blank in every other."""
    tiles = ((place, *tile) for clue in clues for place, tile in enumerate(clue.tiles))
    placed = {place: letter for place, letter, colour in tiles if colour == GREEN}
    return "".join(placed.get(place, BLANK) for place in range(length))


def knowledge(clues: Clues, length: int, alphabet: Alphabet) -> Knowledge | None:
    """None if the clues contradict each other, so that no string of letters fits them."""
    shape, needed, capped = greens(clues, length), Counter[str](), set()
    for clue in clues:
        needed |= revealed(clue)
        capped |= {letter for letter, colour in clue.tiles if colour == GREY}
    unplaced = "".join(sorted((needed - Counter(shape)).elements()))
    spare = set(alphabet) - capped if shape.count(BLANK) > len(unplaced) else set()
    options = [
        [known] if known != BLANK else sorted({*unplaced, *spare} - {c.guess[place] for c in clues})
        for place, known in enumerate(shape)
    ]
    example = _filled(shape, options, unplaced, spare)
    if example is None or not all(clue.fits(example) for clue in clues):
        return None
    open_places = (some for some, known in zip(options, shape, strict=True) if known == BLANK)
    return Knowledge(shape, unplaced, "".join(sorted(spare & set().union(*open_places))))


def _filled(shape: str, options: list[list[str]], unplaced: str, spare: set[str]) -> str | None:
    """The shape with every unplaced letter in one of its blanks, and spare ones in the others."""
    if BLANK not in shape:
        return None if unplaced else shape
    allowed = options[shape.index(BLANK)]
    letters = [letter for letter in allowed if letter in unplaced]
    if shape.count(BLANK) > len(unplaced):
        letters += [letter for letter in allowed if letter in spare][:1]
    steps = ((shape.replace(BLANK, x, 1), unplaced.replace(x, "", 1)) for x in letters)
    return next(filter(None, (_filled(s, options, rest, spare) for s, rest in steps)), None)
