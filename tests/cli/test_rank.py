"""`rank`, `explain` and `solve`, and how they are drawn."""

import csv
import os

import pytest

from guesstree.cli import drawing, output
from guesstree.engine.splits import Split
from guesstree.rules.clues import clue_for
from plain_ranking import colours
from small_trees import ANSWERS, GUESSES
from support import error_of, guesstree, json_of, write_list


@pytest.fixture
def atch(tmp_path):
    answers, guesses = write_list(tmp_path / "a", ANSWERS), write_list(tmp_path / "g", GUESSES)
    return "--answers", answers, "--guesses", guesses


def test_watch_tells_nothing_and_blimp_nearly_everything(atch):
    watch, blimp = json_of(guesstree("explain", "WATCH", "blimp", *atch, "--json"))["splits"]
    assert (watch["word"], watch["groups"], watch["bits"], watch["rank"]) == ("watch", 1, 0, 8)
    assert blimp == {
        "word": "blimp",
        "rank": 1,
        "bits": pytest.approx(2.25, abs=0.005),
        "groups": 5,
        "largest": 2,
        "singles": 4,
        "words_left": pytest.approx(8 / 6),
        "possible": False,
        "sizes": [2, 1, 1, 1, 1],
        "likely_left": pytest.approx(8 / 6),
    }


def test_a_small_position_is_explained_with_the_words_of_each_group(atch):
    shown = guesstree("explain", "blimp", "match", *atch, "--after", "batch:bgggg").stdout
    assert "5 words left" in shown
    assert "B L I M P  bbbbb  catch, hatch" in shown
    assert shown.index("Narrows it down") < shown.index("Possible answer")


def test_a_word_that_hard_mode_forbids_is_explained_with_a_note(atch):
    result = guesstree("explain", "blimp", *atch, "--after", "batch:bgggg", "--mode", "hard")
    assert result.returncode == 0
    assert "BLIMP is illegal in hard mode" in result.stderr


def test_the_fifty_best_openers_by_words_left_are_the_published_ones(reference):
    answers, guesses = reference / "answers-2315.txt", reference / "guesses-12972.txt"
    options = "--strategy", "words-left", "--answers", answers, "--guesses", guesses
    rows = csv.DictReader(guesstree("rank", "--top", 50, "--csv", *options).stdout.splitlines())
    published = csv.DictReader((reference / "opener-splits-2315.csv").read_text().splitlines())
    for row, expected in zip(rows, published, strict=True):
        row["words_left"] = f"{float(row['words_left']):.2f}"
        assert {name: row[name] for name in expected} == expected


def test_slate_and_raise_nearly_tie_at_the_top():
    ranking = json_of(guesstree("rank", "--top", 2, "--answers", "answers", "--json"))["ranking"]
    bits = {split["word"]: split["bits"] for split in ranking}
    assert bits["slate"] == pytest.approx(bits["raise"], abs=0.02)


@pytest.mark.parametrize(("length", "opener"), [(5, "slate"), (6, "salter")])
def test_letter_frequency_opens_with_slate_and_salter(length, opener):
    game = "--answers", "answers", "--length", length
    ranked = json_of(guesstree("rank", "--strategy", "letters", *game, "--json"))
    assert (ranked["strategy"], ranked["ranking"][0]["word"]) == ("letters", opener)


def test_letters_says_when_entropy_has_taken_over(atch):
    assert "letters ranks by entropy" in guesstree("rank", "--strategy", "letters", *atch).stdout


def test_a_won_game_has_nothing_to_rank():
    assert guesstree("rank", "slate:ggggg").stdout == "Solved: the answer is SLATE.\n"


