"""Work out the branches under one opening, in parallel."""

import time
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from guesstree.building.checkpoint import checkpoint
from guesstree.building.crew import Crew
from guesstree.building.division import Division, Part, task_work
from guesstree.building.work import Work, run_jobs
from guesstree.engine.engine import planner_for
from guesstree.engine.limit import Limit, OutOfWork, Stopped
from guesstree.engine.planner import Planner
from guesstree.engine.pool import Opening, Pool
from guesstree.rules.clues import Clue
from guesstree.rules.moves import Moves

#: Each clue of the opener, with its position and the rest of the opening.
Steps = list[tuple[Clue, Pool, Opening]]

_UNPROVED = "unproved "  # before a pattern, a checkpoint's mark that its moves are not proved
_LONG = "long "  # and its mark that the branch is too long for one worker
_JOBS = 16  # small groups travel together, so that there are about this many jobs
_BRIEF_PATTERNS = 100_000_000  # up to here, starting workers takes longer than the tree


class Plan(NamedTuple):
    """The moves of one branch."""

    moves: Moves
    proved: bool


def grow_branches(
    planner: Planner, opening: Opening, work: Work, limit: Limit, last: bool
) -> dict[Clue, Plan | None]:
    """Return the plan after each clue of the opener, or None where time ran out. Raises NoTree.

    `last` says that the build has no later stage.
    """
    strategy, bare = planner.strategy, replace(planner.root, rows=None)
    steps, game = list(bare.steps(opening)), bare.game
    words = ",".join(bare.lexicon.words[guess] for guess in opening)
    brief = len(game.answers) * len(game.guesses) <= _BRIEF_PATTERNS and planner.brief
    with suppress(Stopped):
        planner.within(limit).rule_out(planner.root, opening)

    def planner_of(some: Steps) -> Planner:
        if not work.leaves_this_process(brief):
            return planner
        together = np.sort(np.concatenate([group.candidates for _, group, _ in some]))
        return planner_for(strategy, bare.among(together), work.memory)

    job: tuple[object, ...] = (game.digest, strategy.name, strategy.settings, words)
    if strategy.makes_do and game.has_rare_words:
        # These words are part of the name of users' stored checkpoints, so they must not change.
        job += ("with the tail",)
    with checkpoint(work.target, "branches", *job) as kept:

        def undone() -> Steps:
            return [step for step in steps if step[0].spelled not in kept.results]

        def report() -> None:
            done = len(game.answers) - _answers_in(undone())
            work.report("answers", done, len(game.answers), f"from {words}")

        untried = [step for step in undone() if _LONG + step[0].spelled not in kept.results]
        bundles = (some for some in _bundles(untried) if time.time() < limit.deadline)
        each = replace(limit, work=task_work(strategy) or limit.work)
        jobs = (partial(_job, planner_of(some), some, each) for some in bundles)
        report()
        with closing(run_jobs(work, jobs, brief, limit.deadline)) as results:
            for finished in results:
                kept.add(finished)
                report()
        with kept.of_parts() as parts, suppress(Stopped):
            for clue, group, rest in undone():
                limit.check()
                if _LONG + clue.spelled in kept.results:
                    own = bare.among(group.candidates)
                    crew = Crew(strategy, own, work, limit, brief=False, in_kernels=True)
                    division = Division(crew, parts, each.work)
                    kept.add({clue.spelled: division.moves(Part(clue.spelled, group, rest))})
                    kept.save()
                    division.forget(clue.spelled)
                    report()
        if last and not undone():
            kept.finish()

    def plan_after(pattern: str) -> Plan | None:
        moves = kept.results.get(pattern)
        return moves and Plan(moves, _UNPROVED + pattern not in kept.results)

    return {clue: plan_after(clue.spelled) for clue, _, _ in steps}


def _answers_in(steps: Steps) -> int:
    return sum(len(group.candidates) for _, group, _ in steps)


def _bundles(steps: Steps) -> Iterator[Steps]:
    """Yield the steps in bundles, the largest groups first, so no long job starts last."""
    bundle: Steps = []
    share = _answers_in(steps) / _JOBS
    for step in sorted(steps, key=lambda step: -len(step[1].candidates)):
        bundle.append(step)
        if _answers_in(bundle) >= share:
            yield bundle
            bundle = []
    if bundle:
        yield bundle


def _job(planner: Planner, steps: Steps, limit: Limit) -> dict[str, Any]:
    """Return the moves for those of `steps` that there is time for, and mark the long ones."""
    finished: dict[str, Any] = {}
    with suppress(Stopped):
        for clue, group, rest in steps:
            with_rows = replace(group, rows=planner.root.among(group.candidates).rows)
            try:
                finished[clue.spelled], proved = _plan(planner.within(limit), with_rows, rest)
            except OutOfWork:
                finished[_LONG + clue.spelled] = True
                continue
            if planner.strategy.proves and not proved:
                finished[_UNPROVED + clue.spelled] = True
    return finished


def _plan(planner: Planner, pool: Pool, opening: Opening) -> Plan:
    if not planner.strategy.makes_do:
        return Plan(planner.moves(pool, opening), planner.strategy.proves)
    from guesstree.engine.bounded import BRANCH_SHARE, BoundedStudy

    study = BoundedStudy(planner.strategy, pool, planner.limit.scaled(BRANCH_SHARE))
    return Plan(*study.moves(opening))
