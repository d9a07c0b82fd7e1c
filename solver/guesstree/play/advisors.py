"""Each kind of puzzle has its advisor: one board, several boards, and the adversary."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, lru_cache

from guesstree.engine.limit import NO_LIMIT, Limit
from guesstree.engine.score import Analysis, Score
from guesstree.errors import BadInput, NoResult, listed
from guesstree.play.advisor import Advisor, Typed
from guesstree.play.lookup import Lookup
from guesstree.play.reports import FEW, Advice, Board, ShortestWin, likely_chances
from guesstree.play.setup import Setup
from guesstree.rules.boards import (
    AnyPosition,
    Boards,
    Row,
    Rows,
    Shown,
    clues_on,
    parse_row,
    parse_rows,
    row_for,
    solved_by,
)
from guesstree.rules.clues import Clue, Clues
from guesstree.rules.position import Position, adversarys_clue
from guesstree.rules.traps import trap_warning

#: Someone who asks for a whole game or for exact figures expects to wait so many times as long.
PATIENCE = 10


def advisor_for(setup: Setup, limit: Limit = NO_LIMIT) -> Advisor:
    if setup.game.boards > 1:
        return BoardsAdvisor(setup, limit)
    return (AdversaryAdvisor if setup.options.adversary else OneBoardAdvisor)(setup, limit)


class OneBoardAdvisor(Advisor):
    """An advisor that takes a move from a tree where there is one, or else from the engine."""

    def __init__(self, setup: Setup, limit: Limit = NO_LIMIT) -> None:
        super().__init__(setup, limit)
        self.lookup = Lookup(setup)

    def clues(self, given: Typed) -> Clues:
        return self.game.clues(given)

    def clue(self, word: str, colours: str, earlier: Sequence[Shown]) -> Clue:
        return self.game.clue(word, colours)

    def clue_for(self, guess: str, answers: Sequence[str], earlier: Sequence[Shown]) -> Clue:
        return self.game.clue_for(guess, *answers)

    def position(
        self, where: AnyPosition | Typed = (), refused: frozenset[str] = frozenset()
    ) -> Position:
        if isinstance(where, AnyPosition):
            return _board(where)
        return self._widening.position(self.clues(where), refused)

    def after(self, position: AnyPosition, clue: Shown) -> Position:
        narrowed = _board(position).after(*clues_on(0, [clue]))
        if narrowed.candidates and not clue.wins:
            return narrowed
        return self._widening.position(narrowed.clues)

    def look_up(self, position: AnyPosition) -> Advice | None:
        board = _board(position)
        if solved := super().look_up(board):
            last = self.lookup.analyse(Position.of(self.game, board.clues[:-1]))
            was_on_tree = last is not None and last.guess == board.clues[-1].guess
            return replace(solved, source="tree") if was_on_tree else solved
        analysis = self.lookup.analyse(board)
        return analysis and replace(self._advice(board, analysis), source="tree")

    def best_play(
        self, position: AnyPosition, limit: Limit, search: Callable[[], Analysis]
    ) -> Analysis:
        return self.lookup.best_play(_board(position)) or search()

    def known_score(self, position: AnyPosition, guess: str) -> Score | None:
        return None if position.clues else self.lookup.opener_score(guess)

    def _ready(self, position: AnyPosition) -> Analysis | None:
        is_free = self.mover.makes_do and not self.opening_in(position)
        return self.lookup.analyse(_board(position)) if is_free else None

    def _own_guess(self, position: AnyPosition) -> str | None:
        if position.solved:
            return None
        return self.lookup.guess(_board(position)) or self._analyse(position).guess

    def _analyse(self, position: AnyPosition) -> Analysis:
        opening = self.opening_in(position)
        if opening and self.mover.live:  # the engine would add no figure, and is slow to load
            return Analysis(opening[0], self._ranking_name(position))
        return super()._analyse(position)

    def _advice_without_move(self, position: AnyPosition) -> Advice:
        game, candidates = position.game, position.candidates
        weights = game.weights and tuple(game.weight.get(word, 1) for word in candidates)
        return Advice(
            None,
            "live",
            self._ranking_name(position),
            candidates,
            self.widened_to(position),
            weights=weights,
            warning=trap_warning(_board(position)),
            obscure=position.obscure,
            likely=likely_chances(_board(position)),
        )

    def _ranking_name(self, position: AnyPosition) -> str:
        return self.strategy.in_force(len(position.candidates), position.turns_left).name


class AdversaryAdvisor(OneBoardAdvisor):
    """Against the adversary, the best move is the start of a shortest win, and no tree has it."""

    has_luck = False

    def __init__(self, setup: Setup, limit: Limit = NO_LIMIT) -> None:
        super().__init__(setup, limit)
        #: Wins are cached, since each may build on the one before, and a review asks again.
        self._shortest_win = lru_cache(maxsize=32)(self._new_shortest_win)

    def clue_for(self, guess: str, answers: Sequence[str], earlier: Sequence[Shown]) -> Clue:
        return adversarys_clue(self.position(earlier), guess)

    def look_up(self, position: AnyPosition) -> Advice | None:
        return super().look_up(position) if position.solved else None

    def solve(self, answer: str | None = None) -> ShortestWin:
        """Play a shortest win. Only a review passes `answer`, which just shortens the search."""
        limit = self.limit if answer else self.limit.scaled(PATIENCE)
        position, positions, proved = self.position(), [], True
        plan = list(self.setup.opening)
        while not position.solved:
            if not plan or self.game.why_illegal(plan[0], position.clues):
                win = self._shortest_win(position, limit)
                plan, proved = [win.guess, *win.then], win.proved
            position = position.after(adversarys_clue(position, plan.pop(0)))
            positions.append(position)
        return ShortestWin(**vars(self._playthrough(positions)), proved=proved)

    def best_play(
        self, position: AnyPosition, limit: Limit, search: Callable[[], Analysis]
    ) -> Analysis:
        return self._shortest_win(_board(position), limit)

    def known_score(self, position: AnyPosition, guess: str) -> Score | None:
        return None

    def _new_shortest_win(self, position: Position, limit: Limit) -> Analysis:
        """Search for a win. If the last move was advised, its plan may go on with a shorter one."""
        win = self.engine.analyse(position, limit)
        if win.proved or not position.clues:
            return win
        before = self.position(position.clues[:-1])
        plan = self._shortest_win(before, limit)
        went_to_plan = adversarys_clue(before, plan.guess) == position.clues[-1]
        if went_to_plan and len(plan.then) <= len(win.then):
            return Analysis.of_win(win.strategy, plan.then, position.turns_left, plan.proved)
        return win

    def _analyse(self, position: AnyPosition) -> Analysis:
        if self.opening_in(position):
            return super()._analyse(position)
        return self._shortest_win(_board(position), self.limit)

    def _advice_without_move(self, position: AnyPosition) -> Advice:
        return replace(super()._advice_without_move(position), warning=None)


class BoardsAdvisor(Advisor):
    def __init__(self, setup: Setup, limit: Limit = NO_LIMIT) -> None:
        super().__init__(setup, limit)
        self.strategy = self.mover
        if not self.mover.live or self.mover.name == "safest":
            raise BadInput(
                f"{self.mover.name} is for one board.",
                "Leave out {strategy}. To guard a streak on several boards, give {loss_cost:100}.",
                option="strategy",
            )
        #: The first move is kept, since every game shares it and no move takes longer to find.
        self._opener: Analysis | None = None

    def clues(self, given: Typed) -> Rows:
        return parse_rows([given] if isinstance(given, str) else map(str, given), self.game)

    def clue(self, word: str, colours: str, earlier: Sequence[Shown]) -> Row:
        """Return the next row. Spaces may part the patterns, and solved boards may be left out."""
        patterns = colours.split("/") if "/" in colours else colours.split()
        solved = solved_by(earlier, self.game.boards)
        if len(patterns) == solved.count(False):
            patterns = ["" if done else patterns.pop(0) for done in solved]
        return parse_row(word, "/".join(map(str.strip, patterns)), earlier, self.game)

    def clue_for(self, guess: str, answers: Sequence[str], earlier: Sequence[Shown]) -> Row:
        return row_for(guess, answers, earlier, self.game)

    def position(
        self, where: AnyPosition | Typed = (), refused: frozenset[str] = frozenset()
    ) -> Boards:
        if isinstance(where, AnyPosition):
            return Boards(where.game, where.clues, where.boards)
        rows = self.clues(where)
        histories = [clues_on(board, rows) for board in range(self.game.boards)]

        @cache
        def board(clues: Clues) -> Position:
            numbers = [str(number) for number, own in enumerate(histories, 1) if own == clues]
            try:
                return self._widening.position(clues, refused, least=len(numbers))
            except NoResult as misfit:
                noun = "boards" if len(numbers) > 1 else "board"
                first = histories.index(clues)
                suspects = (str(row) for row in rows if misfit.clue == str(row.shown[first]))
                place = f"on {noun} {listed(numbers, 'and')}, "
                raise misfit.at(place, next(suspects, None), first + 1) from None

        return Boards(self.game, rows, tuple(map(board, histories)))

    def after(self, position: AnyPosition, clue: Shown) -> Boards:
        pairs = zip(position.boards, clue.shown, strict=True)
        boards = tuple(board.after(own) if own else board for board, own in pairs)
        narrowed = Boards(self.game, (*position.clues, clue), boards)
        enough = all(len(board.candidates) >= count for board, count in narrowed.unsolved)
        if enough and all(board.candidates for board in boards):
            return narrowed
        return self.position(narrowed.clues)

    def _analyse(self, position: AnyPosition) -> Analysis:
        if position.clues:
            return super()._analyse(position)
        self._opener = self._opener or super()._analyse(position)
        return self._opener

    def best_play(
        self, position: AnyPosition, limit: Limit, search: Callable[[], Analysis]
    ) -> Analysis:
        move = search()
        if not position.clues and limit == self.limit and not self.setup.opening:
            self._opener = move
        return move

    def _own_guess(self, position: AnyPosition) -> str | None:
        """Return the next guess. A known word is played at once, without working out figures."""
        known = not self.opening_in(position) and position.known
        return known[0] if known else super()._own_guess(position)

    def _advice_without_move(self, position: AnyPosition) -> Advice:
        def board(own: Position) -> Board:
            words = own.candidates if len(own.candidates) <= FEW else None
            sharers = sum(other.clues == own.clues for other in position.boards)
            wider, likely = self._widening.list_of(own.game), likely_chances(own, sharers)
            return Board(len(own.candidates), words, own.solved, wider, own.obscure, likely)

        return Advice(
            None,
            "live",
            self.mover.name,
            position.candidates,
            self.widened_to(position),
            boards=tuple(map(board, position.boards)),
            obscure=position.obscure,
        )


def _board(position: AnyPosition) -> Position:
    (board,) = position.boards
    return board
