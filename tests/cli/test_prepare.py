from exhaustive import colours
from running import every, sliced_game
from support import error_of, guesstree, json_of, write_list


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
    assert (tree["total"], tree["lost"], tree["proof"]) == (1 + 2 + 3 + 4, 1, "none")
    assert "no tree from BAT" in result.stderr


def test_there_must_be_an_opener_to_prepare():
    assert "--opener" in error_of(guesstree("prepare"))
