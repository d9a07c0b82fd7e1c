"""The estimate a guess further on, against loops over the words."""

from dataclasses import replace
from itertools import product
from math import log, prod

import numpy as np
import pytest

from exhaustive import colours, random_game
from guesstree import load_game
from guesstree.engine.boards.misses import MODEL, misses_ahead
from guesstree.engine.limit import NO_LIMIT
from guesstree.engine.pool import Pool
from guesstree.rules.modes import Mode
from guesstree.rules.position import Position


def plain_ahead(game, boards, guess):
    def weigh(words, power=1):
        return sum(game.weight[word] ** power for word in words)

    def split(words, guess):
        shown = {word: colours(guess, word) for word in words}
        return [[word for word in words if shown[word] == own] for own in set(shown.values())]

    def terms_of(words):
        return np.array(MODEL.terms(log(weigh(words) ** 2 / weigh(words, 2)), len(boards)))

    def board_after(words, follow_up):
        """Its chance of a hit, and its three terms."""
        if words == [guess]:
            return 0, 1, 0, len(boards) > 2
        parts = split(words, follow_up)
        free, further, unknown = sum(weigh(p) / weigh(words) * terms_of(p) for p in parts)
        hit = game.weight[follow_up] / weigh(words) if follow_up in words else 0
        return hit, free, further, unknown + hit

    def misses_from(groups, follow_up):
        hits, *terms = np.array([board_after(words, follow_up) for words in groups]).T
        return 1 - hits.sum() + MODEL.misses(*terms)

    total = 0
    for groups in product(*(split(words, guess) for words in boards)):
        later = min(misses_from(groups, word) for word in game.guesses)
        total += prod(map(weigh, groups)) * (later + ([guess] not in groups))
    return total / prod(map(weigh, boards))


def dealt(game, boards):
    """The whole pool, and its candidates dealt out to the boards."""
    pool = Pool.of(Position.of(game))
    return pool, [pool.among(pool.candidates[start::boards]) for start in range(boards)]


@pytest.mark.parametrize("seed", range(12))
def test_each_draw_of_groups_gets_its_best_follow_up(seed):
    game = replace(random_game(seed, 12, 6), mode=Mode.NORMAL, reserve=())
    pool, pools = dealt(game, 2 + seed % 2)
    words = pool.lexicon.words
    boards = [[words[word] for word in each.candidates] for each in pools]
    for guess in pool.legal[::7]:
        expected = plain_ahead(game, boards, words[guess])
        assert misses_ahead(pools, guess, pool.legal, 100, NO_LIMIT) == pytest.approx(
            expected, abs=1e-5
        )


def test_a_sample_of_the_draws_comes_close_to_them_all():
    pool, pools = dealt(load_game(), 2)
    for guess in pool.legal[::1500]:
        every, some = (
            misses_ahead(pools, guess, pool.legal, draws, NO_LIMIT) for draws in (243**2, 400)
        )
        assert some == pytest.approx(every, abs=0.015)
