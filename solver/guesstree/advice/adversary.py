"""The guide to a game against the adversary, where the best move is the start of a shortest win."""

from dataclasses import replace
from functools import lru_cache

from guesstree.advice.advisor import Advisor
from guesstree.advice.grades import Grade, Luck, Turn
from guesstree.advice.guide import Typed
from guesstree.advice.reports import Advice, ShortestWin
from guesstree.errors import Note, counted
from guesstree.planning.shortest import BRIEF, PATIENT, shortest_win
from guesstree.rules.adversary import adversarys_clue
from guesstree.rules.clues import Clue
from guesstree.rules.position import Position

#: A review asks about each position twice, and a hint may have asked before.
_shortest_win = lru_cache(maxsize=32)(shortest_win)


class Duellist(Advisor):
    def look_up(self, position: Position) -> Advice | None:
        return super().look_up(position) if position.solved else None

    def advise(self, where: Position | Typed = ()) -> Advice:
        position = self.position(where)
        if fixed := self.opening_in(position):
            return replace(self._advice_in(position), guess=fixed[0])
        if solved := self.look_up(position):
            return solved
        guesses, proved = _shortest_win(position, BRIEF)
        advice = replace(self._advice_in(position), strategy="shortest", warning=None)
        return replace(advice, guess=guesses[0], expected=float(len(guesses)), proved=proved)

    def solve(self, answer: str | None = None) -> ShortestWin:
        """The adversary has no answer. Someone who names one is a reviewer, and is in a hurry."""
        position, remaining, proved = self.position(), [], True
        plan = list(self.setup.opening)
        while not position.solved:
            if not plan or self.game.why_illegal(plan[0], position.clues):
                guesses, proved = _shortest_win(position, BRIEF if answer else PATIENT)
                plan = [*guesses]
            position = position.after(adversarys_clue(position, plan[0]))
            remaining.append(len(position.candidates))
            plan.pop(0)
        return ShortestWin(position.clues, remaining, position.turns_left >= 0, False, proved)

    def grade(self, position: Position, clue: Clue, patient: Note | None = None) -> Turn:
        work, after = PATIENT if patient else BRIEF, position.after(clue)
        best = _shortest_win(position, work)
        rest = best._replace(guesses=[]) if clue.wins else _shortest_win(after, work)
        cost = max(0, 1 + len(rest.guesses) - len(best.guesses))
        shown = self.game.alphabet.capitals
        reason = (
            f"{shown(best.guesses[0])} wins in {counted(len(best.guesses), 'guess')} from here, "
            f"and {shown(clue.guess)} in {1 + len(rest.guesses)}."
        )
        return Turn(
            clue,
            Grade.WASTED if cost else Grade.BEST,
            best=best.guesses[0],
            remaining_before=len(position.candidates),
            chances=Luck(),
            cost=float(cost) if patient else None,
            skill=0 if cost else 99,
            estimated=not (best.proved and rest.proved),
            reason=reason if best.guesses[0] != clue.guess else None,
        )
