"""Near-equal words: finding that there is no tree, and one long family. Whole commands."""

import statistics

from benchmarks.bench import Bench, medians, show, timed

#: Opener, answers, and the peer's further flags: -d asks it only whether there is a tree.
NO_TREE = [("adieu", 3158, []), ("salet", 12972, ["-d"])]


def run(bench: Bench) -> None:
    for opener, answers, flags in NO_TREE:
        job = bench.tree(*bench.flags(answers), "--mode", "hard", "--opener", opener, "--jobs", 1)
        peer = bench.peer_command(answers, "-H", "-w", opener, *flags)
        runs = [
            (
                timed(job, status=1).seconds,
                timed(peer, cwd=bench.scratch).seconds if bench.peer else 0,
            )
            for _ in range(5)
        ]
        ours, theirs = map(statistics.median, zip(*runs, strict=True))
        show(f"no tree from {opener}, {answers}, hard", f"{ours:.2f} s")
        if bench.peer:
            figure = f"{theirs:.2f} s, which we beat {theirs / ours:.1f} times"
            show("  the peer", figure, "2 times", theirs / ours >= 2)

    jobs = []
    for words in (200, 3):
        path = bench.scratch / f"family-{words}.txt"
        path.write_text("".join(f"{chr(0x4E00 + i)}aaaa\n" for i in range(words)), "utf-8")
        jobs.append(bench.tree("--answers", path, "--max-guesses", 200))
        bench.expect(
            f"{words} words in turn", timed(jobs[-1]).fields["total"], sum(range(words + 1))
        )
    many, few = medians(*jobs)
    figure = f"{many:.2f} s, {many / few:.2f} times three such words"
    show("200 words that differ in one letter", figure, "2 times", many / few <= 2)
