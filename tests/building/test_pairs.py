"""The best fixed pairs, against the exhaustive search of every pair."""

import math
import random
import signal
from dataclasses import replace
from itertools import permutations

import polars as pl
import pytest

from exhaustive import SCORERS, Exhaustive, by_rule, code_game, random_game, trap_game
from guesstree.building.opener_table import rank_openers, rank_pairs
from guesstree.building.work import Work
from guesstree.engine.score import NoTree
from guesstree.engine.strategies import OPTIMAL
from guesstree.rules.feedback import COUNTS, PEAKS
from running import ended, kept_results, sliced_game, started, wait_for_progress
from support import BUILD, build, error_of, json_of


def plain_totals(game, price):
    """The total of each ordered pair of the words that are not in reserve."""
    search = Exhaustive(game, hurried=len(game.answers) > 20, price=price)
    words = set(game.guesses) - set(game.reserve)
    return {pair: search.total(*pair) for pair in permutations(words, 2)}


def assert_best(game, price, top):
    totals, least = plain_totals(game, price), {}
    for pair, total in totals.items():
        least[frozenset(pair)] = min(total, totals[pair[::-1]])
    expected = sorted(filter(math.isfinite, least.values()))[:top]
    strategy = replace(OPTIMAL, loss_cost=None if price == math.inf else game.max_guesses + price)
    if not expected:
        with pytest.raises(NoTree):
            rank_pairs(game, strategy, top, Work(jobs=1))
        return
    rows = rank_pairs(game, strategy, top, Work(jobs=1)).openers
    pairs = [tuple(row.opener.split(",")) for row in rows]
    assert [row.total for row in rows] == [totals[pair] for pair in pairs] == expected
    assert len(set(map(frozenset, pairs))) == len(pairs)
    score = SCORERS[game.feedback.name]
    assert rows[0].groups == len({tuple(score(g, a) for g in pairs[0]) for a in game.answers})
    (first, second), best = pairs[0], rows[0].as_json()
    (after,) = rank_openers(game, strategy, None, [second], Work(jobs=1), [first]).openers
    assert after.as_json() == best | {"word": second, "opener": second}


def test_the_best_pairs_under_other_rules_are_those_of_the_exhaustive_search():
    for seed in range(20):
        for game in (code_game(seed), by_rule(trap_game(seed), [COUNTS, PEAKS][seed % 2])):
            assert_best(game, [math.inf, 3, 14][seed % 3], top=4)


def test_the_best_pairs_are_those_of_the_exhaustive_search():
    for seed in range(150):
        rng, game = random.Random(seed), trap_game(seed) if seed % 2 else random_game(seed)
        assert_best(game, rng.choice([1, 14, math.inf]), rng.choice([1, 3, 1000]))


@pytest.mark.long
@pytest.mark.parametrize("seed", [1, 2, 4])
def test_so_they_are_with_more_than_a_block_of_guesses(seed):
    assert_best(random_game(seed, answers=30, probes=45, max_guesses=5, mode="normal"), 14, 5)


@pytest.mark.long
def test_a_stopped_search_resumes_and_any_number_of_workers_agree(tmp_path):
    job, out = ["openers", "--pairs", *sliced_game(tmp_path, 2, 2), "--out"], tmp_path / "pairs"
    with started(BUILD, *job, out, "--jobs", 2) as process:
        wait_for_progress(process, out)
        process.send_signal(signal.SIGINT)
        assert ended(process).returncode == 130
    assert kept_results(out)
    resumed = json_of(build(*job, out, "--jobs", 3, "--json"))
    assert json_of(build(*job, tmp_path / "alone", "--jobs", 1, "--json")) == resumed
    best = pl.read_parquet(out).row(0, named=True)
    first, second = best["opener"].split(",")
    after = ["openers", *job[2:], tmp_path / "after", "--after", first, "--top", 1, "--json"]
    assert json_of(build(*after))["openers"][0]["total"] == best["total"]
    assert (len(resumed["openers"]), resumed["complete"], first != second) == (10, True, True)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--after", "crane"], "every pair"),
        (["--strategy", "entropy"], "`optimal` alone"),
        (["--max-guesses", 1], "two different guesses"),
    ],
)
def test_a_senseless_question_about_pairs_is_refused(options, cause, tmp_path):
    assert cause in error_of(build("openers", "--pairs", *options, "--out", tmp_path / "out"))
