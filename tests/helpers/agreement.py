"""Hold the search to the plain exhaustive one, in one game."""

import math
import random

from exhaustive import Exhaustive
from guesstree.engine.pool import Pool
from guesstree.engine.score import NEVER
from guesstree.engine.searcher import Searcher
from guesstree.rules.position import Position


def check_against_exhaustive(game, price, seed):
    """The total, the move, and one guess within a budget. Returns the searcher and the total."""
    pool, rng = Pool.of(Position.of(game)), random.Random(seed)
    plain = Exhaustive(game, len(game.answers) > 20, math.inf if price == NEVER else price)
    searcher = Searcher(pool, price, 1 << 20, many_openers=seed % 5 == 0, eager=seed % 3 == 0)
    guess = rng.randrange(len(game.guesses))
    own = min(plain.total(pool.lexicon.words[guess]), NEVER)
    budget = min(own + rng.choice([-2, 0, 1, 3]), NEVER)
    bounded = searcher.total(pool, budget, guess)
    assert bounded == own if own < budget else budget <= bounded <= own, (seed, price)

    least = min(plain.total(), NEVER)
    assert searcher.total(pool) == least, (seed, price)
    if least < NEVER:
        assert plain.total(pool.lexicon.words[searcher.choose(pool)]) == least, (seed, price)
    return searcher, least
