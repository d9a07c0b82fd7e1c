"""Guesses by their totals: in the table of openers, and live in any position."""

import math
import random

import polars as pl
import pytest

from exhaustive import Exhaustive, colours, random_game, split
from guesstree.building.opener_table import rank_openers
from guesstree.building.whole import build_tree
from guesstree.building.work import Work
from guesstree.engine.strategies import OPTIMAL, RECURSIVE, strategy_named
from guesstree.errors import NoResult
from guesstree.trees.referee import verify
from running import every, sliced_game
from support import advisor_of, build, error_of, guesstree, json_of


def table(game, strategy=OPTIMAL, top=None, only=(), jobs=1):
    try:
        rows = rank_openers(game, strategy, top, only, Work(jobs)).openers
    except NoResult:
        return []
    return [(row.opener, row.total) for row in rows]


def games(count, **shape):
    """Every third has a reserve."""
    return [random_game(seed, reserve=seed % 3 == 0, **shape) for seed in range(count)]


def openers_of(game):
    return Exhaustive(game).playable(game.commonest_first(game.answers), game.guesses)


def after_a_clue(game):
    """A clue, and the exact total of each guess that may be played after it."""
    search, guess = Exhaustive(game), random.Random(game.digest).choice(game.guesses)
    groups = split(guess, game.commonest_first(game.answers))
    shown = max(groups, key=lambda shown: len(groups[shown]))
    left, legal = tuple(groups[shown]), search.still_legal(game.guesses, guess, shown)
    words = search.playable(left, legal)
    totals = {word: search.after(word, left, legal, game.max_guesses - 1) for word in words}
    return f"{guess}:{shown}", left, totals


def test_every_opener_has_its_exact_total_and_the_top_is_the_head_of_the_table():
    for game in games(100):
        search, rows = Exhaustive(game), table(game)
        totals = {word: search.total(word) for word in openers_of(game)}
        assert dict(rows) == {word: total for word, total in totals.items() if total < math.inf}
        assert rows == sorted(rows, key=lambda row: row[1])
        assert table(game, top=3) == rows[:3]
        only = openers_of(game)[::2]
        assert table(game, only=only) == [row for row in rows if row[0] in only]
        if rows:
            assert build_tree(game, OPTIMAL).opener == rows[0][0]


@pytest.mark.long
@pytest.mark.parametrize("name", ["entropy", "minimax", "letters", "recursive"])
def test_another_strategys_table_has_the_totals_of_its_trees(name):
    strategy = strategy_named(name)
    for game in games(8):
        rows = table(game, strategy)
        trees = {word: build_tree(game, strategy, [word]) for word in openers_of(game)}
        assert dict(rows) == {word: verify(tree).as_json()["total"] for word, tree in trees.items()}
        assert table(game, strategy, top=2) == rows[:2]


def test_tied_openers_come_in_one_order_with_any_number_of_workers():
    for game in games(5, answers=30, max_guesses=9):
        assert table(game, top=6, jobs=2) == table(game)[:6]


def test_the_table_is_parquet_with_each_openers_split(tmp_path):
    out, only = tmp_path / "openers.parquet", every(20)[3:6]
    command = ["openers", *sliced_game(tmp_path), "--out", out, "--only", ",".join(only).upper()]
    rows = json_of(build(*command, "--json"))["openers"]
    assert pl.read_parquet(out)["total"].to_list() == [row["total"] for row in rows]
    assert {row["opener"]: row["groups"] for row in rows} == {
        word: len({colours(word, answer) for answer in every(20)}) for word in only
    }
    assert "ZZZZZ is not among" in error_of(build(*command[:-1], "zzzzz"))


def test_live_moves_rankings_and_explanations_follow_the_exact_totals():
    for game in games(150):
        advisor = advisor_of(loaded=game, strategy="optimal")
        clue, left, totals = after_a_clue(game)
        if game.max_guesses == 2:
            assert advisor.advise([clue]).guess == left[0]
            continue
        if (least := min(totals.values())) == math.inf:
            with pytest.raises(NoResult, match="no play is sure"):
                advisor.advise([clue])
            continue
        advice = advisor.advise([clue])
        assert totals[advice.guess] == least
        assert advice.expected == pytest.approx(least / sum(map(game.weight.get, left)))
        ranked = [split.word for split in advisor.rank([clue], len(totals)).splits]
        assert ranked[0] == advice.guess
        assert [totals[word] for word in ranked] == sorted(totals.values()), (game, clue)
        assert [split.word for split in advisor.rank([clue], 3).splits] == ranked[:3]
        for place in {0, len(ranked) // 2, len(ranked) - 1}:
            assert advisor.explain([ranked[place]], [clue]).splits[0].rank == place + 1


@pytest.mark.parametrize("strategy", [OPTIMAL, RECURSIVE], ids=lambda strategy: strategy.name)
@pytest.mark.long
def test_a_game_played_live_makes_the_moves_of_the_tree(strategy):
    small = [random_game(seed, max_guesses=12) for seed in range(30)]
    for game in small + [random_game(seed, answers=45, max_guesses=12) for seed in range(4)]:
        stored = advisor_of(loaded=build_tree(game, strategy))
        live = advisor_of(loaded=game, strategy=strategy.name)
        for answer in game.answers[:: 1 + len(game.answers) // 4]:
            assert live.solve(answer).clues == stored.solve(answer).clues


@pytest.mark.parametrize("name", ["optimal", "recursive"])
def test_the_commands_search_a_position_off_the_tree(name):
    clue, options = f"fuzzy:{colours('fuzzy', 'happy')}", ["--strategy", name, "--json"]
    move = json_of(guesstree("next", clue, *options))
    assert move["source"] == "live"
    assert 2 < move["expected"] < 4
    ranking = json_of(guesstree("rank", clue, "--top", 2, *options))["ranking"]
    assert ranking[0]["word"] == move["guess"]
