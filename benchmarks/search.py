"""The optimal tree from one opener, on one core, beside the peer."""

import json
import os
import statistics
import sys
import time
from pathlib import Path

from llvmlite import binding

from benchmarks.bench import Bench, medians, show, timed, watched
from guesstree.engine.pool import Pool
from guesstree.engine.searcher import Searcher
from guesstree.kernels import native
from guesstree.rules.position import Position

#: Opener, answers, mode, the published total, and how many times the peer's speed we aim at.
JOBS = [
    ("salet", 2315, "normal", 7920, 10),
    ("raise", 2315, "normal", 8014, 10),
    ("crane", 2315, "normal", 7930, 10),
    ("tarse", 3158, "normal", 11219, 40),
    ("tarse", 3158, "hard", 11627, 100),
]


def search(bench: Bench, opener: str, answers: int, mode: str) -> tuple[float, int, int]:
    """The median seconds, the total and the nodes of five searches, each with an empty table.

    As with the peer's own clock, the patterns are ready and no tree is written out.
    """
    pool, seconds = Pool.of(Position.of(bench.game(answers, mode))), []
    for _ in range(5):
        searcher, start = Searcher(pool), time.perf_counter()
        total = searcher.total(pool, guess=pool.lexicon.place[opener])
        seconds.append(time.perf_counter() - start)
    return statistics.median(seconds), total, searcher.nodes


def run(bench: Bench) -> None:
    peer_seconds = {}
    for opener, answers, mode, published, target in JOBS:
        job = f"{opener}, {answers}, {mode}"
        seconds, total, nodes = search(bench, opener, answers, mode)
        whole = watched(
            bench.tree(*bench.flags(answers), "--opener", opener, "--mode", mode, "--jobs", 1)
        )
        bench.expect(job, (total, whole.fields["total"]), (published, published))
        show(
            job,
            f"total {total}, {nodes:,} nodes, search {seconds:.3f} s; "
            f"whole command {whole.seconds:.2f} s, {whole.largest:.0f} MB",
        )
        if bench.peer:
            peer = bench.run_peer(answers, "-w", opener, *["-H"] * (mode == "hard"))
            bench.expect(f"the peer's {job}", peer.total, published)
            ratio, peer_seconds[opener, mode] = peer.search_seconds / seconds, peer.search_seconds
            figure = f"search {peer.search_seconds:.2f} s, which we beat {ratio:.0f} times"
            show("  the peer", figure, f"{target} times", ratio >= target)
            figure = f"{peer.seconds:.2f} s, {peer.seconds / whole.seconds:.1f} times ours"
            show("  its whole command, which writes no tree", figure)
    if bench.peer:
        ours = bench.tree(*bench.flags(2315), "--opener", "salet", "--jobs", 1)
        own, peer = medians(ours, bench.peer_command(2315, "-w", "salet"), cwd=bench.scratch)
        figure = f"{own:.2f} s against the peer's {peer:.2f} s: {peer / own:.1f} times as fast"
        show("the tree from salet, whole commands in turn", figure, "4 times", peer / own >= 4)
    _other_processors(bench, peer_seconds)


def _other_processors(bench: Bench, peer_seconds: dict[tuple[str, str], float]) -> None:
    """tarse again, on kernels compiled afresh for a lesser processor."""
    has_avx2 = binding.get_host_cpu_features().get("avx2")
    for label, cpu in [("AVX2", "x86-64-v3")] * bool(has_avx2) + [("generic", "generic")]:
        settings = {
            "NUMBA_CPU_NAME": cpu,
            "NUMBA_CPU_FEATURES": "",
            "NUMBA_CACHE_DIR": str(bench.scratch / cpu),
        }
        command = [sys.executable, "-m", "benchmarks.search", bench.reference]
        result = timed(command, env=os.environ | settings).fields
        show(f"{label} kernels", f"first compile {result.pop('compile'):.0f} s")
        for mode, seconds in result.items():
            peer = peer_seconds.get(("tarse", mode))
            ratio = f", {peer / seconds:.0f} times the peer" if peer else ""
            show(f"  tarse, 3158, {mode}", f"search {seconds:.3f} s{ratio}")


if __name__ == "__main__":
    began = time.perf_counter()
    native.load()
    figures = {"compile": time.perf_counter() - began}
    alone = Bench(Path(sys.argv[1]), None, Path())
    figures |= {mode: search(alone, "tarse", 3158, mode)[0] for mode in ("normal", "hard")}
    print(json.dumps(figures))
