"""Reviews in bulk, every guess's value, and the difficulty of every answer: the 2315, one core."""

import json
import random
import statistics
import sys
from pathlib import Path

import numpy as np

from benchmarks.bench import GUESSTREE, Bench, show, show_beside_release, timed, watched
from guesstree.rules.game import Game
from guesstree.rules.position import Position

OPENERS = ["crane", "slate", "adieu", "stare", "raise", "audio", "trace", "salet", "house", "arise"]
GAMES, GAMES_WITH_PAST = 2000, 250

_VALUES = """import sys, guesstree
assert len(guesstree.Oracle(guesstree.load_game(*sys.argv[1:3])).values("salet:bbbbb")) == 12972"""


def run(bench: Bench) -> None:
    few, many = (_reviewed(bench, count) for count in (GAMES, 10 * GAMES))
    show(f"{GAMES:,} games", f"{few.seconds:.1f} s, {1000 * few.seconds / GAMES:.1f} ms a game")
    figure = f"{many.seconds:.0f} s, {many.seconds / few.seconds:.1f} times, {many.largest:.0f} MB"
    is_met = many.seconds <= 10 * few.seconds and many.largest < 1024
    show(f"{10 * GAMES:,} games", figure, "10 times, and under 1 GB", is_met)
    _with_past_answers(bench)
    values = ["-c", _VALUES, *bench.lists(2315)]
    show_beside_release(bench, "all 12,972 values after salet:bbbbb", [sys.executable, *values])
    job = ["review", "--games", _log(bench, GAMES), "--jobs", 1, *bench.flags(2315)]
    show_beside_release(bench, f"{GAMES:,} games again", [GUESSTREE, *job], rounds=3)
    _difficulty(bench)


def _with_past_answers(bench: Bench) -> None:
    """Nearly every game's own answer is a past one here, so each has weights of its own."""
    job = [GUESSTREE, "review", "--games", _log(bench, GAMES_WITH_PAST), "--answers", "answers"]
    jobs = job, [*job, "--used", bench.lists(2315)[0]]
    plain, used = map(min, zip(*(map(watched, jobs) for _ in range(5)), strict=True))
    times, memory = used.seconds / plain.seconds, used.together / plain.together
    figure = f"{used.seconds:.1f} s, {times:.2f} times the time and {memory:.2f} times the memory"
    show(f"{GAMES_WITH_PAST} games with --used", figure, "twice", max(times, memory) <= 2)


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
