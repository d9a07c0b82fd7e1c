"""With next to no work for a task, even small games are divided, many levels deep."""

import math
from contextlib import suppress
from dataclasses import replace
from itertools import count

import pytest

from exhaustive import Exhaustive, random_game, small_games
from guesstree.building import division
from guesstree.building.checkpoint import Checkpoint
from guesstree.building.opener_table import rank_openers
from guesstree.building.whole import build_tree, counted_total
from guesstree.building.work import Work
from guesstree.engine.score import DEAREST, NoTree
from guesstree.engine.strategies import OPTIMAL, SAFEST

#: Each strategy with the exhaustive search's price for a loss, where a game has so many guesses.
QUESTIONS = [
    lambda limit: (OPTIMAL, math.inf),
    lambda limit: (replace(OPTIMAL, loss_cost=limit + 2), 2),
    lambda limit: (SAFEST, DEAREST),
]


@pytest.fixture
def kinds(monkeypatch):
    """Every name that goes into a checkpoint, by its first word and its depth."""
    seen, add = [], Checkpoint.add

    def watched(self, results):
        seen.extend((name.split()[0], name.count("/")) for name in results)
        add(self, results)

    monkeypatch.setattr(Checkpoint, "add", watched)
    return seen


def tree_or_none(*arguments):
    with suppress(NoTree):
        return build_tree(*arguments)


@pytest.mark.parametrize(("jobs", "work"), [(1, 1), (3, 300)])
def test_a_divided_search_finds_the_least_total_and_the_same_moves(jobs, work, monkeypatch, kinds):
    for seed, game in enumerate(small_games(24)):
        strategy, price = QUESTIONS[seed % 3](game.max_guesses)
        search = Exhaustive(game, price=price)
        for opening in [(), game.guesses[:1], game.guesses[-2:]]:
            whole = tree_or_none(game, strategy, opening, Work(1))
            with monkeypatch.context() as patch:
                patch.setattr(division, "TASK_WORK", work)
                divided = tree_or_none(game, strategy, opening, Work(jobs))
            assert (counted_total(divided) if divided else math.inf) == search.total(*opening)
            assert not whole or (divided.moves, divided.proof) == (whole.moves, whole.proof)
    assert {("long", 0), ("long", 1), ("guess", 1)} <= set(kinds)


@pytest.mark.parametrize(("top", "after"), [(3, 0), (3, 1), (None, 0)])
def test_a_table_of_divided_openers_has_the_least_totals(top, after, monkeypatch):
    monkeypatch.setattr(division, "TASK_WORK", 1)
    game = random_game(5, answers=11, probes=3, max_guesses=5, mode="normal")
    fixed, search = game.guesses[:after], Exhaustive(game)
    totals = {word: search.total(*fixed, word) for word in game.guesses[after:]}
    rows = rank_openers(game, OPTIMAL, top, (), Work(2), fixed).openers
    assert [row.total for row in rows] == sorted(map(game.in_units, totals.values()))[:top]
    assert all(row.total == game.in_units(totals[row.opener]) for row in rows)


@pytest.mark.parametrize("given", [0, 1], ids=["in a race", "from an opener"])
def test_runs_that_are_all_stopped_inside_an_opener_add_up_to_its_tree(
    given, tmp_path, monkeypatch
):
    game = random_game(4, answers=14, probes=2, max_guesses=6, mode="normal")
    opening, out, add = game.guesses[:given], tmp_path / "tree.json", Checkpoint.add
    whole = build_tree(game, OPTIMAL, opening)
    monkeypatch.setattr(division, "TASK_WORK", 1)

    def add_and_soon_stop(self, results):
        is_news = any(self.results.get(name, "") != results[name] for name in results)
        add(self, results)
        if is_news and next(added) == 3:
            raise KeyboardInterrupt

    monkeypatch.setattr(Checkpoint, "add", add_and_soon_stop)
    for runs in range(1000):
        added = count()
        with suppress(KeyboardInterrupt):
            tree = build_tree(game, OPTIMAL, opening, Work(1 + runs % 2, target=out))
            break
    assert runs > 5
    assert (tree.moves, tree.proof) == (whole.moves, whole.proof)
    assert counted_total(tree) == Exhaustive(game, hurried=True).total(*opening)
