"""The rule of Mastermind, Bulls and Cows and Word500 counts Wordle's greens and yellows.

It does not say which tiles they are. The two counts are the digits of the pattern, in a base that
is one more than the length.
"""

from collections.abc import Sequence
from functools import cache
from itertools import product
from typing import TYPE_CHECKING

from guesstree.errors import BadInput, quoted
from guesstree.rules.alphabet import Alphabet
from guesstree.rules.feedback.rule import Feedback, Mark, signs_in

if TYPE_CHECKING:
    from guesstree.rules.feedback.matrix import Letters, Numbers, Patterns


class Counts(Feedback):
    name = noun = "counts"
    legend = "one digit for how many are in place, and one for how many belong elsewhere"
    marks = (
        Mark("b", "absent", 0, "grey", "⚫"),
        Mark("y", "elsewhere", 1, "yellow", "🟡", "○"),
        Mark("g", "in place", 2, "green", "🟢", "●"),
    )
    pace = (0.4, 0.91)
    letters_are_alike = places_are_alike = True

    def outcomes(self, length: int) -> int:
        return length * (length + 1) + 1

    def score(self, guess: Sequence[str], answer: Sequence[str]) -> int:
        unclaimed, in_place = list(answer), 0
        for played, right in zip(guess, answer, strict=True):
            in_place += played == right
            if played in unclaimed:
                unclaimed.remove(played)
        return _pattern(in_place, len(answer) - len(unclaimed) - in_place, len(answer))

    def matrix(self, answers: "Letters", guesses: "Letters") -> "Patterns":
        from guesstree.rules.feedback.matrix import summed_by_letter

        return summed_by_letter(_share_of_letter, self.outcomes(answers.shape[1]), answers, guesses)

    def tally(self, pattern: int, length: int) -> list[int]:
        in_place, elsewhere = divmod(pattern, length + 1)
        return [length - in_place - elsewhere, elsewhere, in_place]

    def spell(self, pattern: int, length: int) -> str:
        in_place, elsewhere = divmod(pattern, length + 1)
        return f"{in_place}{elsewhere}"

    def parse(self, text: str, length: int) -> int:
        if (pattern := _spellings(length).get(signs_in(text))) is None:
            fault = f"does not add up to {length}" if self.is_pattern(text) else "is not two counts"
            if self.is_pattern(text) and len(signs_in(text)) == 2:
                fault = f"adds up to more than {length}"
            raise BadInput(f"{quoted(text)} {fault}. Use {self.legend}.")
        return pattern

    def is_pattern(self, text: str) -> bool:
        signs = signs_in(text)
        return signs.isascii() and signs.isdecimal() and len(signs) in (2, 3)

    def why_impossible(
        self, letters: Sequence[str], pattern: int, alphabet: Alphabet
    ) -> str | None:
        if self.tally(pattern, len(letters))[:2] == [0, 1]:
            return "with all the others in place, the last one has nowhere else to go"
        return None


def _pattern(in_place: int, elsewhere: int, length: int) -> int:
    return in_place * (length + 1) + elsewhere


@cache
def _spellings(length: int) -> dict[str, int]:
    """Return the pattern for each way to write it: two counts, or with the rest as a third."""
    return {
        f"{in_place}{elsewhere}{rest}": _pattern(in_place, elsewhere, length)
        for in_place, elsewhere in product(range(length + 1), repeat=2)
        if in_place + elsewhere <= length
        for rest in ("", length - in_place - elsewhere)
    }


def _share_of_letter(played: "Numbers", right: "Numbers") -> "Numbers":
    in_place, in_word = played @ right, played.sum(axis=1).clip(max=right.sum())
    return in_place * (len(right) + 1) + in_word - in_place


COUNTS = Counts()
