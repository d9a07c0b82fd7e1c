"""Find each way in which the rows in a chat may make up the boards of one game."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from guesstree.reading.chat import GAP, Post, Turns

#: A board's rows of symbols, one for each guess.
Grid = tuple[str, ...]
#: The rows on each line, for lines that belong together. An empty line has none.
_Passage = list[list[str]]

#: The rows of one board that a line may hold, when a chat has lost the line breaks.
_USUAL_GUESSES = 6
#: The numbers of boards that puzzles put side by side.
_WIDTHS = (2, 3, 4)


class Layout(NamedTuple):
    """A layout is one game as a text may show it: by a grid for each board, or by their turns."""

    grids: tuple[Grid, ...] = ()
    turns: Turns = ()
    #: Whether its own score has the star of hard mode, or None if it has no score.
    star: bool | None = None
    #: Whether its score is that of a game against the adversary.
    is_duel: bool = False

    @property
    def boards(self) -> int:
        return len(self.grids or self.turns)

    @property
    def height(self) -> int:
        """The number of guesses that the layout shows."""
        return max(map(len, self.grids)) if self.grids else max(filter(None, self.turns))


class Finder(NamedTuple):
    """A finder looks for the layouts of a game whose size is known."""

    #: The pattern for one tile.
    symbol: str
    length: int
    guesses: int
    #: The number of boards, if the player gave it. Boards one below another need it.
    boards: int | None

    def layouts_in(self, posts: list[Post]) -> list[Layout]:
        """Return the layouts of each post, and then all the rows of the chat as one board."""
        layouts: list[Layout] = []
        every_line: _Passage = []
        for post in posts:
            passages = self._passages(post.lines)
            layouts += [
                layout._replace(is_duel=post.is_duel and layout.star is not None)
                for layout in self._layouts_of(post, passages)
            ]
            every_line += _joined([each for each in passages if not _is_side_by_side(each)])
        if every_line:
            first = next((layout for layout in layouts if layout.boards == 1), Layout())
            layouts.append(first._replace(grids=(_rows_of(every_line),)))
        return list(dict.fromkeys(layouts))

    def _layouts_of(self, post: Post, passages: list[_Passage]) -> list[Layout]:
        """Return the layouts of each passage, and of several together in case labels part them.

        The post's star belongs to the rows that come first under its score.
        """
        wide = [passage for passage in passages if _is_side_by_side(passage)]
        layouts = [
            Layout(grids, star=post.star if group[0] is passages[0] else None)
            for group in filter(None, [*([passage] for passage in passages), wide])
            for grids in self._boards_in(_joined(group))
        ]
        if passages and not wide:
            layouts.append(Layout((_rows_of(_joined(passages)),), star=post.star))
        if passages and self.boards:
            layouts.append(Layout(_columns(_joined(passages)), star=post.star))
        if not post.turns:
            return layouts
        # Any guesses agree with the turns, so the grids are read instead if they are all there.
        whole = [layout for layout in layouts if layout.boards == len(post.turns)]
        others = [layout for layout in layouts if layout.boards == 1]
        return (whole or [Layout(turns=post.turns)]) + others

    def _boards_in(self, passage: _Passage) -> Iterator[tuple[Grid, ...]]:
        """Yield the passage as one board, as boards side by side, and as if it lost breaks."""
        widest, rows = max(map(len, passage)), _rows_of(passage)
        if not _is_side_by_side(passage):
            yield (rows,)
        if widest > 1 or self.boards:
            yield _columns(passage)
        if self.boards or len(rows) > _USUAL_GUESSES or sum(map(_wins, rows)) > 1:
            unfolded = (self._unfolded(rows, width) for width in _WIDTHS if width <= widest)
            yield from filter(None, unfolded)

    def _unfolded(self, rows: Grid, width: int) -> tuple[Grid, ...]:
        """Return the boards if the rows once stood `width` to a line, or else none.

        A block of lines ends when all its boards are solved, or the guesses run out. Rows that
        are left over are the last board of an odd number, if the player gave that number.
        """
        grids: list[Grid] = []
        start = 0
        for end in range(width, len(rows) + 1, width):
            block = [rows[start + column : end : width] for column in range(width)]
            if len(block[0]) >= self.guesses or all(any(map(_wins, grid)) for grid in block):
                grids += block
                start = end
        if start == len(rows):
            return tuple(grids)
        return (*grids, rows[start:]) if grids and self.boards == len(grids) + 1 else ()

    def _passages(self, lines: list[str]) -> list[_Passage]:
        """Return each run of lines with rows. Chat, words before a row or a lone win end one."""
        passages: list[_Passage] = [[]]
        for line in lines:
            rows, start = self._rows(line), re.split(self.symbol, line, maxsplit=1)[0]
            if _has_letters(start) or (line.strip(" \t\u00a0>") and not rows):
                passages.append([])
            passages[-1].append(rows)
            if len(rows) == 1 and _wins(rows[0]):
                passages.append([])
        return [passage for passage in passages if any(passage)]

    def _rows(self, line: str) -> list[str]:
        """Return the rows on a line, which has none if its symbols only decorate it."""
        found = re.findall(f"{self.symbol}(?:{GAP}*{self.symbol})*", line)
        runs, length = [re.sub(GAP, "", run) for run in found], self.length
        if whole := "".join(run for run in runs if len(run) % length == 0):
            return [whole[start : start + length] for start in range(0, len(whole), length)]
        misshapen = "".join(runs)
        is_row = len(misshapen) >= max(2, length - 1) and not _has_letters(line)
        return [misshapen] if is_row else []


def _is_side_by_side(passage: _Passage) -> bool:
    """Return whether the passage starts with two lines that hold the same several rows each."""
    widths = [len(rows) for rows in passage if rows]
    return len(widths) > 1 and widths[0] == widths[1] > 1


def _columns(passage: _Passage) -> tuple[Grid, ...]:
    """Return a grid for each column of each block of lines, from left to right and then down.

    An empty line ends a block, unless a chat has put one after every line.
    """
    filled = [place for place, rows in enumerate(passage) if rows]
    if not any(passage[place - 1] for place in filled[1:]):
        passage = list(filter(None, passage))
    blocks = (block for width, block in groupby(passage, len) if width)
    return tuple(grid for block in blocks for grid in zip(*block, strict=True))


def _joined(passages: list[_Passage]) -> _Passage:
    return [rows for passage in passages for rows in passage]


def _rows_of(passage: _Passage) -> Grid:
    return tuple(row for rows in passage for row in rows)


def _wins(row: str) -> bool:
    return set(row) in ({"🟩"}, {"🟧"})


def _has_letters(text: str) -> bool:
    return any(map(str.isalpha, text))
