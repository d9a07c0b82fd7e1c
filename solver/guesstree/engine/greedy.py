"""The strategies that look one turn ahead: each plays the first guess in its order."""

from collections.abc import Sequence
from dataclasses import replace

from guesstree.engine.custom import ask_chooser
from guesstree.engine.limit import Limit
from guesstree.engine.measures import measure
from guesstree.engine.order import in_order, ranked_first, ranked_splits
from guesstree.engine.planner import Planner
from guesstree.engine.pool import Opening, Pool
from guesstree.engine.score import NEVER, Analysis, Odds, Score
from guesstree.engine.strategies import Strategy
from guesstree.engine.study import Ranked, Study
from guesstree.rules.moves import Moves


class Greedy(Planner):
    def choose(self, pool: Pool) -> int:
        return _choice(pool, self.strategy, self.limit)

    def hopefuls(self, pool: Pool) -> list[int]:
        return in_order(pool, self.strategy, pool.playable, self.limit).tolist()

    def total(self, pool: Pool, opening: Opening = (), budget: int = NEVER) -> int:
        if opening and budget < NEVER and self._minds_reserve(pool, opening):
            groups = (replace(group, turns=3) for _, group in pool.groups(opening[0]))
            if (bound := pool.weight + sum(map(self._bounds.lower_bound, groups))) >= budget:
                return bound
        return _total_of(self.moves(pool, opening), pool)

    def contenders(self, pool: Pool) -> list[int]:
        return [self.choose(pool)]

    def moves(self, pool: Pool, opening: Opening = ()) -> Moves:
        return super().moves(pool.with_rows() if len(pool.candidates) > 2 else pool, opening)

    def _minds_reserve(self, pool: Pool, opening: Opening) -> bool:
        """Whether every later move is one that the search may make, as its bounds assume."""
        if self.strategy.chooser:
            return not pool.game.reserve
        return not pool.lexicon.reserve[list(opening[1:])].any()


class GreedyStudy(Study):
    def __init__(self, strategy: Strategy, pool: Pool, limit: Limit) -> None:
        self.strategy, self._pool, self._limit = strategy, pool, limit

    def analyse(self, opening: Sequence[str] = ()) -> Analysis:
        if opening:
            return Analysis(opening[0], self.strategy.name)
        guess = self._pool.lexicon.words[_choice(self._pool, self.strategy, self._limit)]
        odds = None if self.strategy.chooser else _evident_odds(self._pool)
        score = Score.of(0, odds.guesses, 0) if odds and odds.guesses and not odds.lost else None
        return Analysis(guess, self.strategy.name, score, odds=odds)

    def rank(self, top: int, words: Sequence[str] = ()) -> Ranked:
        """Rank the guesses by their splits, after the move of a user's function if there is one."""
        leaders = [ask_chooser(self._pool, self.strategy)] if self.strategy.chooser else []
        return ranked_splits(self._pool, self.strategy, leaders, top, words, self._limit)

    def score(self, word: str) -> Score:
        return self.scores([word])[0]

    def scores(self, words: Sequence[str]) -> list[Score]:
        """Estimate each word's value from its split alone."""
        guesses = self._pool.lexicon.find(words)
        (steps,) = measure(self._pool, guesses, ["steps"], limit=self._limit)
        return [Score(value, estimated=True) for value in steps.tolist()]


def _choice(pool: Pool, strategy: Strategy, limit: Limit) -> int:
    return ask_chooser(pool, strategy) if strategy.chooser else ranked_first(pool, strategy, limit)


def _evident_odds(pool: Pool) -> Odds | None:
    size, likeliest = len(pool.candidates), int(pool.weights[0]) / pool.weight
    if size > pool.turns > 1:
        return None
    lost = 0 if size <= pool.turns else 1 - likeliest if pool.turns == 1 else 1
    return Odds(lost, 2 - likeliest if size <= 2 else None)


def _total_of(moves: Moves, pool: Pool) -> int:
    groups = pool.groups(pool.lexicon.place[moves["guess"]])
    return pool.weight + sum(_total_of(moves["then"][clue.spelled], g) for clue, g in groups)
