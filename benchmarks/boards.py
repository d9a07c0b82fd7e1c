"""Seeded games on several boards, and the time of one beside Doddle's where that is given."""

import math
import random
import statistics
import time

from benchmarks.bench import Bench, show, timed
from guesstree.play.advisor import Advisor
from guesstree.play.advisors import advisor_for
from guesstree.play.options import Options
from guesstree.play.setup import set_up
from guesstree.rules.boards import Boards

#: For each number of boards, the games to play and the highest mean.
TARGETS = {2: (3000, 4.73), 4: (3000, 6.86), 8: (3000, 10.70), 32: (300, 33.75)}
MOST_LOST, LEAST_SPEED_UP, TIMED_GAMES = 0.001, 5, 50

#: Run by a Python that has Doddle. It prints the seconds of each game, once its matrix is made.
_DODDLE = """
import sys, time
from doddle import Doddle
doddle = Doddle(lazy_eval=False)
for hidden in sys.argv[1:]:
    start = time.perf_counter()
    doddle(answer=hidden.split(","), guess="salet")
    print(time.perf_counter() - start)
"""


def run(bench: Bench) -> None:
    if bench.doddle:
        advisor, games = _games(bench, 4, TIMED_GAMES + 1)  # the first warms each solver up
        theirs = [*map(float, timed([bench.doddle, "-c", _DODDLE, *games]).output.split())][1:]
        ours = [_played(advisor, hidden)[1] for hidden in games][1:]
        ratio = sum(theirs) / sum(ours)
        figure = f"{statistics.fmean(ours):.3f} s, Doddle {statistics.fmean(theirs):.2f} s"
        show("a game on 4 boards", f"{figure}, {ratio:.1f}x", "5x", ratio >= LEAST_SPEED_UP)
    for boards, (count, highest) in TARGETS.items():
        advisor, games = _games(bench, boards, count)
        lengths, seconds = zip(*(_played(advisor, hidden) for hidden in games), strict=True)
        mean, error = statistics.fmean(lengths), statistics.stdev(lengths) / math.sqrt(count)
        lost = sum(length > advisor.game.max_guesses for length in lengths)
        show(
            f"{count:,} games on {boards} boards, from {advisor.advise().guess}",
            f"mean {mean:.3f} ± {error:.3f}, {lost} lost, {statistics.fmean(seconds):.3f} s each",
            f"{highest}, and one in {1 / MOST_LOST:,.0f} lost",
            mean <= highest and lost <= count * MOST_LOST,
        )


def _games(bench: Bench, boards: int, count: int) -> tuple[Advisor[Boards], list[str]]:
    advisor, chance = (
        advisor_for(set_up(Options(*bench.lists(2315), boards=boards))),
        random.Random(0),
    )
    return advisor, [",".join(chance.sample(advisor.game.answers, boards)) for _ in range(count)]


def _played(advisor: Advisor[Boards], hidden: str) -> tuple[int, float]:
    start = time.perf_counter()
    return len(advisor.solve(hidden).clues), time.perf_counter() - start
