"""The compiled kernels: their cache, and the first run."""

import os
import signal
import sys

import psutil
import pytest

from guesstree.search import native
from running import ended, started, wait_for
from support import BUILD, GUESSTREE, guesstree, json_of, run, write_list

MOVE = ["next", "adieu:bbbbb", "--strategy", "optimal", "--json"]


@pytest.fixture
def cache(tmp_path, monkeypatch):
    """A missing file in a folder of its own for the kernels, and the bytes that belong in it."""
    native.load()
    whole = native.kept_code().packed()
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "cache"))
    (tmp_path / "cache").mkdir()
    return native._file_in(tmp_path / "cache"), whole


def small_build(tmp_path, name):
    answers = write_list(tmp_path / "answers.txt", ["bat", "cat", "hat", "mat"])
    return ["tree", "--answers", answers, "--out", tmp_path / name, "--json"]


def test_an_exact_move_does_not_import_numba():
    native.load()
    result = guesstree(*MOVE, env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"})
    assert json_of(result)["proved"]
    assert "llvmlite" in result.stderr
    assert "numba" not in result.stderr


def test_a_damaged_or_stale_cache_is_never_run(cache, monkeypatch):
    file, whole = cache
    file.write_bytes(whole)
    assert native.kept_code()
    middle = len(whole) // 2
    for content in (
        b"",
        whole[:-1],
        whole[:middle] + bytes(4096) + whole[middle + 4096 :],
        whole.replace(b'"symbol": "', b'"symbol": "x'),
        whole.replace(b'"version": 1', b'"version": 2'),
        b"[]\n" + whole,
    ):
        file.write_bytes(content)
        assert native.kept_code() is None
    file.write_bytes(whole)
    monkeypatch.setattr(native, "_edition", lambda: "of other kernels")
    assert native.kept_code() is None


def test_advice_never_waits_for_the_compile_and_first_runs_at_once_agree(cache, tmp_path):
    file, whole = cache
    file.write_bytes(whole[:-4096] + bytes(4096))
    hurried = guesstree(*MOVE)
    assert (json_of(hurried)["strategy"], json_of(hurried)["proved"]) == ("entropy", False)
    assert "Meanwhile moves are ranked by entropy" in hurried.stderr

    builds = [small_build(tmp_path, name) for name in "ab"]
    with started(BUILD, *builds[0]) as first, started(BUILD, *builds[1]) as second:
        assert [json_of(ended(process))["total"] for process in (first, second)] == [10, 10]
    assert native.kept_code()
    assert json_of(guesstree(*MOVE))["strategy"] == "optimal"


def test_ctrl_c_during_the_compile_ends_it_quietly(cache):
    with started(GUESSTREE, "rank", "adieu:bbbbb", "--strategy", "optimal") as process:
        (compiler,) = wait_for(psutil.Process(process.pid).children)
        wait_for(lambda: sum(compiler.cpu_times()[:2]) > 1)
        os.killpg(process.pid, signal.SIGINT)
        result = ended(process)
    assert result.returncode == 130
    assert [line[:15] for line in result.stderr.splitlines()] == ["note: compiling"]
    assert not compiler.is_running()
    assert not cache[0].exists()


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
