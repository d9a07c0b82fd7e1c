"""Judging one guess on one board, beside the solver's move."""

from contextlib import suppress
from dataclasses import replace
from functools import cache, partial

from guesstree.advice.advisor import Advisor
from guesstree.advice.costs import estimated_skill, outlooks
from guesstree.advice.grades import Grade, Luck, Turn
from guesstree.advice.reasons import reason
from guesstree.errors import Note
from guesstree.planning.planner import Planner, planner_in
from guesstree.planning.strategies import PERFECT, SEARCH
from guesstree.rules.clues import Clue
from guesstree.rules.position import Position
from guesstree.search.limits import NoTree

#: A guess within this many bits of the top of the ranking, bonus included, is as good as any.
_NEAR = 0.02
_MANY = 300  # candidates from which a full search can keep a player waiting


def judge(solver: Advisor, position: Position, clue: Clue, patient: Note | None) -> Turn:
    found = solver.lookup.move(position)
    words = [clue.guess, found.guess] if found else [clue.guess]
    planner = cache(lambda strategy: solver.planner(position, strategy, words))
    ranker = planner(solver.mover.unsearched if found else solver.mover)
    own, pick, top = ranker.appraise([clue.guess, found.guess if found else ranker.pick()])

    compared = partial(outlooks, position, clue.guess, pick.split.word, solver.lookup)
    exact = None
    if patient:
        with suppress(NoTree):
            exact = compared(cache(partial(_perfect, position, words, patient)))
    known = exact or compared(partial(planner, SEARCH))
    if known and solver.mover.proves:
        best = known.is_best or own.split == pick.split
    else:
        best = own.behind <= _NEAR or own.keys in (pick.keys, top.keys)
    skill = known.skill if known else estimated_skill(position, own.split, [pick.split, top.split])
    turn = Turn(
        clue,
        Grade.BEST if best or clue.wins else Grade.RANKED,
        best=pick.split.word,
        better_than=own.better_than,
        remaining_before=len(position.candidates),
        chances=_luck(position, clue),
        cost=exact.cost if exact and not exact.own.risk else None,
        skill=99 if best and (solver.mover.proves or not known) else skill,
        estimated=known.own.estimated if known else not best,
    )
    if clue.wins and not own.split.possible:  # the player knew a word that the list lacks
        return replace(turn, skill=99)
    if own.split != pick.split:
        turn = replace(turn, reason=reason(position, own.split, pick.split, known))
    if turn.grade == Grade.BEST or pick.keys >= own.keys or pick.split.bits <= own.split.bits:
        return turn
    why = f"Why {solver.game.alphabet.capitals(pick.split.word)} ranked higher"
    return replace(turn, splits=(own.split, pick.split), why_text=why)


def _perfect(position: Position, words: list[str], note: Note) -> Planner:
    if len(position.candidates) >= _MANY:
        note(
            f"searching {len(position.candidates):,} words for the cost of "
            f"{position.game.alphabet.capitals(words[0])}, which may take minutes."
        )
    return planner_in(position, PERFECT, words)


def _luck(position: Position, clue: Clue) -> Luck | None:
    """How the clue's group compares in size with the others that its guess might have got."""
    groups = position.split(clue.guess)
    if clue not in groups:
        return None
    left = {each: 0 if each.wins else len(group.candidates) for each, group in groups.items()}
    worse = sum(group.weight for each, group in groups.items() if left[each] > left[clue])
    better = sum(group.weight for each, group in groups.items() if left[each] < left[clue])
    return Luck(worse / position.weight, better / position.weight)
