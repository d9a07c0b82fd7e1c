import json
import math

import polars as pl
import pyarrow.parquet as pq
import pytest

from exhaustive import Exhaustive, colours, random_game
from guesstree.building.proofs import Record, read_record
from guesstree.building.whole import build_tree
from guesstree.building.work import Work
from guesstree.engine.strategies import OPTIMAL, STRATEGIES, strategy_named
from guesstree.errors import BadInput, NoResult
from guesstree.rules.game import new_game
from guesstree.rules.words import WordList
from guesstree.trees.referee import verify
from guesstree.trees.store import load_tree, save_tree
from guesstree_pipeline import matrix_file
from guesstree_pipeline.matrix_file import read_matrix, write_matrix
from running import every, sliced_game
from support import ROOT, build, error_of, game_of, json_of, write_list

GAME = new_game(WordList(tuple(every(30))), every(80, "guesses"))
SHIPPED = sorted((ROOT / "artifacts" / "trees").glob("*-[0-9]*.json"))


@pytest.fixture
def stored(tmp_path):
    write_matrix(GAME, tmp_path / "matrix.parquet")
    return tmp_path / "matrix.parquet"


def bytes_of(tree, folder):
    save_tree(tree, folder / "tree.json")
    return (folder / "tree.json").read_bytes()


def test_polars_and_pyarrow_read_the_matrix_without_our_code(stored):
    guesses = pq.read_metadata(stored).metadata[b"guesses"].decode().split()
    rows = pl.read_parquet(stored).to_dicts()
    assert rows == pq.read_table(stored).to_pylist()
    assert [row["answer"] for row in rows] == every(30)
    codes = {}
    for row in rows:
        for guess, code in zip(guesses, row["patterns"], strict=True):
            assert codes.setdefault(colours(guess, row["answer"]), code) == code
    assert len(set(codes.values())) == len(codes)
    assert (codes["bbbbb"], codes["ggggg"]) == (0, 242)


@pytest.mark.parametrize("name", STRATEGIES)
def test_neither_workers_nor_a_matrix_change_a_byte(name, stored, tmp_path):
    strategy, patterns = strategy_named(name), read_matrix(GAME, stored)
    ways = [(1, None), (1, patterns), (2, None), (2, patterns)]
    trees = [build_tree(GAME, strategy, (), Work(jobs), rows) for jobs, rows in ways]
    assert len({bytes_of(tree, tmp_path) for tree in trees}) == 1


@pytest.mark.parametrize("seed", range(25))
def test_a_matrix_of_many_blocks_suits_any_length_weights_and_mode(seed, tmp_path, monkeypatch):
    monkeypatch.setattr(matrix_file, "_PATTERNS_IN_A_BLOCK", 40)
    game = random_game(seed, max_guesses=12)
    write_matrix(game, tmp_path / "matrix")
    from_matrix = build_tree(game, OPTIMAL, matrix=read_matrix(game, tmp_path / "matrix"))
    assert from_matrix.moves == build_tree(game, OPTIMAL).moves


def test_the_best_of_all_openers_has_the_least_total_of_any_tree():
    for seed in range(60):
        game = random_game(seed, max_guesses=1 if seed % 15 == 0 else None)
        if (least := Exhaustive(game).total()) == math.inf:
            with pytest.raises(NoResult, match="no tree"):
                build_tree(game, OPTIMAL)
        else:
            verdict = verify(build_tree(game, OPTIMAL)).as_json()
            assert (verdict["total"], verdict["proof"], verdict["lost"]) == (least, "full", 0), seed


def test_the_tree_stage_reads_the_matrix_of_its_own_lists_only(tmp_path):
    game, stored, out = sliced_game(tmp_path), tmp_path / "m.parquet", tmp_path / "tree.json"
    assert json_of(build("matrix", *game, "--out", stored, "--json"))["answers"] == len(every(20))
    tree = ["tree", *game, "--strategy", "entropy", "--matrix", stored, "--out", out, "--json"]
    assert json_of(build(*tree))["proof"] == "none"
    write_list(tmp_path / "guesses.txt", every(41, "guesses"))
    assert "other guesses" in error_of(build(*tree))


