"""`search`, the strategy of a player's moves: the least value, within a fixed amount of work."""

from dataclasses import replace

import pytest

from exhaustive import Exhaustive, rare_game, small_games, trap_game
from guesstree.building.proofs import prove
from guesstree.building.whole import build_tree, counted_total
from guesstree.building.work import Work
from guesstree.engine import beam, bounded, order
from guesstree.engine.limit import MOVE_WORK, Limit
from guesstree.engine.pool import Pool
from guesstree.engine.score import DEAREST
from guesstree.engine.strategies import SEARCH
from guesstree.rules.position import Position
from guesstree.trees.referee import verify
from guesstree.trees.store import load_tree, save_tree
from support import advisor_of, game_of, guesstree, json_of

TRAP = "notes:bbbgg"  # on `likely`, far more work to prove than a move gets


def without_the_lightest(game):
    least = max(game.weights) / 50 if game.reserve and game.weights else 0
    return game.without(frozenset(w for w, weight in game.weight.items() if weight < least))


def test_the_default_move_has_the_least_value_over_all_the_words_by_the_exhaustive_search():
    losing = misled = 0
    for game in small_games(160):
        advice, oracle = advisor_of(loaded=game).advise(), Exhaustive(game, price=14)
        assert advice.proved
        assert oracle.total(advice.guess) == oracle.total(), game
        assert advice.value == pytest.approx(oracle.total() / Position.of(game).weight)
        for_heavy = Exhaustive(without_the_lightest(game), price=14)
        tied = (g for g in game.guesses if for_heavy.total(g) == for_heavy.total())
        misled += any(oracle.total(guess) > oracle.total() for guess in tied)
        losing += advice.win_chance < 1
    assert losing > 30
    assert misled > 5


def test_safest_loses_least_over_all_the_words():
    for game in small_games(40):
        advice = advisor_of(loaded=game, strategy="safest").advise()
        oracle = Exhaustive(game, price=DEAREST)
        assert advice.proved
        assert oracle.total(advice.guess) == oracle.total(), game


def test_a_move_that_is_not_proved_still_counts_the_lightest_words(monkeypatch):
    monkeypatch.setattr(bounded, "MOST_PROVED", 0)
    for game in map(rare_game, range(80)):
        advice, oracle = advisor_of(loaded=game).advise(), Exhaustive(game, price=14)
        assert not advice.proved
        assert oracle.total(advice.guess) == oracle.total(), game


def test_a_trap_of_eighteen_words_is_proved_to_lose_just_one():
    advice = advisor_of("likely").advise("pills:bgggg")
    assert (advice.proved, advice.remaining) == (True, 18)
    assert advice.win_chance == pytest.approx(17 / 18)


def test_the_chance_and_the_guesses_to_expect_are_those_of_following_the_advice():
    for game in small_games(40):
        advisor, weight = advisor_of(loaded=game), Position.of(game).weight
        games = [(game.weight[answer] / weight, advisor.solve(answer)) for answer in game.answers]
        advice = advisor.advise()
        assert advice.win_chance == pytest.approx(sum(p for p, each in games if each.solved))
        played = sum(p * min(len(each.clues), game.max_guesses) for p, each in games)
        assert advice.expected == pytest.approx(played)


@pytest.mark.parametrize("extra", [None, 1])
def test_a_tree_has_the_least_total_for_all_the_words(extra):
    for game in small_games(60):
        strategy = replace(SEARCH, loss_cost=extra and game.max_guesses + extra)
        tree = build_tree(game, strategy)
        assert tree.proof == "full"
        assert counted_total(tree) == Exhaustive(game, price=extra or 14).total()
        prove(tree, Work(jobs=1))


