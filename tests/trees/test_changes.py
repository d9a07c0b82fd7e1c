"""What an edit to a list did to its tree, and how hard each answer is."""

import csv
import statistics
from itertools import product

import pytest

from running import sliced_game
from serving import write_tree
from support import build, error_of, guesstree, json_of, write_list

ATCH = ["batch", "catch", "hatch", "latch", "match", "patch", "watch"]


@pytest.fixture
def trees(tmp_path):
    """The new list lacks JUMPY and has LUMPY and MUMPY. DUMPY now waits for BUMPY."""
    old = write_tree(tmp_path / "old.json", "jumpy", "jumpy,dumpy", "jumpy,dumpy,bumpy")
    games = ("jumpy,bumpy", "jumpy,bumpy,lumpy", "jumpy,bumpy,lumpy,dumpy")
    return old, write_tree(tmp_path / "new.json", *games, f"{games[-1]},mumpy")


def test_a_diff_names_the_words_the_moves_and_the_answers_that_changed(trees, tmp_path):
    found = json_of(guesstree("diff", *trees, "--json", "--plot", tmp_path / "diff.svg"))
    assert (found["added"], found["removed"]) == (["lumpy", "mumpy"], ["jumpy"])
    assert (found["openers"], found["moves_changed"]) == (["jumpy", "jumpy"], 1)
    changed = [(each["answer"], each["before"], each["after"]) for each in found["changed"]]
    assert changed == [("dumpy", 2, 4), ("bumpy", 3, 2)]
    assert "the 2 answers that all these lists have" in (tmp_path / "diff.svg").read_text()
    shown = guesstree("diff", *trees).stdout
    for text in ("added (2): lumpy and mumpy", "still JUMPY", "Quicker: 1 answer", "Slower: 1"):
        assert text in shown


def test_a_tree_does_not_differ_from_itself_and_shares_nothing_with_another_length(trees):
    found = json_of(guesstree("diff", trees[0], trees[0], "--json"))
    assert not any(found[name] for name in ("added", "removed", "moves_changed", "changed"))
    assert "share nothing" in error_of(guesstree("diff", trees[0], "optimal-6"))


def test_trees_of_different_lists_are_compared_on_the_answers_that_they_share(trees):
    found = json_of(guesstree("compare", *trees, "--json"))
    assert [tree["total"] for tree in found["trees"]] == [1 + 2 + 3, 2 + 3 + 4 + 5]
    (shared,) = found["shared"]
    assert [tree["total"] for tree in shared["trees"]] == [2 + 3, 2 + 4]
    assert shared["left_out"] == {"old": ["jumpy"], "new": ["lumpy", "mumpy"]}
    assert "Left out of new: lumpy and mumpy." in guesstree("compare", *trees).stdout


def test_an_error_about_other_lists_says_how_they_differ(trees, tmp_path):
    old, new = (tree.with_suffix(".answers") for tree in trees)
    how = "also have lumpy and mumpy, and lack jumpy"
    assert how in error_of(guesstree("next", "--tree", trees[0], "--answers", new))
    build("matrix", "--answers", old, "--out", tmp_path / "matrix")
    stale = build(
        "tree", "--answers", new, "--matrix", tmp_path / "matrix", "--out", tmp_path / "t"
    )
    assert how in error_of(stale)


def test_a_trap_makes_its_words_the_hardest_and_in_hard_mode_loses_some(tmp_path):
    answers = write_list(tmp_path / "answers.txt", [*ATCH, "proud", "sling", "vixen"])
    found = json_of(guesstree("difficulty", "--answers", answers, "--mode", "hard", "--json"))
    rows = {row["answer"]: row for row in found["answers"]}
    assert {row["trap"] for word, row in rows.items() if word in ATCH} == {"_atch"}
    assert rows["vixen"]["trap"] is None
    assert [row["mean"] for row in rows.values()] == sorted(r["mean"] for r in rows.values())[::-1]
    assert next(iter(rows)) in ATCH
    assert set() < set(found["can_be_lost"]) <= set(ATCH)


def test_the_means_are_those_of_the_openers_optimal_trees(tmp_path):
    lists = sliced_game(tmp_path)
    found = json_of(guesstree("difficulty", *lists, "--openers", 8, "--json"))
    only = ("--only", ",".join(found["openers"]), "--out", tmp_path / "openers", "--json")
    means = [row["mean"] for row in json_of(build("openers", *lists, *only))["openers"]]
    assert len(means) == 8
    own = statistics.fmean(row["mean"] for row in found["answers"])
    assert own == pytest.approx(statistics.fmean(means), abs=1e-4)
    table = guesstree("difficulty", *lists, "--openers", 8, "--csv").stdout.splitlines()
    assert [row["answer"] for row in csv.DictReader(table)] == [
        r["answer"] for r in found["answers"]
    ]


def test_the_alphabet_makes_no_answer_harder(tmp_path):
    """No guess tells these two apart, so each is tried first about half of the time."""
    answers = write_list(tmp_path / "answers.txt", ["zzzzq", "zzzzx"])
    guesses = write_list(tmp_path / "guesses.txt", map("".join, product("abc", repeat=5)))
    found = json_of(guesstree("difficulty", "--answers", answers, "--guesses", guesses, "--json"))
    assert [row["mean"] for row in found["answers"]] == pytest.approx([2.5, 2.5], abs=0.2)
