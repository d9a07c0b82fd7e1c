"""Certificates under counts and peaks, and the symmetries that they may rest on."""

import copy
import random
from dataclasses import replace

import numpy as np
import pytest

import guesstree_check as checker
from certified import ALONE, files_of, passed_off, proved_tree, refusal
from exhaustive import Exhaustive, by_rule, code_game, random_game, trap_game
from guesstree.building.whole import build_tree
from guesstree.engine.strategies import OPTIMAL
from guesstree.rules.feedback import COLOURS, COUNTS, PEAKS
from guesstree.rules.game import new_game
from guesstree.rules.modes import Mode
from guesstree.rules.words import WordList
from small_trees import sealed
from support import game_of

pytestmark = pytest.mark.long  # the checker takes a while to compile

KINDS = {
    "counts": lambda seed: by_rule((trap_game if seed % 2 else random_game)(seed), COUNTS),
    "peaks": lambda seed: by_rule((trap_game if seed % 2 else random_game)(seed), PEAKS),
    "codes": code_game,
}


def codes(length, symbols, **options):
    return game_of("codes", length=length, symbols=symbols, feedback="counts", **options)


@pytest.mark.parametrize("kind", KINDS)
def test_a_true_claim_is_accepted_and_no_bound_can_be_raised(kind, tmp_path):
    covered = set()
    for tree in filter(None, (proved_tree(seed, KINDS[kind](seed)) for seed in range(150))):
        fields, header, bounds, steps = files_of(tree, tmp_path)
        game, loss_cost = tree.game, tree.settings.get("loss_cost")
        assert f"feedback is {game.feedback.name}" in checker.check(fields, header, bounds, steps)
        if tree.strategy == "optimal":
            price = loss_cost - game.max_guesses if loss_cost else float("inf")
            assert bounds[0] == Exhaustive(game, True, price).total(*header["opening"])
        for claim in random.Random(0).sample(range(len(bounds)), min(len(bounds), 4)):
            refusal(fields, header, bounds + (np.arange(len(bounds)) == claim), steps)
        covered.add((str(game.mode), "symmetries" in header))
    assert covered >= {("normal", kind == "codes"), ("strict", kind == "codes")}


def test_masterminds_total_is_certified(tmp_path):
    tree = build_tree(codes(4, 6, max_guesses=10), OPTIMAL, (), ALONE)
    assert "no tree has a total below this one's 5625" in checker.check(*files_of(tree, tmp_path))


@pytest.mark.parametrize("feedback", [COLOURS, COUNTS, PEAKS], ids=str)
def test_a_tree_and_its_certificate_prove_nothing_under_another_rules_name(feedback, tmp_path):
    game = replace(codes(3, 3), feedback=feedback)
    fields, header, *arrays = files_of(build_tree(game, OPTIMAL, (), ALONE), tmp_path)
    bare = [{k: v for k, v in each.items() if k != "feedback"} for each in (fields, header)]
    for other in {COLOURS, COUNTS, PEAKS} - {feedback}:
        renamed = other.stamp | {"game": replace(game, feedback=other).digest}
        assert "digest is not" in refusal(sealed(bare[0] | other.stamp), header, *arrays)
        assert "other lists or rules" in refusal(fields, bare[1] | other.stamp, *arrays)
        assert "no move" in refusal(sealed(bare[0] | renamed), bare[1] | renamed, *arrays)
    for name in ("colours", "bulls"):
        assert "no feedback" in refusal(sealed(fields | {"feedback": name}), header, *arrays)


def test_a_claim_needs_its_symmetries_and_is_refused_with_a_false_one(tmp_path):
    fields, header, *arrays = files_of(build_tree(codes(4, 4), OPTIMAL, (), ALONE), tmp_path)
    assert "fails for the guess" in refusal(fields, header | {"symmetries": []}, *arrays)
    later = next(claim for each in header["symmetries"] for claim in each["claims"] if claim)
    for places, letters, claims, cause in (
        ([0, 0, 2, 3], {}, [0], "false symmetry"),
        ([0, 1], {}, [0], "false symmetry"),
        ([0, 1, 2, 3], {"1": "2"}, [0], "false symmetry"),
        ([0, 1, 2, 3], {"1": "5", "5": "1"}, [0], "false symmetry"),
        ([1, 2, 3, 0], {"1": "2", "2": "3", "3": "4", "4": "1"}, [later], "false symmetry"),
        ([0, 1, 2, 3], {}, [-1], "has no claim"),
        ([0, 1, 2, 3], {}, [0.0], "wrong type"),
    ):
        forged = copy.deepcopy(header)
        forged["symmetries"].append({"places": places, "letters": letters, "claims": claims})
        assert cause in refusal(fields, forged, *arrays)


WORDS = ("11", "12", "21", "22")


@pytest.mark.parametrize(
    "game",
    [
        new_game(WordList(WORDS, (1, 1, 1, 9)), feedback=COUNTS),
        new_game(WordList(WORDS[1:]), WORDS, feedback=COUNTS),
        new_game(WordList(WORDS), feedback=PEAKS),
        new_game(WordList(WORDS), reserve=["11"], feedback=COUNTS),
        new_game(WordList(WORDS[1:3]), WORDS, mode=Mode.STRICT, feedback=COUNTS),
    ],
    ids=["a weight", "an answer", "the rule", "a reserve", "the mode"],
)
def test_a_swap_of_symbols_is_no_symmetry_if_one_thing_does_not_follow_it(game, tmp_path):
    fields, header, *arrays = files_of(build_tree(game, OPTIMAL, (), ALONE), tmp_path)
    swap = {"places": [0, 1], "letters": {"1": "2", "2": "1"}, "claims": [0]}
    assert "false symmetry" in refusal(fields, header | {"symmetries": [swap]}, *arrays)


def test_symmetries_do_not_pass_a_worse_opener_off_as_the_best(tmp_path):
    game = codes(3, 4)
    _, header, bounds, steps = files_of(best := build_tree(game, OPTIMAL, (), ALONE), tmp_path)
    worse = passed_off(build_tree(game, OPTIMAL, ["111"], ALONE), best)
    bounds[0] = Exhaustive(game, hurried=True).total("111")
    assert "claim 0 fails" in refusal(worse, header, bounds, steps)
