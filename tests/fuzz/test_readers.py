"""No input brings a reader a traceback, or work out of proportion to its size."""

import sys
import tracemalloc
from contextlib import suppress
from pathlib import Path

import pytest

from guesstree.errors import GuesstreeError
from guesstree.reading.played import Played
from guesstree.trees.notation import parse_listing
from guesstree.trees.store import load_tree
from support import advisor_of, parse, run


@pytest.mark.long
@pytest.mark.parametrize("reader", ["list", "share", "clues", "tree"])
def test_a_short_run_of_the_fuzzer_finds_nothing(reader, tmp_path):
    pytest.importorskip("atheris")
    limits = ["-seed=1", "-runs=4000", "-max_len=2000", "-timeout=20", "-rss_limit_mb=1024"]
    fuzzer = [sys.executable, Path(__file__).with_name("readers.py"), reader, *limits]
    # A child inherits its parent's peak memory, which the limit would count. So a shell starts it.
    result = run("sh", "-c", '"$@"; exit $?', "sh", *fuzzer, cwd=tmp_path)
    assert "Done 4000 runs" in result.stderr, result.stdout + result.stderr[-3000:]


@pytest.mark.long
@pytest.mark.parametrize(
    "unit", ["[", '"\\', "'", "\u0301\u0323", " ", "=", "#", "1,", "/*", "🟩 ", "x:"]
)
def test_a_long_repeat_takes_memory_in_proportion_and_ends(unit):
    text, advisor = "a" + unit * 10_000, advisor_of(["abide", "slate"])
    parse("x = ['abide']  # loads the libraries, whose memory is not the reader's")
    for read in (
        lambda: parse(text),
        lambda: parse("x = [" + text),
        lambda: parse_listing(text, "tree"),
        lambda: Played(["slate"], share=text).clues(advisor),
        lambda: advisor.clues(text),
    ):
        tracemalloc.start()
        with suppress(GuesstreeError):
            read()
        _, peak = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        assert peak < 500 * len(text.encode())


def test_a_tree_file_full_of_empty_objects_is_refused_before_it_is_parsed(tmp_path, monkeypatch):
    (tmp_path / "tree.json").write_text('{"format":"guesstree-tree","a":[' + "{}," * 9999 + "{}]}")
    monkeypatch.delattr("json.loads")
    with pytest.raises(GuesstreeError, match="damaged") as refusal:
        load_tree(tmp_path / "tree.json")
    assert isinstance(refusal.value.__context__, ValueError)
