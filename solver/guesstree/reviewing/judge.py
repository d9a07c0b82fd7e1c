"""One judge for every puzzle: what each guess cost, and what its colours saved or added.

A position's *value* is the mean number of guesses still to play with the best play, and a guess's
value is the same with that guess played first. For a turn from one position to the next:

    cost = the guess's value - the position's value
    luck = the guess's value - 1 - the next position's value

Each position gets one value, which is used on both sides. So even where that is an estimate,

    guesses taken = the first position's value + the costs - the luck
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any

from guesstree.engine.engine import Engine
from guesstree.engine.score import Score
from guesstree.engine.strategies import Strategy
from guesstree.reviewing.grades import Case, Turn
from guesstree.reviewing.reasons import reason_for
from guesstree.reviewing.valuer import Valued, Valuer
from guesstree.rules.boards import Boards, Shown
from guesstree.rules.position import Position

#: Differences in a value that are smaller than this are errors of rounding.
_NOISE = 1e-8

#: The answer of each board, or none if they are not known.
Answers = Sequence[str]


class Judge:
    """Grades the turns of games, by the values that a valuer finds."""

    def __init__(self, valuer: Valuer, ranking: Strategy | None = None) -> None:
        """`ranking` is what "better than" goes by. Without it, a turn gets its figures alone."""
        self._valuer, self._solver = valuer, valuer.solver
        self._ranking = Engine(ranking.by_split) if ranking else None

    def turns(
        self, positions: Sequence[Any], clues: Sequence[Shown], answers: Answers = ()
    ) -> Iterator[Turn]:
        """Yield a turn for each clue that has a position before it.

        `positions` runs from the start of the game for as long as some listed word fits.
        """
        has_next = (turn + 1 < len(positions) for turn in range(len(positions)))
        valued: Iterator[Valued] = map(self._valued, positions, [*clues, None], has_next)
        if self._solver.setup.options.adversary:
            valued = iter(_with_shorter_wins(list(valued), clues))
        for (before, after), clue in zip(pairwise(_then_none(valued)), clues, strict=False):
            assert before is not None
            yield self._turn(before, clue, after, answers)

    def _valued(self, position: Any, clue: Shown | None, has_next: bool) -> Valued:
        """Value a position, and its guess too unless the next position's value tells that."""
        if clue is None or (has_next and self._goes_one_way(position, clue)):
            return self._valuer.valued(position)
        return self._valuer.valued(position, clue.guess)

    def _turn(self, before: Valued, clue: Shown, after: Valued | None, answers: Answers) -> Turn:
        position, best, score, own_score = before
        turn = Turn(
            clue,
            value=score.value,
            remaining_before=len(position.candidates),
            obscure_before=position.obscure,
            against_adversary=bool(self._solver.setup.options.adversary),
        )
        if best is None:
            return replace(turn, cost=0.0, luck_guesses=0.0, case=Case.AFTER_LOSS)

        is_listed, had_chance = _has_answers(position, clue, answers), True
        if own_score is None:
            assert after is not None
            own, had_chance = after.score._replace(value=1 + after.score.value), False
        elif clue.wins and not is_listed:  # the player knew a word that the list lacks
            own = score._replace(estimated=True)
        else:
            own = own_score
        # A guess can beat the best only if a value is an estimate, or the solver may not play it.
        cost, estimated = own.value - score.value, score.estimated or own.estimated
        if not is_listed:
            turn = replace(turn, case=Case.ANSWER_UNLISTED)
        elif cost < -_NOISE and not estimated:
            turn = replace(turn, case=Case.BEAT_SOLVER)
        estimated |= cost < -_NOISE
        cost = cost if cost > _NOISE else 0.0
        if after:
            luck = score.value + cost - 1 - after.score.value
            turn = replace(turn, luck_guesses=luck if abs(luck) > _NOISE else 0.0)
            estimated |= after.score.estimated
        turn = replace(turn, best=best, cost=cost, estimated=estimated, had_chance=had_chance)
        return self._explained(turn, position, best, own, score)

    def _explained(
        self, turn: Turn, position: Position | Boards, best: str, own: Score, score: Score
    ) -> Turn:
        """Return the turn with what the splits of its guess and of the best one show."""
        if self._ranking is None:
            return turn
        words = [turn.guess, best]
        mine, its = self._ranking.study(position, self._solver.limit, words).appraise(words)
        turn = replace(turn, better_than=mine.better_than)
        if turn.guess != best:
            reason = reason_for(turn, position, mine.split, its.split, own, score)
            turn = replace(turn, reason=reason)
        is_finer = its.split.bits > mine.split.bits
        if is_finer and its.split.likely_left <= mine.split.likely_left and not turn.is_best():
            why = f"Why {position.game.alphabet.capitals(best)} is better"
            turn = replace(turn, splits=(mine.split, its.split), why_text=why)
        return turn

    def _goes_one_way(self, position: Position | Boards, clue: Shown) -> bool:
        """Whether the guess was sure to get these colours."""
        if self._solver.setup.options.adversary:
            return True
        shown = zip(_boards_of(position), clue.shown, strict=True)
        return all(all(map(own.fits, board.candidates)) for board, own in shown if own)


def _has_answers(position: Position | Boards, clue: Shown, answers: Answers) -> bool:
    """Whether each board's answer is a candidate or, if unknown, some candidate fits the clue."""
    for number, (board, own) in enumerate(zip(_boards_of(position), clue.shown, strict=True)):
        possible = board.candidates
        if answers:
            possible = tuple(word for word in possible if word == answers[number])
        if own and not any(map(own.fits, possible)):
            return False
    return True


def _boards_of(position: Position | Boards) -> Sequence[Position]:
    return position.boards if isinstance(position, Boards) else [position]


def _then_none(valued: Iterator[Valued]) -> Iterator[Valued | None]:
    yield from valued
    yield None


def _with_shorter_wins(valued: list[Valued], clues: Sequence[Shown]) -> list[Valued]:
    """Against the adversary, take the player's guess as the best where it wins sooner.

    That can happen only where the search ran out of work.
    """
    for turn in reversed(range(len(valued) - 1)):
        before, later = valued[turn], 1 + valued[turn + 1].score.value
        if later < before.score.value:
            score = before.score._replace(value=later)
            valued[turn] = before._replace(best=clues[turn].guess, score=score)
    return valued
