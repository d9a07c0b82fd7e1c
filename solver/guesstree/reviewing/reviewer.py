"""One reviewer for every puzzle finds what each guess cost, and what its colours saved or added.

A position's *value* is the mean number of guesses still to play with the best play, and a guess's
value is the same with that guess played first. For a turn from one position to the next:

    cost = the guess's value - the position's value
    luck = the guess's value - 1 - the next position's value

Each position gets one value, which is used on both sides. So even where that is an estimate,

    guesses taken = the first position's value + the costs - the luck
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain, pairwise

from guesstree.engine.engine import Engine
from guesstree.engine.score import Score
from guesstree.errors import NoResult
from guesstree.reviewing.reasons import reason_for
from guesstree.reviewing.turns import AdversaryTurn, Case, Turn
from guesstree.reviewing.valuer import Valued, Valuer
from guesstree.rules.boards import AnyPosition, Shown

#: Differences in a value that are smaller than this are errors of rounding.
_NOISE = 1e-8


class Reviewer:
    """A reviewer grades the turns of games, by the values that a valuer finds."""

    def __init__(self, valuer: Valuer, ranking: Engine | None = None) -> None:
        """`ranking` is what "better than" goes by. Without it, a turn gets its figures alone."""
        self._valuer, self._solver, self._ranking = valuer, valuer.solver, ranking
        self._new_turn = Turn if self._solver.has_luck else AdversaryTurn

    def positions(self, clues: Sequence[Shown]) -> list[AnyPosition]:
        """Return the start and the position after each clue, as long as some listed word fits."""
        positions = [self._solver.position()]
        with suppress(NoResult):
            for clue in clues:
                positions.append(self._valuer.after(positions[-1], clue))
        return positions

    def turns(self, clues: Sequence[Shown], answers: Sequence[str] = ()) -> Iterator[Turn]:
        """Yield each turn as soon as it is ready. `answers` has each board's, if they are known."""
        positions = self.positions(clues)
        has_next = (turn + 1 < len(positions) for turn in range(len(positions)))
        valued: Iterator[Valued] = map(self._valued, positions, [*clues, None], has_next)
        if not self._solver.has_luck:
            valued = iter(_with_shorter_wins(list(valued), clues))
        for clue, (before, after) in zip(clues, pairwise(chain(valued, [None])), strict=False):
            assert before is not None
            yield self._counted(self._turn(before, clue, after, answers), before, after)
        for clue in clues[len(positions) :]:
            yield self._new_turn(clue, remaining_after=int(clue.wins))

    def _valued(self, position: AnyPosition, clue: Shown | None, has_next: bool) -> Valued:
        """Value a position, and its guess too unless the next position's value tells that."""
        if clue is None or (has_next and self._goes_one_way(position, clue)):
            return self._valuer.valued(position)
        return self._valuer.valued(position, clue.guess)

    def _turn(
        self, before: Valued, clue: Shown, after: Valued | None, answers: Sequence[str]
    ) -> Turn:
        position, best, score, own_score = before
        if best is None:
            return self._new_turn(clue, cost=0.0, luck_guesses=0.0, case=Case.AFTER_LOSS)

        is_listed, case, luck = _has_answers(position, clue, answers), Case.USUAL, None
        if own_score is None:
            assert after is not None
            own = replace(after.score, value=1 + after.score.value)
        elif clue.wins and not is_listed:  # the player knew a word that the list lacks
            own = replace(score, estimated=True)
        else:
            own = own_score
        # A guess can beat the best only if a value is an estimate, or the solver may not play it.
        cost, estimated = own.value - score.value, score.estimated or own.estimated
        if not is_listed:
            case = Case.ANSWER_UNLISTED
        elif cost < -_NOISE and not estimated:
            case = Case.BEAT_SOLVER
        estimated |= cost < -_NOISE
        cost = cost if cost > _NOISE else 0.0
        if after:
            luck = score.value + cost - 1 - after.score.value
            luck = luck if abs(luck) > _NOISE else 0.0
            estimated |= after.score.estimated
        had_chance = own_score is not None and self._solver.has_luck
        turn = self._new_turn(
            clue,
            best,
            cost=cost,
            luck_guesses=luck,
            estimated=estimated,
            case=case,
            had_chance=had_chance,
        )
        return self._explained(turn, position, best, own, score)

    def _counted(self, turn: Turn, before: Valued, after: Valued | None) -> Turn:
        """Return the turn with the words that were left before it and after it."""
        position, wider = before.position, self._solver.widened_to(before.position)
        later = self._solver.widened_to(after.position) if after else wider
        return replace(
            turn,
            value=before.score.value,
            remaining_before=len(position.candidates),
            obscure_before=position.obscure,
            remaining_after=len(after.position.candidates) if after else int(turn.clue.wins),
            obscure_after=after.position.obscure if after else 0,
            widened_to=None if later == wider else later,
            widened=bool(wider or later) and turn.best is not None,
        )

    def _explained(
        self, turn: Turn, position: AnyPosition, best: str, own: Score, score: Score
    ) -> Turn:
        """Return the turn with what the splits of its guess and of the best one show."""
        if self._ranking is None:
            return turn
        mine, its = self._ranking.appraise(position, self._solver.limit, [turn.guess, best])
        turn = replace(turn, better_than=mine.better_than)
        if position.turns_left == 1:
            (board,) = (board for board in position.boards if not board.solved)
            chance = board.chances([turn.guess])[turn.guess] if mine.split.possible else 0
            turn = replace(turn, last_chance=chance)
        if turn.guess != best:
            reason = reason_for(turn, position, mine.split, its.split, own, score)
            turn = replace(turn, reason=reason)
        is_finer = its.split.bits > mine.split.bits
        if is_finer and its.split.likely_left <= mine.split.likely_left and not turn.is_best():
            why = f"Why {position.game.alphabet.capitals(best)} is better"
            turn = replace(turn, splits=(mine.split, its.split), why_text=why)
        return turn

    def _goes_one_way(self, position: AnyPosition, clue: Shown) -> bool:
        """Whether the guess was sure to get these colours."""
        shown = zip(position.boards, clue.shown, strict=True)
        fit = (all(map(own.fits, board.candidates)) for board, own in shown if own)
        return not self._solver.has_luck or all(fit)


def _has_answers(position: AnyPosition, clue: Shown, answers: Sequence[str]) -> bool:
    """Whether each board's answer is a candidate or, if unknown, some candidate fits the clue."""
    for number, (board, own) in enumerate(zip(position.boards, clue.shown, strict=True)):
        possible = board.candidates
        if answers:
            possible = (answers[number],) if answers[number] in possible else ()
        if own and not any(map(own.fits, possible)):
            return False
    return True


def _with_shorter_wins(valued: list[Valued], clues: Sequence[Shown]) -> list[Valued]:
    """Where there is no luck, take the player's guess as the best if it wins sooner.

    That can happen only where the search ran out of work.
    """
    for turn in reversed(range(len(valued) - 1)):
        before, later = valued[turn], 1 + valued[turn + 1].score.value
        if later < before.score.value:
            score = replace(before.score, value=later)
            valued[turn] = before._replace(best=clues[turn].guess, score=score)
    return valued
