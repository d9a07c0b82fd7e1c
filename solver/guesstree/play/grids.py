"""Find the rows of a share text, which is often in the middle of a chat."""

import re
from collections.abc import Iterator
from itertools import groupby

#: A row of symbols for each guess.
Grid = tuple[str, ...]

#: The squares of Wordle and its closest kin. No chat that has them is searched for other symbols.
SQUARES = "[🟩🟧🟨🟦🟪⬛⬜◼◻◾◽]"
#: Any shape or emoji.
SYMBOLS = "[\u2190-\u2bff\U0001f000-\U0001faff]"

#: Each square by the colour in its chat name.
_NAMED = {"green": "🟩", "yellow": "🟨", "orange": "🟧", "blue": "🟦", "black": "⬛", "white": "⬜"}
_NAMED |= {"purple": "🟪", "red": "🟥"}
_CHAT_NAME = re.compile(
    rf":(?:large[_-])?({'|'.join(_NAMED)})[_-](?:(?:large|medium|small)[_-]){{0,2}}square:",
    re.IGNORECASE | re.ASCII,
)
_INVISIBLE = re.compile("[\ufe0e\ufe0f\ufeff\u200b-\u200f\u202a-\u202e\u2060\u2066-\u2069]")
_SCORE = re.compile(r"(?<![\w/])(\*?)(?:\d\d?|[Xx?])/\d\d?\\?(\*?)")
_GAP = "[ \t\u00a0]"


def is_hard_mode(text: str) -> bool:
    """Whether the header's score has the star of hard mode, on either side."""
    for line in _lines(text):
        if (score := _SCORE.search(line)) and any(score.groups()):
            # In a chat, stars that come in pairs may be the two ends of bold type.
            stars = line.removeprefix("* ").count("*")
            return stars % 2 == 1 or line.count("*", 0, score.end(1)) == 0
    return False


def grids_in(text: str, length: int, symbol: str) -> list[Grid]:
    """Return each run of rows, which chat or a win ends, and then all the rows as one grid."""
    grids: list[list[str]] = [[]]
    for line in filter(str.strip, _lines(text)):
        rows = _rows(line, length, symbol)
        if not rows or _has_letters(re.split(symbol, line, maxsplit=1)[0]):
            grids.append([])
        for row in rows:
            grids[-1].append(row)
            if row in ("🟩" * length, "🟧" * length):
                grids.append([])
    every_row = [row for grid in grids for row in grid]
    return list(dict.fromkeys(map(tuple, filter(None, [*grids, every_row]))))


def boards_in(text: str, guesses: int) -> int | None:
    """Return how many boards the text shows. One row that lost its line breaks is not several."""

    def side_by_side(line: str) -> list[str]:
        runs = re.findall(f"{SYMBOLS}+", line)
        return runs if len(set(map(len, runs))) == 1 and len(runs[0]) > 2 else []

    blocks = list(_blocks(list(map(side_by_side, _lines(text)))))
    wide = (block for block in blocks if len(block[0]) > 1)
    if any(len(block) == guesses or block[0] != block[-1] for block in wide):
        return sum(len(block[0]) for block in blocks)
    return 1 if blocks else None


def boards_of(text: str, length: int, symbol: str) -> list[Grid]:
    """Return a grid for each board, from left to right and then down. Solved ones may be padded."""
    blocks = _blocks([_rows(line, length, symbol) for line in _lines(text)])
    return [grid for block in blocks for grid in zip(*block, strict=True)]


def _blocks(lines: list[list[str]]) -> Iterator[list[list[str]]]:
    """Return the runs of lines with equally many rows, whether or not a chat spaced them out."""
    filled = [place for place, rows in enumerate(lines) if rows]
    if not any(lines[place - 1] for place in filled[1:]):
        lines = list(filter(None, lines))
    return (list(block) for width, block in groupby(lines, len) if width)


def _lines(text: str) -> list[str]:
    text = _INVISIBLE.sub("", text)
    return _CHAT_NAME.sub(lambda name: _NAMED[name[1].lower()], text).splitlines()


def _rows(line: str, length: int, symbol: str) -> list[str]:
    """Return a line's rows: several if a chat lost the breaks, none if squares only decorate."""
    runs = [re.sub(_GAP, "", run) for run in re.findall(f"{symbol}(?:{_GAP}*{symbol})*", line)]
    if whole := "".join(run for run in runs if len(run) % length == 0):
        return [whole[start : start + length] for start in range(0, len(whole), length)]
    misshapen = "".join(runs)
    return [misshapen] if len(misshapen) >= max(2, length - 1) and not _has_letters(line) else []


def _has_letters(text: str) -> bool:
    return any(map(str.isalpha, text))
