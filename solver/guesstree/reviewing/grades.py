"""A review says this about a whole game, in figures and in words."""

import math
from collections.abc import Sequence
from statistics import NormalDist, fmean
from typing import Literal

from guesstree.errors import listed
from guesstree.history.account import rounded_sum
from guesstree.reply import Reply
from guesstree.reviewing.share_grid import share_grid
from guesstree.reviewing.turns import Case, Turn
from guesstree.rules.boards import Shown
from guesstree.rules.game import Game
from guesstree.rules.modes import Mode

#: How luck in guesses is spread over whole games.
_GAME_LUCK = NormalDist(0, 0.8)

Outcome = Literal["solved", "lost", "unfinished"]


def outcome_of(clues: Sequence[Shown], game: Game) -> Outcome:
    if any(clue.wins for clue in clues[: game.max_guesses]):
        return "solved"
    return "lost" if len(clues) >= game.max_guesses else "unfinished"


class Review(Reply):
    IN_JSON = {"game": None}

    game: Game
    turns: tuple[Turn, ...]
    answer: str | None
    """Null if the game does not show it and nobody gave it. Commas part those of several boards."""
    loss_cost: int
    """The guesses that a lost game counts as."""
    notes: tuple[str, ...] = ()
    """What is odd about the game, such as a guess that its mode forbids."""
    solver_game: list[str] | None = None
    """The solver's own guesses for this answer; null if that is unknown, or one that it lacks."""
    given_up: bool = False
    """Whether the player ended a practice game that was neither won nor lost."""

    @property
    def par(self) -> float | None:
        """The value of the first position: the guesses that the solver takes on average."""
        return self.turns[0].value if self.turns else None

    @property
    def cost(self) -> float:
        """The sum of the turns' costs."""
        return math.fsum(turn.cost or 0 for turn in self.turns)

    @property
    def luck_guesses(self) -> float:
        """The sum of the turns' luck, in guesses."""
        return math.fsum(turn.luck_guesses or 0 for turn in self.turns)

    @property
    def skill(self) -> int | None:
        """The mean of the turns, from 0 to 99. Playing the one word left takes no skill."""
        graded = [turn for turn in self.turns if turn.best is not None]
        chosen = [turn for turn in graded if turn.remaining_before > 1 or not turn.clue.wins]
        return round(fmean(turn.skill or 0 for turn in chosen or graded)) if graded else None

    @property
    def luck(self) -> int:
        """`luck_guesses` on a scale from 0 to 100, where 50 is none."""
        return round(100 * _GAME_LUCK.cdf(self.luck_guesses))

    @property
    def mode(self) -> Mode:
        """The mode that it was graded in, which a share text may have set."""
        return self.game.mode

    @property
    def feedback(self) -> str:
        """The rule that its patterns are in, such as `colours`."""
        return self.game.feedback.name

    @property
    def max_guesses(self) -> int:
        return self.game.max_guesses

    @property
    def puzzle(self) -> str:
        """The kind of puzzle, such as `5 letters, 4 boards`. A history counts each kind apart."""
        parts = [self.game.size]
        if self.game.noun == "code":
            parts = [f"{self.game.length} of {len(self.game.letters)} symbols"]
        parts += (f"by {name}" for name in self.game.feedback.stamp.values())
        if self.game.boards > 1:
            parts.append(f"{self.game.boards} boards")
        if self.game.adversary:
            parts.append("against the adversary")
        return ", ".join(parts)

    @property
    def outcome(self) -> Outcome:
        return outcome_of([turn.clue for turn in self.turns], self.game)

    @property
    def solved(self) -> bool:
        return self.outcome == "solved"

    @property
    def summary(self) -> str:
        played = len(self.turns)
        ending = "Given up" if self.given_up else self.outcome.capitalize()
        outcome = f"{ending} {'in' if self.solved else 'after'} {played}."
        choices = [turn for turn in self.turns if turn.case != Case.AFTER_LOSS]
        best = f"Best available on {sum(turn.is_best() for turn in choices)} of {len(choices)}."
        sentences = [outcome, best] if played else []
        if self.answer and not any(turn.clue.wins for turn in self.turns):
            answers = listed(self.game.alphabet.capitals(self.answer).split(","), "and")
            were = "answer was" if self.game.boards == 1 else "answers were"
            sentences.append(f"The {were} {answers}.")
        return " ".join(sentences)

    @property
    def sum_text(self) -> str | None:
        """Where the guesses went, in figures that add up; null if some turn has none."""
        if (parts := self._parts()) is None:
            return None
        par, choices, luck = parts
        total, *_ = rounded_sum(self.par or 0, self.cost, self.luck_guesses)
        are = "were" if self.given_up else "are"
        opening = {
            "solved": f"You took {len(self.turns)}.",
            "lost": f"A lost game counts as {self.loss_cost}.",
            "unfinished": f"You {are} on course for {total / 10:.1f}.",
        }[self.outcome]
        if self.game.adversary:
            return f"{opening} Par was {par}, and your {choices}."
        return f"{opening} Par was {par}, your {choices}, and {luck}."

    @property
    def share(self) -> str:
        return self.share_text()

    def share_text(self, high_contrast: bool = False) -> str:
        parts = self._parts()
        result = parts and "Par " + ", ".join(parts[:2] if self.game.adversary else parts)
        return share_grid(self.game, [turn.clue for turn in self.turns], high_contrast, result)

    def _parts(self) -> tuple[str, str, str] | None:
        """Return par, the choices and the luck in words."""
        if not self.turns or any(turn.luck_guesses is None for turn in self.turns):
            return None
        _, par, cost, added = rounded_sum(self.par or 0, self.cost, self.luck_guesses)
        choices = f"choices cost {cost / 10:.1f}" if cost else "choices cost next to nothing"
        if all(turn.is_best() for turn in self.turns):
            choices = "choices cost nothing"
        luck = f"luck {'cost' if added > 0 else 'saved'} {abs(added) / 10:.1f}"
        return f"{par / 10:.1f}", choices, luck if added else "luck was even"
