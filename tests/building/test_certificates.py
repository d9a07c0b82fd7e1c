"""Certificates of small games, whose true totals come from the exhaustive search."""

import ast
import copy
import json
import random
import re
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import guesstree as api
import guesstree_check as checker
from certified import ALONE, files_of, passed_off, proved_tree, refusal
from exhaustive import Exhaustive, random_game
from guesstree.building.certificate import write_certificate
from guesstree.building.whole import build_tree, counted_total
from guesstree.engine import prover
from guesstree.engine.strategies import ENTROPY, OPTIMAL
from guesstree.trees.replay import FaultyTree
from guesstree.trees.store import load_tree
from guesstree.trees.tree import Proof
from running import every, sliced_game
from small_trees import sealed
from support import ROOT, build, error_of, write_list

pytestmark = pytest.mark.long  # the checker takes a while to compile


def test_a_true_claim_is_accepted_and_no_bound_can_be_raised(tmp_path):
    covered = set()
    for tree in filter(None, map(proved_tree, range(400))):
        fields, header, bounds, steps = files_of(tree, tmp_path)
        assert checker.check(fields, header, bounds, steps).startswith("Proved")
        game, loss_cost = tree.game, tree.settings.get("loss_cost")
        if tree.strategy == "optimal":
            price = loss_cost - game.max_guesses if loss_cost else float("inf")
            assert bounds[0] == Exhaustive(game, price=price).total(*header["opening"])
        for claim in random.Random(0).sample(range(len(bounds)), min(len(bounds), 12)):
            refusal(fields, header, bounds + (np.arange(len(bounds)) == claim), steps)
        covered |= {str(game.mode), tree.strategy, f"{len(header['opening'])} fixed"}
        covered |= {"lost"} if tree.lost else set()
        covered |= {"deep"} if (steps[:, 0] > 0).any() and not header["opening"] else set()
    every_kind = {"normal", "hard", "strict", "optimal", "safest", "lost", "deep"}
    assert covered == every_kind | {f"{count} fixed" for count in range(4)}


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


def test_a_worse_tree_gets_no_certificate_and_cannot_borrow_one(tmp_path):
    worse_trees = 0
    for tree in filter(None, map(proved_tree, range(150))):
        opening = tree.opening if tree.proof == Proof.OPENER else ()
        other = build_tree(tree.game, ENTROPY, opening, ALONE)
        worse = replace(tree, moves=other.moves)
        if counted_total(worse) > counted_total(tree) and (worse.may_lose or not worse.lost):
            worse_trees += 1
            assert "it shows only" in refusal(
                passed_off(other, tree), *files_of(tree, tmp_path)[1:]
            )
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
        if counted_total(other) == counted_total(best):
            continue
        _, header, bounds, steps = files_of(best, tmp_path)
        if not len(steps):
            continue
        fields, bounds[0] = passed_off(other, best), counted_total(other)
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
    assert "not allowed" in refusal(sealed(cheating), *certificate)
    assert "no move" in refusal(sealed(cut), *certificate)


@pytest.mark.parametrize(
    ("words", "options"),
    [
        ("limão serão señor sen\u0303as x\u0301enon", {"ignore_accents": True, "own_letters": "ñ"}),
        ("ijzer ijver rijst llan'", {"own_letters": "ij,ll,'"}),
        ("cœur sœur ёршик", {"count_as": "œ=oe,ё=е"}),
        ("заика зайка ёршик", {"ignore_accents": True}),
        ("νομός σωμας שָלומם", {"ignore_accents": True}),
        ("νομος σωμας חלומם", {"own_letters": "ς"}),
        ("बच्चा हिन्दी पानी", {"tiles": "clusters"}),
        ("사과 찌개 나무", {"tiles": "jamo"}),
        ("과일 찌개 한글", {"tiles": "basic-jamo"}),
        ("match mitch mulch", {"first_letter": "m"}),
    ],
)
def test_the_checker_reads_letters_as_the_solver_does(words, options, tmp_path):
    game = api.load_game(words.split(), **options)
    assert len(game.answers) == len(words.split())
    verdict = checker.check(*files_of(build_tree(game, OPTIMAL, (), ALONE), tmp_path))
    assert ("differ from the spelling" in verdict) == ("first_letter" not in options)


@pytest.mark.parametrize("name", ["greek-tree-1.json", "russian-tree-2.json"])
def test_the_checker_reads_an_older_trees_letters_as_they_were_then(name, tmp_path):
    path = ROOT / "tests" / "samples" / name
    tree = load_tree(path).tree
    best = build_tree(tree.game, OPTIMAL, tree.opening, ALONE)
    _, *certificate = files_of(best, tmp_path)
    claim = {"strategy": "optimal", "settings": {}, "proof": "opener"}
    assert checker.check(sealed(checker.read_tree(path) | claim), *certificate).startswith("Proved")


@pytest.mark.parametrize(
    ("options", "is_refused"),
    [
        ([], False),
        (["--strategy", "safest", "--opener", "aback,adore"], False),
        (["--strategy", "safest", "--max-guesses", 2], True),
        (["--loss-cost", 10**6, "--max-guesses", 3, "--opener", "aback", "--jobs", 2], True),
    ],
)
def test_weights_with_every_digit_get_a_certificate_or_at_once_a_way_to_one(
    options, is_refused, tmp_path
):
    words = sorted({"aback", "adore", *every(7)})
    weighted = write_list(tmp_path / "a.csv", [f"{w},{1 / n}" for n, w in enumerate(words, 3)])
    tree, proof = tmp_path / "tree.json", tmp_path / "proof"
    job = ["tree", "--answers", weighted, "--guesses", weighted, *options]
    result = build(*job, "--out", tree, "--certificate", proof)
    if is_refused:
        assert (result.returncode, list(tmp_path.iterdir())) == (2, [weighted])
        advice = re.search(r"Use (.*) with (.*) or less", result.stderr).expand(r"\1 \2").split()
        result = build(*job, *advice, "--out", tree, "--certificate", proof)
    assert (result.returncode, checker.main([str(tree), str(proof)])) == (0, 0)


def test_penalties_that_sum_to_more_than_64_bits_do_not_wrap():
    """With one turn, 39 of these 40 answers are lost, and each then costs the whole bound."""
    fields = {"answers": (words := sorted(every(50)[:40])), "guesses": words, "reserve": []}
    fields |= {"version": 3, "weights": None, "scale": 1, "mode": "normal", "max_guesses": 1}
    fields["game"] = replace(api.load_game(words, words), max_guesses=1).digest
    game, start = checker.game_of(fields, fields | {"letters": {}, "opening": []})
    game.penalty[:], no_steps = 2**59, (np.zeros(0, np.int32), np.zeros(0, np.int64))
    assert not checker.unsettled(game, start, 2**59, *no_steps).any()


def test_the_checker_imports_nothing_of_ours():
    imports = ast.walk(ast.parse(Path(checker.__file__).read_text()))
    names = {
        (getattr(node, "module", None) or node.names[0].name).partition(".")[0]
        for node in imports
        if isinstance(node, ast.Import | ast.ImportFrom)
    }
    assert names - sys.stdlib_module_names == {"numpy", "numba", "regex"}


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
    assert checker.main([str(tmp_path / "tree.json"), str(tmp_path / "3")]) == 0
