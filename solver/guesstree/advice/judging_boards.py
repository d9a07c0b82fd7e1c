"""Judging one guess on several boards, beside the solver's move."""

from functools import reduce

import numpy as np

from guesstree.advice.costs import skill_at
from guesstree.advice.grades import Grade, Luck, Turn
from guesstree.errors import percent
from guesstree.planning.boards import BoardsPlanner
from guesstree.ranking.split import BoardsSplit
from guesstree.rules.boards import Boards, Row

#: The guesses that an estimate cannot tell apart.
_NEAR = 0.01


def judge_row(planner: BoardsPlanner, position: Boards, row: Row) -> Turn:
    before, luck = len(position.candidates), _luck(position, row)
    if row.guess in position.known:
        return Turn(row, Grade.BEST, row.guess, 99, before, chances=luck, skill=99)
    (pick,), (own,) = planner.rank(1, [row.guess])
    estimated = own.estimated or pick.estimated
    cost = max(0.0, round(own.mean - pick.mean, 9))
    kept = 1.0
    if pick.win_chance and own.win_chance is not None:
        kept = min(1, own.win_chance / pick.win_chance)
    elif position.spare == 0:
        kept = min(1, own.hit_chance / pick.hit_chance)
    best = cost <= _NEAR * estimated and kept == 1
    idle = not own.possible and own.groups == sum(count for _, count in position.unsolved)
    return Turn(
        row,
        Grade.BEST if best else Grade.WASTED if idle else Grade.RANKED,
        best=pick.word,
        better_than=min(99, max(0, 100 * (planner.choices - own.rank) // planner.choices)),
        remaining_before=before,
        chances=luck,
        cost=None if estimated else cost,
        skill=99 if best else 0 if idle else min(98, round(skill_at(cost) * kept)),
        estimated=estimated and not (best or idle),
        reason=None if own.word == pick.word else _reason(position, own, pick, best),
    )


def _reason(position: Boards, own: BoardsSplit, pick: BoardsSplit, as_good: bool) -> str:
    yours, its = map(position.game.alphabet.capitals, (own.word, pick.word))
    if as_good:
        return f"{yours} does as well as {its}."
    if pick.word in position.known:
        return f"{its} was sure to solve a board, and would have told something for nothing."
    if pick.win_chance and own.win_chance is not None and own.win_chance < pick.win_chance:
        chances = percent(pick.win_chance), percent(own.win_chance)
        return f"{its} wins {chances[0]} of the games from here, and {yours} {chances[1]}."
    if position.spare == 0:
        return f"With no guess to spare, {its} was likelier to solve a board."
    about = "about " * (own.estimated or pick.estimated)
    return f"{its} finishes in {about}{pick.mean:.2f} guesses on average, against {own.mean:.2f}."


def _luck(position: Boards, row: Row) -> Luck | None:
    """By the words left on all the boards together, as if those were independent."""
    chances, left = [], 0
    for board, clue in zip(position.boards, row.shown, strict=True):
        if clue is None:
            continue
        groups = board.split(row.guess)
        if clue not in groups:
            return None
        sizes = {each: 0 if each.wins else len(group.candidates) for each, group in groups.items()}
        weights = [group.weight for group in groups.values()]
        chances.append(np.bincount(list(sizes.values()), weights) / sum(weights))
        left += sizes[clue]
    together = reduce(np.convolve, chances)
    return Luck(float(together[left + 1 :].sum()), float(together[:left].sum()))
