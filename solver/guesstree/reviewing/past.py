"""Value a game of a log whose own answer is among the past answers.

That answer gets its whole weight back, so each such game has weights of its own. Searching every
one from its start would take as long as a whole log otherwise does.
"""

from dataclasses import replace

from guesstree.engine.score import Score
from guesstree.play.advisor import Advisor
from guesstree.play.advisors import advisor_for
from guesstree.reviewing.valuer import EXACT, Valued, Valuer
from guesstree.rules.boards import AnyPosition, Shown, clues_on
from guesstree.rules.position import Position

#: With up to so many answers, a search from the start is quick.
_FEW_ANSWERS = 200


def valuer_before(shared: Valuer, answers: list[str], first: Shown) -> Valuer:
    """Return the valuer of a game as it was before its answers were past ones."""
    setup = shared.solver.setup.before(filter(shared.solver.game.weight.get, answers))
    if setup is shared.solver.setup:
        return shared
    is_quick = len(setup.game.answers) <= _FEW_ANSWERS
    if is_quick or shared.care == EXACT or setup.game.boards > 1 or not shared.solver.has_luck:
        return Valuer(advisor_for(setup), shared.care, with_odds=False)
    return _Borrowing(advisor_for(setup), shared, answers[0], first)


class _Borrowing(Valuer):
    """This valuer takes the best opener from the log's own, and so does not prove it."""

    def __init__(self, solver: Advisor, shared: Valuer, answer: str, first: Shown) -> None:
        self._shared, self._answer = shared, answer
        self._their_start = Position.of(shared.solver.game)
        openers = [first.guess, shared.valued(self._their_start).best or first.guess]
        words = {word for opener in openers for word in self._their_group(opener).candidates}
        root = Position(solver.game, clues_on(0, [first]), tuple(sorted(words)))
        super().__init__(solver, shared.care, with_odds=False, root=root)

    def after(self, position: AnyPosition, clue: Shown) -> AnyPosition:
        if position.clues or clue.wins:
            return super().after(position, clue)
        return self._own_group(clue.guess)

    def valued(self, position: AnyPosition, guess: str | None = None) -> Valued:
        if position.clues:
            return super().valued(position, guess)
        _, best, score, own = self._shared.valued(self._their_start, guess)
        if best and self.searches_in_full(position):  # an estimate is coarser than the difference
            score = self._reweighted(best, score)
            own = self._reweighted(guess, own) if guess and own else None
        return Valued(position, best, replace(score, estimated=True), own)

    def _reweighted(self, opener: str, score: Score) -> Score:
        """Return an opener's score with this game's weights, which change only one group."""
        their_group, own_group = self._their_group(opener), self._own_group(opener)
        theirs, ours = (
            group.weight / sum(group.game.weights or [len(group.game.answers)])
            for group in (their_group, own_group)
        )
        elsewhere = score.value - 1 - theirs * self._shared.valued(their_group).score.value
        elsewhere *= (1 - ours) / (1 - theirs) if theirs < 1 else 0
        return Score(1 + elsewhere + ours * self.valued(own_group).score.value)

    def _own_group(self, opener: str) -> Position:
        return self._their_group(opener)._replace(game=self.solver.game)

    def _their_group(self, opener: str) -> Position:
        clue = self._their_start.game.clue_for(opener, self._answer)
        return self._shared.after(self._their_start, clue).boards[0]
