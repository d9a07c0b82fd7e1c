"""Define what every feedback rule provides, and what the search may assume of one.

A *pattern* is all that a guess shows for an answer. It is held as a number from zero up, and the
highest is the win, which only the answer itself shows.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from guesstree.errors import BadInput, counted, quoted
from guesstree.rules.alphabet import Alphabet

if TYPE_CHECKING:
    from guesstree.rules.feedback.matrix import Letters, Patterns


class Mark(NamedTuple):
    """One thing that a rule can say of a tile."""

    #: How the mark is typed, and what it is called.
    letter: str
    name: str
    #: Two for a letter in its place, and one for a letter that belongs elsewhere.
    points: int
    #: How it is drawn: in `green`, `yellow`, `grey` or `blue`, in a share text, and without colour.
    hue: str
    emoji: str
    sign: str = ""


class Feedback(ABC):
    """A rule has one instance, which is named as the rule is but in capitals."""

    name: ClassVar[str]
    #: What a pattern is called in a sentence, such as `check the colours`.
    noun: ClassVar[str]
    #: How to write a pattern, for the end of a sentence.
    legend: ClassVar[str]
    #: The marks that a tile can get. They rise in points.
    marks: ClassVar[tuple[Mark, ...]]
    #: With so many bits of doubt, about 1 + factor * bits ** power guesses are still to play. These
    #: are the factor and the power for Wordle, which `make bench BENCH=steps` fits for each rule.
    pace: ClassVar[tuple[float, float]] = (0.51, 0.59)

    # A rule declares each of the following that holds for it, and the shortcuts that rest on the
    # others stay off. A *trait* of a word is a letter in a place, or at least so many of a letter.

    #: The pattern tells just which of the guess's traits the answer has. So a guess that covers
    #: another splits at least as finely, a guess only peels words off a family, and hard mode can
    #: ask for what a clue has revealed.
    reveals_traits: ClassVar[bool] = False
    #: Swapping two letters, in the guess and in all the answers, leaves the groups as they were.
    letters_are_alike: ClassVar[bool] = False
    #: The same holds for swapping two places.
    places_are_alike: ClassVar[bool] = False

    def __repr__(self) -> str:
        return self.name.upper()

    def __reduce__(self) -> str:
        """Travel to a worker by name, so that there is still one instance."""
        return repr(self)

    @property
    def stamp(self) -> dict[str, str]:
        """The field that names the rule in a stored file."""
        return {"feedback": self.name}

    @abstractmethod
    def outcomes(self, length: int) -> int:
        """Return a number that is above every pattern. Not all below it need occur."""

    def win(self, length: int) -> int:
        return self.outcomes(length) - 1

    def pattern_bytes(self, length: int) -> int:
        return 1 if self.outcomes(length) <= 256 else 2

    @abstractmethod
    def score(self, guess: Sequence[str], answer: Sequence[str]) -> int:
        """Return the pattern for the letters of two words, in plain Python."""

    @abstractmethod
    def matrix(self, answers: "Letters", guesses: "Letters") -> "Patterns":
        """Return every pattern, with a row for each answer. Only this method may import numpy."""

    @abstractmethod
    def tally(self, pattern: int, length: int) -> list[int]:
        """Return how many tiles get each of `marks`."""

    def tiles(self, pattern: int, length: int) -> list[int]:
        """Return each tile's place in `marks`, or nothing if the rule does not tell that."""
        return []

    def points(self, pattern: int, length: int) -> int:
        """Return what the marks are worth together, as a rough measure of a guess's success."""
        tally = zip(self.marks, self.tally(pattern, length), strict=True)
        return sum(mark.points * times for mark, times in tally)

    @abstractmethod
    def spell(self, pattern: int, length: int) -> str:
        """Return the pattern as it is written after a guess, and in a tree."""

    @abstractmethod
    def parse(self, text: str, length: int) -> int:
        """Read a pattern as someone typed or pasted it, or raise BadInput."""

    @abstractmethod
    def is_pattern(self, text: str) -> bool:
        """Return whether the text looks like a pattern of some length."""

    def are_patterns(self, text: str) -> bool:
        """Return whether the text looks like a pattern, or like one for each of some boards."""
        parts = text.replace("/", " ").split()
        return self.is_pattern("".join(parts)) or (bool(parts) and all(map(self.is_pattern, parts)))

    def leaves_open(self, played: str, mark: int, letter: str) -> bool:
        """Return whether the answer may have `letter` where `played` got this mark.

        Only a rule that bounds each place by itself need say, to show a player those bounds.
        """
        return True

    def why_impossible(
        self, letters: Sequence[str], pattern: int, alphabet: Alphabet
    ) -> str | None:
        """Return why no answer shows this pattern for a guess, if that is plain to see."""
        return None


def signs_in(text: str) -> str:
    """Return a typed pattern in lower case, without blanks or what only makes a sign an emoji."""
    return "".join(x for x in text.lower() if not x.isspace() and x not in "\ufe0e\ufe0f\u20e3")


class MarksEachTile(Feedback):
    """The pattern has a digit for each tile, with the first tile most significant."""

    #: Every way to write a tile, with its place in `marks`.
    typed: ClassVar[dict[str, int]]

    def outcomes(self, length: int) -> int:
        return int(len(self.marks) ** length)

    def tiles(self, pattern: int, length: int) -> list[int]:
        base = len(self.marks)
        return [pattern // base**place % base for place in reversed(range(length))]

    def tally(self, pattern: int, length: int) -> list[int]:
        return list(map(self.tiles(pattern, length).count, range(len(self.marks))))

    @cache  # noqa: B019 (a rule lives as long as the program)
    def spell(self, pattern: int, length: int) -> str:
        return "".join(self.marks[mark].letter for mark in self.tiles(pattern, length))

    def parse(self, text: str, length: int) -> int:
        signs, one, pattern = signs_in(text), self.noun.removesuffix("s"), 0
        for sign in signs:
            if sign not in self.typed:
                raise BadInput(
                    f"{quoted(sign)} in {quoted(text)} is not a {one}. Use {self.legend}."
                )
        if len(signs) != length:
            raise BadInput(
                f"{quoted(text)} has {counted(len(signs), one)} for {length} letters. "
                f"Give one {one} for each letter."
            )
        for sign in signs:
            pattern = pattern * len(self.marks) + self.typed[sign]
        return pattern

    def is_pattern(self, text: str) -> bool:
        return bool(signs := signs_in(text)) and all(sign in self.typed for sign in signs)
