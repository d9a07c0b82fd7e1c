"""What a user waits for: lookups, rankings, one-turn trees and a turn of `play`."""

import statistics
import sys
import time

import pexpect

from benchmarks.bench import BUILD, GUESSTREE, Bench, medians, show, timed
from guesstree.engine.strategies import STRATEGIES
from guesstree.play.advisors import OneBoardAdvisor
from guesstree.play.options import Options
from guesstree.play.setup import set_up
from guesstree.rules.clues import clue_for
from guesstree_pipeline.matrix_file import write_matrix


def run(bench: Bench) -> None:
    _moves()
    _matrix(bench)
    ranked = medians([GUESSTREE, "rank", *bench.flags(2315), "--json"])[0]
    show("rank of 12,972 openers", f"{ranked:.2f} s", "1 s", ranked < 1)
    for name in (name for name, strategy in STRATEGIES.items() if strategy.by_split is strategy):
        (seconds,) = medians(
            bench.tree(*bench.flags(2315), "--strategy", name, "--jobs", 1), rounds=3
        )
        show(f"{name} tree, one core", f"{seconds:.2f} s", "3 s", seconds < 3)
    recursive = timed(
        bench.tree(*bench.flags(2315), "--strategy", "recursive", "--opener", "salet")
    )
    total = recursive.fields["total"]
    figure = f"total {total}, {recursive.seconds:.1f} s"
    show("recursive tree from salet", figure, "within 0.2% of 7920", total <= 7920 * 1.002)
    for answers in ("answers", "likely"):
        seconds = max(_turns_of_play(answers, "--strategy", "entropy"))
        show(
            f"slowest turn of play, {answers}, entropy", f"{seconds:.3f} s", "0.2 s", seconds < 0.2
        )
        show("  with the search", f"{max(_turns_of_play(answers)):.3f} s")


def _moves() -> None:
    """Second moves after an all-grey clue, which leaves the most words."""
    opener, plain = OneBoardAdvisor(set_up(Options("likely"))).advise().guess, "--answers=answers"
    for source, arguments, imports, target in (
        ("tree", [f"{opener}:bbbbb"], "typer", 1.5),
        ("tree", [f"{opener}:bbbbb", plain], "typer", 1.5),
        ("live", ["audio:bbbby", "--strategy", "entropy", plain], "typer, numpy", 2),
        ("exact", ["adieu:bbbbb", "--strategy", "optimal", plain], "typer, numpy", 2.5),
    ):
        move = [GUESSTREE, "next", *arguments, "--json"]
        advice = timed(move).fields
        assert (advice["source"] == "tree", advice["proved"]) == (
            source == "tree",
            source != "live",
        )
        ours, floor = medians(move, [sys.executable, "-c", f"import {imports}"], rounds=31)
        figure = f"{ours * 1000:.0f} ms, {ours / floor:.2f} times `import {imports}`"
        listed = "answers" if plain in arguments else "likely"
        show(
            f"a second move on {listed}, {source}",
            figure,
            f"{target} times",
            ours / floor <= target,
        )


def _matrix(bench: Bench) -> None:
    game, path, seconds = bench.game(2315), bench.scratch / "matrix.parquet", []
    for _ in range(5):
        start = time.perf_counter()
        write_matrix(game, path)
        seconds.append(time.perf_counter() - start)
    rate = len(game.answers) * len(game.guesses) / statistics.median(seconds) / 1e6
    show("the matrix, computed and written", f"{rate:.0f} million a second", "100", rate >= 100)
    (whole,) = medians([BUILD, "matrix", *bench.flags(2315), "--out", path])
    show("  its whole command", f"{whole:.2f} s")


def _turns_of_play(answers: str, *flags: str) -> list[float]:
    """The seconds from each typed clue to the next suggestion, in games on the tree and off it."""
    advisor, seconds = OneBoardAdvisor(set_up(Options(answers=answers))), []
    for answer, opener in (
        ("mummy", advisor.advise().guess),
        ("rower", "audio"),
        ("jolly", "crane"),
    ):
        with pexpect.spawn(str(GUESSTREE), ["play", "--answers", answers, *flags]) as player:
            player.delaybeforesend = None
            player.expect("Guess 1: ")
            clues = [clue_for(str(opener), answer)]
            while not clues[-1].wins:
                start = time.perf_counter()
                player.sendline(str(clues[-1]))
                player.expect(f"Guess {len(clues) + 1}: ")
                seconds.append(time.perf_counter() - start)
                clues.append(clue_for(str(advisor.advise(clues).guess), answer))
    return seconds
