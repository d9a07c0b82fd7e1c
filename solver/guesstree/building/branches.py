"""The branches under one opener, worked out in parallel."""

import time
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import replace
from functools import partial

import numpy as np

from guesstree.jobs.checkpoint import checkpoint
from guesstree.jobs.work import Work, run_jobs
from guesstree.planning.planner import Planner, planner_for
from guesstree.planning.strategies import Strategy
from guesstree.ranking.pool import Pool
from guesstree.rules.clues import Clue
from guesstree.rules.moves import Moves
from guesstree.search.limits import OutOfTime, on_own_clock

Groups = list[tuple[Clue, Pool]]

_JOBS = 16  # small groups travel together, so that there are about this many jobs
_BRIEF_PATTERNS = 100_000_000  # up to here, starting workers takes longer than the tree


def grow_branches(
    planner: Planner, opener: int, work: Work, deadline: float
) -> dict[Clue, Moves | None]:
    """The moves after each clue of the opener, or None where time ran out. Raises NoTree."""
    pool, strategy = planner.root, planner.strategy
    groups = list(replace(pool, rows=None).groups(opener))
    word, game = pool.lexicon.words[opener], pool.game
    patterns = len(game.answers) * len(game.guesses)
    brief = patterns <= _BRIEF_PATTERNS and planner.brief
    if work.leaves_this_process(brief):
        pool = replace(pool, rows=None)
    job = (game.digest, strategy.name, strategy.settings, word)
    with checkpoint(work.target, "branches", *job) as kept:

        def jobs() -> Iterator[partial[dict[str, Moves]]]:
            for some in _bundles([pair for pair in groups if pair[0].spelled not in kept.results]):
                if time.time() < deadline:
                    together = np.sort(np.concatenate([group.candidates for _, group in some]))
                    yield partial(_job, pool.among(together), some, strategy, work.memory, deadline)

        def report() -> None:
            left = sum(len(g.candidates) for clue, g in groups if clue.spelled not in kept.results)
            work.report("answers", len(game.answers) - left, len(game.answers), f"from {word}")

        report()
        with closing(run_jobs(work, jobs(), brief)) as results:
            for finished in results:
                kept.add(finished)
                report()
    return {clue: kept.results.get(clue.spelled) for clue, _ in groups}


def _bundles(groups: Groups) -> Iterator[Groups]:
    """The largest groups first, so that no long job starts last."""
    share = sum(len(group.candidates) for _, group in groups) / _JOBS
    bundle: Groups = []
    for pair in sorted(groups, key=lambda pair: -len(pair[1].candidates)):
        bundle.append(pair)
        if sum(len(group.candidates) for _, group in bundle) >= share:
            yield bundle
            bundle = []
    if bundle:
        yield bundle


def _job(
    pool: Pool, groups: Groups, strategy: Strategy, memory: int, deadline: float
) -> dict[str, Moves]:
    """The moves for those of `groups` that there is time for. `pool` has all their candidates."""
    finished = {}
    planner = planner_for(strategy, pool, memory)
    planner.deadline = on_own_clock(deadline)
    with suppress(OutOfTime):
        for clue, group in groups:
            with_rows = replace(group, rows=pool.among(group.candidates).rows)
            finished[clue.spelled] = planner.moves(with_rows)
    return finished
