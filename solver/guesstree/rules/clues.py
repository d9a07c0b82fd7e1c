"""A clue is a guess and its pattern."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from guesstree.errors import BadInput, counted, quoted
from guesstree.rules.alphabet import PLAIN, Alphabet
from guesstree.rules.feedback import COLOURS, Feedback, Mark
from guesstree.rules.words import MOST_GUESSES, split_words

_BEFORE_COLOURS = r"=(?=(?i:[bgpxy/]|[^\x00-\xff\w]){3,}(?!\S))"


class Clue(NamedTuple):
    guess: str
    pattern: int
    alphabet: Alphabet = PLAIN
    feedback: Feedback = COLOURS

    def __str__(self) -> str:
        return f"{self.guess}:{self.spelled}"

    @property
    def letters(self) -> Sequence[str]:
        return self.alphabet.letters(self.guess)

    @property
    def noun(self) -> str:
        return noun_for(self.alphabet, self.feedback)

    @property
    def spelled(self) -> str:
        """The pattern as it is written, such as `bygbb`."""
        return self.feedback.spell(self.pattern, len(self.letters))

    @property
    def tiles(self) -> list[tuple[str, int]]:
        """Each letter with its mark, or nothing under a rule that marks no tile."""
        marks = self.feedback.tiles(self.pattern, len(self.letters))
        return list(zip(self.letters, marks, strict=False))

    @property
    def marks(self) -> list[Mark]:
        """The marks as they are drawn: tile by tile, or else all of them with the best first."""
        rule, length = self.feedback, len(self.letters)
        in_all = [at for at, n in enumerate(rule.tally(self.pattern, length)) for _ in range(n)]
        return [rule.marks[at] for at in rule.tiles(self.pattern, length) or reversed(in_all)]

    @property
    def wins(self) -> bool:
        return self.pattern == self.feedback.win(len(self.letters))

    @property
    def hits(self) -> bool:
        """Whether the guess solves a board, as for a row of several boards."""
        return self.wins

    @property
    def shown(self) -> tuple["Clue"]:
        """The clue on each board, as in a row of several boards. Here there is only one."""
        return (self,)

    def fits(self, word: str) -> bool:
        return self.feedback.score(self.letters, self.alphabet.letters(word)) == self.pattern

    def fitting(self, words: Sequence[str]) -> tuple[str, ...]:
        """Return the words that fit. If it shows its letters, only words with those are scored."""
        if not self.alphabet.is_literal(self.guess + "".join(words)):
            return tuple(filter(self.fits, words))
        if self.feedback.reveals_traits:
            present = {letter for letter, mark in self.tiles if self.feedback.marks[mark].points}
            for letter in set(self.guess):
                wanted = letter in present
                words = [word for word in words if (letter in word) == wanted]
        score = self.feedback.score
        return tuple([word for word in words if score(self.guess, word) == self.pattern])


Clues = tuple[Clue, ...]


def clue_for(
    guess: str, answer: str, alphabet: Alphabet = PLAIN, feedback: Feedback = COLOURS
) -> Clue:
    pattern = feedback.score(alphabet.letters(guess), alphabet.letters(answer))
    return Clue(guess, pattern, alphabet, feedback)


def noun_for(alphabet: Alphabet, feedback: Feedback) -> str:
    """Return what a guess is called. In Wordle's own kin, even a number is called a word."""
    return "code" if alphabet.numeric and feedback is not COLOURS else "word"


def example_clue(alphabet: Alphabet, feedback: Feedback) -> Clue:
    """Return a clue that shows in a message how one is written, such as `slate:bygbb`."""
    guess, answer = ("1234", "1563") if alphabet.numeric else ("slate", "frail")
    return clue_for(guess, answer, feedback=feedback)


def groups_of(
    guess: str, words: Sequence[str], alphabet: Alphabet, feedback: Feedback
) -> dict[Clue, list[str]]:
    """Group the words by the clue that each would give."""
    literal, score = alphabet.is_literal("".join(words)), feedback.score
    played, groups = alphabet.letters(guess), dict[int, list[str]]()
    for word in words:
        pattern = score(played, word if literal else alphabet.letters(word))
        groups.setdefault(pattern, []).append(word)
    return {Clue(guess, pattern, alphabet, feedback): group for pattern, group in groups.items()}


def parse_clue(
    word: str,
    pattern: str,
    length: int | None = None,
    alphabet: Alphabet = PLAIN,
    feedback: Feedback = COLOURS,
) -> Clue:
    """Read a typed word and its pattern, and refuse them if no answer could show that."""
    guess = alphabet.parse(word, length)
    check_boards(word, pattern, 1, feedback)
    letters = alphabet.letters(guess)
    clue = Clue(guess, feedback.parse(pattern, len(letters)), alphabet, feedback)
    if reason := feedback.why_impossible(letters, clue.pattern, alphabet):
        raise BadInput(
            f"the {feedback.noun} in {clue} are impossible: {reason}. Check them.", clue=str(clue)
        )
    return clue


def parse_clues(
    texts: Iterable[str],
    length: int | None = None,
    alphabet: Alphabet = PLAIN,
    feedback: Feedback = COLOURS,
) -> Clues:
    """Read the clues of a game so far, on one board."""
    clues: list[Clue] = []
    for word, pattern in split_clues(texts, alphabet, feedback):
        if clues and clues[-1].wins:
            raise BadInput(
                f"{clues[-1]} ended the game. Leave out the clues after it.", clue=str(clues[-1])
            )
        try:
            clues.append(parse_clue(word, pattern, length, alphabet, feedback))
        except BadInput as fault:
            raise fault.at("", fault.clue or f"{word}:{pattern}") from None
        length = len(clues[0].letters)
    return tuple(clues)


def split_clues(
    texts: Iterable[str], alphabet: Alphabet, feedback: Feedback
) -> Iterator[tuple[str, str]]:
    """Yield each word and its pattern, from `slate:bygbb`, `slate=bygbb` or `slate bygbb`."""
    parts = iter(clue_parts(texts, alphabet))
    for count, part in enumerate(parts, 1):
        check_guesses(count)
        word, joined, pattern = part.partition(":")
        if not joined:
            pattern = next(parts, "")
        if not pattern or (":" in pattern and not joined):
            example = example_clue(alphabet, feedback)
            raise BadInput(f"{quoted(word)} has no {feedback.noun}. Write a clue as {example}.")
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


def check_boards(word: str, pattern: str, boards: int, feedback: Feedback) -> None:
    """Refuse patterns for another number of boards."""
    if (given := pattern.count("/") + 1) != boards:
        raise BadInput(
            f"{quoted(f'{word}:{pattern}')} has {feedback.noun} for {counted(given, 'board')}, but "
            f"this game has {boards}. Give a pattern for each board, with / between them."
        )
