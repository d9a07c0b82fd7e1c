"""What a player with an opener of their own waits for: each second move, as a whole command."""

import statistics
import sys
from collections import Counter

from benchmarks.bench import GUESSTREE, Bench, medians, show, timed
from guesstree.play.advisors import OneBoardAdvisor
from guesstree.play.options import Options
from guesstree.play.setup import set_up
from guesstree.rules.clues import clue_for

IMPORT = [sys.executable, "-c", "import typer, numpy"]
OPENERS = ("stare", "adieu", "audio")
#: Games of six turns, with their targets: one as people play, and one whose positions stay large.
GAMES = {"adieu story cower boxer joker poker": 4, "fuzzy mamma vivid queue lower rower": 15}


def run(bench: Bench) -> None:
    answers, floors, moves = bench.game(2315).answers, [], []
    for mode in ("normal", "hard"):
        own = OneBoardAdvisor(set_up(Options("likely", mode=mode))).advise().guess
        for opener in (str(own), *OPENERS):
            clues = Counter(clue_for(opener, answer) for answer in answers if answer != opener)
            for clue, games in clues.items():
                if len(moves) % 10 == 0:
                    floors.append(timed(IMPORT).seconds)
                move = timed(
                    [GUESSTREE, "next", clue, "--answers=likely", "--mode", mode, "--json"]
                )
                moves.append((move.seconds, f"{clue}, {mode}", move.fields["proved"], games))
    floor, (slowest, where, *_) = statistics.median(floors), max(moves)
    median = statistics.median(seconds for seconds, *_ in moves)
    show_time(f"the median of {len(moves):,} second moves", median, floor, 2)
    show_time(f"the slowest, {where}", slowest, floor, 12)
    proved = [games for *_, is_proved, games in moves if is_proved]
    share, of_games = len(proved) / len(moves), sum(proved) / sum(move[-1] for move in moves)
    show("proved over all the words left", f"{share:.1%}, those of {of_games:.1%} of games")

    for guesses, target in GAMES.items():
        game = guesses.split()
        for listed in ("answers", "likely"):
            review = [GUESSTREE, "review", *game, "--answer", game[-1], "--answers", listed]
            show_time(
                f"a review from {game[0]}, {listed}", *medians(review, IMPORT, rounds=5), target
            )


def show_time(what: str, seconds: float, floor: float, target: float) -> None:
    figure = f"{seconds:.2f} s, {seconds / floor:.1f} times `import typer, numpy`"
    show(what, figure, f"{target} times", seconds <= target * floor)
