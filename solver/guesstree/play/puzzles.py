"""A puzzle's name stands for a few options, any of which another option overrides."""

from typing import Any, NamedTuple

from guesstree.errors import unknown
from guesstree.lists.builtin import is_codes
from guesstree.rules.feedback import COLOURS, COUNTS, PEAKS, Feedback


class Puzzle(NamedTuple):
    title: str
    feedback: Feedback = COLOURS
    #: A built-in list, or None for the usual one.
    answers: str | None = None
    length: int = 5
    symbols: int | None = None
    #: The most guesses on one board. Each further board brings one more.
    max_guesses: int = 6
    boards: int | None = None
    adversary: bool | None = None

    def options(self, answers: object = None, has_tree: bool = False) -> dict[str, Any]:
        """Return the options that the puzzle sets, beside other `answers` or a tree.

        Other answers have their own length, and a tree has its own lists.
        """
        own = {"feedback": self.feedback.name, "boards": self.boards, "adversary": self.adversary}
        if not has_tree:
            own["answers"] = self.answers
            if answers is None or (isinstance(answers, str) and self._is_like(answers)):
                own |= {"length": self.length, "symbols": self.symbols}
        return {name: value for name, value in own.items() if value is not None}

    def _is_like(self, answers: str) -> bool:
        return is_codes(answers) if is_codes(self.answers) else answers == self.answers


PUZZLES = {
    "wordle": Puzzle("Wordle"),
    "dordle": Puzzle("Dordle", boards=2),
    "quordle": Puzzle("Quordle", boards=4),
    "octordle": Puzzle("Octordle", boards=8),
    "nerdle": Puzzle("Nerdle", answers="equations", length=8),
    "primel": Puzzle("Primel", answers="primes"),
    "absurdle": Puzzle("Absurdle", adversary=True),
    "mastermind": Puzzle("Mastermind", COUNTS, "codes", 4, symbols=6, max_guesses=10),
    "bulls-and-cows": Puzzle("Bulls and Cows", COUNTS, "distinct-codes", 4, 10, max_guesses=10),
    "word500": Puzzle("Word500", COUNTS, max_guesses=8),
    "peaks": Puzzle("Wordle Peaks", PEAKS),
}


def puzzle_named(name: str | None) -> Puzzle:
    """Return the puzzle of that name. Where nothing names one, it is Wordle."""
    if name is not None and name.lower() not in PUZZLES:
        raise unknown("puzzle", name, PUZZLES, option="puzzle")
    return PUZZLES[(name or "wordle").lower()]
