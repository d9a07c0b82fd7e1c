import os

import pytest

from plain_ranking import colours
from small_trees import ANSWERS, plodding, probing, saved
from support import advisor_of, error_of, guesstree, json_of, write_list

HEAVY = {"numpy", "pyarrow", "polars", "joblib", "numba"}


def advice(*arguments):
    return json_of(guesstree("next", *arguments, "--json"))


@pytest.fixture
def tree(tmp_path):
    return saved(probing(), tmp_path / "tree.json")


@pytest.fixture
def three_lists(tmp_path):
    return (
        *("--answers", write_list(tmp_path / "answers", ["batch", "catch"])),
        *("--guesses", write_list(tmp_path / "guesses", ["blimp", "match"])),
        *("--accepted", write_list(tmp_path / "accepted", ["latch", "patch"])),
    )


def test_on_the_tree_the_move_and_the_guesses_to_expect_come_from_it(tree):
    expected = {"guess": "catch", "source": "tree", "remaining": 2, "expected": 1.5}
    assert advice("blimp:bbbbb", "--tree", tree).items() >= expected.items()


def test_off_the_tree_the_move_says_where_it_comes_from(tree):
    shown = guesstree("next", "catch:bgggg", "--tree", tree).stdout
    assert "Play BLIMP (proved the best)" in shown
    ranked = guesstree("next", "catch:bgggg", "--tree", tree, "--strategy", "entropy").stdout
    assert "Play BLIMP (ranked live by entropy)" in ranked
    assert "5 words left: batch, hatch, latch, match, patch." in shown


@pytest.mark.parametrize("options", [[], ["--mode", "hard"], ["--length", 6]])
def test_a_lookup_imports_no_numeric_library(options):
    opener = advice(*options)["guess"]
    clue = f"{opener}:{colours(opener, 'cloudy'[: len(opener)])}"
    timed = os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}
    result = guesstree("next", clue, *options, "--json", env=timed)
    imported = {line.split("|")[-1].strip() for line in result.stderr.splitlines()}
    assert json_of(result)["source"] == "tree"
    assert "typer" in imported
    assert not imported & HEAVY


@pytest.mark.parametrize("strategy", ["entropy", "words-left"])
def test_a_shipped_tree_plays_as_its_strategy_does_live(strategy):
    advisor = advisor_of(strategy=strategy)
    for answer in advisor.game.answers[::400]:
        clues = advisor.solve(answer).clues
        for turn in range(1, len(clues)):
            looked_up = advisor.advise(clues[:turn])
            assert looked_up.source == "tree"
            assert looked_up.guess == advisor.rank(clues[:turn], 1).splits[0].word


def test_the_length_of_a_clue_picks_the_lists():
    assert len(advice("corned:bbbbbb")["guess"]) == 6


def test_a_clue_may_hold_a_word_that_no_list_has(tree):
    assert advice("firma:bbbyy", "--tree", tree)["guess"] == "match"


def test_an_all_green_clue_ends_the_game(tree):
    expected = {"solved": True, "guess": None}
    assert advice("blimp:gbbbb", "batch:ggggg", "--tree", tree).items() >= expected.items()


@pytest.mark.parametrize(
    ("clue", "guess", "wider"),
    [("gbbbb", "batch", None), ("bbbyb", "match", "guesses"), ("bybbb", "latch", "accepted")],
)
def test_the_search_widens_only_as_far_as_it_must(three_lists, clue, guess, wider):
    expected = {"guess": guess, "widened": wider is not None, "widened_to": wider}
    assert advice(f"blimp:{clue}", *three_lists).items() >= expected.items()


def test_widening_is_said_in_words(three_lists):
    assert "widened to the guess list" in guesstree("next", "blimp:bbbyb", *three_lists).stdout


def test_an_accepted_word_is_not_suggested_while_an_answer_fits(tmp_path):
    lists = write_list(tmp_path / "a", ANSWERS), write_list(tmp_path / "b", ["blimp"])
    assert advice("--answers", lists[0], "--accepted", lists[1])["guess"] in ANSWERS


def test_ones_own_answers_never_widen_to_english(tmp_path):
    answers = write_list(tmp_path / "answers", ANSWERS)
    assert "no word fits" in error_of(guesstree("next", "batch:bbbbb", "--answers", answers), 1)


def test_a_mistyped_colour_is_traced_to_its_clue(tree):
    refusal = error_of(guesstree("next", "blimp:gbbbb", "watch:bgggb", "--tree", tree), 1)
    assert "Without watch:bgggb, 1 word fits" in refusal


def test_a_trees_move_outlives_an_exclusion_while_it_makes_sense(tree, tmp_path):
    used = write_list(tmp_path / "used", ["catch"])
    first = advice("--tree", tree, "--exclude", used)
    assert (first["guess"], first["source"], first["remaining"]) == ("blimp", "tree", 5)
    second = advice("blimp:bbbbb", "--tree", tree, "--exclude", used)
    assert (second["guess"], second["source"]) == ("hatch", "live")


