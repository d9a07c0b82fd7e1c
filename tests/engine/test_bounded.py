"""`search`, the strategy of a player's moves: the safest, within a fixed amount of work."""

import random
from dataclasses import replace

import pytest

from exhaustive import Exhaustive, random_game, trap_game
from guesstree.building.proofs import prove
from guesstree.building.whole import build_tree, counted_total
from guesstree.building.work import Work
from guesstree.engine import bounded
from guesstree.engine.score import DEAREST
from guesstree.engine.strategies import SEARCH
from guesstree.rules.position import Position
from guesstree.trees.referee import verify
from support import advisor_of, game_of, guesstree, json_of

TRAP = "adieu:bybgb"  # in hard mode on `likely`, far more work to prove than a move gets


def with_tail(game, seed):
    """The same words, of which some are hundreds of times less likely and one is in reserve."""
    rng = random.Random(seed)
    weights = [1000, *rng.choices([1, 4, 30, 400, 1000], k=len(game.answers) - 2), 1]
    return replace(game, weights=tuple(weights), reserve=game.answers[-1:])


def core_of(game):
    least = max(game.weights) / 50 if game.reserve and game.weights else 0
    return game.without(frozenset(w for w, weight in game.weight.items() if weight < least))


def small_games(count):
    for seed in range(count):
        game = trap_game(seed) if seed % 2 else random_game(seed, max_guesses=2 + seed % 3)
        yield with_tail(game, seed) if seed % 4 < 2 else game


def test_the_default_move_is_the_safest_for_the_core_by_the_exhaustive_search():
    losing = tailed = 0
    for game in small_games(160):
        advice, core = advisor_of(loaded=game).advise(), core_of(game)
        oracle = Exhaustive(core, price=DEAREST)
        assert advice.proved
        assert oracle.total(advice.guess) == oracle.total(), game
        losing, tailed = losing + (oracle.total() >= DEAREST), tailed + (core is not game)
    assert losing > 30
    assert tailed > 60


def test_the_chance_and_the_guesses_to_expect_are_those_of_following_the_advice():
    for game in small_games(40):
        advisor, weight = advisor_of(loaded=game), Position.of(game).weight
        games = [(game.weight[answer] / weight, advisor.solve(answer)) for answer in game.answers]
        advice = advisor.advise()
        assert advice.win_chance == pytest.approx(sum(p for p, each in games if each.solved))
        played = sum(p * min(len(each.clues), game.max_guesses) for p, each in games)
        assert advice.expected == pytest.approx(played)


@pytest.mark.parametrize("extra", [None, 1, 14])
def test_a_tree_has_the_least_total_for_the_core_and_finds_the_tail_too(extra):
    for game in small_games(60):
        strategy = replace(SEARCH, loss_cost=game.max_guesses + extra) if extra else SEARCH
        tree = build_tree(game, strategy)
        assert (tree.proof, verify(tree).answers) == ("full", len(game.answers))
        assert counted_total(tree) == Exhaustive(core_of(game), price=extra or DEAREST).total()
        prove(tree, Work(jobs=1))


def test_where_no_proof_is_in_reach_narrow_searches_still_see_a_trap(monkeypatch):
    monkeypatch.setattr(bounded, "MOST_CANDIDATES", 0)
    for seed in range(30):
        game = replace(trap_game(seed), reserve=(), weights=None)
        advice, oracle = advisor_of(loaded=game).advise(), Exhaustive(game, price=DEAREST)
        assert (advice.proved, advice.win_chance) == (False, None)
        assert oracle.total(advice.guess) == oracle.total()
        lost = oracle.total() // DEAREST / len(game.answers)
        assert advice.win_estimate == pytest.approx(1 - lost)


def test_with_no_room_for_any_search_the_move_is_that_of_entropy(monkeypatch):
    monkeypatch.setattr(bounded, "MOST_BYTES", 0)
    advice = advisor_of().advise("adieu:bbbbb")
    assert advice.guess == advisor_of(strategy="entropy").advise("adieu:bbbbb").guess
    assert (advice.proved, advice.win_chance, advice.win_estimate) == (False, None, None)


def test_a_position_too_hard_to_prove_says_so_and_always_gets_the_same_move():
    flags = [TRAP, "--answers", "likely", "--mode", "hard"]
    advisor = advisor_of("likely", mode="hard")
    advisor.advise("adieu:bbbbb")
    advice = json_of(guesstree("next", *flags, "--json"))
    assert not advice["proved"]
    assert advice == advisor.advise(TRAP).as_json()
    assert advice["guess"] == advisor.suggest(advisor.position(TRAP)).splits[0].word
    assert "not proved" in guesstree("next", *flags).stdout


def test_a_tree_with_a_branch_that_was_not_proved_claims_no_proof(monkeypatch):
    game = game_of(game_of().answers[::6])
    assert build_tree(game, SEARCH, ["fuzzy"]).proof == "opener"
    monkeypatch.setattr(bounded, "BRANCH_SHARE", 1e-6)
    tree = build_tree(game, SEARCH, ["fuzzy"])
    assert (tree.strategy, tree.proof, verify(tree).answers) == (
        "search",
        "none",
        len(game.answers),
    )


def test_rank_keeps_entropy_and_a_bonus_alone_asks_for_it():
    assert advisor_of().rank("adieu:bbbbb", 1).strategy == "entropy"
    assert advisor_of().advise("adieu:bbbbb").strategy == "search"
    assert advisor_of(bonus=0.5).advise("adieu:bbbbb").strategy == "entropy"
