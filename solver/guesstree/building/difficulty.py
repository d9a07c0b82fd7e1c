"""How hard each answer is: the guesses that it takes in the trees of many good openers.

Its depth in any one tree is partly chance, since some word has to be the one that is tried last.
"""

import random
from collections.abc import Sequence
from contextlib import closing
from functools import partial
from statistics import fmean, stdev

import numpy as np

from guesstree.building.whole import opening_planner
from guesstree.building.work import Work, run_jobs
from guesstree.engine.engine import planner_for
from guesstree.engine.order import in_order
from guesstree.engine.pool import Lexicon, Pool
from guesstree.engine.strategies import ENTROPY, Strategy
from guesstree.reply import Reply
from guesstree.rules.game import Game
from guesstree.rules.position import Position
from guesstree.rules.traps import Trap, traps_of
from guesstree.trees.replay import replay

#: The openers are drawn from so many times their number, with the most bits.
_POOL_TIMES = 5
#: Up to so many patterns over all the trees, starting workers does not pay.
_BRIEF_PATTERNS = 200_000_000


class AnswerDifficulty(Reply):
    answer: str
    mean: float
    """The mean guesses that find it, over the openers."""
    error: float
    """The standard error of that mean."""
    worst: int
    lost: float
    """The share of the openers whose tree takes more guesses for it than the game allows."""
    trap: str | None
    """The largest trap that it is in, such as `_atch`."""
    trap_size: int | None


class Difficulty(Reply):
    strategy: str
    mode: str
    openers: list[str]
    answers: list[AnswerDifficulty]
    """Hardest first."""

    @property
    def can_be_lost(self) -> list[str]:
        """The answers that the tree of some opener loses, the most often lost first."""
        lost = sorted(self.answers, key=lambda each: -each.lost)
        return [each.answer for each in lost if each.lost]


def difficulty(game: Game, strategy: Strategy, count: int, seed: int, work: Work) -> Difficulty:
    """Return the difficulty of each answer, over `count` openers that the seed draws."""
    pool = opening_planner(game, strategy, work, ()).root
    openers = _good_openers(pool, count, seed)
    jobs = (partial(_depths, game, strategy, opener, work.memory) for opener in openers)
    brief = len(openers) * len(game.answers) * len(game.guesses) <= _BRIEF_PATTERNS
    trees: dict[str, list[int]] = {}
    with closing(run_jobs(work, jobs, brief)) as results:
        for opener, depths in results:
            trees[opener] = depths
            work.report("openers", len(trees), len(openers), "")
    openers.sort()
    traps, by_answer = traps_of(game), zip(game.answers, *map(trees.pop, openers), strict=True)
    rows = [_row(answer, depths, traps.get(answer), game) for answer, *depths in by_answer]
    rows.sort(key=lambda row: (-row.mean, -(row.trap_size or 0)))
    return Difficulty(strategy.name, game.mode, openers, rows)


def _good_openers(pool: Pool, count: int, seed: int) -> list[str]:
    """Draw openers from the best by their bits. A short list gives its better half, or all."""
    ranked = pool.lexicon.spell(in_order(pool, ENTROPY, pool.playable, Work().limit_from_now()))
    good = ranked[: max(count, min(_POOL_TIMES * count, len(ranked) // 2))]
    chance = random.Random(seed)
    return sorted(good, key=lambda _: chance.random())[:count]


def _depths(game: Game, strategy: Strategy, opener: str, memory: int) -> tuple[str, list[int]]:
    """Return the opener, and the guesses that its tree takes for each answer of the game's list.

    Ties between equally common words are drawn by lot, or WATCH would always wait for BATCH.
    """
    chance = random.Random(opener)
    words = game.by_commonness(sorted(game.guesses, key=lambda _: chance.random()))
    lexicon = Lexicon(game, tuple(words))
    answers = np.sort(lexicon.find(game.answers))
    pool = Pool(lexicon, answers, np.arange(len(words)), game.max_guesses, ())
    moves = planner_for(strategy, pool, memory).moves(pool, (lexicon.place[opener],))
    return opener, list(map(len, replay(moves, Position.of(game)).values()))


def _row(answer: str, depths: Sequence[int], trap: Trap | None, game: Game) -> AnswerDifficulty:
    return AnswerDifficulty(
        answer=answer,
        mean=round(fmean(depths), 4),
        error=round(stdev(map(float, depths)) / len(depths) ** 0.5, 4) if depths[1:] else 0.0,
        worst=max(depths),
        lost=round(fmean(depth > game.max_guesses for depth in depths), 4),
        trap=trap.shape if trap else None,
        trap_size=len(trap.words) if trap else None,
    )
