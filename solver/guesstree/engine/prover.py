"""Call the kernels that only long proofs need: those for fixed pairs, and for certificates."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from guesstree.engine.pool import Opening, Pool
from guesstree.engine.score import NEVER
from guesstree.engine.searcher import Searcher
from guesstree.kernels import state
from guesstree.kernels.state import NONE
from guesstree.rules.modes import Mode

_FIRST_ROWS = 1 << 16
_STEPS_FOR_A_CLAIM = 8
#: The claim that the others lead to. The kernels never use this number.
ROOT = 0


class Claims(NamedTuple):
    """Lower bounds on the totals of positions, and the steps by which some follow from others."""

    #: For each claim, a `state.CLAIM_ROW`. Claims with equal rows say the same.
    rows: NDArray[np.void]
    #: For each step: its claim, a guess, the first candidate of a group, and that group's claim.
    #: Words are places in the lexicon.
    steps: NDArray[np.int32]
    #: For each symmetry: its claim, the old place of each place, and the new name of each letter.
    symmetries: NDArray[np.int32]


class _Full(Exception):
    """The claims or the steps have filled their array."""


class Prover(Searcher):
    """A searcher whose price for a loss is finite, or NEVER."""

    @property
    def order(self) -> NDArray[np.intp]:
        """The candidates, heaviest first. The first of a group in this order stands for it."""
        return self._answers

    def pairs_with(self, pool: Pool, first: int, budget: int) -> list[tuple[int, int, int]]:
        """Return pairs with this word that may cost under `budget`, least first: bound and words.

        Every pair that can be the better of its two orders comes with one of its words. No
        pair has a word in reserve.
        """
        seconds = pool.legal[~pool.lexicon.reserve[pool.legal] & (pool.legal != first)]
        if pool.game.mode != Mode.NORMAL or pool.turns < 3:
            # A second word may be forbidden, but no pair beats the best tree from its first.
            floor = self.total(pool, budget, first)
            return (
                [(floor, first, b) for b in seconds.tolist()] if floor < min(budget, NEVER) else []
            )

        # Both orders leave the same groups, so the heavier word goes first. An answer that is
        # neither word takes three guesses at best, and four if a heavier one shares its group.
        seconds = seconds[self._column[seconds] > self._column[first]]
        weights, words = pool.lexicon.weights, np.stack([np.full_like(seconds, first), seconds])
        words.sort(axis=0)
        words = np.where(weights[words[0]] < weights[words[1]], words[::-1], words)
        floors = 3 * pool.weight - 2 * weights[words[0]] - weights[words[1]]
        budget = min(budget, state.INFINITE)
        self._call(state.JOINT_EXCESS, pool, first, budget - int(floors.min(initial=budget)))
        floors += self._search.bounds[self._column[seconds]]
        return sorted(map(tuple, np.vstack([floors, words])[:, floors < budget].T.tolist()))

    def total_of_pair(self, pool: Pool, first: int, second: int, budget: int) -> int:
        """Return the least total with two words played first, the second where it is legal."""
        self._search.counters[0]["second"] = self._column[second]
        total = self._call(state.PAIR_TOTAL, pool, first, budget)
        return NEVER if total == state.INFINITE else total

    def refute(self, pool: Pool, openers: list[int], total: int) -> Claims:
        """Return claims that none of these openers, or of their twins, costs less than `total`."""

        def write() -> None:
            # With under three turns the rule needs no step, and takes every opener at once.
            each = [self._claim(pool, guess, total) for guess in openers * (pool.turns > 2)]
            each = each or [self._claim(pool, None, total)]
            for owners in (self._made("steps")[:, 0], self._made("symmetries")[:, 0]):
                owners[np.isin(owners, each)] = ROOT
            self._search.claims["bound"][ROOT] = self._search.claims["bound"][each].min()

        return self._written(write)

    def follow(self, pool: Pool, opening: Opening) -> Claims:
        """Return claims that lead to the least total of the trees with this opening."""

        def write() -> None:
            self._search.claims["bound"][ROOT] = self._follow(pool, opening, ROOT)

        return self._written(write)

    def _follow(self, pool: Pool, opening: Opening, own: int) -> int:
        """Give the claim `own` a step for each group of the fixed word, and return its bound."""
        search, bound = self._search, pool.weight
        for _, group, rest in pool.steps(opening):
            if group.turns < 1:
                bound += self._price * group.weight
                continue
            if rest:
                cited = self._take_row("claims", len(search.claims)) + 1
                search.claims[cited] = (0, int(group.candidates[0]), -1 - len(group.clues), 0)
                search.claims["bound"][cited] = self._follow(group, rest, cited)
            else:
                cited = self._claim(group, None, self.total(group))
            step = own, self._column[opening[0]], self._answer[group.candidates].min(), cited
            search.steps[self._take_row("steps", len(search.steps))] = step
            bound += int(search.claims["bound"][cited])
        return min(bound, state.INFINITE)

    def _claim(self, pool: Pool, guess: int | None, target: int) -> int:
        """Run the kernel in one piece, since a second attempt would make other claims."""
        node, made = self._root(pool, guess is not None, 0), []
        word = NONE if guess is None else int(self._column[guess])
        self._search.counters[0]["stop_at"] = state.INFINITE
        self._watched(lambda: made.append(self._run(node, state.CLAIM, word, target)))
        self._check_room("claims", len(self._search.claims))
        self._check_room("steps", len(self._search.steps))
        self._check_room("symmetries", len(self._search.symmetries))
        return made[0]

    def _made(self, what: str) -> NDArray[np.int32]:
        return getattr(self._search, what)[: self.count(what)]

    def _take_row(self, counter: str, rows: int) -> int:
        self._search.counters[0][counter] += 1
        self._check_room(counter, rows)
        return self.count(counter) - 1

    def _check_room(self, counter: str, rows: int) -> None:
        if self.count(counter) >= rows - 1:
            raise _Full

    def _written(self, write: Callable[[], None], rows: int = _FIRST_ROWS) -> Claims:
        """Return what `write` makes from nothing, so that no earlier work changes a certificate."""
        search = self._search._replace(
            claims=np.zeros(rows, state.CLAIM_ROW),
            claim_index=np.zeros(2 * rows, np.int32),
            steps=np.zeros((_STEPS_FOR_A_CLAIM * rows, 4), np.int32),
            symmetries=np.zeros((rows, self._search.symmetries.shape[1]), np.int32),
        )
        self._work_on(search)
        counters = search.counters[0]
        counters["claims"] = counters["steps"] = counters["symmetries"] = 0
        try:
            write()
        except _Full:
            return self._written(write, 8 * rows)
        steps = self._made("steps").copy()
        steps[:, 1], steps[:, 2] = self._words[steps[:, 1]], self._answers[steps[:, 2]]
        claim, order, names = np.split(self._made("symmetries"), [1, 2], axis=1)
        symmetries = np.hstack([claim, search.orders[order[:, 0]], names])
        return Claims(search.claims[: self.count("claims") + 1].copy(), steps, symmetries)
