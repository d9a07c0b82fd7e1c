"""Several boards, as a player meets them."""

import pytest

import guesstree as api
from guesstree.errors import BadInput, NoResult
from guesstree.reading.played import Played
from guesstree.reviewing.share_grid import share_grid
from support import advisor_of, error_of, guesstree, json_of, write_list

GAME = ["slate:bbybg/bbgbg", "abide:ggggg/ybbbg", "crane:/ggggg"]


def test_the_clues_set_the_number_of_boards_and_each_is_reported():
    advice = json_of(guesstree("next", *GAME[:2], "--answers", "answers", "--json"))
    solved, other = advice["boards"]
    assert (solved["solved"], solved["remaining"], solved["candidates"]) == (True, 1, ["abide"])
    alone = api.advise(api.load_game(), "slate:bbgbg abide:ybbbg").candidates
    assert (other["solved"], other["candidates"]) == (False, list(alone))
    assert "the answers are ABIDE and CRANE" in guesstree("next", *GAME).stdout


def test_the_limit_is_five_more_than_the_boards():
    assert [api.load_game(boards=n).max_guesses for n in (1, 2, 4, 8, 32)] == [6, 7, 9, 13, 37]


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("next slate:bbybg/bbgbg crony:bbbbb", "colours for 1 board, but this game has 2"),
        ("next slate:bbybg crony:bbbbb/bbbbb", "colours for 2 boards, but this game has 1"),
        ("next --boards 4 slate:bbybg/bbgbg", "colours for 2 boards, but this game has 4"),
        ("next abide:ggggg/ybbbg crane:bbybg/ggggg", "board 1, which is already solved"),
        ("next --boards 2 --mode strict", "strict mode is for one board"),
        ("next --boards 2 --tree optimal-5-hard", "hard mode is for one board"),
        ("next --boards 33", "Give 1 to 32"),
        ("solve abide abide", "a word twice"),
        ("practice --boards 2 --adversary", "the adversary plays on one board"),
    ],
)
def test_what_makes_no_game_gets_one_line(command, cause):
    assert cause in error_of(guesstree(*command.split(), input=""))


@pytest.mark.parametrize(
    ("clues", "error", "cause"),
    [
        ("slate:/bbbbb", BadInput, "no colours for board 1"),
        ("slate:ggggg/ggggg", BadInput, "hidden words differ"),
        ("slate:bbbbb/ggggy", BadInput, "on board 2, .* impossible"),
        ("slate:bbbbb/bbbbb stale:bbbbb/gbbbb", NoResult, "on board 2, no word fits"),
        ("abbes:ggggb/ggggb", NoResult, "on boards 1 and 2, they need 2 different words"),
    ],
)
def test_a_faulty_clue_names_its_board(clues, error, cause):
    with pytest.raises(error, match=cause):
        api.advise(api.load_game(boards=2), clues)


def test_each_board_widens_by_itself():
    advice = api.advise(api.load_game(boards=2), "slate:ggggb/bbbbb")
    assert [board.widened_to for board in advice.boards] == ["guesses", None]
    assert advice.guess == "slats"


def test_two_boards_with_the_same_two_words_left_are_both_known():
    game = api.load_game(["batch", "catch", "crane"], boards=2)
    advice = api.advise(game, "match:bgggg/bgggg")
    assert (advice.expected, advice.win_chance) == (2, 1)


def test_a_ranking_starts_with_the_move_and_adds_up_the_boards():
    game = api.load_game(boards=2)
    best = api.rank(game, GAME[0], top=3).row(0, named=True)
    assert best["word"] == api.advise(game, GAME[0]).guess
    parts = [
        advisor_of().explain([best["word"]], f"slate:{p}").splits[0] for p in ("bbybg", "bbgbg")
    ]
    assert best["bits"] == pytest.approx(sum(part.bits for part in parts))
    assert best["groups"] == sum(part.groups for part in parts)
    with pytest.raises(BadInput, match="for one board"):
        api.build_tree(game)


def test_play_takes_the_colours_of_the_unsolved_boards_and_survives_slips():
    lines = ["slate bbybg", "slate bbybg bbgbg", "abide ggggg/yybbg", "undo", "abide:ggggg/ybbbg"]
    result = guesstree("play", "--boards", 2, "--json", input="\n".join([*lines, "crane ggggg"]))
    assert json_of(result)["patterns"] == [clue.partition(":")[2] for clue in GAME]
    assert result.stderr.count("error:") == 1
    assert max(map(len, result.stderr.splitlines())) <= 80


def test_practice_hides_different_words_and_ends_in_a_review(tmp_path):
    words = ["batch", "catch", "crane"]
    game = ["--answers", write_list(tmp_path / "words.txt", words), "--boards", 3]
    review = json_of(guesstree("practice", *game, "--json", input="/hint\n" + "\n".join(words)))
    assert (sorted(review["answer"].split(",")), review["outcome"]) == (words, "solved")


@pytest.mark.long
def test_a_review_is_the_same_from_clues_answers_and_its_own_share_text():
    from_clues = json_of(guesstree("review", *GAME, "--json"))
    assert [turn["pattern"] for turn in from_clues["turns"]] == [c.partition(":")[2] for c in GAME]
    for colours in (["--answer", "abide,crane"], ["--share", "-"]):
        again = guesstree(
            "review", "slate abide crane", *colours, "--json", input=from_clues["share"]
        )
        assert json_of(again) == from_clues


def test_a_guess_that_tells_nothing_is_wasted_and_a_word_that_is_sure_is_best():
    game = api.load_game(boards=2)
    assert api.review(game, "slate slate", ["abide", "crane"])["grade"][1] == "wasted"
    # Only ABIDE has the colours that ABODE gets from it, so playing it next can cost nothing.
    assert api.review(game, "abode abide", "abide,crane")["grade"][1] == "best"


@pytest.mark.parametrize("boards", [2, 3, 4, 8])
@pytest.mark.parametrize("gap", ["\n", "\r\n"])
def test_any_game_comes_back_from_its_blocks_of_boards(boards, gap):
    advisor = advisor_of(boards=boards)
    hidden = advisor.game.answers[:: 2000 // boards][:boards]
    guesses = ["slate", *hidden[:0:-1], "fuzzy"]  # the first board is never solved
    rows = Played(guesses, ",".join(hidden)).clues(advisor)
    text = f"Daily 7️⃣8️⃣{gap}" + share_grid(advisor.game, rows).replace("\n", gap)
    shared = Played(guesses, share=text)
    assert shared.options(advisor_of().setup.options).boards == boards
    assert shared.clues(advisor) == rows
