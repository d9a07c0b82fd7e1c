"""The compiled kernels: the first run, and what is kept for later ones."""

import os
import signal
import sys

import pytest

from guesstree.kernels import bitcode
from running import ended, started
from support import GUESSTREE, guesstree, json_of, run

MOVE = ["next", "adieu:bbbbb", "--json"]
REVIEW = ["review", "crane", "moist", "abide", "--answer", "abide", "--json"]


@pytest.fixture
def cache(tmp_path, monkeypatch):
    """An empty folder for the compiled kernels, as after an install."""
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.mark.long
def test_first_runs_at_once_wait_with_a_note_and_answer_as_later_ones_do(cache):
    with started(GUESSTREE, *MOVE) as move, started(GUESSTREE, *REVIEW) as review:
        first = [ended(move), ended(review)]
    later = [guesstree(*MOVE), guesstree(*REVIEW)]
    assert list(map(json_of, first)) == list(map(json_of, later))
    assert json_of(first[0])["proved"]
    assert any("compiling" in result.stderr for result in first)
    assert [result.stderr for result in later] == ["", ""]


@pytest.mark.long
def test_the_first_search_needs_no_numba_and_minds_neither_its_settings_nor_an_odd_path(cache):
    script = """
import pathlib, sys
sys.path.append(pathlib.Path("."))
sys.modules["numba"] = None
import guesstree
print(guesstree.advise(guesstree.load_game(), "adieu:bbbbb").proved)
"""
    result = run(sys.executable, "-c", script, env=os.environ | {"NUMBA_DISABLE_JIT": "1"})
    assert result.stdout == "True\n", result.stderr


@pytest.mark.long
def test_with_nowhere_to_keep_the_kernels_the_move_is_the_same(cache):
    cache.touch()  # so that it cannot be a folder
    result = guesstree(*MOVE)
    assert json_of(result)["proved"]
    assert "Set NUMBA_CACHE_DIR" in result.stderr


def test_damaged_or_stale_code_is_never_run(tmp_path):
    file, code = tmp_path / "code", bytes(range(256)) * 64
    whole = bitcode.sealed(code, "today")
    file.write_bytes(whole)
    assert bitcode.unsealed(file, "today") == code
    assert bitcode.unsealed(file, "another") is None
    for content in (
        b"",
        whole[:-1],
        whole[:4096] + bytes(4096) + whole[8192:],
        whole.replace(b'"version": 1', b'"version": 2'),
        b"[]\n" + whole,
    ):
        file.write_bytes(content)
        assert bitcode.unsealed(file, "today") is None


def test_ctrl_c_during_the_compile_ends_it_quietly(cache):
    with started(GUESSTREE, *MOVE) as process:
        assert "compiling" in process.stderr.readline()
        os.killpg(process.pid, signal.SIGINT)
        result = ended(process)
    assert (result.returncode, result.stderr) == (130, "")
    assert not cache.exists()


def test_ctrl_c_during_the_imports_is_as_quiet():
    script = """
import sys
class Interrupt:
    def find_spec(self, name, *_):
        if name == "typer":
            raise KeyboardInterrupt
sys.meta_path.insert(0, Interrupt())
from guesstree.cli import main
main()
"""
    result = run(sys.executable, "-c", script, "next")
    assert (result.returncode, result.stderr) == (130, "")
