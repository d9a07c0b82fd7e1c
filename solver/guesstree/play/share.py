"""Write share texts, and read them by finding the one reading that the guesses agree with."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import filterfalse, permutations, product, zip_longest
from typing import Any, NamedTuple

from guesstree.errors import BadInput, NoResult, counted
from guesstree.play.advisor import Advisor
from guesstree.play.grids import SQUARES, SYMBOLS, Grid, boards_of, grids_in
from guesstree.rules.alphabet import runs_from_right
from guesstree.rules.boards import Shown, clues_on
from guesstree.rules.game import Game
from guesstree.rules.modes import Mode

#: The squares that mean the same in every puzzle.
_SETTLED = {"🟩": "g", "🟨": "y", "🟪": "y", **dict.fromkeys("⬛⬜◼◻◾◽", "b")}
#: The squares of Wordle with its high contrast mode, and the squares of Sutom.
_PALETTES = [_SETTLED | {"🟧": "g", "🟦": "y"}, {"🟥": "g", "🟡": "y", "🟦": "b"}]


def share_grid(game: Game, played: Sequence[Shown], high_contrast: bool = False) -> str:
    """Return a game's share text, which gives no letter away. An unfinished game scores `?`."""
    won = any(clue.wins for clue in played[: game.max_guesses])
    result = len(played) if won else "X" if len(played) >= game.max_guesses else "?"
    star = "" if game.mode == Mode.NORMAL else "*"
    score = f"{result}/{game.max_guesses}{star}"
    squares = str.maketrans("byg", "⬛🟦🟧" if high_contrast else "⬛🟨🟩")
    boards = [[clue.spelled for clue in clues_on(board, played)] for board in range(game.boards)]
    blocks = []
    for pair in (boards[start : start + 2] for start in range(0, len(boards), 2)):
        rows = zip_longest(*pair, fillvalue="b" * game.length)
        blocks.append("".join(f"\n{' '.join(row).translate(squares)}" for row in rows))
    return f"guesstree {score}" + "\n".join(blocks)


def clues_from_share(
    advisor: Advisor[Any], guesses: Iterable[str], text: str, answer: str | None = None
) -> tuple[Shown, ...]:
    """Return the guesses with their colours from a share text. A disagreement names its row."""
    game = advisor.game
    words = [game.word(guess) for guess in guesses]
    reader = _Reader(advisor, words, None if answer is None else game.hidden_words(answer))
    faults: dict[tuple[Grid, ...], BadInput] = {}
    for symbol in (SQUARES, SYMBOLS):
        layouts: list[tuple[Grid, ...]]
        if game.boards == 1:
            layouts = [(grid,) for grid in grids_in(text, game.length, symbol)]
        else:
            layouts = [tuple(boards)] if (boards := boards_of(text, game.length, symbol)) else []
        games = set()
        for grids in (layout for layout in layouts if layout not in faults):
            try:
                games.add(reader.game_in(grids))
            except BadInput as fault:
                faults[grids] = fault
        if len(games) > 1:
            raise BadInput(
                f"the share text has {len(games)} grids for these guesses. Paste one alone."
            )
        if games:
            return games.pop()
    if not faults:
        raise BadInput("the share text has no rows of squares. Paste it as the puzzle shared it.")
    likeliest = faults[min(faults, key=lambda grids: _misfit(grids, len(words), game.length))]
    for word in filterfalse(advisor.setup.lists, words):  # which is likelier to be the cause
        shown = game.alphabet.capitals(word)
        raise likeliest.at(f"{shown} is in none of the lists. Check its spelling. As it is, ")
    raise likeliest


def _misfit(grids: Sequence[Grid], guesses: int, length: int) -> tuple[int, bool]:
    """Return a sort key that puts first the grids that the player most likely meant."""
    rows = [row for grid in grids for row in grid]
    return abs(max(map(len, grids)) - guesses), any(len(row) != length for row in rows)


