"""What a review says about a game, in figures and in words."""

import math
from collections.abc import Sequence
from enum import Enum, StrEnum, auto
from statistics import NormalDist, fmean
from typing import Literal

from guesstree.engine.splits import Split
from guesstree.errors import counted, listed
from guesstree.history.account import rounded_sum
from guesstree.reply import Reply
from guesstree.reviewing.share_grid import share_grid
from guesstree.rules.boards import Shown
from guesstree.rules.game import Game
from guesstree.rules.modes import Mode

#: A guess is `best` up to a cost that no player would notice in a year of daily games, and
#: `wasted` from about a whole turn on.
_NEGLIGIBLE, _WHOLE_TURN = 0.002, 0.95
#: A guess that costs this much has done more than waste its turn: it has put the game at risk.
_RISKY = 1.1
#: The words for a `ranked` guess, each with the least skill that earns it.
_RANKED = {"A good guess": 80, "A fair guess": 50, "A poor guess": 0}
#: How luck in guesses is spread over turns, and over whole games.
_TURN_LUCK, _GAME_LUCK = NormalDist(0, 0.5), NormalDist(0, 0.8)
#: From so many guesses on, colours are lucky or unlucky, and very much so.
_LUCKY, _VERY_LUCKY = 0.25, 0.65


Outcome = Literal["solved", "lost", "unfinished"]


def outcome_of(clues: Sequence[Shown], game: Game) -> Outcome:
    if any(clue.wins for clue in clues[: game.max_guesses]):
        return "solved"
    return "lost" if len(clues) >= game.max_guesses else "unfinished"


class Grade(StrEnum):
    BEST = "best"
    RANKED = "ranked"
    WASTED = "wasted"


class Case(Enum):
    """What sets a turn apart, so that its figures need other words."""

    USUAL = auto()
    AFTER_LOSS = auto()
    #: The guess is better than any that the solver may play. Its gain counts with the luck.
    BEAT_SOLVER = auto()
    #: The answer is none of the words that the solver's list has left.
    ANSWER_UNLISTED = auto()


