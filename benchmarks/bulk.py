"""Reviews in bulk, every guess's value, and the difficulty of every answer: the 2315, one core."""

import json
import random
import statistics
import sys
from pathlib import Path

import numpy as np

from benchmarks.bench import GUESSTREE, Bench, medians, show, timed, watched
from guesstree.rules.game import Game
from guesstree.rules.position import Position

OPENERS = ["crane", "slate", "adieu", "stare", "raise", "audio", "trace", "salet", "house", "arise"]
GAMES, SINGLE_GAMES = 2000, 10

#: Each prints the seconds of its work, without the imports and the reading of the lists.
_ONE_BY_ONE = """import json, sys, time, guesstree
game, games = guesstree.load_game(*sys.argv[1:3]), list(map(json.loads, open(sys.argv[3])))
guesstree.review(game, "crane", "crane")
start = time.perf_counter()
for each in games: guesstree.review(game, each["guesses"], each["answer"])
print(time.perf_counter() - start)"""
_VALUES = """import sys, guesstree
assert len(guesstree.Oracle(guesstree.load_game(*sys.argv[1:3])).values("salet:bbbbb")) == 12972"""


def run(bench: Bench) -> None:
    few, many = (_reviewed(bench, count) for count in (GAMES, 10 * GAMES))
    show(f"{GAMES:,} games", f"{few.seconds:.1f} s, {1000 * few.seconds / GAMES:.1f} ms a game")
    figure = f"{many.seconds:.0f} s, {many.seconds / few.seconds:.1f} times, {many.largest:.0f} MB"
    is_met = many.seconds <= 10 * few.seconds and many.largest < 1024
    show(f"{10 * GAMES:,} games", figure, "10 times, and under 1 GB", is_met)
    if bench.release:
        python, log = bench.release.with_name("python"), _log(bench, SINGLE_GAMES)
        each = timed([python, "-c", _ONE_BY_ONE, *bench.lists(2315), log]).fields / SINGLE_GAMES
        times = each / (few.seconds / GAMES)
        show(
            "the release", f"{each:.2f} s a game, {times:.0f} times ours", "100 times", times >= 100
        )
        rank = [bench.release.with_name("guesstree"), "rank", "salet:bbbbb", *bench.flags(2315)]
        rank += ["--strategy", "optimal", "--top", 13000, "--json"]
        ours, theirs = medians([sys.executable, "-c", _VALUES, *bench.lists(2315)], rank, rounds=3)
        figure = f"{ours:.2f} s, and the release's `rank` {theirs / ours:.1f} times that"
        show("all 12,972 values after salet:bbbbb", figure, "3 times", theirs >= 3 * ours)
    _difficulty(bench)


def _reviewed(bench: Bench, count: int):
    out, log = bench.scratch / "turns.parquet", _log(bench, count)
    job = ["review", "--games", log, "--out", out, "--jobs", 1, "--json"]
    reviewed = watched([GUESSTREE, *job, *bench.flags(2315)])
    bench.expect("par", reviewed.fields["par"], round(7920 / 2315, 9))
    return reviewed


def _log(bench: Bench, count: int) -> Path:
    game, chance, path = bench.game(2315), random.Random(0), bench.scratch / "games.jsonl"
    path.write_text("".join(json.dumps(_played(game, chance)) + "\n" for _ in range(count)))
    return path


def _played(game: Game, chance: random.Random) -> dict[str, object]:
    """One of ten openers, and then a word that fits four times in five, and else any answer."""
    answer, guesses, position = (
        chance.choice(game.answers),
        [chance.choice(OPENERS)],
        Position.of(game),
    )
    while guesses[-1] != answer and len(guesses) < game.max_guesses:
        position = position.after(game.clue_for(guesses[-1], answer))
        guesses.append(
            chance.choice(position.candidates if chance.random() < 0.8 else game.answers)
        )
    return {"guesses": guesses, "answer": answer}


def _difficulty(bench: Bench) -> None:
    job = [GUESSTREE, "difficulty", *bench.flags(2315), "--jobs", 1, "--json"]
    first, second = (timed([*job, "--seed", seed]) for seed in (0, 1))
    show("difficulty", f"{first.seconds:.0f} s", "a minute", first.seconds <= 60)
    ours, other = (
        {row["answer"]: row["mean"] for row in r.fields["answers"]} for r in (first, second)
    )
    ranks = [_ranks([means[word] for word in sorted(ours)]) for means in (ours, other)]
    hardest = len({*list(ours)[:100]} & {*list(other)[:100]})
    show(
        "  its order for another draw of openers",
        f"a rank correlation of {statistics.correlation(*ranks):.3f}, "
        f"and {hardest} of the hardest 100 in common",
    )


def _ranks(figures: list[float]) -> list[float]:
    """Equal figures share the mean of their ranks."""
    in_order = np.sort(figures)
    return ((in_order.searchsorted(figures) + in_order.searchsorted(figures, "right")) / 2).tolist()
