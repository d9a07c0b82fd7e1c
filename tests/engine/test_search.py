import csv
import math
import os
import random
import sys
from collections import Counter
from dataclasses import replace

import pytest

import signatures
from exhaustive import Exhaustive, random_game
from guesstree.building.whole import build_tree
from guesstree.engine.pool import Pool
from guesstree.engine.score import NEVER
from guesstree.engine.searcher import Searcher
from guesstree.engine.strategies import MIXED, OPTIMAL, RECURSIVE
from guesstree.errors import NoResult
from guesstree.rules.game import new_game
from guesstree.rules.position import Position
from guesstree.rules.words import WordList
from guesstree.trees.referee import verify
from guesstree.trees.tree import Proof, Tree
from support import ROOT, game_of, json_of, run

SMALL_TABLE = 1 << 22


def searcher_of(game, memory=SMALL_TABLE, price=NEVER, **options):
    pool = Pool.of(Position.of(game))
    return Searcher(pool, price, memory, **options), pool


def or_infinity(total):
    return math.inf if total == NEVER else total


def check_against_exhaustive(game, **options):
    searcher, pool = searcher_of(game, **options)
    expected = Exhaustive(game, hurried=len(game.answers) > 20).total()
    assert or_infinity(searcher.total(pool)) == expected, game
    if expected < math.inf:
        tree = Tree(game, searcher.moves(pool), "optimal", proof=Proof.FULL)
        assert verify(tree).total == expected, game
    return expected, searcher


def published(reference, answers=2315, **options):
    guesses = {2315: 12972, 3158: 14855}[answers]
    lists = reference / f"answers-{answers}.txt", reference / f"guesses-{guesses}.txt"
    return game_of(*lists, **options)


@pytest.mark.parametrize("hundreds", range(10))
def test_small_games_agree_with_an_exhaustive_search(hundreds):
    seen = Counter()
    for seed in range(300 * hundreds, 300 * (hundreds + 1)):
        game = random_game(seed)
        options = {"many_openers": seed % 3 == 0}
        seen[game.mode, check_against_exhaustive(game, **options)[0] < math.inf] += 1
    assert len(seen) == 6, "every mode should meet games with a tree and without"


@pytest.mark.long
@pytest.mark.parametrize("reserve", [False, True])
@pytest.mark.parametrize("mode", ["normal", "hard", "strict"])
def test_games_that_are_narrowed_at_every_chance_agree_with_an_exhaustive_search(mode, reserve):
    games = [random_game(seed, mode=mode, reserve=reserve) for seed in range(600)]
    games += [random_game(seed, 30, 70, 4 + seed % 2, mode, reserve) for seed in range(8)]
    frames = [check_against_exhaustive(game, eager=True)[1].count("frames") for game in games]
    assert sum(count > 0 for count in frames) > 100
    assert sum(count > 1 for count in frames) > 40


@pytest.mark.parametrize("answers", [30, 41, 63, 64, 65])
def test_games_large_enough_for_frames_of_their_own_agree_with_an_exhaustive_search(answers):
    for seed in range(answers * 100, answers * 100 + 6):
        check_against_exhaustive(random_game(seed, answers, probes=60, max_guesses=4 + seed % 2))


@pytest.mark.parametrize("answers", [255, 256, 257])
def test_games_around_the_end_of_a_byte_agree_with_an_exhaustive_search(answers):
    for seed in range(answers * 100, answers * 100 + 1):
        check_against_exhaustive(random_game(seed, answers, probes=20, max_guesses=5))


@pytest.mark.parametrize("seed", [0, 1, 2, 7, 8, 9])
@pytest.mark.long
def test_words_of_one_ending_agree_with_an_exhaustive_search(seed):
    rng, english = random.Random(seed), game_of()
    family = [word for word in english.guesses if word.endswith(("er", "ly", "ch")[seed % 3])]
    answers = sorted(rng.sample(family, 42))
    weights = tuple(rng.choices([1, 3, 400], k=42)) if seed >= 6 else None
    mode = ("normal", "hard")[seed % 2]
    game = new_game(WordList(tuple(answers), weights), rng.sample(english.guesses, 25), mode, 4)
    check_against_exhaustive(game)