def test_a_stored_tree_whose_proof_left_rare_words_out_opens_and_claims_none(tmp_path):
    game = next(game for game in small_games(9) if game.has_rare_words)
    built = build_tree(game, SEARCH)
    save_tree(replace(built, strategy="search"), tmp_path / "old.json")
    stored = load_tree(tmp_path / "old.json").tree
    assert (stored.moves, stored.proof) == (built.moves, "none")
    assert not advisor_of(tree=tmp_path / "old.json").advise().proved


def test_where_no_proof_is_in_reach_narrow_searches_still_see_a_trap(monkeypatch):
    monkeypatch.setattr(bounded, "MOST_PROVED", 0)
    for seed in range(30):
        game = replace(trap_game(seed), reserve=(), weights=None)
        advice, oracle = advisor_of(loaded=game).advise(), Exhaustive(game, price=14)
        assert not advice.proved
        assert oracle.total(advice.guess) == oracle.total()


def test_with_too_many_words_to_set_out_the_heaviest_still_show_a_trap(monkeypatch):
    searched = 0
    for seed in range(30):
        game = replace(trap_game(seed), reserve=(), weights=None)
        light = game.answers[-1]
        heavy = Exhaustive(game.without(frozenset([light])), price=14)
        weights = tuple(1 if word == light else 4 for word in game.answers)
        pool = Pool.of(Position.of(replace(game, weights=weights)))
        monkeypatch.setattr(beam, "MOST_BYTES", beam.bytes_of(pool) - 1)
        leaders = beam.leaders(pool, 14, 1, Limit(work=MOVE_WORK))
        assert bool(leaders) == (pool.weight >= 20)
        for guess in leaders:
            assert heavy.total(pool.lexicon.words[guess]) == heavy.total()
            searched += 1
    assert searched > 5


def test_an_estimate_is_the_exact_value_in_a_small_game_however_its_groups_are_bundled(monkeypatch):
    monkeypatch.setattr(beam, "MOST_BYTES", 60)
    monkeypatch.setattr(beam, "_LEFT_OUT", 0)
    for seed in range(20):
        game = replace(trap_game(seed), reserve=())
        pool, oracle = Pool.of(Position.of(game)), Exhaustive(game, price=14)
        for guess, word in enumerate(pool.lexicon.words):
            estimate = beam.estimate(pool, guess, 14, Limit(work=MOVE_WORK))
            assert estimate.value == pytest.approx(oracle.total(word) / pool.weight)


def test_a_list_too_long_to_rank_gets_a_move_from_a_shortlist_that_is_nearly_as_good(monkeypatch):
    monkeypatch.setattr(beam, "MOST_BYTES", 0)
    monkeypatch.setattr(order, "MOST_PATTERNS", 0)
    monkeypatch.setattr(order, "SAMPLED_PATTERNS", 200_000)
    advisor = advisor_of()
    (own,) = advisor.explain([advisor.advise("fuzzy:bbbbb").guess], "fuzzy:bbbbb").splits
    assert own.bits > advisor.rank("fuzzy:bbbbb", 1).splits[0].bits - 0.1


def test_with_no_room_for_any_search_the_move_is_that_of_entropy(monkeypatch):
    monkeypatch.setattr(beam, "MOST_BYTES", 0)
    advice = advisor_of().advise("adieu:bbbbb")
    assert advice.guess == advisor_of(strategy="entropy").advise("adieu:bbbbb").guess
    assert (advice.proved, advice.win_chance, advice.win_estimate) == (False, None, None)


@pytest.mark.long
def test_a_position_too_hard_to_prove_says_so_and_always_gets_the_same_move():
    flags = [TRAP, "--answers", "likely"]
    advisor = advisor_of("likely")
    advisor.advise("adieu:bbbbb")
    advice = json_of(guesstree("next", *flags, "--json"))
    assert not advice["proved"]
    assert advice == advisor.advise(TRAP).as_json()
    assert advice["guess"] == advisor.suggest(advisor.position(TRAP)).splits[0].word
    assert "(proved the best)" not in guesstree("next", *flags).stdout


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
