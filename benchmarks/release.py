"""The same commands against the release at commit ef3013f, on one core."""

import random

from benchmarks.bench import BUILD, Bench, medians, show, timed
from benchmarks.search import JOBS

DRAWN = 200


def run(bench: Bench) -> None:
    if not bench.release:
        print("No older release was given (make bench RELEASE=path/to/its/guesstree-build).")
        return
    for opener, answers, mode, *_ in JOBS:
        _, *job = bench.tree(*bench.flags(answers), "--opener", opener, "--mode", mode, "--jobs", 1)
        ours, then = medians([BUILD, *job], [bench.release, *job], rounds=3)
        figure = f"{ours:.2f} s against {then:.2f} s"
        show(f"{opener}, {answers}, {mode}", figure, "no more than 5% slower", ours <= 1.05 * then)

    drawn = ",".join(random.Random(0).sample(bench.game(2315).guesses, DRAWN))
    job = ["openers", *bench.flags(2315), "--only", drawn, "--jobs", 1, "--json"]
    new, old = (
        timed([program, *job, "--out", bench.scratch / "openers"])
        for program in (BUILD, bench.release)
    )
    found = [{row["opener"]: row["total"] for row in run.fields["openers"]} for run in (new, old)]
    bench.expect("the drawn openers' totals", *found)
    ratio = old.seconds / new.seconds
    figure = f"{new.seconds:.0f} s against {old.seconds:.0f} s: {ratio:.2f} times as fast"
    show(f"the totals of {DRAWN} drawn openers", figure, "3 times", ratio >= 3)
