"""The exact search for several boards: the fewest games lost, and then the fewest misses.

A word that is known is played at once. It must be played some time, and sooner it tells more.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain, combinations, product
from math import prod
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from guesstree.ranking.matrix import Patterns
from guesstree.search.limits import OutOfWork

#: Some candidates, as rows of the matrix, and how many of them are hidden.
Heap = tuple[tuple[int, ...], int]
#: All that is known of the unsolved boards. Which of them hides which word makes no difference.
State = tuple[Heap, ...]
Groups = tuple[tuple[int, ...], ...]
#: One way that a guess can go on a heap: its chance, whether it hits, and the heaps that it leaves.
Outcome = tuple[float, bool, State]

_EQUAL = 1e-12


class Cost(NamedTuple):
    #: The chance of losing.
    risk: float
    #: The mean misses until every word is found, in time or not.
    misses: float

    def beats(self, other: "Cost") -> bool:
        if abs(self.risk - other.risk) > _EQUAL * other.risk:
            return self.risk < other.risk
        return self.misses < other.misses - _EQUAL


WORST = Cost(2, 0)


class Endgame:
    """Guesses are columns of `shown`, which has a row for each candidate.

    `spare` is the misses still allowed. Raises OutOfWork once it has done `work`.
    """

    def __init__(self, shown: Patterns, own: list[int], weights: list[float], work: int) -> None:
        """`own` is each candidate's column."""
        self._shown, self._own, self._weights, self.work = shown, own, weights, work
        self._known: dict[tuple[State, int], Cost] = {}
        self._outcomes, self._weight = cache(self._new_outcomes), cache(self._new_weight)
        self._falls, self._finest = cache(self._new_falls), cache(self._new_finest)
        self._column = cache(lambda guess: shown[:, guess].tolist())
        self._word = {guess: word for word, guess in enumerate(own)}

    def cost(self, state: State, spare: int) -> Cost:
        """With the best play."""
        if not state:
            return Cost(spare < 0, 0)
        if (best := self._known.get((state, spare))) is None:
            best = WORST
            for _, best in self.improvements(state, spare):  # noqa: B007 (the last is the best)
                pass
            self._known[state, spare] = best
        return best

    def improvements(
        self, state: State, spare: int, best: Cost = WORST
    ) -> Iterator[tuple[int, Cost]]:
        """Guesses that each beat the one before, until no guess does."""
        for words, hidden in state:
            if len(words) == hidden:
                guess = self._own[words[0]]
                if (cost := self.after(state, spare, guess, best)).beats(best):
                    yield guess, cost
                return
        for chance, word in sorted(self._chances(state), reverse=True):
            if Cost(spare < 0, 1 - chance).beats(best):
                cost = self.after(state, spare, self._own[word], best)
                if cost.beats(best):
                    yield self._own[word], (best := cost)
        sure_miss = Cost(spare <= 0, 1)
        for guess in self._probes(state) if sure_miss.beats(best) else ():
            if (cost := self.after(state, spare, guess, best)).beats(best):
                yield guess, (best := cost)
                if not sure_miss.beats(best):
                    return

    def after(self, state: State, spare: int, guess: int, to_beat: Cost = WORST) -> Cost:
        """What a guess costs, or if that cannot beat `to_beat`, as much of it as shows so."""
        each = [self._outcomes(heap, guess) for heap in state]
        hit = sum(chance for outcomes in each for chance, hits, _ in outcomes if hits)
        risk, misses = 0.0, 1 - hit
        for together in product(*each):
            self.work -= len(together)
            chance, hits, left = 1.0, False, list[Heap]()
            for own_chance, own_hit, heaps in together:
                chance *= own_chance
                hits |= own_hit
                left += heaps
            left.sort()
            later = self.cost(tuple(left), max(spare - (not hits), -1))
            risk, misses = risk + chance * later.risk, misses + chance * later.misses
            if self.work < 0:
                raise OutOfWork
            if not Cost(risk, misses).beats(to_beat):
                break
        return Cost(risk, misses)

    def _chances(self, state: State) -> Iterator[tuple[float, int]]:
        """That each candidate is hidden."""
        for words, hidden in state:
            for place, word in enumerate(words):
                rest = self._weight(words[:place] + words[place + 1 :], hidden - 1)
                yield self._weights[word] * rest / self._weight(words, hidden), word

    def _new_weight(self, words: tuple[int, ...], hidden: int) -> float:
        """Of all the ways to hide so many of the words, each the product of its words' weights."""
        sums = [1.0] + [0.0] * hidden
        for word in words:
            for count in range(hidden, 0, -1):
                sums[count] += sums[count - 1] * self._weights[word]
        return sums[hidden]

    def _new_outcomes(self, heap: Heap, guess: int) -> list[Outcome]:
        (words, hidden), shown, groups = heap, self._column(guess), dict[int, tuple[int, ...]]()
        self.work -= 1 + len(words) // 4
        for word in words:
            groups[shown[word]] = (*groups.get(shown[word], ()), word)
        return self._falls(tuple(groups.values()), hidden, self._word.get(guess))

    def _new_falls(self, groups: Groups, hidden: int, played: int | None) -> list[Outcome]:
        """The costliest first, so that a poor guess shows itself soon."""
        ways = list(_shares(sorted(groups, key=len, reverse=True), hidden))
        weights = [prod(self._weight(*heap) for heap in heaps) for heaps in ways]
        whole, hit = sum(weights), ((played,), 1)
        self.work -= 2 * len(ways)
        return [
            (weight / whole, hit in heaps, tuple(heap for heap in heaps if heap != hit))
            for weight, heaps in zip(weights, ways, strict=True)
        ]

    def _probes(self, state: State) -> list[int]:
        return self._finest(tuple(words for words, _ in state))

    def _new_finest(self, heaps: Groups) -> list[int]:
        """The guesses that no other outdoes, by parting every pair of words that they part."""
        one, other = np.array([*chain.from_iterable(combinations(words, 2) for words in heaps)]).T
        together = self._shown[one] == self._shown[other]
        counts = together.view(np.uint8).sum(axis=0, dtype=np.uint16)
        useful = np.argsort(counts, kind="stable")[: (counts < len(one)).sum()]
        pairs, finest = _packed(together).take(useful, axis=1), []
        self.work -= together.size // 1000
        while len(useful):
            finest.append(int(useful[0]))
            parts_more = (pairs[:, :1] & ~pairs).any(axis=0)
            self.work -= 10 + pairs.size // 200
            useful, pairs = useful[parts_more], pairs.compress(parts_more, axis=1)
            if self.work < 0:
                raise OutOfWork
        return finest


def _packed(rows: NDArray[np.bool_]) -> NDArray[np.uint8]:
    """As `np.packbits` down the columns, which it is slow at."""
    packed = rows[::8].astype(np.uint8)
    for bit in range(1, 8):
        some = rows[bit::8].view(np.uint8)
        packed[: len(some)] += some * np.uint8(1 << bit)
    return packed


def _shares(groups: Sequence[tuple[int, ...]], hidden: int) -> Iterator[State]:
    """Every way that so many hidden words can fall among the groups."""
    for place, group in enumerate(groups):
        if hidden <= len(group):
            yield ((group, hidden),)
        for count in range(min(hidden - 1, len(group)), 0, -1):
            for rest in _shares(groups[place + 1 :], hidden - count):
                yield ((group, count), *rest)