@pytest.mark.parametrize("width", [60, 80, 100])
def test_the_ranking_fits_the_terminal(width):
    shown = guesstree("rank", env=os.environ | {"COLUMNS": str(width)}).stdout
    assert width - 10 < max(map(len, shown.splitlines())) <= width
    assert "\x1b" not in shown


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("rank --top 0", "1 or more"),
        ("rank --csv --json", "Leave one out"),
        ("rank --strategy luck", "words-left"),
        ("rank --length 7", "5 or 6 letters"),
        ("explain slate corned", "has 6 letters"),
        ("solve sl4te", "not a word"),
    ],
)
def test_a_senseless_request_is_told_what_would_work(arguments, cause):
    assert cause in error_of(guesstree(*arguments.split()))


def test_a_strategy_plays_until_the_answer_with_the_words_left_after_each_row(atch):
    assert guesstree("solve", "latch", *atch).stdout.splitlines() == [
        "B L I M P  bybbb  1 word left",
        "L A T C H  ggggg",
        "Solved in 2 guesses.",
    ]


def test_a_game_past_the_limit_is_played_out_and_lost(atch):
    played = json_of(guesstree("solve", "latch", *atch, "--max-guesses", 1, "--json"))
    assert (played["guesses"][1:], played["solved"]) == (["blimp", "latch"], False)


@pytest.mark.parametrize("answer", ["emoji", "guano", "balsa"])
def test_an_answer_that_the_list_lacks_is_still_found(answer):
    played = json_of(guesstree("solve", answer, "--json"))
    assert played["guesses"][-1] == answer
    assert played["patterns"] == [colours(guess, answer) for guess in played["guesses"]]


def test_a_word_in_no_list_cannot_be_found():
    assert "none of the lists" in error_of(guesstree("solve", "zzzzz"), 1)


@pytest.mark.parametrize(
    ("sizes", "drawn"),
    [((6,), "██████████"), ((5, 3, 2), "█████▒▒▒██"), ((10, 4, *[1] * 6), "█████▒▒╱╱╱")],
)
def test_a_bar_has_the_largest_group_first_and_the_smallest_as_a_tail(sizes, drawn):
    assert drawing.split_bar(Split("slate", 1, 0, 0, 0, 0, 0, True, sizes, 0), 10) == drawn


def test_high_contrast_tiles_are_orange_and_blue(monkeypatch):
    for module in (drawing, output):
        monkeypatch.setattr(module, "in_colour", lambda: True)
    clue = clue_for("ab", "ac"), clue_for("ab", "ca")
    green, yellow = (drawing.tiles(each, high_contrast=True) for each in clue)
    assert "48;5;208m" in green
    assert "48;5;117m" in yellow
    assert drawing.cells(green) == len(" A   B ")


def test_csv_starts_with_a_byte_order_mark_just_when_excel_would_garble_it(tmp_path):
    for word, start in (("limão", "\ufeffword,"), ("lemon", "word,")):
        (tmp_path / "a.txt").write_text(word, "utf-8")
        assert guesstree("rank", "--answers", tmp_path / "a.txt", "--csv").stdout.startswith(start)


@pytest.mark.parametrize("clues", [[], ["trace:bbbbb"], ["fuzzy:bbbbb"], ["slate:bygbb"]])
def test_a_ranking_by_search_starts_with_the_move_of_next_and_goes_on_by_value(clues):
    move = json_of(guesstree("next", *clues, "--json"))
    job = "rank", *clues, "--strategy", "search", "--top", 5, "--json"
    first, *others = json_of(guesstree(*job))["ranking"]
    assert first["word"] == move["guess"]
    assert move["value"] is None or first["mean"] == pytest.approx(move["value"])
    assert [split["mean"] for split in others] == sorted(split["mean"] for split in others)


def test_explain_gives_an_opener_the_value_that_a_review_does():
    (split,) = json_of(guesstree("explain", "adieu", "--strategy", "search", "--json"))["splits"]
    (turn,) = json_of(guesstree("review", "adieu:ggggg", "--json"))["turns"]
    assert (split["cost"], split["estimated"]) == (pytest.approx(turn["cost"]), True)
