"""The search under counts and peaks, against the plain exhaustive one and published totals."""

import random
from collections import Counter
from dataclasses import replace

import pytest

from agreement import check_against_exhaustive
from exhaustive import Exhaustive, by_rule, code_game, random_game, rare_game, trap_game
from guesstree.building import division
from guesstree.building.whole import build_tree
from guesstree.building.work import Work
from guesstree.engine import beam
from guesstree.engine.engine import planner_for
from guesstree.engine.limit import NO_LIMIT
from guesstree.engine.pool import Pool
from guesstree.engine.score import DEAREST, NEVER
from guesstree.engine.searcher import Searcher
from guesstree.engine.strategies import OPTIMAL
from guesstree.kernels.state import OTHER_CUTS
from guesstree.reviewing.review import review
from guesstree.rules.feedback import COUNTS, PEAKS
from guesstree.rules.position import Position
from guesstree.rules.symmetry import open_alike
from guesstree.trees.referee import verify
from support import advisor_of, game_of

PRICES = [NEVER, NEVER, DEAREST, 1, 2, 14, 500]
ALONE = Work(jobs=1)


def codes(length, symbols, answers="codes", **options):
    options = {"feedback": "counts", "max_guesses": 10} | options
    return game_of(answers, length=length, symbols=symbols, **options)


def start_of(game):
    return Pool.of(Position.of(game))


@pytest.mark.parametrize("feedback", [COUNTS, PEAKS], ids=str)
@pytest.mark.parametrize("kind", [random_game, trap_game, rare_game])
def test_small_games_agree_with_an_exhaustive_search(kind, feedback):
    seen = set()
    for seed in range(700):
        game = by_rule(kind(seed), feedback)
        total = check_against_exhaustive(game, PRICES[seed % 7], seed)[1]
        seen.add((game.mode, total < NEVER))
    assert len(seen) == 4, "both modes should meet games with a tree and without"


@pytest.mark.parametrize("part", range(2))
def test_codes_that_have_symmetry_or_nearly_do_agree_with_an_exhaustive_search(part):
    fired = Counter()
    for seed in range(500 * part, 500 * (part + 1)):
        searcher, _ = check_against_exhaustive(code_game(seed), PRICES[seed % 7], seed)
        fired.update(cut for cut in OTHER_CUTS if searcher.count(cut))
    assert min(map(fired.__getitem__, OTHER_CUTS)) >= 10, fired


@pytest.mark.long
@pytest.mark.parametrize("feedback", [COUNTS, PEAKS], ids=str)
def test_games_large_enough_for_crowds_agree_with_an_exhaustive_search(feedback):
    for seed in range(12):
        game = by_rule(random_game(seed, 40, 30, 4 + seed % 3, reserve=seed % 5 == 0), feedback)
        check_against_exhaustive(game, PRICES[seed % 7], seed)
        check_against_exhaustive(code_game(seed, [(2, 6), (3, 4), (5, 2)]), 14, seed)


def test_twins_have_equal_totals():
    twinned = 0
    for seed in range(200):
        game = code_game(seed)
        pool, plain = start_of(game), Exhaustive(game, hurried=True, price=3)
        totals = [plain.total(word) for word in pool.lexicon.words]
        twins = Searcher(pool, 3, memory=0).first_twins(pool).tolist()
        assert [totals[twin] for twin in twins] == totals, seed
        twinned += len(set(twins)) < len(twins)
    assert twinned > 100


def test_mastermind_has_five_openers_and_none_to_spare_once_a_guess_is_missing():
    game = codes(4, 6)
    for guesses, openers in ((game.guesses, 5), (game.guesses[1:], 1295)):
        pool = start_of(replace(game, answers=guesses, guesses=guesses))
        assert len(set(Searcher(pool).first_twins(pool).tolist())) == openers


def test_a_review_takes_the_twins_of_the_shipped_opener_for_the_best():
    advisor = advisor_of(puzzle="bulls-and-cows")
    first = review(advisor, advisor.game.clues("9714:01")).turns[0]
    assert (first.cost, first.estimated) == (0, False)
    mastermind = game_of(puzzle="mastermind")
    assert open_alike(mastermind, "1123", "6545")
    assert not open_alike(mastermind, "1123", "1122")
    assert not open_alike(mastermind, "1123", "1179")
    assert not open_alike(mastermind.without(frozenset(["1111"])), "1123", "6545")


def test_a_narrow_search_ranks_twins_together():
    pool = start_of(codes(4, 6))
    leaders = beam.leaders(pool, 14, 10, NO_LIMIT)
    shapes = {tuple(sorted(Counter(pool.lexicon.words[g]).values())) for g in leaders}
    assert (len(leaders), shapes) == (10, {(1, 1, 2)})


@pytest.mark.parametrize(
    ("game", "total"),
    [
        ({"length": 4, "symbols": 6}, 5625),
        ({"length": 4, "symbols": 6, "max_guesses": 5}, 5626),
        ({"length": 4, "symbols": 6, "mode": "strict"}, 5660),
        ({"length": 5, "symbols": 4}, 3954),
        ({"length": 4, "symbols": 7}, 11228),
        ({"length": 4, "symbols": 8, "answers": "distinct-codes"}, 7817),
        ({"length": 4, "symbols": 9, "answers": "distinct-codes"}, 14914),
        ({"length": 4, "symbols": 10, "answers": "distinct-codes"}, 26274),
    ],
    ids=str,
)
def test_the_published_totals_for_codes_are_reached(game, total):
    verdict = verify(build_tree(codes(**game), OPTIMAL, (), ALONE))
    assert (verdict.total, verdict.proof) == (total, "full")


def test_equal_weights_of_any_size_give_the_published_total_for_no_more_work():
    game = codes(4, 6)
    work = []
    for weight in (1, 10**11 + 3):
        pool = start_of(replace(game, weights=(weight,) * len(game.answers)))
        searcher = Searcher(pool)
        assert searcher.total(pool) == 5625 * weight
        work.append(searcher.count("work"))
    assert work[1] < 1.2 * work[0]


def test_a_live_move_in_a_large_position_of_word500_is_that_of_the_proved_tree():
    advisor = advisor_of("likely", puzzle="word500")
    opener = advisor.advise().guess
    proved, live = (
        advisor.advise(f"{opener}:01"),
        advisor.engine.study(advisor.position(f"{opener}:01"), advisor.limit).analyse(),
    )
    assert (proved.proved, live.proved, live.guess) == (True, False, proved.guess)


def test_the_moves_do_not_depend_on_the_table_the_columns_or_the_division(monkeypatch):
    game = codes(4, 5)
    pool = start_of(game)
    plain = Searcher(pool, memory=0).moves(pool)
    assert Searcher(pool, many_openers=True).moves(pool) == plain
    monkeypatch.setattr(division, "TASK_WORK", 300_000)
    assert build_tree(game, OPTIMAL, (), ALONE).moves == plain


def test_in_strict_mode_a_search_serves_no_position_that_allows_other_guesses():
    game = codes(3, 4, mode="strict")
    game = replace(game, answers=tuple(sorted(random.Random(0).sample(game.answers, 20))))
    start = start_of(game)
    groups = [group for guess in range(64) for _, group in start.groups(guess)]
    for root in groups[:40]:
        planner = planner_for(OPTIMAL, root)
        for pool in groups:
            if planner.serves(OPTIMAL, pool):
                assert set(pool.legal.tolist()) <= set(root.legal.tolist())
