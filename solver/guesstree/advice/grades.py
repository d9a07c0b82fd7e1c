"""What a review says about a game, in figures and in words."""

from enum import StrEnum
from typing import Literal, NamedTuple

from guesstree.advice.share import share_grid
from guesstree.ranking.split import Split
from guesstree.reply import Reply
from guesstree.rules.clues import Clue
from guesstree.rules.game import Game
from guesstree.rules.modes import Mode


class Grade(StrEnum):
    BEST = "best"
    RANKED = "ranked"
    WASTED = "wasted"


class Luck(NamedTuple):
    """The chances that a guess would have left more words than it did, and fewer.

    A win leaves none. Both chances are zero where the guess could go only one way.
    """

    worse: float = 0.0
    better: float = 0.0

    @property
    def percentile(self) -> int:
        """From 0 to 100. Equal outcomes count half, so that on average any guess scores 50."""
        return round(50 * (1 + self.worse - self.better))

    def __str__(self) -> str:
        if not self.worse and not self.better:
            return "No luck either way."
        if 35 <= self.percentile <= 65:
            return (
                f"Average luck: {_percent(self.worse)} of answers would have left more words, "
                f"{_percent(self.better)} fewer."
            )
        if self.percentile > 65:
            lucky = "Very lucky" if self.percentile >= 90 else "Lucky"
            return f"{lucky}: {_percent(self.worse)} of answers would have left more words."
        unlucky = "Very unlucky" if self.percentile <= 10 else "Unlucky"
        return f"{unlucky}: {_percent(self.better)} of answers would have left fewer words."


class Turn(Reply):
    """One guess, beside the solver's move in the same position."""

    IN_JSON = {"clue": None, "chances": None}

    clue: Clue
    grade: Grade
    best: str | None = None
    """The solver's move; null if no listed word fitted the earlier clues."""
    better_than: int = 0
    remaining_before: int = 0
    remaining_after: int = 0
    #: None if the colours are those of no candidate, so that there is no group to compare.
    chances: Luck | None = None
    splits: tuple[Split, ...] = ()
    """Those of the guess and of `best`, if that ranked higher."""
    why_text: str | None = None
    """The heading for `splits`."""
    widened_to: str | None = None
    """The wider list that this clue brought in, because no word of the narrower one fitted."""
    cost: float | None = None
    """The mean guesses lost against perfect play, if asked for and if a win was still sure."""

    @property
    def guess(self) -> str:
        return self.clue.guess

    @property
    def pattern(self) -> str:
        return self.clue.spelled

    @property
    def grade_text(self) -> str:
        if self.grade == Grade.RANKED and self.best is None:
            return "No listed word was left to compare with"
        return {
            Grade.BEST: "Best available",
            Grade.RANKED: f"Better than {self.better_than}% of words",
            Grade.WASTED: "A wasted turn",
        }[self.grade]

    @property
    def luck(self) -> int:
        """From 0 to 100; 50 is average."""
        return (self.chances or Luck()).percentile

    @property
    def luck_text(self) -> str:
        return str(self.chances or "No luck to measure: the answer was not among the words left.")


class Review(Reply):
    IN_JSON = {"game": None}

    game: Game
    turns: tuple[Turn, ...]
    answer: str | None
    """Null if the game does not show it and nobody gave it."""
    notes: tuple[str, ...] = ()
    """What is odd about the game, such as a guess that its mode forbids."""

    @property
    def mode(self) -> Mode:
        """The mode that it was graded in, which a share text may have set."""
        return self.game.mode

    @property
    def outcome(self) -> Literal["solved", "lost", "unfinished"]:
        if any(turn.clue.wins for turn in self.turns[: self.game.max_guesses]):
            return "solved"
        return "lost" if len(self.turns) >= self.game.max_guesses else "unfinished"

    @property
    def solved(self) -> bool:
        return self.outcome == "solved"

    @property
    def summary(self) -> str:
        played = len(self.turns)
        outcome = f"{self.outcome.capitalize()} {'in' if self.solved else 'after'}"
        best = sum(turn.grade == Grade.BEST for turn in self.turns)
        sentences = [f"{outcome} {played}. Best available on {best} of {played}."] if played else []
        if self.answer and not any(turn.clue.wins for turn in self.turns):
            sentences.append(f"The answer was {self.game.alphabet.capitals(self.answer)}.")
        return " ".join(sentences)

    @property
    def share(self) -> str:
        return share_grid(self.game, [turn.clue for turn in self.turns])


def _percent(chance: float) -> str:
    """Rounded, but never to a certainty that it is not."""
    return "under 1%" if 0 < chance < 0.005 else f"{min(99, round(100 * chance))}%"
