"""An advisor answers with these replies."""

import math
from dataclasses import replace
from typing import Literal

from guesstree.engine.score import Analysis
from guesstree.engine.splits import Split
from guesstree.reply import Reply
from guesstree.rules.boards import Shown

#: With this many words left or fewer, they are listed.
FEW = 20


class Board(Reply):
    """One board of a game on several boards."""

    remaining: int
    candidates: tuple[str, ...] | None
    """The words left, in code point order, if there are 20 or fewer. Once solved, its word."""
    solved: bool
    widened_to: str | None


class Advice(Reply):
    """The move to play."""

    IN_JSON = {"candidates": None, "listed": "candidates", "weights": None}

    guess: str | None
    """The word to play, or null once the game is solved."""
    source: Literal["tree", "live"]
    strategy: str
    """The strategy of the tree, or the ranking in force."""
    candidates: tuple[str, ...]
    widened_to: str | None = None
    """`guesses` or `accepted`, if no answer fitted and that list was used."""
    expected: float | None = None
    """The mean guesses still to play, where known."""
    win_chance: float | None = None
    """The chance to win by following the advice from here, from 0 to 1, where known."""
    proved: bool = False
    """Whether this move is proved the best."""
    #: The weight of each candidate, if the list has weights.
    weights: tuple[int, ...] | None = None
    win_estimate: float | None = None
    """Where `win_chance` is null, the chance by the best plan that the search found, if any."""
    warning: str | None = None
    """Names a trap: more words that differ in one letter than there are guesses left."""
    boards: tuple[Board, ...] | None = None
    """Null on one board. On several, the other fields count the words of all the unsolved ones."""

    def with_move(self, analysis: Analysis) -> "Advice":
        """Return the advice with the guess and the figures of an analysis."""
        guess, strategy, score, proved, _ = analysis
        advice = replace(self, guess=guess, strategy=strategy, proved=proved)
        if score is None:
            return advice
        if score.estimated:
            return replace(advice, win_estimate=score.win_chance)
        expected = None if score.guesses == math.inf else score.guesses
        return replace(advice, expected=expected, win_chance=score.win_chance)

    @property
    def remaining(self) -> int:
        return len(self.candidates)

    @property
    def listed(self) -> tuple[str, ...] | None:
        """The words left, in code point order, if there are 20 or fewer."""
        return self.candidates if self.remaining <= FEW else None

    @property
    def chances(self) -> dict[str, float] | None:
        """On one board, the probability of each word that `candidates` lists, likeliest first."""
        if self.boards:
            return None
        weights = self.weights or (1,) * self.remaining
        pairs = sorted(zip(self.listed or (), weights, strict=False), key=lambda pair: -pair[1])
        return {word: weight / sum(weights) for word, weight in pairs} or None

    @property
    def widened(self) -> bool:
        return self.widened_to is not None

    @property
    def solved(self) -> bool:
        return self.guess is None


class Splits(Reply):
    """Some guesses in one position."""

    remaining: int
    strategy: str
    """The ranking in force, which for `letters` and `steps` depends on the words left."""
    widened: bool
    splits: list[Split]


class Ranking(Splits):
    """The best guesses, best first."""

    IN_JSON = {"splits": "ranking"}


class Suggestions(Splits):
    """The move to play, and then the best of the others."""

    IN_JSON = {"advice": None}

    #: The advice for the first suggestion, unless the game is solved or its move was refused.
    advice: Advice | None


class GameSoFar(Reply):
    """The guesses of a game, and their colours."""

    IN_JSON = {"clues": None}

    clues: tuple[Shown, ...]

    @property
    def guesses(self) -> list[str]:
        return [clue.guess for clue in self.clues]

    @property
    def patterns(self) -> list[str]:
        return [clue.spelled for clue in self.clues]


class Playthrough(GameSoFar):
    """A strategy's game against one answer."""

    remaining: list[int]
    """The words left after each clue."""
    solved: bool
    """Whether the answer was found within the guesses allowed."""
    widened: bool


class ShortestWin(Playthrough):
    """A game against the adversary."""

    proved: bool
    """Whether no win with this opening is shorter."""
