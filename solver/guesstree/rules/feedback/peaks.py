"""The rule of Wordle Peaks says of each tile whether the answer's letter is earlier or later.

Letters are in the order of their code points, which for English is the alphabet.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING, ClassVar

from guesstree.rules.feedback.rule import Mark, MarksEachTile

if TYPE_CHECKING:
    from guesstree.rules.feedback.matrix import Letters, Numbers, Patterns

EARLIER, LATER, RIGHT = range(3)


class Peaks(MarksEachTile):
    name, noun = "peaks", "marks"
    legend = "g if right, e if the answer's letter is earlier in the alphabet, and l if later"
    marks = (
        Mark("e", "earlier", 0, "blue", "🔽", "▼"),
        Mark("l", "later", 0, "yellow", "🔼", "▲"),
        Mark("g", "right", 2, "green", "🟩"),
    )
    typed: ClassVar = {
        **dict.fromkeys("e🔽▼", EARLIER),
        **dict.fromkeys("l🔼▲", LATER),
        **dict.fromkeys("g🟩", RIGHT),
    }
    places_are_alike = True

    def score(self, guess: Sequence[str], answer: Sequence[str]) -> int:
        pattern = 0
        for played, right in zip(guess, answer, strict=True):
            mark = RIGHT if right == played else LATER if right > played else EARLIER
            pattern = 3 * pattern + mark
        return pattern

    def matrix(self, answers: "Letters", guesses: "Letters") -> "Patterns":
        from guesstree.rules.feedback.matrix import marked_by_place

        return marked_by_place(_mark, len(self.marks), answers, guesses)

    def leaves_open(self, played: str, mark: int, letter: str) -> bool:
        return self.score([played], [letter]) == mark


def _mark(played: "Numbers", right: int) -> "Numbers":
    return RIGHT * (right == played) + LATER * (right > played)


PEAKS = Peaks()
