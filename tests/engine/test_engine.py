"""One question for every puzzle, one order of scores, and one limit that every search obeys."""

import time
from dataclasses import replace
from itertools import count

import pytest

from exhaustive import Exhaustive, random_game
from guesstree.engine.engine import Engine
from guesstree.engine.limit import Limit, OutOfWork, Stopped
from guesstree.engine.score import DEAREST, Score
from guesstree.engine.searcher import Searcher
from guesstree.engine.strategies import ENTROPY, OPTIMAL, RECURSIVE, SAFEST, SEARCH, SHORTEST
from guesstree.rules.position import Position
from support import advisor_of

#: Each way to find a move, with a position that takes it more than a few steps.
QUESTIONS = {
    "entropy": (ENTROPY, 1, "fuzzy:bbbbb"),
    "optimal": (OPTIMAL, 1, "fuzzy:bbbbb"),
    "recursive": (RECURSIVE, 1, "fuzzy:bbbbb"),
    "search": (SEARCH, 1, "adieu:bbbbb"),
    "narrow searches": (SEARCH, 1, "fuzzy:bbbbb"),
    "boards": (SEARCH, 2, "fuzzy:bbbbb/bbbbg"),
    "an endgame": (SEARCH, 2, "crane:ybybb/bbbbb moist:bbbby/bbybg"),
    "the adversary": (SHORTEST, 1, "fuzzy:bbbbb"),
}


def question(name):
    strategy, boards, clues = QUESTIONS[name]
    return Engine(strategy), advisor_of(boards=boards).position(clues)


def test_a_score_is_better_for_a_lower_value_and_among_equals_for_fewer_losses():
    quick, safe, risky, slow = (Score.of(*x, 14) for x in [(0.01, 2), (0, 3), (1 / 14, 2), (0, 4)])
    assert sorted([slow, risky, safe, quick]) == [quick, safe, risky, slow]
    assert not safe < replace(safe, estimated=True)


@pytest.mark.parametrize("name", QUESTIONS)
def test_every_search_stops_at_its_deadline(name):
    engine, position = question(name)
    with pytest.raises(Stopped):
        engine.analyse(position, Limit(deadline=time.time() - 1))


@pytest.mark.parametrize("name", sorted(set(QUESTIONS) - {"entropy"}))
def test_every_search_stops_when_it_is_cancelled_on_its_way(name):
    engine, position = question(name)
    looks = count()
    with pytest.raises(Stopped):
        engine.analyse(position, Limit(cancelled=lambda: next(looks) >= 2))


@pytest.mark.parametrize("name", ["search", "an endgame", "the adversary"])
def test_with_no_work_allowed_a_players_move_still_comes_but_is_not_proved(name):
    engine, position = question(name)
    hasty = engine.analyse(position, Limit(work=0))
    assert hasty.guess in position.game.guesses
    assert not hasty.proved
    assert engine.analyse(position, Limit(work=10**10)).proved


@pytest.mark.parametrize("name", ["optimal", "recursive"])
def test_an_exact_search_gives_no_answer_rather_than_overrun_its_work(name):
    engine, position = question(name)
    with pytest.raises(OutOfWork):
        engine.analyse(position, Limit(work=1000))


def test_a_kept_engine_lays_a_game_out_once_and_scores_each_position_exactly(monkeypatch):
    tables, lay_out = [], Searcher.__init__
    monkeypatch.setattr(Searcher, "__init__", lambda *a, **k: tables.append(lay_out(*a, **k)))
    later = 0
    for seed in range(30):
        game = random_game(seed, answers=14, max_guesses=4)
        start, oracle = Position.of(game), Exhaustive(game, price=DEAREST)
        engine = Engine(SAFEST, keep=start)
        tables.clear()
        lost, guesses = divmod(oracle.total(), DEAREST)
        score = engine.analyse(start).score
        assert (score.lost, score.guesses) == pytest.approx(
            (lost / start.weight, guesses / start.weight)
        )
        groups = [g for g in start.split(game.guesses[0]).values() if len(g.candidates) > 2]
        analyses = list(map(engine.analyse, groups))
        assert len(tables) == 1
        assert analyses == list(map(Engine(SAFEST).analyse, groups))
        later += len(groups)
    assert later > 15
