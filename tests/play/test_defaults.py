import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from guesstree.errors import BadInput
from guesstree.play.defaults import applicable, load_defaults
from guesstree.play.options import Options
from guesstree.rules.moves import new_moves
from guesstree.trees.store import save_tree
from guesstree.trees.tree import Tree
from support import advisor_of, error_of, guesstree, json_of, write_list

BUILT_IN = {"opener": "crane", "mode": "hard", "answers": "likely", "length": 5}
OWN = {"opener": "señor", "mode": "hard", "answers": "/lists/es.txt", "length": 5}


def save(*arguments, **options):
    return json_of(guesstree("defaults", *arguments, "--json", **options))["defaults"]


def move(*arguments):
    return json_of(guesstree("next", *arguments, "--json"))


def test_a_saved_opener_is_played_unless_config_is_ignored():
    assert save("--opener", "FUZZY") == {"opener": "fuzzy", "length": 5}
    assert move()["guess"] == "fuzzy"
    assert move("--no-config")["guess"] != "fuzzy"
    assert "play FUZZY" in guesstree("play", input="").stdout


def test_defaults_add_up_and_are_forgotten_one_by_one_or_all_at_once(home):
    save("--opener", "crane")
    assert save("--mode", "HARD") == {"opener": "crane", "mode": "hard", "length": 5}
    assert save("--unset", "opener") == {"mode": "hard", "length": 5}
    assert save("--clear") == {}
    assert not (home / "defaults.json").exists()


def test_a_saved_list_is_found_from_another_folder_and_spares_six_letter_games(tmp_path):
    write_list(tmp_path / "mine.txt", ["batch", "catch"])
    save("--answers", "mine.txt", "--opener", "catch", cwd=tmp_path)
    assert json_of(guesstree("rank", "--json"))["remaining"] == 2
    assert move("satire:bbbbbb") == move("satire:bbbbbb", "--no-config")
    assert "Using `likely`" not in guesstree("play", input="").stdout


def test_a_change_that_makes_no_game_with_the_saved_defaults_drops_none_of_them(tmp_path):
    before = save("--answers", write_list(tmp_path / "mine.txt", ["batch"]), "--mode", "hard")
    assert "--unset" in error_of(guesstree("defaults", "--opener", "satire"))
    assert load_defaults() == before
    after = save("--opener", "satire", "--unset", "answers")
    assert after == {"opener": "satire", "mode": "hard", "length": 6}


def test_a_loss_cost_stays_with_a_new_strategy_or_the_change_is_refused():
    save("--loss-cost", 20)
    before = save("--strategy", "search")
    assert before == {"strategy": "search", "loss_cost": 20, "length": 5}
    assert "--unset" in error_of(guesstree("defaults", "--strategy", "entropy"))
    assert load_defaults() == before


@pytest.mark.parametrize("option", ["used", "exclude", "answers"])
def test_a_saved_file_that_is_gone_costs_no_default(tmp_path, option):
    gone = write_list(tmp_path / "gone.txt", ["batch", "crane"])
    before = save("--opener", "crane", f"--{option}", gone)
    gone.unlink()
    result = guesstree("defaults", "--mode", "hard")
    assert "gone.txt" in result.stderr
    assert load_defaults() == before | ({"mode": "hard"} if result.returncode == 0 else {})
    assert (result.returncode == 0) == (option != "answers")
    assert save("--unset", option).items() >= {("opener", "crane")}


def test_forgetting_a_list_forgets_a_length_that_only_it_had():
    save("--answers", "equations", "--mode", "hard")
    assert save("--unset", "answers") == {"mode": "hard", "length": 5}


def test_changes_at_the_same_time_all_survive():
    changes = {"opener": "crane", "mode": "hard", "strategy": "entropy", "answers": "likely"}
    with ThreadPoolExecutor(len(changes)) as pool:
        list(pool.map(lambda name: save(f"--{name}", changes[name]), changes))
    assert load_defaults() == changes | {"length": 5}


@pytest.mark.parametrize(
    ("saved", "given", "expected"),
    [
        (BUILT_IN, {}, "opener mode answers length"),
        (BUILT_IN, {"mode": "normal", "answers": "answers"}, "opener length"),
        (BUILT_IN, {"length": 6}, "mode answers"),
        (BUILT_IN, {"answers": "es.txt"}, "mode"),
        (BUILT_IN, {"tree": "optimal-5"}, ""),
        (OWN, {"length": 5}, "opener mode answers"),
        (OWN, {"length": 6}, "mode"),
        (OWN, {"answers": "answers"}, "mode"),
    ],
)
def test_only_the_defaults_that_suit_the_game_apply(saved, given, expected):
    assert list(applicable(saved, Options(**given))) == expected.split()


def test_a_bad_default_is_refused_and_changes_nothing():
    before = save("--opener", "crane")
    assert "unknown mode" in error_of(guesstree("defaults", "--mode", "easy"))
    assert load_defaults() == before


@pytest.mark.parametrize(
    ("fields", "message"),
    [({"version": 3}, "Upgrade"), ({"opener": 5}, "damaged"), ({"format": "other"}, "damaged")],
)
def test_a_damaged_or_later_file_is_never_used(home, fields, message):
    home.mkdir()
    stored = {"format": "guesstree-defaults", "version": 1} | fields
    (home / "defaults.json").write_text(json.dumps(stored))
    with pytest.raises(BadInput, match=message):
        load_defaults()


def test_a_cut_off_file_stops_neither_no_config_nor_import_nor_clearing(home, tmp_path):
    home.mkdir()
    (home / "defaults.json").write_text('{"format": "guess')
    assert "defaults --clear" in error_of(guesstree("next"))
    assert move("--no-config")["guess"]
    paths, words = tmp_path / "paths.txt", write_list(tmp_path / "words.txt", ["batch", "catch"])
    paths.write_text("batch\nbatch,catch\n")
    assert guesstree("import", paths, "--answers", words, "--out", tmp_path / "t").returncode == 0
    assert save("--clear") == {}


def test_no_config_ignores_saved_trees_too(home, tmp_path):
    words = write_list(tmp_path / "words.txt", ["batch"])
    game = advisor_of(words).game
    save_tree(Tree(game, new_moves("batch"), "imported"), home / "trees" / "mine.json")
    assert move("--answers", words)["source"] == "tree"
    assert move("--answers", words, "--no-config")["source"] == "live"
