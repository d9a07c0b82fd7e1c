"""Certificates of small games, whose true totals come from the exhaustive search."""

import ast
import copy
import json
import random
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import guesstree as api
import guesstree_check as checker
from exhaustive import Exhaustive, random_game, trap_game
from guesstree.building.certificate import write_certificate
from guesstree.building.whole import build_tree, counted_total
from guesstree.building.work import Work
from guesstree.engine import prover
from guesstree.engine.score import NoTree
from guesstree.engine.strategies import ENTROPY, OPTIMAL, SAFEST
from guesstree.errors import NoResult
from guesstree.trees.replay import FaultyTree
from guesstree.trees.store import save_tree
from guesstree.trees.tree import Proof
from running import every, sliced_game
from support import BUILD, build, error_of, run, write_list

pytestmark = pytest.mark.long  # the checker takes a while to compile

ALONE = Work(jobs=1)
CHECK = Path(BUILD).with_name("guesstree-check")


def proved_tree(seed):
    """A tree for any mode, weights, limit, cost of a loss and opening; or None if there is none."""
    rng, game = random.Random(seed), trap_game(seed) if seed % 2 else random_game(seed)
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
    save_tree(tree, folder / "tree.json")
    write_certificate(tree, folder / "proof", ALONE)
    return checker.read_tree(folder / "tree.json"), *checker.read_certificate(folder / "proof")


def refusal(*files):
    with pytest.raises(checker.Refused) as refused:
        checker.check(*files)
    return str(refused.value)


def check_games(seeds, folder, most_raised=1000):
    """Return what the games' certificates covered."""
    covered = set()
    for tree in filter(None, map(proved_tree, seeds)):
        fields, header, bounds, steps = files_of(tree, folder)
        assert checker.check(fields, header, bounds, steps).startswith("Proved")
        game, loss_cost = tree.game, tree.settings.get("loss_cost")
        if tree.strategy == "optimal":
            price = loss_cost - game.max_guesses if loss_cost else float("inf")
            assert bounds[0] == Exhaustive(game, price=price).total(*header["opening"])
        for claim in random.Random(0).sample(range(len(bounds)), min(len(bounds), most_raised)):
            refusal(fields, header, bounds + (np.arange(len(bounds)) == claim), steps)
        covered |= {str(game.mode), tree.strategy, f"{len(header['opening'])} fixed"}
        covered |= {"lost"} if tree.lost else set()
        covered |= {"deep"} if (steps[:, 0] > 0).any() and not header["opening"] else set()
    return covered


EVERY_KIND = {"normal", "hard", "strict", "optimal", "safest", "lost", "deep"}
EVERY_KIND |= {f"{count} fixed" for count in range(4)}


def test_a_true_claim_is_accepted_and_no_bound_can_be_raised(tmp_path):
    assert check_games(range(200), tmp_path) == EVERY_KIND


def test_so_it_is_for_thousands_of_games(tmp_path):
    assert check_games(range(200, 2400), tmp_path, most_raised=4) == EVERY_KIND


@pytest.mark.parametrize("mode", ["normal", "hard", "strict"])
def test_larger_games_with_few_rows_to_start_from(mode, tmp_path, monkeypatch):
    monkeypatch.setattr(prover.Prover._written, "__defaults__", (64,))
    game = api.load_game(every(8), every(30, "guesses"), mode=mode, max_guesses=5)
    fields, header, bounds, steps = files_of(
        build_tree(game, replace(OPTIMAL, loss_cost=9), (), ALONE), tmp_path
    )
    assert len(bounds) > 64
    checker.check(fields, header, bounds, steps)
    for claim in random.Random(0).sample(range(len(bounds)), 20):
        refusal(fields, header, bounds + (np.arange(len(bounds)) == claim), steps)


def test_a_worse_tree_or_other_lists_are_refused(tmp_path):
    worse_trees = 0
    for tree in filter(None, map(proved_tree, range(150))):
        fields, *certificate = files_of(tree, tmp_path)
        extra = "z" * tree.game.length
        for change in ({"guesses": [*fields["guesses"], extra]}, {"max_guesses": 99}):
            assert "other lists or rules" in refusal(fields | change, *certificate)
        assert "no proof" in refusal(fields | {"proof": "none"}, *certificate)
        if certificate[0]["opening"]:
            assert "another opening" in refusal(fields | {"proof": "full"}, *certificate)

        opening = tree.opening if tree.proof == Proof.OPENER else ()
        worse = replace(tree, moves=build_tree(tree.game, ENTROPY, opening, ALONE).moves)
        if counted_total(worse) > counted_total(tree):
            worse_trees += 1
            refusal(fields | {"moves": worse.moves}, *certificate)
            if worse.may_lose or not worse.lost:
                with pytest.raises(FaultyTree):
                    write_certificate(worse, tmp_path / "false", ALONE)
    assert worse_trees > 10


