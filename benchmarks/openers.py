"""The openers of the hard-mode trees on `likely`, which no proof reaches. Only our lists count."""

from benchmarks.bench import Bench, show
from guesstree.engine.pool import Pool
from guesstree.engine.searcher import Searcher
from guesstree.play.options import Options
from guesstree.play.setup import set_up
from guesstree.rules.position import Position

#: The most promising openers that are tried, and the guesses that are tried in each later position.
OPENERS, WIDTH = 100, 128
#: The guesses that a lost game counts as, here and in the Makefile.
LOSS_COST = 20


def run(_: Bench) -> None:
    for length in (5, 6):
        game = set_up(Options("likely", length=length, mode="hard")).game
        heavy = Pool.of(Position.of(game)).heavy
        searcher = Searcher(heavy, LOSS_COST - game.max_guesses, many_openers=True)
        searcher.restart(WIDTH)
        totals = {g: searcher.total(heavy, guess=g) for g in searcher.hopefuls(heavy)[:OPENERS]}
        for opener in sorted(totals, key=totals.__getitem__)[:3]:
            what = f"{length} letters, hard, from {heavy.lexicon.words[opener]}"
            show(what, f"{totals[opener] / heavy.weight:.4f} guesses, a loss counting {LOSS_COST}")
