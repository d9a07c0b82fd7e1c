"""The games that people really played: how many second moves are proved, and how soon."""

import json
import statistics
from collections import Counter
from pathlib import Path

from benchmarks.bench import GUESSTREE, Bench, show, timed, watched
from guesstree.play.advisors import advisor_for
from guesstree.play.options import Options
from guesstree.play.setup import set_up
from guesstree.rules.clues import clue_for

#: Beside the release, every so-manieth second move is timed.
STEP = 16
#: So are these in both modes: the slowest that we know of, for this checkout or for a release.
HARDEST = (
    "never:bbbbb audio:ybbbb picks:bbbbb notes:bbbgg cares:bbbgg rains:bgbbg pills:bgggg "
    "adieu:byygb adieu:yybgb stare:bbbyy"
)


def run(bench: Bench) -> None:
    games = [
        line.split() for line in (bench.reference / "played-games.txt").read_text().split("\n")
    ]
    games = [game for game in games if game]
    clues = [str(clue_for(game[0], game[-1])) for game in games if len(game) > 1]
    for mode, target in (("normal", 0.95), ("hard", 0)):
        advisor = advisor_for(set_up(Options("likely", mode=mode)))
        proved = sum(count for c, count in Counter(clues).items() if advisor.advise(c).proved)
        share = proved / len(clues)
        figure = f"{proved} of {len(clues)}, {share:.1%}"
        show(f"second moves proved, {mode}", figure, "95%" if target else "", share >= target)
    hardest = [f"{clue} --mode {mode}" for clue in HARDEST.split() for mode in ("normal", "hard")]
    _time_moves(bench, clues[::STEP], hardest)
    _review(bench, games)


def _programs(bench: Bench) -> list[Path]:
    return [GUESSTREE, *([bench.release.with_name("guesstree")] if bench.release else [])]


def _time_moves(bench: Bench, usual: list[str], hardest: list[str]) -> None:
    """Time each move as a whole command, and take the better of two runs."""

    def seconds(move: str) -> list[float]:
        commands = [[program, "next", *move.split()] for program in _programs(bench)]
        runs = [[timed(command).seconds for command in commands] for _ in range(2)]
        return list(map(min, zip(*runs, strict=True)))

    times = {move: seconds(move) for move in [*usual, *hardest]}
    medians = map(statistics.median, zip(*map(times.__getitem__, usual), strict=True))
    slowest = map(max, zip(*times.values(), strict=True))
    for what, (ours, *theirs), most in (("median", medians, 1), ("slowest", slowest, 1.5)):
        figure = f"{ours:.3f} s" + "".join(
            f", {ours / own:.2f} times the release" for own in theirs
        )
        target = f"{most} times" if theirs else ""
        show(f"the {what} second move", figure, target, all(ours <= most * own for own in theirs))


def _review(bench: Bench, games: list[list[str]]) -> None:
    log = bench.scratch / "played.jsonl"
    log.write_text("".join(json.dumps({"guesses": g, "answer": g[-1]}) + "\n" for g in games))
    job = ["review", "--games", log, "--jobs", 2, "--json"]
    ours, *theirs = (watched([program, *job]) for program in _programs(bench))
    for name, own in zip(("review --games", "  the release"), [ours, *theirs], strict=False):
        figure = (
            f"{own.seconds:.0f} s, {own.together:.0f} MB, {own.fields['estimated']:,} estimates"
        )
        show(name, figure)
    for own in theirs:
        gain = own.seconds / ours.seconds
        is_met = gain >= 4 and ours.fields["estimated"] < own.fields["estimated"]
        show("  which we beat", f"{gain:.2f} times", "4 times, with fewer estimates", is_met)
