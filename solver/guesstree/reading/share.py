"""Read a share text, by finding the one reading of it that the guesses agree with."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import filterfalse, permutations, product, zip_longest
from typing import NamedTuple

from guesstree.errors import BadInput, counted
from guesstree.play.advisor import Advisor
from guesstree.play.widening import Widening
from guesstree.reading.chat import SQUARES, SYMBOLS, Turns, posts_in
from guesstree.reading.grids import Finder, Grid, Layout
from guesstree.rules.alphabet import Alphabet, runs_from_right
from guesstree.rules.boards import Row, Rows, Shown, clues_on, parse_row
from guesstree.rules.clues import Clues
from guesstree.rules.equations import answer_of_win, reorderings
from guesstree.rules.game import Game, new_game
from guesstree.rules.position import Position
from guesstree.rules.words import BOARDS, WordList, split_words

#: The squares that mean the same in every puzzle.
_SETTLED = {"🟩": "g", "🟨": "y", "🟪": "y", **dict.fromkeys("⬛⬜◼◻◾◽", "b")}
#: The squares of Wordle with its high contrast mode, and the squares of Sutom.
_PALETTES = [_SETTLED | {"🟧": "g", "🟦": "y"}, {"🟥": "g", "🟡": "y", "🟦": "b"}]


def layouts_meant(
    text: str, guesses: Sequence[str], answer: str | None, boards: int | None, alphabet: Alphabet
) -> tuple[list[Layout], bool]:
    """Return the layouts that agree with the guesses, or else the nearest, and whether they agree.

    This reads no word list, since the boards and the star of a layout decide which game is set up.
    """
    try:
        game = new_game(WordList(tuple(map(alphabet.fold, guesses))), alphabet=alphabet)
        reader = _Reader(game, list(map(game.word, guesses)), answer, boards, lambda _: True)
    except BadInput:  # the game itself says what is wrong with a guess, once it is set up
        return [], False
    games, faults = reader.read(text)
    return list(games) or sorted(faults, key=reader.misfit)[:1], bool(games)


def clues_from_share(
    advisor: Advisor, guesses: Iterable[str], text: str, answer: str | None = None
) -> tuple[Shown, ...]:
    """Return the guesses with their colours from a share text. A disagreement names its row."""
    game, widening = advisor.game, Widening(advisor.setup)

    def some_word_fits(clues: Clues) -> bool:
        return any(Position.of(wider, clues).candidates for wider in widening.games())

    reader = _Reader(game, list(map(game.word, guesses)), answer, game.boards, some_word_fits)
    games, faults = reader.read(text)
    if len(different := set(games.values())) > 1:
        raise BadInput(
            f"the share text has {len(different)} grids for these guesses. Paste one alone."
        )
    if different:
        return different.pop()
    if not faults:
        raise BadInput("the share text has no rows of squares. Paste it as the puzzle shared it.")
    likeliest = faults[min(faults, key=reader.misfit)]
    for word in filterfalse(advisor.setup.lists, reader.words):  # the likelier cause
        shown = game.alphabet.capitals(word)
        raise likeliest.at(f"{shown} is in none of the lists. Check its spelling. As it is, ")
    raise likeliest


class _Reader(NamedTuple):
    """A reader tries the layouts of a text against one game's guesses."""

    game: Game
    words: list[str]
    answer: str | None
    #: The number of boards, or None if the text is to say.
    boards: int | None
    #: The test for the clues of a board whose answer is not known.
    some_word_fits: Callable[[Clues], bool]

    def read(self, text: str) -> tuple[dict[Layout, tuple[Shown, ...]], dict[Layout, BadInput]]:
        """Return the clues of the layouts that agree best, and the fault of each that disagrees.

        Other symbols than the usual squares are tried only if those give no game.
        """
        posts = posts_in(text)
        games: dict[Layout, tuple[Shown, ...]] = {}
        faults: dict[Layout, BadInput] = {}
        for symbol in (SQUARES, SYMBOLS):
            finder = Finder(symbol, self.game.length, len(self.words), self.boards)
            for layout in finder.layouts_in(posts):
                if layout in faults or layout.boards not in BOARDS:
                    continue
                try:
                    games[layout] = self._clues_of(layout)
                except BadInput as fault:
                    faults[layout] = fault
            if games:
                break
        return {layout: games[layout] for layout in _best_attested(games)}, faults

    def misfit(self, layout: Layout) -> tuple[bool, int, bool]:
        """Return a sort key that puts first the layout that the player most likely meant."""
        misshapen = any(len(row) != self.game.length for grid in layout.grids for row in grid)
        other_boards = self.boards not in (None, layout.boards)
        return other_boards, abs(layout.height - len(self.words)), misshapen

    def _clues_of(self, layout: Layout) -> tuple[Shown, ...]:
        if 0 < len(split_words([self.answer or ""])) < layout.boards:
            raise BadInput(
                f"the share text shows {layout.boards} boards, and each has its own answer.",
                "Give those of all the boards, in order, with {answer}.",
                option="answer",
            )
        if self.boards not in (None, layout.boards):
            raise BadInput(
                f"the share text shows {counted(layout.boards, 'board')}, but this game has "
                f"{self.boards}.",
                "Paste all of it, and check {boards} and {answer}."
                if self.answer
                else "Paste all of it, and check {boards}.",
            )
        if layout.turns:
            return self._clues_by_turns(layout.turns)
        return self._clues_by_grids(layout.grids)

    def _clues_by_turns(self, turns: Turns) -> tuple[Shown, ...]:
        """Return the clues where each turn names the guess that was the answer of its board."""
        words, last = self.words, max(filter(None, turns))
        if last > len(words) or (last < len(words) and all(turns)):
            raise BadInput(
                f"the share text solves its last board on turn {last}, but the game has "
                f"{counted(len(words), 'guess')}. Give one guess for each turn."
            )
        grids = []
        for number, (turn, given) in enumerate(zip(turns, self._given(len(turns)), strict=True), 1):
            answer = words[turn - 1] if turn else given
            if answer is None:
                raise BadInput(
                    f"board {number} was lost, and the share text does not show its colours.",
                    "Give the answers of all the boards, in order, with {answer}.",
                    option="answer",
                )
            if answer in words[: turn - 1 if turn else None]:
                raise BadInput(
                    f"turn {words.index(answer) + 1} would solve board {number}, but the share "
                    "text says otherwise. Check the guesses and the answers, and their order."
                )
            grids.append([self.game.clue_for(word, answer).spelled for word in words[:turn]])
        return self._paired(grids)

    def _clues_by_grids(self, grids: Sequence[Grid]) -> tuple[Shown, ...]:
        """Return the clues, read by a known palette if it fits the guesses, else by any that do."""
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
                    "Write" if self.answer or games.pop()[-1].wins else "Give the answer, or write"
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
        boards = len(grids)
        if boards > 1:
            grids = [self._without_padding(grid) for grid in grids]
        self._check_height(max(map(len, grids)))
        clues = self._parsed(grids)
        for board, given in enumerate(self._given(boards)):
            try:
                self._check_board(clues_on(board, clues), given, may_reorder=boards == 1)
            except BadInput as fault:
                if boards == 1:
                    raise
                raise fault.at(f"on board {board + 1}, ", board=board + 1) from None
        return clues

    def _without_padding(self, grid: list[str]) -> list[str]:
        """Return a board's rows up to its win, if each row after that is of one colour."""
        win = "g" * self.game.length
        end = grid.index(win) + 1 if win in grid else len(grid)
        return grid[:end] if all(len(set(row)) == 1 for row in grid[end:]) else grid

    def _given(self, boards: int) -> Sequence[str | None]:
        """Return the answer that the player gave for each board, or None for each."""
        if self.answer is None:
            return [None] * boards
        return replace(self.game, boards=boards).hidden_words(self.answer)

    def _parsed(self, grids: list[list[str]]) -> tuple[Shown, ...]:
        """Return each guess with its colours, or raise BadInput if no answer could show them."""
        game = self.game
        if game.boards != len(grids):
            game = replace(game, boards=len(grids))
        rows: Rows = ()
        for number, (word, *colours) in enumerate(zip_longest(self.words, *grids, fillvalue=""), 1):
            try:
                if rows and rows[-1].wins:
                    raise BadInput("it follows the win. Leave it out.")
                if game.boards == 1:
                    rows += (Row(word, (game.clue(word, *colours),)),)
                else:
                    rows += (parse_row(word, "/".join(colours), rows, game),)
            except BadInput as fault:
                raise fault.at(f"row {number} of the share text: ") from None
        return clues_on(0, rows) if game.boards == 1 else rows

    def _check_board(self, clues: Clues, given: str | None, may_reorder: bool) -> None:
        """Raise BadInput unless a board's clues fit its answer, or some word if that is unknown."""
        if may_reorder and answer_of_win(clues, given):
            return
        shown, winner = self.game.alphabet.capitals, clues[-1].guess if clues[-1].wins else None
        if given and winner and not (clues[-1].fits(given) or given in reorderings(winner)):
            raise BadInput(
                f"the share text is won by {shown(winner)}, but the answer given is "
                f"{shown(given)}. Leave the answer out."
            )
        answer = given or winner
        for number, clue in enumerate(clues, 1):
            if answer and not clue.fits(answer):
                raise BadInput(
                    f"row {number} of the share text: it shows {clue.spelled}, but "
                    f"{shown(clue.guess)} against {shown(answer)} is "
                    f"{self.game.clue_for(clue.guess, answer).spelled}. "
                    "Check the guesses and their order."
                )
            if not answer and not self.some_word_fits(clues[:number]):
                raise BadInput(
                    f"no word fits the share text once row {number} is read as {clue}. "
                    "Check the guesses up to there, or give the answer."
                )

    def _check_height(self, rows: int) -> None:
        if rows > len(self.words):
            raise BadInput(
                f"row {len(self.words) + 1} of the share text has no guess. Give one for each row."
            )
        if rows < len(self.words):
            spare = self.game.alphabet.capitals(self.words[rows])
            raise BadInput(
                f"the share text has no row {rows + 1}, for {spare}. "
                "Paste all of it, and give one guess for each row."
            )


def _best_attested(games: dict[Layout, tuple[Shown, ...]]) -> list[Layout]:
    """Return the layouts that are not just some boards of another, and the won grids if any are.

    The rows of a won grid agree with its answer, which the grid of another game hardly would.
    """
    several = [set(layout.grids) for layout in games if layout.boards > 1]
    whole = [
        layout
        for layout in games
        if layout.turns or not any(set(layout.grids) < grids for grids in several)
    ]
    return [layout for layout in whole if layout.grids and games[layout][-1].wins] or whole


def _possible_palettes(symbols: Counter[str]) -> Iterator[dict[str, str]]:
    """Yield each way to give the unsettled symbols the colours that no settled one has.

    If they are too many, the rarest are left as they are, for the row that has one to be named.
    """
    colours = sorted(set("byg") - {_SETTLED[symbol] for symbol in symbols if symbol in _SETTLED})
    free = [symbol for symbol, _ in symbols.most_common() if symbol not in _SETTLED][: len(colours)]
    for chosen in permutations(colours, len(free)):
        yield _SETTLED | dict(zip(free, chosen, strict=True))
