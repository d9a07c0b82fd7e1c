"""Several boards hide different words at once, and each guess is played on all of them."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from guesstree.errors import BadInput
from guesstree.rules.clues import Clue, Clues, check_boards, split_clues
from guesstree.rules.game import Game
from guesstree.rules.position import Position


class Row(NamedTuple):
    """A guess, with its clue on each board. A board that was solved earlier shows none."""

    guess: str
    shown: tuple[Clue | None, ...]

    def __str__(self) -> str:
        return f"{self.guess}:{self.spelled}"

    @property
    def spelled(self) -> str:
        """The patterns in letters, such as `bygbb//ggggg`."""
        return "/".join(clue.spelled if clue else "" for clue in self.shown)

    @property
    def hits(self) -> bool:
        """Whether the guess solves a board. Any other guess is a *miss*."""
        return any(clue and clue.wins for clue in self.shown)

    @property
    def wins(self) -> bool:
        """Whether the guess solves the last unsolved board."""
        return all(clue is None or clue.wins for clue in self.shown)


Rows = tuple[Row, ...]
#: A guess and its colours, on one board or on several.
Shown = Clue | Row


class Alike(NamedTuple):
    """Boards that have shown the same colours so far, and so share their candidates.

    Any two others have no candidate in common. So the hidden words differ just if, in each of
    these, as many different candidates are hidden as there are boards.
    """

    position: Position
    boards: int


class Boards(NamedTuple):
    """A position for each board."""

    game: Game
    clues: tuple[Shown, ...]
    boards: tuple[Position, ...]

    @property
    def unsolved(self) -> list[Alike]:
        histories = [board.clues for board in self.boards]
        distinct = {board.clues: board for board in self.boards if not board.solved}
        return [Alike(board, histories.count(clues)) for clues, board in distinct.items()]

    @property
    def candidates(self) -> tuple[str, ...]:
        """The words that some unsolved board may hide, in code point order."""
        return tuple(sorted(word for board, _ in self.unsolved for word in board.candidates))

    @property
    def obscure(self) -> int:
        """How many of the candidates are not among their board's likely ones."""
        return sum(board.obscure for board, _ in self.unsolved)

    @property
    def known(self) -> list[str]:
        """The words that are sure to solve a board."""
        sure = (board for board, boards in self.unsolved if len(board.candidates) == boards)
        return [word for board in sure for word in board.candidates]

    @property
    def solved(self) -> bool:
        return all(board.solved for board in self.boards)

    @property
    def turns_left(self) -> int:
        return self.game.max_guesses - len(self.clues)

    @property
    def boards_left(self) -> int:
        return sum(not board.solved for board in self.boards)

    @property
    def spare(self) -> int:
        """The misses that the game still allows: fewer than none once it cannot be won."""
        return self.turns_left - self.boards_left


#: A position on one board or on several.
AnyPosition = Position | Boards


def clues_on(board: int, rows: Iterable[Shown]) -> Clues:
    return tuple(clue for row in rows if (clue := row.shown[board]))


def answers_of(won: Sequence[Shown]) -> list[str]:
    """Return the answers of a game that was won, board by board."""
    return [clues_on(board, won)[-1].guess for board in range(len(won[0].shown))]


def solved_by(rows: Sequence[Shown], boards: int) -> list[bool]:
    """Return, for each board, whether these rows have solved it."""
    return [clue is None or clue.wins for clue in rows[-1].shown] if rows else [False] * boards


def row_for(guess: str, answers: Sequence[str], earlier: Sequence[Shown], game: Game) -> Row:
    boards = zip(answers, solved_by(earlier, game.boards), strict=True)
    return Row(guess, tuple(None if done else game.clue_for(guess, word) for word, done in boards))


def parse_rows(texts: Iterable[str], game: Game) -> Rows:
    """Read a game so far, with clues such as `slate:bbybg/bybbb`."""
    rows: Rows = ()
    for word, patterns in split_clues(texts, game.alphabet, game.feedback):
        rows += (parse_row(word, patterns, rows, game),)
    return rows


def parse_row(word: str, patterns: str, earlier: Sequence[Shown], game: Game) -> Row:
    if earlier and earlier[-1].wins:
        raise BadInput(f"{earlier[-1]} ended the game. Leave out the clues after it.")
    guess, shown = game.word(word), list[Clue | None]()
    check_boards(guess, patterns, game.boards, game.feedback)
    noun = game.feedback.noun
    name, solved = game.alphabet.capitals(guess), solved_by(earlier, game.boards)
    for number, (pattern, done) in enumerate(zip(patterns.split("/"), solved, strict=True), 1):
        if done and pattern not in ("", "-"):
            raise BadInput(
                f"{name} has {noun} for board {number}, which is already solved. "
                "Leave that place empty, with only its /."
            )
        if not (done or pattern):
            raise BadInput(
                f"{name} has no {noun} for board {number}, which is not solved. "
                "Give a pattern for each unsolved board."
            )
        try:
            shown.append(None if done else game.clue(guess, pattern))
        except BadInput as fault:
            raise fault.at(f"on board {number}, ", f"{word}:{patterns}", number) from None
    if sum(bool(clue and clue.wins) for clue in shown) > 1:
        raise BadInput(
            f"{name} solves two boards, but the hidden words differ. Check its {noun}.",
            clue=f"{word}:{patterns}",
        )
    return Row(guess, tuple(shown))
