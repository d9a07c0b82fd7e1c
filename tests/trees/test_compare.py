import csv
import sys
from xml.etree import ElementTree

import pytest
from matplotlib.text import Text

from guesstree.cli.compare import describe_comparison
from guesstree.plots import save_plot
from guesstree.rules.game import new_game
from guesstree.rules.words import WordList
from guesstree.trees.chart import chart
from guesstree.trees.comparison import compare_trees
from guesstree.trees.table import comparison_frame
from guesstree.trees.tree import Tree
from small_trees import plodding, probing, saved
from support import error_of, guesstree, json_of, run


@pytest.fixture
def files(tmp_path):
    return saved(probing(), tmp_path / "probing.json"), saved(plodding(), tmp_path / "plod.json")


def described(**trees):
    return " ".join(describe_comparison(compare_trees(trees)).split())


def test_each_tree_has_the_referees_figures_under_its_name(files):
    trees = json_of(guesstree("compare", *files, "--json"))["trees"]
    assert [(tree["name"], tree["total"], tree["worst"]) for tree in trees] == [
        ("probing", 13, 3),
        ("plod", 21, 6),
    ]
    assert trees[0].items() >= json_of(guesstree("verify", files[0], "--json")).items()


def test_two_trees_are_told_apart_answer_by_answer():
    duel = compare_trees({"a": probing(), "b": plodding()}).head_to_head
    assert (duel.wins, duel.ties) == ({"a": 3, "b": 1}, 2)
    assert [d.answer for d in duel.differences] == ["patch", "match", "latch", "batch"]
    assert duel.differences[-1].paths == {"a": ["blimp", "batch"], "b": ["batch"]}


def test_a_tree_ties_with_itself_everywhere():
    assert described(a=probing(), b=probing()).endswith("0 answers and b on 0; they tie on 6.")


def test_the_excess_is_over_a_proven_tree_among_those_given():
    shown = described(best=probing("full"), other=plodding())
    assert "+61.54%" in shown  # 21 against 13
    assert "a total of 13, which best claims is optimal." in shown


def test_the_excess_is_over_a_proven_tree_on_the_shelf(home):
    saved(probing("full"), home / "trees" / "best.json")
    saved(plodding("opener"), home / "trees" / "also.json")
    (entry,) = compare_trees({"mine": plodding()}).trees
    assert (entry.optimum.name, entry.excess) == ("best", pytest.approx(8 / 13))
    assert compare_trees({"mine": plodding()}, saved_trees=False).trees[0].optimum is None


def test_a_proof_for_one_opener_is_not_passed_off_as_the_optimum():
    assert "optimal only for the opener BLIMP" in described(a=probing("opener"), b=plodding())


def test_a_proof_for_another_game_says_nothing_about_this_one():
    comparison = compare_trees({"hard": probing("full", mode="hard"), "normal": plodding()})
    assert [entry.excess for entry in comparison.trees] == [0, None]
    assert "the excess over the optimum is unknown" in describe_comparison(comparison)


def test_trees_for_different_games_come_with_a_warning(files, tmp_path):
    hard = saved(probing(mode="hard"), tmp_path / "hard.json")
    assert guesstree("compare", files[0], hard).stdout.startswith("Warning: these trees are for 2")
    result = guesstree("compare", files[0], hard, "--json")
    assert json_of(result)["same_game"] is False
    assert "different games" in result.stderr


def test_trees_that_differ_only_in_their_limit_share_a_table():
    shown = describe_comparison(compare_trees({"short": probing(max_guesses=2), "long": probing()}))
    assert "Warning" not in shown
    assert "2 or 6 guesses at most" in shown
    assert [line.split()[2] for line in shown.splitlines()[1:4]] == ["limit", "2", "6"]


def test_a_weighted_table_marks_its_weighted_figures_and_gives_the_share_lost():
    shown = described(a=probing(weights=(1, 1, 5, 1, 1, 1), max_guesses=2))
    assert all(text in shown for text in ("mean*", "share*", "50%", "* By weight", "not weighted"))


def test_trees_that_share_no_answer_do_not_meet_head_to_head():
    other = Tree(new_game(WordList(("ab",))), {"guess": "ab"}, "entropy")
    assert compare_trees({"a": probing(), "b": other}).head_to_head is None


def test_a_weighted_total_keeps_its_decimals_in_the_frame():
    trees = {"a": probing(weights=(5, 5, 25, 5, 5, 5), scale=10), "b": probing()}
    assert comparison_frame(compare_trees(trees))["total"].to_list() == [12.5, 13]


def test_csv_has_the_distribution_and_no_formula(tmp_path):
    file = saved(probing(), tmp_path / "=1+1.json")
    (row,) = csv.DictReader(guesstree("compare", file, "--csv").stdout.splitlines())
    assert row.items() >= {"name": "'=1+1", "total": "13", "in_1": "0", "in_2": "5"}.items()


@pytest.mark.parametrize("width", [60, 100])
def test_ten_trees_fit_the_terminal(width, monkeypatch):
    monkeypatch.setenv("COLUMNS", str(width))
    trees = {f"strategy-{number}": plodding() for number in range(10)}
    shown = describe_comparison(compare_trees(trees))
    assert max(map(len, shown.splitlines())) <= width
    assert all(shown.count(name) == 2 for name in trees)


@pytest.mark.parametrize(("suffix", "start"), [(".png", b"\x89PNG"), (".svg", b"<?xml")])
def test_the_same_trees_give_the_same_chart(files, tmp_path, suffix, start):
    first, second = tmp_path / f"first{suffix}", tmp_path / f"second{suffix}"
    assert guesstree("compare", *files, "--plot", first).returncode == 0
    save_plot(chart(compare_trees({"probing": probing(), "plod": plodding()})), second)
    assert first.read_bytes().startswith(start)
    assert first.read_bytes() == second.read_bytes()


def test_a_chart_gives_the_count_of_every_game_however_rare_or_long():
    words = tuple(f"{letter}at" for letter in "bcdefghijklm")
    moves = {"guess": words[-1]}
    for word in reversed(words[:-1]):
        moves = {"guess": word, "then": {"bgg": moves}}
    one_by_one = Tree(new_game(WordList(words)), moves, "score")
    (axes,) = chart(compare_trees({"slow": one_by_one})).axes
    in_row = sorted(
        (text for text in axes.texts if text.get_position()[1] == 0), key=Text.get_position
    )
    mean, worst, lost = "6.500", "12", "6"
    assert [text.get_text() for text in in_row] == ["slow (BAT)", *"1" * 9, "3", mean, worst, lost]
    assert "10+" in [text.get_text() for text in axes.texts]


def test_a_name_in_a_chart_is_only_text(tmp_path):
    trees = {r"$\oops{$": probing("full"), "--><b>&語": plodding(mode="hard", max_guesses=2)}
    save_plot(chart(compare_trees(trees)), tmp_path / "chart.svg")
    assert not ElementTree.parse(tmp_path / "chart.svg").findall(".//{*}b")


def test_an_unknown_plot_format_is_told_the_choices(files):
    assert ".png, .svg" in error_of(guesstree("compare", *files, "--plot", "chart.gif"))


def test_a_plot_without_matplotlib_names_the_extra(files, tmp_path):
    script = "import sys; sys.modules['matplotlib'] = None; from guesstree.cli import main; main()"
    result = run(sys.executable, "-c", script, "compare", *files, "--plot", tmp_path / "c.png")
    assert 'pip install "guesstree[plot]"' in error_of(result)
