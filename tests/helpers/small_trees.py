"""One small game and two trees for it, worked out by hand."""

import hashlib
import json

from guesstree.rules.game import new_game
from guesstree.rules.modes import Mode
from guesstree.rules.words import WordList
from guesstree.trees.store import save_tree
from guesstree.trees.tree import Proof, Tree

ANSWERS = ("batch", "catch", "hatch", "latch", "match", "patch")
GUESSES = ("blimp", "watch")


def game(weights=None, scale=1, mode="normal", max_guesses=6):
    return new_game(WordList(ANSWERS, weights, scale), GUESSES, Mode(mode), max_guesses)


def probing(proof="none", **rules):
    """BLIMP first: two guesses for each answer, but three for HATCH. A total of 13."""
    then = {
        "bbbbb": {"guess": "catch", "then": {"bgggg": {"guess": "hatch"}}},
        "bbbby": {"guess": "patch"},
        "bbbyb": {"guess": "match"},
        "bybbb": {"guess": "latch"},
        "gbbbb": {"guess": "batch"},
    }
    return Tree(game(**rules), {"guess": "blimp", "then": then}, "entropy", proof=Proof(proof))


def plodding(proof="none", **rules):
    """The answers in turn, which takes 1, 2, ... 6 guesses. A total of 21."""
    moves = {"guess": ANSWERS[-1]}
    for answer in reversed(ANSWERS[:-1]):
        moves = {"guess": answer, "then": {"bgggg": moves}}
    return Tree(game(**rules), moves, "score", proof=Proof(proof))


def sealed(fields):
    """A tree's fields with the checksum that docs/formats.md describes."""
    others = {name: value for name, value in fields.items() if name != "checksum"}
    text = json.dumps(others, ensure_ascii=False, separators=(",", ":"), sort_keys=True)
    return others | {"checksum": hashlib.sha256(text.encode()).hexdigest()}


def saved(tree, path):
    save_tree(tree, path)
    return path
