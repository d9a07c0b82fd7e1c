"""Work out what the clues say of the answer's letters, whatever the lists hold."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from guesstree.errors import listed
from guesstree.rules.alphabet import BLANK, Alphabet
from guesstree.rules.clues import Clues
from guesstree.rules.feedback.colours import COLOURS, GREEN, GREY
from guesstree.rules.modes import revealed


class Knowledge(NamedTuple):
    #: The greens, with a blank in every other place.
    shape: list[str]
    #: The letters that must fill some of the blanks, as often as they must.
    unplaced: list[str]
    #: The letters that may fill a blank.
    possible: list[str]

    def describe(self, alphabet: Alphabet) -> str:
        """Return a phrase such as `A D M I _, with B, C or N for the blank`."""
        unplaced, possible = (map(alphabet.capitals, some) for some in self[1:])
        shape, blanks = alphabet.capitals(" ".join(self.shape)), self.shape.count(BLANK)
        parts = [f"{listed(unplaced, 'and')} somewhere"] if self.unplaced else []
        if blanks > len(self.unplaced):
            which = "the rest" if parts else "the blanks" if blanks > 1 else "the blank"
            parts.append(f"{listed(possible, 'or')} for {which}")
        return f"{shape}, with {', and '.join(parts)}" if parts else shape


def greens(clues: Clues, length: int) -> list[str]:
    """Return the letters that are known to be in place, with a blank in every other."""
    tiles = ((place, *tile) for clue in clues for place, tile in enumerate(clue.tiles))
    placed = {place: letter for place, letter, colour in tiles if colour == GREEN}
    return [placed.get(place, BLANK) for place in range(length)]


def bounds(clues: Clues, length: int, letters: Iterable[str]) -> list[str]:
    """Return the letters that each place has left, as `d–k`, if the rule narrows those down."""
    every = sorted(letters)
    left = [every] * length
    for clue in clues:
        for place, tile in enumerate(clue.tiles):
            left[place] = [x for x in left[place] if clue.feedback.leaves_open(*tile, x)]
    if left == [every] * length:
        return []
    return ["–".join(dict.fromkeys(some[:1] + some[-1:])) or BLANK for some in left]


def knowledge(clues: Clues, length: int, letters: Iterable[str]) -> Knowledge | None:
    """Return what the clues tell, or None if they conflict so that no string of `letters` fits."""
    shape, needed, capped = greens(clues, length), Counter[str](), set()
    for clue in clues:
        needed |= revealed(clue)
        capped |= {letter for letter, colour in clue.tiles if colour == GREY}
    unplaced = needed - Counter(shape)
    spare = set(letters) - capped if shape.count(BLANK) > unplaced.total() else set()
    options = [
        sorted({*unplaced, *spare} - {clue.letters[place] for clue in clues})
        for place, known in enumerate(shape)
        if known == BLANK
    ]
    if (filling := _filling(options, unplaced, spare)) is None:
        return None
    example = [filling.pop(0) if known == BLANK else known for known in shape]
    if any(COLOURS.score(clue.letters, example) != clue.pattern for clue in clues):
        return None
    return Knowledge(shape, sorted(unplaced.elements()), sorted(spare & set().union(*options)))


def _filling(options: list[list[str]], unplaced: Counter[str], spare: set[str]) -> list[str] | None:
    """Pick a letter for each blank from its options: every unplaced one, and else spare ones."""
    if not options:
        return None if unplaced else []
    letters = [letter for letter in options[0] if letter in unplaced]
    if len(options) > unplaced.total():
        letters += [letter for letter in options[0] if letter in spare][:1]
    for letter in letters:
        if (rest := _filling(options[1:], unplaced - Counter([letter]), spare)) is not None:
            return [letter, *rest]
    return None