class Turn(Reply):
    """One guess, beside the best one. Its grade, skill and luck follow from two of its figures."""

    IN_JSON = {"clue": None, "case": None, "had_chance": None, "against_adversary": None}

    clue: Shown
    best: str | None = None
    """The best guess; null if the game was lost, or no listed word fitted the earlier clues."""
    better_than: int = 0
    """The percentage of words whose split is worse. It has no part in the grade."""
    remaining_before: int = 0
    remaining_after: int = 0
    splits: tuple[Split, ...] = ()
    """Those of the guess and of `best`, if that is better and the splits show why."""
    why_text: str | None = None
    """The heading for `splits`."""
    widened_to: str | None = None
    """The wider list that this clue brought in, because no word of the narrower one fitted."""
    cost: float | None = None
    """The guess's value less that of the best guess; null if no listed word was left."""
    estimated: bool = False
    """Whether `cost` or `luck_guesses` is not exact."""
    reason: str | None = None
    """One sentence that compares the guess with `best`, if that is another word."""
    own_opener: bool = False
    """Whether the guess is a word of the player's own opening."""
    luck_guesses: float | None = None
    """The guesses that the colours saved, or if negative added; null if no listed word fits."""
    value: float | None = None
    """The value of the position before the guess."""
    obscure_before: int = 0
    obscure_after: int = 0
    case: Case = Case.USUAL
    #: Whether the guess could have got other colours.
    had_chance: bool = False
    against_adversary: bool = False

    @property
    def guess(self) -> str:
        return self.clue.guess

    @property
    def pattern(self) -> str:
        return self.clue.spelled

    @property
    def grade(self) -> Grade:
        if self.is_best() or (self.cost is None and self.clue.wins):
            return Grade.BEST
        is_wasted = self._harm() >= _WHOLE_TURN and self.case != Case.ANSWER_UNLISTED
        return Grade.WASTED if is_wasted else Grade.RANKED

    @property
    def skill(self) -> int | None:
        """From 99 for the best guess to 0 for one that costs a whole turn; null with no cost."""
        if self.cost is None:
            return None
        return 99 if self.is_best() else min(98, round(99 * max(0, 1 - self._harm())))

    @property
    def grade_text(self) -> str:
        if self.cost is None:
            return "No listed word was left to compare with"
        if self.case == Case.AFTER_LOSS:
            return "The game was already lost"
        if self.is_best():
            text = "Best available"
        elif self.clue.wins:
            text = "A gamble that won"
        elif self.grade == Grade.WASTED:
            was_idle = not self.had_chance or (self.cost < _RISKY and not self.clue.hits)
            text = "A wasted turn" if was_idle else "A costly guess"
        elif not (self.had_chance or self.against_adversary or self.case == Case.ANSWER_UNLISTED):
            text = "A guess that told nothing"
        else:
            text = next(text for text, least in _RANKED.items() if (self.skill or 0) >= least)
            text += ", by a list that lacks the answer" if self.case == Case.ANSWER_UNLISTED else ""
        return f"Your opener: {text.lower()}" if self.own_opener else text

    @property
    def cost_text(self) -> str | None:
        """The cost in words; null for the best guess."""
        if self.cost is None or self.is_best():
            return None
        if self.against_adversary:
            return f"This guess makes the shortest win {self._amount(self.cost)} longer."
        return f"This guess cost {self._amount(self.cost)}."

    @property
    def luck(self) -> int:
        """`luck_guesses` on a scale from 0 to 100, where 50 is none."""
        return round(100 * _TURN_LUCK.cdf(self.luck_guesses or 0))

    @property
    def luck_text(self) -> str:
        luck = self.luck_guesses
        if luck is None:
            return "No luck to measure: no listed word fits these colours."
        if abs(luck) < 0.005:
            return "No luck either way."
        effect = f"{'saved' if luck > 0 else 'cost'} {self._amount(luck)}"
        if self.case == Case.BEAT_SOLVER:
            return f"This word and its colours together {effect}."
        if self.case == Case.ANSWER_UNLISTED:
            verdict = "The answer is not on the list that the solver was using"
        elif abs(luck) < _LUCKY:
            verdict = "Average luck"
        elif abs(luck) < _VERY_LUCKY:
            verdict = "Lucky" if luck > 0 else "Unlucky"
        else:
            verdict = "Very lucky" if luck > 0 else "Very unlucky"
        return f"{verdict}: these colours {effect}."

    @property
    def facts_text(self) -> str | None:
        """The skill, the words before and after, and how the guess's split compares."""
        if self.best is None:
            return None
        likely = self.remaining_before - self.obscure_before
        words = counted(likely, "likely word" if self.obscure_before else "word")
        if not self.clue.wins:
            words += f" → {self.remaining_after - self.obscure_after:,}"
            words += f", and {self.obscure_after:,} obscure" if self.obscure_after else ""
        split = f" Better than {self.better_than}% of words by its split."
        return f"Skill {self.skill}. {words}.{split if likely > 2 else ''}"

    def is_best(self) -> bool:
        return self.cost is not None and self.cost <= _NEGLIGIBLE

    def _harm(self) -> float:
        """Return the cost that the skill and the grade go by.

        Against the adversary any slip costs a whole guess, however good it is. So there the cost
        counts only for the share of the words that the guess fails to rule out.
        """
        if self.against_adversary and self.remaining_before:
            return (self.cost or 0) * min(1, self.remaining_after / self.remaining_before)
        return self.cost or 0

    def _amount(self, guesses: float) -> str:
        size = abs(guesses)
        digits = 3 if size < 0.005 else 2 if size < 0.095 else 1
        figure = f"{size:.{digits}f}".removesuffix(".0")
        about = "about " if self.estimated else ""
        return f"{about}{figure} {'guess' if figure == '1' else 'guesses'}"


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
    def max_guesses(self) -> int:
        return self.game.max_guesses

    @property
    def puzzle(self) -> str:
        """The kind of puzzle, such as `5 letters, 4 boards`. A history counts each kind apart."""
        parts = [f"{self.game.length} {'symbols' if self.game.alphabet.numeric else 'letters'}"]
        if self.game.boards > 1:
            parts.append(f"{self.game.boards} boards")
        if any(turn.against_adversary for turn in self.turns):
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
        outcome = f"{self.outcome.capitalize()} {'in' if self.solved else 'after'} {played}."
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
        opening = {
            "solved": f"You took {len(self.turns)}.",
            "lost": f"A lost game counts as {self.loss_cost}.",
            "unfinished": f"You are on course for {total / 10:.1f}.",
        }[self.outcome]
        if self.turns[0].against_adversary:
            return f"{opening} Par was {par}, and your {choices}."
        return f"{opening} Par was {par}, your {choices}, and {luck}."

    @property
    def share(self) -> str:
        return self.share_text()

    def share_text(self, high_contrast: bool = False) -> str:
        parts = self._parts()
        result = parts and "Par " + ", ".join(
            parts[:2] if self.turns[0].against_adversary else parts
        )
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