def test_a_cut_off_matrix_is_refused(stored):
    whole = stored.read_bytes()
    for size in (0, 4, len(whole) // 2, len(whole) - 1):
        stored.write_bytes(whole[:size])
        with pytest.raises(BadInput, match="cut off"):
            read_matrix(GAME, stored)


def test_an_altered_matrix_is_refused_unless_its_patterns_are_intact(stored):
    whole, patterns = stored.read_bytes(), read_matrix(GAME, stored)
    for place in range(0, len(whole), 13):
        stored.write_bytes(whole[:place] + bytes([whole[place] ^ 0x15]) + whole[place + 1 :])
        try:
            assert (read_matrix(GAME, stored) == patterns).all()
        except BadInput as error:
            assert "again" in str(error)


def test_a_matrix_of_a_later_version_asks_for_an_upgrade(stored):
    stamp = pq.read_schema(stored).metadata | {b"version": b"3"}
    pq.write_table(pq.read_table(stored).replace_schema_metadata(stamp), stored)
    with pytest.raises(BadInput, match="Upgrade"):
        read_matrix(GAME, stored)


def test_a_recorded_proof_gives_the_same_tree_and_is_claimed_for_no_other_lists(tmp_path):
    game, proof, out = sliced_game(tmp_path), tmp_path / "proof.json", tmp_path / "tree.json"
    tree = ["tree", *game, "--out", out, "--json"]
    assert json_of(build(*tree, "--record", proof))["proof"] == "full"
    proved = out.read_bytes()
    assert json_of(build(*tree, "--recorded", proof))["proof"] == "full"
    assert out.read_bytes() == proved
    write_list(tmp_path / "answers.txt", [*every(20), "zzzzz"])
    result = build(*tree, "--recorded", proof)
    assert json_of(result)["proof"] == "opener"
    assert "other lists" in result.stderr


def test_a_recorded_opener_with_no_tree_on_new_lists_gives_way_to_a_search(tmp_path):
    answers, proof = write_list(tmp_path / "answers.txt", ["bat", "cat"]), tmp_path / "proof.json"
    tree = ["tree", "--answers", answers, "--max-guesses", 2, "--out", tmp_path / "t", "--json"]
    assert json_of(build(*tree, "--record", proof))["opener"] in ("bat", "cat")
    write_list(answers, ["bat", "cat", "hat", "bch"])
    verdict = json_of(build(*tree, "--recorded", proof))
    assert (verdict["opener"], verdict["total"], verdict["proof"]) == ("bch", 7, "full")


@pytest.mark.parametrize(
    ("puzzle", "answers", "total"),
    [
        ("mastermind", None, 5625),
        ("bulls-and-cows", None, 26274),
        ("peaks", "likely", None),
        ("word500", "likely", None),
    ],
)
def test_a_puzzles_shipped_tree_is_sound_and_claims_what_its_record_shows(puzzle, answers, total):
    tree, _ = load_tree(ROOT / "artifacts" / "trees" / f"{puzzle}.json")
    assert tree.game == game_of(answers, puzzle=puzzle)
    assert (tree.strategy, tree.settings) == ("optimal", {"loss_cost": tree.game.max_guesses + 14})
    assert total in (None, verify(tree).total)
    record = ROOT / "artifacts" / "proofs" / f"{puzzle}.json"
    assert tree.proof == ("full" if record.exists() else "opener")
    assert not record.exists() or read_record(record) == Record.of(tree)


@pytest.mark.parametrize("path", SHIPPED, ids=lambda path: path.stem)
def test_a_shipped_tree_is_sound_and_for_the_shipped_lists(path):
    tree, header = load_tree(path)
    name = path.stem.removesuffix("-hard")
    answers = name[:-2] if name.startswith(("likely", "equations", "primes")) else None
    mode = "normal" if name == path.stem else "hard"
    assert tree.game == game_of(answers, length=int(name[-1]), mode=mode)
    verdict = verify(tree).as_json()
    assert verdict["mean"] == pytest.approx(header.mean, abs=1e-4)
    if name.startswith(("optimal", "equations", "primes")):
        proof = json.loads((ROOT / "artifacts" / "proofs" / path.name).read_text())
        assert (verdict["proof"], verdict["lost"], tree.settings) == ("full", 0, {"loss_cost": 20})
        assert (proof["opener"], proof["total"]) == (verdict["opener"], verdict["total"])
        assert proof["game"] == Record.of(tree).game
    elif answers:
        record = ROOT / "artifacts" / "proofs" / path.name
        assert (tree.strategy, tree.settings) == ("optimal", {"loss_cost": 20})
        assert tree.proof == ("full" if record.exists() else "opener")
        if record.exists():
            proof = json.loads(record.read_text())
            assert (proof["game"], proof["opener"]) == (Record.of(tree).game, tree.opener)
    else:
        assert verdict["proof"] == "none"


def test_a_stale_record_that_is_recorded_over_starts_a_new_proof(tmp_path):
    record, how = tmp_path / "proof.json", ["--out", tmp_path / "tree.json", "--json"]
    json_of(build("tree", *sliced_game(tmp_path, 40), "--record", record, *how))
    edited = sliced_game(tmp_path, 41)
    verdict = json_of(build("tree", *edited, "--recorded", record, "--record", record, *how))
    assert verdict["proof"] == "full"
    assert json.loads(record.read_text())["total"] == json_of(build("tree", *edited, *how))["total"]


def test_a_tree_too_deep_to_pickle_comes_back_from_its_workers(tmp_path):
    answers = write_list(tmp_path / "answers.txt", [f"{chr(0x4E00 + n)}a" for n in range(254)])
    for jobs in (1, 2):
        how = ["--strategy", "entropy", "--jobs", jobs, "--out", tmp_path / str(jobs), "--json"]
        assert json_of(build("tree", "--answers", answers, *how))["worst"] == 254
    assert (tmp_path / "1").read_bytes() == (tmp_path / "2").read_bytes()


def test_options_that_a_tree_cannot_use_are_refused(tmp_path):
    tree = ["tree", *sliced_game(tmp_path), "--out", tmp_path / "tree.json"]
    assert "cannot have a limit" in error_of(build(*tree, "--max-guesses", 10**20))
    assert "within 1 guess " in error_of(build(*tree, "--max-guesses", 1), 1)