def test_every_openers_total_agrees_with_an_exhaustive_search_whatever_was_asked_before():
    for seed in range(5000, 5200):
        game, rng = random_game(seed), random.Random(seed)
        (searcher, pool), plain = searcher_of(game), Exhaustive(game)
        for guess, word in enumerate(pool.lexicon.words):
            expected = plain.total(word)
            budget = min(expected + rng.randint(-3, 3), NEVER)
            bounded = searcher.total(pool, budget, guess)
            assert bounded == expected if expected < budget else budget <= bounded <= expected
            assert or_infinity(searcher.total(pool, guess=guess)) == expected


def test_the_moves_do_not_depend_on_the_table_or_on_the_order_of_the_columns():
    game = random_game(1, answers=120, probes=150, max_guesses=7)
    setups = [searcher_of(game, 0), searcher_of(game, 1 << 24, many_openers=True)]
    first, second = (searcher.moves(pool) for searcher, pool in setups)
    assert first == second


def test_jibed_tells_bumpy_dumpy_and_jumpy_apart_in_two_guesses():
    answers = WordList(("bumpy", "dumpy", "jumpy"))
    verdict = verify(build_tree(new_game(answers, ["jibed"], max_guesses=2), OPTIMAL))
    assert (verdict.opener, verdict.total, verdict.proof) == ("jibed", 6, "full")
    with pytest.raises(NoResult, match="within 2 guesses"):
        build_tree(new_game(answers, max_guesses=2), OPTIMAL)


def test_a_heavy_candidate_beats_a_perfect_split():
    verdict = verify(build_tree(new_game(WordList(("ad", "ce", "eb"), (5, 1, 1))), OPTIMAL))
    assert (verdict.opener, verdict.total) == ("ad", 10)


def test_equal_weights_of_any_size_give_the_published_total(reference):
    game = published(reference)
    searcher, pool = searcher_of(replace(game, weights=(10**9 + 7,) * len(game.answers)))
    assert searcher.total(pool, guess=pool.lexicon.place["salet"]) == 7920 * (10**9 + 7)


@pytest.mark.long
def test_a_sample_of_the_published_totals_is_reached(reference):
    with (reference / "optimal-totals.csv").open() as file:
        rows = list(csv.DictReader(file))
    named = [row for row in rows if row["opener"] in ("salet", "raise", "crane", "tarse")]
    for row in named + random.Random(0).sample(rows, 4):
        game = published(reference, int(row["answers"][8:12]), mode=row["mode"])
        verdict = verify(build_tree(game, OPTIMAL, [row["opener"]]))
        assert (verdict.total, verdict.proof) == (int(row["total"]), "opener"), row


@pytest.mark.parametrize(
    ("opener", "mode", "limit", "total"), [("palet", "hard", 5, 8206), ("salet", "strict", 6, 8125)]
)
def test_the_published_totals_under_tighter_rules_are_reached(
    reference, opener, mode, limit, total
):
    game = published(reference, mode=mode, max_guesses=limit)
    assert verify(build_tree(game, OPTIMAL, [opener])).total == total


def test_no_tree_from_salet_finishes_within_four(reference):
    with pytest.raises(NoResult, match="SALET"):
        build_tree(published(reference, max_guesses=4), OPTIMAL, ["salet"])


def test_recursive_comes_within_a_fifth_of_a_percent_of_the_optimum(reference):
    verdict = verify(build_tree(published(reference), RECURSIVE, ["salet"]))
    assert 7920 <= verdict.total <= 7920 * 1.002
    assert verdict.proof == "none"


@pytest.mark.long
@pytest.mark.parametrize("seed", range(12))
def test_recursive_is_never_worse_than_the_strategies_that_it_mixes(seed):
    game = random_game(seed, answers=150, probes=40, max_guesses=30)
    mixed = [verify(build_tree(game, strategy)).total for strategy in MIXED]
    assert verify(build_tree(game, RECURSIVE)).total <= min(mixed)


@pytest.mark.long
def test_kernels_with_no_vector_extension_give_the_same_totals_moves_and_node_counts(reference):
    lists = [str(reference / f"{name}.txt") for name in ("answers-2315", "guesses-12972")]
    script = """import json, signatures, sys
print(json.dumps(signatures.of_every_kind() + signatures.of_large_games(*sys.argv[1:])))"""
    generic = os.environ | {"NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": ""}
    result = run(sys.executable, "-c", script, *lists, cwd=ROOT / "tests" / "helpers", env=generic)
    assert json_of(result) == signatures.of_every_kind() + signatures.of_large_games(*lists)
