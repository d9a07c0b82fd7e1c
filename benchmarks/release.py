"""The same commands in turn with those of an earlier release. None may be slower."""

import json
import random

from benchmarks.bench import BUILD, GUESSTREE, Bench, show, timed
from benchmarks.search import JOBS

DRAWN = 30
PLAYERS = [
    "next trace:bybbb",
    "next audio:bbbby --strategy entropy",
    "next adieu:bbbbb",
    "next fuzzy:bbbbb --answers likely",
    "next slate:bbbbb/bbyyb crony:bbbbg/ybbbb",
    "next --boards 4",
    "rank slate:bbbbb",
    "solve --adversary",
    "review adieu story cower boxer joker poker --answer poker --answers likely",
]


def run(bench: Bench) -> None:
    if not bench.release:
        print("No earlier release was given (make bench RELEASE=path/to/its/guesstree-build).")
        return
    for line in PLAYERS:
        # Releases differ in their default list.
        arguments = line.split() if "--answers" in line else [*line.split(), "--answers=answers"]
        _compare(line, [GUESSTREE, bench.release.with_name("guesstree")], arguments, rounds=9)
    for opener, answers, mode, *_ in JOBS:
        _, *job = bench.tree(*bench.flags(answers), "--opener", opener, "--mode", mode, "--jobs", 1)
        outputs = _compare(f"{opener}, {answers}, {mode}", [BUILD, bench.release], job, rounds=5)
        bench.expect(f"the tree from {opener}", *outputs)
    drawn = ",".join(random.Random(0).sample(bench.game(2315).guesses, DRAWN))
    job = ["openers", *bench.flags(2315), "--only", drawn, "--jobs", 1, "--json"]
    job += ["--out", bench.scratch / "openers"]
    outputs = _compare(f"{DRAWN} drawn openers", [BUILD, bench.release], job, rounds=2)
    now, then = (json.loads(output)["openers"] for output in outputs)
    totals = ([(row["opener"], row["total"]) for row in rows] for rows in (now, then))
    bench.expect("the drawn openers' totals", *totals)


def _compare(what: str, programs: list[object], arguments: list, rounds: int) -> list[str]:
    """Show the best time of each program, and return what each printed."""
    runs = [[timed([program, *arguments]) for program in programs] for _ in range(rounds)]
    now, then = (min(run.seconds for run in own) for own in zip(*runs, strict=True))
    figure = f"{now:.2f} s against {then:.2f} s, which is {now / then:.2f} times"
    show(what, figure, "no more than 5% slower", now <= 1.05 * then)
    return [run.output for run in runs[0]]
