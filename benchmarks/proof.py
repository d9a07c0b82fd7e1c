"""The proof over all openers, beside an earlier release's and the peer's estimate."""

import random
import sys
from pathlib import Path

from benchmarks.bench import BUILD, Bench, Run, show, timed, watched

SAMPLE = 130
BEST = {2315: ["salet", 7920, "full"], 3158: ["tarse", 11219, "full"]}


def run(bench: Bench) -> None:
    two = _on_two_workers(bench, 2315, rounds=3, target=1.5)
    _on_two_workers(bench, 3158, rounds=2, target=2)
    one = _prove(bench, BUILD, 2315, jobs=1)
    _check(bench, 2315, "one worker", one)
    gain = one.seconds / two.seconds
    show("two workers against one", f"{gain:.2f} times", "1.7 times", gain >= 1.7)
    if bench.release:
        _hard_search(bench, bench.release)
    if bench.peer:
        _estimate_for_peer(bench, two.seconds)


def show_beside_proof(bench: Bench, what: str, measured: Run, most: int) -> None:
    """Show a job on the 2315, which may take `most` times the release's proof, and 2 GB."""
    if not bench.release:
        show(what, _time_and_memory(measured))
        return
    times = measured.seconds / min(_prove(bench, bench.release, 2315).seconds for _ in range(2))
    figure = f"{_time_and_memory(measured)}, {times:.1f} times the release's proof"
    is_met = times <= most and measured.together < 2048
    show(what, figure, f"{most} times, and under 2 GB", is_met)


def _on_two_workers(bench: Bench, answers: int, rounds: int, target: float) -> Run:
    """Return our quickest proof. It should be `target` times as fast as the release's quickest."""
    ours, theirs = [], []
    for _ in range(rounds):
        ours.append(_prove(bench, BUILD, answers))
        if bench.release:
            theirs.append(_prove(bench, bench.release, answers))
    quickest = min(ours)
    _check(bench, answers, "two workers", quickest)
    if theirs:
        gain = min(theirs).seconds / quickest.seconds
        figure = f"{_time_and_memory(min(theirs))}, which we beat {gain:.2f} times"
        show("  the release", figure, f"{target} times", gain >= target)
    return quickest


def _prove(bench: Bench, program: Path, answers: int, jobs: int = 2) -> Run:
    _, *job = bench.tree(*bench.flags(answers), "--jobs", jobs)
    return watched([program, *job])


def _check(bench: Bench, answers: int, workers: str, proved: Run) -> None:
    result = [proved.fields[field] for field in ("opener", "total", "proof")]
    bench.expect(f"the best opener on the {answers}", result, BEST[answers])
    figure = f"{_time_and_memory(proved)}, of which {proved.largest:.0f} in the largest process"
    show(f"all openers, {answers}, {workers}", figure, "1 GB a worker", proved.largest <= 1024)


def _time_and_memory(measured: Run) -> str:
    return f"{measured.seconds:.1f} s, {measured.together:.0f} MB"


def _hard_search(bench: Bench, release: Path) -> None:
    """No command times a search alone, so each clone's own benchmark does."""
    clones = {Path(sys.executable): Path(), release.with_name("python"): release.parents[2]}
    job = ["-m", "benchmarks.search", bench.reference]
    runs = [
        [timed([python, *job], cwd=clone).fields["hard"] for python, clone in clones.items()]
        for _ in range(3)
    ]
    ours, theirs = map(min, zip(*runs, strict=True))
    figure = f"{ours:.3f} s against the release's {theirs:.3f} s: {theirs / ours:.2f} times as fast"
    show("the search from tarse, 3158, hard", figure, "1.5 times", theirs >= 1.5 * ours)


def _estimate_for_peer(bench: Bench, ours: float) -> None:
    guesses, sample = bench.game(2315).guesses, bench.scratch / "sample.txt"
    sample.write_text("\n".join(random.Random(0).sample(guesses, SAMPLE)) + "\n")
    seconds = bench.run_peer(2315, "-s", "-b7921", "-t", sample).search_seconds
    estimate = seconds * len(guesses) / SAMPLE
    show(
        f"the peer refutes {SAMPLE} random openers",
        f"{seconds:.0f} s, so {estimate / 3600:.1f} h for all, "
        f"which two workers beat {estimate / ours:.0f} times",
        "700 times",
        estimate / ours >= 700,
    )
