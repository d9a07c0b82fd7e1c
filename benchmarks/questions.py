"""Fewest losses and fixed openings, on two workers."""

from benchmarks.bench import BUILD, Bench, show, watched

SAFEST = ["--strategy", "safest", "--jobs", 2]


def run(bench: Bench) -> None:
    job = ["openers", *bench.flags(2309), "--after", "parse", "--top", 1, "--jobs", 2, "--json"]
    table = watched([BUILD, *job, "--out", bench.scratch / "openers"])
    (best,) = table.fields["openers"]
    bench.expect("the best word after parse", (best["opener"], best["total"]), ("clint", 8302))
    show("the best fixed word after parse, 2309", f"{best['opener']}, {table.seconds:.1f} s")

    for job, flags in {
        "adieu, 3158, hard": [*bench.flags(3158), "--mode", "hard", "--opener", "adieu"],
        "within three, 2315": [*bench.flags(2315), "--max-guesses", 3],
        "within four, 2315": [*bench.flags(2315), "--max-guesses", 4],
    }.items():
        built = watched(bench.tree(*flags, *SAFEST))
        opener, answers, lost = (built.fields[field] for field in ("opener", "answers", "lost"))
        figure = f"{opener} wins {answers - lost} and loses {lost}, {built.seconds:.0f} s"
        show(job, f"{figure}, {built.largest:.0f} MB")