class _Reader(NamedTuple):
    advisor: Advisor[Any]
    words: list[str]
    answers: list[str] | None

    def game_in(self, grids: Sequence[Grid]) -> tuple[Shown, ...]:
        """Return the clues, read by a known palette if it fits the guesses, else by any that do."""
        if len(grids) != self.advisor.game.boards:
            raise BadInput(
                f"the share text shows {counted(len(grids), 'board')}, but this game has "
                f"{self.advisor.game.boards}.",
                "Paste all of it, and check {boards}.",
            )
        symbols = Counter("".join(row for grid in grids for row in grid))
        known = [palette for palette in _PALETTES if symbols.keys() <= palette.keys()]
        steps = (1, -1) if runs_from_right("".join(self.words)) else (1,)
        faults: list[BadInput] = []
        for palettes in (known[:1], _possible_palettes(symbols)):
            games = set()
            for palette, step in product(palettes, steps):
                table = str.maketrans(palette)
                try:
                    games.add(
                        self._paired([[row[::step].translate(table) for row in g] for g in grids])
                    )
                except BadInput as fault:
                    faults.append(fault)
            games = {clues for clues in games if clues[-1].wins} or games
            if len(games) == 1:
                return games.pop()
            if games:
                first, second, *_ = sorted(" ".join(map(str, clues)) for clues in games)
                way_out = (
                    "Write" if self.answers or games.pop()[-1].wins else "Give the answer, or write"
                )
                raise BadInput(
                    f"the share text can be read as {first}, or as {second}. "
                    f"{way_out} each guess with its colours."
                )
        if known or len({str(fault) for fault in faults}) == 1:
            raise faults[0]
        raise BadInput(
            f"no reading of {' '.join(symbols)} as three colours agrees with the guesses. "
            "Check the guesses and their order."
        )

    def _paired(self, grids: list[list[str]]) -> tuple[Shown, ...]:
        """Return one reading's clues, checked against the guesses, the answers and each other."""
        game, win = self.advisor.game, "g" * self.advisor.game.length
        if game.boards > 1:  # what follows a board's win is padding
            grids = [grid[: grid.index(win) + 1] if win in grid else grid for grid in grids]
        self._check_height(max(map(len, grids)))
        found = [self.words[grid.index(win)] if win in grid else None for grid in grids]
        answers = self.answers or found
        for given, shown in zip(answers, found, strict=True):
            if given and shown and not game.clue_for(shown, given).wins:
                raise BadInput(
                    f"the share text is won by {game.alphabet.capitals(shown)}, but the answer "
                    f"given is {game.alphabet.capitals(given)}. Leave the answer out."
                )
        clues: list[Shown] = []
        for number, (word, *rows) in enumerate(zip_longest(self.words, *grids, fillvalue=""), 1):
            try:
                if clues and clues[-1].wins:
                    raise BadInput("it follows the win. Leave it out.")
                clues.append(self.advisor.clue(word, "/".join(rows), clues))
                for clue, answer in zip(clues[-1].shown, answers, strict=True):
                    if clue and answer and not clue.fits(answer):
                        raise BadInput(
                            f"it shows {clue.spelled}, but {game.alphabet.capitals(word)} against "
                            f"{game.alphabet.capitals(answer)} is "
                            f"{game.clue_for(word, answer).spelled}. "
                            "Check the guesses and their order."
                        )
            except BadInput as fault:
                raise fault.at(f"row {number} of the share text: ") from None
        if not all(answers):
            self._check_some_word_fits(clues)
        return tuple(clues)

    def _check_height(self, rows: int) -> None:
        if rows > len(self.words):
            raise BadInput(
                f"row {len(self.words) + 1} of the share text has no guess. Give one for each row."
            )
        if rows < len(self.words):
            spare = self.advisor.game.alphabet.capitals(self.words[rows])
            raise BadInput(
                f"the share text has no row {rows + 1}, for {spare}. "
                "Paste all of it, and give one guess for each row."
            )

    def _check_some_word_fits(self, clues: Sequence[Shown]) -> None:
        position = self.advisor.position()
        for number, clue in enumerate(clues, 1):
            try:
                position = self.advisor.after(position, clue)
            except NoResult:
                raise BadInput(
                    f"no word fits the share text once row {number} is read as {clue}. "
                    "Check the guesses up to there, or give the answer."
                ) from None


def _possible_palettes(symbols: Counter[str]) -> Iterator[dict[str, str]]:
    """Yield each way to give the unsettled symbols the colours that no settled one has.

    If they are too many, the rarest are left as they are, for the row that has one to be named.
    """
    colours = sorted(set("byg") - {_SETTLED[symbol] for symbol in symbols if symbol in _SETTLED})
    free = [symbol for symbol, _ in symbols.most_common() if symbol not in _SETTLED][: len(colours)]
    for chosen in permutations(colours, len(free)):
        yield _SETTLED | dict(zip(free, chosen, strict=True))
