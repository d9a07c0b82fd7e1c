"""A study answers questions about one position, of any puzzle and under any strategy."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

from guesstree.engine.score import Analysis, Score
from guesstree.engine.splits import Split
from guesstree.engine.strategies import Strategy


class Ranked(NamedTuple):
    #: The best guesses, best first.
    top: list[Split]
    #: The words that were asked about, in that order.
    asked: list[Split]


class Study(ABC):
    """One position under one limit. Its answers share their work.

    Any word that is passed to a method must be a listed guess, or one that the study was made for.
    """

    #: The strategy that is in force in this position.
    strategy: Strategy

    @abstractmethod
    def analyse(self, opening: Sequence[str] = ()) -> Analysis:
        """Return the strategy's move, or the first word of `opening`, which is played as given."""

    @abstractmethod
    def rank(self, top: int, words: Sequence[str] = ()) -> Ranked:
        """Return the splits of the `top` guesses and of `words`."""

    @abstractmethod
    def score(self, word: str) -> Score:
        """Return the score of `word` with the best play after it, or else an estimate of that."""

    def scores(self, words: Sequence[str]) -> list[Score]:
        """Return the scores of many words. They may hold the values alone, which is quicker."""
        return list(map(self.score, words))
