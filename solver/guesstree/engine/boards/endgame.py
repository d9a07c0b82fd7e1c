"""The exact search for several boards seeks the least value, counted in misses.

A word that is known is played at once. It must be played some time, and sooner it tells more.
"""

import math
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain, combinations, product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from guesstree.engine.limit import NO_LIMIT, Limit, OutOfWork
from guesstree.rules.feedback.matrix import Patterns

#: Some candidates, as rows of the matrix, and how many of them are hidden.
Heap = tuple[tuple[int, ...], int]
#: All that is known of the unsolved boards. Which of them hides which word makes no difference.
State = tuple[Heap, ...]
Groups = tuple[tuple[int, ...], ...]
#: One way that a guess can go on a heap: its chance, whether it hits, and the heaps that it leaves.
Fall = tuple[float, bool, State]

#: The work that one step of this search counts as.
_WORK_A_STEP = 10_000
_NOISE = 1e-12


class Misses(NamedTuple):
    """A score here leaves out the one guess that each board must take."""

    value: float
    #: The share of the games that are lost.
    lost: float
    #: The mean misses until every word is found, in time or not.
    misses: float

    def beats(self, other: "Misses") -> bool:
        """Whether this score is less than `other` by more than the errors of rounding."""
        if abs(self.value - other.value) > _NOISE * max(1, self.value):
            return self.value < other.value
        if abs(self.lost - other.lost) > _NOISE:
            return self.lost < other.lost
        return self.misses < other.misses - _NOISE


#: Every score beats this one.
WORST = Misses(math.inf, math.inf, math.inf)


