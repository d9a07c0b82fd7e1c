import doctest
import re
import sys
from fractions import Fraction

import pytest

import guesstree
from small_trees import ANSWERS, GUESSES, plodding, probing
from support import ROOT, run, write_list


def test_the_documented_examples_run_as_shown(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page = (ROOT / "docs" / "python.md").read_text("utf-8")
    examples = "\n".join(re.findall(r"```pycon\n(.*?)```", page, re.DOTALL))
    session = doctest.DocTestParser().get_doctest(examples, {}, "python.md", None, 0)
    failed, attempted = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(session)
    assert attempted
    assert not failed


def test_every_public_name_exists_and_is_documented():
    page = (ROOT / "docs" / "python.md").read_text("utf-8")
    for name in guesstree.__all__:
        assert getattr(guesstree, name).__doc__
        assert f"`{name}" in page
    assert not hasattr(guesstree, "Advisor")


def test_importing_loads_nothing_and_a_lookup_no_numeric_library():
    script = """
import sys, guesstree
assert [name for name in sys.modules if name.startswith("guesstree.")] == []
assert guesstree.advise(guesstree.load_game()).source == "tree"
assert not {"numpy", "polars", "pyarrow", "numba", "joblib"} & set(sys.modules)
"""
    assert run(sys.executable, "-c", script).stderr == ""


def test_words_in_memory_make_the_same_game_as_files(tmp_path):
    weights = {"batch": 0.1, "catch": 2, "hatch": 1e-5}
    files = write_list(tmp_path / "a", weights), str(write_list(tmp_path / "g", GUESSES))
    assert guesstree.load_game(weights, (w.upper() for w in GUESSES)) == guesstree.load_game(*files)


def test_a_word_in_memory_is_never_taken_for_a_heading():
    assert guesstree.load_game(["words", "batch"]).guesses == ("batch", "words")


def test_any_kind_of_number_is_a_weight():
    weights = guesstree.load_game({"batch": Fraction(1, 4), "catch": 1}).weights
    assert weights[1] == 4 * weights[0]


def test_ones_own_answers_can_take_the_built_in_guesses():
    assert "satire" in guesstree.load_game(["abcdef"], "guesses").guesses


@pytest.mark.parametrize(
    ("lists", "cause"),
    [
        ([[]], "0 words"),
        ([["batch", "cat"]], "'cat' has 3 letters"),
        ([["batch"], ["cat"]], "'cat' has 3 letters"),
        ([["batch", None]], "not a string"),
        ([["bat ch"]], "not a word"),
        *(([{"batch": bad}], "above zero") for bad in (0, -1, "3", None, float("nan"))),
    ],
)
def test_faulty_words_in_memory_are_refused(lists, cause):
    with pytest.raises(guesstree.BadInput, match=cause):
        guesstree.load_game(*lists)


def test_what_the_list_reader_leaves_out_is_a_warning(tmp_path):
    with pytest.warns(UserWarning, match="left out 1 word"):
        guesstree.load_game(write_list(tmp_path / "a", [*ANSWERS, "cat"]), length=5)


def test_a_game_on_the_built_in_lists_widens_as_the_command_line_does():
    clues = ["emoja:ggggb"]
    assert guesstree.advise(guesstree.load_game(), clues).candidates == ("emoji",)
    with pytest.warns(UserWarning, match="widened"):
        assert guesstree.rank(guesstree.load_game(), clues)["word"][0] == "emoji"


def test_a_won_game_ranks_as_an_empty_frame_with_the_usual_columns():
    won = guesstree.rank(probing(), "batch:ggggg")
    assert won.is_empty()
    assert won.schema == guesstree.rank(probing()).schema


def test_jibed_tells_three_rhymes_apart_in_two_guesses():
    rhymes = ["bumpy", "dumpy", "jumpy"]
    tree = guesstree.build_tree(guesstree.load_game(rhymes, ["jibed"], max_guesses=2), "optimal")
    assert guesstree.compare({"t": tree}).select("opener", "total").row(0) == ("jibed", 6)
    with pytest.raises(guesstree.NoResult):
        guesstree.build_tree(guesstree.load_game(rhymes, max_guesses=2), "optimal")


def test_comparing_across_games_is_a_warning():
    with pytest.warns(UserWarning, match="different games"):
        guesstree.compare({"a": probing(), "b": plodding(mode="hard")})


def test_trees_in_memory_need_names_to_be_compared():
    with pytest.raises(guesstree.BadInput, match="Pass a dict"):
        guesstree.compare([probing(), plodding()])
