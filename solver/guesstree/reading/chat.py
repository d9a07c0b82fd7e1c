"""Cut a chat into posts, and read what each says beside its rows of squares."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby

from guesstree.errors import BadInput
from guesstree.rules.alphabet import composed

#: The squares of Wordle and its closest kin.
SQUARES = "[🟩🟧🟨🟦🟪⬛⬜◼◻◾◽]"
_SHAPES = "\u2190-\u2bff\U0001f000-\U0001faff"
#: Any shape or emoji.
SYMBOLS = f"[{_SHAPES}]"
#: The space that a chat may put between two squares.
GAP = "[ \t\u00a0]"

#: The turn on which each board was solved, or None for a board that was lost.
Turns = tuple[int | None, ...]

_KEYCAP = "\u20e3"
#: The signs for the turns that have no keycap, and for a lost board.
_LATE_TURNS = {"🔟": 10, "🕚": 11, "🕛": 12, "🕐": 13, "🟥": None}
_TURN = f"[0-9]{_KEYCAP}|[{''.join(_LATE_TURNS)}]"
#: Turns stand side by side or on lines that follow each other, and a remark may end such a line.
_TURNS = re.compile(rf"(?:{_TURN})(?:(?:⬛|(?:[^\n{_KEYCAP}{_SHAPES}]*\n)?[\s>]*)(?:{_TURN}))+")

#: Each square by the colour in its chat name.
_COLOURS = {
    "green": "🟩",
    "yellow": "🟨",
    "orange": "🟧",
    "blue": "🟦",
    "black": "⬛",
    "white": "⬜",
    "purple": "🟪",
    "red": "🟥",
}
_SQUARE_NAME = re.compile(
    rf":(?:large[_-])?({'|'.join(_COLOURS)})[_-](?:(?:large|medium|small)[_-]){{0,2}}square:",
    re.IGNORECASE | re.ASCII,
)
_DIGIT_NAMES = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
#: Each sign for a turn by its chat name.
_NUMBERS = {name: f"{digit}{_KEYCAP}" for digit, name in enumerate(_DIGIT_NAMES)}
_NUMBERS |= {"keycap_ten": "🔟", "clock11": "🕚", "clock12": "🕛", "clock1": "🕐"}
_NUMBER_NAME = re.compile(f":({'|'.join(_NUMBERS)}):")
_INVISIBLE = re.compile("[\ufe0e\ufe0f\ufeff\u200b-\u200f\u202a-\u202e\u2060\u2066-\u2069]")

#: What follows two numbers with a slash if they are part of a date or of an equation.
_NO_SCORE = r"[\d/]|,? \d\d?:\d\d|[-+*/\d]{0,8}="
_SCORE = re.compile(rf"(?<![\w/])(\*?)(?:\d\d?|[Xx?])/(?:\d\d?|[∞♾])(?!{_NO_SCORE})\\?(\*?)")
#: The score of Absurdle, which has no limit on guesses.
_ENDLESS_SCORE = re.compile(r"(?<![\w/])\d+/[∞♾]")

_BLANK_LINES = re.compile(r"\n(?:[ \t]*\n){3,}")
_RUN = re.compile(f"({SYMBOLS}(?:{GAP}*{SYMBOLS})+)")
_WORD = re.compile(r"[^\W_]+(?:[-+*/=][^\W_]+)*")


@dataclass
class Post:
    """A post is the part of a chat from one puzzle's score or turns up to the next puzzle's."""

    lines: list[str] = field(default_factory=list)
    #: Whether the score has the star of hard mode, or None if there is no score.
    star: bool | None = None
    turns: Turns = ()

    @property
    def is_duel(self) -> bool:
        """Whether the score is that of a game against the adversary."""
        return self.star is not None and bool(_ENDLESS_SCORE.search(self.lines[0]))


def posts_in(text: str) -> list[Post]:
    """Return the posts of a chat, with emoji in place of their chat names."""
    text, posts, start = _plain(text), [Post()], 0

    def add_lines(part: str) -> None:
        for line in _lines(part):
            if (star := _star_in(line)) is not None:
                posts.append(Post(star=star))
            posts[-1].lines.append(line)

    for run in _TURNS.finditer(text):
        if turns := _turns_in(run[0]):
            add_lines(text[start : run.start()])
            if posts[-1].turns or any(map(_RUN.search, posts[-1].lines)):
                posts.append(Post())
            posts[-1].turns, start = turns, run.end()
    add_lines(text[start:])
    return posts


def guesses_in(text: str) -> list[str]:
    """Return the guesses that a text spells out beside its rows, or raise BadInput."""
    games = {game for post in posts_in(text) for game in _spelled_games(post.lines)}
    if not games:
        raise BadInput("the share text does not spell out the guesses. Give them too, in order.")
    if len(games) > 1:
        raise BadInput(
            f"the share text spells out {len(games)} games. Give the guesses of the one to review."
        )
    return list(games.pop())


def has_squares(text: str) -> bool:
    """Whether a text has a row of squares, or the turns on which several boards were solved."""
    return bool(row_widths(text)) or any(post.turns for post in posts_in(text))


def row_widths(text: str) -> set[int]:
    """Return each length of word that the rows of squares in a text could be for."""
    runs = [run.split() for run in _RUN.findall(_plain(text))]
    return {len(row) for rows in runs for row in [*rows, "".join(rows)] if len(row) > 2}


def _plain(text: str) -> str:
    """Return the text with one way to write each emoji, each letter and the end of a line."""
    text = composed(_INVISIBLE.sub("", "\n".join(text.splitlines())), "the share text")
    text = _BLANK_LINES.sub("\n\n\n", text)
    text = _SQUARE_NAME.sub(lambda name: _COLOURS[name[1].lower()], text)
    return _NUMBER_NAME.sub(lambda name: _NUMBERS[name[1]], text)


def _lines(text: str) -> Iterator[str]:
    """Yield the lines, with a break where a score follows the rows of an earlier puzzle."""
    for line in text.splitlines():
        first, *others = _RUN.split(line)
        pieces = [first]
        for piece in others:
            if _SCORE.search(piece):
                yield "".join(pieces)
                pieces = []
            pieces.append(piece)
        yield "".join(pieces)


def _star_in(line: str) -> bool | None:
    """Return whether a line's score has a star on either side, or None if it has no score."""
    scores = list(_SCORE.finditer(line))
    for score in scores:
        if any(score.groups()):
            # In a chat, stars that come in pairs may be the two ends of bold type.
            stars = line.removeprefix("* ").count("*")
            return stars % 2 == 1 or line.count("*", 0, score.end(1)) == 0
    return False if scores else None


