from dataclasses import replace

import pytest

from guesstree.rules.clues import parse_clues
from guesstree.rules.position import Position
from guesstree.trees.referee import verify
from guesstree.trees.replay import FaultyTree, replay, total_of
from small_trees import plodding, probing


def test_the_winning_guess_counts_in_a_trees_figures():
    assert verify(probing()).as_json() == {
        "opener": "blimp",
        "answers": 6,
        "total": 13,
        "mean": 13 / 6,
        "worst": 3,
        "lost": 0,
        "distribution": {"2": 5, "3": 1},
        "shares": {"2": 5 / 6, "3": 1 / 6},
        "proof": "none",
        "lost_share": 0,
        "opening": ["blimp"],
        "max_guesses": 6,
        "weighted": False,
    }


def test_weights_count_in_the_total_and_the_mean_in_their_own_units():
    verdict = verify(probing(weights=(5, 5, 25, 5, 5, 5), scale=10))
    assert (verdict.total, verdict.mean, verdict.distribution) == (12.5, 2.5, {2: 5, 3: 1})


def test_games_past_the_limit_are_played_out_and_counted_as_lost():
    verdict = verify(plodding(max_guesses=4))
    assert (verdict.total, verdict.worst, verdict.lost) == (21, 6, 2)


def test_a_tree_that_claims_a_proof_may_lose_no_game():
    with pytest.raises(FaultyTree, match="claims a proof"):
        verify(plodding("opener", max_guesses=4))


def test_an_answer_without_a_move_is_named_with_the_clues_that_lead_to_it():
    tree = probing()
    del tree.moves["then"]["bbbbb"]["then"]
    with pytest.raises(FaultyTree, match="no move for HATCH") as fault:
        verify(tree)
    assert list(map(str, fault.value.clues)) == ["blimp:bbbbb", "catch:bgggg"]


def test_a_move_must_be_among_the_guesses():
    with pytest.raises(FaultyTree, match="CLAMP is not among the guesses"):
        verify(replace(probing(), moves={"guess": "clamp"}))


@pytest.mark.parametrize("mode", ["hard", "strict"])
def test_a_move_must_be_legal_in_the_trees_mode(mode):
    moves = {"guess": "watch", "then": {"bgggg": probing().moves}}
    assert verify(replace(probing(), moves=moves)).total == 19
    with pytest.raises(FaultyTree, match=f"after watch:bgggg, BLIMP is illegal in {mode} mode"):
        verify(replace(probing(mode=mode), moves=moves))


def test_the_mean_from_a_position_counts_only_the_guesses_still_to_play():
    tree = probing()
    position = Position.of(tree.game, parse_clues(["blimp:bbbbb"]))
    assert total_of(replay(tree.moves["then"]["bbbbb"], position), position) == 3
