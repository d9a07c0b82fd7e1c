"""The proof over all openers, beside an earlier release's and the peer's estimate."""

import random
import sys
from pathlib import Path

from benchmarks.bench import BUILD, Bench, Run, show, timed, watched

SAMPLE = 130
#: The answers, the published result, the runs of each program, and the gain on release 1.1.
JOBS = [(2315, ["salet", 7920], 3, 1.8), (3158, ["tarse", 11219], 2, 2)]


def run(bench: Bench) -> None:
    programs, seconds = [BUILD, *filter(None, [bench.release])], {}
    for answers, published, rounds, target in JOBS:
        runs = [[prove(bench, each, answers) for each in programs] for _ in range(rounds)]
        ours, *released = (min(own) for own in zip(*runs, strict=True))
        result = [ours.fields[field] for field in ("opener", "total", "proof")]
        bench.expect(f"the best opener on the {answers}", result, [*published, "full"])
        show(f"all openers on the {answers}, two workers", _time_and_memory(ours))
        for theirs in released:
            gain = theirs.seconds / ours.seconds
            figure = f"{_time_and_memory(theirs)}, which we beat {gain:.2f} times"
            show("  the release", figure, f"{target} times", gain >= target)
        seconds[answers] = ours.seconds
    alone = prove(bench, BUILD, 2315, jobs=1)
    gain = alone.seconds / seconds[2315]
    figure = f"{_time_and_memory(alone)}, which two beat {gain:.2f} times"
    show("the 2315 with one worker", figure, "1.7 times", gain >= 1.7)
    if bench.release:
        _hard_search(bench, bench.release)
    if bench.peer:
        _estimate_for_peer(bench, seconds[2315])


def prove(bench: Bench, program: Path, answers: int, jobs: int = 2) -> Run:
    _, *job = bench.tree(*bench.flags(answers), "--jobs", jobs)
    return watched([program, *job])


def show_beside_release(bench: Bench, what: str, measured: Run, most: int) -> None:
    """Show a job on the 2315, which may take `most` times the release's proof, and 2 GB."""
    if not bench.release:
        return show(what, _time_and_memory(measured))
    times = measured.seconds / min(prove(bench, bench.release, 2315) for _ in range(2)).seconds
    figure = f"{_time_and_memory(measured)}, {times:.1f} times the release's proof"
    is_met = times <= most and measured.together < 2048
    return show(what, figure, f"{most} times, and under 2 GB", is_met)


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
    )
