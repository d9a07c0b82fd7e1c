"""A clue is a guess and its pattern."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from guesstree.errors import BadInput, counted, quoted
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
from guesstree.rules.words import MOST_GUESSES, split_words

_BEFORE_COLOURS = r"=(?=(?i:[bgpxy/]|[^\x00-\xff\w]){3,}(?!\S))"


class Clue(NamedTuple):
    guess: str
    pattern: int
    alphabet: Alphabet = PLAIN

    def __str__(self) -> str:
        return f"{self.guess}:{self.spelled}"

    @property
    def letters(self) -> Sequence[str]:
        return self.alphabet.letters(self.guess)

    @property
    def spelled(self) -> str:
        """The pattern in letters, such as `bygbb`."""
        return spell_pattern(self.pattern, len(self.letters))

    @property
    def tiles(self) -> list[tuple[str, int]]:
        """Each letter with its colour."""
        return list(zip(self.letters, colours(self.pattern, len(self.letters)), strict=True))

    @property
    def wins(self) -> bool:
        return self.pattern == all_green(len(self.letters))

    @property
    def hits(self) -> bool:
        """Whether the guess solves a board, as for a row of several boards."""
        return self.wins

    @property
    def shown(self) -> tuple["Clue"]:
        """The clue on each board, as in a row of several boards. Here there is only one."""
        return (self,)

    def fits(self, word: str) -> bool:
        return score(self.letters, self.alphabet.letters(word)) == self.pattern

    def fitting(self, words: Sequence[str]) -> tuple[str, ...]:
        """Return the words that fit. Only those with the right letters are worth scoring."""
        if self.alphabet.is_literal(self.guess + "".join(words)):
            present = {letter for letter, colour in self.tiles if colour != GREY}
            for letter in set(self.guess):
                wanted = letter in present
                words = [word for word in words if (letter in word) == wanted]
        return tuple(filter(self.fits, words))


Clues = tuple[Clue, ...]


def clue_for(guess: str, answer: str, alphabet: Alphabet = PLAIN) -> Clue:
    return Clue(guess, score(alphabet.letters(guess), alphabet.letters(answer)), alphabet)


def groups_of(guess: str, words: Sequence[str], alphabet: Alphabet) -> dict[Clue, list[str]]:
    """Group the words by the clue that each would give."""
    literal = alphabet.is_literal("".join(words))
    played, groups = alphabet.letters(guess), dict[int, list[str]]()
    for word in words:
        pattern = score(played, word if literal else alphabet.letters(word))
        groups.setdefault(pattern, []).append(word)
    return {Clue(guess, pattern, alphabet): group for pattern, group in groups.items()}


def parse_clue(
    word: str, pattern: str, length: int | None = None, alphabet: Alphabet = PLAIN
) -> Clue:
    """Read a typed word and its colours, and refuse them if no answer could show them."""
    guess = alphabet.parse(word, length)
    check_boards(word, pattern, 1)
    clue = Clue(guess, parse_pattern(pattern, len(alphabet.letters(guess))), alphabet)
    if reason := _why_impossible(clue):
        raise BadInput(
            f"the colours in {clue} are impossible: {reason}. Check them.", clue=str(clue)
        )
    return clue


def parse_clues(
    texts: Iterable[str], length: int | None = None, alphabet: Alphabet = PLAIN
) -> Clues:
    """Read the clues of a game so far, on one board."""
    clues: list[Clue] = []
    for word, pattern in split_clues(texts, alphabet):
        if clues and clues[-1].wins:
            raise BadInput(
                f"{clues[-1]} ended the game. Leave out the clues after it.", clue=str(clues[-1])
            )
        try:
            clues.append(parse_clue(word, pattern, length, alphabet))
        except BadInput as fault:
            raise fault.at("", fault.clue or f"{word}:{pattern}") from None
        length = len(clues[0].letters)
    return tuple(clues)


def split_clues(texts: Iterable[str], alphabet: Alphabet) -> Iterator[tuple[str, str]]:
    """Yield each word and its colours, from `slate:bygbb`, `slate=bygbb` or `slate bygbb`."""
    parts = iter(clue_parts(texts, alphabet))
    for count, part in enumerate(parts, 1):
        check_guesses(count)
        word, joined, pattern = part.partition(":")
        if not joined:
            pattern = next(parts, "")
        if not pattern or (":" in pattern and not joined):
            raise BadInput(f"{quoted(word)} has no colours. Write a clue as slate:bygbb.")
        yield word, pattern


def clue_parts(texts: Iterable[str], alphabet: Alphabet) -> list[str]:
    """Return the words and clues in some texts, each clue with a colon. An equation keeps `=`."""
    equals = _BEFORE_COLOURS if "=" in alphabet.symbols else "="
    return split_words([re.sub(rf"\s*(?::|{equals})\s*", ":", " ".join(texts))])


def check_guesses(count: int) -> None:
    if count > MOST_GUESSES:
        raise BadInput(
            f"the game has more than {MOST_GUESSES:,} guesses, which is the limit. "
            "Give one game at a time."
        )


def check_boards(word: str, pattern: str, boards: int) -> None:
    """Refuse colours for another number of boards."""
    if (given := pattern.count("/") + 1) != boards:
        raise BadInput(
            f"{quoted(f'{word}:{pattern}')} has colours for {counted(given, 'board')}, but this "
            f"game has {boards}. Give a pattern for each board, with / between them."
        )


def _why_impossible(clue: Clue) -> str | None:
    """Return why no string of letters at all shows this pattern, or None if one does."""
    open_tiles = [(letter, colour) for letter, colour in clue.tiles if colour != GREEN]
    for letter in dict(open_tiles):
        shown = [colour for other, colour in open_tiles if other == letter]
        if shown != sorted(shown, reverse=True):
            return f"a grey {clue.alphabet.capitals(letter)} cannot come before a yellow one"
        if shown.count(YELLOW) > len(open_tiles) - len(shown):
            return f"the yellow {clue.alphabet.capitals(letter)} has nowhere else to go"
    return None
