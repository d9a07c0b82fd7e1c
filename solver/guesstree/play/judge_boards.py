"""Judging one guess on several boards, beside the solver's move."""

from functools import reduce

import numpy as np

from guesstree.engine.boards import BoardsStudy
from guesstree.engine.limit import NO_LIMIT
from guesstree.engine.splits import BoardsSplit
from guesstree.engine.strategies import Strategy
from guesstree.errors import percent
from guesstree.play.costs import skill_at
from guesstree.play.grades import Grade, Luck, Turn
from guesstree.rules.boards import Boards, Row

#: The guesses that an estimate cannot tell apart.
_NEAR = 0.01


def judge_row(strategy: Strategy, position: Boards, row: Row) -> Turn:
    before, luck = len(position.candidates), _luck(position, row)
    if row.guess in position.known:
        return Turn(row, Grade.BEST, row.guess, 99, before, chances=luck, skill=99)
    study = BoardsStudy(position, strategy, NO_LIMIT, [row.guess])
    (pick,), (own,) = study.rank(1, [row.guess])
    assert isinstance(pick, BoardsSplit) and isinstance(own, BoardsSplit)
    estimated = own.estimated or pick.estimated
    cost = max(0.0, round(own.mean - pick.mean, 9))
    kept = 1.0
    if pick.win_chance and own.win_chance is not None:
        kept = min(1, own.win_chance / pick.win_chance)
    elif position.spare == 0:
        kept = min(1, own.hit_chance / pick.hit_chance)
    best = cost <= (_NEAR if estimated else 0) and kept == 1
    idle = not own.possible and own.groups == position.boards_left
    return Turn(
        row,
        Grade.BEST if best else Grade.WASTED if idle else Grade.RANKED,
        best=pick.word,
        better_than=min(99, max(0, 100 * (study.choices - own.rank) // study.choices)),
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
        return (
            f"{its} was sure to solve a board. "
            "Playing it first is free, and gives clues for the other boards."
        )
    if pick.win_chance and own.win_chance is not None and own.win_chance < pick.win_chance:
        chances = percent(pick.win_chance), percent(own.win_chance)
        return f"{its} wins {chances[0]} of the games from here, and {yours} {chances[1]}."
    if position.spare == 0:
        return f"With no guess to spare, {its} was likelier to solve a board."
    about = "about " if own.estimated or pick.estimated else ""
    return f"{its} finishes in {about}{pick.mean:.2f} guesses on average, against {own.mean:.2f}."


def _luck(position: Boards, row: Row) -> Luck | None:
    """Measure luck by the words left on all the boards, as if those were independent."""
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
