"""The search where games are lost, against the plain exhaustive one."""

import random
from collections import Counter
from dataclasses import replace

import pytest

from agreement import check_against_exhaustive
from exhaustive import random_game, rare_game, trap_game
from guesstree.engine import searcher as searchers
from guesstree.engine.pool import Pool
from guesstree.engine.score import DEAREST, NEVER
from guesstree.engine.searcher import Searcher
from guesstree.errors import BadInput
from guesstree.kernels.state import CUTS
from guesstree.rules.game import new_game
from guesstree.rules.position import Position
from guesstree.rules.words import WordList


@pytest.mark.parametrize("part", range(8))
@pytest.mark.long
def test_small_games_with_forced_losses_agree_with_an_exhaustive_search(part):
    forced = Counter()
    for seed in range(620 * part, 620 * (part + 1)):
        game = random_game(seed, max_guesses=[1, 2, 2, 3, 3, 3, 4][seed % 7])
        check_against_exhaustive(game, [1, 2, 7, 500][seed % 4], seed)
        if check_against_exhaustive(game, DEAREST, seed)[1] >= DEAREST:
            forced[game.mode, bool(game.weights)] += 1
    assert len(forced) == 6
    assert forced.total() > 250


@pytest.mark.parametrize("price", [NEVER, DEAREST, 1, 20], ids=["never", "dearest", "1", "20"])
def test_traps_and_rare_words_agree_with_an_exhaustive_search(price):
    for seed in range(500):
        check_against_exhaustive(rare_game(seed) if seed % 2 else trap_game(seed), price, seed)


@pytest.mark.parametrize("cut", CUTS)
def test_the_games_in_which_a_cut_fires_agree_with_an_exhaustive_search(cut):
    fired = 0
    for seed in range(0, 9000, 3):  # with these seeds, the search makes every cut that it can
        price = [NEVER, DEAREST, 1, 14][seed % 4]
        fired += check_against_exhaustive(rare_game(seed), price, seed)[0].count(cut) > 0
        if fired == 15:
            return
    pytest.fail(f"it fired in only {fired} games")


@pytest.mark.parametrize("mode", ["normal", "hard"])
def test_many_light_words_beside_some_heavy_ones_agree_with_an_exhaustive_search(mode):
    for seed in range(1, 12):
        game, rng = random_game(seed, 36, 8, 4, mode), random.Random(seed)
        weights = tuple(rng.choices([900, 400, 24, 4, 1], k=36))
        held = tuple(
            a for a, weight in zip(game.answers, weights, strict=True) if weight in (24, 4)
        )
        check_against_exhaustive(replace(game, weights=weights, reserve=held), 14, seed)


def test_a_long_search_asks_first_whether_the_guess_has_any_tree(monkeypatch):
    monkeypatch.setattr(searchers, "_BRIEF_WORK", 1)
    totals = {check_against_exhaustive(trap_game(seed), NEVER, seed)[1] for seed in range(100)}
    assert NEVER in totals and len(totals) > 10


@pytest.mark.parametrize("mode", ["normal", "hard", "strict"])
@pytest.mark.long
def test_larger_games_with_losses_agree_with_an_exhaustive_search(mode):
    lossy = 0
    for seed in range(6):
        game = random_game(seed, [40, 130][seed % 2], 10, 2 + (seed > 2), mode, reserve=seed == 2)
        check_against_exhaustive(game, 3, seed)
        lossy += check_against_exhaustive(game, DEAREST, seed)[1] >= DEAREST
    assert lossy


def test_the_lightest_word_is_saved_whatever_it_costs_the_heaviest():
    game = new_game(WordList(("bat", "cat", "hat"), (2**49, 1, 1)), ["chm"], max_guesses=2)
    pool = Pool.of(Position.of(game))
    assert pool.lexicon.words[Searcher(pool, DEAREST).choose(pool)] == "chm"
    assert pool.lexicon.words[Searcher(pool, 100).choose(pool)] == "bat"
    with pytest.raises(BadInput, match="safest"):
        Searcher(pool, 10**6)


def test_a_long_family_is_solved_word_by_word():
    words = tuple(chr(0x4E00 + i) + "aaaa" for i in range(200))
    pool = Pool.of(Position.of(new_game(WordList(words), max_guesses=200)))
    searcher = Searcher(pool)
    assert searcher.total(pool) == sum(range(201))
    assert searcher.nodes < 2000
