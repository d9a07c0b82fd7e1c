"""The proof over all 12,972 openers, with two workers and with one, beside the peer's estimate."""

import random

from benchmarks.bench import Bench, show, watched

SAMPLE = 130


def run(bench: Bench) -> None:
    two, one = (watched(bench.tree(*bench.flags(2315), "--jobs", jobs)) for jobs in (2, 1))
    for workers, proved in (("two workers", two), ("one worker", one)):
        result = [proved.fields[field] for field in ("opener", "total", "proof")]
        bench.expect("the best opener", result, ["salet", 7920, "full"])
        figure = f"{proved.seconds:.0f} s, {proved.largest:.0f} MB in the largest process"
        show(f"all openers, {workers}", figure, "1 GB a worker", proved.largest <= 1024)
    gain = one.seconds / two.seconds
    show("two workers against one", f"{gain:.2f} times", "1.7 times", gain >= 1.7)

    if bench.peer:
        guesses, sample = bench.game(2315).guesses, bench.scratch / "sample.txt"
        sample.write_text("\n".join(random.Random(0).sample(guesses, SAMPLE)) + "\n")
        seconds = bench.run_peer(2315, "-s", "-b7921", "-t", sample).search_seconds
        estimate = seconds * len(guesses) / SAMPLE
        show(
            f"the peer refutes {SAMPLE} random openers",
            f"{seconds:.0f} s, so {estimate / 3600:.1f} h for all, "
            f"which two workers beat {estimate / two.seconds:.0f} times",
            "700 times",
            estimate / two.seconds >= 700,
        )
