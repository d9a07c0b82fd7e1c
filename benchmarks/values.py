"""An opener's value on `likely` as a review estimates it, beside a search of the whole list."""

import random

from benchmarks.bench import Bench, show
from guesstree.engine.limit import Limit, OutOfWork
from guesstree.engine.pool import Pool
from guesstree.engine.score import NEVER, USUAL_PRICE
from guesstree.engine.searcher import Searcher
from guesstree.play.advisors import advisor_for
from guesstree.play.options import Options
from guesstree.play.setup import set_up
from guesstree.reviewing.review import review

#: Openers that people play, and then so many drawn words of `answers`.
POPULAR, DRAWN = ("adieu", "stare", "house"), 4
#: The exact search of one opener stops after about a minute.
MOST_WORK, TARGET = 60_000_000_000, 0.02


def run(_: Bench) -> None:
    openers = [*POPULAR, *random.Random(0).sample(set_up(Options()).game.answers, DRAWN)]
    for mode in ("normal", "hard"):
        advisor = advisor_for(set_up(Options("likely", mode=mode)))
        pool, errors = Pool.of(advisor.position()), []
        searcher = Searcher(pool, USUAL_PRICE)
        for opener in openers:
            (turn,) = review(advisor, [advisor.game.clue_for(opener, opener)]).turns
            estimate = (turn.value or 0) + (turn.cost or 0)
            try:
                limited = searcher.within(Limit(work=MOST_WORK))
                exact = limited.total(pool, NEVER, pool.lexicon.place[opener]) / pool.weight
            except OutOfWork:
                show(f"  {opener}, {mode}", f"about {estimate:.4f}; the exact search gave up")
                continue
            errors.append(abs(estimate - exact))
            show(f"  {opener}, {mode}", f"about {estimate:.4f}, exactly {exact:.4f}")
        what = f"the largest error of {len(errors)} openers in {mode} mode"
        show(what, f"{max(errors):.4f}", str(TARGET), max(errors) <= TARGET)
