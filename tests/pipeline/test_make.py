"""`make`, in a copy of the checkout that borrows the environment of these tests."""

import json
import os
import re
import shutil
import sys
from pathlib import Path

import pytest

from guesstree.kernels import native
from guesstree.trees.store import load_tree
from running import every
from support import ROOT, run, write_list

pytestmark = pytest.mark.long


@pytest.fixture
def checkout(tmp_path):
    native.load()  # so that the copy has their cache
    copy = tmp_path / "a checkout"
    for folder in ("solver", "pipeline", "artifacts"):
        shutil.copytree(ROOT / folder, copy / folder, ignore=shutil.ignore_patterns("build"))
    for name in ("Makefile", "pyproject.toml", "requirements-dev.txt"):
        shutil.copy2(ROOT / name, copy)
    (copy / ".venv").mkdir()
    (copy / ".venv" / "bin").symlink_to(Path(sys.executable).parent)
    (copy / ".venv" / "installed").touch()
    return copy


def make(checkout, *arguments):
    environment = {k: v for k, v in os.environ.items() if not k.startswith(("MAKE", "MFLAGS"))}
    environment["PYTHONPATH"] = f"{checkout / 'solver'}{os.pathsep}{checkout / 'pipeline'}"
    result = run("make", "PYTHON=false", *arguments, cwd=checkout, env=environment)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def shipped(checkout):
    files = (path for path in (checkout / "artifacts").glob("*/*") if path.parent.name != "build")
    return {path: path.read_bytes() for path in files}


def test_an_edited_list_survives_and_rebuilds_just_what_hangs_on_it(checkout):
    answers = write_list(checkout / "artifacts" / "lists" / "answers-5.txt", every(20))
    shown = make(checkout)
    assert all(f"{name}-5" in shown for name in ("entropy", "words-left", "optimal"))
    assert f"Answers removed ({2135 - len(every(20)):,})" in shown
    tree = json.loads((checkout / "artifacts" / "trees" / "optimal-5.json").read_text())
    assert (tree["answers"], tree["proof"]) == (every(20), "opener")
    make(checkout, "--question")

    (answers.parent / "answers-6.txt").touch()
    make(checkout, "--question")
    write_list(answers, every(21))
    commands = map(str.split, make(checkout, "--dry-run").splitlines())
    planned = [command for program, command, *_ in commands if "guesstree" in program]
    assert planned[:6] == ["matrix", "tree", "tree", "tree", "compare", "next"]


def test_a_users_own_game_leaves_the_shipped_files_alone(checkout, tmp_path):
    before = shipped(checkout)
    answers = write_list(tmp_path / "Ann's answers list: one.txt", every(20))
    guesses = write_list(tmp_path / "more words.txt", every(40, "guesses"))
    game = [f"ANSWERS={answers}", f"GUESSES={guesses}", "MODE=hard"]
    make(checkout, *game)
    (path,) = checkout.glob("artifacts/build/game-*/optimal.json")
    tree = json.loads(path.read_text())
    assert (tree["answers"], tree["mode"], tree["proof"]) == (every(20), "hard", "full")
    assert shipped(checkout) == before
    make(checkout, "--question", *game)
    guesses.touch()
    assert "guesstree-build matrix" in make(checkout, "--dry-run", *game)


def test_options_reach_every_stage_and_a_file_that_they_name_is_watched(checkout, tmp_path):
    answers = write_list(tmp_path / "palabras.txt", ["avión", "limón", "señor", "perro"])
    gone = write_list(tmp_path / "gone.txt", ["perro"])
    options = f"OPTIONS=--ignore-accents --own-letters ñ,ch --exclude={gone} --max-guesses 4"
    game = [f"ANSWERS={answers}", options]
    make(checkout, *game)
    trees = [load_tree(path).tree.game for path in checkout.glob("artifacts/build/game-*/*.json")]
    assert len(trees) == 3
    for each in trees:
        assert (each.answers, each.max_guesses) == (("avión", "limón", "señor"), 4)
        assert each.alphabet.options == {"ignore_accents": True, "own_letters": "ch,ñ"}
    assert "guesstree-build matrix" in make(checkout, "--dry-run", game[0])
    make(checkout, "--question", *game)
    gone.touch()
    assert "guesstree-build matrix" in make(checkout, "--dry-run", *game)
    assert "lists --length 7" in make(checkout, "--dry-run", "OPTIONS=--length 7")


def test_a_puzzle_of_codes_is_built_with_no_list(checkout):
    printed = make(checkout, "PUZZLE=mastermind", "LENGTH=3", "OPTIONS=--symbols 4")
    (path,) = checkout.glob("artifacts/build/game-*/optimal.json")
    game = load_tree(path).tree.game
    assert (game.feedback.name, len(game.answers), game.max_guesses) == ("counts", 64, 10)
    assert "64 codes left" in printed


def test_another_length_or_mode_is_built_apart_and_help_lists_the_targets(checkout):
    for setting in ("LENGTH=4", "LENGTH=6", "MODE=strict", "OPTIONS=--max-guesses 5"):
        assert "artifacts/trees" not in make(checkout, "--dry-run", setting)
    listed = {line.split()[1] for line in make(checkout, "help").splitlines()}
    assert listed >= {"all", "lists", "shipped", "prove", "test", "bench", "clean"}


def test_a_tree_that_the_time_limit_cut_short_is_taken_up_by_the_next_make(checkout, tmp_path):
    game = f"ANSWERS={write_list(tmp_path / 'answers.txt', every(20))}"
    make(checkout, game, "TIME_LIMIT=0")
    (path,) = checkout.glob("artifacts/build/game-*/optimal.json")
    assert json.loads(path.read_text())["proof"] == "none"
    make(checkout, game)
    assert json.loads(path.read_text())["proof"] == "full"
    make(checkout, "--question", game)


def test_an_old_python_is_named_before_anything_is_set_up(tmp_path):
    for name in ("Makefile", "pyproject.toml", "requirements-dev.txt"):
        shutil.copy(ROOT / name, tmp_path)
    (tmp_path / "sitecustomize.py").write_text("import sys; sys.version_info = (3, 9, 0)")
    how = {"cwd": tmp_path, "env": {"PATH": os.environ["PATH"], "PYTHONPATH": str(tmp_path)}}
    result = run("make", ".venv/installed", f"PYTHON={sys.executable}", **how)
    assert "needs Python 3.11 or later, and this is 3.9" in result.stderr
    assert not (tmp_path / ".venv").exists()


def test_no_target_is_left_to_a_choice_between_pattern_rules(checkout):
    """Of two that fit, make 3.81 takes the first, and make 4 the one with the shorter stem."""
    for setting in ("LENGTH=5", "ANSWERS=equations", "ANSWERS=primes"):
        known = run("make", "--print-data-base", "--question", "-r", setting, cwd=checkout).stdout
        rules, _, files = known.partition("# Implicit Rules")[2].partition("# Files")
        patterns = [re.escape(p).replace("%", ".+") for p in re.findall(r"(?m)^(\S*%\S*?):", rules)]
        assert patterns
        for target in re.findall(r"(?m)^([^#\s]+):", files):
            assert sum(bool(re.fullmatch(pattern, target)) for pattern in patterns) <= 1, target