def _turns_in(run: str) -> Turns:
    """Return the turns in a run of signs, or none unless it has several boards and one solved.

    Puzzles with more than eight boards write each turn with two signs, as a zero gives away.
    """
    signs = "".join(sign[0] for sign in re.findall(_TURN, run))
    numbers = re.findall("[0-9]{2}|🟥🟥?" if "0" in signs else ".", signs)
    turns = tuple(int(number) if number.isdigit() else _LATE_TURNS[number[0]] for number in numbers)
    return turns if len(turns) > 1 and any(turns) and 0 not in turns else ()


def _spelled_games(lines: list[str]) -> list[tuple[str, ...]]:
    """Return each series of words that stand all after their rows, or all before them."""
    before: list[str] = []
    after: list[str] = []
    for line in filter(str.strip, lines):
        pieces = _RUN.split(line)
        runs, between = pieces[1::2], [_WORD.findall(piece) for piece in pieces[::2]]
        if not runs:
            before.append("")
            after.append("")
        for place, run in enumerate(runs):
            before.append(_guess_among(between[place][-1:], run))
            after.append(_guess_among(between[place + 1][:1], run))
    return max(_series(after), _series(before), key=lambda games: sum(map(len, games)))


def _guess_among(words: list[str], run: str) -> str:
    """Return the word that has a letter for each square of the run's rows, or else nothing."""
    rows = run.split()
    return next((word for word in words if len(word) in (len(rows[0]), len("".join(rows)))), "")


def _series(words: list[str]) -> list[tuple[str, ...]]:
    """Return each unbroken series of guesses. One word counts only in capitals, unlike a name."""
    unbroken = (list(series) for is_word, series in groupby(words, bool) if is_word)
    return [tuple(game) for game in unbroken if len(set(game)) > 1 or game == [game[0].upper()]]
