"""The strategies that search: each plays the first of its hopefuls that has the least total."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property

import numpy as np

from guesstree.errors import counted
from guesstree.planning.planner import Move, Planner, planner_for
from guesstree.planning.strategies import ENTROPY, MIXED
from guesstree.ranking.lexicon import Words
from guesstree.ranking.pool import Opening, Pool
from guesstree.ranking.split import Split, TotalledSplit
from guesstree.rules.moves import Moves, depth_of
from guesstree.search import native
from guesstree.search.limits import DEAREST, NEVER, NoTree
from guesstree.search.searcher import Searcher

#: A guess and its total.
Totalled = tuple[int, int]
#: By weight, the guesses that are played and the games that are lost.
Outcome = tuple[int, int]


class Searching(Planner):
    stand_ins = MIXED

    @abstractmethod
    def total(self, pool: Pool, budget: int = NEVER) -> int:
        """The least total of any hopeful."""

    def total_after(self, pool: Pool, opening: Opening, budget: int = NEVER) -> int:
        """The same stages as the exact search: bound every group, then solve each in turn."""
        steps = sorted(pool.steps(opening), key=lambda step: len(step[1].candidates))
        groups, rests = [step[1] for step in steps], [step[2] for step in steps]
        bounds = [g.weight + (g.weight - int(g.weights[0])) * (g.turns > 0) for g in groups]
        total = pool.weight + sum(bounds)
        unsure = [
            i for i, g in enumerate(groups) if rests[i] or len(g.candidates) > min(2, g.turns)
        ]
        to_scan = [i for i in reversed(unsure) if budget < NEVER and not rests[i]]
        for stage, indexes in ((self._bound, to_scan), (self._total, unsure)):
            for i in indexes:
                if total >= budget:
                    return min(total, NEVER)
                others = total - bounds[i]
                room = NEVER if budget == NEVER else budget - others
                bounds[i] = max(bounds[i], stage(groups[i], rests[i], room))
                total = others + bounds[i]
        return min(total, NEVER)

    def contenders(self) -> list[int]:
        return self.hopefuls(self.root)

    def move(self, words: Sequence[str] = ()) -> Move:
        pool = self.root
        opening = tuple(pool.lexicon.find(words).tolist()) or (self.choose(pool),)
        played, lost = self.outcome(pool, opening)
        guess, proved = pool.lexicon.words[opening[0]], self.strategy.proves and not words
        return Move(guess, played / pool.weight, 1 - lost / pool.weight, proved=proved)

    def outcome(self, pool: Pool, opening: Opening = ()) -> Outcome:
        total = self._total(pool, opening, NEVER)
        if total == NEVER:
            raise self._no_play()
        lost = self._lost(pool, opening, total)
        return total - (0 if self._price == NEVER else lost * self._price), lost

    def pick(self) -> str:
        """Where it has no play, the ranking's first word."""
        with suppress(NoTree):
            return super().pick()
        return planner_for(self.strategy.unsearched, self.root).pick()

    def moves(self, pool: Pool, opening: Opening = ()) -> Moves:
        if pool.turns < 1 and self._price < NEVER:  # the game is lost, but a tree goes on
            return planner_for(ENTROPY, pool).moves(pool)
        return super().moves(pool, opening)

    def allow(self, work: int) -> None:
        """Raise OutOfWork after so much more."""
        self._searcher.allow(work)

    def guesses_in(self, total: int) -> int:
        return total % DEAREST

    def warm_up(self) -> None:
        native.load()

    def why_unready(self) -> str | None:
        if native.is_ready() or not native.compile_meanwhile():
            return None
        return "the search is being compiled, once, which takes about half a minute"

    def _ranking(self, top: int, asked: Words) -> Words:
        """By total among the hopefuls, which the rest follow in the order of their splits."""
        entrants = [*self.hopefuls(self.root), *np.setdiff1d(asked, self.root.playable).tolist()]
        self._totals = totals = dict(self._totalled(entrants, top, asked.tolist()))
        leaders = sorted(filter(totals.__contains__, entrants), key=totals.__getitem__)
        if top and not leaders:
            raise self._no_play()
        return np.array(list(dict.fromkeys(leaders + super()._ranking(top, asked).tolist())))

    def _totalled(self, entrants: list[int], top: int, asked: list[int]) -> Iterator[Totalled]:
        """Those `asked` that have a total, and the entrants as far down as `top` and they."""
        own = {guess: self.total_after(self.root, (guess,)) for guess in asked}
        yield from ((guess, total) for guess, total in own.items() if total < NEVER)
        least_budget = max((own[g] + 1 if g in entrants else NEVER for g in own), default=0)
        totals, budget = [], NEVER if top else min(least_budget, NEVER)
        for guess in entrants:
            total = own.get(guess) or self.total_after(self.root, (guess,), budget)
            if total < budget:
                yield guess, total
                totals.append(total)
                if top and len(totals) >= top:  # a later guess must do better, since it loses ties
                    budget = min(max(least_budget, sorted(totals)[top - 1]), NEVER)

    def _describe(self, guesses: Words, ranks: Sequence[int]) -> list[Split]:
        pool, totals = self.root, self._totals
        playable = [totals[guess] for guess in pool.playable.tolist() if guess in totals]
        best = self.guesses_in(min(playable or totals.values(), default=0))

        def totalled(split: Split, guess: int) -> Split:
            if guess not in totals:
                return TotalledSplit(**vars(split))
            total = self.guesses_in(totals[guess])
            return TotalledSplit(
                **vars(split),
                total=pool.game.in_units(total),
                mean=total / self.weight,
                cost=(total - best) / self.weight,
                win_chance=1 - self._lost(pool, (guess,), totals[guess]) / self.weight,
            )

        return list(map(totalled, super()._describe(guesses, ranks), guesses.tolist()))

    def _lost(self, pool: Pool, opening: Opening, total: int) -> int:
        """The weight of the games that are lost by the moves that have this total."""
        return self._lost_by(self.moves(pool, opening), pool)

    def _lost_by(self, moves: Moves, pool: Pool) -> int:
        if depth_of(moves) <= pool.turns:
            return 0
        if pool.turns < 1:
            return pool.weight
        groups = pool.groups(pool.lexicon.place[moves["guess"]])
        return sum(self._lost_by(moves["then"][clue.spelled], group) for clue, group in groups)

    def _bound(self, pool: Pool, opening: Opening, enough: int) -> int:
        return self._searcher.lower_bound(self._as_searched(pool), enough)

    def _total(self, pool: Pool, opening: Opening, budget: int) -> int:
        return self.total_after(pool, opening, budget) if opening else self.total(pool, budget)

    def _no_play(self) -> NoTree:
        return NoTree(
            "no play is sure to find the answer within "
            f"{counted(self.root.game.max_guesses, 'guess')} from here. "
            "Use --strategy safest for the best chance."
        )

    def _as_searched(self, pool: Pool) -> Pool:
        return pool

    @cached_property
    def _price(self) -> int:
        return self.strategy.price(self.root.game.max_guesses)

    @property
    def _searcher(self) -> Searcher:
        self._kept.deadline = self.deadline
        return self._kept

    @cached_property
    def _kept(self) -> Searcher:
        root = self._as_searched(self.root)
        return Searcher(root, self._price, self._memory, self._many_openers)
