"""Longer jobs that have no target, on two workers."""

from benchmarks.bench import Bench, show, watched


def run(bench: Bench) -> None:
    weighted = bench.scratch / "weighted.txt"
    game = bench.game(2315)
    by_rank = enumerate(game.commonest_first(game.answers))  # Zipf's law, with a flattened head
    weighted.write_text("".join(f"{word} {10**6 // (rank + 100)}\n" for rank, word in by_rank))
    with_weights = ["--answers", weighted, "--guesses", bench.lists(2315)[1]]
    jobs = {
        "all openers, 2315, hard": ([*bench.flags(2315), "--mode", "hard"], ["salet", 8122]),
        "all openers, our five-letter lists": ([], None),
        "all openers, our six-letter lists": (["--length", 6], None),
        "all openers, likely": (["--answers", "likely", "--loss-cost", 20], None),
        "salet, 2315 with weights": ([*with_weights, "--opener", "salet"], None),
    }
    for job, (flags, published) in jobs.items():
        built = watched(bench.tree(*flags, "--jobs", 2))
        opener, total, mean = (built.fields[field] for field in ("opener", "total", "mean"))
        if published:
            bench.expect(job, [opener, total], published)
        figure = f"{opener} at {total} ({mean:.4f}), {built.seconds:.1f} s, {built.together:.0f} MB"
        show(job, figure)
