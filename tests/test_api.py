import doctest
import inspect
import re
import sys
from fractions import Fraction

import pytest

import guesstree
from screenshots import draw, saved
from small_trees import ANSWERS, GUESSES, plodding, probing
from support import ROOT, run, write_list


@pytest.mark.parametrize("name", ["python.md", "bulk.md"])
def test_the_documented_examples_run_as_shown(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page = (ROOT / "docs" / name).read_text("utf-8")
    examples = "\n".join(re.findall(r"```pycon\n(.*?)```", page, re.DOTALL))
    session = doctest.DocTestParser().get_doctest(examples, {}, name, None, 0)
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
    with pytest.warns(UserWarning, match="no answer fits"):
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


def first_alphabetically(position):
    return min(position.candidates)


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_function_is_played_as_it_is_written(jobs):
    game = guesstree.load_game(ANSWERS, GUESSES, max_guesses=4)
    tree = guesstree.build_tree(game, lambda position: min(position.candidates), jobs=jobs)
    assert (tree.total, tree.mean, tree.worst, tree.lost) == (21, 3.5, 6, 2)
    assert guesstree.games(tree)["won"].to_list() == [True] * 4 + [False] * 2


def test_a_function_sees_the_position():
    seen = []

    def watch(position):
        seen.append(position)
        return max(position.candidates).upper()

    game = guesstree.load_game({"batch": 5, "catch": 7, "hatch": 1}, GUESSES, mode="hard")
    guesstree.build_tree(game, watch)
    second = seen[1]
    assert (second.candidates, second.weights) == (("batch", "catch"), (5, 7))
    assert (second.clues, second.turns_left) == ((("hatch", "bgggg"),), 5)
    assert second.guesses == ("batch", "catch", "hatch", "watch")
    assert guesstree.advise(game, second.clues).candidates == second.candidates


def test_a_function_is_entered_beside_the_others(tmp_path):
    game, how = guesstree.load_game(ANSWERS, GUESSES), {"strategy": first_alphabetically}
    guesstree.save_tree(guesstree.build_tree(game, **how), tmp_path / "mine.json")
    trees = {"mine": tmp_path / "mine.json", "best": guesstree.build_tree(game, "optimal")}
    assert guesstree.compare(trees)["excess"].to_list() == pytest.approx([21 / 13 - 1, 0])
    assert guesstree.advise(game, "batch:bgggg", **how).guess == "catch"
    assert guesstree.rank(game, **how)["word"][0] == "batch"
    assert guesstree.openers(game, 1, **how).select("opener", "total").row(0) == ("blimp", 13)
    costs = guesstree.review(game, "batch match", "match", **how)["cost"].to_list()
    assert costs == guesstree.review(game, "batch match", "match")["cost"].to_list()
    assert min(costs) > 0


@pytest.mark.parametrize(
    ("word", "cause"),
    [(None, "not among"), ("zzzzz", "not among"), ("blimp", "forbids"), ("watch", "nothing")],
)
def test_a_function_that_plays_a_wrong_move_is_told_where(word, cause):
    game = guesstree.load_game(ANSWERS, GUESSES, mode="hard")
    with pytest.raises(guesstree.BadInput, match=f"after batch:bgggg.*{cause}"):
        guesstree.build_tree(game, lambda position: word if position.clues else "batch")


def test_a_review_is_a_row_for_each_turn():
    turns = guesstree.review(probing().game, ["batch", "blimp", "match"], answer="match")
    assert turns.select("guess", "pattern", "remaining_after").rows() == [
        ("batch", "bgggg", 5),
        ("blimp", "bbbyb", 1),
        ("match", "ggggg", 1),
    ]
    assert turns["splits"][0].struct.field("word").to_list() == ["batch", "blimp"]


def test_the_scorer_gives_letters():
    assert [guesstree.score("SPEED", "abide"), guesstree.score("ıs", "sı")] == ["bbyby", "yy"]


def test_the_plot_puts_trees_that_differ_in_their_limit_on_one_axis():
    figure = guesstree.plot([probing(weights=(1, 2, 3, 4, 5, 6), max_guesses=n) for n in (2, 6)])
    (axes,) = figure.axes
    texts = [text.get_text() for text in axes.texts]
    assert texts[:2] == ["entropy (BLIMP, within 2)", "entropy #2 (BLIMP, within 6)"]
    assert "answers by the guesses that they take, not weighted" in texts
    assert texts[texts.index("lost, by\nweight") + 1] == "14.3%"


WRONG = [None, 1.5, True, b"slate", [1], [None], {1: 2}, object()]
RIGHT = {
    **dict.fromkeys(["guess", "answer"], "batch"),
    **{"game": probing().game, "tree": probing(), "trees": {"a": probing()}},
    **{"guesses": ["batch"], "path": "tree.json", "source": "entropy-5", "answers": ANSWERS},
}


def _suits(value, parameter):
    return value is parameter.default or (value is True and parameter.name == "ignore_accents")


@pytest.mark.parametrize("name", [name for name in guesstree.__all__ if name.islower()])
def test_a_wrong_type_for_any_argument_is_bad_input(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    function = getattr(guesstree, name)
    parameters = inspect.signature(function).parameters
    right = {argument: RIGHT[argument] for argument in parameters if argument in RIGHT}
    if name == "read_picture":
        right["source"] = saved(draw([]))
    function(**right)
    for argument, parameter in parameters.items():
        for value in (value for value in WRONG if not _suits(value, parameter)):
            with pytest.raises(guesstree.BadInput):
                function(**right | {argument: value})
