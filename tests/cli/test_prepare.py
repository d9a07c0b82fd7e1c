import re

import pytest

from exhaustive import colours
from running import every, sliced_game, started
from support import GUESSTREE, error_of, guesstree, json_of, write_list


def test_lookups_find_a_prepared_tree_even_from_an_unlisted_opener(tmp_path, home):
    game = sliced_game(tmp_path)
    result = guesstree("prepare", *game, "--opener", "AEIOU", "--json")
    (tree,) = json_of(result)["trees"]
    assert (tree["opener"], tree["proof"]) == ("aeiou", "opener")
    assert "in none of the lists" in result.stderr
    assert [path.stem for path in (home / "trees").iterdir()] == [tree["name"]]
    assert json_of(guesstree("verify", tree["name"], "--json"))["total"] == tree["total"]

    lookup = ["next", f"aeiou:{colours('aeiou', every(20)[7])}", *game, "--json"]
    assert json_of(guesstree(*lookup))["source"] == "tree"
    assert json_of(guesstree(*lookup, "--no-config"))["source"] == "live"


def test_an_opener_that_cannot_always_win_still_gets_a_tree(tmp_path):
    answers = write_list(tmp_path / "answers.txt", ["bat", "cat", "hat", "mat"])
    result = guesstree(
        "prepare", "--answers", answers, "--opener", "bat", "--max-guesses", 3, "--json"
    )
    (tree,) = json_of(result)["trees"]
    assert (tree["total"], tree["lost"], tree["proof"]) == (1 + 2 + 3 + 4, 1, "opener")


def test_it_reports_in_a_players_terms_on_the_list_that_it_used(tmp_path):
    answers = write_list(tmp_path / "answers.txt", ["bat", "cat", "hat", "mat"])
    game = ["--answers", answers, "--exclude", write_list(tmp_path / "out.txt", ["mat"])]
    shown = " ".join(guesstree("prepare", *game, "--opener=bat", "--max-guesses=3").stdout.split())
    assert "(4 words, normal mode) takes 2.25 guesses on average, and wins 75% of games" in shown


@pytest.mark.parametrize("option", ["--used", "--exclude"])
def test_it_says_before_it_works_that_past_answers_will_keep_the_tree_from_use(tmp_path, option):
    past = write_list(tmp_path / "past.txt", ["cigar"])
    assert guesstree("defaults", option, past).returncode == 0
    with started(GUESSTREE, "prepare", "--opener", "fuzzy", "--jobs", "1") as process:
        notes = [process.stderr.readline() for _ in range(2)]
        process.kill()
    assert "will not be used while you have past or excluded answers" in notes[1]
    assert not list(tmp_path.glob("home/trees/*.json"))


def test_there_must_be_an_opener_to_prepare():
    assert "--opener" in error_of(guesstree("prepare"))


def test_the_tree_of_any_opener_is_kept_where_lookups_find_it(home, tmp_path):
    openers = ["12/3=4", "12*3=4", "/../.."]
    (tmp_path / "sums.txt").write_text("12/3=4\n12/4=3\n2*6=12\n.1+1=2\n")
    game = ["--answers", tmp_path / "sums.txt"]
    for opener in [*openers, openers[0]]:
        json_of(guesstree("prepare", *game, "--opener", opener, "--json"))
        assert json_of(guesstree("next", *game, "--opener", opener, "--json"))["source"] == "tree"
    names = [path.name for path in (home / "trees").iterdir()]
    assert len(names) == len(openers)
    assert all(re.fullmatch(r"\w[\w-]+\.json", name) for name in names)
