"""An advisor answers with these replies."""

from dataclasses import replace
from typing import Literal

from guesstree.engine.score import Analysis
from guesstree.engine.splits import Split
from guesstree.errors import counted, listed
from guesstree.reply import Reply
from guesstree.rules.boards import Boards, Shown
from guesstree.rules.position import Position

#: With this many words left or fewer, they are listed.
FEW = 20


def count_of(remaining: int, obscure: int, noun: str) -> str:
    """Return a count of the words left as a player reads it, with the obscure ones apart."""
    if not obscure:
        return counted(remaining, noun)
    return f"{counted(remaining - obscure, f'likely {noun}')} (and {obscure:,} obscure)"


def known_on(position: Boards, word: str) -> str:
    """Say why a word is known. A word that no list has may still be the answer instead."""
    numbers = [str(n) for n, board in enumerate(position.boards, 1) if word in board.candidates]
    if len(numbers) == 1:
        return f"the only {position.game.noun} left on board {numbers[0]}"
    return (
        f"one of the {len(numbers)} {position.game.noun}s left on boards {listed(numbers, 'and')}"
    )


def likely_chances(position: Position, boards: int = 1) -> dict[str, float] | None:
    """Return the chance of each likely word, if there are few enough to list."""
    likely = position.likely
    return position.chances(likely, boards) if len(likely) <= FEW else None


class Board(Reply):
    """One board of a game on several boards."""

    remaining: int
    candidates: tuple[str, ...] | None
    """The words left, in code point order, if there are 20 or fewer. Once solved, its word."""
    solved: bool
    widened_to: str | None
    obscure: int
    """How many of the words left are obscure. The others are the likely ones."""
    likely: dict[str, float] | None
    """The chance of each likely word, likeliest first, if there are 20 or fewer."""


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
    """The mean guesses still to play by following the advice, where known."""
    win_chance: float | None = None
    """The chance to win by following the advice from here, from 0 to 1, where known."""
    proved: bool = False
    """Whether it is proved that no guess has a lower value over all the words left."""
    #: The weight of each candidate, if the list has weights.
    weights: tuple[int, ...] | None = None
    win_estimate: float | None = None
    """Where `win_chance` is null, the chance by a plan that the advice may yet improve on."""
    warning: str | None = None
    """Names a trap: more words that differ in one letter than there are guesses left."""
    boards: tuple[Board, ...] | None = None
    """Null on one board. On several, the other fields count the words of all the unsolved ones."""
    value: float | None = None
    """As `expected`, but with a lost game counted as the loss cost."""
    obscure: int = 0
    """How many of the words left are obscure. The others are the likely ones."""
    likely: dict[str, float] | None = None
    """On one board, the chance of each likely word, likeliest first, if there are 20 or fewer."""

    def with_move(self, analysis: Analysis) -> "Advice":
        """Return the advice with the guess and the figures of an analysis."""
        score, odds = analysis.score, analysis.odds
        advice = replace(
            self, guess=analysis.guess, strategy=analysis.strategy, proved=analysis.proved
        )
        if score and score.estimated:
            return replace(advice, win_estimate=score.win_chance)
        if score:
            advice = replace(advice, value=score.value)
            return replace(advice, expected=score.guesses, win_chance=score.win_chance)
        if odds:
            return replace(advice, expected=odds.guesses, win_chance=round(1.0 - odds.lost, 15))
        return advice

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


class Hint(Reply):
    hint: str
    """The hint in words."""
    letter: str
    """The letter of the solver's move that the first level of hint names."""
    count: int
    """The words left, the obscure ones among them."""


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
    obscure: list[int]
    """How many of those are obscure."""
    solved: bool
    """Whether the answer was found within the guesses allowed."""
    widened: bool


class ShortestWin(Playthrough):
    """A game against the adversary."""

    proved: bool
    """Whether no win with this opening is shorter."""