def test_an_excluded_answer_is_not_brought_back_by_widening(tree, tmp_path):
    used = write_list(tmp_path / "used", ["batch"])
    result = guesstree("next", "blimp:gbbbb", "--tree", tree, "--exclude", used)
    assert "may be BATCH, which is excluded, or a word that no list has" in error_of(result, 1)


def test_when_no_word_fits_the_player_is_told_what_the_clues_fix(tmp_path):
    answers = write_list(tmp_path / "answers", ["admit", "snack"])
    refusal = error_of(guesstree("next", "admit:ggggb", "--answers", answers), 1)
    assert "A D M I _, with A, C, D, I, K, M, N or S for the blank" in refusal
    assert "exclu" not in refusal


def test_clues_that_contradict_each_other_fix_nothing():
    assert "_" not in error_of(guesstree("next", "slate:gbbbb", "crony:gbbbb"), 1)


def test_the_words_left_come_likeliest_first_with_their_chances(tmp_path):
    answers = write_list(tmp_path / "answers", {"batch": 1, "catch": 6, "hatch": 3})
    assert (
        "left: catch 60%, hatch 30%, batch 10%." in guesstree("next", "--answers", answers).stdout
    )
    assert list(advice("--answers", answers)["chances"]) == ["catch", "hatch", "batch"]


def test_obscure_words_are_counted_apart_and_a_trap_is_named():
    shown = " ".join(guesstree("next", "night:bgggg", "--answers", "likely").stdout.split())
    assert "and 3 obscure ones" in shown
    assert "pight" not in shown
    assert "A trap: 9 words fit _IGHT, with 5 guesses left" in shown


def test_the_chance_of_winning_is_shown_only_below_certain(tmp_path):
    game = ["--answers", write_list(tmp_path / "answers", ["bat", "cat", "hat", "mat"])]
    assert "chance of winning is 75%" in guesstree("next", *game, "--max-guesses", 3).stdout
    assert "winning" not in guesstree("next", *game).stdout


def test_the_best_saved_tree_for_the_game_is_the_one_at_hand(home, tmp_path):
    saved(plodding(), home / "trees" / "a.json")
    saved(probing(), home / "trees" / "b.json")
    lists = write_list(tmp_path / "a", ANSWERS), write_list(tmp_path / "g", ["blimp", "watch"])
    found = advice("--answers", lists[0], "--guesses", lists[1])
    assert (found["guess"], found["source"]) == ("blimp", "tree")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("slate:ggggy", "impossible"),
        ("slate:byg", "3 colours for 5 letters"),
        ("--answers missing.txt", "cannot read the word list missing.txt"),
        ("--mode easy", "normal, hard, strict"),
        ("--length 11", "Choose from: 2, 3"),
        ("--max-guesses 0", "1 or more"),
        ("--tree best", "entropy-5"),
        ("--tree entropy-5 --mode hard", "contradicts"),
        ("--tree entropy-5 corned:bbbbbb", "6 letters"),
        ("--colour", "guesstree next --help"),
    ],
)
def test_bad_input_gets_one_line_with_its_cause(arguments, cause):
    assert cause in error_of(guesstree("next", *arguments.split()))


def test_an_opener_is_not_passed_off_as_the_rankings_choice():
    result = guesstree("next", "--opener", "slaet")
    assert result.stdout.startswith("Play SLAET (your opener).")
    assert "SLAET is in none of the lists" in result.stderr


def test_a_lost_game_still_gets_a_move_and_is_called_lost():
    result = guesstree("next", "slate:bbybg", "--max-guesses", 1, "--json")
    assert json_of(result)["guess"]
    assert "the game is lost: it allows 1 guess." in result.stderr


@pytest.mark.parametrize("pattern", ["-y-g-", "--y-g", "-----"])
def test_colours_that_look_like_an_option_are_told_to_join_their_word(pattern):
    assert "slate:-yg--" in error_of(guesstree("next", "slate", pattern))


def test_weights_that_a_tree_was_not_built_for_are_refused(tree, tmp_path):
    weighted = write_list(tmp_path / "w.txt", {word: n for n, word in enumerate(ANSWERS, 7)})
    assert "other weights" in error_of(guesstree("next", "--tree", tree, "--answers", weighted))


def test_an_exclusion_list_in_a_guessed_encoding_gets_a_note(tmp_path):
    answers = write_list(tmp_path / "answers.txt", ["niños", "señor"])
    used = tmp_path / "used.txt"
    used.write_bytes("niños\n".encode("cp1252"))
    result = guesstree("next", "--answers", answers, "--exclude", used, "--json")
    assert json_of(result)["guess"] == "señor"
    assert "read as Windows-1252" in result.stderr


@pytest.mark.parametrize("command", [["rank"], ["explain", "batch"], ["solve", "batch"]])
def test_the_options_of_next_can_be_given_to_the_commands_beside_it(command, tmp_path):
    answers = write_list(tmp_path / "answers.txt", ["batch", "catch"])
    assert json_of(guesstree(*command, "--answers", answers, "--opener", "catch", "--json"))


def test_a_repeated_opener_is_one_opening():
    advice = guesstree("next", "crane:bbbbb", "--opener", "crane", "--opener", "toils", "--json")
    assert json_of(advice)["guess"] == "toils"
