"""A clue is a guess and its pattern."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from guesstree.errors import BadInput, quoted
from guesstree.rules.alphabet import PLAIN, Alphabet
from guesstree.rules.patterns import (
    GREEN,
    GREY,
    YELLOW,
    all_green,
    colours,
    parse_pattern,
    score,
    spell_pattern,
)
from guesstree.rules.words import split_words


class Clue(NamedTuple):
    guess: str
    pattern: int

    def __str__(self) -> str:
        return f"{self.guess}:{self.spelled}"

    @property
    def spelled(self) -> str:
        """The pattern in letters, such as `bygbb`."""
        return spell_pattern(self.pattern, len(self.guess))

    @property
    def tiles(self) -> list[tuple[str, int]]:
        """Each letter with its colour."""
        return list(zip(self.guess, colours(self.pattern, len(self.guess)), strict=True))

    @property
    def wins(self) -> bool:
        return self.pattern == all_green(len(self.guess))

    def fits(self, word: str) -> bool:
        return score(self.guess, word) == self.pattern

    def fitting(self, words: Iterable[str]) -> tuple[str, ...]:
        """The words that fit. Only those with the right letters are worth scoring."""
        present = {letter for letter, colour in self.tiles if colour != GREY}
        for letter in set(self.guess):
            wanted = letter in present
            words = [word for word in words if (letter in word) == wanted]
        return tuple(filter(self.fits, words))


Clues = tuple[Clue, ...]


def clue_for(guess: str, answer: str) -> Clue:
    return Clue(guess, score(guess, answer))


def parse_clue(
    word: str, pattern: str, length: int | None = None, alphabet: Alphabet = PLAIN
) -> Clue:
    """A word and its colours as someone typed them, refused if no answer could show them."""
    guess = alphabet.parse(word, length)
    clue = Clue(guess, parse_pattern(pattern, len(guess)))
    if reason := _why_impossible(clue, alphabet):
        raise BadInput(f"the colours in {clue} are impossible: {reason}. Check them.")
    return clue


def parse_clues(
    texts: Iterable[str], length: int | None = None, alphabet: Alphabet = PLAIN
) -> Clues:
    """A game so far. Each clue is `slate:bygbb`, `slate=bygbb` or `slate bygbb`."""
    clues: list[Clue] = []
    parts = iter(split_words([re.sub(r"\s*[:=]\s*", ":", " ".join(texts))]))
    for part in parts:
        word, joined, pattern = part.partition(":")
        if not joined:
            pattern = next(parts, "")
        if not pattern or (":" in pattern and not joined):
            raise BadInput(f"{quoted(word)} has no colours. Write a clue as slate:bygbb.")
        if clues and clues[-1].wins:
            raise BadInput(f"{clues[-1]} ended the game. Leave out the clues after it.")
        clues.append(parse_clue(word, pattern, length, alphabet))
        length = len(clues[0].guess)
    return tuple(clues)


def _why_impossible(clue: Clue, alphabet: Alphabet) -> str | None:
    """Why no string of letters at all shows this pattern, or None if one does."""
    open_tiles = [(letter, colour) for letter, colour in clue.tiles if colour != GREEN]
    for letter in dict(open_tiles):
        shown = [colour for other, colour in open_tiles if other == letter]
        if shown != sorted(shown, reverse=True):
            return f"a grey {alphabet.capitals(letter)} cannot come before a yellow one"
        if shown.count(YELLOW) > len(open_tiles) - len(shown):
            return f"the yellow {alphabet.capitals(letter)} has nowhere else to go"
    return None
