"""The guide to several boards."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING

from guesstree.advice.guide import SUGGESTIONS, Guide, Typed
from guesstree.advice.reports import FEW, Advice, Board, Suggestions
from guesstree.errors import BadInput, NoResult, Note, listed
from guesstree.planning.boards import BoardsPlanner
from guesstree.ranking.split import Split
from guesstree.rules.boards import (
    Boards,
    Row,
    Rows,
    clues_on,
    parse_row,
    parse_rows,
    row_for,
    solved_by,
)
from guesstree.rules.clues import Clues
from guesstree.rules.position import Position
from guesstree.setup.resolve import Setup

if TYPE_CHECKING:
    from guesstree.advice.grades import Turn


class BoardsAdvisor(Guide[Boards]):
    def __init__(self, setup: Setup, hurried: Note | None = None) -> None:
        super().__init__(setup, hurried)
        self.strategy = self.mover
        if not self.mover.live or self.mover.settings.get("loss_cost"):
            raise BadInput(
                "several boards are played by search, with no loss cost, or by a one-turn strategy "
                "such as entropy. Leave out the strategy and the loss cost."
            )
        #: Every game starts the same, and no move takes longer to find.
        self._opener: Advice | None = None

    def clues(self, given: Typed) -> Rows:
        return parse_rows([given] if isinstance(given, str) else map(str, given), self.game)

    def clue(self, word: str, colours: str, earlier: Sequence[Row]) -> Row:
        """Spaces may part the patterns, and the places of solved boards may be left out."""
        patterns = colours.split("/") if "/" in colours else colours.split()
        solved = solved_by(earlier, self.game.boards)
        if len(patterns) == solved.count(False):
            patterns = ["" if done else patterns.pop(0) for done in solved]
        return parse_row(word, "/".join(map(str.strip, patterns)), tuple(earlier), self.game)

    def clue_for(self, guess: str, answers: Sequence[str], earlier: Sequence[Row]) -> Row:
        return row_for(guess, answers, earlier, self.game)

    def position(self, where: Boards | Typed = (), refused: frozenset[str] = frozenset()) -> Boards:
        if isinstance(where, Boards):
            return where
        rows = self.clues(where)
        histories = [clues_on(board, rows) for board in range(self.game.boards)]

        @cache
        def board(clues: Clues) -> Position:
            numbers = [str(number) for number, own in enumerate(histories, 1) if own == clues]
            try:
                return self._widening.position(clues, refused, least=len(numbers))
            except NoResult as reason:
                where = f"board{'s' * (len(numbers) > 1)} {listed(numbers, 'and')}"
                raise NoResult(f"on {where}, {reason}") from None

        return Boards(self.game, rows, tuple(map(board, histories)))

    def after(self, position: Boards, clue: Row) -> Boards:
        pairs = zip(position.boards, clue.shown, strict=True)
        boards = tuple(board.after(own) if own else board for board, own in pairs)
        narrowed = Boards(self.game, (*position.clues, clue), boards)
        enough = all(len(board.candidates) >= count for board, count in narrowed.unsolved)
        if enough and all(board.candidates for board in boards):
            return narrowed
        return self.position(narrowed.clues)

    def widened_to(self, position: Boards) -> str | None:
        wider = {self._widening.list_of(board.game) for board in position.boards}
        return next((name for name in ("accepted", "guesses") if name in wider), None)

    def advise(self, where: Boards | Typed = ()) -> Advice:
        position = self.position(where)
        if position.solved:
            won = float(position.turns_left >= 0)
            return replace(self._advice_in(position), expected=0.0, win_chance=won)
        if position.clues or not self._opener:
            fixed = self.opening_in(position)
            advice = self._advice_of(BoardsPlanner(position, self.mover, fixed), position)
            if position.clues:
                return advice
            self._opener = advice
        return self._opener

    def suggest(self, position: Boards, refused: frozenset[str] = frozenset()) -> Suggestions:
        if position.solved:
            return Suggestions(*self._heading(position), [], None)
        fixed = [word for word in self.opening_in(position)[:1] if word not in refused]
        planner = BoardsPlanner(position, self.mover, self.opening_in(position))
        advice = self._advice_of(planner, position)
        best, first = planner.rank(SUGGESTIONS + len(refused), fixed)
        boards = sum(count for _, count in position.unsolved)
        others = (s for s in best if (s.possible or s.groups > boards) and s.word not in fixed)
        splits = [split for split in (*first, *others) if split.word not in refused]
        agreed = advice if advice.guess == splits[0].word else None
        return Suggestions(*self._heading(position), [*splits[:SUGGESTIONS]], agreed)

    def grade(self, position: Boards, clue: Row, patient: Note | None = None) -> "Turn":
        from guesstree.advice.judging_boards import judge_row

        return judge_row(BoardsPlanner(position, self.mover, [clue.guess]), position, clue)

    def _own_move(self, position: Boards) -> str | None:
        """A known word needs no figures beside it."""
        known = not self.opening_in(position) and position.known
        return known[0] if known else super()._own_move(position)

    def _splits(self, position: Boards, top: int, words: Sequence[str]) -> list[Split]:
        best, asked = BoardsPlanner(position, self.strategy, words).rank(top, words)
        return [*best, *asked]

    def _heading(self, position: Boards) -> tuple[int, str, bool]:
        return len(position.candidates), self.strategy.name, self.widened_to(position) is not None

    def _advice_of(self, planner: BoardsPlanner, position: Boards) -> Advice:
        move = planner.move(self.opening_in(position))
        return replace(self._advice_in(position), **move._asdict())

    def _advice_in(self, position: Boards) -> Advice:
        """All but the move."""

        def board(own: Position) -> Board:
            words = own.candidates if len(own.candidates) <= FEW else None
            return Board(len(own.candidates), words, own.solved, self._widening.list_of(own.game))

        boards, wider = tuple(map(board, position.boards)), self.widened_to(position)
        return Advice(None, "live", self.mover.name, position.candidates, wider, boards=boards)
