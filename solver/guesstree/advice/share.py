"""Share texts: a header, then a row of squares for each guess, often in the middle of a chat."""

import re
from collections.abc import Iterable, Iterator, Sequence

from guesstree.advice.advisor import Advisor
from guesstree.errors import BadInput, NoResult
from guesstree.rules.clues import Clue, Clues, clue_for, parse_clue
from guesstree.rules.game import Game
from guesstree.rules.modes import Mode

#: A row in letters, such as `bygbb`, for each guess.
Grid = tuple[str, ...]

#: Each square by the colour in its chat name. High contrast has orange for green, blue for yellow.
_SQUARES = {
    "green": "🟩",
    "yellow": "🟨",
    "orange": "🟧",
    "blue": "🟦",
    "black": "⬛",
    "white": "⬜",
}
_COLOURS = str.maketrans("🟩🟧🟨🟦⬛⬜◼◻◾◽", "ggyybbbbbb", " \t\u00a0")
_SQUARE = "[🟩🟧🟨🟦⬛⬜◼◻◾◽]"

_CHAT_NAME = re.compile(
    rf":(?:large[_-])?({'|'.join(_SQUARES)})[_-](?:(?:large|medium|small)[_-]){{0,2}}square:",
    re.IGNORECASE | re.ASCII,
)
_INVISIBLE = re.compile("[\ufe0e\ufe0f\ufeff\u200b-\u200f\u2060]")
_RUN = re.compile(f"{_SQUARE}(?:[ \t\u00a0]*{_SQUARE})*")
_STARRED_SCORE = re.compile(r"(?<![\w/])(?:\d\d?|[Xx?])/\d\d?\\?\*")


def share_grid(game: Game, played: Sequence[Clue], high_contrast: bool = False) -> str:
    """A game's share text, which gives no letter away. An unfinished game scores `?`."""
    won = any(clue.wins for clue in played[: game.max_guesses])
    result = len(played) if won else "X" if len(played) >= game.max_guesses else "?"
    score = f"{result}/{game.max_guesses}{'*' * (game.mode != Mode.NORMAL)}"
    squares = str.maketrans("byg", "⬛🟦🟧" if high_contrast else "⬛🟨🟩")
    return "\n".join([f"guesstree {score}", *(clue.spelled.translate(squares) for clue in played)])


def is_hard_mode(text: str) -> bool:
    """Whether the header's score has the star of hard mode."""
    for line in _lines(text):
        if score := _STARRED_SCORE.search(line):
            # In a chat, a star before the score makes the one after it the end of bold type.
            stars = line.removeprefix("* ").count("*")
            return stars % 2 == 1 or line.count("*", 0, score.start()) == 0
    return False


def clues_from_share(
    advisor: Advisor, guesses: Iterable[str], text: str, answer: str | None = None
) -> Clues:
    """The guesses with their colours from a share text. A disagreement names its row."""
    words = [advisor.game.word(guess) for guess in guesses]
    answer = None if answer is None else advisor.game.word(answer)
    grids = list(dict.fromkeys(_grids(text, advisor.game.length)))
    if not grids:
        raise BadInput("the share text has no rows of squares. Paste it as the puzzle shared it.")
    games, faults = [], []
    for grid in sorted(grids, key=lambda grid: abs(len(grid) - len(words))):
        try:
            games.append(_paired(advisor, words, grid, answer))
        except BadInput as fault:
            faults.append(fault)
    if len(games) > 1:
        raise BadInput(f"the share text has {len(games)} grids for these guesses. Paste one alone.")
    if not games:
        raise faults[0]
    return games[0]


def _lines(text: str) -> list[str]:
    text = _INVISIBLE.sub("", text)
    return _CHAT_NAME.sub(lambda name: _SQUARES[name[1].lower()], text).splitlines()


def _grids(text: str, length: int) -> Iterator[Grid]:
    """Every run of rows that no chat interrupts and no win ends early; then all the rows as one."""
    grids: list[list[str]] = [[]]
    for line in filter(str.strip, _lines(text)):
        rows = _rows(line, length)
        if not rows or _has_letters(_RUN.split(line, maxsplit=1)[0]):
            grids.append([])
        for row in rows:
            grids[-1].append(row)
            if row == "g" * length:
                grids.append([])
    yield from map(tuple, filter(None, grids))
    if every_row := tuple(row for grid in grids for row in grid):
        yield every_row


def _rows(line: str, length: int) -> list[str]:
    """A line's rows: several if a chat lost the line breaks, none if its squares only decorate."""
    runs = [run.translate(_COLOURS) for run in _RUN.findall(line)]
    if whole := "".join(run for run in runs if len(run) % length == 0):
        return [whole[start : start + length] for start in range(0, len(whole), length)]
    misshapen = "".join(runs)
    return [misshapen] if len(misshapen) >= length - 1 and not _has_letters(line) else []


def _has_letters(text: str) -> bool:
    return any(map(str.isalpha, text))


def _paired(advisor: Advisor, words: list[str], grid: Grid, answer: str | None) -> Clues:
    """The clues of one grid, which must agree with the guesses, the answer and each other."""
    alphabet = advisor.game.alphabet
    if len(grid) > len(words):
        raise BadInput(
            f"row {len(words) + 1} of the share text has no guess. Give one for each row."
        )
    if len(grid) < len(words):
        spare = alphabet.capitals(words[len(grid)])
        raise BadInput(
            f"the share text has no row {len(grid) + 1}, for {spare}. "
            "Paste all of it, and give one guess for each row."
        )
    if answer is None and "g" * advisor.game.length in grid:
        answer = words[grid.index("g" * advisor.game.length)]
    clues: list[Clue] = []
    for number, (word, row) in enumerate(zip(words, grid, strict=True), 1):
        try:
            if clues and clues[-1].wins:
                raise BadInput("it follows the win. Leave it out.")
            clues.append(parse_clue(word, row, alphabet=alphabet))
            if answer and not clues[-1].fits(answer):
                raise BadInput(
                    f"it shows {row}, but {alphabet.capitals(word)} against "
                    f"{alphabet.capitals(answer)} is {clue_for(word, answer).spelled}. "
                    "Check the guesses and their order."
                )
        except BadInput as fault:
            raise BadInput(f"row {number} of the share text: {fault}") from None
    if answer is None:
        _check_some_word_fits(advisor, tuple(clues))
    return tuple(clues)


def _check_some_word_fits(advisor: Advisor, clues: Clues) -> None:
    position = advisor.position()
    for number, clue in enumerate(clues, 1):
        try:
            position = advisor.after(position, clue)
        except NoResult:
            raise BadInput(
                f"no word fits the share text once row {number} is read as {clue}. "
                "Check the guesses up to there, or give the answer."
            ) from None
