"""What a review says about a game, in figures and in words."""

from enum import StrEnum
from statistics import fmean
from typing import Literal, NamedTuple

from guesstree.engine.splits import Split
from guesstree.errors import listed
from guesstree.play.share import share_grid
from guesstree.reply import Reply
from guesstree.rules.boards import Shown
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
            shares = {"more": self.worse, "as many": 1 - sum(self), "fewer": self.better}
            (share, how), *others = ((_percent(p), how) for how, p in shares.items() if p > 1e-12)
            rest = ", ".join(map(" ".join, others))
            return f"Average luck: {share} of answers would have left {how} words, {rest}."
        if self.percentile > 65:
            lucky = "Very lucky" if self.percentile >= 90 else "Lucky"
            return f"{lucky}: {_percent(self.worse)} of answers would have left more words."
        unlucky = "Very unlucky" if self.percentile <= 10 else "Unlucky"
        return f"{unlucky}: {_percent(self.better)} of answers would have left fewer words."


class Turn(Reply):
    """One guess, beside the solver's move in the same position."""

    IN_JSON = {"clue": None, "chances": None}

    clue: Shown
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
    skill: int | None = None
    """From 0 to 99; null if no listed word was left to compare with."""
    estimated: bool = False
    """Whether `skill` is an estimate, for want of the guess's exact cost."""
    reason: str | None = None
    """One sentence that compares the guess with `best`, if that is another word."""
    own_opener: bool = False
    """Whether the guess is a word of the player's own opening."""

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
        lucky_hit = self.clue.wins and self.skill not in (None, 99)
        text = {
            Grade.BEST: "A winning guess" if lucky_hit else "Best available",
            Grade.RANKED: f"Better than {self.better_than}% of words",
            Grade.WASTED: "A wasted turn",
        }[self.grade]
        return f"Your opener: {text.lower()}" if self.own_opener else text

    @property
    def luck(self) -> int:
        """From 0 to 100; 50 is average."""
        return (self.chances or Luck()).percentile

    @property
    def luck_text(self) -> str:
        unlisted = "No luck to measure: the answer is not on the list that the solver was using."
        return str(self.chances or unlisted)

    def had_luck(self) -> bool:
        """Whether the guess is known to have had more than one way to go."""
        return any(self.chances or ())


class Review(Reply):
    IN_JSON = {"game": None}

    game: Game
    turns: tuple[Turn, ...]
    answer: str | None
    """Null if the game does not show it and nobody gave it. Commas part those of several boards."""
    notes: tuple[str, ...] = ()
    """What is odd about the game, such as a guess that its mode forbids."""
    solver_game: list[str] | None = None
    """The solver's own guesses for this answer; null if that is unknown, or one that it lacks."""

    @property
    def skill(self) -> int | None:
        """The mean of the turns, from 0 to 99. Playing the one word left takes no skill."""
        graded = [turn for turn in self.turns if turn.skill is not None]
        chosen = [turn for turn in graded if turn.remaining_before > 1 or not turn.clue.wins]
        return round(fmean(turn.skill or 0 for turn in chosen or graded)) if graded else None

    @property
    def luck(self) -> int:
        """The mean of the turns that could have gone more than one way, from 0 to 100."""
        return round(fmean([turn.luck for turn in self.turns if turn.had_luck()] or [50]))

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
            answers = listed(self.game.alphabet.capitals(self.answer).split(","), "and")
            sentences.append(
                f"The answer{' was' if self.game.boards == 1 else 's were'} {answers}."
            )
        return " ".join(sentences)

    @property
    def share(self) -> str:
        return share_grid(self.game, [turn.clue for turn in self.turns])


def _percent(chance: float) -> str:
    """Rounded, but never to a certainty that it is not."""
    return "under 1%" if 0 < chance < 0.005 else f"{min(99, round(100 * chance))}%"