class Endgame:
    """A search whose guesses are the columns of `shown`, which has a row for each candidate.

    `spare` is the misses still allowed.
    """

    def __init__(self, shown: Patterns, own: list[int], weights: list[float], price: int) -> None:
        """Set the search up. `own` gives each candidate's column."""
        self._shown, self._own, self._weights = shown, own, weights
        self._limit, self._steps_left = NO_LIMIT, 0
        #: The value of a game that has just been lost, which has one turn fewer than boards left.
        self._lost_value = price - 1
        self._known: dict[tuple[State, int], Misses] = {}
        self._outcomes, self._weight = cache(self._new_outcomes), cache(self._new_weight)
        self._falls, self._finest = cache(self._new_falls), cache(self._new_finest)
        self._column = cache(lambda guess: shown[:, guess].tolist())
        self._word = {guess: word for word, guess in enumerate(own)}

    def improvements(
        self, state: State, spare: int, favourites: Sequence[int], prove: bool, limit: Limit
    ) -> Iterator[tuple[int, Misses]]:
        """Yield ever better guesses: first the favourites, and then, to `prove` one, any other.

        Raises OutOfWork at the limit.
        """
        self._start(limit)
        best = WORST
        for guess in favourites:
            if (score := self._after(state, spare, guess, best)).beats(best):
                yield guess, (best := score)
        if prove:
            yield from self._improvements(state, spare, best)

    def score(self, state: State, spare: int, opening: Sequence[int], limit: Limit) -> Misses:
        """Return the score of these guesses and then the best play, or raise OutOfWork."""
        self._start(limit)
        return self._after(state, spare, opening[0], then=opening[1:])

    def _start(self, limit: Limit) -> None:
        self._limit, self._steps_left = limit, (limit.scaled(1).work or 0) // _WORK_A_STEP

    def _best(self, state: State, spare: int) -> Misses:
        if not state:
            return self._at_least(spare, 0)
        if (best := self._known.get((state, spare))) is None:
            self._limit.check()
            best = WORST
            for _, best in self._improvements(state, spare):  # noqa: B007 (the last is the best)
                pass
            self._known[state, spare] = best
        return best

    def _improvements(
        self, state: State, spare: int, best: Misses = WORST
    ) -> Iterator[tuple[int, Misses]]:
        """Yield guesses that each beat the one before, until no guess does."""
        for words, hidden in state:
            if len(words) == hidden:
                guess = self._own[words[0]]
                if (score := self._after(state, spare, guess, best)).beats(best):
                    yield guess, score
                return
        for chance, word in sorted(self._chances(state), reverse=True):
            if self._at_least(spare, 1 - chance).beats(best):
                score = self._after(state, spare, self._own[word], best)
                if score.beats(best):
                    yield self._own[word], (best := score)
        sure_miss = self._at_least(spare, 1)
        for guess in self._probes(state) if sure_miss.beats(best) else ():
            if (score := self._after(state, spare, guess, best)).beats(best):
                yield guess, (best := score)
                if not sure_miss.beats(best):
                    return

    def _at_least(self, spare: int, miss: float) -> Misses:
        """Return the score of a guess with this chance to miss, if no later guess misses."""
        if spare < 0:
            return Misses(self._lost_value, 1, miss)
        lost = miss if spare == 0 else 0
        return Misses(miss + lost * self._lost_value, lost, miss)

    def _after(
        self,
        state: State,
        spare: int,
        guess: int,
        to_beat: Misses = WORST,
        then: Sequence[int] = (),
    ) -> Misses:
        """Return a guess's score, or enough of it to show that it cannot beat `to_beat`.

        The guesses of `then` follow it whatever the colours.
        """
        each = [self._outcomes(heap, guess) for heap in state]
        hit = sum(chance for outcomes in each for chance, hits, _ in outcomes if hits)
        score = self._at_least(spare, 1 - hit)
        for together in product(*each):
            self._steps_left -= len(together)
            chance, hits, left = 1.0, False, list[Heap]()
            for own_chance, own_hit, heaps in together:
                chance *= own_chance
                hits |= own_hit
                left += heaps
            left.sort()
            spare_then = max(spare - (not hits), -1)
            if then and left:
                later = self._after(tuple(left), spare_then, then[0], then=then[1:])
            else:
                later = self._best(tuple(left), spare_then)
            value, lost, misses = score
            if spare_then >= 0:  # otherwise `_at_least` has counted the loss
                value, lost = value + chance * later.value, lost + chance * later.lost
            score = Misses(value, lost, misses + chance * later.misses)
            if self._steps_left < 0:
                raise OutOfWork
            if not score.beats(to_beat):
                break
        return score

    def _chances(self, state: State) -> Iterator[tuple[float, int]]:
        """Yield the chance that each candidate is hidden, paired with the candidate."""
        for words, hidden in state:
            for place, word in enumerate(words):
                rest = self._weight(words[:place] + words[place + 1 :], hidden - 1)
                yield self._weights[word] * rest / self._weight(words, hidden), word

    def _new_weight(self, words: tuple[int, ...], hidden: int) -> float:
        """Sum the products of the weights, over the ways to hide so many of the words."""
        sums = [1.0] + [0.0] * hidden
        for word in words:
            for count in range(hidden, 0, -1):
                sums[count] += sums[count - 1] * self._weights[word]
        return sums[hidden]

    def _new_outcomes(self, heap: Heap, guess: int) -> list[Fall]:
        (words, hidden), shown, groups = heap, self._column(guess), dict[int, tuple[int, ...]]()
        self._steps_left -= 1 + len(words) // 4
        for word in words:
            groups[shown[word]] = (*groups.get(shown[word], ()), word)
        return self._falls(tuple(groups.values()), hidden, self._word.get(guess))

    def _new_falls(self, groups: Groups, hidden: int, played: int | None) -> list[Fall]:
        """Return the ways that a guess can go, costliest first, so a poor one shows soon."""
        ways = list(_shares(sorted(groups, key=len, reverse=True), hidden))
        weights = [math.prod(self._weight(*heap) for heap in heaps) for heaps in ways]
        whole, hit = sum(weights), ((played,), 1)
        self._steps_left -= 2 * len(ways)
        return [
            (weight / whole, hit in heaps, tuple(heap for heap in heaps if heap != hit))
            for weight, heaps in zip(weights, ways, strict=True)
        ]

    def _probes(self, state: State) -> list[int]:
        return self._finest(tuple(words for words, _ in state))

    def _new_finest(self, heaps: Groups) -> list[int]:
        """Return each guess unless another parts every pair of words that it parts."""
        one, other = np.array([*chain.from_iterable(combinations(words, 2) for words in heaps)]).T
        together = self._shown[one] == self._shown[other]
        counts = together.view(np.uint8).sum(axis=0, dtype=np.uint16)
        useful = np.argsort(counts, kind="stable")[: (counts < len(one)).sum()]
        pairs, finest = _packed(together).take(useful, axis=1), []
        self._steps_left -= together.size // 1000
        while len(useful):
            finest.append(int(useful[0]))
            parts_more = (pairs[:, :1] & ~pairs).any(axis=0)
            self._steps_left -= 10 + pairs.size // 200
            useful, pairs = useful[parts_more], pairs.compress(parts_more, axis=1)
            if self._steps_left < 0:
                raise OutOfWork
        return finest


def _packed(rows: NDArray[np.bool_]) -> NDArray[np.uint8]:
    """Pack the bits down the columns, which `np.packbits` is slow at."""
    packed = rows[::8].astype(np.uint8)
    for bit in range(1, 8):
        some = rows[bit::8].view(np.uint8)
        packed[: len(some)] += some * np.uint8(1 << bit)
    return packed


def _shares(groups: Sequence[tuple[int, ...]], hidden: int) -> Iterator[State]:
    """Yield every way that so many hidden words can fall among the groups."""
    for place, group in enumerate(groups):
        if hidden <= len(group):
            yield ((group, hidden),)
        for count in range(min(hidden - 1, len(group)), 0, -1):
            for rest in _shares(groups[place + 1 :], hidden - count):
                yield ((group, count), *rest)
