"""What a review says about a game, in figures and in words."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any, NamedTuple

from guesstree.ranking.report import Split
from guesstree.rules.clues import Clue
from guesstree.rules.words import capitals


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


@dataclass(frozen=True)
class Turn:
    """One guess, beside the solver's move in the same position."""

    clue: Clue
    grade: Grade
    #: The solver's move; None if no listed word fitted the earlier clues.
    best: str | None = None
    better_than: int = 0
    remaining_before: int = 0
    remaining_after: int = 0
    #: None if the colours are those of no candidate, so that there is no group to compare.
    luck: Luck | None = None
    #: The splits of the guess and of the solver's move, if that ranked higher.
    splits: tuple[Split, ...] = ()
    #: The wider list that this clue brought in, because no word of the narrower one fitted.
    widened_to: str | None = None
    #: The mean guesses lost against perfect play, if asked for and if a win was still sure.
    cost: float | None = None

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
    def luck_text(self) -> str:
        if self.luck is None:
            return "No luck to measure: the answer was not among the words left."
        return str(self.luck)

    def why_text(self, dotless: bool = False) -> str | None:
        """The heading for `splits`."""
        if not self.splits:
            return None
        return f"Why {capitals(self.splits[-1].word, dotless)} ranked higher"


@dataclass(frozen=True)
class Review:
    turns: tuple[Turn, ...]
    #: None if the game does not show it and nobody gave it.
    answer: str | None
    max_guesses: int
    #: The game as a share text.
    share: str
    #: What is odd about the game, such as a guess that its mode forbids.
    notes: tuple[str, ...] = ()
    #: Whether costs were asked for.
    exact: bool = False
    dotless: bool = False

    @property
    def outcome(self) -> str:
        """`solved` within the guesses allowed, `lost` or `unfinished`."""
        if any(turn.clue.wins for turn in self.turns[: self.max_guesses]):
            return "solved"
        return "lost" if len(self.turns) >= self.max_guesses else "unfinished"

    @property
    def summary(self) -> str:
        played = len(self.turns)
        outcome = f"{self.outcome.capitalize()} {'in' if self.outcome == 'solved' else 'after'}"
        best = sum(turn.grade == Grade.BEST for turn in self.turns)
        sentences = [f"{outcome} {played}. Best available on {best} of {played}."] if played else []
        if self.answer and not any(turn.clue.wins for turn in self.turns):
            sentences.append(f"The answer was {capitals(self.answer, self.dotless)}.")
        return " ".join(sentences)

    def as_json(self) -> dict[str, Any]:
        return {
            "turns": [self._turn_as_json(turn) for turn in self.turns],
            "answer": self.answer,
            "solved": self.outcome == "solved",
            "outcome": self.outcome,
            "summary": self.summary,
            "share": self.share,
            "notes": list(self.notes),
        }

    def _turn_as_json(self, turn: Turn) -> dict[str, Any]:
        return {
            "guess": turn.clue.guess,
            "pattern": turn.clue.spelled,
            "best": turn.best,
            "grade": turn.grade.value,
            "grade_text": turn.grade_text,
            "better_than": turn.better_than,
            "remaining_before": turn.remaining_before,
            "remaining_after": turn.remaining_after,
            "widened_to": turn.widened_to,
            "luck": (turn.luck or Luck()).percentile,
            "luck_text": turn.luck_text,
            "why_text": turn.why_text(self.dotless),
            "splits": [split.as_json() for split in turn.splits],
        } | ({"cost": turn.cost} if self.exact else {})


def _percent(chance: float) -> str:
    """Rounded, but never to a certainty that it is not."""
    return "under 1%" if 0 < chance < 0.005 else f"{min(99, round(100 * chance))}%"
