"""A review says this about one turn, in figures and in words."""

from enum import Enum, StrEnum, auto
from statistics import NormalDist

from guesstree.engine.splits import Split
from guesstree.errors import counted, percent
from guesstree.reply import Reply
from guesstree.rules.boards import Shown
from guesstree.rules.clues import Clue

#: A guess is `best` up to a cost that no player would notice in a year of daily games, and
#: `wasted` from about a whole turn on.
_NEGLIGIBLE, _WHOLE_TURN = 0.002, 0.95
#: A guess that costs this much has done more than waste its turn: it has put the game at risk.
_RISKY = 1.1
#: The words for a `ranked` guess, each with the least skill that earns it.
_RANKED = {"A good guess": 80, "A fair guess": 50, "A poor guess": 0}
#: How luck in guesses is spread over turns.
_TURN_LUCK = NormalDist(0, 0.5)
#: From so many guesses on, colours are lucky or unlucky, and very much so.
_LUCKY, _VERY_LUCKY = 0.25, 0.65
#: From this chance on, "1 in N" is too coarse.
_EVEN = 0.55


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

    IN_JSON = {"clue": None, "case": None, "had_chance": None, "last_chance": None}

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
    widened: bool = False
    """Whether the position before the guess or after it was valued on a longer list."""
    case: Case = Case.USUAL
    #: Whether the guess could have got other colours.
    had_chance: bool = False
    #: On the last guess allowed, the chance that it was the answer.
    last_chance: float | None = None

    @property
    def guess(self) -> str:
        return self.clue.guess

    @property
    def pattern(self) -> str:
        return self.clue.spelled

    def _one_clue(self) -> Clue:
        """Return the clue on some board, for the game's alphabet and its nouns."""
        return next(filter(None, self.clue.shown))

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
        return self._as_own(self._grade_text())

    def _grade_text(self) -> str:
        if self.cost is None:
            return f"No listed {self._one_clue().noun} was left to compare with"
        if self.case == Case.AFTER_LOSS:
            return "The game was already lost"
        if self.is_best():
            text = "Best available"
        elif self.clue.wins:
            text = "A gamble that won"
        elif self.grade == Grade.WASTED:
            was_idle = not self.had_chance or (self.cost < _RISKY and not self.clue.hits)
            text = "A wasted turn" if was_idle else "A costly guess"
        elif self._told_nothing() and self.case != Case.ANSWER_UNLISTED:
            text = "A guess that told nothing"
        else:
            text = next(text for text, least in _RANKED.items() if (self.skill or 0) >= least)
            text += ", by a list that lacks the answer" if self.case == Case.ANSWER_UNLISTED else ""
        return text

    def _as_own(self, text: str) -> str:
        is_graded = self.own_opener and self.best is not None
        return f"Your opener: {text.lower()}" if is_graded else text

    @property
    def cost_text(self) -> str | None:
        """The cost in words; null for the best guess."""
        if self.cost is None or self.is_best():
            return None
        return f"This guess {self._effect()}."

    @property
    def verdict(self) -> str:
        """The one thing to say of the guess: the best, better than so many words, or wasted."""
        text, has_choice = self._grade_text(), self.remaining_before - self.obscure_before > 2
        if text in list(_RANKED)[:-1] and has_choice and self.better_than:
            text = f"Better than {self.better_than}% of {self._one_clue().noun}s"
        elif text == "A costly guess" and not self.clue.hits:
            text = "A wasted turn"
        return self._as_own(text)

    @property
    def brief_text(self) -> str | None:
        """The cost, the best word and any luck that mattered; null if there is nothing to add."""
        sentences = []
        if self.best and not self.is_best():
            best = self._one_clue().alphabet.capitals(self.best)
            sentences = [f"It cost {self._amount(self.cost or 0)}.", f"{best} was best."]
        return " ".join(filter(None, [*sentences, self._luck_that_mattered()])) or None

    def _luck_that_mattered(self) -> str | None:
        luck, chance = self.luck_guesses or 0, self.last_chance
        if chance and chance < 1:
            odds = f"1 in {round(1 / chance):,}" if chance < _EVEN else percent(chance, digits=2)
            article = "an" if odds.startswith("8") else "a"
            return f"You had {article} {odds} chance, and {'won' if self.clue.wins else 'missed'}."
        if abs(luck) < _LUCKY or self.case != Case.USUAL:
            return None
        return f"{'Luck saved' if luck > 0 else 'Bad luck cost'} {self._amount(luck)}."

    @property
    def luck(self) -> int:
        """`luck_guesses` on a scale from 0 to 100, where 50 is none."""
        return round(100 * _TURN_LUCK.cdf(self.luck_guesses or 0))

    @property
    def luck_text(self) -> str:
        luck, clue = self.luck_guesses, self._one_clue()
        noun, marks = clue.noun, clue.feedback.noun
        if luck is None:
            return f"No luck to measure: no listed {noun} fits these {marks}."
        if abs(luck) < 0.005:
            return "No luck either way."
        effect = f"{'saved' if luck > 0 else 'cost'} {self._amount(luck)}"
        if self.case == Case.BEAT_SOLVER:
            return f"This {noun} and its {marks} together {effect}."
        if self.case == Case.ANSWER_UNLISTED:
            verdict = "The answer is not on the list that the solver was using"
        elif abs(luck) < _LUCKY:
            verdict = "Average luck"
        elif abs(luck) < _VERY_LUCKY:
            verdict = "Lucky" if luck > 0 else "Unlucky"
        else:
            verdict = "Very lucky" if luck > 0 else "Very unlucky"
        return f"{verdict}: these {marks} {effect}."

    @property
    def facts_text(self) -> str | None:
        """The skill, the words before and after, and how the guess's split compares."""
        if self.best is None:
            return None
        likely, noun = self.remaining_before - self.obscure_before, self._one_clue().noun
        words = counted(likely, f"likely {noun}" if self.obscure_before else noun)
        if not self.clue.wins:
            words += f" → {self.remaining_after - self.obscure_after:,}"
            words += f", and {self.obscure_after:,} obscure" if self.obscure_after else ""
        split = f" Better than {self.better_than}% of {noun}s by its split."
        return f"Skill {self.skill}. {words}.{split if likely > 2 else ''}"

    def is_best(self) -> bool:
        return self.cost is not None and self.cost <= _NEGLIGIBLE

    def _harm(self) -> float:
        """Return the cost that the skill and the grade go by."""
        return self.cost or 0

    def _effect(self) -> str:
        return f"cost {self._amount(self.cost or 0)}"

    def _told_nothing(self) -> bool:
        return not self.had_chance

    def _amount(self, guesses: float) -> str:
        size = abs(guesses)
        digits = 3 if size < 0.005 else 2 if size < 0.095 else 1
        figure = f"{size:.{digits}f}".removesuffix(".0")
        about = "about " if self.estimated else ""
        return f"{about}{figure} {'guess' if figure == '1' else 'guesses'}"


class AdversaryTurn(Turn):
    """A turn against the adversary, where a value is the length of the shortest win."""

    def _harm(self) -> float:
        """Count the cost only for the share of the words that the guess fails to rule out.

        Any slip costs a whole guess here, however good it is.
        """
        return (self.cost or 0) * min(1, self.remaining_after / max(1, self.remaining_before))

    def _effect(self) -> str:
        return f"makes the shortest win {self._amount(self.cost or 0)} longer"

    def _told_nothing(self) -> bool:
        return False