def test_no_tampering_makes_a_false_bound_pass(tmp_path):
    """The tree is worse than the best, so no certificate for it can be sound."""
    tried = 0
    for seed in range(0, 400, 2):
        rng, game = random.Random(seed), random_game(seed, max_guesses=5)
        best = build_tree(game, replace(OPTIMAL, loss_cost=20), (), ALONE)
        other = build_tree(game, replace(OPTIMAL, loss_cost=20), [rng.choice(game.guesses)], ALONE)
        fields, header, bounds, steps = files_of(best, tmp_path)
        if counted_total(other) == counted_total(best) or not len(steps):
            continue
        fields["moves"], bounds[0] = other.moves, counted_total(other)
        for _ in range(10):
            changed, raised = steps.copy(), bounds.copy()
            changed[rng.randrange(len(steps)), rng.randrange(4)] += rng.choice([-1, 1])
            raised[rng.randrange(len(bounds))] += rng.randrange(3)
            refusal(fields, header, raised, rng.choice([changed, steps, steps.repeat(2, axis=0)]))
            tried += 1
    assert tried > 300


def test_a_tree_that_breaks_the_rules_is_refused(tmp_path):
    game = random_game(5, answers=30, probes=30, max_guesses=9, mode="strict")
    fields, *certificate = files_of(build_tree(game, OPTIMAL, (), ALONE), tmp_path)
    cheating, cut = copy.deepcopy(fields), copy.deepcopy(fields)
    next(iter(cheating["moves"]["then"].values()))["guess"] = fields["opener"]
    cut["moves"]["then"].popitem()
    assert "not allowed" in refusal(cheating, *certificate)
    assert "no move" in refusal(cut, *certificate)


def test_totals_beyond_64_bits_are_refused_and_not_wrapped(tmp_path):
    game = replace(random_game(1, answers=9, max_guesses=1), weights=(10**12,) * 9)
    with pytest.raises(NoResult, match="64 bits"):
        write_certificate(build_tree(game, SAFEST, (), ALONE), tmp_path / "proof", ALONE)


def test_the_checker_imports_nothing_of_ours():
    imports = ast.walk(ast.parse(Path(checker.__file__).read_text()))
    names = {
        (getattr(node, "module", None) or node.names[0].name).partition(".")[0]
        for node in imports
        if isinstance(node, ast.Import | ast.ImportFrom)
    }
    assert names - sys.stdlib_module_names == {"numpy", "numba"}


def test_the_commands_and_their_exit_codes(tmp_path, capsys):
    words = [word.replace("e", "é") for word in every(40)]
    lists = ["--answers", write_list(tmp_path / "words.txt", words), "--ignore-accents"]
    tree, proof, cut = (str(tmp_path / name) for name in ("tree.json", "proof", "cut"))
    assert build("tree", *lists, "--out", tree, "--certificate", proof).returncode == 0
    assert checker.main([tree, proof]) == 0
    assert f"{len(words)} answers" in capsys.readouterr().out

    content = Path(proof).read_bytes()
    for length in range(0, len(content), 37):
        Path(cut).write_bytes(content[:length])
        assert checker.main([tree, cut]) == 2
    assert [checker.main(files) for files in ([proof, tree], [tree, "absent"], [tree])] == [2] * 3
    Path(tree).write_text(json.dumps(json.loads(Path(tree).read_text()) | {"mode": "hard"}))
    assert checker.main([tree, proof]) == 1
    assert all(line.startswith("error: ") for line in capsys.readouterr().err.splitlines())

    for options, cause in (
        (["--strategy", "entropy", "--certificate", proof], "proves nothing"),
        (["--certificate", tree], "would replace"),
        (["--certificate", lists[1]], "would replace"),
    ):
        assert cause in error_of(build("tree", *lists, "--out", tree, *options))


def test_the_bytes_are_the_same_for_any_number_of_workers(tmp_path):
    job = ["tree", *sliced_game(tmp_path, 3, 3), "--out", tmp_path / "tree.json", "--certificate"]
    for jobs in (1, 3):
        assert build(*job, tmp_path / f"{jobs}", "--jobs", jobs).returncode == 0
    assert (tmp_path / "1").read_bytes() == (tmp_path / "3").read_bytes()
    assert run(CHECK, tmp_path / "tree.json", tmp_path / "3").stdout.startswith("Proved")
