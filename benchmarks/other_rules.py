"""Proofs under counts and peaks, as whole commands, beside the rival where one is given."""

import re

from benchmarks.bench import BUILD, Bench, show, timed, watched

#: The list, the length, the symbols, the limit, the published total, the rival's name for the
#: game, and how many times its speed we aim at.
CODES = [
    ("codes", 4, 6, 10, 5625, "mm", 0),
    ("codes", 4, 6, 5, 5626, None, 0),
    ("codes", 5, 4, 10, 3954, "p5c4r", 0),
    ("codes", 4, 7, 10, 11228, "p4c7r", 5),
    ("distinct-codes", 4, 8, 10, 7817, "p4c8n", 0),
    ("distinct-codes", 4, 9, 10, 14914, "p4c9n", 0),
    ("distinct-codes", 4, 10, 10, 26274, "bc", 5),
]
MOST_MEGABYTES, MOST_SECONDS_FOR_WORD500 = 1000, 600


def run(bench: Bench) -> None:
    for answers, length, symbols, limit, published, rules, target in CODES:
        job = f"{answers}, {length} from {symbols}, within {limit}"
        game = ["--answers", answers, "--length", length, "--symbols", symbols]
        ours = watched(
            bench.tree(*game, "--feedback", "counts", "--max-guesses", limit, "--jobs", 1)
        )
        bench.expect(job, (ours.fields["total"], ours.fields["proof"]), (published, "full"))
        figure = f"total {published}, {ours.seconds:.2f} s, {ours.largest:.0f} MB"
        show(job, figure, "1 GB" if target else "", ours.largest <= MOST_MEGABYTES)
        if bench.rival and rules:
            rival = timed([bench.rival, "-r", rules, "-s", "optimal", "-S"])
            bench.expect(
                f"the rival's {job}", str(published) in re.findall(r"\d+", rival.output), True
            )
            ratio = rival.seconds / ours.seconds
            figure = f"{rival.seconds:.2f} s, {ratio:.1f} times ours"
            show("  the rival", figure, f"{target} times" if target else "", ratio >= target)

    stale = watched(
        bench.tree("--puzzle", "word500", *bench.flags(2315), "--opener", "stale", "--jobs", 2)
    )
    figure = f"total {stale.fields['total']}, {stale.seconds:.1f} s, {stale.together:.0f} MB"
    is_met = stale.fields["proof"] == "opener" and stale.seconds <= MOST_SECONDS_FOR_WORD500
    show("word500 from stale, 2315, two cores", figure, "ten minutes", is_met)
    _certified(bench, "mastermind", "--puzzle", "mastermind")
    _certified(bench, "peaks, 2315", "--puzzle", "peaks", *bench.flags(2315))


def _certified(bench: Bench, what: str, *game: object) -> None:
    """Prove the best of all openers on two cores, and check its certificate."""
    file = bench.scratch / "tree.certificate"
    written = timed(bench.tree(*game, "--jobs", 2, "--certificate", file))
    checked = timed([BUILD.with_name("guesstree-check"), bench.scratch / "tree.json", file])
    best = f"{written.fields['opener']}, total {written.fields['total']}"
    show(
        what, f"{best}; with its certificate {written.seconds:.1f} s, check {checked.seconds:.1f} s"
    )
