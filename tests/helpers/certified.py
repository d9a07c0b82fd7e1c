"""Small proved trees with their certificates, and the means to forge them."""

import json
import random
from dataclasses import replace

import pytest

import guesstree_check as checker
from exhaustive import random_game, trap_game
from guesstree.building.certificate import write_certificate
from guesstree.building.whole import build_tree
from guesstree.building.work import Work
from guesstree.engine.score import NoTree
from guesstree.engine.strategies import OPTIMAL, SAFEST
from guesstree.trees.referee import verify
from guesstree.trees.store import save_tree, tree_text
from guesstree.trees.tree import Proof
from small_trees import sealed

ALONE = Work(jobs=1)


def proved_tree(seed, game=None):
    """A tree for any mode, weights, limit, cost of a loss and opening; or None if there is none."""
    rng, game = random.Random(seed), game or (trap_game(seed) if seed % 2 else random_game(seed))
    loss_cost = rng.choice([None, game.max_guesses + 1, game.max_guesses + 14])
    strategy = replace(OPTIMAL, loss_cost=loss_cost)
    if max(game.weights or [1]) < 10**4 and rng.random() < 0.2:
        strategy = SAFEST
    opening = rng.sample(game.guesses, min(rng.choice([0, 0, 0, 1, 1, 2, 3]), game.max_guesses))
    try:
        return build_tree(game, strategy, opening, ALONE)
    except NoTree:
        return None


def files_of(tree, folder):
    """The tree's fields, and its certificate's header, bounds and steps."""
    save_tree(tree, folder / "tree.json")
    write_certificate(tree, folder / "proof", ALONE)
    return checker.read_tree(folder / "tree.json"), *checker.read_certificate(folder / "proof")


def passed_off(other, tree):
    """The fields of another tree for the same game, with its own figures and this one's claim."""
    fields = json.loads(tree_text(verify(replace(other, proof=Proof.NONE))))
    return sealed(
        fields | {"strategy": tree.strategy, "settings": tree.settings, "proof": tree.proof.value}
    )


def refusal(*files):
    with pytest.raises(checker.Refused) as refused:
        checker.check(*files)
    return str(refused.value)
